//! Particles and effects for Bevy
