use cinder_effect::Severity;

use super::*;

#[test]
fn the_bundled_effects_load_with_no_warning() {
    let files = MemoryFiles::default()
        .with("EFFECTS.EF3", GROUPS)
        .with("EF3.WWM", SYSTEMS)
        .with("textures/smoke.tga", targa(4, 4))
        .with("textures/spray.tga", targa(4, 4));
    let (effects, warnings) = load(&files, "EFFECTS.EF3").unwrap();
    assert_eq!(warnings, []);
    let ends: Vec<_> =
        effects.iter().map(|effect| (&*effect.label, effect.def.finishes())).collect();
    assert_eq!(ends[..3], [("wreck", false), ("flak", true), ("burningship", false)]);
    assert_eq!(ends[3..], [("splash", true), ("airburst", true), ("wp149air", true)]);
    assert_eq!(load(&files, "EF3.WWM").unwrap().1, []);
}

#[test]
fn files_are_found_in_any_letter_case() {
    let systems = puff("TEXTURE SOOT") + r"TEXTURE soot { FILE ART\Soot.TGA }";
    let files = MemoryFiles::default()
        .with("mod/effects.ef3", "GROUP hit { PSYS PUFF }")
        .with("mod/Ef3.wwm", systems)
        .with("mod/art/soot.tga", targa(2, 2));
    let (effects, warnings) = load(&files, "mod/effects.ef3").unwrap();
    assert_eq!(warnings, []);
    assert!(effects[0].pictures.keys().eq(["mod/art/soot.tga"]));
}

#[test]
fn a_group_runs_all_its_systems_and_numbers_namesakes() {
    let systems = format!("PSYS a {{ {} }} PSYS b {{ {} }}", puff("LIFE 1"), puff("LIFE 2"));
    let def =
        load_groups("GROUP hit { PSYS a PSYS b { LOOP } }", &systems).unwrap().0.remove(0).def;
    assert!(def.emitters.iter().map(|emitter| &emitter.class).eq(["puff", "puff 2"]));
    assert_eq!(def.classes["puff 2"].lifetime, 2.0.into());
}

#[test]
fn an_unknown_system_warns_and_the_rest_plays() {
    let (effects, warnings) = load_groups("GROUP hit { PSYS pufff PSYS puff }", &puff("")).unwrap();
    assert_says(&warnings[0], (1, 18), "did you mean `puff`?");
    assert_eq!((warnings.len(), effects[0].def.emitters.len()), (1, 1));
}

#[test]
fn a_missing_file_of_systems_is_one_warning_and_a_broken_one_an_error() {
    let (effects, warnings) = load(&MemoryFiles::default().with("a.ef3", GROUPS), "a.ef3").unwrap();
    assert_eq!((effects.len(), warnings.len()), (6, 1));
    assert_eq!(warnings[0].severity, Severity::Missing("EF3.WWM".into()));
    assert_eq!(load_groups(GROUPS, "}").unwrap_err().file, "EF3.WWM");
}

#[test]
fn an_undeclared_texture_is_looked_for_in_textures() {
    let files = MemoryFiles::default().with("a.wwm", puff("TEXTURE soot"));
    let with_picture = |bytes| load(&files.clone().with("textures/soot.tga", bytes), "a.wwm");
    let warnings = load(&files, "a.wwm").unwrap().1;
    assert_eq!(warnings[0].severity, Severity::Missing("textures/soot.tga".into()));
    assert_eq!(with_picture(targa(2, 2)).unwrap().1, []);
    assert_says(&with_picture(targa(2, 4)).unwrap().1[0], (2, 9), "is 2 x 4");
    assert_says(&with_picture(targa(3, 3)).unwrap().1[0], (2, 9), "power of two");
    assert_eq!(with_picture(vec![1, 2, 3]).unwrap_err().file, "textures/soot.tga");
}

#[test]
fn an_rgb_texture_is_opaque() {
    for (kind, alpha) in [("RGB", 255), ("RGBA", 128)] {
        let text = puff("TEXTURE t") + &format!("TEXTURE t {{ TYPE {kind} FILE t.tga }}");
        let files = MemoryFiles::default().with("a.wwm", text).with("t.tga", targa(1, 1));
        let pictures = load(&files, "a.wwm").unwrap().0.remove(0).pictures;
        assert_eq!(pictures.values().next().unwrap().rgba(), [128, 128, 128, alpha]);
    }
}

#[test]
fn a_texture_may_not_leave_the_asset_root() {
    for path in [r"..\soot.tga", r"C:\art\soot.tga"] {
        let error = load_systems(&format!("TEXTURE t {{ FILE {path} }}")).unwrap_err();
        assert_says(&error, (1, 18), "leaves the asset root");
    }
}
