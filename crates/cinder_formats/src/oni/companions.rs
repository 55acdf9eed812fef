//! Finds the files that a class names: its children, texture, mesh, sounds and impact table.

use std::collections::HashMap;

use cinder_effect::{Clip, Diagnostic, Sound};

use super::{
    document::ParticleClass,
    grammar::{ActionKind, DisplayType, Setting},
    names::{self, Form},
    note::Origin,
    parse,
    texture::{self, Texture},
    translate::{self, Role},
};
use crate::{Files, Importer, format::Reference, paths};

const IMPACT_TABLE: &str = "impacts.ron";

/// What was found for a class.
#[derive(Default)]
pub(super) struct Companions<'a> {
    pub children: HashMap<&'a str, Child>,
    /// The children that were found, by their written names.
    pub references: HashMap<String, Reference>,
    pub texture: Texture,
    /// An asset path, with its label.
    pub mesh: Option<String>,
    pub sounds: HashMap<&'a str, Sound>,
    pub impacts: Option<String>,
}

/// A class that another one makes.
pub(super) struct Child {
    /// The model's name for it.
    pub written: String,
    pub role: Role,
}

impl<'a> Companions<'a> {
    pub async fn of(
        source: &'a ParticleClass,
        origin: &Origin<'_>,
        importer: &mut Importer<impl Files>,
    ) -> Result<Self, Diagnostic> {
        let mut found = Self::default();
        found.find_children(source, origin, importer).await;
        if translate::is_drawn(source) && source.display().0 != DisplayType::Vector {
            found.find_look(source, origin, importer).await?;
        }
        found.find_sounds(source, origin, importer).await?;
        if source.does(ActionKind::ImpactEffect) {
            found.impacts = find_asset(importer, origin.path(), &[IMPACT_TABLE.into()]).await?;
        }
        Ok(found)
    }

    async fn find_children(
        &mut self,
        source: &'a ParticleClass,
        origin: &Origin<'_>,
        importer: &mut Importer<impl Files>,
    ) {
        for (name, at) in source.children() {
            if self.children.contains_key(name) {
                continue;
            }
            let place = origin.place(at);
            let child = if let Some(found) = find_class(importer, origin.path(), name).await {
                let class = names::class_of(&found);
                let written = format!("{}#{class}", paths::file_name(&found));
                let role = role(importer, &found).await.unwrap_or_default();
                let joins_ribbon =
                    source.headed_chains().any(|emitter| emitter.class.value.name() == Some(name));
                let reference = Reference { joins_ribbon, ..Reference::new(found, &class, place) };
                self.references.insert(written.clone(), reference);
                Child { written, role }
            } else {
                importer.warn(Diagnostic::missing(origin.path(), place, "class", name));
                let written = format!("{}{}.oni#{name}", names::CLASS_PREFIX, names::escape(name));
                Child { written, role: Role::default() }
            };
            self.children.insert(name, child);
        }
    }

    async fn find_look(
        &mut self,
        source: &ParticleClass,
        origin: &Origin<'_>,
        importer: &mut Importer<impl Files>,
    ) -> Result<(), Diagnostic> {
        let (path, field) = (origin.path(), source.setting(Setting::TexGeom));
        let name = field.value.name().unwrap_or(texture::FALLBACK);
        let is_mesh = source.display().0 == DisplayType::Geometry;
        if is_mesh {
            let file =
                find_asset(importer, path, &file_names("M3GM", name, ["glb", "gltf"])).await?;
            self.mesh = file.map(|file| format!("{file}#Mesh0/Primitive0"));
            if self.mesh.is_none() {
                importer.warn(Diagnostic::missing(path, origin.place(field.at), "mesh", name));
            }
        }
        if let Some(file) = names::find(importer, path, names::TEXTURE_PREFIX, name).await {
            self.texture = texture::load(importer, &file).await?;
        } else if !is_mesh {
            importer.warn(Diagnostic::missing(path, origin.place(field.at), "texture", name));
            self.texture.frames.push(format!(
                "{}{}.tga",
                names::TEXTURE_PREFIX,
                names::escape(name)
            ));
        }
        Ok(())
    }

    async fn find_sounds(
        &mut self,
        source: &'a ParticleClass,
        origin: &Origin<'_>,
        importer: &mut Importer<impl Files>,
    ) -> Result<(), Diagnostic> {
        for (name, at) in source.sounds() {
            if self.sounds.contains_key(name) {
                continue;
            }
            let files = file_names("SNDD", name, ["wav", "ogg"]);
            let file = find_asset(importer, origin.path(), &files).await?;
            if file.is_none() {
                importer.warn(Diagnostic::missing(origin.path(), origin.place(at), "sound", name));
            }
            let clips = file.into_iter().map(Clip::of).collect();
            self.sounds.insert(name, Sound { name: name.to_owned(), clips });
        }
        Ok(())
    }
}

async fn find_class(
    importer: &mut Importer<impl Files>,
    referrer: &str,
    name: &str,
) -> Option<String> {
    let found = names::find(importer, referrer, names::CLASS_PREFIX, name).await?;
    // An XML class may lack the prefix, so its name can lead to some other document.
    (Form::of(&found) == Form::Binary || importer.is_effect(&found).await).then_some(found)
}

/// `None` if the class is broken, which is reported when it is linked.
async fn role(importer: &mut Importer<impl Files>, path: &str) -> Option<Role> {
    let bytes = importer.read(path).await.ok()?;
    Some(Role::of(&parse(&Origin::new(path, &bytes), &bytes, &mut Vec::new()).ok()?))
}

/// With Oni's prefix, and then without.
fn file_names(prefix: &str, name: &str, extensions: [&str; 2]) -> Vec<String> {
    let name = names::escape(name);
    [prefix, ""].map(|prefix| extensions.map(|end| format!("{prefix}{name}.{end}"))).concat()
}

/// Finds a file that Bevy will load.
async fn find_asset(
    importer: &mut Importer<impl Files>,
    referrer: &str,
    files: &[String],
) -> Result<Option<String>, Diagnostic> {
    let found = importer.find_named(referrer, files).await;
    if let Some(path) = &found {
        importer.asset(path).await?;
    }
    Ok(found)
}
