//! A small scene to draw on, and its pictures.

use std::{
    path::Path,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use bevy::{
    app::PluginGroupBuilder,
    camera::{RenderTarget, ScalingMode},
    core_pipeline::tonemapping::Tonemapping,
    log::LogPlugin,
    prelude::*,
    render::{
        error_handler::RenderErrorHandler, render_resource::PollType, renderer::RenderDevice,
    },
    time::TimeUpdateStrategy,
    winit::WinitPlugin,
};
use bevy_cinder::{
    effect::{Pictures, Pixels},
    offscreen,
    prelude::*,
    render::DrawStats,
};

use crate::harness::parse;

pub const RED: [u8; 3] = [255, 0, 0];
pub const GREEN: [u8; 3] = [0, 255, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const WHITE: [u8; 3] = [255; 3];
pub const BLACK: [u8; 3] = [0; 3];
/// Half as much light as white.
pub const HALF: u8 = 188;

/// Looks down -Z from 10 m at a square 4 m across, on black and with no light.
pub struct Stage {
    pub app: App,
    pub target: Handle<Image>,
    pub camera: Entity,
}

/// A picture of the stage, 128 pixels square. Places in it are in metres from its middle.
#[derive(PartialEq)]
pub struct Shot(pub Image);

impl Shot {
    pub fn at(&self, x: f32, y: f32) -> [u8; 3] {
        let color = self.0.get_color_at((64.0 + x * 32.0) as u32, (64.0 - y * 32.0) as u32);
        color.unwrap().to_srgba().to_u8_array_no_alpha()
    }

    #[track_caller]
    pub fn expect(&self, x: f32, y: f32, expected: [u8; 3]) -> &Self {
        self.expect_within(3, x, y, expected)
    }

    #[track_caller]
    pub fn expect_within(&self, slack: u8, x: f32, y: f32, expected: [u8; 3]) -> &Self {
        let actual = self.at(x, y);
        let is_near = actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= slack);
        assert!(is_near, "({x}, {y}) is {actual:?}, not {expected:?}");
        self
    }

    /// The colours of `quarters`, this far to each side of a place.
    #[track_caller]
    pub fn expect_quarters(&self, x: f32, y: f32, reach: f32) -> &Self {
        self.expect(x - reach, y + reach, RED).expect(x + reach, y + reach, GREEN);
        self.expect(x - reach, y - reach, BLUE).expect(x + reach, y - reach, WHITE)
    }

    /// How many pixels are exactly this colour.
    pub fn count(&self, color: [u8; 3]) -> usize {
        self.0.data.as_ref().unwrap().chunks(4).filter(|pixel| pixel[..3] == color).count()
    }
}

/// `white`; `large`, which is white too; `quarters`, red and green over blue and white; and
/// `embers`, which is premultiplied: red light over a half cover of blue.
fn pictures() -> Pictures {
    let picture = |side: u32, quarters: [[u8; 4]; 4]| {
        let quarter = |index: u32| (index % side * 2 / side + index / side * 2 / side * 2) as usize;
        let rgba: Vec<_> = (0..side * side).flat_map(|index| quarters[quarter(index)]).collect();
        Pixels::new(side, side, rgba).unwrap()
    };
    let (light, cover) = ([255, 0, 0, 0], [0, 0, 128, 128]);
    Pictures::from([
        ("white".into(), picture(4, [[255; 4]; 4])),
        ("large".into(), picture(600, [[255; 4]; 4])),
        ("quarters".into(), picture(40, [RED, GREEN, BLUE, WHITE].map(|[r, g, b]| [r, g, b, 255]))),
        ("embers".into(), picture(40, [light, light, cover, cover])),
    ])
}

impl Stage {
    pub fn new() -> Self {
        Self::with(|plugins| plugins)
    }

    pub fn in_folder(folder: &Path) -> Self {
        let file_path = folder.to_str().unwrap().into();
        Self::with(|plugins| plugins.set(AssetPlugin { file_path, ..no_watching() }))
    }

    pub fn with(change: impl FnOnce(PluginGroupBuilder) -> PluginGroupBuilder) -> Self {
        let plugins = offscreen::plugins(DefaultPlugins.set(no_watching()));
        let mut app = App::new();
        app.add_plugins((
            change(plugins.disable::<WinitPlugin>().disable::<LogPlugin>()),
            CinderPlugins,
        ))
        .insert_resource(ClearColor(Color::BLACK))
        .insert_resource(GlobalAmbientLight::NONE)
        .insert_resource(RenderErrorHandler(|error, _, _| panic!("{}", error.description)));
        let target = offscreen::start(&mut app, 128, 128);
        let mut stage = Self { app, target, camera: Entity::PLACEHOLDER };
        stage.camera = stage.add_camera();
        stage
    }

    pub fn add_camera(&mut self) -> Entity {
        let lens = OrthographicProjection {
            scaling_mode: ScalingMode::Fixed { width: 4.0, height: 4.0 },
            ..OrthographicProjection::default_3d()
        };
        let view = (
            Projection::from(lens),
            Transform::from_xyz(0.0, 0.0, 10.0),
            RenderTarget::from(self.target.clone()),
        );
        self.spawn((Camera3d::default(), view, Tonemapping::None, Msaa::Off))
    }

    /// Changes to a perspective that shows the same at Z = 0.
    pub fn in_perspective(mut self) -> Self {
        self.set_camera(Projection::from(PerspectiveProjection {
            fov: 2.0 * 0.2f32.atan(),
            ..default()
        }));
        self
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn spawn(&mut self, parts: impl Bundle) -> Entity {
        self.world().spawn(parts).id()
    }

    pub fn set(&mut self, entity: Entity, parts: impl Bundle) -> &mut Self {
        self.world().entity_mut(entity).insert(parts);
        self
    }

    pub fn set_camera(&mut self, parts: impl Bundle) -> &mut Self {
        self.set(self.camera, parts)
    }

    /// Puts the camera 10 m from the origin, toward `side`.
    pub fn look_from(&mut self, side: Vec3, up: Vec3) -> &mut Self {
        self.set_camera(
            Transform::from_translation(side.normalize() * 10.0).looking_at(Vec3::ZERO, up),
        )
    }

    /// A whole effect, which may name the [`pictures`].
    pub fn whole_effect(&mut self, ron: &str) -> Handle<Effect> {
        let effect = Effect::with_pictures(parse(ron), pictures()).unwrap();
        self.world().resource_mut::<Assets<Effect>>().add(effect)
    }

    /// One particle, which lives long.
    pub fn effect(&mut self, emitter: &str, class: &str) -> Handle<Effect> {
        self.whole_effect(&format!(
            r#"(emitters: [(class: "it", rate: Once, {emitter})], classes: {{ "it": (lifetime: 100, {class}) }})"#
        ))
    }

    pub fn place(&mut self, effect: Handle<Effect>, [x, y, z]: [f32; 3]) -> Entity {
        self.spawn((EffectPlayer::new(effect), Transform::from_xyz(x, y, z)))
    }

    pub fn play(&mut self, place: [f32; 3], ron: &str) -> Entity {
        let effect = self.whole_effect(ron);
        self.place(effect, place)
    }

    pub fn one(&mut self, place: [f32; 3], emitter: &str, class: &str) -> Entity {
        let effect = self.effect(emitter, class);
        self.place(effect, place)
    }

    pub fn quad(&mut self, place: [f32; 3], look: &str) -> Entity {
        self.one(place, "speed: 0", &format!("look: ({look})"))
    }

    pub fn prop(
        &mut self,
        mesh: impl Into<Mesh>,
        material: StandardMaterial,
        place: Transform,
    ) -> Entity {
        let mesh = self.world().resource_mut::<Assets<Mesh>>().add(mesh);
        let material = self.world().resource_mut::<Assets<StandardMaterial>>().add(material);
        self.spawn((Mesh3d(mesh), MeshMaterial3d(material), place))
    }

    /// An unlit sheet that fills the view.
    pub fn pane(&mut self, z: f32, color: Color) -> Entity {
        self.prop(Rectangle::from_length(4.0), unlit(color), Transform::from_xyz(0.0, 0.0, z))
    }

    /// A light along -Z that shows a matt white surface as white, less a little.
    pub fn sun(&mut self, share: f32) -> Entity {
        let illuminance =
            share * std::f32::consts::PI / bevy::camera::Exposure::default().exposure();
        self.spawn(DirectionalLight { illuminance, ..default() })
    }

    /// Waits until all can be drawn, runs this many ticks, and takes a picture.
    pub fn shoot_after(&mut self, ticks: u32) -> Shot {
        offscreen::warm_up(&mut self.app).unwrap();
        offscreen::advance(&mut self.app, ticks);
        self.shoot_now()
    }

    pub fn shoot(&mut self) -> Shot {
        self.shoot_after(1)
    }

    pub fn shoot_now(&mut self) -> Shot {
        static TAKEN: AtomicUsize = AtomicUsize::new(0);
        let image = offscreen::capture(&mut self.app, &self.target).unwrap();
        if let Ok(folder) = std::env::var("CINDER_SHOTS") {
            let test = std::thread::current().name().unwrap().replace("::", ".");
            let path = format!("{folder}/{test}.{:03}.png", TAKEN.fetch_add(1, Relaxed));
            image.clone().try_into_dynamic().unwrap().into_rgb8().save(path).unwrap();
        }
        Shot(image)
    }

    /// Runs one frame of this length, waits for the GPU, and stops time again.
    pub fn frame(&mut self, seconds: f32) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds)));
        self.app.update();
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        let device = self.world().resource::<RenderDevice>();
        device.poll(PollType::wait_indefinitely()).unwrap();
    }

    pub fn drawn_and_draws(&self) -> (usize, usize) {
        let stats = self.app.world().resource::<DrawStats>();
        (stats.particles(), stats.draws())
    }
}

pub fn unlit(color: Color) -> StandardMaterial {
    StandardMaterial { unlit: true, ..color.into() }
}

fn no_watching() -> AssetPlugin {
    AssetPlugin { watch_for_changes_override: Some(false), ..default() }
}
