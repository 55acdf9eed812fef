//! Cinder's own systems in each set of the tick.

mod age;
mod caps;
mod collide;
mod commit;
mod decals;
mod deliver;
mod finish;
mod fly_by;
mod forces;
mod looks;
mod motion;
mod nursery;
mod pass;
mod players;
mod report;
mod step;
mod ties;

use bevy::prelude::*;

pub use age::age;
pub use caps::MAX_SELF_DESCENDED;
pub use collide::collide;
pub use decals::limit_decals;
pub use finish::find_finished;
pub use forces::{apply_attractors, apply_forces};
pub use looks::{animate_looks, animate_looks_from_state};
pub use motion::integrate;
pub use players::emit_from_players;
pub use report::report;
pub use step::act;

use crate::{ParticleSystems as Set, ParticleUpdate, measure_bounds, storage::Spawner};

/// Which of a tick's two commits.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Commit {
    /// Before anything moves. Newborns go through the rest of the tick with everyone else.
    Early,
    /// After the actions. Newborns have missed the tick, and catch up by themselves.
    Late,
}

pub(crate) fn plugin(app: &mut App) {
    let commit = |which| {
        (nursery::raise_newborns(which), commit::recycle, commit::spawn_and_despawn(which)).chain()
    };
    app.init_resource::<pass::Outboxes>()
        .init_resource::<commit::Staged>()
        .init_resource::<Spawner>()
        .add_systems(
            ParticleUpdate,
            (
                age.in_set(Set::Age),
                emit_from_players.in_set(Set::Emit),
                commit(Commit::Early).in_set(Commit::Early).after(Set::Spawn).before(Set::General),
                animate_looks.in_set(Set::General),
                (ties::follow_ties, apply_attractors).chain().in_set(Set::Attractors),
                apply_forces.in_set(Set::Forces),
                collide.in_set(Set::Collide),
                integrate.in_set(Set::Move),
                act.in_set(Set::Actions),
                (
                    commit(Commit::Late),
                    caps::make_way,
                    caps::keep_one_per_owner,
                    ties::settle_riders,
                )
                    .chain()
                    .in_set(Commit::Late)
                    .after(Set::Actions)
                    .before(Set::PostMove),
                (limit_decals, animate_looks_from_state).chain().in_set(Set::PostMove),
                (report, measure_bounds, find_finished).chain().in_set(Set::Bounds),
            ),
        );
}
