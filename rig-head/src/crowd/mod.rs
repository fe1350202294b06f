//! Many heads of one rig in one call.

mod batch;
mod lanes;

use core::{fmt, ops::Range};

use fearless_simd::Level;
use rig_math::{Quat, Transform};

use crate::aim::{Acting, Plan};
use crate::solve::Figure;
use crate::{Head, HeadConfig, HeadRig, HeadTracker, Target};
use batch::{Batch, WIDEST};

/// Why some slices do not make a [`Crowd`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CrowdError {
    slice: &'static str,
    found: usize,
    rule: &'static str,
    each: usize,
    heads: usize,
}

impl fmt::Display for CrowdError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { slice, found, rule, each, heads } = self;
        write!(f, "`{slice}` has {found} items, but {heads} heads need {rule}{each} each")
    }
}

impl core::error::Error for CrowdError {}

/// What one [`Crowd::step`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CrowdStep {
    /// How many heads were [skipped](crate::Skipped). Each holds its last turn and affects no other.
    pub skipped: usize,
}

/// One step's data for any number of heads that share a rig. It borrows the game's own slices.
///
/// Up to sixteen heads are solved at a time, with vector instructions chosen at run time. Each gets the
/// same bits as from [`HeadTracker::step`] or [`Head::step`], on every CPU, however the crowd is split.
///
/// ```
/// use rig_head::{Crowd, HeadConfig, HeadRig, HeadTracker, RigJoint, Role, Target, Transform};
///
/// let head = Transform::from_translation([0.0, 1.6, 0.0]);
/// let rig = HeadRig::builder([RigJoint::new(0, Role::Head, head)]).build()?;
/// let bodies: Vec<_> = (0..100).map(|x| Transform::from_translation([x as f32, 0.0, 0.0])).collect();
/// let mut poses = vec![head; 100];
/// let mut trackers = vec![HeadTracker::new(); 100];
/// let mut rotations = vec![Default::default(); 100 * rig.turned().len()];
///
/// let camera = [Target::camera([50.0, 2.0, 40.0], [0.0, 0.0, -1.0])];
/// let mut crowd = Crowd::new(&rig, &mut trackers, &bodies, &poses, &camera, &mut rotations)?;
/// assert_eq!(crowd.step(&HeadConfig::default(), 1.0 / 60.0).skipped, 0);
/// for (turned, pose) in rotations.chunks(rig.turned().len()).zip(poses.chunks_mut(1)) {
///     rig.write_rotations(turned, pose);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Crowd<'a> {
    rig: &'a HeadRig,
    members: Members<'a>,
    bodies: &'a [Transform],
    poses: &'a [Transform],
    pose_len: usize,
    targets: &'a [Target],
    /// 0 if all share one target, else 1.
    target_stride: usize,
    rotations: &'a mut [Quat],
}

#[derive(Debug)]
enum Members<'a> {
    Trackers(&'a mut [HeadTracker]),
    Heads(&'a mut [Head]),
}

impl Members<'_> {
    fn len(&self) -> usize {
        match self {
            Self::Trackers(trackers) => trackers.len(),
            Self::Heads(heads) => heads.len(),
        }
    }

    fn split_at(&mut self, count: usize) -> [Members<'_>; 2] {
        match self {
            Self::Trackers(all) => <[_; 2]>::from(all.split_at_mut(count)).map(Members::Trackers),
            Self::Heads(all) => <[_; 2]>::from(all.split_at_mut(count)).map(Members::Heads),
        }
    }
}

impl<'a> Crowd<'a> {
    /// Gathers a crowd with as many heads as there are `trackers`.
    ///
    /// | Slice | Holds |
    /// |---|---|
    /// | `bodies` | One for each head, in world space |
    /// | `poses` | Each head's animated local transforms, end to end, all of one length |
    /// | `targets` | One for each head, or one for all |
    /// | `rotations` | The results: each head's local rotations for [`HeadRig::turned`], end to end |
    ///
    /// [`HeadRig::write_rotations`] and [`HeadRig::joints_xyzw`] read one head's results.
    ///
    /// # Errors
    /// If a slice has the wrong length.
    pub fn new(
        rig: &'a HeadRig,
        trackers: &'a mut [HeadTracker],
        bodies: &'a [Transform],
        poses: &'a [Transform],
        targets: &'a [Target],
        rotations: &'a mut [Quat],
    ) -> Result<Self, CrowdError> {
        Self::gather(rig, Members::Trackers(trackers), bodies, poses, targets, rotations)
    }

