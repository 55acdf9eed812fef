//! Turok's trails and lens flares.

use bevy::prelude::*;
use bevy_cinder::offscreen;

use super::stage::*;
use crate::harness::write;

/// A picture of a hidden particle that has flown for a second, from the left to 1 m right of the middle.
fn after_a_flight(keys: &str, (name, text): (&str, &str)) -> Shot {
    let folder = tempfile::tempdir().unwrap();
    let flies = "instances = 1 lifeTime = 99 scale = 1 scaleDest = 1 translation = { 1 0 0 } forwardSpeed = 67.19";
    write(folder.path(), "it.kfx", format!("fx[1] = {{ {{ {flies} {keys} }} }}"));
    write(folder.path(), name, text);
    let mut stage = Stage::in_folder(folder.path()).in_perspective();
    let effect = stage.world().resource::<AssetServer>().load("it.kfx");
    stage.place(effect, [-1.0, 0.0, 0.0]);
    offscreen::wait_for_effects(&mut stage.app).unwrap();
    stage.shoot_after(60);
    stage.shoot_after(0)
}

#[test]
fn a_trail_joins_its_edges_along_the_path_until_they_are_old() {
    let edge = |up| {
        let vertex = format!("{{ pos 0 0 {up} color 0 255 0 alpha 255 }}");
        format!("{{ vertex_start {vertex} vertex_end {vertex} }}")
    };
    let trail =
        format!("Wake {{ edgeLifeTime 0.5 scale 16.8 edge_1 {} edge_2 {} }}", edge(0), edge(1));
    let shot = after_a_flight(r#"trailDefinition_1 = "Wake""#, ("trails/a.txt", &trail));
    shot.expect(0.1, 0.1, GREEN).expect(0.9, 0.4, GREEN);
    for (x, y) in [(-0.1, 0.25), (1.1, 0.25), (0.5, -0.1), (0.5, 0.6)] {
        shot.expect(x, y, BLACK);
    }
}

#[test]
fn a_flares_elements_step_through_the_middle_of_the_screen() {
    let flare = format!("numlensflares 5 {}", "{ scale 2 }".repeat(5));
    let shot = after_a_flight(r#"bLensFlares = 1 lensFlares = "a.klf""#, ("a.klf", &flare));
    for x in [1.0, 0.6, 0.2, -0.2, -0.6] {
        assert!(shot.at(x, 0.0)[0] > 128, "{x}: {:?}", shot.at(x, 0.0));
        shot.expect(x - 0.2, 0.0, BLACK);
    }
}
