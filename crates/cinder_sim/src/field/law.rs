//! The mathematics of each kind of field.

use std::f32::consts::TAU;

use cinder_effect::{Field, FieldKind, Scalar, Symmetry};
use wide::f32x4;

use super::{
    curl::Curl,
    quad::{Four, Vec3x4, gather},
    site::{Site, Subjects},
};
use crate::random::{derive, uniform};

/// What never varies in a field.
pub(super) struct Law {
    kind: FieldKind,
    inner_range: f32,
    decay: f32,
    floor: f32,
    attenuates: bool,
    /// Distance makes no difference to it.
    is_even: bool,
    curl: Option<Curl>,
    salt: u32,
}

/// Four particles in a field, at the scale of its effect.
struct Quad<'a> {
    site: &'a Site,
    rows: Four,
    offset: Vec3x4,
    velocity: Vec3x4,
    dt: f32x4,
    /// The share of the field's strength that reaches each.
    weight: f32x4,
}

impl Quad<'_> {
    #[inline(always)]
    fn axis(&self) -> Vec3x4 {
        self.site.axis.at(self.rows)
    }

    #[inline(always)]
    fn strength(&self) -> f32x4 {
        self.site.numbers.strength.at(self.rows)
    }

    /// The change in velocity, under a push of the field's strength along `way`.
    #[inline(always)]
    fn push(&self, way: Vec3x4) -> Vec3x4 {
        way * (self.strength() * self.weight * self.dt)
    }

    /// The part of the velocity that is along the axis.
    #[inline(always)]
    fn along_axis(&self) -> Vec3x4 {
        self.axis() * self.velocity.dot(self.axis())
    }

    /// The share that this step takes away, at a loss that is a rate.
    #[inline(always)]
    fn lost_at_rate(&self) -> f32x4 {
        1.0 - (-self.strength() * self.weight * self.dt).exp()
    }

    /// The same, at a loss of `share` every 1/30 s.
    #[inline(always)]
    fn lost_by_share(&self, share: f32x4) -> f32x4 {
        let kept = (1.0 - share * self.weight).fast_clamp(f32x4::splat(1e-30), f32x4::ONE);
        1.0 - (kept.ln() * self.dt * 30.0).exp()
    }

    #[inline(always)]
    fn air(&self, component_only: bool) -> Vec3x4 {
        let (site, rows) = (self.site, self.rows);
        let mut share = self.lost_by_share(site.numbers.friction.at(rows));
        let mut way = self.axis();
        if let Some(spread) = &site.numbers.spread {
            let (outward, edge) = (self.offset.unit(), spread.at(rows).fast_min(180.0.into()));
            share &= outward.dot(way).simd_ge(edge.to_radians().cos());
            way = outward;
        }
        let wake = site.velocity.at(rows) * site.numbers.inherit_velocity.at(rows);
        let wind = way * self.strength() + wake;
        if !component_only {
            return (wind - self.velocity) * share;
        }
        let gap = (wind.length() - self.velocity.dot(wind.unit())).fast_max(f32x4::ZERO);
        wind.unit() * (gap * share)
    }
}

impl Law {
    pub fn new(field: &Field, salt: u32) -> Self {
        let is_open_air = matches!(field.kind, FieldKind::Air { .. }) && field.range.is_none();
        let attenuates = field.attenuation != Scalar::ZERO && !is_open_air;
        Self {
            kind: field.kind.clone(),
            inner_range: field.inner_range,
            decay: field.decay,
            floor: field.floor,
            attenuates,
            is_even: !attenuates && field.decay == 0.0 && field.range.is_none(),
            curl: match field.kind {
                FieldKind::CurlNoise { size, frequency, detail } => {
                    Some(Curl::new(size, frequency, detail))
                }
                _ => None,
            },
            salt,
        }
    }

    /// Whether it reads [`Site::axis`].
    pub fn has_axis(&self) -> bool {
        use FieldKind::*;
        !matches!(self.kind, Attractor | Radial | Drag | Turbulence { .. } | CurlNoise { .. })
    }

    /// Changes the velocities of these rows.
    pub fn apply(&self, site: &Site, subjects: &mut Subjects, rows: &[u16]) {
        let (particles, ages) = (subjects.particles, subjects.ages);
        // Each arm gets a loop of its own, with only its own work in it.
        macro_rules! each {
            (|$quad:ident| $change:expr) => {
                self.each(
                    site,
                    subjects,
                    rows,
                    #[inline(always)]
                    |$quad| $change,
                )
            };
        }
        match self.kind {
            FieldKind::Attractor => each!(|quad| quad.push(Vec3x4::ZERO - quad.offset.unit())),
            FieldKind::Radial | FieldKind::Bomb(Symmetry::Spherical) => {
                each!(|quad| quad.push(quad.offset.unit()))
            }
            FieldKind::Directional => each!(|quad| quad.push(quad.axis())),
            FieldKind::Bomb(Symmetry::Cylindrical) => each!(|quad| {
                quad.push((quad.offset - quad.axis() * quad.offset.dot(quad.axis())).unit())
            }),
            FieldKind::Bomb(Symmetry::Planar) => each!(|quad| {
                let behind = quad.offset.dot(quad.axis()).simd_lt(f32x4::ZERO);
                quad.push(quad.axis() * behind.select(-f32x4::ONE, f32x4::ONE))
            }),
            FieldKind::Vortex => each!(|quad| quad.push(quad.axis().cross(quad.offset).unit())),
            FieldKind::Drag => each!(|quad| quad.velocity * -quad.lost_at_rate()),
            FieldKind::AxialDrag => each!(|quad| quad.along_axis() * -quad.lost_at_rate()),
            FieldKind::Damping => {
                each!(|quad| quad.along_axis() * -quad.lost_by_share(quad.strength()))
            }
            FieldKind::Air { component_only, .. } => each!(|quad| quad.air(component_only)),
            FieldKind::Turbulence { frequency } => each!(|quad| {
                let draw = |row: usize| {
                    derive(particles[row].seed ^ self.salt, (ages[row].0 * frequency) as u32)
                };
                quad.push(any_way(quad.rows.map(draw)))
            }),
            FieldKind::CurlNoise { .. } => {
                let Some(curl) = &self.curl else { return };
                each!(|quad| quad.push(curl.at(quad.offset, site.time.at(quad.rows))))
            }
        }
    }

