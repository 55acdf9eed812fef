//! The XML form of a class.

use super::{
    document::*,
    grammar::*,
    note::Note,
    tree::{self, Element},
};

const SECTIONS: [&str; 7] =
    ["Options", "Properties", "Appearance", "Attractor", "Variables", "Emitters", "Events"];

const EMITTER_TAGS: [&str; 12] = [
    "Class",
    "Flags",
    "TurnOffTreshold",
    "Probability",
    "Copies",
    "LinkTo",
    "Rate",
    "Position",
    "Direction",
    "Speed",
    "Orientation",
    "OrientationUp",
];

pub(super) fn parse(text: &str, warnings: &mut Vec<Note>) -> Result<ParticleClass, Note> {
    let particle = tree::parse(text, "Particle", warnings)?;
    let mut parser = Parser { class: ParticleClass::default(), warnings };
    for section in &particle.children {
        if !SECTIONS.contains(&section.name.as_str()) {
            parser.warnings.push(section.unknown(SECTIONS));
            continue;
        }
        for element in &section.children {
            match section.name.as_str() {
                "Variables" => parser.variable(element)?,
                "Emitters" => parser.emitter(element)?,
                "Events" => parser.event(element)?,
                section => parser.setting(section, element)?,
            }
        }
    }
    let class = parser.class;
    let actions = class.events.values().map(Vec::len).sum();
    check_counts(particle.at, class.variables.len(), actions, class.emitters.len())?;
    Ok(class)
}

struct Parser<'a> {
    class: ParticleClass,
    warnings: &'a mut Vec<Note>,
}

impl Parser<'_> {
    fn setting(&mut self, section: &str, element: &Element) -> Result<(), Note> {
        let settings = Setting::ALL.iter().filter(|setting| setting.layout().0 == section);
        let name = element.name.as_str();
        let is = |other: &str| name.eq_ignore_ascii_case(other);
        if let Some(&setting) = settings.clone().find(|setting| is(setting.name())) {
            let value = match setting.layout().1 {
                Storage::Value => value(element)?,
                Storage::Float | Storage::Short => Value::Number(element.number()?),
                Storage::Name(_) => Value::from_name(element.text()),
                Storage::Target => Value::Number(element.keyword::<AttractorTarget>()?.id() as f32),
                Storage::Selector => {
                    Value::Number(element.keyword::<AttractorSelector>()?.id() as f32)
                }
            };
            self.class.settings.insert(setting, Field { at: element.at, value });
        } else if let Some(flag) = Flag::named(name) {
            if boolean(element)? {
                self.class.flags.insert(flag, element.at);
            }
        } else if is("DisplayType") {
            let bits = match element.keyword()? {
                DisplayType::Geometry => 1 << Flag::Geometry.id(),
                DisplayType::Vector => 1 << Flag::Vector.id(),
                DisplayType::Decal => 1 << Flag::Decal.id(),
                mode => u64::from(mode.id()) << Flag::SpriteMode0.id(),
            };
            self.set_flags(bits, element);
        } else if is("DisableDetailLevel") {
            let level = element.keyword().map(DetailLevel::id);
            // The one level with no name is exported as its number.
            let level = if element.text() == "2" { 2 } else { level? };
            self.set_flags(u64::from(level) << Flag::DisableLevel0.id(), element);
        } else {
            let known = settings.map(|setting| setting.name()).chain(Flag::names());
            self.warnings.push(element.unknown(known.chain(["DisplayType", "DisableDetailLevel"])));
        }
        Ok(())
    }

    fn set_flags(&mut self, bits: u64, element: &Element) {
        self.class.flags.extend(Flag::set_in(bits).map(|flag| (flag, element.at)));
    }

    /// The keyword that an element is named for, or a warning.
    fn tag<K: Keyword>(&mut self, element: &Element) -> Option<K> {
        K::named(&element.name).or_else(|| {
            self.warnings.push(element.unknown(K::names()));
            None
        })
    }

    fn variable(&mut self, element: &Element) -> Result<(), Note> {
        if let Some(kind) = self.tag(element) {
            let name = element.attribute("Name")?.to_owned();
            if name.len() > MAX_VARIABLE_NAME {
                return Err(
                    element.note(format!("this name is longer than {MAX_VARIABLE_NAME} bytes"))
                );
            }
            let is_empty = element.text().is_empty() && element.children.is_empty();
            let value = if is_empty { Value::Absent } else { value(element)? };
            let initial = Field { at: element.at, value };
            self.class.variables.push(Variable { at: element.at, name, kind, initial });
        }
        Ok(())
    }

    fn event(&mut self, element: &Element) -> Result<(), Note> {
        let Some(event) = self.tag(element) else { return Ok(()) };
        for child in &element.children {
            let action = self.call(child)?;
            self.class.events.entry(event).or_default().push(action);
        }
        Ok(())
    }

    /// Parameters go by position, whatever their tags.
    fn call<K: Verb>(&mut self, element: &Element) -> Result<Option<Call<K>>, Note> {
        let Some(kind) = self.tag::<K>(element) else { return Ok(None) };
        let mut parameters = Vec::new();
        for (letter, child) in kind.parameters().chars().zip(&element.children) {
            let value = if letter == 'x' { value(child)? } else { Value::from_name(child.text()) };
            parameters.push(Field { at: child.at, value });
        }
        if let Some(extra) = element.children.get(parameters.len()) {
            let (name, count) = (kind.name(), parameters.len());
            let cause = format!("`{}` is ignored: `{name}` takes {count} parameters", extra.name);
            self.warnings.push(extra.note(cause));
        }
        Ok(Some(Call { at: element.at, kind, parameters }))
    }

    /// The one call that an emitter's `Rate`, `Position`, `Direction` or `Speed` wraps.
    fn wrapped<K: Verb>(&mut self, element: &Element) -> Result<Call<K>, Note> {
        if !element.text().is_empty() || element.children.len() > 1 {
            let kinds = K::names().collect::<Vec<_>>().join(", ");
            return Err(element.note(format!("`{}` needs one tag of: {kinds}", element.name)));
        }
        let call = element.children.first().map(|child| self.call(child)).transpose()?;
        Ok(call.flatten().unwrap_or_else(|| Call::omitted(element.at)))
    }

    fn emitter(&mut self, element: &Element) -> Result<(), Note> {
        if element.name != "Emitter" {
            self.warnings.push(element.unknown(["Emitter"]));
            return Ok(());
        }
        let at = element.at;
        let mut emitter = Emitter {
            class: Field { at, value: Value::Absent },
            flags: Vec::new(),
            threshold: 0,
            probability: 0.0,
            copies: 0.0,
            link: LinkTo::Nothing,
            link_at: at,
            rate: Call::omitted(at),
            position: Call::omitted(at),
            direction: Call::omitted(at),
            speed: Call::omitted(at),
            forward: Orientation::LocalPosX,
            up: Orientation::LocalPosX,
        };
        for child in &element.children {
            let at = child.at;
            match child.name.as_str() {
                "Class" => emitter.class = Field { at, value: Value::from_name(child.text()) },
                "Flags" => emitter.flags = child.flags(self.warnings),
                "TurnOffTreshold" => emitter.threshold = child.number()? as i32,
                "Probability" => emitter.probability = child.number()?,
                "Copies" => emitter.copies = child.number()?,
                "LinkTo" => (emitter.link, emitter.link_at) = (link(child)?, at),
                "Rate" => emitter.rate = self.wrapped(child)?,
                "Position" => emitter.position = self.wrapped(child)?,
                "Direction" => emitter.direction = self.wrapped(child)?,
                "Speed" => emitter.speed = self.wrapped(child)?,
                "Orientation" => emitter.forward = child.keyword()?,
                "OrientationUp" => emitter.up = child.keyword()?,
                _ => self.warnings.push(child.unknown(EMITTER_TAGS)),
            }
        }
        self.class.emitters.push(emitter);
        Ok(())
    }
}

