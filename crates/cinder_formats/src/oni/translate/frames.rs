//! Texture animation.

use cinder_effect::{Action, Flipbook, Look, Scalar};

use super::{TICKS_PER_SECOND, Translator, term::Term};
use crate::oni::{grammar::Flag, texture::TextureFlag};

impl Translator<'_> {
    pub(super) fn add_pictures(&mut self, look: &mut Look) {
        if self.is_animated() {
            look.flipbook = Flipbook::Pictures(self.frames().cloned().collect());
            look.frame = Some(self.frame().into());
        } else {
            look.picture = self.texture.frames.first().cloned();
        }
    }

    fn is_animated(&self) -> bool {
        self.texture.frames.len() > 1
    }

    /// The pictures of one period of the animation.
    fn frames(&self) -> impl Iterator<Item = &String> {
        let frames = &self.texture.frames;
        let plays_back = self.texture.has(TextureFlag::AnimBackToBack);
        frames.iter().chain(frames[1..frames.len() - 1].iter().rev().filter(move |_| plays_back))
    }

    fn frame(&mut self) -> Term {
        let ticks_per_frame = self.texture.ticks_per_frame.max(1.0);
        let mut frame = Term::from(0.0);
        if !self.texture.has(TextureFlag::AnimIgnoreGlobalTime) {
            let has_own_clock = self.source.has(Flag::HasTextureTick);
            let mut clock = Term::name(if has_own_clock { "age" } else { "game.time" });
            let start = self.free_name("texture_start");
            if self.class.variables.iter().any(|variable| variable.name() == start) {
                clock = clock - Term::name(&start);
            }
            frame = clock * (TICKS_PER_SECOND / ticks_per_frame);
        }
        if let Some((phase, _)) = self.texture_phase() {
            frame = frame + Term::name(&phase);
        }
        if self.texture.has(TextureFlag::AnimRandom) {
            // A hash of the frame's number, so that the choice holds until the next is due.
            let noise = Term::call("Sin", [Term::call("Floor", [frame]) * 12.9898]) * 437.585;
            frame = Term::call("Fract", [noise]) * self.frames().count() as f32;
        }
        frame
    }

    /// The variable that holds the random phase, in frames, and a draw of it.
    pub(super) fn texture_phase(&mut self) -> Option<(String, Scalar)> {
        let has_phase = self.source.has(Flag::HasTextureStartTick)
            && self.texture.has(TextureFlag::AnimUseLocalTime);
        (has_phase && self.is_animated()).then(|| {
            let draw = Scalar::from(Term::random(0.0, self.frames().count() as f32));
            (self.own_variable("texture_phase", draw.clone()), draw)
        })
    }

    /// Makes the texture's clock read `tick` now.
    pub(super) fn set_texture_clock(&mut self, tick: Term) -> Option<Action> {
        (self.source.has(Flag::HasTextureTick) && self.is_animated()).then(|| {
            let start = Term::name("age") - tick / TICKS_PER_SECOND;
            Action::Set(self.own_variable("texture_start", Scalar::ZERO), start.into())
        })
    }
}
