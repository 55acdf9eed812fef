//! Most particles face the camera and need nothing worked out. They get a loop of their own.

use bevy::prelude::*;
use cinder_sim::SlotId;

use super::{Brush, Sink};
use crate::{
    instance::{Instance, billboard, pack_roll, pack_size, pack_tint},
    seen::Source,
    sort::{Depth, tie_break},
};

pub(super) fn pack(brush: &Brush, source: &Source, sink: &mut Sink) {
    match brush.indoors {
        Some(indoors) => {
            pack_where(brush, source, sink, |at, radius, slot| indoors.sees(at, radius, slot))
        }
        None => pack_where(brush, source, sink, |_, _, _| true),
    }
}

/// Leaves out the balls that are not `unhidden`.
fn pack_where(
    brush: &Brush,
    source: &Source,
    sink: &mut Sink,
    unhidden: impl Fn(Vec3A, f32, SlotId) -> bool,
) {
    let is_bare =
        source.rolls.is_empty() && source.frames.is_empty() && !source.velocities.is_empty();
    sink.len = match (is_bare, sink.keys.depths.is_empty()) {
        (true, true) => pack_as::<true, false>(brush, source, sink, unhidden),
        (true, false) => pack_as::<true, true>(brush, source, sink, unhidden),
        (false, true) => pack_as::<false, false>(brush, source, sink, unhidden),
        (false, false) => pack_as::<false, true>(brush, source, sink, unhidden),
    };
}

#[inline(never)]
fn pack_as<const BARE: bool, const SORTED: bool>(
    brush: &Brush,
    source: &Source,
    sink: &mut Sink,
    unhidden: impl Fn(Vec3A, f32, SlotId) -> bool,
) -> usize {
    let (len, eye, shown) = (source.len(), brush.eye, brush.eye.shown(brush.look.view));
    // Slices of one known length need no bounds checks.
    let (positions, steps, ages) =
        (&source.positions[..len], &source.steps[..len], &source.ages[..len]);
    let (sizes, tints) = (&source.sizes[..len], &source.tints[..len]);
    let velocities = if BARE { &source.velocities[..len] } else { source.velocities };
    let (styles, form) = (source.slots.styles(), billboard(Vec2::X, 0.0) | brush.flags);
    let mut packed = 0;
    for (row, particle) in source.particles.iter().enumerate() {
        if shown.get(particle.slot().index()) == Some(&false) || particle.is_hidden() {
            continue;
        }
        let velocity = if BARE || row < velocities.len() { velocities[row].0 } else { Vec3::ZERO };
        let position = Source::between_ticks(positions[row].0, velocity, steps[row].0, source.lead);
        let (mut size, mut tint) = (sizes[row].0, tints[row].0);
        if let Some(style) = styles.get(particle.slot().index()) {
            (size, tint) = (size * style.scale, tint * style.tint);
        }
        let radius = size.abs().element_sum() / 2.0;
        if tint.w <= 0.0
            || !eye.sees(position, radius)
            || !unhidden(position, radius, particle.slot())
        {
            continue;
        }
        let (mut roll, mut sprite) = (0, brush.style.first_sprite);
        if !BARE {
            roll = source.rolls.get(row).map_or(0, |roll| pack_roll(roll.0));
            sprite = source.frames.get(row).map_or(sprite, |frame| brush.style.sprite(frame.0));
        }
        let (size, tint) = (pack_size(size), pack_tint(tint));
        sink.instances[packed] =
            Instance { position: position.into(), size, tint, form, roll, sprite };
        if SORTED {
            sink.keys.depths[packed] = Depth::new(eye.depth(position) + brush.look.sort_bias);
            sink.keys.ties[packed] = tie_break(ages[row].0, particle.seed());
        }
        packed += 1;
    }
    packed
}
