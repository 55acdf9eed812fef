use bevy::prelude::*;
use bevy_cinder::{effect::Weight, prelude::*};

use crate::{
    collision::{bullet, hits},
    harness::{Game, assert_near, launch, one_particle, single},
};

/// A character at `x` with two parts in a row along X, each a ball of 0.5 m radius.
fn twins(game: &mut Game, x: f32) -> Entity {
    let part = |x| {
        (
            ParticleCollider::character("flesh"),
            ColliderShape::new(Sphere::new(0.5)),
            Transform::from_xyz(x, 0.0, 0.0),
        )
    };
    game.spawn((
        ParticleCharacter::default(),
        Transform::from_xyz(x, 0.0, 0.0),
        children![part(-1.0), part(1.0)],
    ))
}

fn glass(game: &mut Game, place: Vec3) -> Entity {
    game.spawn((
        ParticleCollider::glass(),
        ColliderShape::new(Cuboid::new(0.1, 2.0, 2.0)),
        Transform::from_translation(place),
    ))
}

#[test]
fn direct_damage_names_the_whole_character_and_can_be_dealt_once() {
    for (once, count) in [(false, 2), (true, 1)] {
        let damage = format!(
            r#"Damage(amount: 7, stun: 3, knockback: -2, once: {once}, details: {{ "quake": "1" }})"#
        );
        let mut game = Game::new();
        let (owner, victim) = (twins(&mut game, 5.0), twins(&mut game, 20.0));
        game.play_with(&bullet(&format!("on: {{ HitCharacter: [{damage}] }}")), |it| {
            it.with_shooter(owner)
        });
        let harms = game.ticks(1).messages::<ParticleDamage>();
        assert_eq!(harms.len(), count);
        let harm = &harms[0];
        assert_eq!(
            (harm.cause, harm.victim, harm.source.owner),
            (DamageCause::Direct, Some(victim), Some(owner))
        );
        assert_eq!((harm.amount, harm.stun, harm.knockback), (7.0, 3.0, Vec3::X * -2.0));
        assert_eq!(harm.details["quake"], "1");
        assert_ne!(harm.hit.as_ref().unwrap().entity, Some(victim));
    }
}

#[test]
fn a_particle_that_is_not_owned_hits_its_shooter() {
    let mut game = Game::new();
    let owner = twins(&mut game, 5.0);
    let class = "owned: false, on: { HitCharacter: [Damage(amount: 1, spares_owner: true), Die] }";
    game.play_with(&bullet(class), |it| it.with_shooter(owner));
    let harm = game.ticks(1).messages::<ParticleDamage>().remove(0);
    assert_eq!((harm.victim, harm.source.owner), (Some(owner), None));
}

#[test]
fn a_blast_hurts_by_distance_and_spares_whom_it_should() {
    let mut game = Game::new();
    let at = |game: &mut Game, place| {
        game.spawn((ParticleCharacter::default(), Transform::from_translation(place)))
    };
    // The hit is at 18.5.
    let (owner, near) = (at(&mut game, vec3(18.5, 1.0, 0.0)), at(&mut game, vec3(18.5, 0.0, 3.0)));
    at(&mut game, vec3(18.5, 0.0, -4.1));
    twins(&mut game, 20.0);
    let pane = glass(&mut game, vec3(18.5, -3.0, 0.0));
    let blast = "Damage(amount: 100, stun: 8, knockback: 2, spares_owner: true, blast: (radius: 4, environment: true))";
    game.play_with(&bullet(&format!("on: {{ HitCharacter: [{blast}, Die] }}")), |it| {
        it.with_shooter(owner)
    });
    let harms = game.ticks(1).messages::<ParticleDamage>();
    let seen: Vec<_> =
        harms.iter().map(|it| (it.cause, it.victim, it.amount.round(), it.stun.round())).collect();
    assert_eq!(
        seen,
        [
            (DamageCause::Blast, Some(near), 25.0, 2.0),
            (DamageCause::Environment, Some(pane), 50.0, 4.0)
        ]
    );
    assert_near(harms[0].knockback, Vec3::Z * 0.5, 1e-3);
    let [blast] = &game.messages::<ParticleBlast>()[..] else { panic!("not one blast") };
    assert_near(blast.centre, Vec3::X * 18.5, 1e-3);
}

