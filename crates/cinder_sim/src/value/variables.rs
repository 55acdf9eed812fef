//! Where a class's variables lie in its particles, and how they are read and written.

use bevy::math::Vec4;
use cinder_effect::{Class, Variable};

use super::{Computed, Scope};
use crate::{
    components::Variables,
    lanes::{Lane, Lanes},
    storage::Batch,
};

const FIRST: usize = Variables::PLACES;

/// Each variable with its places. A colour never lies across the two components.
pub(crate) fn layout(class: &Class) -> impl Iterator<Item = (&Variable, std::ops::Range<usize>)> {
    class.variables.iter().scan(0, |next, variable| {
        let width = if matches!(variable, Variable::Color(..)) { 4 } else { 1 };
        let start = if *next + width > FIRST { FIRST.max(*next) } else { *next };
        *next = start + width;
        Some((variable, start..*next))
    })
}

/// How many places lie in [`MoreVariables`](crate::components::MoreVariables).
pub(crate) fn more_places(class: &Class) -> usize {
    layout(class).last().map_or(0, |(_, places)| places.end.saturating_sub(FIRST))
}

impl Scope<'_> {
    pub fn number(&self, place: usize) -> Lanes<f32> {
        self.variable(place, |[number]| number)
    }

    pub fn color(&self, place: usize) -> Lanes<Vec4> {
        self.variable(place, Vec4::from_array)
    }

    #[inline(always)]
    fn variable<const N: usize, T: Lane>(
        &self,
        place: usize,
        of: impl Fn([f32; N]) -> T,
    ) -> Lanes<T> {
        // The `min` changes nothing, but spares each row a check of bounds.
        let read = |places: &[f32]| of(std::array::from_fn(|nth| places[nth]));
        match place <= FIRST - N {
            true => {
                self.read(self.batch.variables, move |own| read(&own.0[place.min(FIRST - N)..]))
            }
            false => self.read(self.batch.more_variables, |own| read(&own.0[place - FIRST..])),
        }
    }
}

impl Batch<'_> {
    /// Assigns a variable in the rows of `mask`.
    pub fn store(&mut self, place: usize, values: &Computed, mask: &[bool]) {
        match values {
            Computed::Numbers(numbers) => self.assign(place, numbers.iter().map(|&it| [it]), mask),
            Computed::Colors(colors) => self.assign(place, colors.iter().map(Vec4::to_array), mask),
        }
    }

    #[inline(always)]
    fn assign<const N: usize>(
        &mut self,
        place: usize,
        values: impl Iterator<Item = [f32; N]>,
        mask: &[bool],
    ) {
        let write = |places: &mut [f32], (value, &on): ([f32; N], &bool)| {
            if on {
                places[..N].copy_from_slice(&value);
            }
        };
        let values = values.zip(mask);
        match place <= FIRST - N {
            true => (self.variables.iter_mut().zip(values))
                .for_each(|(own, value)| write(&mut own.0[place..], value)),
            false => (self.more_variables.iter_mut().zip(values))
                .for_each(|(own, value)| write(&mut own.0[place - FIRST..], value)),
        }
    }
}
