//! Who is timed.

mod cinder;
mod firework;
mod hanabi;

use bevy::prelude::*;
use clap::ValueEnum;

use crate::scene::Scene;

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Contender {
    /// Unsorted, as the peers are, and decorative
    Cinder,
    /// Sorted and decorative
    CinderSorted,
    /// Unsorted, with a real spawn and despawn for every particle
    CinderNotDecorative,
    /// Sorted and not decorative
    CinderDefaults,
    Firework,
    Hanabi,
    /// The same app with no effects
    Empty,
}

impl Contender {
    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    pub fn add_to(self, app: &mut App, scene: &Scene) -> Result {
        match self {
            Self::Cinder
            | Self::CinderSorted
            | Self::CinderNotDecorative
            | Self::CinderDefaults => {
                let sorted = matches!(self, Self::CinderSorted | Self::CinderDefaults);
                cinder::add_to(
                    app,
                    scene,
                    sorted,
                    matches!(self, Self::Cinder | Self::CinderSorted),
                )?;
            }
            Self::Firework => firework::add_to(app, scene),
            Self::Hanabi => hanabi::add_to(app, scene),
            Self::Empty => {}
        }
        Ok(())
    }

    /// `None` where only the GPU knows.
    pub fn alive(self, world: &mut World) -> Result<Option<usize>> {
        Ok(match self {
            Self::Firework => Some(firework::alive(world)),
            Self::Hanabi => None,
            Self::Empty => Some(0),
            _ => Some(cinder::alive(world)?),
        })
    }
}
