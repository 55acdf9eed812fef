//! Checks modifiers.

use super::{Checked, at, check_finite, check_vector, each, scope::Scope};
use crate::Modifier;

impl Scope<'_> {
    pub fn modifier(&self, modifier: &Modifier) -> Checked {
        match modifier {
            Modifier::Gravity(value) | Modifier::Drag(value) => self.scalars([value]),
            Modifier::Accelerate(x, y, z) => self.scalars([x, y, z]),
            Modifier::DragAbove { speed, rate } => {
                at("speed", self.scalar(speed))?;
                at("rate", self.scalar(rate))
            }
            Modifier::Drift { direction, speed, rate, side_drag, own_axes: _ } => {
                at("direction", self.scalars(direction))?;
                at("speed", self.scalar(speed))?;
                at("rate", self.scalar(rate))?;
                at("side_drag", self.scalar(side_drag))
            }
            Modifier::PointAttractor { position, strength, range } => {
                at("position", check_vector(*position))?;
                at("strength", self.scalar(strength))?;
                at("range", range.map_or(Ok(()), check_finite))
            }
            Modifier::PlaneAttractor { position, normal, size, strength, range } => {
                at("position", check_vector(*position))?;
                at("normal", check_vector(*normal))?;
                at("size", each(size.to_array(), check_finite))?;
                at("strength", self.scalar(strength))?;
                at("range", range.map_or(Ok(()), check_finite))
            }
            Modifier::Home { degrees, lead: _, level: _ } => at("degrees", self.amount(degrees)),
            Modifier::Spring { stiffness, length, max_change } => {
                at("stiffness", self.scalar(stiffness))?;
                at("length", self.scalar(length))?;
                at("max_change", self.optional(max_change))
            }
        }
    }
}
