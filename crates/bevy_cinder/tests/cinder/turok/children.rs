//! Effects that other effects spawn.

use bevy_cinder::sim::components::Orientation;

use super::*;
use crate::harness::assert_near;

fn with_child(keys: &str, child: &str) -> Level {
    Level::with(keys, &[("fx/puff.kfx", &single(child))]).furnished()
}

fn at_expiry(parent: &str, child: &str) -> Level {
    let mut level =
        with_child(&format!(r#"{parent} lifeTime = 0 onExpire {{ fx = "fx/puff" }}"#), child);
    level.ticks(2);
    level
}

fn at_the_wall(child: &str) -> Level {
    let keys = format!(
        r#"{} onCollideWall = 1 onImpact {{ [2] {{ fx = "fx/puff" }} }}"#,
        flying("0.3 1 0")
    );
    let mut level = with_child(&keys, child);
    level.ticks(30);
    level
}

#[test]
fn a_child_stands_upright_and_faces_along_its_parents_velocity() {
    let mut level = at_expiry(&flying("1 0 0"), "offset = { 1 2 3 }");
    assert_near(level.position("puff"), vec3(12.0, -1.0, 3.0), 0.01);
    let mut level = at_expiry(&flying("1 0 0"), "offset = { 1 2 3 } bNoDirection = 1");
    assert_near(level.position("puff"), vec3(11.0, 2.0, 3.0), 0.01);
}

#[test]
fn a_parent_at_rest_hands_on_the_way_that_its_effect_faces() {
    let mut level = with_child(r#"lifeTime = 0 onExpire { fx = "fx/puff" }"#, &flying("0 1 0"));
    let player = level.player;
    level.transform(player).look_to(Vec3::X, Vec3::Y);
    assert_near(level.after(2).velocity("puff"), Vec3::X * 600.0, 0.01);
}

#[test]
fn a_child_adds_its_parents_velocity_only_if_it_asks_to() {
    for parent in ["", "rotationPivotX = 2"] {
        for (child, speed) in [("", 0.0), ("bAddOffset = 1", 600.0)] {
            let mut level = at_expiry(&format!("{parent} {}", flying("1 0 0")), child);
            assert_near(level.velocity("puff"), Vec3::X * speed, 0.01);
        }
    }
}

#[test]
fn a_child_starts_at_the_picture_as_that_swings_round() {
    let keys = r#"rotationPivotX = 10 rotationSpeed = 0.4 onTick { fx = "fx/puff" }"#;
    let mut level = with_child(&format!("{keys} {}", flying("0 1 0")), "bNoDirection = 1");
    let puffs = level.ticks(8).particles("puff");
    assert_eq!((puffs.len(), level.alive()), (8, 9));
    for (tick, puff) in (1_u8..).map(f32::from).zip(puffs) {
        let (sine, cosine) = (0.1 * tick).sin_cos();
        assert_near(in_game(puff.position), vec3(cosine, tick, -sine) * 10.0, 0.01);
    }
}

#[test]
fn an_impacts_child_starts_just_off_the_surface() {
    for (child, clearance) in [("", 1.024), ("bDecalOffset = 1", 2.024)] {
        let gap = 95.0 - at_the_wall(child).position("puff").y;
        assert!((gap - clearance).abs() < 0.05, "{gap}");
    }
}

#[test]
fn a_mark_lies_on_the_surface_even_after_a_delay() {
    for child in ["drawType = 4", "drawType = 4 restart = 3 instances = 20"] {
        let marks = at_the_wall(child).all::<Orientation>();
        assert!(!marks.is_empty());
        marks.iter().for_each(|axes| assert_near(axes.0 * Vec3::Y, Vec3::Z, 1e-4));
    }
}

#[test]
fn a_child_needs_no_particle_to_carry_it() {
    assert!(at_the_wall("").snapshot().classes.keys().all(|name| !name.ends_with("effect")));
}

#[test]
fn an_effect_may_spawn_itself() {
    let mut level = Level::of(r#"lifeTime = 1 onExpire { fx = "FX\It.kfx" }"#);
    assert_eq!((level.ticks(51).born("it"), level.alive()), (11, 1));
}
