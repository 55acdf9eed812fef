//! Event blocks: the effects, sounds and damage that a particle sets off.

use cinder_effect::{Action, Axes, Class, Emitter, Event, Motion, Scalar, Sound};

use super::{
    companions::effect_name,
    document::{Block, Trigger, Written},
    keys::Key,
    quantity::{OFF_SURFACE, UNIT, formula},
    translate::{Translation, either, when},
};

impl Translation<'_> {
    pub fn add_tick(&mut self) {
        let mut list = self.in_or_out_of_water(Trigger::WaterTick, Trigger::Tick);
        list.extend(self.pressing());
        if list.is_empty() {
            return;
        }
        // Hits and firings cut a tick into steps, and a newborn's first step may be empty.
        let is_cut = self.definition.moves() || !self.class.emitters.is_empty();
        let is_new_tick = if is_cut {
            let ticked = self.variable("ticked", Scalar::ZERO);
            list.insert(0, Action::Set(ticked.clone(), formula("age")));
            format!("age != {ticked}")
        } else {
            "dt > 0".to_owned()
        };
        self.on(Event::Update, when(is_new_tick, list));
    }

    pub fn add_expiry(&mut self) {
        let list = self.in_or_out_of_water(Trigger::WaterExpire, Trigger::Expire);
        self.on(Event::Expire, list);
    }

    pub fn add_water(&mut self) {
        if self.definition.flag(Key::DestroyOnNoWater) {
            self.on(Event::Update, when("!is.underwater", vec![Action::Die]));
        }
        if self.definition.moves() {
            let mut list = self.actions(Trigger::WaterImpact);
            list.extend(self.definition.flag(Key::DestroyOnWaterSurface).then_some(Action::Die));
            self.on(Event::EnterWater, list.clone());
            self.on(Event::LeaveWater, list);
        }
    }

    fn in_or_out_of_water(&mut self, wet: Trigger, dry: Trigger) -> Vec<Action> {
        either("is.underwater", self.actions(wet), "!is.underwater", self.actions(dry))
    }

    /// What the block for `trigger` does, if there is one.
    pub fn actions(&mut self, trigger: Trigger) -> Vec<Action> {
        let Some(block) = self.definition.blocks.get(&trigger) else { return Vec::new() };
        let mut list = Vec::from_iter(block.fx.map(|fx| self.spawn(fx, trigger)));
        list.extend(self.sounds(block, trigger));
        match (block.damage.map(|name| &self.companions.harms[name.text]), trigger) {
            (None, _) | (_, Trigger::WaterImpact) => {}
            (Some(harm), Trigger::Impact(_)) => list.extend(harm.on_contact()),
            (Some(harm), _) => list.push(harm.around()),
        }
        list
    }

    fn spawn(&mut self, fx: Written, trigger: Trigger) -> Action {
        // At rest, it passes on its own effect's axes.
        self.class.oriented = true;
        let moves = self.definition.moves();
        let mut emitter = Emitter {
            axes: if moves { Axes::Ahead } else { Axes::Host },
            inherit_velocity: moves.into(),
            ..Emitter::one(effect_name(fx))
        };
        match trigger {
            Trigger::Impact(_) => emitter.lift = OFF_SURFACE.into(),
            Trigger::WaterImpact => {}
            _ => emitter.offset = self.way_to_picture(),
        }
        Action::Emit(vec![emitter])
    }

    /// The way from the particle to its picture, as a camera that follows it would draw that.
    fn way_to_picture(&mut self) -> [Scalar; 3] {
        let [x, y] = [Key::RotationPivotX, Key::RotationPivotY]
            .map(|key| self.definition.number(key) * UNIT);
        if (x, y) == (0.0, 0.0) {
            return Default::default();
        }
        let [roll, spin] = self.shared_roll();
        let angle = format!("({roll} + {spin} * age) * {}", 1_f32.to_radians());
        let part = |cosine: f32, sine: f32| {
            let terms = [(cosine, "Cos"), (sine, "Sin")].into_iter().filter(|term| term.0 != 0.0);
            let terms: Vec<_> =
                terms.map(|(size, wave)| format!("{size} * {wave}({angle})")).collect();
            formula(terms.join(" + "))
        };
        [part(x, -y), part(y, x), Scalar::ZERO]
    }

    fn sounds(&mut self, block: &Block, trigger: Trigger) -> Vec<Action> {
        let companions = self.companions;
        let Some(layers) = block.sound.map(|name| &companions.sounds[name.text]) else {
            return Vec::new();
        };
        let repeats = matches!(trigger, Trigger::Tick | Trigger::WaterTick);
        let once = layers.once.clone().map(|mut sound| {
            sound.clips.iter_mut().for_each(|clip| clip.no_overlap |= repeats);
            Action::Sound(sound)
        });
        let child_life = block.fx.and_then(|fx| companions.last_lives.get(fx.text));
        let looping = layers.looping.clone().map(|sound| match child_life {
            Some(&seconds) if !repeats => Action::Spawn(self.add_loudspeaker(sound, seconds)),
            _ => Action::LoopSound(sound),
        });
        once.into_iter().chain(looping).collect()
    }

    /// An unseen particle that loops a sound for as long as a child effect lasts.
    fn add_loudspeaker(&mut self, sound: Sound, seconds: f32) -> String {
        let class = Class {
            lifetime: seconds.into(),
            motion: Motion::Still,
            look: None,
            on: [(Event::Create, vec![Action::LoopSound(sound)])].into(),
            ..Class::default()
        };
        let classes = &mut self.effect.classes;
        let mut names = (1..).map(|number| format!("{} sound {number}", self.name));
        let name = names.find(|name| classes.get(name).is_none_or(|other| *other == class));
        let name = name.unwrap_or_default();
        classes.insert(name.clone(), class);
        name
    }
}
