//! Cases worked out by hand from the readings in the manual, in feet and seconds.

use bevy_cinder::WarBirdsGroups;

use super::*;

/// Later statements win, so a test adds its own to these.
const SMOKE: &str = "ON EMITSHAPE SPHERE PARAMS (10,10,5) VELOCITY (0,0,20) VARIANCE 0.2
    PARTICLES 25 RATE 0.444 LIFE 10 SIZE 9 GROWTH 6 AUTOSIZE FADE COLOR (0.6,0.6,0.6,1)
    PALMODE LINEAR PALETTE grey PALSTART 80
    MATRIX 1 (0,0.707107,-0.707107) MATRIX 2 (0,0.707107,0.707107)";
const SPRAY: &str = "ON TYPE BURST POSITION (0,0,-1) VELOCITY (0,0,150) VARIANCE 0.2
    ANGVELOCITY (0,0,0.5) ANGVARIANCE 0.9 PARTICLES 11 LIFE 4 SIZE 2 GROWTH 20 AUTOSIZE FADE
    SELFILLUMSCALE 0.3";
const GREY: &str = "PALETTE grey { TYPE RGBATEST INDEX 0 (0,0,0,0) INDEX 255 (255,255,255,0) }";
const GRAVITY: &str =
    "ATTRACTOR down { ON PARAMS (20,20,20) DIRECTION (0,0,1) STRENGTH 200 RANGE 2000 }";
const ONE_STEADY: &str = "PARTICLES 1 VARIANCE 0";

fn smoke(statements: &str, mode: &str) -> Game {
    running(&format!("{GREY} EMITTER it {{ {SMOKE} {statements} }}"), mode)
}

fn spray(statements: &str, attractor: &str, mode: &str) -> Game {
    running(&format!("EMITTER it {{ {SPRAY} {statements} }} {attractor}"), mode)
}

/// Also checks that it ends within a tick of `expected` seconds.
fn births_until_finished(game: &mut Game, expected: f32) -> u64 {
    let ticks = (1..2000).find(|_| !game.ticks(1).messages::<EffectFinished>().is_empty());
    let seconds = ticks.expect("it never finishes") as f32 / 60.0;
    assert!((-0.001..1.0 / 60.0).contains(&(seconds - expected)), "it ends at {seconds}");
    game.born("it")
}

/// Whether it takes the scene's light, and the share that shows without any.
fn light(game: &mut Game) -> (bool, f32) {
    let look = game.playing_effect().def().classes["it"].look.clone().unwrap();
    (look.is_lit(), look.self_illumination)
}

#[test]
fn a_looping_stream_is_evenly_spaced_and_stays_under_its_cap() {
    let mut game = smoke("", "LOOP");
    assert_eq!(game.ticks(300).alive(), 12);
    for (nth, puff) in game.particles("it").iter().enumerate() {
        assert!((5.0 - puff.age - 0.444 * nth as f32).abs() < 1e-3, "{puff:?}");
    }
    assert_eq!((game.ticks(294).alive(), game.ticks(12).alive()), (23, 22));
    assert_eq!((0..600).map(|_| game.ticks(1).alive()).max(), Some(23));
}

#[test]
fn smoke_rises_grows_and_fades() {
    let mut game = smoke(ONE_STEADY, "ONESHOT");
    let first = game.ticks(1).only("it");
    let birthplace = first.position - first.velocity * first.age;
    assert_near(in_feet(game.ticks(299).only("it").position - birthplace), Vec3::Z * 100.0, 0.01);
    assert_close(game.sole::<Size>().x / FOOT, 39.0);
    assert_close(game.sole::<Tint>().w, 0.5);
    assert_eq!(light(&mut game), (true, 0.0));
}

#[test]
fn a_palette_is_stepped_through_and_its_test_alpha_hides_nothing() {
    let mut game = smoke(ONE_STEADY, "ONESHOT");
    // The first tick is already four entries on from 80.
    for (ticks, index) in [(1, 84.0), (14, 144.0), (15, 208.0), (12, 255.0), (258, 255.0)] {
        assert_close(game.ticks(ticks).sole::<Tint>().x / 0.6 * 255.0, index);
    }
    assert_close(game.sole::<Tint>().w, 0.5);
}

#[test]
fn the_matrix_turns_the_shape_and_leaves_the_velocity_upward() {
    let mut game = smoke("TYPE BURST PARTICLES 4000 EMITSHAPE BOX PARAMS (0,0,5)", "ONESHOT");
    let puffs = game.ticks(1).particles("it");
    let offsets = puffs.iter().map(|puff| in_feet(puff.position - puff.velocity * puff.age));
    assert_near(
        offsets.max_by(|a, b| a.z.total_cmp(&b.z)).unwrap(),
        vec3(0.0, -3.536, 3.536),
        0.01,
    );
    let velocities = puffs.iter().map(|puff| in_feet(puff.velocity));
    assert!(velocities.clone().all(|velocity| (16.0..=24.0).contains(&velocity.length())));
    assert_near(velocities.sum::<Vec3>() / 4000.0, Vec3::Z * 20.0, 0.1);
}

