use cinder_effect::{Blend, Facing, Flipbook, Look};

use super::*;

fn with_texture(properties: &str, appearance: &str, texture: &str) -> MemoryFiles {
    let sections = format!(
        "<Properties>{properties}</Properties><Appearance><TexGeom>t</TexGeom>{appearance}</Appearance>"
    );
    MemoryFiles::default()
        .with(PATH, particle(&sections))
        .with("TXMPt.xml", format!("<Oni><Texture>{texture}</Texture></Oni>"))
        .with("0.tga", tga(4, &[0; 16]))
        .with("1.tga", tga(4, &[1; 16]))
        .with("2.tga", tga(4, &[2; 16]))
}

fn look(files: &MemoryFiles) -> Look {
    let (effect, warnings) = load(files, PATH);
    assert_eq!(warnings, []);
    effect.def.classes["a"].look.clone().unwrap()
}

#[test]
fn a_sprite_has_half_extents_and_turns_clockwise() {
    let texture = "<Flags>HasMipMaps  AdditiveBlend</Flags><Image>0.tga</Image>";
    let look = look(&with_texture("", "<Scale>5</Scale><Rotation>30</Rotation>", texture));
    assert_eq!((look.size, look.height, look.roll), (Scalar::ONE, None, (-30.0).into()));
    assert_eq!((look.blend, look.picture), (Blend::Add, Some("0.tga".into())));
}

#[test]
fn a_rotated_sprite_is_mirrored_and_turns_the_other_way() {
    let appearance =
        "<DisplayType>RotatedSprite</DisplayType><Scale>5</Scale><Rotation>30</Rotation>";
    let look =
        look(&with_texture("<HasVelocity>true</HasVelocity>", appearance, "<Image>0.tga</Image>"));
    assert_eq!(
        (look.facing, look.height, look.roll),
        (Facing::Heading, Some((-1.0).into()), 30.0.into())
    );

    let (headless, _) = load(&with_texture("", appearance, ""), PATH);
    assert_eq!(headless.def.classes["a"].look, None);
}

#[test]
fn an_animation_plays_back_to_back_from_a_random_phase() {
    let look = look(&with_texture(
        "<HasTextureTick>true</HasTextureTick><HasTextureStartTick>true</HasTextureStartTick>",
        "",
        "<Flags>AnimBackToBack AnimUseLocalTime</Flags><Speed>6</Speed>\
         <Image>0.tga</Image><Image>1.tga</Image><Image>2.tga</Image>",
    ));
    let frames = ["0.tga", "1.tga", "2.tga", "1.tga"].map(String::from);
    assert_eq!(look.flipbook, Flipbook::Pictures(frames.into()));
    assert_eq!(look.frame, Some(formula("age * 10 + texture_phase")));
}

#[test]
fn only_a_plain_tga_that_onisplit_could_have_written_is_turned_over() {
    let top_left = |levels: &[u8]| {
        let files = with_texture("", "", "<Image>0.tga</Image>").with("0.tga", tga(3, levels));
        load(&files, PATH).0.pictures.into_values().next().unwrap().rgba()[0]
    };
    assert_eq!(top_left(&[1, 2, 3, 4, 5, 6, 7, 8, 9]), 1);
    assert_eq!(top_left(&[1, 1, 1, 4, 4, 4, 7, 7, 7]), 7);
}

#[test]
fn other_display_types_warn() {
    let files = with_texture(
        "<HasOrientation>true</HasOrientation>",
        "<DisplayType>Beam</DisplayType>",
        "<Image>0.tga</Image>",
    );
    let (effect, warnings) = load(&files, PATH);
    assert_eq!(effect.def.classes["a"].look.as_ref().unwrap().facing, Facing::Heading);
    assert!(warnings[0].message.starts_with("`Beam` is not supported yet: "), "{warnings:?}");
}
