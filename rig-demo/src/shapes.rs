//! Modelling in code: coloured solids, gathered into one triangle list.

use std::f32::consts::{PI, TAU};

use rig_math::{Mat4, Vec3, rotation, vector};
use rig_render::Vertex;

/// Linear RGB.
pub(crate) type Color = [f32; 3];

/// A colour from its sRGB code, such as `0xff8800`.
pub(crate) fn hex(code: u32) -> Color {
    let [_, r, g, b] = code.to_be_bytes();
    [r, g, b].map(egui::ecolor::linear_f32_from_gamma_u8)
}

/// The same colour, darker below 1 and lighter above.
pub(crate) fn shade(color: Color, factor: f32) -> Color {
    color.map(|channel| channel * factor)
}

/// A move to `position`.
pub(crate) fn at(position: impl Into<[f32; 3]>) -> Mat4 {
    Mat4::new_translation(&vector::from_xyz(position))
}

/// A rotation by yaw, pitch and roll, in degrees.
pub(crate) fn turn(yaw: f32, pitch: f32, roll: f32) -> Mat4 {
    let [yaw, pitch, roll] = [yaw, pitch, roll].map(f32::to_radians);
    rotation::from_yaw_pitch_roll(yaw, pitch, roll).to_homogeneous()
}

/// One cross-section of a solid that stands along Y: its height, half-width and half-depth.
pub(crate) type Ring = [f32; 3];

/// How the solids added next will look.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brush {
    pub(crate) color: Color,
    /// See [`Vertex::tint`].
    pub(crate) tint: f32,
    /// See [`Vertex::glow`].
    pub(crate) glow: f32,
    /// Faces round a solid. With four, a ring's extents reach the middles of its sides.
    pub(crate) sides: usize,
    /// Cross-sections are ellipses at 0, and nearer to rectangles towards 1.
    pub(crate) squareness: f32,
    pub(crate) smooth: bool,
}

/// A growing triangle list.
#[derive(Clone, Debug)]
pub(crate) struct Shapes {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) indices: Vec<u32>,
    pub(crate) brush: Brush,
    /// Applied to everything that is added.
    pub(crate) origin: Mat4,
}

impl Default for Shapes {
    fn default() -> Self {
        let brush = Brush {
            color: [1.0; 3],
            tint: 0.0,
            glow: 0.0,
            sides: 8,
            squareness: 0.0,
            smooth: false,
        };
        Self { vertices: Vec::new(), indices: Vec::new(), brush, origin: Mat4::identity() }
    }
}

impl Shapes {
    pub(crate) fn color(&mut self, color: Color) -> &mut Self {
        self.brush.color = color;
        self
    }

    pub(crate) fn sides(&mut self, sides: usize) -> &mut Self {
        self.brush.sides = sides;
        self
    }

    /// Runs `build` with the origin moved by `place`, then restores the origin and the brush.
    pub(crate) fn group(&mut self, place: Mat4, build: impl FnOnce(&mut Self)) {
        let saved = (self.origin, self.brush);
        self.origin *= place;
        build(self);
        (self.origin, self.brush) = saved;
    }

    /// A flat convex face, counter-clockwise from the front.
    pub(crate) fn face(&mut self, corners: &[Vec3]) {
        let corners: Vec<_> = corners.iter().map(|&p| place_point(&self.origin, p)).collect();
        self.placed_face(&corners);
    }

