//! Answers each [`ParticleImpact`](cinder_sim::ParticleImpact) from an impact table.

mod play;
mod tend;

use std::collections::HashMap;

use bevy::{asset::AssetPath, prelude::*};
use cinder_effect::{ImpactTableDef, Invalid};
use cinder_sim::{
    Effect, ParticleClock, ParticleSystems, ParticleUpdate, RunParticleTicks, measure_bounds,
    report,
};

pub use tend::ImpactPlayer;

/// Plays the effects and sounds of impacts. Needs the
/// [`EffectLoaderPlugin`](crate::EffectLoaderPlugin).
#[derive(Default)]
pub struct ImpactPlugin;

impl Plugin for ImpactPlugin {
    fn build(&self, app: &mut App) {
        let is_own_tick = |clock: Res<ParticleClock>| !clock.is_catching_up();
        // Riding within the tick serves the games that step by hand.
        let tend = (tend::ride, tend::age).chain().run_if(is_own_tick);
        // A player that ends with its hit must still be there, to tell what it came of.
        let in_tick = (tend, play::play_impacts, tend::make_room).chain();
        app.init_resource::<Impacts>()
            .add_systems(
                ParticleUpdate,
                in_tick.in_set(ParticleSystems::Bounds).after(report).before(measure_bounds),
            )
            .add_systems(
                PostUpdate,
                tend::ride.after(TransformSystems::Propagate).before(RunParticleTicks),
            );
    }
}

/// The game's settings for impacts. They may change at any time.
#[derive(Resource, Clone, Debug, Reflect)]
#[reflect(Resource, Default)]
pub struct Impacts {
    /// Answers the impacts for which an effect's own table has no entry. Default: none.
    pub table: Option<Handle<ImpactTable>>,
    /// Beyond this many [`ImpactPlayer`]s, the oldest go with their particles. Default: 2048.
    pub max_players: usize,
    /// Seconds after which an effect that would emit for ever is stopped. Default: 10.
    pub stop_after: f32,
}

impl Impacts {
    /// The longest chain of impacts, each made by the effect of the one before, that is played.
    pub const MAX_CHAIN: u32 = 4;
}

impl Default for Impacts {
    fn default() -> Self {
        Self { table: None, max_players: 2048, stop_after: 10.0 }
    }
}

/// The effects and sounds for each kind of impact, surface and weight: an `impacts.ron` file.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct ImpactTable {
    def: ImpactTableDef,
    effects: HashMap<String, Handle<Effect>>,
}

impl ImpactTable {
    /// Checks a table. An effect that it names and `effects` lacks is not played.
    pub fn new(
        def: ImpactTableDef,
        effects: HashMap<String, Handle<Effect>>,
    ) -> Result<Self, Invalid> {
        def.validate()?;
        Ok(Self { def, effects })
    }

    /// The definition.
    pub fn def(&self) -> &ImpactTableDef {
        &self.def
    }

    /// An effect, by the name that the definition gives it.
    pub fn effect(&self, name: &str) -> Option<&Handle<Effect>> {
        self.effects.get(name)
    }

    fn loaded_at(server: &AssetServer, path: &str) -> Option<Handle<Self>> {
        server.get_handle(AssetPath::try_parse(path).ok()?)
    }
}
