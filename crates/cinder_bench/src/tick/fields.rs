//! What fields on entities cost, by their number and by how many particles they reach.

use bevy::prelude::*;
use bevy_cinder::{prelude::*, sim};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{Rig, Table};

pub const COLUMNS: &[&str] = &["ms", "in_range"];

/// 200,000 particles, in no order, through a hall 100 m square and 10 m high.
const DUST: &str = r#"(
    emitters: [(class: "a", rate: PerSecond(200000), shape: Box(100, 10, 100), direction: Any)],
    classes: { "a": (lifetime: (0.5, 1.5), decorative: true) },
)"#;

pub fn run(table: &mut Table) -> Result {
    for (name, count, range, lift) in [
        ("1 field without a range", 1, None, 0.0),
        ("1 field of 1 m", 1, Some(1.0), 0.0),
        ("200 fields of 1 m, out of reach", 200, Some(1.0), 50.0),
        ("200 fields of 1 m", 200, Some(1.0), 0.0),
        ("200 fields of 3 m", 200, Some(3.0), 0.0),
        ("2,000 fields of 1 m", 2000, Some(1.0), 0.0),
        ("200 fields without a range", 200, None, 0.0),
    ] {
        table.row(name, || measure(count, range, lift))?;
    }
    Ok(())
}

/// The time in the `Attractors` set, and the pairs of a field and a particle in its range.
fn measure(count: usize, range: Option<f32>, lift: f32) -> Result<Vec<f64>> {
    let mut rig = Rig::new();
    rig.time_only(ParticleSystems::Attractors, sim::apply_attractors);
    let dust = EffectPlayer::new(rig.effect(DUST)?);
    rig.world_mut().spawn(dust);
    let mut random = StdRng::seed_from_u64(1);
    let mut anywhere =
        || (Vec3::from(random.random::<[f32; 3]>()) - 0.5) * vec3(100.0, 10.0, 100.0);
    let centres: Vec<_> = (0..count).map(|_| anywhere() + Vec3::Y * lift).collect();
    for &centre in &centres {
        let field = Field {
            range: range.map(Into::into),
            ..Field::new(FieldKind::Vortex, 1.0).attenuated(1.0)
        };
        rig.world_mut().spawn((ParticleField::new(field), Transform::from_translation(centre)));
    }
    let ms = rig.median(|_| {});
    let reaching = |at: &Position| {
        centres
            .iter()
            .filter(|centre| range.is_none_or(|range| centre.distance(at.0) < range))
            .count()
    };
    let pairs: usize = rig.world_mut().query::<&Position>().iter(rig.world()).map(reaching).sum();
    Ok(vec![ms, pairs as f64])
}
