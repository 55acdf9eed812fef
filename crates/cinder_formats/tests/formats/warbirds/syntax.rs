use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::*;

#[test]
fn layout_case_and_comments_make_no_difference() {
    let expected = load_systems(&puff("COLOR (1,0,0,1) LIFE 2")).unwrap();
    let saved = b"\xef\xbb\xbf; caf\xe9\r\nemitter puff{on\t/* } */autosize # }\r\n\
        SelfIllumScale\r\n1 color( 1 , 0,0 ,1 )// }\r\nLIFE 9 life +2.000000}";
    assert_eq!(load(&MemoryFiles::default().with("a.WWM", saved), "a.WWM").unwrap(), expected);
}

#[test]
fn systems_keep_file_order_and_the_last_namesake_wins() {
    let effects = load_systems("PSYS z { EMITTER a { ON } } PSYS m {} PSYS Z {}").unwrap().0;
    assert!(effects.iter().map(|effect| &effect.label).eq(["Z", "m"]));
    assert_eq!(effects[0].def, EffectDef::default());
}

#[test]
fn a_block_with_another_keyword_is_known_by_its_content() {
    let emitter = puff("TEXTURE t PALMODE LINEAR PALETTE p");
    let read = |[texture, palette, system]: [&str; 3]| {
        let text = format!(
            "{texture} t {{ TYPE RGBA FILE t.tga }} {palette} p\n{{ INDEX 0 (9,9,9,9) }}
             {system} s {{ {emitter} }}"
        );
        load(&MemoryFiles::default().with("a.wwm", text).with("t.tga", targa(1, 1)), "a.wwm")
    };
    assert_eq!(read(["IMAGE", "RAMP", "FX"]), Ok(read(["TEXTURE", "PALETTE", "PSYS"]).unwrap()));
}

#[test]
fn what_is_unknown_warns_and_is_skipped() {
    let expected = translated(&puff("LIFE 2"));
    for (statement, column, cause) in [
        ("GROWHT 3 SIZE 4", 1, "did you mean `GROWTH`?"),
        ("TYPE BRUST SIZE 4", 6, "did you mean `BURST`?"),
        ("WIND gust { SIZE 4 { } }", 1, "`WIND` is not a keyword"),
        ("WIND gust\n{\nSIZE 4\n}", 1, "`WIND` is not a keyword"),
        ("(1,2,3)", 1, "`(` is not a keyword"),
    ] {
        let (effects, warnings) = load_systems(&puff(&format!("{statement}\nLIFE 2"))).unwrap();
        assert_eq!(warnings.len(), 1, "{statement}");
        assert_says(&warnings[0], (2, column), cause);
        let def = &effects[0].def;
        assert_eq!((def.emitters[0].clone(), def.classes["puff"].clone()), expected);
    }
    let (effects, warnings) =
        load_systems("LIGHT a { B { FILE c } } PSYS d { E } PSYS f {}").unwrap();
    assert_eq!((effects.len(), warnings.len()), (2, 2));
}

#[test]
fn errors_give_the_place_and_the_cause() {
    for (statement, column, cause) in [
        ("COLOR (1,1,1)", 7, "`COLOR` needs 4 numbers, not 3"),
        ("VELOCITY (1,,1)", 13, "expected a number, found `,`"),
        ("VELOCITY 1", 10, "expected `(`"),
        ("SIZE FADE", 6, "`SIZE` needs a finite number, not `FADE`"),
        ("SIZE nan", 6, "finite"),
        ("SIZE 1e99", 6, "finite"),
        ("PALEND 256", 8, "from 0 to 255"),
        ("MATRIX 3 (0,0,1)", 8, "from 0 to 2"),
        ("PANEL 0x4", 7, "at least one column"),
        ("PANEL 4", 7, "a grid such as 4x4"),
        ("PANEL 65536x65536", 7, "at most 4096 cells"),
        ("} }", 3, "closes no block"),
        ("/* open", 1, "no closing `*/`"),
    ] {
        assert_says(&load_systems(&puff(statement)).unwrap_err(), (2, column), cause);
    }
    for key in ["PARTICLES", "LIFE", "RATE", "DECAY", "DAMPEN", "ANGDAMPEN"] {
        let error = load_systems(&puff(&format!("{key}\n-1"))).unwrap_err();
        assert_says(&error, (3, 1), "cannot be negative");
    }
    assert_says(&load_systems("PSYS a {\nEMITTER b { }").unwrap_err(), (1, 8), "no closing `}`");
    assert_says(&load_systems("ATTRACTOR a { }").unwrap_err(), (1, 1), "no system before it");
}

