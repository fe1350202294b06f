//! The crowd's characters, from their clips to their instances.
//!
//! A far character costs the CPU no joint matrices. It is two instances, a body and a head, each with
//! its own place and both pointing at the pose of its routine. The GPU puts those together.

use std::{rc::Rc, sync::Arc};

use anyhow::Result;
use rayon::prelude::*;
use rig_gltf::Model;
use rig_head::{HeadConfig, Interest, Interests, Target};
use rig_math::{Mat4, View};
use rig_render::{JointMatrix, Joints, Renderer, Viewport};

use super::detail::{self, SKETCHES_FROM_M, SPECK_M, STRAY};
use super::muster;
use super::patch::{Patch, Scratch, Tick, Turns};
use super::routine::Routine;
use crate::draw::{self, Blueprint, Figure, Sketch};
use crate::files::config::Tuning;
use crate::scenes::Cast;

const TINTS: [[f32; 3]; 7] = [
    draw::YELLOW,
    draw::BLUE,
    [0.8, 0.06, 0.04],
    draw::UNTINTED,
    [0.02, 0.45, 0.4],
    [0.35, 0.1, 0.65],
    [1.0, 0.25, 0.02],
];

/// The camera that the heads watch, and whose trackers are to run.
pub(super) struct Watched {
    pub(super) view: View,
    pub(super) by_ours: bool,
    pub(super) by_classic: bool,
}

pub(super) struct Throng {
    cast: Rc<Cast>,
    /// The heads' settings, which they share until those change.
    config: Arc<HeadConfig>,
    figure: Figure,
    sketches: Vec<Sketch>,
    routines: Vec<Routine>,
    pub(super) patches: Vec<Patch>,
    /// Of the disc that they stand on, in metres.
    pub(super) radius: f32,
    tick: u64,
}

impl Throng {
    /// `meshes` is the cast's model, or another on the same skeleton.
    pub(super) fn new(
        renderer: &Renderer,
        cast: Rc<Cast>,
        meshes: &Model,
        count: usize,
    ) -> Result<Self> {
        let blueprint = Blueprint::new(renderer, meshes)?;
        let sketch = |(level, from_m): (usize, &f32)| {
            let error = STRAY * from_m / cast.placement.scale.amax();
            let rig = cast.rig.as_ref().filter(|_| *from_m < SPECK_M);
            Sketch::new(renderer, &blueprint, meshes, rig, error, level == 0)
        };
        let (patches, radius) = muster::patches(&cast.model, cast.placement, count);
        Ok(Self {
            config: Arc::default(),
            figure: blueprint.whole(renderer)?,
            sketches: SKETCHES_FROM_M.iter().enumerate().map(sketch).collect::<Result<_>>()?,
            routines: muster::routines(&cast.model, count),
            patches,
            radius,
            tick: 0,
            cast,
        })
    }

    pub(super) fn animate(&mut self, time_s: f64) {
        let (model, rig, cut) =
            (&self.cast.model, self.cast.rig.as_ref(), self.cast.cut.as_deref());
        self.routines.par_iter_mut().for_each(|routine| {
            routine.animate(model, cut, time_s);
            routine.skin(model, &self.figure, rig);
        });
    }

    /// Steps the heads that are due at the next tick.
    pub(super) fn turn_heads(&mut self, tuning: &Tuning, watched: &Watched) {
        self.tick += 1;
        let Some(rig) = &self.cast.cut else { return };
        if *self.config != tuning.head {
            self.config = tuning.head.into();
        }
        let camera = Target::camera(watched.view.eye, watched.view.forward());
        let interests = &Interests::from_iter([Interest::new(0, camera)]);
        let (number, routines, config) = (self.tick, &self.routines[..], &self.config);
        let tick = &Tick { number, rig, routines, config, camera, interests };
        let step = |scratch: &mut Scratch, (turn, patch): (usize, &mut Patch)| {
            let distance = patch.distance(watched.view.eye);
            let is_due = |turns: &Turns| detail::is_due(distance, turn, turns.tick, number);
            if watched.by_classic && is_due(&patch.classic_turns) {
                patch.classic_turns.step(
                    &patch.members,
                    (tick, Some(tuning.classic_head)),
                    scratch,
                );
            }
            if watched.by_ours && is_due(&patch.turns) {
                patch.turns.step(&patch.members, (tick, None), scratch);
            }
        };
        self.patches.par_iter_mut().enumerate().for_each_init(Scratch::default, step);
    }

    /// Adds those in the viewport's view, `fraction` of the way through the latest tick, and counts them.
    pub(super) fn add_to(&self, viewport: &mut Viewport, is_classic: bool, fraction: f32) -> usize {
        let (view, mut frames, mut count) = (viewport.view, Vec::new(), 0);
        let pose = |routine: &Routine| {
            viewport.add_joints(routine.skinning.palette(|_| None, &mut frames))
        };
        let poses: Vec<Joints> = self.routines.iter().map(pose).collect();
        for patch in
            self.patches.iter().filter(|it| detail::is_in_view(&view, it.center, it.radius))
        {
            let turns = if is_classic { &patch.classic_turns } else { &patch.turns };
            match detail::sketch_at(patch.distance(view.eye)) {
                Some(level) => add_far(viewport, patch, turns, &self.sketches[level], &poses),
                None => {
                    let fraction = if turns.tick == self.tick { fraction } else { 1.0 };
                    self.add_near(
                        viewport,
                        patch,
                        |joint| turns.rotation(joint, fraction),
                        &mut frames,
                    );
                }
            }
            count += patch.members.len();
        }
        count
    }

    fn add_near(
        &self,
        viewport: &mut Viewport,
        patch: &Patch,
        rotation: impl Fn(usize) -> Option<rig_math::Quat>,
        frames: &mut Vec<JointMatrix>,
    ) {
        let turned = self.cast.rig.as_ref().map_or(0, |rig| rig.turned().len());
        for (index, member) in patch.members.iter().enumerate() {
            let skinning = &member.pick(&self.routines).skinning;
            let joints = viewport
                .add_joints(skinning.palette(|joint| rotation(index * turned + joint), frames));
            self.figure.add_posed(viewport, joints, member.body.matrix(), *member.pick(&TINTS));
        }
    }
}

fn add_far(
    viewport: &mut Viewport,
    patch: &Patch,
    turns: &Turns,
    sketch: &Sketch,
    poses: &[Joints],
) {
    for (index, member) in patch.members.iter().enumerate() {
        let (pose, body, tint) = (*member.pick(poses), member.body.matrix(), *member.pick(&TINTS));
        sketch.body.add_posed(viewport, pose, body, tint);
        sketch.head.add_posed(viewport, pose, turns.head(index).map_or(body, Mat4::from), tint);
    }
}
