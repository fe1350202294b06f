//! Neighbours in the crowd, who are stepped, culled and simplified together.

use rig_head::{
    Attention, Crowd, CrowdError, Head, HeadConfig, HeadRig, Interest, Target, classic,
};
use rig_math::{Orbit, Quat, Transform, Vec3, rotation};
use rig_render::JointMatrix;

use super::routine::Routine;
use crate::scenes::TICK_S;

/// The most characters in a patch. It is a multiple of what the crowd solver takes at a time.
pub(super) const MEMBERS: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    /// From model space to the world.
    pub(super) body: Transform,
    /// Its place in the whole crowd, which seeds its head and chooses its routine and its colour.
    pub(super) number: usize,
}

impl Member {
    pub(super) fn pick<'a, T>(&self, choices: &'a [T]) -> &'a T {
        &choices[self.number % choices.len()]
    }
}

/// What one tracker has made of every member's head.
#[derive(Debug, Default)]
pub(super) struct Turns {
    /// The tick of the latest step.
    pub(super) tick: u64,
    /// Each member's turned joints, end to end, at the step before and the latest.
    before: Vec<Quat>,
    now: Vec<Quat>,
    /// From model space to the world, for each member's head alone.
    heads: Vec<JointMatrix>,
}

impl Turns {
    /// Makes way for a step's `count` rotations, and gives the seconds since the last.
    fn advance(&mut self, tick: u64, count: usize) -> f32 {
        let ticks = if self.now.is_empty() { 1 } else { tick - self.tick };
        std::mem::swap(&mut self.before, &mut self.now);
        self.now.resize(count, Quat::identity());
        self.tick = tick;
        ticks as f32 * TICK_S
    }

    fn place_heads(
        &mut self,
        members: &[Member],
        routines: &[Routine],
        frames: &mut Vec<JointMatrix>,
    ) {
        let rotations = self.now.chunks(self.now.len() / members.len());
        self.heads.clear();
        self.heads.extend(members.iter().zip(rotations).map(|(member, rotations)| {
            JointMatrix::from(member.body.matrix())
                * member.pick(routines).skinning.swing(rotations, frames)
        }));
    }

    /// One of the turned joints, `fraction` of the way through the latest step, if there has been one.
    pub(super) fn rotation(&self, index: usize, fraction: f32) -> Option<Quat> {
        let now = *self.now.get(index)?;
        Some(self.before.get(index).map_or(now, |&before| rotation::nlerp(before, now, fraction)))
    }

    pub(super) fn head(&self, member: usize) -> Option<JointMatrix> {
        self.heads.get(member).copied()
    }
}

/// What every patch is given in one tick.
pub(super) struct Tick<'a> {
    pub(super) number: u64,
    /// The rig of the routines' [`chain`](Routine::chain)s.
    pub(super) rig: &'a HeadRig,
    pub(super) routines: &'a [Routine],
}

/// One thread's working space.
#[derive(Default)]
pub(super) struct Scratch {
    bodies: Vec<Transform>,
    poses: Vec<Transform>,
    targets: Vec<Target>,
    frames: Vec<JointMatrix>,
}

#[derive(Debug)]
pub(super) struct Patch {
    pub(super) members: Vec<Member>,
    /// A sphere that holds where they all stand.
    pub(super) center: Vec3,
    pub(super) radius: f32,
    pub(super) turns: Turns,
    pub(super) classic_turns: Turns,
    heads: Vec<Head>,
    attentions: Vec<Attention>,
    /// Empty until the original is asked for.
    classic_trackers: Vec<classic::Tracker>,
}

impl Patch {
    pub(super) fn new(members: &[Member]) -> Self {
        let spots = members.iter().map(|member| member.body.translation);
        let center = spots.clone().sum::<Vec3>() / members.len() as f32;
        let seeds = members.iter().map(|member| member.number as u32);
        Self {
            members: members.to_vec(),
            center,
            radius: spots.map(|spot| (spot - center).norm()).fold(0.0, f32::max),
            turns: Turns::default(),
            classic_turns: Turns::default(),
            heads: seeds.clone().map(Head::new).collect(),
            attentions: seeds.map(Attention::new).collect(),
            classic_trackers: Vec::new(),
        }
    }

    /// No member is nearer to `eye` than this.
    pub(super) fn distance(&self, eye: Vec3) -> f32 {
        ((self.center - eye).norm() - self.radius).max(0.0)
    }

    pub(super) fn turn_heads(
        &mut self,
        tick: &Tick<'_>,
        config: &HeadConfig,
        target: Target,
        scratch: &mut Scratch,
    ) -> Result<(), CrowdError> {
        let (Scratch { bodies, poses, targets, frames }, rig) = (scratch, tick.rig);
        let dt = self.turns.advance(tick.number, self.members.len() * rig.turned().len());
        bodies.clear();
        poses.clear();
        targets.clear();
        for (member, attention) in self.members.iter().zip(&mut self.attentions) {
            bodies.push(member.body);
            poses.extend_from_slice(&member.pick(tick.routines).chain);
            // Natural heads look away now and then.
            targets.push(if config.settings().natural {
                attention.step(config, rig, member.body, &[Interest::new(0, target)], dt)
            } else {
                target
            });
        }
        Crowd::of_heads(rig, &mut self.heads, bodies, poses, targets, &mut self.turns.now)?
            .step(config, dt);
        self.turns.place_heads(&self.members, tick.routines, frames);
        Ok(())
    }

    pub(super) fn turn_classic_heads(
        &mut self,
        tick: &Tick<'_>,
        config: &classic::Config,
        camera: Orbit,
        scratch: &mut Scratch,
    ) {
        let (turns, turned) = (&mut self.classic_turns, tick.rig.turned().len());
        let dt = turns.advance(tick.number, self.members.len() * turned);
        self.classic_trackers.resize_with(self.members.len(), classic::Tracker::new);
        let members = self.members.iter().zip(&mut self.classic_trackers);
        for ((member, tracker), rotations) in members.zip(turns.now.chunks_mut(turned)) {
            let pose = &member.pick(tick.routines).chain;
            rotations.copy_from_slice(
                tracker.step(config, tick.rig, pose, member.body, camera, dt).rotations(),
            );
        }
        turns.place_heads(&self.members, tick.routines, &mut scratch.frames);
    }
}
