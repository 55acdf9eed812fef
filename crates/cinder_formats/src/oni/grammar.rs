//! Every keyword: its XML spelling, which is the variant's name, and its number in the binary form.

/// A set of keywords.
pub(super) trait Keyword: Copy + 'static {
    const ALL: &[Self];

    fn name(self) -> &'static str;
    fn id(self) -> u32;

    fn names() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|word| word.name())
    }

    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|word| word.name().eq_ignore_ascii_case(name))
    }

    fn with_id(id: u32) -> Option<Self> {
        Self::ALL.iter().copied().find(|word| word.id() == id)
    }

    /// The keywords of a word of flags, for a set whose ids are bit positions.
    fn set_in(bits: u64) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |flag| bits >> flag.id() & 1 == 1)
    }
}

/// Declares a set of keywords, and optionally a method that gives a detail of each.
macro_rules! keywords {
    ($(#[$doc:meta])* $set:ident { $($word:ident = $id:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(in crate::oni) enum $set { $($word = $id),* }

        impl Keyword for $set {
            const ALL: &[Self] = &[$(Self::$word),*];

            fn name(self) -> &'static str {
                match self { $(Self::$word => stringify!($word)),* }
            }

            fn id(self) -> u32 {
                self as u32
            }
        }
    };
    ($(#[$doc:meta])* $set:ident, $method:ident -> $detail:ty {
        $($word:ident = $id:literal => $value:expr),* $(,)?
    }) => {
        keywords! { $(#[$doc])* $set { $($word = $id),* } }

        impl $set {
            pub fn $method(self) -> $detail {
                match self { $(Self::$word => $value),* }
            }
        }
    };
}
pub(super) use keywords;

keywords! {
    /// A class flag, by its bit; the second word of flags starts at 32.
    Flag {
        Decorative = 0, UseSeparateYScale = 3, SpriteMode0 = 5, SpriteMode1 = 6, SpriteMode2 = 7,
        Geometry = 8, CollideWithWalls = 9, CollideWithChars = 10, ScaleToVelocity = 11,
        HasVelocity = 12, HasOrientation = 13, HasPositionOffset = 14, HasAttachmentMatrix = 15,
        HasUnknown = 16, HasDecalState = 17, HasTextureStartTick = 18, HasTextureTick = 19,
        HasDamageOwner = 20, HasContrailData = 21, HasLensFlareState = 22, HasAttractor = 23,
        HasCollisionCache = 24,
        UseSpecialTint = 32, DontAttractThroughWalls = 33, ExpireOnCutscene = 35,
        DieOnCutscene = 36, DisableLevel0 = 37, DisableLevel1 = 38, DrawAsSky = 52,
        DecalFullBrightness = 53, Decal = 55, InitiallyHidden = 56, Invisible = 57,
        FadeOutOnEdge = 58, Vector = 59, LockPositionToLink = 60, IsContrailEmitter = 61,
        LensFlare = 62, OneSidedEdgeFade = 63,
    }
}

keywords! {
    /// The sprite modes, then the three types that are flags.
    DisplayType {
        Sprite = 0, RotatedSprite = 1, Beam = 2, Arrow = 3, Flat = 4, OrientedContrail = 5,
        Contrail = 6, Discus = 7, Geometry = 8, Vector = 9, Decal = 10,
    }
}

keywords! { DetailLevel { Never = 0, Medium = 1, Low = 3 } }

keywords! {
    AttractorTarget {
        None = 0, Link = 1, Class = 2, Tag = 3, Characters = 4, Hostiles = 5, EmittedTowards = 6,
        ParentAttractor = 7, AllCharacters = 8,
    }
}

keywords! { AttractorSelector { Distance = 0, Angle = 1 } }

/// How a [`Setting`] is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Storage {
    Value,
    Float,
    Short,
    /// Text in a field of this many bytes.
    Name(usize),
    Target,
    Selector,
}

keywords! {
    /// A setting of a class, by its offset in the binary body, with its XML section.
    Setting, layout -> (&'static str, Storage) {
        Lifetime = 0x060 => ("Options", Storage::Value),
        CollisionRadius = 0x07C => ("Options", Storage::Value),
        AIDodgeRadius = 0x098 => ("Options", Storage::Float),
        AIAlertRadius = 0x09C => ("Options", Storage::Float),
        FlyBySoundName = 0x0A0 => ("Options", Storage::Name(16)),
        Scale = 0x0B0 => ("Appearance", Storage::Value),
        YScale = 0x0CC => ("Appearance", Storage::Value),
        Rotation = 0x0E8 => ("Appearance", Storage::Value),
        Alpha = 0x104 => ("Appearance", Storage::Value),
        TexGeom = 0x120 => ("Appearance", Storage::Name(32)),
        XOffset = 0x140 => ("Appearance", Storage::Value),
        XShorten = 0x15C => ("Appearance", Storage::Value),
        Tint = 0x178 => ("Appearance", Storage::Value),
        EdgeFadeMin = 0x194 => ("Appearance", Storage::Value),
        EdgeFadeMax = 0x1B0 => ("Appearance", Storage::Value),
        MaxContrailDistance = 0x1CC => ("Appearance", Storage::Value),
        LensFlareDistance = 0x1E8 => ("Appearance", Storage::Value),
        LensFlareFadeInFrames = 0x204 => ("Appearance", Storage::Short),
        LensFlareFadeOutFrames = 0x206 => ("Appearance", Storage::Short),
        MaxDecals = 0x208 => ("Appearance", Storage::Short),
        DecalFadeFrames = 0x20A => ("Appearance", Storage::Short),
        DecalWrapAngle = 0x20C => ("Appearance", Storage::Value),
        Target = 0x228 => ("Attractor", Storage::Target),
        Selector = 0x22C => ("Attractor", Storage::Selector),
        Class = 0x234 => ("Attractor", Storage::Name(64)),
        MaxDistance = 0x274 => ("Attractor", Storage::Value),
        MaxAngle = 0x290 => ("Attractor", Storage::Value),
        AngleSelectMin = 0x2AC => ("Attractor", Storage::Value),
        AngleSelectMax = 0x2C8 => ("Attractor", Storage::Value),
        AngleSelectWeight = 0x2E4 => ("Attractor", Storage::Value),
    }
}

keywords! { VariableKind { Float = 2, Color = 8, PingPongState = 0x1000 } }

keywords! {
    /// By its bit.
    EmitterFlag {
        InitiallyOn = 0, IncreaseParticleCount = 1, TurnOffAtTreshold = 2,
        EmitWithParentVelocity = 4, Unknown0020 = 5, OrientToVelocity = 6, InheritTint = 7,
        OnePerAttractor = 8, AtLeastOne = 9, CycleAttractors = 10,
    }
}

/// A keyword that takes parameters, one letter each: `v` for the name of a variable that is
/// written, `n` for any other name, and `x` for a value.
pub(super) trait Verb: Keyword {
    fn parameters(self) -> &'static str;
}

macro_rules! verbs {
    ($set:ident { $($word:ident = $id:literal $parameters:literal),* $(,)? }) => {
        keywords! { $set { $($word = $id),* } }

        impl Verb for $set {
            fn parameters(self) -> &'static str {
                match self { $(Self::$word => $parameters),* }
            }
        }
    };
}

