use bevy::{
    ecs::{entity_disabling::Disabled, resource::IsResource},
    prelude::*,
};
use bevy_cinder::{effect::*, prelude::*};

use crate::harness::{Game, assert_near, parse};

const STREAM: &str = r#"(
    parameters: { "flow": 60 },
    emitters: [(class: "a", rate: PerSecond("flow"), speed: 0)],
    classes: { "a": (lifetime: 100, look: (size: "flow")) },
)"#;

fn move_to(game: &mut Game, player: Entity, transform: Transform) {
    *game.world_mut().get_mut::<Transform>(player).unwrap() = transform;
}

#[test]
fn a_waiting_player_runs_from_start_to_stop() {
    let mut game = Game::new();
    let effect = game.add(parse(STREAM));
    let player = game.world_mut().spawn(EffectPlayer::new(effect).waiting()).id();
    assert_eq!(game.ticks(10).alive(), 0);
    game.player(player).send("Start");
    assert_eq!(game.ticks(10).alive(), 10);
    game.player(player).send("Stop");
    assert_eq!(game.ticks(10).alive(), 10);
}

#[test]
fn an_event_sent_between_ticks_or_while_loading_arrives_once() {
    let ron = r#"(emitters: [(class: "a", rate: Once, start: AtOnce)], classes: {
        "a": (lifetime: inf, on: { Named("Pulse"): [Spawn("b")] }),
        "b": (lifetime: inf, on: { Named("Pulse"): [Die] }) })"#;
    let mut game = Game::new();
    let handle = game.world().resource::<Assets<Effect>>().reserve_handle();
    let player = game.world_mut().spawn(EffectPlayer::new(handle.clone())).id();
    game.player(player).send("Pulse");
    game.frames(20, 1000.0);
    game.world_mut()
        .resource_mut::<Assets<Effect>>()
        .insert(&handle, Effect::new(parse(ron)).unwrap())
        .unwrap();
    assert_eq!(game.frames(40, 1000.0).particles("b").len(), 1);
    game.player(player).send("Pulse");
    assert_eq!(
        game.frames(40, 1000.0).particles("b").len(),
        2,
        "only the player's own particles hear it"
    );
}

#[test]
fn parameters_belong_to_one_player_and_reach_its_living_particles() {
    let (mut game, first) = Game::playing(STREAM);
    game.play(STREAM);
    game.ticks(10).player(first).set_parameter("flow", 120.0);
    let sizes = game.ticks(10).all::<Size>();
    let count = |size: f32| sizes.iter().filter(|own| own.x == size).count();
    assert_eq!((count(120.0), count(60.0)), (30, 20));
}

#[test]
fn pausing_holds_everything_still_and_resuming_makes_no_burst() {
    let (mut game, player) = Game::playing(STREAM);
    let before = game.ticks(10).snapshot();
    game.player(player).paused = true;
    assert_eq!(game.ticks(30).snapshot(), before);
    game.player(player).paused = false;
    assert_eq!(game.ticks(1).alive(), 11);
}

#[test]
fn a_long_frame_runs_a_bounded_number_of_ticks() {
    assert_eq!(Game::playing(STREAM).0.frames(1, 4.0).alive(), 6);
}

#[test]
fn particles_start_at_the_players_place_and_on_its_axes() {
    let mut game = Game::new();
    let effect = game.add(parse(r#"(emitters: [(class: "a", rate: Once, offset: (0, 1, 0), speed: 60)], classes: { "a": () })"#));
    let parent =
        Transform::from_xyz(5.0, 0.0, 0.0).with_rotation(Quat::from_rotation_x(90f32.to_radians()));
    game.world_mut().spawn((parent, children![EffectPlayer::new(effect)]));
    assert_near(game.ticks(1).only("a").position, Vec3::new(5.0, 0.0, 2.0), 1e-4);
}

#[test]
fn a_moving_player_leaves_even_spacing_and_a_teleport_leaves_no_streak() {
    let (mut game, player) = Game::playing(&STREAM.replace("60", "300"));
    game.frames(0, 30.0).update();
    for frame in 1..=5 {
        move_to(&mut game, player, Transform::from_xyz(frame as f32, 0.0, 0.0));
        game.frames(1, 30.0);
    }
    for (index, particle) in game.particles("a").iter().enumerate() {
        assert_near(particle.position, Vec3::X * 0.1 * (index + 1) as f32, 1e-3);
    }
    move_to(&mut game, player, Transform::from_xyz(500.0, 0.0, 0.0));
    let particles = game.frames(1, 30.0).particles("a");
    assert_eq!(particles.iter().filter(|particle| particle.position.x == 500.0).count(), 10);
}

#[test]
fn attached_particles_go_with_the_player_and_others_stay() {
    let (mut game, player) = Game::playing(
        r#"(emitters: [(class: "held", rate: Once, offset: (1, 0, 0), speed: 0), (class: "left", rate: Once, speed: 0)],
            classes: { "held": (attached: true), "left": () })"#,
    );
    game.frames(1, 60.0);
    move_to(
        &mut game,
        player,
        Transform::from_xyz(0.0, 3.0, 0.0).with_rotation(Quat::from_rotation_y(90f32.to_radians())),
    );
    assert_near(game.frames(1, 60.0).only("held").position, Vec3::new(0.0, 3.0, -1.0), 1e-5);
    assert_near(game.only("left").position, Vec3::ZERO, 0.0);
}

#[test]
fn a_player_reports_finishing_once_its_last_particle_has_died() {
    let (mut game, player) = Game::playing(
        r#"(emitters: [(class: "a", rate: Once)], classes: { "a": (lifetime: 0.5) })"#,
    );
    let finished = |game: &mut Game| {
        game.world_mut().resource_mut::<Messages<EffectFinished>>().drain().collect::<Vec<_>>()
    };
    assert_eq!(finished(game.ticks(30)), []);
    assert_eq!(finished(game.ticks(30)), [EffectFinished { player }]);
}

#[test]
fn a_despawned_player_leaves_only_its_mortal_particles_and_then_nothing() {
    let mut game = Game::new();
    let count = |game: &mut Game| {
        game.world_mut().query_filtered::<(), Without<IsResource>>().iter(game.world()).len()
    };
    let before = count(game.frames(1, 60.0));
    let player = game.play(
        r#"(emitters: [(class: "mortal", rate: Every(0)), (class: "immortal", rate: Once)],
            classes: { "mortal": (lifetime: 0.5), "immortal": (lifetime: inf) })"#,
    );
    game.frames(5, 60.0).world_mut().despawn(player);
    assert_eq!((game.frames(5, 60.0).particles("mortal").len(), game.alive()), (5, 5));
    assert_eq!(count(game.frames(40, 60.0)), before);
    assert_eq!(game.world().resource::<ParticleClasses>().iter().count(), 0);
}

