//! A building made by chance: two storeys, with yards, windows, doors and hatches, and things in
//! them all.

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};
use bevy_cinder::prelude::*;
use rand::{RngExt, rngs::StdRng};

use crate::rendering::stage::{Stage, unlit};

const CELLS: IVec3 = ivec3(5, 2, 4);
/// Half the thickness of a wall.
const HALF: f32 = 0.15;

/// Each goes through walls.
const EFFECT: &str = r##"(
    emitters: [
        (class: "dot", rate: Once, count: 20, direction: Any, speed: (0, 4)),
        (class: "puff", rate: Once, count: 2, direction: Any, speed: (0, 4)),
        (class: "streak", rate: Once, count: 4, direction: Any, speed: (0, 4)),
        (class: "line", rate: Once, count: 4, direction: Any, speed: (0, 4)),
        (class: "rock", rate: Once, count: 2, direction: Any, speed: (0, 4)),
        (class: "band", rate: PerSecond(10), direction: Any, speed: (0, 4)),
        (class: "shot", rate: Once, count: 5, direction: Any, speed: 30),
    ],
    classes: {
        "dot": (lifetime: 9, look: (picture: "quarters", size: 0.2, roll: (0, 360))),
        "puff": (lifetime: 9, look: (size: 1.5, alpha: 0.4)),
        "streak": (lifetime: 9, look: (facing: Beam, stretch: 0.3, blend: Add, color: "#ff8000")),
        "line": (lifetime: 9, look: (line: 4, size: 0.3, color: "#00ff80")),
        "rock": (lifetime: 9, look: (mesh: (), blend: Cutout(0.5), size: 0.4, lit: false)),
        "band": (lifetime: 9, look: (ribbon: (), color: "#ff00ff")),
        "shot": (lifetime: 0.4, look: None, on: { HitWall: [Spawn("mark"), Die] }),
        "mark": (lifetime: 9, look: (decal: (), picture: "quarters", size: 1, lit: false)),
    },
)"##;

pub struct Building {
    pub group: Entity,
    place: Transform,
    size: Vec3,
    holes: Vec<Vec3>,
}

struct Site<'a> {
    stage: &'a mut Stage,
    random: &'a mut StdRng,
    group: Entity,
    cube: Mesh3d,
    /// The first is for all walls, whose faces overlap.
    paints: Vec<MeshMaterial3d<StandardMaterial>>,
}

fn shares(random: &mut StdRng) -> Vec3 {
    Vec3::from([(); 3].map(|()| random.random()))
}

fn turn(random: &mut StdRng) -> Quat {
    Quat::from_scaled_axis(shares(random) * 8.0 - 4.0)
}

impl Building {
    /// Its rooms meet within the walls, unless they `stop_short` at their faces.
    pub fn spawn(stage: &mut Stage, random: &mut StdRng, stop_short: bool) -> Self {
        let place = Transform::from_translation(shares(random) * 100.0).with_rotation(turn(random));
        let (group, effect) =
            (stage.spawn((RoomGroup::default(), place)), stage.whole_effect(EFFECT));
        let paint = |hue| StandardMaterial {
            cull_mode: None,
            ..unlit(Color::hsl(hue as f32 * 30.0, 0.6, 0.3))
        };
        let paints =
            (0..12).map(|hue| MeshMaterial3d(stage.world().add_asset(paint(hue)))).collect();
        let cube = Mesh3d(stage.world().add_asset(Cuboid::from_length(1.0)));
        let steps = (0..CELLS.max_element()).map(|_| shares(random) * 3.0 + 3.0);
        let mut lines = vec![Vec3::ZERO];
        steps.for_each(|step| lines.push(lines[lines.len() - 1] + step));
        let corner =
            |cell: IVec3| Vec3::from([0, 1, 2].map(|axis| lines[cell[axis] as usize][axis]));
        let cells = (0..CELLS.element_product())
            .map(|nth| ivec3(nth, nth / CELLS.x, nth / CELLS.x / CELLS.y) % CELLS);
        let built: Vec<_> = cells.clone().filter(|_| random.random_bool(0.85)).collect();

        let (mut site, mut holes) = (Site { stage, random, group, cube, paints }, Vec::new());
        for cell in cells {
            let (low, high) = (corner(cell), corner(cell + 1));
            site.furnish(low, high, &effect);
            if !built.contains(&cell) {
                continue;
            }
            let room = Room::cuboid(high - low - if stop_short { 2.0 * HALF } else { 0.0 });
            site.add((room, Transform::from_translation(low.midpoint(high))));
            for (axis, way) in IVec3::AXES.into_iter().enumerate() {
                let mut wall = |at: Vec3| {
                    let [min, max] =
                        [low, high].map(|it| Vec3::select(way.cmpeq(IVec3::ONE), at, it).into());
                    holes.extend(site.wall(Aabb3d { min, max }, axis));
                };
                wall(high);
                if !built.contains(&(cell - way)) {
                    wall(low);
                }
            }
        }
        Self { group, place, size: corner(CELLS), holes }
    }

