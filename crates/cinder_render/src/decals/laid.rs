//! The decals that have triangles, in their order of laying. Vertices name them by their places.

use std::collections::HashMap;

use bevy::{math::bounding::Aabb3d, prelude::*};
use cinder_rooms::{RoomHint, RoomView};
use cinder_sim::{ParticleClass, collision::WorldFaces};

use super::{
    anchor::Anchor,
    cut::{self, Extent},
    mosaic::Mosaic,
    surfaces::Surfaces,
};
use crate::{
    instance::{Texel, pack_roll, pack_size, pack_tint, texel},
    material::Material,
    seen::Seen,
    styles::Style,
};

/// The most that are drawn, counting the dead that are yet to be swept up.
const MAX_LAID: usize = 1 << 19;

#[derive(Default)]
pub(super) struct Laid {
    /// Each one's tint, size, sprite and roll; all zeros if it is dead.
    pub states: Vec<Texel>,
    /// The life, age and random number of each, up to the last that has a shader of its own.
    pub for_shaders: Vec<Texel>,
    /// `None` for one that is dead.
    cuts: Vec<Option<Cut>>,
    pub mosaics: HashMap<Material, Mosaic>,
    pub surfaces: Surfaces,
    dead_vertices: usize,
    vertices: usize,
}

struct Cut {
    anchor: Anchor,
    vertices: usize,
    /// Each surface that it lies on, with its bounds on that surface's axes.
    parts: Vec<(u32, Aabb3d)>,
    hint: RoomHint,
}

impl Laid {
    /// Returns its place, unless nothing is left of it.
    pub fn add(
        &mut self,
        class: &ParticleClass,
        (anchor, extent): (Anchor, Extent),
        material: &Material,
        world: &mut WorldFaces,
    ) -> Option<u32> {
        let place = (self.cuts.len() < MAX_LAID).then_some(self.cuts.len() as u32)?;
        let mosaic = self.mosaics.entry(material.clone()).or_default();
        let pieces = cut::pieces(class, &anchor, extent, world);
        let vertices =
            pieces.iter().map(|it| mosaic.add(it, place, self.surfaces.number(it.entity)));
        let vertices = Some(vertices.sum()).filter(|&vertices| vertices > 0)?;
        self.vertices += vertices;
        let parts = pieces.chunk_by(|a, b| a.entity == b.entity).map(|own| {
            let to_surface = own[0].placed.inverse();
            let corners = own.iter().flat_map(|piece| &piece.corners);
            let corners = corners.map(|corner| to_surface.transform_point3(corner.world));
            (
                self.surfaces.number(own[0].entity),
                Aabb3d::from_point_cloud(Isometry3d::IDENTITY, corners),
            )
        });
        self.cuts.push(Some(Cut { anchor, vertices, parts: parts.collect(), hint: default() }));
        self.states.push(default());
        Some(place)
    }

    pub fn anchor(&self, place: u32) -> Anchor {
        self.cut(place).anchor
    }

    fn cut(&self, place: u32) -> &Cut {
        self.cuts[place as usize].as_ref().expect("a mark is retired only once")
    }

    /// Whether any of it is in a room that can be seen.
    pub fn is_seen(&self, place: u32, view: RoomView) -> bool {
        let Cut { parts, hint, .. } = self.cut(place);
        parts
            .iter()
            .any(|&(surface, aabb)| view.sees_box(aabb, self.surfaces.placed(surface), hint))
    }

    /// Returns whether there was anything to show.
    #[inline(always)]
    pub fn show(
        &mut self,
        place: Option<u32>,
        seen: &Seen,
        style: Style,
        has_shader: bool,
    ) -> bool {
        let Some(place) = place.map(|place| place as usize) else { return false };
        let [red_green, blue_alpha] = pack_tint(seen.tint);
        let sprite = u32::from(style.sprite(seen.frame)) | u32::from(pack_roll(seen.roll)) << 16;
        self.states[place] = [red_green, blue_alpha, pack_size(seen.size), sprite];
        if has_shader {
            self.for_shaders.resize(self.for_shaders.len().max(place + 1), default());
            let random = f32::from(seen.random()) / 65536.0;
            self.for_shaders[place] = texel(Vec3A::new(0.0, seen.life(), seen.age), random);
        }
        true
    }

    pub fn retire(&mut self, place: Option<u32>) {
        let Some(place) = place.map(|place| place as usize) else { return };
        self.states[place] = default();
        self.dead_vertices += self.cuts[place].take().map_or(0, |cut| cut.vertices);
    }

    /// Forgets the dead once they outweigh the living, and then returns each one's new place.
    pub fn sweep(&mut self) -> Option<Vec<Option<u32>>> {
        if 2 * self.dead_vertices <= self.vertices {
            return None;
        }
        let mut next = 0..;
        let places: Vec<_> =
            self.cuts.iter().map(|cut| cut.as_ref().and_then(|_| next.next())).collect();
        self.cuts.retain(Option::is_some);
        // The living are shown again before they are drawn.
        self.states.truncate(self.cuts.len());
        self.for_shaders.clear();
        self.vertices -= std::mem::take(&mut self.dead_vertices);
        let old = std::mem::take(&mut self.surfaces);
        self.mosaics
            .retain(|_, mosaic| mosaic.renumber(&places, |it| self.surfaces.adopt(&old, it)));
        for (surface, _) in self.cuts.iter_mut().flatten().flat_map(|cut| &mut cut.parts) {
            *surface = self.surfaces.adopt(&old, *surface);
        }
        Some(places)
    }
}
