//! Blocks of one kind, by name.

use std::collections::{HashMap, hash_map::Entry};

/// Keeps file order, ignores letter case, and lets a later block replace its namesake.
pub(super) struct Named<T> {
    items: Vec<(String, T)>,
    places: HashMap<String, usize>,
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self { items: Vec::new(), places: HashMap::new() }
    }
}

impl<T> Named<T> {
    pub fn insert(&mut self, name: &str, item: T) {
        match self.places.entry(name.to_ascii_lowercase()) {
            Entry::Occupied(place) => self.items[*place.get()] = (name.to_owned(), item),
            Entry::Vacant(place) => {
                place.insert(self.items.len());
                self.items.push((name.to_owned(), item));
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        Some(&self.items[*self.places.get(&name.to_ascii_lowercase())?].1)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        Some(&mut self.items[*self.places.get(&name.to_ascii_lowercase())?].1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.items.iter().map(|(name, item)| (name.as_str(), item))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(name, _)| name)
    }
}
