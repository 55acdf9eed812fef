//! What a field's mathematics is given to work on.

use bevy::math::Vec3;
use cinder_effect::{Field, FieldKind, Scalar};

use super::quad::Shared;
use crate::components::{Age, Particle, Position, Velocity};

/// The numbers of a field that may vary.
pub(super) struct Numbers<T> {
    pub strength: T,
    pub range: Option<T>,
    pub attenuation: T,
    pub friction: T,
    pub inherit_velocity: T,
    pub spread: Option<T>,
}

impl<'a> Numbers<&'a Scalar> {
    pub fn of(field: &'a Field) -> Self {
        static UNUSED: Scalar = Scalar::ZERO;
        let (friction, inherit_velocity, spread) = match &field.kind {
            FieldKind::Air { friction, inherit_velocity, spread, .. } => {
                (friction, inherit_velocity, spread.as_ref())
            }
            _ => (&UNUSED, &UNUSED, None),
        };
        let Field { strength, range, attenuation, .. } = field;
        Self { strength, range: range.as_ref(), attenuation, friction, inherit_velocity, spread }
    }
}

impl<T> Numbers<T> {
    pub fn map<U>(&self, mut change: impl FnMut(&T) -> U) -> Numbers<U> {
        Numbers {
            strength: change(&self.strength),
            range: self.range.as_ref().map(&mut change),
            attenuation: change(&self.attenuation),
            friction: change(&self.friction),
            inherit_velocity: change(&self.inherit_velocity),
            spread: self.spread.as_ref().map(change),
        }
    }
}

/// Where a field is and how it is set, for each particle of a chunk.
pub(super) struct Site {
    pub centre: Shared<Vec3>,
    pub axis: Shared<Vec3>,
    /// The field's own velocity, and the seconds that it has run.
    pub velocity: Shared<Vec3>,
    pub time: Shared<f32>,
    /// `None` for 1.
    pub scale: Option<Shared<f32>>,
    pub numbers: Numbers<Shared<f32>>,
}

/// The particles of a chunk, as a field sees them.
pub(super) struct Subjects<'a> {
    pub particles: &'a [Particle],
    pub ages: &'a [Age],
    pub positions: &'a [Position],
    pub velocities: &'a mut [Velocity],
    pub dt: &'a [f32],
}
