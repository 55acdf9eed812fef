//! Sixty-four rooms, each with a lamp, torches, dust and a showpiece. The benchmark builds it too.

use bevy::prelude::*;
use bevy_cinder::prelude::*;

use super::plan::{self, DOOR, FLOOR, ROOM, SIDE};

/// Each room draws this much of a wall's thickness.
const LINING: f32 = 0.2;
/// From a room's middle to the faces of its walls.
const INNER: f32 = ROOM.x / 2.0 - LINING;

/// An effect, its scale, and the hue of its room.
const THEMES: [(&str, f32, f32); 6] = [
    ("effects/rooms/fountain.fx.ron", 1.0, 205.0),
    ("effects/looks/fire.fx.ron", 1.4, 20.0),
    ("effects/whirlwind.fx.ron", 0.9, 155.0),
    ("effects/rooms/galaxy.fx.ron", 1.0, 40.0),
    ("effects/incense.fx.ron", 0.8, 280.0),
    ("effects/looks/trails.fx.ron", 1.2, 235.0),
];

/// From 0 for shut to 1 for open.
#[derive(Component, Default)]
pub struct Door(f32);

/// A half of a door, which slides toward this side.
#[derive(Component)]
pub struct Leaf(f32);

type Paint = MeshMaterial3d<StandardMaterial>;

fn paint(world: &mut World, color: Color, glow: f32) -> Paint {
    let emissive = color.to_linear() * glow;
    MeshMaterial3d(world.add_asset(StandardMaterial {
        emissive,
        perceptual_roughness: 0.45,
        ..color.into()
    }))
}

/// One mesh of many boxes, each given by two corners.
fn boxes(world: &mut World, corners: impl IntoIterator<Item = (Vec3, Vec3)>) -> Mesh3d {
    let meshes = corners
        .into_iter()
        .map(|(a, b)| Mesh::from(Cuboid::from_corners(a, b)).translated_by(a.midpoint(b)));
    let merged = meshes.reduce(|mut all, one| {
        all.merge(&one).expect("boxes have the same attributes");
        all
    });
    Mesh3d(world.add_asset(merged.expect("there is a box")))
}

pub fn spawn(world: &mut World) {
    let group = world.spawn(RoomGroup::default()).id();
    let half = SIDE as f32 * ROOM.x / 2.0 + LINING;
    let shell = boxes(world, [(vec3(-half, -FLOOR, -half), vec3(half, ROOM.y + 0.5, half))]);
    let stone = paint(world, Color::srgb(0.5, 0.47, 0.43), 0.0);
    world.spawn((shell, stone.clone(), Fixture::Shell, ChildOf(group)));

    let squares = [0, 1].map(|parity| {
        let cells = plan::cells().filter(move |cell| cell.element_sum() % 2 == parity);
        let corner =
            |cell: IVec2, y| (cell.as_vec2() * ROOM.x / 8.0 - ROOM.x / 2.0).extend(y).xzy();
        boxes(world, cells.map(|cell| (corner(cell, -FLOOR), corner(cell + 1, 0.0))))
    });
    let tiles = [0.16, 0.34].map(|grey| paint(world, Color::srgb(grey, grey, grey), 0.0));
    let beams = (-1..=1).flat_map(|nth| {
        let (low, high) = (
            vec3(nth as f32 * 2.6 - 0.15, ROOM.y - 0.4, -INNER),
            vec3(nth as f32 * 2.6 + 0.15, ROOM.y, INNER),
        );
        [(low, high), (low.zyx(), high.zyx())]
    });
    let ceiling = boxes(
        world,
        beams.chain([(vec3(-INNER, ROOM.y - 0.1, -INNER), vec3(INNER, ROOM.y, INNER))]),
    );
    let posts = torches().flat_map(|top| {
        [
            (top.with_y(0.0) - vec3(0.1, 0.0, 0.1), top + vec3(0.1, -0.1, 0.1)),
            (top - vec3(0.2, 0.12, 0.2), top + vec3(0.2, 0.0, 0.2)),
        ]
    });
    let posts = boxes(world, posts);
    let plinth = Mesh3d(
        world.add_asset(Mesh::from(Cylinder::new(1.2, 0.35)).translated_by(Vec3::Y * 0.175)),
    );
    let rim =
        Mesh3d(world.add_asset(Mesh::from(Torus::new(1.17, 1.23)).translated_by(Vec3::Y * 0.35)));
    let themes = THEMES.map(|(.., hue)| {
        (
            paint(world, Color::hsl(hue, 0.25, 0.5), 0.0),
            paint(world, Color::hsl(hue, 0.9, 0.6), 5.0),
        )
    });

    for cell in plan::cells() {
        let (wall, glow) = themes[theme(cell)].clone();
        let color = Color::hsl(THEMES[theme(cell)].2, 0.7, 0.75);
        let lamp = PointLight { color, intensity: 380_000.0, range: 7.5, ..default() };
        let place = Transform::from_translation(plan::middle(cell) + Vec3::Y * (ROOM.y / 2.0));
        let room = world.spawn((Room::cuboid(ROOM), lamp, place, ChildOf(group))).id();
        let on_floor = (Transform::from_xyz(0.0, -ROOM.y / 2.0, 0.0), ChildOf(room));
        let fittings =
            [(&ceiling, &wall), (&posts, &tiles[0]), (&plinth, &tiles[0]), (&rim, &glow)];
        for (mesh, paint) in fittings.into_iter().chain(squares.iter().zip(&tiles)) {
            world.spawn((mesh.clone(), paint.clone(), on_floor.clone()));
        }
        for way in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y] {
            spawn_wall(world, (cell, way), [&wall, &stone, &glow], group);
        }
    }
}