    /// As [`new`](Self::new), for [`Head`]s, which can be natural. After a step each head gives its
    /// own [`face`](Head::face) and [`body_turn`](Head::body_turn).
    ///
    /// # Errors
    /// If a slice has the wrong length.
    pub fn of_heads(
        rig: &'a HeadRig,
        heads: &'a mut [Head],
        bodies: &'a [Transform],
        poses: &'a [Transform],
        targets: &'a [Target],
        rotations: &'a mut [Quat],
    ) -> Result<Self, CrowdError> {
        Self::gather(rig, Members::Heads(heads), bodies, poses, targets, rotations)
    }

    fn gather(
        rig: &'a HeadRig,
        members: Members<'a>,
        bodies: &'a [Transform],
        poses: &'a [Transform],
        targets: &'a [Target],
        rotations: &'a mut [Quat],
    ) -> Result<Self, CrowdError> {
        let heads = members.len();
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
        Ok(Self { rig, members, bodies, poses, pose_len, targets, target_stride, rotations })
    }

    /// How many heads there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// Whether there are no heads.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The first `count` heads, or all if there are fewer, and the rest, for separate threads.
    /// A multiple of sixteen is fastest.
    pub fn split_at(&mut self, count: usize) -> (Crowd<'_>, Crowd<'_>) {
        let count = count.min(self.len());
        let [first, rest] = self.members.split_at(count);
        let bodies = self.bodies.split_at(count);
        let poses = self.poses.split_at(count * self.pose_len);
        let targets = (self.targets, &self.targets[count * self.target_stride..]);
        let rotations = self.rotations.split_at_mut(count * self.rig.turned().len());
        let (rig, pose_len, target_stride) = (self.rig, self.pose_len, self.target_stride);
        let part = |members, bodies, poses, targets, rotations| Crowd {
            rig,
            members,
            bodies,
            poses,
            pose_len,
            targets,
            target_stride,
            rotations,
        };
        (
            part(first, bodies.0, poses.0, targets.0, rotations.0),
            part(rest, bodies.1, poses.1, targets.1, rotations.1),
        )
    }

    /// Advances every head by `dt` seconds on this thread.
    pub fn step(&mut self, config: &HeadConfig, dt: f32) -> CrowdStep {
        // Unoptimised, each of the solver's temporaries has a stack slot of its own, and the widest
        // vectors would overflow a main thread on Windows.
        let best = Level::try_detect().filter(|_| !cfg!(debug_assertions));
        let level = best.unwrap_or(Level::baseline());
        CrowdStep { skipped: self.step_on(level, config, dt) }
    }

    /// [`step`](Self::step) on rayon's threads.
    #[cfg(feature = "rayon")]
    pub fn par_step(&mut self, config: &HeadConfig, dt: f32) -> CrowdStep {
        /// About 30 µs of work: enough to be worth another thread's time.
        const SMALLEST_JOB: usize = 1024;
        if self.len() < 2 * SMALLEST_JOB {
            return self.step(config, dt);
        }
        let (mut first, mut rest) = self.split_at((self.len() / 2).next_multiple_of(WIDEST));
        let (a, b) = rayon::join(|| first.par_step(config, dt), || rest.par_step(config, dt));
        CrowdStep { skipped: a.skipped + b.skipped }
    }

