//! Where a game keeps its archives.

use super::has_extension;
use crate::{Entry, Files, paths};

/// The paths of the archives of the game in `folder`, in the order that files are looked for in
/// them: `mods/*.kpf` from the last name to the first, then `game.kpf`. Letter case is ignored.
pub async fn of_game(files: &impl Files, folder: &str) -> Vec<String> {
    let top = files.list(folder).await;
    let named = |name: &'static str, is_folder| {
        let fits = move |entry: &&Entry| {
            entry.is_folder == is_folder && entry.name.eq_ignore_ascii_case(name)
        };
        top.iter().filter(fits).map(|entry| paths::child(folder, &entry.name))
    };
    let mut archives = Vec::new();
    for mods in named("mods", true).collect::<Vec<_>>() {
        let inside = files.list(&mods).await.into_iter();
        let found = inside.filter(|entry| !entry.is_folder && has_extension(&entry.name, "kpf"));
        archives.extend(found.map(|entry| paths::child(&mods, &entry.name)));
    }
    archives.sort_by_cached_key(|path| std::cmp::Reverse((path.to_lowercase(), path.clone())));
    archives.extend(named("game.kpf", false));
    archives
}
