//! Marks on the world.

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use bevy_cinder::prelude::*;

use super::stage::*;

const GREY: [u8; 3] = [128; 3];

fn solid(stage: &mut Stage, mesh: impl Into<Mesh>, place: Transform) -> Entity {
    let prop = stage.prop(mesh, unlit(Color::srgb_u8(128, 128, 128)), place);
    stage.set(prop, ParticleCollider::default());
    prop
}

/// An unlit decal on what faces the camera there.
fn stamp(stage: &mut Stage, point: Vec3, look: &str) -> Entity {
    let effect = stage.effect("speed: 0", &format!("look: (lit: false, {look})"));
    stage.spawn(EffectPlayer::new(effect).at_hit(point, Vec3::Z, Surface::DEFAULT))
}

#[test]
fn a_hit_leaves_an_upright_decal_and_no_surface_leaves_none() {
    let mut stage = Stage::new();
    solid(&mut stage, Rectangle::new(2.0, 4.0), Transform::from_xyz(-1.0, 0.0, 0.0));
    let ron = r#"(emitters: [(class: "shot", rate: Once, direction: Vector(10, 0, -100))], classes: {
        "shot": (on: { HitWall: [Spawn("mark"), Die] }),
        "mark": (lifetime: 9, look: (decal: (), picture: "quarters", size: 1, lit: false)) })"#;
    stage.play([-1.3, 1.0, 3.0], ron);
    // One hangs over the edge, one is too far from the wall, and one has nothing behind it.
    for point in [vec3(-0.2, -1.0, 0.3), vec3(-1.4, -1.0, 1.2), vec3(1.0, 1.0, 0.0)] {
        stamp(&mut stage, point, r#"decal: (), picture: "white", size: 1"#);
    }
    let shot = stage.shoot_after(3);
    shot.expect_quarters(-1.0, 1.0, 0.44).expect(-1.55, 1.0, GREY).expect(-1.0, 1.55, GREY);
    shot.expect(-0.05, -1.0, WHITE)
        .expect(0.05, -1.0, BLACK)
        .expect(-1.4, -1.0, GREY)
        .expect(1.0, 1.0, BLACK);
    assert_eq!(stage.drawn_and_draws(), (2, 1));
}

