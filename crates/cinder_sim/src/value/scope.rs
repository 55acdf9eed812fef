use std::ops::Mul;

use cinder_effect::Builtin;

use crate::{
    HitKind, Slots, Surface,
    collision::{Contact, Source},
    components::Flag,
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
    pub spare: &'a [f32],
    pub hits: &'a [Contact],
    /// Tells apart readings of one value within one tick.
    pub nonce: u32,
    pub births: Option<&'a [Birth]>,
    pub locals: &'a [Lanes<f32>],
    /// Draws come from the seed that splitting hands on.
    pub is_look: bool,
}

impl<'a> Scope<'a> {
    pub fn new(batch: &'a Batch<'a>, slots: &'a Slots, moment: &Moment<'a>) -> Self {
        let Moment { dt, spare, hits, nonce, .. } = *moment;
        Self { batch, slots, dt, spare, hits, nonce, births: None, locals: &[], is_look: false }
    }

    pub fn for_look(batch: &'a Batch<'a>, slots: &'a Slots) -> Self {
        Self { is_look: true, ..Self::new(batch, slots, &Moment::END) }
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

    /// Something for each lane, from the row of its particle or host.
    #[inline(always)]
    pub fn per_host<T: Lane>(&self, get: impl Fn(usize) -> T) -> Lanes<T> {
        match self.births {
            Some(births) => Lanes::of(births.iter().map(|birth| get(birth.host))),
            None => Lanes::from_fn(self.batch.len(), get),
        }
    }

    /// Turns lengths as the effect gives them into lengths in the world.
    #[inline]
    pub fn scaled<T: Lane + Mul<f32, Output = T>>(&self, lengths: Lanes<T>) -> Lanes<T> {
        match self.scales() {
            Some(scales) => lengths.zip(&scales, |length, scale| length * scale),
            None => lengths,
        }
    }

    /// The other way.
    pub fn unscaled(&self, lengths: Lanes<f32>) -> Lanes<f32> {
        match self.scales() {
            Some(scales) => lengths.zip(&scales, |length, scale| length / scale),
            None => lengths,
        }
    }

    /// `None` if they are all 1.
    pub fn scales(&self) -> Option<Lanes<f32>> {
        let styles = Some(self.slots.styles()).filter(|styles| !styles.is_empty())?;
        Some(self.read(self.batch.particles, |particle| styles[particle.slot.index()].scale))
    }

    /// The particle's age or the player's time: at a birth, or else in the middle of the step.
    pub fn clock(&self, by_age: bool) -> Lanes<f32> {
        let at_end = self.builtin(if by_age { Builtin::Age } else { Builtin::Time });
        let before_end = match self.births {
            Some(births) => {
                Lanes::of(births.iter().map(|birth| self.spare[birth.host] + birth.early))
            }
            None => self.per_host(|row| self.spare[row] + self.dt[row] / 2.0),
        };
        at_end.zip(&before_end, |at_end, before_end| at_end - before_end)
    }

    pub fn surface(&self, row: usize) -> Surface {
        let own = || self.slots[self.batch.particles[row].slot].controls.surface;
        let in_world =
            self.hits.get(row).filter(|contact| !matches!(contact.source, Source::Own(_)));
        in_world.map_or_else(own, |contact| contact.hit.surface)
    }

    /// A uniform draw that is the same at every reading.
    pub fn draw(&self, salt: u32) -> Lanes<f32> {
        match self.births {
            Some(births) => Lanes::of(births.iter().map(|birth| uniform(birth.seed, salt))),
            None if self.is_look && !self.batch.look_seeds.is_empty() => {
                self.read(self.batch.look_seeds, |seed| uniform(seed.0, salt))
            }
            None => self.read(self.batch.particles, |particle| uniform(particle.seed, salt)),
        }
    }

    /// Reverses half of the `values`, if there is a salt to choose them with.
    pub fn either_way(&self, values: Lanes<f32>, salt: Option<u32>) -> Lanes<f32> {
        let Some(salt) = salt else { return values };
        values.zip(&self.draw(salt), |value, draw| if draw < 0.5 { -value } else { value })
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
        let hero = |row: usize| {
            let player = || self.slots.pose(batch.particles[row].slot).translation.into();
            self.slots.hero.unwrap_or_else(player)
        };
        let flag = |flag| self.read(batch.particles, |particle| f32::from(particle.has(flag)));
        let hit_is = |kind| self.read(self.hits, |contact| f32::from(contact.hit.kind == kind));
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
            Builtin::Time => self.per_host(|row| batch.time(row, self.slots)),
            Builtin::PositionX => self.read(batch.positions, |position| position.x),
            Builtin::PositionY => self.read(batch.positions, |position| position.y),
            Builtin::PositionZ => self.read(batch.positions, |position| position.z),
            Builtin::VelocityX => self.unscaled(self.read(batch.velocities, |velocity| velocity.x)),
            Builtin::VelocityY => self.unscaled(self.read(batch.velocities, |velocity| velocity.y)),
            Builtin::VelocityZ => self.unscaled(self.read(batch.velocities, |velocity| velocity.z)),
            Builtin::Speed => {
                self.unscaled(self.read(batch.velocities, |velocity| velocity.length()))
            }
            Builtin::Generation => self.read(batch.generations, |generation| generation.0 as f32),
            Builtin::NormalX => self.read(self.hits, |contact| contact.hit.normal.x),
            Builtin::NormalY => self.read(self.hits, |contact| contact.hit.normal.y),
            Builtin::NormalZ => self.read(self.hits, |contact| contact.hit.normal.z),
            Builtin::HitSpeed => self.unscaled(self.read(self.hits, Contact::speed)),
            Builtin::HitWall => hit_is(HitKind::Wall),
            Builtin::HitCharacter => hit_is(HitKind::Character),
            Builtin::HitBreakable => self.read(self.hits, |contact| contact.hit.breakable.into()),
            Builtin::HitBloodless => self.read(self.hits, |contact| contact.hit.bloodless.into()),
            Builtin::SpeedAhead => {
                self.unscaled(self.per_host(|row| batch.velocity(row).dot(batch.heading(row))))
            }
            Builtin::TargetFound => self.per_host(|row| batch.target(row).is_some().into()),
            Builtin::TargetDistance => {
                self.unscaled(self.per_host(|row| batch.to_target(row).length()))
            }
            Builtin::ToTargetX => self.unscaled(self.per_host(|row| batch.to_target(row).x)),
            Builtin::ToTargetY => self.unscaled(self.per_host(|row| batch.to_target(row).y)),
            Builtin::ToTargetZ => self.unscaled(self.per_host(|row| batch.to_target(row).z)),
            Builtin::HeroX => self.per_host(|row| hero(row).x),
            Builtin::HeroY => self.per_host(|row| hero(row).y),
            Builtin::HeroZ => self.per_host(|row| hero(row).z),
            Builtin::HeroDistance => {
                self.per_host(|row| hero(row).distance(batch.positions[row].0))
            }
            Builtin::HeroFound => Lanes::splat(self.len(), self.slots.hero.is_some().into()),
            Builtin::GameTime => Lanes::splat(self.len(), self.slots.game_time()),
            Builtin::IsHidden => flag(Flag::Hidden),
            Builtin::IsFading => flag(Flag::Fading),
            Builtin::IsStuck => flag(Flag::Stuck),
            Builtin::IsUnderwater => flag(Flag::Underwater),
            Builtin::Firing => of_birth(|birth| birth.firing),
            Builtin::Index => of_birth(|birth| birth.index),
            Builtin::Count => of_birth(|birth| birth.count),
        }
    }
}
