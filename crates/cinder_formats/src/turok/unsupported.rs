//! Warnings for the settings that have no translation at all.

use super::{
    document::Trigger,
    keys::Key::{self, *},
    translate::Translation,
};

const NO_WATER: &str = "there is no water";
const IGNORED: &str = "it is ignored";

/// Keys, and what happens in their place.
const KEYS: &[(&[Key], &str)] = &[
    (&[CollideActor, StickOnTarget], "it passes through actors"),
    (&[WaterFriction, DestroyOnWaterSurface, DestroyOnNoWater], NO_WATER),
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

impl Translation<'_> {
    pub fn warn_of_the_rest(&mut self) {
        let definition = self.definition;
        for (keys, instead) in KEYS {
            for &key in *keys {
                self.warn(self.first_on(&[key]), "", instead);
            }
        }
        for trigger in [Trigger::WaterImpact, Trigger::WaterTick, Trigger::WaterExpire] {
            let block = definition.blocks.get(&trigger).filter(|block| !block.is_empty());
            self.warn(block.map(|block| block.key), "", NO_WATER);
        }

        if self.class.look.is_none() {
            return;
        }
        self.warn(self.first_on(&[DecalOffset]), "", IGNORED);
        let shader = definition.text(Shader).filter(|shader| !is_stock(shader.text));
        self.warn(shader, " as a shader", "it is drawn unlit and blended");
    }
}

fn is_stock(shader: &str) -> bool {
    let name = shader.rsplit(['/', '\\', '@']).next().unwrap_or(shader);
    ["worldfx", "worldcolorfx"].iter().any(|stock| stock.eq_ignore_ascii_case(name))
}
