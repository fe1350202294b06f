//! A pose as an animator thinks of it, by where the hands and feet are, and the joints it gives.

use rig_math::{Quat, Vec3, rotation, vector};

use super::bones::{self, CHEST, HALVES, HEAD, HIPS, NECK, SPINE};

/// Metres and degrees. Turns are yaw (to the character's left), pitch (forward) and roll.
/// Pairs are left, then right; in both, +X is outward.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    /// How far the hips are from where they rest.
    pub(super) hips: [f32; 3],
    pub(super) pelvis: [f32; 3],
    /// Shared by the spine and the chest.
    pub(super) back: [f32; 3],
    /// Shared by the neck and the head.
    pub(super) neck: [f32; 3],
    /// Each wrist from its shoulder, along the model's axes.
    pub(super) hands: [[f32; 3]; 2],
    /// The ground under each ankle, in model space; above 0 the foot is lifted.
    pub(super) feet: [[f32; 3]; 2],
    /// How far each foot points down.
    pub(super) toes: [f32; 2],
    /// Once posed, the whole body pitches about the hips by this much, and then sinks by `sink`.
    pub(super) topple: f32,
    pub(super) sink: f32,
}

/// Each joint's rotation in its parent's space, and where the hips are.
pub(super) struct Solved {
    pub(super) rotations: [Quat; bones::COUNT],
    pub(super) hips: Vec3,
}

impl Stance {
    pub(super) fn blend(&self, to: &Self, t: f32) -> Self {
        fn mix<const N: usize>(from: [f32; N], to: [f32; N], t: f32) -> [f32; N] {
            std::array::from_fn(|i| from[i] + (to[i] - from[i]) * t)
        }
        let [topple, sink] = mix([self.topple, self.sink], [to.topple, to.sink], t);
        Self {
            hips: mix(self.hips, to.hips, t),
            pelvis: mix(self.pelvis, to.pelvis, t),
            back: mix(self.back, to.back, t),
            neck: mix(self.neck, to.neck, t),
            hands: [0, 1].map(|half| mix(self.hands[half], to.hands[half], t)),
            feet: [0, 1].map(|half| mix(self.feet[half], to.feet[half], t)),
            toes: mix(self.toes, to.toes, t),
            topple,
            sink,
        }
    }

    pub(super) fn solve(&self) -> Solved {
        let mut rotations = [Quat::identity(); bones::COUNT];
        let (pelvis, back, neck) =
            (turn(self.pelvis, 1.0), turn(self.back, 0.5), turn(self.neck, 0.5));
        let chest = pelvis * back * back;
        let hips = bones::position(HIPS) + Vec3::from(self.hips);
        rotations[HIPS] = turn([0.0, self.topple, 0.0], 1.0) * pelvis;
        [rotations[SPINE], rotations[CHEST], rotations[NECK], rotations[HEAD]] =
            [back, back, neck, neck];

        for (index, half) in HALVES.into_iter().enumerate() {
            let outward = |[x, y, z]: [f32; 3]| Vec3::new(half.sign * x, y, z);
            let [shoulder, elbow, _] = half.arm;
            let reach = outward(self.hands[index]);
            let [upper, lower] = limb(half.arm, reach, outward([0.45, -0.6, -0.65]), -1.0);
            (rotations[shoulder], rotations[elbow]) =
                (chest.inverse() * upper, upper.inverse() * lower);

            let [hip, knee, ankle] = half.leg;
            let goal = outward(self.feet[index]) + Vec3::y() * bones::position(ankle).y;
            let reach = goal - (hips + pelvis * bones::offset(hip));
            let foot = turn([self.pelvis[0] * 0.7 + half.sign * 7.0, self.toes[index], 0.0], 1.0);
            let [upper, lower] = limb(half.leg, reach, pelvis * outward([0.15, 0.3, 1.0]), 1.0);
            (rotations[hip], rotations[knee]) = (pelvis.inverse() * upper, upper.inverse() * lower);
            rotations[ankle] = lower.inverse() * foot;
        }
        Solved { rotations, hips: hips - Vec3::y() * self.sink }
    }
}

fn turn(degrees: [f32; 3], share: f32) -> Quat {
    let [yaw, pitch, roll] = degrees.map(|angle| (angle * share).to_radians());
    rotation::from_yaw_pitch_roll(yaw, pitch, roll)
}

/// Two-bone inverse kinematics: the model-space rotations of a limb whose end is `reach` from its
/// root and whose middle points towards `pole`. At rest that middle points along Z times `bend`.
fn limb([_, middle, end]: [usize; 3], reach: Vec3, pole: Vec3, bend: f32) -> [Quat; 2] {
    let (upper, lower) = (-bones::offset(middle).y, -bones::offset(end).y);
    let along = vector::normalize_or(reach, -Vec3::y());
    let out = vector::normalize_or(vector::reject(pole, along), Vec3::z());
    let span = vector::length(reach).clamp(0.1, (upper + lower) * 0.9995);
    let ahead = (upper * upper - lower * lower + span * span) / (2.0 * span);
    let joint = along * ahead + out * (upper * upper - ahead * ahead).max(0.0).sqrt();
    let hinge = out.cross(&along) * bend;
    [joint, along * span - joint].map(|bone| rotation::face(hinge.cross(&-bone), -bone))
}
