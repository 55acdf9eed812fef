//! What one look does for one camera, whatever its form.

use bevy::prelude::*;
use cinder_effect::{Look, View, ramp};

use super::Sink;
use crate::{
    eye::Eye,
    indoors::Indoors,
    instance::{self, Instance, ON_TOP, Texel, pack_shares, pack_size, pack_tint, texel},
    seen::{Seen, Source},
    sort::tie_break,
    styles::Style,
};

pub(super) const SHEET_TEXELS: usize = 3;
/// Four corners of two texels.
pub(super) const PATCH_TEXELS: usize = 8;

/// A camera, and its view of the rooms if they hide anything.
pub(crate) type Viewer<'a> = (&'a Eye, Option<&'a Indoors<'a>>);

#[derive(Clone, Copy)]
pub(crate) struct Brush<'a> {
    pub look: &'a Look,
    pub style: Style,
    pub eye: &'a Eye,
    /// `None` unless rooms may hide it.
    pub(super) indoors: Option<&'a Indoors<'a>>,
    /// How much larger than the world it is drawn, if it is in a first-person view.
    zoom: Option<f32>,
    /// [`ON_TOP`] or 0.
    pub(super) flags: u32,
}

impl<'a> Brush<'a> {
    pub fn new(look: &'a Look, style: Style, (eye, indoors): Viewer<'a>) -> Self {
        let zoom = eye.first_person_zoom.filter(|_| look.view == View::FirstPerson);
        let is_on_top = !look.depth_test || zoom.is_some() || look.view == View::Screen;
        let indoors = indoors.filter(|_| Indoors::hides(look));
        Self { look, style, eye, indoors, zoom, flags: if is_on_top { ON_TOP } else { 0 } }
    }

    pub(super) fn with_flags(self, flags: u32) -> Self {
        Self { flags: self.flags | flags, ..self }
    }

    /// Whether it is drawn after all that is in the world.
    pub fn is_overlay(&self) -> bool {
        let is_flare = self.look.flare.as_ref().is_some_and(|flare| !flare.ghosts_only);
        is_flare || self.zoom.is_some() || self.look.view == View::Screen
    }

    /// Calls `pack` with each particle that the camera may show, and its row.
    #[inline(always)]
    pub(super) fn each(&self, source: &Source, mut pack: impl FnMut(usize, Seen)) {
        for (row, particle) in source.particles.iter().enumerate() {
            if self.eye.shows(particle.slot(), self.look.view) {
                let seen = source.read(row);
                pack(row, Seen { axes: seen.axes.filter(|_| !self.look.along_velocity), ..seen });
            }
        }
    }

    /// Moves, sizes and fades a particle as its distance and its view ask. Returns the metres in a
    /// unit of its look.
    #[inline(always)]
    pub(super) fn fit(&self, seen: &mut Seen) -> f32 {
        let (look, eye) = (self.look, self.eye);
        if look.view == View::Screen {
            seen.position = eye.point_at(Vec2::ZERO);
        }
        let depth = eye.depth(seen.position);
        let screen = || eye.height_at(depth) / self.zoom();
        let mut unit = match (look.size_in_pixels, look.view) {
            (true, _) => screen() / eye.pixels,
            (false, View::Screen) => screen(),
            (false, _) => 1.0,
        };
        if let Some(most) = look.max_screen_size {
            unit = unit.min(most * screen() / seen.size.abs().max_element());
        }
        if let Some((gone, whole)) = look.near_fade {
            seen.tint.w *= ramp(gone, whole, -depth);
        }
        seen.size *= unit;
        unit * seen.scale
    }

    /// Fades what is seen by a face, given that face's normal.
    #[inline(always)]
    pub(super) fn fade_face(&self, seen: &mut Seen, normal: impl FnOnce(&Seen) -> Vec3A) {
        if let Some(fade) = &self.look.edge_fade {
            seen.tint.w *= fade.share(normal(seen).dot(self.eye.seen_from(seen.position)));
        }
    }

    /// Fades what is seen by its length, given the unit vector along that.
    #[inline(always)]
    pub(super) fn fade_length(&self, seen: &mut Seen, along: Vec3A) {
        if let Some(fade) = &self.look.edge_fade {
            seen.tint.w *= fade.share(1.0 - along.dot(self.eye.seen_from(seen.position)).abs());
        }
    }

