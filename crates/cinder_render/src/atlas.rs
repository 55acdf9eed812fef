//! Decides where in the shared texture array each tile goes.

use std::collections::HashMap;

use bevy::prelude::*;
use etagere::{AllocId, AtlasAllocator, size2};

use crate::tile::{Tile, TileKey};

pub(crate) const MIP_LEVELS: u32 = 6;
/// Tiles start and end on a grid of this many texels, so that no mip level mixes two of them.
pub(crate) const CELL: u32 = 1 << (MIP_LEVELS - 1);
/// The largest texture that WebGL2 promises.
pub(crate) const MAX_SIDE: u32 = 2048;
const MAX_LAYERS: u32 = 32;

/// The size of the texture array.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shape {
    pub side: u32,
    pub layers: u32,
}

impl Shape {
    /// OpenGL takes an array of one layer for a plain texture.
    const SMALLEST: Self = Self { side: 256, layers: 2 };

    fn grown(self) -> Option<Self> {
        match self {
            Self { side: MAX_SIDE, layers: MAX_LAYERS } => None,
            Self { side: MAX_SIDE, layers } => Some(Self { layers: layers * 2, ..self }),
            Self { side, .. } => Some(Self { side: side * 2, ..self }),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Placed {
    pub tile: Tile,
    /// Texels from the top left, and the layer.
    pub origin: UVec3,
    allocation: AllocId,
}

pub(crate) struct Atlas {
    pub shape: Shape,
    pub placed: HashMap<TileKey, Placed>,
    layers: Vec<AtlasAllocator>,
}

impl Default for Atlas {
    fn default() -> Self {
        Self::empty(Shape::SMALLEST)
    }
}

impl Atlas {
    fn empty(shape: Shape) -> Self {
        let cells = (shape.side / CELL) as i32;
        let layers = (0..shape.layers).map(|_| AtlasAllocator::new(size2(cells, cells))).collect();
        Self { shape, placed: HashMap::new(), layers }
    }

    /// Makes the atlas hold these tiles and no others. Tiles stay where they are until it is full.
    pub fn hold(&mut self, wanted: &HashMap<TileKey, Tile>) {
        for (_, gone) in self.placed.extract_if(|key, _| !wanted.contains_key(key)) {
            self.layers[gone.origin.z as usize].deallocate(gone.allocation);
        }
        let mut tallest_first: Vec<_> = wanted.values().collect();
        tallest_first.sort_by_key(|tile| std::cmp::Reverse(tile.cells().y));
        let mut is_repacked = self.placed.is_empty();
        loop {
            let left_out = tallest_first.iter().filter(|tile| self.place(tile).is_none()).count();
            match self.shape.grown() {
                _ if left_out == 0 => return,
                // The room may be there, in pieces that tiles have left.
                _ if !std::mem::replace(&mut is_repacked, true) => *self = Self::empty(self.shape),
                Some(shape) => *self = Self::empty(shape),
                None => {
                    return warn!("the particle atlas is full, so {left_out} frames are not drawn");
                }
            }
        }
    }

    fn place(&mut self, tile: &Tile) -> Option<()> {
        if !self.placed.contains_key(&tile.key()) {
            let cells = tile.cells().as_ivec2();
            let mut layers = (0..).zip(&mut self.layers);
            let (layer, found) = layers
                .find_map(|(layer, free)| Some((layer, free.allocate(size2(cells.x, cells.y))?)))?;
            let corner = IVec2::from(found.rectangle.min.to_array()).as_uvec2() * CELL;
            self.placed.insert(
                tile.key(),
                Placed { tile: tile.clone(), origin: corner.extend(layer), allocation: found.id },
            );
        }
        Some(())
    }
}
