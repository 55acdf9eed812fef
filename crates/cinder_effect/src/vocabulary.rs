//! The names and functions that an effect's formulas may use.

use cinder_formula::{BinaryOp, Expr};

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
        /// `time`: seconds since the player was spawned or last started, or since the class's
        /// [origin](crate::Origin).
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
        /// `generation`: how many splits lie between it and a particle that was emitted.
        Generation = "generation",
        /// `hit.normal.x`: at a hit, the surface's unit normal, on the particle's side; elsewhere 0.
        NormalX = "hit.normal.x",
        /// `hit.normal.y`
        NormalY = "hit.normal.y",
        /// `hit.normal.z`
        NormalZ = "hit.normal.z",
        /// `hit.speed`: at a hit, the speed into the surface in m/s; elsewhere 0.
        HitSpeed = "hit.speed",
        /// `hit.wall`: at a hit on something solid, 1; else 0.
        HitWall = "hit.wall",
        /// `hit.character`: the same for a character.
        HitCharacter = "hit.character",
        /// `hit.breakable`: at a hit, 1 if the collider is breakable; else 0.
        HitBreakable = "hit.breakable",
        /// `hit.bloodless`: at a hit, 1 if the collider is bloodless; else 0.
        HitBloodless = "hit.bloodless",
        /// `velocity.ahead`: the part of the velocity along the particle's heading, in m/s.
        SpeedAhead = "velocity.ahead",
        /// `target.found`: 1 if it has a [target](crate::Class::seek); else 0.
        TargetFound = "target.found",
        /// `target.distance`: metres to that; 0 with none.
        TargetDistance = "target.distance",
        /// `to_target.x`: the way to it, in metres on world axes; 0 with none.
        ToTargetX = "to_target.x",
        /// `to_target.y`
        ToTargetY = "to_target.y",
        /// `to_target.z`
        ToTargetZ = "to_target.z",
        /// `hero.x`: metres in the world, of the character that the game is played as. If the game has
        /// named none, the particle's player stands in.
        HeroX = "hero.x",
        /// `hero.y`
        HeroY = "hero.y",
        /// `hero.z`
        HeroZ = "hero.z",
        /// `hero.distance`: metres to that.
        HeroDistance = "hero.distance",
        /// `hero.found`: 1 if the game has named one; else 0.
        HeroFound = "hero.found",
        /// `game.time`: seconds since the simulation began, the same for all players.
        GameTime = "game.time",
        /// `is.hidden`: 1 after `Hide`; else 0.
        IsHidden = "is.hidden",
        /// `is.fading`: 1 after `FadeOut`; else 0.
        IsFading = "is.fading",
        /// `is.stuck`: 1 after `Stick`; else 0.
        IsStuck = "is.stuck",
        /// `is.underwater`: 1 in a collider of water; else 0.
        IsUnderwater = "is.underwater",
    }
}

/// `hit.surface == 'metal'`, or the same with `!=`: the one use of text in an effect's formulas.
///
/// Outside a hit, the surface is the one that the player was played at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SurfaceTest<'a> {
    /// The name of the surface.
    pub name: &'a str,
    /// Whether the test is `==`.
    pub equal: bool,
}

impl<'a> SurfaceTest<'a> {
    /// How formulas name the surface.
    pub const SUBJECT: &'static str = "hit.surface";

    /// The test that `expr` is, if it is one.
    pub fn of(expr: &'a Expr) -> Option<Self> {
        let Expr::Binary(op @ (BinaryOp::Equal | BinaryOp::NotEqual), sides) = expr else {
            return None;
        };
        let ([Expr::Name(subject), Expr::Text(name)] | [Expr::Text(name), Expr::Name(subject)]) =
            &**sides
        else {
            return None;
        };
        (subject == Self::SUBJECT).then_some(Self { name, equal: *op == BinaryOp::Equal })
    }
}

spelled! {
    /// A function in a formula.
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
        /// `NewestAge(0)`: seconds since the class's emitter at this place last made a particle;
        /// infinite if it has made none since it was switched on.
        NewestAge = "NewestAge",
        /// `NewestDistance(0)`: metres to that particle; 0 if there is none, or it has died.
        NewestDistance = "NewestDistance",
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
            | Self::Cos
            | Self::NewestAge
            | Self::NewestDistance => 1,
            Self::Random | Self::Bell | Self::Min | Self::Max | Self::Pow => 2,
            Self::Clamp | Self::If | Self::Mix => 3,
        }
    }
}
