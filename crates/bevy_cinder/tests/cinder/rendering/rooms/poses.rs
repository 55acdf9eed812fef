//! The same pictures with rooms and without.

use std::sync::mpsc;

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        render_resource::TextureFormat,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
};
use bevy_cinder::{offscreen, prelude::*};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::building::Building;
use crate::rendering::stage::Stage;

const POSES_EACH: usize = 75;

fn lens(random: &mut StdRng) -> Projection {
    match random.random_bool(0.1) {
        true => {
            OrthographicProjection { scale: 0.06, ..OrthographicProjection::default_3d() }.into()
        }
        false => PerspectiveProjection { fov: random.random_range(0.6..1.9), ..default() }.into(),
    }
}

impl Stage {
    /// A picture from each pose, and the sums of the particles and meshes drawn. It takes one frame
    /// for each, since none waits for its picture.
    fn film(&mut self, poses: &[(Transform, Projection)]) -> (Vec<Image>, UVec2) {
        let ((sender, receiver), mut drawn) = (mpsc::channel(), UVec2::ZERO);
        for (nth, pose) in poses.iter().enumerate() {
            let (sender, shot) = (sender.clone(), Screenshot::image(self.target.clone()));
            let send =
                move |it: On<ScreenshotCaptured>| sender.send((nth, it.image.clone())).unwrap();
            self.world().spawn(shot).observe(send);
            self.set_camera(pose.clone()).frame(0.0);
            drawn += uvec2(self.drawn_and_draws().0 as u32, self.meshes_drawn() as u32);
        }
        let mut pictures = Vec::new();
        for _ in 0..1000 {
            pictures.extend(receiver.try_iter());
            if pictures.len() == poses.len() {
                pictures.sort_by_key(|&(nth, _)| nth);
                return (pictures.into_iter().map(|(_, picture)| picture).collect(), drawn);
            }
            self.frame(0.0);
        }
        panic!("only {} pictures came back", pictures.len());
    }
}

#[test]
fn culling_never_changes_the_picture() {
    let (mut stage, mut random) = (Stage::new(), StdRng::seed_from_u64(7));
    let small = Image::new_target_texture(64, 64, TextureFormat::Rgba8UnormSrgb, None);
    stage.target = stage.world().add_asset(small);
    let (camera, target) = (stage.camera, RenderTarget::from(stage.target.clone()));
    stage.set_camera(target);
    let (mut with, mut without) = (UVec2::ZERO, UVec2::ZERO);
    for nth in 0..4 {
        stage.set_camera(if nth < 3 { Msaa::Off } else { Msaa::Sample4 });
        let building = Building::spawn(&mut stage, &mut random, nth % 2 == 1);
        offscreen::warm_up(&mut stage.app).unwrap();
        (0..7).for_each(|_| stage.frame(0.1));
        let poses = Vec::from_iter(
            (0..POSES_EACH).map(|_| (building.pose(&mut random), lens(&mut random))),
        );

        let (whole, all) = stage.set_camera(NoRoomCulling).film(&poses);
        stage.world().entity_mut(camera).remove::<NoRoomCulling>();
        let (culled, some) = stage.film(&poses);
        let differing = Vec::from_iter((0..POSES_EACH).filter(|&pose| culled[pose] != whole[pose]));
        assert_eq!(differing, [0; 0], "poses in building {nth}");
        assert!(whole.array_windows().filter(|[a, b]| a != b).count() > POSES_EACH * 9 / 10);
        (with, without) = (with + some, without + all);
        stage.world().despawn(building.group);
    }
    assert!(with.cmpgt(UVec2::splat(10_000)).all(), "too little was in sight: {with}");
    assert!(with.x * 2 < without.x && with.y * 4 < without.y * 3, "{with} of {without} were drawn");
}
