use cinder_effect::{Axis, Direction, Emitter, Rate, Rgba, Shape, Start, Variable};
use glam::Vec3;

use super::*;

fn emitter(tags: &str) -> Emitter {
    class(&format!("<Emitters><Emitter><Class>a</Class>{tags}</Emitter></Emitters>"))
        .emitters
        .remove(0)
}

#[test]
fn an_instant_emitter_spends_its_threshold_within_a_tick() {
    let emitter = emitter(
        "<Flags>InitiallyOn IncreaseParticleCount TurnOffAtTreshold</Flags><Copies>3</Copies>\
         <TurnOffTreshold>10</TurnOffTreshold><Probability>0.5</Probability><Rate><Instant/></Rate>",
    );
    assert_eq!(emitter.rate, Rate::Rapid);
    assert_eq!((emitter.start, emitter.firings), (Start::WithHost, Some(10)));
    assert_eq!((emitter.count, emitter.chance), (3.0.into(), 0.5.into()));
}

#[test]
fn a_threshold_needs_both_of_its_flags() {
    let emitter = emitter(&format!(
        "<Flags>TurnOffAtTreshold</Flags><TurnOffTreshold>2</TurnOffTreshold><Rate>{}</Rate>",
        call("Continous", &["0.25"])
    ));
    assert_eq!((emitter.start, emitter.firings), (Start::Manual, None));
    assert_eq!(emitter.rate, Rate::Every(0.25.into()));
}

#[test]
fn a_ring_spaces_its_copies_evenly() {
    let emitter = emitter(&format!("<Direction>{}</Direction>", call("Ring", &["90", "15"])));
    let azimuth = formula("15 + emitter.index / emitter.count * 360");
    assert_eq!(emitter.direction, Direction::Tilt { degrees: 90.0.into(), azimuth });
}

#[test]
fn stratified_speed_follows_the_cone_or_else_the_shape() {
    let (sphere, speed) = (call("Sphere", &["10", "20"]), call("Stratified", &["50", "30"]));
    let tags = format!("<Position>{sphere}</Position><Speed>{speed}</Speed>");
    let plain = emitter(&tags);
    assert_eq!(plain.shape, Shape::Shell(formula("Mix(1, 2, share)")));
    assert_eq!(plain.speed, formula("Mix(5, 3, share)"));

    let cone = emitter(&format!("{tags}<Direction>{}</Direction>", call("Cone", &["20", "-1"])));
    assert_eq!(cone.shape, Shape::Shell(formula("Random(1, 2)")));
    assert_eq!(cone.locals, [("share".into(), formula("Pow(Random(0, 1), 0.5)"))]);
    let (degrees, azimuth) = (formula("20 * share"), formula("Random(0, 360)"));
    assert_eq!(cone.direction, Direction::Tilt { degrees, azimuth });
}

#[test]
fn up_moves_on_when_it_shares_an_axis_with_forward() {
    let emitter = emitter("<Orientation>worldposz</Orientation><OrientationUp>11</OrientationUp>");
    assert_eq!(emitter.orientation, Some((Axis::World(Vec3::Z), Axis::World(Vec3::X))));
}

#[test]
fn a_child_inherits_the_tint_whatever_its_variable_is_called() {
    let class = class(
        r#"<Appearance><Tint>hue</Tint></Appearance>
        <Variables><Color Name="tint"/><Color Name="hue">255 0 0 7</Color></Variables>
        <Emitters><Emitter><Flags>InheritTint</Flags></Emitter></Emitters>"#,
    );
    assert_eq!(
        class.variables[1],
        Variable::Color("tint".into(), Rgba([1.0, 0.0, 0.0, 1.0]).into())
    );
    let parents = cinder_effect::ColorValue::Variable("tint".into());
    assert_eq!(class.emitters[0].set, [Variable::Color("tint".into(), parents)]);
}
