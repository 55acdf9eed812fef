use cinder_effect::Builtin;

use crate::{
    Slots,
    emit::Birth,
    lanes::{Lane, Lanes},
    random::{self, uniform},
    run::Moment,
    storage::Batch,
};

/// What a value can read. It has a lane for each particle, or in an emitter for each birth.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub batch: &'a Batch<'a>,
    pub slots: &'a Slots,
    pub dt: &'a [f32],
    /// Tells apart readings of one value within one tick.
    pub nonce: u32,
    pub births: Option<&'a [Birth]>,
    pub locals: &'a [Lanes<f32>],
}

impl<'a> Scope<'a> {
    pub fn new(batch: &'a Batch<'a>, slots: &'a Slots, moment: &Moment<'a>) -> Self {
        Self { batch, slots, dt: moment.dt, nonce: moment.nonce, births: None, locals: &[] }
    }

    pub fn len(&self) -> usize {
        self.births.map_or(self.batch.len(), <[_]>::len)
    }

    /// Something from a column for each lane; the default, if the class lacks the column.
    #[inline(always)]
    pub fn read<C, T: Lane>(&self, column: &[C], get: impl Fn(&C) -> T) -> Lanes<T> {
        match self.births {
            _ if column.is_empty() => Lanes::splat(self.len(), T::default()),
            Some(births) => Lanes::of(births.iter().map(|birth| get(&column[birth.host]))),
            None => Lanes::of(column.iter().map(get)),
        }
    }

    /// A uniform draw that is the same at every reading.
    pub fn draw(&self, salt: u32) -> Lanes<f32> {
        match self.births {
            Some(births) => Lanes::of(births.iter().map(|birth| uniform(birth.seed, salt))),
            None => self.read(self.batch.particles, |particle| uniform(particle.seed, salt)),
        }
    }

    /// A uniform draw that differs at every step.
    pub fn draw_afresh(&self, salt: u32) -> Lanes<f32> {
        if self.births.is_some() {
            return self.draw(salt);
        }
        let salt = random::derive(salt, self.nonce);
        let rows = self.batch.particles.iter().zip(self.batch.ages.iter());
        Lanes::of(
            rows.map(|(particle, age)| uniform(random::derive(particle.seed, age.to_bits()), salt)),
        )
    }

    pub fn parameter(&self, id: usize) -> Lanes<f32> {
        let values = self.slots.parameter(id);
        self.read(self.batch.particles, |particle| values[particle.slot.index()])
    }

    pub fn builtin(&self, builtin: Builtin) -> Lanes<f32> {
        let batch = self.batch;
        let ages = || self.read(batch.ages, |age| age.0);
        let lifetimes = || self.read(batch.lifetimes, |lifetime| lifetime.0);
        let of_birth = |get: fn(&Birth) -> u32| match self.births {
            Some(births) => Lanes::of(births.iter().map(|birth| get(birth) as f32)),
            None => Lanes::splat(self.len(), 0.0),
        };
        match builtin {
            Builtin::Age => ages(),
            Builtin::Lifetime => lifetimes(),
            Builtin::Remaining => lifetimes().zip(&ages(), |lifetime, age| lifetime - age),
            Builtin::Life => {
                ages().zip(
                    &lifetimes(),
                    |age, lifetime| if age < lifetime { age / lifetime } else { 1.0 },
                )
            }
            Builtin::Dt => self.read(&self.dt[..batch.len()], |dt| *dt),
            Builtin::Time => {
                self.read(batch.particles, |particle| self.slots[particle.slot].time as f32)
            }
            Builtin::PositionX => self.read(batch.positions, |position| position.x),
            Builtin::PositionY => self.read(batch.positions, |position| position.y),
            Builtin::PositionZ => self.read(batch.positions, |position| position.z),
            Builtin::VelocityX => self.read(batch.velocities, |velocity| velocity.x),
            Builtin::VelocityY => self.read(batch.velocities, |velocity| velocity.y),
            Builtin::VelocityZ => self.read(batch.velocities, |velocity| velocity.z),
            Builtin::Speed => self.read(batch.velocities, |velocity| velocity.length()),
            Builtin::Firing => of_birth(|birth| birth.firing),
            Builtin::Index => of_birth(|birth| birth.index),
            Builtin::Count => of_birth(|birth| birth.count),
        }
    }
}
