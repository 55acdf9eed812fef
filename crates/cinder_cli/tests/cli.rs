//! The `cinder` program, run as users run it.

#[path = "cli/archives.rs"]
mod archives;
#[path = "cli/properties.rs"]
mod properties;

use std::{fs, path::Path, process::Command};

use image::{AnimationDecoder, codecs::gif::GifDecoder};
use serde_json::Value;
use tempfile::TempDir;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets");
const EFFECTS: [&str; 5] = [
    "effects/campfire.fx.ron",
    "oni/BINA3RAPwisp.xml",
    "turok/fx/geyser.kfx",
    "warbirds/EFFECTS.EF3#wreck",
    "warbirds/EFFECTS.EF3#flak",
];

struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

fn cinder(folder: impl AsRef<Path>, arguments: &[&str]) -> Ran {
    let output = Command::new(env!("CARGO_BIN_EXE_cinder"))
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

#[track_caller]
fn succeeds(folder: impl AsRef<Path>, arguments: &[&str]) -> Ran {
    let ran = cinder(folder, arguments);
    assert_eq!(ran.status, Some(0), "{arguments:?}: {}", ran.err);
    ran
}

fn simulate(folder: impl AsRef<Path>, arguments: &[&str]) -> Value {
    serde_json::from_str(&succeeds(folder, &[&["simulate", "--json"], arguments].concat()).out)
        .unwrap()
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn the_projects_assets_check_with_no_warning() {
    let ran = succeeds(ASSETS, &["check", "."]);
    assert_eq!(ran.err, "");
    let sparks = "sparks.fx.ron\n  classes: spark\n  parameters: heat = 1\n  events: HitWall, Start, Stop\n  finishes: no\n";
    assert!(ran.out.contains(sparks), "{}", ran.out);
    assert!(
        succeeds(ASSETS, &["check", "warbirds/EFFECTS.EF3#flak"]).out.contains("finishes: yes")
    );
}

#[test]
fn check_reports_each_fault_once_and_goes_on() {
    let needy = r#"(emitters: [(class: "bad.fx.ron"), (class: "gone.fx.ron")])"#;
    let folder = folder_with(&[
        ("a.fx.ron", needy),
        ("b.fx.ron", needy),
        ("bad.fx.ron", "(\n  version: one,\n)"),
        ("good.fx.ron", "()"),
        ("settings.ron", "not an effect"),
        ("page.xml", "<html/>"),
    ]);
    assert_eq!(cinder(&folder, &["check", "nowhere"]).status, Some(1));
    let ran = cinder(&folder, &["check", "."]);
    assert_eq!(ran.status, Some(1));
    assert_eq!(
        (ran.err.matches("bad.fx.ron:2:12").count(), ran.err.matches("was not found").count()),
        (1, 1),
        "{}",
        ran.err
    );
    assert!(
        ran.err.contains("version: one,")
            && ran.out.contains("good.fx.ron")
            && ran.out.contains("passed over: 2")
    );
}

#[test]
fn a_converted_file_gives_its_sources_hash() {
    for effect in EFFECTS {
        let folder = tempfile::tempdir().unwrap();
        let source = format!("{ASSETS}/{effect}");
        succeeds(&folder, &["convert", &source, "--out", "new/copy.fx.ron"]);
        assert_eq!(succeeds(&folder, &["check", "new"]).err, "", "{effect}");
        assert_ne!(fs::read_dir(folder.path().join("new/copy.pictures")).unwrap().count(), 0);
        let state = |file| simulate(&folder, &[file, "--seconds", "0.7", "--seed", "3"]);
        assert!(state(&source)["alive"].as_u64().unwrap() > 3, "{effect}");
        assert_eq!(state("new/copy.fx.ron"), state(&source), "{effect}");
    }
}

#[test]
fn a_tracer_and_a_muzzle_flash_convert_from_their_pictures() {
    for (picture, alive) in [("tracer2.tga", 1), ("muzzel1.tga", 2)] {
        let folder = tempfile::tempdir().unwrap();
        let source = format!("{ASSETS}/warbirds/textures/{picture}");
        succeeds(&folder, &["convert", &source, "--out", "copy.fx.ron"]);
        assert_eq!(fs::read_dir(folder.path().join("copy.pictures")).unwrap().count(), alive);
        let state = |file| simulate(&folder, &[file, "--seconds", "0.03"]);
        assert_eq!(state(&source)["alive"], alive);
        assert_eq!(state("copy.fx.ron"), state(&source));
    }
}

#[test]
fn convert_never_overwrites_its_source() {
    let folder = folder_with(&[("a.fx.ron", "// mine\n()"), ("b.kfx", "mine")]);
    for out in ["./a.fx.ron", "b.kfx"] {
        assert_eq!(cinder(&folder, &["convert", "a.fx.ron", "--out", out]).status, Some(2));
        assert!(fs::read_to_string(folder.path().join(out)).unwrap().contains("mine"));
    }
}

#[test]
fn simulate_takes_seeds_parameters_events_and_a_floor() {
    let run = |options: &[&str]| {
        simulate(ASSETS, &[&["effects/sparks.fx.ron", "--seconds", "1"], options].concat())
    };
    let born = |options: &[&str]| run(options)["classes"]["spark"]["born"].as_u64().unwrap();
    assert_eq!([born(&[]), born(&["--set", "heat=0.5"]), born(&["--no-start"])], [400, 200, 0]);
    assert_eq!(born(&["--no-start", "--send", "Start@0.25", "--send", "Stop@0.5"]), 100);
    assert_ne!(run(&["--seed", "1"])["hash"], run(&["--seed", "2"])["hash"]);
    assert!(run(&[]).get("particles").is_none());

    let lowest = |options: &[&str]| {
        let report = run(&[options, &["--particles"]].concat());
        report["particles"]
            .as_array()
            .unwrap()
            .iter()
            .map(|particle| particle["position"][1].as_f64().unwrap())
            .fold(0.0, f64::min)
    };
    assert!(lowest(&[]) < -0.2 && lowest(&["--floor", "-0.2"]) >= -0.2);
}

#[test]
fn roots_are_searched_in_order() {
    let child = |count| {
        format!(r#"(emitters: [(class: "c", rate: Once, count: {count})], classes: {{ "c": () }})"#)
    };
    let folder = folder_with(&[
        ("fx/a.fx.ron", r#"(emitters: [(class: "parts/c.fx.ron", rate: Once)])"#),
        ("mod/parts/c.fx.ron", &child(2)),
        ("game/parts/c.fx.ron", &child(5)),
    ]);
    let alive = |first, second| {
        simulate(&folder, &["fx/a.fx.ron", "--root", first, "--root", second])["alive"].clone()
    };
    assert_eq!((alive("mod", "game"), alive("game", "mod")), (2.into(), 5.into()));
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    for (arguments, status, cause) in [
        (&["simulate", "nowhere.fx.ron"][..], 1, "nowhere.fx.ron: cannot read"),
        (&["simulate", "effects/pictures/smoke.png"], 1, "not an effect file"),
        (&["simulate", "warbirds/EFFECTS.EF3"], 1, "wreck"),
        (&["simulate", "warbirds/EFFECTS.EF3#wrek"], 1, "wreck"),
        (&["simulate", "effects/sparks.fx.ron", "--set", "heet=1"], 2, "did you mean `heat`"),
        (&["simulate", "effects/sparks.fx.ron", "--seconds", "NaN"], 2, "expected seconds"),
        (&["render", "effects/sparks.fx.ron", "--out", "a.txt"], 2, ".png or .gif"),
        (&["dance"], 2, "dance"),
    ] {
        let ran = cinder(ASSETS, arguments);
        assert_eq!(
            (ran.status, ran.err.contains(cause), &*ran.out),
            (Some(status), true, ""),
            "{arguments:?}: {}",
            ran.err
        );
    }
}

#[test]
fn render_frames_an_effect_of_any_size() {
    for metres in [0.01, 300.0] {
        let effect = format!(
            r##"(emitters: [(class: "a", rate: Once, speed: 0, offset: (900, 0, 0))], classes: {{ "a": (look: (size: {metres}, color: "#ff0000")) }})"##
        );
        let folder = folder_with(&[("a.fx.ron", &effect)]);
        succeeds(&folder, &["render", "a.fx.ron", "--seconds", "0.5", "--out", "a.png"]);
        let picture = image::open(folder.path().join("a.png")).unwrap().into_rgb8();
        let (centre, side, top) = (picture[(480, 360)], picture[(480, 200)], picture[(480, 0)]);
        assert!(
            centre[0] > 245 && centre[1] < 20 && side[0] > 120 && top == picture[(0, 0)],
            "{centre:?} {side:?} {top:?}"
        );
    }
}

#[test]
fn a_gif_holds_the_whole_run() {
    let folder = tempfile::tempdir().unwrap();
    succeeds(
        &folder,
        &[
            "render",
            &format!("{ASSETS}/effects/sparks.fx.ron"),
            "--seconds",
            "0.5",
            "--out",
            "a.gif",
        ],
    );
    let gif = std::io::Cursor::new(fs::read(folder.path().join("a.gif")).unwrap());
    let frames = GifDecoder::new(gif).unwrap().into_frames().collect_frames().unwrap();
    assert_eq!(frames.len(), 10);
    assert!(frames.windows(2).all(|pair| pair[0].buffer() != pair[1].buffer()));
}

fn shooting_range(table: &str) -> TempDir {
    let shot = r#"(impacts: "impacts.ron", emitters: [(class: "shot", rate: Once, direction: Vector(0, -9, 0))],
        classes: { "shot": (on: { HitWall: [Impact(kind: "shot"), Sound("bang.wav"), Die] }) })"#;
    let chips = r#"(emitters: [(class: "chip", rate: Once, count: 5, direction: Any)], classes: { "chip": () })"#;
    folder_with(&[
        ("shot.fx.ron", shot),
        ("impacts.ron", table),
        ("fx/chips.fx.ron", chips),
        ("bang.wav", "RIFF"),
    ])
}

#[test]
fn a_floor_gets_the_marks_of_an_impact_table_and_so_it_does_once_converted() {
    let folder = shooting_range(r#"(kinds: { "shot": [(effects: ["fx/chips.fx.ron"])] })"#);
    let play =
        |folder: &TempDir, file| simulate(folder, &[file, "--floor", "-1", "--seconds", "0.5"]);
    let source = play(&folder, "shot.fx.ron");
    assert_eq!(source["classes"]["chip"]["alive"], 5);

    let elsewhere = folder_with(&[]);
    let out = elsewhere.path().join("x.fx.ron");
    succeeds(&folder, &["convert", "shot.fx.ron", "--out", out.to_str().unwrap()]);
    assert_eq!(play(&elsewhere, "x.fx.ron"), source);
    assert_eq!(succeeds(&elsewhere, &["check", "."]).err, "");
}

#[test]
fn check_reads_a_table_once_whether_it_is_named_or_reached() {
    let folder = shooting_range(r#"(kinds: { "shot": [] })"#);
    assert_eq!(succeeds(&folder, &["check", "."]).out.matches("kinds of impact: shot").count(), 1);
    let folder = shooting_range(r#"(kind: {})"#);
    for path in ["impacts.ron", "shot.fx.ron", "."] {
        let ran = cinder(&folder, &["check", path]);
        assert_eq!(ran.status, Some(1));
        assert_eq!(
            ran.err.matches("impacts.ron:1:2: unknown field `kind`").count(),
            1,
            "{}",
            ran.err
        );
    }
}
