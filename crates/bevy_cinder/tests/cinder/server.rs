//! The whole plugin group, with as little of Bevy as the manual asks of a server.

use bevy::prelude::*;
use bevy_cinder::{ParticleDiagnosticsPlugin, prelude::*};

use crate::harness::{Game, single};

#[test]
fn a_server_reports_damage_finds_rooms_and_makes_nothing_cosmetic() {
    let mut app = App::new();
    let assets = AssetPlugin { watch_for_changes_override: Some(false), ..default() };
    app.add_plugins((MinimalPlugins, TransformPlugin, assets, CinderPlugins));
    app.add_plugins(ParticleDiagnosticsPlugin).finish();
    let mut game = Game(app);
    game.settings().quality = 0.0;
    game.floor(-1.0);
    let room = game.spawn(Room::cuboid(Vec3::splat(4.0)));
    let shot = r#"emitters: [(class: "smoke")], on: { HitWall: [Damage(amount: 3), Die] }"#;
    game.play(&single("direction: Vector(0, -1, 0), speed: 40", shot, r#""smoke": ()"#));

    let harm = game
        .until("the shot to land", |game| game.frames(1, 60.0).messages::<ParticleDamage>().pop());
    assert_eq!((harm.amount, game.born("smoke")), (3.0, 0));
    assert_eq!(game.world().resource::<Rooms>().which_room(harm.point), Some(room));
}
