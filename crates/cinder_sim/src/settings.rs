//! What the game can set for all effects.

use std::collections::BTreeMap;

use bevy::prelude::*;
use cinder_effect::Detail;

/// Settings for the whole simulation. They may change at any time.
#[derive(Resource, Clone, Debug, Reflect)]
#[reflect(Resource)]
pub struct ParticleSettings {
    /// Runs ticks as virtual time passes. Turn it off to call [`step_particles`] yourself.
    /// Default: `true`.
    pub follow_time: bool,
    /// The most ticks that one frame runs; effects slow down beyond that. Default: 6.
    pub max_ticks_per_frame: u32,
    /// The budget: the most particles awake at once. Births beyond it are dropped, unless their class
    /// is [essential](crate::ParticleClass::is_essential) or outranks another. Default: 2,000,000.
    pub max_particles: usize,
    /// The most essential particles alive at once, which only stops a runaway. Default: 2,000,000.
    pub max_essential: usize,
    /// The share, from 0 to 1, of their particles that emitters make, where fewer will do. At 0, only
    /// essential classes are born, as suits a server. Default: 1.
    pub quality: f32,
    /// Beyond this many metres from every [viewer](crate::Viewers), that share halves as the distance
    /// doubles. Default: infinite.
    pub thin_beyond: f32,
    /// The most seconds that an effect runs at once to [catch up](crate::WhenUnseen::CatchUp).
    /// Default: 5.
    pub max_catch_up: f32,
    /// How many threads share the work. Below `max_particles`, that does not change the result.
    /// Default: one for each core.
    pub threads: Option<usize>,
    /// A player or collider that moves faster than this, in m/s, has been teleported: it leaves no
    /// particles on the way, and sweeps none aside. Default: 400.
    pub teleport_speed: f32,
    /// Classes whose `detail` is above this are not born, unless they are essential.
    /// Default: [`Detail::High`].
    pub detail: Detail,
    /// Values for the parameters of these names in all effects, unless a player has its own.
    /// Default: none.
    pub parameters: BTreeMap<String, f32>,
}

impl Default for ParticleSettings {
    fn default() -> Self {
        Self {
            follow_time: true,
            max_ticks_per_frame: 6,
            max_particles: 2_000_000,
            max_essential: 2_000_000,
            quality: 1.0,
            thin_beyond: f32::INFINITY,
            max_catch_up: 5.0,
            threads: None,
            teleport_speed: 400.0,
            detail: Detail::High,
            parameters: BTreeMap::new(),
        }
    }
}
