//! Times the frames of one contender, in an app of its own.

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

use crate::{
    contender::Contender,
    device::no_device,
    scene::{Scene, VIEWPORT},
};

/// Longer than any particle lives, so that their number is steady.
const WARM_UP_FRAMES: u32 = 120;

static LOGGED_ERRORS: AtomicUsize = AtomicUsize::new(0);

/// Milliseconds a frame.
pub struct Timing {
    pub median: f64,
    pub mean: f64,
    pub p99: f64,
    pub alive: Option<usize>,
}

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

pub fn measure(contender: Contender, scene: &Scene, frames: u32) -> Result<Timing> {
    let assets = AssetPlugin { watch_for_changes_override: Some(false), ..default() };
    let mut plugins = offscreen::plugins(DefaultPlugins.set(assets))
        .disable::<WinitPlugin>()
        .disable::<LogPlugin>();
    if !scene.draws {
        plugins = plugins.set(RenderPlugin {
            render_creation: no_device()?,
            synchronous_pipeline_compilation: true,
            ..default()
        });
    }
    let mut app = App::new();
    app.add_plugins(plugins);
    contender.add_to(&mut app, scene)?;
    let target = offscreen::start(&mut app, VIEWPORT.x, VIEWPORT.y);
    app.world_mut().spawn((
        Camera3d::default(),
        Scene::camera(),
        RenderTarget::from(target),
        Msaa::Off,
    ));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / 60.0)));

    let device = app.world().resource::<RenderDevice>().clone();
    let mut times = Vec::new();
    for _ in 0..WARM_UP_FRAMES + frames {
        let began = Instant::now();
        app.update();
        device.poll(wgpu::PollType::wait_indefinitely())?;
        times.push(began.elapsed().as_secs_f64() * 1000.0);
        if LOGGED_ERRORS.load(Relaxed) > 0 {
            return Err(format!("{} logged an error", contender.name()).into());
        }
    }
    let times = &mut times[WARM_UP_FRAMES as usize..];
    times.sort_by(f64::total_cmp);
    Ok(Timing {
        median: times[times.len() / 2],
        mean: times.iter().sum::<f64>() / times.len() as f64,
        p99: times[(times.len() * 99).div_ceil(100) - 1],
        alive: contender.alive(app.world_mut())?,
    })
}
