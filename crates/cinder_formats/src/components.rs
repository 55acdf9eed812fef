//! Checks the game's own components where a file names them, so that faults have a place.

use std::collections::HashSet;

use cinder_effect::{
    Diagnostic, EffectDef, PathStep, RonValue, Source, ValueFault, did_you_mean, locate,
    locate_value,
};

use crate::{Files, Importer};

/// The most unknown components that one file is warned of, since finding each place reads it again.
const MAX_WARNINGS: usize = 32;

/// The components that a game lets effect files name.
pub trait ComponentTypes: Send + Sync + 'static {
    /// Their names.
    fn names(&self) -> Vec<String>;

    /// Whether `value` makes a component of that name; `None` if there is none.
    fn check(&self, name: &str, value: &RonValue) -> Option<Result<(), ValueFault>>;
}

/// An unknown name only warns, since a server may know fewer components than its clients.
pub(crate) fn check(
    importer: &mut Importer<impl Files>,
    source: &Source,
    def: &EffectDef,
) -> Result<(), Diagnostic> {
    let Some(types) = &importer.components else { return Ok(()) };
    let (mut unknown, mut warnings) = (HashSet::new(), Vec::new());
    for (class_name, class) in &def.classes {
        for (name, value) in &class.components {
            let path = ["classes", class_name, "components", name].map(PathStep::from);
            match types.check(name, value) {
                Some(Err(ValueFault { offset, cause })) => {
                    let offset = locate_value(source.text(), &path) + offset;
                    return Err(source.error(offset, format!("in `{name}`: {cause}")));
                }
                None if warnings.len() < MAX_WARNINGS && unknown.insert(name) => {
                    let advice = did_you_mean(name, types.names().iter().map(String::as_str));
                    let cause = format!("the game has no particle component `{name}`{advice}");
                    warnings.push(source.warning(locate(source.text(), &path), cause));
                }
                _ => {}
            }
        }
    }
    warnings.into_iter().for_each(|warning| importer.warn(warning));
    Ok(())
}
