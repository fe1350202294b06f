//! The solver on a vector of heads at once.

use core::array::from_fn;

use fearless_simd::{Level, Simd, SimdMask, f32x4};
use rig_math::{Quat, Transform, rotation};

use super::Member;
use super::lanes::Lanes;
use crate::aim::{Joints, Local, Plan, Request, Rotor, State, Vector};
use crate::manner::{Cue, Living, Manner, Stir};
use crate::step::step;
use crate::{Head, Target};

/// The most heads in a batch.
#[cfg(feature = "rayon")]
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

/// Some heads' inputs and results, laid out as a [`Crowd`](super::Crowd)'s are.
pub(super) struct Batch<'a, M> {
    pub(super) members: &'a mut [M],
    pub(super) bodies: &'a [Transform],
    pub(super) poses: &'a [Transform],
    pub(super) targets: &'a [Target],
    pub(super) rotations: &'a mut [Quat],
}

impl<M: Member> Batch<'_, M> {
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
                let members = &mut self.members[..N];
                let target = |lane: usize| &self.targets[lane.min(self.targets.len() - 1)];
                let mut state = State::<F>::gather(simd, |lane| &members[lane].tracker().state);
                let mut living = None;
                if let Some(heads) = M::heads(members).filter(|_| plan.config.settings().natural) {
                    living = Some(begin(simd, plan, heads, target));
                }
                let (is_new, body) = (state.is_new(), load(simd, |lane| &bodies[lane]));
                let joints = &mut Poses::<S, N>::new(simd, self.poses, self.rotations);
                // Said again, so that the compiler leaves the manner out of a crowd of trackers.
                let lives = M::heads(members).and(living.as_mut());
                let solved = step(plan, &mut state, lives, (&body, &request), joints);
                let left = (is_new | !solved.is_sound).to_bitmask();

                let before: Option<[M; N]> = (left != 0).then(|| from_fn(|lane| members[lane]));
                state.scatter(members, |member| &mut member.tracker_mut().state);
                if F::any(request.is_new) {
                    for (lane, tracker) in members.iter_mut().map(M::tracker_mut).enumerate() {
                        tracker.key = tracker.key.after(target(lane));
                    }
                }
                if let Some(heads) = M::heads(members) {
                    end(plan, heads, living, solved.stir);
                }
                for (lane, before) in before.iter().flatten().enumerate() {
                    if left >> lane & 1 == 1 {
                        members[lane] = *before;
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
        let key = |lane: usize| self.members[..N][lane].tracker().key;
        let four = |at: Vector<f32>, fourth: f32| [at.x, at.y, at.z, fourth];
        if let [target] = self.targets {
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
                    bits::<N>(|lane| key(lane).gives_way_to(target)),
                ),
            }
        } else {
            let each: [_; N] = from_fn(|lane| self.targets[lane].request(plan.config, key(lane)));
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
            }
        }
    }
}

/// The manners of natural heads, with the cue of each one's whims.
#[inline(always)]
fn begin<'a, S: Simd, F: Lanes<S, N>, const N: usize>(
    simd: S,
    plan: &Plan<'_>,
    heads: &[Head],
    target: impl Fn(usize) -> &'a Target,
) -> Living<F> {
    let mut cues = [Cue::default(); N];
    for (lane, (cue, head)) in cues.iter_mut().zip(heads).enumerate() {
        *cue = head.life.whims.cue(plan, &head.tracker.state, target(lane));
    }
    let manner = Manner::gather(simd, |lane| &heads[lane].life.manner);
    Living { manner, cue: Cue::gather(simd, |lane| &cues[lane]) }
}

/// Gives each head its manner back, and moves its whims on. With `None` they were exact.
#[inline(always)]
fn end<S: Simd, F: Lanes<S, N>, const N: usize>(
    plan: &Plan<'_>,
    heads: &mut [Head],
    living: Option<Living<F>>,
    stir: Stir<F::Mask>,
) {
    let Some(Living { manner, .. }) = living else {
        return heads.iter_mut().for_each(|head| head.life.sleep());
    };
    manner.scatter(heads, |head| &mut head.life.manner);
    let (jumped, shifted) = (stir.jumped.to_bitmask(), stir.shifted.to_bitmask());
    for (lane, head) in heads.iter_mut().enumerate() {
        let stir = Stir { jumped: jumped >> lane & 1 == 1, shifted: shifted >> lane & 1 == 1 };
        head.life.whims.step(plan, stir);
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
