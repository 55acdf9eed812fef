//! Exact figures for time, motion, size and colour.

use std::f32::consts::FRAC_PI_2;

use bevy_cinder::{
    effect::Rgba,
    sim::components::{Frame, Roll, Size, Tint},
};

use super::*;
use crate::harness::assert_near;

#[test]
fn a_particle_lasts_four_ticks_a_frame_and_one_more() {
    let lived = ["20", "20.9", "0", "-1"]
        .map(|life| Level::of(&format!("lifeTime = {life}")).ticks_lived());
    assert_eq!(lived, [81, 81, 1, 1]);
}

#[test]
fn gravity_changes_the_velocity_before_that_moves_the_particle() {
    let launch = "translation = { 0 3 4 } forwardSpeed = 100";
    let velocity = Level::of(launch).ticks(1).only("it").velocity;
    assert_near(velocity / UNIT, vec3(0.0, 80.0, -60.0), 0.01);
    let mut level = Level::of(&format!("{launch} gravity = -160"));
    assert_near(level.after(30).velocity("it"), vec3(0.0, 60.0, 0.0), 0.01);
    assert_near(level.position("it"), vec3(0.0, 30.0, 19.333), 0.01);
}

/// The least, the first quartile and the most.
fn spread(values: impl Iterator<Item = f32>) -> Vec3 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    vec3(values[0], values[values.len() / 4], values[values.len() - 1])
}

#[test]
fn random_companions_are_one_sided_and_even() {
    let keys =
        "instances = 4000 translation = { 0 1 0 } forwardSpeed = 1000 forwardSpeedRandom = 500";
    let particles = Level::of(keys).ticks(1).particles("it");
    let speeds = spread(particles.iter().map(|it| it.velocity.length() / UNIT));
    assert_near(speeds, vec3(1000.0, 1125.0, 1500.0), 10.0);
    assert!(speeds.x >= 999.99 && speeds.z <= 1500.01, "{speeds}");

    let keys = "instances = 4000 offset = { 0 0 10 } offsetRandom = { 4 0 -8 }";
    let particles = Level::of(keys).ticks(1).particles("it");
    for (axis, expected) in [[0.0, 1.0, 4.0], [0.0; 3], [2.0, 4.0, 10.0]].into_iter().enumerate() {
        assert_near(
            spread(particles.iter().map(|it| in_game(it.position)[axis])),
            expected.into(),
            0.2,
        );
    }
}

#[test]
fn a_negative_companion_makes_spawning_a_chance() {
    let born = Level::of("instancesRandom = -3").replicate(1999).ticks(1).born("it");
    assert!((450..550).contains(&born), "{born}");
}

#[test]
fn scale_dest_multiplies_in_every_tick() {
    for (factor, scale) in [(0.8, 8.1451), (1.0, 10.0), (0.0, 3.1641)] {
        let size = Level::of(&format!("scaleDest = {factor}")).after(4).the::<Size>();
        assert_close(size.x / (512.0 * 0.02 * UNIT), scale);
    }
    let capped = Level::of("scaleDest = 9").after(100).the::<Size>();
    assert_close(capped.x / (512.0 * 0.02 * UNIT), 4096.0);
}

#[test]
fn the_quad_follows_the_texels_and_scale_lerp_adds() {
    let steady = Level::of("").after(1).the::<Size>().0 / UNIT;
    assert!(steady.abs_diff_eq(vec2(102.4, 25.6), 0.01), "{steady}");
    let grown = Level::of("scaleDest = 0.1 bScaleLerp = 1").after(60).the::<Size>();
    assert_close(grown.x / (512.0 * 0.02 * UNIT), 25.36);
}

