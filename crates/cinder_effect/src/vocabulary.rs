//! The names and functions that an effect's formulas may use.

/// Declares an enum together with the spelling of each variant in formulas.
macro_rules! spelled {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $spelling:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($(#[$variant_doc])* $variant,)* }

        impl $name {
            /// Every spelling.
            pub const NAMES: &[&str] = &[$($spelling),*];

            /// Looks one up by its spelling.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($spelling => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

spelled! {
    /// A name that needs no declaring. In an emitter, the particle meant is the host.
    Builtin {
        /// `age`: seconds since birth.
        Age = "age",
        /// `lifetime`: the age at which it expires.
        Lifetime = "lifetime",
        /// `remaining`: seconds until then.
        Remaining = "remaining",
        /// `life`: age over lifetime, from 0 to 1.
        Life = "life",
        /// `dt`: seconds in this step.
        Dt = "dt",
        /// `time`: seconds that the player has run.
        Time = "time",
        /// `position.x`: metres, in the world.
        PositionX = "position.x",
        /// `position.y`
        PositionY = "position.y",
        /// `position.z`
        PositionZ = "position.z",
        /// `velocity.x`: m/s, on world axes.
        VelocityX = "velocity.x",
        /// `velocity.y`
        VelocityY = "velocity.y",
        /// `velocity.z`
        VelocityZ = "velocity.z",
        /// `velocity.length`: the speed in m/s.
        Speed = "velocity.length",
        /// `emitter.firing`: earlier firings since the emitter was switched on; elsewhere 0.
        Firing = "emitter.firing",
        /// `emitter.index`: which particle of the firing this is, from 0; elsewhere 0.
        Index = "emitter.index",
        /// `emitter.count`: how many particles the firing makes; elsewhere 0.
        Count = "emitter.count",
    }
}

spelled! {
    /// A function of numbers.
    Function {
        /// `Random(min, max)`: a uniform draw, made anew at every reading.
        Random = "Random",
        /// `Bell(mean, deviation)`: a draw from a bell curve cut off near 3 deviations, made anew
        /// at every reading.
        Bell = "Bell",
        /// `Min(a, b)`
        Min = "Min",
        /// `Max(a, b)`
        Max = "Max",
        /// `Clamp(x, low, high)`
        Clamp = "Clamp",
        /// `If(condition, then, otherwise)`
        If = "If",
        /// `Mix(a, b, share)`: `a` at 0, `b` at 1.
        Mix = "Mix",
        /// `Abs(x)`
        Abs = "Abs",
        /// `Floor(x)`
        Floor = "Floor",
        /// `Fract(x)`: `x - Floor(x)`.
        Fract = "Fract",
        /// `Sqrt(x)`
        Sqrt = "Sqrt",
        /// `Pow(base, exponent)`
        Pow = "Pow",
        /// `Exp(x)`
        Exp = "Exp",
        /// `Sin(radians)`
        Sin = "Sin",
        /// `Cos(radians)`
        Cos = "Cos",
    }
}

impl Function {
    /// How many arguments it takes.
    pub fn arity(self) -> usize {
        match self {
            Self::Abs
            | Self::Floor
            | Self::Fract
            | Self::Sqrt
            | Self::Exp
            | Self::Sin
            | Self::Cos => 1,
            Self::Random | Self::Bell | Self::Min | Self::Max | Self::Pow => 2,
            Self::Clamp | Self::If | Self::Mix => 3,
        }
    }
}
