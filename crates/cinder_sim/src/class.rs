//! A class, compiled into functions over slices.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use bevy::log::warn;
use cinder_effect::{
    Action, Class, Event, Expiry, Layers, Link, Look, Modifier, Motion, Origin, Pictures, Pixels,
    Scalar, Start,
};

use crate::{
    ClassId, Effect, SlotId, Slots,
    action::ActionList,
    collision::Collision,
    custom::Prototype,
    emit::Emission,
    field,
    kill::OwnVolume,
    light::LightValues,
    look::LookValues,
    modifier::{self, Force},
    storage::Columns,
    tumble::Tumbling,
    value::{Compiler, Initial, ParameterIds, Value},
};

/// A kind of particle, as the simulation runs it.
pub struct ParticleClass {
    pub(crate) id: ClassId,
    pub(crate) name: Arc<str>,
    look: Option<Look>,
    pictures: Pictures,
    /// Its rows are players, and are never spawned.
    pub(crate) is_root: bool,
    pub(crate) columns: Columns,
    pub(crate) motion: Motion,
    pub(crate) expiry: Expiry,
    pub(crate) origin: Origin,
    pub(crate) recycles: bool,
    pub(crate) is_linked_to: bool,
    /// It gives itself more time, or is its own descendant.
    pub(crate) may_renew: bool,
    moves_by_action: bool,
    pub(crate) switched_off: u64,
    pub(crate) lifetime: Value,
    /// Each variable's name, place in the particle's storage, and value at birth.
    pub(crate) variables: Vec<(String, usize, Initial)>,
    pub(crate) tumble: Option<Tumbling>,
    /// Its fields, and then the modifiers that are attractors.
    pub(crate) attractors: Vec<Force>,
    pub(crate) forces: Vec<Force>,
    pub(crate) layers: Layers,
    pub(crate) collision: Collision,
    pub(crate) kill_volumes: Vec<OwnVolume>,
    /// The game's own components.
    pub(crate) extras: Arc<[Prototype]>,
    pub(crate) look_values: Option<LookValues>,
    pub(crate) light: Option<LightValues>,
    pub(crate) emitters: Vec<Emission>,
    pub(crate) lists: BTreeMap<Event, ActionList>,
    pub(crate) born: AtomicU64,
    warned: AtomicBool,
}

impl ParticleClass {
    /// Its id.
    pub fn id(&self) -> ClassId {
        self.id
    }

    /// Its name in its effect.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How it is drawn, if it is.
    pub fn look(&self) -> Option<&Look> {
        self.look.as_ref()
    }

    /// A picture that its look names, unless that is missing.
    pub fn picture(&self, name: &str) -> Option<&Pixels> {
        self.pictures.get(name)
    }

    /// The layers of the colliders that it hits, unless its player says otherwise.
    pub fn hits_layers(&self) -> Layers {
        self.collision.layers
    }

    /// Whether velocity moves its particles.
    pub fn moves(&self) -> bool {
        self.is_integrated() || self.moves_by_action
    }

    /// Whether players may carry its particles along.
    pub fn is_attached(&self) -> bool {
        self.columns.anchors
    }

    /// How many of its particles have been born since it was loaded.
    pub fn born(&self) -> u64 {
        self.born.load(Relaxed)
    }

    /// Whether one particle can be seen by itself, however briefly.
    pub(crate) fn can_flash(&self) -> bool {
        self.light.is_some() || self.look().is_some_and(Look::stands_alone)
    }

    /// Whether its particles are laid on surfaces.
    pub fn is_decal(&self) -> bool {
        self.look().is_some_and(Look::is_decal)
    }

    /// Whether the `Move` set moves its particles.
    pub(crate) fn is_integrated(&self) -> bool {
        matches!(self.motion, Motion::Euler | Motion::Trapezoid)
    }

    /// Whether the game's fields and kill volumes on `layers` reach its particles of one player.
    #[inline]
    pub(crate) fn is_on(&self, layers: Layers, slot: SlotId, slots: &Slots) -> bool {
        self.layers != Layers::NONE
            && slots.layers[slot.index()].unwrap_or(self.layers).meets(layers)
    }

    pub(crate) fn feels_fields(&self) -> bool {
        self.columns.velocities && self.layers != Layers::NONE
    }

    pub(crate) fn has(&self, event: &Event) -> bool {
        self.lists.contains_key(event)
    }

    /// Reports, once for the class, that it has run into a limit.
    pub(crate) fn warn_of_limit(&self, what: std::fmt::Arguments) {
        if !self.warned.swap(true, Relaxed) {
            warn!("particle class `{}`: {what}", self.name);
        }
    }