#[test]
fn a_decal_folds_round_an_edge_within_its_angle_and_stops_at_one_beyond() {
    let mut stage = Stage::new();
    solid(&mut stage, Cuboid::new(2.0, 4.0, 2.0), Transform::from_xyz(-1.0, 0.0, -1.0));
    stamp(&mut stage, vec3(-0.2, 1.0, 0.0), r#"decal: (wrap: 90), picture: "quarters", size: 1.6"#);
    stamp(
        &mut stage,
        vec3(-0.2, -1.0, 0.0),
        r#"decal: (wrap: 80), picture: "quarters", size: 1.6"#,
    );
    stage.shoot().expect_quarters(-0.2, 1.0, 0.12).expect_quarters(-0.2, -1.0, 0.12);
    // The 0.6 m that are left over lie on the side, unstretched.
    let side = stage.look_from(Vec3::X, Vec3::Y).shoot();
    side.expect(0.05, 1.5, GREEN)
        .expect(0.55, 0.5, WHITE)
        .expect(0.65, 0.5, GREY)
        .expect(0.1, -1.5, GREY);
}

#[test]
fn a_decal_climbs_from_one_collider_to_another_and_spares_what_lies_beneath() {
    let mut stage = Stage::new();
    solid(&mut stage, Rectangle::from_length(4.0), Transform::from_xyz(0.0, 0.0, -0.6));
    solid(&mut stage, Rectangle::new(2.0, 1.0), Transform::from_xyz(-1.0, 0.0, 0.0));
    let ramp = Quat::from_rotation_y(-45f32.to_radians());
    solid(
        &mut stage,
        Rectangle::new(2.0, 1.0),
        Transform::from_translation(ramp * Vec3::X).with_rotation(ramp),
    );
    stamp(&mut stage, vec3(-0.2, 0.0, 0.0), r#"decal: (), picture: "white", size: 2.4"#);
    let shot = stage.shoot();
    shot.expect(-1.3, 0.0, WHITE)
        .expect(0.65, 0.0, WHITE)
        .expect(0.76, 0.0, GREY)
        .expect(-0.2, 0.8, GREY);
}

#[test]
fn a_decal_moves_with_its_surface_and_goes_with_it() {
    let mut stage = Stage::new();
    let door = solid(&mut stage, Rectangle::from_length(1.5), Transform::from_xyz(-1.0, 0.0, 0.0));
    stamp(&mut stage, vec3(-1.0, 0.0, 0.0), r#"decal: (), picture: "quarters", size: 0.5"#);
    stage.shoot().expect_quarters(-1.0, 0.0, 0.2);
    // With no tick between, so it cannot lag.
    let turn = Quat::from_rotation_z(90f32.to_radians());
    stage.set(
        door,
        Transform::from_xyz(1.0, 0.5, 0.0).with_rotation(turn).with_scale(Vec3::splat(2.0)),
    );
    stage.shoot_now().expect(0.6, 0.9, GREEN).expect(0.6, 0.1, RED).expect(-1.0, 0.0, BLACK);
    assert_eq!(stage.set(door, Visibility::Hidden).shoot().count(BLACK), 128 * 128);
    stage.set(door, Visibility::Visible).shoot().expect(0.6, 0.9, GREEN);
    stage.world().despawn(door);
    assert_eq!(stage.shoot().count(BLACK), 128 * 128);
}

#[test]
fn a_decal_lands_where_it_hit_a_fast_surface_at_a_low_frame_rate() {
    let mut stage = Stage::new();
    let train = solid(&mut stage, Rectangle::new(40.0, 2.0), Transform::IDENTITY);
    let ron = r#"(emitters: [(class: "shot", rate: Once, direction: Vector(0, 0, -120))], classes: {
        "shot": (on: { HitWall: [Spawn("mark"), Die] }),
        "mark": (lifetime: 9, look: (decal: (), picture: "white", size: 0.2, lit: false)) })"#;
    stage.play([0.0, 0.0, 1.0], ron);
    stage.shoot_after(0);
    // It is hit half a tick into a frame of three, with 1.5 m still to go.
    stage.set(train, Transform::from_xyz(1.8, 0.0, 0.0)).frame(0.05);
    stage.shoot_now().expect(1.5, 0.0, WHITE).expect(1.3, 0.0, GREY).expect(1.7, 0.0, GREY);
}

#[test]
fn beyond_the_limit_the_oldest_fade_and_newer_ones_cover_older() {
    let mut stage = Stage::new();
    stage.prop(Rectangle::from_length(4.0), unlit(Color::BLACK), Transform::IDENTITY);
    stage.spawn(ColliderShape::new(InfinitePlane3d::new(Vec3::Z)));
    let look = r#"decorative: true, look: (decal: (limit: 2, fade: 1), picture: "white", size: 1.2, lit: false)"#;
    let effect = stage.effect("speed: 0", look);
    for (x, [red, green, blue]) in [(-1.0, RED), (0.0, GREEN), (1.0, BLUE)] {
        let mut player = EffectPlayer::once(effect.clone());
        player.tint = Color::srgb_u8(red, green, blue);
        stage.spawn(player.at_hit(Vec3::X * x, Vec3::Z, Surface::DEFAULT));
        stage.shoot().expect(x, 0.0, [red, green, blue]);
    }
    stage
        .shoot_after(30)
        .expect(-1.0, 0.0, [HALF, 0, 0])
        .expect(-0.5, 0.0, GREEN)
        .expect(0.5, 0.0, BLUE);
    stage.shoot_after(32).expect(-1.0, 0.0, BLACK).expect(0.0, 0.0, GREEN).expect(1.0, 0.0, BLUE);
    assert_eq!(stage.world().query::<&Particle>().iter(stage.app.world()).len(), 2);
}

#[test]
fn decals_that_come_and_go_leave_those_that_stand_in_place() {
    let mut stage = Stage::new();
    let other = solid(&mut stage, Rectangle::new(4.0, 2.0), Transform::from_xyz(0.0, -1.0, 0.0));
    solid(&mut stage, Rectangle::new(4.0, 2.0), Transform::from_xyz(0.0, 1.0, 0.0));
    let rain = stage.whole_effect(
        r#"(emitters: [(class: "a", rate: PerSecond(600), duration: 0.5, shape: Box(3, 0, 1))], classes: {
        "a": (lifetime: 0.1, decorative: true, look: (decal: (fade: 0), picture: "white", lit: false)) })"#,
    );
    stage.spawn(EffectPlayer::new(rain).at_hit(Vec3::NEG_Y, Vec3::Z, Surface::DEFAULT));
    assert!(stage.shoot_after(5).count(WHITE) > 200);
    let standing = stamp(&mut stage, Vec3::Y, r#"decal: (), picture: "quarters", size: 1"#);
    stage.shoot_after(20).expect_quarters(0.0, 1.0, 0.4);
    stage.world().despawn(other);
    stage.shoot_after(20).expect_quarters(0.0, 1.0, 0.4);
    assert_eq!(stage.drawn_and_draws(), (1, 1));
    stage.set(standing, Visibility::Hidden).shoot().expect(0.2, 1.2, GREY);
}

