//! Runs the steps of interactions on the world.

use std::hint::black_box;

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};
use cinder_effect::Diagnostic;
use smallvec::SmallVec;

use super::{
    Interact, InteractionReport, Outcome,
    run::{Cast, Run},
};
use crate::{Properties, PropertyFiles, PropertyRng, Rules, effects::EffectCue};

/// How many interactions have their instances [fetched](Stage::fetch) together.
pub(super) const BATCH: usize = 32;

/// All that an interaction touches.
#[derive(SystemParam)]
pub(super) struct Stage<'w, 's> {
    rules: Res<'w, Rules>,
    rng: ResMut<'w, PropertyRng>,
    pub files: ResMut<'w, PropertyFiles>,
    instances: Query<'w, 's, &'static mut Properties, Allow<Disabled>>,
    reports: MessageWriter<'w, InteractionReport>,
    pub cues: MessageWriter<'w, EffectCue>,
}

impl Stage<'_, '_> {
    /// `None` if there is no such interaction.
    pub fn step<T>(
        &mut self,
        request: &Interact,
        step: impl FnOnce(&mut Run) -> Result<T, Diagnostic>,
    ) -> Option<Result<T, Diagnostic>> {
        let cast = if request.actor == request.target {
            Cast { actor: self.instances.get_mut(request.actor).ok()?, other: None }
        } else {
            let [actor, target] =
                self.instances.get_many_mut([request.actor, request.target]).ok()?;
            Cast { actor, other: Some(target) }
        };
        let (interaction, actor_side) =
            self.rules.between(&request.name, &cast.actor, cast.target())?;
        let mut run =
            Run { interaction, request, cast, actor_side, rng: &mut self.rng, cues: Vec::new() };
        let result = step(&mut run);
        if result.is_ok() && !run.cues.is_empty() {
            self.cues.write_batch(run.cues);
        }
        Some(result)
    }

    pub fn failure(&mut self, error: Diagnostic) -> Outcome {
        self.files.log(error.clone());
        Outcome::Error(error.into())
    }

    pub fn report(&mut self, request: &Interact, outcome: Outcome) {
        self.reports.write(InteractionReport { request: request.clone(), outcome });
    }

    /// Brings instances into the cache. Here their waits for memory overlap, and in turn they would not.
    pub fn fetch<'a>(&self, requests: impl Iterator<Item = &'a Interact>) {
        let entities = requests.flat_map(|request| [request.actor, request.target]);
        let instances: SmallVec<[_; 2 * BATCH]> = self.instances.iter_many(entities).collect();
        for instance in instances {
            // A copy reads all of the last value, which may end in another line of the cache.
            let first = instance.values.first().is_some_and(Option::is_some);
            black_box((instance.is_ready(), first, instance.values.last().cloned()));
        }
    }
}
