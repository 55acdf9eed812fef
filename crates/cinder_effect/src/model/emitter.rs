use bevy_reflect::Reflect;
use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::{is_default, is_one};
use crate::{Scalar, Targets, Variable};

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
    /// Seconds that it waits after it is switched on. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub delay: f32,
    /// While this is 0, its time stands still. Default: 1.
    #[serde(skip_serializing_if = "is_one")]
    pub active: Scalar,
    /// Switches it off after this many firings. Default: no limit.
    #[serde(skip_serializing_if = "is_default")]
    pub firings: Option<u32>,
    /// Switches it off this many seconds after its delay. Default: no limit.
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
    /// At a hit, moves the shape this many metres off the surface. Default: 0.
    #[serde(skip_serializing_if = "is_default")]
    pub lift: Scalar,
    /// At a hit, makes a particle of an `attached` class move with what was hit. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub attach_to_hit: bool,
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
    /// The axes of its shape and direction. Default: [`Axes::Host`].
    #[serde(skip_serializing_if = "is_default")]
    pub axes: Axes,
    /// The +Y and then the +Z of an oriented particle. Default: those of the host.
    #[serde(skip_serializing_if = "is_default")]
    pub orientation: Option<(Axis, Axis)>,
    /// Keeps turning an oriented particle's +Y along its velocity. Default: `false`.
    #[serde(skip_serializing_if = "is_default")]
    pub face_velocity: bool,
    /// The targets that it gives its particles. Default: the host's own.
    #[serde(skip_serializing_if = "is_default")]
    pub targets: Option<Targets>,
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
        matches!(self.rate, Rate::Once | Rate::Rapid)
            || (self.firings.is_some() && self.keeps_firing())
            || self.duration.is_some_and(f32::is_finite)
            || self.last_keys().next().is_some()
    }

    fn keeps_firing(&self) -> bool {
        !matches!(self.rate, Rate::PerMetre(_) | Rate::When(_))
            && self.rate != Rate::PerSecond(Scalar::ZERO)
    }

    /// Those of its values that switch it off, when their keys have come to rest at 0.
    pub fn last_keys(&self) -> impl Iterator<Item = &Scalar> {
        let rate = match &self.rate {
            Rate::PerSecond(rate) | Rate::PerMetre(rate) => Some(rate),
            Rate::Once | Rate::Every(_) | Rate::When(_) | Rate::Rapid => None,
        };
        rate.into_iter().chain([&self.active]).filter(|value| value.zero_from().is_some())
    }
}

impl Default for Emitter {
    fn default() -> Self {
        Self {
            class: String::new(),
            start: Start::default(),
            rate: Rate::PerSecond(10.0.into()),
            delay: 0.0,
            active: Scalar::ONE,
            firings: None,
            duration: None,
            chance: Scalar::ONE,
            count: Scalar::ONE,
            locals: Vec::new(),
            shape: Shape::default(),
            shape_matrix: None,
            offset: Default::default(),
            lift: Scalar::ZERO,
            attach_to_hit: false,
            direction: Direction::default(),
            speed: Scalar::ONE,
            scatter: Scalar::ZERO,
            inherit_velocity: 0.0,
            axes: Axes::default(),
            orientation: None,
            face_velocity: false,
            targets: None,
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
    /// This many times for each metre that the host travels.
    PerMetre(Scalar),
    /// When switched on, and then after this many seconds, read anew at each firing. An interval
    /// of 0 or less means one tick.
    Every(Scalar),
    /// At the end of each step in which this holds.
    When(Scalar),
    /// When switched on, and then [`RAPID`](Self::RAPID) times a second. Unless `firings` is set, it
    /// switches itself off after that many, with a warning.
    Rapid,
}

impl Rate {
    /// The firings in a second of [`Rate::Rapid`].
    pub const RAPID: u32 = 6000;
}

/// Where an emitter places a particle, in metres from its host.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    /// On the host.
    #[default]
    Point,
    /// Anywhere on a centred line of this full length, along X.
    Line(Scalar),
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
    /// Anywhere between two circles in the XZ plane.
    Ring {
        /// The radius of the hole.
        inner: Scalar,
        /// The radius of the rim.
        outer: Scalar,
    },
    /// Anywhere in a centred cylinder along Y.
    Cylinder {
        /// Half its width.
        radius: Scalar,
        /// Its full length.
        height: Scalar,
    },
    /// Anywhere in a cone that opens from the host along +Y.
    Cone {
        /// Half the width of its far end.
        radius: Scalar,
        /// The distance to its far end.
        height: Scalar,
    },
    /// On the meshes that the game has given the player, as they are posed. It waits for them.
    Mesh(MeshPart),
    /// On the character colliders of the host's owner, this many metres out. A particle of an
    /// `attached` class moves with its part. With no such colliders, on the host.
    Body(BodyPart, Scalar),
}

/// Where on a body a particle starts. The emitter's +Y points away from it there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum BodyPart {
    /// On the boxes around its parts, evenly by area.
    Surface,
    /// On the longest axes of those boxes, evenly by length.
    Bones,
}

/// Where on a mesh a particle starts. All but [`MeshPart::Surface`] pick a mesh and then one of
/// its elements, each as likely as any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum MeshPart {
    /// Anywhere, evenly by area.
    Surface,
    /// On a vertex.
    Vertices,
    /// Anywhere on an edge.
    Edges,
    /// In the middle of an edge.
    EdgeCentres,
    /// Anywhere on a triangle.
    Faces,
    /// In the middle of a triangle.
    FaceCentres,
}

/// The axes of an emitter or an action. Most are named for their +Y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Axes {
    /// The host's.
    #[default]
    Host,
    /// The world's, however the host is turned.
    World,
    /// The way that the host is moving, or if it is at rest the host's.
    Velocity,
    /// The normal of its [mesh](Shape::Mesh), or else of the surface that was just hit, or else the
    /// host's.
    Normal,
    /// Upright, with -Z the way that the host is moving, as a `Transform` looks ahead. At rest, the
    /// host's.
    Ahead,
    /// Upright, with -Z toward the character that the game is played as. With none, the host's.
    AtHero,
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
    /// Toward the [target](Emitter::targets) that it is given, or with none along +Y.
    Target,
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
    /// At a hit, the surface's normal; elsewhere the host's +Y.
    Normal,
    /// At a hit, the host's heading as the surface mirrors it; elsewhere the host's +Y.
    Reflected,
}

/// What a new particle is tied to, to [ride](crate::Class::rides_link), to take for its
/// [target](crate::Seek) or to [send](crate::Action::Send) events to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Link {
    /// Nothing.
    #[default]
    None,
    /// The particle that emitted it.
    Parent,
    /// Whatever that one is linked to.
    ParentsLink,
    /// The newest particle of the host's emitter at this place. The emitter's own makes a chain.
    Newest(usize),
}
