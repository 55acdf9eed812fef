//! Which instance and which of its properties a name means.

use std::sync::Arc;

use super::Scope;
use crate::{Spot, Value, rules::Layout};

/// The side of an interaction that is, or extends, the set that declares it.
pub(crate) const DECLARING: usize = 0;
/// The side that its `with` names.
pub(crate) const WITH: usize = 1;

pub(crate) enum Owner {
    Side(usize),
    Actor,
    Target,
    /// Whichever side turns out to be of this set.
    Member(Arc<Layout>),
}

impl Owner {
    #[inline]
    pub fn side(&self, scope: &Scope) -> Result<usize, String> {
        match self {
            Self::Side(side) => Ok(*side),
            Self::Actor => Ok(scope.actor_side),
            Self::Target => Ok(1 - scope.actor_side),
            Self::Member(set) => [DECLARING, WITH]
                .into_iter()
                .find(|&side| scope.sides[side].is_a(set))
                .ok_or_else(|| format!("no instance here is of the set `{}`", set.name)),
        }
    }
}

pub(crate) struct Reference {
    pub owner: Owner,
    pub name: Arc<str>,
    /// Its place on each side, if the set that the file names there has it. An heir keeps that place,
    /// so only a property that an heir adds is looked up by name.
    pub places: [Option<usize>; 2],
    pub spot: Spot,
}

impl Reference {
    /// The side, and the place on it.
    #[inline]
    pub fn locate(&self, scope: &Scope) -> Result<(usize, usize), String> {
        let side = self.owner.side(scope)?;
        match self.places[side] {
            Some(place) => Ok((side, place)),
            None => Ok((side, scope.sides[side].place_of(&self.name)?)),
        }
    }

    #[inline]
    pub fn read<'a>(&self, scope: &Scope<'a>) -> Result<&'a Value, String> {
        let (side, place) = self.locate(scope)?;
        let value = scope.sides[side].values.get(place).and_then(Option::as_ref);
        value.ok_or_else(|| format!("`{}` has no value yet", self.name))
    }

    /// Its place in a lone instance of a set.
    pub fn place_in(&self, layout: &Layout) -> Option<usize> {
        layout.places.get(&self.name).copied().filter(|_| self.stranger_to(layout).is_none())
    }

    /// Why it has no [place](Self::place_in) there.
    pub fn absence_from(&self, layout: &Layout) -> String {
        match self.stranger_to(layout) {
            Some(set) => {
                format!("`{}` does not extend `{}`, so cannot read it", layout.name, set.name)
            }
            None => layout.lack_of(&self.name),
        }
    }

    fn stranger_to(&self, layout: &Layout) -> Option<&Layout> {
        match &self.owner {
            Owner::Member(set) if !layout.is_a(set) => Some(set),
            _ => None,
        }
    }
}
