//! Damage and sounds.

use bevy_cinder::sim::{DamageCause, components::LoopingSound};

use super::*;
use crate::harness::assert_near;

const SHOT: &str = r#"onCollideActor = 1 onImpact { [4] { damageClass = "Harm" } }"#;

fn with_harm(keys: &str, entry: &str) -> Level {
    let table = format!("Other {{ damage 3 }}\nHarm {{ {entry} }}");
    Level::with(&format!("{} {keys}", flying("1 0 0")), &[("defs/damageInfo.txt", &table)])
        .furnished()
}

fn harms(keys: &str, entry: &str) -> Vec<ParticleDamage> {
    with_harm(keys, entry).ticks(14).messages()
}

#[test]
fn a_hit_carries_the_whole_entry() {
    let entry = r#"damage 20 bKnockback 1 knockBackForce 8.0 bQuake 1 sound "a.ksnd" mine "a b""#;
    let [harm] = &harms(SHOT, entry)[..] else { panic!() };
    assert_eq!((harm.cause, harm.amount, &*harm.kind), (DamageCause::Direct, 20.0, "Harm"));
    assert_near(in_game(harm.knockback), Vec3::X * 8.0, 1e-3);
    let details: Vec<_> =
        harm.details.iter().map(|(key, value)| format!("{key}={value}")).collect();
    assert_eq!(
        details.join(";"),
        "bKnockback=1;bQuake=1;damage=20;knockBackForce=8.0;mine=a b;sound=a.ksnd"
    );
}

#[test]
fn an_empty_or_missing_entry_deals_one() {
    assert_eq!(harms(SHOT, "knockBackForce 8")[0].knockback, Vec3::ZERO);
    assert_eq!(harms(SHOT, "")[0].amount, 1.0);
    let missing = &harms(&SHOT.replace("Harm", "Gone"), "")[0];
    assert_eq!((missing.amount, &*missing.kind), (1.0, "Gone"));
}

#[test]
fn a_random_factor_is_the_least_share_that_is_dealt() {
    let harms = harms(&format!("{SHOT} instances = 500"), "damage 100 randomFactor 0.6");
    let amounts = harms.iter().map(|harm| harm.amount);
    let ends = (amounts.clone().fold(f32::MAX, f32::min), amounts.fold(0.0, f32::max));
    assert_eq!((ends.0.floor(), ends.1.ceil()), (60.0, 100.0));
}

#[test]
fn an_impact_hurts_by_its_speed_and_at_last_kills() {
    for (speed, amount) in [(3840, 10.0), (7680, 999_999.0)] {
        let entry = "damage 20 bImpact 1 impactDamp 15 impactFalloff 512";
        assert_close(harms(&format!("{SHOT} forwardSpeed = {speed}"), entry)[0].amount, amount);
    }
}

#[test]
fn an_explosion_hurts_the_one_hit_in_full_and_others_by_their_distance() {
    for (spares, expected) in [(0, &[40.0, 20.0][..]), (1, &[40.0])] {
        let mut level =
            with_harm(SHOT, &format!("damage 40 bExplode 1 radius 10 bNoDamageSource {spares}"));
        let place = Transform::from_translation(in_world(vec3(93.976, 51.2, 0.0)));
        let shooter = level.spawn((ParticleCharacter::default(), place));
        level.own_player().shooter = Some(shooter);
        let harms = level.ticks(14).messages::<ParticleDamage>();
        assert_eq!(harms.iter().map(|harm| harm.amount.round()).collect::<Vec<_>>(), expected);
        assert_close(level.messages::<ParticleBlast>()[0].radius, 3.048);
    }
}

#[test]
fn an_entry_with_no_victim_still_reaches_the_game_except_at_water() {
    let mut level = with_harm(r#"lifeTime = 0 onExpire { damageClass = "harm" }"#, "bQuake 1");
    let [blast] = &level.ticks(3).messages::<ParticleBlast>()[..] else { panic!() };
    assert_eq!((blast.radius, &*blast.details["bQuake"]), (0.0, "1"));
    let mut level =
        with_harm(r#"translation = { -1 0 0 } onWaterImpact { damageClass = "Harm" }"#, "");
    assert_eq!(
        (level.ticks(14).messages::<ParticleBlast>(), level.messages::<ParticleDamage>()),
        (vec![], vec![])
    );
}

#[test]
fn a_pressed_particle_hurts_in_every_tick_and_one_that_only_sticks_once() {
    // It arrives in the tenth of fourteen ticks.
    let pressed = harms(&format!("{SHOT} onCollideActor = 4"), "");
    assert_eq!(pressed.len(), 5);
    assert!(pressed.iter().all(|harm| harm.victim == pressed[0].victim && harm.victim.is_some()));
    assert_eq!(harms(&format!("{SHOT} bStickOnTarget = 1"), "").len(), 1);
}

fn with_sound(keys: &str, looping: u8) -> Level {
    let layer = format!(
        r#"wavefile = "hum.wav" bLoop = {looping} volume_envelope = {{ max = 1 start = 1 }}"#
    );
    Level::with(keys, &[("hum.ksnd", &format!("sounds[1] = {{ {{ {layer} }} }}")), ("hum.wav", "")])
}

#[test]
fn a_sound_of_every_tick_does_not_overlap_itself() {
    for (block, waits) in [("onTick", true), ("onExpire", false)] {
        let mut level = with_sound(&format!(r#"lifeTime = 0 {block} {{ sound = "Hum.ksnd" }}"#), 0);
        let [heard] = &level.ticks(3).messages::<ParticleSound>()[..] else { panic!() };
        let clip = &heard.sound.clips[0];
        assert_eq!(
            (&*heard.sound.name, &*clip.file, clip.no_overlap),
            ("hum.ksnd", "hum.wav", waits)
        );
    }
}

#[test]
fn a_loop_lasts_as_long_as_its_particle_or_the_child_beside_it() {
    for (keys, ticks) in [
        (r#"lifeTime = 2 onTick { sound = "hum.ksnd" fx = "fx/puff" }"#, 9),
        (r#"lifeTime = 2 onExpire { sound = "hum.ksnd" fx = "fx/puff" }"#, 121),
    ] {
        let mut level = with_sound(keys, 1);
        let is_heard =
            |_: &u8| level.ticks(1).all::<LoopingSound>().iter().any(|it| it.0.is_some());
        assert_eq!((0..200).filter(is_heard).count(), ticks);
    }
}
