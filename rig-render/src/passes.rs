//! The two passes of a viewport: the sun's depth, then colour.

use crate::buffers::Buffers;
use crate::gpu::Gpu;
use crate::pipelines::{DEPTH_FORMAT, Key, Output, Pipelines, Variant};
use crate::viewport::Batch;
use crate::{Stats, Target, Viewport};

/// The sun's depth. Viewports take turns with it.
#[derive(Debug)]
pub(crate) struct ShadowMap {
    pub(crate) size: u32,
    view: wgpu::TextureView,
    group: wgpu::BindGroup,
}

impl ShadowMap {
    pub(crate) fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, size: u32) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let descriptor = Gpu::describe_texture("shadow map", [size; 2], DEPTH_FORMAT, usage);
        let view = gpu.device.create_texture(&descriptor).create_view(&Default::default());
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let resources =
            [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)];
        let group = gpu.bind(layout, resources);
        Self { size, view, group }
    }
}

/// The depth and multisampled colour that go with a target.
#[derive(Debug)]
pub(crate) struct Attachments {
    pub(crate) size: [u32; 2],
    pub(crate) output: Output,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

impl Attachments {
    pub(crate) fn new(gpu: &Gpu, size: [u32; 2], output: Output) -> Self {
        let attachment = |format| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            let mut descriptor = Gpu::describe_texture("attachment", size, format, usage);
            descriptor.sample_count = output.samples;
            gpu.device.create_texture(&descriptor).create_view(&Default::default())
        };
        let multisampled = (output.samples > 1).then(|| attachment(output.format));
        Self { size, output, depth: attachment(DEPTH_FORMAT), multisampled }
    }

    /// Starts a colour pass. The first of a frame clears the target and the last resolves it.
    pub(crate) fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        target: &Target,
        first: bool,
        last: bool,
    ) -> wgpu::RenderPass<'a> {
        let resolves = last && self.multisampled.is_some();
        let color = wgpu::RenderPassColorAttachment {
            view: self.multisampled.as_ref().unwrap_or(&target.view),
            depth_slice: None,
            resolve_target: resolves.then_some(&target.view),
            ops: wgpu::Operations {
                load: if first {
                    wgpu::LoadOp::Clear(wgpu::Color::BLACK)
                } else {
                    wgpu::LoadOp::Load
                },
                store: if resolves { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store },
            },
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("colour"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(cleared_depth(&self.depth, wgpu::StoreOp::Discard)),
            ..Default::default()
        })
    }
}

fn cleared_depth(
    view: &wgpu::TextureView,
    store: wgpu::StoreOp,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}

/// Records the draw calls of one uploaded viewport, and counts them.
pub(crate) struct Recorder<'a> {
    pub(crate) viewport: &'a Viewport,
    pub(crate) buffers: &'a Buffers,
    pub(crate) group: wgpu::BindGroup,
    pub(crate) shadow_map: &'a ShadowMap,
    pub(crate) pipelines: &'a mut Pipelines,
    pub(crate) stats: &'a mut Stats,
}

impl Recorder<'_> {
    pub(crate) fn shadows(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if !self.viewport.environment.has_shadows() {
            return;
        }
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("shadows"),
            depth_stencil_attachment: Some(cleared_depth(
                &self.shadow_map.view,
                wgpu::StoreOp::Store,
            )),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.group, &[]);
        self.batches(&mut pass, |batch| batch.mesh.0.material.casts_shadow, Key::Shadow);
    }

    pub(crate) fn colour(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        output: Output,
        pixels: [u32; 4],
    ) {
        let [x, y, width, height] = pixels;
        pass.set_viewport(x as f32, y as f32, width as f32, height as f32, 0.0, 1.0);
        pass.set_scissor_rect(x, y, width, height);
        pass.set_bind_group(0, &self.group, &[]);
        pass.set_bind_group(2, &self.shadow_map.group, &[]);
        let key = |variant| Key::Mesh(variant, output);

        self.batches(pass, |batch| !batch.kind.faded, key);
        // After everything solid, so that only the sky that shows is shaded.
        pass.set_pipeline(self.pipelines.get(Key::Sky(output)));
        pass.draw(0..3, 0..1);
        self.stats.draw_calls += 1;
        self.batches(pass, |batch| batch.kind.faded, key);

        if !self.viewport.lines.is_empty() {
            pass.set_pipeline(self.pipelines.get(Key::Lines(output)));
            pass.set_vertex_buffer(0, self.buffers.lines.slice(..));
            pass.draw(0..6, 0..self.viewport.lines.len() as u32);
            self.stats.draw_calls += 1;
        }
        for Batch { mesh, instances, .. } in &self.viewport.batches {
            self.stats.instances += instances.len();
            self.stats.triangles += instances.len() as u64 * mesh.triangle_count() as u64;
        }
    }

    fn batches(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        wanted: impl Fn(&Batch) -> bool,
        key: impl Fn(Variant) -> Key,
    ) {
        pass.set_vertex_buffer(1, self.buffers.instances.slice(..));
        let mut instances = 0..0;
        for batch in &self.viewport.batches {
            instances = instances.end..instances.end + batch.instances.len() as u32;
            if wanted(batch) {
                let mesh = &batch.mesh.0;
                pass.set_pipeline(self.pipelines.get(key(Variant::of(batch))));
                pass.set_bind_group(1, &mesh.material_group, &[]);
                pass.set_vertex_buffer(0, mesh.vertices.slice(..));
                pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(0..mesh.index_count, 0, instances.clone());
                self.stats.draw_calls += 1;
            }
        }
    }
}
