//! Rooms that are modelled, and saved as glTF.

use bevy::{
    camera::{primitives::Aabb, visibility::VisibilityClass},
    gltf::{GltfMeshName, GltfPlugin, GltfSceneName},
    mesh::PrimitiveTopology,
    prelude::*,
    world_serialization::WorldSerializationPlugin,
};
use bevy_cinder::prelude::*;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::House;
use crate::harness::write;

#[derive(Default)]
struct Model {
    nodes: Vec<Value>,
    meshes: Vec<Value>,
    accessors: Vec<Value>,
    floats: Vec<f32>,
}

impl Model {
    /// Its mesh has the node's name, as a modelling tool would give it.
    fn node(&mut self, name: &str, at: [f32; 3], corners: &[Vec3], children: &[usize]) -> usize {
        let mut node = json!({ "name": name, "translation": at, "children": children });
        if !corners.is_empty() {
            let [min, max] = [Vec3::min, Vec3::max]
                .map(|it| corners.iter().copied().reduce(it).unwrap().to_array());
            node["mesh"] = self.meshes.len().into();
            self.meshes.push(json!({ "name": name, "primitives": [{ "attributes": { "POSITION": self.accessors.len() } }] }));
            self.accessors.push(json!({
                "bufferView": 0, "byteOffset": 4 * self.floats.len(), "count": corners.len(),
                "componentType": 5126, "type": "VEC3", "min": min, "max": max,
            }));
            self.floats.extend(corners.iter().flat_map(Vec3::to_array));
        }
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Saves it with the last node as its root, and spawns it.
    fn spawn(self) -> (House, TempDir) {
        let (folder, length) = (TempDir::new().unwrap(), 4 * self.floats.len());
        let gltf = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [self.nodes.len() - 1] }],
            "nodes": self.nodes, "meshes": self.meshes, "accessors": self.accessors,
            "bufferViews": [{ "buffer": 0, "byteLength": length }],
            "buffers": [{ "uri": "house.bin", "byteLength": length }],
        });
        write(folder.path(), "house.gltf", gltf.to_string());
        write(
            folder.path(),
            "house.bin",
            Vec::from_iter(self.floats.iter().flat_map(|it| it.to_le_bytes())),
        );

        let mut house = House::in_folder(folder.path());
        house.add_plugins((WorldSerializationPlugin, GltfPlugin::default())).finish();
        // Bevy registers these only with a feature that the tests go without.
        house.register_type::<(Transform, GlobalTransform, TransformTreeChanged, Name)>();
        house.register_type::<(Visibility, InheritedVisibility, ViewVisibility, VisibilityClass)>();
        house.register_type::<(Children, ChildOf, Mesh3d, Aabb, GltfMeshName, GltfSceneName)>();
        let scene = house.world().resource::<AssetServer>().load("house.gltf#Scene0");
        let root = house.spawn(WorldAssetRoot(scene));
        house.until("the scene", |game| game.world().get::<Children>(root).map(drop));
        (house, folder)
    }
}

/// The corners of its triangles, in threes.
fn shape(shape: impl Into<Mesh>, place: Transform) -> Vec<Vec3> {
    let mesh: Mesh = shape.into().transformed_by(place);
    assert_eq!(mesh.primitive_topology(), PrimitiveTopology::TriangleList);
    mesh.triangles().unwrap().flat_map(|it| it.vertices).collect()
}

fn cube(side: f32) -> Vec<Vec3> {
    shape(Cuboid::from_length(side), default())
}

/// It faces +Z.
fn square(side: f32) -> Vec<Vec3> {
    shape(Rectangle::from_length(side), default())
}

impl House {
    fn node(&mut self, name: &str) -> Entity {
        let mut nodes = self.world_mut().query_filtered::<(Entity, &Name), Without<Mesh3d>>();
        nodes.iter(self.world()).find(|(_, own)| own.as_str() == name).unwrap().0
    }

    /// The names of the meshes.
    fn drawn(&mut self) -> Vec<String> {
        let meshes = self.drawn_by(self.camera).into_iter();
        super::sorted(meshes.map(|it| self.world().get::<Name>(it).unwrap().to_string()).collect())
    }
}

