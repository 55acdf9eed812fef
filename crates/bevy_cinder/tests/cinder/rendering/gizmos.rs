//! The lines that show rooms, bounds and fields.

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use super::stage::*;

#[test]
fn each_switch_draws_its_own_lines() {
    let mut stage = Stage::with(|plugins| plugins.add(CinderGizmosPlugin)).in_perspective();
    stage.spawn((Room::cuboid(vec3(3.5, 3.5, 12.0)), Transform::from_xyz(0.0, 0.0, 6.0)));
    stage.spawn((Room::cuboid(vec3(3.5, 3.5, 2.0)), Transform::from_xyz(0.0, 0.0, -1.0)));
    stage.spawn((Room::cuboid(vec3(3.5, 3.5, 2.0)), Transform::from_xyz(0.0, 0.0, -5.0)));
    stage.spawn((Portal::doorway(1.0, 1.0), Transform::from_xyz(-1.0, 1.0, 0.0)));
    stage.spawn((Portal::doorway(1.0, 1.0).shut(), Transform::from_xyz(1.0, 1.0, 0.0)));
    let field = ParticleField::new(Field::new(FieldKind::Vortex, 0.0).within(0.5));
    stage.spawn((field, Transform::from_xyz(-1.0, -1.0, 0.0).with_scale(Vec3::splat(9.0))));
    let player = stage.one([1.0, -1.0, 0.0], "speed: 0", "look: (size: 1, alpha: 0)");
    stage.set(player, EffectBounds::default());

    let mut only = |turn_on: fn(&mut CinderGizmos)| {
        let mut store = stage.world().resource_mut::<GizmoConfigStore>();
        let (config, switches) = store.config_mut::<CinderGizmos>();
        (config.line.width, *switches) = (4.0, CinderGizmos::NONE);
        turn_on(switches);
        stage.shoot()
    };
    assert_eq!(only(|_| {}).count(BLACK), 128 * 128);
    only(|it| it.rooms = true).expect(1.75, 0.0, [0, 255, 255]).expect(1.09, 0.0, [128; 3]);
    only(|it| it.portals = true).expect(-1.5, 1.0, GREEN).expect(1.5, 1.0, RED);
    only(|it| it.view_rectangles = true).expect(-1.5, 1.0, [255, 255, 0]).expect(1.5, 1.0, BLACK);
    only(|it| it.bounds = true).expect(1.5, -1.0, [255, 165, 0]).expect(-1.5, -1.0, BLACK);
    only(|it| it.fields = true).expect(-1.5, -1.0, [255, 0, 255]).expect(1.5, -1.0, BLACK);
}
