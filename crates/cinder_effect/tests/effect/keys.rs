//! Numbers that follow keys in time.

use cinder_effect::{Controller, Cycle, Scalar};

use crate::{assert_errors, draws, in_class};

/// Starts after 0, so that a cycle has to count from its first key.
fn ramp(cycle: Cycle) -> Controller {
    Controller::new([(1.0, 10.0), (2.0, 20.0), (5.0, 50.0)], cycle)
}

#[test]
fn clamped_keys_hold_their_ends() {
    let values = [-9.0, 1.0, 1.5, 2.0, 4.0, 5.0, 99.0].map(|time| ramp(Cycle::Clamp).at(time));
    assert_eq!(values, [10.0, 10.0, 15.0, 20.0, 40.0, 50.0, 50.0]);
}

#[test]
fn a_loop_begins_again_at_its_first_key() {
    let values = [0.0, 1.0, 4.5, 5.0, 6.0, 403.0].map(|time| ramp(Cycle::Loop).at(time));
    assert_eq!(values, [40.0, 10.0, 45.0, 10.0, 20.0, 30.0]);
}

#[test]
fn ping_pong_turns_at_both_ends() {
    let values = [0.0, 1.0, 3.0, 5.0, 6.0, 9.0, 10.5].map(|time| ramp(Cycle::PingPong).at(time));
    assert_eq!(values, [20.0, 10.0, 30.0, 50.0, 40.0, 10.0, 25.0]);
}

#[test]
fn phase_is_added_after_frequency() {
    let at = |frequency, phase| Controller { frequency, phase, ..ramp(Cycle::Clamp) }.at(1.5);
    assert_eq!([at(2.0, 0.0), at(1.0, 2.0), at(2.0, 1.0)], [30.0, 35.0, 40.0]);
    assert_eq!([at(0.0, 3.0), at(-1.0, 5.0)], [30.0, 35.0]);
}

#[test]
fn stepped_keys_hold_until_the_next() {
    let values = |cycle| {
        let keys = Controller { stepped: true, ..ramp(cycle) };
        [1.0, 1.9, 2.0, 4.9, 5.0].map(|time| keys.at(time))
    };
    assert_eq!(values(Cycle::Clamp), [10.0, 10.0, 20.0, 20.0, 50.0]);
    assert_eq!(values(Cycle::Loop), [10.0, 10.0, 20.0, 20.0, 10.0]);
}

#[test]
fn keys_that_span_no_time_do_not_cycle() {
    for cycle in [Cycle::Clamp, Cycle::Loop, Cycle::PingPong] {
        let values = |keys: &[_]| [0.0, 2.0, 7.0].map(|time| Controller::new(keys, cycle).at(time));
        assert_eq!(values(&[]), [0.0; 3]);
        assert_eq!(values(&[(2.0, 3.0)]), [3.0; 3]);
        assert_eq!(values(&[(2.0, 3.0), (2.0, 4.0)]), [3.0, 4.0, 4.0]);
    }
}

#[test]
fn keys_at_the_same_time_make_a_jump() {
    let keys = Controller::new([(0.0, 0.0), (1.0, 2.0), (1.0, 8.0), (2.0, 6.0)], Cycle::Clamp);
    assert_eq!([0.5, 1.0, 1.5].map(|time| keys.at(time)), [1.0, 8.0, 7.0]);
}

#[test]
fn only_clamped_keys_that_run_forward_come_to_rest_at_zero() {
    let keys = [(0.0, 0.0), (1.0, 5.0), (3.0, 0.0), (4.0, 0.0)];
    let clamped = Controller::new(keys, Cycle::Clamp);
    assert_eq!(Scalar::from(clamped.clone()).zero_from(), Some(3.0));
    assert_eq!(Controller { frequency: 4.0, phase: 1.0, ..clamped.clone() }.zero_from(), Some(0.5));
    for endless in [
        Controller::new(keys, Cycle::Loop),
        Controller::new(keys, Cycle::PingPong),
        Controller { frequency: 0.0, phase: 1.0, ..clamped },
        Controller::new(&keys[..2], Cycle::Clamp),
    ] {
        assert_eq!(endless.zero_from(), None, "{endless:?}");
    }
}

#[test]
fn keys_stay_at_zero_from_the_time_that_they_give() {
    let mut draw = draws(2);
    let mut below = |limit| (draw() % limit) as f32;
    for _ in 0..200 {
        let keys = [0.0, 1.0, 2.0].map(|second| (second + below(2), below(2)));
        let controller = Controller {
            stepped: below(2) == 0.0,
            frequency: 2f32.powf(below(4) - 2.0),
            phase: below(9) - 4.0,
            ..Controller::new([&keys[..], &[(4.0, 0.0)]].concat(), Cycle::Clamp)
        };
        let from = controller.zero_from().unwrap();
        assert!((0..80).all(|n| controller.at(from + n as f32 / 4.0) == 0.0), "{controller:?}");
    }
}

#[test]
fn faults_in_keys_are_placed() {
    assert_errors(
        |value| in_class(&format!("look: (size: {value})")),
        &[
            ("§Keyed()", "needs at least one key"),
            ("Keyed(cycle: Loop, keys: §[])", "needs at least one key"),
            ("Keyed(keys: [(1, 0),\n§(0, 1)])", "in order"),
            ("Keyed(keys: [(0, 0), (1, §NaN)])", "finite"),
            ("Keyed(keys: [(0, §\"age\")])", "expected a number"),
            ("Keyed(keys: [(0, 0)], frequency: §inf)", "finite"),
            ("Keyed(keys: [(0, 0)],\n§frequncy: 2)", "did you mean `frequency`?"),
            ("Keyed(§key: [(0, 0)])", "did you mean `keys`?"),
            ("Keyed(keys: [(0, 0)], cycle: §Pingpong)", "did you mean `PingPong`?"),
            ("Keyed(§[(0, 0)])", "expected a name"),
            ("§keyed(keys: [(0, 0)])", "Keyed(keys: […])"),
            ("§(keys: [(0, 0)])", "Keyed(keys: […])"),
        ],
    );
}
