//! Joins files into rules: finds what each name means, and compiles each formula once.

mod effects;
mod interactions;
mod layouts;
mod properties;

use bevy::platform::collections::HashMap;
use cinder_effect::Diagnostic;

pub(crate) use layouts::Layouts;

use crate::{PropertyFile, PropertyFunctions, Rules, Set, formula::Context, xml::Element};

/// The most that all sets may hold, with what they inherit. A long line of heirs multiplies it.
const MAX_SIZE: usize = 4_000_000;

impl Rules {
    /// Links files, in which a name may be used before it is defined.
    pub fn link(
        files: &[PropertyFile],
        functions: &PropertyFunctions,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let mut budget = Budget(MAX_SIZE);
        let written = files.iter().flat_map(|file| &file.0.sets).collect();
        let (layouts, elements) = Layouts::of(written, &mut budget)?;
        let context = |id: usize| Context {
            layouts: &layouts,
            functions,
            declaring: &layouts.all[id],
            with: None,
        };

        let mut sets: Vec<Set> = Vec::new();
        for (id, element) in elements.iter().enumerate() {
            let parent = layouts.all[id].parent.map(|parent| &sets[parent]);
            let mut set = Set {
                layout: layouts.all[id].clone(),
                formulas: properties::compile(element, parent, &context(id))?,
                order: Vec::new(),
                interactions: HashMap::new(),
                triggers: Vec::new(),
                attachments: Vec::new(),
                parameters: Vec::new(),
            };
            effects::equip(&mut set, element, parent, &context(id))?;
            budget.spend(properties::size(&set), element)?;
            set.order = properties::order(&set)?;
            sets.push(set);
        }
        properties::check_reads(&sets)?;

        let inner = elements
            .iter()
            .enumerate()
            .flat_map(|(id, set)| set.all("Interaction").map(move |element| (element, Some(id))));
        let outer = files.iter().flat_map(|file| &file.0.interactions).map(|it| (it, None));
        for (element, holder) in inner.chain(outer) {
            let id = interactions::owner(element, holder, &layouts)?;
            interactions::declare(&mut sets[id], element, context(id))?;
        }
        effects::check_triggers(&sets, &elements)?;
        interactions::warn_of_unknown_properties(&sets, warnings);
        Ok(Self { sets, ids: layouts.ids })
    }
}

struct Budget(usize);

impl Budget {
    fn spend(&mut self, amount: usize, set: &Element) -> Result<(), Diagnostic> {
        self.0 = self.0.checked_sub(amount).ok_or_else(|| {
            set.spot.error(format!(
                "with all that they inherit, the sets hold more than {MAX_SIZE} properties, \
                 references and effects"
            ))
        })?;
        Ok(())
    }
}