#[test]
fn shrinking_to_nothing_fires_the_expiry() {
    let mut level = Level::of(r#"scaleDest = -1 bScaleLerp = 1 onExpire { fx = "fx/puff.kfx" }"#);
    assert_eq!((level.ticks(3).born("puff"), level.ticks(1).born("puff")), (0, 1));
    assert_eq!(level.particles("it"), []);
}

#[test]
fn a_bounce_keeps_a_share_across_the_floor_and_another_along_it() {
    let mut level = Level::of(
        r#"translation = { 3 0 -4 } forwardSpeed = 50 onCollideFloor = 2 mass = 0.5 friction = 0.2
        onImpact { [0] { fx = "fx/puff.kfx" } }"#,
    );
    level.floor(-10.0 * UNIT);
    assert_near(level.after(30).velocity("it"), vec3(24.0, 0.0, 22.0), 0.01);
    assert_eq!(level.snapshot().particles.len(), 1);
}

#[test]
fn an_animation_ends_holds_or_loops() {
    let keys = |kind| {
        format!(
            r#"sprite = "art/five" animSpeed = 30 animType = {kind} onExpire {{ fx = "fx/puff" }}"#
        )
    };
    let shown = |kind, ticks| Level::of(&keys(kind)).after(ticks).the::<Frame>().0 as u32;
    assert_eq!([shown(0, 7), shown(1, 11), shown(2, 11)], [3, 4, 0]);
    assert_eq!(Level::of(&keys(0)).ticks(11).alive(), 0);
    assert_eq!(Level::of("animSpeed = 30 animType = 0").ticks_lived(), 121);
}

#[test]
fn it_fades_in_and_out_between_two_colours() {
    let mut level = Level::of(
        "fadeInTime = 6 fadeOutTime = 10 whiteColor = { 0.7 0.7 0.7 } blackColor = { 0.2 0.2 0.2 }",
    );
    for (frames, opacity) in [(3, 0.5), (12, 1.0), (10, 0.5)] {
        let tint = level.after(4 * frames).the::<Tint>().0;
        assert!(tint.abs_diff_eq(vec4(0.7, 0.7, 0.7, opacity), 1e-3), "{tint}");
    }
    assert_eq!(level.look().unwrap().dark_color, Rgba([0.2, 0.2, 0.2, 1.0]));
}

#[test]
fn blood_chooses_among_the_definitions_that_follow_the_first_with_it() {
    let file = "fx[4] = { { X } { X bBlood = 1 } { X } { X bBlood = 1 } }"
        .replace('X', "instances = 1 scale = 1");
    for (blood, expected) in [(None, [1, 1, 0, 1]), (Some(0.0), [1, 0, 1, 0])] {
        let mut level = Level::with("", &[("fx/it.kfx", &file)]);
        level.settings().parameters.extend(blood.map(|blood| ("blood".to_owned(), blood)));
        level.ticks(1);
        assert_eq!([1, 2, 3, 4].map(|number| level.born(&format!("it {number}"))), expected);
    }
}

#[test]
fn green_blood_swaps_red_and_green() {
    let mut level = Level::of("bBlood = 1 whiteColor = { 0.8 0.1 0.2 }");
    level.own_player().set_parameter("blood", 2.0);
    assert_eq!(level.after(1).the::<Tint>().0, vec4(0.1, 0.8, 0.2, 1.0));
}

#[test]
fn roll_is_clockwise_and_swings_the_picture_round_the_particle() {
    assert_close(Level::of("rotationSpeed = 0.1").after(60).the::<Roll>().0, -1.5);
    let mut level = Level::of(&format!("rotationPivotX = 10 rotationOffset = {FRAC_PI_2}"));
    let turn = Vec2::from_angle(level.after(1).the::<Roll>().0);
    let picture = turn.rotate(level.look().unwrap().offset.into()) / UNIT;
    assert!(picture.abs_diff_eq(vec2(0.0, -10.0), 1e-3), "{picture}");
}

#[test]
fn a_slowed_bullet_is_removed_with_no_expiry() {
    let mut level = Level::of(
        r#"bBullet = 1 translation = { 0 1 0 } forwardSpeed = 1000 airFriction = 900
        onExpire { fx = "fx/puff.kfx" }"#,
    );
    assert_close(level.after(23).velocity("it").y, 655.0);
    assert_eq!((level.ticks(1).alive(), level.ticks(200).born("puff")), (0, 0));
}

#[test]
fn each_instance_waits_whole_frames_and_then_lives_its_whole_life() {
    let mut level =
        Level::of(&format!("instances = 400 restart = 3 lifeTime = 5 {}", flying("0 1 0")));
    let born: Vec<_> = (0..14).map(|_| level.ticks(1).born("it")).collect();
    for frame in 0..3 {
        assert_eq!(born[4 * frame], born[4 * frame + 3]);
        assert!(born[4 * frame].abs_diff(100 * (frame as u64 + 1)) < 35, "{born:?}");
    }
    assert_eq!(born[12], 400);
    for particle in level.particles("it") {
        assert_near(in_game(particle.position), Vec3::Y * 600.0 * particle.age, 0.01);
    }
    assert_eq!(level.ticks_lived(), 12 + 21 - 14);
}

#[test]
fn scatter_is_two_sided_unless_the_additive_reading_is_chosen() {
    let sideways = |additive| {
        let keys = format!("instances = 1000 translationRandom = {{ 1 0 0 }} {}", flying("0 1 0"));
        let mut level = Level::of(&keys);
        level.own_player().set_parameter("additive_scatter", additive);
        let particles = level.ticks(1).particles("it");
        assert_eq!(particles.len(), 1000);
        particles.iter().for_each(|it| assert_close(it.velocity.length() / UNIT, 600.0));
        spread(particles.iter().map(|it| it.velocity.x / it.velocity.length())).xz()
    };
    assert!(sideways(0.0).abs_diff_eq(vec2(-0.707, 0.707), 0.01));
    assert!(sideways(1.0).abs_diff_eq(vec2(0.0, 0.707), 0.01));
}

#[test]
fn the_early_dialect_has_its_own_names_axes_and_units() {
    let file = r#"fx[1] = { {
        textures[2] = { "art/sheet.png" "art/sheet.png" }
        instances = 1 instances_randomscale = 2 lifetime = 30 animspeed = 50 animtype = loop
        scale = 2 scale_dest = 1 color1 = [255 0 51] color2 = [0 0 0] drawtype = default
        translation = { 0 0 1 } forward_speed = 600 offset = { 1 2 3 }
        ontouch = default onplane = destroy bLocalAxis = 1
    } }"#;
    let mut level = Level::with("", &[("fx/it.kfx", file)]).furnished();
    assert_near(level.after(2).position("it"), vec3(-1.0, 23.0, 2.0), 0.01);
    assert_eq!(level.the::<Tint>().0, vec4(1.0, 0.0, 0.2, 1.0));
    assert_close(level.the::<Size>().x / UNIT, 256.0 * 0.02 * 2.0);
    assert_eq!([0, 1, 3].map(|ticks| level.after(ticks).the::<Frame>().0 as u32), [0, 1, 0]);
    assert_eq!(level.ticks(4).alive(), 0);
}
