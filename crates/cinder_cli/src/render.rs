//! `cinder render`

use std::{io::Cursor, path::PathBuf};

use bevy::{
    asset::UnapprovedPathMode, camera::RenderTarget, core_pipeline::tonemapping::Tonemapping,
    log::LogPlugin, prelude::*, tasks::block_on, winit::WinitPlugin,
};
use bevy_cinder::{offscreen, prelude::*};
use clap::Args;
use image::{
    Delay, DynamicImage, ImageFormat,
    codecs::gif::{GifEncoder, Repeat},
};

use crate::{
    disk,
    failure::{Failure, Outcome},
    framing::Framing,
    play::{self, Loaded, Play},
};

const STILL_SIZE: UVec2 = UVec2::new(960, 720);
const GIF_SIZE: UVec2 = UVec2::new(480, 360);
/// A GIF times its frames in hundredths of a second, which 20 a second fits exactly.
const TICKS_PER_GIF_FRAME: u32 = 3;
/// Dark enough for fire, and light enough for black smoke.
const BACKGROUND: Color = Color::srgb(0.17, 0.19, 0.23);

/// Draws an effect off screen, framed by itself
#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    play: Play,
    /// The picture to write: .png for the last moment, or .gif for the whole run
    #[arg(long, value_name = "X.png")]
    out: PathBuf,
}

impl Render {
    pub fn run(self) -> Outcome {
        let animated = match ImageFormat::from_path(&self.out) {
            Ok(ImageFormat::Png) => false,
            Ok(ImageFormat::Gif) => true,
            _ => return Err(Failure::Usage("--out must end in .png or .gif".into())),
        };
        let effect = self.play.load()?;
        let framing = self.find_framing(&effect, animated)?;
        let (mut app, target) = studio(framing, if animated { GIF_SIZE } else { STILL_SIZE })?;
        let mut is_warm = false;
        let mut shoot = |app: &mut App| -> Outcome<DynamicImage> {
            if !std::mem::replace(&mut is_warm, true) {
                offscreen::warm_up(app).map_err(Failure::input)?;
            }
            offscreen::capture(app, &target)
                .map_err(Failure::input)?
                .try_into_dynamic()
                .map_err(Failure::input)
        };
        let unwritable = |error| Failure::writing(&self.out, error);

        let mut bytes = Vec::new();
        if animated {
            let mut gif = GifEncoder::new_with_speed(&mut bytes, 20);
            gif.set_repeat(Repeat::Infinite).map_err(unwritable)?;
            let mut add_frame = |app: &mut App| {
                let delay = Delay::from_numer_denom_ms(1000 * TICKS_PER_GIF_FRAME, 60);
                gif.encode_frame(image::Frame::from_parts(shoot(app)?.into_rgba8(), 0, 0, delay))
                    .map_err(unwritable)
            };
            let is_due = |tick| tick % TICKS_PER_GIF_FRAME == 0 && tick < self.play.ticks;
            self.play.run(
                &mut app,
                &effect,
                |app, tick| if is_due(tick) { add_frame(app) } else { Ok(()) },
            )?;
            add_frame(&mut app)?;
        } else {
            self.play.run(&mut app, &effect, |_, _| Ok(()))?;
            shoot(&mut app)?
                .into_rgb8()
                .write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)
                .map_err(unwritable)?;
        }
        disk::write(&self.out, &bytes)
    }

    /// Plays the effect once without drawing, to learn where it goes.
    fn find_framing(&self, effect: &Loaded, whole_run: bool) -> Outcome<Framing> {
        let mut framing = None;
        self.play.run(&mut play::simulation_app(), effect, |app, tick| {
            if whole_run || tick == self.play.ticks {
                framing =
                    framing.into_iter().chain(Framing::of(app.world_mut())).reduce(Framing::union);
            }
            Ok(())
        })?;
        if framing.is_none() {
            eprintln!(
                "warning: nothing can be seen at that time; try other --seconds, or --send an event"
            );
        }
        Ok(framing.unwrap_or_default())
    }
}

fn studio(framing: Framing, size: UVec2) -> Outcome<(App, Handle<Image>)> {
    // Bevy would panic.
    let gpu = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    if block_on(gpu.request_adapter(&default())).is_err() {
        return Err(Failure::input(
            "no GPU was found; a software driver will do, such as Debian's mesa-vulkan-drivers",
        ));
    }
    let mut app = App::new();
    // An effect's shaders have absolute paths.
    let assets =
        AssetPlugin { unapproved_path_mode: UnapprovedPathMode::Allow, ..play::no_watching() };
    let plugins = offscreen::plugins(DefaultPlugins.set(assets))
        .disable::<WinitPlugin>()
        .disable::<LogPlugin>();
    app.add_plugins((plugins, CinderPlugins)).insert_resource(ClearColor(BACKGROUND));
    let target = offscreen::start(&mut app, size.x, size.y);
    let view = framing.camera(size.x as f32 / size.y as f32);
    app.world_mut().spawn((
        Camera3d::default(),
        view,
        RenderTarget::from(target.clone()),
        Tonemapping::None,
        Msaa::Off,
    ));
    // About as bright as an unlit picture, for the looks that take light.
    app.insert_resource(GlobalAmbientLight { brightness: 400.0, ..default() });
    let sun = DirectionalLight { illuminance: 2000.0, ..default() };
    app.world_mut().spawn((sun, Transform::default().looking_to(vec3(0.4, -0.8, -0.6), Vec3::Y)));
    Ok((app, target))
}
