//! Pictures from a real device, which may be a software one. Set `CINDER_SHOTS` to a folder to keep
//! them.

mod basics;
mod blends;
mod cameras;
mod decals;
mod flares;
mod flashes;
#[cfg(feature = "gizmos")]
mod gizmos;
mod impacts;
mod light;
mod meshes;
mod oni;
mod order;
mod quads;
mod ribbons;
mod rooms;
mod shaders;
mod sleep;
mod stage;
mod turok;
