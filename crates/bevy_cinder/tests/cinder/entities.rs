//! Particles as entities: tables, recycling, and what users may do to them.

use std::collections::HashSet;

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use crate::harness::{Game, assert_near, one_particle, parse, write};

/// One birth and one death in every tick.
fn steady(decorative: bool) -> Game {
    let ron = format!(
        r#"(emitters: [(class: "a", rate: Every(0))], classes: {{ "a": (lifetime: 0.1, decorative: {decorative}) }})"#
    );
    let mut game = Game::playing(&ron).0;
    game.ticks(20);
    game
}

fn tables_with_particles(game: &mut Game) -> usize {
    let entities = game.entities();
    entities
        .iter()
        .map(|&entity| game.world().entity(entity).location().table_id.as_u32())
        .collect::<HashSet<_>>()
        .len()
}

#[test]
fn three_hundred_effects_that_share_fifty_classes_make_fifty_tables() {
    let folder = tempfile::tempdir().unwrap();
    for child in 0..50 {
        let class = format!(r#"(classes: {{ "child{child}": (lifetime: {}) }})"#, child + 1);
        write(folder.path(), &format!("children/{child}.fx.ron"), class);
    }
    let mut game = Game::in_folder(folder.path(), false);
    let mut handles = Vec::new();
    for effect in 0..300 {
        let emitter = |child: usize| {
            format!(
                r#"(class: "children/{child}.fx.ron#child{child}", rate: Once, speed: {effect})"#
            )
        };
        let name = format!("{effect}.fx.ron");
        write(
            folder.path(),
            &name,
            format!("(emitters: [{}, {}])", emitter(effect % 50), emitter((effect * 7 + 1) % 50)),
        );
        handles.push(game.request(&name));
    }
    for handle in handles {
        game.wait_for(&handle).unwrap();
        game.world_mut().spawn(EffectPlayer::new(handle));
    }
    assert_eq!(game.ticks(1).alive(), 600);
    assert_eq!(tables_with_particles(&mut game), 50);
    assert_eq!(game.world().resource::<ParticleClasses>().iter().count(), 50);
}

#[test]
fn namesakes_with_different_children_are_different_classes() {
    let effect = |speed| {
        format!(
            r#"(emitters: [(class: "a", rate: Once)], classes: {{
                "a": (on: {{ Create: [Spawn("b")] }}), "b": (modifiers: [Accelerate({speed}, 0, 0)]) }})"#
        )
    };
    let (mut game, _) = Game::playing(&effect(60));
    game.play(&effect(-60));
    let speeds: Vec<_> =
        game.ticks(1).particles("b").iter().map(|particle| particle.velocity.x).collect();
    assert_eq!(speeds[0], -speeds[1]);
    assert_eq!(tables_with_particles(&mut game), 4);
}

#[test]
fn a_decorative_class_reuses_its_entities_and_another_does_not() {
    for decorative in [true, false] {
        let mut game = steady(decorative);
        let before: HashSet<_> = game.entities().into_iter().collect();
        let after = game.ticks(20).entities();
        assert_eq!((before.len(), after.len()), (6, 6));
        assert_eq!(
            after.iter().filter(|entity| before.contains(entity)).count(),
            if decorative { 6 } else { 0 }
        );
        assert!(game.all::<Particle>().iter().all(|particle| !particle.is_dead()));
    }
}

#[test]
fn a_particle_with_a_users_component_is_never_recycled() {
    #[derive(Component)]
    struct InTable;
    #[derive(Component)]
    #[component(storage = "SparseSet")]
    struct Sparse;

    let mut game = steady(true);
    let entities = game.entities();
    game.world_mut().entity_mut(entities[0]).insert(InTable);
    game.world_mut().entity_mut(entities[1]).insert(Sparse);
    let after = game.ticks(20).entities();
    assert_eq!(after.len(), 6);
    assert_eq!(
        entities.iter().map(|entity| after.contains(entity)).collect::<Vec<_>>(),
        [false, false, true, true, true, true]
    );
}

