//! The binary form of a class.

use super::{
    container::{Container, Cursor},
    document::*,
    grammar::*,
    note::Note,
};

const VERSION: u16 = 18;
const HEADER_SIZE: usize = 0x30C;
const VALUE_SIZE: usize = 28;
const TARGET_SIZE: usize = 24;
const VARIABLE_SIZE: usize = 52;
const ACTION_SIZE: usize = 424;
const EMITTER_SIZE: usize = 444;

/// The start of the class, at its tag.
pub(super) fn body(file: &[u8]) -> Result<Cursor<'_>, Note> {
    let container = Container::new(file)?;
    let data = container.instance(0, b"ANIB", "a particle class")?;
    container.raw(data.skip(4))?.require(b"3RAP", "a particle class")
}

pub(super) fn parse(file: &[u8], warnings: &mut Vec<Note>) -> Result<ParticleClass, Note> {
    let body = body(file)?;
    body.bytes(HEADER_SIZE)?;
    let version = body.skip(0x0A).u16()?;
    if version != VERSION {
        let cause = format!("version {version} is not supported yet: it is read as {VERSION}");
        warnings.push(body.skip(0x0A).note(cause));
    }
    let count = |offset| body.skip(offset).u16().map(usize::from);
    let (variable_count, action_count, emitter_count) = (count(0x18)?, count(0x1A)?, count(0x1C)?);
    check_counts(body.skip(0x18).at, variable_count, action_count, emitter_count)?;
    let variables = body.skip(HEADER_SIZE);
    let actions = variables.skip(variable_count * VARIABLE_SIZE);
    let emitters = actions.skip(action_count * ACTION_SIZE);
    variables.bytes(emitters.at - variables.at)?;

    let flags = body.skip(0x0C);
    let mut class = ParticleClass {
        flags: Flag::set_in(u64::from_le_bytes(flags.array()?))
            .map(|flag| (flag, flags.at + flag.id() as usize / 8))
            .collect(),
        disabled: body.skip(0x14).u32()?,
        ..ParticleClass::default()
    };
    for &name in Setting::ALL {
        class.settings.insert(name, setting(body.skip(name.id() as usize), name.layout().1)?);
    }
    for index in 0..variable_count {
        class.variables.extend(variable(variables.skip(index * VARIABLE_SIZE), warnings)?);
    }
    for &event in EventKind::ALL {
        let range = 0x20 + 4 * event.id() as usize;
        for index in count(range)?..count(range + 2)? {
            if index >= action_count {
                let cause = format!("`{}` runs past the {action_count} actions", event.name());
                return Err(body.skip(range).note(cause));
            }
            let action = action(actions.skip(index * ACTION_SIZE), warnings)?;
            class.events.entry(event).or_default().push(action);
        }
    }
    for index in 0..emitter_count {
        let record = emitters.skip(index * EMITTER_SIZE);
        if record.bytes(EMITTER_SIZE).is_err() {
            let cause = format!("the file ends after {index} of its {emitter_count} emitters");
            warnings.push(record.note(cause));
            break;
        }
        class.emitters.push(emitter(record)?);
    }
    Ok(class)
}

fn setting(field: Cursor, storage: Storage) -> Result<Field, Note> {
    let value = match storage {
        Storage::Value => return value(field),
        Storage::Name(length) => return name(field, length),
        Storage::Float => field.f32()?,
        Storage::Short => field.u16()?.into(),
        Storage::Target => field.keyword::<AttractorTarget>("attractor")?.id() as f32,
        Storage::Selector => field.keyword::<AttractorSelector>("attractor selector")?.id() as f32,
    };
    Ok(Field { at: field.at, value: Value::Number(value) })
}

fn name(field: Cursor, length: usize) -> Result<Field, Note> {
    Ok(Field { at: field.at, value: Value::from_name(&field.name(length)?) })
}

