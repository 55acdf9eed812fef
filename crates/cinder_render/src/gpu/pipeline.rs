//! The one pipeline, fitted to each view.

use bevy::{
    asset::load_embedded_asset,
    core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT,
    pbr::{
        MeshPipeline, MeshPipelineKey, TONEMAPPING_LUT_SAMPLER_BINDING_INDEX,
        TONEMAPPING_LUT_TEXTURE_BINDING_INDEX,
    },
    prelude::*,
    render::render_resource::{binding_types::*, *},
    shader::ShaderDefVal,
};

use crate::instance::Instance;

#[derive(Resource)]
pub(super) struct ParticlePipeline {
    meshes: MeshPipeline,
    shader: Handle<Shader>,
    pub layout: BindGroupLayoutDescriptor,
}

pub(super) fn create(mut commands: Commands, meshes: Res<MeshPipeline>, assets: Res<AssetServer>) {
    let entries = BindGroupLayoutEntries::sequential(
        ShaderStages::VERTEX_FRAGMENT,
        (
            texture_2d_array(TextureSampleType::Float { filterable: true }),
            sampler(SamplerBindingType::Filtering),
            texture_2d(TextureSampleType::Float { filterable: false }),
        ),
    );
    commands.insert_resource(ParticlePipeline {
        meshes: meshes.clone(),
        shader: load_embedded_asset!(&*assets, "particle.wgsl"),
        layout: BindGroupLayoutDescriptor::new("particle_textures", &entries),
    });
    commands.insert_resource(SpecializedRenderPipelines::<ParticlePipeline>::default());
}

impl SpecializedRenderPipeline for ParticlePipeline {
    type Key = MeshPipelineKey;

    fn specialize(&self, view: MeshPipelineKey) -> RenderPipelineDescriptor {
        let shader_defs = tone_mapping_defs(view);
        RenderPipelineDescriptor {
            label: Some("particles".into()),
            layout: vec![
                self.meshes.get_view_layout(view.into()).main_layout.clone(),
                self.layout.clone(),
            ],
            vertex: VertexState {
                shader: self.shader.clone(),
                shader_defs: shader_defs.clone(),
                buffers: vec![Instance::layout()],
                ..default()
            },
            fragment: Some(FragmentState {
                shader: self.shader.clone(),
                shader_defs,
                targets: vec![Some(ColorTargetState {
                    format: view.target_format(),
                    blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    write_mask: ColorWrites::ALL,
                })],
                ..default()
            }),
            primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..default() },
            depth_stencil: Some(DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(false),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState { count: view.msaa_samples(), ..default() },
            ..default()
        }
    }
}

/// A camera without HDR has each shader tone map its own output.
fn tone_mapping_defs(view: MeshPipelineKey) -> Vec<ShaderDefVal> {
    let method = view & MeshPipelineKey::TONEMAP_METHOD_RESERVED_BITS;
    let methods = [
        (MeshPipelineKey::TONEMAP_METHOD_NONE, "NONE"),
        (MeshPipelineKey::TONEMAP_METHOD_REINHARD, "REINHARD"),
        (MeshPipelineKey::TONEMAP_METHOD_REINHARD_LUMINANCE, "REINHARD_LUMINANCE"),
        (MeshPipelineKey::TONEMAP_METHOD_ACES_FITTED, "ACES_FITTED"),
        (MeshPipelineKey::TONEMAP_METHOD_AGX, "AGX"),
        (
            MeshPipelineKey::TONEMAP_METHOD_SOMEWHAT_BORING_DISPLAY_TRANSFORM,
            "SOMEWHAT_BORING_DISPLAY_TRANSFORM",
        ),
        (MeshPipelineKey::TONEMAP_METHOD_BLENDER_FILMIC, "BLENDER_FILMIC"),
        (MeshPipelineKey::TONEMAP_METHOD_TONY_MC_MAPFACE, "TONY_MC_MAPFACE"),
        (MeshPipelineKey::TONEMAP_METHOD_PBR_NEUTRAL, "PBR_NEUTRAL"),
    ];
    match methods.into_iter().find(|(key, _)| *key == method) {
        Some((_, name)) if view.contains(MeshPipelineKey::TONEMAP_IN_SHADER) => vec![
            "TONEMAP_IN_SHADER".into(),
            format!("TONEMAP_METHOD_{name}").into(),
            ShaderDefVal::UInt(
                "TONEMAPPING_LUT_TEXTURE_BINDING_INDEX".into(),
                TONEMAPPING_LUT_TEXTURE_BINDING_INDEX,
            ),
            ShaderDefVal::UInt(
                "TONEMAPPING_LUT_SAMPLER_BINDING_INDEX".into(),
                TONEMAPPING_LUT_SAMPLER_BINDING_INDEX,
            ),
        ],
        _ => Vec::new(),
    }
}
