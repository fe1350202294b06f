//! Where the camera may go.

use core::fmt;

use rig_math::{Vec3, ground, scalar, vector};

use crate::sound;

/// The game's own collision query. A closure with the signature of [`Sweep::sweep`] is one too.
pub trait Sweep {
    /// Moves a ball from `from_world` to `to_world` and reports what it touches, in any order.
    ///
    /// Report scenery only, never the fighters. To keep the camera out, the nearest hit is enough.
    fn sweep(
        &self,
        from_world: [f32; 3],
        to_world: [f32; 3],
        radius_m: f32,
        report: &mut dyn FnMut(Hit),
    );
}

impl<F: Fn([f32; 3], [f32; 3], f32, &mut dyn FnMut(Hit))> Sweep for F {
    fn sweep(&self, from: [f32; 3], to: [f32; 3], radius_m: f32, report: &mut dyn FnMut(Hit)) {
        self(from, to, radius_m, report);
    }
}

/// Something that a [`Sweep`] touched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far the ball got before touching it, from 0 to 1. A hit with any other value is ignored.
    pub fraction: f32,
    /// The game's own name for it, handed back as an occluder.
    pub id: u64,
}

impl Hit {
    /// A hit on object `id`, a `fraction` of the way along the sweep.
    #[must_use]
    pub fn new(fraction: f32, id: u64) -> Self {
        Self { fraction, id }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Walls {
    #[default]
    None,
    Box {
        min: Vec3,
        max: Vec3,
    },
    Ring {
        centre: Vec3,
        radius: f32,
    },
}

/// The space that the camera must stay in, and the scenery in it. All is in world space.
///
/// The bounds are the camera's, so make them some metres wider than the fighters' floor. Walls
/// nearer than that are better given to [`fade`](Self::fade).
#[derive(Clone, Copy, Default)]
pub struct Stage<'a> {
    pub(crate) walls: Walls,
    pub(crate) floor: Option<f32>,
    pub(crate) ceiling: Option<f32>,
    pub(crate) solid: Option<&'a dyn Sweep>,
    pub(crate) fading: Option<&'a dyn Sweep>,
}

impl<'a> Stage<'a> {
    /// A stage with no bounds at all.
    #[must_use]
    pub fn open() -> Self {
        Self::default()
    }

    /// A room between two corners, with its floor and ceiling.
    #[must_use]
    pub fn boxed(min_world: impl Into<[f32; 3]>, max_world: impl Into<[f32; 3]>) -> Self {
        let (min, max) = (vector::from_xyz(min_world), vector::from_xyz(max_world));
        Self { walls: Walls::Box { min, max }, ..Self::open() }.floor(min.y).ceiling(max.y)
    }

    /// A round wall about `center_world`, which is on the floor.
    #[must_use]
    pub fn ring(center_world: impl Into<[f32; 3]>, radius_m: f32) -> Self {
        let centre = vector::from_xyz(center_world);
        Self { walls: Walls::Ring { centre, radius: radius_m }, ..Self::open() }.floor(centre.y)
    }

    /// The same stage with its floor at this height.
    #[must_use]
    pub fn floor(self, height_m: f32) -> Self {
        Self { floor: Some(height_m), ..self }
    }

    /// The same stage with its ceiling at this height.
    #[must_use]
    pub fn ceiling(self, height_m: f32) -> Self {
        Self { ceiling: Some(height_m), ..self }
    }

    /// Pulls the camera in front of this scenery at once, and eases it back out. A long pull is
    /// reported as a cut.
    #[must_use]
    pub fn keep_out_of(self, scenery: &'a dyn Sweep) -> Self {
        Self { solid: Some(scenery), ..self }
    }

    /// Lets the camera go behind this scenery, and reports what hides a subject in
    /// [`CameraStep::occluders`](crate::CameraStep::occluders).
    #[must_use]
    pub fn fade(self, scenery: &'a dyn Sweep) -> Self {
        Self { fading: Some(scenery), ..self }
    }

    pub(crate) fn is_usable(&self) -> bool {
        let walls = match self.walls {
            Walls::None => true,
            Walls::Box { min, max } => {
                [min, max].into_iter().all(sound::is_usable_point) && min.x < max.x && min.z < max.z
            }
            Walls::Ring { centre, radius } => {
                sound::is_usable_point(centre) && sound::is_usable(radius) && radius > 0.0
            }
        };
        let inverted = self.floor.zip(self.ceiling).is_some_and(|(floor, top)| floor >= top);
        walls && !inverted && self.floor.into_iter().chain(self.ceiling).all(sound::is_usable)
    }

    /// The nearest point that is `clearance` inside the bounds. Over the last `cushion` metres
    /// before a wall it slows down gradually.
    pub(crate) fn confine(&self, point: Vec3, clearance: f32, cushion: f32) -> Vec3 {
        let mut inside = point;
        match self.walls {
            Walls::None => {}
            Walls::Box { min, max } => {
                for index in [0, 2] {
                    let offset = point[index] - 0.5 * (min[index] + max[index]);
                    let limit = 0.5 * (max[index] - min[index]) - clearance;
                    inside[index] -= excess(offset.abs(), limit, cushion).copysign(offset);
                }
            }
            Walls::Ring { centre, radius } => {
                let offset = ground::flatten(point - centre);
                let excess = excess(vector::length(offset), radius - clearance, cushion);
                inside -= vector::normalize_or(offset, Vec3::zeros()) * excess;
            }
        }
        let low = self.floor.map_or(f32::MIN, |floor| floor + clearance);
        let high = self.ceiling.map_or(f32::MAX, |ceiling| ceiling - clearance);
        inside.y = if low > high { 0.5 * (low + high) } else { scalar::clamp(point.y, low, high) };
        inside
    }
}

/// What to take off `reach` to keep it under `limit`. A parabola joins the two straight parts.
fn excess(reach: f32, limit: f32, cushion: f32) -> f32 {
    let limit = scalar::max(limit, 0.0);
    let (over, cushion) = (reach - limit, scalar::min(cushion, limit));
    if over.abs() < cushion {
        (over + cushion) * (over + cushion) / (4.0 * cushion)
    } else {
        scalar::max(over, 0.0)
    }
}

impl fmt::Debug for Stage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage")
            .field("walls", &self.walls)
            .field("floor", &self.floor)
            .field("ceiling", &self.ceiling)
            .finish_non_exhaustive()
    }
}
