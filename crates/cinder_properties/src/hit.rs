//! What a formula may know of the blow behind an interaction.

use std::sync::Arc;

use bevy::math::Vec3;

use crate::Value;

/// The blow that an interaction comes of, which its formulas read as `hit.amount` and so on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hit {
    /// The damage, in the game's own units.
    pub amount: f32,
    /// The same.
    pub stun: f32,
    /// The sort of harm.
    pub kind: Arc<str>,
    /// The class of the particle.
    pub class: Arc<str>,
    /// The name of the surface that was hit.
    pub surface: Arc<str>,
    /// The particle's speed, in m/s.
    pub speed: f32,
    /// Where it landed.
    pub contact: Option<Contact>,
}

/// Where a [`Hit`] landed, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// Metres.
    pub point: Vec3,
    /// The surface's unit normal.
    pub normal: Vec3,
}

pub(crate) type HitField = fn(&Hit) -> Value;

pub(crate) const FIELDS: [(&str, HitField); 6] = [
    ("amount", |hit| hit.amount.into()),
    ("stun", |hit| hit.stun.into()),
    ("kind", |hit| hit.kind.clone().into()),
    ("class", |hit| hit.class.clone().into()),
    ("surface", |hit| hit.surface.clone().into()),
    ("speed", |hit| hit.speed.into()),
];
