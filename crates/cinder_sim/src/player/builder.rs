//! Short ways to make a player.

use bevy::prelude::*;
use cinder_effect::Layers;

use crate::{Effect, EffectPlayer, Surface};

/// Metres off a surface at which an effect is played, so that its particles start outside it.
const LIFT: f32 = 1e-3;

impl EffectPlayer {
    /// A player that starts by itself.
    pub fn new(effect: Handle<Effect>) -> Self {
        Self {
            effect,
            seed: None,
            autostart: true,
            paused: false,
            speed: 1.0,
            prewarm: 0.0,
            ticks_in: 0,
            scale: 1.0,
            tint: Color::WHITE,
            despawn_when_finished: false,
            particles_outlive: true,
            shooter: None,
            surface: Surface::DEFAULT,
            damage_muted: false,
            layers: None,
            hits_layers: None,
            mesh: None,
            parameters: Vec::new(),
            requests: default(),
        }
    }

    /// A player to fire and forget: it despawns its entity when it has finished.
    pub fn once(effect: Handle<Effect>) -> Self {
        Self { despawn_when_finished: true, ..Self::new(effect) }
    }

    /// This player, placed on a surface with its +Y along the normal. Spawn the result.
    pub fn at_hit(self, point: Vec3, normal: Vec3, surface: Surface) -> (Self, Transform) {
        let normal = normal.normalize_or(Vec3::Y);
        let place = Transform::from_translation(point + normal * LIFT);
        (Self { surface, ..self }, place.with_rotation(Quat::from_rotation_arc(Vec3::Y, normal)))
    }

    /// Makes it wait until it is [started](Self::start).
    pub fn waiting(self) -> Self {
        Self { autostart: false, ..self }
    }

    /// Sets [`seed`](Self::seed).
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// See [`set_parameter`](Self::set_parameter).
    pub fn with_parameter(mut self, name: &str, value: f32) -> Self {
        self.set_parameter(name, value);
        self
    }

    /// Sets [`speed`](Self::speed).
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Sets [`prewarm`](Self::prewarm).
    pub fn with_prewarm(self, seconds: f32) -> Self {
        Self { prewarm: seconds, ..self }
    }

    /// Sets [`ticks_in`](Self::ticks_in).
    pub fn with_ticks_in(self, ticks: u32) -> Self {
        Self { ticks_in: ticks, ..self }
    }

    /// Sets [`scale`](Self::scale).
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Sets [`tint`](Self::tint).
    pub fn with_tint(self, tint: impl Into<Color>) -> Self {
        Self { tint: tint.into(), ..self }
    }

    /// Sets [`particles_outlive`](Self::particles_outlive).
    pub fn with_particles_outliving(self, particles_outlive: bool) -> Self {
        Self { particles_outlive, ..self }
    }

    /// Sets [`shooter`](Self::shooter).
    pub fn with_shooter(self, shooter: Entity) -> Self {
        Self { shooter: Some(shooter), ..self }
    }

    /// Sets [`damage_muted`](Self::damage_muted).
    pub fn without_damage(self) -> Self {
        Self { damage_muted: true, ..self }
    }

    /// Sets [`layers`](Self::layers).
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers: Some(layers), ..self }
    }

    /// Sets [`hits_layers`](Self::hits_layers).
    pub fn with_hits_layers(self, layers: Layers) -> Self {
        Self { hits_layers: Some(layers), ..self }
    }

    /// Sets [`mesh`](Self::mesh).
    pub fn with_mesh(self, entity: Entity) -> Self {
        Self { mesh: Some(entity), ..self }
    }
}
