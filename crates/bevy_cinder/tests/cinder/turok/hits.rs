//! Surfaces, ricochets and water.

use bevy_cinder::sim::components::Tint;

use super::*;
use crate::harness::assert_near;

const HITS: &str = "onCollideWall = 1 onCollideFloor = 1 onCollideActor = 1";

/// The number of the `onImpact` block that fires, out of those that are written.
fn block_for(collider: ParticleCollider, written: &[u8]) -> Option<u8> {
    let blocks: String =
        written.iter().map(|n| format!(r#"[{n}] {{ sound = "{n}.ksnd" }}"#)).collect();
    let mut level = Level::of(&format!("{} {HITS} onImpact {{ {blocks} }}", flying("0 1 0")));
    level.block(Vec3::Y, collider);
    let sounds = level.ticks(12).messages::<ParticleSound>();
    assert!(sounds.len() <= 1 && level.alive() == 0);
    sounds.first().map(|heard| heard.sound.name.as_bytes()[0] - b'0')
}

#[test]
fn each_surface_has_its_own_block() {
    let names =
        "default water metal stone flesh_human flesh_creature flesh_undead lava slime forcefield";
    let all = Vec::from_iter(0..10);
    for (number, name) in (0..).zip(names.split(' ')) {
        assert_eq!(block_for(ParticleCollider::solid(name), &all), Some(number));
    }
    assert_eq!(block_for(ParticleCollider::character("metal"), &all), Some(2));
}

#[test]
fn another_name_is_the_default_on_the_level_and_flesh_on_a_character() {
    assert_eq!(block_for(ParticleCollider::solid("wood"), &[0, 4]), Some(0));
    assert_eq!(block_for(ParticleCollider::character("cloth"), &[0, 4]), Some(4));
}

#[test]
fn a_missing_block_does_nothing() {
    assert_eq!(block_for(ParticleCollider::solid("stone"), &[0, 2]), None);
}

#[test]
fn a_slope_is_a_floor_until_it_is_steeper_than_sixty_degrees() {
    let alive = [55_f32, 65.0].map(|degrees| {
        let mut level = Level::of(&format!("{} onCollideFloor = 1", flying("0 0 -1")));
        let slope = level.floor(-1.0);
        level.transform(slope).rotate_z(degrees.to_radians());
        level.ticks(30).alive()
    });
    assert_eq!(alive, [0, 1]);
}

#[test]
fn friction_is_for_floors_only() {
    let keys = format!("{} onCollideWall = 2 mass = 0.45 friction = 0.9", flying("7 24 0"));
    assert_near(
        Level::of(&keys).furnished().after(14).velocity("it"),
        vec3(168.0, -288.0, 0.0),
        0.1,
    );
}

fn bullet(way: &str, mass: f32) -> Level {
    let mut level = Level::of(&format!(
        r#"{} bBullet = 1 mass = {mass} onCollideFloor = 2 onCollideWall = 2
        onImpact {{ [0] {{ fx = "fx/puff" }} }}"#,
        flying(way)
    ));
    level.floor(-15.0 * UNIT);
    level
}

#[test]
fn a_bullet_ricochets_at_a_glancing_angle_and_keeps_its_speed() {
    let mut level = bullet("0 4 -3", 0.65);
    assert_near(level.after(5).velocity("it"), vec3(0.0, 480.0, 360.0), 0.1);
    assert_eq!(level.born("puff"), 1);
    let mut level = bullet("0 4 -3", 0.55);
    assert_eq!((level.ticks(5).particles("it").len(), level.born("puff")), (0, 1));
}

#[test]
fn a_bullet_ricochets_twice_at_most() {
    let mut level = bullet("0 0 -1", 1.0);
    let ceiling = level.floor(15.0 * UNIT);
    level.transform(ceiling).rotate_x(std::f32::consts::PI);
    assert_eq!((level.ticks(30).particles("it").len(), level.born("puff")), (0, 3));
}

#[test]
fn a_hit_in_the_last_tick_fires_the_expiry_too() {
    let expiries = [85.0, 75.0].map(|depth| {
        let keys = r#"lifeTime = 2 onCollideFloor = 1 onExpire { fx = "fx/puff" }"#;
        let mut level = Level::of(&format!("{} {keys}", flying("0 0 -1")));
        level.floor(-depth * UNIT);
        level.ticks(20).born("puff")
    });
    assert_eq!(expiries, [1, 0]);
}

#[test]
fn the_tick_event_fires_once_a_tick_through_bounces_and_trails() {
    let trail = "Wake { edgeLifeTime 1 scale 1 edge_1 { } edge_2 { } }";
    let mut level = Level::with(
        r#"gravity = -900 onCollideFloor = 2 mass = 0.3 trailDefinition_1 = "Wake" onTick { fx = "fx/puff" }"#,
        &[("trails/wake.txt", trail)],
    );
    level.floor(-2.0 * UNIT);
    assert_eq!((level.ticks(200).born("puff"), level.born("it trail 1")), (121, 121));
}

#[test]
fn water_slows_sinking_but_not_rising_and_air_friction_ends_there() {
    let vertical = |way| {
        let keys = "offset = { -145 0 0 } forwardSpeed = 60 waterFriction = 1 airFriction = 500";
        Level::of(&format!("{} {keys}", flying(way))).furnished().after(10).velocity("it").z
    };
    assert_close(vertical("0 0 1"), 60.0);
    assert_close(vertical("0 0 -1"), -60.0 * 0.975_f32.powi(10));
}

#[test]
fn a_bloodless_victim_gets_the_stand_in() {
    let wound =
        r#"fx[2] = { { X bBlood = 1 whiteColor = { 1 0 0 } } { X whiteColor = { 0 0 1 } } }"#
            .replace(
                'X',
                r#"instances = 1 lifeTime = 9 scale = 1 scaleDest = 1 sprite = "art/one""#,
            );
    for (bloodless, color) in [(false, Vec3::X), (true, Vec3::Z)] {
        let keys =
            format!(r#"{} {HITS} onImpact {{ [4] {{ fx = "fx/wound" }} }}"#, flying("0 1 0"));
        let mut level = Level::with(&keys, &[("fx/wound.kfx", &wound)]);
        level.block(Vec3::Y, ParticleCollider { bloodless, ..ParticleCollider::character("fur") });
        assert_eq!(level.after(12).the::<Tint>().truncate(), color);
    }
}

#[test]
fn with_no_hero_distance_and_aim_make_no_difference() {
    let keys = format!("{} bNoSpawnNear = 1 bProjectile = 1", flying("0 1 0"));
    assert_near(Level::of(&keys).after(1).velocity("it"), Vec3::Y * 600.0, 0.01);
}
