//! Plays the effects, and sends the events, that interactions ask for.

use bevy::prelude::*;
use cinder_properties::effects::{CueAction, EffectCue};
use cinder_sim::{EffectPlayer, EffectTag, Surface};

use super::{Instances, library::Library};
use crate::ImpactPlayer;

pub(super) fn take(
    mut cues: MessageReader<EffectCue>,
    library: Res<Library>,
    (instances, children): (Instances, Query<&Children>),
    frames: Query<&GlobalTransform>,
    mut players: Query<(&mut EffectPlayer, Option<&EffectTag>)>,
    mut commands: Commands,
) {
    for cue in cues.read() {
        let host = cue.entity;
        match &*cue.action {
            CueAction::Play { effect, at_hit, parameters } => {
                let (Some(handle), Ok(frame)) = (library.get(effect), frames.get(host)) else {
                    continue;
                };
                let mut player = EffectPlayer::once(handle.clone()).with_shooter(host);
                for (parameter, &value) in parameters.iter().zip(&cue.values) {
                    player.set_parameter(&parameter.name, value);
                }
                let hit = cue.hit.as_ref().filter(|_| *at_hit);
                let (player, place) = match hit.and_then(|hit| Some((hit.contact?, &hit.surface))) {
                    Some((at, surface)) => {
                        let (player, base) =
                            player.at_hit(at.point, at.normal, Surface::named(surface));
                        (player, base * effect.place)
                    }
                    None => {
                        let point = frame.transform_point(effect.place.translation);
                        let turn = frame.rotation() * effect.place.rotation;
                        (player, Transform::from_translation(point).with_rotation(turn))
                    }
                };
                // A child would vanish with a host that the same blow destroys.
                commands.spawn((player, place, ImpactPlayer::riding(host, frame, &place)));
            }
            CueAction::Send { event, effect } => {
                for part in [host].into_iter().chain(children.iter_descendants(host)) {
                    if let Ok((mut player, tag)) = players.get_mut(part)
                        && effect.as_ref().is_none_or(|name| tag.is_some_and(|tag| tag.0 == **name))
                        && instances.holding(part).is_none_or(|(holder, _)| holder == host)
                    {
                        player.send(event.as_str());
                    }
                }
            }
        }
    }
}
