//! A walk through 64 rooms, with a map of what portals cull.
//!
//! P turns portals off and on, S lets unseen effects sleep, and G shows gizmos.

#[path = "rooms/building.rs"]
mod building;
mod common;
#[path = "rooms/map.rs"]
mod map;
#[path = "rooms/plan.rs"]
mod plan;

use bevy::{input::common_conditions::input_just_pressed, post_process::bloom::Bloom, prelude::*};
use bevy_cinder::prelude::*;
use clap::Parser;

fn main() -> AppExit {
    let lines = GizmoConfig { enabled: false, depth_bias: -0.05, ..default() };
    common::run(
        App::new()
            .add_plugins((common::default_plugins(), CinderPlugins, CinderGizmosPlugin))
            .insert_gizmo_config(CinderGizmos::default(), lines)
            .insert_resource(GlobalAmbientLight { brightness: 25.0, ..default() })
            .add_systems(Startup, (building::spawn, setup, map::spawn).chain())
            .add_systems(Update, (building::go_round, map::update))
            .add_systems(Update, toggle_portals.run_if(input_just_pressed(KeyCode::KeyP)))
            .add_systems(Update, toggle_sleep.run_if(input_just_pressed(KeyCode::KeyS)))
            .add_systems(Update, toggle_gizmos.run_if(input_just_pressed(KeyCode::KeyG))),
    )
}

fn setup(world: &mut World) {
    let arguments = common::Arguments::parse();
    building::spawn_effects(
        world,
        if arguments.sleep { WhenUnseen::Sleep } else { WhenUnseen::Simulate },
    );
    let mut camera = world.spawn((Camera3d::default(), plan::lens(), Bloom::NATURAL));
    if arguments.no_portals {
        camera.insert(NoRoomCulling);
    }
}

fn toggle_portals(
    mut commands: Commands,
    camera: Single<(Entity, Has<NoRoomCulling>), With<Camera3d>>,
) {
    match *camera {
        (camera, true) => commands.entity(camera).remove::<NoRoomCulling>(),
        (camera, false) => commands.entity(camera).insert(NoRoomCulling),
    };
}

fn toggle_sleep(mut players: Query<&mut WhenUnseen>) {
    for mut choice in &mut players {
        *choice =
            if *choice == WhenUnseen::Sleep { WhenUnseen::Simulate } else { WhenUnseen::Sleep };
    }
}

fn toggle_gizmos(mut store: ResMut<GizmoConfigStore>) {
    store.config_mut::<CinderGizmos>().0.enabled ^= true;
}
