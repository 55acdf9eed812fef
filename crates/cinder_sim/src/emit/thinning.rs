//! Emits less at a low quality, and far from the cameras.

use bevy::prelude::*;
use cinder_effect::{Action, Class, Look, Scalar};

use super::Birth;
use crate::{ParticleClass, ParticleSettings, run::Run};

/// Those from whom [`ParticleSettings::thin_beyond`] counts. With none, nothing is far. The renderer
/// fills it from the cameras.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut)]
pub struct Viewers(pub Vec<Viewer>);

/// One of the [`Viewers`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewer {
    /// Metres, in the world.
    pub position: Vec3,
    /// How many times larger than usual its lens makes things look.
    pub zoom: f32,
}

/// A gap would show, or would last, if a particle has children, is joined to others, leaves a mark
/// or lives for ever.
pub(crate) fn is_one_of_many(class: &Class) -> bool {
    let is_joined = |look: &Look| look.ribbon.is_some() || look.line.is_some();
    class.children().next().is_none()
        && !class.actions().any(|action| matches!(action, Action::Split { .. }))
        && !class.look.as_ref().is_some_and(|look| is_joined(look) || look.is_decal())
        && class.lifetime != Scalar::FOREVER
}

#[derive(Clone, Copy)]
pub(crate) struct Thinning<'a> {
    pub settings: &'a ParticleSettings,
    pub viewers: &'a Viewers,
}

impl Thinning<'_> {
    /// Whether any particle of a class is born.
    pub fn admits(&self, class: &ParticleClass) -> bool {
        class.is_essential()
            || (class.detail <= self.settings.detail && self.settings.quality > 0.0)
    }

    pub fn applies_to(&self, class: &ParticleClass) -> bool {
        (self.settings.quality < 1.0 || self.settings.thin_beyond.is_finite())
            && class.is_one_of_many
            && !class.is_essential()
    }

    /// The share of its births that a host makes.
    pub fn share(&self, host: usize, run: &Run) -> f32 {
        let place = run.batch.positions[host].0;
        let scale = run.context.slots.scale(run.batch.particles[host].slot);
        let full_within = self.settings.thin_beyond * scale;
        let shares =
            self.viewers.iter().map(|it| full_within * it.zoom / it.position.distance(place));
        shares.reduce(f32::max).map_or(1.0, |nearest| nearest.min(1.0))
            * self.settings.quality.min(1.0)
    }
}

/// The births of a firing that are kept. They are evenly spaced over all an emitter's firings, and
/// include its very first, so a lone flash is never lost.
pub(super) struct Kept {
    pub count: u32,
    first: f64,
    stride: f64,
}

impl Kept {
    #[inline]
    pub fn all(firing: &Birth) -> Self {
        Self { count: firing.count, first: 0.0, stride: 1.0 }
    }

    pub fn share_of(firing: &Birth, share: f32) -> Self {
        let (share, count) = (f64::from(share).max(1e-9), f64::from(firing.count));
        let earlier = f64::from(firing.firing) * count;
        let (from, to) = ((earlier * share).ceil(), ((earlier + count) * share).ceil());
        Self { count: (to - from) as u32, first: from / share - earlier, stride: share.recip() }
    }

    /// The place in the firing of the `nth` that is kept.
    #[inline]
    pub fn index(&self, nth: u32) -> u32 {
        (self.first + f64::from(nth) * self.stride) as u32
    }
}
