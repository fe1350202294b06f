//! A head whose joints an engine keeps.

use alloc::vec::Vec;

use rig_math::{Orbit, Quat, Transform, Vec3};

use crate::target::Kind;
use crate::{Head, HeadConfig, HeadTurn, PuppetRig, Target, classic};

/// A [`Head`] with a copy of the joints that it needs, for an engine that keeps them one by one.
///
/// It knows its own last turn when it reads it back, so a joint that no clip rewrites needs no
/// [`reset`](crate::HeadRig::reset). A [`Troupe`](crate::Troupe) steps many at once.
///
/// ```
/// # use rig_head::*;
/// # let mut bones = [Transform::from_translation([0.0, 1.6, 0.0]); 9];
/// # let rig = HeadRig::builder([RigJoint::new(8, Role::Head, bones[8])]).build()?;
/// let rig = PuppetRig::new(&rig)?;
/// let mut puppet = Puppet::new(&rig, 0);
///
/// // Each frame, after the clips:
/// puppet.read(rig.joints().iter().map(|&joint| bones[joint]));
/// puppet.target = Target::point([2.0, 1.6, 2.0]);
/// puppet.step(&HeadConfig::default(), &rig, 1.0 / 60.0);
/// for (&joint, &local) in rig.joints().iter().zip(puppet.turned()) {
///     bones[joint] = local;
/// }
/// assert!((bones[8].rotation.angle().to_degrees() - 45.0).abs() < 0.01);
/// # Ok::<(), RigError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Puppet {
    /// Its state.
    pub head: Head,
    /// Its model space, in the world.
    pub body: Transform,
    /// What it looks at.
    pub target: Target,
    pub(crate) animated: Vec<Transform>,
    /// The same after the turn. Only the first `moved` differ.
    turned: Vec<Transform>,
    moved: usize,
}

impl Puppet {
    /// A character at rest on the origin, who looks at nothing. `seed` is its [`Head`]'s.
    #[must_use]
    pub fn new(rig: &PuppetRig, seed: u32) -> Self {
        Self {
            head: Head::new(seed),
            body: Transform::IDENTITY,
            target: Target::NONE,
            animated: rig.rests.clone(),
            turned: rig.rests.clone(),
            moved: rig.moved,
        }
    }

    /// Takes the local transform of each of [`PuppetRig::joints`], as the engine now has it. A
    /// rotation or a translation with the bits of the last turn's keeps its animated value.
    pub fn read(&mut self, locals: impl IntoIterator<Item = Transform>) {
        for ((animated, turned), local) in self.animated.iter_mut().zip(&self.turned).zip(locals) {
            if local.rotation.coords != turned.rotation.coords {
                animated.rotation = local.rotation;
            }
            if local.translation != turned.translation {
                animated.translation = local.translation;
            }
            animated.scale = local.scale;
        }
    }

    /// Advances by `dt` seconds and turns the head, as [`Head::step`] does.
    pub fn step<'rig>(
        &mut self,
        config: &HeadConfig,
        rig: &'rig PuppetRig,
        dt: f32,
    ) -> HeadTurn<'rig> {
        let turn = self.head.step(config, rig.rig(), &self.animated, self.body, self.target, dt);
        self.turn(rig, turn.rotations());
        turn
    }

    /// Steps the original `tracker` in place of its own head. It knows only an orbit camera, of which
    /// the `forward` counts, and has no fade: any other target, or a weight of 0, leaves the pose as animated.
    pub fn step_classic<'rig>(
        &mut self,
        tracker: &mut classic::Tracker,
        config: &classic::Config,
        rig: &'rig PuppetRig,
        dt: f32,
    ) -> HeadTurn<'rig> {
        let camera = Orbit::from_position(-Vec3::from(self.target.forward), [0.0; 3]);
        let (pose, body) = (&self.animated, self.body);
        let turn = if self.target.key.kind == Kind::Camera && self.target.weight > 0.0 {
            tracker.step(config, rig.rig(), pose, body, camera, dt)
        } else {
            Head::new(0).step(&HeadConfig::default(), rig.rig(), pose, body, Target::NONE, dt)
        };
        self.turn(rig, turn.rotations());
        turn
    }

    /// The details of its latest turn, which a [`Troupe`](crate::Troupe) does not keep. It costs
    /// as much as a step.
    #[must_use]
    pub fn last_turn<'rig>(&self, config: &HeadConfig, rig: &'rig PuppetRig) -> HeadTurn<'rig> {
        { self.head }.step(config, rig.rig(), &self.animated, self.body, self.target, 0.0)
    }

    /// The local transforms to give the engine after a step, for the leading items of [`PuppetRig::joints`].
    #[must_use]
    pub fn turned(&self) -> &[Transform] {
        &self.turned[..self.moved]
    }

    /// The same joints without the turn, to give back when the head is taken away.
    #[must_use]
    pub fn unturned(&self) -> &[Transform] {
        &self.animated[..self.moved]
    }

    pub(crate) fn turn(&mut self, rig: &PuppetRig, rotations: &[Quat]) {
        self.turned.copy_from_slice(&self.animated);
        rig.rig().write_rotations(rotations, &mut self.turned);
    }
}
