//! Checks looks and lights.

use super::{
    Checked, Invalid, MAX_EDGES, MAX_FRAMES, MAX_GHOSTS, at, check_amount, check_direction,
    check_finite, check_positive, check_vector, each, require,
    scope::{Scope, check_rgba},
};
use crate::{
    Blend, Decal, Edge, EdgeFade, Facing, Flare, Flipbook, Ghost, Light, Look, MAX_PICTURE_SIDE,
    Model, Repeat, Ribbon, View,
};

impl Scope<'_> {
    pub fn look(&self, look: &Look) -> Checked {
        at("frame", self.optional(&look.frame))?;
        at("size", self.scalar(&look.size))?;
        at("height", self.optional(&look.height))?;
        at("grow", self.amount(&look.grow))?;
        at("shrink", self.amount(&look.shrink))?;
        at("roll", self.scalar(&look.roll))?;
        at("spin", self.scalar(&look.spin))?;
        at("color", self.color(&look.color))?;
        at("alpha", self.scalar(&look.alpha))?;
        if let Some(crop) = &look.crop {
            at("crop", at("left", self.scalar(&crop.left)))?;
            at("crop", at("right", self.scalar(&crop.right)))?;
            at("crop", at("slide", self.scalar(&crop.slide)))?;
        }
        check_surface(look)?;
        check_geometry(look)?;
        check_nothing_is_idle(look, form(look)?)
    }

    pub fn light(&self, light: &Light) -> Checked {
        at("color", self.color(&light.color))?;
        at("lumens", self.amount(&light.lumens))?;
        at("range", self.amount(&light.range))
    }
}

fn check_surface(look: &Look) -> Checked {
    at("flipbook", check_flipbook(&look.flipbook))?;
    if let Blend::Cutout(opacity) = look.blend {
        at("blend", at(0, check_share(opacity)))?;
    }
    at("dark_color", check_rgba(&look.dark_color))?;
    at("brightness", check_amount(look.brightness))?;
    at("self_illumination", check_share(look.self_illumination))?;
    at("soft", check_amount(look.soft))?;
    at("near_fade", look.near_fade.map_or(Ok(()), check_near_fade))?;
    at("edge_fade", look.edge_fade.map_or(Ok(()), check_edge_fade))?;
    at("shader", look.shader.as_deref().map_or(Ok(()), check_path))?;
    at("sort_bias", check_finite(look.sort_bias))
}

fn check_geometry(look: &Look) -> Checked {
    at("line", look.line.map_or(Ok(()), check_positive))?;
    at("ribbon", look.ribbon.iter().try_for_each(check_ribbon))?;
    at("mesh", at("model", look.mesh.iter().try_for_each(|mesh| check_model(&mesh.model))))?;
    at("decal", look.decal.iter().try_for_each(check_decal))?;
    at("flare", look.flare.iter().try_for_each(check_flare))?;
    at("facing", check_facing(look.facing))?;
    at("stretch", check_amount(look.stretch))?;
    at("pivot", each([look.pivot.0, look.pivot.1], check_finite))?;
    at("raise", each([look.raise.0, look.raise.1], check_finite))?;
    at("offset", each([look.offset.0, look.offset.1], check_finite))?;
    at("max_screen_size", look.max_screen_size.map_or(Ok(()), check_positive))
}

/// The field that makes it something other than a plain quad.
fn form(look: &Look) -> Result<Option<&'static str>, Invalid> {
    let forms = [
        ("line", look.line.is_some()),
        ("ribbon", look.ribbon.is_some()),
        ("mesh", look.mesh.is_some()),
        ("decal", look.decal.is_some()),
        ("flare", look.flare.is_some()),
    ];
    let mut chosen = forms.into_iter().filter_map(|(field, is_set)| is_set.then_some(field));
    let first = chosen.next();
    if let Some((first, second)) = first.zip(chosen.next()) {
        let cause =
            || format!("a look cannot be both a `{first}` and a `{second}`: use two classes");
        at(second, require(false, cause))?;
    }
    Ok(first)
}

/// Refuses the settings that would do nothing.
fn check_nothing_is_idle(look: &Look, form: Option<&str>) -> Checked {
    let idle = |field: &str, is_idle: bool, why: &str| {
        at(field, require(!is_idle, || format!("this `{field}` would do nothing: {why}")))
    };
    let turns = look.facing != Facing::Camera;
    match form {
        Some("line") => idle("facing", turns, "a line runs along its heading")?,
        Some("ribbon") => {
            idle("facing", turns, "a ribbon is turned by its `axes`")?;
            idle("blend_frames", look.blend_frames, "a ribbon shows one frame at a time")?;
            idle("view", look.view == View::Screen, "a ribbon joins places in the world")?;
        }
        Some("mesh") => {
            let fits = matches!(look.facing, Facing::Camera | Facing::Heading | Facing::Normal);
            idle("facing", !fits, "only `Heading` and `Normal` turn a mesh")?;
        }
        Some("decal") => {
            for (field, is_set) in [
                ("facing", turns),
                ("size_in_pixels", look.size_in_pixels),
                ("max_screen_size", look.max_screen_size.is_some()),
                ("near_fade", look.near_fade.is_some()),
                ("edge_fade", look.edge_fade.is_some()),
                ("soft", look.soft != 0.0),
                ("view", look.view != View::World),
                ("depth_test", !look.depth_test),
            ] {
                idle(field, is_set, "a decal is part of the surface that it lies on")?;
            }
            idle("blend_frames", look.blend_frames, "a decal shows one frame at a time")?;
        }
        _ => {}
    }
    let is_quad = matches!(form, None | Some("flare"));
    idle("pivot", !is_quad && look.pivot != (0.0, 0.0), "only a quad has one")?;
    idle("raise", !is_quad && look.raise != (0.0, 0.0), "only a quad has one")?;
    idle("offset", !is_quad && look.offset != (0.0, 0.0), "only a quad has one")?;
    idle("crop", !is_quad && look.crop.is_some(), "only a quad has one")?;
    let streaks =
        look.line.is_some() || (is_quad && matches!(look.facing, Facing::Heading | Facing::Beam));
    let why = "it needs a `line`, or a quad with `facing: Heading` or `facing: Beam`";
    idle("stretch", look.stretch != 0.0 && !streaks, why)?;
    let why = "`Multiply` only darkens what is lit already";
    idle("lit", look.lit == Some(true) && look.blend == Blend::Multiply, why)?;
    let why = "a look that is not `lit` shows its whole colour already";
    idle("self_illumination", look.self_illumination != 0.0 && !look.is_lit(), why)
}

