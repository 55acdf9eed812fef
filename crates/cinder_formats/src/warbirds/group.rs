//! The `GROUP` blocks of an `.ef3` file, which say what systems to run and how.

use super::{
    named::Named,
    parser::{Parser, Statement},
    scanner::Parsed,
    script::Script,
    values::{Name, set},
};

/// One `PSYS` entry of a group.
pub(super) struct Run {
    pub system: Name,
    pub mode: Mode,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Mode {
    #[default]
    OneShot,
    Loop,
    /// Loops for this many seconds.
    Duration(f32),
}

const FILE: &[Statement<Named<Vec<Run>>>] = &[("GROUP", |parser, groups| {
    let name = parser.name()?;
    groups.insert(&name.text, parser.block(Vec::new(), GROUP)?);
    Ok(())
})];

const GROUP: &[Statement<Vec<Run>>] = &[("PSYS", |parser, runs| {
    runs.push(Run { system: parser.name()?, mode: parser.optional_block(Mode::default(), MODES)? });
    Ok(())
})];

const MODES: &[Statement<Mode>] = &[
    ("ONESHOT", |_, mode| set(mode, Mode::OneShot)),
    ("LOOP", |_, mode| set(mode, Mode::Loop)),
    ("DURATION", |parser, mode| set(mode, Mode::Duration(parser.number()?))),
];

pub(super) fn parse(script: &mut Script) -> Parsed<Named<Vec<Run>>> {
    let mut groups = Named::default();
    Parser::new(script).file(&mut groups, FILE, |_, _| Ok(false))?;
    Ok(groups)
}
