//! Draws the interface over the scene, in a window or an image alike.

use egui_wgpu::{RendererOptions, ScreenDescriptor};
use rig_render::{Renderer, Target, wgpu};

/// egui's own renderer, on our device.
pub(super) struct Painter {
    egui: egui_wgpu::Renderer,
}

impl Painter {
    pub(super) fn new(renderer: &Renderer, format: wgpu::TextureFormat) -> Self {
        // Dithering would make every flat panel noisy, which costs a GIF dearly.
        let options = RendererOptions { dithering: false, ..RendererOptions::default() };
        Self { egui: egui_wgpu::Renderer::new(renderer.device(), format, options) }
    }

    /// Takes in a pass's textures, which egui sends only once, and draws it if there is a target.
    pub(super) fn paint(
        &mut self,
        renderer: &Renderer,
        context: &egui::Context,
        mut output: egui::FullOutput,
        target: Option<&Target>,
    ) {
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in deltas {
                self.egui.update_texture(renderer.device(), renderer.queue(), id, &delta);
            }
        }
        if let Some(target) = target {
            let pixels_per_point = output.pixels_per_point;
            let screen = ScreenDescriptor { size_in_pixels: target.size(), pixels_per_point };
            self.submit(
                renderer,
                &context.tessellate(output.shapes, pixels_per_point),
                &screen,
                target,
            );
        }
        for id in output.textures_delta.free.drain() {
            self.egui.free_texture(&id);
        }
    }

    fn submit(
        &mut self,
        renderer: &Renderer,
        shapes: &[egui::ClippedPrimitive],
        screen: &ScreenDescriptor,
        target: &Target,
    ) {
        let (device, queue) = (renderer.device(), renderer.queue());
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let uploads = self.egui.update_buffers(device, queue, &mut encoder, shapes, screen);
        let over_the_scene = wgpu::RenderPassColorAttachment {
            view: target.view(),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
        };
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("interface"),
            color_attachments: &[Some(over_the_scene)],
            ..Default::default()
        });
        self.egui.render(&mut pass.forget_lifetime(), shapes, screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}
