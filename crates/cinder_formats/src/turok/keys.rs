//! The keys of a particle definition that hold one value, in both dialects.

use std::{collections::HashMap, sync::LazyLock};

/// The form of a key's value.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// A number, or a flag.
    Number,
    /// A number whose fraction is dropped.
    Whole,
    /// A whole number from 0 to this one, or one of the early dialect's words for them.
    Choice(u8, &'static [(&'static str, u8)]),
    Vector,
    Color,
    Text,
}

const RESPONSES: &[(&str, u8)] = &[("default", 0), ("destroy", 1), ("reflect", 2), ("bounce", 3)];
const DRAW_TYPES: &[(&str, u8)] =
    &[("default", 0), ("flat", 1), ("decal", 2), ("surface", 4), ("billboard", 5), ("hidden", 6)];
const ANIM_TYPES: &[(&str, u8)] =
    &[("default", 0), ("onetime", 1), ("loop", 2), ("sinwave", 3), ("drawsingleframe", 4)];

/// Declares each key with its kind, its released spelling and any early one.
macro_rules! keys {
    ($($key:ident: $kind:ident $(($($detail:expr),*))? = $($spelling:literal)|+,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(super) enum Key { $($key,)* }

        pub(super) const KEYS: &[(&str, Key)] = &[$($(($spelling, Key::$key),)+)*];

        impl Key {
            pub fn kind(self) -> Kind {
                match self {
                    $(Self::$key => Kind::$kind $(($($detail),*))?,)*
                }
            }
        }
    };
}

keys! {
    Instances: Whole = "instances",
    InstancesRandom: Whole = "instancesRandom" | "instances_randomscale",
    Restart: Number = "restart",
    LifeTime: Whole = "lifeTime",
    LifeTimeRandom: Whole = "lifeTimeRandom" | "lifetime_randomscale",
    Priority: Whole = "priority",
    Offset: Vector = "offset",
    OffsetRandom: Vector = "offsetRandom" | "offset_random",
    MuzzleOffset: Vector = "muzzleOffset",
    Translation: Vector = "translation",
    TranslationRandom: Vector = "translationRandom" | "translation_randomscale",
    TranslationRandomGlobal: Number = "translationRandomGlobal" | "translation_global_randomscale",
    ForwardSpeed: Number = "forwardSpeed" | "forward_speed",
    ForwardSpeedRandom: Number = "forwardSpeedRandom" | "forward_speed_randomscale",
    Gravity: Number = "gravity",
    GravityRandom: Number = "gravityRandomScale" | "gravity_randomscale",
    Mass: Number = "mass",
    Friction: Number = "friction",
    AirFriction: Number = "airFriction",
    WaterFriction: Number = "waterFriction",
    Sprite: Text = "sprite",
    Shader: Text = "shader",
    Scale: Number = "scale",
    ScaleRandom: Number = "scaleRandom" | "scale_randomscale",
    ScaleDest: Number = "scaleDest" | "scale_dest",
    ScaleDestRandom: Number = "scaleDestRandom" | "scale_dest_randomscale",
    RotationOffset: Number = "rotationOffset" | "rotation_offset",
    RotationOffsetRandom: Number = "rotationOffsetRandom" | "rotation_offset_randomscale",
    RotationSpeed: Number = "rotationSpeed" | "rotation_speed",
    RotationSpeedRandom: Number = "rotationSpeedRandom" | "rotation_speed_randomscale",
    RotationPivotX: Number = "rotationPivotX" | "screen_offset_x",
    RotationPivotY: Number = "rotationPivotY" | "screen_offset_y",
    WhiteColor: Color = "whiteColor" | "color1",
    BlackColor: Color = "blackColor" | "color2",
    HueRandom: Number = "hueRandom" | "color1_randomscale",
    SaturationRandom: Number = "saturationRandom" | "saturation_randomscale",
    BrightnessRandom: Number = "brightnessRandom" | "color2_randomscale",
    FadeInTime: Whole = "fadeInTime" | "fadein_time",
    FadeOutTime: Whole = "fadeOutTime" | "fadeout_time",
    AnimSpeed: Whole = "animSpeed",
    AnimFriction: Number = "animFriction",
    LensFlareFile: Text = "lensFlares",
    DrawType: Choice(7, DRAW_TYPES) = "drawType",
    VisibilityType: Choice(4, &[]) = "visibilityType",
    AnimType: Choice(6, ANIM_TYPES) = "animType",
    CollideActor: Choice(4, RESPONSES) = "onCollideActor" | "ontouch",
    CollideWall: Choice(4, RESPONSES) = "onCollideWall",
    CollideFloor: Choice(4, RESPONSES) = "onCollideFloor" | "onplane",
    DepthBuffer: Number = "bDepthBuffer",
    DrawOnBottom: Number = "bDrawOnBottom",
    LensFlares: Number = "bLensFlares",
    OffsetFromFloor: Number = "bOffsetFromFloor",
    ScaleLerp: Number = "bScaleLerp",
    StopAnimOnImpact: Number = "bStopAnimOnImpact",
    TextureWrapMirrorWidth: Number = "bTextureWrapMirrorWidth" | "bTextureWrapMirror",
    TextureWrapMirrorHeight: Number = "bTextureWrapMirrorHeight",
    WeaponView: Number = "bWeaponView",
    MuzzleEffect: Number = "bMuzzleEffect",
    FullScreen: Number = "bFullScreen",
    AddOffset: Number = "bAddOffset",
    Bullet: Number = "bBullet",
    DestroyOnWaterSurface: Number = "bDestroyOnWaterSurface",
    NoDirection: Number = "bNoDirection",
    NoHitSource: Number = "bNoHitSource",
    PerPolyCollision: Number = "bPerPolyCollision",
    Projectile: Number = "bProjectile",
    Blood: Number = "bBlood",
    NoWallSpawn: Number = "bNoWallSpawn",
    NoGroundSpawn: Number = "bNoGroundSpawn",
    ActorInstance: Number = "bActorInstance",
    AttachSource: Number = "bAttachSource" | "bAttachToSource",
    StickOnTarget: Number = "bStickOnTarget",
    NoSpawnNear: Number = "bNoSpawnNear",
    NoSpawnFar: Number = "bNoSpawnFar",
    CrossFade: Number = "bCrossFade",
    DecalOffset: Number = "bDecalOffset",
    Fadeout: Number = "bFadeout",
    RetainVelocity: Number = "bRetainVelocity",
    ImpactEffect: Number = "bImpactEffect",
    RestrictAim: Number = "bRestrictAim",
    LinkArea: Number = "bLinkArea",
    LocalAxis: Number = "bLocalAxis",
    Flash: Number = "bFlash",
    Sparkle: Number = "bSparkle",
    DestroyOnNoWater: Number = "bDestroyOnNoWater",
    OverrideMaxDrawScale: Number = "bOverrideMaxDrawScale",
    IgnoreGameSpeed: Number = "bIgnoreGameSpeed",
    AttachSourceAnimOffset: Number = "bAttachSourceAnimOffset",
    SourceAlive: Number = "bSourceAlive",
    SourceDead: Number = "bSourceDead",
    DrawDelay: Number = "bDrawDelay",
    BounceImpact: Number = "bBounceImpact",
    BounceImpactThreshold: Number = "bounceImpactThreshold",
    NoSpawnNearFarDist: Number = "noSpawnNearFarDist",
    MaxScale: Number = "maxScale",
    SpawnDistOffset: Number = "spawnDistOffset",
    RecurseLifeTime: Whole = "recurseLifeTime",
    MaxBulletBounces: Whole = "maxBulletBounces",
    MaxInstances: Whole = "maxInstances",
    ClipFlagsInclude: Whole = "clipFlagsInclude",
    ClipFlagsExclude: Whole = "clipFlagsExclude",
    UserId: Whole = "userID",
    ModelName: Text = "modelName",
    AnimName: Text = "animName",
    UserString: Text = "userString",
}

impl Key {
    /// The key of a spelling in lower case.
    pub fn named(spelling: &str) -> Option<Self> {
        static BY_SPELLING: LazyLock<HashMap<String, Key>> = LazyLock::new(|| {
            KEYS.iter().map(|&(spelling, key)| (spelling.to_ascii_lowercase(), key)).collect()
        });
        BY_SPELLING.get(spelling).copied()
    }
}

/// The entry of `table` for `word`, in any letter case.
pub(super) fn look_up<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(spelling, _)| spelling.eq_ignore_ascii_case(word)).map(|entry| entry.1)
}
