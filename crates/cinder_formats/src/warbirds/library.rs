//! A `.wwm` file: textures, palettes and particle systems.

use super::{
    attractor::Attractor,
    emitter::Emitter,
    named::Named,
    palette::Palette,
    parser::{Parser, Statement},
    scanner::Parsed,
    script::Script,
    texture::Texture,
};

/// Every class of a system gets a copy of each.
const MAX_ATTRACTORS: usize = 64;

#[derive(Default)]
pub(super) struct Library {
    pub textures: Named<Texture>,
    pub palettes: Named<Palette>,
    pub systems: Named<System>,
    /// The system that a top-level attractor joins.
    latest_system: Option<String>,
}

#[derive(Default)]
pub(super) struct System {
    pub emitters: Vec<Emitter>,
    inner_attractors: Vec<Attractor>,
    top_level_attractors: Named<Attractor>,
}

const FILE: &[Statement<Library>] = &[
    ("TEXTURE", texture),
    ("PALETTE", palette),
    ("PSYS", system),
    ("EMITTER", top_level_emitter),
    ("ATTRACTOR", top_level_attractor),
];

const SYSTEM: &[Statement<System>] = &[
    ("EMITTER", |parser, system| {
        system.emitters.push(Emitter::parse(parser)?);
        Ok(())
    }),
    ("ATTRACTOR", |parser, system| {
        let name = parser.name()?;
        system.inner_attractors.push(Attractor::parse(parser)?);
        system.check_attractors(parser, name.at)
    }),
];

impl Library {
    pub fn parse(script: &mut Script) -> Parsed<Self> {
        let mut library = Self::default();
        Parser::new(script).file(&mut library, FILE, block_by_content)?;
        Ok(library)
    }

    fn add_system(&mut self, name: String, system: System) {
        self.systems.insert(&name, system);
        self.latest_system = Some(name);
    }
}

impl System {
    pub fn attractors(&self) -> impl Iterator<Item = &Attractor> {
        let top_level = self.top_level_attractors.iter().map(|(_, attractor)| attractor);
        self.inner_attractors.iter().chain(top_level)
    }

    fn check_attractors(&self, parser: &Parser, at: usize) -> Parsed {
        if self.attractors().count() > MAX_ATTRACTORS {
            let cause = format!("a system may have at most {MAX_ATTRACTORS} attractors");
            return Err(parser.error(at, cause));
        }
        Ok(())
    }
}

/// The game's own keywords for the three kinds of block are not known, only what is inside them.
fn block_by_content(parser: &mut Parser, library: &mut Library) -> Parsed<bool> {
    match parser.scanner.look_into_block(&["FILE", "INDEX", "EMITTER"])? {
        Some("FILE") => texture(parser, library)?,
        Some("INDEX") => palette(parser, library)?,
        Some(_) => system(parser, library)?,
        None => return Ok(false),
    }
    Ok(true)
}

fn texture(parser: &mut Parser, library: &mut Library) -> Parsed {
    let name = parser.name()?;
    library.textures.insert(&name.text, Texture::parse(parser, &name)?);
    Ok(())
}

fn palette(parser: &mut Parser, library: &mut Library) -> Parsed {
    let name = parser.name()?;
    library.palettes.insert(&name.text, Palette::parse(parser)?);
    Ok(())
}

fn system(parser: &mut Parser, library: &mut Library) -> Parsed {
    let name = parser.name()?;
    library.add_system(name.text, parser.block(System::default(), SYSTEM)?);
    Ok(())
}

fn top_level_emitter(parser: &mut Parser, library: &mut Library) -> Parsed {
    let emitter = Emitter::parse(parser)?;
    let name = emitter.name.text.clone();
    library.add_system(name, System { emitters: vec![emitter], ..System::default() });
    Ok(())
}

fn top_level_attractor(parser: &mut Parser, library: &mut Library) -> Parsed {
    let latest = library.latest_system.as_ref().and_then(|name| library.systems.get_mut(name));
    let Some(system) = latest else {
        return Err(parser.error(parser.keyword.at, "this attractor has no system before it"));
    };
    let name = parser.name()?;
    system.top_level_attractors.insert(&name.text, Attractor::parse(parser)?);
    system.check_attractors(parser, name.at)
}
