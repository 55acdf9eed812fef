//! The actions that write variables, and those that set a texture's frame.

use super::*;

/// A game whose `Scale` is `x`.
fn animating(variables: &str, actions: &str) -> Game {
    alone(class("Scale=x").variables(variables).on("Update", actions))
}

#[test]
fn animate_linear_and_accelerated_add_their_rates() {
    assert_close(animating("x=1", "AnimateLinear(x,3)").ticks(30).oni_scale(), 2.5);
    let mut game = animating("x=0 v=1", "AnimateAccelerated(x,v,6)");
    assert_close(game.ticks(60).oni_scale(), 1.0 + 6.0 * 61.0 / 120.0);
}

#[test]
fn animate_random_wanders_between_its_bounds() {
    let mut game = animating("x=15", "AnimateRandom(x,10,20,60)");
    let walk: Vec<_> = (0..300).map(|_| game.ticks(1).oni_scale()).collect();
    assert!(walk.iter().all(|x| (9.0..21.0).contains(x)));
    assert!(walk.windows(2).all(|pair| (pair[0] - pair[1]).abs() <= 1.001));
    assert!(walk.iter().any(|&x| x < 14.0) && walk.iter().any(|&x| x > 16.0));
}

#[test]
fn animate_ping_pong_turns_at_its_bounds_and_loop_begins_again() {
    for (action, expected) in [
        ("AnimatePingPong(x,s,1,3.5,60)", [2.0, 3.0, 3.5, 2.5, 1.5, 1.0, 2.0]),
        ("AnimateLoop(x,1,3.5,60)", [2.0, 3.0, 1.0, 2.0, 3.0, 1.0, 2.0]),
        ("AnimateLoop(x,0.5,3,-60)", [3.0, 2.0, 1.0, 3.0, 2.0, 1.0, 3.0]),
    ] {
        let mut game = animating("x=1 s=0", action);
        expected.into_iter().for_each(|x| assert_close(game.ticks(1).oni_scale(), x));
    }
}

#[test]
fn animate_to_value_stops_there_and_snaps_from_beyond() {
    let mut game = animating("x=0", "AnimateToValue(x,6,2)");
    assert_close(game.ticks(10).oni_scale(), 1.0);
    assert_close(game.ticks(50).oni_scale(), 2.0);
    assert_close(animating("x=9", "AnimateToValue(x,6,2)").ticks(1).oni_scale(), 2.0);
}

#[test]
fn color_interpolate_and_set_variable_write_colours() {
    let it = class("Tint=c Scale=x").variables("c=0/0/0 x=1");
    let it = it.on("Create", "ColorInterpolate(c,255/0/0,0/0/255,0.25)");
    let mut game = alone(it.on("Pulse", "SetVariable(c,0/255/0) SetVariable(x,4)"));
    assert_near(game.ticks(1).one::<Tint>("it").xyz(), vec3(0.75, 0.0, 0.25), 0.01);
    assert_eq!(game.after("Pulse").one::<Tint>("it").xyz(), Vec3::Y);
    assert_close(game.oni_scale(), 4.0);
}

#[test]
fn a_variable_keeps_its_draw_until_recalculate_all_and_a_value_never_does() {
    let mut game = alone(class("Scale=x").variables("x=1..9").on("Pulse", "RecalculateAll"));
    let first = game.ticks(1).oni_scale();
    assert_eq!(game.ticks(5).oni_scale(), first);
    assert_ne!(game.after("Pulse").oni_scale(), first);
    let mut game = alone(class("Scale=1..9"));
    assert_ne!(game.ticks(1).oni_scale(), game.ticks(1).oni_scale());
}

#[test]
fn super_particle_reads_the_power_within_its_bounds() {
    let mut game = animating("x=0", "SuperParticle(x,1,2,0,4)");
    assert_close(game.ticks(1).oni_scale(), 3.0);
    game.change_player(|player| player.set_parameter("power", 5.0));
    assert_close(game.ticks(1).oni_scale(), 4.0);
}

/// A texture of 16 frames, of 10 ticks each.
fn with_frames(flags: &str, it: Class) -> Game {
    let folder = tempfile::tempdir().unwrap();
    let images = "<Image>0.png</Image>".repeat(16);
    let texture =
        format!("<Oni><Texture><Flags>{flags}</Flags><Speed>10</Speed>{images}</Texture></Oni>");
    write(folder.path(), "TXMPt.xml", texture);
    write(folder.path(), "it.xml", it.and("TexGeom=t").xml());
    image::RgbaImage::new(1, 1).save(folder.path().join("0.png")).unwrap();
    let mut game = Game::in_folder(folder.path(), false);
    let effect = game.load("it.xml");
    game.spawn(EffectPlayer::new(effect).with_seed(1));
    game
}

#[test]
fn set_texture_tick_sets_the_clock_of_the_frames() {
    let mut game = with_frames("None", class("HasTextureTick").on("Pulse", "SetTextureTick(72)"));
    assert_eq!(game.ticks(25).one::<Frame>("it").floor(), 2.0);
    assert_eq!(game.after("Pulse").one::<Frame>("it").floor(), 7.0);
}

#[test]
fn random_texture_frame_draws_the_phase_again() {
    let it = class("HasTextureStartTick").on("Pulse", "RandomTextureFrame");
    let mut game = with_frames("AnimUseLocalTime AnimIgnoreGlobalTime", it);
    let first = game.ticks(1).one::<Frame>("it");
    assert_eq!(game.ticks(30).one::<Frame>("it"), first);
    assert_ne!(game.after("Pulse").one::<Frame>("it"), first);
}
