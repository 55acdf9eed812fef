//! The actions that move and turn a particle.

use std::f32::consts::{PI, TAU};

use super::*;

fn moving(velocity: Vec3, settings: &str, update: &str) -> Game {
    shoot(velocity, class(settings).variables("a=0 x=0 y=0 z=0 t=0").on("Update", update), &[])
}

#[test]
fn move_drift_with_no_top_speed_accelerates_on_either_axes() {
    for (space, way) in [(0, Vec3::Z), (1, Vec3::Y)] {
        let update = format!("RotateX(1,5400,0) DisableNow(0) MoveDrift(6,0,0,0,1,0,{space})");
        let mut game = moving(Vec3::ZERO, "HasOrientation", &update);
        assert_near(game.ticks(30).velocity_of("it"), way * 3.0, 1e-3);
    }
}

#[test]
fn set_velocity_sets_the_part_ahead_or_else_the_speed() {
    for (settings, action, expected) in [
        ("HasOrientation", "SetVelocity(10,0,0)", vec3(3.0, 10.0, 0.0)),
        ("HasOrientation", "SetVelocity(10,0,1)", vec3(0.0, 10.0, 0.0)),
        ("HasOrientation", "SetVelocity(10,1,1)", vec3(6.0, 8.0, 0.0)),
        ("", "SetVelocity(10,0,0)", vec3(6.0, 8.0, 0.0)),
    ] {
        let mut game = shoot(vec3(3.0, 4.0, 0.0), class(settings).on("Create", action), &[]);
        assert_near(game.ticks(1).velocity_of("it"), expected, 1e-3);
    }
}

#[test]
fn each_rotation_is_right_handed_and_turns_the_velocity_if_asked() {
    let velocity = vec3(1.0, 2.0, 3.0);
    for (name, axis) in [("X", Vec3::X), ("Y", Vec3::Y), ("Z", Vec3::Z)] {
        let turn = Quat::from_axis_angle(axis, PI / 2.0);
        for (asked, expected) in [(0, velocity), (1, turn * velocity)] {
            let mut game =
                moving(velocity, "HasOrientation", &format!("Rotate{name}(0,180,{asked})"));
            assert!(game.ticks(30).one::<Orientation>("it").abs_diff_eq(turn, 1e-3));
            assert_near(game.velocity_of("it"), expected, 1e-2);
        }
    }
}

#[test]
fn a_rotation_is_about_its_own_axis_or_the_worlds() {
    for (space, heading) in [(0, Vec3::Z), (1, Vec3::X)] {
        let update = format!("RotateX(1,5400,0) DisableNow(0) RotateY({space},180,0)");
        assert_near(
            moving(Vec3::ZERO, "HasOrientation", &update).ticks(30).heading_of("it"),
            heading,
            1e-2,
        );
    }
}

#[test]
fn move_spiral_winds_round_the_path_if_it_has_an_offset() {
    let update = "MoveLine MoveSpiral(a,2,360)";
    let mut game = moving(Vec3::Y * 4.0, "HasPositionOffset", update);
    assert_near(game.ticks(15).place_of("it"), vec3(0.0, 1.0, 2.0), 1e-2);
    assert_near(game.ticks(15).place_of("it"), vec3(-2.0, 2.0, 0.0), 1e-2);
    assert_near(moving(Vec3::Y * 4.0, "", update).ticks(15).place_of("it"), Vec3::Y, 1e-2);
}

#[test]
fn a_spiral_of_no_radius_keeps_the_distance_that_it_was_born_at() {
    let root = class("").emitter("it", &format!("{ONCE} Position=Offset(3,0,0)"));
    let it = class("HasPositionOffset").variables("a=0").on("Update", "MoveSpiral(a,0,360)");
    assert_near(play(&[("root", root), ("it", it)]).ticks(15).place_of("it"), Vec3::Z * 3.0, 1e-2);
}

#[test]
fn spiral_tangent_adds_the_speed_of_the_spiral() {
    let mut game = shoot(Vec3::Y, class("").on("Create", "SpiralTangent(90,2,360)"), &[]);
    assert_near(game.ticks(5).velocity_of("it"), vec3(-2.0 * TAU, 1.0, 0.0), 1e-3);
}

#[test]
fn random_swirl_turns_about_an_axis_that_goes_round() {
    let mut game = moving(Vec3::Y, "HasOrientation", "RandomSwirl(a,0,0,180)");
    assert_near(game.ticks(30).velocity_of("it"), Vec3::Z, 1e-2);
    assert_near(game.heading_of("it"), Vec3::Z, 1e-2);
    let mut game = moving(Vec3::Y, "HasOrientation Scale=a", "RandomSwirl(a,120,60,0)");
    assert_close(game.ticks(60).oni_scale(), PI);
}

#[test]
fn avoid_walls_turns_away_at_each_probe_that_finds_one() {
    let degrees_toward_wall = |x| {
        let mut game = moving(vec3(1.0, 1.0, 0.0), "", "AvoidWalls(x,y,z,a,t,20,6,0)");
        game.sheet_at(x, default());
        game.ticks(20).velocity_of("it").angle_between(Vec3::Y).to_degrees()
    };
    assert_close(degrees_toward_wall(30.0), 45.0);
    assert_close(degrees_toward_wall(5.0), 45.0 - 0.2f32.to_degrees());
}

#[test]
fn kill_beyond_point_tests_one_side_of_one_axis() {
    let ways = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];
    for (direction, way) in ways.into_iter().enumerate() {
        let update = format!("MoveLine KillBeyondPoint({direction},{})", way.element_sum() * 5.5);
        let mut game = moving(way * 60.0, "", &update);
        assert_eq!((game.ticks(5).count_of("it"), game.ticks(1).count_of("it")), (1, 0));
    }
}

#[test]
fn float_above_player_follows_the_hero() {
    let mut game = alone(class("").on("Update", "FloatAbovePlayer(20)"));
    game.spawn((ParticleHero, Transform::from_xyz(1.0, 1.0, 3.0)));
    assert_near(game.ticks(1).place_of("it"), vec3(10.0, 30.0, 30.0), 1e-3);
}