    pub(crate) fn compile(
        name: &str,
        effect: &Effect,
        mut compiler: Compiler,
        extras: Arc<[Prototype]>,
    ) -> Self {
        let (id, class) = (compiler.id, compiler.class);
        let does = |wanted: fn(&Action) -> bool| class.actions().any(wanted);
        let is_linked_to = class.emitters.iter().any(|emitter| emitter.link == Link::Parent);
        let mut forces = |attractors: bool| -> Vec<_> {
            let chosen =
                class.modifiers.iter().filter(|modifier| modifier.is_attractor() == attractors);
            chosen.map(|modifier| modifier::compile(modifier, &mut compiler)).collect()
        };
        let (attractors, forces) = (forces(true), forces(false));
        let fields = class.fields.iter().map(|own| field::compile(own, &mut compiler));
        let attractors = fields.chain(attractors).collect();
        let pictures = class.look.iter().flat_map(Look::pictures);
        Self {
            id,
            name: name.into(),
            look: class.look.clone(),
            pictures: pictures
                .filter_map(|name| Some((name.clone(), effect.pictures().get(name)?.clone())))
                .collect(),
            is_root: compiler.is_root,
            motion: motion_of(class),
            expiry: class.expiry,
            origin: class.origin,
            recycles: class.decorative && !is_linked_to && extras.is_empty(),
            is_linked_to,
            may_renew: does(|action| matches!(action, Action::LiveFor(_)))
                || effect.def().reachable(class.children()).iter().any(|(other, _)| *other == name),
            moves_by_action: does(|action| matches!(action, Action::Move)),
            switched_off: class.switched_off.iter().fold(0, |bits, index| bits | 1 << index),
            variables: compiler.variables(),
            lifetime: compiler.scalar(&class.lifetime),
            attractors,
            forces,
            look_values: class.look.as_ref().map(|look| LookValues::compile(look, &mut compiler)),
            emitters: class
                .emitters
                .iter()
                .map(|emitter| compiler.in_emitter(|compiler| Emission::compile(emitter, compiler)))
                .collect(),
            lists: (class.on.iter())
                .map(|(event, list)| (event.clone(), ActionList::compile(list, &mut compiler)))
                .collect(),
            tumble: class.tumble.as_ref().map(|tumble| Tumbling::compile(tumble, &mut compiler)),
            layers: class.layers,
            collision: Collision::compile(class, &mut compiler),
            kill_volumes: class
                .kill_volumes
                .iter()
                .map(|volume| OwnVolume::compile(volume, &mut compiler))
                .collect(),
            light: class.light.as_ref().map(|light| {
                LightValues::compile(
                    light,
                    does(|action| matches!(action, Action::FadeOut(_))),
                    &mut compiler,
                )
            }),
            extras,
            // After all that is compiled.
            columns: columns_for(class, compiler.reads_time),
            born: AtomicU64::new(0),
            warned: AtomicBool::new(false),
        }
    }

    /// The players of an effect are run as a class of their own, so that emitting is written once.
    pub(crate) fn compile_root(
        id: ClassId,
        effect: &Effect,
        ids: &HashMap<&str, ClassId>,
        parameters: &mut ParameterIds,
    ) -> Self {
        let mut emitters = effect.def().emitters.clone();
        let mut on = BTreeMap::<_, Vec<_>>::new();
        for (index, emitter) in emitters.iter_mut().enumerate() {
            emitter.link = Link::None;
            if emitter.start == Start::WithHost {
                emitter.start = Start::Manual;
                on.entry(Event::Start).or_default().push(Action::StartEmitter(index));
                on.entry(Event::Stop).or_default().push(Action::StopEmitter(index));
            }
        }
        let class = Class {
            lifetime: Scalar::FOREVER,
            oriented: true,
            look: None,
            emitters,
            on,
            ..Class::default()
        };
        let mut compiler = Compiler::new(id, &class, ids, parameters);
        compiler.is_root = true;
        Self::compile("(the player)", effect, compiler, Arc::default())
    }
}

fn motion_of(class: &Class) -> Motion {
    let is_decal = class.look.as_ref().is_some_and(Look::is_decal);
    if is_decal { Motion::Still } else { class.motion }
}

fn places_things(class: &Class) -> bool {
    let applied = class.actions().filter_map(|action| match action {
        Action::Apply(modifier) => Some(modifier),
        _ => None,
    });
    !(class.fields.is_empty() && class.colliders.is_empty() && class.kill_volumes.is_empty())
        || class.modifiers.iter().chain(applied).any(Modifier::is_attractor)
}

fn columns_for(class: &Class, reads_time: bool) -> Columns {
    let does = |wanted: fn(&Action) -> bool| class.actions().any(wanted);
    let look = class.look.as_ref();
    let splits = does(|action| matches!(action, Action::Split { .. }));
    Columns {
        particles: true,
        steps: true,
        ages: true,
        lifetimes: true,
        positions: true,
        velocities: motion_of(class) != Motion::Still,
        orientations: class.oriented
            || class.tumble.is_some()
            || look.is_some_and(Look::needs_axes),
        sizes: look.is_some(),
        tints: look.is_some(),
        rolls: look.is_some_and(|look| look.roll != Scalar::ZERO || look.spin != Scalar::ZERO),
        frames: look.is_some_and(|look| look.flipbook.frame_count() > 1),
        start_velocities: motion_of(class) == Motion::Trapezoid,
        variables: !class.variables.is_empty(),
        timers: !class.emitters.is_empty(),
        switches: !class.switched_off.is_empty()
            || does(|action| matches!(action, Action::Switch(..))),
        fade_rates: does(|action| matches!(action, Action::FadeOut(_))),
        links: class.modifiers.iter().any(|modifier| matches!(modifier, Modifier::Spring { .. }))
            || does(|action| matches!(action, Action::Apply(Modifier::Spring { .. }))),
        anchors: class.attached,
        origins: class.origin != Origin::Player
            && (reads_time || places_things(class) || splits || class.children().next().is_some()),
        generations: splits,
        strands: look.is_some_and(|look| look.ribbon.is_some()),
        glows: class.light.is_some(),
        look_seeds: splits && look.is_some(),
        perches: does(|action| matches!(action, Action::Stick)) || look.is_some_and(Look::is_decal),
    }
}
