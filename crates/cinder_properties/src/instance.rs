//! The component that holds an entity's values.

use std::sync::Arc;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};

use crate::{PropertyFiles, PropertyRng, Rules, Value, rules::Layout};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<InstanceReady>().add_observer(create);
}

/// An instance of a property set.
///
/// It gets its values when it is inserted, or else as soon as its set has loaded.
#[derive(Component, Clone, Debug)]
pub struct Properties {
    set: Arc<str>,
    pub(crate) layout: Option<Arc<Layout>>,
    /// By place. One is `None` only while the instance is being made.
    pub(crate) values: Box<[Option<Value>]>,
    /// Values with no place: what it was given before it was ready, or what new rules have dropped.
    loose: Vec<(Box<str>, Value)>,
}

/// An entity's [`Properties`] have got their values, or have been brought up to date with new rules.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstanceReady(pub Entity);

impl Properties {
    /// An instance of the set of this name.
    pub fn new(set: impl Into<Arc<str>>) -> Self {
        Self { set: set.into(), layout: None, values: default(), loose: Vec::new() }
    }

    /// Starts a property at this value, which the formulas of the others then see.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        if let Err(cause) = self.set(name, value) {
            error!("{cause}");
        }
        self
    }

    /// An instance of a layout with those of its values that fit there, and no others yet.
    pub(crate) fn moved_to(&self, layout: &Arc<Layout>) -> Result<Self, String> {
        let mut new = Self::blank(layout.clone());
        let dropped = self.loose.iter().filter(|_| self.is_ready()).map(|(name, it)| (&**name, it));
        for (name, value) in self.iter().chain(dropped) {
            match layout.places.get(name) {
                // A value from other rules may not suit its new type, and is then worked out anew.
                Some(&place) if self.is_ready() => _ = new.store(place, value.clone()),
                // A slip in a file must not cost it the value.
                None if self.is_ready() => new.loose.push((name.into(), value.clone())),
                _ => new.set(name, value.clone())?,
            }
        }
        Ok(new)
    }

    fn blank(layout: Arc<Layout>) -> Self {
        let (values, set) = (vec![None; layout.properties.len()].into(), layout.name.clone());
        Self { layout: Some(layout), values, ..Self::new(set) }
    }

    /// The name of its set.
    pub fn set_name(&self) -> &str {
        &self.set
    }

    /// Whether it has its values.
    pub fn is_ready(&self) -> bool {
        self.layout.is_some()
    }

    /// The value of a property. `None` if it has none of that name, or not yet.
    pub fn get(&self, name: &str) -> Option<&Value> {
        match &self.layout {
            Some(layout) => self.values[*layout.places.get(name)?].as_ref(),
            None => self.iter().find(|(given, _)| *given == name).map(|(_, value)| value),
        }
    }

    /// The value of an `int` property.
    pub fn int(&self, name: &str) -> Option<i32> {
        self.get(name)?.clone().try_into().ok()
    }

    /// The value of an `int` or a `float` property.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.get(name)?.number()
    }

    /// Its properties, a parent's first.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        let names = self.layout.iter().flat_map(|layout| &layout.properties);
        let own =
            names.zip(&self.values).filter_map(|((name, _), it)| Some((&**name, it.as_ref()?)));
        let given = self.loose.iter().filter(|_| !self.is_ready());
        own.chain(given.map(|(name, value)| (&**name, value)))
    }

    /// Assigns a property, converting the value as a modifier would. Before the instance is ready,
    /// this is as [`with`](Self::with), and is checked later.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<(), String> {
        if self.is_ready() {
            return self.store(self.place_of(name)?, value.into()).map(drop);
        }
        self.loose.retain(|(given, _)| **given != *name);
        self.loose.push((name.into(), value.into()));
        Ok(())
    }

    /// Returns the value that was there.
    #[inline]
    pub(crate) fn store(
        &mut self,
        place: usize,
        mut value: Value,
    ) -> Result<Option<Value>, String> {
        self.ready_layout()?.properties[place].1.convert(&mut value)?;
        Ok(self.values[place].replace(value))
    }

    pub(crate) fn place_of(&self, name: &str) -> Result<usize, String> {
        let layout = self.ready_layout()?;
        layout.places.get(name).copied().ok_or_else(|| layout.lack_of(name))
    }

    pub(crate) fn is_a(&self, ancestor: &Layout) -> bool {
        self.layout.as_ref().is_some_and(|layout| layout.is_a(ancestor))
    }

    fn ready_layout(&self) -> Result<&Layout, String> {
        self.layout.as_deref().ok_or_else(|| format!("the set `{}` has not loaded", self.set))
    }
}

fn create(
    inserted: On<Insert, Properties>,
    mut instances: Query<&mut Properties, Allow<Disabled>>,
    (rules, mut files, mut rng): (Res<Rules>, ResMut<PropertyFiles>, ResMut<PropertyRng>),
    mut ready: MessageWriter<InstanceReady>,
) {
    let Ok(mut instance) = instances.get_mut(inserted.entity) else { return };
    if rules.set_of(&instance).is_none() {
        match rules.instantiate(&instance, &mut rng) {
            Ok(created) => *instance = created,
            Err(_) if files.may_bring_more() => return,
            Err(error) => return files.log(error),
        }
    }
    ready.write(InstanceReady(inserted.entity));
}
