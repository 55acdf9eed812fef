//! Appearance and texture animation.

use cinder_effect::{Action, Blend, Event, Facing, Flipbook, Look, Scalar};

use super::{Translator, term::Term};
use crate::oni::{
    document::ParticleClass,
    grammar::{DisplayType, Flag, Keyword, Setting},
    texture::TextureFlag,
};

const TICKS_PER_SECOND: f32 = 60.0;

/// The thickness in metres of the quad that stands in for a line.
const LINE_WIDTH: f32 = 0.03;

/// Whether Oni draws the class: it draws nothing of a type that lacks the state that it needs.
fn is_drawn(source: &ParticleClass) -> bool {
    use DisplayType::*;
    !source.has(Flag::Invisible)
        && match source.display().0 {
            Sprite | Geometry => true,
            RotatedSprite | Beam => {
                source.has(Flag::HasOrientation) || source.has(Flag::HasVelocity)
            }
            Arrow | Flat | Discus => source.has(Flag::HasOrientation),
            Contrail | OrientedContrail => source.has(Flag::HasContrailData),
            Vector => source.has(Flag::HasVelocity),
            Decal => source.has(Flag::HasDecalState),
        }
}

pub(in crate::oni) fn needs_texture(source: &ParticleClass) -> bool {
    use DisplayType::*;
    is_drawn(source)
        && matches!(source.display().0, Sprite | RotatedSprite | Beam | Arrow | Flat | Discus)
}

impl Translator<'_> {
    pub(super) fn look(&mut self) {
        let source = self.source;
        if !is_drawn(source) {
            return;
        }
        let (display, at) = source.display();
        let Some(facing) = self.facing(display, at) else { return };
        self.unsupported_settings(
            &[Flag::FadeOutOnEdge, Flag::LensFlare, Flag::DrawAsSky],
            &[Setting::XOffset, Setting::XShorten],
        );
        let tint = source.setting(Setting::Tint);
        if tint.value.name().is_some() {
            self.unsupported_settings(&[Flag::UseSpecialTint], &[]);
        }
        let (size, height) = self.extent(display);
        let rotation = self.number(source.setting(Setting::Rotation));
        let mut look = Look {
            facing,
            size: size.into(),
            height: height.map(Scalar::from),
            roll: match display {
                DisplayType::RotatedSprite => rotation.into(),
                DisplayType::Vector => Scalar::ZERO,
                _ => (-rotation).into(),
            },
            color: self.color(tint),
            alpha: self.number_or(source.setting(Setting::Alpha), 1.0).into(),
            blend: if self.texture.has(TextureFlag::AdditiveBlend) {
                Blend::Add
            } else {
                Blend::Alpha
            },
            ..Look::default()
        };
        if self.is_animated() {
            look.flipbook = Flipbook::Pictures(self.frames().cloned().collect());
            look.frame = Some(self.frame().into());
        } else {
            look.picture = self.texture.frames.first().cloned();
        }
        self.class.look = Some(look);
    }

    fn facing(&mut self, display: DisplayType, at: usize) -> Option<Facing> {
        use DisplayType::*;
        let (facing, instead) = match display {
            Sprite => return Some(Facing::Camera),
            RotatedSprite => return Some(Facing::Heading),
            Beam | Arrow | Discus | Vector => {
                (Some(Facing::Heading), "it is drawn flat to the screen, along its heading")
            }
            Flat => (Some(Facing::Camera), "it is drawn flat to the screen"),
            Contrail | OrientedContrail | Geometry | Decal => (None, "it is not drawn"),
        };
        self.replaced(at, display.name(), instead);
        facing
    }

    /// The full width and height in metres, from Oni's half extents.
    fn extent(&mut self, display: DisplayType) -> (Term, Option<Term>) {
        let source = self.source;
        let speed = Term::name("velocity.length");
        let scale = self.number_or(source.setting(Setting::Scale), 1.0);
        if display == DisplayType::Vector {
            return (scale * speed, Some(LINE_WIDTH.into()));
        }
        let mut size = scale / 5.0;
        if source.has(Flag::ScaleToVelocity) && source.has(Flag::HasVelocity) {
            size = size * (speed * 10.0 + 1.0);
        }
        let height = (source.has(Flag::UseSeparateYScale))
            .then(|| self.number_or(source.setting(Setting::YScale), 1.0) / 5.0);
        if display != DisplayType::RotatedSprite {
            return (size, height);
        }
        if height.is_none() && size.is_random() {
            size = self.drawn_each_step(size);
        }
        // The picture's up is clockwise from the heading in Oni, and anticlockwise in the model.
        let mirrored = -height.unwrap_or_else(|| size.clone());
        (size, Some(mirrored))
    }

    /// Lets the width and the height share one draw.
    fn drawn_each_step(&mut self, size: Term) -> Term {
        let name = self.own_variable("drawn_size", size.clone().into());
        let update = self.class.on.entry(Event::Update).or_default();
        update.push(Action::Set(name.clone(), size.into()));
        Term::name(&name)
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
            let mut clock =
                Term::name(if self.source.has(Flag::HasTextureTick) { "age" } else { "time" });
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
