//! An emitter's rates, positions, directions, speeds, orientations and flags.

use super::*;

fn emitting(fields: &str) -> Game {
    play(&[
        ("root", class("HasOrientation HasDamageOwner").emitter("mark", fields)),
        ("mark", mark()),
    ])
}

/// The places and the velocities of a burst of 400.
fn burst(mut game: Game) -> Vec<(Vec3, Vec3)> {
    let marks = game.ticks(1).particles("mark");
    assert_eq!(marks.len(), 400);
    marks.iter().map(|mark| (mark.position * 10.0, mark.velocity * 10.0)).collect()
}

fn bursting(fields: &str) -> Game {
    emitting(&format!("{ONCE} Copies=400 {fields}"))
}

/// Checks the least, the mean and the most of a measure.
#[track_caller]
fn assert_spread(measures: impl IntoIterator<Item = f32>, [least, mean, most]: [f32; 3]) {
    let all: Vec<_> = measures.into_iter().collect();
    let extreme = |pick| all.iter().copied().reduce(pick).unwrap();
    let actual = vec3(
        extreme(f32::min as fn(f32, f32) -> f32),
        all.iter().sum::<f32>() / all.len() as f32,
        extreme(f32::max),
    );
    assert_near(actual, vec3(least, mean, most), (most - least) * 0.07 + 0.03);
}

#[test]
fn the_random_rate_keeps_between_its_intervals() {
    let marks = emitting("InitiallyOn Rate=Random(0.02,0.06)").ticks(600).particles("mark");
    assert_spread(
        marks.windows(2).map(|pair| (pair[0].age - pair[1].age) * 100.0),
        [2.0, 4.0, 6.0],
    );
}

#[test]
fn the_distance_rate_waits_for_its_newest_to_fall_behind_and_stalls_if_that_dies() {
    for (lifetime, born) in [(0.0, 6), (0.05, 1)] {
        let it =
            class("").emitter("mark", "InitiallyOn Rate=Distance(4.5)").on("Update", "MoveLine");
        let mut game =
            shoot(Vec3::X * 60.0, it, &[("mark", class(&format!("Lifetime={lifetime}")))]);
        assert_eq!(game.ticks(28).born("mark"), born);
    }
}

#[test]
fn a_fraction_of_a_copy_is_a_chance_of_one_more() {
    let born = emitting(&format!("{ONCE} TurnOffTreshold=400 Copies=1.25")).ticks(9).born("mark");
    assert!((470..530).contains(&born), "{born}");
}

#[test]
fn each_position_is_even_in_its_radius() {
    let (radius, across): (fn(Vec3) -> f32, fn(Vec3) -> f32) =
        (Vec3::length, |it| it.xz().length());
    for (position, measure, spread) in [
        ("Point()", radius, [0.0; 3]),
        ("Offset(1,2,3)", |it| it.distance(vec3(1.0, 2.0, 3.0)), [0.0; 3]),
        ("Line(5)", |it| it.x, [-5.0, 0.0, 5.0]),
        ("Line(5)", |it| it.yz().length(), [0.0; 3]),
        ("Circle(1,9)", across, [1.0, 5.0, 9.0]),
        ("Circle(1,9)", |it| it.y, [0.0; 3]),
        ("Sphere(1,9)", radius, [1.0, 5.0, 9.0]),
        ("Sphere(4,4)", |it| it.y, [-4.0, 0.0, 4.0]),
        ("Cylinder(6,1,9)", across, [1.0, 5.0, 9.0]),
        ("Cylinder(6,1,9)", |it| it.y, [0.0, 3.0, 6.0]),
    ] {
        let marks = burst(bursting(&format!("Position={position}")));
        assert_spread(marks.iter().map(|mark| measure(mark.0)), spread);
    }
}

#[test]
fn the_body_positions_lie_around_the_owner_or_with_none_on_the_emitter() {
    let centre = Vec3::X * 20.0;
    let on_owner = |position: &str| {
        let mut game = bursting(&format!("Position={position}"));
        let owner = game.owner_at(centre);
        game.transform(owner).scale.y = 4.0;
        burst(game).into_iter().map(move |mark| mark.0 - centre)
    };
    let off_box = |it: Vec3| (it.abs() - vec3(1.0, 4.0, 1.0)).max_element();
    assert_spread(on_owner("BodySurface(0.5)").map(off_box), [0.5; 3]);
    assert_spread(on_owner("BodyBones(0.5)").map(|it| it.xz().length()), [0.5; 3]);
    assert_spread(on_owner("BodyBones(0.5)").map(|it| it.y), [-4.0, 0.0, 4.0]);
    assert_spread(
        burst(bursting("Position=BodySurface(3)")).iter().map(|it| it.0.length()),
        [0.0; 3],
    );
}

