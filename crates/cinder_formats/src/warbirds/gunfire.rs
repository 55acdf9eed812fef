//! Tracers and muzzle flashes. The game has no script for them, so their pictures stand for them.

use cinder_effect::{
    Blend, Class, Diagnostic, EffectDef, Emitter, Facing, Look, MeshLook, Model, Modifier, Motion,
    Place, Scalar,
};

use super::{texture::load_picture, units::formula};
use crate::{Files, Importer, paths, search::Base};

const TRACER: &str = "tracer2.tga";
const FLAME_SIDE: &str = "muzzel1.tga";
const FLAME_FRONT: &str = "muzzel2.tga";

/// Whether `path` is one of the pictures that stand for an effect.
pub(crate) fn is_picture(path: &str) -> bool {
    [TRACER, FLAME_SIDE, FLAME_FRONT].iter().any(|name| is_named(path, name))
}

fn is_named(path: &str, name: &str) -> bool {
    paths::file_name(path).eq_ignore_ascii_case(name)
}

pub(super) async fn read(
    importer: &mut Importer<impl Files>,
    path: &str,
) -> Result<EffectDef, Diagnostic> {
    if is_named(path, TRACER) {
        return Ok(tracer(picture(importer, path, TRACER).await?));
    }
    let side = picture(importer, path, FLAME_SIDE).await?;
    Ok(muzzle_flash(side, picture(importer, path, FLAME_FRONT).await?))
}

/// The picture called `name`: the one at `path`, or else its companion.
async fn picture(
    importer: &mut Importer<impl Files>,
    path: &str,
    name: &str,
) -> Result<String, Diagnostic> {
    let found = match is_named(path, name) {
        true => Some(path.to_owned()),
        false => importer.find(path, name, Base::Referrer).await,
    };
    let Some(found) = found else {
        importer.warn(Diagnostic::missing(path, Place::File, "picture", name));
        return Ok(name.to_owned());
    };
    let mut warning = None;
    let warn = |cause| warning = Some(Diagnostic::warning(&found, Place::File, cause));
    let picture = load_picture(importer, found.clone(), name != TRACER, warn).await?;
    warning.into_iter().for_each(|warning| importer.warn(warning));
    Ok(picture)
}

/// One round, fired along +Y.
fn tracer(picture: String) -> EffectDef {
    let round = Class {
        lifetime: formula("seconds"),
        decorative: true,
        motion: Motion::Trapezoid,
        modifiers: vec![Modifier::Gravity(formula("gravity"))],
        look: Some(Look { facing: Facing::Heading, ..lengthwise(Model::Tube, picture) }),
        ..Class::default()
    };
    EffectDef::default()
        .with_parameter("speed", 800.0)
        .with_parameter("gravity", 9.8)
        .with_parameter("seconds", 2.0)
        .with_parameter("length", 12.0)
        .with_parameter("width", 0.3)
        .with_emitter(Emitter {
            speed: formula("speed"),
            inherit_velocity: 1.0,
            ..ahead_of_muzzle("tracer")
        })
        .with_class("tracer", round)
}

/// One flash, which stays on a barrel that points along +Y.
fn muzzle_flash(side: String, front: String) -> EffectDef {
    let flame = |look| Class {
        lifetime: formula("seconds"),
        decorative: true,
        attached: true,
        oriented: true,
        motion: Motion::Still,
        look: Some(Look { roll: Scalar::Between(0.0, 360.0), ..look }),
        ..Class::default()
    };
    EffectDef::default()
        .with_parameter("seconds", 0.05)
        .with_parameter("length", 1.2)
        .with_parameter("width", 0.6)
        .with_emitter(ahead_of_muzzle("side"))
        .with_emitter(Emitter::one("front"))
        .with_class("side", flame(lengthwise(Model::Cross, side)))
        .with_class("front", flame(Look { facing: Facing::Normal, ..glowing(front) }))
}

/// A mesh is centred on its particle, and must not reach back through the gun.
fn ahead_of_muzzle(class: &str) -> Emitter {
    Emitter { offset: [Scalar::ZERO, formula("length / 2"), Scalar::ZERO], ..Emitter::one(class) }
}

fn glowing(picture: String) -> Look {
    Look { picture: Some(picture), blend: Blend::Add, size: formula("width"), ..Look::default() }
}

fn lengthwise(model: Model, picture: String) -> Look {
    let mesh = Some(MeshLook { model, two_sided: true });
    Look { mesh, height: Some(formula("length")), ..glowing(picture) }
}
