//! What rooms hide, and what they leave alone.

mod building;
mod poses;

use std::any::TypeId;

use bevy::{camera::visibility::VisibleEntities, prelude::*};
use bevy_cinder::prelude::*;

use super::stage::*;

impl Stage {
    /// The camera's room, and one behind Z = 1. No wall is drawn, so all that is not culled shows.
    fn in_two_rooms() -> (Self, Entity) {
        let mut stage = Stage::new().in_perspective();
        for z in [6.0, -4.0] {
            stage.spawn((Room::cuboid(Vec3::splat(10.0)), Transform::from_xyz(0.0, 0.0, z)));
        }
        let door = stage.spawn((Portal::doorway(1.8, 4.0), Transform::from_xyz(-0.9, 0.0, 1.0)));
        (stage, door)
    }

    fn set_open(&mut self, door: Entity, open: bool) -> &mut Self {
        self.world().get_mut::<Portal>(door).unwrap().open = open;
        self
    }

    fn meshes_drawn(&self) -> usize {
        self.app.world().get::<VisibleEntities>(self.camera).unwrap().len(TypeId::of::<Mesh3d>())
    }
}

#[test]
fn every_form_is_culled_but_what_shows_through_walls() {
    let (mut stage, door) = Stage::in_two_rooms();
    let wall = stage.pane(-1.0, Color::BLACK);
    stage.set(wall, ParticleCollider::default());
    let looks = ["", "facing: Upright", "line: 3", "mesh: ()", "flare: ()", "depth_test: false"];
    for x in [-1.0, 1.0] {
        for (nth, look) in (1..).zip(looks) {
            stage.one([x, nth as f32 * 0.25, 0.0], "speed: 0.01", &format!("look: ({look})"));
        }
        let band = r#"(emitters: [(class: "it", rate: PerSecond(60), firings: 2, shape: Sphere(0.2), speed: 0)],
            classes: { "it": (lifetime: 9, look: (ribbon: ())) })"#;
        stage.play([x, 0.0, 0.0], band);
        let decal = stage.effect("speed: 0", "look: (decal: ())");
        stage.spawn(EffectPlayer::new(decal).at_hit(vec3(x, 0.0, -1.0), Vec3::Z, Surface::DEFAULT));
    }
    let drawn = |stage: &mut Stage| {
        stage.shoot();
        stage.shoot_after(60);
        stage.drawn_and_draws().0
    };
    assert_eq!(drawn(&mut stage), 8 + 1);
    assert_eq!(drawn(stage.set_open(door, false)), 2);
    assert_eq!(drawn(stage.set_camera(NoRoomCulling)), 16);
}

#[test]
fn a_decal_changes_room_with_its_surface() {
    let (mut stage, _) = Stage::in_two_rooms();
    let board = stage.prop(
        Rectangle::from_length(1.0),
        unlit(Color::BLACK),
        Transform::from_xyz(1.0, 0.0, 0.0),
    );
    stage.set(board, ParticleCollider::default());
    let decal =
        stage.effect("speed: 0", r#"look: (decal: (), picture: "white", size: 0.5, lit: false)"#);
    stage.spawn(EffectPlayer::new(decal).at_hit(Vec3::X, Vec3::Z, Surface::DEFAULT));
    stage.shoot().expect(1.0, 0.0, BLACK);
    stage.set(board, Transform::from_xyz(1.0, 0.0, 2.0)).shoot().expect(1.25, 0.0, WHITE);
}

#[test]
fn an_effect_that_drifts_through_a_doorway_is_seen_from_both_sides() {
    let (mut stage, door) = Stage::in_two_rooms();
    let ron = r#"(emitters: [(class: "it", rate: Once, direction: Vector(0, 0, 4)), (class: "it", rate: Once, speed: 0)],
        classes: { "it": (lifetime: 9) })"#;
    stage.play([-0.5, 0.0, -1.0], ron);
    stage.shoot_after(60);
    assert_eq!(stage.drawn_and_draws().0, 2);
    // Each is in the room where it is, and not in its player's.
    stage.set_open(door, false).shoot_after(0);
    assert_eq!(stage.drawn_and_draws().0, 1);
    stage
        .set_camera(Transform::from_xyz(0.0, 0.0, -8.0).looking_to(Vec3::Z, Vec3::Y))
        .shoot_after(0);
    assert_eq!(stage.drawn_and_draws().0, 1);
    stage.set_open(door, true).shoot_after(0);
    assert_eq!(stage.drawn_and_draws().0, 2);
}

#[test]
fn a_hidden_room_still_lights_and_shades_what_is_seen() {
    let (mut stage, door) = Stage::in_two_rooms();
    let floor = Transform::from_xyz(0.0, -1.0, 5.0);
    stage.prop(Plane3d::new(Vec3::Y, Vec2::splat(3.9)), Color::WHITE.into(), floor);
    let post = Transform::from_xyz(0.0, 0.0, -1.0);
    let post = stage.prop(Cuboid::new(0.3, 2.0, 0.3), unlit(Color::BLACK), post);
    let lamp =
        PointLight { color: Color::srgb(1.0, 0.0, 0.0), shadow_maps_enabled: true, ..default() };
    stage.spawn((lamp, Transform::from_xyz(0.0, 0.5, -4.0)));
    let glow = "look: None, light: (color: (0, 0, 1), lumens: 1000000, range: 9)";
    stage.one([0.0, 1.0, -2.0], "speed: 0", glow);

    let culled = stage.set_open(door, false).shoot();
    let (shade, light) = (culled.at(0.0, -1.4), culled.at(1.5, -1.4));
    assert!(shade[0] < 10 && light[0] > 80 && shade[2] > 80, "{shade:?} and {light:?}");
    assert_eq!(stage.meshes_drawn(), 1);
    assert!(stage.set_camera(NoRoomCulling).shoot() == culled);

    // A change that it missed while it was hidden shows when the door opens.
    let (camera, white) =
        (stage.camera, stage.world().add_asset::<StandardMaterial>(unlit(Color::WHITE)));
    stage.world().entity_mut(camera).remove::<NoRoomCulling>();
    stage.set(post, MeshMaterial3d(white)).shoot().expect(0.0, 0.5, BLACK);
    stage.set_open(door, true).shoot().expect(0.0, 0.5, WHITE);
}
