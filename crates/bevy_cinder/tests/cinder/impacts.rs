//! Impact tables, from files.

use std::path::Path;

use bevy::{
    asset::{AssetLoadFailedEvent, io::AssetSourceBuilder},
    prelude::*,
};
use bevy_cinder::{ImpactPlayer, prelude::*};
use tempfile::TempDir;

use crate::harness::{Game, assert_near, single, write};

const TABLE: &str = r#"(kinds: { "bullet": [
    (effects: ["Marks\\DUST.fx.ron"], sounds: ["thud.wav", "gone.wav"]),
    (surface: "metal", effects: ["marks/dent.fx.ron", "gone.fx.ron"]),
] })"#;

/// One particle of this class, which rides on its player.
fn mark(name: &str, class: &str) -> String {
    format!(
        r#"(emitters: [(class: "{name}", rate: Once, speed: 0)], classes: {{ "{name}": (attached: true, {class}) }})"#
    )
}

/// Each of its particles hits a floor 1 m below in the third tick.
fn shot(kind: &str, count: u32) -> String {
    let emitter = format!("count: {count}, direction: Vector(0, -24, 0), offset: (0, 1, 0)");
    let class = format!(r#"on: {{ HitWall: [Impact(kind: "{kind}"), Die] }}"#);
    single(&emitter, &class, "").replacen('(', r#"(impacts: "impacts.ron", "#, 1)
}

fn table_of(effect: &str) -> String {
    format!(r#"(kinds: {{ "*": [(effects: ["{effect}"])] }})"#)
}

fn fill(folder: &Path, files: &[(&str, &str)]) {
    write(folder, "fx/shot.fx.ron", shot("bullet", 1));
    write(folder, "impacts.ron", TABLE);
    write(folder, "marks/dust.fx.ron", mark("dust", "lifetime: 0.5"));
    write(folder, "marks/dent.fx.ron", mark("dent", "lifetime: inf"));
    write(folder, "thud.wav", "");
    files.iter().for_each(|(name, text)| write(folder, name, text));
}

#[derive(Deref, DerefMut)]
struct Range {
    #[deref]
    game: Game,
    folder: TempDir,
    floor: Entity,
    shot: Handle<Effect>,
}

impl Range {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fill(folder.path(), files);
        let mut game = Game::in_folder(folder.path(), true);
        let (floor, shot) = (game.floor(0.0), game.load("fx/shot.fx.ron"));
        Self { game, folder, floor, shot }
    }

    fn of_metal(mut self) -> Self {
        self.game.world_mut().entity_mut(self.floor).insert(ParticleCollider::solid("metal"));
        self
    }

    fn fire(&mut self) -> &mut Self {
        self.game.spawn(EffectPlayer::once(self.shot.clone()).with_seed(7));
        self.step(6)
    }

    fn step(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| _ = self.ticks(1));
        self
    }

    fn players(&mut self) -> Vec<(EffectPlayer, Transform)> {
        let world = self.world_mut();
        let mut players = world.query_filtered::<(&EffectPlayer, &Transform), With<ImpactPlayer>>();
        players.iter(world).map(|(player, place)| (player.clone(), *place)).collect()
    }

    /// Fires until a shot leaves a particle of this class.
    fn expect_mark(&mut self, class: &str) {
        let shot = self.shot.clone();
        self.until(class, |game| {
            game.spawn(EffectPlayer::once(shot.clone()));
            game.ticks(4).ticks(1).particles(class).pop()
        });
    }
}

#[test]
fn the_first_shot_leaves_its_surfaces_mark_and_sounds_and_its_player_goes() {
    let mut range = Range::new(&[]);
    assert_near(range.fire().only("dust").position, Vec3::ZERO, 0.01);
    let sounds = range.messages::<ParticleSound>();
    let clips: Vec<_> = sounds.iter().map(|it| (&*it.sound.name, it.sound.clips.len())).collect();
    assert_eq!(clips, [("thud.wav", 1), ("gone.wav", 0)]);
    assert!(range.step(30).all::<EffectPlayer>().is_empty());

    let mut range = range.of_metal();
    range.fire().only("dent");
    assert_eq!((range.alive(), range.messages::<ParticleSound>().len()), (1, 0));
}

#[test]
fn the_games_table_answers_what_the_effects_own_does_not() {
    let game_table = table_of("marks/dent.fx.ron");
    let mut range = Range::new(&[("game.impacts.ron", &game_table), ("b.fx.ron", &shot("axe", 1))]);
    let table = range.world().load_asset("game.impacts.ron");
    range.world_mut().resource_mut::<Impacts>().table = Some(table);
    range.until("both tables", |game| {
        (game.world().resource::<Assets<ImpactTable>>().len() == 2).then_some(())
    });
    range.fire().only("dust");
    assert_eq!(range.alive(), 1);
    range.shot = range.load("b.fx.ron");
    range.fire().only("dent");
}

#[test]
fn a_mark_has_the_shots_owner_scale_and_muting_and_a_twist_that_repeats() {
    let twists = || {
        let mut range = Range::new(&[("fx/shot.fx.ron", &shot("bullet", 2))]);
        let shooter = range.spawn(());
        let player = EffectPlayer::once(range.shot.clone()).with_seed(3).with_scale(2.0);
        range.spawn(player.with_shooter(shooter).without_damage());
        let players = range.step(4).players();
        for (player, place) in &players {
            assert_eq!((player.shooter, player.scale), (Some(shooter), 2.0));
            assert!(player.damage_muted);
            assert_near(*place.up(), Vec3::Y, 1e-5);
        }
        players.iter().map(|(player, place)| (player.seed, place.rotation)).collect::<Vec<_>>()
    };
    let first = twists();
    assert!(first[0].0 != first[1].0 && first[0].1 != first[1].1);
    assert_eq!(first, twists());
}

#[test]
fn a_mark_is_as_old_at_any_frame_rate() {
    let age_at = |rate: u32| {
        let mut range = Range::new(&[]);
        let shot = EffectPlayer::once(range.shot.clone());
        range.spawn(shot);
        range.frames(rate / 5, rate.into()).only("dust").age
    };
    assert!([10, 30, 240].into_iter().all(|rate| (age_at(rate) - age_at(60)).abs() < 1e-4));
}

#[test]
fn a_lasting_mark_rides_on_its_collider_and_goes_with_it() {
    let mut range = Range::new(&[]).of_metal();
    let floor = range.floor;
    *range.transform(floor) = Transform::from_xyz(-2.0, 0.0, 0.0).with_scale(vec3(4.0, 1.0, 0.5));
    range.fire();
    range.transform(floor).rotate_z(std::f32::consts::FRAC_PI_2);
    assert_near(range.frames(1, 60.0).only("dent").position, vec3(-2.0, 2.0, 0.0), 0.01);
    let place = range.players()[0].1;
    assert_near(*place.up(), Vec3::NEG_X, 1e-4);
    assert_eq!(place.scale, Vec3::ONE);

    range.transform(floor).translation.z = 3.0;
    assert_near(range.step(2).only("dent").position, vec3(-2.0, 2.0, 3.0), 0.01);
    range.world_mut().despawn(floor);
    assert_eq!((range.step(2).alive(), range.players().len()), (0, 0));
}

#[test]
fn an_effect_that_would_emit_for_ever_is_stopped() {
    let endless =
        r#"(emitters: [(class: "a", rate: PerSecond(9))], classes: { "a": (lifetime: 0.2) })"#;
    let mut range = Range::new(&[("marks/dust.fx.ron", endless)]);
    range.world_mut().resource_mut::<Impacts>().stop_after = 0.5;
    assert_eq!(range.fire().step(25).players().len(), 1);
    assert_eq!(range.step(20).players().len(), 0);
}

#[test]
fn impacts_that_make_impacts_end_however_they_branch() {
    let table = table_of("fx/shot.fx.ron");
    let mut range = Range::new(&[("impacts.ron", &table)]);
    assert_eq!(range.fire().step(60).born("it"), u64::from(1 + Impacts::MAX_CHAIN));

    let mut range = Range::new(&[("impacts.ron", &table), ("fx/shot.fx.ron", &shot("a", 20))]);
    range.world_mut().resource_mut::<Impacts>().max_players = 30;
    range.fire();
    assert!((0..60).all(|_| range.step(1).players().len() <= 30));
    assert_eq!((range.alive(), range.players().len()), (0, 0));
}

#[test]
fn the_oldest_marks_make_room() {
    let mut range = Range::new(&[]).of_metal();
    range.world_mut().resource_mut::<Impacts>().max_players = 2;
    let dents = range.fire().fire().fire().particles("dent");
    assert_eq!(dents.iter().map(|dent| (dent.age * 60.0).round()).collect::<Vec<_>>(), [9.0, 3.0]);
}

#[test]
fn a_table_that_names_its_own_effect_unloads_with_it() {
    let mut range = Range::new(&[("impacts.ron", &table_of("fx/shot.fx.ron"))]);
    range.fire().step(60).shot = default();
    range.until("all to unload", |game| {
        let world = game.ticks(1).world();
        let tables = world.resource::<Assets<ImpactTable>>().len();
        (tables + world.resource::<Assets<Effect>>().len() == 0).then_some(())
    });
}

#[test]
fn saving_a_table_or_its_effect_changes_the_marks_and_a_broken_save_does_not() {
    let mut range = Range::new(&[]);
    write(range.folder.path(), "impacts.ron", "(kinds: {\n  \"bullet\": [(efects: [])] })");
    let error = range.until("the failure", |game| {
        Some(game.messages::<AssetLoadFailedEvent<ImpactTable>>().pop()?.error.to_string())
    });
    assert!(error.contains("impacts.ron:2:15: unknown field `efects`; did you mean"), "{error}");
    range.fire().only("dust");

    write(range.folder.path(), "impacts.ron", table_of("marks/dent.fx.ron"));
    range.expect_mark("dent");
    write(range.folder.path(), "marks/dent.fx.ron", mark("hole", ""));
    range.expect_mark("hole");
}

#[test]
fn an_effect_plays_with_a_broken_table_until_that_is_mended() {
    let mut range = Range::new(&[("impacts.ron", "(kinds: 3)")]);
    assert_eq!((range.fire().born("it"), range.players().len()), (1, 0));
    write(range.folder.path(), "impacts.ron", TABLE);
    range.expect_mark("dust");
}

#[test]
fn a_table_and_its_clips_keep_to_their_effects_asset_source() {
    let folder = tempfile::tempdir().unwrap();
    fill(folder.path(), &[]);
    let mut app = App::new();
    let source = AssetSourceBuilder::platform_default(folder.path().to_str().unwrap(), None);
    app.register_asset_source("mod", source);
    let mut game = Game::from_app(app, crate::harness::ASSETS, false);
    let shot = game.load("mod://fx/shot.fx.ron");
    game.floor(0.0);
    game.spawn(EffectPlayer::once(shot));
    game.ticks(4).ticks(1).only("dust");
    assert_eq!(game.messages::<ParticleSound>()[0].sound.clips[0].file, "mod://thud.wav");
}
