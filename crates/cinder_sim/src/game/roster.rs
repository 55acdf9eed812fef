//! Follows the entities of the game that particles can seek, hurt or fly by.

use std::collections::HashMap;

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use cinder_effect::TICK;

use super::{EffectTag, ParticleCharacter, ParticleHero, ParticleListener};
use crate::{
    ParticleClasses, Slots,
    schedule::{BeginTick, EndFrame, Gather, TickStage},
    ties::{Sighting, Who},
    track::{FrameSpan, Places, Track},
};

pub(super) fn plugin(app: &mut App) {
    let begin = |mut roster: ResMut<Roster>, span: Res<FrameSpan>| roster.begin_tick(&span);
    let end = |mut roster: ResMut<Roster>, span: Res<FrameSpan>| {
        roster.members.values_mut().for_each(|member| member.track.end_frame(&span))
    };
    app.init_resource::<Roster>()
        .add_systems(Gather, gather.after(crate::sync::gather))
        .add_systems(BeginTick, begin.in_set(TickStage::Surroundings))
        .add_systems(EndFrame, end);
}

/// Things to seek, which once sorted are in order of X.
#[derive(Default)]
pub(crate) struct Candidates(pub Vec<Sighting>);

impl Candidates {
    pub fn sort(&mut self) {
        self.0.sort_unstable_by(|a, b| a.position.x.total_cmp(&b.position.x));
    }

    /// Those within `range` metres of a point.
    pub fn near(&self, point: Vec3, range: f32) -> impl Iterator<Item = &Sighting> {
        let first = self.0.partition_point(|it| it.position.x < point.x - range);
        (self.0[first..].iter().take_while(move |it| it.position.x <= point.x + range))
            .filter(move |it| it.position.distance_squared(point) <= range * range)
    }
}

#[derive(Resource, Default)]
pub(crate) struct Roster {
    members: EntityHashMap<Member>,
    pub characters: Candidates,
    /// Only the tags and classes that some class seeks.
    pub tagged: HashMap<String, Candidates>,
    pub by_class: HashMap<String, Candidates>,
    pub listeners: Vec<(Entity, Vec3)>,
}

struct Member {
    track: Track,
    character: Option<ParticleCharacter>,
    tag: Option<EffectTag>,
}

impl Member {
    fn sighting(&self, entity: Entity) -> Sighting {
        let (position, velocity) = (self.track.pose.translation.into(), self.track.velocity / TICK);
        Sighting { who: Who::Entity(entity), position, velocity }
    }
}

impl Roster {
    pub fn find(&self, entity: Entity) -> Option<Sighting> {
        Some(self.members.get(&entity)?.sighting(entity))
    }

    pub fn team(&self, character: Entity) -> Option<u32> {
        self.members.get(&character)?.character?.team
    }

    fn begin_tick(&mut self, span: &FrameSpan) {
        self.characters.0.clear();
        self.tagged.values_mut().for_each(|tagged| tagged.0.clear());
        for (&entity, member) in &mut self.members {
            member.track.begin_tick(span);
            let seen = member.sighting(entity);
            self.characters.0.extend(member.character.map(|_| seen));
            if let Some(EffectTag(tag)) = &member.tag {
                match self.tagged.get_mut(&**tag) {
                    Some(tagged) => tagged.0.push(seen),
                    None => _ = self.tagged.insert(tag.to_string(), Candidates(vec![seen])),
                }
            }
        }
        self.tagged.values_mut().chain([&mut self.characters]).for_each(Candidates::sort);
    }
}

fn gather(
    sought: Query<
        (Entity, Option<&ParticleCharacter>, Option<&EffectTag>),
        Or<(With<ParticleCharacter>, With<EffectTag>)>,
    >,
    heroes: Query<Entity, With<ParticleHero>>,
    listeners: Query<Entity, With<ParticleListener>>,
    (places, classes): (Places, Res<ParticleClasses>),
    (mut roster, mut slots): (ResMut<Roster>, ResMut<Slots>),
) {
    let parts_of = |entity| {
        let (_, character, tag) = sought.get(entity).ok()?;
        let tag = tag.filter(|tag| classes.needs.tags.contains(&*tag.0));
        (character.is_some() || tag.is_some()).then_some((character.copied(), tag))
    };
    roster.members.retain(|&entity, _| parts_of(entity).is_some());
    for (entity, ..) in &sought {
        let Some((character, tag)) = parts_of(entity) else { continue };
        let Some(place) = places.of(entity) else { continue };
        let centre = character.unwrap_or_default().centre;
        let pose = Isometry3d::from_translation(place.transform_point(centre));
        let new = || Member { track: Track::new(pose), character, tag: None };
        let member = roster.members.entry(entity).or_insert_with(new);
        (member.track.target, member.character) = (pose, character);
        if member.tag.as_ref() != tag {
            member.tag = tag.cloned();
        }
    }
    let located = |entity| Some((entity, places.of(entity)?.translation()));
    roster.listeners.clear();
    roster.listeners.extend(listeners.iter().filter_map(located));
    slots.hero = heroes.iter().find_map(located).map(|(_, place)| place);
}
