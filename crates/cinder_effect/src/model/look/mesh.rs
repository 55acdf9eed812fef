//! Particles that are drawn as meshes.

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::model::is_default;

/// Draws a mesh on each particle's axes, scaled by `size`, and along Y by `height`. `roll` turns it
/// about Y. Unless it is oriented, [`Facing::Heading`](crate::Facing::Heading) points that along its
/// velocity.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MeshLook {
    /// Default: [`Model::Cube`].
    pub model: Model,
    /// Draws the backs of its faces too. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub two_sided: bool,
}

/// A mesh. The built-in ones are one unit wide and high.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Reflect, Serialize, Deserialize)]
pub enum Model {
    /// With the picture on each face.
    #[default]
    Cube,
    /// With its poles on Y.
    Sphere,
    /// With four faces.
    Tetrahedron,
    /// With its tip toward +Y.
    Cone,
    /// A cylinder about Y with no ends. The picture goes round it, with its top toward +Y.
    Tube,
    /// Two quads that cross along Y, with the picture's top toward +Y.
    Cross,
    /// The path of a mesh that Bevy can load, such as `"rock.glb#Mesh0/Primitive0"`.
    File(String),
    /// A mesh that the game has registered under this name.
    Named(String),
}