#[test]
fn an_effect_built_in_rust_plays_as_its_ron_does_and_can_name_files() {
    let built = EffectDef::default()
        .with_emitter(Emitter {
            rate: Rate::PerSecond(100.0.into()),
            ..Emitter::of("effects/sparks.fx.ron#spark")
        })
        .with_emitter(Emitter::one("puff"))
        .with_class(
            "puff",
            Class {
                look: Some(Look {
                    picture: Some("effects/pictures/smoke.png".into()),
                    ..default()
                }),
                ..default()
            },
        );
    let mut hashes = Vec::new();
    for def in [built.clone(), parse(&built.to_ron().unwrap())] {
        let mut game = Game::new();
        let handle = game.world().resource::<EffectFiles>().load(def);
        game.wait_for(&handle).unwrap();
        assert_eq!(
            game.world().resource::<Assets<Effect>>().get(&handle).unwrap().pictures().len(),
            1
        );
        game.world_mut().spawn(EffectPlayer::new(handle));
        assert_eq!(game.ticks(30).born("spark"), 50);
        hashes.push(game.snapshot().hash);
    }
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_reload_keeps_a_player_started_or_stopped_and_keeps_its_parameters() {
    for (autostart, event, alive) in [(true, "Stop", 0), (false, "Start", 20), (false, "Pulse", 0)]
    {
        let mut game = Game::new();
        let handle = game.add(parse(STREAM));
        let mut player = EffectPlayer::new(handle.clone()).with_parameter("flow", 120.0);
        player.autostart = autostart;
        let player = game.world_mut().spawn(player).id();
        game.frames(5, 60.0).player(player).send(event);
        game.frames(5, 60.0);
        let edited = Effect::new(parse(&STREAM.replace("100", "50"))).unwrap();
        game.world_mut().resource_mut::<Assets<Effect>>().insert(&handle, edited).unwrap();
        assert_eq!(game.frames(10, 60.0).all::<Lifetime>(), vec![Lifetime(50.0); alive], "{event}");
    }
}

#[test]
fn an_effect_that_names_a_file_cannot_be_built_without_it() {
    for ron in [
        r#"(emitters: [(class: "a.fx.ron")])"#,
        r#"(classes: { "a": (look: (picture: "a.png")) })"#,
    ] {
        assert!(Effect::new(parse(ron)).unwrap_err().cause.contains("EffectFiles::load"));
    }
}

#[test]
fn a_players_velocity_is_inherited_evenly_at_any_frame_rate() {
    for frame_rate in [45.0, 61.0, 144.0] {
        let (mut game, player) =
            Game::playing(&STREAM.replace("speed: 0", "speed: 0, inherit_velocity: 1"));
        game.update();
        for frame in 1..=30 {
            move_to(
                &mut game,
                player,
                Transform::from_xyz(10.0 * frame as f32 / frame_rate, 0.0, 0.0),
            );
            game.frames(1, frame_rate.into());
        }
        assert!(game.alive() > 10);
        game.all::<Velocity>()
            .iter()
            .for_each(|velocity| assert_near(velocity.0, Vec3::X * 10.0, 0.01));
    }
}

#[test]
fn particles_that_renew_themselves_end_a_minute_after_their_player() {
    for renewal in ["LiveFor(1)", r#"Spawn("a")"#] {
        let ron = format!(
            r#"(emitters: [(class: "a", rate: Once)], classes: {{ "a": (on: {{ Expire: [{renewal}] }}) }})"#
        );
        let (mut game, player) = Game::playing(&ron);
        game.ticks(1).world_mut().despawn(player);
        assert_eq!((game.ticks(3590).alive(), game.ticks(20).alive()), (1, 0), "{renewal}");
    }
}

#[test]
fn a_disabled_player_is_paused() {
    let (mut game, player) = Game::playing(STREAM);
    game.ticks(5).world_mut().entity_mut(player).insert(Disabled);
    assert_eq!(game.ticks(5).alive(), 5);
    game.world_mut().entity_mut(player).remove::<Disabled>();
    assert_eq!(game.ticks(5).alive(), 10);
}

#[test]
fn only_a_player_that_has_played_finishes() {
    for (start, finishes) in [("WithHost", 0), ("AtOnce", 1)] {
        let mut game = Game::new();
        let effect = game.add(parse(&format!(
            r#"(emitters: [(class: "a", rate: Once, start: {start})], classes: {{ "a": () }})"#
        )));
        let player = game.world_mut().spawn(EffectPlayer::new(effect).waiting()).id();
        game.ticks(100).player(player).send("Stop");
        assert_eq!(game.ticks(5).world().resource::<Messages<EffectFinished>>().len(), finishes);
    }
}
