//! Warnings for the settings that have no translation at all.

use super::{
    document::Trigger,
    keys::Key::{self, *},
    translate::Translation,
};

const NO_WATER: &str = "there is no water";
const IGNORED: &str = "it is ignored";

/// Keys, and what happens in their place.
const IN_PLAY: &[(&[Key], &str)] = &[
    (&[CollideActor, StickOnTarget], "it passes through actors"),
    (&[WaterFriction, DestroyOnWaterSurface, DestroyOnNoWater], NO_WATER),
    (&[LensFlares], "no flare is drawn"),
    (&[MuzzleEffect], "it is placed by `offset` alone"),
    (&[Projectile], "it is not turned toward a target"),
    (&[ActorInstance], "every play spawns another"),
    (&[NoSpawnNear, NoSpawnFar], "it spawns at any distance"),
    (&[PerPolyCollision, Flash, Sparkle, OverrideMaxDrawScale, IgnoreGameSpeed], IGNORED),
    (&[AttachSourceAnimOffset, SourceAlive, SourceDead, DrawDelay, BounceImpact], IGNORED),
    (&[BounceImpactThreshold, NoSpawnNearFarDist, MaxScale, SpawnDistOffset], IGNORED),
    (&[RecurseLifeTime, MaxBulletBounces, MaxInstances], IGNORED),
    (&[ClipFlagsInclude, ClipFlagsExclude, UserId, ModelName, AnimName, UserString], IGNORED),
];

/// The same, for keys that matter only on a particle that is drawn.
const IN_LOOKS: &[(&[Key], &str)] = &[
    (&[RotationPivotX, RotationPivotY, OffsetFromFloor], "the picture is centred on the particle"),
    (&[WeaponView, FullScreen], "it is drawn in the world"),
    (&[CrossFade], "pictures are not blended"),
    (&[DecalOffset], IGNORED),
];

impl Translation<'_> {
    pub fn warn_of_the_rest(&mut self) {
        let definition = self.definition;
        self.warn_of_keys(IN_PLAY);
        for trigger in [Trigger::WaterImpact, Trigger::WaterTick, Trigger::WaterExpire] {
            let block = definition.blocks.get(&trigger).filter(|block| !block.is_empty());
            self.warn(block.map(|block| block.key), "", NO_WATER);
        }
        let trail = definition.trails.values().find(|trail| trail.is_on());
        self.warn(trail.map(|trail| trail.key), "", "no trails are drawn");

        if self.class.look.is_none() {
            return;
        }
        self.warn_of_keys(IN_LOOKS);
        if let draw_type @ (1 | 2 | 4 | 5) = definition.choice(DrawType) {
            self.warn(self.first_on(&[DrawType]), &format!(" {draw_type}"), "it faces the camera");
        }
        if definition.choice(VisibilityType) == 1 {
            self.warn(self.first_on(&[VisibilityType]), " 1", "it does not fade near the camera");
        }
        let shader = definition.text(Shader).filter(|shader| !is_stock(shader.text));
        self.warn(shader, " as a shader", "it is drawn unlit and blended");
    }

    fn warn_of_keys(&mut self, table: &[(&[Key], &str)]) {
        for (keys, instead) in table {
            for &key in *keys {
                self.warn(self.first_on(&[key]), "", instead);
            }
        }
    }
}

fn is_stock(shader: &str) -> bool {
    let name = shader.rsplit(['/', '\\', '@']).next().unwrap_or(shader);
    ["worldfx", "worldcolorfx"].iter().any(|stock| stock.eq_ignore_ascii_case(name))
}
