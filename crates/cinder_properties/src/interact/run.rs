//! The steps of one interaction.

use std::time::Duration;

use bevy::prelude::*;
use cinder_effect::Diagnostic;
use smallvec::SmallVec;

use super::Interact;
use crate::{
    Properties, PropertyRng, Value,
    effects::{EffectCue, Moment},
    formula::{DECLARING, Scope},
    rules::Interaction,
};

pub(super) fn by_side<T>(actor: T, target: T, actor_side: usize) -> [T; 2] {
    if actor_side == DECLARING { [actor, target] } else { [target, actor] }
}

pub(super) fn first_unmet(
    interaction: &Interaction,
    scope: &Scope,
    rng: &mut PropertyRng,
) -> Result<Option<usize>, Diagnostic> {
    for (index, requirement) in interaction.requirements.iter().enumerate() {
        if !requirement.holds(scope, rng)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// The instances of an interaction.
pub(super) struct Cast<'a> {
    pub actor: Mut<'a, Properties>,
    /// `None` if the actor acts on itself.
    pub other: Option<Mut<'a, Properties>>,
}

impl Cast<'_> {
    pub fn target(&self) -> &Properties {
        self.other.as_ref().unwrap_or(&self.actor)
    }
}

/// What starting an interaction comes to.
pub(super) enum Start {
    Refused(usize),
    Applied,
    /// With the cues to give should it be cancelled, when its instances may be gone.
    After(Duration, Vec<EffectCue>),
}

pub(super) struct Run<'a, 'w> {
    pub interaction: &'a Interaction,
    pub request: &'a Interact,
    pub cast: Cast<'w>,
    pub actor_side: usize,
    pub rng: &'a mut PropertyRng,
    /// Those given so far. They stand only if the step succeeds.
    pub cues: Vec<EffectCue>,
}

/// The side, the place, and what was there before.
type Writes = SmallVec<[(usize, usize, Option<Value>); 4]>;

impl<'w> Run<'_, 'w> {
    pub fn start(&mut self) -> Result<Start, Diagnostic> {
        let interaction = self.interaction;
        let (scope, rng) = self.scope();
        if let Some(requirement) = first_unmet(interaction, &scope, rng)? {
            return self.cue(Moment::Refused).map(|()| Start::Refused(requirement));
        }
        let delay = interaction.delay.as_ref().map(|delay| delay.run(&scope, rng, milliseconds));
        let delay = delay.transpose()?.unwrap_or_default();
        if delay.is_zero() {
            self.cue(Moment::Started)?;
            return self.apply().map(|()| Start::Applied);
        }
        self.cue(Moment::Cancelled)?;
        let if_cancelled = std::mem::take(&mut self.cues);
        self.cue(Moment::Started).map(|()| Start::After(delay, if_cancelled))
    }

    /// Runs the modifiers, all or none.
    pub fn apply(&mut self) -> Result<(), Diagnostic> {
        let mut writes = Writes::new();
        let result = self.modify(&mut writes).and_then(|()| self.cue(Moment::Applied));
        for (side, place, old) in writes.into_iter().rev() {
            match result {
                Ok(()) => self.instance(side).set_changed(),
                Err(_) => self.instance(side).bypass_change_detection().values[place] = old,
            }
        }
        result
    }

    fn modify(&mut self, writes: &mut Writes) -> Result<(), Diagnostic> {
        for (target, formula) in &self.interaction.modifiers {
            let (scope, rng) = self.scope();
            let (side, place) = target.locate(&scope).map_err(|cause| target.spot.error(cause))?;
            let value = formula.run(&scope, rng, Ok)?;
            let old = self.instance(side).bypass_change_detection().store(place, value);
            writes.push((side, place, old.map_err(|cause| formula.spot.error(cause))?));
        }
        Ok(())
    }

    #[inline]
    fn cue(&mut self, moment: Moment) -> Result<(), Diagnostic> {
        for cue in self.interaction.cues.iter().filter(|cue| cue.moment == moment) {
            let (scope, rng) = self.scope();
            let Some((side, values)) = cue.give(&scope, rng)? else { continue };
            let Interact { actor, target, hit, .. } = self.request;
            let entity = *by_side(actor, target, self.actor_side)[side];
            self.cues.push(EffectCue {
                entity,
                action: cue.action.clone(),
                values,
                hit: hit.clone(),
            });
        }
        Ok(())
    }

    fn scope(&mut self) -> (Scope<'_>, &mut PropertyRng) {
        let sides = by_side(&*self.cast.actor, self.cast.target(), self.actor_side);
        (Scope { sides, actor_side: self.actor_side, hit: self.request.hit.as_deref() }, self.rng)
    }

    fn instance(&mut self, side: usize) -> &mut Mut<'w, Properties> {
        match &mut self.cast.other {
            Some(target) if side != self.actor_side => target,
            _ => &mut self.cast.actor,
        }
    }
}

fn milliseconds(delay: Value) -> Result<Duration, String> {
    match f64::try_from(delay)? {
        negative @ ..0.0 => Err(format!("the delay is negative: {negative}")),
        // The conversion saturates, at some 580 years.
        delay => Ok(Duration::from_nanos((delay * 1e6).round() as u64)),
    }
}
