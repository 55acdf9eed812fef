//! Appearance: what every display type shares, and those that are not quads.

use cinder_effect::{
    Blend, Decal, EdgeFade, Look, MeshLook, Model, Motion, Repeat, Ribbon, RibbonAxes, Scalar,
    Variable,
};

use super::{TICKS_PER_SECOND, Translator, speed, term::Term};
use crate::oni::{
    document::ParticleClass,
    grammar::{DisplayType, Flag, Keyword, Setting},
    texture::TextureFlag,
};

/// Whether the class has a look: Oni draws nothing of a type that lacks the state that it needs.
pub(in crate::oni) fn is_drawn(source: &ParticleClass) -> bool {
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

impl Translator<'_> {
    pub(super) fn look(&mut self) {
        use DisplayType::*;
        let source = self.source;
        if !is_drawn(source) {
            return;
        }
        let display = source.display().0;
        let mut look = match display {
            Geometry => self.mesh(),
            Vector => self.line(),
            Decal => self.decal(),
            Contrail => self.ribbon(RibbonAxes::Path),
            OrientedContrail => self.ribbon(RibbonAxes::Particle),
            Sprite | RotatedSprite | Beam | Arrow | Flat | Discus => self.quad(display),
        };
        look.fog = !source.has(Flag::DrawAsSky);
        if display != Geometry {
            look.color = self.color(source.setting(Setting::Tint));
        }
        look.alpha = self.number_or(source.setting(Setting::Alpha), 1.0).into();
        if self.texture.has(TextureFlag::AdditiveBlend) {
            look.blend = Blend::Add;
        }
        self.add_pictures(&mut look);
        self.class.look = Some(look);
    }

    /// Warns of each of these flags that is set.
    fn lacks(&mut self, flags: &[Flag]) {
        let case = format!("with `{}`", self.source.display().0.name());
        for flag in flags {
            if let Some(&at) = self.source.flags.get(flag) {
                self.unsupported(at, flag.name(), &case, "it is drawn without");
            }
        }
    }

    fn mesh(&mut self) -> Look {
        self.lacks(&[Flag::LensFlare]);
        // A file is in Oni's units. The cube that stands in for one is as wide as a sprite would be.
        let (model, size) = match &self.companions.mesh {
            Some(path) => (Model::File(path.clone()), self.width() / 2.0),
            None => (Model::Cube, self.width()),
        };
        Look {
            mesh: Some(MeshLook { model, ..MeshLook::default() }),
            size: size.into(),
            edge_fade: self.edge_fade(),
            ..Look::default()
        }
    }

    fn line(&mut self) -> Look {
        self.lacks(&[Flag::FadeOutOnEdge, Flag::LensFlare]);
        let seconds = self.number_or(self.source.setting(Setting::Scale), 1.0);
        let size = (seconds * speed()).into();
        Look { line: Some(1.0), size, along_velocity: self.class.oriented, ..Look::default() }
    }

    fn ribbon(&mut self, axes: RibbonAxes) -> Look {
        self.lacks(&[Flag::LensFlare]);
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
        self.lacks(&[Flag::FadeOutOnEdge, Flag::LensFlare]);
        let wrap = self.constant(Setting::DecalWrapAngle, 60.0);
        if wrap > Decal::MAX_WRAP {
            let at = self.source.setting(Setting::DecalWrapAngle).at;
            let case = format!("above {}", Decal::MAX_WRAP);
            self.unsupported(at, "DecalWrapAngle", &case, "it folds that far");
        }
        let decal = Decal {
            wrap: wrap.clamp(0.0, Decal::MAX_WRAP),
            reach: 1.0,
            slant: 66.0,
            limit: self.constant(Setting::MaxDecals, 100.0).max(1.0) as u32,
            fade: self.seconds(Setting::DecalFadeFrames, 60.0),
        };
        let (width, height) = (self.width(), self.height());
        let width = self.drawn_at_birth("width", width);
        let height = height.map_or(width.clone(), |height| self.drawn_at_birth("height", height));
        // As the root it is a placed decal, which keeps the turn of its player.
        let roll = self.own_variable("roll", Scalar::Between(0.0, 360.0));
        self.as_root.push(Variable::Number(roll.clone(), Scalar::ZERO));
        Look {
            decal: Some(decal),
            size: (width * self.parameter("scale_x")).into(),
            height: Some((height * self.parameter("scale_y")).into()),
            roll: Term::name(&roll).into(),
            lit: self.source.has(Flag::DecalFullBrightness).then_some(false),
            ..Look::default()
        }
    }

    /// A decal is cut to its size once.
    fn drawn_at_birth(&mut self, name: &str, side: Term) -> Term {
        if side.is_random() { Term::name(&self.own_variable(name, side.into())) } else { side }
    }

    /// The full width in metres, from Oni's half extent.
    pub(super) fn width(&mut self) -> Term {
        let width = self.number_or(self.source.setting(Setting::Scale), 1.0) / 5.0;
        if self.source.has(Flag::ScaleToVelocity) && self.class.motion != Motion::Still {
            return width * (speed() * 10.0 + 1.0);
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

    /// From a setting that counts ticks.
    pub(super) fn seconds(&mut self, setting: Setting, default: f32) -> f32 {
        self.constant(setting, default).max(0.0) / TICKS_PER_SECOND
    }
}
