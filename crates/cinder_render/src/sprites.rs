//! A *sprite* is one frame of one class: where it is in the atlas, and how it is drawn.

use std::{collections::HashMap, sync::Arc};

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use cinder_effect::{Blend, Facing, Look};
use cinder_sim::{ClassId, ParticleClasses};

use crate::{
    atlas::{Atlas, Placed, Shape},
    tile::Tile,
};

/// An instance names its sprite in 16 bits.
const MAX_SPRITES: usize = 1 << 16;

/// The shader reads this as three texels.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Sprite {
    /// Left, top, width and height in texels.
    rect: [f32; 4],
    dark_color: [f32; 3],
    layer: f32,
    /// 1 covers what is behind, and 0 adds to it.
    coverage: f32,
    follows_heading: f32,
    depth_test: f32,
    /// 0 for a frame that the atlas has no room for.
    shown: f32,
}

impl Sprite {
    fn new(look: &Look, placed: &Placed) -> Self {
        let (origin, size) = (placed.origin.as_vec3(), placed.tile.stored_size().as_vec2());
        Self {
            rect: [origin.x, origin.y, size.x, size.y],
            dark_color: Vec4::from(look.dark_color.0).xyz().into(),
            layer: origin.z,
            coverage: f32::from(look.blend == Blend::Alpha),
            follows_heading: f32::from(look.facing == Facing::Heading),
            depth_test: f32::from(look.depth_test),
            shown: 1.0,
        }
    }
}

/// All that the GPU needs besides instances. A new one is made whenever a class comes or goes.
pub(crate) struct Sheet {
    pub shape: Shape,
    pub tiles: Vec<Placed>,
    pub sprites: Vec<Sprite>,
}

#[derive(Resource, Default)]
pub(crate) struct Sprites {
    atlas: Atlas,
    revision: u64,
    /// The first and last sprite of each class.
    pub ranges: HashMap<ClassId, (u16, u16)>,
    pub sheet: Option<Arc<Sheet>>,
}

pub(crate) fn follow_classes(classes: Res<ParticleClasses>, mut sprites: ResMut<Sprites>) {
    if sprites.revision == classes.revision() {
        return;
    }
    let Sprites { atlas, revision, ranges, sheet } = &mut *sprites;
    *revision = classes.revision();
    let drawn: Vec<_> = classes
        .iter()
        .filter_map(|class| Some((class, class.look()?, Tile::frames(class, class.look()?))))
        .collect();
    atlas.hold(
        &drawn
            .iter()
            .flat_map(|(_, _, tiles)| tiles)
            .map(|tile| (tile.key(), tile.clone()))
            .collect(),
    );

    let mut sprites = Vec::new();
    ranges.clear();
    for (class, look, tiles) in &drawn {
        if sprites.len() + tiles.len() > MAX_SPRITES {
            warn!(
                "particle class `{}` is not drawn: all classes together have over {MAX_SPRITES} frames",
                class.name()
            );
            continue;
        }
        ranges.insert(class.id(), (sprites.len() as u16, (sprites.len() + tiles.len() - 1) as u16));
        let sprite = |tile: &Tile| {
            atlas.placed.get(&tile.key()).map_or(Sprite::zeroed(), |at| Sprite::new(look, at))
        };
        sprites.extend(tiles.iter().map(sprite));
    }
    *sheet = Some(Arc::new(Sheet {
        shape: atlas.shape,
        tiles: atlas.placed.values().cloned().collect(),
        sprites,
    }));
}
