//! A class's options, and names across folders.

use bevy_cinder::effect::Detail;

use super::*;

#[test]
fn a_class_is_left_out_at_the_levels_of_detail_that_it_names() {
    for (level, expected) in [("Never", [1, 1, 1]), ("Medium", [0, 1, 1]), ("Low", [0, 0, 1])] {
        let alive = [Detail::Low, Detail::Medium, Detail::High].map(|detail| {
            let mut game = alone(class(&format!("DisableDetailLevel={level}")));
            game.world_mut().resource_mut::<ParticleSettings>().detail = detail;
            game.ticks(1).alive()
        });
        assert_eq!(alive, expected, "{level}");
    }
}

#[test]
fn a_cutscene_kills_or_expires_the_classes_that_say_so() {
    for (flag, hidden) in
        [("", vec![false]), ("ExpireOnCutscene", vec![true]), ("DieOnCutscene", vec![])]
    {
        let mut game = alone(class(flag).on("Lifetime", "Hide"));
        game.ticks(1).world_mut().write_message(EffectSignal::cutscene());
        let particles = game.ticks(1).each::<Particle>("it");
        assert_eq!(particles.iter().map(Particle::is_hidden).collect::<Vec<_>>(), hidden, "{flag}");
    }
}

#[test]
fn a_child_shares_the_attachment_only_if_both_have_one() {
    let attached = "HasAttachmentMatrix";
    for (root, child, x) in [(attached, attached, 10.0), (attached, "", 0.0), ("", attached, 0.0)] {
        let mut game = play(&[("root", class(root).emitter("it", ONCE)), ("it", class(child))]);
        let player = game.ticks(1).oni_player();
        game.transform(player).translation.x = 1.0;
        assert_close(game.ticks(1).place_of("it").x, x);
    }
}

#[test]
fn the_game_reads_the_ai_radii_in_metres() {
    let mut game = alone(class("AIDodgeRadius=25 AIAlertRadius=60"));
    let id = game.ticks(1).one::<Particle>("it").class();
    let class = &game.world().resource::<ParticleClasses>()[id];
    assert_eq!(
        ["dodge_radius", "alert_radius"].map(|name| class.hint(name)),
        [Some(2.5), Some(6.0)]
    );
}

#[test]
fn the_game_may_replace_a_special_tint() {
    for (share, tint) in [(0.0, Vec3::Z), (1.0, vec3(1.0, 0.5, 1.0))] {
        let mut game = alone(class("UseSpecialTint Tint=c").variables("c=0/0/255"));
        game.change_player(|player| player.set_parameter("special_tint", share));
        game.change_player(|player| player.set_parameter("special_green", 0.5));
        assert_near(game.ticks(1).one::<Tint>("it").xyz(), tint, 1e-4);
    }
}

#[test]
fn a_name_is_found_in_any_folder_of_a_mod() {
    let root = class("").emitter("far", ONCE).emitter("missing", ONCE);
    let mut game = play(&[
        ("root", root),
        ("level1/particles/BINA3RAPfar", class("").emitter("near", ONCE)),
        ("level1/particles/more/BINA3RAPnear", class("")),
    ]);
    assert_eq!((game.ticks(1).alive(), game.count_of("near")), (3, 1));
}
