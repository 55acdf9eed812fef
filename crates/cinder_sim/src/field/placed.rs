//! The fields that the game puts on entities.

use bevy::{ecs::entity::EntityIndexMap, prelude::*};
use cinder_effect::{Controller, Field, Layers, Scalar, TICK};

use super::{
    law::Law,
    quad::Shared,
    site::{Numbers, Site, Subjects},
    subjects,
};
use crate::{
    reach::Reach,
    run::Run,
    schedule::{BeginTick, EndFrame, Gather, TickStage},
    track::{FrameSpan, Places, Track, pose_of},
};

pub(crate) fn plugin(app: &mut App) {
    let end = |mut placed: ResMut<PlacedFields>, span: Res<FrameSpan>| {
        placed.fields.values_mut().for_each(|field| field.track.end_frame(&span))
    };
    app.init_resource::<PlacedFields>()
        .add_systems(Gather, gather)
        .add_systems(BeginTick, begin_tick.in_set(TickStage::Surroundings))
        .add_systems(EndFrame, end);
}

/// An attractor or other field that acts on the particles of any effect. It moves and turns with
/// its entity, whose scale it ignores.
///
/// Its numbers must be constants or [`Scalar::Keyed`], whose keys run from when it was added. Give
/// it a range where you can: it then costs only as much as the particles within that.
#[derive(Component, Clone, Debug, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Component)]
#[require(Transform)]
pub struct ParticleField {
    /// What it does.
    #[deref]
    pub field: Field,
    /// It reaches particles that are on any of these. Default: all.
    pub layers: Layers,
}

impl ParticleField {
    /// A field that reaches every layer.
    pub fn new(field: Field) -> Self {
        Self { field, layers: Layers::ALL }
    }

    /// Sets [`layers`](Self::layers).
    pub fn on(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    fn check(&self) -> Result<(), String> {
        let is_plain = |value: &Scalar| matches!(value, Scalar::Constant(_) | Scalar::Keyed(_));
        let mut all_plain = is_plain(&self.active);
        Numbers::of(self).map(|value| all_plain &= is_plain(value));
        if !all_plain {
            return Err("its numbers must be constants or keyed".into());
        }
        self.validate().map_err(|invalid| invalid.to_string())
    }
}

struct Placed {
    /// `None` if the component is faulty.
    rules: Option<(ParticleField, Law)>,
    track: Track,
    ticks: u32,
}

/// One field, in this tick.
#[derive(Clone, Copy)]
struct Acting {
    /// Its place among the fields.
    index: usize,
    layers: Layers,
}

#[derive(Resource, Default)]
pub(crate) struct PlacedFields {
    /// In the order that they were added, which is the order that they act in.
    fields: EntityIndexMap<Placed>,
    /// These three are about the active ones.
    acting: Vec<Acting>,
    sites: Vec<Site>,
    reach: Reach,
}

impl PlacedFields {
    pub fn is_empty(&self) -> bool {
        self.acting.is_empty()
    }
}

fn gather(
    components: Query<(Entity, Ref<ParticleField>)>,
    places: Places,
    mut placed: ResMut<PlacedFields>,
) {
    let PlacedFields { fields, .. } = &mut *placed;
    fields.retain(|&entity, _| components.contains(entity));
    for (entity, component) in &components {
        let Some(pose) = places.of(entity).as_ref().map(pose_of) else { continue };
        let is_new = !fields.contains_key(&entity);
        let field = fields.entry(entity).or_insert_with(|| Placed {
            rules: None,
            track: Track::new(pose),
            ticks: 0,
        });
        field.track.target = pose;
        if is_new || component.is_changed() {
            let checked = component.check();
            if let Err(cause) = &checked
                && (is_new || field.rules.is_some())
            {
                warn!("the `ParticleField` on {entity} does nothing: {cause}");
            }
            let law = || Law::new(&component, 0);
            field.rules = checked.ok().map(|()| (ParticleField::clone(&component), law()));
        }
    }
}

fn begin_tick(mut placed: ResMut<PlacedFields>, span: Res<FrameSpan>) {
    let PlacedFields { fields, acting, sites, reach, .. } = &mut *placed;
    acting.clear();
    sites.clear();
    let mut spheres = Vec::new();
    for (index, Placed { rules, track, ticks, .. }) in fields.values_mut().enumerate() {
        track.begin_tick(&span);
        let time = (*ticks as f32 + 0.5) * TICK;
        *ticks = ticks.wrapping_add(1);
        let Some((field, _)) = rules else { continue };
        let number = |value: &Scalar| match value {
            Scalar::Keyed(keys) => keys.at(time),
            Scalar::Constant(number) => *number,
            _ => unreachable!("the field has been checked"),
        };
        let active = match &field.active {
            Scalar::Keyed(keys) => Controller { stepped: true, ..keys.clone() }.at(time),
            constant => number(constant),
        };
        if active == 0.0 {
            continue;
        }
        let (centre, axis) = (track.pose * field.position, field.axis.normalize());
        spheres.push((centre.into(), field.range.as_ref().map_or(f32::INFINITY, number).max(0.0)));
        acting.push(Acting { index, layers: field.layers });
        sites.push(Site {
            centre: Shared::Same(centre),
            axis: Shared::Same(if field.world_axes { axis } else { track.pose.rotation * axis }),
            velocity: Shared::Same(track.velocity / TICK),
            time: Shared::Same(time),
            scale: None,
            numbers: Numbers::of(field).map(|value| Shared::Same(number(value))),
        });
    }
    reach.set(spheres);
}

impl Run<'_> {
    /// Applies the game's fields, in the order that they were added.
    pub fn apply_placed_fields(&mut self) {
        let (placed, class, slots) = (self.context.fields, self.class, self.context.slots);
        if placed.is_empty() || !class.feels_fields() {
            return;
        }
        let steps = self.steps();
        let mut subjects = subjects(&mut self.batch, &steps);
        let Subjects { particles, positions, .. } = subjects;
        placed.reach.visit(
            positions,
            |nth, row| class.is_on(placed.acting[nth].layers, particles[row].slot, slots),
            |nth, rows| {
                if let Some((_, law)) = &placed.fields[placed.acting[nth].index].rules {
                    law.apply(&placed.sites[nth], &mut subjects, rows);
                }
            },
        );
    }
}
