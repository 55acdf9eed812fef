//! One list of a particle's components, and the forms that are generated from it.

use std::mem::take;

use bevy::{
    ecs::{
        change_detection::ContiguousMut, entity_disabling::Disabled, query::ArchetypeFilter,
        system::SystemParam,
    },
    prelude::*,
};

use super::spawn::Writer;
use crate::{ClassId, ParticleClasses, ParticleClock, components::*};

fn slice<T>(column: Option<ContiguousMut<'_, T>>) -> &mut [T] {
    column.map_or(&mut [], |column| ContiguousMut::bypass_change_detection_split(column).0)
}

/// Takes the first `count` items off a column, which is empty if the class lacks it.
fn front<'a, T>(column: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    column.split_off_mut(..count).unwrap_or_default()
}

macro_rules! columns {
    ($({ $($field:ident: $component:ty,)* })*) => {
        /// Which components the particles of a class have.
        #[derive(Clone, Copy, Default)]
        pub(crate) struct Columns { $($(pub $field: bool,)*)* }

        impl Columns {
            pub fn count(&self) -> usize {
                0 $($(+ usize::from(self.$field))*)*
            }
        }

        /// Some particles of one class, as a slice for each component. One that they lack is empty.
        pub(crate) struct Batch<'a> {
            /// A placeholder, for a particle that has no entity yet.
            pub entities: &'a [Entity],
            $($(pub $field: &'a mut [$component],)*)*
        }

        impl<'a> Batch<'a> {
            /// Takes up to `count` particles off the front.
            pub fn take_front(&mut self, count: usize) -> Option<Batch<'a>> {
                let count = count.min(self.len());
                (count > 0).then(|| Batch {
                    entities: self.entities.split_off(..count).unwrap_or_default(),
                    $($($field: front(&mut self.$field, count),)*)*
                })
            }

            fn has(&self, columns: &Columns) -> bool {
                true $($(&& (!columns.$field || !self.$field.is_empty()))*)*
            }
        }

        /// Particles of one class that are not in the world.
        #[derive(Default)]
        pub(crate) struct Rows {
            pub entities: Vec<Entity>,
            $($(pub $field: Vec<$component>,)*)*
        }

        impl Rows {
            /// The rows from `start` on.
            pub fn batch(&mut self, start: usize) -> Batch<'_> {
                Batch {
                    entities: &self.entities[start..],
                    $($($field: self.$field.get_mut(start..).unwrap_or_default(),)*)*
                }
            }

            /// Adds `count` blank rows, and returns them.
            pub fn grow(&mut self, columns: &Columns, count: usize) -> Batch<'_> {
                let start = self.len();
                self.entities.resize(start + count, Entity::PLACEHOLDER);
                $($(if columns.$field { self.$field.resize(start + count, Default::default()); })*)*
                self.batch(start)
            }

            pub fn append(&mut self, other: &mut Rows) {
                if self.entities.is_empty() {
                    return std::mem::swap(self, other);
                }
                self.entities.append(&mut other.entities);
                $($(self.$field.append(&mut other.$field);)*)*
            }

            pub fn truncate(&mut self, len: usize) {
                self.entities.truncate(len);
                $($(self.$field.truncate(len);)*)*
            }

            pub fn swap_remove(&mut self, row: usize) {
                self.entities.swap_remove(row);
                $($(if !self.$field.is_empty() { self.$field.swap_remove(row); })*)*
            }

            /// Moves one row to the end of `other`. The last row takes its place.
            pub fn give(&mut self, row: usize, other: &mut Rows) {
                other.entities.push(self.entities.swap_remove(row));
                $($(if !self.$field.is_empty() { other.$field.push(self.$field.swap_remove(row)); })*)*
            }

            /// Adds a copy of one row of a batch, standing still.
            pub fn copy(&mut self, batch: &Batch, row: usize) {
                self.entities.push(batch.entities[row]);
                $($(self.$field.extend(batch.$field.get(row).cloned());)*)*
                self.steps.last_mut().into_iter().for_each(|step| step.0 = 0.0);
            }

            /// Moves the last rows over the given rows of a table.
            pub fn move_into(&mut self, table: &mut Batch, rows: &[u32]) {
                let kept = self.len() - rows.len();
                self.entities.truncate(kept);
                $($(if !self.$field.is_empty() {
                    for (value, &row) in self.$field.drain(kept..).zip(rows) {
                        table.$field[row as usize] = value;
                    }
                })*)*
            }

            /// Moves the components of one row into a bundle.
            pub(super) fn write(&mut self, row: usize, writer: &mut Writer) {
                $($(if let Some(value) = self.$field.get_mut(row) { writer.push(take(value)); })*)*
            }
        }

        /// The particles in the world: by default, those that are awake.
        #[derive(SystemParam)]
        pub(crate) struct Tables<'w, 's, F: ArchetypeFilter + 'static = Without<Asleep>> {
            // Naming `Disabled` includes such particles. They go on ageing, or their slots and classes could never be freed.
            query: Query<'w, 's, (Entity, Has<Disabled>, Has<CatchingUp>, $(($(Option<&'static mut $component>,)*),)*), (With<Particle>, F)>,
            pub clock: Res<'w, ParticleClock>,
        }

        impl<F: ArchetypeFilter> Tables<'_, '_, F> {
            /// How many there are, whether or not this tick is for them.
            pub fn count(&self) -> usize {
                self.query.iter().len()
            }

            /// The same for each table.
            pub fn sizes(&self) -> impl Iterator<Item = (ClassId, usize)> {
                self.query.contiguous_iter().into_iter().flatten().filter_map(|(entities, _, _, (particles, ..), ..)| {
                    Some((particles?.first()?.class(), entities.len()))
                })
            }

            /// One batch for each table that is not empty, and that this tick is for.
            pub fn all(&mut self) -> impl Iterator<Item = Batch<'_>> {
                let catching_up = self.clock.is_catching_up();
                (self.query.contiguous_iter_mut().into_iter().flatten())
                    .filter(move |(entities, _, marked, ..)| !entities.is_empty() && *marked == catching_up)
                    .map(|(entities, _, _, $(($($field,)*),)*)| Batch { entities, $($($field: slice($field),)*)* })
            }
        }
    };
}

