//! Merges the files that an effect reaches into it. They may refer to each other in cycles.

mod carrier;
mod hand_on;
mod inline;

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use cinder_effect::{Diagnostic, EffectDef, Place, did_you_mean};

use crate::{Files, Imported, Importer, format::Document, paths};

/// The most effect files that one effect may reach.
pub const MAX_FILES_REACHED: usize = 4096;

/// The most names that a misspelt one is compared with.
const MAX_SUGGESTIONS: usize = 256;

pub(crate) async fn link(
    importer: &mut Importer<impl Files>,
    path: &str,
    document: &Arc<Document>,
) -> Result<Vec<Imported>, Diagnostic> {
    if document.effects.is_empty() {
        return Err(Diagnostic::error(path, Place::File, "the file holds no effect"));
    }
    let documents = gather(importer, path, document).await?;
    let mut effects = Vec::new();
    for (effect, (label, _)) in document.effects.iter().enumerate() {
        let mut linker = Linker::new(&documents);
        let mut def = linker.merge(Home { path, effect });
        linker.warnings.into_iter().for_each(|warning| importer.warn(warning));
        def.validate().map_err(|invalid| Diagnostic::error(path, Place::File, invalid))?;
        let used =
            def.classes.values().flat_map(|class| &class.look).flat_map(|look| look.pictures());
        let pictures = used
            .filter_map(|name| Some((name.clone(), importer.pictures.get(name)?.clone())))
            .collect();
        let mut assets = BTreeMap::new();
        def.change_assets(|asset| assets.extend(importer.kept_asset(asset)));
        effects.push(Imported { label: label.clone(), def, pictures, assets });
    }
    Ok(effects)
}

type Documents = HashMap<String, Arc<Document>>;

async fn gather(
    importer: &mut Importer<impl Files>,
    path: &str,
    first: &Arc<Document>,
) -> Result<Documents, Diagnostic> {
    let mut documents = HashMap::from([(path.to_owned(), first.clone())]);
    let mut pending = vec![first.clone()];
    while let Some(document) = pending.pop() {
        let mut reached: Vec<_> =
            document.references.values().map(|reference| &reference.path).collect();
        reached.sort();
        for other in reached {
            if documents.contains_key(other) {
                continue;
            }
            if documents.len() == MAX_FILES_REACHED {
                let cause = format!("the effect reaches more than {MAX_FILES_REACHED} files");
                return Err(Diagnostic::error(path, Place::File, cause));
            }
            let document = importer.document(other).await?;
            documents.insert(other.clone(), document.clone());
            pending.push(document);
        }
    }
    Ok(documents)
}

/// One effect of one file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Home<'a> {
    path: &'a str,
    effect: usize,
}

/// A class of an effect, or with no class the whole effect.
type Part<'a> = (Home<'a>, Option<&'a str>);

struct Linker<'a> {
    documents: &'a Documents,
    names: HashMap<Part<'a>, String>,
    /// The names given out, each with the last number that was tried after it.
    taken: HashMap<String, usize>,
    pending: Vec<Part<'a>>,
    /// The classes whose ribbons a parent joins to itself.
    joined: Vec<Part<'a>>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Linker<'a> {
    fn new(documents: &'a Documents) -> Self {
        Self {
            documents,
            names: HashMap::new(),
            taken: HashMap::new(),
            pending: Vec::new(),
            joined: Vec::new(),
            warnings: Vec::new(),
        }
    }

    fn effect(&self, home: Home) -> &'a (String, EffectDef) {
        &self.documents[home.path].effects[home.effect]
    }

    fn merge(&mut self, root: Home<'a>) -> EffectDef {
        let own = &self.effect(root).1;
        let mut merged = EffectDef { classes: BTreeMap::new(), ..own.clone() };
        for name in own.classes.keys() {
            self.name((root, Some(name)));
        }
        for emitter in &mut merged.emitters {
            self.rename(root, &mut emitter.class);
        }
        let mut homes = HashSet::from([root]);
        while let Some(part @ (home, class)) = self.pending.pop() {
            let def = &self.effect(home).1;
            let mut class =
                class.map_or_else(|| carrier::of(def), |name| def.classes[name].clone());
            class.rename_children(|child| self.rename(home, child));
            if homes.insert(home) {
                merged.impacts = merged.impacts.take().or_else(|| def.impacts.clone());
                for (name, default) in &def.parameters {
                    merged.parameters.entry(name.clone()).or_insert(*default);
                }
            }
            merged.classes.insert(self.names[&part].clone(), class);
        }
        let carriers = self.names.iter().filter(|((_, class), _)| class.is_none());
        carrier::settle(&mut merged, carriers.map(|(_, name)| name.as_str()).collect());
        self.join_ribbons(&mut merged);
        merged
    }

    fn join_ribbons(&self, merged: &mut EffectDef) {
        for part in &self.joined {
            let class = merged.classes.get_mut(&self.names[part]);
            if let Some(ribbon) = class.and_then(|class| class.look.as_mut()?.ribbon.as_mut()) {
                ribbon.to_emitter = true;
            }
        }
    }

    fn rename(&mut self, home: Home<'a>, written: &mut String) {
        if let Some(part) = self.follow(home, written) {
            *written = self.name(part);
        }
    }

    fn follow(&mut self, home: Home<'a>, written: &str) -> Option<Part<'a>> {
        let class_in = |home, name: &str| {
            Some((home, Some(self.effect(home).1.classes.get_key_value(name)?.0.as_str())))
        };
        if let Some(own) = class_in(home, written) {
            return Some(own);
        }
        let reference = self.documents[home.path].references.get(written)?;
        let (path, name) = (reference.path.as_str(), reference.name.as_str());
        let effects = &self.documents[path].effects;
        let whole = effects
            .iter()
            .position(|(label, _)| name.is_empty() || label.eq_ignore_ascii_case(name));
        let found = whole.map(|effect| (Home { path, effect }, None)).or_else(|| {
            (0..effects.len()).find_map(|effect| class_in(Home { path, effect }, name))
        });
        if found.is_none() {
            let known = effects.iter().flat_map(|(label, def)| def.classes.keys().chain([label]));
            let mut warning =
                Diagnostic::missing(home.path, reference.place.clone(), "class", written);
            warning.message += &did_you_mean(name, known.take(MAX_SUGGESTIONS).map(String::as_str));
            self.warnings.push(warning);
        }
        self.joined.extend(found.filter(|_| reference.joins_ribbon));
        found
    }

    /// A part keeps its own name where that is free, so that effects which share it agree.
    fn name(&mut self, part @ (home, class): Part<'a>) -> String {
        if !self.names.contains_key(&part) {
            let label = &self.effect(home).0;
            let wanted = match class {
                Some(name) => name.to_owned(),
                None => format!(
                    "{} effect",
                    if label.is_empty() { paths::stem(home.path) } else { label }
                ),
            };
            let mut name = wanted.clone();
            let mut copy = self.taken.get(&wanted).copied().unwrap_or(1);
            while self.taken.contains_key(&name) {
                copy += 1;
                name = format!("{wanted} {copy}");
            }
            self.taken.extend([(name.clone(), 1), (wanted, copy)]);
            self.names.insert(part, name);
            self.pending.push(part);
        }
        self.names[&part].clone()
    }
}
