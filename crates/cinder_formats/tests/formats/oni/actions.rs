use cinder_effect::{Action::*, Event, Modifier, Motion, Variable};

use super::*;

const X: &str = r#"<Variables><Float Name="x">0</Float><PingPongState Name="s"/></Variables>"#;

fn update(sections: &str, actions: &[String]) -> Vec<cinder_effect::Action> {
    let class = class(&format!("{sections}<Events><Update>{}</Update></Events>", actions.concat()));
    class.on.get(&Event::Update).cloned().unwrap_or_default()
}

fn set(name: &str, value: &str) -> cinder_effect::Action {
    Set(name.into(), formula(value))
}

#[test]
fn motion_keeps_its_order_and_turns_into_metres() {
    let actions = [
        call("MoveGravity", &["1"]),
        call("MoveLine", &[]),
        call("MoveResistance", &["2", "5"]),
        call("KillBeyondPoint", &["3", "-20"]),
    ];
    let expected = [
        Apply(Modifier::Gravity(9.8.into())),
        Move,
        Apply(Modifier::DragAbove { speed: 0.5.into(), rate: 2.0.into() }),
        If(formula("position.y < -2"), vec![Die]),
    ];
    assert_eq!(update(MOVING, &actions), expected);
    assert_eq!(update("", &actions), expected[3..]);
    assert_eq!((class(MOVING).motion, class("").motion), (Motion::Manual, Motion::Still));
}

#[test]
fn a_drift_with_no_top_speed_is_an_acceleration() {
    for (top_speed, expected) in [("10", 4.0), ("0", 0.4)] {
        let actions =
            update(MOVING, &[call("MoveDrift", &["4", top_speed, "2", "0", "1", "0", "1"])]);
        let [Apply(Modifier::Drift { rate, .. })] = &actions[..] else { panic!("{actions:?}") };
        assert_eq!(*rate, expected.into());
    }
}

#[test]
fn a_spring_pulls_toward_the_link() {
    let linked = "<Properties><HasAttractor>true</HasAttractor></Properties>\
                  <Attractor><Target>Link</Target></Attractor>";
    let spring = Modifier::Spring {
        stiffness: 8.0.into(),
        length: 2.0.into(),
        max_change: Some(0.5.into()),
    };
    let actions = [call("FindAttractor", &["1"]), call("AttractSpring", &["8", "5", "20"])];
    assert_eq!(update(&format!("{MOVING}{linked}"), &actions), [Apply(spring)]);
}

#[test]
fn a_lifetime_list_keeps_the_particle_alive() {
    let class = class(
        "<Options><Lifetime>0.5</Lifetime></Options><Events><Lifetime><Hide/></Lifetime></Events>",
    );
    assert_eq!(class.lifetime, 0.5.into());
    assert_eq!(class.on[&Event::Expire], [LiveFor(Scalar::FOREVER), Hide]);
    assert_eq!(super::class("").lifetime, Scalar::FOREVER);
}

#[test]
fn animations_become_short_formulas() {
    let one = |name, parameters: &[&str]| update(X, &[call(name, parameters)]).remove(0);
    assert_eq!(one("AnimateLinear", &["x", "3"]), set("x", "x + 3 * dt"));
    assert_eq!(one("AnimateToValue", &["x", "-2", "1"]), set("x", "Max(x + -2 * dt, 1)"));
    assert_eq!(
        one("AnimateLoop", &["x", "0", "360", "40"]),
        Group(vec![set("x", "x + 40 * dt"), set("x", "If(x > 360, 0, x)")])
    );
    assert_eq!(
        one("AnimatePingPong", &["x", "s", "1", "2", "3"]),
        Group(vec![
            set("x", "x + If(s, -3, 3) * dt"),
            If(formula("If(s, x < 1, x > 2)"), vec![set("x", "If(s, 1, 2)"), set("s", "s == 0")]),
        ])
    );
    assert_eq!(
        one("AnimateRandom", &["x", "0", "8", "5"]),
        set("x", "x + Random(Clamp(1 - x / 2, -1, 1), Clamp(3 - x / 2, -1, 1)) * 5 * dt")
    );
}

