use cinder_effect::{
    Blend, ColorValue, Crop, Decal, EdgeFade, Facing, Flipbook, Look, Model, Motion, Repeat,
    RibbonAxes,
};
use glam::Vec3;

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

/// A class with these properties and this appearance, each written as `Tag` or `Tag=value`.
fn tagged(properties: &str, appearance: &str) -> MemoryFiles {
    let xml = |tags: &str| -> String {
        let pairs =
            tags.split_terminator(' ').map(|tag| tag.split_once('=').unwrap_or((tag, "true")));
        pairs.map(|(tag, value)| format!("<{tag}>{value}</{tag}>")).collect()
    };
    with_texture(&xml(properties), &xml(appearance), "<Image>0.tga</Image>")
}

/// The class `parent`, which has these sections, with the class `a` of `files`.
fn with_parent(files: MemoryFiles, sections: &str) -> (EffectDef, Vec<String>) {
    let (effect, warnings) = load(&files.with("parent.xml", particle(sections)), "parent.xml");
    (effect.def, warnings.into_iter().map(|warning| warning.message).collect())
}

#[test]
fn each_display_type_has_its_axes_and_turns_clockwise() {
    let fixed = |right, up| Facing::Fixed { right, up };
    for (display, facing) in [
        ("Beam", Facing::Beam),
        ("Arrow", fixed(Vec3::Y, Vec3::Z)),
        ("Flat", fixed(Vec3::X, Vec3::Z)),
        ("Discus", fixed(Vec3::Y, Vec3::X)),
    ] {
        let look = look(&tagged("HasOrientation", &format!("DisplayType={display} Rotation=30")));
        assert_eq!((look.facing, look.roll, look.height), (facing, (-30.0).into(), None));
    }
}

#[test]
fn a_vector_is_a_plain_line_as_long_as_its_travel() {
    let look = look(&tagged("HasVelocity", "DisplayType=Vector Scale=0.5"));
    assert_eq!((look.line, look.picture), (Some(1.0), None));
    assert_eq!(look.size, formula("0.5 * velocity.length"));
    assert!(self::look(&tagged("HasVelocity HasOrientation", "DisplayType=Vector")).along_velocity);
}

#[test]
fn shortening_cuts_the_quad_and_its_picture_but_not_its_height() {
    let look = look(&tagged("HasVelocity", "DisplayType=Beam Scale=2 XOffset=-1 XShorten=0.25"));
    assert_eq!((look.size, look.height, look.pivot), (0.4.into(), None, (0.5, 0.0)));
    assert_eq!(look.crop, Some(Crop { left: 0.25.into(), ..Crop::default() }));
}

#[test]
fn an_offset_is_a_pivot_unless_it_varies() {
    let fixed = look(&tagged("", "XOffset=1"));
    assert_eq!((fixed.pivot, fixed.crop), ((-0.5, 0.0), None));
    let varying = look(&tagged("", "XOffset=<Random\tMin='0'\tMax='1'/>"));
    assert_eq!(varying.crop, Some(Crop { slide: formula("Random(0, 1) / 2"), ..Crop::default() }));
}

#[test]
fn a_mesh_is_a_gltf_of_its_name_or_else_a_cube() {
    let files = tagged("", "DisplayType=Geometry Scale=5 Tint=255\t0\t0");
    let (effect, warnings) = load(&files, PATH);
    let cube = effect.def.classes["a"].look.clone().unwrap();
    assert_eq!((cube.mesh.unwrap().model, cube.size), (Model::Cube, Scalar::ONE));
    assert_eq!((warnings.len(), &*warnings[0].message), (1, "the mesh `t` was not found"));

    let files = files.with("meshes/M3GMt.glb", "");
    assert!(load(&files, PATH).0.assets.contains_key("meshes/M3GMt.glb"));
    let look = look(&files);
    assert_eq!(look.mesh.unwrap().model, Model::File("meshes/M3GMt.glb#Mesh0/Primitive0".into()));
    assert_eq!((look.size, look.picture), (0.5.into(), Some("0.tga".into())));
    assert_eq!(look.color, ColorValue::default());
}

#[test]
fn the_sky_takes_no_fog() {
    assert_eq!(["", "DrawAsSky"].map(|tags| look(&tagged("", tags)).fog), [true, false]);
}

#[test]
fn a_variable_that_nothing_writes_serves_as_a_constant() {
    let fade = |events: &str| {
        let sections = format!(
            "{MOVING}<Appearance><TexGeom>t</TexGeom><FadeOutOnEdge>true</FadeOutOnEdge>\
             <EdgeFadeMax>x</EdgeFadeMax></Appearance><Variables><Float Name='x'>0.5</Float></Variables>\
             <Events><Update>{events}</Update></Events>"
        );
        let (effect, warnings) = load(&tagged("", "").with(PATH, particle(&sections)), PATH);
        (effect.def.classes["a"].look.as_ref().unwrap().edge_fade.unwrap().full, warnings.len())
    };
    assert_eq!([fade(""), fade(&call("AnimateLinear", &["x", "1"]))], [(0.5, 0), (0.5, 1)]);
}

