mod decal;
mod facing;
mod flare;
mod mesh;
mod ribbon;
mod surface;

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

pub use decal::Decal;
pub use facing::{EdgeFade, Facing, View, ramp};
pub use flare::{Flare, Ghost};
pub use mesh::{MeshLook, Model};
pub use ribbon::{Edge, Repeat, Ribbon, RibbonAxes};
pub use surface::{Blend, Crop, Flipbook, Mirror};

use super::{is_default, is_one, is_true};
use crate::{ColorValue, Rgba, Scalar};

/// How a particle is drawn: a two-sided quad, unless it has one of `line`, `ribbon`, `mesh` and
/// `decal`.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// The path of a PNG, TGA, JPEG or BMP picture. Default: a soft dot, a soft stripe on a flat
    /// ribbon, and plain white on a line, a mesh or a cross-section.
    #[serde(skip_serializing_if = "is_default")]
    pub picture: Option<String>,
    /// The frames to choose from. Default: the whole picture.
    #[serde(skip_serializing_if = "is_default")]
    pub flipbook: Flipbook,
    /// The frame to show, counted from 0, rounded down and wrapped. Default: each once, over life.
    #[serde(skip_serializing_if = "is_default")]
    pub frame: Option<Scalar>,
    /// Fades each frame into the next. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub blend_frames: bool,
    /// Default: [`Mirror::None`].
    #[serde(skip_serializing_if = "is_default")]
    pub mirror: Mirror,
    /// How it mixes with what is behind it. Default: [`Blend::Alpha`].
    #[serde(skip_serializing_if = "is_default")]
    pub blend: Blend,
    /// Draws a line this many logical pixels thick, from the particle for `size` metres along its
    /// heading.
    #[serde(skip_serializing_if = "is_default")]
    pub line: Option<f32>,
    /// Joins the particles into a band, `size` wide.
    #[serde(skip_serializing_if = "is_default")]
    pub ribbon: Option<Ribbon>,
    /// Draws a mesh.
    #[serde(skip_serializing_if = "is_default")]
    pub mesh: Option<MeshLook>,
    /// Lays the picture on a surface.
    #[serde(skip_serializing_if = "is_default")]
    pub decal: Option<Decal>,
    /// Makes the quad a lens flare.
    #[serde(skip_serializing_if = "is_default")]
    pub flare: Option<Flare>,
    /// Default: [`View::World`].
    #[serde(skip_serializing_if = "is_default")]
    pub view: View,
    /// Which way the quad is turned. Default: [`Facing::Camera`].
    #[serde(skip_serializing_if = "is_default")]
    pub facing: Facing,
    /// Takes its velocity for its heading even if it is oriented. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub along_velocity: bool,
    /// The full width in metres; negative mirrors the picture. Default: 0.1.
    pub size: Scalar,
    /// The full height in metres; negative mirrors the picture. Default: the same as `size`.
    #[serde(skip_serializing_if = "is_default")]
    pub height: Option<Scalar>,
    /// Counts `size`, `height` and `offset` in logical pixels, at any distance. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub size_in_pixels: bool,
    /// Lengthens it backward by the way that it comes in this many seconds, as a spark streaks. For
    /// a line, a beam or a quad that faces its heading. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub stretch: f32,
    /// The point that sits on the particle and that it rolls about, right and up from its middle,
    /// as shares of its size. Default: `(0, 0)`.
    #[serde(skip_serializing_if = "is_default")]
    pub pivot: (f32, f32),
    /// Shifts the picture right and up by these metres, before it is rolled. Default: `(0, 0)`.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: (f32, f32),
    /// Raises a quad in the world, however it is turned, by these metres and by this share of its
    /// height. Default: `(0, 0)`.
    #[serde(skip_serializing_if = "is_default")]
    pub raise: (f32, f32),
    /// Cuts the sides off a quad. Default: none.
    #[serde(skip_serializing_if = "is_default")]
    pub crop: Option<Crop>,
    /// The most of the screen's height that it may span; it is shrunk to fit. Default: no limit.
    #[serde(skip_serializing_if = "is_default")]
    pub max_screen_size: Option<f32>,
    /// Seconds after birth over which it grows from nothing to its size. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub grow: Scalar,
    /// Seconds before its lifetime ends over which it shrinks to nothing. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub shrink: Scalar,
    /// Degrees anticlockwise, as seen from its front. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub roll: Scalar,
    /// Degrees anticlockwise added to `roll` for each second of age. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub spin: Scalar,
    /// Spins half of the particles the other way. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub spin_either_way: bool,
    /// What the picture's white becomes, and its opacity. Default: white.
    #[serde(skip_serializing_if = "is_default")]
    pub color: ColorValue,
    /// What the picture's black becomes. Default: black.
    #[serde(skip_serializing_if = "is_black")]
    pub dark_color: Rgba,
    /// Multiplies the opacity, which is then held between 0 and 1. Default: 1.
    #[serde(skip_serializing_if = "is_one")]
    pub alpha: Scalar,
    /// Multiplies the light that it gives. Above 1 it blooms, on a camera with `Bloom`. Default: 1.
    #[serde(skip_serializing_if = "is_unit")]
    pub brightness: f32,
    /// Takes the scene's light and shadows. Default: only decals and meshes do, unless they add or
    /// multiply.
    #[serde(skip_serializing_if = "is_default")]
    pub lit: Option<bool>,
    /// The share of a lit colour, from 0 to 1, that shows with no light. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub self_illumination: f32,
    /// Takes the camera's `DistanceFog`. Default: `true`.
    #[serde(skip_serializing_if = "is_true")]
    pub fog: bool,
    /// Metres over which it fades as it nears something solid behind it, on a camera with a
    /// `DepthPrepass`. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub soft: f32,
    /// Metres from the camera at which it is gone, and at which it is whole. Default: no fading.
    #[serde(skip_serializing_if = "is_default")]
    pub near_fade: Option<(f32, f32)>,
    /// Default: no fading.
    #[serde(skip_serializing_if = "is_default")]
    pub edge_fade: Option<EdgeFade>,
    /// The path of a WGSL file with a fragment shader of your own.
    #[serde(skip_serializing_if = "is_default")]
    pub shader: Option<String>,
    /// Lets solid things hide it. Default: `true`.
    #[serde(skip_serializing_if = "is_true")]
    pub depth_test: bool,
    /// Draws it in back-to-front order with all else that is transparent. Without that it costs
    /// less, and is drawn before everything that is sorted. Default: `true`.
    #[serde(skip_serializing_if = "is_true")]
    pub sorted: bool,
    /// Sorts it as if it were this many metres nearer. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub sort_bias: f32,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            picture: None,
            flipbook: Flipbook::default(),
            frame: None,
            blend_frames: false,
            mirror: Mirror::default(),
            blend: Blend::default(),
            line: None,
            ribbon: None,
            mesh: None,
            decal: None,
            flare: None,
            view: View::default(),
            facing: Facing::default(),
            along_velocity: false,
            size: 0.1.into(),
            height: None,
            size_in_pixels: false,
            stretch: 0.0,
            pivot: (0.0, 0.0),
            offset: (0.0, 0.0),
            raise: (0.0, 0.0),
            crop: None,
            max_screen_size: None,
            grow: Scalar::ZERO,
            shrink: Scalar::ZERO,
            roll: Scalar::ZERO,
            spin: Scalar::ZERO,
            spin_either_way: false,
            color: ColorValue::default(),
            dark_color: Rgba::BLACK,
            alpha: Scalar::ONE,
            brightness: 1.0,
            lit: None,
            self_illumination: 0.0,
            fog: true,
            soft: 0.0,
            near_fade: None,
            edge_fade: None,
            shader: None,
            depth_test: true,
            sorted: true,
            sort_bias: 0.0,
        }
    }
}

