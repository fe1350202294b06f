//! Characters who play one clip in step. They are scattered through the crowd, so nobody sees that.

use rig_anim::Pose;
use rig_gltf::Model;
use rig_head::{
    Attention, Crowd, CrowdError, Head, HeadConfig, HeadRig, Interest, Target, classic,
};
use rig_math::{Orbit, Quat, Transform, rotation};
use rig_render::JointMatrix;

use super::skinning::Skinning;
use crate::draw::Figure;
use crate::scenes::TICK_S;

/// Heads solved in one call. Each needs its own copy of the pose, and these serve every call.
const BATCH: usize = 32;

/// A clip, and how far ahead and how fast it is played.
#[derive(Clone, Copy, Debug)]
pub(super) struct Routine {
    pub(super) clip: Option<usize>,
    pub(super) offset_s: f32,
    pub(super) rate: f32,
}

/// Each character's turned joints, end to end, at the tick before and the latest.
#[derive(Debug, Default)]
struct Turns {
    before: Vec<Quat>,
    now: Vec<Quat>,
}

impl Turns {
    /// Makes way for a tick's `count` rotations.
    fn advance(&mut self, count: usize) -> &mut [Quat] {
        std::mem::swap(&mut self.before, &mut self.now);
        self.now.resize(count, Quat::identity());
        &mut self.now
    }

    fn blend(&self, index: usize, fraction: f32) -> Quat {
        let now = self.now[index];
        self.before.get(index).map_or(now, |&before| rotation::nlerp(before, now, fraction))
    }
}

#[derive(Debug)]
pub(super) struct Troupe {
    routine: Routine,
    /// From model space to the world, for each character.
    pub(super) bodies: Vec<Transform>,
    pose: Pose,
    pose_copies: Vec<Transform>,
    heads: Vec<Head>,
    attentions: Vec<Attention>,
    turns: Turns,
    /// Empty until the original is asked for.
    classic_trackers: Vec<classic::Tracker>,
    classic_turns: Turns,
    skinning: Skinning,
}

impl Troupe {
    /// Its members take their seeds from `first_seed` on.
    pub(super) fn new(routine: Routine, bodies: Vec<Transform>, first_seed: u32) -> Self {
        let seeds = (first_seed..).take(bodies.len());
        Self {
            routine,
            heads: seeds.clone().map(Head::new).collect(),
            attentions: seeds.map(Attention::new).collect(),
            bodies,
            pose: Pose::default(),
            pose_copies: Vec::new(),
            turns: Turns::default(),
            classic_trackers: Vec::new(),
            classic_turns: Turns::default(),
            skinning: Skinning::default(),
        }
    }

    pub(super) fn animate(&mut self, model: &Model, time_s: f64) {
        self.pose.reset(&model.skeleton);
        if let Some(clip) = self.routine.clip.map(|clip| &model.clips[clip]) {
            let played = f64::from(self.routine.offset_s) + f64::from(self.routine.rate) * time_s;
            let duration = f64::from(clip.duration_s()).max(f64::MIN_POSITIVE);
            clip.sample(played.rem_euclid(duration) as f32, &mut self.pose);
        }
    }

    pub(super) fn turn_heads(
        &mut self,
        config: &HeadConfig,
        rig: &HeadRig,
        target: Target,
    ) -> Result<(), CrowdError> {
        self.pose_copies.clear();
        for _ in 0..self.bodies.len().min(BATCH) {
            self.pose_copies.extend_from_slice(&self.pose);
        }
        let turned = rig.turned().len();
        let rotations = self.turns.advance(self.bodies.len() * turned).chunks_mut(BATCH * turned);
        let members = self.heads.chunks_mut(BATCH).zip(self.attentions.chunks_mut(BATCH));
        for (((heads, attentions), bodies), rotations) in
            members.zip(self.bodies.chunks(BATCH)).zip(rotations)
        {
            // Natural heads look away now and then.
            let mut targets = [target; BATCH];
            if config.settings().natural {
                for ((attention, &body), chosen) in
                    attentions.iter_mut().zip(bodies).zip(&mut targets)
                {
                    *chosen =
                        attention.step(config, rig, body, &[Interest::new(0, target)], TICK_S);
                }
            }
            let (poses, targets) =
                (&self.pose_copies[..bodies.len() * self.pose.len()], &targets[..bodies.len()]);
            Crowd::of_heads(rig, heads, bodies, poses, targets, rotations)?.step(config, TICK_S);
        }
        Ok(())
    }

    pub(super) fn turn_classic_heads(
        &mut self,
        config: &classic::Config,
        rig: &HeadRig,
        camera: Orbit,
    ) {
        self.classic_trackers.resize_with(self.bodies.len(), classic::Tracker::new);
        let turned = rig.turned().len();
        let rotations = self.classic_turns.advance(self.bodies.len() * turned).chunks_mut(turned);
        for ((tracker, &body), rotations) in
            self.classic_trackers.iter_mut().zip(&self.bodies).zip(rotations)
        {
            rotations.copy_from_slice(
                tracker.step(config, rig, &self.pose, body, camera, TICK_S).rotations(),
            );
        }
    }

    /// One character's pose, with its head turned by our tracker.
    #[cfg(test)]
    pub(super) fn turned_pose(&self, rig: &HeadRig, member: usize) -> Pose {
        let (mut pose, turned) = (self.pose.clone(), rig.turned().len());
        rig.write_rotations(&self.turns.now[member * turned..][..turned], &mut pose);
        pose
    }

    /// Fills every character's palette from the pose, with heads `fraction` of the way through the
    /// latest tick. Heads that have not been turned yet keep to the pose.
    pub(super) fn skin(&mut self, look: &Look<'_>, palettes: &mut [JointMatrix]) {
        let turns = if look.classic { &self.classic_turns } else { &self.turns };
        let rig = look.rig.filter(|_| !turns.now.is_empty());
        let turned = rig.map_or(0, |rig| rig.turned().len());
        self.skinning.prepare(look.figure, &look.model.skeleton, &self.pose, rig);
        for (member, palette) in palettes.chunks_mut(look.figure.palette_len()).enumerate() {
            self.skinning
                .write(|joint| turns.blend(member * turned + joint, look.fraction), palette);
        }
    }
}

/// What [`Troupe::skin`] draws.
pub(super) struct Look<'a> {
    pub(super) model: &'a Model,
    pub(super) figure: &'a Figure,
    pub(super) rig: Option<&'a HeadRig>,
    pub(super) classic: bool,
    pub(super) fraction: f32,
}
