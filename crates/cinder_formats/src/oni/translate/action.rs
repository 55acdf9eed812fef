//! What each action becomes.

use cinder_effect::{Action, Event, Scalar};

use super::{ENDLESS, Translator, end_list_if, events, lifetime, speed, term::Term};
use crate::oni::{
    document,
    grammar::{ActionKind, EventKind, Flag},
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

            MoveLine | MoveGravity | MoveResistance | MoveDrift => self.motion(call)?,
            SetVelocity => return self.set_velocity(call),
            FloatAbovePlayer => self.float_above_player(call),
            KillBeyondPoint => return self.kill_beyond(call),
            RotateX | RotateY | RotateZ => self.rotate(call)?,
            MoveSpiral => return self.move_spiral(call),
            SpiralTangent => return self.spiral_tangent(call),
            RandomSwirl => return self.random_swirl(call),
            AvoidWalls => return self.avoid_walls(call),
            FindAttractor => return self.find_attractor(call),
            AttractGravity | AttractHoming | AttractSpring => return self.attract(call),

            Bounce => return self.bounce(event, call),
            Chop => return self.chop(),
            StickToWall => Action::Stick,
            CollisionEffect => self.collision_effect(call)?,
            DamageChar | DamageBlast | DamageEnvironment => return Some(self.damage(event, call)),
            GlassCharge => self.glass_charge(call),
            ImpactEffect => self.impact(call)?,
            AmbientSound => Action::LoopSound(self.sound(call.parameter(0))?),
            EndAmbientSound => Action::StopSound,
            ImpulseSound => Action::Sound(self.sound(call.parameter(0))?),

            Die => Action::Die,
            FadeOut => Action::FadeOut(self.number(call.parameter(0)).amount()),
            SetLifetime => Action::LiveFor(lifetime(self.number(call.parameter(0)))),
            Show => Action::Show,
            Hide => Action::Hide,
            Stop => Action::Raise(Event::Stop),
            Explode => Action::Raise(events::event(EventKind::Explode)),
            StopIfBreakable => {
                return Some(end_list_if(self.at_wall(event).and(Term::name("hit.breakable"))));
            }
            StopIfSlow => {
                self.require(Flag::HasVelocity)?;
                return Some(end_list_if(speed().below(self.number(call.parameter(0)).metres())));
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
            KillLastEmitted => self.send_newest(call, Event::Die)?,
            ExplodeLastEmitted => self.send_newest(call, events::event(EventKind::Explode))?,
            SuperBallTrigger => return self.super_ball_trigger(call),
            StopLink => return Some(self.stop_link()),
            CheckLink => return self.check_link(),
            BreakLink => Action::CutLinks,

            SetTextureTick => {
                let tick = self.number(call.parameter(0));
                self.set_texture_clock(tick)?
            }
            RandomTextureFrame => {
                self.texture_phase().map(|(name, draw)| Action::Set(name, draw))?
            }

            XXSoundVolume | XXXCreateDecal => return None,
        };
        Some(vec![action])
    }

    pub(super) fn emitter_index(&mut self, call: &document::Action) -> Option<usize> {
        let index = self.integer(call.parameter(0))?;
        self.existing_emitter(index, call.at)
    }

    pub(super) fn existing_emitter(&mut self, index: u32, at: usize) -> Option<usize> {
        if index as usize >= self.source.emitters.len() {
            self.warn(at, format!("there is no emitter {index}; they count from 0"));
            return None;
        }
        Some(index as usize)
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
            || self.source.does(ActionKind::SetLifetime);
        if may_be_endless {
            remaining.clone().below(ENDLESS).choose(remaining, 0.0)
        } else {
            remaining
        }
    }
}
