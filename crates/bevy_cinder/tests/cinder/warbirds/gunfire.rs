//! Tracers and muzzle flashes, which are loaded from their pictures.

use std::f32::consts::FRAC_PI_2;

use super::*;

const FAINT: [u8; 4] = [200, 100, 50, 10];

fn first_texels(game: &mut Game) -> Vec<Vec<u8>> {
    game.playing_effect().pictures().values().map(|pixels| pixels.rgba()[..4].to_vec()).collect()
}

#[test]
fn a_tracer_is_one_round_that_flies_as_its_parameters_say_and_ignores_alpha() {
    let folder = folder_with(&[("TRACER2.TGA", &targa(FAINT))]);
    let mut game = Game::in_folder(&folder, false);
    let player = game.start("TRACER2.TGA");
    for (name, value) in [("speed", 100.0), ("gravity", 2.0), ("length", 4.0), ("width", 0.5)] {
        game.player(player).set_parameter(name, value);
    }
    game.transform(player).rotate_z(-FRAC_PI_2);
    assert_near(game.ticks(60).only("tracer").position, vec3(102.0, -1.0, 0.0), 0.01);
    assert_eq!(game.sole::<Size>().0, vec2(0.5, 4.0));
    assert_eq!(first_texels(&mut game), [[200, 100, 50, 255]]);
    assert_eq!(game.ticks(62).messages::<EffectFinished>().len(), 1);
}

#[test]
fn either_picture_gives_a_whole_flash_that_stays_on_the_barrel() {
    let files: &[(_, &[_])] = &[("muzzel1.tga", &targa(FAINT)), ("Muzzel2.tga", &targa([7; 4]))];
    for (path, _) in files {
        let folder = folder_with(files);
        let mut game = Game::in_folder(&folder, false);
        let player = game.start(path);
        game.ticks(1).transform(player).translation.x = 5.0;
        assert_near(game.ticks(1).only("front").position, Vec3::X * 5.0, 1e-4);
        assert_near(game.only("side").position, vec3(5.0, 0.6, 0.0), 1e-4);
        assert_eq!(first_texels(&mut game), [[7; 4], FAINT]);
        assert_eq!(game.ticks(3).alive(), 0);
    }
}

#[test]
fn a_flash_plays_without_its_other_picture_and_follows_changes_to_it() {
    let folder = folder_with(&[("muzzel1.tga", &targa(FAINT))]);
    let mut game = Game::in_folder(&folder, true);
    game.start("muzzel1.tga");
    assert_eq!(game.ticks(1).alive(), 2);
    for (name, expected) in [("muzzel2.tga", [FAINT, [7; 4]]), ("muzzel1.tga", [[7; 4]; 2])] {
        fs::write(folder.path().join(name), targa([7; 4])).unwrap();
        game.until(name, |game| (first_texels(game) == expected).then_some(()));
    }
}
