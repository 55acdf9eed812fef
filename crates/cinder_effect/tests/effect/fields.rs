//! Faults in what a class places around its player: fields, colliders and kill volumes.

use cinder_effect::{Field, FieldKind};
use glam::Vec3;

use crate::{assert_errors, in_class};

#[test]
fn faults_in_fields_are_placed() {
    assert_errors(
        |field| in_class(&format!("fields: [(), ({field})]")),
        &[
            ("axis: §(0, 0, 0)", "a direction needs a length"),
            ("position: (0, §inf, 0)", "finite"),
            ("strength: §\"x\"", "`x` is not"),
            ("§strenght: 1", "did you mean `strength`?"),
            ("range: §-1", "negative"),
            ("inner_range: §-1", "negative"),
            ("attenuation: §-1", "negative"),
            ("decay: §-1", "negative"),
            ("decay: §\"age\"", "expected a number"),
            ("active: §Keyed()", "at least one key"),
            ("kind: §Vortx", "did you mean `Vortex`?"),
            ("kind: Bomb(§Sperical)", "did you mean `Spherical`?"),
            ("kind: §Air(spread: 30)", "`friction` is missing"),
            ("kind: §Air()", "`friction` is missing"),
            ("kind: Air§, strength: 2", "expected opening `(`"),
            ("kind: Air(friction: §-1)", "negative"),
            ("kind: Air(friction: 1, spread: §-1)", "negative"),
            ("kind: Air(friction: 1, §sprad: 1)", "did you mean `spread`?"),
            ("kind: Turbulence(frequency: §-1)", "negative"),
            ("kind: CurlNoise(size: §0)", "above 0"),
            ("kind: CurlNoise(size: 1, frequency: §-1)", "negative"),
            ("kind: CurlNoise(size: 1, detail: §5)", "the most detail is 4"),
        ],
    );
}

#[test]
fn faults_in_solids_are_placed() {
    let cases = [
        ("shape: Sphere(§-1)", "negative"),
        ("shape: Rectangle(1, §-1)", "negative"),
        ("shape: Box(1, 1, §inf)", "finite"),
        ("shape: §Box(1, 1)", "3 elements"),
        ("shape: §Disc(1)", "expected one of `Plane`, `Rectangle`"),
        ("axis: §(0, 0, 0)", "a direction needs a length"),
        ("twist: §NaN", "finite"),
        ("active: §\"x\"", "`x` is not"),
        ("§postion: (0, 0, 0)", "did you mean `position`?"),
    ];
    assert_errors(|solid| in_class(&format!("colliders: [(), ({solid})]")), &cases);
    assert_errors(|solid| in_class(&format!("kill_volumes: [(), ({solid})]")), &cases);
}

#[test]
fn a_colliders_actions_are_checked_like_an_events() {
    assert_errors(
        |actions| in_class(&format!("colliders: [(actions: [Stick, {actions}])]")),
        &[
            ("If(1, [Spawn(§\"b\")])", "no class `b`"),
            ("Fire(§0, 1)", "no emitter 0"),
            ("Set(§\"a\", 1)", "not a number variable"),
        ],
    );
}

#[test]
fn a_field_can_be_checked_outside_an_effect() {
    let field = Field::new(FieldKind::Vortex, 2.0).within(3.0).attenuated(1.0);
    assert_eq!(field.validate(), Ok(()));
    let invalid = field.along(Vec3::ZERO).validate().unwrap_err();
    assert_eq!(invalid.to_string(), "a direction needs a length (in axis)");
}
