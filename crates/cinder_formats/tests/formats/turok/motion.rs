use cinder_effect::{Direction, Event, Expiry, Modifier, Motion, Rate, Shape};
use glam::Vec3;

use super::{evaluate::value, *};

/// The velocity at launch, in the game's units on Bevy's axes.
fn launch(emitter: &Emitter, draw: f32) -> Vec3 {
    let mut names = Vec::new();
    for (name, local) in &emitter.locals {
        names.push((name.as_str(), value(local, &names, draw)));
    }
    let vector = |parts: [&Scalar; 3]| Vec3::from(parts.map(|part| value(part, &names, draw)));
    let way = match &emitter.direction {
        Direction::Toward(x, y, z) => vector([x, y, z]).normalize(),
        Direction::Vector(x, y, z) => vector([x, y, z]),
        other => panic!("unexpected {other:?}"),
    };
    way * value(&emitter.speed, &names, draw) / UNIT
}

#[test]
fn a_lifetime_is_four_ticks_a_frame_and_one_more() {
    for (frames, ticks) in [("20", 81.0), ("20.9", 81.0), ("0", 1.0), ("-1", 1.0)] {
        let class = class(&format!("lifeTime = {frames}"));
        assert_eq!((class.lifetime, class.expiry), ((ticks / 60.0).into(), Expiry::PastLifetime));
    }
    let drawn = class("lifeTime = 1 lifeTimeRandom = 2").lifetime;
    assert_eq!([0.0, 0.5, 0.99].map(|u| (60.0 * value(&drawn, &[], u)).round()), [5.0, 9.0, 13.0]);
}

#[test]
fn launch_and_gravity_turn_to_bevys_axes() {
    let keys = "translation = { 0 3 4 } forwardSpeed = 100 gravity = -160";
    assert!(launch(&emitter(keys), 0.0).abs_diff_eq(Vec3::new(0.0, 80.0, -60.0), 1e-3));
    assert_eq!(class(keys).modifiers, [Modifier::Gravity((160.0 * UNIT).into())]);
    assert_eq!((class(keys).motion, emitter(keys).rate), (Motion::Euler, Rate::Once));
}

#[test]
fn a_zero_direction_leaves_it_at_rest() {
    assert_eq!(emitter("forwardSpeed = 100 translationRandomGlobal = 1").speed, Scalar::ZERO);
}

#[test]
fn random_companions_are_one_sided() {
    let emitter = emitter(
        "translation = { 0 1 0 } forwardSpeed = 1000 forwardSpeedRandom = 500
        offset = { 0 0 10 } offsetRandom = { 4 0 -8 }",
    );
    assert_near(launch(&emitter, 0.25).length(), 1125.0);
    assert_eq!(emitter.shape, Shape::Box((4.0 * UNIT).into(), (8.0 * UNIT).into(), Scalar::ZERO));
    for (centre, expected) in emitter.offset.iter().zip([2.0, 6.0, 0.0]) {
        assert_near(value(centre, &[], 0.0) / UNIT, expected);
    }
}

#[test]
fn a_negative_companion_makes_spawning_a_chance() {
    let count = emitter("instancesRandom = -3").count;
    assert_eq!([0.0, 0.3, 0.74, 0.76].map(|draw| value(&count, &[], draw)), [0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn scatter_on_an_axis_is_two_sided_and_keeps_the_speed() {
    let emitter = emitter("translation = { 0 1 0 } translationRandom = { 1 0 0 } forwardSpeed = 1");
    assert!(launch(&emitter, 0.0).abs_diff_eq(Vec3::new(-1.0, 0.0, -1.0).normalize(), 1e-4));
    assert!(launch(&emitter, 1.0).abs_diff_eq(Vec3::new(1.0, 0.0, -1.0).normalize(), 1e-4));
}

#[test]
fn global_scatter_costs_speed() {
    let emitter = emitter("translation = { 0 0 1 } translationRandomGlobal = 0.5 forwardSpeed = 1");
    assert!(launch(&emitter, 0.0).abs_diff_eq(Vec3::Y.lerp(-Vec3::ONE.normalize(), 0.5), 1e-4));
}

#[test]
fn restart_delays_each_instance_by_whole_frames() {
    let effect = effect("instances = 7 restart = 3");
    assert_eq!(
        (&*effect.emitters[0].class, &effect.emitters[0].count),
        ("test delay", &7.0.into())
    );
    let launcher = &effect.classes["test delay"].emitters[0];
    let Rate::PerSecond(rate) = &launcher.rate else { panic!("{launcher:?}") };
    assert_near(value(rate, &[("frames", 3.0)], 0.0), 5.0);
    assert_eq!((&*launcher.class, launcher.firings), ("test", Some(1)));
    assert!(effect.finishes());
}

#[test]
fn air_friction_and_bullets_go_by_the_launch_velocity() {
    let class = class("translation = { 0 1 0 } forwardSpeed = 1000 airFriction = 50 bBullet = 1");
    let names = [("velocity.x", 0.0), ("velocity.y", 0.0), ("velocity.z", -8.0)];
    let names = [&names[..], &[("velocity.length", 8.0)]].concat();
    let kept = class.on[&Event::Create].iter().map(|action| match action {
        cinder_effect::Action::Set(_, formula) => value(formula, &names, 0.0),
        other => panic!("unexpected {other:?}"),
    });
    assert_eq!(kept.collect::<Vec<_>>(), [0.0, 0.0, 50.0 * UNIT, 0.65 * 8.0]);
}

#[test]
fn blood_chooses_between_definitions() {
    let text = "fx[4] = { { } { bBlood = 1 } { } { bBlood = 1 } }";
    let effect = load(text).unwrap().0.def;
    assert_eq!(effect.parameters["blood"], 1.0);
    assert_eq!(effect.emitters[0].chance, Scalar::ONE);
    let later: Vec<_> = effect.emitters[1..].iter().map(|one| super::text(&one.chance)).collect();
    assert_eq!(later, ["blood != 0", "blood == 0", "blood != 0"]);
    assert_eq!(effect.emitters[3].class, "test 4");
}
