//! A particle's colours, and their random shift in hue, saturation and brightness.

use cinder_effect::{Class, ColorValue, Rgba, Scalar, Variable};
use glam::{Vec3, Vec3Swizzles};

use super::{keys::Key, translate::Translation};

const JITTERS: [Key; 3] = [Key::HueRandom, Key::SaturationRandom, Key::BrightnessRandom];
/// Colours are listed for this many shifts on each side of none, and mixed in between.
const SHIFTS: i8 = 4;
/// The variable for a colour that is drawn at birth.
const TINT: &str = "tint";

impl Translation<'_> {
    /// Gives the look of `class` what its picture's white and black become. Green blood swaps red and
    /// green in both.
    pub fn paint(&self, mut class: Class, is_green: bool) -> Class {
        let Some(look) = class.look.as_mut().filter(|look| look.size != Scalar::ZERO) else {
            return class;
        };
        let [white, black] = [Key::WhiteColor, Key::BlackColor]
            .map(|key| self.definition.vector(key))
            .map(|color| if is_green { color.yxz() } else { color });
        (look.color, look.dark_color) = (opaque(white).into(), opaque(black));
        if self.definition.any(&JITTERS) {
            let reach = Vec3::from(JITTERS.map(|key| self.definition.number(key) / 510.0));
            let shifted = (-SHIFTS..=SHIFTS).map(|step| {
                let shift = reach * f32::from(step) / f32::from(SHIFTS);
                opaque(from_hsv(to_hsv(white) + shift)).into()
            });
            let drawn = ColorValue::Mix(shifted.collect(), Scalar::Between(0.0, 1.0));
            class.variables.push(Variable::Color(TINT.to_owned(), drawn));
            look.color = ColorValue::Variable(TINT.to_owned());
        }
        class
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
