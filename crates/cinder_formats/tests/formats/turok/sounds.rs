//! `.ksnd` files.

use cinder_effect::{Clip, Severity};

use super::*;

const LOUD: &str = "random = 1 radioVolume = 1 volume_envelope = { max = 1 start = 1 }";

fn with_layer(keys: &str) -> (Imported, Vec<Diagnostic>) {
    let sound = format!(r#"sounds[1] = {{ {{ wavefile = "Waves\A.wav" {LOUD} {keys} }} }}"#);
    let files = files().with(PATH, single(r#"onExpire { sound = "a.ksnd" }"#));
    load_from(&files.with("mod/a.ksnd", sound).with("mod/waves/a.wav", "RIFF"), PATH).unwrap()
}

fn clips(keys: &str) -> Vec<Clip> {
    let (effect, warnings) = with_layer(keys);
    assert_eq!(warnings, []);
    effect.def.classes["test"].sounds().next().unwrap().clips.clone()
}

#[test]
fn each_key_of_a_layer_sets_its_clip() {
    let plain = || Clip::of("mod/waves/a.wav");
    let ramp = "{ max = 2 start = 0.25 end = 0.75 envStartTime = 60 duration = 120 }";
    for (keys, clip) in [
        ("bUpdateNoEnvelope = 1 bLinkToEnvelope = 1", plain()),
        (
            "delay = 60 random = 0.3 priority = 7",
            Clip { delay: 1.0, chance: 0.3, priority: 7, ..plain() },
        ),
        ("radioVolume = 0", Clip { volume: 0.8, ..plain() }),
        (
            "radioVolume = 2 volume_envelope = { max = 0.5 start = 1 }",
            Clip { volume: 0.75, ..plain() },
        ),
        ("bOneInstancePerSource = 1", Clip { no_overlap: true, ..plain() }),
        ("bFullVolume = 1", Clip { everywhere: true, ..plain() }),
        ("bFadeIfObstructed = 1", Clip { needs_sight: true, ..plain() }),
        (&format!("pitch_envelope = {ramp}"), Clip { pitch: 2.0, ..plain() }),
        (
            &format!("bEnablePitchEnvelope = 1 pitch_envelope = {ramp}"),
            Clip { pitch_keys: vec![(1.0, 0.25), (3.0, 0.75)], ..plain() },
        ),
        (
            &format!("bEnableVolumeEnvelope = 1 volume_envelope = {ramp}"),
            Clip { volume_keys: vec![(1.0, 0.5), (3.0, 1.0)], ..plain() },
        ),
    ] {
        assert_eq!(clips(keys), [clip], "{keys}");
    }
}

#[test]
fn a_silent_start_drops_a_layer_unless_it_ramps_up_at_once() {
    let kept = [(0, 0), (1, 5), (1, 0)].map(|(ramps, wait)| {
        let envelope = format!("{{ max = 1 start = 0.002 end = 1 envStartTime = {wait} }}");
        clips(&format!("bEnableVolumeEnvelope = {ramps} volume_envelope = {envelope}")).len()
    });
    assert_eq!(kept, [0, 0, 1]);
}

#[test]
fn a_recording_travels_with_the_effect_and_a_missing_one_warns() {
    assert!(with_layer("").0.assets.contains_key("mod/waves/a.wav"));
    let warnings = with_layer(r#"wavefile = "gone.wav" dleay = 1"#).1;
    assert_eq!(warnings[0].severity, Severity::Missing("gone.wav".into()));
    assert!(warnings[1].message.ends_with("did you mean `delay`?"));
}
