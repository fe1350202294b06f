//! The kernel for one head, with each vector and rotation in one register.

use fearless_simd::{Simd, SimdBase, SimdMask, f32x4};
use rig_math::{Quat, Transform, Vec3, rotation};

use super::Locals;
use crate::{
    HeadTracker, Target,
    kernel::{self, Aim, Joints, Local, Plan, Rotor, State, Vector},
    rig::Layout,
};

/// `kernel::Solved` in plain numbers. Vectors keep their spare fourth part, to be stored whole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solved {
    chest_position: [f32; 4],
    pub(crate) chest: Quat,
    pivot: [f32; 4],
    pub(crate) face: Quat,
    to_target: [f32; 4],
    pub(super) scale: f32,
    pub(super) parallax: f32,
    pub(super) hold: f32,
    pub(super) reached: bool,
}

impl Solved {
    pub(crate) fn head_in_model(&self, layout: &Layout) -> Transform {
        Transform {
            translation: xyz(self.chest_position) + self.chest * xyz(self.pivot),
            rotation: self.chest * self.face * layout.face_inverse,
            scale: Vec3::repeat(self.scale),
        }
    }

    /// From the head joint to the target, in the chest frame.
    pub(crate) fn target(&self) -> Vec3 {
        xyz(self.to_target)
    }
}

fn xyz([x, y, z, _]: [f32; 4]) -> Vec3 {
    Vec3::new(x, y, z)
}

#[cfg_attr(optimized, inline(always))]
fn load<S: Simd>(simd: S, transform: &Transform) -> Local<f32x4<S>> {
    let ([x, y, z], [a, b, c]) = (transform.translation.into(), transform.scale.into());
    Local {
        translation: Vector(f32x4::load_array(simd, [x, y, z, a])),
        rotation: Rotor(f32x4::load_array(simd, rotation::to_xyzw(transform.rotation))),
        scale: Vector(f32x4::load_array(simd, [a, b, c, c])),
    }
}

#[cfg_attr(optimized, inline(always))]
fn store<S: Simd>(rotor: Rotor<f32x4<S>>) -> Quat {
    Quat::new_unchecked((*rotor.0).into())
}

struct Single<'a, S, L> {
    simd: S,
    pose: &'a L,
    body: &'a Transform,
    rotations: &'a mut [Quat],
}

impl<S: Simd, L: Locals> Joints<f32x4<S>> for Single<'_, S, L> {
    #[cfg_attr(optimized, inline(always))]
    fn read(&self, position: usize, index: usize) -> Local<f32x4<S>> {
        load(self.simd, &self.pose.local(position, index))
    }

    #[cfg_attr(optimized, inline(always))]
    fn body(&self) -> Local<f32x4<S>> {
        load(self.simd, self.body)
    }

    #[cfg_attr(optimized, inline(always))]
    fn write(&mut self, slot: usize, rotation: Rotor<f32x4<S>>) {
        self.rotations[slot] = store(rotation);
    }
}

/// What a step reads.
pub(crate) struct Inputs<'a, L> {
    pub(crate) pose: &'a L,
    pub(crate) body: &'a Transform,
    pub(crate) target: &'a Target,
}

/// Runs the kernel. If it cannot use the frame, it leaves the tracker as it was.
#[cfg_attr(optimized, inline(always))]
pub(super) fn run<S: Simd, L: Locals>(
    simd: S,
    plan: &Plan<'_>,
    tracker: &mut HeadTracker,
    inputs: &Inputs<'_, L>,
    rotations: &mut [Quat],
) -> Option<Solved> {
    let mut state =
        State::<f32x4<S>>::from_rows(tracker.rows.map(|row| f32x4::load_array(simd, row)));
    let aim = Aim::from_rows(inputs.target.rows.map(|row| f32x4::load_array(simd, row)));
    let mut joints = Single { simd, pose: inputs.pose, body: inputs.body, rotations };
    let (solved, usable) = kernel::step(plan, &mut state, &aim, &mut joints);
    if !usable.all_true() {
        return None;
    }
    tracker.rows = state.to_rows().map(|row| *row);
    let (hold, within) = (solved.hold[0], plan.config.reached_within);
    Some(Solved {
        chest_position: *solved.chest.position.0,
        chest: store(solved.chest.rotation),
        pivot: *solved.head.position.0,
        face: store(solved.head.rotation),
        to_target: *solved.target.0.0,
        scale: solved.head.scale[0],
        parallax: solved.target.1[0],
        hold,
        reached: (hold == 1.0) & (solved.miss.length_squared()[0] < within * within),
    })
}