verbs! {
    RateKind {
        Continous = 0 "x", Random = 1 "xx", Instant = 2 "", Distance = 3 "x", Attractor = 4 "xx",
    }
}

verbs! {
    PositionKind {
        Point = 0 "", Line = 1 "x", Circle = 2 "xx", Sphere = 3 "xx", Offset = 4 "xxx",
        Cylinder = 5 "xxx", BodySurface = 6 "x", BodyBones = 7 "x",
    }
}

verbs! {
    DirectionKind {
        Straight = 0 "", Random = 1 "", Cone = 2 "xx", Ring = 3 "xx", Offset = 4 "xxx",
        Inaccurate = 5 "xxx", Attractor = 6 "",
    }
}

verbs! { SpeedKind { Uniform = 0 "x", Stratified = 1 "xx" } }

keywords! {
    Orientation {
        LocalPosX = 0, LocalNegX = 1, LocalPosY = 2, LocalNegY = 3, LocalPosZ = 4, LocalNegZ = 5,
        WorldPosX = 6, WorldNegX = 7, WorldPosY = 8, WorldNegY = 9, WorldPosZ = 10, WorldNegZ = 11,
        Velocity = 12, ReverseVelocity = 13, TowardsEmitter = 14, AwayFromEmitter = 15,
    }
}

