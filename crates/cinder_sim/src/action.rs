//! Action lists. Each action runs over a whole chunk before the next, on the particles of a mask.

mod emitters;
mod flow;
mod harm;
mod hit;
mod life;
mod motion;
mod state;
mod tell;
mod ties;

use cinder_effect::{Action, Emitter, Event};
use smallvec::SmallVec;

use crate::{
    components::Flag,
    emit::Emission,
    lanes::Mask,
    modifier,
    run::{Moment, Run},
    value::{Compiler, Initial},
};

/// The most events that may be under way at once for one particle.
const MAX_RAISED: usize = 8;
/// The most lists that one event may branch into.
const MAX_FAN_OUT: u32 = 1024;

/// An action takes out of the mask the particles for which the list has ended.
type Act = Box<dyn Fn(&mut Run, &Moment, &mut Mask) + Send + Sync>;

pub(crate) struct ActionList {
    acts: Vec<Act>,
    raises: u32,
}

impl ActionList {
    pub fn compile(list: &[Action], compiler: &mut Compiler) -> Self {
        Self {
            acts: list.iter().map(|action| compile(action, compiler)).collect(),
            raises: Action::flatten(list)
                .filter(|action| matches!(action, Action::Raise(_)))
                .count() as u32,
        }
    }

    pub fn run(&self, run: &mut Run, moment: &Moment, mask: &mut Mask) {
        for act in &self.acts {
            if mask.any() {
                act(run, moment, mask);
            }
        }
    }

    /// Runs the list, less the actions that each particle has switched off.
    fn run_switched(&self, run: &mut Run, moment: &Moment, mask: &mut Mask) {
        for (index, act) in self.acts.iter().enumerate() {
            let bit = 1u64.unbounded_shl(index as u32);
            let switched_on = Mask::of(run.batch.switches.iter().map(|off| off.0 & bit == 0));
            flow::on_some(mask, &switched_on, |chosen| act(run, moment, chosen));
        }
    }
}

