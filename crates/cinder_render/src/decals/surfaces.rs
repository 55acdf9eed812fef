//! What decals lie on, and where that is in this frame.

use std::collections::HashMap;

use bevy::{math::Affine3A, prelude::*};

use crate::instance::{Texel, texel};

pub(super) type Places<'w, 's> =
    Query<'w, 's, (&'static GlobalTransform, Option<&'static InheritedVisibility>)>;

#[derive(Default)]
pub(super) struct Surfaces {
    all: Vec<Surface>,
    numbers: HashMap<Option<Entity>, u32>,
    /// The three rows of each one's transform, which are zeros if it is hidden or gone.
    pub transforms: Vec<Texel>,
}

#[derive(Clone, Copy)]
struct Surface {
    /// `None` for the game's own geometry.
    entity: Option<Entity>,
    /// A collider that has never been seen stands in for something else, and does not hide decals.
    was_visible: bool,
    placed: Affine3A,
}

impl Surfaces {
    pub fn number(&mut self, entity: Option<Entity>) -> u32 {
        self.number_of(Surface { entity, was_visible: false, placed: Affine3A::IDENTITY })
    }

    /// The number here of one of the `old` surfaces.
    pub fn adopt(&mut self, old: &Self, number: u32) -> u32 {
        self.number_of(old.all[number as usize])
    }

    fn number_of(&mut self, surface: Surface) -> u32 {
        *self.numbers.entry(surface.entity).or_insert_with(|| {
            self.all.push(surface);
            self.all.len() as u32 - 1
        })
    }

    /// Where one is in this frame.
    pub fn placed(&self, number: u32) -> &Affine3A {
        &self.all[number as usize].placed
    }

    pub fn follow(&mut self, places: &Places) {
        self.transforms.clear();
        for surface in &mut self.all {
            surface.placed = match surface.entity.map(|it| places.get(it)) {
                None => Affine3A::IDENTITY,
                Some(Err(_)) => Affine3A::ZERO,
                Some(Ok((place, visibility))) => {
                    let is_visible = visibility.is_some_and(|it| it.get());
                    surface.was_visible |= is_visible;
                    if surface.was_visible && !is_visible { Affine3A::ZERO } else { place.affine() }
                }
            };
            let Affine3A { matrix3, translation } = surface.placed;
            self.transforms.extend([0, 1, 2].map(|row| texel(matrix3.row(row), translation[row])));
        }
    }
}