#[test]
fn each_direction_has_its_spread_about_the_heading() {
    let (tilt, rise): (fn(Vec3) -> f32, fn(Vec3) -> f32) =
        (|it| it.xz().length().atan2(it.y).to_degrees(), |it| it.y);
    for (direction, measure, spread) in [
        ("Straight()", tilt, [0.0; 3]),
        ("Random()", rise, [-1.0, 0.0, 1.0]),
        ("Cone(30,0)", tilt, [0.0, 15.0, 30.0]),
        ("Cone(30,1)", tilt, [0.0, 10.0, 30.0]),
        ("Ring(30,0)", tilt, [30.0; 3]),
        ("Offset(0,3,1)", rise, [3.0; 3]),
        ("Inaccurate(10,5,0)", tilt, [0.0, 10.0, 20.0]),
    ] {
        let mut game = bursting(&format!("Direction={direction} Speed=Uniform(1)"));
        game.change_player(|player| player.set_parameter("inaccuracy", 2.0));
        assert_spread(burst(game).iter().map(|mark| measure(mark.1)), spread);
    }
}

#[test]
fn a_stratified_speed_goes_by_the_place_in_the_cone_or_else_in_the_shape() {
    let fields = "Position=Circle(0,4) Speed=Stratified(10,30)";
    for (place, velocity) in burst(bursting(fields)) {
        assert_close(velocity.y, 10.0 + 5.0 * place.length());
    }
    for (_, velocity) in burst(bursting(&format!("{fields} Direction=Cone(20,0)"))) {
        assert_close(
            velocity.length(),
            10.0 + velocity.xz().length().atan2(velocity.y).to_degrees(),
        );
    }
}

#[test]
fn each_orientation_names_an_axis() {
    let turn = Quat::from_euler(EulerRot::XYZ, 0.3, 0.7, 1.1);
    let names = ["PosX", "NegX", "PosY", "NegY", "PosZ", "NegZ"];
    let axes = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];
    let (way, out) = (turn * vec3(0.6, 0.8, 0.0), turn * vec3(0.0, 0.6, 0.8));
    let fixed = names.into_iter().zip(axes).flat_map(|(name, axis)| {
        [(format!("Local{name}"), turn * axis), (format!("World{name}"), axis)]
    });
    let others = [
        ("Velocity", way),
        ("ReverseVelocity", -way),
        ("TowardsEmitter", -out),
        ("AwayFromEmitter", out),
    ];
    for (name, heading) in fixed.chain(others.map(|(name, way)| (name.into(), way))) {
        let launch = "Position=Offset(0,3,4) Direction=Offset(3,4,0) Speed=Uniform(1)";
        let mut game =
            emitting(&format!("{ONCE} {launch} Orientation={name} OrientationUp=WorldPosX"));
        let player = game.oni_player();
        game.transform(player).rotation = turn;
        assert_near(game.ticks(1).heading_of("mark"), heading, 1e-4);
        let up = Vec3::X.reject_from(heading).try_normalize().unwrap_or(Vec3::Y);
        assert_near(game.one::<Orientation>("mark").0 * Vec3::Z, up, 1e-4);
    }
}

#[test]
fn a_child_takes_its_parents_velocity_and_tint_only_by_their_flags() {
    for (flags, x, tint) in
        [("", 0.0, Vec3::Z), ("EmitWithParentVelocity InheritTint", 5.0, Vec3::X)]
    {
        let it = class("Tint=255/0/0").emitter("mark", &format!("{ONCE} Speed=Uniform(2) {flags}"));
        let mut game =
            shoot(Vec3::X * 5.0, it, &[("mark", mark().and("Tint=c").variables("c=0/0/255"))]);
        assert_near(game.ticks(1).velocity_of("mark"), vec3(x, 2.0, 0.0), 1e-3);
        assert_eq!(game.one::<Tint>("mark").xyz(), tint);
    }
}

#[test]
fn orient_to_velocity_keeps_the_heading_along_it() {
    for (flag, heading) in [("", Vec3::Y), ("OrientToVelocity", Vec3::X)] {
        let root = class("").emitter("it", &format!("{ONCE} Speed=Uniform(1) {flag}"));
        let it = mark().on("Update", "MoveDrift(9,9,99,1,0,0,1)");
        assert_near(play(&[("root", root), ("it", it)]).ticks(30).heading_of("it"), heading, 1e-3);
    }
}
