//! A pipeline for each variant and view.

use std::collections::HashMap;

use bevy::{
    asset::load_embedded_asset,
    mesh::{MeshVertexBufferLayoutRef, MeshVertexBufferLayouts},
    pbr::{MATERIAL_BIND_GROUP_INDEX, MeshPipeline, MeshPipelineKey, ViewKeyCache},
    prelude::*,
    render::{
        render_resource::{binding_types::*, *},
        view::ExtractedView,
    },
    shader::{ShaderCacheError, ShaderDefVal},
};

use super::WantedSheet;
use crate::{
    decals::DecalVertex,
    instance::Instance,
    list::DrawLists,
    material::{Detail, Geometry, Material, Mixing, Variant},
    model::ModelVertex,
    ready::Compiled,
};

#[derive(Resource)]
pub(super) struct ParticlePipeline {
    meshes: MeshPipeline,
    any_mesh: MeshVertexBufferLayoutRef,
    vertex: Handle<Shader>,
    fragment: Handle<Shader>,
    pub textures_layout: BindGroupLayoutDescriptor,
    pub extras_layout: BindGroupLayoutDescriptor,
}

/// By camera, for this frame.
#[derive(Resource, Default)]
pub(super) struct Pipelines(HashMap<(Entity, Variant), CachedRenderPipelineId>);

impl Pipelines {
    /// The best that is compiled, so that what is playing goes on while a new effect is readied.
    pub fn best<'a>(
        &self,
        camera: Entity,
        (material, detail): (&Material, Detail),
        cache: &'a PipelineCache,
    ) -> Option<&'a RenderPipeline> {
        let compiled = |material: &Material, detail| {
            cache.get_render_pipeline(*self.0.get(&(camera, (material.clone(), detail)))?)
        };
        let details = [detail, Detail::Lit, Detail::Full, Detail::Plain];
        let own = details.into_iter().find_map(|detail| compiled(material, detail));
        own.or_else(|| compiled(&without_shader(material), detail))
    }
}

/// What is drawn in place of a shader that has a fault, or is being compiled again.
fn without_shader(material: &Material) -> Material {
    Material { shader: None, ..material.clone() }
}

fn has_failed(state: &CachedPipelineState) -> bool {
    use ShaderCacheError::{CreateShaderModule, ProcessShaderError};
    matches!(state, CachedPipelineState::Err(ProcessShaderError(_) | CreateShaderModule(_)))
}

pub(super) fn create(mut commands: Commands, meshes: Res<MeshPipeline>, assets: Res<AssetServer>) {
    let textures = BindGroupLayoutEntries::with_indices(
        ShaderStages::FRAGMENT,
        (
            (0, texture_2d_array(TextureSampleType::Float { filterable: true })),
            (1, sampler(SamplerBindingType::Filtering)),
            (
                2,
                texture_2d(TextureSampleType::Float { filterable: false })
                    .visibility(ShaderStages::VERTEX),
            ),
        ),
    );
    let extras =
        BindGroupLayoutEntries::single(ShaderStages::VERTEX, texture_2d(TextureSampleType::Uint));
    let any_mesh = Mesh::from(Triangle3d::default());
    commands.insert_resource(ParticlePipeline {
        meshes: meshes.clone(),
        any_mesh: any_mesh.get_mesh_vertex_buffer_layout(&mut MeshVertexBufferLayouts::default()),
        vertex: load_embedded_asset!(&*assets, "shaders/vertex.wgsl"),
        fragment: load_embedded_asset!(&*assets, "shaders/fragment.wgsl"),
        textures_layout: BindGroupLayoutDescriptor::new("particle_textures", &textures),
        extras_layout: BindGroupLayoutDescriptor::new("particle_extras", &extras),
    });
    commands.insert_resource(SpecializedRenderPipelines::<ParticlePipeline>::default());
    commands.insert_resource(Pipelines::default());
}

/// Asks for all that a loaded class may need, with or without anything to draw.
pub(super) fn specialize(
    views: Query<&ExtractedView>,
    (lists, sheet, view_keys): (Res<DrawLists>, Res<WantedSheet>, Res<ViewKeyCache>),
    (pipeline, cache): (Res<ParticlePipeline>, Res<PipelineCache>),
    mut specialized: ResMut<SpecializedRenderPipelines<ParticlePipeline>>,
    mut pipelines: ResMut<Pipelines>,
) {
    pipelines.0.clear();
    for view in views.iter().map(|view| &view.retained_view_entity) {
        let camera = *view.main_entity;
        let Some(&key) = view_keys.get(view).filter(|_| lists.by_camera.contains_key(&camera))
        else {
            continue;
        };
        let mut ask = |variant: Variant| {
            let id = specialized.specialize(&cache, &pipeline, (key, variant.clone()));
            pipelines.0.insert((camera, variant), id);
            id
        };
        for (material, detail) in &sheet.variants {
            if cache.get_render_pipeline(ask((material.clone(), *detail))).is_none() {
                ask((without_shader(material), *detail));
            }
        }
    }
}

