//! Emitters: timers give firings, firings give births, and births become rows in the outbox.

mod bearings;
mod birth;
mod body;
mod launch;
mod mesh;
mod schedule;
mod shape;
mod split;
mod spread;
mod thinning;
mod ties;

use cinder_effect::{Emitter, Link, Rate, Scalar, Targets};
use smallvec::SmallVec;

pub(crate) use birth::initialise;
pub(crate) use mesh::{Pose, PosedMesh};
pub(crate) use schedule::Timer;
pub(crate) use spread::on_sphere;
pub(crate) use thinning::{Thinning, is_one_of_many};
pub use thinning::{Viewer, Viewers};

use crate::{
    ClassId, ParticleClass, ParticleClasses, Slots,
    components::Particle,
    lanes::{CHUNK, Lanes, Mask},
    random::{self, derive},
    run::{Moment, Run},
    ties::Sighting,
    value::{Compiler, Initial, Scope, Value},
};
use launch::Launch;
use schedule::Schedule;
use shape::Place;
use thinning::Kept;

/// The most times that one emitter of one host fires in one step.
const MAX_FIRINGS: u32 = 100_000;

/// A firing, or one of the particles that it makes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Birth {
    /// The host's row in the chunk.
    pub host: usize,
    /// See [`Timer::spell`].
    pub spell: u16,
    pub seed: u32,
    /// Seconds from the firing to the end of the host's step.
    pub early: f32,
    pub firing: u32,
    pub index: u32,
    pub count: u32,
}

type Births = SmallVec<[Birth; CHUNK]>;

/// A compiled [`Emitter`].
pub(crate) struct Emission {
    /// `None` if the class is missing.
    class: Option<ClassId>,
    /// Its place among its host's emitters, unless it is part of an action.
    place: Option<usize>,
    salt: u32,
    pub schedule: Schedule,
    active: Option<Value>,
    /// When its keys switch it off: whether that is by age, and the seconds.
    last_keys: Vec<(bool, f32)>,
    chance: Value,
    count: Value,
    locals: Vec<Value>,
    launch: Launch,
    link: Link,
    targets: Option<Targets>,
    set: Vec<(String, Initial)>,
    split: Option<split::Split>,
}

impl Emission {
    pub fn compile(emitter: &Emitter, place: Option<usize>, compiler: &mut Compiler) -> Self {
        let schedule = Schedule::compile(emitter, compiler);
        let (chance, count) = (compiler.scalar(&emitter.chance), compiler.scalar(&emitter.count));
        let active = compiler.switch(&emitter.active);
        let last_keys = emitter.last_keys().filter_map(|value| match value {
            Scalar::Keyed(keys) => Some((compiler.runs_by_age(keys), keys.zero_from()?)),
            _ => None,
        });
        let last_keys = last_keys.collect();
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
        Self {
            class: compiler.class_id(&emitter.class),
            salt: compiler.salt(),
            schedule,
            active,
            last_keys,
            split: None,
            chance,
            count,
            locals,
            launch,
            place,
            link: emitter.link,
            targets: emitter.targets,
            set,
        }
    }

