//! Turns systems into the model's emitters and classes.

use std::collections::{BTreeMap, HashMap};

use cinder_effect::{
    self as model, Action, Class, Diagnostic, Direction, EffectDef, Event, Expiry, Look,
    MAX_EMITTERS, Modifier, Motion, Scalar,
};
use glam::{Mat3, Vec3};

use super::{
    attractor::Attractor,
    emitter::{Emitter, Shape},
    group::Mode,
    library::{Library, System},
    look::look,
    schedule::schedule,
    script::Script,
    texture::Texture,
    units::{metres, y_up, y_up_metres},
    values::Name,
};
use crate::{Files, Importer};

/// Each group copies the systems that it runs, so a small file could claim any amount of memory.
const MAX_EMITTERS_IN_FILE: usize = 8192;
/// Stands for the endless drag of `DAMPEN 0`: nothing is left after even a sliver of a tick.
const HARDEST_DRAG: f32 = 1e6;

pub(super) struct Translator<'a, 'b> {
    library: &'a Library,
    script: &'a mut Script<'b>,
    /// Pictures, by their texture's name in lower case.
    pictures: HashMap<String, String>,
    emitters_seen: usize,
}

impl<'a, 'b> Translator<'a, 'b> {
    /// `script` is the file that `library` was read from.
    pub fn new(library: &'a Library, script: &'a mut Script<'b>) -> Self {
        Self { library, script, pictures: HashMap::new(), emitters_seen: 0 }
    }

    /// Makes `effect` run `system`, beside what it runs already.
    pub async fn add(
        &mut self,
        importer: &mut Importer<impl Files>,
        effect: &mut EffectDef,
        system: &System,
        mode: Mode,
    ) -> Result<(), Diagnostic> {
        for emitter in &system.emitters {
            self.emitters_seen += 1;
            if self.emitters_seen > MAX_EMITTERS_IN_FILE {
                return Err(self.too_many(emitter, "the effects of a file", MAX_EMITTERS_IN_FILE));
            }
            let Some(timing) = schedule(emitter, mode) else { continue };
            if effect.emitters.len() == MAX_EMITTERS {
                return Err(self.too_many(emitter, "a system or a group", MAX_EMITTERS));
            }
            let (mut look, variables) = look(emitter, &self.library.palettes, self.script);
            if let Some(texture) = &emitter.texture {
                look.picture = Some(self.picture(importer, texture).await?);
            }
            let class = Class { variables, ..class(emitter, system, look) };
            let class = add_class(effect, &emitter.name.text, class);
            effect.emitters.push(model::Emitter { class, ..launch(emitter, timing) });
        }
        Ok(())
    }

    fn too_many(&self, emitter: &Emitter, what: &str, limit: usize) -> Diagnostic {
        self.script
            .source
            .error(emitter.name.at, format!("{what} may run at most {limit} emitters"))
    }

    async fn picture(
        &mut self,
        importer: &mut Importer<impl Files>,
        name: &Name,
    ) -> Result<String, Diagnostic> {
        let key = name.text.to_ascii_lowercase();
        if !self.pictures.contains_key(&key) {
            let declared = self.library.textures.get(&key).cloned();
            let texture = declared.unwrap_or_else(|| Texture::implied_by(name));
            self.pictures.insert(key.clone(), texture.load(importer, self.script).await?);
        }
        Ok(self.pictures[&key].clone())
    }
}

/// Returns the name that it gets, which is numbered if another class has `wanted`.
fn add_class(effect: &mut EffectDef, wanted: &str, class: Class) -> String {
    let mut name = wanted.to_owned();
    for copy in 2.. {
        if !effect.classes.contains_key(&name) {
            break;
        }
        name = format!("{wanted} {copy}");
    }
    effect.classes.insert(name.clone(), class);
    name
}

fn class(emitter: &Emitter, system: &System, look: Look) -> Class {
    let mut on = BTreeMap::new();
    if emitter.dampen != 1.0 {
        // Damping follows the move, which a modifier would precede.
        let drag = Modifier::Drag((-emitter.dampen.ln()).min(HARDEST_DRAG).into());
        on.insert(Event::Update, vec![Action::Apply(drag)]);
    }
    Class {
        lifetime: emitter.lifetime().into(),
        expiry: Expiry::AtLifetime,
        decorative: true,
        motion: Motion::Trapezoid,
        modifiers: system.attractors().filter_map(Attractor::modifier).collect(),
        look: Some(look),
        on,
        ..Class::default()
    }
}

/// Adds to `timing` where particles start, and how fast.
fn launch(emitter: &Emitter, timing: model::Emitter) -> model::Emitter {
    let direction = match y_up(emitter.velocity).try_normalize() {
        Some(way) if way != Vec3::Y => Direction::Vector(way.x.into(), way.y.into(), way.z.into()),
        _ => Direction::Up,
    };
    model::Emitter {
        shape: match emitter.shape {
            Shape::Point => model::Shape::Point,
            Shape::Sphere => model::Shape::Sphere(Scalar::ONE),
            Shape::Box => model::Shape::Box(2.0.into(), 2.0.into(), 2.0.into()),
        },
        shape_matrix: (emitter.shape != Shape::Point).then(|| shape_matrix(emitter)),
        offset: y_up_metres(emitter.position).to_array().map(Scalar::from),
        direction,
        speed: metres(emitter.velocity.length()).into(),
        scatter: emitter.variance.abs().into(),
        ..timing
    }
}

fn shape_matrix(emitter: &Emitter) -> Mat3 {
    let [first, second, third] = emitter.matrix_rows;
    let turn = Mat3::from_cols(first, second, third).transpose();
    let column = |axis: Vec3| y_up_metres(turn * (emitter.params * axis));
    // The model's X, Y and Z are these axes of the game.
    Mat3::from_cols(column(Vec3::X), column(Vec3::Z), column(Vec3::NEG_Y))
}
