//! The budget, quality and distance, and all that they must leave alone.

use bevy::prelude::*;
use bevy_cinder::{
    effect::Detail,
    prelude::*,
    sim::{EffectSleep, Viewer, Viewers},
};

use crate::harness::{Game, parse, single};

const SPRAY: &str =
    r#"(emitters: [(class: "it", rate: PerSecond(600))], classes: { "it": (lifetime: 9) })"#;

fn crowd(name: &str, count: u32, class: &str) -> String {
    format!(
        r#"(emitters: [(class: "{name}", rate: Once, count: {count})], classes: {{ "{name}": (lifetime: 9, {class}) }})"#
    )
}

fn view_from(game: &mut Game, viewers: &[(f32, f32)]) {
    let viewers = viewers.iter().map(|&(x, zoom)| Viewer { position: Vec3::X * x, zoom });
    game.insert_resource(Viewers(viewers.collect()));
}

#[test]
fn among_equal_priorities_decorative_particles_go_first() {
    let mut game = Game::new();
    game.settings().max_particles = 100;
    for (name, count, class) in [
        ("old", 40, ""),
        ("tinsel", 30, "decorative: true"),
        ("prized", 30, "decorative: true, priority: 1"),
        ("new", 50, ""),
    ] {
        game.play(&crowd(name, count, class));
        game.ticks(1);
    }
    assert_eq!(
        ["old", "tinsel", "prized", "new"].map(|it| game.particles(it).len()),
        [40, 0, 30, 30]
    );
}

#[test]
fn essential_particles_take_any_place_and_keep_it_up_to_a_limit_of_their_own() {
    let mut game = Game::new();
    (game.settings().max_particles, game.settings().max_essential) = (100, 150);
    let hurts = "priority: -5, on: { HitWall: [Damage(amount: 1)] }";
    game.play(&crowd("smoke", 100, "priority: 9"));
    game.ticks(1).play(&crowd("shot", 120, hurts));
    game.ticks(1).play(&crowd("more", 100, "priority: 99"));
    assert_eq!((game.ticks(1).particles("shot").len(), game.alive()), (120, 120));
    game.play(&crowd("runaway", 1000, hurts));
    assert_eq!(game.ticks(1).alive(), 150);
}

#[test]
fn quality_leaves_an_even_share_of_the_same_particles() {
    let play = |quality| {
        let mut game = Game::playing(SPRAY).0;
        game.settings().quality = quality;
        game.ticks(60).particles("it")
    };
    let full = play(1.0);
    assert_eq!(play(0.25), full.iter().step_by(4).cloned().collect::<Vec<_>>());
    assert_eq!((play(7.0), play(0.0)), (full, Vec::new()));
}

#[test]
fn thinning_spares_what_would_be_missed() {
    let ron = r#"(
        emitters: [(class: "flash", rate: Once), (class: "spark", rate: Once, count: 40), (class: "shell", rate: Once, count: 40),
            (class: "star", rate: Once, count: 40), (class: "bolt", rate: Once, count: 40), (class: "asked", start: Manual)],
        classes: { "flash": (), "spark": (), "shell": (on: { Create: [Spawn("puff")] }), "puff": (), "star": (lifetime: inf),
            "bolt": (look: (ribbon: ())), "asked": () })"#;
    let (mut game, player) = Game::playing(ron);
    game.settings().quality = 0.1;
    game.player(player).emit_from(5, 40);
    game.ticks(1);
    let born = ["flash", "spark", "shell", "puff", "star", "bolt", "asked"].map(|it| game.born(it));
    assert!(matches!(born, [1, 4 | 5, 40, 40, 40, 40, 40]), "{born:?}");
}

#[test]
fn emission_halves_as_the_distance_from_the_best_view_doubles() {
    for (viewers, scale, expected) in [
        (&[][..], 1.0, 600),
        (&[(10.0, 1.0)], 1.0, 600),
        (&[(20.0, 1.0)], 1.0, 300),
        (&[(80.0, 1.0), (-40.0, 1.0)], 1.0, 150),
        (&[(80.0, 4.0)], 1.0, 300),
        (&[(80.0, 1.0)], 2.0, 150),
    ] {
        let mut game = Game::new();
        game.play_with(SPRAY, |player| player.with_scale(scale));
        game.settings().thin_beyond = 10.0;
        view_from(&mut game, viewers);
        let born = game.ticks(60).born("it");
        assert!(born.abs_diff(expected) <= 1, "{born} for {viewers:?}");
    }
}

