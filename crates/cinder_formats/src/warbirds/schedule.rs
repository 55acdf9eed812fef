//! When an emitter makes particles, and how many.

use cinder_effect::{self as model, EXPIRY_SLACK, Rate, TICK};

use super::{
    emitter::{Emitter, Kind},
    group::Mode,
    units::formula,
};

/// An emitter with only its timing and count set, or `None` if nothing is ever born.
pub(super) fn schedule(emitter: &Emitter, mode: Mode) -> Option<model::Emitter> {
    let &Emitter { on, kind, particles, interval, .. } = emitter;
    let lifetime = emitter.lifetime();
    let duration = if let Mode::Duration(seconds) = mode { Some(seconds) } else { None };
    if !on || particles == 0 || lifetime == 0.0 || duration.is_some_and(|seconds| seconds <= 0.0) {
        return None;
    }
    let every = |seconds: f32| model::Emitter {
        rate: Rate::Every(seconds.into()),
        duration,
        ..model::Emitter::default()
    };
    let once = || model::Emitter { rate: Rate::Once, ..model::Emitter::default() };
    let together = |timing| model::Emitter { count: (particles as f32).into(), ..timing };
    // Particles that never die never make room under a stream's cap.
    let replaces_dead = mode != Mode::OneShot && lifetime.is_finite();
    Some(match kind {
        Kind::Burst if mode == Mode::OneShot || interval == 0.0 => together(once()),
        Kind::Burst => together(every(interval)),
        // All die together, and their successors must come in that same tick.
        Kind::Stream if interval == 0.0 && replaces_dead => {
            together(every((lifetime - EXPIRY_SLACK).max(TICK)))
        }
        Kind::Stream if interval == 0.0 => together(once()),
        Kind::Stream if replaces_dead => {
            model::Emitter { chance: room_under_cap(emitter), ..every(interval) }
        }
        Kind::Stream => model::Emitter { firings: Some(particles), ..every(interval) },
    })
}

/// All live equally long, so a stream fills its cap, waits for the first death, and repeats.
fn room_under_cap(emitter: &Emitter) -> model::Scalar {
    let intervals = f64::from(emitter.lifetime()) / f64::from(emitter.interval);
    // A death at the moment of a birth comes first, whichever way the division was rounded.
    let cycle = (intervals * (1.0 - 1e-6)).ceil().min(u32::MAX.into()) as u32;
    match emitter.particles {
        cap if cap < cycle => formula(&format!("emitter.firing % {cycle} < {cap}")),
        _ => model::Scalar::ONE,
    }
}
