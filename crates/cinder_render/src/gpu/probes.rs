//! Asks the depth buffer which flares are hidden. Occlusion queries need no prepass, and work with
//! MSAA.

use bevy::{
    camera::{MainPassResolutionOverride, Viewport},
    pbr::MeshViewBindGroup,
    prelude::*,
    render::{
        camera::ExtractedCamera,
        render_resource::*,
        renderer::{RenderContext, RenderQueue, ViewQuery},
        view::{ExtractedView, ViewDepthTexture},
    },
};
use wgpu::{QUERY_SIZE, QuerySetDescriptor, QueryType};

use super::draw::Bindings;
use crate::{
    flares::Answers,
    list::DrawList,
    material::{Detail, Material},
    upload::is_lost,
};

pub(super) fn test_flares(
    view: ViewQuery<(
        &ExtractedView,
        &ExtractedCamera,
        &ViewDepthTexture,
        &MeshViewBindGroup,
        Option<&MainPassResolutionOverride>,
    )>,
    bindings: Bindings,
    (answers, queue): (Res<Answers>, Res<RenderQueue>),
    mut context: RenderContext,
) {
    let (view, lens, depth, view_bindings, resolution) = view.into_inner();
    let camera = *view.retained_view_entity.main_entity;
    let (Some(DrawList { buffer: Some(instances), probes: (first, keys), .. }), Some(pipeline)) = (
        bindings.list(camera).filter(|list| !list.probes.1.is_empty()),
        bindings.pipeline(camera, (&Material::PROBES, Detail::Plain)),
    ) else {
        return;
    };
    let (label, count, device) =
        (Some("flare_probes"), keys.len() as u32, context.render_device().clone());
    let queries = device.wgpu_device().create_query_set(&QuerySetDescriptor {
        label,
        ty: QueryType::Occlusion,
        count,
    });
    {
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            label,
            depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
            occlusion_query_set: Some(&queries),
            ..default()
        });
        if let Some(viewport) =
            Viewport::from_viewport_and_override(lens.viewport.as_ref(), resolution)
        {
            pass.set_camera_viewport(&viewport);
        }
        let Some(()) = bindings.bind(camera, view_bindings, &mut pass) else { return };
        pass.set_render_pipeline(pipeline);
        pass.set_vertex_buffer(0, instances.slice(..));
        for nth in 0..count {
            pass.wgpu_pass().begin_occlusion_query(nth);
            pass.draw(0..4, first + nth..first + nth + 1);
            pass.wgpu_pass().end_occlusion_query();
        }
    }

    let size = u64::from(count * QUERY_SIZE);
    let buffer = |usage| {
        device.create_buffer(&BufferDescriptor { label, size, usage, mapped_at_creation: false })
    };
    let resolved =
        buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST);
    let readable = buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST);
    let encoder = context.command_encoder();
    encoder.resolve_query_set(&queries, 0..count, &resolved, 0);
    encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, size);
    let (keys, answers, queue) = (keys.clone(), answers.clone(), queue.clone());
    encoder.map_buffer_on_submit(&readable.clone(), MapMode::Read, .., move |mapped| {
        // The poll that calls this may also have found the device lost.
        if mapped.is_ok() && !is_lost(&queue, &resolved) {
            let bytes = readable.get_mapped_range(..);
            let passed =
                bytes.chunks(QUERY_SIZE as usize).map(|count| count.iter().any(|&byte| byte != 0));
            answers.give(keys.into_iter().zip(passed));
        }
    });
}
