//! What commonly goes wrong with particle systems in a game.

use bevy::{
    ecs::{resource::IsResource, schedule::ScheduleLabel},
    prelude::*,
};
use bevy_cinder::{
    prelude::*,
    sim::{RunParticleTicks, Slots},
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::harness::{Game, assert_near, parse, single, write};

const TRAIL: &str = r#"(
    emitters: [(class: "a", rate: PerSecond(500), speed: 0)],
    classes: { "a": (lifetime: 100) },
)"#;

fn entity_count(game: &mut Game) -> usize {
    game.world_mut().query_filtered::<(), Without<IsResource>>().iter(game.world()).len()
}

#[test]
fn a_burst_asked_for_while_its_asset_loads_fires_exactly_once() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "burst.fx.ron", single("count: 10", "lifetime: 100", ""));
    let requests: [(fn(&mut EffectPlayer), bool); 5] = [
        (|_| {}, true),
        (EffectPlayer::start, true),
        (EffectPlayer::start, false),
        (EffectPlayer::restart, false),
        (|player| player.emit(10), false),
    ];
    for (request, autostart) in requests {
        let mut game = Game::in_folder(folder.path(), false);
        let mut player = EffectPlayer::new(game.request("burst.fx.ron"));
        player.autostart = autostart;
        request(&mut player);
        game.spawn(player);
        game.until("the burst", |game| (game.frames(1, 240.0).alive() > 0).then_some(()));
        assert_eq!(game.frames(60, 60.0).born("it"), 10);
    }
}

#[test]
fn a_player_spawned_under_a_moved_parent_emits_in_the_right_place_from_anywhere() {
    #[derive(Resource)]
    struct Order(Entity, Handle<Effect>);
    #[derive(Event)]
    struct Fire;
    fn obey(world: &mut World) {
        let Some(Order(parent, effect)) = world.remove_resource() else { return };
        *world.get_mut(parent).unwrap() =
            Transform::from_xyz(3.0, 0.0, 0.0).looking_to(Vec3::X, Vec3::Y);
        world.spawn((
            EffectPlayer::new(effect),
            Transform::from_xyz(0.0, 0.0, -1.0),
            ChildOf(parent),
        ));
    }
    let mut set_ups: Vec<Box<dyn Fn(&mut App)>> = vec![
        Box::new(|app| _ = app.add_systems(PostUpdate, obey.before(TransformSystems::Propagate))),
        Box::new(|app| {
            _ = app.add_systems(
                PostUpdate,
                obey.after(TransformSystems::Propagate).before(RunParticleTicks),
            )
        }),
        Box::new(|app| _ = app.add_systems(PostUpdate, obey.after(RunParticleTicks))),
        Box::new(|app| {
            app.add_observer(|_: On<Fire>, mut commands: Commands| commands.queue(obey))
                .add_systems(Last, |mut commands: Commands| commands.trigger(Fire));
        }),
    ];
    for label in [
        First.intern(),
        PreUpdate.intern(),
        FixedUpdate.intern(),
        Update.intern(),
        SpawnScene.intern(),
        ParticleUpdate.intern(),
        Last.intern(),
    ] {
        set_ups.push(Box::new(move |app| _ = app.add_systems(label, obey)));
    }
    for (set_up, frame_rate) in set_ups.iter().flat_map(|set_up| [(set_up, 20.0), (set_up, 240.0)])
    {
        let mut game = Game::new();
        set_up(&mut game);
        let (parent, effect) = (game.spawn(Transform::default()), game.add(parse(TRAIL)));
        game.frames(3, frame_rate).insert_resource(Order(parent, effect));
        let trail = game.frames(12, frame_rate).particles("a");
        assert!(!trail.is_empty());
        trail.iter().for_each(|particle| assert_near(particle.position, Vec3::X * 4.0, 1e-4));
    }
}

