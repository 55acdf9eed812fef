//! Picking one effect of a file.

use bevy_cinder::WarBirdsGroups;

use super::*;

const FILES: &[(&str, &[u8])] = &[
    ("EFFECTS.EF3", b"GROUP flak { PSYS small } GROUP BigHit { PSYS large }"),
    ("EF3.WWM", b"EMITTER small { ON } EMITTER large { ON }"),
    ("mine.fx.ron", br#"(emitters: [(class: "EFFECTS.EF3#BIGHIT", rate: Once)])"#),
];

#[test]
fn a_label_picks_a_group_or_a_system() {
    for (path, class) in [
        ("EFFECTS.EF3", "small"),
        ("EFFECTS.EF3#BigHit", "large"),
        ("EFFECTS.EF3#bighit", "large"),
        ("EF3.WWM#large", "large"),
        ("mine.fx.ron", "large"),
    ] {
        assert_eq!(playing(path, FILES).ticks(2).born(class), 1, "{path}");
    }
}

#[test]
fn a_wrong_label_lists_the_right_ones() {
    let folder = folder_with(FILES);
    let mut game = Game::in_folder(&folder, false);
    let effect = game.request("EFFECTS.EF3#nope");
    let error = game.wait_for(&effect).unwrap_err();
    assert!(["nope", "flak", "BigHit"].iter().all(|label| error.contains(label)), "{error}");
}

#[test]
fn an_override_that_is_saved_while_the_game_runs_takes_over() {
    let folder = folder_with(FILES);
    let mut game = Game::in_folder(&folder, true);
    let groups: Handle<WarBirdsGroups> = game.world().resource::<AssetServer>().load("EFFECTS.EF3");
    let mut expect = |class: &str| {
        game.until(class, |game| {
            let world = game.world();
            let groups = world.resource::<Assets<WarBirdsGroups>>().get(&groups)?;
            let effect =
                world.resource::<Assets<Effect>>().get(&groups.for_weapon(7, "air", "flak")?)?;
            effect.def().classes.contains_key(class).then_some(())
        });
    };
    expect("small");
    write(folder.path(), "EFFECTS.EF3", [FILES[0].1, b"GROUP wp7air { PSYS large }"].concat());
    expect("large");
    write(folder.path(), "EF3.WWM", "PSYS large { EMITTER larger { ON } }");
    expect("larger");
}
