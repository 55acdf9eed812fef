//! Gives Bevy's point lights to the particles whose light matters most.

use bevy::{camera::visibility::RenderLayers, prelude::*};
use cinder_effect::View;
use cinder_sim::SlotId;

use crate::{eye::Eyes, layers::SlotLayers, seen::Scene};

/// The most particles that give light at once: those that are brightest at a camera, among those
/// whose range is in view. Default: 16.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Resource)]
pub struct ParticleLightBudget(pub usize);

impl Default for ParticleLightBudget {
    fn default() -> Self {
        Self(16)
    }
}

/// Marks a `PointLight` that stands in for a particle's. Which particle changes from frame to frame.
#[derive(Component, Debug)]
pub struct ParticleLight;

struct Candidate {
    importance: f32,
    position: Vec3A,
    color: Vec3,
    lumens: f32,
    range: f32,
    slot: SlotId,
}

fn candidates(scene: &Scene, eyes: &Eyes) -> Vec<Candidate> {
    let mut found = Vec::new();
    for source in scene.sources() {
        for (row, glow) in source.glows.iter().enumerate() {
            let (seen, slot) = (source.read(row), source.particles[row].slot());
            let tint =
                source.slots.styles().get(slot.index()).map_or(Vec4::ONE, |style| style.tint);
            let (position, color, range) =
                (seen.position, glow.color * tint.xyz(), glow.range * seen.scale);
            let lumens = glow.lumens * tint.w * seen.scale * seen.scale;
            let seeing =
                eyes.iter().filter(|eye| eye.shows(slot, View::World) && eye.sees(position, range));
            let nearest = seeing.fold(f32::INFINITY, |least, eye| {
                least.min(eye.position.distance_squared(position))
            });
            let importance = lumens * color.max_element() / (nearest + 1.0);
            if importance > 0.0
                && range > 0.0
                && (importance + range).is_finite()
                && !seen.particle.is_hidden()
            {
                found.push(Candidate { importance, position, color, lumens, range, slot });
            }
        }
    }
    found
}

pub(crate) fn place_lights(
    scene: Scene,
    (eyes, slots, budget): (Res<Eyes>, Res<SlotLayers>, Res<ParticleLightBudget>),
    lights: Query<Entity, With<ParticleLight>>,
    mut commands: Commands,
) {
    let mut chosen = candidates(&scene, &eyes);
    if chosen.len() > budget.0 {
        chosen.select_nth_unstable_by(budget.0, |a, b| b.importance.total_cmp(&a.importance));
        chosen.truncate(budget.0);
    }
    let mut lights = lights.iter();
    for Candidate { position, color, lumens, range, slot, .. } in chosen {
        let light = PointLight {
            color: Srgba::from_vec3(color).into(),
            intensity: lumens,
            range,
            ..default()
        };
        let layers =
            slots.get(slot.index()).map_or_else(RenderLayers::default, |(own, _)| own.clone());
        // Transforms and visibility have been propagated for this frame.
        let place = Transform::from_translation(position.into());
        let parts = (light, layers, place, GlobalTransform::from(place));
        match lights.next() {
            Some(entity) => _ = commands.entity(entity).try_insert(parts),
            None => _ = commands.spawn((ParticleLight, InheritedVisibility::VISIBLE, parts)),
        }
    }
    lights.for_each(|entity| commands.entity(entity).try_despawn());
}
