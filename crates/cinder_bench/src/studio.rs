//! An app that draws off screen, and the time of its frames.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::{Duration, Instant},
};

use bevy::{
    camera::RenderTarget,
    log::{
        Level, LogPlugin, tracing,
        tracing_subscriber::{Layer, layer::Context},
    },
    prelude::*,
    render::{RenderPlugin, renderer::RenderDevice},
    time::TimeUpdateStrategy,
    winit::WinitPlugin,
};
use bevy_cinder::offscreen;

use crate::device::Device;

/// Longer than any particle lives, so that their number is steady.
pub const WARM_UP_FRAMES: u32 = 120;

static LOGGED_ERRORS: AtomicUsize = AtomicUsize::new(0);

/// Sets up logging for the whole process.
pub fn count_logged_errors() {
    struct Counter;
    impl<S: tracing::Subscriber> Layer<S> for Counter {
        fn on_event(&self, event: &tracing::Event, _: Context<S>) {
            LOGGED_ERRORS
                .fetch_add(usize::from(*event.metadata().level() == Level::ERROR), Relaxed);
        }
    }
    App::new().add_plugins(LogPlugin {
        level: Level::ERROR,
        filter: String::new(),
        custom_layer: |_| Some(Box::new(Counter)),
        ..default()
    });
}

pub fn app(device: Device) -> Result<App> {
    let file_path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets").into();
    let assets = AssetPlugin { file_path, watch_for_changes_override: Some(false), ..default() };
    let render = RenderPlugin {
        render_creation: device.create()?,
        synchronous_pipeline_compilation: true,
        ..default()
    };
    let plugins = offscreen::plugins(DefaultPlugins.set(assets)).set(render);
    let mut app = App::new();
    app.add_plugins(plugins.disable::<WinitPlugin>().disable::<LogPlugin>());
    Ok(app)
}

/// Finishes building the app, and returns its camera.
pub fn start(app: &mut App, size: UVec2, place: Transform) -> Entity {
    let target = RenderTarget::from(offscreen::start(app, size.x, size.y));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / 60.0)));
    app.world_mut().spawn((Camera3d::default(), place, target, Msaa::Off)).id()
}

/// Runs a frame of 1/60 s, waits for the device, and returns the milliseconds that took.
pub fn frame(app: &mut App) -> Result<f64> {
    let began = Instant::now();
    app.update();
    app.world().resource::<RenderDevice>().poll(wgpu::PollType::wait_indefinitely())?;
    match LOGGED_ERRORS.load(Relaxed) {
        0 => Ok(began.elapsed().as_secs_f64() * 1000.0),
        _ => Err("an error was logged".into()),
    }
}
