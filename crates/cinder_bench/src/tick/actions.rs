//! What action lists, targets and idle classes cost.

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use super::{Rig, Table};

pub const COLUMNS: &[&str] = &["ms_1_player", "ms_1000_players"];
const PARTICLES: u32 = 100_000;
const IDLE_CLASSES: usize = 900;

/// As the Oni reader sets a class up.
const CLASS: &str = r##"decorative: true, motion: Manual, expiry: AfterLastStep,
    variables: [Number("size", (0.1, 0.2)), Number("alpha", 1), Number("angle", (0, 360)), Number("back", 0), Color("tint", "#ffffff")],
    look: (size: "size", alpha: "alpha", roll: "angle", color: "tint")"##;

const SMOKE: &str = r#"on: { Update: [
    Apply(Gravity(2)), Apply(DragAbove(speed: 0.5, rate: 1.5)), Move,
    Set("size", "size + 0.4 * dt"), Set("alpha", "Max(alpha - 0.8 * dt, 0)"), Set("angle", "angle + 40 * dt"),
] }"#;

/// A name, the lifetime, and the rest of the class.
const CASES: &[(&str, &str, &str)] = &[
    ("six actions", "(0.5, 1.5)", SMOKE),
    ("six actions, no births", "inf", SMOKE),
    (
        "six actions, switched and branching",
        "(0.5, 1.5)",
        r##"on: { Update: [
            Apply(Drift(direction: (0.2, 1, 0), speed: 0.5, rate: 1, side_drag: 1.2)), Move,
            Group([Set("size", "size + If(back, -0.3, 0.3) * dt"), If("If(back, size < 0.1, size > 0.2)", [Set("back", "back == 0")])]),
            SetColor("tint", Mix(["#ffe0a0", "#707080"], "life")),
            Set("alpha", "alpha - 3 * dt"), Switch(4, "remaining < 0.3"),
        ] }"##,
    ),
    (
        "homing on the nearest of 50",
        "(0.5, 1.5)",
        "seek: (range: 60), on: { Update: [Apply(Home(degrees: 120, lead: true)), Move] }",
    ),
    (
        "turning and spiralling",
        "(0.5, 1.5)",
        r#"oriented: true, on: { Update: [Turn(axis: (1, 0, 0), degrees: "90 * dt", velocity: true), Move, Orbit(degrees: "540 * age", radius: 0.2)] }"#,
    ),
];

pub fn run(table: &mut Table) -> Result {
    let of_player = (&("six actions, emitted by the player", "(0.5, 1.5)", SMOKE), false);
    for (&(name, lifetime, class), has_host) in CASES.iter().map(|it| (it, true)).chain([of_player])
    {
        table.row(name, || {
            [1, 1000].into_iter().map(|players| busy(lifetime, class, players, has_host)).collect()
        })?;
    }
    for (name, idleness) in [
        ("900 classes, loaded", Idle::Loaded),
        ("900 classes, played out", Idle::PlayedOut),
        ("900 classes, one waiting of each", Idle::Waiting),
    ] {
        table.row(name, || Ok(vec![idle(idleness)?]))?;
    }
    Ok(())
}

/// Milliseconds for a whole tick. In Oni the emitter is always on a host particle.
fn busy(lifetime: &str, class: &str, players: u32, has_host: bool) -> Result<f64> {
    let each = PARTICLES / players;
    let rate = match lifetime {
        "inf" => format!("Once, count: {each}"),
        _ => format!("PerSecond({each})"),
    };
    let emitter = format!(r#"(class: "a", rate: {rate}, direction: Any, speed: (1, 4))"#);
    let own = if has_host { r#"(class: "host", rate: Once, speed: 0)"# } else { &emitter };
    let mut rig = Rig::new();
    let effect = rig.effect(&format!(
        r#"(emitters: [{own}], classes: {{ "host": (lifetime: inf, look: None, emitters: [{emitter}]), "a": (lifetime: {lifetime}, {CLASS}, {class}) }})"#
    ))?;
    let on_grid = |nth: u32, gap: f32| {
        Transform::from_xyz((nth % 32) as f32 * gap, 0.0, (nth / 32) as f32 * gap)
    };
    for nth in 0..players {
        rig.world_mut().spawn((EffectPlayer::new(effect.clone()), on_grid(nth, 1.0)));
    }
    rig.world_mut()
        .spawn_batch((0..50).map(|nth| (ParticleCharacter::default(), on_grid(nth * 20, 1.0))));
    Ok(rig.median(|_| {}))
}

#[derive(Clone, Copy, PartialEq)]
enum Idle {
    Loaded,
    /// Each has had a particle, and so has a table.
    PlayedOut,
    /// Each has a player, and a particle that waits for an event.
    Waiting,
}

fn idle(idleness: Idle) -> Result<f64> {
    let mut rig = Rig::new();
    let mut effects = Vec::new();
    for nth in 0..IDLE_CLASSES {
        let lifetime = if idleness == Idle::Waiting { "inf" } else { "0.1" };
        let list = if idleness == Idle::Waiting { "on: { Start: [Show] }" } else { SMOKE };
        effects.push(rig.effect(&format!(
            r#"(emitters: [(class: "c{nth}", rate: Once)], classes: {{ "c{nth}": (lifetime: {lifetime}, seek: (), {CLASS}, {list}) }})"#
        ))?);
    }
    rig.update();
    for effect in effects.iter().filter(|_| idleness != Idle::Loaded) {
        rig.world_mut().spawn(EffectPlayer::once(effect.clone()));
    }
    let ms = rig.median(|_| {});
    let loaded = rig.world().resource::<ParticleClasses>().iter().count();
    if loaded == IDLE_CLASSES { Ok(ms) } else { Err(format!("{loaded} classes are loaded").into()) }
}
