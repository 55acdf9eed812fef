//! Cinder's figures, among Bevy's diagnostics.

use bevy::{
    diagnostic::{Diagnostic, DiagnosticPath, Diagnostics, RegisterDiagnostic},
    prelude::*,
};
use cinder_sim::{
    ParticleSystems, SetTimes, SetTimesPlugin,
    components::{Asleep, Particle},
};

/// Measures Cinder in every frame. Bevy's `LogDiagnosticsPlugin` prints the figures.
#[derive(Default)]
pub struct ParticleDiagnosticsPlugin;

impl ParticleDiagnosticsPlugin {
    /// Living particles, sleeping ones included.
    pub const ALIVE: DiagnosticPath = DiagnosticPath::const_new("cinder/alive");
    /// Sleeping particles.
    pub const ASLEEP: DiagnosticPath = DiagnosticPath::const_new("cinder/asleep");
    /// Particles drawn in the last rendered frame, over all cameras.
    pub const DRAWN: DiagnosticPath = DiagnosticPath::const_new("cinder/drawn");
    /// Draw calls in the same.
    pub const DRAWS: DiagnosticPath = DiagnosticPath::const_new("cinder/draws");
    /// Rooms seen, over all cameras.
    pub const ROOMS_VISIBLE: DiagnosticPath = DiagnosticPath::const_new("cinder/rooms_visible");

    /// The milliseconds that a set took in a frame, over all its ticks.
    pub fn time_in(set: ParticleSystems) -> DiagnosticPath {
        DiagnosticPath::new(format!("cinder/time/{set:?}"))
    }
}

impl Plugin for ParticleDiagnosticsPlugin {
    fn build(&self, app: &mut App) {
        for path in [Self::ALIVE, Self::ASLEEP, Self::DRAWN, Self::DRAWS, Self::ROOMS_VISIBLE] {
            app.register_diagnostic(Diagnostic::new(path));
        }
        for set in ParticleSystems::ALL {
            app.register_diagnostic(Diagnostic::new(Self::time_in(set)).with_suffix("ms"));
        }
        app.add_plugins(SetTimesPlugin).add_systems(Last, measure_simulation);
        #[cfg(feature = "render")]
        app.add_systems(Last, measure_drawing);
    }
}

fn measure_simulation(
    (alive, asleep): (Query<(), With<Particle>>, Query<(), With<Asleep>>),
    mut times: ResMut<SetTimes>,
    mut diagnostics: Diagnostics,
) {
    diagnostics.add_measurement(&ParticleDiagnosticsPlugin::ALIVE, || alive.count() as f64);
    diagnostics.add_measurement(&ParticleDiagnosticsPlugin::ASLEEP, || asleep.count() as f64);
    for set in ParticleSystems::ALL {
        let ms = times.take(set).as_secs_f64() * 1000.0;
        diagnostics.add_measurement(&ParticleDiagnosticsPlugin::time_in(set), || ms);
    }
}

#[cfg(feature = "render")]
fn measure_drawing(
    (stats, rooms): (If<Res<cinder_render::DrawStats>>, If<Res<cinder_rooms::Rooms>>),
    cameras: Query<Entity, With<Camera>>,
    mut diagnostics: Diagnostics,
) {
    let seen = || cameras.iter().map(|camera| rooms.rooms_seen(camera) as f64).sum();
    diagnostics.add_measurement(&ParticleDiagnosticsPlugin::ROOMS_VISIBLE, seen);
    diagnostics.add_measurement(&ParticleDiagnosticsPlugin::DRAWN, || stats.particles() as f64);
    diagnostics.add_measurement(&ParticleDiagnosticsPlugin::DRAWS, || stats.draws() as f64);
}
