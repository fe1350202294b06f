//! The solver on a vector of heads at once.

use core::array::from_fn;

use fearless_simd::{Level, Simd, SimdMask, f32x4};
use rig_math::{Quat, Transform, rotation};

use super::lanes::Lanes;
use crate::aim::{self, Acting, Angles, Joints, Local, Plan, Request, Rotor, State, Vector};
use crate::{HeadTracker, Target};

/// The most heads in a batch.
pub(super) const WIDEST: usize = 16;

/// How many heads a batch must have at this level.
pub(super) fn width(level: Level) -> usize {
    #[cfg(target_arch = "x86_64")]
    if level.as_avx2().is_some() {
        return if level.as_avx512().is_some() { 16 } else { 8 };
    }
    let _ = level;
    4
}

/// An array of `$work` for each row of a state. In a loop the rows would go by way of memory.
macro_rules! each_row {
    (|$row:ident| $work:expr) => {
        each_row!($row, $work, 0 1 2 3 4 5 6)
    };
    ($row:ident, $work:expr, $($index:literal)+) => {
        [$({ const $row: usize = $index; $work }),+]
    };
}

/// Some heads' inputs and results, laid out as a [`Crowd`](super::Crowd)'s are.
pub(super) struct Batch<'a> {
    pub(super) trackers: &'a mut [HeadTracker],
    pub(super) bodies: &'a [Transform],
    pub(super) poses: &'a [Transform],
    pub(super) targets: &'a [Target],
    pub(super) acting: Option<&'a [Acting<f32>]>,
    pub(super) rotations: &'a mut [Quat],
}

impl Batch<'_> {
    /// Steps them, and gives a bit for each head that it left as it was, to be stepped alone.
    pub(super) fn step(self, level: Level, plan: &Plan<'_>) -> u64 {
        #[cfg(target_arch = "x86_64")]
        match (level.as_avx512(), level.as_avx2(), level.as_sse2()) {
            (Some(simd), ..) => self.step_with::<_, fearless_simd::f32x16<_>, 16>(simd, plan),
            (_, Some(simd), _) => self.step_with::<_, fearless_simd::f32x8<_>, 8>(simd, plan),
            (.., Some(simd)) => self.step_with::<_, f32x4<_>, 4>(simd, plan),
            (None, None, None) => unreachable!("every x86-64 CPU has SSE2"),
        }
        #[cfg(not(target_arch = "x86_64"))]
        fearless_simd::dispatch!(level, simd => self.step_with::<_, f32x4<_>, 4>(simd, plan))
    }

    fn step_with<S: Simd, F: Lanes<S, N>, const N: usize>(self, simd: S, plan: &Plan<'_>) -> u64 {
        simd.vectorize(
            #[inline(always)]
            || {
                let (request, bodies) = (self.request(simd, plan), &self.bodies[..N]);
                let trackers = &mut self.trackers[..N];
                let mut state = State::from_rows(each_row!(|ROW| F::gather(simd, |lane| trackers
                    [lane]
                    .state
                    .to_rows()[ROW])));
                let (is_new, body) = (state.is_new(), load(simd, |lane| &bodies[lane]));
                let joints = &mut Poses::<S, N>::new(simd, self.poses, self.rotations);
                let solved = aim::step(plan, &mut state, &body, &request, joints);
                let left = (is_new | !solved.is_sound).to_bitmask();

                let before: Option<[_; N]> = (left != 0).then(|| from_fn(|lane| trackers[lane]));
                let rows = state.to_rows();
                each_row!(|ROW| F::scatter(rows[ROW], |lane, numbers| trackers[lane]
                    .state
                    .set_row(ROW, numbers)));
                if F::any(request.is_new) {
                    for (tracker, target) in trackers.iter_mut().zip(self.targets.iter().cycle()) {
                        tracker.key = tracker.key.after(target);
                    }
                }
                for (lane, before) in before.iter().flatten().enumerate() {
                    if left >> lane & 1 == 1 {
                        trackers[lane] = *before;
                    }
                }
                left
            },
        )
    }

    #[inline(always)]
    fn request<S: Simd, F: Lanes<S, N>, const N: usize>(
        &self,
        simd: S,
        plan: &Plan<'_>,
    ) -> Request<F> {
        let trackers = &self.trackers[..N];
        let four = |at: Vector<f32>, fourth: f32| [at.x, at.y, at.z, fourth];
        let mut request = if let [target] = self.targets {
            let (like, one) =
                (F::from_blocks(simd, |_| [0.0; 4]), target.request(plan.config, target.key));
            let all = |is: bool| F::Mask::splat(simd, is);
            Request {
                position: Vector::splat(like, one.position.into()),
                forward: Vector::splat(like, one.forward.into()),
                weight: like.splat(one.weight),
                fade_rate: like.splat(one.fade_rate),
                switch_rate: like.splat(one.switch_rate),
                is_none: all(one.is_none),
                is_camera: all(one.is_camera),
                is_direction: all(one.is_direction),
                is_new: F::Mask::from_bitmask(
                    simd,
                    bits::<N>(|lane| trackers[lane].key.gives_way_to(target)),
                ),
                acting: None,
            }
        } else {
            let each: [_; N] =
                from_fn(|lane| self.targets[lane].request(plan.config, trackers[lane].key));
            let [x, y, z, weight] =
                F::gather(simd, |lane| four(each[lane].position, each[lane].weight));
            let position = Vector { x, y, z };
            let [x, y, z, fade_rate] =
                F::gather(simd, |lane| four(each[lane].forward, each[lane].fade_rate));
            Request {
                position,
                forward: Vector { x, y, z },
                weight,
                fade_rate,
                switch_rate: F::from_blocks(simd, |block| {
                    from_fn(|lane| each[4 * block + lane].switch_rate)
                }),
                is_none: F::Mask::from_bitmask(simd, bits::<N>(|lane| each[lane].is_none)),
                is_camera: F::Mask::from_bitmask(simd, bits::<N>(|lane| each[lane].is_camera)),
                is_direction: F::Mask::from_bitmask(
                    simd,
                    bits::<N>(|lane| each[lane].is_direction),
                ),
                is_new: F::Mask::from_bitmask(simd, bits::<N>(|lane| each[lane].is_new)),
                acting: None,
            }
        };
        if let Some(each) = self.acting {
            let [x, y, z, roll] = F::gather(simd, |lane| four(each[lane].eyes_on, each[lane].roll));
            let [yaw, pitch, ..] =
                F::gather(simd, |lane| [each[lane].angles.yaw, each[lane].angles.pitch, 0.0, 0.0]);
            request.acting =
                Some(Acting { angles: Angles { yaw, pitch }, roll, eyes_on: Vector { x, y, z } });
        }
        request
    }
}

