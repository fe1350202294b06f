//! Neighbours in the crowd, who are stepped, culled and simplified together.

use std::sync::Arc;

use rig_head::{HeadConfig, HeadDriver, Interests, PuppetRig, Target, Troupe, classic};
use rig_math::{Quat, Transform, Vec3, rotation};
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
    /// Empty until the first step.
    drivers: Vec<HeadDriver>,
    /// The tick of the latest step.
    pub(super) tick: u64,
    /// Each member's turned joints, end to end, at the step before and the latest.
    before: Vec<Quat>,
    now: Vec<Quat>,
    /// From model space to the world, for each member's head alone.
    heads: Vec<JointMatrix>,
}

impl Turns {
    /// Steps the members' heads up to `tick`, by the original if there is a config for that.
    pub(super) fn step(
        &mut self,
        members: &[Member],
        (tick, classic): (&Tick<'_>, Option<classic::Config>),
        scratch: &mut Scratch,
    ) {
        let ticks = if self.drivers.is_empty() { 1 } else { tick.number - self.tick };
        self.drivers.extend(members[self.drivers.len()..].iter().map(|member| {
            let mut driver = HeadDriver::new(tick.rig.clone(), member.number as u32);
            driver.set_body(member.body);
            driver
        }));
        for (member, driver) in members.iter().zip(&mut self.drivers) {
            if !Arc::ptr_eq(driver.config(), tick.config) {
                driver.set_config(tick.config.clone());
            }
            driver.set_classic(classic);
            driver.read(member.pick(tick.routines).chain.iter().copied());
            // Natural heads look away now and then.
            if tick.config.settings().natural && classic.is_none() {
                driver.look_among(tick.interests);
            } else {
                driver.look_at(tick.camera);
            }
        }
        scratch.troupe.drive(&mut self.drivers, |driver| driver, ticks as f32 * TICK_S);

        std::mem::swap(&mut self.before, &mut self.now);
        let count = tick.rig.rig().turned().len();
        let turned = self.drivers.iter().flat_map(|driver| &driver.turned()[..count]);
        self.now.clear();
        self.now.extend(turned.map(|local| local.rotation));
        self.tick = tick.number;
        self.place_heads(members, tick.routines, &mut scratch.frames);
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
    pub(super) rig: &'a Arc<PuppetRig>,
    pub(super) routines: &'a [Routine],
    pub(super) config: &'a Arc<HeadConfig>,
    /// The camera, and the same as the one thing of interest.
    pub(super) camera: Target,
    pub(super) interests: &'a Interests,
}

/// One thread's working space.
#[derive(Default)]
pub(super) struct Scratch {
    troupe: Troupe,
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
}

impl Patch {
    pub(super) fn new(members: &[Member]) -> Self {
        let spots = members.iter().map(|member| member.body.translation);
        let center = spots.clone().sum::<Vec3>() / members.len() as f32;
        Self {
            members: members.to_vec(),
            center,
            radius: spots.map(|spot| (spot - center).norm()).fold(0.0, f32::max),
            turns: Turns::default(),
            classic_turns: Turns::default(),
        }
    }

    /// No member is nearer to `eye` than this.
    pub(super) fn distance(&self, eye: Vec3) -> f32 {
        ((self.center - eye).norm() - self.radius).max(0.0)
    }
}