/// The wall on one side of a room, with its trim and, for one of the two rooms, its door.
fn spawn_wall(
    world: &mut World,
    (cell, way): (IVec2, IVec2),
    [wall, stone, glow]: [&Paint; 3],
    group: Entity,
) {
    let (outward, sill) = (way.extend(0).xzy().as_vec3(), plan::door(cell, cell + way));
    let place = Transform::from_translation(plan::middle(cell) + outward * ROOM.x / 2.0)
        .looking_to(outward, Vec3::Y);
    let x = sill.map(|sill| place.right().dot(sill - place.translation));
    let (left, right) = x.map_or((0.0, 0.0), |x| (x - DOOR.x / 2.0, x + DOOR.x / 2.0));
    let part = |[left, right]: [f32; 2], [low, high]: [f32; 2], depth| {
        (vec3(left, low, 0.0), vec3(right, high, depth))
    };
    let (sides, whole) = ([[-ROOM.x / 2.0, left], [right, ROOM.x / 2.0]], [-INNER, INNER]);

    let plaster = sides.map(|it| part(it, [0.0, DOOR.y], LINING)).into_iter().chain([part(
        [-ROOM.x / 2.0, ROOM.x / 2.0],
        [DOOR.y, ROOM.y],
        LINING,
    )]);
    let mut trim = Vec::from(sides.map(|it| part(it, [0.0, 0.8], LINING + 0.05)));
    trim.push(part(whole, [3.85, 4.0], LINING + 0.12));
    if sill.is_some() {
        trim.extend(
            [[left - 0.25, left + 0.02], [right - 0.02, right + 0.25]]
                .map(|it| part(it, [0.0, DOOR.y], LINING + 0.1)),
        );
        trim.push(part([left - 0.35, right + 0.35], [DOOR.y - 0.02, DOOR.y + 0.3], LINING + 0.15));
    }
    let strip = part(whole, [3.8, 3.85], LINING + 0.04);
    for (mesh, paint) in
        [(boxes(world, plaster), wall), (boxes(world, trim), stone), (boxes(world, [strip]), glow)]
    {
        world.spawn((mesh, paint.clone(), place, ChildOf(group)));
    }

    let Some(sill) = sill.filter(|_| way.element_sum() > 0) else { return };
    let place = place.with_translation(sill + Vec3::Y * (DOOR.y / 2.0));
    let door =
        world.spawn((Door::default(), Portal::doorway(DOOR.x, DOOR.y), place, ChildOf(group))).id();
    for side in [-1.0, 1.0] {
        let slab = |width: f32, height: f32, depth: f32| {
            (vec3(0.0, -height / 2.0, -depth), vec3(side * width, height / 2.0, depth))
        };
        for (slab, paint) in
            [(slab(DOOR.x / 2.0, DOOR.y, 0.05), wall), (slab(0.025, 1.6, 0.06), glow)]
        {
            let mesh = boxes(world, [slab]);
            world.spawn((Leaf(side), mesh, paint.clone(), ChildOf(door)));
        }
    }
}

fn theme(cell: IVec2) -> usize {
    (cell.x + 2 * cell.y + 4) as usize % THEMES.len()
}

/// Their tops, from the middle of the floor.
fn torches() -> impl Iterator<Item = Vec3> {
    [-3.9, 3.9].into_iter().flat_map(|x| [-3.9, 3.9].map(|z| vec3(x, 1.9, z)))
}

/// Effects need not be told which room they are in.
pub fn spawn_effects(world: &mut World, when_unseen: WhenUnseen) {
    for cell in plan::cells() {
        let mut play = |path: &'static str, at: Vec3, scale: f32, tint: Color| {
            let player =
                EffectPlayer::new(world.load_asset(path)).with_scale(scale).with_tint(tint);
            world.spawn((
                player,
                when_unseen,
                Transform::from_translation(plan::middle(cell) + at),
            ));
        };
        let (showpiece, scale, hue) = THEMES[theme(cell)];
        play(showpiece, Vec3::Y * 0.4, scale, Color::WHITE);
        play("effects/rooms/dust.fx.ron", Vec3::ZERO, 1.0, Color::hsl(hue, 0.9, 0.7));
        torches().for_each(|top| play("effects/rooms/torch.fx.ron", top, 1.0, Color::WHITE));
    }
}

/// Moves the camera on. The doors ahead of it open, and the rest open and shut as they please.
pub fn go_round(
    time: Res<Time>,
    mut camera: Single<&mut Transform, (With<Camera3d>, Without<Leaf>)>,
    mut doors: Query<(&mut Door, &mut Portal, &GlobalTransform)>,
    mut leaves: Query<(&Leaf, &ChildOf, &mut Transform)>,
) {
    **camera = plan::tour(time.elapsed_secs());
    for (mut door, mut portal, place) in &mut doors {
        let place = place.translation();
        let opens = match plan::is_on_tour(place) {
            true => place.distance(camera.translation) < 26.0,
            false => (time.elapsed_secs() * 0.5 + place.dot(vec3(1.3, 0.0, 2.9))).sin() > -0.2,
        };
        door.0 = (door.0 + time.delta_secs() * if opens { 1.0 } else { -1.0 }).clamp(0.0, 1.0);
        // A portal is open while there is any gap at all.
        portal.reborrow().map_unchanged(|it| &mut it.open).set_if_neq(door.0 > 0.0);
    }
    for (Leaf(side), parent, mut place) in &mut leaves {
        let share = doors.get(parent.parent()).map_or(0.0, |(door, ..)| door.0);
        let slide = SmoothStepCurve.sample_clamped(share) * (DOOR.x / 2.0 - 0.06);
        place.set_if_neq(Transform::from_xyz(side * slide, 0.0, 0.0));
    }
}
