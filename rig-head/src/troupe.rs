//! Puppets stepped as a crowd.

use alloc::vec::Vec;

use rig_math::{Quat, Transform};

use crate::{Crowd, CrowdError, CrowdStep, Head, HeadConfig, Puppet, PuppetRig, Target};

/// The room in which [`Puppet`]s are laid end to end, to be stepped as a [`Crowd`].
///
/// It holds no state. Keep one for each thread, so that it allocates only as it grows.
#[derive(Clone, Debug, Default)]
pub struct Troupe {
    heads: Vec<Head>,
    bodies: Vec<Transform>,
    poses: Vec<Transform>,
    targets: Vec<Target>,
    rotations: Vec<Quat>,
}

impl Troupe {
    /// Gives each member's puppet the same bits as [`Puppet::step`] would. `puppet` finds it in a
    /// member, which may be the engine's own component.
    ///
    /// # Errors
    /// If a puppet has another number of joints than `rig`. None is stepped then.
    pub fn step<M>(
        &mut self,
        config: &HeadConfig,
        rig: &PuppetRig,
        members: &mut [M],
        puppet: impl Fn(&mut M) -> &mut Puppet,
        dt: f32,
    ) -> Result<CrowdStep, CrowdError> {
        let Self { heads, bodies, poses, targets, rotations } = self;
        heads.clear();
        bodies.clear();
        poses.clear();
        targets.clear();
        for puppet in members.iter_mut().map(&puppet) {
            heads.push(puppet.head);
            bodies.push(puppet.body);
            poses.extend_from_slice(&puppet.animated);
            targets.push(puppet.target);
        }
        let each = rig.rig().turned().len();
        rotations.resize(heads.len() * each, Quat::identity());
        let step =
            Crowd::of_heads(rig.rig(), heads, bodies, poses, targets, rotations)?.step(config, dt);
        let results = heads.iter().zip(rotations.chunks(each));
        for (puppet, (head, rotations)) in members.iter_mut().map(&puppet).zip(results) {
            puppet.head = *head;
            puppet.turn(rig, rotations);
        }
        Ok(step)
    }
}
