//! Finds the effects that event blocks spawn.

use std::collections::{HashMap, HashSet};

use cinder_effect::Source;

use super::{
    document::{Definition, Trigger, Written},
    keys::Key,
    parse::parse,
};
use crate::{Files, Importer, format::Reference, paths, search::Base};

#[derive(Default)]
pub(super) struct Children {
    pub references: HashMap<String, Reference>,
    /// Those that play differently according to the way they face.
    pub aimed: HashSet<String>,
    /// Those that add their parent's velocity to their own.
    pub inheriting: HashSet<String>,
    /// Those with a picture that lies on the surface that their parent hit.
    pub marking: HashSet<String>,
}

/// The class name that stands for the effect that an `fx` key names.
pub(super) fn class_name(fx: Written) -> String {
    let path = fx.text.replace('\\', "/");
    if paths::file_name(&path).contains('.') { path } else { path + ".kfx" }
}

impl Children {
    pub async fn find(
        &mut self,
        importer: &mut Importer<impl Files>,
        source: &Source,
        definition: &Definition<'_>,
    ) {
        for trigger in [Trigger::Impact(0), Trigger::Tick, Trigger::Expire] {
            let Some(fx) = definition.blocks.get(&trigger).and_then(|block| block.fx) else {
                continue;
            };
            let name = class_name(fx);
            if self.references.contains_key(&name) {
                continue;
            }
            let Some(path) = importer.find(source.path(), &name, Base::Root).await else {
                importer.warn(source.missing(fx.at, "effect", &name));
                continue;
            };
            // A fault in the child is reported when it is linked.
            if let Ok(child) = importer.read_text(&path).await
                && let Ok((child, _)) = parse(&child)
            {
                if child.definitions.iter().any(is_aimed) {
                    self.aimed.insert(name.clone());
                }
                if child.definitions.iter().any(|definition| definition.flag(Key::AddOffset)) {
                    self.inheriting.insert(name.clone());
                }
                if child.definitions.iter().any(|definition| definition.choice(Key::DrawType) == 4)
                {
                    self.marking.insert(name.clone());
                }
            }
            let place = source.place(fx.at);
            self.references.insert(name, Reference::new(path, "", place));
        }
    }
}

fn is_aimed(definition: &Definition) -> bool {
    let has_course =
        definition.is_launched() && definition.number(Key::TranslationRandomGlobal) < 1.0;
    !definition.flag(Key::NoDirection)
        && (has_course || definition.flag(Key::Offset) || definition.flag(Key::OffsetRandom))
}
