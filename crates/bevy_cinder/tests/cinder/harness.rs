//! An app with no renderer, and short ways to drive it.

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use bevy::{asset::LoadState, mesh::MeshPlugin, prelude::*, time::TimeUpdateStrategy};
use bevy_cinder::{
    EffectLoaderPlugin, ImpactPlugin,
    effect::{EffectDef, Source},
    prelude::*,
    sim::{ParticleState, SimulationPlugin, Snapshot, step_particles},
};

pub const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets");

pub fn parse(ron: &str) -> EffectDef {
    EffectDef::from_ron(&Source::new("test.fx.ron", ron.as_bytes()))
        .unwrap_or_else(|error| panic!("{error}"))
}

pub fn write(folder: &Path, name: &str, content: impl AsRef<[u8]>) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: Vec3, tolerance: f32) {
    assert!(
        actual.abs_diff_eq(expected, tolerance),
        "{actual} is not within {tolerance} of {expected}"
    );
}

#[derive(Deref, DerefMut)]
pub struct Game(pub App);

impl Game {
    pub fn new() -> Self {
        Self::in_folder(ASSETS, false)
    }

    /// Time stands still until [`Game::frames`] or [`Game::ticks`].
    pub fn in_folder(folder: impl AsRef<Path>, watch: bool) -> Self {
        Self::from_app(App::new(), folder, watch)
    }

    /// For an app with plugins that must come before Bevy's.
    pub fn from_app(mut app: App, folder: impl AsRef<Path>, watch: bool) -> Self {
        let file_path = folder.as_ref().to_str().unwrap().to_owned();
        let assets =
            AssetPlugin { file_path, watch_for_changes_override: Some(watch), ..default() };
        app.add_plugins((
            MinimalPlugins,
            TransformPlugin,
            assets,
            MeshPlugin,
            SimulationPlugin,
            EffectLoaderPlugin::default(),
            ImpactPlugin,
        ))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        app.update();
        Self(app)
    }

    /// A game with one player of an effect.
    pub fn playing(ron: &str) -> (Self, Entity) {
        let mut game = Self::new();
        let player = game.play(ron);
        (game, player)
    }

    pub fn add(&mut self, def: EffectDef) -> Handle<Effect> {
        self.world_mut().resource_mut::<Assets<Effect>>().add(Effect::new(def).unwrap())
    }

    pub fn play(&mut self, ron: &str) -> Entity {
        let effect = self.add(parse(ron));
        self.world_mut().spawn(EffectPlayer::new(effect)).id()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    /// Spawns a player of an effect, as `set_up` leaves it.
    pub fn play_with<B: Bundle>(
        &mut self,
        ron: &str,
        set_up: impl FnOnce(EffectPlayer) -> B,
    ) -> Entity {
        let effect = self.add(parse(ron));
        self.spawn(set_up(EffectPlayer::new(effect)))
    }

    pub fn floor(&mut self, height: f32) -> Entity {
        self.spawn((
            ColliderShape::new(InfinitePlane3d::default()),
            Transform::from_xyz(0.0, height, 0.0),
        ))
    }

    pub fn mesh(&mut self, mesh: impl Into<Mesh>) -> Mesh3d {
        Mesh3d(self.world_mut().resource_mut::<Assets<Mesh>>().add(mesh))
    }

    pub fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.world_mut().get_mut(entity).unwrap()
    }

    /// Takes the messages that have not yet expired.
    pub fn messages<M: Message>(&mut self) -> Vec<M> {
        self.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }

    pub fn request(&self, path: &str) -> Handle<Effect> {
        self.world().resource::<AssetServer>().load(path.to_owned())
    }

    pub fn load(&mut self, path: &str) -> Handle<Effect> {
        let handle = self.request(path);
        self.wait_for(&handle).unwrap_or_else(|error| panic!("{error}"));
        handle
    }

    pub fn wait_for(&mut self, handle: &Handle<Effect>) -> Result<(), String> {
        self.until("the load to end", |game| {
            match game.world().resource::<AssetServer>().load_state(handle) {
                LoadState::Loaded => Some(Ok(())),
                LoadState::Failed(error) => Some(Err(error.to_string())),
                _ => None,
            }
        })
    }

    /// Updates until `done` has an answer. The limit only stops a broken test from hanging.
    pub fn until<T>(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> Option<T>) -> T {
        let began = Instant::now();
        loop {
            self.update();
            if let Some(answer) = done(self) {
                return answer;
            }
            assert!(began.elapsed() < Duration::from_secs(30), "gave up waiting for {what}");
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    pub fn ticks(&mut self, ticks: u32) -> &mut Self {
        step_particles(self.world_mut(), ticks);
        self
    }

    pub fn frames(&mut self, frames: u32, per_second: f64) -> &mut Self {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            1.0 / per_second,
        )));
        (0..frames).for_each(|_| self.update());
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        self
    }

    pub fn player(&mut self, player: Entity) -> Mut<'_, EffectPlayer> {
        self.world_mut().get_mut(player).unwrap()
    }

    pub fn settings(&mut self) -> Mut<'_, ParticleSettings> {
        self.world_mut().resource_mut()
    }

    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot::of(self.world_mut())
    }

    pub fn alive(&mut self) -> usize {
        self.snapshot().particles.len()
    }

    pub fn born(&mut self, class: &str) -> u64 {
        self.snapshot().classes[class].born
    }

    /// Oldest first.
    pub fn particles(&mut self, class: &str) -> Vec<ParticleState> {
        self.snapshot().particles.into_iter().filter(|particle| &*particle.class == class).collect()
    }

    #[track_caller]
    pub fn only(&mut self, class: &str) -> ParticleState {
        let mut particles = self.particles(class);
        assert_eq!(particles.len(), 1, "particles of `{class}`");
        particles.remove(0)
    }

    pub fn all<C: Component + Clone>(&mut self) -> Vec<C> {
        let world = self.world_mut();
        world.query::<&C>().iter(world).cloned().collect()
    }

    pub fn entities(&mut self) -> Vec<Entity> {
        let world = self.world_mut();
        world.query_filtered::<Entity, With<Particle>>().iter(world).collect()
    }
}

/// An effect of one particle of a class `it`, launched by an emitter with these fields.
pub fn single(emitter: &str, class: &str, other_classes: &str) -> String {
    format!(
        r#"(emitters: [(class: "it", rate: Once, {emitter})], classes: {{ "it": ({class}), {other_classes} }})"#
    )
}

/// A game that plays [`single`].
pub fn one_particle(emitter: &str, class: &str, other_classes: &str) -> Game {
    Game::playing(&single(emitter, class, other_classes)).0
}

/// The fields of an emitter that gives a particle this position and velocity.
pub fn launch(position: Vec3, velocity: Vec3) -> String {
    format!(
        "offset: {:?}, direction: Vector{:?}",
        <(f32, f32, f32)>::from(position),
        <(f32, f32, f32)>::from(velocity)
    )
}
