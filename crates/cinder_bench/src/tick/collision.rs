//! What a whole tick costs, when 50,000 particles collide with a level of 100,000 triangles.

use std::time::Instant;

use bevy::{mesh::VertexAttributeValues, prelude::*};
use bevy_cinder::{prelude::*, sim::step_particles};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{Rig, Table};

pub const COLUMNS: &[&str] = &["ms", "alive", "hits_a_tick", "set_up_ms"];

/// Metres along each side of the level.
const SIDE: f32 = 100.0;
const PLAYERS: usize = 100;
const SPARKS: &str = "direction: Any, speed: (2, 9)";
const BULLETS: &str = "direction: Tilt(degrees: (85, 95), azimuth: (0, 360)), speed: 300";

#[derive(Clone, Copy)]
struct Case {
    launch: &'static str,
    /// The level is one mesh, or else a mesh for each tile of the ground and each rock.
    merged: bool,
    reports: bool,
    characters: usize,
}

pub fn run(table: &mut Table) -> Result {
    let sparks = Case { launch: SPARKS, merged: true, reports: false, characters: 0 };
    for (name, case) in [
        ("sparks, one mesh", sparks),
        ("sparks, 455 meshes", Case { merged: false, ..sparks }),
        ("sparks, reporting hits", Case { reports: true, ..sparks }),
        ("sparks, 200 moving characters", Case { characters: 200, ..sparks }),
        ("ricochets at 300 m/s", Case { launch: BULLETS, ..sparks }),
    ] {
        table.row(name, || measure(case))?;
    }
    Ok(())
}

fn height(at: Vec2) -> f32 {
    (at.x * 0.21).sin() * (at.y * 0.17).cos() * 2.0 + (at.x * 1.3 + at.y * 0.9).sin() * 0.15
}

fn on_ground(random: &mut StdRng, lift: f32) -> Transform {
    let at = (Vec2::from(random.random::<[f32; 2]>()) - 0.5) * SIDE * 0.8;
    Transform::from_xyz(at.x, height(at) + lift, at.y)
}

/// Hills of 80,000 triangles in 400 tiles, 54 rocks of 320 to 500, and walls around it all.
fn level(random: &mut StdRng) -> Result<Vec<Mesh>> {
    let mut meshes = vec![Mesh::from(Cuboid::new(SIDE, 30.0, SIDE))];
    for tile in 0..400 {
        let centre =
            (vec3((tile % 20) as f32, 0.0, (tile / 20) as f32) - vec3(9.5, 0.0, 9.5)) * SIDE / 20.0;
        let mut mesh = Plane3d::new(Vec3::Y, Vec2::splat(SIDE / 40.0))
            .mesh()
            .subdivisions(9)
            .build()
            .translated_by(centre);
        if let Some(VertexAttributeValues::Float32x3(points)) =
            mesh.attribute_mut(Mesh::ATTRIBUTE_POSITION)
        {
            points.iter_mut().for_each(|[x, y, z]| *y = height(vec2(*x, *z)));
        }
        meshes.push(mesh);
    }
    for rock in 0..54 {
        let ball =
            Sphere::new(random.random_range(0.5..3.0)).mesh().ico(if rock < 16 { 4 } else { 3 })?;
        meshes.push(ball.transformed_by(on_ground(random, 0.0)));
    }
    Ok(meshes)
}

fn measure(case: Case) -> Result<Vec<f64>> {
    let (mut rig, mut random) = (Rig::new(), StdRng::seed_from_u64(1));
    let mut meshes = level(&mut random)?;
    if case.merged {
        for other in meshes.split_off(1) {
            meshes[0].merge(&other)?;
        }
    }
    for mesh in meshes {
        let mesh = rig.mesh(mesh);
        rig.world_mut().spawn((mesh, ParticleCollider::default()));
    }
    let began = Instant::now();
    step_particles(rig.world_mut(), 1);
    let set_up = began.elapsed().as_secs_f64() * 1000.0;

    let body = (ColliderShape::new(Capsule3d::new(0.4, 1.0)), ParticleCollider::character("flesh"));
    let mut character = |_| rig.world_mut().spawn((body.clone(), on_ground(&mut random, 1.0))).id();
    let characters: Vec<_> = (0..case.characters).map(&mut character).collect();
    let effect = |reports: bool| {
        format!(
            r#"(emitters: [(class: "a", rate: PerSecond(250), {})], classes: {{ "a": (
                lifetime: (1.5, 2.5), decorative: true, reports_hits: {reports}, modifiers: [Gravity(9.8)],
                on: {{ HitWall: [Bounce({kept})], HitCharacter: [Bounce({kept})] }}) }})"#,
            case.launch,
            kept = if case.launch == BULLETS { 1.0 } else { 0.5 },
        )
    };
    let (timed, counted) = (rig.effect(&effect(case.reports))?, rig.effect(&effect(true))?);
    let mut player = |_| {
        rig.world_mut().spawn((EffectPlayer::new(timed.clone()), on_ground(&mut random, 1.0))).id()
    };
    let players: Vec<_> = (0..PLAYERS).map(&mut player).collect();
    let walk = |world: &mut World| {
        for &character in &characters {
            if let Some(mut transform) = world.get_mut::<Transform>(character) {
                transform.rotate_around(Vec3::ZERO, Quat::from_rotation_y(0.002));
            }
        }
    };
    let (ms, alive) = (rig.median(walk), rig.alive());

    // The same again, with every hit reported so that it can be counted.
    for player in players {
        let mut player =
            rig.world_mut().get_mut::<EffectPlayer>(player).ok_or("a player is gone")?;
        (player.effect, player.prewarm) = (counted.clone(), 2.5);
        player.restart();
    }
    step_particles(rig.world_mut(), 1);
    let hits = rig.world().resource::<Messages<ParticleHit>>().iter_current_update_messages().len();
    Ok(vec![ms, alive as f64, hits as f64, set_up])
}
