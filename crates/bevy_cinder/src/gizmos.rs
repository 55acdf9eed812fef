//! Draws rooms, portals, view rectangles, bounds and fields as lines.

mod effects;
mod rooms;

use bevy::prelude::*;
use cinder_sim::ParticleSystems;

/// Draws what [`CinderGizmos`] has on. It is not among the `CinderPlugins`: add it after them.
#[derive(Default)]
pub struct CinderGizmosPlugin;

impl Plugin for CinderGizmosPlugin {
    fn build(&self, app: &mut App) {
        let draw = (
            rooms::draw_rooms.run_if(is_on(|it| it.rooms)),
            rooms::draw_portals.run_if(is_on(|it| it.portals)),
            rooms::draw_rectangles.run_if(is_on(|it| it.view_rectangles)),
            effects::draw_bounds.run_if(is_on(|it| it.bounds)),
            effects::draw_fields.run_if(is_on(|it| it.fields)),
        );
        app.init_gizmo_group::<CinderGizmos>()
            .add_systems(PostUpdate, draw.after(ParticleSystems::Cull));
    }
}

/// A group in Bevy's `GizmoConfigStore`. All are on by default.
#[derive(GizmoConfigGroup, Clone, Debug, Reflect)]
#[reflect(Default)]
pub struct CinderGizmos {
    /// The edges of each room: cyan if a camera sees into it, and otherwise grey.
    pub rooms: bool,
    /// Each portal, with arrows the ways that it is seen through: green if open, and red if shut.
    pub portals: bool,
    /// On each camera's screen, in yellow, the rectangle of each visit of its walk.
    pub view_rectangles: bool,
    /// The box and the sphere of each `EffectBounds`, in orange.
    pub bounds: bool,
    /// The centre, axis and ranges of each `ParticleField`, in magenta. A keyed range is drawn at
    /// its largest.
    pub fields: bool,
}

impl CinderGizmos {
    /// All off, to turn a few on from.
    pub const NONE: Self =
        Self { rooms: false, portals: false, view_rectangles: false, bounds: false, fields: false };
}

impl Default for CinderGizmos {
    fn default() -> Self {
        Self { rooms: true, portals: true, view_rectangles: true, bounds: true, fields: true }
    }
}

fn is_on(switch: fn(&CinderGizmos) -> bool) -> impl Fn(Res<GizmoConfigStore>) -> bool {
    move |store| {
        let (config, switches) = store.config::<CinderGizmos>();
        config.enabled && switch(switches)
    }
}