impl Look {
    /// The paths of the pictures that it uses.
    pub fn pictures(&self) -> impl Iterator<Item = &String> {
        let frames = match &self.flipbook {
            Flipbook::Pictures(paths) => &paths[..],
            _ => &[],
        };
        let ghosts = self.flare.iter().flat_map(|flare| &flare.ghosts);
        self.picture.iter().chain(frames).chain(ghosts.flat_map(|ghost| &ghost.picture))
    }

    /// The same paths as [`Look::pictures`], for renaming.
    pub fn pictures_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let frames = match &mut self.flipbook {
            Flipbook::Pictures(paths) => &mut paths[..],
            _ => &mut [],
        };
        let ghosts = self.flare.iter_mut().flat_map(|flare| &mut flare.ghosts);
        self.picture.iter_mut().chain(frames).chain(ghosts.flat_map(|ghost| &mut ghost.picture))
    }

    /// The paths of its shader and its mesh, which Bevy loads as assets. Each may have a `#label`.
    pub fn assets_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let mesh = self.mesh.as_mut().and_then(|mesh| match &mut mesh.model {
            Model::File(path) => Some(path),
            _ => None,
        });
        self.shader.iter_mut().chain(mesh)
    }

    /// Whether it is laid on a surface.
    pub fn is_decal(&self) -> bool {
        self.decal.is_some()
    }

    /// Whether each particle is drawn by itself, and not joined to others or laid on a surface.
    pub fn stands_alone(&self) -> bool {
        self.ribbon.is_none() && !self.is_decal()
    }

    /// Whether it is drawn in the world, behind whatever is nearer.
    pub fn is_hidden_by_walls(&self) -> bool {
        self.view == View::World && self.depth_test
    }

    /// Whether it takes the scene's light.
    pub fn is_lit(&self) -> bool {
        let is_matter = self.decal.is_some() || self.mesh.is_some();
        self.blend != Blend::Multiply && self.lit.unwrap_or(is_matter && self.blend != Blend::Add)
    }

    /// Whether a particle that is born at a hit turns its +Y along the surface's normal.
    pub fn follows_normal(&self) -> bool {
        self.decal.is_some() || self.facing == Facing::Normal
    }

    /// Whether it makes its class oriented.
    pub fn needs_axes(&self) -> bool {
        self.follows_normal()
            || matches!(self.facing, Facing::Fixed { .. })
            || self.ribbon.as_ref().is_some_and(|ribbon| ribbon.axes == RibbonAxes::Particle)
    }
}

fn is_unit(number: &f32) -> bool {
    *number == 1.0
}

fn is_black(color: &Rgba) -> bool {
    *color == Rgba::BLACK
}
