//! What a game can ask of one player.

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use crate::harness::{Game, assert_near, parse, single};

pub const STREAM: &str = r#"(
    emitters: [(class: "a", rate: PerSecond(60), direction: Any)],
    classes: { "a": (lifetime: 100, on: { Die: [Spawn("ash")] }), "ash": () },
)"#;

#[test]
fn clearing_removes_one_players_particles_and_leaves_it_emitting() {
    let (mut game, player) = Game::playing(STREAM);
    game.play(STREAM);
    game.ticks(10).player(player).clear();
    assert_eq!((game.ticks(3).alive(), game.born("ash")), (13 + 3, 0));
    game.player(player).paused = true;
    game.player(player).clear();
    assert_eq!(game.ticks(1).alive(), 14);
}

#[test]
fn restarting_replays_a_seed_exactly_and_otherwise_varies() {
    for seed in [Some(5), None] {
        let (mut game, player) = Game::playing(STREAM);
        game.player(player).seed = seed;
        let first = game.ticks(10).snapshot().hash;
        game.player(player).stop();
        game.ticks(5).player(player).restart();
        assert_eq!((game.ticks(10).alive(), game.snapshot().hash == first), (10, seed.is_some()));
        assert_eq!(game.messages::<EffectFinished>(), []);
    }
}

#[test]
fn starting_on_every_frame_does_not_stall_a_stream() {
    let (mut game, player) = Game::playing(&STREAM.replace("60", "10"));
    (0..60).for_each(|_| game.ticks(1).player(player).start());
    assert_eq!(game.alive(), 10);
}

#[test]
fn emit_makes_exactly_that_many_from_the_chosen_emitter_and_then_finishes() {
    let ron = r#"(
        emitters: [(class: "a", count: 9, chance: 0, direction: Any), (class: "b")],
        classes: { "a": (lifetime: 0.1), "b": (lifetime: 0.1) },
    )"#;
    let mut game = Game::new();
    let player = game.play_with(ron, EffectPlayer::waiting);
    game.ticks(1).player(player).emit(99);
    game.player(player).clear();
    game.player(player).emit(700);
    game.player(player).emit(2);
    game.player(player).emit_from(1, 3);
    game.player(player).emit_from(2, 3);
    assert_eq!((game.ticks(1).born("a"), game.born("b")), (702, 3));
    let velocities: std::collections::HashSet<_> =
        game.particles("a").iter().map(|a| a.velocity.to_string()).collect();
    assert_eq!(velocities.len(), 702);
    assert_eq!(game.ticks(20).messages::<EffectFinished>(), [EffectFinished { player }]);
}

#[test]
fn a_pooled_player_fires_where_it_has_just_been_put() {
    let requests: [fn(&mut EffectPlayer); 3] =
        [EffectPlayer::start, EffectPlayer::restart, |player| player.emit(1)];
    for (request, frame_rate) in
        requests.into_iter().flat_map(|request| [(request, 20.0), (request, 200.0)])
    {
        let mut game = Game::new();
        let player =
            game.play_with(&single("speed: 0, inherit_velocity: 1", "", ""), EffectPlayer::waiting);
        game.frames(5, frame_rate).transform(player).translation.x = 2.0;
        request(&mut game.player(player));
        assert_eq!(game.frames(5, frame_rate).only("it").position, Vec3::X * 2.0);
    }
}

#[test]
fn a_flash_on_a_moving_gun_inherits_its_velocity_whichever_frame_it_is_fired_in() {
    for request in [EffectPlayer::start, EffectPlayer::restart] {
        for (frame_rate, fired) in
            [(20.0, 4), (60.0, 4), (144.0, 5), (240.0, 4), (240.0, 6), (240.0, 7)]
        {
            let mut game = Game::new();
            let player = game
                .play_with(&single("speed: 0, inherit_velocity: 1", "", ""), EffectPlayer::waiting);
            for frame in 0..12 {
                game.transform(player).translation.x += 30.0 / frame_rate;
                if frame == fired {
                    request(&mut game.player(player));
                }
                game.frames(1, frame_rate.into());
            }
            assert_near(game.only("it").velocity, Vec3::X * 30.0, 0.1);
        }
    }
}

#[test]
fn a_flattened_player_keeps_its_axes() {
    let mut game = Game::new();
    let flat = Transform::from_scale(vec3(1.0, 0.0, 1.0))
        .with_rotation(Quat::from_rotation_x(90f32.to_radians()));
    game.play_with(&single("", "", ""), |player| (player, flat));
    assert_near(game.ticks(1).only("it").velocity, Vec3::Z, 1e-5);
}