#[test]
fn a_shot_can_pass_glass_and_strike_the_wall_behind() {
    let list = r#"HitWall: [Damage(amount: 5), Impact(kind: "shot", weight: Light, lift: 0.5), If("hit.breakable", [EndList]), Shatter(radius: 3, speed: 4), Die]"#;
    let mut game = Game::playing(&bullet(&format!("on: {{ {list} }}"))).0;
    let (far, near) = (glass(&mut game, Vec3::X * 10.0), glass(&mut game, Vec3::X * 18.0));
    let wall =
        (ParticleCollider::solid("brick"), ColliderShape::new(InfinitePlane3d::new(Vec3::NEG_X)));
    let wall = game.spawn((wall, Transform::from_xyz(20.0, 0.0, 0.0)));
    let victims: Vec<_> =
        game.ticks(1).messages::<ParticleDamage>().iter().map(|it| it.victim.unwrap()).collect();
    assert_eq!(victims, [far, near, wall]);
    let impact = game.messages::<ParticleImpact>().remove(2);
    assert_eq!(
        (&*impact.kind, impact.weight, impact.surface.name()),
        ("shot", Weight::Light, "brick")
    );
    assert_near(impact.point, Vec3::X * 19.5, 1e-3);
    let shatter = game.messages::<ParticleShatter>().remove(0);
    assert_eq!((shatter.breakables, shatter.speed), (vec![near], 4.0));
}

#[test]
fn a_stuck_particle_hurts_what_it_is_stuck_to() {
    let mut game = Game::playing(&bullet(
        r#"on: { HitCharacter: [Stick], Update: [If("is.stuck", [Damage(amount: 1)])] }"#,
    ))
    .0;
    let victim = twins(&mut game, 20.0);
    game.ticks(1).messages::<ParticleDamage>();
    let harms = game.ticks(3).messages::<ParticleDamage>();
    assert_eq!(harms.iter().map(|it| it.victim).collect::<Vec<_>>(), [Some(victim); 3]);
}

#[test]
fn a_ball_hits_a_character_that_a_point_would_miss_once_and_at_any_speed() {
    let mut scratch = Game::new();
    let corners = |mesh: Mesh| mesh.triangles().unwrap().map(|it| it.vertices).collect::<Vec<_>>();
    for shape in [
        ColliderShape::new(Sphere::new(0.5)),
        ColliderShape::new(Capsule3d::new(0.5, 2.0)),
        ColliderShape::triangles(corners(Sphere::new(0.5).mesh().ico(4).unwrap())),
    ] {
        let body = scratch.spawn((
            ParticleCollider::character("flesh"),
            shape,
            Transform::from_xyz(3.0, 0.0, 0.0),
        ));
        // It touches when its centre is 1 m from the body's.
        for (side, speed, expected) in [
            (0.6, 6000.0, Some(2.6)),
            (0.6, 6.0, Some(2.6)),
            (0.0, 6.0, Some(2.5)),
            (1.05, 6.0, None),
        ] {
            let emitter = launch(Vec3::Z * side, Vec3::X * speed);
            let player =
                scratch.play(&single(&emitter, "hit_radius: 0.5, on: { HitCharacter: [] }", ""));
            let found = hits(scratch.ticks(62));
            assert_eq!(found.len(), usize::from(expected.is_some()), "{side} {speed}: {found:?}");
            assert!(
                found.iter().zip(expected).all(|(hit, x)| (hit.1 - x).abs() < 0.03),
                "{found:?}"
            );
            scratch.world_mut().despawn(player);
        }
        scratch.world_mut().despawn(body);
    }
}

#[test]
fn sounds_play_once_or_loop_until_they_are_stopped() {
    let class = r#"on: { Create: [Sound("bang"), LoopSound("hum")], Stop: [StopSound] }"#;
    let (mut game, player) = Game::playing(&single("offset: (1, 2, 3)", class, ""));
    let [bang] = &game.ticks(3).messages::<ParticleSound>()[..] else { panic!("not one sound") };
    assert_eq!((&*bang.sound.name, bang.position), ("bang", vec3(1.0, 2.0, 3.0)));
    assert_eq!(game.all::<LoopingSound>()[0].0.as_ref().unwrap().name, "hum");
    game.player(player).stop();
    assert_eq!(game.ticks(1).all::<LoopingSound>(), [LoopingSound(None)]);
}

#[test]
fn a_fly_by_sounds_once_where_it_is_nearest() {
    let class = r#"fly_by: (sound: "whizz", within: 2), on: { HitWall: [Die] }"#;
    for (speed, listener, is_heard) in [
        (20.0, vec3(5.0, 1.0, 0.0), true),
        (6000.0, vec3(5.0, 1.0, 0.0), true),
        (20.0, vec3(5.0, 2.1, 0.0), false),
        (6000.0, vec3(-0.5, 0.0, 0.0), false),
        (6000.0, vec3(7.0, 0.0, 0.0), false),
    ] {
        let mut game = one_particle(&launch(Vec3::ZERO, Vec3::X * speed), class, "");
        glass(&mut game, Vec3::X * 6.0);
        let ear = game.spawn((ParticleListener, Transform::from_translation(listener)));
        let sounds = game.ticks(40).messages::<ParticleSound>();
        assert_eq!(sounds.len(), usize::from(is_heard), "{speed} {listener}");
        for sound in sounds {
            assert_eq!(sound.flew_by, Some(ear));
            assert_near(sound.position, Vec3::X * 5.0, 1e-3);
        }
    }
}
