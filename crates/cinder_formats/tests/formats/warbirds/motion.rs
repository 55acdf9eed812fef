use cinder_effect::{Action, Direction, Event, Modifier, Motion, Shape};
use glam::{Vec2, Vec3};

use super::*;

#[test]
fn feet_with_z_up_become_metres_with_y_up() {
    let (emitter, class) = translated(&puff("POSITION (1,2,4) VELOCITY (0,30,40) VARIANCE 0.25"));
    assert_eq!(emitter.offset, [FOOT, 4.0 * FOOT, -2.0 * FOOT].map(Scalar::from));
    let Direction::Vector(x, y, z) = &emitter.direction else { panic!("{emitter:?}") };
    assert!(Vec3::from([x, y, z].map(number)).abs_diff_eq(Vec3::new(0.0, 0.8, -0.6), 1e-6));
    assert_near(number(&emitter.speed), 50.0 * FOOT);
    assert_eq!(emitter.scatter, 0.25.into());
    assert!(class.decorative && !class.attached && class.motion == Motion::Trapezoid);
}

#[test]
fn the_matrix_turns_the_shape_and_not_the_velocity() {
    let statements = "PARAMS (2,3,10) VELOCITY (0,0,5) MATRIX 1 (0,0.6,-0.8) MATRIX 2 (0,0.8,0.6)";
    let emitter = translated(&puff(&format!("EMITSHAPE SPHERE {statements}"))).0;
    assert_eq!((emitter.shape, emitter.direction), (Shape::Sphere(Scalar::ONE), Direction::Up));
    let in_feet = emitter.shape_matrix.unwrap() / FOOT;
    for (unit, expected) in
        [(Vec3::X, [2.0, 0.0, 0.0]), (Vec3::Y, [0.0, 6.0, 8.0]), (Vec3::NEG_Z, [0.0, 2.4, -1.8])]
    {
        assert!((in_feet * unit).abs_diff_eq(expected.into(), 1e-4), "{unit}: {in_feet}");
    }

    let boxed = translated(&puff(&format!("EMITSHAPE BOX {statements}"))).0;
    assert_eq!(boxed.shape, Shape::Box(2.0.into(), 2.0.into(), 2.0.into()));
    assert_eq!(boxed.shape_matrix, emitter.shape_matrix);
    assert_eq!(translated(&puff(statements)).0.shape_matrix, None);
}

#[test]
fn dampen_is_the_share_of_speed_left_after_a_second() {
    let left_after = |statements, seconds: f32| {
        let class = translated(&puff(statements)).1;
        let [Action::Apply(Modifier::Drag(rate))] = &class.on[&Event::Update][..] else {
            panic!("{class:?}")
        };
        (-number(rate) * seconds).exp()
    };
    assert_near(left_after("DAMPEN 0.5", 2.0), 0.25);
    assert_near(left_after("DAMPEN 2", 1.0), 2.0);
    assert_near(left_after("DAMPEN 0", 0.001), 0.0);
    assert!(translated(&puff("DAMPEN 1")).1.on.is_empty());
}

#[test]
fn attractors_act_on_every_emitter_of_their_own_system() {
    let text = "
        PSYS both {
            ATTRACTOR down { ON PARAMS (2,4,9) STRENGTH 32 RANGE 8 }
            EMITTER a { ON } EMITTER b { ON }
        }
        ATTRACTOR pull { ON STRENGTH 99 }
        ATTRACTOR PULL { ON TYPE POINT POSITION (0,0,2) STRENGTH -1 }
        EMITTER free { ON }";
    let effects = load_systems(text).unwrap().0;
    let expected = [
        Modifier::PlaneAttractor {
            position: Vec3::ZERO,
            normal: Vec3::Y,
            size: Vec2::new(2.0, 4.0) * FOOT,
            strength: (32.0 * FOOT).into(),
            range: Some(8.0 * FOOT),
        },
        Modifier::PointAttractor {
            position: Vec3::Y * 2.0 * FOOT,
            strength: (-FOOT).into(),
            range: None,
        },
    ];
    assert_eq!(effects[0].def.classes["a"].modifiers, expected);
    assert_eq!(effects[0].def.classes["b"].modifiers, expected);
    assert_eq!(effects[1].def.classes["free"].modifiers, []);
}

#[test]
fn an_attractor_with_no_force_is_left_out() {
    for body in ["STRENGTH 1", "ON", "ON STRENGTH 1 DIRECTION (0,0,0)", "ON STRENGTH 1 RANGE -1"] {
        let text = format!("{} ATTRACTOR idle {{ {body} }}", puff(""));
        assert_eq!(translated(&text).1.modifiers, [], "{body}");
    }
}
