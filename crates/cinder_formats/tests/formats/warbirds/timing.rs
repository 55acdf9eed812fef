use cinder_effect::{Expiry, Rate};

use super::*;

fn run(statements: &str, mode: &str) -> EffectDef {
    let groups = format!("GROUP hit {{ PSYS puff {{ {mode} }} }}");
    load_groups(&groups, &puff(statements)).unwrap().0.remove(0).def
}

fn timing(statements: &str, mode: &str) -> (Rate, f32, Option<u32>, Option<f32>) {
    let emitter = run(statements, mode).emitters.remove(0);
    (emitter.rate, number(&emitter.count), emitter.firings, emitter.duration)
}

fn every(seconds: f32) -> Rate {
    Rate::Every(seconds.into())
}

#[test]
fn a_burst_fires_as_its_mode_says() {
    let burst = "TYPE BURST PARTICLES 7 RATE 0.5";
    assert_eq!(timing(burst, ""), (Rate::Once, 7.0, None, None));
    assert_eq!(timing(burst, "ONESHOT"), (Rate::Once, 7.0, None, None));
    assert_eq!(timing(burst, "LOOP"), (every(0.5), 7.0, None, None));
    assert_eq!(timing(burst, "DURATION 2.5"), (every(0.5), 7.0, None, Some(2.5)));
    assert_eq!(timing("TYPE BURST RATE 0", "LOOP"), (Rate::Once, 1.0, None, None));
}

#[test]
fn a_stream_fires_as_its_mode_says() {
    let stream = "PARTICLES 7 RATE 0.5";
    assert_eq!(timing(stream, "ONESHOT"), (every(0.5), 1.0, Some(7), None));
    assert_eq!(timing(stream, "LOOP"), (every(0.5), 1.0, None, None));
    assert_eq!(timing(stream, "DURATION 3"), (every(0.5), 1.0, None, Some(3.0)));
}

#[test]
fn a_system_played_directly_loops() {
    assert_eq!(translated(&puff("TYPE BURST RATE 2")).0.rate, every(2.0));
}

#[test]
fn a_full_stream_drops_births_until_its_oldest_particle_dies() {
    let chance = |statements| translated(&puff(statements)).0.chance;
    assert_eq!(chance("PARTICLES 3 RATE 0.4 LIFE 3"), formula("emitter.firing % 8 < 3"));
    assert_eq!(chance("PARTICLES 8 RATE 0.4 LIFE 3"), Scalar::ONE);
    // The oldest dies just as the fourth is born.
    assert_eq!(chance("PARTICLES 3 RATE 0.1 LIFE 0.3"), Scalar::ONE);
    assert_eq!(timing("PARTICLES 3 DECAY 0", "LOOP"), (every(1.0), 1.0, Some(3), None));
}

#[test]
fn a_stream_with_no_interval_stays_full() {
    assert_eq!(timing("PARTICLES 5 RATE 0 LIFE 2", "LOOP"), (every(1.9995), 5.0, None, None));
    assert_eq!(timing("PARTICLES 5 RATE 0", "ONESHOT"), (Rate::Once, 5.0, None, None));
    assert_eq!(timing("PARTICLES 5 RATE 0 DECAY 0", "LOOP"), (Rate::Once, 5.0, None, None));
}

#[test]
fn decay_divides_the_lifetime() {
    let class = translated(&puff("LIFE 6 DECAY 4")).1;
    assert_eq!((class.lifetime, class.expiry), (1.5.into(), Expiry::AtLifetime));
    assert_eq!(translated(&puff("DECAY 0")).1.lifetime, Scalar::FOREVER);
}

#[test]
fn an_emitter_with_no_births_is_left_out() {
    for statements in ["OFF", "PARTICLES 0", "LIFE 0", "LIFE 0 DECAY 0"] {
        assert_eq!(run(statements, "LOOP"), EffectDef::default(), "{statements}");
    }
    assert_eq!(run("TYPE BURST RATE 0", "DURATION 0"), EffectDef::default());
    let (effects, warnings) = load_systems("EMITTER idle { TEXTURE absent }").unwrap();
    assert_eq!((&effects[0].def, warnings), (&EffectDef::default(), vec![]));
}
