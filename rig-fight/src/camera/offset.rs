//! A jump is hidden once: it goes into an offset from the camera's path, and the offset dies away.
//!
//! | The jump | Is an offset of |
//! |---|---|
//! | The axis lets go of a hold; a bound meets a fighter who stops dead | One number, in a [`Glide`] |
//! | Scenery stops the eye; an old state is loaded; a rollback corrects | The whole [`Pose`] |

use rig_anim::{Spring, SpringStep, SpringValue};
use rig_math::{Vec3, angle, nalgebra::SVector, rotation, scalar};

use super::{CameraConfig, view::Pose};

/// Less than this cannot be seen, in metres, radians or the tangent of a lens.
pub(super) const UNSEEN: f32 = 1e-4;

/// The eye's X, Y and Z, then yaw, pitch, roll and the field of view.
pub(super) type Offset = SVector<f32, 7>;

/// Lets `offset` die away for `dt` seconds.
#[inline]
pub(super) fn decay<T>(offset: &mut Spring<T>, half_life_s: f32, dt: f32)
where
    T: SpringValue + PartialEq,
{
    if *offset != Spring::at_rest(T::zero()) {
        ease(offset, T::zero(), half_life_s, dt);
    }
}

/// Steps `spring` toward `goal`, and puts it there once it is as good as there.
pub(super) fn ease<T: SpringValue>(spring: &mut Spring<T>, goal: T, half_life_s: f32, dt: f32) {
    spring.step(&SpringStep::from_half_life(half_life_s, dt), goal);
    let mut left = 0.0;
    for part in [spring.value - goal, spring.velocity] {
        _ = part.map_components(|number| {
            left += number.abs();
            number
        });
    }
    if left < UNSEEN {
        *spring = Spring::at_rest(goal);
    }
}

/// How much a number changes in a second. A step of no length tells nothing.
#[inline]
pub(super) fn per_second(dt: f32) -> Option<f32> {
    (dt > 1e-5).then(|| 1.0 / dt)
}

/// A number that is shown with a limit on its acceleration. While its path keeps within the limit,
/// it is the path exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Glide {
    pub(super) shown: Spring<f32>,
    pub(super) offset: Spring<f32>,
}

impl Glide {
    pub(super) fn at_rest(value: f32) -> Self {
        Self { shown: Spring::at_rest(value), offset: Spring::default() }
    }

    /// Shows as much of `path` as an acceleration of `most` allows, and then what `confine` makes of
    /// that.
    #[inline]
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        path: f32,
        [most, dt]: [f32; 2],
        confine: impl FnOnce(f32) -> f32,
    ) -> f32 {
        if *self == Self::at_rest(path) {
            return path;
        }
        decay(&mut self.offset, config.settings.correction_half_life_s, dt);
        let (coasting, reach) = (self.shown.value + self.shown.velocity * dt, most * dt * dt);
        let value =
            confine(scalar::clamp(path + self.offset.value, coasting - reach, coasting + reach));
        if let Some(rate) = per_second(dt) {
            self.shown.velocity = (value - self.shown.value) * rate;
        }
        (self.shown.value, self.offset.value) = (value, value - path);
        value
    }
}

/// What takes `from` to `to`.
pub(super) fn difference(from: &Pose, to: &Pose) -> Offset {
    let [a, b] = [from, to].map(|pose| rotation::to_yaw_pitch_roll(pose.rotation));
    let (moved, turn) = (to.eye - from.eye, angle::delta);
    [moved.x, moved.y, moved.z, turn(a.0, b.0), turn(a.1, b.1), turn(a.2, b.2), to.fov - from.fov]
        .into()
}

/// An offset of the eye alone.
pub(super) fn of_eye(moved: Vec3) -> Offset {
    [moved.x, moved.y, moved.z, 0.0, 0.0, 0.0, 0.0].into()
}

#[inline]
pub(super) fn moved_by(pose: &Pose, offset: &Offset) -> Pose {
    let [x, y, z, more_yaw, more_pitch, more_roll, wider] = (*offset).into();
    let mut moved = Pose { eye: pose.eye + Vec3::new(x, y, z), ..*pose };
    if [more_yaw, more_pitch, more_roll, wider] != [0.0; 4] {
        let (yaw, pitch, roll) = rotation::to_yaw_pitch_roll(pose.rotation);
        moved.rotation =
            rotation::from_yaw_pitch_roll(yaw + more_yaw, pitch + more_pitch, roll + more_roll);
        moved.fov = scalar::clamp(pose.fov + wider, 0.01, 3.0);
    }
    moved
}
