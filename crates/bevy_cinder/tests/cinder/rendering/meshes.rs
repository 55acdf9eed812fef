//! Mesh particles.

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    prelude::*,
};
use bevy_cinder::{offscreen, prelude::*};

use super::stage::*;

#[test]
fn each_built_in_mesh_has_its_outline_and_an_upright_picture() {
    let mut stage = Stage::new();
    let models = ["Cube", "Sphere", "Tetrahedron", "Cone", "Tube", "Cross"];
    let place = |nth: usize| ((nth % 3) as f32 * 1.3 - 1.3, 1.0 - (nth / 3) as f32 * 2.0);
    for (nth, model) in models.into_iter().enumerate() {
        let look = format!(
            r#"mesh: (model: {model}), picture: "quarters", size: 1, height: 1.6, lit: false"#
        );
        stage.quad([place(nth).0, place(nth).1, 0.0], &look);
    }
    let shot = stage.shoot();
    let fills = |nth, x: f32, y: f32| shot.at(place(nth).0 + x, place(nth).1 + y) != BLACK;
    let outlines = [0, 1, 2, 3, 4, 5]
        .map(|nth| [fills(nth, 0.45, 0.7), fills(nth, 0.42, -0.7), fills(nth, 0.45, 0.0)]);
    let (whole, round, pointed) = ([true; 3], [false, false, true], [false, true, false]);
    assert_eq!(outlines, [whole, round, whole, pointed, whole, whole]);
    for nth in [0, 5] {
        shot.expect_quarters(place(nth).0, place(nth).1, 0.4);
    }
    for nth in [1, 4] {
        assert!(
            [RED, GREEN].contains(&shot.at(place(nth).0 + 0.2, place(nth).1 + 0.4)),
            "{}",
            models[nth]
        );
    }
}

#[test]
fn a_thousand_meshes_take_one_draw_and_are_shaded_and_turned() {
    let mut stage = Stage::new();
    stage.sun(1.0);
    let look = "look: (mesh: (), blend: Cutout(0.5), size: 1, roll: 30)";
    stage.one([-1.0, 1.0, 0.0], "speed: 0, count: 1000", look);
    let shot = stage.shoot();
    assert_eq!(stage.drawn_and_draws(), (1000, 1));
    shot.expect_within(10, -1.45, 1.0, [HALF; 3]).expect_within(10, -0.7, 1.0, [239; 3]);

    let arrow = "look: (mesh: (model: Cone), facing: Heading, size: 1, height: 2)";
    stage.one([0.0, -1.0, 0.0], "direction: Vector(0.01, 0, 0)", arrow);
    let shot = stage.shoot();
    shot.expect_within(12, -0.5, -1.0, [248; 3]).expect(0.8, -0.8, BLACK);
    assert!(shot.at(-0.9, -0.65)[0] > 100 && shot.at(0.7, -1.0)[0] > 100);
}

#[test]
fn the_games_own_mesh_is_drawn_hides_its_far_side_and_may_change() {
    let mut stage = Stage::new();
    let face = |z, color: LinearRgba| {
        let colors = vec![color.to_f32_array(); 4];
        Mesh::from(Rectangle::from_length(1.0))
            .translated_by(Vec3::Z * z)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
    };
    let mut both = face(0.2, LinearRgba::RED);
    both.merge(&face(-0.2, LinearRgba::GREEN)).unwrap();
    let mesh = stage.world().resource_mut::<Assets<Mesh>>().add(both);
    stage.world().resource_mut::<ParticleMeshes>().insert("card".into(), mesh.clone());
    stage.quad([-1.0, 0.0, 0.0], r#"mesh: (model: Named("card")), size: 1, lit: false"#);
    stage.quad([1.0, 0.0, 0.0], r#"mesh: (model: Named("unknown")), size: 1, lit: false"#);
    stage.shoot().expect(-1.0, 0.0, RED).expect(1.0, 0.0, WHITE);
    stage
        .world()
        .resource_mut::<Assets<Mesh>>()
        .insert(&mesh, face(0.0, LinearRgba::BLUE))
        .unwrap();
    stage.shoot().expect(-1.0, 0.0, BLUE);
}

/// Stands in for a loader of scenes, whose meshes have labels.
#[derive(TypePath)]
struct DiscLoader;

impl AssetLoader for DiscLoader {
    type Asset = Mesh;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        _: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Mesh> {
        context.add_labeled_asset("ring", Mesh::from(Annulus::new(0.25, 0.5)));
        Ok(Circle::new(0.5).into())
    }

    fn extensions(&self) -> &[&str] {
        &["disc"]
    }
}

#[test]
fn a_mesh_file_is_found_beside_its_effect_and_a_missing_one_is_a_cube() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("fx")).unwrap();
    std::fs::write(folder.path().join("fx/round.disc"), "").unwrap();
    let class = |file| {
        format!(r#"(lifetime: 9, look: (mesh: (model: File("{file}")), size: 1.6, lit: false))"#)
    };
    let ron = format!(
        r#"(emitters: [(class: "a", rate: Once, speed: 0, offset: (-1, 0, 0)), (class: "b", rate: Once, speed: 0, offset: (1, 0, 0))],
            classes: {{ "a": {}, "b": {} }})"#,
        class("round.disc#ring"),
        class("gone.disc")
    );
    std::fs::write(folder.path().join("fx/it.fx.ron"), ron).unwrap();
    let mut stage = Stage::in_folder(folder.path());
    stage.app.register_asset_loader(DiscLoader);
    let effect = stage.world().resource::<AssetServer>().load("fx/it.fx.ron");
    stage.place(effect, [0.0; 3]);
    offscreen::wait_for_effects(&mut stage.app).unwrap();
    stage
        .shoot()
        .expect(-1.0, 0.0, BLACK)
        .expect(-1.0, 0.6, WHITE)
        .expect(-0.3, 0.7, BLACK)
        .expect(1.7, 0.7, WHITE);
}

#[test]
fn a_translucent_mesh_shows_what_is_inside_it() {
    let mut stage = Stage::new();
    stage.quad([0.0; 3], "mesh: (model: Sphere), size: 3, color: (0, 0, 1, 0.5), lit: false");
    stage.quad([0.0, 0.0, 0.5], r#"picture: "white", size: 0.5, color: (1, 0, 0), blend: Add"#);
    stage.shoot().expect(0.0, 0.0, [255, 0, HALF]).expect(1.0, 0.0, [0, 0, HALF]);
}
