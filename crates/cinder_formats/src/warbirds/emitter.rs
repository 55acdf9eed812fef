//! An `EMITTER` block, as written.

use cinder_effect::Blend;
use glam::Vec3;

use super::{
    parser::{Parser, Statement},
    scanner::Parsed,
    values::{Name, set},
};

/// In feet, seconds and radians, with +Z up.
#[derive(Default)]
pub(super) struct Emitter {
    pub name: Name,
    pub on: bool,
    pub kind: Kind,
    pub shape: Shape,
    /// Half the shape's extent along each axis.
    pub params: Vec3,
    /// Turns the shape, and nothing else.
    pub matrix_rows: [Vec3; 3],
    pub position: Vec3,
    pub velocity: Vec3,
    pub variance: f32,
    /// The share of the velocity that is left after a second.
    pub dampen: f32,
    pub angular_velocity: Vec3,
    pub angular_variance: f32,
    pub angular_dampen: f32,
    /// The most alive at once in a stream, or the count of a burst.
    pub particles: u32,
    /// `RATE`: the seconds between births or bursts.
    pub interval: f32,
    pub life: f32,
    /// Life used up each second.
    pub decay: f32,
    pub size: f32,
    pub growth: f32,
    /// Whether sizes are in feet, and not in pixels.
    pub autosize: bool,
    pub uses_palette: bool,
    pub palette: Option<Name>,
    pub palette_start: u8,
    pub palette_end: u8,
    pub palette_rate: f32,
    pub color: [f32; 4],
    pub fade: bool,
    pub self_illumination: f32,
    pub blend: Blend,
    pub texture: Option<Name>,
    pub grid: (u32, u32),
    pub random_image: bool,
    pub image: f32,
    pub frame_rate: f32,
    /// Where `PALMODE` is written, for a warning.
    pub palette_mode_at: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Kind {
    #[default]
    Stream,
    Burst,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Shape {
    #[default]
    Point,
    Sphere,
    Box,
}

const SHAPES: &[(&str, Shape)] =
    &[("POINT", Shape::Point), ("SPHERE", Shape::Sphere), ("BOX", Shape::Box)];

const STATEMENTS: &[Statement<Emitter>] = &[
    ("ON", |_, e| set(&mut e.on, true)),
    ("OFF", |_, e| set(&mut e.on, false)),
    ("TYPE", |p, e| p.choice(&mut e.kind, &[("STREAM", Kind::Stream), ("BURST", Kind::Burst)])),
    ("EMITSHAPE", |p, e| p.choice(&mut e.shape, SHAPES)),
    ("PARAMS", |p, e| set(&mut e.params, p.vector()?)),
    ("POSITION", |p, e| set(&mut e.position, p.vector()?)),
    ("VELOCITY", |p, e| set(&mut e.velocity, p.vector()?)),
    ("ANGVELOCITY", |p, e| set(&mut e.angular_velocity, p.vector()?)),
    ("VARIANCE", |p, e| set(&mut e.variance, p.number()?)),
    ("ANGVARIANCE", |p, e| set(&mut e.angular_variance, p.number()?)),
    ("DAMPEN", |p, e| set(&mut e.dampen, p.amount()?)),
    ("ANGDAMPEN", |p, e| set(&mut e.angular_dampen, p.amount()?)),
    ("PARTICLES", |p, e| set(&mut e.particles, p.amount()? as u32)),
    ("RATE", |p, e| set(&mut e.interval, p.amount()?)),
    ("LIFE", |p, e| set(&mut e.life, p.amount()?)),
    ("DECAY", |p, e| set(&mut e.decay, p.amount()?)),
    ("SIZE", |p, e| set(&mut e.size, p.number()?)),
    ("GROWTH", |p, e| set(&mut e.growth, p.number()?)),
    ("AUTOSIZE", |_, e| set(&mut e.autosize, true)),
    ("PALMODE", |p, e| {
        e.palette_mode_at = p.keyword.at;
        p.choice(&mut e.uses_palette, &[("LINEAR", true), ("OFF", false)])
    }),
    ("PALETTE", |p, e| set(&mut e.palette, Some(p.name()?))),
    ("PALSTART", |p, e| set(&mut e.palette_start, p.palette_index()?)),
    ("PALEND", |p, e| set(&mut e.palette_end, p.palette_index()?)),
    ("PALRATE", |p, e| set(&mut e.palette_rate, p.number()?)),
    ("COLOR", |p, e| set(&mut e.color, p.color(1.0)?)),
    ("FADE", |_, e| set(&mut e.fade, true)),
    ("SELFILLUMSCALE", |p, e| set(&mut e.self_illumination, p.number()?)),
    ("ALPHA", |p, _| p.choice(&mut (), &[("MODULATE", ())])),
    ("BLEND", |p, e| p.choice(&mut e.blend, &[("BLEND", Blend::Alpha), ("ADD", Blend::Add)])),
    ("SHAPE", |p, _| p.choice(&mut (), &[("PANEL", ())])),
    ("PANEL", |p, e| set(&mut e.grid, p.grid()?)),
    ("TEXTURE", |p, e| set(&mut e.texture, Some(p.name()?))),
    ("RANDIMAGE", |_, e| set(&mut e.random_image, true)),
    ("IMAGE", |p, e| set(&mut e.image, p.number()?)),
    ("FRAMERATE", |p, e| set(&mut e.frame_rate, p.number()?)),
    ("MATRIX", |p, e| {
        let row = p.index("a matrix row", 2)?;
        set(&mut e.matrix_rows[usize::from(row)], p.vector()?)
    }),
];

impl Emitter {
    /// Reads its name and its block.
    pub fn parse(parser: &mut Parser) -> Parsed<Self> {
        let defaults = Self {
            name: parser.name()?,
            matrix_rows: Vec3::AXES,
            dampen: 1.0,
            angular_dampen: 1.0,
            particles: 1,
            interval: 1.0,
            life: 1.0,
            decay: 1.0,
            size: 1.0,
            palette_end: u8::MAX,
            palette_rate: 256.0,
            color: [1.0; 4],
            grid: (1, 1),
            ..Self::default()
        };
        parser.block(defaults, STATEMENTS)
    }

    /// In seconds; infinite with no decay, and 0 if no particle is made.
    pub fn lifetime(&self) -> f32 {
        if self.life == 0.0 { 0.0 } else { self.life / self.decay }
    }
}
