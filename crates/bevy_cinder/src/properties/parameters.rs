//! Makes the parameters of players follow the instances that they are on.

use bevy::prelude::*;
use cinder_properties::{Properties, PropertyFiles, PropertyRng, Rules};
use cinder_sim::{Effect, EffectPlayer};

use super::{Instances, carried::Carried, library::Library};

/// It goes by players, so that an instance with none costs nothing. Its draws are its own, so that
/// interactions go alike on a machine that plays no effects.
pub(super) fn follow(
    mut players: Query<
        (Entity, &mut EffectPlayer, Option<&Carried>),
        Or<(With<ChildOf>, With<Properties>)>,
    >,
    instances: Instances,
    (rules, library, effects): (Res<Rules>, Res<Library>, Res<Assets<Effect>>),
    mut files: ResMut<PropertyFiles>,
    mut rng: Local<Option<PropertyRng>>,
) {
    if !library.has_parameters {
        return;
    }
    let rng = rng.get_or_insert_with(|| PropertyRng::seeded(0));
    for (entity, mut player, carried) in &mut players {
        let Some((_, instance)) = instances.holding(entity) else { continue };
        let Some(set) = rules.set_of(instance) else { continue };
        let own = carried.map_or(&[][..], |carried| &carried.attachment.parameters);
        let effect = effects.get(&player.effect);
        let shared = set.parameters().iter().filter(|parameter| {
            effect.is_some_and(|effect| effect.def().parameters.contains_key(&parameter.name))
                && own.iter().all(|own| own.name != parameter.name)
        });
        for parameter in own.iter().chain(shared) {
            match parameter.value(instance, rng) {
                Ok(value) if player.parameter(&parameter.name) == Some(value) => {}
                Ok(value) => player.set_parameter(&parameter.name, value),
                Err(error) => files.log(error),
            }
        }
    }
}
