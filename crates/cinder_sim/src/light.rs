//! Writes a class's light into the component that the renderer reads.

use bevy::prelude::*;
use cinder_effect::Light;

use crate::{
    Slots,
    components::Glow,
    storage::Batch,
    value::{ColorExpr, Compiler, Scope, Value, Varies},
};

pub(crate) struct LightValues {
    color: ColorExpr,
    lumens: Value,
    range: Value,
    pub varies: Varies,
}

impl LightValues {
    pub fn compile(light: &Light, fades: bool, compiler: &mut Compiler) -> Self {
        let color = compiler.color(&light.color);
        let (lumens, range) = (compiler.scalar(&light.lumens), compiler.scalar(&light.range));
        let own = color.varies().max(lumens.varies()).max(range.varies());
        Self { color, lumens, range, varies: if fades { Varies::WithState } else { own } }
    }

    pub fn write(&self, batch: &mut Batch, slots: &Slots) {
        batch.at_shown_ages(|batch| self.write_glows(batch, slots));
    }

    fn write_glows(&self, batch: &mut Batch, slots: &Slots) {
        let scope = Scope::for_look(batch, slots);
        let (colors, lumens) = (self.color.eval(&scope), self.lumens.eval(&scope));
        let ranges = self.range.eval(&scope);
        for row in 0..batch.len() {
            let color = colors[row].max(Vec4::ZERO);
            let share = color.w.min(1.0) * batch.faded_opacity(row).unwrap_or(1.0);
            batch.glows[row] =
                Glow { color: color.xyz(), lumens: lumens[row] * share, range: ranges[row] };
        }
    }
}