fn value(field: Cursor) -> Result<Field, Note> {
    let (first, second) = (field.skip(4), field.skip(8));
    let color = |at: Cursor| at.array().map(|[blue, green, red, alpha]| [red, green, blue, alpha]);
    let value = match field.u32()? {
        // OniSplit stores the colour of a `SetVariable` as a variable named, say, `255 0 0`.
        0 => Value::from_text(&first.name(16)?),
        1 | 2 => Value::Absent,
        3 => Value::Number(first.f32()?),
        4 => Value::Random(first.f32()?, second.f32()?),
        5 => Value::Bell(first.f32()?, second.f32()?),
        6 => Value::from_name(&first.name(16)?),
        7 => Value::Color(color(first)?),
        8 => Value::RandomColor(color(first)?, color(second)?),
        9 => Value::BellColor(color(first)?, color(second)?),
        10 => Value::Number(first.u32()?.cast_signed() as f32),
        11 => Value::Cycle(first.f32()?, second.f32()?),
        other => return Err(field.note(format!("unknown type of value {other}"))),
    };
    Ok(Field { at: field.at, value })
}

fn variable(record: Cursor, warnings: &mut Vec<Note>) -> Result<Option<Variable>, Note> {
    let (name, storage) = (record.name(16)?, record.skip(0x10).u32()?);
    let Some(kind) = VariableKind::with_id(storage) else {
        let cause = format!("`{name}`, a variable of type {storage:#x}, is not supported yet");
        warnings.push(record.note(cause));
        return Ok(None);
    };
    Ok(Some(Variable { at: record.at, name, kind, initial: value(record.skip(0x18))? }))
}

fn action(record: Cursor, warnings: &mut Vec<Note>) -> Result<Option<Action>, Note> {
    let kind = match record.keyword::<ActionKind>("action") {
        Ok(kind) => kind,
        Err(unknown) => {
            warnings.push(unknown);
            return Ok(None);
        }
    };
    // The variables that are written always come first.
    let written = kind.parameters().matches('v').count();
    let targets = (0..written).map(|slot| name(record.skip(0x08 + slot * TARGET_SIZE), 16));
    let values = values(record.skip(0xC8), kind.parameters().len() - written);
    let parameters = targets.chain(values).collect::<Result<_, _>>()?;
    Ok(Some(Call { at: record.at, kind, parameters }))
}

fn values(first: Cursor, count: usize) -> impl Iterator<Item = Result<Field, Note>> {
    (0..count).map(move |slot| value(first.skip(slot * VALUE_SIZE)))
}

fn emitter(record: Cursor) -> Result<Emitter, Note> {
    let (flags, link) = (record.skip(0x44), record.skip(0x50));
    let slot = |index: usize| record.skip(0x6C + index * VALUE_SIZE);
    Ok(Emitter {
        class: name(record, 64)?,
        flags: EmitterFlag::set_in(flags.u32()?.into()).collect(),
        threshold: record.skip(0x48).u16()?.cast_signed().into(),
        probability: f32::from(record.skip(0x4A).u16()?) / f32::from(u16::MAX),
        copies: record.skip(0x4C).f32()?,
        link: match link.u32()? {
            0 => LinkTo::Nothing,
            1 => LinkTo::Parent,
            10 => LinkTo::ParentsLink,
            id => LinkTo::NewestOf(id - 2),
        },
        link_at: link.at,
        rate: call(record.skip(0x54), "rate", slot(0))?,
        position: call(record.skip(0x58), "position", slot(2))?,
        direction: call(record.skip(0x5C), "direction", slot(5))?,
        speed: call(record.skip(0x60), "speed", slot(8))?,
        forward: record.skip(0x64).keyword("orientation")?,
        up: record.skip(0x68).keyword("orientation")?,
    })
}

fn call<K: Verb>(id: Cursor, what: &str, slots: Cursor) -> Result<Call<K>, Note> {
    let kind: K = id.keyword(what)?;
    let parameters = values(slots, kind.parameters().len()).collect::<Result<_, _>>()?;
    Ok(Call { at: id.at, kind, parameters })
}
