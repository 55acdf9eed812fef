//! Ways through a class, to all that it names and does.

use crate::{Action, Class, EffectDef, Emitter, Event, Look, Sound};

impl Action {
    /// The actions of `list`, with those nested in them.
    pub fn flatten(list: &[Action]) -> impl Iterator<Item = &Action> {
        let mut pending: Vec<&Action> = list.iter().rev().collect();
        std::iter::from_fn(move || {
            let action = pending.pop()?;
            if let Self::If(_, nested) | Self::Group(nested) | Self::Probe(_, nested) = action {
                pending.extend(nested.iter().rev());
            }
            Some(action)
        })
    }
}

impl Class {
    /// Every action of every event and collider, nested ones included.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let at_colliders = self.colliders.iter().map(|collider| &collider.actions);
        self.on.values().chain(at_colliders).flat_map(|list| Action::flatten(list))
    }

    /// Calls `change` with each of [`Class::actions`], and then with what that leaves nested in it.
    pub fn change_actions(&mut self, mut change: impl FnMut(&mut Action)) {
        let at_colliders = self.colliders.iter_mut().map(|collider| &mut collider.actions);
        let mut pending: Vec<_> = self.on.values_mut().chain(at_colliders).flatten().collect();
        while let Some(action) = pending.pop() {
            change(action);
            if let Action::If(_, list) | Action::Group(list) | Action::Probe(_, list) = action {
                pending.extend(list);
            }
        }
    }

    /// Its own emitters, and then those in its actions.
    pub fn all_emitters(&self) -> impl Iterator<Item = &Emitter> {
        self.emitters.iter().chain(self.actions().flat_map(|action| match action {
            Action::Emit(emitters) => &emitters[..],
            _ => &[],
        }))
    }

    /// The names of the classes that this one emits or spawns.
    pub fn children(&self) -> impl Iterator<Item = &str> {
        let spawned = self.actions().filter_map(|action| match action {
            Action::Spawn(class) => Some(class.as_str()),
            _ => None,
        });
        self.all_emitters().map(|emitter| emitter.class.as_str()).chain(spawned)
    }

    /// Calls `rename` with each of [`Class::children`].
    pub fn rename_children(&mut self, mut rename: impl FnMut(&mut String)) {
        self.emitters.iter_mut().for_each(|emitter| rename(&mut emitter.class));
        self.change_actions(|action| match action {
            Action::Spawn(class) => rename(class),
            Action::Emit(emitters) => emitters.iter_mut().for_each(|it| rename(&mut it.class)),
            _ => {}
        });
    }

    /// Every sound that it makes.
    pub fn sounds(&self) -> impl Iterator<Item = &Sound> {
        let played = self.actions().filter_map(|action| match action {
            Action::Sound(sound) | Action::LoopSound(sound) => Some(sound),
            _ => None,
        });
        self.fly_by.iter().map(|fly_by| &fly_by.sound).chain(played)
    }

    /// Calls `change` with each of [`Class::sounds`].
    pub fn change_sounds(&mut self, mut change: impl FnMut(&mut Sound)) {
        self.fly_by.iter_mut().for_each(|fly_by| change(&mut fly_by.sound));
        self.change_actions(|action| {
            if let Action::Sound(sound) | Action::LoopSound(sound) = action {
                change(sound);
            }
        });
    }

    /// Whether it tells the game of its hits.
    pub fn reports_hits(&self) -> bool {
        self.reports_hits.unwrap_or(!self.decorative)
    }

    fn touches_game(&self) -> bool {
        let harms = |action| matches!(action, &Action::Damage { .. } | &Action::Shatter { .. });
        (self.reports_hits() && Event::HITS.iter().any(|hit| self.on.contains_key(hit)))
            || !(self.components.is_empty() && self.hints.is_empty())
            || self.actions().any(harms)
    }
}

impl EffectDef {
    /// Calls `change` with the path of each file that Bevy loads for it: shaders, meshes, clips and
    /// its impact table.
    pub fn change_assets(&mut self, mut change: impl FnMut(&mut String)) {
        for class in self.classes.values_mut() {
            class.look.iter_mut().flat_map(Look::assets_mut).for_each(&mut change);
            class.change_sounds(|sound| sound.files_mut().for_each(&mut change));
        }
        self.impacts.iter_mut().for_each(change);
    }

    /// Whether a class, or any descendant, does damage, reports hits, or has hints or the game's own
    /// components. No level of detail leaves such a class out.
    pub fn affects_game(&self, class: &str) -> bool {
        self.reachable([class]).iter().any(|(_, class)| class.touches_game())
    }
}
