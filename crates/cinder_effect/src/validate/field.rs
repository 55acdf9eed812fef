//! Checks what a class places around its player: fields, colliders and kill volumes.

use glam::Vec3;

use super::{
    Checked, Invalid, MAX_CURL_DETAIL, at, check_amount, check_direction, check_finite,
    check_positive, check_vector, each, require, scope::Scope,
};
use crate::{Collider, EffectDef, Field, FieldKind, KillVolume, Solid};

impl Field {
    /// Checks a field that belongs to no effect.
    pub fn validate(&self) -> Result<(), Invalid> {
        Scope::new(&EffectDef::default()).field(self)
    }
}

impl Scope<'_> {
    pub fn field(&self, field: &Field) -> Checked {
        at("kind", self.kind(&field.kind))?;
        at("strength", self.scalar(&field.strength))?;
        at("position", check_vector(field.position))?;
        at("axis", check_direction(field.axis))?;
        at("range", field.range.iter().try_for_each(|range| self.amount(range)))?;
        at("inner_range", check_amount(field.inner_range))?;
        at("attenuation", self.amount(&field.attenuation))?;
        at("decay", check_amount(field.decay))?;
        at("floor", check_finite(field.floor))?;
        at("active", self.scalar(&field.active))
    }

    fn kind(&self, kind: &FieldKind) -> Checked {
        match kind {
            FieldKind::Air { friction, inherit_velocity, spread, component_only: _ } => {
                at("friction", self.amount(friction))?;
                at("inherit_velocity", self.scalar(inherit_velocity))?;
                at("spread", spread.iter().try_for_each(|degrees| self.amount(degrees)))
            }
            FieldKind::Turbulence { frequency } => at("frequency", check_amount(*frequency)),
            FieldKind::CurlNoise { size, frequency, detail } => {
                at("size", check_positive(*size))?;
                at("frequency", check_amount(*frequency))?;
                let cause = || format!("the most detail is {MAX_CURL_DETAIL}");
                at("detail", require(*detail <= MAX_CURL_DETAIL, cause))
            }
            _ => Ok(()),
        }
    }

    pub fn collider(&self, collider: &Collider) -> Checked {
        check_solid(collider.shape, collider.position, collider.axis, collider.twist)?;
        at("active", self.scalar(&collider.active))
    }

    pub fn kill_volume(&self, volume: &KillVolume) -> Checked {
        check_solid(volume.shape, volume.position, volume.axis, volume.twist)?;
        at("active", self.scalar(&volume.active))
    }
}

fn check_solid(shape: Solid, position: Vec3, axis: Vec3, twist: f32) -> Checked {
    let sizes = match shape {
        Solid::Plane => Ok(()),
        Solid::Rectangle(x, z) => each([x, z], check_amount),
        Solid::Sphere(radius) => each([radius], check_amount),
        Solid::Box(x, y, z) => each([x, y, z], check_amount),
    };
    at("shape", sizes)?;
    at("position", check_vector(position))?;
    at("axis", check_direction(axis))?;
    at("twist", check_finite(twist))
}
