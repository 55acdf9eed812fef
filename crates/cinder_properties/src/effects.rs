//! What the rules say about effects. This crate plays nothing: `bevy_cinder` reads these.

use std::sync::Arc;

use bevy::prelude::*;
use cinder_effect::Diagnostic;

use crate::{
    Hit, Properties, PropertyRng, Rules, Spot, Value,
    formula::{Owner, Program, Scope},
};

/// An `OnDamage` or an `OnHit` tag: what to run when a particle reaches an instance.
pub struct Trigger {
    /// The name of the interaction.
    pub run: Arc<str>,
    pub(crate) on_damage: bool,
    pub(crate) kind: Option<String>,
    pub(crate) class: Option<String>,
}

impl Trigger {
    /// Whether it answers a class of particle that deals this kind of `harm`, or with none just hits.
    pub fn answers(&self, harm: Option<&str>, class: &str) -> bool {
        self.on_damage == harm.is_some()
            && self.kind.as_deref().is_none_or(|own| Some(own) == harm)
            && self.class.as_ref().is_none_or(|own| own == class)
    }
}

/// An `Effect` tag: an effect that each instance of a set carries.
pub struct Attachment {
    /// Tells it from the set's other effects. Default: its file, as written.
    pub name: String,
    /// What it plays, and where.
    pub effect: PlacedEffect,
    /// Whether it waits to be sent `Start`.
    pub waits: bool,
    /// The parameters that follow the instance.
    pub parameters: Vec<Arc<Parameter>>,
}

/// An effect file, and its place on an entity.
pub struct PlacedEffect {
    /// Its path from the folder of the property file, or after a `/` from the top.
    pub file: String,
    /// Where the property file says so.
    pub spot: Spot,
    /// On the entity's own axes.
    pub place: Transform,
}

/// A `Parameter` tag: a formula for one of an effect's parameters.
pub struct Parameter {
    /// The effect's name for it.
    pub name: String,
    /// Where that is written.
    pub spot: Spot,
    pub(crate) formula: Program,
}

impl Parameter {
    /// What it comes to for an instance of the set that has it, which must be
    /// [in force](Rules::set_of).
    pub fn value(&self, instance: &Properties, rng: &mut PropertyRng) -> Result<f32, Diagnostic> {
        self.value_in(&Scope::of(instance), rng)
    }

    fn value_in(&self, scope: &Scope, rng: &mut PropertyRng) -> Result<f32, Diagnostic> {
        self.formula.run(scope, rng, |value| match value {
            Value::Bool(truth) => Ok(truth.into()),
            other => Ok((f64::try_from(other)? as f32).clamp(f32::MIN, f32::MAX)),
        })
    }
}

/// What a `Play` or a `Send` tag does.
pub enum CueAction {
    /// Plays an effect once.
    Play {
        /// What, and where on the entity.
        effect: PlacedEffect,
        /// Whether it is played where the hit landed, if there is one.
        at_hit: bool,
        /// Their values come with each [`EffectCue`].
        parameters: Vec<Arc<Parameter>>,
    },
    /// Sends an event to the effects on the entity.
    Send {
        /// Its name.
        event: String,
        /// Only to the effect of this name.
        effect: Option<String>,
    },
}

/// An interaction asks for an effect to be played, or sent an event.
#[derive(Message, Clone)]
pub struct EffectCue {
    /// The actor or the target.
    pub entity: Entity,
    /// What to do.
    pub action: Arc<CueAction>,
    /// A value for each parameter of a [`CueAction::Play`].
    pub values: Vec<f32>,
    /// The blow that the interaction came of.
    pub hit: Option<Arc<Hit>>,
}

/// When in an interaction a cue is given.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moment {
    Refused,
    Started,
    Applied,
    Cancelled,
}

pub(crate) struct Cue {
    pub moment: Moment,
    pub check: Option<Program>,
    pub whom: Owner,
    pub spot: Spot,
    pub action: Arc<CueAction>,
}

impl Cue {
    fn parameters(&self) -> &[Arc<Parameter>] {
        match &*self.action {
            CueAction::Play { parameters, .. } => parameters,
            CueAction::Send { .. } => &[],
        }
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Program> {
        self.check.iter().chain(self.parameters().iter().map(|parameter| &parameter.formula))
    }

    /// The side that it is for and the values of its parameters, unless its check fails.
    pub fn give(
        &self,
        scope: &Scope,
        rng: &mut PropertyRng,
    ) -> Result<Option<(usize, Vec<f32>)>, Diagnostic> {
        if let Some(check) = &self.check
            && !check.holds(scope, rng)?
        {
            return Ok(None);
        }
        let side = self.whom.side(scope).map_err(|cause| self.spot.error(cause))?;
        let values = self.parameters().iter().map(|parameter| parameter.value_in(scope, rng));
        Ok(Some((side, values.collect::<Result<_, _>>()?)))
    }
}

impl Rules {
    /// Each effect that a set carries or an interaction plays, with the parameters that it is given.
    /// An inherited one comes again for each heir.
    pub fn effects(&self) -> impl Iterator<Item = (&PlacedEffect, &[Arc<Parameter>])> {
        let attached = self.sets.iter().flat_map(|set| &set.attachments);
        let interactions = self.sets.iter().flat_map(|set| set.interactions.values().flatten());
        let played = interactions.flat_map(|it| &it.cues).filter_map(|cue| match &*cue.action {
            CueAction::Play { effect, parameters, .. } => Some((effect, &parameters[..])),
            CueAction::Send { .. } => None,
        });
        attached.map(|it| (&it.effect, &it.parameters[..])).chain(played)
    }
}