    /// The metres that a particle streaks over, which never reach back past its birth.
    #[inline(always)]
    pub(super) fn streak(&self, seen: &Seen) -> f32 {
        if self.look.stretch > 0.0 {
            seen.velocity.length() * self.look.stretch.min(seen.age)
        } else {
            0.0
        }
    }

    #[inline(always)]
    pub(super) fn zoom(&self) -> f32 {
        self.zoom.unwrap_or(1.0)
    }

    /// Where the camera must draw a point, to show it as the look's view would.
    #[inline(always)]
    pub(super) fn point(&self, point: Vec3A) -> Vec3A {
        match self.zoom {
            Some(_) => self.eye.position + self.vector(point - self.eye.position),
            None => point,
        }
    }

    #[inline(always)]
    fn vector(&self, vector: Vec3A) -> Vec3A {
        let back = self.eye.back;
        self.zoom.map_or(vector, |zoom| vector * zoom + back * (back.dot(vector) * (1.0 - zoom)))
    }

    /// Whether a ball that is at a drawn [`point`](Self::point) can be seen.
    #[inline(always)]
    pub(super) fn sees(&self, seen: &Seen, centre: Vec3A, radius: f32) -> bool {
        self.eye.sees(centre, radius * self.zoom().max(1.0))
            && self.indoors.is_none_or(|it| it.sees(centre, radius, seen.particle.slot()))
    }

    /// The share of its next frame that a particle shows.
    #[inline(always)]
    pub(super) fn frame_blend(&self, seen: &Seen) -> f32 {
        if self.look.blend_frames { seen.frame - f32::from(seen.frame as u16) } else { 0.0 }
    }

    /// Adds an instance whose `form`, and whatever that needs, is filled in.
    #[inline(always)]
    pub(super) fn push(&self, seen: &Seen, centre: Vec3A, own: Instance, sink: &mut Sink) {
        let instance = Instance {
            position: centre.into(),
            tint: pack_tint(seen.tint),
            form: own.form | self.flags,
            sprite: self.style.sprite(seen.frame),
            ..own
        };
        let depth = self.eye.depth(centre) + self.look.sort_bias;
        sink.push(instance, depth, tie_break(seen.age, seen.particle.seed()));
    }

    /// Adds a quad or a mesh with these axes, at a drawn [`point`](Self::point).
    #[inline(always)]
    pub(super) fn push_sheet(
        &self,
        seen: &Seen,
        centre: Vec3A,
        [x, y, z]: [Vec3A; 3],
        sink: &mut Sink,
    ) {
        let first = sink.add_extras::<SHEET_TEXELS>([
            texel(self.vector(x), self.frame_blend(seen)),
            texel(self.vector(y), seen.life()),
            texel(self.vector(z), seen.age),
        ]);
        let own = Instance { form: instance::sheet(first), roll: seen.random(), ..default() };
        self.push(seen, centre, own, sink);
    }

    /// Adds a patch whose second pair of corners is `stride` texels after its `first`.
    #[inline(always)]
    pub(super) fn push_patch(
        &self,
        seen: &Seen,
        centre: Vec3A,
        (first, stride): (u32, usize),
        sink: &mut Sink,
    ) {
        let size = pack_size(vec2(self.frame_blend(seen), f32::from(seen.random()) / 65536.0));
        let own = Instance { form: instance::patch(first), roll: stride as u16, size, ..default() };
        self.push(seen, centre, own, sink);
    }

    /// Adds a patch of one tint, given the place of each corner by its `u` and `v`.
    #[inline(always)]
    pub(super) fn push_corners(
        &self,
        seen: &Seen,
        centre: Vec3A,
        us: [f32; 2],
        place: impl Fn(Vec2) -> Vec3A,
        sink: &mut Sink,
    ) {
        let uvs = [0.0, 1.0].map(|v| us.map(|u| vec2(u, v)));
        let [[first, _], _] = uvs
            .map(|row| row.map(|uv| sink.add_extras(self.corner(seen, place(uv), uv, seen.tint))));
        self.push_patch(seen, centre, (first, PATCH_TEXELS / 2), sink);
    }

    /// One corner of a patch.
    #[inline(always)]
    pub(super) fn corner(&self, seen: &Seen, point: Vec3A, uv: Vec2, tint: Vec4) -> [Texel; 2] {
        let [red_green, blue_alpha] = pack_tint(tint);
        let shares = pack_shares(Vec2::new(uv.x, seen.life()));
        [texel(self.point(point), uv.y), [red_green, blue_alpha, shares, seen.age.to_bits()]]
    }
}
