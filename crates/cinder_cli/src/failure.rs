//! The ways that a command ends badly.

use std::{fmt::Display, io, path::Path, process::ExitCode};

use bevy_cinder::effect::Diagnostic;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    InFile(Diagnostic),
    Input(String),
    Usage(String),
    /// Whatever was reading the output has had enough.
    ClosedPipe,
}

impl Failure {
    pub fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    pub fn writing(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("cannot write {}: {cause}", path.display()))
    }

    pub fn report(self) -> ExitCode {
        match &self {
            Self::InFile(diagnostic) => print_diagnostic(diagnostic),
            Self::Input(cause) | Self::Usage(cause) => eprintln!("error: {cause}"),
            Self::ClosedPipe => {}
        }
        ExitCode::from(if matches!(self, Self::Usage(_)) { 2 } else { 1 })
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::InFile(diagnostic)
    }
}

/// For errors on standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::ClosedPipe
        } else {
            Self::input(error)
        }
    }
}

pub fn print_diagnostic(diagnostic: &Diagnostic) {
    eprintln!(
        "{}",
        Diagnostic { file: crate::disk::shown(&diagnostic.file), ..diagnostic.clone() }
    );
}
