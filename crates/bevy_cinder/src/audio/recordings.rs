//! Loads the files of clips along with whatever names them.

use std::collections::{HashMap, HashSet};

use bevy::{asset::AssetPath, ecs::system::SystemParam, prelude::*};
use cinder_effect::{Class, Clip, Sound};
use cinder_sim::Effect;

use crate::ImpactTable;

pub(super) trait NamesSounds: Asset {
    fn sounds(&self) -> impl Iterator<Item = &Sound>;
}

impl NamesSounds for Effect {
    fn sounds(&self) -> impl Iterator<Item = &Sound> {
        self.def().classes.values().flat_map(Class::sounds)
    }
}

impl NamesSounds for ImpactTable {
    fn sounds(&self) -> impl Iterator<Item = &Sound> {
        self.def().entries().flat_map(|entry| &entry.sounds)
    }
}

/// The files that have had their warning.
#[derive(Resource, Default)]
pub(super) struct Unplayable(pub HashSet<AssetId<AudioSource>>);

#[derive(SystemParam)]
pub(super) struct Recordings<'w> {
    server: Res<'w, AssetServer>,
    unplayable: Res<'w, Unplayable>,
}

impl Recordings<'_> {
    /// `None` if it is known that the clip cannot be played.
    pub fn of(&self, clip: &Clip) -> Option<Handle<AudioSource>> {
        handle_of(&self.server, clip).filter(|handle| !self.has_failed(handle))
    }

    pub fn has_failed(&self, handle: &Handle<AudioSource>) -> bool {
        self.unplayable.0.contains(&handle.id()) || self.server.load_state(handle).is_failed()
    }
}

fn handle_of(server: &AssetServer, clip: &Clip) -> Option<Handle<AudioSource>> {
    let path = AssetPath::try_parse(&clip.file).ok()?;
    // `load` would try a file that has failed again, and log it again.
    Some(server.get_handle(&path).unwrap_or_else(|| server.load(path)))
}

pub(super) fn preload<A: NamesSounds>(
    mut events: MessageReader<AssetEvent<A>>,
    (assets, server): (Res<Assets<A>>, Res<AssetServer>),
    mut held: Local<HashMap<AssetId<A>, Vec<Handle<AudioSource>>>>,
) {
    for event in events.read() {
        match *event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } => {
                let clips = assets.get(id).into_iter().flat_map(A::sounds).flat_map(|it| &it.clips);
                held.insert(id, clips.filter_map(|clip| handle_of(&server, clip)).collect());
            }
            AssetEvent::Removed { id } => _ = held.remove(&id),
            _ => {}
        }
    }
}

pub(super) fn forgive_changed(
    mut events: MessageReader<AssetEvent<AudioSource>>,
    mut unplayable: ResMut<Unplayable>,
) {
    for event in events.read() {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = event {
            unplayable.0.remove(id);
        }
    }
}
