//! Hits on walls and characters, and the actions that are skipped at them and after them.

use super::*;

/// It flies along +X, a unit a tick, at a wall 10.5 units off.
fn at_wall(it: Class) -> Game {
    let it = it.and("CollideWithWalls").on("Update", "MoveLine");
    let mut game = shoot(Vec3::X * 60.0, it, &[("mark", mark())]);
    game.sheet_at(10.5, default());
    game
}

#[test]
fn a_hit_has_no_answer_but_its_list() {
    assert_close(at_wall(class("").on("HitWall", "Hide")).ticks(20).place_of("it").x, 20.0);
    assert_close(at_wall(class("")).ticks(20).place_of("it").x, 20.0);
}

#[test]
fn what_is_stuck_neither_moves_nor_spirals_nor_is_killed_by_its_place() {
    let it = class("HasPositionOffset Scale=a").variables("a=0 limit=99");
    let it = it.on("Update", "MoveGravity(0.001) MoveSpiral(a,0,60) KillBeyondPoint(0,limit)");
    let mut game = at_wall(it.on("HitWall", "StickToWall SetVariable(limit,0)"));
    assert_near(game.ticks(30).place_of("it"), Vec3::X * 10.5, 0.05);
    assert_eq!(game.velocity_of("it"), Vec3::ZERO);
    assert_close(game.oni_scale(), 11.0);
}

#[test]
fn a_bounce_that_leaves_it_slow_sticks() {
    let speed = |action| at_wall(class("").on("HitWall", action)).ticks(20).velocity_of("it").x;
    assert_close(speed("Bounce(0.1,1)"), -6.0);
    assert_close(speed("Bounce(0.01,1)"), 0.0);
}

#[test]
fn set_velocity_is_skipped_at_a_hit_even_in_a_list_that_the_hit_raises() {
    let it =
        class("").on("HitWall", "SetVelocity(1,1,0) Explode").on("Explode", "SetVelocity(2,1,0)");
    let mut game = at_wall(it);
    assert_close(game.ticks(20).velocity_of("it").x, 60.0);
    assert_close(game.after("Explode").velocity_of("it").x, 2.0);
}

#[test]
fn chop_cuts_it_back_as_it_sinks_and_then_it_does_no_more() {
    let it = class("DisplayType=Beam Scale=5 XOffset=-1 Lifetime=9").emitter("mark", "");
    let it = it.on("HitWall", "EmitParticles(0,1) Chop EmitParticles(0,1)").on("Lifetime", "Show");
    let mut game = at_wall(it.on("Pulse", "SetLifetime(9) EmitParticles(0,1)"));
    game.sheet_at(12.5, default());
    assert_eq!(game.ticks(10).one::<Cropping>("it").right, 0.0);
    assert_close(game.ticks(4).after("Pulse").one::<Cropping>("it").right, 0.45);
    assert_eq!((game.ticks(6).count_of("it"), game.born("mark")), (0, 1));
}

#[test]
fn collision_effect_is_lifted_and_turned_as_it_says() {
    let slant = vec3(0.6, 0.8, 0.0);
    let launch =
        format!("{ONCE} Direction=Offset(0.6,0.8,0) Speed=Uniform(100) Orientation=Velocity");
    let reflected = slant.reflect(Vec3::X);
    for (rest, heading) in [(",0", slant), (",1", -slant), (",2", reflected), ("", Vec3::NEG_X)] {
        let it = mark().and("CollideWithWalls").on("Update", "MoveLine");
        let it = it.on("HitWall", &format!("CollisionEffect(mark,2{rest}) Die"));
        let mut game =
            play(&[("gun", class("").emitter("it", &launch)), ("it", it), ("mark", mark())]);
        game.sheet_at(4.5, default());
        assert_near(game.ticks(10).place_of("mark"), vec3(2.5, 6.0, 0.0), 0.05);
        assert_near(game.heading_of("mark"), heading, 1e-3);
    }
}

#[test]
fn collision_effect_attaches_to_the_character_if_asked() {
    for (attach, y) in [(0, 0.0), (1, 5.0)] {
        let it = class("CollideWithChars").on("Update", "MoveLine");
        let it = it.on("HitCharacter", &format!("CollisionEffect(mark,0,3,{attach}) Die"));
        let mut game = shoot(Vec3::X * 60.0, it, &[("mark", mark().and("HasAttachmentMatrix"))]);
        let victim = game.character_at(Vec3::X * 5.5, 1);
        game.ticks(10).transform(victim).translation.y = 0.5;
        assert_near(game.ticks(2).place_of("mark"), vec3(4.5, y, 0.0), 0.05);
    }
}

#[test]
fn stop_if_breakable_lets_a_bullet_through_glass() {
    let mut game = at_wall(class("").on("HitWall", "StopIfBreakable StickToWall"));
    game.sheet_at(4.5, ParticleCollider::glass());
    assert_near(game.ticks(20).place_of("it"), Vec3::X * 10.5, 0.05);
}

#[test]
fn a_character_is_hit_by_a_ball_of_the_collision_radius_unless_that_is_hidden() {
    for (settings, alive) in [
        ("CollideWithChars", 1),
        ("CollideWithChars CollisionRadius=1.5", 0),
        ("CollideWithChars CollisionRadius=1.5 InitiallyHidden", 1),
        ("CollisionRadius=1.5", 1),
    ] {
        let it = class(settings).on("Update", "MoveLine").on("HitCharacter", "Die");
        let mut game = shoot(Vec3::X * 60.0, it, &[]);
        game.character_at(vec3(6.0, 2.0, 0.0), 1);
        assert_eq!(game.ticks(20).count_of("it"), alive, "{settings}");
    }
}

#[test]
fn decals_from_hits_are_turned_at_random() {
    let gun = class("")
        .emitter("it", &format!("{ONCE} Copies=2 Direction=Offset(1,0,0) Speed=Uniform(60)"));
    let it = class("HasVelocity CollideWithWalls").on("Update", "MoveLine");
    let it = it.on("HitWall", "CollisionEffect(hole) XXXCreateDecal XXSoundVolume Die");
    let mut game =
        play(&[("gun", gun), ("it", it), ("hole", class("DisplayType=Decal HasDecalState"))]);
    game.sheet_at(4.5, default());
    let rolls = game.ticks(10).each::<Roll>("hole");
    assert!(rolls.len() == 2 && rolls[0] != rolls[1], "{rolls:?}");
}
