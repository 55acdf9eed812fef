//! Follows an entity, which moves once a frame, from tick to tick.

use bevy::{
    ecs::system::SystemParam, math::Affine3A, prelude::*, transform::helper::TransformHelper,
};

/// Where the coming tick lies in its frame.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct FrameSpan {
    /// The frame's length in ticks, which need not be whole.
    pub length: f32,
    /// How far through the frame the tick ends, from 0 to 1.
    pub share: f32,
    /// Metres in a tick beyond which a move is a teleport.
    pub teleport_distance: f32,
}

/// The path of a player, a field or a collider. Its velocities are in metres a tick.
#[derive(Clone, Default)]
pub(crate) struct Track {
    /// Where this frame's path begins, and where the entity is now.
    frame_start: Isometry3d,
    pub target: Isometry3d,
    /// Where it is at the end of this tick, and where it was at the start.
    pub pose: Isometry3d,
    pub previous: Isometry3d,
    /// Whether it left out some of the places between those.
    pub jumped: bool,
    /// Changes with each teleport.
    pub teleports: u16,
    /// How far it has come along its path in this tick, less any jump.
    pub travel: Vec3,
    /// The same, except just after a jump.
    pub velocity: Vec3,
    /// Where it was a frame ago, and its velocity in that frame.
    last_frame: (Vec3A, Vec3),
    landing: Option<Landing>,
}

/// A jump that no tick has seen.
#[derive(Clone, Copy)]
struct Landing {
    place: Vec3A,
    velocity: Vec3,
    /// Ticks from then until this frame began; `None` if it was in this frame.
    age: Option<f32>,
}

impl Track {
    pub fn new(pose: Isometry3d) -> Self {
        let last_frame = (pose.translation, Vec3::ZERO);
        Self { frame_start: pose, target: pose, pose, previous: pose, last_frame, ..default() }
    }

    /// Goes straight to the target, and arrives at rest.
    pub fn teleport(&mut self) {
        self.last_frame = (self.target.translation, Vec3::ZERO);
        self.teleports = self.teleports.wrapping_add(1);
        self.skip_ahead();
    }

    /// Goes straight to the target, and keeps the velocity that it had before.
    pub fn skip_ahead(&mut self) {
        self.frame_start = self.target;
        self.landing = Some(Landing {
            place: self.target.translation,
            velocity: self.last_frame.1,
            age: None,
        });
    }

    fn notice_teleport(&mut self, span: &FrameSpan) {
        let distance = self.target.translation.distance(self.last_frame.0);
        let in_no_time = span.length == 0.0 && distance > 0.0;
        if in_no_time || distance > span.teleport_distance * span.length.max(1.0) {
            self.teleport();
        }
    }

    pub fn begin_tick(&mut self, span: &FrameSpan) {
        self.previous = self.pose;
        if self.frame_start == self.target && self.pose == self.target && self.landing.is_none() {
            (self.jumped, self.travel, self.velocity) = (false, Vec3::ZERO, Vec3::ZERO);
            return;
        }
        self.notice_teleport(span);
        let (from, to) = (self.frame_start, self.target);
        self.pose = match span.share < 1.0 && from != to {
            true => Isometry3d::new(
                from.translation.lerp(to.translation, span.share),
                from.rotation.slerp(to.rotation, span.share),
            ),
            false => to,
        };
        let landing = self.landing.take();
        let start = landing.map_or(self.previous.translation, |landing| landing.place);
        let travel = Vec3::from(self.pose.translation - start);
        let too_far = travel.length() > span.teleport_distance;
        self.jumped = landing.is_some() || too_far;
        self.travel = if too_far { Vec3::ZERO } else { travel };
        self.velocity = landing.map_or(self.travel, |landing| {
            let ticks = landing.age.map(|age| age + span.share * span.length);
            ticks
                .filter(|&ticks| ticks > 0.01)
                .map_or(landing.velocity, |ticks| self.travel / ticks)
        });
    }

    pub fn end_frame(&mut self, span: &FrameSpan) {
        self.notice_teleport(span);
        if span.length > 0.0 {
            let travel = Vec3::from(self.target.translation - self.last_frame.0);
            self.last_frame = (self.target.translation, travel / span.length);
        }
        if let Some(Landing { age, .. }) = &mut self.landing {
            *age = Some(age.map_or(0.0, |age| age + span.length));
        }
        self.frame_start = self.target;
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
    // The other two axes tell where a flattened one was. With less, there is no rotation to find.
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = transform.affine().matrix3;
    let whole = |axis: Vec3A, normal: Vec3A| if axis == Vec3A::ZERO { normal } else { axis };
    let axes = Mat3::from(Mat3A::from_cols(
        whole(x, y.cross(z)),
        whole(y, z.cross(x)),
        whole(z, x.cross(y)),
    ));
    let (_, rotation, _) = Affine3A::from_mat3(axes).to_scale_rotation_translation();
    let rotation = if rotation.is_finite() { rotation.normalize() } else { Quat::IDENTITY };
    Isometry3d::new(transform.translation(), rotation)
}