fn check_flipbook(flipbook: &Flipbook) -> Checked {
    let frames = flipbook.frame_count();
    require((1..=MAX_FRAMES).contains(&frames), || {
        format!("a flipbook needs from 1 to {MAX_FRAMES} frames, not {frames}")
    })?;
    let Flipbook::Rects(rects) = flipbook else { return Ok(()) };
    let sides = 1..=MAX_PICTURE_SIDE;
    let fit = each(rects, |(_, _, width, height)| {
        require(sides.contains(width) && sides.contains(height), || {
            format!("a frame's sides must be from 1 to {MAX_PICTURE_SIDE} texels")
        })
    });
    at(0, fit)
}

fn check_near_fade((gone, whole): (f32, f32)) -> Checked {
    each([gone, whole], check_amount)?;
    require(gone <= whole, || "the nearer distance, at which it is gone, comes first".into())
}

fn check_edge_fade(fade: EdgeFade) -> Checked {
    at("gone", check_finite(fade.gone))?;
    at("full", check_finite(fade.full))
}

fn check_facing(facing: Facing) -> Checked {
    let Facing::Fixed { right, up } = facing else { return Ok(()) };
    at("right", check_direction(right))?;
    at("up", check_direction(up))?;
    let sine = right.normalize().cross(up.normalize()).length();
    at("up", require(sine > 1e-4, || "`up` cannot be parallel to `right`".into()))
}

fn check_ribbon(ribbon: &Ribbon) -> Checked {
    if let Repeat::Every(firings) = ribbon.repeat {
        at("repeat", at(0, check_positive(firings)))?;
    }
    at("longest", ribbon.longest.map_or(Ok(()), check_positive))?;
    let count = ribbon.edges.len();
    let cause = || format!("a cross-section needs from 2 to {MAX_EDGES} edges, not {count}");
    at("edges", require(count != 1 && count <= MAX_EDGES, cause))?;
    at("edges", each(&ribbon.edges, check_edge))?;
    at(
        "closed",
        require(!ribbon.closed || count >= 3, || "`closed` needs 3 or more `edges`".into()),
    )
}

fn check_edge(edge: &Edge) -> Checked {
    at("at", check_vector(edge.at))?;
    at("end_at", edge.end_at.map_or(Ok(()), check_vector))?;
    at("color", check_rgba(&edge.color))?;
    at("end_color", edge.end_color.iter().try_for_each(check_rgba))
}

fn check_model(model: &Model) -> Checked {
    match model {
        Model::File(path) => at(0, check_path(path)),
        Model::Named(name) => at(0, require(!name.is_empty(), || "a mesh needs a name".into())),
        _ => Ok(()),
    }
}

fn check_decal(decal: &Decal) -> Checked {
    let cause = || format!("this must be from 0 to {} degrees", Decal::MAX_WRAP);
    at("wrap", require((0.0..=Decal::MAX_WRAP).contains(&decal.wrap), cause))?;
    at("reach", check_amount(decal.reach))?;
    at("slant", check_amount(decal.slant))?;
    at("limit", require(decal.limit >= 1, || "this must be at least 1".into()))?;
    at("fade", check_amount(decal.fade))
}

fn check_flare(flare: &Flare) -> Checked {
    at("fade_in", check_amount(flare.fade_in))?;
    at("fade_out", check_amount(flare.fade_out))?;
    at("margin", check_amount(flare.margin))?;
    let cause = || format!("a flare cannot have more than {MAX_GHOSTS} ghosts");
    at("ghosts", require(flare.ghosts.len() <= MAX_GHOSTS, cause))?;
    at("ghosts", each(&flare.ghosts, check_ghost))
}

fn check_ghost(ghost: &Ghost) -> Checked {
    at("place", check_finite(ghost.place))?;
    at("size", check_amount(ghost.size))?;
    at("color", check_rgba(&ghost.color))
}

fn check_share(number: f32) -> Checked {
    require((0.0..=1.0).contains(&number), || "this must be from 0 to 1".into())
}

fn check_path(path: &str) -> Checked {
    require(!path.is_empty() && !path.starts_with('#'), || "this needs the path of a file".into())
}
