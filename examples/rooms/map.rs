//! A plan of the building, which shows what is culled.

use bevy::{
    camera::primitives::{Aabb, Frustum},
    prelude::*,
};
use bevy_cinder::{prelude::*, render::DrawStats};

use super::plan::{DOOR, ROOM, SIDE};

/// Pixels to the metre.
const SCALE: f32 = 3.2;
const WIDTH: f32 = SIDE as f32 * ROOM.x * SCALE;

const DRAWN: Color = Color::srgb(1.0, 0.72, 0.25);
const CULLED: Color = Color::srgb(0.2, 0.33, 0.55);
const OUT_OF_VIEW: Color = Color::srgb(0.13, 0.14, 0.18);
const GROUND: Color = Color::srgb(0.02, 0.02, 0.04);

/// Stands for this room, portal or camera.
#[derive(Component)]
pub struct Symbol(Entity);

#[derive(Component)]
pub struct Tally;

pub fn spawn(
    mut commands: Commands,
    things: Query<(Entity, Has<Room>, Has<Portal>), Or<(With<Room>, With<Portal>, With<Camera3d>)>>,
) {
    let panel = Node {
        position_type: PositionType::Absolute,
        left: px(16),
        bottom: px(16),
        padding: UiRect::all(px(10)),
        row_gap: px(6),
        flex_direction: FlexDirection::Column,
        border_radius: BorderRadius::all(px(6)),
        ..default()
    };
    let panel = commands.spawn((panel, BackgroundColor(GROUND.with_alpha(0.92)))).id();
    let sheet = commands
        .spawn((Node { width: px(WIDTH), height: px(WIDTH), ..default() }, ChildOf(panel)))
        .id();
    for (entity, is_room, is_portal) in &things {
        let (size, layer) = match (is_room, is_portal) {
            (true, _) => (ROOM.xz() * SCALE - 3.0, 0),
            (_, true) => (vec2(DOOR.x * SCALE, 4.0), 1),
            _ => (vec2(8.0, 13.0), 2),
        };
        let node = Node {
            position_type: PositionType::Absolute,
            left: px((WIDTH - size.x) / 2.0),
            top: px((WIDTH - size.y) / 2.0),
            width: px(size.x),
            height: px(size.y),
            border_radius: BorderRadius::top(px(if layer == 2 { 4 } else { 0 })),
            ..default()
        };
        commands.spawn((Symbol(entity), node, ZIndex(layer), ChildOf(sheet)));
    }
    let line = |text, color| {
        (Text::new(text), TextFont::from_font_size(13.0), TextColor(color), ChildOf(panel))
    };
    commands.spawn((Tally, line("", DRAWN)));
    commands.spawn(line("in view, but culled", CULLED.lighter(0.2)));
    commands.spawn(line("P portals  S sleep  G gizmos", Color::srgb(0.6, 0.62, 0.68)));
}

pub fn update(
    (rooms, stats): (Res<Rooms>, Res<DrawStats>),
    camera: Single<(Entity, &Frustum), With<Camera3d>>,
    things: Query<(&GlobalTransform, Has<Room>, Option<&Portal>)>,
    mut symbols: Query<(&Symbol, &mut UiTransform, &mut BackgroundColor)>,
    awake: Query<(), (With<Particle>, Without<Asleep>)>,
    mut tally: Single<&mut Text, With<Tally>>,
) {
    let (view, bounds) = (rooms.view(camera.0), Aabb::from_min_max(-ROOM / 2.0, ROOM / 2.0));
    let mut drawn = 0;
    for (&Symbol(entity), mut spot, mut color) in &mut symbols {
        let Ok((place, is_room, portal)) = things.get(entity) else { continue };
        let at = place.translation().xz() * SCALE;
        spot.translation = Val2::px(at.x, at.y);
        spot.rotation = Rot2::radians(Vec2::NEG_Y.angle_to(place.forward().xz()));
        color.0 = match portal {
            Some(portal) => Color::srgb(0.55, 0.58, 0.62).with_alpha(portal.open.into()),
            None if !is_room => Color::srgb(0.85, 0.1, 0.1),
            None if !camera.1.intersects_obb(&bounds, &place.affine(), true, false) => OUT_OF_VIEW,
            None if view.is_some_and(|view| !view.sees_room(entity)) => CULLED,
            None => DRAWN,
        };
        drawn += usize::from(color.0 == DRAWN);
    }
    let (particles, awake) = (stats.particles(), awake.iter().len());
    tally.0 = format!("{drawn} rooms drawn\n{particles} particles, of {awake}");
}
