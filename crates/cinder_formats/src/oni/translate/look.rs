//! Appearance: what every display type shares, and those that are not quads.

use cinder_effect::{Blend, Decal, EdgeFade, Look, Motion, Repeat, Ribbon, RibbonAxes, Scalar};

use super::{TICKS_PER_SECOND, Translator, term::Term};
use crate::oni::{
    document::ParticleClass,
    grammar::{DisplayType, Flag, Keyword, Setting},
    texture::TextureFlag,
};

/// Whether the class has a look: Oni draws nothing of a type that lacks the state that it needs.
pub(super) fn is_drawn(source: &ParticleClass) -> bool {
    use DisplayType::*;
    // The head of a contrail is drawn as the end of its children's ribbon.
    let is_link = source.has(Flag::HasContrailData) && source.headed_chains().next().is_none();
    !source.has(Flag::Invisible)
        && match source.display().0 {
            Sprite | Geometry => true,
            RotatedSprite | Beam => {
                source.has(Flag::HasOrientation) || source.has(Flag::HasVelocity)
            }
            Arrow | Flat | Discus => source.has(Flag::HasOrientation),
            Contrail => is_link,
            OrientedContrail => is_link && source.has(Flag::HasOrientation),
            Vector => source.has(Flag::HasVelocity),
            Decal => source.has(Flag::HasDecalState),
        }
}

pub(in crate::oni) fn needs_texture(source: &ParticleClass) -> bool {
    is_drawn(source) && !matches!(source.display().0, DisplayType::Geometry | DisplayType::Vector)
}

impl Translator<'_> {
    pub(super) fn look(&mut self) {
        use DisplayType::*;
        let source = self.source;
        if !is_drawn(source) {
            return;
        }
        let (display, at) = source.display();
        let mut look = match display {
            Geometry => return self.replaced(at, "Geometry", "it is not drawn"),
            Vector => self.line(at),
            Decal => self.decal(),
            Contrail => self.ribbon(RibbonAxes::Path),
            OrientedContrail => self.ribbon(RibbonAxes::Particle),
            Sprite | RotatedSprite | Beam | Arrow | Flat | Discus => self.quad(display),
        };
        if let Some(&at) = source.flags.get(&Flag::DrawAsSky) {
            self.replaced(at, "DrawAsSky", "it takes no fog, but shows with no sky in view");
            look.fog = false;
        }
        let tint = source.setting(Setting::Tint);
        if tint.value.name().is_some() {
            self.unsupported_settings(&[Flag::UseSpecialTint], &[]);
        }
        look.color = self.color(tint);
        look.alpha = self.number_or(source.setting(Setting::Alpha), 1.0).into();
        if self.texture.has(TextureFlag::AdditiveBlend) {
            look.blend = Blend::Add;
        }
        self.add_pictures(&mut look);
        self.class.look = Some(look);
    }

    fn line(&mut self, at: usize) -> Look {
        self.unsupported_settings(&[Flag::FadeOutOnEdge, Flag::LensFlare], &[]);
        if self.class.oriented {
            let instead = "the line runs along the particle's +Y";
            self.replaced_when(at, "Vector", "with `HasOrientation`", instead);
        }
        let seconds = self.number_or(self.source.setting(Setting::Scale), 1.0);
        let size = (seconds * Term::name("velocity.length")).into();
        Look { line: Some(1.0), size, ..Look::default() }
    }

    fn ribbon(&mut self, axes: RibbonAxes) -> Look {
        self.unsupported_settings(&[Flag::LensFlare], &[]);
        let longest = self.constant(Setting::MaxContrailDistance, 0.0) / 10.0;
        let ribbon = Ribbon {
            axes,
            repeat: Repeat::Every(1.0),
            // This is the parent's to say, so the linker sets it.
            to_emitter: false,
            longest: (longest > 0.0).then_some(longest),
            ..Ribbon::default()
        };
        let edge_fade = self.edge_fade().map(|fade| EdgeFade { one_sided: false, ..fade });
        Look { ribbon: Some(ribbon), size: self.width().into(), edge_fade, ..Look::default() }
    }

    fn decal(&mut self) -> Look {
        self.unsupported_settings(&[Flag::FadeOutOnEdge, Flag::LensFlare], &[]);
        let wrap = self.constant(Setting::DecalWrapAngle, 60.0);
        if wrap > Decal::MAX_WRAP {
            let at = self.source.setting(Setting::DecalWrapAngle).at;
            let case = format!("above {}", Decal::MAX_WRAP);
            self.replaced_when(at, "DecalWrapAngle", &case, "it folds that far");
        }
        let decal = Decal {
            wrap: wrap.clamp(0.0, Decal::MAX_WRAP),
            reach: 1.0,
            slant: 66.0,
            limit: self.constant(Setting::MaxDecals, 100.0).max(1.0) as u32,
            fade: self.seconds(Setting::DecalFadeFrames, 60.0),
        };
        let (width, height) = (self.width(), self.height());
        Look {
            decal: Some(decal),
            size: self.drawn_at_birth("width", width),
            height: height.map(|height| self.drawn_at_birth("height", height)),
            roll: Scalar::Between(0.0, 360.0),
            lit: self.source.has(Flag::DecalFullBrightness).then_some(false),
            ..Look::default()
        }
    }

    /// A decal is cut to its size once.
    fn drawn_at_birth(&mut self, name: &str, side: Term) -> Scalar {
        if side.is_random() { Term::name(&self.own_variable(name, side.into())) } else { side }
            .into()
    }

    /// The full width in metres, from Oni's half extent.
    pub(super) fn width(&mut self) -> Term {
        let width = self.number_or(self.source.setting(Setting::Scale), 1.0) / 5.0;
        if self.source.has(Flag::ScaleToVelocity) && self.class.motion != Motion::Still {
            return width * (Term::name("velocity.length") * 10.0 + 1.0);
        }
        width
    }

    /// The full height, if it has one of its own.
    pub(super) fn height(&mut self) -> Option<Term> {
        (self.source.has(Flag::UseSeparateYScale))
            .then(|| self.number_or(self.source.setting(Setting::YScale), 1.0) / 5.0)
    }

    pub(super) fn edge_fade(&mut self) -> Option<EdgeFade> {
        self.source.has(Flag::FadeOutOnEdge).then(|| EdgeFade {
            gone: self.constant(Setting::EdgeFadeMin, 0.0),
            full: self.constant(Setting::EdgeFadeMax, 0.0),
            one_sided: self.source.has(Flag::OneSidedEdgeFade),
        })
    }

    /// A setting for which the model has only a plain number.
    pub(super) fn constant(&mut self, setting: Setting, default: f32) -> f32 {
        let field = self.source.setting(setting);
        if let Term::Constant(number) = self.number_or(field, default) {
            return number;
        }
        self.replaced_when(field.at, setting.name(), "that varies", &format!("{default} is used"));
        default
    }

    /// From a setting that counts ticks.
    pub(super) fn seconds(&mut self, setting: Setting, default: f32) -> f32 {
        self.constant(setting, default).max(0.0) / TICKS_PER_SECOND
    }
}
