//! The marks of an impact table.

use bevy::prelude::*;
use bevy_cinder::{offscreen, prelude::*};

use super::stage::*;
use crate::harness::write;

#[test]
fn the_first_shot_is_marked_in_the_tick_after_its_hit_and_the_mark_moves_with_the_wall() {
    let folder = tempfile::tempdir().unwrap();
    let shot = r#"(impacts: "impacts.ron", emitters: [(class: "it", rate: Once, direction: Vector(0, 0, -100))],
        classes: { "it": (look: None, on: { HitWall: [Impact(kind: "shot"), Die] }) })"#;
    let hole = r##"(emitters: [(class: "it", rate: Once, speed: 0)],
        classes: { "it": (lifetime: 9, look: (decal: (), picture: "red.png", size: 1, lit: false)) })"##;
    write(folder.path(), "shot.fx.ron", shot);
    write(folder.path(), "hole.fx.ron", hole);
    write(folder.path(), "impacts.ron", r#"(kinds: { "shot": [(effects: ["hole.fx.ron"])] })"#);
    let red = image::RgbImage::from_pixel(4, 4, RED.into());
    red.save(folder.path().join("red.png")).unwrap();

    let mut stage = Stage::in_folder(folder.path());
    let wall = stage.pane(0.0, Color::WHITE);
    stage.set(wall, ParticleCollider::default());
    let shot = stage.world().load_asset("shot.fx.ron");
    stage.place(shot, [-1.0, 1.0, 1.0]);
    offscreen::wait_for_effects(&mut stage.app).unwrap();
    stage.shoot_after(2).expect(-1.0, 1.0, RED).expect(0.0, 1.0, WHITE);
    stage.set(wall, Transform::from_xyz(1.0, 0.0, 0.0));
    stage.shoot().expect(0.0, 1.0, RED).expect(-0.9, 1.0, WHITE);
}
