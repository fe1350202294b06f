//! A head that has been found: its state, and the entities that it moves.

use std::sync::Arc;

use bevy::ecs::entity_disabling::Disabled;
use bevy::mesh::morph::MorphWeights;
use bevy::prelude::*;
use rig_head::{Attention, Face, HeadConfig, HeadTurn, Puppet, PuppetRig, SharedWeight};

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
        let rig = gaze.rig.rig();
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
    pub(super) puppet: Puppet,
    pub(super) rig: Arc<PuppetRig>,
    pub(crate) config: Arc<HeadConfig>,
    pub(super) attention: Attention,
    pub(super) interest: Option<Entity>,
    /// The entity whose space is model space.
    pub(super) root: Entity,
    /// The entity of each of the rig's joints.
    pub(super) joints: Vec<Entity>,
    /// One for each of [`Face::morph_weights`].
    pub(super) morphs: Vec<MorphSlot>,
}

/// A morph target that the face drives.
#[derive(Clone, Copy, Debug)]
pub(super) struct MorphSlot {
    holder: Entity,
    target: usize,
    weight: SharedWeight,
}

impl MorphSlot {
    pub(super) fn show(&mut self, ours: f32, holders: &mut Query<&mut MorphWeights>) {
        let Ok(mut holder) = holders.get_mut(self.holder) else { return };
        let Some(&found) = holder.weights().get(self.target) else { return };
        let shown = self.weight.show(found, ours);
        if found != shown {
            holder.weights_mut()[self.target] = shown;
        }
    }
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
        let morphs = Face::default().morph_weights(rig.rig()).map(|(morph, _)| MorphSlot {
            holder: entity(morph.node),
            target: morph.target,
            weight: SharedWeight::default(),
        });
        Self {
            puppet: Puppet::new(&rig, seed),
            attention: Attention::new(seed),
            interest: None,
            root: outline.root,
            joints: rig.joints().iter().copied().map(entity).collect(),
            morphs: morphs.collect(),
            rig,
            config,
        }
    }

    pub(crate) fn turn(&self) -> HeadTurn<'_> {
        self.puppet.last_turn(&self.config, &self.rig)
    }

    /// The radians that the game is asked to turn the body, positive to its left. It is 0 until the
    /// target has stayed further round than the neck easily goes.
    #[must_use]
    pub fn body_turn(&self) -> f32 {
        self.puppet.head.body_turn()
    }

    /// Whether its target is in front of it.
    #[must_use]
    pub fn in_front(&self) -> bool {
        self.puppet.head.in_front()
    }

    /// What its eyes and lids are doing, for a face that is made of textures or of other joints.
    #[must_use]
    pub fn face(&self) -> Face {
        self.puppet.head.face(&self.config)
    }

    /// The [`PointOfInterest`](super::PointOfInterest) that it has chosen.
    #[must_use]
    pub fn interest(&self) -> Option<Entity> {
        self.interest
    }

    /// The rig, which every character of its model shares.
    #[must_use]
    pub fn rig(&self) -> &PuppetRig {
        &self.rig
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
    for (&joint, unturned) in gaze.joints.iter().zip(gaze.puppet.unturned()) {
        if let Ok(mut transform) = transforms.get_mut(joint) {
            *transform = from_core(unturned);
        }
    }
    gaze.morphs.iter().copied().for_each(|mut morph| morph.show(0.0, &mut holders));
}
