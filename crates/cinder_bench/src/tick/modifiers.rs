//! What each modifier and emitter shape costs.

use bevy::prelude::*;
use bevy_cinder::{prelude::*, sim};

use super::{Rig, Table};

pub const COLUMNS: &[&str] = &["ns_1_player", "ns_1000_players"];
const PARTICLES: u32 = 200_000;

/// The system that a modifier runs in.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Age,
    /// Timed for each birth.
    Emit,
    Looks,
    Attractors,
    Forces,
    Collide,
    Move,
    Actions,
    Bounds,
}

/// A name, and fields of the class or, for [`Stage::Emit`], of the emitter.
const CASES: &[(&str, Stage, &str)] = &[
    ("age and death", Stage::Age, ""),
    (
        "split on death",
        Stage::Age,
        "on: { Die: [Split(generations: 1, chance: 0.5, count: 2, tilt: 20)] }",
    ),
    ("position", Stage::Move, ""),
    (
        "colour",
        Stage::Looks,
        r##"look: (color: OverLife([(0, "#ffffff"), (0.3, "#ff8000"), (1, "#00000000")]))"##,
    ),
    ("grow and fade", Stage::Looks, "look: (grow: 0.2, shrink: 0.3)"),
    ("spin", Stage::Looks, "look: (spin: (0, 90), spin_either_way: true)"),
    ("tumble", Stage::Looks, "tumble: (speed: (0, 90))"),
    ("gravity", Stage::Forces, "modifiers: [Gravity(9.8)]"),
    (
        "gravity, keyed",
        Stage::Forces,
        "modifiers: [Gravity(Keyed(keys: [(0, 0), (1, 9)], cycle: Loop))]",
    ),
    ("accelerate", Stage::Forces, "modifiers: [Accelerate(1, 2, 3)]"),
    ("drag", Stage::Forces, "modifiers: [Drag(0.5)]"),
    ("drag above", Stage::Forces, "modifiers: [DragAbove(speed: 2, rate: 1)]"),
    ("drift", Stage::Forces, "modifiers: [Drift(direction: (1, 0, 0), speed: 2, rate: 1)]"),
    (
        "plane attractor",
        Stage::Attractors,
        "modifiers: [PlaneAttractor(normal: (0, 1, 0), strength: 1, range: 2)]",
    ),
    ("field: attractor", Stage::Attractors, "fields: [(kind: Attractor)]"),
    ("field: directional", Stage::Attractors, "fields: [(kind: Directional)]"),
    (
        "field: radial, attenuated",
        Stage::Attractors,
        "fields: [(kind: Radial, range: 3, attenuation: 2)]",
    ),
    ("field: bomb, decaying", Stage::Attractors, "fields: [(kind: Bomb(Cylindrical), decay: 0.5)]"),
    ("field: vortex", Stage::Attractors, "fields: [(kind: Vortex)]"),
    ("field: drag", Stage::Attractors, "fields: [(kind: Drag)]"),
    ("field: axial drag", Stage::Attractors, "fields: [(kind: AxialDrag)]"),
    ("field: damping", Stage::Attractors, "fields: [(kind: Damping, strength: 0.05)]"),
    ("field: air", Stage::Attractors, "fields: [(kind: Air(friction: 0.1))]"),
    ("field: turbulence", Stage::Attractors, "fields: [(kind: Turbulence(frequency: 4))]"),
    ("field: curl noise", Stage::Attractors, "fields: [(kind: CurlNoise(size: 1, frequency: 1))]"),
    (
        "planar collider",
        Stage::Collide,
        "colliders: [(shape: Rectangle(9, 9), position: (0, -1, 0))]",
    ),
    ("spherical collider", Stage::Collide, "colliders: [(shape: Sphere(2))]"),
    ("kill volume", Stage::Actions, "kill_volumes: [(shape: Sphere(5), outside: true)]"),
    ("bounds", Stage::Bounds, ""),
    ("birth: point", Stage::Emit, ""),
    ("birth: sphere", Stage::Emit, "shape: Sphere(1)"),
    ("birth: cone", Stage::Emit, "shape: Cone(radius: 1, height: 1)"),
    ("birth: mesh", Stage::Emit, "shape: Mesh(Surface), axes: Normal"),
];

pub fn run(table: &mut Table) -> Result {
    CASES.iter().try_for_each(|&(name, stage, fields)| {
        table.row(name, || {
            [1, 1000].into_iter().map(|players| measure(stage, fields, players)).collect()
        })
    })?;
    table.row("spring", || [1, 1000].into_iter().map(spring).collect())
}

/// Nanoseconds for each particle.
fn measure(stage: Stage, fields: &str, players: u32) -> Result<f64> {
    let (emitter, class) = if stage == Stage::Emit { (fields, "") } else { ("", fields) };
    let ron = format!(
        r#"(emitters: [(class: "a", rate: PerSecond({}), direction: Any, speed: (1, 4), {emitter})],
            classes: {{ "a": (lifetime: (0.5, 1.5), decorative: true, {class}) }})"#,
        PARTICLES / players
    );
    time(stage, &ron, players)
}

/// Each particle is tied to one that its player emitted.
fn spring(players: u32) -> Result<f64> {
    let ron = format!(
        r#"(emitters: [(class: "post", rate: Once, speed: 0)], classes: {{
            "post": (lifetime: inf, emitters: [(class: "a", rate: PerSecond({}), direction: Any, link: Parent)]),
            "a": (lifetime: (0.5, 1.5), decorative: true, modifiers: [Spring(stiffness: 4)]) }})"#,
        PARTICLES / players
    );
    time(Stage::Attractors, &ron, players)
}

fn time(stage: Stage, ron: &str, players: u32) -> Result<f64> {
    let mut rig = Rig::new();
    match stage {
        Stage::Age => rig.time_only(ParticleSystems::Age, sim::age),
        Stage::Emit => rig.time_only(ParticleSystems::Emit, sim::emit_from_players),
        Stage::Looks => rig.time_only(ParticleSystems::General, sim::animate_looks),
        Stage::Attractors => rig.time_only(ParticleSystems::Attractors, sim::apply_attractors),
        Stage::Forces => rig.time_only(ParticleSystems::Forces, sim::apply_forces),
        Stage::Collide => rig.time_only(ParticleSystems::Collide, sim::collide),
        Stage::Move => rig.time_only(ParticleSystems::Move, sim::integrate),
        Stage::Actions => rig.time_only(ParticleSystems::Actions, sim::act),
        Stage::Bounds => rig.time_only(ParticleSystems::Bounds, sim::measure_bounds),
    }
    let (effect, mesh) = (rig.effect(ron)?, rig.mesh(Torus::default()));
    for nth in 0..players {
        let place = Transform::from_xyz(nth as f32, 0.0, 0.0);
        let mut player =
            rig.world_mut().spawn((EffectPlayer::new(effect.clone()), mesh.clone(), place));
        if stage == Stage::Bounds {
            player.insert(EffectBounds::default());
        }
    }
    let ms = rig.median(|_| {});
    let count = if stage == Stage::Emit { PARTICLES as usize / 60 } else { rig.alive() };
    Ok(ms * 1e6 / count as f64)
}
