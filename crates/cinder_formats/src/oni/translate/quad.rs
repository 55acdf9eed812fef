//! The display types that are quads.

use cinder_effect::{
    Action, EdgeFade, Event, Facing, Flare, Flipbook, Look, MAX_PICTURE_SIDE, Motion, Scalar,
};
use glam::Vec3;

use super::{Translator, term::Term};
use crate::oni::grammar::{DisplayType, Flag, Setting};

/// The width of the ramp that stands for a step from 1 down to 0, which `EdgeFade` lacks.
const NEARLY_A_STEP: f32 = 1e-4;

impl Translator<'_> {
    pub(super) fn quad(&mut self, display: DisplayType) -> Look {
        let (mut width, mut height) = (self.width(), self.height());
        let mut roll = self.number(self.source.setting(Setting::Rotation));
        let shorten = self.constant(Setting::XShorten, 0.0);
        let offset = self.constant(Setting::XOffset, 0.0);
        // The picture's up is clockwise from the heading in Oni, and anticlockwise in the model.
        let is_mirrored = display == DisplayType::RotatedSprite;
        if height.is_none() && (is_mirrored || shorten != 0.0) {
            if width.is_random() {
                width = self.drawn_each_step(width);
            }
            height = Some(width.clone());
        }
        if is_mirrored {
            height = height.map(|height| -height);
        } else {
            roll = -roll;
        }
        Look {
            flipbook: self.crop(offset, shorten),
            facing: match display {
                DisplayType::RotatedSprite => Facing::Heading,
                DisplayType::Beam => Facing::Beam,
                DisplayType::Arrow => Facing::Fixed { right: Vec3::Y, up: Vec3::Z },
                DisplayType::Flat => Facing::Fixed { right: Vec3::X, up: Vec3::Z },
                DisplayType::Discus => Facing::Fixed { right: Vec3::Y, up: Vec3::X },
                _ => Facing::Camera,
            },
            size: (width * (1.0 - shorten)).into(),
            height: height.map(Scalar::from),
            pivot: (0.0 - offset / 2.0, 0.0),
            roll: roll.into(),
            edge_fade: self.quad_edge_fade(display),
            flare: self.flare(),
            ..Look::default()
        }
    }

    /// Lets the width and the height share one draw.
    fn drawn_each_step(&mut self, size: Term) -> Term {
        let name = self.own_variable("drawn_size", size.clone().into());
        let update = self.class.on.entry(Event::Update).or_default();
        update.push(Action::Set(name.clone(), size.into()));
        Term::name(&name)
    }

    /// The part of the picture that `XShorten` leaves.
    fn crop(&mut self, offset: f32, shorten: f32) -> Flipbook {
        if shorten != 0.0 && self.is_animated() {
            let at = self.source.setting(Setting::XShorten).at;
            let instead = "the pictures are squeezed, not cut";
            self.replaced_when(at, "XShorten", "with an animated texture", instead);
        }
        let Some((width, height)) = self.texture.size.filter(|_| shorten != 0.0) else {
            return Flipbook::Whole;
        };
        let most = MAX_PICTURE_SIDE as f32;
        let texels = |share: f32| (share * width as f32).round().clamp(-most, most);
        let left = texels(shorten * (1.0 - offset) / 2.0) as i32;
        Flipbook::Rects(vec![(left, 0, texels(1.0 - shorten).max(1.0) as u32, height)])
    }

    fn quad_edge_fade(&mut self, display: DisplayType) -> Option<EdgeFade> {
        // With neither axes nor a velocity there is nothing to be edge-on.
        let has_axis = self.class.oriented || self.class.motion != Motion::Still;
        let fade = self.edge_fade().filter(|_| has_axis)?;
        let Some(&at) = self.source.flags.get(&Flag::OneSidedEdgeFade) else { return Some(fade) };
        Some(match display {
            DisplayType::Beam => {
                self.replaced_when(at, "OneSidedEdgeFade", "on a beam", "it fades from both ends");
                EdgeFade { one_sided: false, ..fade }
            }
            // Oni measures these from the axis that is opposite to the quad's normal.
            DisplayType::Flat | DisplayType::Discus => {
                let full =
                    if fade.full == fade.gone { fade.full + NEARLY_A_STEP } else { fade.full };
                EdgeFade { gone: 0.0 - fade.gone, full: 0.0 - full, one_sided: true }
            }
            _ => fade,
        })
    }

    fn flare(&mut self) -> Option<Flare> {
        self.source.has(Flag::LensFlare).then(|| {
            let fades = self.source.has(Flag::HasLensFlareState);
            let [fade_in, fade_out] =
                [Setting::LensFlareFadeInFrames, Setting::LensFlareFadeOutFrames]
                    .map(|setting| if fades { self.seconds(setting, 0.0) } else { 0.0 });
            let margin = self.constant(Setting::LensFlareDistance, 0.0).max(0.0) / 10.0;
            Flare { fade_in, fade_out, margin, ..Flare::default() }
        })
    }
}
