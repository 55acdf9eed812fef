//! Holds players back until their classes can be drawn, and tells the game when all can.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bevy::{platform::time::Instant, prelude::*};
use cinder_sim::{ClassId, ParticleClass, ParticleClasses};

use crate::{material::Variant, outside::OutsideAssets, styles::Styles};

/// How long the game is kept waiting for one class, as for a shader with an import that never comes.
const PATIENCE: Duration = Duration::from_secs(10);

/// Whether every loaded effect can be drawn by every active `Camera3d`.
///
/// Pipelines are compiled as soon as an effect loads, and its players wait for that. To have no
/// wait in play, load the effects and spawn the camera early, and end the loading screen on this.
#[derive(Resource, Debug, Default)]
pub struct DrawReadiness {
    is_waiting: bool,
}

impl DrawReadiness {
    /// `false` from the frame after an effect loads or a camera changes, until it can be drawn.
    pub fn is_ready(&self) -> bool {
        !self.is_waiting
    }
}

/// Every loaded effect can now be drawn. It is written after each load, and after each wait for a
/// camera. See [`DrawReadiness`].
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReadyToDraw;

/// The pipelines that each camera need not wait for. The render world keeps it up to date.
#[derive(Resource, Clone, Default)]
pub(crate) struct Compiled(Arc<Mutex<HashSet<(Entity, Variant)>>>);

impl Compiled {
    pub fn lock(&self) -> MutexGuard<'_, HashSet<(Entity, Variant)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) fn release_classes(
    cameras: Query<(Entity, &Camera), With<Camera3d>>,
    (styles, outside, compiled): (Res<Styles>, Res<OutsideAssets>, Res<Compiled>),
    mut classes: ResMut<ParticleClasses>,
    mut readiness: ResMut<DrawReadiness>,
    mut signals: MessageWriter<ReadyToDraw>,
    (mut waiting_since, mut revision): (Local<HashMap<ClassId, Instant>>, Local<u64>),
) {
    let compiled = compiled.lock();
    let lacks = |variant: &&Variant| {
        let mut active = cameras.iter().filter(|(_, camera)| camera.is_active);
        active.any(|(camera, _)| !compiled.contains(&(camera, (*variant).clone())))
    };
    let lacking: Vec<_> = styles.sheet.variants.iter().filter(lacks).collect();
    let has_changed = std::mem::replace(&mut *revision, classes.revision()) != classes.revision();
    if lacking.is_empty() && !has_changed && waiting_since.is_empty() {
        return;
    }

    let waits = |class: &ParticleClass| {
        // Classes come after the styles were last made only if the game steps the ticks itself.
        let is_unknown = styles.revisions.0 != classes.revision();
        let mut own =
            styles.of(class.id()).iter().map(|it| (&styles.group(it).material, it.detail));
        class.look().is_some_and(|look| is_unknown || outside.is_loading(look))
            || own.any(|own| lacking.iter().any(|(material, detail)| (material, *detail) == own))
    };
    let all: Vec<_> = classes.iter().map(|class| (class.id(), waits(class))).collect();
    let (earlier, mut is_waiting) = (std::mem::take(&mut *waiting_since), false);
    for (class, waits) in all {
        let since = earlier.get(&class).copied().unwrap_or_else(Instant::now);
        waiting_since.extend(waits.then_some((class, since)));
        if waits && since.elapsed() < PATIENCE {
            is_waiting = true;
            continue;
        }
        if waits {
            warn_once!(
                "particle class `{}` plays before it can be drawn: its shader or mesh is taking too long",
                classes[class].name()
            );
        }
        classes.release(class);
    }
    if !is_waiting && (readiness.is_waiting || has_changed) {
        signals.write(ReadyToDraw);
    }
    readiness.is_waiting = is_waiting;
}
