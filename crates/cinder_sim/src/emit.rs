//! Emitters: timers give firings, firings give births, and births become rows in the outbox.

mod birth;
mod launch;
mod schedule;

use cinder_effect::Emitter;
use smallvec::SmallVec;

pub(crate) use birth::initialise;
pub(crate) use schedule::Timer;

use crate::{
    ClassId,
    lanes::{CHUNK, Lanes, Mask},
    random::{self, derive},
    run::{Moment, Run},
    value::{Compiler, Initial, Scope, Value},
};
use launch::Launch;
use schedule::Schedule;

/// The most times that one emitter of one host fires in one step.
const MAX_FIRINGS: u32 = 100_000;

/// A firing, or one of the particles that it makes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Birth {
    /// The host's row in the chunk.
    pub host: usize,
    pub seed: u32,
    /// Seconds from the firing to the end of the host's step.
    early: f32,
    pub firing: u32,
    pub index: u32,
    pub count: u32,
}

type Births = SmallVec<[Birth; CHUNK]>;

/// A compiled [`Emitter`].
pub(crate) struct Emission {
    /// `None` if the class is missing.
    class: Option<ClassId>,
    salt: u32,
    pub schedule: Schedule,
    chance: Value,
    count: Value,
    locals: Vec<Value>,
    launch: Launch,
    links: bool,
    set: Vec<(String, Initial)>,
}

impl Emission {
    pub fn compile(emitter: &Emitter, compiler: &mut Compiler) -> Self {
        let schedule = Schedule::compile(emitter, compiler);
        let (chance, count) = (compiler.scalar(&emitter.chance), compiler.scalar(&emitter.count));
        let mut locals = Vec::new();
        for (name, value) in &emitter.locals {
            locals.push(compiler.scalar(value));
            compiler.locals.push(name.clone());
        }
        let launch = Launch::compile(emitter, compiler);
        let set = emitter
            .set
            .iter()
            .map(|variable| (variable.name().to_owned(), compiler.initial(variable)))
            .collect();
        compiler.locals.clear();
        let links = emitter.link == cinder_effect::Link::Parent;
        Self {
            class: compiler.class_id(&emitter.class),
            salt: compiler.salt(),
            schedule,
            chance,
            count,
            locals,
            launch,
            links,
            set,
        }
    }

    /// For each host, the rate of a steady emitter, or the interval that follows its next firing.
    pub fn paces(&self, index: usize, run: &Run, moment: &Moment) -> Lanes<f32> {
        let scope = run.scope(moment);
        if !self.schedule.is_irregular() {
            return self.schedule.pace.eval(&scope);
        }
        let next: Births = (0..scope.len())
            .map(|row| self.firing(run, row, &run.batch.timers[row].0[index], 0.0))
            .collect();
        self.schedule.pace.eval(&Scope { births: Some(&next), ..scope })
    }

    /// Lets `moment.dt` pass for the emitter at `index`, and makes what it fires meanwhile.
    pub fn advance(&self, index: usize, run: &mut Run, moment: &Moment, mask: &Mask) {
        let paces = self.paces(index, run, moment);
        self.fire_with(index, run, moment, mask, |row, timer, fire| {
            self.schedule.advance(timer, paces[row], moment.dt[row], moment.spare[row] > 0.0, fire);
        });
    }

    /// Fires the emitter at `index`, whether or not it is on.
    pub fn fire_now(&self, index: usize, times: u32, run: &mut Run, moment: &Moment, mask: &Mask) {
        self.fire_with(index, run, moment, mask, |_, timer, fire| {
            for _ in 0..times {
                if !fire(timer, 0.0) {
                    break;
                }
                self.schedule.count_firing(timer);
            }
        });
    }

    /// Fires an emitter that has no timer.
    pub fn fire_once(&self, run: &mut Run, moment: &Moment, mask: &Mask) {
        let seed = |row: usize| {
            let when = derive(run.batch.ages[row].to_bits(), moment.nonce);
            derive(run.batch.particles[row].seed ^ self.salt, when)
        };
        let firings: Births =
            mask.rows().map(|host| Birth { host, seed: seed(host), ..Birth::default() }).collect();
        self.expand(&firings, run, moment);
    }

    /// `timing` calls its last argument for each firing of a host, until that returns `false`.
    #[inline(always)]
    fn fire_with(
        &self,
        index: usize,
        run: &mut Run,
        moment: &Moment,
        mask: &Mask,
        timing: impl Fn(usize, &mut Timer, &mut dyn FnMut(&Timer, f32) -> bool),
    ) {
        let mut firings = Births::new();
        for row in mask.rows() {
            let (mut timer, mut fired) = (run.batch.timers[row].0[index], 0);
            timing(row, &mut timer, &mut |timer, early| {
                fired += 1;
                if fired > MAX_FIRINGS {
                    run.class.warn_of_limit(format_args!(
                        "an emitter fires more than {MAX_FIRINGS} times a tick"
                    ));
                    return false;
                }
                if firings.len() == CHUNK {
                    self.expand(&firings, run, moment);
                    firings.clear();
                }
                firings.push(self.firing(run, row, timer, early));
                run.outbox.room > 0
            });
            run.batch.timers[row].0[index] = timer;
        }
        self.expand(&firings, run, moment);
    }

    fn firing(&self, run: &Run, host: usize, timer: &Timer, early: f32) -> Birth {
        let seed = derive(run.batch.particles[host].seed ^ self.salt, timer.serial);
        Birth { host, seed, early, firing: timer.fired, index: 0, count: 0 }
    }

    /// Decides how many particles each firing makes, and makes them.
    fn expand(&self, firings: &[Birth], run: &mut Run, moment: &Moment) {
        let Some(class) = self.class.filter(|_| !firings.is_empty()) else { return };
        let class = &run.context.classes[class];
        let scope = Scope { births: Some(firings), ..run.scope(moment) };
        let (chances, counts) = (self.chance.eval(&scope), self.count.eval(&scope));
        let mut births = Births::new();
        for (firing, (&chance, &count)) in firings.iter().zip(chances.iter().zip(counts.iter())) {
            let whole = count as u32;
            let extra = random::uniform(firing.seed, self.salt) < count - whole as f32;
            let yields = random::uniform(firing.seed, !self.salt) < chance;
            let count = if yields { whole.saturating_add(extra.into()) } else { 0 };
            let allowed = run.outbox.room.min(count as usize);
            if allowed < count as usize {
                class.warn_of_limit(format_args!(
                    "births are dropped at `ParticleSettings::max_particles`"
                ));
            }
            run.outbox.room -= allowed;
            for index in 0..allowed as u32 {
                if births.len() == CHUNK {
                    self.bear(class, &births, run, moment);
                    births.clear();
                }
                births.push(Birth { seed: derive(firing.seed, index), index, count, ..*firing });
            }
        }
        if !births.is_empty() {
            self.bear(class, &births, run, moment);
        }
    }
}
