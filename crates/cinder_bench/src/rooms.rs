//! What rooms save in the example's building, and what they cost in a far larger one.

#[path = "../../../examples/rooms/building.rs"]
mod building;
mod maze;
#[path = "../../../examples/rooms/plan.rs"]
mod plan;

use bevy::prelude::*;
use bevy_cinder::{offscreen, prelude::*, render::DrawStats};

use crate::{device::Device, scene::VIEWPORT, studio, tick::Table};

/// For the example, `ms` is what its effects add to a frame. All but `p99_ms` are means.
pub const COLUMNS: &[&str] = &["ms", "p99_ms", "rooms_seen", "drawn"];

/// Until the number of particles is steady, and all that can sleep does.
const WARM_UP_FRAMES: usize = 480;
/// One side of the camera's square: five doors and a corner.
const TIMED_FRAMES: usize = 1800;

pub fn run(table: &mut Table) -> Result {
    for (sleep, when_unseen) in [("", WhenUnseen::Simulate), (", sleeping", WhenUnseen::Sleep)] {
        for (culling, has_portals) in [("frustum alone", false), ("portals", true)] {
            table
                .row(&format!("example: {culling}{sleep}"), || example(has_portals, when_unseen))?;
        }
    }
    maze::run(table)
}

/// The figures of a row, from those of each frame.
fn summary(mut times: Vec<f64>, rooms: usize, drawn: usize) -> Vec<f64> {
    times.sort_by(f64::total_cmp);
    let (count, p99) = (times.len() as f64, times[(times.len() * 99).div_ceil(100) - 1]);
    vec![times.iter().sum::<f64>() / count, p99, rooms as f64 / count, drawn as f64 / count]
}

fn example(has_portals: bool, when_unseen: WhenUnseen) -> Result<Vec<f64>> {
    let make = || -> Result<(App, Entity)> {
        let mut app = studio::app(Device::None)?;
        app.add_plugins(CinderPlugins).add_systems(Update, building::go_round);
        let camera = studio::start(&mut app, VIEWPORT, default());
        building::spawn(app.world_mut());
        let mut own = app.world_mut().entity_mut(camera);
        own.insert(plan::lens());
        if !has_portals {
            own.insert(NoRoomCulling);
        }
        Ok((app, camera))
    };
    let ((mut full, camera), (mut bare, _)) = (make()?, make()?);
    building::spawn_effects(full.world_mut(), when_unseen);
    // Time stands still while they load, so that the two cameras stay together.
    for app in [&mut full, &mut bare] {
        app.world_mut().resource_mut::<Time<Virtual>>().pause();
        offscreen::wait_for_effects(app)?;
        offscreen::warm_up(app)?;
        app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    }

    let (mut times, mut rooms, mut drawn) = (Vec::new(), 0, 0);
    for frame in 0..WARM_UP_FRAMES + TIMED_FRAMES {
        let added = studio::frame(&mut full)? - studio::frame(&mut bare)?;
        if frame >= WARM_UP_FRAMES {
            times.push(added);
            rooms += full.world().resource::<Rooms>().rooms_seen(camera);
            drawn += full.world().resource::<DrawStats>().particles();
        }
    }
    Ok(summary(times, rooms, drawn))
}
