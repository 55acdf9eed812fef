//! Gives each instance a player for each `Effect` tag of its set.

use std::sync::Arc;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use cinder_properties::{
    InstanceReady, Properties, Rules, Set,
    effects::{Attachment, Parameter},
};
use cinder_sim::{EffectPlayer, EffectTag};

use super::{hits::StandIn, library::Library};

/// Marks the player of an `Effect` tag, which is a child of the instance's entity.
#[derive(Component)]
pub(super) struct Carried {
    pub attachment: Arc<Attachment>,
    shared: Vec<Arc<Parameter>>,
}

impl Carried {
    fn new(attachment: &Arc<Attachment>, set: &Set) -> Self {
        Self { attachment: attachment.clone(), shared: set.parameters().to_vec() }
    }

    /// Whether its player can go on playing for `new`. It would keep a parameter that `new` drops.
    fn can_become(&self, new: &Self) -> bool {
        let is_kept = |name| new.parameters().any(|other| other == name);
        (self.attachment.name == new.attachment.name)
            && self.attachment.waits == new.attachment.waits
            && self.parameters().all(is_kept)
    }

    fn parameters(&self) -> impl Iterator<Item = &str> {
        self.attachment.parameters.iter().chain(&self.shared).map(|it| it.name.as_str())
    }
}

pub(super) fn equip(
    mut ready: MessageReader<InstanceReady>,
    instances: Query<(&Properties, Option<&Children>), (Without<StandIn>, Allow<Disabled>)>,
    carried: Query<(&Carried, &EffectPlayer), Allow<Disabled>>,
    (rules, library): (Res<Rules>, Res<Library>),
    mut commands: Commands,
) {
    let mut ready: Vec<_> = ready.read().map(|ready| ready.0).collect();
    ready.sort_unstable();
    ready.dedup();
    for entity in ready {
        let Ok((instance, children)) = instances.get(entity) else { continue };
        let Some(set) = rules.set_of(instance) else { continue };
        let children = children.into_iter().flatten();
        let mut old: Vec<_> =
            children.filter_map(|&it| Some((it, carried.get(it).ok()?))).collect();
        for attachment in set.attachments() {
            let Some(effect) = library.get(&attachment.effect) else { continue };
            let (mark, place) = (Carried::new(attachment, set), attachment.effect.place);
            let fits = |(_, (it, player)): &(_, (&Carried, &EffectPlayer))| {
                it.can_become(&mark) && player.effect == *effect
            };
            if let Some(index) = old.iter().position(fits) {
                commands.entity(old.swap_remove(index).0).try_insert((mark, place));
                continue;
            }
            let mut player = EffectPlayer::new(effect.clone()).with_shooter(entity);
            player.autostart = !attachment.waits;
            commands.entity(entity).insert_if_new(Transform::default());
            #[cfg(feature = "render")]
            commands.entity(entity).insert_if_new(Visibility::default());
            let tag = EffectTag::new(attachment.name.clone());
            commands.spawn((player, place, tag, mark, ChildOf(entity)));
        }
        old.into_iter().for_each(|(player, _)| commands.entity(player).try_despawn());
    }
}

pub(super) fn drop_effects(
    removed: On<Remove, Properties>,
    children: Query<&Children, Allow<Disabled>>,
    carried: Query<(), (With<Carried>, Allow<Disabled>)>,
    mut commands: Commands,
) {
    let children = children.get(removed.entity).into_iter().flatten();
    for &player in children.filter(|&&child| carried.contains(child)) {
        commands.entity(player).try_despawn();
    }
}
