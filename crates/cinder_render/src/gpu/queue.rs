//! Puts each view's draws into its transparent phase, in the gaps between what else is there.

use std::collections::{BTreeMap, HashMap};

use bevy::{
    core_pipeline::core_3d::{Transparent3d, TransparentSortingInfo3d},
    prelude::*,
    render::{render_phase::*, render_resource::CachedRenderPipelineId, view::ExtractedView},
};

use super::draw::DrawParticles;
use crate::{
    decals::DecalDraw,
    list::{DrawList, DrawLists, Run},
    sort::Depth,
};

pub(super) enum Draw {
    Instances(Run),
    Decals(DecalDraw),
}

#[derive(Resource, Default)]
pub(super) struct Items {
    /// Items of a phase with the same entity replace each other, so each borrows one of these.
    keys: Vec<Entity>,
    /// By camera and key.
    pub draws: HashMap<(Entity, Entity), Vec<Draw>>,
}

pub(super) fn queue(
    mut commands: Commands,
    views: Query<&ExtractedView>,
    (lists, functions): (Res<DrawLists>, Res<DrawFunctions<Transparent3d>>),
    mut phases: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    mut items: ResMut<Items>,
) {
    items.draws.clear();
    let draw_function = functions.read().id::<DrawParticles>();
    for view in &views {
        let id = &view.retained_view_entity;
        let (Some(list), Some(phase)) = (lists.by_camera.get(&*id.main_entity), phases.get_mut(id))
        else {
            continue;
        };
        let (rangefinder, eye) = (view.rangefinder3d(), view.world_from_view.translation());
        let others = phase.items.values().map(|item| item.sorting_info.sort_distance(&rangefinder));
        let mut others: Vec<_> = others.filter(|depth| depth.is_finite()).collect();
        others.sort_unstable_by(f32::total_cmp);

        for (index, (gap, draws)) in into_gaps(list, &others).into_iter().enumerate() {
            if index == items.keys.len() {
                items.keys.push(commands.spawn_empty().id());
            }
            let key = items.keys[index];
            items.draws.insert((*id.main_entity, key), draws);
            let behind = gap.checked_sub(1).map_or(f32::MIN, |other| others[other]);
            let depth = behind.midpoint(others.get(gap).copied().unwrap_or(f32::MAX));
            phase.add_transient(Transparent3d {
                sorting_info: TransparentSortingInfo3d::Sorted {
                    mesh_center: eye,
                    depth_bias: depth - rangefinder.distance(&eye),
                },
                distance: depth,
                // Each draw sets its own.
                pipeline: CachedRenderPipelineId::INVALID,
                entity: (key, Entity::PLACEHOLDER.into()),
                draw_function,
                batch_range: 0..1,
                extra_index: PhaseItemExtraIndex::None,
                indexed: false,
            });
        }
    }
}

/// The draws, by how many of the `others` are behind them.
fn into_gaps(list: &DrawList, others: &[f32]) -> BTreeMap<usize, Vec<Draw>> {
    let mut gaps = BTreeMap::<_, Vec<_>>::new();
    let mut add = |gap: usize, draw: Draw| {
        let draws = gaps.entry(gap).or_default();
        match (draws.last_mut(), &draw) {
            (Some(Draw::Instances(last)), Draw::Instances(next))
                if (last.group, last.instances.end) == (next.group, next.instances.start) =>
            {
                last.instances.end = next.instances.end
            }
            _ => draws.push(draw),
        }
    };
    list.solid.iter().for_each(|run| add(0, Draw::Instances(run.clone())));
    list.decals.iter().for_each(|decals| add(0, Draw::Decals(decals.clone())));
    list.unsorted.iter().for_each(|run| add(0, Draw::Instances(run.clone())));

    let mut order = &list.order[..];
    for &Run { group, ref instances } in &list.sorted {
        let (mut start, mut rest) =
            (instances.start, order.split_off(..instances.len()).unwrap_or_default());
        while let Some(farthest) = rest.first() {
            let gap = others.partition_point(|&other| Depth::new(other) < farthest.depth);
            let front = Depth::new(others.get(gap).copied().unwrap_or(f32::INFINITY));
            let count = rest.partition_point(|item| item.depth <= front).max(1);
            add(gap, Draw::Instances(Run { group, instances: start..start + count as u32 }));
            (start, rest) = (start + count as u32, &rest[count..]);
        }
    }
    list.overlays.iter().for_each(|run| add(others.len(), Draw::Instances(run.clone())));
    gaps
}
