//! Bevy's usual plugins, without those that only serve a GPU.

use bevy::app::PluginGroupBuilder;
use bevy::core_pipeline::CorePipelinePlugin;
use bevy::gizmos::GizmoPlugin;
use bevy::gizmos_render::GizmoRenderPlugin;
use bevy::light::LightPlugin;
use bevy::log::LogPlugin;
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;

pub(crate) fn plugins(assets: AssetPlugin) -> PluginGroupBuilder {
    DefaultPlugins
        .set(assets)
        .disable::<LogPlugin>()
        .disable::<RenderPlugin>()
        .disable::<PipelinedRenderingPlugin>()
        .disable::<CorePipelinePlugin>()
        .disable::<LightPlugin>()
        .disable::<PbrPlugin>()
        .disable::<GizmoPlugin>()
        .disable::<GizmoRenderPlugin>()
}
