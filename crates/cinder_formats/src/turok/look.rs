//! How a particle is drawn.

use cinder_effect::{Action, Event, Facing, Look, Mirror, Scalar, View};

use super::{
    animation::Playback,
    document::Dialect,
    frames::Frames,
    keys::Key,
    quantity::{FRAMES_PER_SECOND, Span, UNIT, formula},
    translate::Translation,
};

/// The game's units that one texel covers at a `scale` of 1.
const TEXEL: f32 = 0.02;
/// The game's units in the height of the screen, for `bFullScreen`.
const SCREEN_HEIGHT: f32 = 240.0;
/// Metres from the camera at which `visibilityType` 1 is gone, and at which it is whole.
const NEAR_FADE: (f32, f32) = (1.0, 10.0);
/// The sort bias that puts a particle in front of the others.
const IN_FRONT: f32 = 1000.0;
/// The variables for a drawn roll and spin that child effects follow.
const ROLL: &str = "roll";
const SPIN: &str = "spin";

impl Translation<'_> {
    pub fn add_look(&mut self) {
        let (definition, companions) = (self.definition, self.companions);
        let frames = companions.frames(definition);
        // Animation and scale can end even a particle that is not drawn.
        let frame = self.animate(frames.map_or(0, |frames| frames.sizes.len()));
        let scale = self.scale();
        let hidden = self.definition.choice(Key::DrawType) == 6
            || self.definition.choice(Key::VisibilityType) == 3
            || self.playback() == Playback::Unseen;
        self.class.look = frames.filter(|_| !hidden).map(|frames| self.look(frames, frame, &scale));
        // A particle that is not drawn may still glare.
        if let Some(flare) =
            definition.flare_name().and_then(|it| companions.flares[it.text].clone())
        {
            let unseen = Look { size: Scalar::ZERO, alpha: self.fade(), ..Look::default() };
            self.class.look.get_or_insert(unseen).flare = Some(flare);
        }
    }

    /// Degrees anticlockwise at birth, and for each second.
    fn roll(&self) -> [Span; 2] {
        let anticlockwise = |base, companion, times: f32| {
            self.definition.span(base, companion).map(|turn| -turn.to_degrees() * times)
        };
        [
            anticlockwise(Key::RotationOffset, Key::RotationOffsetRandom, 1.0),
            anticlockwise(Key::RotationSpeed, Key::RotationSpeedRandom, FRAMES_PER_SECOND),
        ]
    }

    /// The same as terms for formulas, which the look then uses too.
    pub fn shared_roll(&mut self) -> [String; 2] {
        let [roll, spin] = self.roll();
        [self.term(ROLL, roll), self.term(SPIN, spin)]
    }

    fn look(&mut self, frames: &Frames, frame: Option<String>, scale: &str) -> Look {
        let definition = self.definition;
        let sizes = &frames.sizes[..if frame.is_some() { frames.sizes.len() } else { 1 }];
        if let Some(frame) = &frame
            && sizes.iter().any(|size| *size != sizes[0])
        {
            let shown = self.variable("shown", Scalar::ZERO);
            let index = formula(format!("Floor({frame}) % {}", sizes.len()));
            self.on(Event::Create, [Action::Set(shown.clone(), index.clone())]);
            self.on(Event::Update, [Action::Set(shown, index)]);
        }
        let on_screen = definition.flag(Key::FullScreen);
        let unit = if on_screen { SCREEN_HEIGHT.recip() } else { UNIT };
        let [width, height] = [0, 1].map(|axis| {
            let texels: Vec<_> = sizes.iter().map(|size| size[axis]).collect();
            formula(format!("{} * {scale}", side(&texels, 0, unit)))
        });
        let value =
            |name, span: Span| if self.has_variable(name) { formula(name) } else { span.scalar() };
        let [roll, spin] = self.roll();
        Look {
            picture: frames.picture.clone(),
            flipbook: frames.flipbook.clone(),
            blend_frames: frame.is_some() && definition.flag(Key::CrossFade),
            frame: frame.map(formula).or((frames.sizes.len() > 1).then_some(Scalar::ZERO)),
            mirror: if definition.flag(Key::TextureWrapMirrorWidth) {
                Mirror::Both
            } else {
                Mirror::None
            },
            view: match (on_screen, definition.any(&[Key::WeaponView, Key::MuzzleEffect])) {
                (true, _) => View::Screen,
                (false, true) => View::FirstPerson,
                (false, false) => View::World,
            },
            facing: self.facing(),
            height: (height != width).then_some(height),
            size: width,
            offset: [Key::RotationPivotX, Key::RotationPivotY]
                .map(|key| definition.number(key) * unit)
                .into(),
            raise: (
                if definition.choice(Key::DrawType) == 2 { unit } else { 0.0 },
                if definition.flag(Key::OffsetFromFloor) { 0.5 } else { 0.0 },
            ),
            roll: value(ROLL, roll),
            spin: value(SPIN, spin),
            alpha: self.fade(),
            near_fade: (definition.choice(Key::VisibilityType) == 1 && !on_screen)
                .then_some(NEAR_FADE),
            depth_test: definition.flag(Key::DepthBuffer),
            sort_bias: if definition.flag(Key::DrawOnBottom) { IN_FRONT } else { 0.0 },
            ..Look::default()
        }
    }

    fn facing(&self) -> Facing {
        match self.definition.choice(Key::DrawType) {
            _ if self.definition.flag(Key::FullScreen) => Facing::Camera,
            1 | 2 => Facing::Flat,
            4 => Facing::Normal,
            5 => Facing::Upright,
            _ => Facing::Camera,
        }
    }

    fn fade(&self) -> Scalar {
        if self.definition.flag(Key::MuzzleEffect) {
            return Scalar::ONE;
        }
        let [rise, fall] =
            [Key::FadeInTime, Key::FadeOutTime].map(|key| self.definition.number(key));
        let rising = (rise > 0.0).then(|| format!("{FRAMES_PER_SECOND} * age / {rise}"));
        let falling = (fall > 0.0).then(|| {
            let fall = fall + f32::from(self.dialect == Dialect::Early);
            // The fade ends with `lifeTime`, a quarter of a frame before the particle does.
            format!("({FRAMES_PER_SECOND} * remaining - 0.25) / {fall}")
        });
        match (rising, falling) {
            (Some(rising), Some(falling)) => formula(format!("Min({rising}, {falling})")),
            (rising, falling) => rising.or(falling).map_or(Scalar::ONE, formula),
        }
    }
}

/// A formula for the side of picture `shown`, given the sides of those from `first` on. It halves
/// the list, so that it stays shallow.
fn side(texels: &[i32], first: usize, unit: f32) -> String {
    if texels.iter().all(|side| *side == texels[0]) {
        return (texels[0] as f32 * (TEXEL * unit)).to_string();
    }
    let (early, late) = texels.split_at(texels.len() / 2);
    let middle = first + early.len();
    format!("If(shown < {middle}, {}, {})", side(early, first, unit), side(late, middle, unit))
}
