//! The one model of an effect, its `.fx.ron` form, and diagnostics.
//!
//! An [`EffectDef`] is root [`Emitter`]s, parameters and a set of particle [`Class`]es. Every file
//! format is translated into it. Units are metres, seconds and degrees, on Bevy's axes.
//!
//! ```
//! use cinder_effect::{Class, EffectDef, Emitter, Modifier, Rate, Source};
//!
//! let built = EffectDef::default()
//!     .with_emitter(Emitter { rate: Rate::PerSecond(200.0.into()), ..Emitter::of("spark") })
//!     .with_class("spark", Class { modifiers: vec![Modifier::Gravity(9.8.into())], ..Class::default() });
//!
//! let typed = r#"(
//!     emitters: [(class: "spark", rate: PerSecond(200))],
//!     classes: { "spark": (modifiers: [Gravity(9.8)]) },
//! )"#;
//! assert_eq!(EffectDef::from_ron(&Source::new("sparks.fx.ron", typed.as_bytes()))?, built);
//! # Ok::<(), cinder_effect::Diagnostic>(())
//! ```

mod diagnostic;
mod finish;
mod model;
mod pixels;
mod ron_form;
mod validate;
mod vocabulary;

pub use cinder_formula::{Formula, FormulaError};
pub use diagnostic::{Diagnostic, Place, Severity, Source, did_you_mean};
pub use model::*;
pub use pixels::{MAX_PICTURE_SIDE, Pictures, Pixels};
pub use ron_form::{ValueFault, locate, locate_strings, locate_value};
pub use validate::{
    Invalid, MAX_CLIPS, MAX_CURL_DETAIL, MAX_EDGES, MAX_EMITTERS, MAX_FRAMES, MAX_GHOSTS,
    MAX_SWITCHABLE_ACTIONS, PathStep,
};
pub use vocabulary::{Builtin, Function, SurfaceTest};
