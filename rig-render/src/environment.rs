//! The sun, the sky and the air.

use rig_math::{Mat4, Vec3};

/// The light and weather of a [`Viewport`](crate::Viewport). Colours are linear RGB.
/// The default is a clear afternoon.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Environment {
    /// The world-space direction towards the sun; any length.
    pub to_sun: [f32; 3],
    /// The light on a surface that faces the sun.
    pub sun_color: [f32; 3],
    /// The ambient light on a surface that faces up.
    pub ambient_above: [f32; 3],
    /// The ambient light on a surface that faces down.
    pub ambient_below: [f32; 3],
    /// The light on a surface that faces the eye, which keeps backlit things readable.
    pub fill_color: [f32; 3],
    /// The sky straight overhead.
    pub zenith_color: [f32; 3],
    /// The sky at and below the horizon, and the fog.
    pub horizon_color: [f32; 3],
    /// Metres from the eye at which fog begins.
    pub fog_start: f32,
    /// Metres from the eye at which fog hides everything. Infinity turns fog off.
    pub fog_end: f32,
    /// The world-space centre of the sphere in which shadows fall.
    pub shadow_center: [f32; 3],
    /// That sphere's radius in metres. Smaller is sharper, and 0 turns shadows off.
    pub shadow_radius: f32,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            to_sun: [0.45, 0.75, 0.5],
            sun_color: [0.8, 0.72, 0.58],
            ambient_above: [0.36, 0.41, 0.52],
            ambient_below: [0.22, 0.19, 0.17],
            fill_color: [0.26, 0.25, 0.23],
            zenith_color: [0.1, 0.3, 0.75],
            horizon_color: [0.68, 0.79, 0.9],
            fog_start: 30.0,
            fog_end: 250.0,
            shadow_center: [0.0; 3],
            shadow_radius: 12.0,
        }
    }
}

/// How far towards and away from the sun things cast shadows, in shadow radii.
const SHADOW_REACH: f32 = 4.0;

impl Environment {
    pub(crate) fn has_shadows(&self) -> bool {
        self.shadow_radius > 0.0 && self.shadow_radius.is_finite()
    }

    pub(crate) fn sun_direction(&self) -> Vec3 {
        let unit = Vec3::from(self.to_sun).normalize();
        if unit.iter().all(|x| x.is_finite()) { unit } else { Vec3::y() }
    }

    /// The width in metres of one texel of a shadow map that is `size` texels wide.
    pub(crate) fn shadow_texel(&self, size: u32) -> f32 {
        2.0 * self.shadow_radius / size as f32
    }

    /// From world space to the sun's clip space. It moves by whole texels, so that shadows do not
    /// shimmer as their centre follows the action.
    pub(crate) fn shadow_matrix(&self, size: u32) -> Mat4 {
        let sun = self.sun_direction();
        let right = Vec3::y().cross(&sun).try_normalize(1e-3).unwrap_or_else(Vec3::x);
        let (center, texel) = (Vec3::from(self.shadow_center), self.shadow_texel(size));
        let row = |axis: Vec3, extent: f32, offset: f32| {
            let origin = (axis.dot(&center) / texel).round() * texel;
            (axis / extent).push(offset - origin / extent).transpose()
        };
        Mat4::from_rows(&[
            row(right, self.shadow_radius, 0.0),
            row(sun.cross(&right), self.shadow_radius, 0.0),
            row(-sun, 2.0 * SHADOW_REACH * self.shadow_radius, 0.5),
            Vec3::zeros().push(1.0).transpose(),
        ])
    }
}
