//! Times the frames of one contender, in an app of its own.

use bevy::prelude::*;

use crate::{
    contender::Contender,
    device::Device,
    scene::{Scene, VIEWPORT},
    studio::{self, WARM_UP_FRAMES},
};

/// Milliseconds a frame.
pub struct Timing {
    pub median: f64,
    pub mean: f64,
    pub p99: f64,
    pub alive: Option<usize>,
}

pub fn measure(contender: Contender, scene: &Scene, frames: u32) -> Result<Timing> {
    let mut app = studio::app(if scene.draws { Device::Real } else { Device::None })?;
    contender.add_to(&mut app, scene)?;
    studio::start(&mut app, VIEWPORT, Scene::camera());
    let times = (0..WARM_UP_FRAMES + frames).map(|_| studio::frame(&mut app));
    let mut times: Vec<_> = times.collect::<Result<_>>()?;
    let times = &mut times[WARM_UP_FRAMES as usize..];
    times.sort_by(f64::total_cmp);
    Ok(Timing {
        median: times[times.len() / 2],
        mean: times.iter().sum::<f64>() / times.len() as f64,
        p99: times[(times.len() * 99).div_ceil(100) - 1],
        alive: contender.alive(app.world_mut())?,
    })
}
