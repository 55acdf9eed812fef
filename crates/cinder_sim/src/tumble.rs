//! Turns the axes of particles steadily.

use bevy::prelude::*;
use cinder_effect::Tumble;

use crate::{
    Slots,
    emit::on_sphere,
    lanes::Lanes,
    run::{Moment, Run},
    storage::Batch,
    value::{Compiler, Scope, Value},
};

/// A compiled [`Tumble`].
pub(crate) struct Tumbling {
    speed: Value,
    angle: Value,
    axis: Option<Vec3>,
    salt: u32,
    either_way: Option<u32>,
}

impl Tumbling {
    pub fn compile(tumble: &Tumble, compiler: &mut Compiler) -> Self {
        Self {
            speed: compiler.scalar(&tumble.speed),
            angle: compiler.scalar(&tumble.angle),
            axis: tumble.axis.map(Vec3::normalize),
            salt: compiler.salt(),
            either_way: tumble.either_way.then(|| compiler.salt()),
        }
    }

    /// Gives newborns their starting angle.
    pub fn begin(&self, born: &mut Batch, slots: &Slots) {
        let degrees = self.angle.eval(&Scope::new(born, slots, &Moment::END));
        self.turn(born, slots, degrees);
    }

    fn turn(&self, batch: &mut Batch, slots: &Slots, degrees: Lanes<f32>) {
        let axes = match self.axis {
            Some(axis) => Lanes::splat(batch.len(), axis),
            None => on_sphere(&Scope::new(batch, slots, &Moment::END), self.salt),
        };
        let (sines, cosines) = degrees.map(|degrees| degrees.to_radians() / 2.0).sin_cos();
        for (row, orientation) in batch.orientations.iter_mut().enumerate() {
            if sines[row] != 0.0 {
                let turn = Quat::from_vec4((axes[row] * sines[row]).extend(cosines[row]));
                orientation.0 = (orientation.0 * turn).normalize();
            }
        }
    }
}

impl Run<'_> {
    pub fn tumble(&mut self) {
        let Some(tumbling) = &self.class.tumble else { return };
        let steps = self.steps();
        let scope = self.scope(&Moment { dt: &steps, ..Moment::END });
        let speeds = scope.either_way(tumbling.speed.eval(&scope), tumbling.either_way);
        tumbling.turn(
            &mut self.batch,
            self.context.slots,
            speeds.zip(&steps, |speed, dt| speed * dt),
        );
    }
}
