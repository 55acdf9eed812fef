use cinder_effect::{Event, Place, Severity, Start};
use cinder_formats::Importer;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::*;

macro_rules! asset {
    ($name:literal) => {
        ($name, include_bytes!(concat!("../../../../../assets/oni/", $name)).as_slice())
    };
}

const WISP: &str = "BINA3RAPwisp.xml";

fn wisp() -> MemoryFiles {
    let assets = [
        asset!("BINA3RAPwisp.xml"),
        asset!("BINA3RAPwisp_flame.xml"),
        asset!("BINA3RAPwisp_spark.xml"),
        asset!("TXMPmote.xml"),
    ];
    let files = MemoryFiles::default().with("TXMPmote.tga", tga(4, &[255; 16]));
    assets.into_iter().fold(files, |files, (name, bytes)| files.with(name, bytes))
}

fn emitting(children: &[&str]) -> String {
    let emitters: String =
        children.iter().map(|name| format!("<Emitter><Class>{name}</Class></Emitter>")).collect();
    particle(&format!("{UNSEEN}<Emitters>{emitters}</Emitters>"))
}

#[test]
fn the_wisp_loads_cleanly_and_waits_for_start() {
    let (effect, warnings) = load(&wisp(), WISP);
    assert_eq!(warnings, []);
    assert_eq!(effect.def.classes.keys().collect::<Vec<_>>(), ["wisp", "wisp_flame", "wisp_spark"]);
    assert_eq!(effect.def.emitters[0].start, Start::AtOnce);
    let root = &effect.def.classes["wisp"];
    assert!(root.emitters.iter().all(|emitter| emitter.start == Start::Manual));
    assert!(root.on.contains_key(&Event::Start));
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let text = String::from_utf8(wisp().0[WISP].clone()).unwrap();
    let saved = format!("\u{feff}{}", text.replace('\n', "\r\n").replace("    ", "\t"));
    assert_eq!(load(&wisp().with(WISP, saved), WISP), load(&wisp(), WISP));
}

#[test]
fn flags_pasted_from_a_web_page_read_the_same() {
    let text = String::from_utf8(wisp().0["TXMPmote.xml"].clone()).unwrap();
    let pasted = text.replace(" AdditiveBlend", "\u{a0}AdditiveBlend");
    assert_ne!(pasted, text);
    assert_eq!(load(&wisp().with("TXMPmote.xml", pasted), WISP), load(&wisp(), WISP));
}

#[test]
fn children_are_found_by_name_even_in_cycles() {
    let files = MemoryFiles::default()
        .with(PATH, emitting(&["a", "b/c", "bare", "twin"]))
        .with("deep/BINA3RAPb%2Fc.xml", emitting(&[]))
        .with("bare.xml", emitting(&["a"]))
        .with("BINA3RAPTwin.xml", emitting(&[]))
        .with("BINA3RAP%74win.xml", emitting(&[]));
    let (effect, warnings) = load(&files, PATH);
    assert_eq!(warnings, []);
    assert_eq!(effect.def.classes.keys().collect::<Vec<_>>(), ["a", "b/c", "bare", "twin"]);
}

#[test]
fn a_missing_class_or_texture_is_a_warning_and_a_broken_one_an_error() {
    let files = MemoryFiles::default()
        .with(PATH, emitting(&["b", "gone"]))
        .with("BINA3RAPb.xml", particle("<Appearance><TexGeom>lost</TexGeom></Appearance>"));
    let missing: Vec<_> =
        load(&files, PATH).1.into_iter().map(|warning| warning.severity).collect();
    assert_eq!(missing, ["gone", "lost"].map(|name| Severity::Missing(name.into())));
    let error = crate::import(&files.with("TXMPlost.xml", "<Oni>"), PATH).unwrap_err();
    assert_eq!(error.file, "TXMPlost.xml");
}

#[test]
fn sounds_and_the_impact_table_are_found_by_name() {
    let actions = [
        call("ImpulseSound", &["bang"]),
        call("AmbientSound", &["hum"]),
        call("ImpulseSound", &["gone"]),
        call("ImpactEffect", &["shot"]),
    ];
    let files = MemoryFiles::default()
        .with(PATH, emitting(&["b"]))
        .with(
            "b.xml",
            particle(&format!("{UNSEEN}<Events><Die>{}</Die></Events>", actions.concat())),
        )
        .with("sounds/SNDDbang.wav", "")
        .with("hum.OGG", "")
        .with("tables/impacts.ron", "[]");
    let (effect, warnings) = load(&files, PATH);
    let sounds: Vec<_> = (effect.def.classes["b"].sounds())
        .map(|sound| (&*sound.name, sound.clips.first().map(|clip| &*clip.file)))
        .collect();
    let expected =
        [("bang", Some("sounds/SNDDbang.wav")), ("hum", Some("hum.OGG")), ("gone", None)];
    assert_eq!(sounds, expected);
    assert_eq!(effect.def.impacts.as_deref(), Some("tables/impacts.ron"));
    assert_eq!(effect.assets.len(), 3);
    let missing: Vec<_> = warnings.into_iter().map(|warning| warning.severity).collect();
    assert_eq!(missing, [Severity::Missing("gone".into())]);
}

