//! Property sets: named values, and the interactions that change them, written in XML by designers.
//!
//! [`PropertyFiles`] are linked into one set of [`Rules`]. A [`Properties`] component gives an entity
//! an instance of a set, an [`Interact`] message asks for an interaction between two, and an
//! [`InteractionReport`] tells how that went. None of it needs particles or a renderer.
//!
//! ```
//! use bevy::prelude::*;
//! use cinder_properties::*;
//!
//! fn setup(mut commands: Commands, assets: Res<AssetServer>, mut files: ResMut<PropertyFiles>) {
//!     files.add(assets.load("rules/fountain.xml"));
//!     let orc = commands.spawn(Properties::new("orc")).id();
//!     let fountain = commands.spawn(Properties::new("fountain")).id();
//!     commands.interact("heal", orc, fountain);
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, AssetPlugin::default(), PropertiesPlugin))
//!     .add_systems(Startup, setup);
//! ```

pub mod effects;
mod file;
mod formula;
mod function;
mod hit;
mod instance;
mod interact;
mod link;
mod loading;
mod rules;
mod value;
mod xml;

use bevy::{asset::AssetTrackingSystems, prelude::*};

pub use file::PropertyFile;
pub use function::{Call, PropertyAppExt, PropertyFunctions, PropertyRng};
pub use hit::{Contact, Hit};
pub use instance::{InstanceReady, Properties};
pub use interact::{
    CancelInteraction, Interact, InteractExt, InteractionId, InteractionReport, Outcome,
    Requirements,
};
pub use loading::PropertyFiles;
pub use rules::{Rules, Set};
pub use value::Value;
pub use xml::Spot;

/// Loads property files, keeps instances in step with them, and runs interactions on virtual time.
/// Needs Bevy's `AssetPlugin`.
#[derive(Default)]
pub struct PropertiesPlugin;

impl Plugin for PropertiesPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Rules>()
            .init_resource::<PropertyFunctions>()
            .init_resource::<PropertyRng>()
            .init_resource::<Time<Virtual>>()
            .configure_sets(PreUpdate, PropertySystems::Load.after(AssetTrackingSystems))
            .configure_sets(
                PostUpdate,
                PropertySystems::Interact.before(TransformSystems::Propagate),
            )
            .add_plugins((loading::plugin, instance::plugin, interact::plugin));
    }
}

/// Where the rules do their work in a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PropertySystems {
    /// In `PreUpdate`: puts new and changed files in force, and brings instances up to date.
    Load,
    /// In `PostUpdate`: cancels interactions, applies those that are due, and then starts those that
    /// were asked for.
    Interact,
}
