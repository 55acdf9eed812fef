use bevy::prelude::*;
use bevy_cinder::prelude::*;

use crate::harness::{Game, assert_near, launch, one_particle, single};

/// Heads along +X, with its +Z up, and moves along +Z at 2 m/s.
const ASKEW: &str = "direction: Vector(0, 0, 2), orientation: (World((1, 0, 0)), World((0, 1, 0)))";

fn heading(game: &mut Game) -> Vec3 {
    game.all::<Orientation>()[0].0 * Vec3::Y
}

#[test]
fn actions_set_and_turn_velocity_on_the_axes_that_they_name() {
    for (actions, velocity, ahead) in [
        ("SetVelocity(1, 2, 3)", vec3(1.0, 2.0, 3.0), Vec3::X),
        ("SetSpeed(5)", Vec3::Z * 5.0, Vec3::X),
        ("SetSpeed(0), SetSpeed(5)", Vec3::X * 5.0, Vec3::X),
        ("Push(by: (0, 1, 0))", vec3(1.0, 0.0, 2.0), Vec3::X),
        (
            r#"Push(by: (0, 3, 0)), Push(by: (0, "velocity.ahead", 0), axes: World)"#,
            vec3(3.0, 3.0, 2.0),
            Vec3::X,
        ),
        ("Push(by: (0, 1, 0), axes: Velocity)", Vec3::Z * 3.0, Vec3::X),
        ("Turn(axis: (0, 0, 7), degrees: 90)", Vec3::Z * 2.0, Vec3::NEG_Z),
        (
            "Turn(axis: (0, 1, 0), degrees: 90, axes: World, velocity: true)",
            Vec3::X * 2.0,
            Vec3::NEG_Z,
        ),
        ("Turn(axis: (0, 0, 0), degrees: 90)", Vec3::Z * 2.0, Vec3::X),
    ] {
        let mut game =
            one_particle(ASKEW, &format!("oriented: true, on: {{ Create: [{actions}] }}"), "");
        assert!(game.ticks(1).only("it").velocity.abs_diff_eq(velocity, 1e-4), "{actions}");
        assert!(heading(&mut game).abs_diff_eq(ahead, 1e-4), "{actions}");
    }
}

#[test]
fn an_emitter_can_keep_its_particles_facing_their_velocity() {
    for (motion, actions) in
        [("modifiers: [Gravity(2)]", ""), ("motion: Manual", "Apply(Gravity(2)), Move")]
    {
        let class = format!("lifetime: 9, oriented: true, {motion}, on: {{ Update: [{actions}] }}");
        let mut game = one_particle(&format!("{ASKEW}, face_velocity: true"), &class, "");
        assert_near(heading(game.ticks(60)), vec3(0.0, -1.0, 1.0).normalize(), 1e-4);
    }
}