#[test]
fn an_emitter_at_100_metres_a_second_leaves_even_spacing_at_any_frame_rate() {
    let carried = r#"(
        emitters: [(class: "carrier", rate: Once, speed: 0)],
        classes: { "carrier": (lifetime: inf, attached: true, emitters: [(class: "a", rate: PerSecond(500), speed: 0)]), "a": (lifetime: 100) },
    )"#;
    for (ron, frame_rate) in
        [TRAIL, carried].into_iter().flat_map(|ron| [15.0, 60.0, 240.0].map(|rate| (ron, rate)))
    {
        let (mut game, player) = Game::playing(ron);
        let at_rest = game.frames(1, 60.0).particles("a").len();
        for frame in 1..=frame_rate as u32 {
            game.transform(player).translation.x = 100.0 * frame as f32 / frame_rate;
            game.frames(1, frame_rate.into());
        }
        let trail = &game.particles("a")[at_rest..];
        assert_eq!(trail.len(), 500);
        for [a, b] in trail.array_windows() {
            assert_near(b.position - a.position, Vec3::X * 0.2, 2e-3);
        }
    }
}

#[test]
fn a_teleport_leaves_no_streak() {
    for frame_rate in [15.0, 60.0, 240.0] {
        for (metres, announced, while_paused) in
            [(50.0, false, false), (1.0, true, false), (1.0, false, true)]
        {
            let (mut game, player) =
                Game::playing(&TRAIL.replace("speed: 0", "speed: 0, inherit_velocity: 1"));
            game.frames(9, frame_rate).transform(player).translation.x = metres;
            if announced {
                game.player(player).teleport();
            }
            if while_paused {
                game.world_mut().resource_mut::<Time<Virtual>>().pause();
                game.frames(2, frame_rate).world_mut().resource_mut::<Time<Virtual>>().unpause();
            }
            let mut places: Vec<_> =
                game.frames(9, frame_rate).particles("a").iter().map(|a| a.position.x).collect();
            places.dedup();
            assert_eq!(places, [0.0, metres], "at {frame_rate} fps");
        }
    }
}

#[test]
fn speeds_run_side_by_side_resuming_makes_no_burst_and_virtual_time_pauses_all() {
    let mut game = Game::new();
    let ron = r#"(emitters: [(class: "a", rate: PerSecond(60), speed: 2)], classes: { "a": (lifetime: 100) })"#;
    let players =
        [0.0, 0.25, 1.0].map(|speed| game.play_with(ron, |player| player.with_speed(speed)));
    let counts_and_heights = |game: &mut Game| {
        let world = game.world_mut();
        let particles: Vec<_> = world.query::<(&Particle, &Position)>().iter(world).collect();
        players.map(|player| {
            let own = particles
                .iter()
                .filter(|(own, _)| world.resource::<Slots>().player(own.slot()) == Some(player));
            (own.clone().count(), own.map(|(_, at)| (at.y * 30.0).round() as u32).max())
        })
    };
    assert_eq!(
        counts_and_heights(game.frames(60, 60.0)),
        [(0, None), (15, Some(14)), (60, Some(59))]
    );
    game.player(players[0]).speed = 1.0;
    game.player(players[2]).speed = 0.0;
    let resumed = [(4, Some(3)), (16, Some(15)), (60, Some(59))];
    assert_eq!(counts_and_heights(game.frames(4, 60.0)), resumed);

    game.player(players[2]).speed = 1.0;
    game.world_mut().resource_mut::<Time<Virtual>>().pause();
    assert_eq!(counts_and_heights(game.frames(100, 60.0)), resumed);
    game.world_mut().resource_mut::<Time<Virtual>>().unpause();
    assert_eq!(
        counts_and_heights(game.frames(4, 60.0)),
        [(8, Some(7)), (17, Some(16)), (64, Some(63))]
    );
}