#[test]
fn tagged_nodes_become_a_group_rooms_walls_and_portals() {
    let mut model = Model::default();
    let door = model.node("Door_NDLPR.001", [0.0, 0.0, -5.0], &square(2.0), &[]);
    let lamp = model.node("Lamp", [0.0, 0.0, -2.0], &cube(0.5), &[]);
    let hall = model.node("Hall_NDLRM", [0.0; 3], &cube(10.0), &[door, lamp]);

    // The kitchen has no floor or ceiling. Its walls face both ways, and reach past each other.
    let mut below = Vec::from([Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|side| {
        let wall = shape(Plane3d::new(side.abs(), Vec2::splat(6.0)), default());
        model.node("Wall_ndlwl", (side * 5.0).into(), &wall, &[])
    }));
    below.push(model.node("Stove", [0.0; 3], &cube(1.0), &[]));
    below.push(model.node("Sink", [4.0, 0.0, 0.0], &cube(1.0), &[]));
    let pane = [
        shape(Circle::new(1.0), default()),
        shape(Circle::new(1.0), Transform::default().looking_to(Vec3::Z, Vec3::Y)),
    ];
    below.push(model.node("Window_NDLPR", [4.0, 0.0, -5.0], &pane.concat(), &[]));
    let kitchen = model.node("Kitchen_NDLRM", [0.0, 0.0, -10.0], &[], &below);
    model.node("House_NDLRG", [0.0; 3], &cube(31.0), &[hall, kitchen]);

    let (mut house, _folder) = model.spawn();
    let [hall, kitchen, door] =
        ["Hall_NDLRM", "Kitchen_NDLRM", "Door_NDLPR.001"].map(|it| house.node(it));
    assert_eq!(house.faults(), [""; 0]);
    assert_eq!(house.visited(), [hall, kitchen].map(Some));
    assert!(house.visits()[1].1.max.abs_diff_eq(Vec2::splat(0.2), 1e-3));
    assert_eq!(house.drawn(), ["Lamp", "Stove"]);
    assert_eq!(house.set_open(door, false).drawn(), ["Lamp"]);
    let points = [vec3(4.9, 5.9, -14.9), vec3(5.1, 0.0, -10.0), vec3(0.0, 6.1, -10.0)];
    assert_eq!(points.map(|at| house.rooms().which_room(at)), [Some(kitchen), None, None]);

    house.set_open(door, true).look(vec3(4.0, 0.0, -30.0), Vec3::Z);
    assert_eq!(house.visited(), [None, Some(kitchen)]);
    assert_eq!(house.drawn(), ["House_NDLRG", "Sink"]);
    // The door has one face, which is toward the hall.
    assert_eq!(house.look(Vec3::Z * -12.0, Vec3::Z).visited(), [Some(kitchen)]);
    assert_eq!(house.all::<Mesh3d>().len(), 4);

    house.world_mut().entity_mut(door).clone_and_spawn();
    assert_eq!(house.faults(), [""; 0]);
    assert_eq!(house.all::<RoomGroup>(), [RoomGroup::default()]);
}

#[test]
fn a_room_that_is_not_convex_and_a_portal_that_joins_nothing_are_named() {
    let mut model = Model::default();
    let plan = [(-5.0, -5.0), (5.0, -5.0), (5.0, 4.0), (4.0, 4.0), (4.0, 5.0), (-5.0, 5.0)];
    let sides =
        plan.iter().zip(plan.iter().cycle().skip(1)).flat_map(|(&(x, z), &(next_x, next_z))| {
            let [a, b, c, d] = [
                vec3(x, -5.0, z),
                vec3(next_x, -5.0, next_z),
                vec3(next_x, 5.0, next_z),
                vec3(x, 5.0, z),
            ];
            [a, b, c, a, c, d]
        });
    let nodes = [
        model.node("Hall_NDLRM", [0.0; 3], &cube(10.0), &[]),
        model.node("Door_NDLPR", [0.0, 0.0, -5.0], &square(2.0), &[]),
        model.node("Notched_NDLRM", [0.0, 0.0, -10.0], &Vec::from_iter(sides), &[]),
        model.node("Stove", [0.0, 0.0, -10.0], &cube(1.0), &[]),
        model.node("Lost_NDLPR", [40.0, 0.0, 0.0], &square(2.0), &[]),
        model.node("Stray_NDLWL", [0.0, 0.0, 40.0], &square(2.0), &[]),
        model.node("Empty_NDLRM", [0.0; 3], &[], &[]),
    ];
    model.node("House_NDLRG", [0.0; 3], &[], &nodes);
    let (mut house, _folder) = model.spawn();
    let expected = [
        "`Empty_NDLRM` has no mesh to take its shape from",
        "`Lost_NDLPR` joins nothing: there is no room's wall within 0.5 m of its middle",
        "`Notched_NDLRM` is not convex: split it into convex rooms, with portals between them",
        "`Stray_NDLWL` is a wall that is not below any `_NDLRM` node",
    ];
    assert_eq!(house.faults(), expected);
    assert_eq!(house.drawn(), ["Stove"]);
}

#[test]
fn a_group_with_a_portal_that_is_not_flat_hides_nothing() {
    let mut model = Model::default();
    let nodes = [
        model.node("Hall_NDLRM", [0.0; 3], &cube(10.0), &[]),
        model.node("Block_NDLPR", [0.0, 0.0, -5.0], &cube(2.0), &[]),
        model.node("Kitchen_NDLRM", [0.0, 0.0, -10.0], &cube(10.0), &[]),
        model.node("Stove", [0.0, 0.0, -10.0], &cube(1.0), &[]),
    ];
    model.node("House_NDLRG", [0.0; 3], &[], &nodes);
    let (mut house, _folder) = model.spawn();
    assert_eq!(house.faults(), ["`Block_NDLPR` is not a flat polygon"]);
    assert_eq!(house.drawn(), ["Stove"]);
}
