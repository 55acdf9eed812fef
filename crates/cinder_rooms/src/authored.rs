//! Makes groups, rooms and portals of the nodes of a scene, by the tags in their names.

mod shapes;

use bevy::{math::Affine3A, prelude::*};

use crate::{Fixture, Flaw, Portal, Room, RoomFault, RoomGroup, RoomSystems};

#[derive(Clone, Copy, PartialEq)]
enum Tag {
    Group,
    Room,
    Wall,
    Portal,
}

impl Tag {
    fn of(name: &Name) -> Option<Self> {
        let is_tag = |text: &&[u8]| text[..4].eq_ignore_ascii_case(b"_NDL");
        name.as_bytes().windows(6).filter(is_tag).find_map(|text| {
            match &[text[4], text[5]].map(|letter| letter.to_ascii_uppercase()) {
                b"RG" => Some(Self::Group),
                b"RM" => Some(Self::Room),
                b"WL" => Some(Self::Wall),
                b"PR" => Some(Self::Portal),
                _ => None,
            }
        })
    }
}

/// Nodes with tags, which are yet to be read.
#[derive(Resource, Default)]
struct Pending(Vec<Entity>);

pub(crate) fn plugin(app: &mut App) {
    let note = |add: On<Add, Name>, names: Query<&Name>, mut pending: ResMut<Pending>| {
        pending.0.extend(names.get(add.entity).ok().and_then(Tag::of).map(|_| add.entity));
    };
    let has_work = |pending: Res<Pending>| !pending.0.is_empty();
    app.init_resource::<Pending>().add_observer(note).add_systems(
        PostUpdate,
        read_nodes.run_if(has_work).before(TransformSystems::Propagate).before(RoomSystems::Place),
    );
}

fn read_nodes(world: &mut World) {
    let mut nodes = std::mem::take(&mut world.resource_mut::<Pending>().0);
    // A copy of a node that has been read has its component, and no mesh.
    nodes.retain(|&it| world.get::<Room>(it).is_none() && world.get::<Portal>(it).is_none());
    let nodes: Vec<_> = nodes.into_iter().filter_map(|it| Some((it, tag(world, it)?))).collect();
    // They are read together, so that no portal is joined before its rooms are there.
    if nodes.iter().any(|&(node, _)| primitives(world, node).any(|it| is_loading(world, it))) {
        return world.resource_mut::<Pending>().0.extend(nodes.iter().map(|&(node, _)| node));
    }
    let mut spent = Vec::new();
    for &(node, _) in nodes.iter().filter(|(_, tag)| *tag == Tag::Group) {
        world.entity_mut(node).insert_if_new(RoomGroup::default());
        for mesh in Vec::from_iter(primitives(world, node)) {
            world.entity_mut(mesh).insert(Fixture::Shell);
        }
    }
    for (node, tag) in nodes {
        let outcome = match tag {
            Tag::Group => Ok(()),
            Tag::Room => read_room(world, node, &mut spent),
            Tag::Wall => room_above(world, node).map(drop).ok_or((node, Flaw::NoRoom)),
            Tag::Portal => read_portal(world, node, &mut spent).map_err(|flaw| (node, flaw)),
        };
        if let Err((entity, flaw)) = outcome {
            let fault = RoomFault::logged(entity, world.get(entity), flaw);
            world.write_message(fault);
        }
    }
    // Those meshes only gave shapes, and must neither be drawn nor collide.
    for mesh in Vec::from_iter(spent.into_iter().flat_map(|node| primitives(world, node))) {
        world.despawn(mesh);
    }
}

fn read_room(
    world: &mut World,
    node: Entity,
    spent: &mut Vec<Entity>,
) -> Result<(), (Entity, Flaw)> {
    let (mut walls, mut below) = (Vec::new(), Vec::from_iter(children(world, node)));
    while let Some(next) = below.pop() {
        let tag = tag(world, next);
        walls.extend((tag == Some(Tag::Wall)).then_some(next));
        below.extend(children(world, next).filter(|_| tag != Some(Tag::Room)));
    }
    if walls.is_empty() {
        walls.push(node);
    }
    spent.extend(&walls);
    let mut all = Vec::new();
    for wall in walls {
        all.extend(triangles(world, wall, node).map_err(|flaw| (wall, flaw))?);
    }
    world.entity_mut(node).insert(shapes::room(all).map_err(|flaw| (node, flaw))?);
    Ok(())
}

fn read_portal(world: &mut World, node: Entity, spent: &mut Vec<Entity>) -> Result<(), Flaw> {
    spent.push(node);
    let portal = triangles(world, node, node).and_then(shapes::portal).inspect_err(|_| {
        // Without it, what shows through its hole would be hidden.
        let top = ancestry(world, node).last().unwrap_or(node);
        let group = ancestry(world, node).find(|&it| world.get::<RoomGroup>(it).is_some());
        world.entity_mut(group.unwrap_or(top)).insert(RoomGroup { culls: false });
    })?;
    world.entity_mut(node).insert(portal);
    Ok(())
}

/// Bevy gives each node a child for each part of its mesh, often with a like name.
fn tag(world: &World, node: Entity) -> Option<Tag> {
    world.get(node).and_then(Tag::of).filter(|_| world.get::<Mesh3d>(node).is_none())
}

fn children(world: &World, node: Entity) -> impl Iterator<Item = Entity> {
    world.get::<Children>(node).into_iter().flatten().copied()
}

fn primitives(world: &World, node: Entity) -> impl Iterator<Item = Entity> {
    children(world, node).filter(|&child| world.get::<Mesh3d>(child).is_some())
}

/// A node, its parent, and so on.
fn ancestry(world: &World, node: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(node), |&it| world.get(it).map(ChildOf::parent))
}

fn room_above(world: &World, node: Entity) -> Option<Entity> {
    ancestry(world, node).find(|&it| tag(world, it) == Some(Tag::Room))
}

fn is_loading(world: &World, primitive: Entity) -> bool {
    let (server, mesh) = (world.get_resource::<AssetServer>(), world.get::<Mesh3d>(primitive));
    server.zip(mesh).is_some_and(|(server, mesh)| server.load_state(mesh.id()).is_loading())
}

/// Those of a node's mesh, on the axes of `frame`, which is the node or is above it.
fn triangles(world: &World, node: Entity, frame: Entity) -> Result<Vec<[Vec3; 3]>, Flaw> {
    let mut all = Vec::new();
    for primitive in primitives(world, node) {
        let steps = ancestry(world, primitive).take_while(|&it| it != frame);
        let steps = steps.filter_map(|it| world.get(it).map(Transform::compute_affine));
        let placed = steps.fold(Affine3A::IDENTITY, |inner, outer| outer * inner);
        let mesh = world.get_resource::<Assets<Mesh>>().zip(world.get::<Mesh3d>(primitive));
        let mesh = mesh.and_then(|(meshes, mesh)| meshes.get(mesh)).ok_or(Flaw::NoMesh)?;
        let own = shapes::triangles(mesh).map_err(|it| Flaw::UnreadableMesh(it.to_string()))?;
        all.extend(own.iter().map(|it| it.vertices.map(|at| placed.transform_point3(at))));
    }
    if all.is_empty() { Err(Flaw::NoMesh) } else { Ok(all) }
}
