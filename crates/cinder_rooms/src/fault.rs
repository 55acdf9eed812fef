//! Tells the game what is wrong with a room or a portal.

use bevy::prelude::*;
use thiserror::Error;

use crate::{MAX_WALLS, PORTAL_DEPTH};

/// A room, wall or portal that cannot be used as it is. It is also logged, once, as a warning.
#[derive(Message, Error, Clone, Debug, PartialEq)]
#[error("`{name}` {flaw}")]
pub struct RoomFault {
    /// The room, wall or portal.
    pub entity: Entity,
    /// Its `Name`, or else its id.
    pub name: String,
    /// What is wrong.
    pub flaw: Flaw,
}

/// The cause of a [`RoomFault`].
#[derive(Error, Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each has its message")]
pub enum Flaw {
    #[error("is not convex: split it into convex rooms, with portals between them")]
    NotConvex,
    #[error("has walls that do not close around any space")]
    NotClosed,
    #[error("has more than {MAX_WALLS} walls")]
    TooManyWalls,
    #[error("is a wall that is not below any `_NDLRM` node")]
    NoRoom,
    #[error("is not a flat polygon")]
    NotFlat,
    #[error("has no mesh to take its shape from")]
    NoMesh,
    #[error("has a mesh that cannot be read: {0}")]
    UnreadableMesh(String),
    #[error("joins nothing: there is no room's wall within {PORTAL_DEPTH} m of its middle")]
    JoinsNothing,
    #[error("names {0} as one of its sides, and that is not a usable room")]
    NotARoom(Entity),
}

impl RoomFault {
    pub(crate) fn logged(entity: Entity, name: Option<&Name>, flaw: Flaw) -> Self {
        let name = name.map_or_else(|| entity.to_string(), Name::to_string);
        let fault = Self { entity, name, flaw };
        warn!("rooms: {fault}");
        fault
    }
}
