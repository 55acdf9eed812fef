//! A class's options. They come before its variables are declared, since they cannot read those.

use cinder_effect::{Action, Detail, FlyBy, Scalar};

use super::{Translator, lifetime};
use crate::oni::{
    document::Value,
    grammar::{Flag, Setting},
};

impl Translator<'_> {
    /// Those that a decal has too.
    pub(super) fn options(&mut self) {
        let source = self.source;
        self.class.lifetime = lifetime(self.number(source.setting(Setting::Lifetime)));
        // Each flag leaves the class out at one level of detail.
        if source.has(Flag::DisableLevel1) {
            self.class.detail = Detail::High;
        } else if source.has(Flag::DisableLevel0) {
            self.class.detail = Detail::Medium;
        }
        if source.has(Flag::DieOnCutscene) {
            self.class.on.insert("Cutscene".into(), vec![Action::Die]);
        } else if source.has(Flag::ExpireOnCutscene) {
            self.class.on.insert("Cutscene".into(), vec![Action::LiveFor(Scalar::ZERO)]);
        }
    }

    /// Those that deal with characters and other particles.
    pub(super) fn game_options(&mut self) {
        let source = self.source;
        let radius = |setting| match source.setting(setting).value {
            Value::Number(units) if units > 0.0 => Some(units / 10.0),
            _ => None,
        };
        self.class.owned = source.has(Flag::HasDamageOwner);
        self.class.rides_link = source.has(Flag::LockPositionToLink);
        if source.has(Flag::CollideWithChars) {
            self.class.hit_radius = radius(Setting::CollisionRadius).unwrap_or(0.0);
        }
        let hints =
            [("dodge_radius", Setting::AIDodgeRadius), ("alert_radius", Setting::AIAlertRadius)];
        self.class.hints = (hints.into_iter())
            .filter_map(|(hint, setting)| Some((hint.to_owned(), radius(setting)?)))
            .collect();
        let sound = self.sound(source.setting(Setting::FlyBySoundName));
        self.class.fly_by = sound.map(|sound| FlyBy { sound, ..FlyBy::default() });
    }
}
