//! The axes that emitters and actions count on.

use bevy::prelude::*;
use cinder_effect::Axes;

use crate::{
    components::Flag,
    run::{Moment, Run},
    storage::Batch,
};

/// `axes`, turned as little as will bring their +Y along `up`.
pub(crate) fn tip(axes: Quat, up: Option<Vec3>) -> Quat {
    let turn = |up| (Quat::from_rotation_arc(axes * Vec3::Y, up) * axes).normalize();
    up.and_then(Vec3::try_normalize).map_or(axes, turn)
}

impl Batch<'_> {
    #[inline]
    pub fn axes(&self, axes: Axes, row: usize, moment: &Moment) -> Quat {
        let own = self.orientation(row);
        match axes {
            Axes::Host => own,
            Axes::World => Quat::IDENTITY,
            Axes::Velocity => tip(own, Some(self.velocity(row))),
            Axes::Normal => tip(own, moment.hits.get(row).map(|contact| contact.hit.normal)),
        }
    }

    /// Its +Y if it is oriented, or else the way that it is moving, or else up.
    pub fn heading(&self, row: usize) -> Vec3 {
        match self.orientations.get(row) {
            Some(axes) => axes.0 * Vec3::Y,
            None => self.velocity(row).normalize_or(Vec3::Y),
        }
    }
}

impl Run<'_> {
    /// Turns the particles whose emitters ask for it along their velocities.
    pub fn face_velocities(&mut self) {
        if !self.class.may_have(Flag::FacesVelocity) {
            return;
        }
        let batch = &mut self.batch;
        for (row, (axes, velocity)) in
            batch.orientations.iter_mut().zip(&*batch.velocities).enumerate()
        {
            if batch.particles[row].has(Flag::FacesVelocity) && batch.steps[row].0 > 0.0 {
                axes.0 = tip(axes.0, Some(velocity.0));
            }
        }
    }
}
