//! The geometry of mesh particles.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::{
    mesh::{PrimitiveTopology, VertexAttributeValues, VertexBufferLayout},
    prelude::*,
    render::render_resource::{VertexFormat, VertexStepMode},
};
use bytemuck::{Pod, Zeroable};
use cinder_effect::Model;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ModelVertex {
    position: [f32; 3],
    normal: [f32; 3],
    uv: [f32; 2],
    /// In sRGB, as tints are.
    color: [f32; 4],
}

impl ModelVertex {
    /// Its attributes follow an instance's.
    pub fn layout(first_location: u32) -> VertexBufferLayout {
        use VertexFormat::*;
        let formats = [Float32x3, Float32x3, Float32x2, Float32x4];
        VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, formats)
            .offset_locations_by(first_location)
    }
}

pub(crate) struct ModelData {
    pub vertices: Vec<ModelVertex>,
    pub indices: Vec<u32>,
    /// How far it reaches from its origin.
    pub radius: f32,
}

impl ModelData {
    /// A cube stands in for one that is not built in.
    pub fn built_in(model: &Model) -> Self {
        let mesh = match model {
            Model::Cube | Model::File(_) | Model::Named(_) => {
                let sides = (0..4).map(|nth| Quat::from_rotation_y(nth as f32 * FRAC_PI_2));
                squares(sides.chain([FRAC_PI_2, -FRAC_PI_2].map(Quat::from_rotation_x)), 0.5)
            }
            Model::Sphere => {
                Sphere::new(0.5).mesh().uv(16, 10).rotated_by(Quat::from_rotation_x(-FRAC_PI_2))
            }
            Model::Tetrahedron => Tetrahedron::default().into(),
            Model::Cone => Cone::new(0.5, 1.0).mesh().resolution(16).build(),
            Model::Tube => {
                let tube = Cylinder::new(0.5, 1.0).mesh().resolution(16).without_caps().build();
                // Bevy's has the top of its picture at the bottom.
                tube.rotated_by(Quat::from_rotation_z(PI))
            }
            Model::Cross => squares([Quat::IDENTITY, Quat::from_rotation_y(FRAC_PI_2)], 0.0),
        };
        Self::read(&mesh).expect("Bevy's own meshes are sound")
    }

    pub fn read(mesh: &Mesh) -> Result<Self> {
        if mesh.primitive_topology() != PrimitiveTopology::TriangleList {
            return Err("it is not a list of triangles".into());
        }
        let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3();
        let positions = positions.ok_or("its positions are not three floats each")?;
        let indices: Vec<_> = match mesh.try_indices_option()? {
            Some(indices) => indices.iter().map(|index| index as u32).collect(),
            None => (0..positions.len() as u32).collect(),
        };
        if indices.len() < 3 || indices.iter().any(|&index| index as usize >= positions.len()) {
            return Err("it has no triangles, or they name corners that it lacks".into());
        }
        let normals = mesh.attribute(Mesh::ATTRIBUTE_NORMAL).and_then(|it| it.as_float3());
        let uvs = match mesh.attribute(Mesh::ATTRIBUTE_UV_0) {
            Some(VertexAttributeValues::Float32x2(uvs)) => &uvs[..],
            _ => &[],
        };
        let colors = match mesh.attribute(Mesh::ATTRIBUTE_COLOR) {
            Some(VertexAttributeValues::Float32x4(colors)) => &colors[..],
            _ => &[],
        };
        let to_srgb = |&color| Srgba::from(LinearRgba::from_f32_array(color)).to_f32_array();
        let vertex = |(index, &position): (usize, _)| ModelVertex {
            position,
            normal: normals.and_then(|normals| normals.get(index)).copied().unwrap_or(position),
            uv: uvs.get(index).copied().unwrap_or([0.5; 2]),
            color: colors.get(index).map_or([1.0; 4], to_srgb),
        };
        let radius = positions.iter().map(|&at| Vec3::from(at).length()).fold(0.0, f32::max);
        Ok(Self { vertices: positions.iter().enumerate().map(vertex).collect(), indices, radius })
    }
}

/// Unit squares with upright pictures, each moved `out` along its normal and then turned.
fn squares(turns: impl IntoIterator<Item = Quat>, out: f32) -> Mesh {
    let square = Mesh::from(Rectangle::from_length(1.0)).translated_by(Vec3::Z * out);
    let merged =
        turns.into_iter().map(|turn| square.clone().rotated_by(turn)).reduce(|mut all, next| {
            all.merge(&next).expect("they have the same attributes");
            all
        });
    merged.unwrap_or(square)
}
