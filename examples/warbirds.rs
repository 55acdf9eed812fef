//! WarBirds III effects at their own scale: flak, tracers, a burning wreck and sea spray. Press N,
//! or give `--night`, to see which of them take the scene's light and which give their own.

mod common;
#[path = "warbirds/seascape.rs"]
mod seascape;

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_timer};
use bevy_cinder::{WarBirdsGroups, prelude::*};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use seascape::{Aircraft, Gun, WRECK};

/// The game's number for the 88 mm shell, which has an air burst of its own.
const HEAVY_SHELL: u32 = 149;
const LIGHT_SHELL: u32 = 150;

#[derive(Resource)]
struct Battle {
    groups: Handle<WarBirdsGroups>,
    tracer: Handle<Effect>,
    muzzle_flash: Handle<Effect>,
    random: StdRng,
}

impl Battle {
    fn scatter(&mut self, reach: Vec3) -> Vec3 {
        (Vec3::from_array(self.random.random()) * 2.0 - 1.0) * reach
    }
}

fn main() -> AppExit {
    let every = |milliseconds| on_timer(Duration::from_millis(milliseconds));
    let shooting =
        (fire.run_if(every(50)), burst_flak.run_if(every(240)), splash.run_if(every(650)));
    common::run(
        App::new()
            .add_plugins((common::default_plugins(), CinderPlugins, seascape::plugin))
            .add_systems(Startup, setup)
            .add_systems(Update, shooting.chain().after(seascape::fly)),
    )
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let wreck = EffectPlayer::new(assets.load("warbirds/EFFECTS.EF3#burningship"));
    commands.spawn((wreck.with_prewarm(10.0), Transform::from_translation(WRECK)));
    commands.insert_resource(Battle {
        groups: assets.load("warbirds/EFFECTS.EF3"),
        // These two have no script: their pictures are the effects.
        tracer: assets.load("warbirds/textures/tracer2.tga"),
        muzzle_flash: assets.load("warbirds/textures/muzzel1.tga"),
        random: StdRng::seed_from_u64(2),
    });
}

/// An effect aims along +Y.
fn fire(
    mut commands: Commands,
    mut battle: ResMut<Battle>,
    aircraft: Single<&Transform, With<Aircraft>>,
    mut guns: Query<(&Gun, &mut Transform), Without<Aircraft>>,
) {
    for (gun, mut barrel) in &mut guns {
        let aim = aircraft.translation + battle.scatter(Vec3::splat(3.5)) - barrel.translation;
        barrel.rotation = Quat::from_rotation_arc(Vec3::Y, aim.normalize());
        let muzzle = *barrel * Transform::from_xyz(0.0, gun.length, 0.0);
        let flash = EffectPlayer::once(battle.muzzle_flash.clone());
        commands.spawn((flash.with_scale(3.0), muzzle));
        if battle.random.random_bool(0.6) {
            let tracer = EffectPlayer::once(battle.tracer.clone());
            let slowed = tracer.with_parameter("speed", 180.0).with_parameter("length", 7.0);
            commands.spawn((slowed, muzzle));
        }
    }
}

fn burst_flak(
    mut commands: Commands,
    mut battle: ResMut<Battle>,
    groups: Res<Assets<WarBirdsGroups>>,
    aircraft: Single<&Transform, With<Aircraft>>,
) {
    let Some(groups) = groups.get(&battle.groups) else { return };
    let weapon = if battle.random.random_bool(0.3) { HEAVY_SHELL } else { LIGHT_SHELL };
    let place = aircraft.translation + battle.scatter(vec3(30.0, 12.0, 20.0));
    if let Some(burst) = groups.for_weapon(weapon, "air", "airburst") {
        commands.spawn((EffectPlayer::once(burst), Transform::from_translation(place)));
    }
}

fn splash(mut commands: Commands, mut battle: ResMut<Battle>, groups: Res<Assets<WarBirdsGroups>>) {
    let place = vec3(6.0, 0.0, -15.0) + battle.scatter(vec3(40.0, 0.0, 30.0));
    if let Some(spray) = groups.get(&battle.groups).and_then(|groups| groups.get("splash")) {
        commands.spawn((EffectPlayer::once(spray), Transform::from_translation(place)));
    }
}
