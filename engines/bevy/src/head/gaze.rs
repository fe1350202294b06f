//! A head that has been found: its commands, its results, and the entities that it moves.

use std::sync::Arc;

use bevy::ecs::entity_disabling::Disabled;
use bevy::mesh::morph::MorphWeights;
use bevy::prelude::*;
use rig_head::{DriverState, Face, HeadDriver, PuppetRig, StateError, Target};

use super::convert::from_core;
use super::outline::{Outline, RestPose};
use super::{FoundHead, HeadLook, LookTarget};

/// What a [`HeadLook`] is doing, and its commands. A character has one while its head is known.
#[derive(Component, Debug)]
pub struct Gaze {
    pub(crate) driver: HeadDriver,
    pub(super) interest: Option<Entity>,
    /// What it was last told to glance at, if that can move.
    glance: Option<LookTarget>,
    /// The entity whose space is model space.
    pub(super) root: Entity,
    /// The entity of each of the rig's joints.
    pub(super) joints: Vec<Entity>,
    /// The holder and the place of each of [`PuppetRig::morph_targets`].
    pub(super) morphs: Vec<(Entity, usize)>,
}

impl Gaze {
    pub(super) fn new(outline: &Outline, rig: Arc<PuppetRig>, seed: u32) -> Self {
        let entity = |node| outline.entity(node);
        let joints = rig.joints().iter().copied().map(entity).collect();
        let morphs = rig.morph_targets().iter().map(|&(node, at)| (entity(node), at)).collect();
        let (driver, root) = (HeadDriver::new(rig, seed), outline.root);
        Self { driver, interest: None, glance: None, root, joints, morphs }
    }

    /// What a glance that is under way has to follow.
    pub(super) fn followed(&self) -> Option<LookTarget> {
        self.glance.filter(|_| self.driver.glance_left_s() > 0.0)
    }

    /// Nods once.
    pub fn nod(&mut self) {
        self.driver.nod();
    }

    /// Shakes its head once.
    pub fn shake(&mut self) {
        self.driver.shake();
    }

    /// Looks at `target` for so many seconds, and then back.
    pub fn glance(&mut self, target: impl Into<LookTarget>, seconds: f32) {
        let target = target.into();
        let fixed = match target {
            LookTarget::Point(point) => Some(Target::point(point)),
            LookTarget::Direction(direction) => Some(Target::direction(*direction)),
            _ => None,
        };
        self.driver.glance(fixed.unwrap_or(Target::NONE), seconds);
        self.glance = fixed.is_none().then_some(target);
    }

    /// Starts the next frame settled on its target, as after a teleport or a new round.
    pub fn reset(&mut self) {
        self.driver.reset();
    }

    /// What it remembers, as bytes that every CPU and every later release reads.
    #[must_use]
    pub fn save_state(&self) -> Vec<u8> {
        self.driver.state().to_bytes()
    }

    /// Goes back to what [`save_state`](Self::save_state) gave.
    ///
    /// # Errors
    /// If the bytes are anything else. It is then as it was.
    pub fn restore_state(&mut self, bytes: &[u8]) -> Result<(), StateError> {
        self.driver.restore(&DriverState::from_bytes(bytes)?);
        self.glance = None;
        Ok(())
    }

    /// Whether it has come round to its target.
    #[must_use]
    pub fn reached(&self) -> bool {
        self.driver.reached()
    }

    /// The point that it looks from, in world space.
    #[must_use]
    pub fn eye(&self) -> Vec3 {
        self.driver.eye_xyz().into()
    }

    /// The unit direction that its face points, in world space.
    #[must_use]
    pub fn gaze(&self) -> Vec3 {
        self.driver.last_turn().gaze_xyz().into()
    }

    /// The unit direction that its eyes look, in world space.
    #[must_use]
    pub fn sight(&self) -> Vec3 {
        self.driver.last_turn().sight_xyz().into()
    }

    /// How far its lids are shut, from 0 to 1.
    #[must_use]
    pub fn blink(&self) -> f32 {
        self.face().blink()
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
    mut commands: Commands,
) {
    let Ok(gaze) = gazes.get(removed.entity) else { return };
    commands.entity(removed.entity).try_remove::<FoundHead>();
    for (&joint, unturned) in gaze.joints.iter().zip(gaze.driver.unturned()) {
        if let Ok(mut transform) = transforms.get_mut(joint) {
            *transform = from_core(unturned);
            commands.entity(joint).try_remove::<RestPose>();
        }
    }
    for (&morph, weight) in gaze.morphs.iter().zip(gaze.driver.unturned_weights()) {
        set_weight(&mut holders, morph, weight);
    }
}

pub(super) fn set_weight(
    holders: &mut Query<&mut MorphWeights>,
    (holder, at): (Entity, usize),
    weight: f32,
) {
    if let Ok(mut holder) = holders.get_mut(holder)
        && holder.weights().get(at).is_some_and(|&found| found != weight)
    {
        holder.weights_mut()[at] = weight;
    }
}
