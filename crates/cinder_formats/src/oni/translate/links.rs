//! Links, and the actions on a particle's children.

use cinder_effect::{Action, Emitter, Event, Link, Recipient, Scalar, Variable};

use super::{Translator, events, hits, look, set, term::Term, when};
use crate::oni::{
    document::{self, LinkTo, ParticleClass},
    grammar::{ActionKind, AttractorTarget, DisplayType, EventKind, Flag},
};

/// As much of a class as its parent's translation depends on.
#[derive(Clone, Copy, Default)]
pub(in crate::oni) struct Role {
    is_contrail: bool,
    /// For anything but a contrail, whose ribbon needs none.
    needs_link: bool,
}

impl Role {
    pub fn of(source: &ParticleClass) -> Self {
        let hands_on = |emitter: &document::Emitter| matches!(emitter.link, LinkTo::ParentsLink);
        Self {
            is_contrail: is_contrail(source),
            needs_link: source.attractor() == AttractorTarget::Link
                || source.has(Flag::LockPositionToLink)
                || source.events.contains_key(&EventKind::BrokenLink)
                || source.emitters.iter().any(hands_on)
                || source.does(ActionKind::ChangeClass),
        }
    }
}

fn is_contrail(source: &ParticleClass) -> bool {
    matches!(source.display().0, DisplayType::Contrail | DisplayType::OrientedContrail)
        && look::is_drawn(source)
}

/// What an emitter's formula function, such as `NewestAge`, says of the emitter at `index`.
pub(super) fn newest(function: &str, index: usize) -> Term {
    Term::call(function, [(index as f32).into()])
}

fn broken_link() -> Action {
    Action::Raise(events::event(EventKind::BrokenLink))
}

impl Translator<'_> {
    pub(super) fn link(&mut self, index: usize, source: &document::Emitter) -> Link {
        let role = self.child(&source.class).map(|child| child.role).unwrap_or_default();
        if role.is_contrail && !source.chains(index) {
            let class = source.class.value.name().unwrap_or_default();
            let case = "as a contrail whose emitter is not linked to itself";
            self.unsupported(source.class.at, class, case, "it is drawn as if it were");
        }
        match source.link {
            _ if !role.needs_link => Link::None,
            LinkTo::Nothing => Link::None,
            LinkTo::Parent => Link::Parent,
            LinkTo::ParentsLink => Link::ParentsLink,
            LinkTo::NewestOf(emitter) => {
                self.existing_emitter(emitter, source.link_at).map_or(Link::None, Link::Newest)
            }
        }
    }

    /// Oni notices a dead link only when it follows it or draws to it, or at a `CheckLink`.
    pub(super) fn notice_lost_link(&mut self) {
        if self.watches_link() {
            self.class.on.insert(Event::LinkLost, vec![broken_link()]);
        } else if let Some(lost) = self.unnoticed_loss() {
            self.class.on.insert(Event::LinkLost, vec![set(&lost, 1.0)]);
        }
    }

    fn answers_loss(&self) -> bool {
        self.source.events.contains_key(&EventKind::BrokenLink)
    }

    fn watches_link(&self) -> bool {
        self.answers_loss() && (self.class.rides_link || is_contrail(self.source))
    }

    /// The variable that holds a loss until `CheckLink` comes, if one is needed.
    fn unnoticed_loss(&mut self) -> Option<String> {
        (self.answers_loss() && !self.watches_link() && self.source.does(ActionKind::CheckLink))
            .then(|| self.own_variable("link_lost", Scalar::ZERO))
    }

    pub(super) fn check_link(&mut self) -> Option<Vec<Action>> {
        let lost = self.unnoticed_loss()?;
        Some(when(Term::name(&lost), vec![set(&lost, 0.0), broken_link()]))
    }

    pub(super) fn stop_link(&mut self) -> Vec<Action> {
        let mut actions = vec![Action::Unlink];
        actions.extend(self.unnoticed_loss().map(|lost| set(&lost, 0.0)));
        actions.extend(self.answers_loss().then(broken_link));
        actions
    }

    pub(super) fn send_newest(&mut self, call: &document::Action, event: Event) -> Option<Action> {
        Some(Action::Send(Recipient::Newest(self.emitter_index(call)?), event))
    }

    pub(super) fn super_ball_trigger(&mut self, call: &document::Action) -> Option<Vec<Action>> {
        let (index, mut actions) = (self.emitter_index(call)?, Vec::new());
        let [fuse] = self.drawn_once(call, 1, &mut actions);
        let is_early = newest("NewestAge", index).below(fuse);
        let send = |event| vec![Action::Send(Recipient::Newest(index), event)];
        actions.extend(when(is_early.clone(), send(hits::explode_on_hit())));
        actions.extend(when(!is_early, send(events::event(EventKind::Explode))));
        Some(actions)
    }

    pub(super) fn change_class(&mut self, call: &document::Action) -> Option<Action> {
        let index = self.emitter_index(call)?;
        let child = self.child(&self.source.emitters[index].class)?;
        let phase = self.texture_phase().map(|(name, _)| (Term::name(&name), name));
        Some(Action::Emit(vec![Emitter {
            inherit_velocity: 1.0,
            link: if child.role.needs_link { Link::ParentsLink } else { Link::None },
            set: phase.into_iter().map(|(own, name)| Variable::Number(name, own.into())).collect(),
            ..Emitter::one(&child.written)
        }]))
    }
}
