//! What each action becomes.

use cinder_effect::{Action, Emitter, Event, Scalar, Start};

use super::{Role, Translator, events, lifetime, term::Term};
use crate::oni::{
    document::{self, Value},
    grammar::{ActionKind, EventKind, Keyword},
};

/// The bits in Oni's mask of disabled actions.
const SWITCHABLE: usize = 32;

/// The most firings of one `EmitParticles`.
const MAX_FIRINGS: u32 = 10_000;

impl Translator<'_> {
    /// `None` if it does nothing, or has been warned of.
    pub(super) fn action(
        &mut self,
        event: EventKind,
        call: &document::Action,
    ) -> Option<Vec<Action>> {
        use ActionKind::*;
        let action = match call.kind {
            AnimateLinear | AnimateAccelerated | AnimateRandom | AnimatePingPong | AnimateLoop
            | AnimateToValue | SuperParticle => return self.animate(call),
            SetVariable => self.set_variable(call)?,
            ColorInterpolate => self.color_interpolate(call)?,
            RecalculateAll => return Some(self.recalculate_all()),

            MoveLine | MoveGravity | MoveResistance | MoveDrift | SetVelocity | StopIfSlow => {
                self.motion(event, call)?
            }
            FindAttractor | AttractGravity | AttractHoming | AttractSpring => self.attract(call)?,
            RotateX | RotateY | RotateZ => self.rotate(call)?,
            KillBeyondPoint => self.kill_beyond(call)?,
            Bounce => return self.bounce(event, call),
            Chop => self.chop(call)?,
            StickToWall => Action::Stick,
            CollisionEffect => self.collision_effect(event, call)?,

            Die => Action::Die,
            FadeOut => Action::FadeOut(self.number(call.parameter(0)).amount()),
            SetLifetime => Action::LiveFor(lifetime(self.number(call.parameter(0)))),
            Show => Action::Show,
            Hide => Action::Hide,
            Stop => Action::Raise(Event::Stop),
            Explode => Action::Raise(events::event(EventKind::Explode)),
            StopLink => {
                self.replaced(call.at, "StopLink", "`BrokenLink` runs, but the link stays");
                Action::Raise(events::event(EventKind::BrokenLink))
            }

            EnableNow | DisableNow | EnableAbove | EnableBelow | EnableAtTime | DisableAtTime => {
                self.switch(call)?
            }
            EmitActivate => Action::StartEmitter(self.emitter_index(call)?),
            EmitDeactivate => Action::StopEmitter(self.emitter_index(call)?),
            EmitParticles => {
                let firings = self.integer(call.parameter(1))?.min(MAX_FIRINGS);
                Action::Fire(self.emitter_index(call)?, firings)
            }
            ChangeClass => self.change_class(call)?,

            SetTextureTick => {
                let tick = self.number(call.parameter(0));
                self.set_texture_clock(tick)?
            }
            RandomTextureFrame => {
                self.texture_phase().map(|(name, draw)| Action::Set(name, draw))?
            }

            XXSoundVolume | XXXCreateDecal => return None,
            KillLastEmitted | ExplodeLastEmitted | SuperBallTrigger | AmbientSound
            | EndAmbientSound | ImpulseSound | DamageChar | DamageBlast | DamageEnvironment
            | GlassCharge | ImpactEffect | MoveSpiral | SpiralTangent | StopIfBreakable
            | AvoidWalls | RandomSwirl | FloatAbovePlayer | CheckLink | BreakLink => {
                self.unsupported(call.at, call.kind.name());
                return None;
            }
        };
        Some(vec![action])
    }

    fn emitter_index(&mut self, call: &document::Action) -> Option<usize> {
        let index = self.integer(call.parameter(0))? as usize;
        if index >= self.source.emitters.len() {
            self.warn(call.at, format!("there is no emitter {index}; they count from 0"));
            return None;
        }
        Some(index)
    }

    /// A `Spawn` would lose the velocity, so this fires an emitter of its own.
    fn change_class(&mut self, call: &document::Action) -> Option<Action> {
        let index = self.emitter_index(call)?;
        let emitters = &mut self.class.emitters;
        let successor = Emitter {
            start: Start::Manual,
            inherit_velocity: 1.0,
            ..Emitter::one(&emitters[index].class)
        };
        let place =
            emitters.iter().position(|emitter| *emitter == successor).unwrap_or_else(|| {
                emitters.push(successor);
                emitters.len() - 1
            });
        Some(Action::Fire(place, 1))
    }

    fn collision_effect(&mut self, event: EventKind, call: &document::Action) -> Option<Action> {
        let class = Some(self.child(&call.parameter(0).value)).filter(|class| !class.is_empty())?;
        let orientation = &call.parameter(2).value;
        // Away from a hit there is no normal, and only "reversed" turns the new particle.
        let is_placed = match event {
            // A decal places itself.
            EventKind::HitWall if self.role(&call.parameter(0).value) == Role::Decal => false,
            EventKind::HitWall => {
                *orientation != Value::Number(0.0) || call.parameter(1).value.is_set()
            }
            _ => *orientation == Value::Number(1.0),
        };
        if is_placed {
            let cause = "the placing of `CollisionEffect` is not supported yet: \
                         the new particle takes this one's place and axes";
            self.warn(call.at, cause);
        }
        Some(Action::Spawn(class))
    }

    /// The index is still Oni's. Only `Update` obeys the mask, and it comes first.
    fn switch(&mut self, call: &document::Action) -> Option<Action> {
        let index = self.integer(call.parameter(0))? as usize;
        let update = self.source.events.get(&EventKind::Update)?;
        let [first, second] = self.numbers(call, 1);
        let condition = match call.kind {
            ActionKind::EnableAbove => first.above(second),
            ActionKind::EnableBelow => first.below(second),
            ActionKind::EnableAtTime => self.remaining().below(first),
            ActionKind::DisableAtTime => self.remaining().above(first),
            kind => f32::from(kind == ActionKind::EnableNow).into(),
        };
        (index < update.len().min(SWITCHABLE)).then(|| Action::Switch(index, condition.into()))
    }

    /// Seconds of life as Oni counts them, where no limit is 0.
    fn remaining(&self) -> Term {
        let remaining = Term::name("remaining");
        let may_be_endless = self.class.lifetime == Scalar::FOREVER
            || self.source.events.contains_key(&EventKind::Lifetime)
            || self.source.actions().any(|action| action.kind == ActionKind::SetLifetime);
        if may_be_endless { remaining.clone().below(1e9).choose(remaining, 0.0) } else { remaining }
    }
}
