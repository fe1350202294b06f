//! A head that has been found: its state, and the entities that it moves.

use std::sync::Arc;

use bevy::ecs::entity_disabling::Disabled;
use bevy::mesh::morph::MorphWeights;
use bevy::prelude::*;
use rig_head::{Face, HeadConfig, HeadDriver, PuppetRig};

use super::HeadLook;
use super::convert::from_core;
use super::outline::Outline;

/// Where the head of a [`HeadLook`] is. It comes and goes with the [`Gaze`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FoundHead {
    /// The head joint.
    #[entities]
    pub joint: Entity,
    /// The point that the character looks from, in that joint's space.
    pub eye_local: Vec3,
    /// The way that its face points, in that joint's space.
    pub forward_local: Vec3,
}

impl FoundHead {
    /// The point that it looks from, given where its joint is.
    #[must_use]
    pub fn eye(&self, joint: &GlobalTransform) -> Vec3 {
        joint.transform_point(self.eye_local)
    }

    /// The unit direction that its face points, given where its joint is.
    #[must_use]
    pub fn forward(&self, joint: &GlobalTransform) -> Vec3 {
        joint.affine().transform_vector3(self.forward_local).normalize_or(Vec3::Z)
    }

    pub(super) fn of(gaze: &Gaze) -> Self {
        let rig = gaze.rig().rig();
        Self {
            joint: gaze.joints[rig.head()],
            eye_local: rig.eye_point_local_xyz().into(),
            forward_local: rig.forward_local_xyz().into(),
        }
    }
}

/// What a [`HeadLook`] is doing. A character has one while its head is known.
#[derive(Component, Debug)]
pub struct Gaze {
    pub(crate) driver: HeadDriver,
    pub(super) interest: Option<Entity>,
    /// The entity whose space is model space.
    pub(super) root: Entity,
    /// The entity of each of the rig's joints.
    pub(super) joints: Vec<Entity>,
    /// The holder and the place of each of [`PuppetRig::morph_targets`].
    pub(super) morphs: Vec<(Entity, usize)>,
}

impl Gaze {
    pub(super) fn new(
        outline: &Outline,
        rig: Arc<PuppetRig>,
        config: Arc<HeadConfig>,
        seed: u32,
    ) -> Self {
        let entity = |node: usize| {
            outline.entities.get(node).copied().flatten().unwrap_or(Entity::PLACEHOLDER)
        };
        let joints = rig.joints().iter().copied().map(entity).collect();
        let morphs = rig.morph_targets().iter().map(|&(node, at)| (entity(node), at)).collect();
        let mut driver = HeadDriver::new(rig, seed);
        driver.set_config(config);
        Self { driver, interest: None, root: outline.root, joints, morphs }
    }

    pub(super) fn show(
        &self,
        weights: impl Iterator<Item = f32>,
        holders: &mut Query<&mut MorphWeights>,
    ) {
        for (&(holder, at), weight) in self.morphs.iter().zip(weights) {
            if let Ok(mut holder) = holders.get_mut(holder)
                && holder.weights().get(at).is_some_and(|&found| found != weight)
            {
                holder.weights_mut()[at] = weight;
            }
        }
    }

    /// The radians that the game is asked to turn the body, positive to its left. It is 0 until the
    /// target has stayed further round than the neck easily goes.
    #[must_use]
    pub fn body_turn(&self) -> f32 {
        self.driver.body_turn()
    }

    /// Whether its target is in front of it.
    #[must_use]
    pub fn in_front(&self) -> bool {
        self.driver.in_front()
    }

    /// What its eyes and lids are doing, for a face that is made of textures or of other joints.
    #[must_use]
    pub fn face(&self) -> Face {
        self.driver.face()
    }

    /// The [`PointOfInterest`](super::PointOfInterest) that it has chosen.
    #[must_use]
    pub fn interest(&self) -> Option<Entity> {
        self.interest
    }

    /// The rig, which every character of its model shares.
    #[must_use]
    pub fn rig(&self) -> &PuppetRig {
        self.driver.rig()
    }

    /// The entity of each of [`PuppetRig::joints`].
    #[must_use]
    pub fn joints(&self) -> &[Entity] {
        &self.joints
    }
}

pub(super) fn forget(removed: On<Remove, HeadLook>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<(Gaze, FoundHead)>();
}

/// Without this, a joint that no clip rewrites would stay turned.
pub(super) fn give_back(
    removed: On<Remove, Gaze>,
    gazes: Query<&Gaze, Allow<Disabled>>,
    mut transforms: Query<&mut Transform, Allow<Disabled>>,
    mut holders: Query<&mut MorphWeights>,
) {
    let Ok(gaze) = gazes.get(removed.entity) else { return };
    for (&joint, unturned) in gaze.joints.iter().zip(gaze.driver.unturned()) {
        if let Ok(mut transform) = transforms.get_mut(joint) {
            *transform = from_core(unturned);
        }
    }
    gaze.show(gaze.driver.unturned_weights(), &mut holders);
}
