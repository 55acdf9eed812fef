use bevy::{app::Propagate, ecs::entity_disabling::Disabled, prelude::*};
use bevy_cinder::{
    prelude::*,
    sim::collision::{GameWorld, Geometry, Hit, Sweep},
};

use crate::harness::{Game, assert_near, launch, one_particle, single};

const EVERY_LIST: &str = "on: { HitWall: [Die], HitCharacter: [], EnterWater: [], LeaveWater: [] }";

/// Flies 100 m along +X in its first tick.
pub fn bullet(class: &str) -> String {
    single("direction: Vector(6000, 0, 0)", class, r#""mark": (lifetime: 9)"#)
}

/// A rectangle 2 m across that faces -X.
fn pane(x: f32, collider: ParticleCollider) -> impl Bundle {
    (
        collider,
        ColliderShape::new(Plane3d::new(Vec3::NEG_X, Vec2::ONE)),
        Transform::from_xyz(x, 0.0, 0.0),
    )
}

/// The kind and the X of each hit.
pub fn hits(game: &mut Game) -> Vec<(HitKind, f32)> {
    let rounded = |hit: &ParticleHit| (hit.kind, (hit.point.x * 100.0).round() / 100.0);
    game.messages::<ParticleHit>().iter().map(rounded).collect()
}

#[test]
fn a_bullet_stops_at_every_shape_and_the_game_hears_where() {
    let mut game = Game::new();
    let (cube, ball) =
        (game.mesh(Cuboid::from_length(2.0)), game.mesh(Sphere::new(1.0).mesh().uv(32, 18)));
    for shape in [
        ColliderShape::new(Cuboid::from_length(2.0)),
        ColliderShape::new(Sphere::new(1.0)),
        ColliderShape::new(Capsule3d::new(1.0, 3.0)),
        ColliderShape::mesh(cube.0),
        ColliderShape::mesh(ball.0),
    ] {
        let place = Transform::from_xyz(50.0, 0.0, 0.0).with_scale(vec3(0.01, 3.0, 3.0));
        let wall = game.spawn((shape, ParticleCollider::solid("metal"), place));
        let player = game.play(&bullet(EVERY_LIST));
        let [hit] = &game.ticks(1).messages::<ParticleHit>()[..] else { panic!("not one hit") };
        assert_near(hit.point, Vec3::X * 49.99, 1e-3);
        assert_near(hit.normal, Vec3::NEG_X, 1e-3);
        assert_eq!(
            (hit.surface.name(), hit.entity, hit.source.player),
            ("metal", Some(wall), Some(player))
        );
        assert_eq!((&*hit.source.class, hit.velocity, game.alive()), ("it", Vec3::X * 6000.0, 0));
        game.world_mut().despawn(wall);
    }
}

#[test]
fn one_step_meets_everything_in_its_way_in_order_and_once() {
    use HitKind::*;
    let mut game = Game::playing(&bullet(
        &EVERY_LIST.replace("[Die]", r#"[If("hit.surface != 'glass'", [Die])]"#),
    ))
    .0;
    let (body, pool) = (game.mesh(Cuboid::from_length(2.0)), game.mesh(Cuboid::from_length(10.0)));
    game.spawn(pane(10.0, ParticleCollider::solid("glass")));
    game.spawn(pane(10.0, ParticleCollider::solid("glass")));
    game.spawn((body, ParticleCollider::character("flesh"), Transform::from_xyz(20.0, 0.0, 0.0)));
    game.spawn((
        ColliderShape::new(Capsule3d::default()),
        ParticleCollider::character("flesh"),
        Transform::from_xyz(30.0, 0.0, 0.0),
    ));
    game.spawn((
        ColliderShape::new(Sphere::new(2.0)),
        ParticleCollider::water(),
        Transform::from_xyz(40.0, 0.0, 0.0),
    ));
    game.spawn((pool, ParticleCollider::water(), Transform::from_xyz(60.0, 0.0, 0.0)));
    game.spawn(pane(64.999, ParticleCollider::solid("stone")));
    game.spawn(pane(80.0, ParticleCollider::solid("stone")));
    assert_eq!(
        hits(game.ticks(3)),
        [
            (Wall, 10.0),
            (Wall, 10.0),
            (Character, 19.0),
            (Character, 29.5),
            (EnterWater, 38.0),
            (LeaveWater, 42.0),
            (EnterWater, 55.0),
            (Wall, 65.0)
        ]
    );
}

#[test]
fn a_step_that_ends_on_a_surface_crosses_it_once() {
    for nudge in [-3e-5, -1e-6, 0.0, 1e-6, 3e-5] {
        for collider in [
            ParticleCollider::default(),
            ParticleCollider::character("flesh"),
            ParticleCollider::water(),
        ] {
            let mut game =
                one_particle("direction: Vector(60, 0, 0)", &EVERY_LIST.replace("Die", ""), "");
            game.spawn(pane(2.0 + nudge, collider));
            assert_eq!(hits(game.ticks(5)).len(), 1, "{nudge} {collider:?}");
        }
    }
}

#[test]
fn a_class_hits_only_the_matter_that_it_has_a_list_for_on_its_layers() {
    for (class, chosen, expected) in [
        ("on: { HitCharacter: [] }", None, vec![20.0]),
        ("on: { LeaveWater: [] }", None, vec![41.0]),
        ("on: { HitWall: [] }", None, vec![10.0, 30.0]),
        ("on: { HitWall: [] }, hits_layers: [3]", None, vec![30.0]),
        ("on: { HitWall: [] }, hits_layers: [3]", Some(Layers::only(0)), vec![10.0]),
        ("on: { HitWall: [] }, decorative: true", None, vec![]),
        ("on: { HitWall: [] }, reports_hits: false", None, vec![]),
        ("on: { HitWall: [Die] }, decorative: true, reports_hits: true", None, vec![10.0]),
    ] {
        let (mut game, player) = Game::playing(&bullet(class));
        game.player(player).hits_layers = chosen;
        game.spawn(pane(10.0, default()));
        game.spawn(pane(20.0, ParticleCollider::character("flesh")));
        game.spawn(pane(30.0, ParticleCollider::default().on(Layers::only(3))));
        game.spawn((
            ColliderShape::new(Cuboid::from_length(2.0)),
            ParticleCollider::water(),
            Transform::from_xyz(40.0, 0.0, 0.0),
        ));
        let places: Vec<_> = hits(game.ticks(1)).into_iter().map(|(_, x)| x).collect();
        assert_eq!(places, expected, "{class}");
    }
}

#[test]
fn a_shot_ignores_its_shooter_unless_its_class_says_otherwise() {
    for (is_child, is_named, hits_shooter, first_hit) in [
        (true, false, false, 9.0),
        (false, true, false, 9.0),
        (false, false, false, 2.0),
        (true, false, true, 2.0),
    ] {
        let mut game = Game::new();
        let flesh = ParticleCollider::character("flesh");
        let shooter = game.spawn((flesh, children![pane(2.0, flesh)]));
        let hand = game.spawn((flesh, ChildOf(shooter)));
        game.spawn(pane(9.0, flesh));
        let player = game
            .play(&bullet(&format!("hits_shooter: {hits_shooter}, on: {{ HitCharacter: [Die] }}")));
        if is_child {
            game.world_mut().entity_mut(player).insert(ChildOf(hand));
        }
        game.player(player).shooter = is_named.then_some(shooter);
        let hit = game.ticks(1).messages::<ParticleHit>().remove(0);
        assert_eq!(hit.point.x.round(), first_hit);
        assert_eq!(hit.source.owner, Some(if is_child || is_named { shooter } else { player }));
    }
}

#[test]
fn damage_reaches_the_game_unless_the_player_is_a_replica() {
    for muted in [false, true] {
        let class = r#"on: { Create: [Damage(amount: 1)], HitCharacter: [Damage(amount: "hit.speed / 100", kind: "lead"), Die] }"#;
        let (mut game, player) = Game::playing(&bullet(class));
        game.player(player).damage_muted = muted;
        let target = game.spawn(pane(5.0, ParticleCollider::character("flesh")));
        let harms = game.ticks(1).messages::<ParticleDamage>();
        let harms: Vec<_> =
            harms.iter().map(|harm| (harm.amount.round(), &*harm.kind, harm.victim)).collect();
        assert_eq!(harms, if muted { vec![] } else { vec![(60.0, "lead", Some(target))] });
        assert_eq!(hits(&mut game).len(), 1);
    }
}

#[test]
fn a_hit_list_can_emit_along_the_normal_and_read_it() {
    let class = r#"emitters: [(class: "mark", start: Manual, axes: Normal, speed: "-3 * hit.normal.x")], on: { HitWall: [Fire(0, 1), Die] }"#;
    let mut game = Game::playing(&bullet(class)).0;
    game.spawn(pane(50.0, default()));
    let mark = game.ticks(1).only("mark");
    assert_near(mark.velocity, Vec3::X * -3.0, 1e-4);
    assert_near(mark.position, Vec3::X * (50.0 - 3.0 / 120.0), 1e-3);
}

#[test]
fn a_fast_wall_bats_a_resting_particle_at_any_frame_rate_and_a_teleported_one_does_not() {
    for frame_rate in [15.0, 60.0, 240.0] {
        let mut game = one_particle("speed: 0", "lifetime: 9, on: { HitWall: [Bounce(1)] }", "");
        let wall = game.spawn(pane(-20.0, default()));
        game.frames(1, 60.0);
        for _ in 0..(frame_rate * 0.4) as u32 {
            game.transform(wall).translation.x += 90.0 / frame_rate;
            game.frames(1, frame_rate.into());
        }
        assert_near(game.only("it").velocity, Vec3::X * 180.0, 0.1);
    }
    let mut game = one_particle("speed: 0", "on: { HitWall: [Die] }", "");
    let wall = game.spawn(pane(-20.0, default()));
    game.ticks(1).transform(wall).translation.x = 20.0;
    assert_eq!(game.ticks(2).alive(), 1);
}

#[test]
fn a_stuck_particle_rides_on_what_it_hit() {
    let mut game = Game::playing(&bullet("on: { HitWall: [Stick] }")).0;
    let door = game.spawn((Transform::from_xyz(4.0, 0.0, 0.0), children![pane(1.0, default())]));
    game.ticks(2);
    *game.transform(door) =
        Transform::from_xyz(4.0, 1.0, 0.0).with_rotation(Quat::from_rotation_y(90f32.to_radians()));
    assert_near(game.ticks(3).only("it").position, vec3(4.0, 1.0, -1.0), 1e-3);
    game.world_mut().despawn(door);
    assert_near(game.ticks(3).only("it").position, vec3(4.0, 1.0, -1.0), 1e-3);
}

#[test]
fn a_collider_follows_its_mesh_as_that_loads_changes_and_goes() {
    let mut game = Game::new();
    let mesh = game.world().resource::<Assets<Mesh>>().reserve_handle();
    let part = (Mesh3d(mesh.clone()), Transform::from_xyz(10.0, 0.0, 0.0));
    let scene = game.spawn((
        Propagate(ParticleCollider::solid("wood")),
        Transform::default(),
        children![part],
    ));
    let shoot = |game: &mut Game| {
        game.play(&bullet(EVERY_LIST));
        hits(game.frames(1, 60.0)).first().map(|(_, x)| *x)
    };
    assert_eq!(shoot(&mut game), None);
    for side in [2.0, 6.0] {
        game.world_mut()
            .resource_mut::<Assets<Mesh>>()
            .insert(&mesh, Cuboid::from_length(side).into())
            .unwrap();
        assert_eq!(shoot(&mut game), Some(10.0 - side / 2.0));
    }
    let part = game.world().get::<Children>(scene).unwrap()[0];
    game.world_mut().entity_mut(part).insert(Disabled);
    assert_eq!(shoot(&mut game), None);
    game.world_mut().entity_mut(part).remove::<Disabled>();
    assert_eq!(shoot(&mut game), Some(7.0));
    game.world_mut().entity_mut(part).remove::<Mesh3d>();
    assert_eq!(shoot(&mut game), None);
}

#[test]
fn odd_colliders_and_particles_break_nothing() {
    let mut game = Game::new();
    let points = Mesh::new(bevy::mesh::PrimitiveTopology::PointList, default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vec![[0.0f32; 3]]);
    let mut drawn_only = Mesh::from(Cuboid::default());
    drawn_only.take_gpu_data().unwrap();
    for mesh in [points, drawn_only, Triangle3d::new(Vec3::X, Vec3::X, Vec3::X).into()] {
        let mesh = game.mesh(mesh);
        game.spawn((mesh, ParticleCollider::default()));
    }
    for scale in [0.0, f32::NAN, f32::INFINITY] {
        game.spawn((
            ColliderShape::new(Sphere::new(1.0)),
            Transform::from_xyz(5.0, 0.0, 0.0).with_scale(Vec3::splat(scale)),
        ));
    }
    game.spawn(pane(50.0, default()));
    game.play(&single(r#"speed: "1 / 0""#, EVERY_LIST, ""));
    game.play(&bullet(EVERY_LIST));
    assert_eq!(hits(game.ticks(2)), [(HitKind::Wall, 50.0)]);
}

#[test]
fn a_game_can_answer_for_a_world_of_its_own() {
    /// A wall at each whole ten metres, of which the third is stone.
    struct Fences;
    impl Geometry for Fences {
        fn cast(&self, sweep: &Sweep) -> Option<Hit> {
            let x = (sweep.from.x / 10.0).floor() * 10.0 + 10.0;
            let surface = Surface::new(if x == 30.0 { "stone" } else { "paper" });
            let fraction = (x - sweep.from.x) / (sweep.to.x - sweep.from.x);
            (x <= sweep.to.x).then_some(Hit { fraction, normal: Vec3::NEG_X, surface, ..default() })
        }
    }
    let mut game =
        Game::playing(&bullet(r#"on: { HitWall: [If("hit.surface == 'stone'", [Die])] }"#)).0;
    game.insert_resource(GameWorld(Box::new(Fences)));
    game.spawn(pane(15.0, default()));
    assert_eq!(hits(game.ticks(2)), [10.0, 15.0, 20.0, 30.0].map(|x| (HitKind::Wall, x)));
}

#[test]
fn a_classs_own_collider_is_two_sided_bounded_and_moves_with_the_player() {
    let rectangle = "colliders: [(shape: Rectangle(2, 4), actions: [Die])]";
    for (from, alive) in
        [(vec3(0.9, 1.0, 1.9), 0), (vec3(0.9, -1.0, 0.0), 0), (vec3(1.1, 1.0, 0.0), 1)]
    {
        let mut game = one_particle(&launch(from, Vec3::NEG_Y * from.y * 50.0), rectangle, "");
        assert_eq!((game.ticks(3).alive(), hits(&mut game)), (alive, vec![]));
    }
    let (mut game, player) = Game::playing(&single(
        "offset: (0, 1, 0), speed: 0",
        "colliders: [(actions: [Bounce(0)])]",
        "",
    ));
    game.ticks(1).transform(player).translation.y = 2.0;
    assert_near(game.ticks(1).only("it").position, Vec3::Y * 2.0, 1e-3);
}

#[test]
fn a_fast_shot_hits_a_thin_target_that_is_spinning() {
    let mut game = Game::new();
    let limb = game.spawn((
        ColliderShape::new(Capsule3d::new(0.05, 1.0)),
        Transform::from_xyz(50.0, 0.0, 0.0),
    ));
    game.ticks(1).transform(limb).rotate_y(0.3);
    game.play(&bullet(EVERY_LIST));
    assert_near(game.ticks(1).messages::<ParticleHit>()[0].point, Vec3::X * 49.95, 2e-3);
}

#[test]
fn a_trail_reaches_the_wall_and_never_goes_behind_it() {
    for (response, count) in [("Die", 60), ("Bounce(1)", 100), ("Stick", 60)] {
        let class = format!(
            r#"emitters: [(class: "mark", rate: PerMetre(1), speed: 0)], on: {{ HitWall: [{response}] }}"#
        );
        let mut game = Game::playing(&bullet(&class)).0;
        game.spawn(pane(60.5, default()));
        let trail = game.ticks(1).particles("mark");
        assert_eq!(trail.len(), count, "{response}");
        for (metres, mark) in (1..).zip(trail) {
            assert_near(mark.position, Vec3::X * (60.5 - (metres as f32 - 60.5).abs()), 2e-3);
        }
    }
}

#[test]
fn colliders_that_have_long_been_at_rest_can_still_move_change_and_go() {
    let mut game = Game::new();
    let walls: Vec<_> = (10..90).map(|x| game.spawn(pane(x as f32, default()))).collect();
    let shoot = |game: &mut Game| {
        game.ticks(150).play(&bullet(EVERY_LIST));
        hits(game.ticks(1))
    };
    assert_eq!(shoot(&mut game), [(HitKind::Wall, 10.0)]);
    walls[..50].iter().for_each(|&wall| _ = game.world_mut().despawn(wall));
    assert_eq!(shoot(&mut game), [(HitKind::Wall, 60.0)]);
    game.transform(walls[70]).translation.x = 5.0;
    assert_eq!(shoot(&mut game), [(HitKind::Wall, 5.0)]);
    game.world_mut().entity_mut(walls[70]).insert(ParticleCollider::default().on(Layers::NONE));
    game.world_mut().entity_mut(walls[50]).insert(ParticleCollider::water());
    assert_eq!(shoot(&mut game), [(HitKind::EnterWater, 60.0), (HitKind::Wall, 61.0)]);
}

#[test]
fn a_room_among_many_still_colliders_is_hit_once_on_each_side() {
    let mut game = Game::new();
    let walls = game.mesh(Cuboid::from_length(1.0));
    let place = Transform::from_xyz(50.0, 0.0, 0.0).with_scale(vec3(40.0, -9.0, 20.0));
    game.spawn((walls, ParticleCollider::default(), place));
    (0..70).for_each(|nth| _ = game.spawn(pane(-1.0 - nth as f32, default())));
    game.ticks(130).play(&bullet("lifetime: 0, on: { HitWall: [] }"));
    assert_eq!(hits(game.ticks(1)), [(HitKind::Wall, 30.0), (HitKind::Wall, 70.0)]);
}
