//! Each key changes what happens, by the expected amount.

use bevy_cinder::{
    effect::{Facing, Mirror, View},
    sim::components::{Frame, Lifetime, Roll, Size, Tint},
};

use super::*;

/// Other keys, the key, a measure, and its values without the key and with it.
type Row<'a> = (&'a str, &'a str, fn(&mut Level) -> f32, f32, f32);

const MANY: &str = "instances = 1000";
const AHEAD: &str = "translation = { 0 1 0 } forwardSpeed = 600";
const DOWN: &str = "translation = { 0.3 0 -1 } forwardSpeed = 626.418";
const RIGHT: &str = "translation = { 1 0 0 } forwardSpeed = 600";
const LEFT: &str = "translation = { -1 0 0 } forwardSpeed = 600";
const FIVE: &str = r#"sprite = "art/five" animType = 1 animSpeed = 60"#;
const PUFFS: &str = r#"onImpact { [2] { fx = "fx/puff" } [3] { fx = "fx/puff" } }"#;

fn check(rows: &[Row]) {
    let faults = rows.iter().filter_map(|&(others, key, measure, without, with)| {
        let seen =
            ["", key].map(|key| measure(&mut Level::of(&format!("{others} {key}")).furnished()));
        let is_right =
            Vec2::from(seen).abs_diff_eq(vec2(without, with), (with - without).abs() / 50.0);
        (!is_right || with == without)
            .then(|| format!("{key}: {seen:?}, not {:?}", [without, with]))
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
}

fn most<C: Component + Clone>(level: &mut Level, measure: fn(C) -> f32) -> f32 {
    level.all().into_iter().map(measure).fold(f32::MIN, f32::max)
}

fn alive(level: &mut Level) -> f32 {
    level.ticks(14).particles("it").len() as f32
}

fn puffs(level: &mut Level) -> f32 {
    level.ticks(14).particles("puff").len() as f32
}

fn looks(level: &mut Level, test: fn(Look) -> bool) -> f32 {
    level.after(1).look().is_some_and(test).into()
}

fn frame(level: &mut Level) -> f32 {
    level.after(13).the::<Frame>().floor()
}

/// The width at a `scale` of 1, in metres.
const WIDTH: f32 = 512.0 * 0.02 * UNIT;

#[test]
fn keys_of_existence() {
    let twice: fn(&mut Level) -> f32 = |it| alive(it.replicate(1));
    let after_a_move: fn(&mut Level) -> f32 = |it| {
        let player = it.after(1).player;
        it.transform(player).translation.x = 5.0 * UNIT;
        it.after(1).position("it").x
    };
    let at_the_cap: fn(&mut Level) -> f32 = |it| {
        it.settings().max_particles = 1;
        it.own_player().paused = true;
        it.play(r#"(emitters: [(class: "dust", rate: Once)], classes: { "dust": () })"#);
        it.after(1).own_player().paused = false;
        alive(it)
    };
    #[rustfmt::skip]
    check(&[
        ("", "instances = 3", alive, 1.0, 3.0),
        ("", "instancesRandom = 2", |it| alive(it.replicate(1999)) / 2000.0, 1.0, 2.0),
        ("instances = 9", "maxInstances = 4", alive, 9.0, 4.0),
        ("instances = 4000", "restart = 7", alive, 4000.0, 2000.0),
        ("", "lifeTime = 2", alive, 1.0, 0.0),
        (MANY, "lifeTimeRandom = 15", |it| most(it.after(1), |life: Lifetime| 60.0 * life.0), 121.0, 181.0),
        ("", "priority = 100", at_the_cap, 0.0, 1.0),
        ("", "bActorInstance = 1", twice, 2.0, 1.0),
        ("", "bAttachSource = 1", after_a_move, 0.0, 5.0),
        ("", "bMuzzleEffect = 1", |it| it.ticks_lived() as f32, 121.0, 1.0),
        ("", "bNoSpawnNear = 1", alive, 1.0, 0.0),
        ("bNoSpawnNear = 1", "noSpawnNearFarDist = 390", alive, 0.0, 1.0),
        ("noSpawnNearFarDist = 390", "bNoSpawnFar = 1", alive, 1.0, 0.0),
        ("", "bDestroyOnNoWater = 1", alive, 1.0, 0.0),
        ("", "userID = 7", |it| {
            let mut classes = it.after(1).world().resource::<ParticleClasses>().iter();
            classes.find_map(|class| class.hint("userID")).unwrap_or_default()
        }, 0.0, 7.0),
    ]);
}

#[test]
fn keys_of_motion() {
    let start: fn(&mut Level) -> f32 = |it| it.after(1).position("it").dot(vec3(1.0, 10.0, 100.0));
    let forward: fn(&mut Level) -> f32 = |it| it.after(6).velocity("it").y;
    let rightward: fn(&mut Level) -> f32 = |it| most(it.after(1), |it: Velocity| it.x / UNIT);
    let rising: fn(&mut Level) -> f32 = |it| most(it.after(6), |it: Velocity| it.y / UNIT);
    let turned: fn(&mut Level) -> f32 = |it| {
        let player = it.player;
        it.transform(player).look_to(Vec3::X, Vec3::Y);
        it.after(1).velocity("it").y
    };
    let from_a_runner: fn(&mut Level) -> f32 = |it| {
        let player = it.player;
        it.own_player().autostart = false;
        it.after(1).transform(player).translation.x = UNIT;
        it.after(1).transform(player).translation.x = 2.0 * UNIT;
        it.own_player().start();
        it.after(1).velocity("it").x
    };
    let (many_ahead, many_right) = (&*format!("{MANY} {AHEAD}"), &*format!("{MANY} {RIGHT}"));
    #[rustfmt::skip]
    check(&[
        ("", "offset = { 1 2 3 }", start, 0.0, 321.0),
        (MANY, "offsetRandom = { 9 0 0 }", |it| most(it.after(1), |it: Position| it.x / UNIT), 0.0, 9.0),
        ("bMuzzleEffect = 1", "muzzleOffset = { 1 2 3 }", start, 0.0, 321.0),
        ("", "spawnDistOffset = 2", start, 0.0, 20.0),
        ("forwardSpeed = 10", "translation = { 0 3 4 }", forward, 0.0, 6.0),
        (AHEAD, "forwardSpeed = 50", forward, 600.0, 50.0),
        (many_right, "forwardSpeedRandom = 100", rightward, 600.0, 700.0),
        (many_ahead, "translationRandom = { 1 0 0 }", rightward, 0.0, 424.0),
        (many_ahead, "translationRandomGlobal = 0.5", rightward, 0.0, 300.0),
        (AHEAD, "gravity = -100", rising, 0.0, -10.0),
        (many_ahead, "gravityRandomScale = 100", rising, 0.0, 10.0),
        (AHEAD, "airFriction = 9000", forward, 600.0, -300.0),
        (LEFT, "waterFriction = 2", |it| it.after(11).velocity("it").x / it.after(1).velocity("it").x, 1.0, 2.0),
        (AHEAD, "bNoDirection = 1", turned, 0.0, 600.0),
        (AHEAD, "bProjectile = 1", forward, 600.0, -600.0),
        ("", "bAddOffset = 1", from_a_runner, 0.0, 60.0),
        (&format!("{AHEAD} airFriction = 1000"), "bBullet = 1", alive, 1.0, 0.0),
    ]);
}

#[test]
fn keys_of_size_roll_and_colour() {
    let scale: fn(&mut Level) -> f32 = |it| most(it.after(4), |size: Size| size.x / WIDTH);
    let clockwise: fn(&mut Level) -> f32 = |it| most(it.after(4), |roll: Roll| -roll.0).max(0.0);
    let opacity: fn(&mut Level) -> f32 = |it| it.after(4).the::<Tint>().w;
    let red: fn(&mut Level) -> f32 = |it| most(it.after(1), |tint: Tint| tint.x);
    let green = &*format!("{MANY} whiteColor = {{ 0 1 0 }}");
    #[rustfmt::skip]
    check(&[
        ("", "scale = 3", scale, 10.0, 3.0),
        (MANY, "scaleRandom = 5", scale, 10.0, 15.0),
        ("", "scaleDest = 5", scale, 10.0, 160.0),
        (&format!("{MANY} scaleDest = 0 bScaleLerp = 1"), "scaleDestRandom = 1", scale, 10.0, 20.24),
        ("", "bScaleLerp = 1", scale, 10.0, 20.24),
        ("", "maxScale = 4", scale, 10.0, 4.0),
        ("", "rotationOffset = 1", clockwise, 0.0, 1.0),
        (MANY, "rotationOffsetRandom = 1", clockwise, 0.0, 1.0),
        ("", "rotationSpeed = 0.5", clockwise, 0.0, 0.5),
        (MANY, "rotationSpeedRandom = 0.5", clockwise, 0.0, 0.5),
        ("", "rotationPivotX = 3", |it| it.after(1).look().unwrap().offset.0 / UNIT, 0.0, 3.0),
        ("", "rotationPivotY = 3", |it| it.after(1).look().unwrap().offset.1 / UNIT, 0.0, 3.0),
        ("", "whiteColor = { 0.3 0 0 }", red, 1.0, 0.3),
        ("", "blackColor = { 0.3 0 0 }", |it| it.after(1).look().unwrap().dark_color.0[0], 0.0, 0.3),
        (green, "hueRandom = 85", red, 0.0, 1.0),
        (green, "saturationRandom = 255", red, 0.0, 0.5),
        (&format!("{MANY} whiteColor = {{ 0.2 0 0 }}"), "brightnessRandom = 255", red, 0.2, 0.7),
        ("", "fadeInTime = 4", opacity, 1.0, 0.25),
        ("", "fadeOutTime = 58", opacity, 1.0, 0.5),
    ]);
}

#[test]
fn keys_of_drawing() {
    let drawn: fn(&mut Level) -> f32 = |it| looks(it, |_| true);
    let at_once: fn(&mut Level) -> f32 = |it| most(it.after(1), |frame: Frame| frame.floor());
    let at_last: fn(&mut Level) -> f32 = |it| -most(it.after(30), |frame: Frame| -frame.floor());
    let flat: fn(&mut Level) -> f32 = |it| looks(it, |it| it.facing == Facing::Flat);
    let on_weapon: fn(&mut Level) -> f32 = |it| looks(it, |it| it.view == View::FirstPerson);
    let many = &*format!("{MANY} {FIVE}");
    #[rustfmt::skip]
    check(&[
        ("", r#"sprite = "art/five""#, |it| it.after(1).the::<Size>().x / UNIT, 102.4, 1.6),
        (FIVE, "animSpeed = 120", frame, 3.0, 1.0),
        (&format!("{FIVE} {AHEAD}"), "animFriction = 1200", frame, 3.0, 1.0),
        (&format!("{FIVE} {DOWN} onCollideFloor = 2"), "bStopAnimOnImpact = 1", frame, 3.0, 2.0),
        (FIVE, "bCrossFade = 1", |it| looks(it, |it| it.blend_frames), 0.0, 1.0),
        (FIVE, "animType = 0", |it| it.ticks(30).alive() as f32, 1.0, 0.0),
        (FIVE, "animType = 2", at_last, 4.0, 2.0),
        (FIVE, "animType = 3", drawn, 1.0, 0.0),
        (many, "animType = 4", at_once, 0.0, 4.0),
        (many, "animType = 5", at_last, 4.0, 0.0),
        (FIVE, "animType = 6", drawn, 1.0, 0.0),
        ("", "drawType = 1", flat, 0.0, 1.0),
        ("", "drawType = 2", flat, 0.0, 1.0),
        ("drawType = 1", "drawType = 2", |it| it.after(1).look().unwrap().raise.0 / UNIT, 0.0, 1.0),
        ("drawType = 1", "drawType = 3", flat, 1.0, 0.0),
        ("", "drawType = 4", |it| looks(it, |it| it.facing == Facing::Normal), 0.0, 1.0),
        ("", "drawType = 5", |it| looks(it, |it| it.facing == Facing::Upright), 0.0, 1.0),
        ("", "drawType = 6", drawn, 1.0, 0.0),
        ("drawType = 1", "drawType = 7", flat, 1.0, 0.0),
        ("", "visibilityType = 1", |it| looks(it, |it| it.near_fade.is_some()), 0.0, 1.0),
        ("", "visibilityType = 3", drawn, 1.0, 0.0),
        ("", "bDepthBuffer = 1", |it| looks(it, |it| it.depth_test), 0.0, 1.0),
        ("", "bDrawOnBottom = 1", |it| looks(it, |it| it.sort_bias > 0.0), 0.0, 1.0),
        ("", "bOffsetFromFloor = 1", |it| it.after(1).look().unwrap().raise.1, 0.0, 0.5),
        ("", "bTextureWrapMirrorWidth = 1", |it| looks(it, |it| it.mirror == Mirror::Both), 0.0, 1.0),
        ("", "bWeaponView = 1", on_weapon, 0.0, 1.0),
        ("", "bMuzzleEffect = 1", on_weapon, 0.0, 1.0),
        ("", "bFullScreen = 1", |it| looks(it, |it| it.view == View::Screen), 0.0, 1.0),
    ]);
}

#[test]
fn keys_of_collision_and_events() {
    let rising: fn(&mut Level) -> f32 = |it| it.after(14).velocity("it").z;
    let rightward: fn(&mut Level) -> f32 = |it| it.after(14).velocity("it").x;
    let bounces = &*format!("{DOWN} onCollideFloor = 2");
    let upward = "translation = { 0 0 1 } forwardSpeed = 600 onCollideActor = 1";
    let backward = "translation = { 0 -1 0 } forwardSpeed = 600 onCollideWall = 1";
    let ricochets = "translation = { 0 1 0 } forwardSpeed = 1200 onCollideWall = 2 bBullet = 1 mass = 1 bPerPolyCollision = 1";
    let in_water = "offset = { -145 0 0 } lifeTime = 1";
    #[rustfmt::skip]
    check(&[
        (AHEAD, "onCollideWall = 1", alive, 1.0, 0.0),
        (DOWN, "onCollideFloor = 1", alive, 1.0, 0.0),
        (RIGHT, "onCollideActor = 1", alive, 1.0, 0.0),
        (DOWN, "onCollideFloor = 2", rising, -600.0, 30.0),
        (DOWN, "onCollideFloor = 3", rising, -600.0, 30.0),
        (DOWN, "onCollideFloor = 4", rising, -600.0, 0.0),
        (bounces, "mass = 0.5", rising, 30.0, 330.0),
        (bounces, "friction = 0.5", rightward, 180.0, 90.0),
        (&format!("{RIGHT} onCollideActor = 1"), "bStickOnTarget = 1", alive, 0.0, 1.0),
        (upward, "bNoHitSource = 1", alive, 0.0, 1.0),
        (backward, "bPerPolyCollision = 1", alive, 1.0, 0.0),
        (ricochets, "maxBulletBounces = 1", |it| alive(it.after(4)), 1.0, 0.0),
        (LEFT, "bDestroyOnWaterSurface = 1", alive, 1.0, 0.0),
        (&format!("{AHEAD} onCollideWall = 1"), PUFFS, puffs, 0.0, 1.0),
        (&format!("{AHEAD} onCollideWall = 1 bNoGroundSpawn = 1 {PUFFS}"), "bNoWallSpawn = 1", puffs, 1.0, 0.0),
        (&format!("{DOWN} onCollideFloor = 1 bNoWallSpawn = 1 {PUFFS}"), "bNoGroundSpawn = 1", puffs, 1.0, 0.0),
        (&format!("{bounces} {PUFFS}"), "bBounceImpact = 1", puffs, 0.0, 1.0),
        (&format!("{bounces} {PUFFS} bBounceImpact = 1"), "bounceImpactThreshold = 610", puffs, 1.0, 0.0),
        (r#"onWaterTick { fx = "fx/puff" }"#, r#"onTick { fx = "fx/puff" }"#, puffs, 0.0, 14.0),
        (r#"lifeTime = 1 onWaterExpire { fx = "fx/puff" }"#, r#"onExpire { fx = "fx/puff" }"#, puffs, 0.0, 1.0),
        (LEFT, r#"onWaterImpact { fx = "fx/puff" }"#, |it| puffs(it.after(10)), 0.0, 2.0),
        (&format!(r#"{in_water} onTick {{ fx = "fx/puff" }}"#), r#"onWaterTick { fx = "fx/puff" }"#, puffs, 0.0, 5.0),
        (&format!(r#"{in_water} onExpire {{ fx = "fx/puff" }}"#), r#"onWaterExpire { fx = "fx/puff" }"#, puffs, 0.0, 1.0),
    ]);
}
