//! Saving files under a real file watcher.

use std::{fs, io::Cursor};

use bevy::{asset::AssetLoadFailedEvent, prelude::*};
use bevy_cinder::prelude::*;
use image::{ImageFormat, Rgba, RgbaImage};
use tempfile::TempDir;

use crate::harness::{Game, write};

#[derive(Resource, Default)]
struct Failures(Vec<String>);

struct Studio {
    folder: TempDir,
    game: Game,
}

impl Studio {
    /// Plays `path` among these files.
    fn new(path: &str, files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| write(folder.path(), name, text));
        let mut game = Game::in_folder(folder.path(), true);
        let note = |mut events: MessageReader<AssetLoadFailedEvent<Effect>>,
                    mut failures: ResMut<Failures>| {
            failures.0.extend(events.read().map(|event| event.error.to_string()));
        };
        game.init_resource::<Failures>().add_systems(Update, note);
        let effect = game.request(path);
        game.world_mut().spawn(EffectPlayer::new(effect));
        Self { folder, game }
    }

    fn save(&mut self, name: &str, content: impl AsRef<[u8]>) -> &mut Self {
        write(self.folder.path(), name, content);
        self
    }

    /// Waits until the living particles have exactly these widths.
    fn expect_widths(&mut self, expected: &[f32]) -> &mut Self {
        self.game.until(&format!("widths of {expected:?}"), |game| {
            let mut widths: Vec<_> =
                game.ticks(1).all::<Size>().iter().map(|size| size.x).collect();
            widths.sort_by(f32::total_cmp);
            (widths.len() == expected.len()
                && widths.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3))
            .then_some(())
        });
        self
    }

    fn expect_failure(&mut self, place: &str) -> &mut Self {
        let failed = |game: &mut Game| {
            game.world().resource::<Failures>().0.iter().any(|error| error.contains(place))
        };
        self.game.until(place, |game| failed(game).then_some(()));
        self
    }
}

/// One lasting particle of this width, which spawns `child` if there is one.
fn effect(class: &str, width: f32, child: &str) -> String {
    format!(
        r#"(emitters: [(class: "{class}", rate: Once)],
            classes: {{ "{class}": (lifetime: inf, look: (size: {width}), on: {{ Start: [Spawn("{child}")] }}) }})"#
    )
}

const BROKEN: &str = "(\n  classes: oops,\n)";

#[test]
fn an_edit_shows_a_broken_save_keeps_the_last_good_one_and_a_fix_recovers() {
    let mut studio = Studio::new("a.fx.ron", &[("a.fx.ron", &effect("a", 1.0, ""))]);
    studio.expect_widths(&[1.0]).save("a.fx.ron", effect("a", 2.0, "")).expect_widths(&[2.0]);
    let playing = studio.game.entities();
    studio.save("a.fx.ron", BROKEN).expect_failure("a.fx.ron:2:12").expect_widths(&[2.0]);
    assert_eq!(studio.game.entities(), playing);
    studio.save("a.fx.ron", effect("a", 3.0, "")).expect_widths(&[3.0]);
}

#[test]
fn a_save_by_renaming_counts() {
    let mut studio = Studio::new(
        "a.fx.ron",
        &[("a.fx.ron", &effect("a", 1.0, "")), ("draft", &effect("a", 2.0, ""))],
    );
    studio.expect_widths(&[1.0]);
    fs::rename(studio.folder.path().join("draft"), studio.folder.path().join("a.fx.ron")).unwrap();
    studio.expect_widths(&[2.0]);
}

#[test]
fn two_files_that_refer_to_each_other_both_follow_either() {
    let (a, b) =
        (|width| effect("a", width, "b.fx.ron#b"), |width| effect("b", width, "a.fx.ron#a"));
    let mut studio = Studio::new("a.fx.ron", &[("a.fx.ron", &a(1.0)), ("b.fx.ron", &b(2.0))]);
    let other = studio.game.request("b.fx.ron");
    studio.game.world_mut().spawn(EffectPlayer::new(other));
    studio.expect_widths(&[1.0, 1.0, 2.0, 2.0]);
    studio.save("b.fx.ron", b(3.0)).expect_widths(&[1.0, 1.0, 3.0, 3.0]);
    studio.save("a.fx.ron", a(4.0)).expect_widths(&[3.0, 3.0, 4.0, 4.0]);
}