#[test]
fn an_orbit_spirals_round_the_path() {
    for (emitter, radius) in [("", ", radius: 2"), ("offset: (0, 0, 2)", "")] {
        let class =
            format!(r#"lifetime: 9, on: {{ Update: [Orbit(degrees: "360 * age"{radius})] }}"#);
        let mut game = one_particle(emitter, &class, "");
        assert_near(game.ticks(15).only("it").position, vec3(0.0, 0.25, 2.0), 1e-3);
        assert_near(game.ticks(15).only("it").position, vec3(-2.0, 0.5, 0.0), 1e-3);
    }
}

fn thrown_at_floor(class: &str, others: &str) -> Game {
    let mut game = one_particle(&launch(Vec3::Y, vec3(3.0, -4.0, 0.0)), class, others);
    game.floor(0.0);
    game
}

#[test]
fn a_rebound_keeps_a_share_of_each_part() {
    let mut game = thrown_at_floor("on: { HitWall: [Rebound(across: 0.5, along: 0.8)] }", "");
    assert_near(game.ticks(20).only("it").velocity, vec3(2.4, 2.0, 0.0), 1e-4);
}

#[test]
fn a_particle_can_stop_colliding() {
    let mut game = thrown_at_floor("on: { HitWall: [Collide(0)] }", "");
    game.floor(-0.01);
    game.floor(-1.0);
    assert_eq!(game.ticks(50).messages::<ParticleHit>().len(), 1);
}

#[test]
fn a_probe_sees_a_wall_before_the_particle_reaches_it() {
    let mut game =
        thrown_at_floor(r#"on: { Update: [Probe(0.5, [SetVelocity(0, "hit.normal.y", 0)])] }"#, "");
    let particle = game.ticks(10).only("it");
    assert_eq!(particle.velocity, Vec3::Y);
    assert!((0.33..0.45).contains(&particle.position.y));
}

#[test]
fn emit_places_and_turns_particles_by_the_hit() {
    for (axis, expected) in [("Normal", Vec3::Y), ("Reflected", vec3(0.6, 0.8, 0.0))] {
        let emit = format!(
            r#"Emit([(class: "mark", count: 2, speed: 0, lift: 0.5, orientation: ({axis}, World((0, 0, 1))))])"#
        );
        let mut game = thrown_at_floor(
            &format!("on: {{ HitWall: [{emit}, Die] }}"),
            r#""mark": (oriented: true)"#,
        );
        let marks = game.ticks(20).particles("mark");
        assert_eq!(marks.len(), 2);
        assert_near(marks[0].position, vec3(0.75, 0.5, 0.0), 1e-3);
        assert_near(heading(&mut game), expected, 1e-4);
    }
}

#[test]
fn what_is_attached_to_a_hit_moves_with_it_and_so_do_its_attached_children() {
    let class = r#"on: { HitWall: [Emit([(class: "barb", speed: 0, attach_to_hit: true)]), Die] }"#;
    let others = r#""barb": (attached: true, on: { Create: [Spawn("glint"), Spawn("drop")] }), "glint": (attached: true), "drop": ()"#;
    let mut game = one_particle(&launch(Vec3::Y, Vec3::Y * -90.0), class, others);
    let floor = game.floor(0.0);
    game.ticks(2).transform(floor).translation.x = 1.0;
    game.ticks(1);
    assert_eq!(["barb", "glint", "drop"].map(|class| game.only(class).position.x), [1.0, 1.0, 0.0]);
}

#[test]
fn particles_start_on_their_owner_s_body_and_move_with_its_parts() {
    let emit = |part: &str| {
        let mut game = Game::new();
        let limb =
            (ParticleCollider::character("flesh"), ColliderShape::new(Cuboid::new(1.0, 4.0, 1.0)));
        let owner = game.spawn((
            ParticleCharacter::default(),
            Transform::from_xyz(10.0, 0.0, 0.0),
            children![limb],
        ));
        let ron = single(
            &format!("count: 900, shape: Body({part}, 0.25)"),
            "attached: true, motion: Manual",
            "",
        );
        game.play_with(&ron, |player| player.with_shooter(owner));
        game.ticks(1).transform(owner).translation.x = 11.0;
        let moved =
            |it: &bevy_cinder::sim::ParticleState| (it.position - Vec3::X * 11.0, it.velocity);
        game.ticks(1).particles("it").iter().map(moved).collect::<Vec<_>>()
    };
    let skin = emit("Surface");
    for (place, velocity) in &skin {
        let half = vec3(0.5, 2.0, 0.5).dot(velocity.abs());
        assert!((place.dot(*velocity) - half - 0.25).abs() < 1e-3, "{place} {velocity}");
    }
    // The two ends have a ninth of the area.
    assert!(
        (70..130).contains(&skin.iter().filter(|(_, velocity)| velocity.y.abs() > 0.9).count())
    );
    let bones = emit("Bones");
    assert!(
        bones
            .iter()
            .all(|(place, _)| (place.xz().length() - 0.25).abs() < 1e-3 && place.y.abs() <= 2.0)
    );
    assert!(bones.iter().any(|(place, _)| place.y > 1.9));

    let mut game = one_particle("speed: 0, shape: Body(Surface, 1)", "", "");
    assert_eq!(game.ticks(1).only("it").position, Vec3::ZERO);
}

#[test]
fn a_particle_knows_when_it_is_under_water() {
    let class = r#"lifetime: 9, look: (size: "1 + is.underwater")"#;
    for (start, expected) in [(1.5, [1.0, 2.0, 1.0]), (0.5, [2.0, 1.0, 1.0])] {
        let mut game = one_particle(&launch(Vec3::Y * start, Vec3::NEG_Y * 2.0), class, "");
        game.spawn((ParticleCollider::water(), ColliderShape::new(Cuboid::from_length(2.0))));
        assert_eq!([1, 59, 60].map(|ticks| game.ticks(ticks).all::<Size>()[0].x), expected);
        assert!(game.messages::<ParticleHit>().is_empty());
    }
}
