//! Tests that draw and then look at the pixels.

mod errors;
mod geometry;
mod light;
mod material;

use rig_render::rig_math::{Mat4, Vec3, View};
use rig_render::{Image, Instance, Material, Mesh, Renderer, Stats, Vertex, Viewport};

/// Not a multiple of 64, so that rows are padded on their way back.
const SIDE: u32 = 100;
const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const SQUARE: [u32; 6] = [0, 1, 2, 0, 2, 3];

fn renderer() -> Renderer {
    Renderer::new().unwrap_or_else(|error| panic!("{error}"))
}

/// Looks at the plane z = 0 from 5 m through a 90° lens, so a metre there is ten pixels. The sky
/// is black, and all light is ambient and white.
fn viewport() -> Viewport {
    let view = View::look_at([0.0, 0.0, 5.0], [0.0; 3]);
    let mut viewport = Viewport::new(view.with_fov_y(90f32.to_radians()).with_aspect(1.0));
    let air = &mut viewport.environment;
    (air.zenith_color, air.horizon_color, air.sun_color) = ([0.0; 3], [0.0; 3], [0.0; 3]);
    air.fill_color = [0.0; 3];
    (air.ambient_above, air.ambient_below) = ([1.0; 3], [1.0; 3]);
    viewport
}

/// A square from -1 to 1 that faces +Z.
fn corners() -> [Vertex; 4] {
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| {
        let mut vertex = Vertex::new([x, y, 0.0], [0.0, 0.0, 1.0]);
        vertex.uv = [0.5 + x / 2.0, 0.5 - y / 2.0];
        vertex
    })
}

fn square(renderer: &Renderer, material: &Material) -> Mesh {
    Mesh::new(renderer, &corners(), &SQUARE, material).unwrap()
}

/// The square, following these joints by these weights.
fn skinned_square(renderer: &Renderer, joints: [u16; 4], weights: [f32; 4]) -> Mesh {
    let mut vertices = corners();
    vertices.iter_mut().for_each(|vertex| (vertex.joints, vertex.weights) = (joints, weights));
    Mesh::new(renderer, &vertices, &SQUARE, &Material::default()).unwrap()
}

fn shift(x: f32, y: f32, z: f32) -> Mat4 {
    Mat4::new_translation(&Vec3::new(x, y, z))
}

fn tinted(transform: Mat4, tint: [u8; 3]) -> Instance {
    let mut instance = Instance::new(transform);
    instance.tint = tint.map(|byte| f32::from(byte) / 255.0);
    instance
}

struct Picture {
    rgba: Vec<u8>,
    stats: Stats,
}

impl Picture {
    fn of<const N: usize>(renderer: &mut Renderer, viewports: [&Viewport; N]) -> Self {
        let image = Image::new(renderer, [SIDE; 2]).unwrap();
        let stats = renderer.draw(image.target(), viewports).unwrap();
        Self { rgba: image.read().unwrap(), stats }
    }

    /// The pixel that shows the point (x, y) of the plane z = 0.
    fn at(&self, x: f32, y: f32) -> [u8; 3] {
        let (column, row) = ((50.0 + 10.0 * x) as usize, (50.0 - 10.0 * y) as usize);
        self.rgba[(row * SIDE as usize + column) * 4..][..3].try_into().unwrap()
    }

    fn count_reds(&self, wanted: impl Fn(u8) -> bool) -> usize {
        self.rgba.iter().step_by(4).filter(|&&red| wanted(red)).count()
    }

    #[track_caller]
    fn assert_linear(&self, x: f32, y: f32, linear: [f32; 3]) {
        let encode =
            |c: f32| if c < 0.0031308 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
        let (seen, expected) = (self.at(x, y), linear.map(|c| 255.0 * encode(c)));
        let near = seen.iter().zip(expected).all(|(&byte, c)| (f32::from(byte) - c).abs() <= 1.5);
        assert!(near, "saw {seen:?}, expected {expected:?}");
    }
}
