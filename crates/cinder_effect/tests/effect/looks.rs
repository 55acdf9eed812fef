//! Looks and lights that cannot be drawn as they are written.

use crate::{assert_errors, in_class, read};

fn in_look(fields: &str) -> String {
    in_class(&format!("look: ({fields})"))
}

#[test]
fn values_out_of_range_are_placed() {
    assert_errors(
        in_look,
        &[
            ("blend: Cutout(§1.5)", "from 0 to 1"),
            ("lit: true, self_illumination: §-0.1", "from 0 to 1"),
            ("brightness: §-1", "negative"),
            ("soft: §-1", "negative"),
            ("line: 1, stretch: §-1", "negative"),
            ("line: §0", "above 0"),
            ("max_screen_size: §0", "above 0"),
            ("near_fade: (§-1, 1)", "negative"),
            ("near_fade: §(2, 1)", "comes first"),
            ("shader: §\"\"", "the path of a file"),
            ("facing: Fixed(right: §(0, 0, 0), up: (0, 1, 0))", "needs a length"),
            ("facing: Fixed(right: (1, 2, 3), up: §(-2, -4, -6))", "parallel"),
            ("ribbon: (repeat: Every(§0))", "above 0"),
            ("ribbon: (longest: §0)", "above 0"),
            ("ribbon: (edges: §[()])", "from 2 to 32 edges, not 1"),
            ("ribbon: (edges: [(), ()], closed: §true)", "3 or more"),
            ("ribbon: (closed: §true)", "3 or more"),
            ("mesh: (model: File(§\"#Mesh0\"))", "the path of a file"),
            ("mesh: (model: Named(§\"\"))", "needs a name"),
            ("decal: (wrap: §136)", "from 0 to 135"),
            ("decal: (limit: §0)", "at least 1"),
            ("decal: (reach: §-1)", "negative"),
            ("decal: (fade: §-1)", "negative"),
            ("flare: (fade_in: §-1)", "negative"),
            ("flare: (fade_out: §-1)", "negative"),
            ("flare: (margin: §-1)", "negative"),
            ("flare: (ghosts: [(), (size: §-1)])", "negative"),
        ],
    );
    assert_errors(
        in_class,
        &[
            ("light: (lumens: §-1)", "negative"),
            ("light: (range: §\"x\")", "`x` is not"),
            ("light: (color: §\"tint\")", "not a colour variable"),
        ],
    );
}

#[test]
fn edges_and_ghosts_are_limited() {
    for list in ["ribbon: (edges: ", "flare: (ghosts: "] {
        assert!(read(in_look(&format!("{list}[{}])", "(),".repeat(32)))).is_ok());
        assert_errors(in_look, &[(&format!("{list}§[{}])", "(),".repeat(33)), "32")]);
    }
}

#[test]
fn a_look_has_one_form() {
    assert_errors(
        in_look,
        &[
            ("line: 1, ribbon: §()", "both a `line` and a `ribbon`"),
            ("mesh: (), decal: §()", "both a `mesh` and a `decal`"),
            ("flare: §(), ribbon: ()", "both a `ribbon` and a `flare`"),
        ],
    );
}

#[test]
fn a_setting_that_would_do_nothing_says_why() {
    let surface = "a decal is part of the surface";
    assert_errors(
        in_look,
        &[
            ("stretch: §1", "it needs a `line`"),
            ("mesh: (), facing: Heading, stretch: §1", "it needs a `line`"),
            ("ribbon: (), stretch: §1", "it needs a `line`"),
            ("line: 1, facing: §Beam", "runs along its heading"),
            ("ribbon: (), facing: §Flat", "its `axes`"),
            ("mesh: (), facing: §Upright", "only `Heading` and `Normal`"),
            ("line: 1, pivot: §(0, 1)", "only a quad"),
            ("mesh: (), offset: §(1, 0)", "only a quad"),
            ("ribbon: (), blend_frames: §true", "one frame at a time"),
            ("ribbon: (), view: §Screen", "places in the world"),
            ("decal: (), blend_frames: §true", "one frame at a time"),
            ("decal: (), facing: §Normal", surface),
            ("decal: (), size_in_pixels: §true", surface),
            ("decal: (), max_screen_size: §1", surface),
            ("decal: (), near_fade: §(0, 1)", surface),
            ("decal: (), edge_fade: §()", surface),
            ("decal: (), soft: §1", surface),
            ("decal: (), view: §FirstPerson", surface),
            ("decal: (), depth_test: §false", surface),
            ("blend: Multiply, lit: §true", "`Multiply` only darkens"),
            ("self_illumination: §0.5", "not `lit`"),
            ("mesh: (), blend: Add, self_illumination: §0.5", "not `lit`"),
        ],
    );
}

#[test]
fn the_same_settings_pass_where_they_work() {
    for fields in [
        "flare: (), facing: Heading, stretch: 1, pivot: (0, 1), offset: (1, 0)",
        "ribbon: (), view: FirstPerson, edge_fade: (), soft: 1",
        "mesh: (), self_illumination: 1",
        "blend: Add, lit: true, self_illumination: 0.5",
        "near_fade: (1, 1)",
    ] {
        assert_eq!(read(in_look(fields)).err(), None, "{fields}");
    }
}
