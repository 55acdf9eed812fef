//! How `scale` changes over a particle's life.

use cinder_effect::{Action, Event, TICK};

use super::{
    keys::Key,
    quantity::{BASE_LENGTH, FRAMES_PER_SECOND},
    translate::{Translation, when},
};

const MAX_SCALE: f32 = 4096.0;

impl Translation<'_> {
    /// A formula for the scale at `age`, which binds as tightly as a product. Also makes the
    /// particle expire if that reaches zero.
    pub fn scale(&mut self) -> String {
        let start = self.definition.span(Key::Scale, Key::ScaleRandom);
        let change = self.definition.span(Key::ScaleDest, Key::ScaleDestRandom);
        let life = self.definition.longest_life();
        let first = self.term("scale", start);
        let mut endings = Vec::new();
        let (scale, largest) = if self.definition.flag(Key::ScaleLerp) {
            let growth = change.map(|step| step * BASE_LENGTH * FRAMES_PER_SECOND);
            let scale = match growth.constant() {
                Some(0.0) => first,
                _ => format!("({first} + {} * age)", self.term("growth", growth)),
            };
            if start.low + (growth.low * TICK).min(growth.low * life) <= 0.0 {
                endings.push(scale.clone());
            }
            (scale, start.high + growth.high.max(0.0) * life)
        } else {
            let per_tick = change.map(|factor| 1.0 + (factor - 1.0) / 4.0);
            let growth = self.term("growth", per_tick);
            let scale = match per_tick.constant() {
                Some(1.0) => first.clone(),
                _ => format!("{first} * Pow({growth}, 60 * age)"),
            };
            endings.extend((start.low <= 0.0).then_some(first));
            endings.extend((per_tick.low <= 0.0).then_some(growth));
            (scale, start.high * per_tick.high.max(1.0).powf(60.0 * life))
        };
        for ending in endings {
            let expire = vec![Action::Raise(Event::Expire), Action::Die];
            self.on(Event::Update, when(format!("{ending} <= 0"), expire));
        }
        let cap = self.definition.positive_or(Key::MaxScale, MAX_SCALE);
        if largest > cap { format!("Min({scale}, {cap})") } else { scale }
    }
}
