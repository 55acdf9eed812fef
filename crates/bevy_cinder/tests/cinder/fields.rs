use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_cinder::{
    effect::{Controller, Cycle, Scalar},
    prelude::*,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::harness::{Game, assert_near, launch, one_particle, parse, single, write};

const PLACE: Vec3 = vec3(3.0, -4.0, 0.0);

/// Particles that forces act on but do not move, with a velocity of (2, 2, 0).
fn probes(emitter: &str, fields: &str) -> String {
    single(emitter, &format!("lifetime: 9, motion: Manual, fields: [{fields}]"), "")
}

#[test]
fn each_kind_acts_alike_in_an_effect_and_on_an_entity() {
    let (start, kept) = (vec3(2.0, 2.0, 0.0), (-1f32).exp());
    for (field, expected) in [
        ("kind: Attractor, strength: 5", start + vec3(-3.0, 4.0, 0.0)),
        ("kind: Attractor, strength: 5, decay: 0.2", start + vec3(-3.0, 4.0, 0.0) * kept),
        ("kind: Radial, strength: 30, attenuation: 1", start + vec3(3.0, -4.0, 0.0)),
        (
            "kind: Radial, strength: 40, attenuation: 1.5, inner_range: 2",
            start + vec3(3.0, -4.0, 0.0),
        ),
        ("kind: Radial, strength: 5, attenuation: 1, inner_range: 6, range: 7", start + PLACE),
        ("kind: Radial, strength: 10, attenuation: 1, inner_range: 4, range: 6", start + PLACE),
        ("kind: Radial, strength: 5, position: (3, 0, 0)", start - Vec3::Y * 5.0),
        ("kind: Radial, position: (3, -4, 0)", start),
        ("kind: Directional, decay: 0.25", start + Vec3::Y * kept),
        ("kind: Directional, active: 0", start),
        ("kind: Bomb(Cylindrical)", start + Vec3::X),
        ("kind: Bomb(Planar)", start - Vec3::Y),
        (
            "kind: Bomb(Planar), active: Keyed(keys: [(0, 0), (0.25, 1), (0.75, 0)])",
            start - Vec3::Y / 2.0,
        ),
        ("kind: Directional, strength: Keyed(keys: [(0, 0), (1, 6)])", start + Vec3::Y * 3.0),
        ("kind: Vortex", start - Vec3::Z),
        ("kind: Drag", start * kept),
        ("kind: AxialDrag", vec3(2.0, 2.0 * kept, 0.0)),
        ("kind: Air(friction: 1), strength: 7, attenuation: 9", Vec3::Y * 7.0),
        ("kind: Air(friction: 1, component_only: true), strength: 1", start),
        ("kind: Air(friction: 1, spread: 40), strength: 5, axis: (0, -1, 0)", PLACE),
        ("kind: Air(friction: 1, spread: 35), strength: 5, axis: (0, -1, 0)", start),
    ] {
        let (own, bare) = (
            probes(&launch(PLACE, start), &format!("({field})")),
            probes(&launch(PLACE, start), ""),
        );
        let mut placed = Game::playing(&bare).0;
        placed.spawn(ParticleField::new(parse(&own).classes["it"].fields[0].clone()));
        for mut game in [Game::playing(&own).0, placed] {
            let velocity = game.ticks(60).only("it").velocity;
            assert!(velocity.abs_diff_eq(expected, 1e-3), "{field}: {velocity}");
        }
    }
}

#[test]
fn a_field_moves_and_turns_with_what_carries_it() {
    let turned = Transform::from_xyz(0.0, 0.0, 9.0)
        .with_rotation(Quat::from_rotation_z(-90f32.to_radians()));
    for (world_axes, expected) in [(false, Vec3::X), (true, Vec3::Y)] {
        let field =
            format!("(kind: Directional, position: (0, 2, 0), range: 1, world_axes: {world_axes})");
        let mut own = Game::new();
        own.play_with(&probes("speed: 0, offset: (0, 2, 0)", &field), |player| (player, turned));
        assert_near(own.ticks(60).only("it").velocity, expected, 1e-4);

        let mut game = Game::playing(&probes("speed: 0, offset: (2, 0, 9)", "")).0;
        let field = ParticleField::new(parse(&probes("", &field)).classes["it"].fields[0].clone());
        let parent = game.spawn((Transform::default(), children![field]));
        assert_eq!(game.ticks(60).only("it").velocity, Vec3::ZERO);
        *game.transform(parent) = turned;
        assert_near(game.frames(60, 60.0).only("it").velocity, expected, 1e-4);
    }
}

#[test]
fn moving_air_drags_particles_in_its_wake() {
    let mut game = Game::playing(&probes("speed: 0", "")).0;
    let kind = FieldKind::Air {
        friction: 1.0.into(),
        inherit_velocity: 0.5.into(),
        spread: None,
        component_only: false,
    };
    let air = game.spawn(ParticleField::new(Field::new(kind, 0.0)));
    game.ticks(1).transform(air).translation.x = 1.0;
    assert_near(game.ticks(1).only("it").velocity, Vec3::X * 30.0, 1e-3);
}

#[test]
fn layers_choose_what_a_field_reaches() {
    for (class, player, pushed) in [
        ("", None, false),
        ("layers: [1, 5]", None, true),
        ("", Some(Layers::only(5)), true),
        ("layers: [5]", Some(Layers::NONE), false),
        ("layers: []", Some(Layers::ALL), false),
    ] {
        let (mut game, entity) = Game::playing(&single("speed: 0", class, ""));
        game.player(entity).layers = player;
        game.spawn(ParticleField::new(Field::new(FieldKind::Directional, 1.0)).on(Layers::only(5)));
        assert_eq!(game.ticks(5).only("it").velocity.y > 0.0, pushed, "{class} {player:?}");
    }
}

#[test]
fn a_placed_field_can_be_changed_disabled_broken_and_removed() {
    let mut game = Game::playing(&probes("speed: 0", "")).0;
    let field = game.spawn(ParticleField::new(Field::new(FieldKind::Directional, 60.0)));
    let gain = |game: &mut Game| {
        let before = game.ticks(1).only("it").velocity.y;
        (game.ticks(1).only("it").velocity.y - before).round()
    };
    assert_eq!(gain(&mut game), 1.0);
    for (strength, expected) in [
        (Scalar::formula("age").unwrap(), 0.0),
        (f32::NAN.into(), 0.0),
        (Controller::new([(0.0, 180.0)], Cycle::Loop).into(), 3.0),
    ] {
        game.world_mut().get_mut::<ParticleField>(field).unwrap().strength = strength;
        assert_eq!(gain(&mut game), expected);
    }
    game.world_mut().entity_mut(field).insert(Disabled);
    assert_eq!(gain(&mut game), 0.0);
    game.world_mut().entity_mut(field).remove::<Disabled>();
    assert_eq!(gain(&mut game), 3.0);
    game.world_mut().despawn(field);
    assert_eq!(gain(&mut game), 0.0);
}

#[test]
fn many_fields_of_mixed_ranges_each_reach_exactly_what_is_within_them() {
    for origin in [Vec3::ZERO, Vec3::splat(-3000.0)] {
        let mut game = Game::new();
        let cloud = probes("speed: 0, count: 3000, shape: Box(20, 20, 20)", "");
        game.play_with(&cloud, |player| (player, Transform::from_translation(origin)));
        let mut random = StdRng::seed_from_u64(1);
        let fields: Vec<_> = (0..200)
            .map(|nth| {
                let centre = origin + Vec3::from(random.random::<[f32; 3]>()) * 20.0 - 10.0;
                (centre, [0.0, 0.3, 1.0, 1.5, 2.0, 1.0, 1.0, 1.0, 1.0, 14.0][nth % 10])
            })
            .collect();
        for &(centre, range) in &fields {
            let field = Field::new(FieldKind::Directional, 60.0).within(range);
            game.spawn((ParticleField::new(field), Transform::from_translation(centre)));
        }
        for particle in game.ticks(1).particles("it") {
            let within =
                fields.iter().filter(|(centre, range)| centre.distance(particle.position) < *range);
            assert_eq!(particle.velocity.y.round(), within.count() as f32);
        }
    }
}

#[test]
fn turbulence_holds_each_particles_push_until_it_is_drawn_again() {
    let mut game = Game::playing(&probes(
        "speed: 0, count: 400",
        "(kind: Turbulence(frequency: 2), strength: 60)",
    ))
    .0;
    let mut push_after = |ticks| {
        let before = game.ticks(ticks).all::<Velocity>();
        let after = game.ticks(1).all::<Velocity>();
        after.iter().zip(before).map(|(after, before)| after.0 - before.0).collect::<Vec<_>>()
    };
    let (first, same, next) = (push_after(1), push_after(20), push_after(20));
    for ((first, same), next) in first.iter().zip(same).zip(next) {
        assert!(
            (first.length() - 1.0).abs() < 1e-3
                && first.distance(same) < 1e-3
                && first.distance(next) > 1e-3
        );
    }
    assert!(first.iter().sum::<Vec3>().length() < 50.0);
}

#[test]
fn curl_noise_is_smooth_has_no_divergence_and_changes_with_time() {
    const GAP: f32 = 0.01;
    let curl = "(kind: CurlNoise(size: 2, frequency: 1, detail: 1), strength: 60)";
    let push = |at: Vec3| {
        one_particle(&launch(at, Vec3::ZERO), &format!("fields: [{curl}]"), "")
            .ticks(1)
            .only("it")
            .velocity
    };
    for at in [vec3(0.3, 1.7, -2.0), vec3(-9.0, 4.0, 0.5)] {
        let slopes =
            Vec3::AXES.map(|axis| (push(at + axis * GAP) - push(at - axis * GAP)) / (2.0 * GAP));
        let (divergence, steepness) =
            (slopes[0].x + slopes[1].y + slopes[2].z, slopes.map(Vec3::length));
        assert!(divergence.abs() < 0.01, "{divergence}");
        assert!((0.5..10.0).contains(&steepness.iter().sum::<f32>()), "{steepness:?}");
    }
    let mut game = Game::playing(&probes("speed: 0, count: 2000, shape: Box(50, 50, 50)", curl)).0;
    let first = game.ticks(1).all::<Velocity>();
    let energy = first.iter().map(|push| push.length_squared()).sum::<f32>() / 2000.0;
    assert!((0.9..1.1).contains(&energy), "{energy}");
    let before = game.ticks(40).all::<Velocity>()[0];
    assert!((game.ticks(1).all::<Velocity>()[0].0 - before.0).distance(first[0].0) > 0.1);
}

#[test]
fn a_particle_born_late_in_a_tick_feels_the_games_fields_in_that_tick() {
    let mut game = one_particle(
        "speed: 0",
        r#"layers: [], emitters: [(class: "b", rate: Once, speed: 0)]"#,
        r#""b": ()"#,
    );
    game.spawn(ParticleField::new(Field::new(FieldKind::Directional, 60.0)));
    assert_near(game.ticks(1).only("b").velocity, Vec3::Y, 1e-4);
}

#[test]
fn an_effect_within_an_effect_has_its_fields_and_its_time_around_itself() {
    let blast = r#"(
        emitters: [(class: "shell", rate: Once, count: "1 + (time < 0.1)", offset: (1, 0, 0), speed: 0)],
        classes: {
            "shell": (motion: Still, emitters: [(class: "debris", rate: Once, delay: 0.25, offset: (1, 0, 0), speed: 0)]),
            "debris": (motion: Manual, fields: [(kind: Bomb(Spherical), strength: 4, range: 2.5, active: "time < 0.505")]),
        },
    )"#;
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "blast.fx.ron", blast);
    let rocket = single("speed: 30", r#"on: { Die: [Spawn("blast.fx.ron")] }"#, "");
    write(folder.path(), "rocket.fx.ron", rocket);
    for (path, delay) in [("blast.fx.ron", 0), ("rocket.fx.ron", 60)] {
        let mut game = Game::in_folder(folder.path(), false);
        let effect = game.load(path);
        game.spawn(EffectPlayer::new(effect));
        let debris = game.ticks(delay + 45).particles("debris");
        assert_eq!(debris.len(), 2, "{path}");
        assert_near(debris[0].velocity, Vec3::X, 1e-3);
    }
}

#[test]
fn an_origin_stays_where_it_was_set_unless_an_attached_particle_set_it() {
    for (origin, attached, pull) in [
        ("Player", false, vec3(0.0, 1.0, 0.0)),
        ("Host", false, vec3(-1.0, 0.0, 0.0)),
        ("Host", true, vec3(0.0, 1.0, 0.0)),
        ("Birth", true, Vec3::ZERO),
    ] {
        let host = format!(
            r#"attached: {attached}, emitters: [(class: "b", rate: Once, offset: (1, 0, 0), speed: 0)]"#
        );
        let child = format!(
            r#""b": (motion: Manual, origin: {origin}, fields: [(strength: 60, active: "age > 0.02")])"#
        );
        let (mut game, player) = Game::playing(&single("speed: 0", &host, &child));
        game.ticks(1).transform(player).translation = vec3(1.0, 3.0, 0.0);
        assert_near(game.ticks(1).only("b").velocity, pull, 1e-4);
    }
}
