//! Many heads of one rig in one call.

mod batch;
mod lanes;
mod members;
mod rows;

use core::fmt;

use rig_math::{Quat, Transform};

use crate::{Head, HeadConfig, HeadRig, HeadTracker, Target};
use members::Member;
pub(crate) use members::Members;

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
pub struct Crowd<'a>(Kind<'a>);

#[derive(Debug)]
enum Kind<'a> {
    Trackers(Members<'a, HeadTracker>),
    Heads(Members<'a, Head>),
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
        Ok(Self(Kind::Trackers(Members::new(rig, trackers, bodies, poses, targets, rotations)?)))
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
        Ok(Self(Kind::Heads(Members::new(rig, heads, bodies, poses, targets, rotations)?)))
    }

    /// How many heads there are.
    #[must_use]
    pub fn len(&self) -> usize {
        match &self.0 {
            Kind::Trackers(members) => members.states.len(),
            Kind::Heads(members) => members.states.len(),
        }
    }

    /// Whether there are no heads.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The first `count` heads, or all if there are fewer, and the rest, for separate threads.
    /// A multiple of sixteen is fastest.
    pub fn split_at(&mut self, count: usize) -> (Crowd<'_>, Crowd<'_>) {
        let parts = match &mut self.0 {
            Kind::Trackers(members) => members.split_at(count).map(Kind::Trackers),
            Kind::Heads(members) => members.split_at(count).map(Kind::Heads),
        };
        parts.map(Crowd).into()
    }

    /// Advances every head by `dt` seconds on this thread.
    pub fn step(&mut self, config: &HeadConfig, dt: f32) -> CrowdStep {
        let mut skipped = 0;
        match &mut self.0 {
            Kind::Trackers(members) => members.step(config, dt, &mut |_, _| skipped += 1),
            Kind::Heads(members) => members.step(config, dt, &mut |_, _| skipped += 1),
        }
        CrowdStep { skipped }
    }

    /// [`step`](Self::step) on rayon's threads.
    #[cfg(feature = "rayon")]
    pub fn par_step(&mut self, config: &HeadConfig, dt: f32) -> CrowdStep {
        /// About 30 µs of work: enough to be worth another thread's time.
        const SMALLEST_JOB: usize = 1024;
        if self.len() < 2 * SMALLEST_JOB {
            return self.step(config, dt);
        }
        let (mut first, mut rest) = self.split_at((self.len() / 2).next_multiple_of(batch::WIDEST));
        let (a, b) = rayon::join(|| first.par_step(config, dt), || rest.par_step(config, dt));
        CrowdStep { skipped: a.skipped + b.skipped }
    }
}
