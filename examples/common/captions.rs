//! Text that stays under a point of the world.

use bevy::prelude::*;

#[derive(Component)]
pub struct Caption(Vec3);

pub fn under(place: Vec3, title: &str, detail: &str) -> impl Bundle + use<> {
    (
        Caption(place),
        Text::new(title),
        TextLayout::justify(Justify::Center),
        Node {
            position_type: PositionType::Absolute,
            width: px(300),
            margin: UiRect::left(px(-150)),
            ..default()
        },
        children![(
            TextSpan::new(format!("\n{detail}")),
            TextFont::from_font_size(14.0),
            TextColor(Color::srgb(0.6, 0.65, 0.7))
        )],
    )
}

pub fn follow(
    camera: Single<(&Camera, &GlobalTransform)>,
    mut captions: Query<(&Caption, &mut Node)>,
) {
    let (camera, transform) = *camera;
    for (Caption(place), mut node) in &mut captions {
        if let Ok(pixel) = camera.world_to_viewport(transform, *place) {
            (node.left, node.top) = (px(pixel.x), px(pixel.y + 70.0));
        }
    }
}