#[test]
fn a_one_sided_edge_fade_shows_the_side_that_oni_measures_from() {
    for (display, side) in [("Arrow", Vec3::X), ("Flat", Vec3::Y), ("Discus", Vec3::Z)] {
        for full in [0.25, 0.5] {
            let fading =
                format!("FadeOutOnEdge OneSidedEdgeFade EdgeFadeMin=0.25 EdgeFadeMax={full}");
            let look = look(&tagged("HasOrientation", &format!("DisplayType={display} {fading}")));
            let Facing::Fixed { right, up } = look.facing else { panic!() };
            let share =
                |cosine: f32| look.edge_fade.unwrap().share(cosine * right.cross(up).dot(side));
            assert_eq!([-1.0, 0.2, 0.5, 1.0].map(share), [0.0, 0.0, 1.0, 1.0], "{display}");
        }
    }
}

#[test]
fn a_sprite_fades_on_edge_only_if_it_has_an_axis() {
    let fade = |properties| look(&tagged(properties, "FadeOutOnEdge EdgeFadeMax=0.5")).edge_fade;
    assert_eq!(fade("HasVelocity"), Some(EdgeFade { gone: 0.0, full: 0.5, one_sided: false }));
    assert_eq!(fade(""), None);
}

#[test]
fn a_lens_flare_fades_only_with_its_state() {
    let appearance =
        "LensFlare LensFlareDistance=5 LensFlareFadeInFrames=30 LensFlareFadeOutFrames=15";
    for (properties, fades) in [("HasLensFlareState", (0.5, 0.25)), ("", (0.0, 0.0))] {
        let flare = look(&tagged(properties, appearance)).flare.unwrap();
        assert_eq!(((flare.fade_in, flare.fade_out), flare.margin), (fades, 0.5));
    }
}

#[test]
fn a_decal_stays_still_and_places_itself_at_a_hit() {
    let files = tagged(
        "HasDecalState HasVelocity",
        "DisplayType=Decal Scale=5 ScaleToVelocity MaxDecals=0 DecalWrapAngle=45 DecalFullBrightness",
    );
    let (def, warnings) = with_parent(
        files,
        &format!(
            "<Options><CollideWithWalls>true</CollideWithWalls></Options>{UNSEEN}\
             <Events><HitWall>{}</HitWall></Events>",
            call("CollisionEffect", &["a", "0.1", "3"])
        ),
    );
    assert_eq!(warnings, [""; 0]);
    let class = &def.classes["a"];
    assert_eq!((class.motion, class.decorative), (Motion::Still, true));
    let look = class.look.as_ref().unwrap();
    assert_eq!(
        look.decal,
        Some(Decal { wrap: 45.0, reach: 1.0, slant: 66.0, limit: 1, fade: 1.0 })
    );
    assert_eq!(
        (&look.size, look.is_lit(), &class.lifetime),
        (&formula("scale_x"), false, &Scalar::FOREVER)
    );

    let unseen = load(&tagged("", "DisplayType=Decal"), PATH).0.def;
    assert_eq!(unseen.classes["a"].lifetime, Scalar::ZERO);
}

fn with_contrail(appearance: &str, link: &str) -> (EffectDef, Vec<String>) {
    with_parent(
        tagged(
            "HasContrailData HasOrientation",
            "DisplayType=OrientedContrail MaxContrailDistance=20",
        ),
        &format!(
            "<Properties><HasContrailData>true</HasContrailData></Properties>\
             <Appearance>{appearance}</Appearance>\
             <Emitters><Emitter/><Emitter><Class>a</Class><LinkTo>{link}</LinkTo></Emitter></Emitters>"
        ),
    )
}

#[test]
fn a_contrail_is_a_ribbon_that_reaches_a_contrail_emitter() {
    let head = "<DisplayType>Contrail</DisplayType><IsContrailEmitter>true</IsContrailEmitter>";
    for (appearance, is_joined) in [(head, true), ("<Invisible>true</Invisible>", false)] {
        let (def, warnings) = with_contrail(appearance, "1");
        assert_eq!((warnings, &def.classes["parent"].look), (vec![], &None));
        let ribbon = def.classes["a"].look.clone().unwrap().ribbon.unwrap();
        assert_eq!((ribbon.axes, ribbon.repeat), (RibbonAxes::Particle, Repeat::Every(1.0)));
        assert_eq!((ribbon.to_emitter, ribbon.longest), (is_joined, Some(2.0)));
    }
}

#[test]
fn a_contrail_that_is_not_chained_warns() {
    let warnings = with_contrail("<Invisible>true</Invisible>", "this").1;
    let [warning] = &warnings[..] else { panic!("{warnings:?}") };
    assert!(warning.starts_with("`a` as a contrail whose emitter is not linked to itself"));
}

#[test]
fn what_cannot_be_drawn_gives_one_warning_that_names_it() {
    for (appearance, name) in [
        ("DisplayType=Beam FadeOutOnEdge OneSidedEdgeFade", "`OneSidedEdgeFade` on a beam"),
        ("DisplayType=Contrail LensFlare", "`LensFlare` with `Contrail`"),
        ("DisplayType=Decal DecalWrapAngle=170", "`DecalWrapAngle` above 135"),
        ("FadeOutOnEdge EdgeFadeMin=<Random\tMin='0'\tMax='1'/>", "`EdgeFadeMin` that varies"),
    ] {
        let files = tagged("HasVelocity HasOrientation HasContrailData HasDecalState", appearance);
        let warnings = load(&files, PATH).1;
        let [warning] = &warnings[..] else { panic!("{warnings:?}") };
        assert!(warning.message.starts_with(&format!("{name} is not supported")), "{warning}");
    }
}