    /// A solid through `rings`, from the lowest up. A ring of no size closes an end.
    pub(crate) fn loft(&mut self, place: Mat4, rings: &[Ring]) {
        let (place, sides) = (self.origin * place, self.brush.sides);
        let outline: Vec<_> = (0..sides).map(|side| self.outline(side)).collect();
        let points: Vec<_> = rings
            .iter()
            .flat_map(|&[y, w, d]| outline.iter().map(move |[x, z]| Vec3::new(x * w, y, z * d)))
            .map(|point| place_point(&place, point))
            .collect();
        let quads = (0..points.len() - sides).map(|a| {
            let b = a - a % sides + (a + 1) % sides;
            [a, b, b + sides, a + sides]
        });
        if !self.brush.smooth {
            return quads.for_each(|quad| self.placed_face(&quad.map(|corner| points[corner])));
        }
        let first = self.vertices.len();
        let mut normals = vec![Vec3::zeros(); points.len()];
        for quad in quads {
            let corners = quad.map(|corner| points[corner]);
            quad.iter().for_each(|&corner| normals[corner] += area_normal(&corners));
            self.fan(&corners, |corner| first + quad[corner]);
        }
        for (ring, normals) in rings.iter().zip(normals.chunks_mut(sides)) {
            if ring[1] == 0.0 {
                normals.fill(normals.iter().sum());
            }
        }
        points.iter().zip(normals).for_each(|(&point, normal)| self.vertex(point, normal));
    }

    /// An ellipsoid about the origin of `place`.
    pub(crate) fn ball(&mut self, place: Mat4, [x, y, z]: [f32; 3]) {
        let bands = self.brush.sides.div_ceil(2);
        let ring = |band: usize| {
            let (width, height) = (PI * band as f32 / bands as f32).sin_cos();
            let width = if band == bands { 0.0 } else { width };
            [-y * height, x * width, z * width]
        };
        self.loft(place, &(0..=bands).map(ring).collect::<Vec<_>>());
    }

    /// A closed, tapering post that stands on the origin of `place`.
    pub(crate) fn post(&mut self, place: Mat4, height: f32, base: f32, top: f32) {
        self.loft(place, &[[0.0; 3], [0.0, base, base], [height, top, top], [height, 0.0, 0.0]]);
    }

    /// A box of this full size that stands on the origin of `place`.
    pub(crate) fn block(&mut self, place: Mat4, [width, height, depth]: [f32; 3]) {
        let (x, z) = (width / 2.0, depth / 2.0);
        self.group(place, |shapes| {
            shapes.brush.smooth = false;
            let rings = [[0.0; 3], [0.0, x, z], [height, x, z], [height, 0.0, 0.0]];
            shapes.sides(4).loft(Mat4::identity(), &rings);
        });
    }

    /// A point of the cross-section of unit extents.
    fn outline(&self, side: usize) -> [f32; 2] {
        let Brush { sides, squareness, .. } = self.brush;
        let (x, z) = (TAU * (side as f32 + 0.5) / sides as f32).sin_cos();
        let squareness = if sides == 4 { 1.0 } else { squareness };
        [x, z].map(|t| t.signum() * t.abs().powf(1.0 - squareness))
    }

    fn placed_face(&mut self, corners: &[Vec3]) {
        let (first, normal) = (self.vertices.len(), area_normal(corners));
        self.fan(corners, |corner| first + corner);
        corners.iter().for_each(|&corner| self.vertex(corner, normal));
    }

    /// Indexes a convex face, leaving out triangles of no area.
    fn fan(&mut self, corners: &[Vec3], index: impl Fn(usize) -> usize) {
        for triangle in (2..corners.len()).map(|last| [0, last - 1, last]) {
            if area_normal(&triangle.map(|corner| corners[corner])) != Vec3::zeros() {
                self.indices.extend(triangle.map(|corner| index(corner) as u32));
            }
        }
    }

    fn vertex(&mut self, position: Vec3, normal: Vec3) {
        let Brush { color: [r, g, b], tint, glow, .. } = self.brush;
        let mut vertex = Vertex::new(position, vector::normalize_or(normal, Vec3::y()));
        (vertex.color, vertex.tint, vertex.glow) = ([r, g, b, 1.0], tint, glow);
        self.vertices.push(vertex);
    }
}

fn place_point(place: &Mat4, point: Vec3) -> Vec3 {
    (place * point.push(1.0)).xyz()
}

/// The normal of a convex face, as long as twice its area.
fn area_normal(corners: &[Vec3]) -> Vec3 {
    corners[1..].windows(2).map(|pair| (pair[0] - corners[0]).cross(&(pair[1] - corners[0]))).sum()
}
