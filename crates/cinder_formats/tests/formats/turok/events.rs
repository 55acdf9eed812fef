use cinder_effect::{Action, Axes, Event, Severity};

use super::*;

const FALLS: &str = "gravity = -100";

#[test]
fn event_blocks_spawn_whole_effects() {
    let effect = effect(r#"onTick { fx = "fx/puff.kfx" } onExpire = { fx = "FX\Puff.kfx" }"#);
    for event in [Event::Update, Event::Expire] {
        assert_eq!(effect.classes["test"].on[&event], [Action::Spawn("puff effect".into())]);
    }
    assert_eq!(effect.classes["puff effect"].emitters[0].class, "puff");
}

#[test]
fn an_effect_may_spawn_itself() {
    assert!(!effect(r#"onExpire { fx = "fx/test.kfx" }"#).finishes());
}

#[test]
fn a_missing_child_warns_and_a_broken_one_is_an_error() {
    let text = single(r#"onExpire { fx = "fx/gone.kfx" }"#);
    assert_eq!(load(&text).unwrap().1[0].severity, Severity::Missing("fx/gone.kfx".into()));
    let files = files().with(PATH, text).with("mod/fx/gone.kfx", "fx[");
    assert_eq!(load_from(&files, PATH).unwrap_err().file, "mod/fx/gone.kfx");
}

#[test]
fn responses_become_hit_lists() {
    let spawn = Action::Spawn("puff effect".into());
    for (response, list) in [
        (0, None),
        (1, Some(vec![spawn.clone(), Action::Die])),
        (2, Some(vec![Action::Bounce(0.55.into())])),
        (4, Some(vec![spawn, Action::Stick])),
    ] {
        let mut class = class(&format!(
            r#"{FALLS} onCollideWall = {response} onCollideFloor = {response}
            mass = 0.5 friction = 0.45 onImpact {{ [0] {{ fx = "fx/puff.kfx" }} [3] {{ }} }}"#
        ));
        assert_eq!(class.on.remove(&Event::HitWall), list);
    }
}

#[test]
fn only_what_can_touch_the_game_is_not_decorative() {
    let decorative = |keys| load(&single(keys)).unwrap().0.def.classes["test"].decorative;
    assert!(decorative("onCollideFloor = 1"));
    assert!(!decorative("onCollideActor = 1"));
    assert!(!decorative(r#"onExpire { damageClass = "Blast" }"#));
}

#[test]
fn what_cannot_be_played_gives_one_warning_that_names_it() {
    let hits = "onCollideWall = 1 onCollideFloor = 1";
    for (keys, name) in [
        (r#"onTick { sound = "a.ksnd" }"#, "sound"),
        (r#"onExpire { damageClass = "Blast" }"#, "damageClass"),
        (r#"onWaterTick { fx = "fx/puff.kfx" }"#, "onWaterTick"),
        (r#"shader = "progs/heat""#, "progs/heat"),
        ("bOffsetFromFloor = 1 rotationSpeed = 1", "bOffsetFromFloor"),
        ("bOffsetFromFloor = 1 drawType = 1", "bOffsetFromFloor"),
        (r#"rotationPivotX = 3 onExpire { fx = "fx/puff.kfx" }"#, "fx/puff.kfx"),
        ("maxInstances = 2", "maxInstances"),
        ("instances = 100000", "instances"),
        ("onCollideFloor = 1", "onCollideFloor"),
        ("onCollideFloor = 2 onCollideWall = 3 mass = 0.5", "onCollideFloor"),
        (&format!(r#"{hits} onImpact {{ [3] {{ fx = "fx/puff.kfx" }} }}"#), "onImpact"),
    ] {
        let warnings = warnings(&format!("{FALLS} {keys}"));
        assert_eq!(warnings.len(), 1, "{warnings:?}");
        assert!(warnings[0].starts_with(&format!("`{name}`")), "{warnings:?}");
        assert!(warnings[0].contains("is not supported yet"), "{warnings:?}");
    }
}

#[test]
fn settings_without_effect_do_not_warn() {
    let keys = r#"priority = 99 bNoHitSource = 1 bTextureWrapMirrorHeight = 1 bFadeout = 1
        bWeaponView = 0 lensFlares = "a.klf" shader = "progs/worldfx" onWaterTick { sound = "" }"#;
    assert_eq!(effect(keys), effect(""));
}

#[test]
fn a_child_warns_only_if_it_would_face_the_wrong_way() {
    let count = |parent: &str, child: &str| {
        let parent = single(&format!(r#"{parent} onExpire {{ fx = "fx/puff.kfx" }}"#));
        let files = files().with(PATH, parent).with("mod/fx/puff.kfx", single(child));
        load_from(&files, PATH).unwrap().1.len()
    };
    let ahead = "translation = { 0 1 0 } forwardSpeed = 9";
    assert_eq!(count(FALLS, ahead), 1);
    assert_eq!(count(ahead, ahead), 0);
    assert_eq!(count(FALLS, &format!("{ahead} bNoDirection = 1")), 0);
}

#[test]
fn an_impact_turns_a_child_that_lies_on_surfaces_along_the_normal() {
    let hits = r#"onCollideWall = 1 onCollideFloor = 1 onImpact { [0] { fx = "fx/puff.kfx" } }"#;
    let files = files().with(PATH, single(&format!("{FALLS} {hits}")));
    let (effect, warnings) =
        load_from(&files.with("mod/fx/puff.kfx", single("drawType = 4")), PATH).unwrap();
    assert_eq!(warnings, []);
    let class = &effect.def.classes["test"];
    assert_eq!(class.on[&Event::HitWall], [Action::Fire(0, 1), Action::Die]);
    assert_eq!((&*class.emitters[0].class, class.emitters[0].axes), ("puff effect", Axes::Normal));
}