fn bits<const N: usize>(is_set: impl Fn(usize) -> bool) -> u64 {
    (0..N).fold(0, |bits, lane| bits | u64::from(is_set(lane)) << lane)
}

/// The poses and the rotations of `N` heads. The poses are of one length, so one bounds check serves all.
struct Poses<'a, S, const N: usize> {
    simd: S,
    poses: [&'a [Transform]; N],
    rotations: &'a mut [Quat],
    /// How many of those each head has.
    turned: usize,
}

impl<'a, S, const N: usize> Poses<'a, S, N> {
    #[inline(always)]
    fn new(simd: S, all_poses: &'a [Transform], all_rotations: &'a mut [Quat]) -> Self {
        let (pose_len, turned) = (all_poses.len() / N, all_rotations.len() / N);
        let poses = from_fn(|lane| &all_poses[lane * pose_len..][..pose_len]);
        Self { simd, poses, turned, rotations: all_rotations }
    }
}

impl<S: Simd, F: Lanes<S, N>, const N: usize> Joints<F> for Poses<'_, S, N> {
    #[inline(always)]
    fn read(&self, _: usize, index: usize) -> Local<F> {
        load(self.simd, |lane| &self.poses[lane][index])
    }

    #[inline(always)]
    fn write(&mut self, slot: usize, Rotor { x, y, z, w }: Rotor<F>) {
        F::scatter([x, y, z, w], |lane, xyzw| {
            self.rotations[lane * self.turned + slot] = Quat::new_unchecked(xyzw.into());
        });
    }
}

#[inline(always)]
fn load<'a, S: Simd, F: Lanes<S, N>, const N: usize>(
    simd: S,
    joint: impl Fn(usize) -> &'a Transform,
) -> Local<F> {
    // The translation and the scale lie side by side, so two overlapping loads fetch both.
    let sizes = |lane: usize| {
        let ([x, y, z], [a, b, c]) = (joint(lane).translation.into(), joint(lane).scale.into());
        [[x, y, z, a], [z, a, b, c]]
    };
    let [x, y, z, w] = F::gather(simd, |lane| rotation::to_xyzw(joint(lane).rotation));
    let rotation = Rotor { x, y, z, w };
    let [x, y, z, a] = F::gather(simd, |lane| sizes(lane)[0]);
    let [_, _, b, c] = F::gather(simd, |lane| sizes(lane)[1]);
    Local { translation: Vector { x, y, z }, rotation, scale: Vector { x: a, y: b, z: c } }
}

/// A state in rows of four numbers, which a transpose takes whole.
impl<F: Copy> State<F> {
    #[inline]
    fn to_rows(self) -> [[F; 4]; 7] {
        let Self { angles, velocity, goal, eyes, mark, switch, side, lean, pivot, .. } = self;
        [
            [angles.yaw, angles.pitch, velocity.yaw, velocity.pitch],
            [goal.yaw, goal.pitch, eyes.yaw, eyes.pitch],
            [mark.at.x, mark.at.y, mark.at.z, mark.parallax],
            [switch.from.yaw, switch.from.pitch, switch.progress, switch.rate],
            [side.frontness, side.sign, side.astray_s, self.fade],
            [self.mark_yaw, self.standing, lean.forward, lean.left],
            [lean.left, pivot.x, pivot.y, pivot.z],
        ]
    }

    #[inline(always)]
    fn set_row(&mut self, row: usize, numbers: [F; 4]) {
        let mut rows = self.to_rows();
        rows[row] = numbers;
        *self = Self::from_rows(rows);
    }

    #[inline]
    fn from_rows([motion, goals, mark, switch, side, rest, pivot]: [[F; 4]; 7]) -> Self {
        let first = |[yaw, pitch, _, _]: [F; 4]| Angles { yaw, pitch };
        let second = |[_, _, yaw, pitch]: [F; 4]| Angles { yaw, pitch };
        let ([x, y, z, parallax], [_, _, progress, rate]) = (mark, switch);
        let ([frontness, sign, astray_s, fade], [mark_yaw, standing, forward, left]) = (side, rest);
        Self {
            angles: first(motion),
            velocity: second(motion),
            goal: first(goals),
            eyes: second(goals),
            mark: aim::Mark { at: Vector { x, y, z }, parallax },
            switch: aim::Switch { from: first(switch), progress, rate },
            side: aim::Side { frontness, sign, astray_s },
            fade,
            mark_yaw,
            standing,
            lean: aim::Lean { forward, left },
            pivot: Vector { x: pivot[1], y: pivot[2], z: pivot[3] },
        }
    }
}