pub(super) fn report(
    (lists, sheet): (Res<DrawLists>, Res<WantedSheet>),
    (pipelines, cache): (Res<Pipelines>, Res<PipelineCache>),
    compiled: Res<Compiled>,
) {
    let all = lists
        .by_camera
        .keys()
        .flat_map(|&camera| sheet.variants.iter().map(move |it| (camera, it.clone())));
    // A camera with no view, as of a window that is minimised, has nothing to wait for.
    let is_settled = |key: &(Entity, Variant)| {
        let state = pipelines.0.get(key).map(|&id| cache.get_render_pipeline_state(id));
        state.is_none_or(|state| matches!(state, CachedPipelineState::Ok(_)) || has_failed(state))
    };
    *compiled.lock() = all.filter(is_settled).collect();
}

impl SpecializedRenderPipeline for ParticlePipeline {
    type Key = (MeshPipelineKey, Variant);

    /// Starts from Bevy's pipeline for meshes, which knows what each kind of view needs.
    fn specialize(&self, (view, (material, detail)): Self::Key) -> RenderPipelineDescriptor {
        let Material { geometry, mixing, shader } = material;
        let base =
            self.meshes.specialize(view, &self.any_mesh).expect("a triangle has all attributes");
        let mut shader_defs = base.vertex.shader_defs;
        shader_defs.push(ShaderDefVal::UInt(
            "MATERIAL_BIND_GROUP".into(),
            MATERIAL_BIND_GROUP_INDEX as u32,
        ));
        let switches = [
            ("PARTICLE_FULL", detail >= Detail::Full),
            ("PARTICLE_LIT", detail == Detail::Lit),
            ("PARTICLE_MESH", matches!(geometry, Geometry::Mesh { .. })),
            ("PARTICLE_DECAL", geometry == Geometry::Decals),
            ("PARTICLE_QUAD", matches!(geometry, Geometry::Quads | Geometry::Probes)),
            ("PARTICLE_MULTIPLY", mixing == Mixing::Multiply),
            ("PARTICLE_SOLID", mixing == Mixing::Solid),
            ("PARTICLE_WRITES_DEPTH", matches!(mixing, Mixing::Solid | Mixing::OverWithDepth)),
        ];
        shader_defs.extend(switches.into_iter().filter(|(_, on)| *on).map(|(name, _)| name.into()));

        let instances = Instance::layout();
        let after_instance = instances.attributes.len() as u32;
        let (buffers, topology) = match geometry {
            Geometry::Quads | Geometry::Probes => {
                (vec![instances], PrimitiveTopology::TriangleStrip)
            }
            Geometry::Mesh { .. } => (
                vec![instances, ModelVertex::layout(after_instance)],
                PrimitiveTopology::TriangleList,
            ),
            Geometry::Decals => (vec![DecalVertex::layout()], PrimitiveTopology::TriangleList),
        };
        let back =
            if view.contains(MeshPipelineKey::INVERT_CULLING) { Face::Front } else { Face::Back };
        let is_one_sided =
            matches!(geometry, Geometry::Mesh { two_sided: false } | Geometry::Decals);
        let fragment = FragmentState {
            shader: shader.unwrap_or_else(|| self.fragment.clone()),
            shader_defs: shader_defs.clone(),
            targets: vec![Some(ColorTargetState {
                format: view.target_format(),
                blend: blend_state(mixing),
                write_mask: ColorWrites::ALL,
            })],
            ..default()
        };
        let own = [self.textures_layout.clone(), self.extras_layout.clone()];
        RenderPipelineDescriptor {
            label: Some("particles".into()),
            layout: base.layout.into_iter().take(2).chain(own).collect(),
            vertex: VertexState { shader: self.vertex.clone(), shader_defs, buffers, ..default() },
            fragment: (geometry != Geometry::Probes).then_some(fragment),
            primitive: PrimitiveState {
                topology,
                cull_mode: is_one_sided.then_some(back),
                ..default()
            },
            depth_stencil: base.depth_stencil.map(|state| DepthStencilState {
                depth_write_enabled: Some(matches!(mixing, Mixing::Solid | Mixing::OverWithDepth)),
                ..state
            }),
            multisample: base.multisample,
            ..default()
        }
    }
}

fn blend_state(mixing: Mixing) -> Option<BlendState> {
    let factors = |src_factor, dst_factor| BlendComponent {
        src_factor,
        dst_factor,
        operation: BlendOperation::Add,
    };
    match mixing {
        Mixing::Over | Mixing::OverWithDepth => Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        Mixing::Multiply => Some(BlendState {
            color: factors(BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha),
            alpha: factors(BlendFactor::Zero, BlendFactor::One),
        }),
        Mixing::Solid => None,
    }
}
