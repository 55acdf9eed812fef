//! The display types that are quads.

use cinder_effect::{Action, Crop, EdgeFade, Event, Facing, Flare, Look, Motion, Scalar};
use glam::Vec3;

use super::{Translator, term::Term};
use crate::oni::grammar::{DisplayType, Flag, Setting};

/// The width of the ramp that stands for a step from 1 down to 0, which `EdgeFade` lacks.
const NEARLY_A_STEP: f32 = 1e-4;

impl Translator<'_> {
    pub(super) fn quad(&mut self, display: DisplayType) -> Look {
        let (mut width, mut height) = (self.width(), self.height());
        let mut roll = self.number(self.source.setting(Setting::Rotation));
        // The picture's up is clockwise from the heading in Oni, and anticlockwise in the model.
        if display == DisplayType::RotatedSprite {
            if height.is_none() {
                width = self.drawn_each_step("size", width);
            }
            height = Some(-height.unwrap_or(width.clone()));
        } else {
            roll = -roll;
        }
        let (pivot, crop) = self.crop();
        Look {
            facing: match display {
                DisplayType::RotatedSprite => Facing::Heading,
                DisplayType::Beam => Facing::Beam,
                DisplayType::Arrow => Facing::Fixed { right: Vec3::Y, up: Vec3::Z },
                DisplayType::Flat => Facing::Fixed { right: Vec3::X, up: Vec3::Z },
                DisplayType::Discus => Facing::Fixed { right: Vec3::Y, up: Vec3::X },
                _ => Facing::Camera,
            },
            size: width.into(),
            height: height.map(Scalar::from),
            pivot: (pivot, 0.0),
            crop,
            roll: roll.into(),
            edge_fade: self.quad_edge_fade(display),
            flare: self.flare(),
            ..Look::default()
        }
    }

    /// Lets several readings share one draw.
    fn drawn_each_step(&mut self, name: &str, value: Term) -> Term {
        if !value.is_random() {
            return value;
        }
        let name = self.own_variable(&format!("drawn_{name}"), value.clone().into());
        let update = self.class.on.entry(Event::Update).or_default();
        update.push(Action::Set(name.clone(), value.into()));
        Term::name(&name)
    }

    /// What `XOffset`, `XShorten` and `Chop` do. A constant offset is a pivot, which costs less.
    fn crop(&mut self) -> (f32, Option<Crop>) {
        let one = || Term::from(1.0);
        let mut offset = self.number(self.source.setting(Setting::XOffset));
        let mut shorten = self.number(self.source.setting(Setting::XShorten));
        if !shorten.is(0.0) {
            offset = self.drawn_each_step("offset", offset);
            shorten = self.drawn_each_step("shortening", shorten);
        }
        let chop_time = self.chop_time();
        let chopped = chop_time.clone().choose(one() - Term::name("remaining") / chop_time, 0.0);
        let left = (one() - &offset) / 2.0 * &shorten;
        let right = (one() + &offset) / 2.0 * &shorten + (one() - shorten) * chopped.at_least(0.0);
        let (pivot, slide) = match offset / 2.0 {
            Term::Constant(slide) => (0.0 - slide, Scalar::ZERO),
            slide => (0.0, slide.into()),
        };
        let crop = Crop { left: left.into(), right: right.into(), slide };
        (pivot, (crop != Crop::default()).then_some(crop))
    }

    fn quad_edge_fade(&mut self, display: DisplayType) -> Option<EdgeFade> {
        // With neither axes nor a velocity there is nothing to be edge-on.
        let has_axis = self.class.oriented || self.class.motion != Motion::Still;
        let fade = self.edge_fade().filter(|_| has_axis)?;
        let Some(&at) = self.source.flags.get(&Flag::OneSidedEdgeFade) else { return Some(fade) };
        Some(match display {
            DisplayType::Beam => {
                self.unsupported(at, "OneSidedEdgeFade", "on a beam", "it fades from both ends");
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