#[test]
fn whatever_an_essential_class_depends_on_is_essential() {
    let mut game = Game::new();
    let classes = r#""it": (emitters: [(class: "lure"), (class: "mine", link: Newest(0))]), "lure": (on: { Die: [Spawn("dust")] }),
        "mine": (seek: (among: Class("flare")), on: { Die: [Damage(amount: 1, blast: ())] }), "dust": ()"#;
    game.play(&format!(r#"(emitters: [(class: "it")], classes: {{ {classes} }})"#));
    game.play(&single(
        "",
        r#"emitters: [(class: "flare"), (class: "smoke")], lifetime: 2"#,
        r#""flare": (), "smoke": ()"#,
    ));
    let classes = game.ticks(1).world().resource::<ParticleClasses>().iter();
    let mut cosmetic: Vec<_> =
        classes.filter(|it| !it.is_essential()).map(|it| it.name()).collect();
    cosmetic.sort_unstable();
    assert_eq!(cosmetic, ["dust", "smoke"]);
}

/// Its smoke fires at odd times, which cut the shell's steps.
const MORTAR: &str = r#"(
    emitters: [(class: "shell", rate: Every((0.05, 0.2)), direction: Cone(degrees: 40), speed: (2, 5)), (class: "smoke", rate: Every((0.001, 0.01)))],
    classes: {
        "shell": (lifetime: 3, motion: Manual, emitters: [(class: "smoke", rate: Every((0.002, 0.02)))],
            on: { Update: [Apply(Gravity(9.8)), Move], HitWall: [Emit([(class: "shard", count: 5, axes: Normal, direction: Cone(degrees: 60), speed: 2)]), Die] }),
        "shard": (detail: High, modifiers: [Gravity(9.8)], on: { HitWall: [Damage(amount: (1, 2)), Die] }),
        "smoke": (decorative: true, detail: High),
    })"#;

#[test]
fn no_setting_or_camera_changes_the_hits_that_the_game_hears_of() {
    let outcome = |set_up: &dyn Fn(&mut Game)| {
        let mut game = Game::new();
        game.floor(-0.5);
        let weapons = ["turok/fx/grenade.kfx", "turok/fx/shotgun.kfx", "turok/fx/rocket.kfx"];
        let mut effects = weapons.map(|path| game.load(path)).to_vec();
        effects.push(game.add(parse(MORTAR)));
        for (seed, effect) in (0..).zip(effects) {
            let aim = Transform::default().looking_to(vec3(0.0, -0.2, -1.0), Vec3::Y);
            let player = EffectPlayer::new(effect).with_seed(seed);
            let player = game.spawn((player, aim, WhenUnseen::Sleep));
            game.world_mut().get_mut::<EffectSleep>(player).unwrap().is_seen = false;
        }
        set_up(&mut game);
        (0..30).for_each(|_| _ = game.ticks(10));
        let hits = game.messages::<ParticleHit>().into_iter().map(|it| (it.point, it.velocity));
        let harms = game.messages::<ParticleDamage>().into_iter().map(|it| (it.point, it.amount));
        ((hits.collect::<Vec<_>>(), harms.collect::<Vec<_>>()), game.born("smoke"))
    };
    let (client, smoke) = outcome(&|_| {});
    assert!(client.0.len() > 100 && client.1.len() > 100 && smoke > 1000);
    let set_ups: [&dyn Fn(&mut Game); 5] = [
        &|game| game.settings().quality = 0.0,
        &|game| game.settings().quality = 0.3,
        &|game| game.settings().detail = Detail::Low,
        &|game| game.settings().max_particles = 20,
        &|game| {
            game.settings().thin_beyond = 1.0;
            view_from(game, &[(30.0, 1.0)]);
        },
    ];
    for (nth, set_up) in set_ups.into_iter().enumerate() {
        let (news, less_smoke) = outcome(set_up);
        assert!(news == client && less_smoke < smoke / 2, "set-up {nth}");
    }
}
