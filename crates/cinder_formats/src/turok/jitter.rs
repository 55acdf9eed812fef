//! A particle's colours, and their random shift in hue, saturation and brightness.

use cinder_effect::{ColorValue, Rgba, Scalar, Variable};
use glam::Vec3;

use super::{keys::Key, translate::Translation};

const JITTERS: [Key; 3] = [Key::HueRandom, Key::SaturationRandom, Key::BrightnessRandom];
/// Colours are listed for this many shifts on each side of none, and mixed in between.
const SHIFTS: i8 = 4;

impl Translation<'_> {
    /// What the picture's white and its black become.
    pub fn colors(&mut self) -> (ColorValue, Rgba) {
        let white = self.definition.vector(Key::WhiteColor);
        let black = self.definition.vector(Key::BlackColor);
        let Some(key) = self.first_on(&JITTERS) else {
            return (opaque(white).into(), opaque(black));
        };
        if black != Vec3::ZERO {
            self.warn(Some(key), " on `blackColor`", "only `whiteColor` varies");
        }
        let reach = Vec3::from(JITTERS.map(|key| self.definition.number(key) / 510.0));
        let shifted = (-SHIFTS..=SHIFTS).map(|step| {
            let shift = reach * f32::from(step) / f32::from(SHIFTS);
            opaque(from_hsv(to_hsv(white) + shift)).into()
        });
        let drawn = ColorValue::Mix(shifted.collect(), Scalar::Between(0.0, 1.0));
        self.class.variables.push(Variable::Color("tint".to_owned(), drawn));
        (ColorValue::Variable("tint".to_owned()), opaque(black))
    }
}

fn opaque(rgb: Vec3) -> Rgba {
    Rgba(rgb.max(Vec3::ZERO).extend(1.0).to_array())
}

/// Hue, saturation and value, each from 0 to 1.
fn to_hsv(rgb: Vec3) -> Vec3 {
    let rgb = rgb.clamp(Vec3::ZERO, Vec3::ONE);
    let value = rgb.max_element();
    let chroma = value - rgb.min_element();
    if chroma == 0.0 {
        return Vec3::new(0.0, 0.0, value);
    }
    let peak = rgb.max_position();
    let sixths = 2.0 * peak as f32 + (rgb[(peak + 1) % 3] - rgb[(peak + 2) % 3]) / chroma;
    Vec3::new(sixths / 6.0, chroma / value, value)
}

fn from_hsv(hsv: Vec3) -> Vec3 {
    let (saturation, value) = (hsv.y.clamp(0.0, 1.0), hsv.z.clamp(0.0, 1.0));
    Vec3::new(5.0, 3.0, 1.0).map(|phase| {
        let sixths = (phase + 6.0 * hsv.x).rem_euclid(6.0);
        value * (1.0 - saturation * sixths.min(4.0 - sixths).clamp(0.0, 1.0))
    })
}
