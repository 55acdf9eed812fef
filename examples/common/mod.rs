//! What the examples share: a stage to look at, and `--capture`, which runs with no window.

use std::path::PathBuf;

use bevy::{app::PluginGroupBuilder, camera::RenderTarget, prelude::*, winit::WinitPlugin};
use bevy_cinder::{offscreen, prelude::*, render::DrawStats};
use clap::Parser;

#[derive(Parser)]
pub struct Arguments {
    /// Runs with no window, saves the last frame, and prints what was drawn
    #[arg(long, value_name = "X.png")]
    capture: Option<PathBuf>,
    /// How long to run before the capture
    #[arg(long, value_name = "S", default_value_t = 2.0, requires = "capture")]
    seconds: f32,
    /// Starts at night, in a scene that has a day and a night
    #[arg(long)]
    pub night: bool,
    /// Culls by the frustum alone, in a scene that has rooms
    #[arg(long)]
    pub no_portals: bool,
    /// Lets unseen effects sleep, in a scene that has rooms
    #[arg(long)]
    pub sleep: bool,
}

/// Bevy's `DefaultPlugins`, less the window when capturing.
pub fn default_plugins() -> PluginGroupBuilder {
    let assets = AssetPlugin {
        file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/assets").into(),
        ..default()
    };
    match Arguments::parse().capture {
        Some(_) => offscreen::plugins(DefaultPlugins.set(assets)).disable::<WinitPlugin>(),
        None => DefaultPlugins.set(assets),
    }
}

/// Adds a dark sky and a floor, and then runs the app or captures it.
pub fn run(app: &mut App) -> AppExit {
    app.insert_resource(ClearColor(Color::srgb(0.05, 0.06, 0.09)))
        .add_systems(Startup, spawn_floor);
    let Arguments { capture: Some(path), seconds, .. } = Arguments::parse() else {
        return app.run();
    };
    match capture(app, path, seconds) {
        Ok(()) => AppExit::Success,
        Err(error) => {
            eprintln!("error: {error}");
            AppExit::error()
        }
    }
}

fn spawn_floor(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let slate =
        StandardMaterial { base_color: Color::srgb(0.11, 0.12, 0.15), unlit: true, ..default() };
    commands.spawn((
        Mesh3d(meshes.add(Plane3d::new(Vec3::Y, Vec2::splat(200.0)))),
        MeshMaterial3d(materials.add(slate)),
    ));
}

fn capture(app: &mut App, path: PathBuf, seconds: f32) -> Result {
    let target = offscreen::start(app, 1280, 720);
    app.update();
    let world = app.world_mut();
    let mut cameras = world.query::<(Entity, &mut RenderTarget, &mut Projection)>();
    let mut last = None;
    for (camera, mut own, mut projection) in cameras.iter_mut(world) {
        (*own, last) = (target.clone().into(), Some(camera));
        // Bevy reads the size of a new target only when the projection changes.
        projection.set_changed();
    }
    world.entity_mut(last.ok_or("there is no camera")?).insert(IsDefaultUiCamera);
    offscreen::wait_for_effects(app)?;
    // Only the last frame is wanted, and a software driver is slow.
    let set_active = |app: &mut App, active| {
        let world = app.world_mut();
        world
            .query::<&mut Camera>()
            .iter_mut(world)
            .for_each(|mut camera| camera.is_active = active)
    };
    set_active(app, false);
    offscreen::advance(app, (seconds * 60.0).round() as u32);
    set_active(app, true);
    offscreen::warm_up(app)?;
    offscreen::capture(app, &target)?.try_into_dynamic()?.into_rgb8().save(path)?;

    let world = app.world_mut();
    let alive = world.query::<&Particle>().iter(world).len();
    let stats = world.resource::<DrawStats>();
    println!(r#"{{"alive": {alive}, "drawn": {}, "draws": {}}}"#, stats.particles(), stats.draws());
    Ok(())
}