#[test]
fn particles_players_and_colliders_can_be_despawned_at_any_moment() {
    #[derive(Resource)]
    struct Mayhem(StdRng, Handle<Effect>);
    #[derive(Component)]
    struct Rig;
    fn meddle(
        mayhem: Option<ResMut<Mayhem>>,
        particles: Query<Entity, With<Particle>>,
        rigs: Query<Entity, With<Rig>>,
        mut commands: Commands,
    ) {
        let Some(Mayhem(random, effect)) = mayhem.map(ResMut::into_inner) else { return };
        particles
            .iter()
            .filter(|_| random.random_bool(0.005))
            .for_each(|it| commands.entity(it).despawn());
        rigs.iter()
            .filter(|_| random.random_bool(0.01))
            .for_each(|rig| commands.entity(rig).despawn());
        if random.random_bool(0.05) {
            let player = EffectPlayer::new(effect.clone())
                .with_ticks_in(3 * u32::from(random.random_bool(0.1)));
            let wall = (ColliderShape::new(Sphere::new(0.5)), Transform::from_xyz(0.0, 0.6, 0.0));
            commands.spawn((
                Rig,
                Transform::default(),
                children![(player, EffectBounds::default()), wall],
            ));
        }
    }
    let ron = r#"(
        emitters: [(class: "a", rate: PerSecond(100), direction: Any, speed: 5), (class: "anchor", rate: Once)],
        classes: {
            "a": (lifetime: (0.05, 0.2), decorative: true, on: { HitWall: [Split(generations: 1), Stick], Die: [Spawn("b")] }),
            "anchor": (lifetime: inf, attached: true, emitters: [(class: "b", rate: PerSecond(50), link: Parent)]),
            "b": (lifetime: 0.1, modifiers: [Spring(stiffness: 5)]),
        },
    )"#;
    use ParticleSystems::*;
    let mut game = Game::new();
    for set in
        [Age, Emit, Spawn, General, Attractors, Forces, Collide, Move, Actions, PostMove, Bounds]
    {
        game.add_systems(ParticleUpdate, meddle.in_set(set));
    }
    game.add_systems(Update, meddle).add_systems(Last, meddle);
    let (effect, before) = (game.add(parse(ron)), entity_count(&mut game));
    game.insert_resource(Mayhem(StdRng::seed_from_u64(4), effect.clone()));
    assert!(game.frames(400, 45.0).born("b") > 1000);

    game.world_mut().remove_resource::<Mayhem>();
    let rigs: Vec<_> =
        game.world_mut().query_filtered::<Entity, With<Rig>>().iter(game.world()).collect();
    rigs.into_iter().for_each(|rig| _ = game.world_mut().despawn(rig));
    assert_eq!(entity_count(game.frames(60, 60.0)), before);
    // Nothing is left of the old players that could emit for a new one.
    game.play(TRAIL);
    assert_eq!(game.frames(6, 60.0).alive(), 50);
}

#[test]
fn a_player_despawned_late_in_a_tick_does_not_emit_for_the_next_one() {
    let (mut game, first) = Game::playing(&TRAIL.replace("500", "30"));
    let despawn =
        move |mut commands: Commands| _ = commands.get_entity(first).map(|mut it| it.despawn());
    game.add_systems(ParticleUpdate, despawn.in_set(ParticleSystems::Move));
    game.ticks(1).play(&TRAIL.replace("500", "60"));
    assert_eq!(game.ticks(10).alive(), 10);
}

#[test]
fn ten_thousand_forgotten_shots_leave_no_entity_behind() {
    let ron = r#"(
        emitters: [(class: "shot", rate: Once, direction: Vector(9, -60, 0))],
        classes: {
            "shot": (emitters: [(class: "smoke", rate: PerMetre(1))], on: { HitWall: [Spawn("smoke"), Die] }),
            "smoke": (lifetime: 0.1, decorative: true),
        },
    )"#;
    let mut game = Game::new();
    game.floor(-2.5);
    let (effect, before) = (game.add(parse(ron)), entity_count(&mut game));
    for _ in 0..100 {
        game.world_mut().spawn_batch(vec![EffectPlayer::once(effect.clone()); 100]);
        game.frames(1, 60.0);
    }
    assert_eq!((game.frames(20, 60.0).born("shot"), game.born("smoke")), (10_000, 30_000));
    assert_eq!(entity_count(&mut game), before);
}
