//! Shares work between the threads of Bevy's compute pool.

use std::sync::{LazyLock, Mutex, PoisonError};

use bevy::tasks::{ComputeTaskPool, available_parallelism};

use crate::ParticleSettings;

/// The particles in one job: enough to hide the cost of handing it out.
pub const JOB_SIZE: usize = 4096;

impl ParticleSettings {
    /// How many threads are worth waking for this many particles.
    pub fn threads_for(&self, particles: usize) -> usize {
        static CORES: LazyLock<usize> = LazyLock::new(available_parallelism);
        let pool = ComputeTaskPool::try_get().map_or(0, |pool| pool.thread_num());
        self.threads.unwrap_or(*CORES).min(pool + 1).min(particles.div_ceil(JOB_SIZE)).max(1)
    }
}

/// Runs every job, on as many threads as there are `workers`, the calling one included.
///
/// Call it from an exclusive system. Any other already runs on the pool, and leaves the main thread
/// idle, which on two cores is half of them.
pub fn share<J, W: Send>(
    jobs: impl Iterator<Item = J> + Send,
    workers: &mut [W],
    work: impl Fn(J, &mut W) + Sync,
) {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = |worker: &mut W| std::iter::from_fn(next).for_each(|job| work(job, worker));
    match workers {
        [] => {}
        [only] => drain(only),
        [first, others @ ..] => {
            ComputeTaskPool::get().scope(|scope| {
                let drain = &drain;
                for worker in others {
                    scope.spawn(async move { drain(worker) });
                }
                drain(first);
            });
        }
    }
}