    #[inline(always)]
    fn each(
        &self,
        site: &Site,
        subjects: &mut Subjects,
        rows: &[u16],
        change: impl Fn(&Quad) -> Vec3x4,
    ) {
        // Slices of one known length need only one bounds check.
        let len = subjects.velocities.len();
        let (positions, steps) = (&subjects.positions[..len], &subjects.dt[..len]);
        let velocities = &mut *subjects.velocities;
        let mut work = inlined(
            #[inline(always)]
            |rows: Four| {
                let before = Vec3x4::gather(rows, |row| velocities[row].0);
                let offset = Vec3x4::gather(rows, |row| positions[row].0) - site.centre.at(rows);
                let dt = gather(rows, |row| steps[row]);
                let mut quad =
                    Quad { site, rows, offset, velocity: before, dt, weight: f32x4::ONE };
                let scale = site.scale.as_ref().map(|scale| scale.at(rows));
                if let Some(scale) = scale {
                    (quad.offset, quad.velocity) = (offset * (1.0 / scale), before * (1.0 / scale));
                }
                let mut acts = dt.simd_ne(f32x4::ZERO);
                if !self.is_even {
                    acts &= self.weigh(&mut quad);
                }
                let change = change(&quad);
                let after =
                    (before + scale.map_or(change, |scale| change * scale)).or(acts, before);
                (0..4).for_each(|lane| velocities[rows[lane]].0 = after.lane(lane));
            },
        );
        // Rows that are known to be neighbours are loaded and stored together.
        let dense = if rows.len() == len { len / 4 } else { 0 };
        for first in (0..dense).map(|nth| nth * 4) {
            work([first, first + 1, first + 2, first + 3]);
        }
        for some in rows[dense * 4..].chunks(4) {
            let row = |lane: usize| usize::from(some[lane.min(some.len() - 1)]);
            work([row(0), row(1), row(2), row(3)]);
        }
    }

    /// Sets the weights, and returns a mask of those that are in range.
    #[inline(always)]
    fn weigh(&self, quad: &mut Quad) -> f32x4 {
        let numbers = &quad.site.numbers;
        let (distance, range) =
            (quad.offset.length(), numbers.range.as_ref().map(|range| range.at(quad.rows)));
        if self.attenuates {
            let beyond = (distance - self.inner_range).fast_max(f32x4::ZERO);
            let nearness = match range {
                Some(range) => {
                    1.0 - beyond / (range - self.inner_range).fast_max(f32x4::splat(1e-30))
                }
                None => 1.0 / (1.0 + beyond),
            };
            quad.weight =
                power(nearness.fast_max(f32x4::splat(1e-30)), numbers.attenuation.at(quad.rows));
        }
        if self.decay != 0.0 {
            let metres = match self.kind {
                FieldKind::Directional => quad.offset.dot(quad.axis()).abs(),
                _ => distance,
            };
            quad.weight *= (metres * -self.decay).exp();
        }
        if self.floor != 0.0 {
            quad.weight = self.floor + quad.weight * (1.0 - self.floor);
        }
        range.map_or(!f32x4::ZERO, |range| distance.simd_lt(range))
    }
}

/// Only a closure that is an argument can have attributes.
#[inline(always)]
fn inlined<F: FnMut(Four)>(work: F) -> F {
    work
}

/// The usual exponents are spared the logarithm. A lane's result never depends on its neighbours'.
#[inline(always)]
fn power(base: f32x4, exponent: f32x4) -> f32x4 {
    let (is_first, is_second) = (exponent.simd_eq(f32x4::ONE), exponent.simd_eq(f32x4::splat(2.0)));
    let usual = is_first.select(base, base * base);
    if (is_first | is_second).all() {
        return usual;
    }
    (is_first | is_second).select(usual, (base.ln() * exponent).exp())
}

/// A unit vector for each seed, spread evenly over all directions.
#[inline(always)]
fn any_way(seeds: [u32; 4]) -> Vec3x4 {
    let [up, around] = [0, !0].map(|salt| f32x4::from(seeds.map(|seed| uniform(seed, salt))));
    let (y, (sine, cosine)) = (1.0 - 2.0 * up, (around * TAU).sin_cos());
    let radius = (1.0 - y * y).sqrt();
    Vec3x4 { x: radius * cosine, y, z: radius * sine }
}
