//! Renders with no window, one frame for each `App::update`: for tools, tests and thumbnails.

use std::{
    sync::mpsc,
    time::{Duration, Instant},
};

use bevy::{
    app::{PluginGroupBuilder, PluginsState},
    asset::LoadState,
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{PollType, TextureFormat},
        renderer::RenderDevice,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    time::TimeUpdateStrategy,
    window::ExitCondition,
};
use cinder_properties::PropertyFiles;
use cinder_render::DrawReadiness;
use cinder_sim::{EffectPlayer, Playback};

/// How long to wait for a file or for the GPU.
const PATIENCE: Duration = Duration::from_secs(120);
/// Frames that Bevy takes to prepare a new camera, its shaders and its text.
const WARM_UP_FRAMES: usize = 4;

/// Fits `DefaultPlugins` for drawing off screen, with no sound. Disable `WinitPlugin` too, if you
/// build with it.
pub fn plugins(defaults: PluginGroupBuilder) -> PluginGroupBuilder {
    let plugins = defaults
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    #[cfg(feature = "audio")]
    let plugins = without::<bevy::audio::AudioPlugin>(plugins);
    without::<PipelinedRenderingPlugin>(plugins)
}

fn without<P: Plugin>(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    if plugins.contains::<P>() { plugins.disable::<P>() } else { plugins }
}

/// Finishes building `app`, with time standing still, and returns a picture for cameras to draw to.
pub fn start(app: &mut App, width: u32, height: u32) -> Handle<Image> {
    while app.plugins_state() == PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    let image = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
    app.world_mut().resource_mut::<Assets<Image>>().add(image)
}

/// Updates until every player has its effect and can be drawn, or one has failed to load.
pub fn wait_for_effects(app: &mut App) -> Result {
    update_until(app, "effects to load", |world| {
        let mut players = world.query::<(&EffectPlayer, &Playback)>();
        let waiting: Vec<_> =
            players.iter(world).filter(|(_, playback)| playback.slot().is_none()).collect();
        for (player, _) in &waiting {
            if let LoadState::Failed(error) =
                world.resource::<AssetServer>().load_state(&player.effect)
            {
                return Some(Err(error.into()));
            }
        }
        // Rules bring players of their own.
        let has_rules =
            !world.get_resource::<PropertyFiles>().is_some_and(PropertyFiles::is_loading);
        (waiting.is_empty() && has_rules).then_some(Ok(()))
    })?
}

/// Runs frames of 1/60 s, and then stops time again.
pub fn advance(app: &mut App, frames: u32) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / 60.0)));
    (0..frames).for_each(|_| app.update());
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
}

/// Lets new cameras and effects get ready. Call it before the first [`capture`] of them.
pub fn warm_up(app: &mut App) -> Result {
    let mut calm_frames = 0;
    update_until(app, "pipelines", |world| {
        // Lens flares wait for the GPU's answers.
        _ = world.resource::<RenderDevice>().poll(PollType::wait_indefinitely());
        let is_ready = world.get_resource::<DrawReadiness>().is_none_or(DrawReadiness::is_ready);
        calm_frames = if is_ready { calm_frames + 1 } else { 0 };
        (calm_frames == WARM_UP_FRAMES).then_some(())
    })
}

/// Draws a frame, and reads `target` back.
pub fn capture(app: &mut App, target: &Handle<Image>) -> Result<Image> {
    let (sender, receiver) = mpsc::channel();
    let send = move |captured: On<ScreenshotCaptured>| _ = sender.send(captured.image.clone());
    app.world_mut().spawn(Screenshot::image(target.clone())).observe(send);
    update_until(app, "the GPU", |_| receiver.try_recv().ok())
}

fn update_until<T>(
    app: &mut App,
    what: &str,
    mut done: impl FnMut(&mut World) -> Option<T>,
) -> Result<T> {
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        app.update();
        if app.should_exit().is_some() {
            return Err(
                format!("the app stopped while waiting for {what}; its log has the cause").into()
            );
        }
        if let Some(result) = done(app.world_mut()) {
            return Ok(result);
        }
    }
    Err(format!("gave up waiting for {what}").into())
}