#[test]
fn a_missing_file_is_played_when_it_appears_in_any_letter_case() {
    let mut studio =
        Studio::new("a.fx.ron", &[("a.fx.ron", &effect("a", 1.0, "parts/b.fx.ron#b"))]);
    studio
        .expect_widths(&[1.0])
        .save("Parts/B.fx.ron", effect("b", 2.0, ""))
        .expect_widths(&[1.0, 2.0]);
    fs::remove_file(studio.folder.path().join("Parts/B.fx.ron")).unwrap();
    studio.expect_widths(&[1.0]);
}

#[test]
fn an_effect_that_is_itself_missing_is_played_when_it_appears() {
    Studio::new("a.fx.ron", &[])
        .expect_failure("a.fx.ron")
        .save("a.fx.ron", effect("a", 1.0, ""))
        .expect_widths(&[1.0]);
}

#[test]
fn a_child_that_is_broken_at_the_first_load_recovers() {
    let mut studio = Studio::new(
        "a.fx.ron",
        &[("a.fx.ron", &effect("a", 1.0, "b.fx.ron#b")), ("b.fx.ron", BROKEN)],
    );
    studio
        .expect_failure("b.fx.ron:2:12")
        .save("b.fx.ron", effect("b", 2.0, ""))
        .expect_widths(&[1.0, 2.0]);
}

#[test]
fn a_handle_with_a_label_follows_its_file_and_the_files_that_it_reaches() {
    let groups = |system: &str| {
        format!(
            "GROUP first {{ PSYS small {{ ONESHOT }} }} GROUP hit {{ PSYS {system} {{ ONESHOT }} }}"
        )
    };
    let system = |name: &str, feet: f32| {
        format!(
            "PSYS {name} {{ EMITTER {name} {{ ON TYPE BURST DECAY 0 AUTOSIZE SIZE {feet} }} }}\n"
        )
    };
    let systems = |feet| system("small", 1.0) + &system("large", feet);
    let mut studio = Studio::new(
        "EFFECTS.EF3#hit",
        &[("EFFECTS.EF3", &groups("large")), ("EF3.WWM", "PSYS large {")],
    );
    studio.expect_failure("EF3.WWM:1:").save("EF3.WWM", systems(10.0)).expect_widths(&[3.048]);
    studio.save("EF3.WWM", systems(20.0)).expect_widths(&[6.096]);
    studio.save("EFFECTS.EF3", groups("small")).expect_widths(&[0.3048]);
}

#[test]
fn a_sprite_definition_and_its_picture_are_followed() {
    let sprite = |width: u32| format!("texture \"art/a.png\"\nsprite 0 0 0 {width} 8");
    let script = r#"fx[1] = { { instances = 1 lifeTime = 100000 scale = 1679.79 scaleDest = 1 sprite = "art/a" } }"#;
    let mut studio = Studio::new(
        "mod/fx/a.kfx",
        &[("mod/fx/a.kfx", script), ("mod/art/a_sprite.txt", &sprite(2))],
    );
    studio.expect_widths(&[2.0]).save("mod/art/a_sprite.txt", sprite(4)).expect_widths(&[4.0]);
    for red in [10, 200] {
        let mut png = Cursor::new(Vec::new());
        RgbaImage::from_pixel(8, 8, Rgba([red, 0, 0, 255]))
            .write_to(&mut png, ImageFormat::Png)
            .unwrap();
        studio.save("mod/art/a.png", png.into_inner()).game.until("the picture", |game| {
            let particle = *game.ticks(1).all::<Particle>().first()?;
            let class = game.world().resource::<ParticleClasses>().get(particle.class())?;
            (class.picture(class.look()?.picture.as_ref()?)?.rgba()[0] == red).then_some(())
        });
    }
}
