//! The emitter behind a `Split` action.

use cinder_effect::{Axes, ColorValue, Direction, Emitter, Scalar, Variable};

use super::Emission;
use crate::{
    components::Flag,
    lanes::Lanes,
    storage::Batch,
    value::{Compiler, Scope, Value},
};

/// What sets a split apart from other emitters. Its speed is a share of the host's.
pub(super) struct Split {
    lifetime: Option<Value>,
}

impl Emission {
    pub fn of_split(
        [chance, count]: [&Scalar; 2],
        speed: &Scalar,
        tilt: &Scalar,
        lifetime: Option<&Scalar>,
        compiler: &mut Compiler,
    ) -> Self {
        let copy = |variable: &Variable| match variable {
            Variable::Number(name, _) => {
                Variable::Number(name.clone(), Scalar::formula(name).expect("it is a checked name"))
            }
            Variable::Color(name, _) => {
                Variable::Color(name.clone(), ColorValue::Variable(name.clone()))
            }
        };
        let emitter = Emitter {
            chance: chance.clone(),
            count: count.clone(),
            speed: speed.clone(),
            direction: Direction::Tilt { degrees: tilt.clone(), azimuth: (0.0..360.0).into() },
            axes: Axes::Velocity,
            set: compiler.class.variables.iter().map(copy).collect(),
            ..Emitter::default()
        };
        let split = Split { lifetime: lifetime.map(|seconds| compiler.scalar(seconds)) };
        Self {
            class: Some(compiler.id),
            split: Some(split),
            ..Self::compile(&emitter, None, compiler)
        }
    }
}

impl Split {
    /// Gives the children what they take from their parents, and returns their own lifetimes.
    pub fn hand_down(&self, scope: &Scope, born: &mut Batch) -> Option<Lanes<f32>> {
        let parents = scope.batch;
        for (row, birth) in scope.births?.iter().enumerate() {
            let from_player = parents.particles[birth.host].has(Flag::FromPlayer);
            born.particles[row].set(Flag::FromPlayer, from_player);
            born.generations[row].0 = parents.generations[birth.host].0 + 1;
            if let Some(seed) = born.look_seeds.get_mut(row) {
                seed.0 = parents.look_seeds[birth.host].0;
            }
            if let Some(orientation) = born.orientations.get_mut(row) {
                orientation.0 = parents.orientation(birth.host);
            }
        }
        Some(self.lifetime.as_ref()?.eval(scope))
    }
}
