//! Cinder's behaviour, on real apps.

mod actions;
mod archives;
#[cfg(feature = "audio")]
mod audio;
#[cfg(feature = "avian3d")]
mod avian;
mod bad_input;
mod budgets;
mod child_effects;
mod collision;
mod control;
mod determinism;
mod emitters;
mod entities;
mod extending;
mod faces;
mod fields;
mod forces;
mod gamebryo;
mod harm;
mod harness;
mod head_start;
mod hot_reload;
mod impacts;
mod leaks;
mod life_cycle;
mod limits;
mod links;
mod oni;
mod pitfalls;
mod players;
mod properties;
#[cfg(feature = "render")]
mod rendering;
mod rooms;
mod server;
mod shapes;
mod sleep;
mod steering;
mod targets;
mod timing;
mod turok;
mod warbirds;
mod worked_cases;
