//! Finds the file that a reference means.

use std::{collections::VecDeque, sync::Arc};

use crate::{Entry, Files, Importer, paths};

/// The most folders that one search looks in.
const MAX_FOLDERS_SEARCHED: usize = 4096;

/// What a format's references count from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Base {
    /// The referring file's folder, and failing that a root.
    Referrer,
    /// A root: the search paths, then the folders that hold the referring file, nearest first.
    Root,
}

impl<F: Files> Importer<F> {
    /// Finds a file by its path. From each base the exact spelling wins, then another letter case.
    pub(crate) async fn find(
        &mut self,
        referrer: &str,
        reference: &str,
        base: Base,
    ) -> Option<String> {
        self.want(reference);
        let mut folders = self.search_paths.clone();
        if base == Base::Referrer {
            folders.insert(0, paths::folder_of(referrer).to_owned());
        }
        folders.extend(paths::ancestors(referrer).map(str::to_owned));
        for folder in &folders {
            let Some(path) = paths::join(folder, reference) else { continue };
            if self.exists(&path).await {
                return Some(path);
            }
            if let Some(path) = self.in_any_case(folder, &path).await {
                return Some(path);
            }
        }
        None
    }

    /// Finds a file called one of `names`, in whatever folder: the referring file's, then each
    /// search path and all below it, then all below the referring file's. Within a folder, an
    /// exact spelling wins, and then the order of `names`.
    pub(crate) async fn find_named(&mut self, referrer: &str, names: &[String]) -> Option<String> {
        let home = paths::folder_of(referrer);
        for name in names {
            self.want(name);
        }
        // Tried without listing, which the web cannot do.
        for name in names.iter().filter(|name| paths::file_name(name) == *name) {
            if let Some(path) = paths::join(home, name)
                && self.exists(&path).await
            {
                return Some(path);
            }
        }
        if let Some(path) = self.pick(home, names).await {
            return Some(path);
        }
        for top in [&self.search_paths[..], &[home.to_owned()]].concat() {
            let mut folders = VecDeque::from([top]);
            for _ in 0..MAX_FOLDERS_SEARCHED {
                let Some(folder) = folders.pop_front() else { break };
                if let Some(path) = self.pick(&folder, names).await {
                    return Some(path);
                }
                let entries = self.listing(&folder).await;
                let below =
                    entries.iter().filter(|entry| entry.is_folder && !entry.name.starts_with('.'));
                folders.extend(below.map(|entry| paths::child(&folder, &entry.name)));
            }
        }
        None
    }

    /// The files in each root's folder called `name`, in the order of [`Base::Root`].
    pub(crate) async fn files_in(&mut self, referrer: &str, name: &str) -> Vec<String> {
        let mut roots = self.search_paths.clone();
        roots.extend(paths::ancestors(referrer).map(str::to_owned));
        let mut found = Vec::new();
        for root in roots {
            let entries = self.listing(&root).await;
            for entry in namesakes(&entries, name).filter(|own| own.is_folder) {
                let folder = paths::child(&root, &entry.name);
                let inside = self.listing(&folder).await;
                let files = inside.iter().filter(|file| !file.is_folder);
                found.extend(files.map(|file| paths::child(&folder, &file.name)));
            }
        }
        found
    }

    async fn pick(&mut self, folder: &str, names: &[String]) -> Option<String> {
        let entries = self.listing(folder).await;
        best_file(&entries, names).map(|name| paths::child(folder, name))
    }

    async fn in_any_case(&mut self, base: &str, path: &str) -> Option<String> {
        // The part that the base shares with the path is known to be spelt right.
        let known = paths::ancestors(path)
            .find(|folder| paths::ancestors(&paths::child(base, "_")).any(|own| own == *folder))?;
        let mut found = vec![known.to_owned()];
        let parts: Vec<_> = path[known.len()..].trim_start_matches('/').split('/').collect();
        for (index, part) in parts.iter().enumerate() {
            // A mod unpacked over a game can leave both `Textures` and `textures`.
            for folder in std::mem::take(&mut found) {
                let entries = self.listing(&folder).await;
                let mut alike: Vec<_> = namesakes(&entries, part)
                    .filter(|entry| entry.is_folder == (index + 1 < parts.len()))
                    .collect();
                alike.sort_by_key(|entry| entry.name != *part);
                found.extend(alike.iter().map(|entry| paths::child(&folder, &entry.name)));
            }
            found.truncate(MAX_FOLDERS_SEARCHED);
        }
        found.into_iter().next()
    }

    /// In order of [`letters`], since a mod has thousands of files, and as many missing names.
    async fn listing(&mut self, folder: &str) -> Arc<[Entry]> {
        if !self.listings.contains_key(folder) {
            let mut entries = self.files.list(folder).await;
            entries
                .sort_by_cached_key(|it| (letters(&it.name).collect::<String>(), it.name.clone()));
            self.listings.insert(folder.to_owned(), entries.into());
        }
        self.listings[folder].clone()
    }
}

fn best_file<'a>(entries: &'a [Entry], names: &'a [String]) -> Option<&'a str> {
    let files = names.iter().flat_map(|name| {
        namesakes(entries, name).filter(|it| !it.is_folder).map(move |it| (name, &it.name))
    });
    files.min_by_key(|(wanted, found)| wanted != found).map(|(_, found)| found.as_str())
}

/// The entries of a listing that have this name in any letter case.
fn namesakes<'a>(entries: &'a [Entry], name: &'a str) -> impl Iterator<Item = &'a Entry> {
    let first = entries.partition_point(|entry| letters(&entry.name).lt(letters(name)));
    entries[first..].iter().take_while(|entry| letters(&entry.name).eq(letters(name)))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().flat_map(char::to_lowercase)
}
