//! The animated character, and the frame in which it plans a look.

use core::f32::consts::{PI, TAU};

use rig_math::{Quat, Vec3, rotation, scalar};

use crate::aim::{Angles, Checked, Frame, Local, Plan, Posture, Rotor, Side};
use crate::pose::Locals;
use crate::rig::Layout;
use crate::solve::{Figure, Single, straighten};

/// A look goes through the front, unless the way round the back is shorter than this, 60°.
const ROUND_THE_BACK: f32 = PI / 3.0;

/// The character as its clips left it, in model space.
pub(super) struct Animated {
    pub(super) posture: Posture<f32>,
    /// The face frame, and the point level with the eyes that it turns about.
    pub(super) face: Quat,
    pub(super) eye: Vec3,
}

impl Animated {
    pub(super) fn read(
        plan: &Plan<'_>,
        figure: Figure<'_, '_>,
        body: &Local<f32>,
        stood: f32,
    ) -> Self {
        let layout = plan.layout;
        let read = |pose: &dyn Locals| {
            let mut single = Single { pose, rotations: &mut [] };
            let mut joints = Checked::new(layout, &mut single, 1.0);
            let posture = Posture::read(plan, &mut joints, body, stood);
            let rotation = posture.chest.rotation * Rotor::splat(0.0, layout.chest_inverse);
            let head = (layout.above_chest..layout.links.len())
                .fold(Frame { rotation, ..posture.chest }, |at, next| at.child(&joints.link(next)));
            let rise = Quat::from(posture.level) * Vec3::y() * (layout.eye.y * head.scale);
            let (face, eye) =
                (Quat::from(head.rotation) * layout.face, Vec3::from(head.position) + rise);
            (Self { posture, face, eye }, joints.plain)
        };
        match read(figure.pose) {
            (animated, true) => animated,
            _ => read(&straighten(figure.rig, figure.pose).pose).0,
        }
    }
}

/// The way that a player would say the character faces. No sway of a clip moves it, so angles in
/// it change only when the target does.
pub(super) struct Stance(Quat);

impl Stance {
    pub(super) fn new(layout: &Layout, side: Side<f32>, posture: &Posture<f32>) -> Self {
        if side.follows_pose() {
            Self(rotation::face(posture.front().into(), Quat::from(posture.level) * Vec3::y()))
        } else {
            Self(layout.upright)
        }
    }

    /// The angles of a direction in model space.
    pub(super) fn angles(&self, direction: Vec3) -> Angles<f32> {
        Angles::of((self.0.inverse() * direction).into())
    }

    /// The unit direction of some angles, in model space.
    pub(super) fn direction(&self, Angles { yaw, pitch }: Angles<f32>) -> Vec3 {
        let ((left, ahead), (rise, run)) = (scalar::sin_cos(yaw), scalar::sin_cos(pitch));
        self.0 * Vec3::new(left * run, rise, ahead * run)
    }
}

/// The change of angles that takes a look `from` one place `to` another.
pub(super) fn way(from: Angles<f32>, to: Angles<f32>) -> Angles<f32> {
    let Angles { yaw, pitch } = to - from;
    let is_short = yaw.abs() > TAU - ROUND_THE_BACK;
    Angles { yaw: if is_short { yaw - TAU.copysign(yaw) } else { yaw }, pitch }
}
