//! Makes the draws of one item of the transparent phase.

use bevy::{
    core_pipeline::core_3d::Transparent3d,
    ecs::{
        query::ROQueryItem,
        system::{
            SystemParam, SystemParamItem,
            lifetimeless::{Read, SRes},
        },
    },
    pbr::MeshViewBindGroup,
    prelude::*,
    render::{
        render_phase::*,
        render_resource::{IndexFormat, PipelineCache, RenderPipeline},
        view::ExtractedView,
    },
};

use super::{
    WantedSheet,
    extras::Extras,
    models::Models,
    pipeline::Pipelines,
    queue::{Draw, Items},
    textures::Textures,
};
use crate::{
    DrawStats,
    list::{DrawList, DrawLists},
    material::{Detail, Material},
};

/// What every pass over particles binds.
#[derive(SystemParam)]
pub(super) struct Bindings<'w> {
    lists: Res<'w, DrawLists>,
    textures: Res<'w, Textures>,
    extras: Res<'w, Extras>,
    pipelines: Res<'w, Pipelines>,
    cache: Res<'w, PipelineCache>,
}

impl<'w> Bindings<'w> {
    pub fn list(&self, camera: Entity) -> Option<&'w DrawList> {
        Res::clone(&self.lists).into_inner().by_camera.get(&camera)
    }

    pub fn pipeline(
        &self,
        camera: Entity,
        variant: (&Material, Detail),
    ) -> Option<&'w RenderPipeline> {
        self.pipelines.best(camera, variant, Res::clone(&self.cache).into_inner())
    }

    pub fn bind<'a>(
        &self,
        camera: Entity,
        view: &'a MeshViewBindGroup,
        pass: &mut TrackedRenderPass<'a>,
    ) -> Option<()>
    where
        'w: 'a,
    {
        pass.set_bind_group(0, &view.main, &view.main_offsets);
        pass.set_bind_group(1, &view.binding_array, &[]);
        pass.set_bind_group(
            2,
            &Res::clone(&self.textures).into_inner().0.as_ref()?.bind_group,
            &[],
        );
        pass.set_bind_group(3, Res::clone(&self.extras).into_inner().get(&camera)?, &[]);
        Some(())
    }
}

pub(super) struct DrawParticles;

impl RenderCommand<Transparent3d> for DrawParticles {
    type Param = (Bindings<'static>, SRes<Items>, SRes<WantedSheet>, SRes<Models>, SRes<DrawStats>);
    type ViewQuery = (Read<ExtractedView>, Read<MeshViewBindGroup>);
    type ItemQuery = ();

    fn render<'w>(
        item: &Transparent3d,
        (view, view_bindings): ROQueryItem<'w, '_, Self::ViewQuery>,
        _: Option<()>,
        (bindings, items, sheet, models, stats): SystemParamItem<'w, '_, Self::Param>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let (camera, models) = (*view.retained_view_entity.main_entity, models.into_inner());
        let (Some(draws), Some(list @ DrawList { buffer: Some(instances), .. }), Some(())) = (
            items.into_inner().draws.get(&(camera, item.entity())),
            bindings.list(camera),
            bindings.bind(camera, view_bindings, pass),
        ) else {
            return RenderCommandResult::Skip;
        };
        for draw in draws {
            let group = usize::from(match draw {
                Draw::Instances(run) => run.group,
                Draw::Decals(decals) => decals.group,
            });
            let variant = (&sheet.groups[group].material, list.details[group]);
            let Some(pipeline) = bindings.pipeline(camera, variant) else { continue };
            pass.set_render_pipeline(pipeline);
            let run = match draw {
                Draw::Instances(run) => run.instances.clone(),
                Draw::Decals(decals) => {
                    pass.set_vertex_buffer(0, decals.buffer.slice(..));
                    pass.draw(0..decals.vertices, 0..1);
                    stats.count_draw(decals.shown);
                    continue;
                }
            };
            stats.count_draw(run.len());
            pass.set_vertex_buffer(0, instances.slice(..));
            match &models.0[group] {
                Some(model) => {
                    pass.set_vertex_buffer(1, model.vertices.slice(..));
                    pass.set_index_buffer(model.indices.slice(..), IndexFormat::Uint32);
                    pass.draw_indexed(0..model.data.indices.len() as u32, 0, run);
                }
                None => pass.draw(0..4, run),
            }
        }
        RenderCommandResult::Success
    }
}
