use bevy::prelude::*;
use bevy_cinder::prelude::*;

use crate::harness::{Game, assert_near, one_particle, single};

fn character(game: &mut Game, team: u32, place: Vec3) -> Entity {
    game.spawn((ParticleCharacter::on_team(team), Transform::from_translation(place)))
}

/// A particle that heads along +X and jumps onto whatever it picks.
fn picker(seek: &str) -> String {
    let jump = r#"SetPosition("position.x + to_target.x", "position.y + to_target.y", "position.z + to_target.z")"#;
    single(
        "direction: Vector(1e-4, 0, 0)",
        &format!("seek: ({seek}), on: {{ Create: [{jump}] }}"),
        "",
    )
}

#[test]
fn a_seeker_picks_the_best_of_its_candidates() {
    let [owner, friend, behind, ahead, far, vent] = [
        vec3(0.0, 1.0, 0.0),
        Vec3::Z * 2.0,
        Vec3::X * -3.0,
        vec3(5.0, 0.0, 1.0),
        Vec3::X * 9.0,
        Vec3::Y * 7.0,
    ];
    for (seek, expected) in [
        ("among: Characters", owner),
        ("among: Others", friend),
        ("among: Enemies", behind),
        ("range: 2.9", Vec3::ZERO),
        ("degrees: 30", ahead),
        ("degrees: 5", far),
        ("prefer_ahead: (from: 20, to: 90, times: 2)", ahead),
        ("degrees: 30, needs_sight: true", far),
        (r#"among: Tag("vent")"#, vent),
        (r#"among: Tag("door")"#, Vec3::ZERO),
    ] {
        let mut game = Game::new();
        let shooter = character(&mut game, 1, owner);
        character(&mut game, 1, friend);
        [behind, ahead, far].into_iter().for_each(|place| _ = character(&mut game, 2, place));
        game.spawn((EffectTag::new("vent"), Transform::from_translation(vent)));
        game.spawn((ColliderShape::new(Sphere::new(0.3)), Transform::from_xyz(4.0, 0.0, 0.8)));
        game.play_with(&picker(seek), |player| player.with_shooter(shooter));
        let place = game.ticks(1).only("it").position;
        assert!(place.abs_diff_eq(expected, 1e-3), "{seek}: {place}");
    }
}

#[test]
fn a_target_is_kept_until_it_is_gone_or_clearly_beaten() {
    let class = r#"lifetime: 9, seek: (), on: {
        Update: [FindTarget, SetVelocity("to_target.x / 1000", 0, 0)], TargetFound: [Spawn("ping")] }"#;
    let mut game = one_particle("", class, r#""ping": (lifetime: 9)"#);
    let seen = |game: &mut Game| (game.ticks(2).only("it").velocity.x * 1000.0).round();
    assert_eq!(seen(&mut game), 0.0);
    let first = character(&mut game, 1, Vec3::X * 10.0);
    assert_eq!(seen(&mut game), 10.0);
    let second = character(&mut game, 1, Vec3::X * -9.4);
    assert_eq!(seen(&mut game), 10.0);
    game.transform(second).translation.x = -8.0;
    assert_eq!((seen(&mut game), game.born("ping")), (-8.0, 1));
    game.world_mut().despawn(first);
    game.world_mut().entity_mut(second).remove::<ParticleCharacter>();
    assert_eq!(seen(&mut game), 0.0);
}

#[test]
fn homing_turns_at_its_rate_and_can_lead_or_stay_level() {
    let fly = |home: &str, place: Vec3, drift: Vec3| {
        let class = format!("lifetime: 9, seek: (range: inf), modifiers: [Home({home})]");
        let mut game = one_particle("direction: Vector(2, 1, 0)", &class, "");
        let target = character(&mut game, 1, place);
        for _ in 0..30 {
            game.transform(target).translation += drift / 60.0;
            game.ticks(1);
        }
        game.only("it").velocity
    };
    let (far, still) = (Vec3::Z * 1e4, Vec3::ZERO);
    let turned = fly("degrees: 60", far, still);
    assert!((turned.angle_between(vec3(2.0, 1.0, 0.0)).to_degrees() - 30.0).abs() < 0.05);
    assert_near(fly("degrees: 900", far, still), Vec3::Z * 5f32.sqrt(), 1e-3);
    assert_near(fly("degrees: 900, level: true", far, still), vec3(0.0, 1.0, 2.0), 1e-3);
    let sideways = |home| fly(home, Vec3::Z * 20.0, Vec3::X * 10.0).x;
    assert!(sideways("degrees: 900, lead: true") > sideways("degrees: 900") + 0.5);
}

#[test]
fn particles_seek_another_class_of_any_player_but_never_themselves() {
    let mut game = Game::new();
    let lamp =
        r#"(emitters: [(class: "it", rate: Once, speed: 0)], classes: { "it": (lifetime: 9) })"#;
    game.play_with(lamp, |player| (player, Transform::from_xyz(0.0, 3.0, 0.0)));
    let class = r#"seek: (among: Class("it")), on: { Update: [FindTarget, SetVelocity(0, "target.distance", 0)] }, motion: Manual"#;
    game.play(&single("speed: 0", class, ""));
    let speeds: Vec<_> = game.ticks(2).particles("it").iter().map(|it| it.velocity.y).collect();
    assert_eq!(speeds.iter().sum::<f32>(), 3.0);
}

#[test]
fn an_emitter_shares_out_targets() {
    let volley = |targets: &str, places: &[Vec3]| {
        let class = format!(
            r#"seek: (), emitters: [(class: "dart", rate: Every(0.01), firings: 2, direction: Target, targets: ({targets}))]"#
        );
        let dart = r#""dart": (seek: (among: Given), on: { Create: [SetSpeed("If(target.found, target.distance, 1)")] })"#;
        let mut game = one_particle("speed: 0", &class, dart);
        places.iter().for_each(|&place| _ = character(&mut game, 1, place));
        let mut ways: Vec<_> = game
            .ticks(1)
            .particles("dart")
            .iter()
            .map(|it| it.velocity.round().as_ivec3().to_array())
            .collect();
        ways.sort();
        ways
    };
    let both = [Vec3::X * 2.0, Vec3::Z * 3.0];
    assert_eq!(volley("", &both), [[2, 0, 0]; 2]);
    assert_eq!(volley("in_turn: true", &both), [[0, 0, 3], [2, 0, 0]]);
    assert_eq!(volley("each: true", &both), [[0, 0, 3], [0, 0, 3], [2, 0, 0], [2, 0, 0]]);
    assert_eq!(volley("each: true", &[]), [[0, 1, 0]; 2]);
    assert!(volley("required: true", &[]).is_empty());
}

#[test]
fn the_hero_is_the_player_until_the_game_names_one() {
    let class = r#"on: { Update: [SetPosition("hero.x", "hero.y + 2", "hero.z")] }"#;
    let (mut game, player) = Game::playing(&single("", class, ""));
    game.transform(player).translation.x = 1.0;
    assert_near(game.ticks(1).only("it").position, vec3(1.0, 2.0, 0.0), 1e-5);
    game.spawn((ParticleHero, Transform::from_xyz(0.0, 0.0, 5.0)));
    assert_near(game.ticks(1).only("it").position, vec3(0.0, 2.0, 5.0), 1e-5);
}
