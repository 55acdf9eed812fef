//! Asking for interactions, and hearing how they went.

mod queue;
mod run;
mod stage;

use std::{
    borrow::Cow,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};
use cinder_effect::Diagnostic;

use crate::{
    Hit, Properties, PropertyRng, PropertySystems, Rules, effects::EffectCue, formula::Scope,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Interact>()
        .add_message::<CancelInteraction>()
        .add_message::<InteractionReport>()
        .add_message::<EffectCue>()
        .init_resource::<queue::Queue>()
        .add_observer(queue::note_removal)
        .add_systems(PostUpdate, queue::interact.in_set(PropertySystems::Interact));
}

/// Write this to ask for an interaction. It starts in this frame's [`PropertySystems::Interact`], or
/// else when the files that it needs have loaded.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct Interact {
    /// Names it in its reports, and to cancel it.
    pub id: InteractionId,
    /// The name of the interaction.
    pub name: Cow<'static, str>,
    /// The entity that acts.
    pub actor: Entity,
    /// The entity that is acted on, which may be the same.
    pub target: Entity,
    /// The blow that it comes of. Default: none, whose numbers are 0 and whose texts are empty.
    pub hit: Option<Arc<Hit>>,
}

impl Interact {
    /// A request with an id of its own.
    pub fn new(name: impl Into<Cow<'static, str>>, actor: Entity, target: Entity) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let id = InteractionId(NEXT.fetch_add(1, Relaxed));
        Self { id, name: name.into(), actor, target, hit: None }
    }

    /// Sets [`hit`](Self::hit).
    pub fn with_hit(self, hit: impl Into<Arc<Hit>>) -> Self {
        Self { hit: Some(hit.into()), ..self }
    }
}

/// Tells one [`Interact`] from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InteractionId(u64);

/// Write this to cancel an interaction. One that is over is not affected.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct CancelInteraction(pub InteractionId);

/// How a request has fared. Each gets one of these, or two if the first says that it is pending.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct InteractionReport {
    /// What was asked.
    pub request: Interact,
    /// What came of it.
    pub outcome: Outcome,
}

/// What has come of an interaction. Only one that is applied changes anything.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// There is none of that name between the two, or one of them has no instance.
    NotFound,
    /// A requirement does not hold.
    Refused {
        /// Its place among the interaction's, from 0.
        requirement: usize,
    },
    /// Its requirements held, and it waits for its delay to pass.
    Pending,
    /// Its modifiers have run.
    Applied,
    /// The game cancelled it, an instance was removed, or new rules no longer have it.
    Cancelled,
    /// A formula failed. This is logged too.
    Error(Arc<Diagnostic>),
}

/// Asks for interactions by command.
pub trait InteractExt {
    /// Writes an [`Interact`].
    fn interact(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        actor: Entity,
        target: Entity,
    ) -> InteractionId;

    /// Writes a [`CancelInteraction`].
    fn cancel_interaction(&mut self, id: InteractionId);
}

impl InteractExt for Commands<'_, '_> {
    fn interact(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        actor: Entity,
        target: Entity,
    ) -> InteractionId {
        let request = Interact::new(name, actor, target);
        let id = request.id;
        self.write_message(request);
        id
    }

    fn cancel_interaction(&mut self, id: InteractionId) {
        self.write_message(CancelInteraction(id));
    }
}

/// A system parameter that tests an interaction's requirements, and starts nothing.
#[derive(SystemParam)]
pub struct Requirements<'w, 's> {
    rules: Res<'w, Rules>,
    rng: Res<'w, PropertyRng>,
    instances: Query<'w, 's, &'static Properties, Allow<Disabled>>,
}

impl Requirements<'_, '_> {
    /// `Ok` if the interaction would start now, and otherwise what asking for it would come to. It
    /// uses up no random draws.
    pub fn test(&self, name: &str, actor: Entity, target: Entity) -> Result<(), Outcome> {
        let [actor, target] =
            self.instances.get_many([actor, target]).or(Err(Outcome::NotFound))?;
        let (interaction, actor_side) =
            self.rules.between(name, actor, target).ok_or(Outcome::NotFound)?;
        let scope = Scope { sides: run::by_side(actor, target, actor_side), actor_side, hit: None };
        match run::first_unmet(interaction, &scope, &mut self.rng.clone()) {
            Ok(None) => Ok(()),
            Ok(Some(requirement)) => Err(Outcome::Refused { requirement }),
            Err(error) => Err(Outcome::Error(error.into())),
        }
    }
}