// In groups, since a query's tuple holds only so many.
columns! {
    {
        particles: Particle,
        steps: Step,
        ages: Age,
        lifetimes: Lifetime,
        positions: Position,
        velocities: Velocity,
        orientations: Orientation,
        sizes: Size,
        tints: Tint,
        rolls: Roll,
        frames: Frame,
        generations: Generation,
        strands: Strand,
        glows: Glow,
    }
    {
        start_velocities: StartVelocity,
        variables: Variables,
        more_variables: MoreVariables,
        timers: Timers,
        switches: SwitchedOff,
        fade_rates: FadeRate,
        links: Linked,
        anchors: Anchor,
        look_seeds: LookSeed,
        perches: Perch,
        origins: OwnOrigin,
    }
    {
        croppings: Cropping,
        sounds: LoopingSound,
        targets: Target,
        newest: Newest,
        off_path: OffPath,
        victims: Victims,
    }
}

impl<F: ArchetypeFilter> Tables<'_, '_, F> {
    /// The batches that can be run.
    pub fn batches<'a>(
        &'a mut self,
        classes: &'a ParticleClasses,
    ) -> impl Iterator<Item = Batch<'a>> {
        self.all().filter(|batch| batch.is_whole(classes))
    }
}

impl Batch<'_> {
    /// `false` if a user has removed one of the class's components.
    pub fn is_whole(&self, classes: &ParticleClasses) -> bool {
        classes.get(self.particles[0].class()).is_some_and(|class| self.has(&class.columns))
    }

    pub fn len(&self) -> usize {
        self.entities.len()
    }

    pub fn velocity(&self, row: usize) -> Vec3 {
        self.velocities.get(row).map_or(Vec3::ZERO, |velocity| velocity.0)
    }

    pub fn velocities_mut(&mut self) -> &mut [Vec3] {
        bytemuck::must_cast_slice_mut(self.velocities)
    }

    pub fn orientation(&self, row: usize) -> Quat {
        self.orientations.get(row).map_or(Quat::IDENTITY, |orientation| orientation.0)
    }
}

impl Rows {
    pub fn len(&self) -> usize {
        self.entities.len()
    }
}