#[test]
fn oversized_files_are_refused() {
    let system = |body: &str, copies| format!("PSYS s {{ {} }}", body.repeat(copies));
    let many_groups: String = (0..100).map(|n| format!("GROUP g{n} {{ PSYS s }}")).collect();
    for (loaded, cause) in [
        (load_systems(&"{".repeat(100_000)), "no closing"),
        (load_systems(&"PSYS a {}".repeat(20_000)), "16384 blocks"),
        (load_systems(&system("EMITTER e { ON }", 1025)), "1024 emitters"),
        (load_systems(&system("ATTRACTOR a {}", 65)), "64 attractors"),
        (load_groups(&many_groups, &system("EMITTER e {}", 100)), "8192 emitters"),
    ] {
        let error = loaded.unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
    let warnings = load_systems(&system("X {}", 2000)).unwrap().1;
    assert!(warnings.last().unwrap().message.contains("only 1000"));
}

#[test]
fn a_decimal_comma_is_an_error_and_does_not_cut_the_number_short() {
    let error = load_systems(&puff("LIFE 1,5")).unwrap_err();
    assert_says(&error, (2, 6), "not `1,5`; write decimals with a point");
}

#[test]
fn extreme_numbers_still_make_a_valid_effect() {
    let mut random = StdRng::seed_from_u64(3);
    let template = puff(
        "PARTICLES @ RATE @ LIFE @ DECAY @ DAMPEN @ ANGDAMPEN @ SIZE -@ GROWTH @ VARIANCE -@
         ANGVARIANCE @ ANGVELOCITY (@,@,-@) VELOCITY (@,-@,@) EMITSHAPE BOX PARAMS (@,@,@)
         MATRIX 0 (@,@,@) PANEL 2x2 IMAGE -@ FRAMERATE -@ PALMODE LINEAR PALETTE p PALRATE @",
    )
        + "ATTRACTOR a { ON DIRECTION (@,@,@) STRENGTH @ RANGE @ } PALETTE p { INDEX 9 (@,0,0,0)
         INDEX 99 (0,@,0,0) }";
    let numbers = ["0", "1e-44", "1e-9", "0.99999994", "1", "7.5", "3e38"];
    for _ in 0..300 {
        let pieces = template.split_inclusive('@');
        let text: String =
            pieces.map(|piece| piece.replace('@', numbers[random.random_range(0..7)])).collect();
        assert_eq!(load_systems(&text).err(), None, "{text}");
    }
}

#[test]
fn truncated_and_garbled_files_load_or_point_to_the_fault() {
    let mut random = StdRng::seed_from_u64(1);
    let marks = b"{}(),;#/*-.ex09 \n\\\xc3\xff";
    for round in 0..400 {
        let mut texts = [GROUPS, SYSTEMS].map(|text| text.as_bytes().to_vec());
        let bytes = &mut texts[round % 2];
        for _ in 0..3 {
            let at = random.random_range(0..bytes.len());
            bytes[at] = marks[random.random_range(0..marks.len())];
        }
        if random.random_bool(0.3) {
            bytes.truncate(random.random_range(0..bytes.len()));
        }
        let files = MemoryFiles::default().with("a.ef3", &texts[0]).with("EF3.WWM", &texts[1]);
        if let Err(error) = load(&files, "a.ef3") {
            let has_place = matches!(*error.place, Place::Text { .. });
            assert!(has_place || error.message == "the file holds no effect", "{error}");
        }
    }
}