    fn step_on(&mut self, level: Level, config: &HeadConfig, dt: f32) -> usize {
        let (plan, width) = (Plan::new(config, self.rig, dt), batch::width(level));
        let mut skipped = 0;
        for first in (0..self.len()).step_by(width) {
            let count = width.min(self.len() - first);
            let mut left = match &plan {
                Some(plan) if count == width => self.step_batch(level, plan, first..first + width),
                _ => (1 << count) - 1,
            };
            while left != 0 {
                skipped +=
                    usize::from(self.step_one(first + left.trailing_zeros() as usize, config, dt));
                left &= left - 1;
            }
        }
        skipped
    }

    /// Steps a batch, and gives a bit for each head that it left as it was, to be stepped alone.
    fn step_batch(&mut self, level: Level, plan: &Plan<'_>, range: Range<usize>) -> u64 {
        let (rig, pose_len, stride) = (self.rig, self.pose_len, self.target_stride);
        let part = |each: usize| range.start * each..range.end * each;
        let (bodies, poses) = (&self.bodies[part(1)], &self.poses[part(pose_len)]);
        let rotations = &mut self.rotations[part(rig.turned().len())];
        let targets = if stride == 0 { self.targets } else { &self.targets[part(1)] };
        let heads = match &mut self.members {
            Members::Heads(heads) => &mut heads[range],
            Members::Trackers(trackers) => {
                let trackers = &mut trackers[range];
                return Batch { trackers, bodies, poses, targets, acting: None, rotations }
                    .step(level, plan);
            }
        };

        // Each head's manner tells its tracker what to do, and stands only if the tracker can.
        let (mut manners, mut trackers) = ([heads[0].manner; WIDEST], [HeadTracker::new(); WIDEST]);
        let (mut cued, mut acting) = ([Target::NONE; WIDEST], [Acting::default(); WIDEST]);
        let mut left = 0;
        for (lane, (head, pose)) in heads.iter().zip(poses.chunks(pose_len)).enumerate() {
            (manners[lane], trackers[lane]) = (head.manner, head.tracker);
            let figure = Figure { rig, pose: &pose, body: &bodies[lane] };
            match manners[lane].step(plan, &head.tracker.state, figure, &targets[lane * stride]) {
                Some(cue) => (cued[lane], acting[lane]) = (cue.target, cue.acting),
                None => left |= 1 << lane,
            }
        }
        let (targets, acting) = (&cued[..], plan.config.settings().natural.then_some(&acting[..]));
        left |= Batch { trackers: &mut trackers, bodies, poses, targets, acting, rotations }
            .step(level, plan);
        for (lane, head) in heads.iter_mut().enumerate().filter(|(lane, _)| left >> lane & 1 == 0) {
            *head = Head { tracker: trackers[lane], manner: manners[lane] };
        }
        left
    }

    /// Steps one head alone, and says whether it was skipped.
    fn step_one(&mut self, head: usize, config: &HeadConfig, dt: f32) -> bool {
        let pose = &self.poses[head * self.pose_len..][..self.pose_len];
        let (body, target) = (self.bodies[head], self.targets[head * self.target_stride]);
        let turn = match &mut self.members {
            Members::Trackers(all) => all[head].step(config, self.rig, pose, body, target, dt),
            Members::Heads(all) => all[head].step(config, self.rig, pose, body, target, dt),
        };
        let turned = turn.rotations();
        self.rotations[head * turned.len()..][..turned.len()].copy_from_slice(turned);
        turn.skipped().is_some()
    }
}

#[cfg(test)]
mod tests {
    use std::{array::from_fn, vec::Vec};

    use rig_math::rotation::{from_yaw_pitch_roll, to_xyzw};

    use super::*;
    use crate::{Preset, RigJoint, Role};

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
            let mut bits = Vec::new();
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
                    Crowd::new(&rig, &mut trackers, &bodies, &poses, targets, &mut rotations);
                assert_eq!(crowd.unwrap().step_on(level, &HeadConfig::default(), 0.02), 0);
                bits.extend(rotations.map(|turn| to_xyzw(turn).map(f32::to_bits)));
                let crowd =
                    Crowd::of_heads(&rig, &mut heads, &bodies, &poses, targets, &mut rotations);
                assert_eq!(crowd.unwrap().step_on(level, &Preset::Natural.config(), 0.02), 0);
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
