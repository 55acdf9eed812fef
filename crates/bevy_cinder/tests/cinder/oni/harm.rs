//! What particles ask of the game: damage, glass, impacts and sounds.

use bevy_cinder::effect::Weight;

use super::*;

/// It flies along +X, a unit a tick, and hits all.
fn bullet(it: Class) -> Game {
    let it = it.and("CollideWithWalls CollideWithChars").on("Update", "MoveLine");
    shoot(Vec3::X * 60.0, it, &[])
}

#[test]
fn damage_char_hurts_the_character_that_is_hit_and_no_wall() {
    let it = class("HasDamageOwner").on("HitWall", "Explode").on("HitCharacter", "Explode");
    let mut game = bullet(it.on("Explode", "DamageChar(12,4,-15,3,1,0)"));
    let (owner, victim) = (game.owner_at(Vec3::Z * 9.0), game.character_at(Vec3::X * 5.5, 1));
    game.sheet_at(10.5, default());
    let [damage] = &game.ticks(20).messages::<ParticleDamage>()[..] else { panic!() };
    assert_eq!((damage.victim, damage.source.owner), (Some(victim), Some(owner)));
    assert_eq!((damage.amount, damage.stun, &*damage.kind), (12.0, 4.0, "minor_knockdown"));
    assert_near(damage.knockback, Vec3::X * -1.5, 1e-4);
}

#[test]
fn a_character_is_hurt_once_unless_it_can_hit_multiple() {
    for (rest, times) in [(",0", 1), (",1", 2), ("", 2)] {
        let mut game =
            bullet(class("").on("HitCharacter", &format!("DamageChar(1,0,0,0,0{rest})")));
        let victim = game.character_at(Vec3::X * 5.5, 1);
        let limb = (ParticleCollider::character("flesh"), ColliderShape::new(Sphere::new(0.1)));
        game.spawn((limb, Transform::from_xyz(0.5, 0.0, 0.0), ChildOf(victim)));
        assert_eq!(game.ticks(20).messages::<ParticleDamage>().len(), times, "{rest}");
    }
}

#[test]
fn the_shooter_is_hit_by_what_is_not_self_immune_or_has_no_owner() {
    for (settings, immune, is_hit) in
        [("HasDamageOwner", 1, false), ("HasDamageOwner", 0, true), ("", 1, true)]
    {
        let mut game = bullet(
            class(settings).on("HitCharacter", &format!("DamageChar(1,0,0,0,{immune}) Die")),
        );
        game.owner_at(Vec3::X * 5.5);
        let hurt = game.ticks(20).messages::<ParticleDamage>().len();
        assert_eq!((hurt == 1, game.count_of("it") == 0), (is_hit, is_hit), "{settings} {immune}");
    }
}

#[test]
fn damage_blast_falls_off_and_may_spare_its_owner_and_the_walls() {
    for (rest, amounts) in
        [("0,5,0,0", vec![40.0, 40.0]), ("1,5,1,0", vec![30.0]), ("0,5,1", vec![40.0, 40.0])]
    {
        let mut game =
            alone(class("HasDamageOwner").on("Create", &format!("DamageBlast(40,0,0,20,{rest})")));
        game.owner_at(Vec3::Z * 9.0);
        game.character_at(Vec3::Y * 5.0, 1);
        game.character_at(Vec3::Y * 30.0, 1);
        game.sheet_at(10.0, ParticleCollider::glass());
        let damages = game.ticks(1).messages::<ParticleDamage>();
        assert_eq!(
            damages.iter().map(|it| it.amount.round()).collect::<Vec<_>>(),
            amounts,
            "{rest}"
        );
        assert!(damages.iter().all(|damage| &*damage.kind == "blown_up"));
    }
}

#[test]
fn damage_environment_and_impact_effect_tell_of_the_wall() {
    let it = class("").on("HitWall", "DamageEnvironment(15) ImpactEffect(slug,1)");
    let mut game = bullet(it.on("HitCharacter", "DamageEnvironment(99)"));
    game.character_at(Vec3::X * 5.5, 1);
    let wall = game.sheet_at(10.5, ParticleCollider::solid("stone"));
    let [damage] = &game.ticks(20).messages::<ParticleDamage>()[..] else { panic!() };
    assert_eq!(
        (damage.cause, damage.victim, damage.amount),
        (DamageCause::Environment, Some(wall), 15.0)
    );
    let [impact] = &game.messages::<ParticleImpact>()[..] else { panic!() };
    assert_eq!(
        (&*impact.kind, impact.weight, impact.surface),
        ("slug", Weight::Heavy, "stone".into())
    );
    assert_near(impact.point, Vec3::X * 1.03, 2e-3);
}

#[test]
fn glass_charge_names_the_glass_in_its_radius() {
    let mut game = alone(class("").on("Create", "GlassCharge(40,30)"));
    let near = [25.0, 35.0].map(|x| game.sheet_at(x, ParticleCollider::glass()))[0];
    let [shatter] = &game.ticks(1).messages::<ParticleShatter>()[..] else { panic!() };
    assert_eq!((shatter.speed, shatter.radius, &shatter.breakables[..]), (4.0, 3.0, &[near][..]));
}

fn heard(game: &mut Game) -> Vec<String> {
    game.messages::<ParticleSound>().iter().map(|it| it.sound.name.clone()).collect()
}

#[test]
fn an_impulse_sound_plays_once_and_an_ambient_one_until_it_is_ended() {
    let it = class("").on("Create", "AmbientSound(hum) ImpulseSound(bang)");
    let mut game = alone(it.on("Pulse", "AmbientSound(buzz)").on("Stop", "EndAmbientSound"));
    let looping = |game: &mut Game| game.one::<LoopingSound>("it").0.map(|it| it.name.clone());
    assert_eq!(heard(game.ticks(5)), ["bang"]);
    assert_eq!(looping(&mut game).unwrap(), "hum");
    assert_eq!(looping(game.after("Pulse")).unwrap(), "buzz");
    assert_eq!(looping(game.after("Stop")), None);
}

#[test]
fn a_fly_by_sounds_as_it_passes_the_listener() {
    let mut game = bullet(class("FlyBySoundName=whiz"));
    game.spawn((ParticleListener, Transform::from_xyz(1.05, 1.0, 0.0)));
    assert!(heard(game.ticks(9)).is_empty());
    assert_eq!(heard(game.ticks(9)), ["whiz"]);
}
