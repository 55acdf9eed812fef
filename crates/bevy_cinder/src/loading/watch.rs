//! Reloads an effect or an impact table when a file that it read, or looked for, changes.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use async_channel::Receiver;
use bevy::{
    asset::{
        AssetLoadFailedEvent, AssetPath,
        io::{AssetReaderError, AssetSource, AssetSourceEvent, AssetSourceId, AssetWatcher},
    },
    prelude::*,
    tasks::block_on,
};
use cinder_effect::Diagnostic;
use cinder_sim::Effect;

use super::EffectFiles;
use crate::ImpactTable;

/// How long a file must rest before it is read, so that a save is seen whole.
const SETTLE_TIME: Duration = Duration::from_millis(100);

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<AssetServer>().watching_for_changes() {
        app.add_systems(First, reload_changed);
    }
}

/// What each effect file depends on, kept even when its load fails.
#[derive(Default)]
pub(super) struct Ledger(Mutex<Pages>);

#[derive(Default)]
struct Pages {
    effects: HashMap<AssetPath<'static>, Page>,
    /// Counts changes to files.
    clock: u64,
    /// When each file name last changed. The empty name stands for a whole folder.
    changed: HashMap<String, u64>,
    /// Whether `effects` or `changed` has news.
    unchecked: bool,
}

#[derive(Default)]
struct Page {
    /// The changes up to this time are in its last load.
    seen: u64,
    wanted: BTreeSet<String>,
    warnings: HashSet<Diagnostic>,
}

impl Ledger {
    fn lock(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The time to give to [`Ledger::record`], so that a change during the load is not missed.
    pub fn begin_load(&self) -> u64 {
        self.lock().clock
    }

    /// Also logs the warnings that the last load of this file did not have.
    pub fn record(
        &self,
        path: AssetPath<'static>,
        seen: u64,
        wanted: BTreeSet<String>,
        warnings: Vec<Diagnostic>,
    ) {
        let pages = &mut *self.lock();
        let page = pages.effects.entry(path).or_default();
        warnings
            .iter()
            .filter(|warning| !page.warnings.contains(warning))
            .for_each(|warning| warn!("{warning}"));
        *page = Page { seen, wanted, warnings: warnings.into_iter().collect() };
        pages.unchecked = true;
    }
}

impl EffectFiles {
    /// Reloads any asset when its own file changes. Bevy would miss a file that is renamed over it.
    pub(crate) fn watch(&self, path: &AssetPath) {
        self.0.ledger.lock().watch(path);
    }
}

impl Pages {
    fn watch(&mut self, path: &AssetPath) {
        let page = Page { seen: self.clock, wanted: [name_of(path.path())].into(), ..default() };
        self.effects.entry(path.without_label().into_owned()).or_insert(page);
        self.unchecked = true;
    }

    fn note(&mut self, event: AssetSourceEvent) {
        use AssetSourceEvent::*;
        let names = match &event {
            AddedAsset(path) | ModifiedAsset(path) | RemovedAsset(path) => vec![name_of(path)],
            RemovedUnknown { path, .. } => vec![name_of(path)],
            RenamedAsset { old, new } => vec![name_of(old), name_of(new)],
            AddedFolder(_) | RemovedFolder(_) | RenamedFolder { .. } => vec![String::new()],
            _ => return,
        };
        self.clock += 1;
        self.changed.extend(names.into_iter().map(|name| (name, self.clock)));
        self.unchecked = true;
    }

    fn take_stale(&mut self) -> Vec<AssetPath<'static>> {
        if !std::mem::take(&mut self.unchecked) {
            return Vec::new();
        }
        let stale = self.effects.iter_mut().filter_map(|(path, page)| {
            let mut names = page.wanted.iter().map(String::as_str).chain([""]);
            let is_stale =
                names.any(|name| self.changed.get(name).is_some_and(|&time| time > page.seen));
            page.seen = self.clock;
            is_stale.then(|| path.clone())
        });
        stale.collect()
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Bevy keeps the events of its own watcher to itself, so each source gets a second one.
type Watch = (Box<dyn AssetWatcher>, Receiver<AssetSourceEvent>);

fn reload_changed(
    files: Res<EffectFiles>,
    mut failed_effects: MessageReader<AssetLoadFailedEvent<Effect>>,
    mut failed_tables: MessageReader<AssetLoadFailedEvent<ImpactTable>>,
    mut watches: Local<HashMap<AssetSourceId<'static>, Option<Watch>>>,
) {
    let server = &files.0.server;
    let mut pages = files.0.ledger.lock();
    // The loader never hears of a file that is not there.
    let effects = failed_effects.read().map(|failure| &failure.path);
    for path in effects.chain(failed_tables.read().map(|failure| &failure.path)) {
        pages.watch(path);
    }
    let loaded = pages
        .unchecked
        .then(|| pages.effects.keys())
        .into_iter()
        .flatten()
        .map(|path| path.source().clone_owned());
    for source in loaded.chain([AssetSourceId::Default]) {
        watches
            .entry(source)
            .or_insert_with_key(|source| server.get_source(source.clone()).ok().and_then(watch));
    }
    for (_, events) in watches.values().flatten() {
        std::iter::from_fn(|| events.try_recv().ok()).for_each(|event| pages.note(event));
    }
    let stale = pages.take_stale();
    drop(pages);
    stale.into_iter().for_each(|path| server.reload(path));
}

fn watch(source: &AssetSource) -> Option<Watch> {
    source.event_receiver()?;
    let (sender, receiver) = async_channel::unbounded();
    let folder = folder_on_disk(source)?.to_str()?.to_owned();
    Some((AssetSource::get_default_watcher(folder, SETTLE_TIME)(sender)?, receiver))
}

/// A source does not tell its folder, but one on disk gives the full path of a file that it lacks.
fn folder_on_disk(source: &AssetSource) -> Option<PathBuf> {
    match block_on(source.reader().read(Path::new("no file has this name"))) {
        Err(AssetReaderError::NotFound(path)) => {
            Some(path.parent()?.to_owned()).filter(|folder| folder.is_dir())
        }
        _ => None,
    }
}
