//! Copies a player's place, settings and requests into its slot.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};
use cinder_effect::{Event as ParticleEvent, TICK};

use crate::{
    EffectPlayer, SlotId, Slots, Style,
    catch_up::Latecomers,
    game::Anatomy,
    player::Requests,
    slots::{Controls, HeadStart},
    track::pose_of,
};

/// Lengths are divided by a scale, so it stays above zero.
const SMALLEST_SCALE: f32 = 1e-6;

#[derive(SystemParam)]
pub(crate) struct Desk<'w, 's> {
    pub slots: ResMut<'w, Slots>,
    latecomers: ResMut<'w, Latecomers>,
    anatomy: Anatomy<'w, 's>,
    game_parameters: Local<'s, BTreeMap<String, f32>>,
}

impl Requests {
    pub(super) fn places_particles(&self) -> bool {
        self.teleport || !self.bursts.is_empty() || self.events.contains(&ParticleEvent::Start)
    }
}

impl Desk<'_, '_> {
    pub fn place(&mut self, id: SlotId, player: &EffectPlayer, transform: &GlobalTransform) {
        // The smallest side counts, so that a long or flat emitter does not make huge particles.
        let sides = transform.scale();
        let lengths = sides.abs().to_array().into_iter().filter(|&side| side > 0.0);
        let smallest = lengths.reduce(f32::min).unwrap_or(0.0);
        // Turning a transform makes its scale waver.
        let (even, stretch) = match sides.abs_diff_eq(Vec3::ONE, 1e-5) {
            true => (1.0, Vec3::ONE),
            false => (smallest, sides / smallest.max(SMALLEST_SCALE)),
        };
        let slot = &mut self.slots[id];
        (slot.track.target, slot.stretch) = (pose_of(transform), stretch);
        let scale = (even * player.scale.abs()).max(SMALLEST_SCALE);
        let tint = match player.tint {
            Color::WHITE => Vec4::ONE,
            tint => tint.to_srgba().to_vec4(),
        };
        self.slots.set_style(id, Style { tint, scale });
    }

    pub fn copy_controls(
        &mut self,
        id: SlotId,
        entity: Entity,
        player: &mut EffectPlayer,
        disabled: bool,
    ) {
        self.slots[id].controls = Controls {
            paused: player.paused || disabled,
            speed: if player.speed > 0.0 { player.speed.min(EffectPlayer::MAX_SPEED) } else { 0.0 },
            despawn_when_finished: player.despawn_when_finished,
            shooter: player.shooter.or_else(|| self.anatomy.character_of(entity)).or(Some(entity)),
            hits_layers: player.hits_layers,
            surface: player.surface,
            damage_muted: player.damage_muted,
        };
        self.slots.layers[id.index()] = player.layers;
        let Some(program) = self.slots[id].program.clone() else { return };
        for parameter in &program.parameters {
            let of_game = || self.game_parameters.get(&parameter.name).copied();
            let value =
                player.parameter(&parameter.name).or_else(of_game).unwrap_or(parameter.default);
            self.slots.set_parameter(id, parameter.id, value);
        }
        player.requests.bursts.retain(|&(emitter, _)| {
            let exists = emitter < program.emitters;
            if !exists {
                warn!("the effect has no emitter {emitter} to emit from; they count from 0");
            }
            exists
        });
        self.take_requests(id, player);
    }

    /// Returns whether they have changed.
    pub fn take_game_parameters(&mut self, parameters: &BTreeMap<String, f32>) -> bool {
        let changed = *self.game_parameters != *parameters;
        if changed {
            self.game_parameters.clone_from(parameters);
        }
        changed
    }

    fn take_requests(&mut self, id: SlotId, player: &mut EffectPlayer) {
        let slot = &mut self.slots[id];
        let requests = std::mem::take(&mut player.requests);
        if requests.teleport {
            slot.track.teleport();
        } else if requests.places_particles() && !slot.emitting {
            // It is meant to begin where it has just been put, not on the way there.
            slot.track.skip_ahead();
        }
        if requests.clear {
            slot.clearing = true;
            slot.bursts.clear();
        }
        if slot.head_start.is_none() && requests.events.contains(&ParticleEvent::Start) {
            let wanted =
                [(player.prewarm / TICK).round() as u32, std::mem::take(&mut player.ticks_in)];
            let [prewarm, late] = wanted.map(|ticks| ticks.min(EffectPlayer::MAX_HEAD_START));
            if wanted != [prewarm, late] {
                warn!("`prewarm` and `ticks_in` each run {} ticks at most", prewarm.max(late));
            }
            slot.head_start = Some(HeadStart { prewarm, late, missed: 0 });
            self.latecomers.0.extend((prewarm + late > 0).then_some(id));
        }
        slot.events.extend(requests.events);
        slot.bursts.extend(requests.bursts);
    }
}
