//! A crowd's slices, for either kind of member, and the loop over its batches.

use core::ops::Range;

use fearless_simd::Level;
use rig_math::{Quat, Transform};

use super::CrowdError;
use super::batch::{self, Batch};
use crate::aim::Plan;
use crate::{Head, HeadConfig, HeadRig, HeadTracker, Skipped, Target};

/// The state of one head of a crowd.
pub(crate) trait Member: Copy {
    fn tracker(&self) -> &HeadTracker;
    fn tracker_mut(&mut self) -> &mut HeadTracker;
    /// The members as heads, if they are.
    fn heads(members: &mut [Self]) -> Option<&mut [Head]>;
}

impl Member for HeadTracker {
    #[inline]
    fn tracker(&self) -> &Self {
        self
    }

    #[inline]
    fn tracker_mut(&mut self) -> &mut Self {
        self
    }

    #[inline]
    fn heads(_: &mut [Self]) -> Option<&mut [Head]> {
        None
    }
}

impl Member for Head {
    #[inline]
    fn tracker(&self) -> &HeadTracker {
        &self.tracker
    }

    #[inline]
    fn tracker_mut(&mut self) -> &mut HeadTracker {
        &mut self.tracker
    }

    #[inline]
    fn heads(members: &mut [Self]) -> Option<&mut [Head]> {
        Some(members)
    }
}

/// Heads of one rig, with their inputs and results end to end.
#[derive(Debug)]
pub(crate) struct Members<'a, M> {
    rig: &'a HeadRig,
    pub(super) states: &'a mut [M],
    bodies: &'a [Transform],
    poses: &'a [Transform],
    pose_len: usize,
    targets: &'a [Target],
    /// 0 if all share one target, else 1.
    target_stride: usize,
    rotations: &'a mut [Quat],
}

impl<'a, M: Member> Members<'a, M> {
    pub(crate) fn new(
        rig: &'a HeadRig,
        states: &'a mut [M],
        bodies: &'a [Transform],
        poses: &'a [Transform],
        targets: &'a [Target],
        rotations: &'a mut [Quat],
    ) -> Result<Self, CrowdError> {
        let heads = states.len();
        let check = |slice, found: usize, rule, each: usize, fits: bool| {
            fits.then_some(()).ok_or(CrowdError { slice, found, rule, each, heads })
        };
        let (least, turned) = (rig.layout.pose_len, rig.turned().len());
        let pose_len = poses.len().checked_div(heads).unwrap_or(least);
        let poses_fit = pose_len >= least && pose_len * heads == poses.len();
        check("bodies", bodies.len(), "", 1, bodies.len() == heads)?;
        check("poses", poses.len(), "equal numbers, at least ", least, poses_fit)?;
        check("targets", targets.len(), "1 in all or ", 1, [1, heads].contains(&targets.len()))?;
        check("rotations", rotations.len(), "", turned, rotations.len() == heads * turned)?;
        let target_stride = usize::from(targets.len() == heads);
        Ok(Self { rig, states, bodies, poses, pose_len, targets, target_stride, rotations })
    }

    pub(super) fn split_at(&mut self, count: usize) -> [Members<'_, M>; 2] {
        let count = count.min(self.states.len());
        let states = self.states.split_at_mut(count);
        let bodies = self.bodies.split_at(count);
        let poses = self.poses.split_at(count * self.pose_len);
        let targets = (self.targets, &self.targets[count * self.target_stride..]);
        let rotations = self.rotations.split_at_mut(count * self.rig.turned().len());
        let (rig, pose_len, target_stride) = (self.rig, self.pose_len, self.target_stride);
        [
            (states.0, bodies.0, poses.0, targets.0, rotations.0),
            (states.1, bodies.1, poses.1, targets.1, rotations.1),
        ]
        .map(|(states, bodies, poses, targets, rotations)| Members {
            rig,
            states,
            bodies,
            poses,
            pose_len,
            targets,
            target_stride,
            rotations,
        })
    }

    /// Advances every head with the best instructions that this CPU has. `skip` is told of each that
    /// was skipped.
    pub(crate) fn step(
        &mut self,
        config: &HeadConfig,
        dt: f32,
        skip: &mut dyn FnMut(usize, Skipped),
    ) {
        // Unoptimised, each of the solver's temporaries has a stack slot of its own, and the widest
        // vectors would overflow a main thread on Windows.
        let best = Level::try_detect().filter(|_| !cfg!(debug_assertions));
        self.step_on(best.unwrap_or(Level::baseline()), config, dt, skip);
    }

