//! Follows an entity, which moves once a frame, from tick to tick.

use bevy::{ecs::system::SystemParam, prelude::*, transform::helper::TransformHelper};

/// Where the coming tick lies in its frame.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct FrameSpan {
    /// The frame's length in ticks, which need not be whole.
    pub length: f32,
    /// How far through the frame the tick ends, from 0 to 1.
    pub share: f32,
    /// Whether the frame runs any tick.
    pub has_ticks: bool,
    /// Metres in a tick beyond which a move is a teleport.
    pub teleport_distance: f32,
}

/// The path of a player, a field or a collider.
#[derive(Clone, Default)]
pub(crate) struct Track {
    /// Where it was a frame ago, and where it is now.
    frame_start: Isometry3d,
    pub target: Isometry3d,
    /// Where it is at the end of this tick, and where it was at the start.
    pub pose: Isometry3d,
    pub previous: Isometry3d,
    /// Whether it came to `pose` without passing through the places between.
    pub jumped: bool,
    /// Its velocity in this tick, in metres a tick.
    pub velocity: Vec3,
    /// The same over the last frame.
    frame_velocity: Vec3,
    /// While it is to be at `target` at once: the velocity that it has there.
    arrival: Option<Vec3>,
}

impl Track {
    pub fn new(pose: Isometry3d) -> Self {
        Self { frame_start: pose, target: pose, pose, previous: pose, ..default() }
    }

    /// Goes straight to the target, and arrives at rest.
    pub fn teleport(&mut self) {
        (self.frame_start, self.arrival) = (self.target, Some(Vec3::ZERO));
    }

    /// Goes straight to the target, and keeps the velocity that it had before.
    pub fn skip_ahead(&mut self) {
        self.arrival.get_or_insert(self.frame_velocity);
    }

    fn frame_travel(&self, span: &FrameSpan) -> Option<Vec3> {
        let travel = Vec3::from(self.target.translation - self.frame_start.translation);
        (travel.length() <= span.teleport_distance * span.length.max(1.0)).then_some(travel)
    }

    pub fn begin_tick(&mut self, span: &FrameSpan) {
        let (from, to) = (self.frame_start, self.target);
        self.previous = self.pose;
        if from == to && self.pose == to && self.arrival.is_none() {
            (self.jumped, self.velocity) = (false, Vec3::ZERO);
            return;
        }
        if self.frame_travel(span).is_none() {
            self.teleport();
        }
        self.pose = match self.arrival.is_none() && span.share < 1.0 && from != to {
            true => Isometry3d::new(
                from.translation.lerp(to.translation, span.share),
                from.rotation.slerp(to.rotation, span.share),
            ),
            false => to,
        };
        let travel = Vec3::from(self.pose.translation - self.previous.translation);
        let too_far = travel.length() > span.teleport_distance;
        self.jumped = self.arrival.is_some() || too_far;
        self.velocity = self.arrival.unwrap_or(if too_far { Vec3::ZERO } else { travel });
    }

    pub fn end_frame(&mut self, span: &FrameSpan) {
        if span.has_ticks {
            self.arrival = None;
        }
        if span.length > 0.0 {
            self.frame_velocity = self.frame_travel(span).unwrap_or_default() / span.length;
        } else if self.frame_start != self.target {
            // It was moved while time stood still.
            self.teleport();
        }
        self.frame_start = self.target;
    }

    /// Metres along its path in this tick.
    pub fn travel(&self) -> Vec3 {
        if self.jumped { Vec3::ZERO } else { self.velocity }
    }
}

/// Finds where entities are, even those spawned since transforms were propagated.
#[derive(SystemParam)]
pub(crate) struct Places<'w, 's> {
    globals: Query<'w, 's, Ref<'static, GlobalTransform>>,
    helper: TransformHelper<'w, 's>,
}

impl Places<'_, '_> {
    pub fn of(&self, entity: Entity) -> Option<GlobalTransform> {
        let global = self.globals.get(entity).ok()?;
        Some(if global.is_added() { self.afresh(entity, &global) } else { *global })
    }

    pub fn afresh(&self, entity: Entity, propagated: &GlobalTransform) -> GlobalTransform {
        self.helper.compute_global_transform(entity).unwrap_or(*propagated)
    }
}

pub(crate) fn pose_of(transform: &GlobalTransform) -> Isometry3d {
    // A scale of zero leaves no rotation to find.
    let rotation = Some(transform.rotation()).filter(|rotation| rotation.is_finite());
    Isometry3d::new(transform.translation(), rotation.unwrap_or_default().normalize())
}
