//! The scenes of the drawing benchmark.

use bevy::{mesh::VertexAttributeValues, prelude::*};
use bevy_cinder::{
    effect::{EffectDef, Pictures, Pixels, Source},
    prelude::*,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::scene::Scene;

fn add(world: &mut World, ron: &str, pictures: Pictures) -> Result<Handle<Effect>> {
    let def = EffectDef::from_ron(&Source::new("bench.fx.ron", ron.as_bytes()))?;
    Ok(world.resource_mut::<Assets<Effect>>().add(Effect::with_pictures(def, pictures)?))
}

fn fountain(particles: u32, class: &str) -> String {
    format!(
        r#"(emitters: [(class: "a", rate: PerSecond({particles}), direction: Cone(degrees: 25), speed: (4, 7))],
            classes: {{ "a": (lifetime: (0.5, 1.5), decorative: true, modifiers: [Gravity(9.8), Drag(0.4)], {class}) }})"#
    )
}

fn spread(world: &mut World, effects: &[Handle<Effect>], players: usize) {
    let scene = Scene { players, effects: effects.len(), particles_each: 0, draws: false };
    for (effect, place) in scene.placements() {
        world.spawn((EffectPlayer::new(effects[effect].clone()), place));
    }
}

pub fn fountains(world: &mut World, players: usize, particles_each: u32, class: &str) -> Result {
    let effect = add(world, &fountain(particles_each, class), default())?;
    spread(world, &[effect], players);
    Ok(())
}

/// Each effect has a picture of its own, with sides of 16 to 512 texels.
pub fn pictures(
    world: &mut World,
    effects: usize,
    players: usize,
    particles_each: u32,
    blends: &[&str],
) -> Result {
    let mut random = StdRng::seed_from_u64(1);
    let mut effect = |blend: &&str| {
        let [width, height] = [(); 2].map(|()| 2f32.powf(random.random_range(4.0..9.0)) as u32);
        let color = [random.random(), random.random(), random.random(), 200];
        let pixels = Pixels::new(width, height, color.repeat((width * height) as usize));
        let pictures = Pictures::from([("own".into(), pixels.ok_or("a picture has no size")?)]);
        add(
            world,
            &fountain(particles_each, &format!(r#"look: (picture: "own", blend: {blend})"#)),
            pictures,
        )
    };
    let effects: Vec<_> =
        blends.iter().cycle().take(effects).map(&mut effect).collect::<Result<_>>()?;
    spread(world, &effects, players);
    Ok(())
}

/// 300 puffs of 2 m, within 6 m of the camera.
pub fn smoke(world: &mut World, look: &str) -> Result {
    let ron = format!(
        r#"(emitters: [(class: "a", rate: Once, count: 300, shape: Sphere(6), speed: 0)],
            classes: {{ "a": (lifetime: inf, look: (size: 2, alpha: 0.3, roll: (0, 360), {look})) }})"#
    );
    let effect = add(world, &ron, default())?;
    world.spawn(EffectPlayer::new(effect));
    Ok(())
}

/// Ground of 20,000 triangles, 40 m square.
pub fn hills(world: &mut World, _: Entity) {
    let mut mesh = Plane3d::new(Vec3::Y, Vec2::splat(20.0)).mesh().subdivisions(99).build();
    if let Some(VertexAttributeValues::Float32x3(points)) =
        mesh.attribute_mut(Mesh::ATTRIBUTE_POSITION)
    {
        points
            .iter_mut()
            .for_each(|[x, y, z]| *y = (*x * 0.7).sin() * (*z * 0.5).cos() * 0.4 - 0.5);
    }
    let mesh = world.resource_mut::<Assets<Mesh>>().add(mesh);
    world.spawn((Mesh3d(mesh), ParticleCollider::default()));
}

/// 5,000 in all.
pub fn decals(world: &mut World, players: usize) -> Result {
    let (count, spread_over) = (5000 / players, if players == 1 { 30 } else { 0 });
    let ron = format!(
        r#"(emitters: [(class: "a", rate: Once, count: {count}, shape: Box({spread_over}, 0, {spread_over}))],
            classes: {{ "a": (lifetime: 600, look: (decal: (limit: 5000), size: (0.2, 0.5), roll: (0, 360))) }})"#
    );
    let effect = add(world, &ron, default())?;
    spread(world, &[effect], players);
    Ok(())
}
