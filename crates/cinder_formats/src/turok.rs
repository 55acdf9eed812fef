use cinder_effect::Diagnostic;

use crate::{Files, Importer, format::Document};

pub(crate) async fn read(
    _importer: &mut Importer<impl Files>,
    _path: &str,
) -> Result<Document, Diagnostic> {
    Ok(Document::default())
}
