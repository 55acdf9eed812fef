//! What sets one pipeline apart from another. All else about a look is data.

use bevy::prelude::*;
use cinder_effect::{Blend, Facing, Look, Mirror, Model, View};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Geometry {
    /// Quads, lines and the pieces of ribbons.
    #[default]
    Quads,
    Mesh {
        two_sided: bool,
    },
    Decals,
    /// Specks that only test whether a flare is hidden.
    Probes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Mixing {
    /// Covers, adds, or both.
    #[default]
    Over,
    /// The same, and writes depth, so that a mesh hides its own far side.
    OverWithDepth,
    Multiply,
    Solid,
}

/// Looks of one material can share a draw.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Material {
    pub geometry: Geometry,
    pub mixing: Mixing,
    pub shader: Option<Handle<Shader>>,
}

/// How much of the shader a look needs. Each level draws the looks of those below it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Detail {
    #[default]
    Plain,
    Full,
    Lit,
}

/// With a view, this makes a pipeline.
pub(crate) type Variant = (Material, Detail);

impl Material {
    pub const PROBES: Self =
        Self { geometry: Geometry::Probes, mixing: Mixing::Over, shader: None };

    pub fn of(look: &Look, shader: Option<Handle<Shader>>) -> Self {
        let geometry = match &look.mesh {
            Some(mesh) => Geometry::Mesh { two_sided: mesh.two_sided },
            None if look.decal.is_some() => Geometry::Decals,
            None => Geometry::Quads,
        };
        // The built-in meshes are convex, so it is enough to leave out their backs.
        let may_overlap = look.mesh.as_ref().is_some_and(|mesh| {
            !mesh.two_sided && matches!(mesh.model, Model::File(_) | Model::Named(_))
        });
        let mixing = match look.blend {
            Blend::Alpha if may_overlap && look.depth_test => Mixing::OverWithDepth,
            Blend::Alpha | Blend::Premultiplied | Blend::Add => Mixing::Over,
            Blend::Multiply => Mixing::Multiply,
            Blend::Cutout(_) => Mixing::Solid,
        };
        Self { geometry, mixing, shader }
    }
}

impl Detail {
    pub fn of(look: &Look) -> Self {
        let is_plain = is_billboard(look)
            && !look.blend_frames
            && look.mirror == Mirror::None
            && look.soft == 0.0;
        match (look.is_lit(), is_plain) {
            (true, _) => Self::Lit,
            (false, true) => Self::Plain,
            (false, false) => Self::Full,
        }
    }
}

/// Whether an instance says all that there is to say of its particle.
pub(crate) fn is_billboard(look: &Look) -> bool {
    matches!(look.facing, Facing::Camera | Facing::Heading)
        && look.line.is_none()
        && look.ribbon.is_none()
        && look.mesh.is_none()
        && look.decal.is_none()
        && look.shader.is_none()
        && look.crop.is_none()
}

/// Whether its instances are only copies of its components.
pub(crate) fn is_simple(look: &Look) -> bool {
    is_billboard(look)
        && (look.facing, look.view) == (Facing::Camera, View::World)
        && (look.pivot, look.offset, look.raise) == default()
        && !(look.size_in_pixels || look.blend_frames)
        && look.flare.is_none()
        && look.max_screen_size.is_none()
        && look.near_fade.is_none()
        && look.edge_fade.is_none()
}
