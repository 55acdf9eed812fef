//! Keeps the atlas and the sprite table on the GPU in step with the sheet.

use std::{collections::HashSet, sync::Arc};

use bevy::{
    prelude::*,
    render::{
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
    },
};
use bytemuck::Zeroable;

use super::{WantedSheet, pipeline::ParticlePipeline};
use crate::{
    atlas::{MIP_LEVELS, Placed},
    sprite::Sprite,
    styles::Sheet,
};

/// The shader has the same number.
const SPRITES_PER_ROW: usize = 256;

#[derive(Resource, Default)]
pub(super) struct Textures(pub Option<Uploaded>);

pub(super) struct Uploaded {
    sheet: Arc<Sheet>,
    atlas: Texture,
    pub bind_group: BindGroup,
}

pub(super) fn update(
    wanted: Res<WantedSheet>,
    mut textures: ResMut<Textures>,
    pipeline: Res<ParticlePipeline>,
    cache: Res<PipelineCache>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let is_new =
        |sheet: &&Arc<Sheet>| textures.0.as_ref().is_none_or(|old| !Arc::ptr_eq(&old.sheet, sheet));
    let Some(sheet) = Some(&wanted.0).filter(is_new) else { return };

    let identity = |placed: &Placed| (placed.tile.key(), placed.origin);
    let (atlas, present) = match textures.0.take().filter(|old| old.sheet.shape == sheet.shape) {
        Some(old) => (old.atlas, old.sheet.tiles.iter().map(identity).collect()),
        None => {
            let size = UVec3::new(sheet.shape.side, sheet.shape.side, sheet.shape.layers);
            // Not an sRGB format: the shader mixes colours as displayed, and converts afterwards.
            (
                create_texture(
                    &device,
                    "particle_atlas",
                    size,
                    MIP_LEVELS,
                    TextureFormat::Rgba8Unorm,
                ),
                HashSet::new(),
            )
        }
    };
    for placed in sheet.tiles.iter().filter(|placed| !present.contains(&identity(placed))) {
        for (level, image) in (0u32..).zip(placed.tile.mips()) {
            let origin = (placed.origin.xy() >> level).extend(placed.origin.z);
            write(&queue, &atlas, level, origin, image.dimensions().into(), &image);
        }
    }

    let mut sprites = sheet.sprites.clone();
    sprites.resize(sprites.len().max(1).next_multiple_of(SPRITES_PER_ROW), Sprite::zeroed());
    let size = UVec2::new(
        (SPRITES_PER_ROW * size_of::<Sprite>() / size_of::<Vec4>()) as u32,
        (sprites.len() / SPRITES_PER_ROW) as u32,
    );
    let table =
        create_texture(&device, "particle_sprites", size.extend(1), 1, TextureFormat::Rgba32Float);
    write(&queue, &table, 0, UVec3::ZERO, size, bytemuck::cast_slice(&sprites));

    let sampler = device.create_sampler(&SamplerDescriptor {
        mag_filter: FilterMode::Linear,
        min_filter: FilterMode::Linear,
        mipmap_filter: MipmapFilterMode::Linear,
        ..default()
    });
    let bind_group = device.create_bind_group(
        "particle_textures",
        &cache.get_bind_group_layout(&pipeline.textures_layout),
        &BindGroupEntries::sequential((
            &atlas.create_view(&default()),
            &sampler,
            &table.create_view(&default()),
        )),
    );
    textures.0 = Some(Uploaded { sheet: sheet.clone(), atlas, bind_group });
}

pub(crate) fn extent(size: UVec3) -> Extent3d {
    Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z }
}

pub(crate) fn create_texture(
    device: &RenderDevice,
    label: &str,
    size: UVec3,
    mip_level_count: u32,
    format: TextureFormat,
) -> Texture {
    device.create_texture(&TextureDescriptor {
        label: Some(label),
        size: extent(size),
        mip_level_count,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        view_formats: &[],
    })
}

fn write(
    queue: &RenderQueue,
    texture: &Texture,
    mip_level: u32,
    origin: UVec3,
    size: UVec2,
    bytes: &[u8],
) {
    let origin = Origin3d { x: origin.x, y: origin.y, z: origin.z };
    let layout =
        TexelCopyBufferLayout { bytes_per_row: Some(bytes.len() as u32 / size.y), ..default() };
    queue.write_texture(
        TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
        bytes,
        layout,
        extent(size.extend(1)),
    );
}
