//! Finding an adapter and opening it.

use std::sync::{Arc, Mutex, PoisonError};

use crate::Error;
use crate::surface::Window;

/// An open device, shared by the renderer and everything made from it.
#[derive(Debug)]
pub(crate) struct Gpu {
    pub(crate) instance: wgpu::Instance,
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) info: wgpu::AdapterInfo,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) limits: wgpu::Limits,
    failure: Failure,
}

/// The first error that wgpu has reported since the last check. Left alone, wgpu would panic.
#[derive(Clone, Debug, Default)]
struct Failure(Arc<Mutex<Option<String>>>);

impl Failure {
    fn report(&self, message: String) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(message);
    }

    fn take(&self) -> Option<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

/// Gives what `open` makes of the system's own backends, or else of OpenGL, which has to be told a
/// window's display. wgpu's environment variables, such as `WGPU_BACKEND`, are honoured.
pub(crate) fn on_best_backend<T>(
    window: Option<&Window>,
    open: impl Fn(wgpu::Instance) -> Result<T, Error>,
) -> Result<T, Error> {
    let on = |backends| {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        descriptor.backends &= backends;
        descriptor.display = window.map(|window| Box::new(window.clone()) as _);
        open(wgpu::Instance::new(descriptor))
    };
    on(wgpu::Backends::PRIMARY).or_else(|first| {
        on(wgpu::Backends::GL).map_err(|second| match (first, second) {
            (Error::NoAdapter(a), Error::NoAdapter(b)) => {
                Error::NoAdapter(format!("{a}; then, for OpenGL: {b}"))
            }
            (Error::NoAdapter(_), cause) | (cause, _) => cause,
        })
    })
}

impl Gpu {
    pub(crate) fn open(
        instance: wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Arc<Self>, Error> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|error| Error::NoAdapter(error.to_string()))?;
        if !adapter
            .get_downlevel_capabilities()
            .flags
            .contains(wgpu::DownlevelFlags::VERTEX_STORAGE)
        {
            let name = adapter.get_info().name;
            return Err(Error::NoAdapter(format!(
                "{name} has no storage buffers for joints, as OpenGL 4.3 has"
            )));
        }
        let limits = adapter.limits();
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("rig-render"),
            required_limits: limits.clone(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| Error::Device(error.to_string()))?;

        let failure = Failure::default();
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| on_error.report(error.to_string())));
        device.set_device_lost_callback(move |_, why| on_loss.report(format!("lost: {why}")));
        let info = adapter.get_info();
        Ok(Arc::new(Self { instance, adapter, info, device, queue, limits, failure }))
    }

    /// Fails if the device has reported an error since the last call.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.failure.take().map_or(Ok(()), |cause| Err(Error::Device(cause)))
    }

    pub(crate) fn check_size(&self, size: [u32; 2]) -> Result<(), Error> {
        let (side, limit) = (size[0].max(size[1]), self.limits.max_texture_dimension_2d);
        Error::check_limit("pixels along one side", side.into(), limit.into())
    }

    /// The description of a plain 2D texture, for the caller to adjust.
    pub(crate) fn describe_texture(
        label: &'static str,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureDescriptor<'static> {
        wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        }
    }

    /// A bind group with `resources` at bindings 0, 1 and so on.
    pub(crate) fn bind<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource<'_>; N],
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let descriptor = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
        self.device.create_bind_group(&descriptor)
    }
}
