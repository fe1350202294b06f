use rig_math::{Vec3, View, rotation, scalar};

use crate::placement::Placement;

/// A camera on the end of an arm. Blending in these terms swings round the fighters, where
/// blending positions would cut through them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Boom {
    pub(super) pivot: Vec3,
    pub(super) focus: Vec3,
    /// The eye's offset from the pivot, along the camera's own axes.
    pub(super) arm: Vec3,
    pub(super) yaw: f32,
    pub(super) pitch: f32,
    pub(super) roll: f32,
    pub(super) fov: f32,
}

impl Boom {
    pub(super) fn holding(placement: &Placement) -> Self {
        let (yaw, pitch, roll) = rotation::to_yaw_pitch_roll(placement.rotation);
        let arm = placement.rotation.inverse() * (placement.eye - placement.pivot);
        Self {
            pivot: placement.pivot,
            focus: placement.focus,
            arm,
            yaw,
            pitch,
            roll,
            fov: placement.fov,
        }
    }

    /// Angles are blended as plain numbers, so the caller chooses the way round.
    pub(super) fn toward(&self, other: &Self, t: f32) -> Self {
        let mix = |from, to| scalar::lerp(from, to, t);
        Self {
            pivot: self.pivot.zip_map(&other.pivot, mix),
            focus: self.focus.zip_map(&other.focus, mix),
            arm: self.arm.zip_map(&other.arm, mix),
            yaw: mix(self.yaw, other.yaw),
            pitch: mix(self.pitch, other.pitch),
            roll: mix(self.roll, other.roll),
            fov: mix(self.fov, other.fov),
        }
    }

    pub(super) fn view(&self) -> View {
        let Placement { eye, rotation, fov, .. } = self.placement();
        View::new(eye, rotation).with_fov_y(fov)
    }

    pub(super) fn placement(&self) -> Placement {
        let rotation = rotation::from_yaw_pitch_roll(self.yaw, self.pitch, self.roll);
        Placement {
            eye: self.pivot + rotation * self.arm,
            rotation,
            fov: self.fov,
            pivot: self.pivot,
            focus: self.focus,
        }
    }
}
