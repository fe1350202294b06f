//! A viewport's contents, copied to the device.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use wgpu::BufferUsages as Usage;

use crate::gpu::Gpu;
use crate::instance::PackedInstance;
use crate::{Error, JointMatrix, Viewport};

/// Matches `Globals` in `common.wgsl`, which says what each lane holds.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Globals {
    world_to_clip: [[f32; 4]; 4],
    world_to_shadow: [[f32; 4]; 4],
    eye: [f32; 4],
    rays: [[f32; 4]; 3],
    to_sun: [f32; 4],
    colors: [[f32; 4]; 6],
    fog: [f32; 2],
    shadow_texel: [f32; 2],
    size: [f32; 2],
    line_width: f32,
    has_shadows: u32,
}

impl Globals {
    fn new(viewport: &Viewport, size: [u32; 2], shadow_size: u32) -> Self {
        let Viewport { view, environment: air, .. } = viewport;
        let lens = view.projection_matrix();
        let rays = [view.right() / lens.m11, view.up() / lens.m22, view.forward()];
        let colors = [
            air.sun_color,
            air.ambient_above,
            air.ambient_below,
            air.fill_color,
            air.zenith_color,
            air.horizon_color,
        ];
        Self {
            world_to_clip: view.view_projection_matrix().into(),
            world_to_shadow: air.shadow_matrix(shadow_size).into(),
            eye: view.eye.push(1.0).into(),
            rays: rays.map(|ray| ray.push(0.0).into()),
            to_sun: air.sun_direction().push(0.0).into(),
            colors: colors.map(|[r, g, b]| [r, g, b, 1.0]),
            fog: [air.fog_start.min(f32::MAX), 1.0 / (air.fog_end - air.fog_start).max(1e-3)],
            shadow_texel: [air.shadow_texel(shadow_size), 1.0 / shadow_size as f32],
            size: size.map(|side| side as f32),
            line_width: viewport.line_width,
            has_shadows: air.has_shadows().into(),
        }
    }
}

/// A line as the vertex shader reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PackedLine {
    from: [f32; 3],
    to: [f32; 3],
    color: [f32; 4],
}

impl PackedLine {
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 3] =
        wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4];
}

/// The buffers of one viewport. They grow as needed and are used again each frame.
#[derive(Debug)]
pub(crate) struct Buffers {
    globals: wgpu::Buffer,
    joints: wgpu::Buffer,
    pub(crate) instances: wgpu::Buffer,
    pub(crate) lines: wgpu::Buffer,
}

impl Buffers {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let small = |usage| allocate(gpu, 1024, usage | Usage::COPY_DST);
        Self {
            globals: small(Usage::UNIFORM),
            joints: small(Usage::STORAGE),
            instances: small(Usage::VERTEX),
            lines: small(Usage::VERTEX),
        }
    }

    /// Copies in a viewport of `size` pixels. Instances are laid out in the order of its batches.
    pub(crate) fn upload(
        &mut self,
        gpu: &Arc<Gpu>,
        viewport: &Viewport,
        size: [u32; 2],
        shadow_size: u32,
    ) -> Result<(), Error> {
        if let Some(error) = &viewport.error {
            return Err(error.clone());
        }
        if !viewport.batches.iter().all(|batch| Arc::ptr_eq(&batch.mesh.0.gpu, gpu)) {
            return Err(Error::Invalid("a mesh belongs to another renderer".into()));
        }
        let instances = viewport.batches.iter().map(|batch| batch.instances.len()).sum();
        let (joints, lines) = (viewport.joints.len(), viewport.lines.len());
        reserve::<PackedInstance>(
            gpu,
            &mut self.instances,
            "instances in one viewport",
            instances,
        )?;
        reserve::<JointMatrix>(gpu, &mut self.joints, "joint matrices in one viewport", joints)?;
        reserve::<PackedLine>(gpu, &mut self.lines, "lines in one viewport", lines)?;

        write(gpu, &self.globals, 0, &[Globals::new(viewport, size, shadow_size)]);
        write(gpu, &self.joints, 0, &viewport.joints);
        let mut first = 0;
        for batch in &viewport.batches {
            write(gpu, &self.instances, first, &batch.instances);
            first += batch.instances.len();
        }
        let pack = |line: &rig_math::Line| PackedLine {
            from: line.from.into(),
            to: line.to.into(),
            color: line.color,
        };
        write(gpu, &self.lines, 0, &viewport.lines.iter().map(pack).collect::<Vec<_>>());
        Ok(())
    }

    pub(crate) fn bind(&self, gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> wgpu::BindGroup {
        gpu.bind(layout, [self.globals.as_entire_binding(), self.joints.as_entire_binding()])
    }
}

/// The most bytes that a buffer with this usage may hold.
pub(crate) fn byte_limit(gpu: &Gpu, usage: Usage) -> u64 {
    let binding = gpu.limits.max_storage_buffer_binding_size;
    let limit = if usage.contains(Usage::STORAGE) { binding } else { u32::MAX.into() };
    limit.min(gpu.limits.max_buffer_size) & !15
}

fn reserve<T>(
    gpu: &Gpu,
    buffer: &mut wgpu::Buffer,
    what: &'static str,
    count: usize,
) -> Result<(), Error> {
    let (count, each) = (count as u64, size_of::<T>() as u64);
    let limit = byte_limit(gpu, buffer.usage());
    Error::check_limit(what, count, limit / each)?;
    if count * each > buffer.size() {
        *buffer = allocate(gpu, (count * each).next_power_of_two().min(limit), buffer.usage());
    }
    Ok(())
}

fn allocate(gpu: &Gpu, size: u64, usage: Usage) -> wgpu::Buffer {
    let label = Some("viewport");
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label,
        size,
        usage,
        mapped_at_creation: false,
    })
}

fn write<T: Pod>(gpu: &Gpu, buffer: &wgpu::Buffer, first: usize, items: &[T]) {
    if !items.is_empty() {
        gpu.queue.write_buffer(
            buffer,
            (first * size_of::<T>()) as u64,
            bytemuck::cast_slice(items),
        );
    }
}