    /// Anywhere within it, in or beside a doorway, or outside.
    pub fn pose(&self, random: &mut StdRng) -> Transform {
        let hole = self.holes[random.random_range(0..self.holes.len())];
        let (from, to) = match random.random_range(0..5) {
            0 => (hole + (shares(random) - 0.5) * 0.7, shares(random) * self.size),
            1 => (hole + (shares(random) - 0.5) * 5.0, hole),
            2 => ((shares(random) * 2.0 - 0.5) * self.size, hole),
            _ => (shares(random) * self.size, hole),
        };
        self.place * Transform::from_translation(from).looking_at(to, shares(random))
    }
}

impl Site<'_> {
    fn add(&mut self, parts: impl Bundle) -> Entity {
        self.stage.spawn((parts, ChildOf(self.group)))
    }

    fn block(&mut self, aabb: Aabb3d) {
        let place = Transform::from_translation(aabb.center().into())
            .with_scale((aabb.max - aabb.min).into());
        self.add((self.cube.clone(), self.paints[0].clone(), place, ParticleCollider::default()));
    }

    fn furnish(&mut self, low: Vec3, high: Vec3, effect: &Handle<Effect>) {
        for _ in 0..4 {
            let (translation, rotation) =
                (low + shares(self.random) * (high - low), turn(self.random));
            let paint = self.paints[self.random.random_range(1..self.paints.len())].clone();
            let scale = shares(self.random) + 0.2;
            self.add((self.cube.clone(), paint, Transform { translation, rotation, scale }));
        }
        let player = EffectPlayer::new(effect.clone()).with_seed(self.random.random());
        self.add((
            player.with_particles_outliving(false),
            Transform::from_translation(low.midpoint(high)),
        ));
    }

    /// Builds a wall about a rectangle that lies across an axis. Returns the middle of its hole.
    fn wall(&mut self, flat: Aabb3d, axis: usize) -> Option<Vec3> {
        let (whole, way) = (flat.grow(Vec3::splat(HALF)), Vec3A::AXES[axis]);
        if self.random.random_bool(0.45) {
            self.block(whole);
            return None;
        }
        let half = (Vec3A::from(shares(self.random)) * 0.7 + 0.4) * (1.0 - way);
        let play = (flat.half_size() - half - 2.0 * HALF) * (1.0 - way);
        let middle = flat.center() + play * (Vec3A::from(shares(self.random)) * 2.0 - 1.0);
        let (hole, across) = (Aabb3d::new(middle, half), [1, 2].map(|nth| (axis + nth) % 3));
        for side in across {
            let [mut before, mut after] = [whole; 2];
            (before.max[side], after.min[side]) = (hole.min[side], hole.max[side]);
            [before, after].into_iter().for_each(|part| self.block(part));
        }
        let [x, y] = across.map(|side| Vec3::AXES[side] * half[side]);
        let (corners, open) = ([x + y, y - x, -x - y, x - y], self.random.random_bool(0.7));
        let place = Transform::from_translation(middle.into());
        self.add((Portal { two_way: true, open, ..Portal::new(corners) }, place));
        if !open {
            let off_centre = way * self.random.random_range(-0.1..0.1);
            self.block(Aabb3d::new(middle + off_centre, half + 0.02));
        }
        Some(middle.into())
    }
}
