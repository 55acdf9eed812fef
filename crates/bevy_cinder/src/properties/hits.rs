//! Asks for the interactions with which sets answer hits and damage.

use std::{sync::Arc, time::Duration};

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    prelude::*,
};
use cinder_properties::{Contact, Hit, Interact, InteractionReport, Outcome, Properties, Rules};
use cinder_sim::{ParticleDamage, ParticleHit, ParticleSource};

use super::{Instances, library::Library};

/// How long a despawned owner is remembered, at least: as long as its particles can renew themselves.
const MEMORY: Duration = Duration::from_secs(60);

/// Marks an instance that acts for an owner that has none. It lasts for one interaction.
#[derive(Component)]
pub(super) struct StandIn;

/// The last values of despawned instances, whose shots may still be in flight, by each of their parts.
#[derive(Resource, Default)]
pub(super) struct Departed {
    /// The newer is first. The older is forgotten all at once.
    generations: [EntityHashMap<Arc<Properties>>; 2],
    turned_at: Duration,
}

pub(super) fn remember(
    despawned: On<Despawn, Properties>,
    instances: Query<&Properties, Without<StandIn>>,
    children: Query<&Children>,
    library: Res<Library>,
    mut departed: ResMut<Departed>,
) {
    let entity = despawned.entity;
    if library.has_triggers
        && let Ok(instance) = instances.get(entity)
    {
        let last = Arc::new(instance.clone());
        let parts = [entity].into_iter().chain(children.iter_descendants(entity));
        departed.generations[0].extend(parts.map(|part| (part, last.clone())));
    }
}

pub(super) fn answer(
    mut hits: MessageReader<ParticleHit>,
    mut harms: MessageReader<ParticleDamage>,
    (library, time): (Res<Library>, Res<Time<Virtual>>),
    mut referee: Referee,
) {
    if time.elapsed() > referee.departed.turned_at + MEMORY {
        let newer = std::mem::take(&mut referee.departed.generations[0]);
        *referee.departed = Departed { generations: [default(), newer], turned_at: time.elapsed() };
    }
    if !library.has_triggers {
        hits.clear();
        return harms.clear();
    }
    for hit in hits.read().filter(|hit| !hit.source.damage_muted) {
        referee.answer(hit.entity, &hit.source, None, || describe_hit(hit));
    }
    for harm in harms.read() {
        let part = harm.hit.as_ref().and_then(|hit| hit.entity).or(harm.victim);
        referee.answer(part, &harm.source, Some(&harm.kind), || describe_harm(harm));
    }
}

fn describe_hit(hit: &ParticleHit) -> Hit {
    Hit {
        class: hit.source.class.clone(),
        surface: hit.surface.name().into(),
        speed: hit.velocity.length(),
        contact: Some(Contact { point: hit.point, normal: hit.normal }),
        ..default()
    }
}

fn describe_harm(harm: &ParticleDamage) -> Hit {
    let in_blast = || Hit {
        class: harm.source.class.clone(),
        contact: Some(Contact { point: harm.point, normal: Vec3::Y }),
        ..default()
    };
    let blow = harm.hit.as_ref().map_or_else(in_blast, describe_hit);
    Hit { amount: harm.amount, stun: harm.stun, kind: harm.kind.clone(), ..blow }
}

#[derive(SystemParam)]
pub(super) struct Referee<'w, 's> {
    rules: Res<'w, Rules>,
    departed: ResMut<'w, Departed>,
    instances: Instances<'w, 's>,
    requests: MessageWriter<'w, Interact>,
    commands: Commands<'w, 's>,
}

impl Referee<'_, '_> {
    /// `harm` is the kind of damage, or `None` for a mere hit.
    fn answer(
        &mut self,
        part: Option<Entity>,
        source: &ParticleSource,
        harm: Option<&str>,
        describe: impl Fn() -> Hit,
    ) {
        let Some((target, victim)) = part.and_then(|it| self.instances.holding(it)) else { return };
        let Some(set) = self.rules.set_of(victim) else { return };
        let mut names = Vec::new();
        for trigger in set.triggers().iter().filter(|it| it.answers(harm, &source.class)) {
            if !names.contains(&&trigger.run) {
                names.push(&trigger.run);
            }
        }
        let living = source.owner.and_then(|owner| self.instances.holding(owner));
        let late = || {
            let owner = source.owner?;
            self.departed
                .generations
                .iter()
                .find_map(|all| all.get(&owner))
                .map(|it| (**it).clone())
        };
        for name in names {
            let usual = || self.rules.usual_actor(name, set).map(|set| Properties::new(set.name()));
            let actor = match living {
                Some((actor, owner)) if self.rules.has_interaction(name, owner, victim) => actor,
                Some(_) => continue,
                None => match late().or_else(usual) {
                    Some(stand_in) => self.commands.spawn((stand_in, StandIn)).id(),
                    None => continue,
                },
            };
            self.requests
                .write(Interact::new(name.to_string(), actor, target).with_hit(describe()));
        }
    }
}

pub(super) fn dismiss_stand_ins(
    mut reports: MessageReader<InteractionReport>,
    stand_ins: Query<(), With<StandIn>>,
    mut commands: Commands,
) {
    if stand_ins.is_empty() {
        return reports.clear();
    }
    for InteractionReport { request, outcome } in reports.read() {
        if *outcome != Outcome::Pending && stand_ins.contains(request.actor) {
            commands.entity(request.actor).try_despawn();
        }
    }
}
