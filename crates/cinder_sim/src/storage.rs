//! Where particles are kept: in tables of the world, or in plain vectors until they are committed.

mod columns;
mod per_class;
mod spawn;

pub(crate) use columns::{Batch, Columns, Rows, Tables};
pub(crate) use per_class::PerClass;
pub(crate) use spawn::{Spawner, Writer};
