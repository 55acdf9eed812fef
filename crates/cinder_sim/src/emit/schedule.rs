//! When an emitter fires.

use cinder_effect::{Emitter, Rate, Start, TICK};

use crate::value::{Compiler, Value};

/// Seconds within which a firing counts as falling exactly on the end of a step.
const SLACK: f64 = 1e-5;

/// The state of one emitter on one host.
#[derive(Clone, Copy, Default)]
pub(crate) struct Timer {
    /// Seconds until the next firing, or for a steady emitter the share of one that is still owed.
    wait: f64,
    /// Seconds until its delay is over.
    delay: f64,
    /// Seconds from then until its duration is up.
    time_left: f64,
    /// Firings since it was switched on.
    pub fired: u32,
    /// Firings ever, from which their seeds come.
    pub serial: u32,
    /// Changes with each break in its stream.
    pub spell: u16,
    pub on: bool,
}

pub(crate) struct Schedule {
    /// Firings a second if `steady`, and otherwise seconds between them.
    pub pace: Value,
    /// The pace is for each metre that the host travels.
    pub by_distance: bool,
    /// The pace is a condition.
    pub is_conditional: bool,
    pub is_endless: bool,
    /// Only a safety limit stops it.
    pub may_run_away: bool,
    steady: bool,
    delay: f64,
    starts_on: bool,
    firings: Option<u32>,
    duration: f64,
}

impl Schedule {
    pub fn compile(emitter: &Emitter, compiler: &mut Compiler) -> Self {
        let (pace, firings) = match &emitter.rate {
            Rate::Once => (Value::Constant(0.0), Some(emitter.firings.unwrap_or(1).min(1))),
            Rate::Rapid => (
                Value::Constant((Rate::RAPID as f32).recip()),
                emitter.firings.or(Some(Rate::RAPID)),
            ),
            Rate::PerSecond(pace) | Rate::PerMetre(pace) | Rate::Every(pace) | Rate::When(pace) => {
                (compiler.scalar(pace), emitter.firings)
            }
        };
        Self {
            pace,
            by_distance: matches!(emitter.rate, Rate::PerMetre(_)),
            is_conditional: matches!(emitter.rate, Rate::When(_)),
            may_run_away: emitter.rate == Rate::Rapid && emitter.firings.is_none(),
            is_endless: !emitter.ends(),
            steady: matches!(emitter.rate, Rate::PerSecond(_) | Rate::PerMetre(_)),
            delay: emitter.delay.into(),
            starts_on: emitter.start != Start::Manual,
            firings,
            duration: emitter.duration.map_or(f64::INFINITY, f64::from),
        }
    }

    /// Whether its interval has to be read anew at each firing.
    pub fn is_irregular(&self) -> bool {
        !self.steady && !self.is_conditional && !matches!(self.pace, Value::Constant(_))
    }

    /// Whether it will never fire at this pace, wherever its host goes.
    pub fn is_idle_at(&self, pace: f32) -> bool {
        self.steady && !self.by_distance && pace <= 0.0
    }

    /// The timer of a newborn host.
    pub fn timer(&self) -> Timer {
        let mut timer = Timer::default();
        if self.starts_on {
            self.start(&mut timer);
        }
        timer
    }

    pub fn start(&self, timer: &mut Timer) {
        let on = self.firings != Some(0) && self.duration > 0.0;
        *timer = Timer {
            wait: f64::from(self.steady),
            delay: self.delay,
            time_left: self.duration,
            fired: 0,
            serial: timer.serial,
            spell: timer.spell.wrapping_add(1),
            on,
        };
    }

    /// Puts a whole interval before the next firing.
    pub fn rewind(&self, timer: &mut Timer, pace: f32) {
        timer.wait = self.speed_and_refill(pace).1;
    }

    pub fn count_firing(&self, timer: &mut Timer) {
        timer.serial = timer.serial.wrapping_add(1);
        timer.fired = timer.fired.saturating_add(1);
        timer.on &= self.firings.is_none_or(|limit| timer.fired < limit);
    }

    /// How fast `Timer::wait` runs down, and how far a firing winds it up.
    fn speed_and_refill(&self, pace: f32) -> (f64, f64) {
        match self.steady {
            true => (f64::from(pace.max(0.0)).min(1e30), 1.0),
            false => (1.0, f64::from(if pace > 0.0 { pace } else { TICK })),
        }
    }

    /// Seconds to the next firing, if that falls clearly within `span`.
    pub fn next_within(&self, timer: &Timer, pace: f32, span: f32) -> Option<f32> {
        let seconds = timer.delay + timer.wait / self.speed_and_refill(pace).0;
        (timer.on && !self.is_conditional && seconds < f64::from(span) - SLACK)
            .then_some(seconds.max(0.0) as f32)
    }

    /// Lets `dt` pass, and calls `fire` with how long before its end each firing falls.
    ///
    /// A firing on the very end of a tick belongs to the next, unless the emitter is steady: so
    /// ten a second makes ten in a second, whether the first comes at once or after one interval.
    #[inline(always)]
    pub fn advance(
        &self,
        timer: &mut Timer,
        pace: f32,
        dt: f32,
        tick_goes_on: bool,
        fire: &mut dyn FnMut(&Timer, f32) -> bool,
    ) {
        if !timer.on {
            return;
        }
        let (mut dt, (speed, refill)) = (f64::from(dt), self.speed_and_refill(pace));
        if timer.delay > 0.0 {
            if timer.delay > dt + if tick_goes_on { SLACK } else { -SLACK } {
                timer.delay = (timer.delay - dt).max(0.0);
                return;
            }
            dt = (dt - std::mem::take(&mut timer.delay)).max(0.0);
        }
        let slack =
            |inclusive: bool| if inclusive { SLACK.min(0.1 * refill / speed) } else { -SLACK };
        let step_end = (dt + slack(self.steady || tick_goes_on)).max(0.0);
        let reach = step_end.min((timer.time_left + slack(self.steady)).max(0.0)) * speed;
        if self.is_conditional && pace != 0.0 && dt > 0.0 {
            fire(timer, 0.0);
            self.count_firing(timer);
        }
        while timer.on && timer.wait <= reach && !self.is_conditional {
            let goes_on = fire(timer, (dt - timer.wait / speed).clamp(0.0, dt) as f32);
            self.count_firing(timer);
            // Past a limit, the rest of the step is forfeit.
            timer.wait = refill + if goes_on { timer.wait } else { reach };
            if !goes_on {
                break;
            }
        }
        timer.wait -= dt * speed;
        timer.time_left -= dt;
        timer.on &= timer.time_left > SLACK;
    }
}