    /// What it makes, unless that is missing.
    pub fn class<'a>(&self, classes: &'a ParticleClasses) -> Option<&'a ParticleClass> {
        classes.get(self.class?)
    }

    /// The ribbon that a host adds particles of `class` to.
    pub fn band(&self, host: &Particle, spell: u16, class: &ParticleClass, slots: &Slots) -> u32 {
        let is_left_behind = host.is_attached() && !class.is_attached();
        let teleports = if is_left_behind { slots[host.slot].track.teleports } else { 0 };
        derive(host.seed ^ self.salt, u32::from(teleports) << 16 | u32::from(spell))
    }

    /// For each host, the rate of a steady emitter, the interval that follows its next firing, or
    /// whether its condition holds.
    pub fn paces(&self, index: usize, run: &Run, moment: &Moment) -> Lanes<f32> {
        let scope = run.scope(moment);
        if self.schedule.by_distance {
            let speeds = scope.unscaled(scope.per_host(|row| run.path_velocity(row).length()));
            return self.schedule.pace.eval(&scope).zip(&speeds, |pace, speed| pace * speed);
        }
        if !(self.schedule.is_irregular() || self.schedule.is_conditional) {
            return self.schedule.pace.eval(&scope);
        }
        let next: Births = (0..scope.len())
            .map(|row| self.firing(run, row, &run.batch.timers[row].0[index], 0.0))
            .collect();
        self.schedule.pace.eval(&Scope { births: Some(&next), ..scope })
    }

    /// The hosts of `mask` for which its time runs.
    pub fn running(&self, run: &Run, moment: &Moment, mask: &Mask) -> Mask {
        let mut running = mask.clone();
        if let Some(active) = &self.active {
            running = running.zip(&run.eval(active, moment), |on, active| on && active != 0.0);
        }
        if matches!(self.launch.shape, Place::Mesh(_)) {
            running = Mask::from_fn(mask.len(), |row| running[row] && self.has_place(run, row));
        }
        running
    }

    /// `false` if what it makes is at a limit, so that it need not fire. An essential host goes through
    /// the motions even so, since its firings cut its steps.
    pub fn has_room(&self, run: &Run) -> bool {
        self.class(run.context.classes).is_none_or(|class| {
            class.has_room(&run.outbox.budget)
                || (run.class.is_essential() && !class.is_essential())
        })
    }

    /// `false` while it waits for a mesh.
    pub fn has_place(&self, run: &Run, host: usize) -> bool {
        match &self.launch.shape {
            Place::Solid(_) | Place::Body { .. } => true,
            Place::Mesh(sampler) => {
                sampler.can_use(&run.context.slots[run.batch.particles[host].slot].meshes)
            }
        }
    }

    /// Lets `moment.dt` pass for the emitter at `index`, and makes what it fires meanwhile.
    pub fn advance(&self, index: usize, run: &mut Run, moment: &Moment, mask: &Mask) {
        let paces = self.paces(index, run, moment);
        let running = self.running(run, moment, mask);
        // Actions may fire one that is off as often as they like.
        let at_risk = (self.schedule.may_run_away).then(|| {
            Mask::from_fn(mask.len(), |row| mask[row] && run.batch.timers[row].0[index].on)
        });
        self.fire_with(index, run, moment, &running, |row, timer, fire| {
            self.schedule.advance(timer, paces[row], moment.dt[row], moment.spare[row] > 0.0, fire);
        });
        let has_run_away = |row: usize| run.batch.timers[row].0[index].fired >= Rate::RAPID;
        if at_risk.is_some_and(|at_risk| at_risk.rows().any(has_run_away)) {
            run.class.warn_of_limit(format_args!(
                "emitter {index} fires {0} times a second with no limit, and is switched off after {0} firings",
                Rate::RAPID
            ));
        }
        if self.class(run.context.classes).is_some_and(|class| class.columns.strands) {
            for row in
                mask.rows().filter(|&row| !running[row] || self.schedule.is_idle_at(paces[row]))
            {
                let timer = &mut run.batch.timers[row].0[index];
                timer.spell = timer.spell.wrapping_add(1);
            }
        }
        for &(by_age, seconds) in &self.last_keys {
            let clocks = run.scope(&Moment { dt: Moment::END.dt, ..*moment }).clock(by_age);
            mask.rows().for_each(|row| run.batch.timers[row].0[index].on &= clocks[row] < seconds);
        }
    }

    /// Fires the emitter at `index`, whether or not it is on.
    pub fn fire_now(&self, index: usize, times: u32, run: &mut Run, moment: &Moment, mask: &Mask) {
        let paces = self.paces(index, run, moment);
        self.fire_with(index, run, moment, mask, |row, timer, fire| {
            self.schedule.rewind(timer, paces[row]);
            for _ in 0..times {
                if !fire(timer, 0.0) {
                    break;
                }
                self.schedule.count_firing(timer);
            }
        });
    }

    /// Makes exactly `count` particles on one host, apart from the emitter's schedule.
    pub fn burst(&self, index: usize, host: usize, count: u32, run: &mut Run, moment: &Moment) {
        let firing = self.firing(run, host, &run.batch.timers[host].0[index], 0.0);
        let serial = &mut run.batch.timers[host].0[index].serial;
        *serial = serial.wrapping_add(1);
        self.make([Birth { count, ..firing }].into_iter(), false, None, run, moment);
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
                self.has_room(run)
            });
            run.batch.timers[row].0[index] = timer;
        }
        self.expand(&firings, run, moment);
    }

    fn firing(&self, run: &Run, host: usize, timer: &Timer, early: f32) -> Birth {
        let seed = derive(run.batch.particles[host].seed ^ self.salt, timer.serial);
        Birth { host, spell: timer.spell, seed, early, firing: timer.fired, index: 0, count: 0 }
    }

    /// Decides how many particles each firing makes, and makes them.
    fn expand(&self, firings: &[Birth], run: &mut Run, moment: &Moment) {
        if firings.is_empty() {
            return;
        }
        let scope = Scope { births: Some(firings), ..run.scope(moment) };
        let (chances, counts) = (self.chance.eval(&scope), self.count.eval(&scope));
        let odds = chances.iter().zip(counts.iter());
        let counted = firings.iter().zip(odds).map(|(firing, (&chance, &count))| {
            let whole = count as u32;
            let extra = random::uniform(firing.seed, self.salt) < count - whole as f32;
            let yields = random::uniform(firing.seed, !self.salt) < chance;
            Birth { count: if yields { whole.saturating_add(extra.into()) } else { 0 }, ..*firing }
        });
        match self.targets {
            None => self.make(counted, true, None, run, moment),
            Some(targets) => counted
                .filter(|firing| firing.count > 0)
                .for_each(|firing| self.share_targets(targets, firing, run, moment)),
        }
    }

    /// Makes the `count` particles of each firing, or fewer if it `may_thin` them.
    #[inline(always)]
    fn make(
        &self,
        firings: impl Iterator<Item = Birth>,
        may_thin: bool,
        target: Option<&Sighting>,
        run: &mut Run,
        moment: &Moment,
    ) {
        let thinning = run.context.thinning;
        let class = self.class(run.context.classes).filter(|class| thinning.admits(class));
        let Some(class) = class else { return };
        let is_thinned = may_thin && thinning.applies_to(class);
        let mut births = Births::new();
        for firing in firings {
            if !self.has_place(run, firing.host) {
                continue;
            }
            let kept = match is_thinned {
                true => Kept::share_of(&firing, thinning.share(firing.host, run)),
                false => Kept::all(&firing),
            };
            let allowed = class.take_room(kept.count as usize, &mut run.outbox.budget);
            for index in (0..allowed as u32).map(|nth| kept.index(nth)) {
                if births.len() == CHUNK {
                    self.bear(class, &births, target, run, moment);
                    births.clear();
                }
                births.push(Birth { seed: derive(firing.seed, index), index, ..firing });
            }
        }
        if !births.is_empty() {
            self.bear(class, &births, target, run, moment);
        }
    }
}