fn compile(action: &Action, compiler: &mut Compiler) -> Act {
    match action {
        Action::Set(name, value) => {
            state::set(compiler.place(name), Initial::Number(compiler.scalar(value)))
        }
        Action::SetColor(name, color) => {
            state::set(compiler.place(name), Initial::Color(compiler.color(color)))
        }
        Action::Show => state::flag(Flag::Hidden, false),
        Action::Hide => state::flag(Flag::Hidden, true),
        Action::Switch(index, condition) => state::switch(*index, compiler.scalar(condition)),
        Action::Apply(modifier) => motion::apply(modifier::compile(modifier, compiler)),
        Action::Move => motion::travel(),
        Action::Bounce(kept) => hit::rebound(compiler.scalar(kept), None),
        Action::Stick => hit::stick(),
        Action::Rebound { across, along } => {
            hit::rebound(compiler.scalar(across), Some(compiler.scalar(along)))
        }
        Action::Collide(condition) => hit::collide(compiler.scalar(condition)),
        Action::Probe(metres, list) => {
            hit::probe(compiler.scalar(metres), ActionList::compile(list, compiler))
        }
        Action::SetPosition(x, y, z) => motion::set_position(compiler.vector([x, y, z])),
        Action::SetVelocity(x, y, z) => motion::set_velocity(compiler.vector([x, y, z])),
        Action::SetSpeed(speed) => motion::set_speed(compiler.scalar(speed)),
        Action::Push { by, axes } => motion::push(compiler.vector(by.each_ref()), *axes),
        Action::Turn { axis, degrees, axes, velocity } => motion::turn(
            compiler.vector(axis.each_ref()),
            compiler.scalar(degrees),
            *axes,
            *velocity,
        ),
        Action::Orbit { degrees, radius } => {
            motion::orbit(compiler.scalar(degrees), radius.as_ref().map(|it| compiler.scalar(it)))
        }
        Action::FindTarget => ties::find_target(),
        Action::Unlink => ties::unlink(),
        Action::CutLinks => state::flag(Flag::CutsLinks, true),
        Action::Send(to, event) => ties::send(*to, event.clone()),
        Action::Damage { amount, kind, stun, knockback, blast, spares_owner, once, details } => {
            let [amount, stun, knockback] = compiler.vector([amount, stun, knockback]);
            let blast = blast.as_ref().map(|it| (it.clone(), compiler.scalar(&it.radius)));
            let (kind, details) = (kind.as_str().into(), details.clone().into());
            let (spares_owner, once) = (*spares_owner, *once);
            harm::Damage { amount, stun, knockback, kind, details, blast, spares_owner, once }.act()
        }
        Action::Shatter { radius, speed } => {
            harm::shatter(compiler.scalar(radius), compiler.scalar(speed))
        }
        Action::Impact { kind, weight, lift } => tell::impact(kind.as_str().into(), *weight, *lift),
        Action::Sound(sound) => tell::sound(sound.clone().into()),
        Action::LoopSound(sound) => tell::loop_sound(Some(sound.clone().into())),
        Action::StopSound => tell::loop_sound(None),
        Action::Die => life::die(),
        Action::LiveFor(seconds) => life::live_for(compiler.scalar(seconds)),
        Action::FadeOut(seconds) => life::fade_out(compiler.scalar(seconds)),
        Action::Spawn(class) => emitters::emit(&[Emitter::one(class)], compiler),
        Action::Emit(list) => emitters::emit(list, compiler),
        Action::Split { generations, chance, count, speed, tilt, lifetime } => {
            let odds = [chance, count];
            emitters::split(
                *generations,
                Emission::of_split(odds, speed, tilt, lifetime.as_ref(), compiler),
            )
        }
        Action::StartEmitter(index) => emitters::start(*index),
        Action::StopEmitter(index) => emitters::stop(*index),
        Action::Fire(index, times) => emitters::fire(*index, *times),
        Action::If(condition, list) => {
            flow::when(compiler.scalar(condition), ActionList::compile(list, compiler))
        }
        Action::Group(list) => flow::group(ActionList::compile(list, compiler)),
        Action::EndList => flow::end_list(),
        Action::Raise(event) => flow::raise(event.clone(), compiler.salt()),
    }
}

impl Run<'_> {
    /// As [`Run::raise`], for an event that is asked for by name.
    pub fn receive(&mut self, event: &Event, moment: &Moment, mask: &Mask) {
        match event {
            Event::Die => self.kill(moment, mask),
            _ if moment.within.contains(&event) => self.class.warn_of_limit(format_args!(
                "the event `{event}` raises itself, and its list is run only once at a time"
            )),
            _ => self.raise(event, moment, mask),
        }
    }

    /// Runs the class's list for `event`, if it has one.
    pub fn raise(&mut self, event: &Event, moment: &Moment, mask: &Mask) {
        let class = self.class;
        let Some(list) = class.lists.get(event).filter(|_| !moment.within.contains(&event)) else {
            return;
        };
        if moment.within.len() == MAX_RAISED || moment.fan_out > MAX_FAN_OUT {
            return class.warn_of_limit(format_args!(
                "events raise each other more than {MAX_RAISED} deep or {MAX_FAN_OUT} wide"
            ));
        }
        let within: SmallVec<[_; MAX_RAISED]> =
            moment.within.iter().copied().chain([event]).collect();
        let is_update = *event == Event::Update;
        let moment = Moment {
            dt: if is_update { moment.dt } else { Moment::END.dt },
            within: &within,
            fan_out: moment.fan_out.saturating_mul(list.raises.max(1)),
            ..*moment
        };
        if is_update && class.columns.switches {
            list.run_switched(self, &moment, &mut mask.clone());
        } else {
            list.run(self, &moment, &mut mask.clone());
        }
    }
}