#[test]
fn users_may_despawn_particles_in_any_set() {
    use ParticleSystems::*;
    for set in [Age, Emit, Spawn, General, Forces, Move, Actions, PostMove, Bounds] {
        let mut game = steady(true);
        let cull = |particles: Query<(Entity, &Particle)>, mut commands: Commands| {
            for (entity, _) in particles
                .iter()
                .filter(|(_, particle)| particle.is_dead() || particle.seed() % 2 == 0)
            {
                commands.entity(entity).despawn();
            }
        };
        game.add_systems(ParticleUpdate, cull.in_set(set));
        let alive = (0..30).map(|_| game.ticks(1).alive()).sum::<usize>();
        assert!((30..170).contains(&alive), "{set:?}: {alive}");
        assert_eq!(game.born("a"), 50);
    }
}

#[test]
fn a_users_system_is_a_modifier() {
    let mut game = one_particle("speed: 0", "lifetime: 5", "");
    let updraft = |mut particles: Query<(&Step, &mut Velocity)>| {
        particles.iter_mut().for_each(|(step, mut velocity)| velocity.y += 3.0 * step.0);
    };
    game.add_systems(ParticleUpdate, updraft.in_set(ParticleSystems::Forces));
    assert_near(game.ticks(60).only("it").velocity, Vec3::Y * 3.0, 1e-4);
}

#[test]
fn a_particle_has_only_the_components_that_its_class_needs() {
    let mut game = one_particle("", "motion: Still, look: None", "");
    let entity = game.ticks(1).entities()[0];
    let particle = game.world().entity(entity);
    assert!(particle.contains::<Position>() && particle.contains::<Age>());
    assert!(
        !particle.contains::<Velocity>()
            && !particle.contains::<Tint>()
            && !particle.contains::<Transform>()
    );
}

#[test]
fn replacing_an_effect_again_and_again_makes_no_new_tables() {
    let version = |number: u32| {
        parse(&format!(
            r#"(emitters: [(class: "a", rate: Once)], classes: {{ "a": (lifetime: {number}) }})"#
        ))
    };
    let mut game = Game::new();
    let handle = game.add(version(1));
    game.world_mut().spawn(EffectPlayer::new(handle.clone()));
    let mut tables = Vec::new();
    for number in 2..40 {
        game.world_mut()
            .resource_mut::<Assets<Effect>>()
            .insert(&handle, Effect::new(version(number)).unwrap())
            .unwrap();
        assert_eq!(game.frames(2, 60.0).all::<Lifetime>(), [Lifetime(number as f32)]);
        tables.push(game.world().storages().tables.len());
    }
    assert_eq!(tables[8], tables[37]);
}

#[test]
fn a_class_has_one_table_whoever_emits_it() {
    let mut game = one_particle(
        "",
        r#"emitters: [(class: "b", rate: Once)], on: { Create: [Spawn("b")] }"#,
        r#""b": ()"#,
    );
    assert_eq!((game.ticks(1).alive(), tables_with_particles(&mut game)), (3, 2));
}

#[test]
fn removing_one_of_its_components_ends_a_particle() {
    let mut game = one_particle("count: 2", "decorative: true", "");
    let entities = game.ticks(1).entities();
    game.world_mut().entity_mut(entities[0]).remove::<Velocity>();
    assert_eq!(game.ticks(1).entities(), [entities[1]]);
}

#[test]
fn a_users_system_can_be_ordered_against_cinders_own() {
    use bevy_cinder::sim::{apply_forces, emit_from_players};
    let mut game = one_particle("speed: 0", "modifiers: [Gravity(60)]", "");
    let halve = |mut velocities: Query<&mut Velocity>| {
        velocities.iter_mut().for_each(|mut velocity| velocity.0 /= 2.0)
    };
    game.add_systems(
        ParticleUpdate,
        halve.in_set(ParticleSystems::Forces).after(apply_forces).after(emit_from_players),
    );
    assert_near(game.ticks(1).only("it").velocity, Vec3::NEG_Y * 0.5, 1e-6);
}
