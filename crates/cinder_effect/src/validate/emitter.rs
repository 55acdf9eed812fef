//! Checks emitters.

use super::{
    Checked, MAX_EMITTERS, at, check_amount, check_finite, check_name, check_vector, each, require,
    scope::Scope,
};
use crate::{Axis, Direction, Emitter, Link, Rate, Scalar, Shape, Start};

impl<'a> Scope<'a> {
    pub fn emitters(&mut self, emitters: &'a [Emitter]) -> Checked {
        require(emitters.len() <= MAX_EMITTERS, || format!("more than {MAX_EMITTERS} emitters"))?;
        each(emitters, |emitter| {
            self.firing(emitter)?;
            self.birth(emitter)?;
            self.locals.clear();
            Ok(())
        })
    }

    /// Those of an `Emit` action, which have no time of their own.
    pub fn emitters_fired_once(&mut self, emitters: &'a [Emitter]) -> Checked {
        self.emitters(emitters)?;
        each(emitters, |emitter| {
            let timing = [
                ("start", emitter.start != Start::default()),
                ("rate", emitter.rate != Rate::Once && emitter.rate != Emitter::default().rate),
                ("delay", emitter.delay != 0.0),
                ("active", emitter.active != Scalar::ONE),
                ("firings", emitter.firings.is_some()),
                ("duration", emitter.duration.is_some()),
            ];
            timing.into_iter().try_for_each(|(field, is_set)| {
                at(
                    field,
                    require(!is_set, || {
                        format!("`Emit` fires once, at once, so it has no `{field}`")
                    }),
                )
            })
        })
    }

    fn firing(&self, emitter: &Emitter) -> Checked {
        at("class", self.class_name(&emitter.class))?;
        if let Rate::PerSecond(value) | Rate::PerMetre(value) | Rate::Every(value) = &emitter.rate {
            at("rate", at(0, self.amount(value)))?;
        }
        if let Rate::When(condition) = &emitter.rate {
            at("rate", at(0, self.scalar(condition)))?;
        }
        if let Link::Newest(index) = emitter.link {
            at("link", self.emitter_index(index))?;
        }
        let has_candidates =
            emitter.targets.is_none() || self.host.is_some_and(|it| it.seek.is_some());
        at("targets", require(has_candidates, || "this needs a host with a `seek`".into()))?;
        if let Some(seconds) = emitter.duration {
            at("duration", self.time(&seconds.into()))?;
        }
        at("delay", check_amount(emitter.delay))?;
        at("active", self.scalar(&emitter.active))?;
        at("chance", self.amount(&emitter.chance))?;
        at("count", self.amount(&emitter.count))
    }

    fn birth(&mut self, emitter: &'a Emitter) -> Checked {
        let locals = each(&emitter.locals, |(name, value)| {
            at(0, check_name(name))?;
            at(1, self.scalar(value))?;
            self.locals.insert(name);
            Ok(())
        });
        at("locals", locals)?;
        at("shape", self.shape(&emitter.shape))?;
        if let Some(matrix) = emitter.shape_matrix {
            at("shape_matrix", each(matrix.to_cols_array(), check_finite))?;
        }
        at("offset", self.scalars(&emitter.offset))?;
        at("lift", self.scalar(&emitter.lift))?;
        at("direction", self.direction(&emitter.direction))?;
        at("speed", self.scalar(&emitter.speed))?;
        at("scatter", self.scalar(&emitter.scatter))?;
        at("inherit_velocity", check_finite(emitter.inherit_velocity))?;
        if let Some((y, z)) = emitter.orientation {
            at("orientation", each([y, z], check_axis))?;
        }
        at("set", each(&emitter.set, |variable| self.variable(variable)))
    }

    fn shape(&self, shape: &Shape) -> Checked {
        match shape {
            Shape::Point | Shape::Mesh(_) => Ok(()),
            Shape::Body(_, out) => at(1, self.scalar(out)),
            Shape::Ring { inner, outer } => {
                at("inner", self.scalar(inner))?;
                at("outer", self.scalar(outer))
            }
            Shape::Cylinder { radius, height } | Shape::Cone { radius, height } => {
                at("radius", self.scalar(radius))?;
                at("height", self.scalar(height))
            }
            Shape::Line(size)
            | Shape::Sphere(size)
            | Shape::Shell(size)
            | Shape::Disc(size)
            | Shape::Circle(size) => self.scalars([size]),
            Shape::Box(x, y, z) => self.scalars([x, y, z]),
        }
    }

    fn direction(&self, direction: &Direction) -> Checked {
        match direction {
            Direction::Up | Direction::Any | Direction::Outward | Direction::Target => Ok(()),
            Direction::Cone { degrees } => at("degrees", self.scalar(degrees)),
            Direction::Tilt { degrees, azimuth } => {
                at("degrees", self.scalar(degrees))?;
                at("azimuth", self.scalar(azimuth))
            }
            Direction::Toward(x, y, z) | Direction::Vector(x, y, z) => self.scalars([x, y, z]),
        }
    }
}

fn check_axis(axis: Axis) -> Checked {
    match axis {
        Axis::Host(vector) | Axis::World(vector) => at(0, check_vector(vector)),
        Axis::Forward | Axis::Backward | Axis::Outward | Axis::Inward => Ok(()),
        Axis::Normal | Axis::Reflected => Ok(()),
    }
}