#[test]
fn a_scaled_player_plays_the_same_effect_larger() {
    let ron = r#"(
        emitters: [(class: "a", rate: PerSecond(200), shape: Sphere(1), offset: (0, 2, 0), direction: Any, speed: (1, 4))],
        classes: {
            "a": (
                modifiers: [Gravity(9), Accelerate(1, 0, "-velocity.z"), DragAbove(speed: 2, rate: 1), Drift(direction: (1, 0, 0), speed: 0, rate: 2),
                    PointAttractor(strength: 2, position: (1, 0, 0), range: 3), PlaneAttractor(normal: (0, 0, 1), strength: 1, range: 2)],
                fields: [(kind: Vortex, strength: 5, range: 4, attenuation: 1), (kind: Air(friction: 0.02), strength: 3)],
                colliders: [(position: (0, 0.5, 0), actions: [Bounce(0.5)])],
                kill_volumes: [(shape: Sphere(3.5), outside: true)],
                emitters: [(class: "b", rate: Every(0.2), link: Parent)],
            ),
            "b": (attached: true, modifiers: [Spring(stiffness: 2, length: 0.1)]),
        },
    )"#;
    let play = |own: f32, transform: f32| {
        let mut game = Game::new();
        game.play_with(ron, |player| {
            (player.with_seed(3).with_scale(own), Transform::from_scale(Vec3::splat(transform)))
        });
        game.ticks(50).snapshot().particles
    };
    let plain = play(1.0, 1.0);
    for scaled in [play(4.0, 1.0), play(1.0, 4.0), play(8.0, 0.5)] {
        assert_eq!(scaled.len(), plain.len());
        scaled
            .iter()
            .zip(&plain)
            .for_each(|(large, small)| assert_near(large.position / 4.0, small.position, 2e-3));
    }
}

#[test]
fn an_uneven_scale_stretches_the_shape_and_attached_particles_follow_a_change_of_scale() {
    let mut game = Game::new();
    let ron = single("offset: (1, 1, 0), speed: 0", "attached: true", "");
    let player =
        game.play_with(&ron, |player| (player, Transform::from_scale(vec3(10.0, 2.0, 2.0))));
    assert_near(game.ticks(1).only("it").position, vec3(10.0, 2.0, 0.0), 1e-5);
    game.player(player).scale = 0.0;
    assert_near(game.ticks(1).only("it").position, Vec3::ZERO, 1e-4);
    game.player(player).scale = 3.0;
    assert_near(game.ticks(1).only("it").position, vec3(30.0, 6.0, 0.0), 1e-3);
}

#[test]
fn particles_outlive_their_player_only_if_it_says_so_even_when_it_was_frozen() {
    for (outlive, left) in [(true, 10), (false, 0)] {
        let mut game = Game::new();
        let player = game
            .play_with(&STREAM.replace("100", "0.5").replace("Spawn(\"ash\")", ""), |player| {
                player.with_particles_outliving(outlive)
            });
        game.ticks(10).player(player).speed = 0.0;
        game.ticks(1).world_mut().despawn(player);
        assert_eq!((game.ticks(1).alive(), game.ticks(40).alive()), (left, 0));
    }
}

#[test]
fn a_finished_player_tells_its_observers_and_can_despawn_itself() {
    #[derive(Resource)]
    struct Heard(Entity);
    let mut game = Game::new();
    let effect = game.add(parse(&single("", "lifetime: 0.1", "")));
    let player = game.spawn(EffectPlayer::once(effect));
    game.world_mut().entity_mut(player).observe(
        |done: On<EffectFinished>, mut commands: Commands| {
            commands.insert_resource(Heard(done.player))
        },
    );
    assert!(game.ticks(6).world().get_entity(player).is_ok());
    assert!(game.ticks(1).world().get_entity(player).is_err());
    assert_eq!(game.world().resource::<Heard>().0, player);
}

#[test]
fn a_fire_and_forget_player_of_a_missing_file_goes_away() {
    let mut game = Game::new();
    let effect = game.request("no/such.fx.ron");
    let player = game.spawn(EffectPlayer::once(effect));
    game.until("the player to go", |game| game.world().get_entity(player).err());
    assert!(game.all::<EffectPlayer>().is_empty());
}

#[test]
fn one_call_plays_an_effect_at_a_hit() {
    let ron = r#"(
        emitters: [(class: "spark", rate: Once, speed: 60, chance: "hit.surface == 'metal'"), (class: "dust", rate: Once, chance: "hit.surface != 'metal'")],
        classes: { "spark": (), "dust": () },
    )"#;
    let mut game = Game::new();
    game.play_with(ron, |player| {
        player.at_hit(vec3(1.0, 2.0, 3.0), Vec3::NEG_Y * 2.0, Surface::named("metal"))
    });
    assert_near(game.ticks(1).only("spark").position, vec3(1.0, 1.0, 3.0), 2e-3);
    assert_eq!(game.born("dust"), 0);
}
