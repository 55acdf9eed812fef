use bevy_reflect::Reflect;

/// The value of one of the game's own components, as RON text that only the game can make sense of.
///
/// In a file it is written bare: `components: { "Orbit": (radius: 2) }`. In Rust, use
/// [`RonValue::of`].
#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct RonValue(pub(crate) String);