    fn step_on(
        &mut self,
        level: Level,
        config: &HeadConfig,
        dt: f32,
        skip: &mut dyn FnMut(usize, Skipped),
    ) {
        let (plan, width) = (Plan::new(config, self.rig, dt), batch::width(level));
        for first in (0..self.states.len()).step_by(width) {
            let count = width.min(self.states.len() - first);
            let mut left = match &plan {
                Some(plan) if count == width => self.batch(first..first + width).step(level, plan),
                _ => (1 << count) - 1,
            };
            while left != 0 {
                let head = first + left.trailing_zeros() as usize;
                if let Some(cause) = self.step_one(head, config, dt) {
                    skip(head, cause);
                }
                left &= left - 1;
            }
        }
    }

    fn batch(&mut self, range: Range<usize>) -> Batch<'_, M> {
        let part = |each: usize| range.start * each..range.end * each;
        Batch {
            members: &mut self.states[part(1)],
            bodies: &self.bodies[part(1)],
            poses: &self.poses[part(self.pose_len)],
            targets: if self.target_stride == 0 { self.targets } else { &self.targets[part(1)] },
            rotations: &mut self.rotations[part(self.rig.turned().len())],
        }
    }

    fn step_one(&mut self, head: usize, config: &HeadConfig, dt: f32) -> Option<Skipped> {
        let pose = &self.poses[head * self.pose_len..][..self.pose_len];
        let (body, target) = (self.bodies[head], self.targets[head * self.target_stride]);
        let turn = match M::heads(self.states) {
            Some(heads) => heads[head].step(config, self.rig, pose, body, target, dt),
            None => self.states[head].tracker_mut().step(config, self.rig, pose, body, target, dt),
        };
        let turned = turn.rotations();
        self.rotations[head * turned.len()..][..turned.len()].copy_from_slice(turned);
        turn.skipped()
    }
}

#[cfg(test)]
mod tests {
    use std::{array::from_fn, vec::Vec};

    use rig_math::rotation::{from_yaw_pitch_roll, to_xyzw};

    use super::*;
    use crate::{Mode, Preset, RigJoint, Role};

    #[test]
    fn every_instruction_set_gives_the_same_bits() {
        let joint = |seed: f32| {
            let turn = from_yaw_pitch_roll(seed, 0.01 * seed, -0.02 * seed);
            Transform::from_translation([0.01 * seed, 0.4, 0.0]).with_rotation(turn)
        };
        let roles = [Role::Spine, Role::Spine, Role::Neck, Role::Head].into_iter().enumerate();
        let builder =
            HeadRig::builder(roles.map(|(index, role)| RigJoint::new(index, role, joint(0.3))));
        let rig = builder.eye_joint(4, Transform::IDENTITY, joint(0.2)).build().unwrap();
        let run = |level| {
            let (mut trackers, mut rotations) = ([HeadTracker::new(); 16], [Quat::identity(); 80]);
            let mut heads: [_; 16] = from_fn(|seed| Head::new(seed as u32));
            let (mut bits, skip) = (Vec::new(), &mut |head, cause| panic!("{head}: {cause}"));
            heads.iter_mut().zip(Mode::ALL).for_each(|(head, &mode)| head.set_mode(Some(mode)));
            heads[5].nod();
            for time in (0..200u8).map(|frame| f32::from(frame) * 0.04) {
                let bodies: [_; 16] = from_fn(|head| joint(head as f32 + time));
                let poses: [_; 80] = from_fn(|at| joint(at as f32 * 0.005 + time * time * 0.5));
                let camera =
                    Target::camera([1.0, time - 2.0, 3.0], [-1.0, 0.1, -3.0]).weight(8.0 - time);
                let (kinds, one) =
                    ([camera, Target::NONE, Target::point([time, 1.0, 1.0])], [camera]);
                let each: [_; 16] = from_fn(|head| kinds[(head + time as usize) % 3]);
                let targets = if time < 4.0 { &one[..] } else { &each };
                let crowd =
                    Members::new(&rig, &mut trackers, &bodies, &poses, targets, &mut rotations);
                crowd.unwrap().step_on(level, &HeadConfig::default(), 0.02, skip);
                bits.extend(rotations.map(|turn| to_xyzw(turn).map(f32::to_bits)));
                let crowd =
                    Members::new(&rig, &mut heads, &bodies, &poses, targets, &mut rotations);
                crowd.unwrap().step_on(level, &Preset::Natural.config(), 0.02, skip);
                bits.extend(rotations.map(|turn| to_xyzw(turn).map(f32::to_bits)));
            }
            bits
        };
        let best = Level::try_detect().unwrap_or(Level::baseline());
        assert_eq!(run(Level::baseline()), run(best));
        #[cfg(target_arch = "x86_64")]
        assert_eq!(run(best.as_avx2().map_or(best, Level::Avx2)), run(best));
    }
}