keywords! {
    EventKind {
        Update = 0, Pulse = 1, Start = 2, Stop = 3, BackgroundFxStart = 4, BackgroundFxStop = 5,
        HitWall = 6, HitCharacter = 7, Lifetime = 8, Explode = 9, BrokenLink = 10, Create = 11,
        Die = 12, NewAttractor = 13, DelayStart = 14, DelayStop = 15,
    }
}

verbs! {
    ActionKind {
        AnimateLinear = 0 "vx", AnimateAccelerated = 1 "vvx", AnimateRandom = 2 "vxxx",
        AnimatePingPong = 3 "vvxxx", AnimateLoop = 4 "vxxx", AnimateToValue = 5 "vxx",
        ColorInterpolate = 6 "vxxx",
        FadeOut = 8 "x", EnableAtTime = 9 "xx", DisableAtTime = 10 "xx", Die = 11 "",
        SetLifetime = 12 "x",
        EmitActivate = 13 "x", EmitDeactivate = 14 "x", EmitParticles = 15 "xx",
        ChangeClass = 16 "x", KillLastEmitted = 17 "x", ExplodeLastEmitted = 18 "x",
        AmbientSound = 20 "n", EndAmbientSound = 21 "", XXSoundVolume = 22 "",
        ImpulseSound = 23 "n",
        DamageChar = 26 "xxxxxx", DamageBlast = 27 "xxxxxxxx", Explode = 28 "",
        DamageEnvironment = 29 "x", GlassCharge = 30 "xx", Stop = 31 "",
        RotateX = 33 "xxx", RotateY = 34 "xxx", RotateZ = 35 "xxx",
        FindAttractor = 37 "x", AttractGravity = 38 "xxx", AttractHoming = 39 "xxx",
        AttractSpring = 40 "xxx",
        MoveLine = 47 "", MoveGravity = 48 "x", MoveSpiral = 49 "vxx", MoveResistance = 50 "xx",
        MoveDrift = 51 "xxxxxxx", SetVelocity = 52 "xxx", SpiralTangent = 53 "xxx",
        KillBeyondPoint = 54 "xx",
        CollisionEffect = 55 "nxxx", StickToWall = 56 "", Bounce = 57 "xx", XXXCreateDecal = 58 "",
        Chop = 59 "", ImpactEffect = 60 "nx",
        Show = 62 "", Hide = 63 "", SetTextureTick = 64 "x", RandomTextureFrame = 65 "",
        SetVariable = 70 "vx", RecalculateAll = 71 "", EnableAbove = 72 "xxx",
        EnableBelow = 73 "xxx", EnableNow = 74 "x", DisableNow = 75 "x",
        SuperBallTrigger = 77 "xx", StopIfBreakable = 78 "", AvoidWalls = 79 "vvvvvxxx",
        RandomSwirl = 80 "vxxx", FloatAbovePlayer = 81 "x", StopIfSlow = 82 "x",
        SuperParticle = 83 "vxxxx", StopLink = 84 "", CheckLink = 85 "", BreakLink = 86 "",
    }
}
