//! Times the sets of the tick.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

use crate::{ParticleSystems, ParticleUpdate, RunParticleTicks, tick::Commit};

/// Keeps [`SetTimes`].
#[derive(Default)]
pub struct SetTimesPlugin;

impl Plugin for SetTimesPlugin {
    fn build(&self, app: &mut App) {
        use ParticleSystems::*;
        let start = |mut times: ResMut<SetTimes>| times.lap_began = Instant::now();
        let lap = |set: ParticleSystems| {
            let end = move |mut times: ResMut<SetTimes>| {
                let began = std::mem::replace(&mut times.lap_began, Instant::now());
                times.spent[set as usize] += began.elapsed();
            };
            end.after(set)
        };
        app.insert_resource(SetTimes { spent: default(), lap_began: Instant::now() })
            .add_systems(ParticleUpdate, (start.before(Age), lap(Bounds)))
            .add_systems(PostUpdate, (start.after(RunParticleTicks).before(Cull), lap(Cull)));
        let [tick @ .., _] = ParticleSystems::ALL;
        for [set, next] in tick.array_windows().copied() {
            let lap = lap(set).before(next);
            let lap = match set {
                Spawn => lap.after(Commit::Early),
                Actions => lap.after(Commit::Late),
                _ => lap,
            };
            app.add_systems(ParticleUpdate, lap);
        }
    }
}

/// The time that each of the [`ParticleSystems`] has taken, the game's own systems included. Births
/// and deaths count in `Spawn` and `Actions`.
#[derive(Resource, Debug)]
pub struct SetTimes {
    spent: [Duration; ParticleSystems::ALL.len()],
    lap_began: Instant,
}

impl SetTimes {
    /// The time since this was last called for the set.
    pub fn take(&mut self, set: ParticleSystems) -> Duration {
        std::mem::take(&mut self.spent[set as usize])
    }
}
