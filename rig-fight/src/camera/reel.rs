//! The results of the last two steps, and the views between them.

use rig_math::{Quat, Vec3, View, nalgebra::Vector4, rotation, scalar};

use super::{CameraConfig, Placement};

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Reel {
    // Each pair is the step before last, then the last.
    rotations: [Quat; 2],
    /// The eye, and after it the field of view.
    eyes_and_fovs: [Vector4<f32>; 2],
    pub(super) aspect: f32,
    near: f32,
    far: f32,
}

/// [`rotation::nlerp`], without its square root and division when the two are a few degrees apart.
#[inline]
fn blend(from: Quat, to: Quat, t: f32) -> Quat {
    /// One Newton step corrects a squared length this near to 1, to within rounding.
    const NEAR: f32 = 5e-4;
    let change = to.coords - from.coords;
    let shortfall = t * (1.0 - t) * change.dot(&change);
    if shortfall < NEAR && t > 0.0 {
        return Quat::new_unchecked(((from.coords + change * t) * (1.0 + 0.5 * shortfall)).into());
    }
    rotation::nlerp(from, to, t)
}

impl Default for Reel {
    /// At head height, looking toward the origin.
    fn default() -> Self {
        let View { rotation, fov_y, aspect, near, far, .. } = View::default();
        let eyes_and_fovs = [Vector4::new(0.0, 1.5, 5.0, fov_y); 2];
        Self { rotations: [rotation; 2], eyes_and_fovs, aspect, near, far }
    }
}

impl Reel {
    #[inline]
    pub(super) fn show(&mut self, config: &CameraConfig, placement: Placement, aspect: f32) {
        let Placement { eye, fov, .. } = placement;
        self.eyes_and_fovs = [self.eyes_and_fovs[1], Vector4::new(eye.x, eye.y, eye.z, fov)];
        self.rotations = [self.rotations[1], placement.rotation];

        (self.aspect, self.near, self.far) =
            (aspect, config.settings.near_m, config.settings.far_m);
    }

    #[inline]
    pub(super) fn view(&self, tick_fraction: f32) -> View {
        let ([before, mut last], mut rotation) = (self.eyes_and_fovs, self.rotations[1]);
        if tick_fraction < 1.0 {
            let t = scalar::max(tick_fraction, 0.0);
            last = before + (last - before) * t;
            rotation = blend(self.rotations[0], rotation, t);
        }
        let view = View::new([last.x, last.y, last.z], rotation)
            .with_fov_y(last.w)
            .with_aspect(self.aspect);
        view.with_depth_range(self.near, self.far)
    }

    /// Forgets the step before last.
    pub(super) fn cut(&mut self) {
        (self.eyes_and_fovs[0], self.rotations[0]) = (self.eyes_and_fovs[1], self.rotations[1]);
    }

    pub(super) fn shift(&mut self, offset: Vec3) {
        self.eyes_and_fovs = self.eyes_and_fovs.map(|eye| eye + offset.push(0.0));
    }
}

#[cfg(feature = "serde")]
impl crate::sound::Sound for Reel {
    fn is_sound(&self) -> bool {
        let ([before, last], lens) = (&self.eyes_and_fovs, [self.aspect, self.near, self.far]);
        self.rotations.iter().all(|turn| (turn.coords.dot(&turn.coords) - 1.0).abs() < 1e-3)
            && crate::sound::are_sound(&[before.as_slice(), last.as_slice(), &lens])
    }
}
