//! How a particle picks a target.

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::is_default;

/// Gives each particle a target. It looks for one at birth, and again at each
/// [`Action::FindTarget`](crate::Action::FindTarget), and keeps it for as long as that is there.
///
/// The nearest candidate wins, and the present target counts as a tenth nearer than it is.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Seek {
    /// Default: [`Among::Enemies`].
    pub among: Among,
    /// The most metres to a candidate. Default: 15.
    pub range: f32,
    /// The most degrees that a candidate may be off the particle's heading. Default: 180.
    #[serde(skip_serializing_if = "is_half_turn")]
    pub degrees: f32,
    /// Default: direction makes no difference.
    #[serde(skip_serializing_if = "is_default")]
    pub prefer_ahead: Option<PreferAhead>,
    /// Passes over candidates that are behind something solid. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub needs_sight: bool,
}

impl Default for Seek {
    fn default() -> Self {
        Self {
            among: Among::default(),
            range: 15.0,
            degrees: 180.0,
            prefer_ahead: None,
            needs_sight: false,
        }
    }
}

fn is_half_turn(degrees: &f32) -> bool {
    *degrees == 180.0
}

/// The candidates of a [`Seek`]. Characters, teams and tags are the game's to give.
#[derive(Clone, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Among {
    /// Characters that are not on its owner's team.
    #[default]
    Enemies,
    /// All characters but its owner.
    Others,
    /// All characters.
    Characters,
    /// The entities with this tag.
    Tag(String),
    /// The other particles, of any player, whose class has this name.
    Class(String),
    /// No search: the particle that it is [linked](crate::Link) to.
    Link,
    /// No search: the target that its host had at its birth.
    HostsTarget,
    /// No search: the one that its emitter [gave it](crate::Emitter::targets).
    Given,
}

impl Among {
    /// Whether there is anything to search for.
    pub fn is_searched(&self) -> bool {
        !matches!(self, Self::Link | Self::HostsTarget | Self::Given)
    }
}

/// Makes candidates that are off the heading count as farther than they are.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PreferAhead {
    /// Degrees up to which the distance counts as it is.
    pub from: f32,
    /// Degrees from which it counts `times` over. Between the two, that rises evenly.
    pub to: f32,
    /// The most that a distance is multiplied by.
    pub times: f32,
}

/// Shares the candidates of a host's [`Seek`], best first, among the particles that it emits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Targets {
    /// A firing makes its `count` for each of the best [`MOST`](Self::MOST). Default: `false`, for
    /// only the first.
    #[serde(skip_serializing_if = "is_default")]
    pub each: bool,
    /// Each firing begins with the next candidate. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub in_turn: bool,
    /// With no candidate, a firing makes nothing. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub required: bool,
}

impl Targets {
    /// The most candidates that one firing serves.
    pub const MOST: usize = 32;
}