fn boolean(element: &Element) -> Result<bool, Note> {
    match element.text().to_ascii_lowercase().as_str() {
        "true" | "1" => Ok(true),
        "false" | "0" | "" => Ok(false),
        _ => Err(element.note(format!(
            "`{}` needs `true` or `false`, not `{}`",
            element.name,
            element.text()
        ))),
    }
}

fn link(element: &Element) -> Result<LinkTo, Note> {
    match element.text().to_ascii_lowercase().as_str() {
        "" | "none" => Ok(LinkTo::Nothing),
        "this" => Ok(LinkTo::Parent),
        "link" => Ok(LinkTo::ParentsLink),
        text => text.parse().map(LinkTo::NewestOf).map_err(|_| {
            element
                .note(format!("`LinkTo` needs `this`, `link` or an emitter's index, not `{text}`"))
        }),
    }
}

/// Such text would otherwise pass for the name of a variable.
fn is_number_with_commas(text: &str) -> bool {
    text.contains(',') && text.split(',').all(|part| part.trim().parse::<f32>().is_ok())
}

fn value(element: &Element) -> Result<Value, Note> {
    let Some(draw) = element.children.first() else {
        return match element.text() {
            "" => Ok(Value::Number(0.0)),
            text if is_number_with_commas(text) => Err(element.note(format!(
                "`{text}` is not a value: write decimals with a point, and colours with spaces"
            ))),
            text => Ok(Value::from_text(text)),
        };
    };
    let keys = match draw.name.as_str() {
        "Random" => ["Min", "Max"],
        "BellCurve" => ["Mean", "StdDev"],
        "TimeCycle" => ["Length", "Scale"],
        _ => return Err(draw.unknown(["Random", "BellCurve", "TimeCycle"])),
    };
    let (first, second) = (draw.attribute(keys[0])?, draw.attribute(keys[1])?);
    match (draw.name.as_str(), Value::from_text(first), Value::from_text(second)) {
        ("Random", Value::Number(a), Value::Number(b)) => Ok(Value::Random(a, b)),
        ("Random", Value::Color(a), Value::Color(b)) => Ok(Value::RandomColor(a, b)),
        ("BellCurve", Value::Number(a), Value::Number(b)) => Ok(Value::Bell(a, b)),
        ("BellCurve", Value::Color(a), Value::Color(b)) => Ok(Value::BellColor(a, b)),
        ("TimeCycle", Value::Number(a), Value::Number(b)) => Ok(Value::Cycle(a, b)),
        (name, ..) => {
            Err(draw.note(format!("`{first}` and `{second}` are not values for `{name}`")))
        }
    }
}
