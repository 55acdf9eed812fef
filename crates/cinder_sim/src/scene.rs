//! What a renderer reads: every particle as slices, and where ribbons begin.

mod heads;
mod unseen;

use bevy::{ecs::system::SystemParam, prelude::*};

pub use heads::{RibbonHead, RibbonHeads};
pub use unseen::Unseen;

use crate::{ParticleClass, ParticleClasses, collision::Colliders, components::*};

/// Follows the colliders that particles [perch](Perch) on.
#[derive(SystemParam)]
pub struct Perches<'w> {
    colliders: Res<'w, Colliders>,
}

impl Perches<'_> {
    /// How a collider has moved since the last tick, which its particles have yet to do.
    pub fn motion_since_tick(&self, perch: Perch) -> Option<Isometry3d> {
        self.colliders.motion_since_tick(perch.0?)
    }
}

macro_rules! slices {
    (always { $($field:ident: $component:ty,)* } optional { $($extra:ident: $other:ty,)* }) => {
        /// Some particles of one class, as a slice for each component. One that they lack is empty.
        #[derive(Clone, Copy)]
        pub struct Slices<'a> {
            /// Their class.
            pub class: &'a ParticleClass,
            /// Their entities, which for [`Unseen`] ones are gone.
            pub entities: &'a [Entity],
            $(#[doc = concat!("Each [`", stringify!($component), "`].")] pub $field: &'a [$component],)*
            $(#[doc = concat!("Each [`", stringify!($other), "`].")] pub $extra: &'a [$other],)*
        }

        impl<'a> Slices<'a> {
            /// Pieces of up to `size` particles.
            pub fn chunks(self, size: usize) -> impl Iterator<Item = Self> {
                (0..self.entities.len()).step_by(size).map(move |start| {
                    let rows = start..self.entities.len().min(start + size);
                    Self {
                        class: self.class,
                        entities: &self.entities[rows.clone()],
                        $($field: &self.$field[rows.clone()],)*
                        $($extra: self.$extra.get(rows.clone()).unwrap_or_default(),)*
                    }
                })
            }
        }

        /// The particles to show in this frame: those that are awake, and the [`Unseen`].
        #[derive(SystemParam)]
        pub struct ParticleScene<'w, 's> {
            living: Query<'w, 's, (Entity, ($(&'static $component,)*), ($(Option<&'static $other>,)*)), Without<Asleep>>,
            classes: Res<'w, ParticleClasses>,
            unseen: Res<'w, Unseen>,
        }

        impl ParticleScene<'_, '_> {
            /// None is empty, and a class may have several.
            pub fn slices(&self) -> impl Iterator<Item = Slices<'_>> {
                let tables = self.living.contiguous_iter().into_iter().flatten();
                let living = tables.filter_map(|(entities, ($($field,)*), ($($extra,)*))| {
                    let [first, ..] = ($($field,)*).0 else { return None };
                    let class = self.classes.get(first.class())?;
                    Some(Slices { class, entities, $($field,)* $($extra: $extra.unwrap_or_default(),)* })
                });
                let unseen = self.unseen.rows.iter().filter_map(|(class, rows)| {
                    let (class, entities) = (self.classes.get(class)?, &rows.entities);
                    Some(Slices { class, entities, $($field: &rows.$field,)* $($extra: &rows.$extra,)* })
                });
                living.chain(unseen)
            }
        }
    };
}

slices! {
    always {
        particles: Particle,
        positions: Position,
        steps: Step,
        ages: Age,
        lifetimes: Lifetime,
    }
    optional {
        velocities: Velocity,
        orientations: Orientation,
        sizes: Size,
        tints: Tint,
        rolls: Roll,
        frames: Frame,
        strands: Strand,
        glows: Glow,
        croppings: Cropping,
        perches: Perch,
    }
}
