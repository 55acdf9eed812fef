//! Cinder's behaviour, on real apps.

mod actions;
mod bad_input;
mod determinism;
mod emitters;
mod entities;
mod forces;
mod harness;
mod hot_reload;
mod players;
#[cfg(feature = "render")]
mod rendering;
mod worked_cases;
