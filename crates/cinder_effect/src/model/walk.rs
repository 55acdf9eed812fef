//! Ways through a class, to all that it names and does.

use bevy_reflect::{PartialReflect, ReflectMut};

use crate::{Action, Class, EffectDef, Emitter, Event, Look, Modifier, Scalar, Sound};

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

impl Emitter {
    /// Calls `change` with each of its values.
    pub fn change_scalars(&mut self, mut change: impl FnMut(&mut Scalar)) {
        change_scalars(self, &mut change);
    }
}

fn change_scalars(part: &mut dyn PartialReflect, change: &mut dyn FnMut(&mut Scalar)) {
    if let Some(scalar) = part.try_downcast_mut() {
        return change(scalar);
    }
    if let ReflectMut::Map(map) = part.reflect_mut() {
        return map.retain(&mut |_, value| {
            change_scalars(value, change);
            true
        });
    }
    for index in 0.. {
        let inner = match part.reflect_mut() {
            ReflectMut::Struct(whole) => whole.field_at_mut(index),
            ReflectMut::Enum(whole) => whole.field_at_mut(index),
            ReflectMut::Tuple(whole) => whole.field_mut(index),
            ReflectMut::List(whole) => whole.get_mut(index),
            ReflectMut::Array(whole) => whole.get_mut(index),
            _ => None,
        };
        let Some(inner) = inner else { return };
        change_scalars(inner, change);
    }
}

impl Class {
    /// Calls `change` with each of its values, wherever they are in it.
    pub fn change_scalars(&mut self, mut change: impl FnMut(&mut Scalar)) {
        change_scalars(self, &mut change);
    }

    /// Whether it has anything that stands around its [origin](Self::origin).
    pub fn places_things(&self) -> bool {
        let applied = self.actions().filter_map(|action| match action {
            Action::Apply(modifier) => Some(modifier),
            _ => None,
        });
        !(self.fields.is_empty() && self.colliders.is_empty() && self.kill_volumes.is_empty())
            || self.modifiers.iter().chain(applied).any(Modifier::is_attractor)
    }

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

    /// Whether it does damage, reports hits, has hints or the game's own components, or sends events
    /// to other particles, which might.
    pub fn affects_game(&self) -> bool {
        let reaches_out = |action: &Action| {
            matches!(action, Action::Damage { .. } | Action::Shatter { .. } | Action::Send(..))
        };
        (self.reports_hits() && Event::HITS.iter().any(|hit| self.on.contains_key(hit)))
            || !(self.components.is_empty() && self.hints.is_empty())
            || self.actions().any(reaches_out)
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
}