#[test]
fn a_decal_can_grow_spin_and_multiply() {
    let mut stage = Stage::new();
    let wall = solid(&mut stage, Rectangle::from_length(4.0), Transform::IDENTITY);
    stamp(
        &mut stage,
        vec3(-1.0, 0.0, 0.0),
        r#"decal: (), picture: "quarters", size: 1.6, grow: 1, spin: 90"#,
    );
    stamp(
        &mut stage,
        vec3(1.0, 0.0, 0.0),
        r#"decal: (), picture: "quarters", size: 1, blend: Multiply"#,
    );
    stage
        .shoot_after(15)
        .expect(-1.0, 0.4, GREY)
        .expect(0.6, 0.4, [128, 0, 0])
        .expect(1.4, -0.4, GREY);
    // It keeps its place on the wall, though its particle stays behind.
    stage.set(wall, Transform::from_xyz(0.0, 1.0, 0.0));
    stage.shoot_after(45).expect(-1.7, 1.7, GREEN).expect(-1.7, 0.3, RED).expect(-1.0, 0.1, GREY);
}

#[test]
fn a_decal_is_lit_as_its_surface_is_unless_it_is_full_bright() {
    let mut stage = Stage::new();
    let matt = StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() };
    let wall = stage.prop(Rectangle::from_length(4.0), matt, Transform::IDENTITY);
    stage.set(wall, ParticleCollider::default());
    let lit = stage
        .effect("speed: 0", r#"look: (decal: (), picture: "white", size: 1, color: (1, 0, 0))"#);
    stage.spawn(EffectPlayer::new(lit).at_hit(Vec3::NEG_X, Vec3::Z, Surface::DEFAULT));
    stamp(&mut stage, Vec3::X, r#"decal: (), picture: "white", size: 1"#);
    stage.shoot().expect(-1.0, 0.0, BLACK).expect(1.0, 0.0, WHITE);
    let sun = stage.sun(0.7);
    let shot =
        stage.set(sun, Transform::default().looking_to(vec3(1.0, 0.0, -1.0), Vec3::Y)).shoot();
    assert!(shot.at(0.0, 0.0)[0] > 150);
    shot.expect(-1.0, 0.0, [shot.at(0.0, 0.0)[0], 0, 0]).expect(1.0, 0.0, WHITE);
}

#[test]
fn decals_never_fight_their_surface_on_a_default_camera() {
    let mut stage = Stage::new();
    stage.set_camera((Projection::default(), Msaa::default(), Tonemapping::None));
    let (far_out, tilt) =
        (vec3(3000.0, 200.0, -2000.0), Quat::from_euler(EulerRot::XYZ, 0.3, 0.5, 0.1));
    let ground = Plane3d::new(Vec3::Y, Vec2::splat(300.0)).mesh().subdivisions(6);
    let place = Transform::from_translation(far_out).with_rotation(tilt);
    let floor = stage.prop(ground, unlit(Color::srgb(1.0, 0.0, 0.0)), place);
    stage.set(floor, ParticleCollider::default());
    let effect = stage.effect(
        "speed: 0",
        r#"look: (decal: (), picture: "white", size: 700, color: (0, 1, 0), lit: false)"#,
    );
    stage.spawn((EffectPlayer::new(effect), place));
    for eye in [
        vec3(0.0, 0.3, 0.1),
        vec3(20.0, 0.5, 30.0),
        vec3(100.0, 20.0, 250.0),
        vec3(0.0, 600.0, 50.0),
    ] {
        let view = Transform::from_translation(place * eye).looking_at(far_out, tilt * Vec3::Y);
        let shot = stage.set_camera(view).shoot();
        let reddish = shot.0.data.as_ref().unwrap().chunks(4).filter(|pixel| pixel[0] > 0).count();
        assert!(
            shot.count(GREEN) > 3000 && reddish == 0,
            "from {eye}, {reddish} pixels show the floor"
        );
    }
}

#[test]
fn a_decal_lies_on_a_hidden_stand_in_and_on_a_collider_that_comes_late() {
    let mut stage = Stage::new();
    stamp(&mut stage, Vec3::ZERO, r#"decal: (), picture: "quarters", size: 1"#);
    stage.shoot().expect(0.2, 0.2, BLACK);
    let proxy = solid(&mut stage, Cuboid::new(4.0, 4.0, 1.0), Transform::from_xyz(0.0, 0.0, -0.5));
    stage.set(proxy, Visibility::Hidden).shoot_after(20).expect_quarters(0.0, 0.0, 0.4);
}

#[test]
fn a_decal_that_is_seen_edge_on_does_not_show_through_a_wall() {
    let mut stage = Stage::new().in_perspective();
    solid(&mut stage, Rectangle::from_length(2.0), Transform::IDENTITY);
    stamp(&mut stage, Vec3::ZERO, r#"decal: (), picture: "white", size: 2"#);
    let wall = Transform::from_xyz(1.2, 0.0, 0.0);
    let wall = stage.prop(Cuboid::new(0.1, 9.0, 9.0), unlit(Color::BLACK), wall);
    stage.set_camera(
        Transform::from_xyz(10.0, 0.0, 0.2).looking_at(Vec3::ZERO, vec3(0.0, 1.0, 0.3)),
    );
    assert_eq!(stage.shoot().count(BLACK), 128 * 128);
    stage.world().despawn(wall);
    assert!(stage.shoot().count(WHITE) > 20);
}
