use crate::ClassId;

/// A value for each class, which remembers the few that are in use.
pub(crate) struct PerClass<T> {
    items: Vec<(T, bool)>,
    touched: Vec<ClassId>,
}

impl<T> Default for PerClass<T> {
    fn default() -> Self {
        Self { items: Vec::new(), touched: Vec::new() }
    }
}

impl<T: Default> PerClass<T> {
    pub fn touch(&mut self, class: ClassId) -> &mut T {
        if self.items.len() <= class.index() {
            self.items.resize_with(class.index() + 1, Default::default);
        }
        let (item, touched) = &mut self.items[class.index()];
        if !std::mem::replace(touched, true) {
            self.touched.push(class);
        }
        item
    }

    /// The touched values.
    pub fn iter(&self) -> impl Iterator<Item = (ClassId, &T)> {
        self.touched.iter().map(|&class| (class, &self.items[class.index()].0))
    }

    /// The same, in order of class.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (ClassId, &mut T)> {
        self.touched.sort_unstable();
        let (mut items, mut next) = (self.items.iter_mut(), 0);
        self.touched.iter().filter_map(move |&class| {
            let skipped = class.index() - std::mem::replace(&mut next, class.index() + 1);
            Some((class, &mut items.nth(skipped)?.0))
        })
    }

    /// Visits the touched values, and forgets those for which `keep` is false. Their memory stays.
    pub fn retain(&mut self, mut keep: impl FnMut(ClassId, &mut T) -> bool) {
        self.touched.retain(|&class| {
            let (item, touched) = &mut self.items[class.index()];
            *touched = keep(class, item);
            *touched
        });
    }

    pub fn drain(&mut self, mut visit: impl FnMut(ClassId, &mut T)) {
        self.retain(|class, item| {
            visit(class, item);
            false
        });
    }
}
