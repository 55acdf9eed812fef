//! Cuts each view's particles into runs between other transparent things, and draws them.

use std::{collections::HashMap, ops::Range};

use bevy::{
    core_pipeline::core_3d::{Transparent3d, TransparentSortingInfo3d},
    ecs::{
        query::ROQueryItem,
        system::{
            SystemParamItem,
            lifetimeless::{Read, SRes},
        },
    },
    pbr::{SetMeshViewBindGroup, ViewKeyCache},
    prelude::*,
    render::{
        render_phase::*,
        render_resource::{PipelineCache, SpecializedRenderPipelines},
        view::ExtractedView,
    },
};

use super::{pipeline::ParticlePipeline, textures::Textures};
use crate::{
    DrawStats,
    cull::{DrawList, DrawLists},
    sort::Depth,
};

#[derive(Resource, Default)]
pub(super) struct Runs {
    /// Items of a phase with the same entity replace each other, so each run borrows one of these.
    keys: Vec<Entity>,
    /// By camera and key.
    instances: HashMap<(Entity, Entity), Range<u32>>,
}

pub(super) fn queue(
    mut commands: Commands,
    views: Query<&ExtractedView>,
    (lists, view_keys, functions): (
        Res<DrawLists>,
        Res<ViewKeyCache>,
        Res<DrawFunctions<Transparent3d>>,
    ),
    (pipeline, cache): (Res<ParticlePipeline>, Res<PipelineCache>),
    mut pipelines: ResMut<SpecializedRenderPipelines<ParticlePipeline>>,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    mut runs: ResMut<Runs>,
) {
    runs.instances.clear();
    let draw_function = functions.read().id::<DrawParticles>();
    for view in &views {
        let id = &view.retained_view_entity;
        let (Some(list), Some(phase), Some(&key)) =
            (lists.by_camera.get(&*id.main_entity), phases.get_mut(id), view_keys.get(id))
        else {
            continue;
        };
        // Asked for even with nothing to draw, so that it is ready for the first particle.
        let pipeline = pipelines.specialize(&cache, &pipeline, key);
        let (rangefinder, eye) = (view.rangefinder3d(), view.world_from_view.translation());
        let others = phase.items.values().map(|item| item.sorting_info.sort_distance(&rangefinder));
        for (index, (depth, instances)) in cut(list, others).into_iter().enumerate() {
            if index == runs.keys.len() {
                runs.keys.push(commands.spawn_empty().id());
            }
            let key = runs.keys[index];
            runs.instances.insert((*id.main_entity, key), instances);
            phase.add_transient(Transparent3d {
                sorting_info: TransparentSortingInfo3d::Sorted {
                    mesh_center: eye,
                    depth_bias: depth - rangefinder.distance(&eye),
                },
                distance: depth,
                pipeline,
                entity: (key, Entity::PLACEHOLDER.into()),
                draw_function,
                batch_range: 0..1,
                extra_index: PhaseItemExtraIndex::None,
                indexed: false,
            });
        }
    }
}

/// Ranges of uploaded instances with none of the `others` among them, each with its depth.
fn cut(list: &DrawList, others: impl Iterator<Item = f32>) -> Vec<(f32, Range<u32>)> {
    let unsorted = list.unsorted as u32;
    let mut cuts: Vec<_> = others
        .map(|depth| list.sorted.partition_point(|item| item.depth <= Depth::new(depth)))
        .collect();
    cuts.extend([0, list.sorted.len()]);
    cuts.sort_unstable();
    cuts.dedup();
    let sorted = cuts.array_windows().map(|&[start, end]| {
        (list.sorted[start].depth.z().next_down(), unsorted + start as u32..unsorted + end as u32)
    });
    (unsorted > 0).then_some((f32::MIN, 0..unsorted)).into_iter().chain(sorted).collect()
}

pub(super) type DrawParticles = (SetItemPipeline, SetMeshViewBindGroup<0>, DrawRun);

pub(super) struct DrawRun;

impl RenderCommand<Transparent3d> for DrawRun {
    type Param = (SRes<Runs>, SRes<Textures>, SRes<DrawLists>, SRes<DrawStats>);
    type ViewQuery = Read<ExtractedView>;
    type ItemQuery = ();

    fn render<'w>(
        item: &Transparent3d,
        view: ROQueryItem<'w, '_, Self::ViewQuery>,
        _: Option<()>,
        (runs, textures, lists, stats): SystemParamItem<'w, '_, Self::Param>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let camera = *view.retained_view_entity.main_entity;
        let (Some(instances), Some(textures), Some(buffer)) = (
            runs.instances.get(&(camera, item.entity())),
            &textures.into_inner().0,
            lists.into_inner().by_camera.get(&camera).and_then(|list| list.buffer.as_ref()),
        ) else {
            return RenderCommandResult::Skip;
        };
        pass.set_bind_group(1, &textures.bind_group, &[]);
        pass.set_vertex_buffer(0, buffer.slice(..));
        pass.draw(0..4, instances.clone());
        stats.count_draw(instances.len());
        RenderCommandResult::Success
    }
}
