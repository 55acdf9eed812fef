//! The states in which Oni passes over an action: stuck, at a hit, and chopped.

use super::{Translator, term::Term};
use crate::oni::{
    document::Action,
    grammar::{ActionKind, EventKind, Flag},
};

impl Translator<'_> {
    /// Whether an action runs, after the `earlier` ones of its list.
    pub(super) fn runs(
        &mut self,
        event: EventKind,
        kind: ActionKind,
        earlier: &[Option<Action>],
    ) -> Term {
        use ActionKind::*;
        match kind {
            // These need a step to act in. The simulation itself holds what is stuck.
            MoveLine | MoveGravity | MoveResistance | MoveDrift | RotateX | RotateY | RotateZ
            | AttractHoming | AttractSpring | RandomSwirl => {
                f32::from(event == EventKind::Update).into()
            }
            KillBeyondPoint => !self.is_stuck(),
            MoveSpiral | SetVelocity | SpiralTangent => {
                let at_hit = self.at_wall(event).or(self.at_character(event));
                !self.is_stuck().or(at_hit)
            }
            SetLifetime | EmitParticles | ChangeClass | DamageChar | DamageBlast | Explode
            | DamageEnvironment | GlassCharge | Stop | CollisionEffect | StickToWall | Bounce
            | Chop | ImpactEffect => {
                // What is chopped hits nothing, so it begins the list of a hit whole.
                let is_hit = matches!(event, EventKind::HitWall | EventKind::HitCharacter);
                let may_chop = |action: &Action| {
                    matches!(
                        action.kind,
                        Chop | Explode | Stop | StopLink | CheckLink | FindAttractor
                    )
                };
                let is_whole = is_hit && !earlier.iter().flatten().any(may_chop);
                if is_whole { 1.0.into() } else { !self.chop_time() }
            }
            _ => 1.0.into(),
        }
    }

    fn is_stuck(&self) -> Term {
        let sticks =
            self.source.does(ActionKind::StickToWall) || self.source.does(ActionKind::Bounce);
        if sticks { Term::name("is.stuck") } else { 0.0.into() }
    }

    /// Whether the list of `event` is running at a hit on a wall.
    pub(super) fn at_wall(&self, event: EventKind) -> Term {
        self.at_hit(event, EventKind::HitWall, Flag::CollideWithWalls, "hit.wall")
    }

    /// The same for a character.
    pub(super) fn at_character(&self, event: EventKind) -> Term {
        self.at_hit(event, EventKind::HitCharacter, Flag::CollideWithChars, "hit.character")
    }

    fn at_hit(&self, event: EventKind, hit: EventKind, collides: Flag, builtin: &str) -> Term {
        use EventKind::*;
        let may_be_raised = matches!(event, Explode | Stop | Die | BrokenLink | NewAttractor);
        if may_be_raised && self.source.has(collides) {
            Term::name(builtin)
        } else {
            f32::from(event == hit).into()
        }
    }
}
