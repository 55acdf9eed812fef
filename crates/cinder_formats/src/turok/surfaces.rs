//! Chooses among the ten blocks of `onImpact`.

use cinder_effect::{Action, Event, Scalar};

use super::{
    collision::Response,
    document::Trigger,
    keys::Key,
    quantity::formula,
    translate::{Translation, when},
};

/// The game's names for its colliders' surfaces, in the order of the blocks.
pub(super) const SURFACES: [&str; 10] = [
    "default",
    "water",
    "metal",
    "stone",
    "flesh_human",
    "flesh_creature",
    "flesh_undead",
    "lava",
    "slime",
    "forcefield",
];
/// What any other name counts as on a character. On all else it counts as 0.
const ANY_FLESH: u8 = 4;
/// The variable for the number of the block that fired last.
const SURFACE: &str = "surface";
/// The variable that is 1 once a particle deals its damage in every tick.
pub(super) const PRESSED: &str = "pressed";

/// Lists, each with the numbers of the surfaces that share it.
type Groups = Vec<(Vec<Action>, Vec<u8>)>;

impl Translation<'_> {
    /// Runs `onImpact`, whose list is written the first time that this is asked for.
    pub fn impact(&mut self) -> Option<Action> {
        let event = Event::Named("onImpact".to_owned());
        if !self.class.on.contains_key(&event) {
            let groups = grouped(|surface| self.actions(Trigger::Impact(surface)));
            let list = self.choose(groups);
            let note = self.has_variable(SURFACE).then(|| Action::Set(SURFACE.into(), number()));
            self.on(event.clone(), note.into_iter().chain(list));
        }
        self.class.on.contains_key(&event).then_some(Action::Raise(event))
    }

    /// The damage that it deals in each tick to what it is pressed against.
    pub fn pressing(&mut self) -> Option<Action> {
        let keys = [Key::CollideActor, Key::CollideWall, Key::CollideFloor];
        if !keys.iter().any(|&key| self.response(key) == Response::Press) {
            return None;
        }
        let groups = grouped(|surface| {
            let block = self.definition.blocks.get(&Trigger::Impact(surface));
            let name = block.and_then(|block| block.damage);
            Vec::from_iter(name.map(|name| self.companions.harms[name.text].pressed()))
        });
        let list = Some(self.choose(groups)).filter(|list| !list.is_empty())?;
        when(self.variable(PRESSED, Scalar::ZERO), list)
    }

    fn choose(&mut self, mut groups: Groups) -> Vec<Action> {
        if groups.len() == 1 {
            return groups.remove(0).0;
        }
        self.variable(SURFACE, Scalar::ZERO);
        let chosen = groups.into_iter().filter_map(|(list, surfaces)| {
            let tests: Vec<_> = surfaces.iter().map(|own| format!("{SURFACE} == {own}")).collect();
            when(tests.join(" or "), list)
        });
        chosen.collect()
    }
}

fn grouped(mut list_for: impl FnMut(u8) -> Vec<Action>) -> Groups {
    let mut groups = Groups::new();
    for surface in 0..SURFACES.len() as u8 {
        let list = list_for(surface);
        match groups.iter_mut().find(|(other, _)| *other == list) {
            Some((_, surfaces)) => surfaces.push(surface),
            None => groups.push((list, vec![surface])),
        }
    }
    groups
}

/// The number of the surface that was hit.
fn number() -> Scalar {
    let other = format!("{ANY_FLESH} * hit.character");
    formula(SURFACES.iter().enumerate().rfold(other, |rest, (number, name)| {
        format!("If(hit.surface == '{name}', {number}, {rest})")
    }))
}