#[test]
fn errors_give_the_line_the_column_and_the_cause() {
    for (section, column, cause) in [
        ("<Options><Decorative>yes</Decorative></Options>", 10, "needs `true` or `false`"),
        ("<Appearance><DisplayType>Sprit</DisplayType></Appearance>", 13, "did you mean `Sprite`"),
        (r#"<Options><Lifetime><Random Min="1"/></Lifetime></Options>"#, 20, "attribute `Max`"),
        ("<Options><Lifetime>1,5</Lifetime></Options>", 10, "decimals with a point"),
        ("<Appearance><Tint>255, 0, 0</Tint></Appearance>", 13, "colours with spaces"),
        ("<Options></Events>", 10, "</Options>"),
        (&"<a>".repeat(100_000), 91, "levels deep"),
    ] {
        let files = MemoryFiles::default().with(PATH, particle(&format!("\n{section}")));
        let error = crate::import(&files, PATH).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
        assert!(
            matches!(*error.place, Place::Text { line: 2, column: at, .. } if at == column),
            "{error}"
        );
    }
}

#[test]
fn classes_are_told_from_other_files() {
    let files = wisp()
        .with("BINA3RAPbroken.oni", "?")
        .with("cut.xml", "<Oni><Particle><Opt")
        .with("renamed.oni", &binary::sample().0[binary::CLASS])
        .with("picture.oni", &binary::sample().0[binary::TEXTURE])
        .with("other.xml", "<Things/>");
    let mut importer = Importer::new(files, Vec::new());
    let mut is_effect = |path| futures_lite::future::block_on(importer.is_effect(path));
    assert_eq!(
        [WISP, "BINA3RAPbroken.oni", "cut.xml", "renamed.oni"].map(&mut is_effect),
        [true; 4]
    );
    assert_eq!(["TXMPmote.xml", "picture.oni", "other.xml"].map(&mut is_effect), [false; 3]);
}

#[test]
fn damaged_files_give_a_valid_effect_or_an_error_with_a_place() {
    let mut rng = StdRng::seed_from_u64(3);
    for (files, root) in [(wisp(), WISP), (binary::sample(), binary::CLASS)] {
        let names: Vec<_> = files.0.keys().filter(|name| !name.ends_with(".tga")).collect();
        for round in 0..400 {
            let mut damaged = files.clone();
            let bytes = damaged.0.get_mut(names[rng.random_range(0..names.len())]).unwrap();
            for _ in 0..rng.random_range(1..4) {
                let at = rng.random_range(0..bytes.len());
                bytes[at] = rng.random();
            }
            if round % 4 == 0 {
                bytes.truncate(rng.random_range(0..bytes.len()));
            }
            match crate::import(&damaged, root) {
                Ok((effects, _)) => assert_eq!(effects[0].def.validate(), Ok(())),
                Err(error) if root == WISP => assert_ne!(*error.place, Place::File, "{error}"),
                Err(error) => assert!(matches!(*error.place, Place::Byte(_)), "{error}"),
            }
        }
    }
}

#[test]
fn any_parameter_of_any_action_gives_a_valid_effect() {
    let mut rng = StdRng::seed_from_u64(4);
    let values = [
        "x",
        "c",
        "none",
        "0",
        "1",
        "-1",
        "3e38",
        "1e-44",
        "1 2 3",
        r#"<Random Min="2" Max="-3e38"/>"#,
    ];
    let names = "AnimateLinear AnimateAccelerated AnimateRandom AnimatePingPong AnimateLoop \
        AnimateToValue ColorInterpolate FadeOut EnableAtTime SetLifetime EmitParticles ChangeClass \
        MoveGravity MoveResistance MoveDrift SetVelocity KillBeyondPoint CollisionEffect Bounce \
        Chop SetVariable RecalculateAll EnableAbove DisableNow StopIfSlow SuperParticle \
        KillLastEmitted SuperBallTrigger AmbientSound ImpulseSound DamageChar DamageBlast \
        DamageEnvironment GlassCharge RotateX FindAttractor AttractGravity AttractHoming \
        AttractSpring MoveSpiral SpiralTangent ImpactEffect AvoidWalls RandomSwirl FloatAbovePlayer";
    let state = r#"<Variables><Float Name="x"/><Color Name="c"/></Variables><Emitters><Emitter/></Emitters>
        <Options><CollideWithWalls>true</CollideWithWalls><CollideWithChars>true</CollideWithChars></Options>
        <Properties><HasOrientation>true</HasOrientation><HasAttractor>true</HasAttractor>
        <HasPositionOffset>true</HasPositionOffset></Properties><Attractor><Target>Tag</Target></Attractor>"#;
    for _ in 0..40 {
        let mut parameters = || [(); 8].map(|()| values[rng.random_range(0..values.len())]);
        let actions: String =
            names.split_whitespace().map(|name| call(name, &parameters())).collect();
        let events = format!("<Events><Update>{actions}</Update><Die>{actions}</Die></Events>");
        let (class, _) = translate(&format!("{MOVING}{state}{events}"));
        assert!(class.on.contains_key(&Event::Update));
    }
}
