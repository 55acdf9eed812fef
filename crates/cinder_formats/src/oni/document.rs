//! A particle class as Oni defines it. Each `at` is an offset into the file.

use std::collections::BTreeMap;

use super::{grammar::*, note::Note};

/// In bytes. The game keeps 16, which in the binary form may each decode to three.
pub(super) const MAX_VARIABLE_NAME: usize = 48;

#[derive(Default)]
pub(super) struct ParticleClass {
    /// The flags that are set, with where.
    pub flags: BTreeMap<Flag, usize>,
    pub settings: BTreeMap<Setting, Field>,
    /// One bit for each `Update` action that starts disabled.
    pub disabled: u32,
    pub variables: Vec<Variable>,
    pub emitters: Vec<Emitter>,
    /// An unknown action is `None`: it still has an index.
    pub events: BTreeMap<EventKind, Vec<Option<Action>>>,
}

impl ParticleClass {
    pub fn has(&self, flag: Flag) -> bool {
        self.flags.contains_key(&flag)
    }

    pub fn setting(&self, setting: Setting) -> &Field {
        self.settings.get(&setting).unwrap_or(&ABSENT)
    }

    /// The display type, and where it is set.
    pub fn display(&self) -> (DisplayType, usize) {
        let special = [
            (Flag::Geometry, DisplayType::Geometry),
            (Flag::Vector, DisplayType::Vector),
            (Flag::Decal, DisplayType::Decal),
        ];
        let flagged = special.iter().find_map(|(flag, kind)| Some((*kind, *self.flags.get(flag)?)));
        flagged.unwrap_or_else(|| {
            let bits = self.flags.range(Flag::SpriteMode0..=Flag::SpriteMode2);
            let (mode, at) = bits.fold((0, 0), |(mode, _), (flag, at)| {
                (mode | 1 << (flag.id() - Flag::SpriteMode0.id()), *at)
            });
            (DisplayType::ALL[mode], at)
        })
    }

    pub fn attractor(&self) -> AttractorTarget {
        match self.setting(Setting::Target).value {
            Value::Number(id) if self.has(Flag::HasAttractor) => {
                AttractorTarget::with_id(id as u32).unwrap_or(AttractorTarget::None)
            }
            _ => AttractorTarget::None,
        }
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.events.values().flatten().flatten()
    }

    pub fn does(&self, kind: ActionKind) -> bool {
        self.actions().any(|action| action.kind == kind)
    }

    /// The emitters of the contrails that it draws the head of.
    pub fn headed_chains(&self) -> impl Iterator<Item = &Emitter> {
        let is_head = self.has(Flag::IsContrailEmitter) && !self.has(Flag::Invisible);
        (self.emitters.iter().enumerate()).filter_map(move |(index, emitter)| {
            (is_head && emitter.chains(index)).then_some(emitter)
        })
    }

    /// The names of the classes that it makes, with where each is written.
    pub fn children(&self) -> impl Iterator<Item = (&str, usize)> {
        let effects = self.actions().filter(|action| action.kind == ActionKind::CollisionEffect);
        (self.emitters.iter().map(|emitter| &emitter.class))
            .chain(effects.map(|action| action.parameter(0)))
            .filter_map(Field::name)
    }

    /// The same for its sounds.
    pub fn sounds(&self) -> impl Iterator<Item = (&str, usize)> {
        let played = self.actions().filter(|action| {
            matches!(action.kind, ActionKind::AmbientSound | ActionKind::ImpulseSound)
        });
        ([self.setting(Setting::FlyBySoundName)].into_iter())
            .chain(played.map(|action| action.parameter(0)))
            .filter_map(Field::name)
    }
}

/// Refuses counts far beyond the game's own limits, which keeps the translation small.
pub(super) fn check_counts(
    at: usize,
    variables: usize,
    actions: usize,
    emitters: usize,
) -> Result<(), Note> {
    let counts =
        [(variables, 256, "variables"), (actions, 512, "actions"), (emitters, 64, "emitters")];
    match counts.iter().find(|(count, limit, _)| count > limit) {
        Some((count, limit, what)) => {
            Err(Note::new(at, format!("the class has {count} {what}, and the limit is {limit}")))
        }
        None => Ok(()),
    }
}

