use bevy_reflect::Reflect;
use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::{is_default, is_one};
use crate::{Scalar, Variable};

/// A source of particles on a *host*: a player, or another particle.
///
/// Places and directions are on the host's axes, and formulas read the host's state. Each firing
/// makes `count` particles, and each of those draws its own shape, direction and speed.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Emitter {
    /// The class to emit. In a file this may also be `other.fx.ron#class`, or the path of a whole
    /// effect. Default: empty, which emits nothing.
    pub class: String,
    /// What switches it on. Default: [`Start::WithHost`].
    #[serde(skip_serializing_if = "is_default")]
    pub start: Start,
    /// When it fires. Default: 10 times a second.
    pub rate: Rate,
    /// Switches it off after this many firings. Default: no limit.
    #[serde(skip_serializing_if = "is_default")]
    pub firings: Option<u32>,
    /// Switches it off this many seconds after it was switched on. Default: no limit.
    #[serde(skip_serializing_if = "is_default")]
    pub duration: Option<f32>,
    /// The chance, from 0 to 1, that a firing yields anything. Default: 1.
    #[serde(skip_serializing_if = "is_one")]
    pub chance: Scalar,
    /// Particles for each firing; a fraction is the chance of one more. Default: 1.
    #[serde(skip_serializing_if = "is_one")]
    pub count: Scalar,
    /// Named numbers, worked out in order for each birth, that the fields below can share.
    #[serde(skip_serializing_if = "is_default")]
    pub locals: Vec<(String, Scalar)>,
    /// Where particles start. Default: [`Shape::Point`].
    #[serde(skip_serializing_if = "is_default")]
    pub shape: Shape,
    /// Stretches or turns the shape; nine numbers, column by column. Default: none.
    #[serde(skip_serializing_if = "is_default")]
    pub shape_matrix: Option<Mat3>,
    /// Moves the shape, in metres. Default: `(0, 0, 0)`.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: [Scalar; 3],
    /// Which way particles leave. Default: [`Direction::Up`].
    #[serde(skip_serializing_if = "is_default")]
    pub direction: Direction,
    /// Metres a second. Default: 1.
    #[serde(skip_serializing_if = "is_one")]
    pub speed: Scalar,
    /// Adds a velocity in any direction, of up to this share of the speed. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub scatter: Scalar,
    /// The share of the host's velocity to add. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub inherit_velocity: f32,
    /// Uses world axes, however the host is turned. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub world_axes: bool,
    /// The +Y and then the +Z of an oriented particle. Default: those of the host.
    #[serde(skip_serializing_if = "is_default")]
    pub orientation: Option<(Axis, Axis)>,
    /// Ties each particle to another. Default: [`Link::None`].
    #[serde(skip_serializing_if = "is_default")]
    pub link: Link,
    /// Replaces the starting values of the new particle's variables, where it has them.
    #[serde(skip_serializing_if = "is_default")]
    pub set: Vec<Variable>,
}

impl Emitter {
    /// An emitter of `class` with every other field at its default.
    pub fn of(class: impl Into<String>) -> Self {
        Self { class: class.into(), ..Self::default() }
    }

    /// An emitter that makes one particle of `class`, at rest, when it is switched on.
    pub fn one(class: impl Into<String>) -> Self {
        Self { rate: Rate::Once, speed: Scalar::ZERO, ..Self::of(class) }
    }

    /// Whether it switches itself off.
    pub fn ends(&self) -> bool {
        self.rate == Rate::Once
            || (self.firings.is_some() && self.rate != Rate::PerSecond(Scalar::ZERO))
            || self.duration.is_some_and(f32::is_finite)
    }
}

impl Default for Emitter {
    fn default() -> Self {
        Self {
            class: String::new(),
            start: Start::default(),
            rate: Rate::PerSecond(10.0.into()),
            firings: None,
            duration: None,
            chance: Scalar::ONE,
            count: Scalar::ONE,
            locals: Vec::new(),
            shape: Shape::default(),
            shape_matrix: None,
            offset: Default::default(),
            direction: Direction::default(),
            speed: Scalar::ONE,
            scatter: Scalar::ZERO,
            inherit_velocity: 0.0,
            world_axes: false,
            orientation: None,
            link: Link::default(),
            set: Vec::new(),
        }
    }
}

/// What switches an emitter on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Start {
    /// On a player, the `Start` event, and `Stop` switches it off. On a particle, its birth.
    #[default]
    WithHost,
    /// It is on from the outset, even on a player that waits for `Start`.
    AtOnce,
    /// Only an action.
    Manual,
}

/// When an emitter fires. Firings fall between ticks too, so spacing is even at any rate.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub enum Rate {
    /// Once, when switched on.
    Once,
    /// This many times a second, starting after one interval.
    PerSecond(Scalar),
    /// When switched on, and then after this many seconds, read anew at each firing. An interval
    /// of 0 or less means one tick.
    Every(Scalar),
}

/// Where an emitter places a particle, in metres from its host.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub enum Shape {
    /// On the host.
    #[default]
    Point,
    /// Anywhere in a ball of this radius.
    Sphere(Scalar),
    /// At this distance, in any direction.
    Shell(Scalar),
    /// Anywhere on a disc of this radius in the XZ plane.
    Disc(Scalar),
    /// At this distance, in any direction in the XZ plane.
    Circle(Scalar),
    /// Anywhere in a centred box with sides of these full lengths.
    Box(Scalar, Scalar, Scalar),
}

/// Which way an emitter sends a particle.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Direction {
    /// Along +Y.
    #[default]
    Up,
    /// Any way.
    Any,
    /// Away from the centre of the shape.
    Outward,
    /// Evenly within a cone about +Y.
    Cone {
        /// The angle from the axis to the side.
        degrees: Scalar,
    },
    /// At an exact angle from +Y.
    Tilt {
        /// The angle from +Y.
        degrees: Scalar,
        /// Degrees around +Y, from +X toward +Z.
        azimuth: Scalar,
    },
    /// Along this vector, whatever its length. A zero vector leaves the particle at rest.
    Toward(Scalar, Scalar, Scalar),
    /// Along this vector, whose length multiplies the speed.
    Vector(Scalar, Scalar, Scalar),
}

/// A direction for one of a new particle's axes.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub enum Axis {
    /// On the host's axes.
    Host(Vec3),
    /// On the world's axes.
    World(Vec3),
    /// The way it is emitted.
    Forward,
    /// Against the way it is emitted.
    Backward,
    /// From the host to the particle.
    Outward,
    /// From the particle to the host.
    Inward,
}

/// What a new particle is tied to. See [`Modifier::Spring`](crate::Modifier::Spring).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Link {
    /// Nothing.
    #[default]
    None,
    /// The particle that emitted it.
    Parent,
}
