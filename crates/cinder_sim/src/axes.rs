//! The axes that emitters and actions count on.

use bevy::prelude::*;
use cinder_effect::Axes;

use crate::{
    Slots,
    components::Flag,
    run::{Moment, Run},
    storage::Batch,
};

/// `axes`, turned as little as will bring their +Y along `up`.
pub(crate) fn tip(axes: Quat, up: Option<Vec3>) -> Quat {
    let turn = |up| (Quat::from_rotation_arc(axes * Vec3::Y, up) * axes).normalize();
    up.and_then(Vec3::try_normalize).map_or(axes, turn)
}

/// Upright axes whose -Z is along `way`, or with no way `otherwise`.
fn look_along(way: Vec3, otherwise: Quat) -> Quat {
    Dir3::new(way).map_or(otherwise, |way| Transform::IDENTITY.looking_to(way, Dir3::Y).rotation)
}

impl Batch<'_> {
    #[inline]
    pub fn axes(&self, axes: Axes, row: usize, moment: &Moment, slots: &Slots) -> Quat {
        let own = self.orientation(row);
        match axes {
            Axes::Host => own,
            Axes::World => Quat::IDENTITY,
            Axes::Velocity => tip(own, Some(self.velocity(row))),
            Axes::Normal => tip(own, moment.hits.get(row).map(|contact| contact.hit.normal)),
            Axes::Ahead => look_along(self.velocity(row), own),
            Axes::AtHero => {
                slots.hero.map_or(own, |hero| look_along(hero - self.positions[row].0, own))
            }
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