#[test]
fn spray_follows_an_exact_arc_at_any_step() {
    for speed in [1.0, 0.5, 3.0] {
        let mut game = spray(ONE_STEADY, GRAVITY, "ONESHOT");
        let world = game.world_mut();
        world.query::<&mut EffectPlayer>().single_mut(world).unwrap().speed = speed;
        let mut after = |ticks: f32| {
            let drop = game.ticks((ticks / speed) as u32).only("it");
            (in_feet(drop.position).z, game.sole::<Size>().x / FOOT, game.sole::<Tint>().w)
        };
        assert_close(after(45.0).0, 55.25);
        assert_close(after(45.0).0, -1.0);
        let (_, size, alpha) = after(30.0);
        assert_close(size, 42.0);
        assert_close(alpha, 0.5);
        assert_close(after(60.0).0, -451.0);
        assert_eq!(light(&mut game), (true, 0.3));
    }
}

#[test]
fn variance_fills_its_range_of_speeds_angles_and_spins() {
    let mut game = spray("PARTICLES 4000", "", "ONESHOT");
    let velocities: Vec<_> =
        game.ticks(60).all::<Velocity>().iter().map(|v| in_feet(v.0)).collect();
    let fills = |values: Vec<f32>, low: f32, high: f32| {
        let least = values.iter().copied().fold(f32::MAX, f32::min);
        let most = values.iter().copied().fold(f32::MIN, f32::max);
        assert!(least > low - 0.01 && most < high + 0.01, "{least} to {most}");
        assert!(most - least > 0.95 * (high - low), "{least} to {most}");
    };
    fills(velocities.iter().map(|v| v.length()).collect(), 120.0, 180.0);
    fills(velocities.iter().map(|v| v.angle_between(Vec3::Z).to_degrees()).collect(), 0.0, 11.54);
    fills(game.all::<Roll>().iter().map(|roll| roll.0).collect(), 0.05, 0.95);
}

#[test]
fn a_burst_fires_once_for_ever_or_for_a_time() {
    assert_eq!(births_until_finished(&mut spray("", GRAVITY, "ONESHOT"), 4.0), 11);
    assert_eq!(births_until_finished(&mut spray("", GRAVITY, "DURATION 2.5"), 6.0), 33);
    let mut game = spray("", GRAVITY, "LOOP");
    assert_eq!((game.ticks(210).alive(), game.ticks(420).alive()), (44, 44));
}

#[test]
fn a_one_shot_stream_stops_after_its_count() {
    let mut game = smoke("", "ONESHOT");
    assert_eq!((game.ticks(639).born("it"), game.ticks(1).born("it")), (24, 25));
    assert_eq!(births_until_finished(&mut game, 20.656 - 640.0 / 60.0), 25);
}

#[test]
fn dampen_halves_the_speed_each_second_and_decay_halves_the_life() {
    let mut game = running("EMITTER it { ON VELOCITY (100,0,0) DAMPEN 0.5 LIFE 10 DECAY 2 }", "");
    assert_close(in_feet(game.ticks(120).only("it").velocity).x, 25.0);
    assert_eq!((game.ticks(179).alive(), game.ticks(1).alive()), (1, 0));
}

#[test]
fn an_animation_wraps_round_its_grid() {
    let mut game = running("EMITTER it { ON PANEL 4x4 IMAGE 14 FRAMERATE 10 }", "");
    assert_eq!(game.ticks(51).sole::<Frame>().floor(), 6.0);
}

#[test]
fn a_plane_pulls_the_same_way_on_both_sides_as_far_as_its_range() {
    for (place, pull) in [("2010,0,0", -200.0), ("2011,0,0", 0.0), ("0,0,-50", -200.0)] {
        let mut game = running(&format!("EMITTER it {{ ON POSITION ({place}) }} {GRAVITY}"), "");
        assert_near(in_feet(game.ticks(1).only("it").velocity) * 60.0, Vec3::Z * pull, 0.01);
    }
}

#[test]
fn a_weapons_own_group_replaces_the_default() {
    let folder = folder_with(&[
        ("EFFECTS.EF3", b"GROUP flak { PSYS small } GROUP WP149Air { PSYS large { ONESHOT } }"),
        ("EF3.WWM", b"EMITTER small { ON } EMITTER large { ON }"),
    ]);
    for (weapon, context, class) in
        [(149, "air", "large"), (150, "air", "small"), (149, "sea", "small")]
    {
        let mut game = Game::in_folder(&folder, false);
        let groups: Handle<WarBirdsGroups> =
            game.world().resource::<AssetServer>().load("EFFECTS.EF3");
        let effect = game.until("the groups", |game| {
            let groups = game.world().resource::<Assets<WarBirdsGroups>>().get(&groups)?;
            assert_eq!(groups.for_weapon(150, context, "absent"), None);
            groups.for_weapon(weapon, context, "FLAK")
        });
        game.spawn(EffectPlayer::once(effect));
        assert_eq!((game.ticks(1).alive(), game.born(class)), (1, 1));
    }
}