#[test]
fn a_random_parameter_is_drawn_once_for_each_run() {
    let actions = update(X, &[call("AnimateToValue", &["x", r#"<Random Min="1" Max="2"/>"#, "9"])]);
    let [Group(steps)] = &actions[..] else { panic!("{actions:?}") };
    assert_eq!(steps[0], set("drawn_0", "Random(1, 2)"));
    assert!(!format!("{:?}", steps[1]).contains("Random"));
}

#[test]
fn switches_follow_their_actions_when_others_are_dropped() {
    let actions = [
        call("XXSoundVolume", &[]),
        call("Hide", &[]),
        call("EnableAtTime", &["1", "1"]),
        call("DisableNow", &["40"]),
    ];
    let actions = update("<Options><Lifetime>3</Lifetime></Options>", &actions);
    assert_eq!(actions, [Hide, Switch(0, formula("remaining < 1"))]);
}

#[test]
fn variables_are_renamed_so_as_to_hide_nothing() {
    let names = ["age", "power", "2 b", "2-b", "or"];
    let declared = names.map(|name| format!(r#"<Float Name="{name}">1</Float>"#)).concat();
    let class = class(&format!("<Variables>{declared}</Variables>"));
    let renamed: Vec<_> = class.variables.iter().map(Variable::name).collect();
    assert_eq!(renamed, ["age_", "power_", "_2_b", "_2_b_", "or_"]);
}

#[test]
fn power_is_a_parameter_only_where_it_is_read() {
    let parameters = |action: &str| {
        let text = particle(&format!("{UNSEEN}{X}<Events><Pulse>{action}</Pulse></Events>"));
        load(&MemoryFiles::default().with(PATH, text), PATH).0.def.parameters
    };
    let read = parameters(&call("SuperParticle", &["x", "1", "2", "0", "9"]));
    assert_eq!(read, [("power".into(), 1.0)].into());
    assert!(parameters("<Show/>").is_empty());
}

#[test]
fn only_a_class_that_collides_hits_walls() {
    let events = "<Events><HitWall><Die/></HitWall></Events>";
    assert!(class(events).on.is_empty());
    let colliding = format!("<Options><CollideWithWalls>true</CollideWithWalls></Options>{events}");
    assert_eq!(class(&colliding).on[&Event::HitWall], [Die]);
}

#[test]
fn a_skip_costs_a_guard_only_in_a_class_that_can_come_to_it() {
    let actions = [call("KillBeyondPoint", &["0", "10"]), call("Explode", &[])];
    let (kill, explode) = (If(formula("position.x > 1"), vec![Die]), Raise("Explode".into()));
    assert_eq!(update(MOVING, &actions), [kill.clone(), explode.clone()]);
    let stopping = format!("{MOVING}<Events><Pulse><StickToWall/><Chop/></Pulse></Events>");
    let guarded =
        [If(formula("not is.stuck"), vec![kill]), If(formula("not chop_time"), vec![explode])];
    assert_eq!(update(&stopping, &actions), guarded);
}

#[test]
fn the_two_idle_actions_are_silent() {
    assert_eq!(update("", &[call("XXSoundVolume", &[]), call("XXXCreateDecal", &[])]), []);
}

#[test]
fn what_cannot_play_is_named() {
    let actions = [
        call("GlassCharge", &["1", "255 0 0"]),
        call("ImpactEffect", &["bang", "4"]),
        call("MoveLime", &[]),
        call("AnimateLinear", &["y", "1"]),
        call("EmitActivate", &["0"]),
    ];
    let (class, warnings) =
        translate(&format!("<Events><Create>{}</Create></Events>", actions.concat()));
    assert_eq!(class.on[&Event::Create].len(), 2);
    let expected = [
        "expected a number, not a colour: the value is ignored",
        "expected a number from 0 to 3: 0 is used",
        "unknown tag `MoveLime`; did you mean `MoveLine`?",
        "there is no variable `y` here",
        "there is no emitter 0; they count from 0",
    ];
    assert_eq!(warnings, expected);
}