pub(super) struct Field {
    pub at: usize,
    pub value: Value,
}

impl Field {
    fn name(&self) -> Option<(&str, usize)> {
        Some((self.value.name()?, self.at))
    }
}

pub(super) static ABSENT: Field = Field { at: 0, value: Value::Absent };

/// Red, green, blue and alpha.
pub(super) type Color = [u8; 4];

/// Every number is finite.
#[derive(Debug, PartialEq)]
pub(super) enum Value {
    Absent,
    /// A variable, or where a name is due, a class, texture or sound.
    Name(String),
    /// A float, an integer, an enumeration or a boolean: OniSplit confuses them.
    Number(f32),
    Random(f32, f32),
    Bell(f32, f32),
    /// Length and scale.
    Cycle(f32, f32),
    Color(Color),
    RandomColor(Color, Color),
    BellColor(Color, Color),
}

impl Value {
    pub fn from_name(name: &str) -> Self {
        if name.is_empty() { Self::Absent } else { Self::Name(name.to_owned()) }
    }

    /// A number, a colour or else a variable.
    pub fn from_text(text: &str) -> Self {
        let number = text.parse().ok().filter(|number: &f32| number.is_finite());
        (number.map(Self::Number))
            .or_else(|| parse_color(text).map(Self::Color))
            .unwrap_or_else(|| Self::from_name(text))
    }

    pub fn name(&self) -> Option<&str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    /// Whether it is anything but nothing or 0.
    pub fn is_set(&self) -> bool {
        !matches!(self, Self::Absent | Self::Number(0.0))
    }
}

fn parse_color(text: &str) -> Option<Color> {
    let channels = text.split_whitespace().take(5).map(|channel| channel.parse().ok());
    match channels.collect::<Option<Vec<u8>>>()?[..] {
        [red, green, blue] => Some([red, green, blue, 255]),
        [red, green, blue, alpha] => Some([red, green, blue, alpha]),
        _ => None,
    }
}

pub(super) struct Variable {
    pub at: usize,
    pub name: String,
    pub kind: VariableKind,
    pub initial: Field,
}

/// A keyword with its parameters.
pub(super) struct Call<K> {
    pub at: usize,
    pub kind: K,
    pub parameters: Vec<Field>,
}

impl<K: Verb> Call<K> {
    /// What a file means by leaving it out.
    pub fn omitted(at: usize) -> Self {
        Self { at, kind: K::ALL[0], parameters: Vec::new() }
    }

    pub fn parameter(&self, index: usize) -> &Field {
        self.parameters.get(index).unwrap_or(&ABSENT)
    }
}

pub(super) type Action = Call<ActionKind>;

pub(super) struct Emitter {
    pub class: Field,
    pub flags: Vec<EmitterFlag>,
    pub threshold: i32,
    pub probability: f32,
    pub copies: f32,
    pub link: LinkTo,
    pub link_at: usize,
    pub rate: Call<RateKind>,
    pub position: Call<PositionKind>,
    pub direction: Call<DirectionKind>,
    pub speed: Call<SpeedKind>,
    pub forward: Orientation,
    pub up: Orientation,
}

impl Emitter {
    pub fn has(&self, flag: EmitterFlag) -> bool {
        self.flags.contains(&flag)
    }

    /// Whether, at this place in its class's list, it links each particle to the one before.
    pub fn chains(&self, index: usize) -> bool {
        matches!(self.link, LinkTo::NewestOf(emitter) if emitter as usize == index)
    }
}

#[derive(Clone, Copy)]
pub(super) enum LinkTo {
    Nothing,
    Parent,
    /// The newest child of one of the parent's emitters.
    NewestOf(u32),
    ParentsLink,
}
