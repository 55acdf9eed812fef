//! Turns particles into instances. A job does that for some of one class, for one camera.

mod brush;
mod ghost;
mod line;
mod mesh;
mod quad;
mod ribbon;
mod simple;
mod sink;

use cinder_effect::Ghost;

pub(crate) use brush::{Brush, Viewer};
pub(crate) use sink::{Keys, Sink};

use crate::{
    flares::Sight,
    material::{is_billboard, is_simple},
    ribbons::Skein,
    seen::Source,
};

pub(crate) struct Job<'a> {
    pub brush: Brush<'a>,
    pub work: Work<'a>,
}

pub(crate) enum Work<'a> {
    /// With a sight for each, if they are flares.
    Particles(Source<'a>, &'a [Sight]),
    /// With the radius of the mesh.
    Meshes(Source<'a>, f32),
    Ghosts(Source<'a>, &'a [Sight], &'a Ghost),
    Ribbons(&'a Skein),
}

impl Job<'_> {
    /// The most instances and texels of extras that it can write.
    pub fn room(&self) -> (usize, usize) {
        let look = self.brush.look;
        let (count, texels_each) = match &self.work {
            Work::Ribbons(skein) => return ribbon::room(look, skein),
            Work::Ghosts(source, ..) => (source.len(), 0),
            Work::Particles(source, _) if is_billboard(look) => (source.len(), 0),
            Work::Particles(source, _) if look.line.is_some() || look.crop.is_some() => {
                (source.len(), brush::PATCH_TEXELS)
            }
            Work::Particles(source, _) | Work::Meshes(source, _) => {
                (source.len(), brush::SHEET_TEXELS)
            }
        };
        (count, count * texels_each)
    }

    /// Returns how many instances it wrote.
    pub fn pack(&self, mut sink: Sink) -> usize {
        let (brush, sink) = (&self.brush, &mut sink);
        match &self.work {
            Work::Particles(source, _) if is_simple(brush.look) && source.perches.is_empty() => {
                simple::pack(brush, source, sink)
            }
            Work::Particles(source, sights) => match brush.look.line {
                Some(pixels) => brush.each(source, |_, seen| line::pack(brush, seen, pixels, sink)),
                None => brush.each(source, |row, seen| {
                    quad::pack(brush, seen, (sights.get(row), source.croppings.get(row)), sink)
                }),
            },
            Work::Meshes(source, radius) => {
                brush.each(source, |_, seen| mesh::pack(brush, seen, *radius, sink))
            }
            Work::Ghosts(source, sights, ghost) => {
                brush.each(source, |row, seen| ghost::pack(brush, seen, sights[row], ghost, sink))
            }
            Work::Ribbons(skein) => ribbon::pack(brush, skein, sink),
        }
        sink.len
    }
}
