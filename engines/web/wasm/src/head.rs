//! One head. Its numbers are its results, its target, its body, its joints and its morph weights.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rig_head::{
    Face, HeadConfig, HeadSettings, HeadTurn, Puppet, PuppetRig, SharedWeight, Skipped, Target,
    Transform, classic,
};
use wasm_bindgen::prelude::*;

use crate::model::{Model, columns, transform};
use crate::table;

const RESULTS: usize = 12;
const TARGET: usize = 9;
const BODY: usize = 16;
const JOINT: usize = 10;

#[wasm_bindgen]
pub struct Head(pub(crate) Rc<RefCell<Actor>>);

pub(crate) struct Actor {
    pub(crate) rig: Arc<PuppetRig>,
    pub(crate) puppet: Puppet,
    pub(crate) config: HeadConfig,
    pub(crate) classic: Option<(classic::Config, Box<classic::Tracker>)>,
    pub(crate) skipped: Option<Skipped>,
    weights: Vec<SharedWeight>,
    numbers: Vec<f32>,
}

#[wasm_bindgen]
impl Head {
    #[wasm_bindgen(constructor)]
    pub fn new(model: &Model, seed: u32) -> Result<Self, JsError> {
        let rig = model.rig()?;
        let morphs = Face::default().morph_weights(rig.rig()).count();
        Ok(Self(Rc::new(RefCell::new(Actor {
            puppet: Puppet::new(&rig, seed),
            config: HeadConfig::default(),
            classic: None,
            skipped: None,
            weights: vec![SharedWeight::default(); morphs],
            numbers: vec![0.0; RESULTS + TARGET + BODY + JOINT * rig.joints().len() + morphs],
            rig,
        }))))
    }

    /// The index of its numbers among the memory's floats.
    pub fn numbers(&self) -> usize {
        self.0.borrow_mut().numbers.as_mut_ptr().expose_provenance() / size_of::<f32>()
    }

    /// Takes the two tables end to end.
    pub fn configure(&self, settings: &[f32], is_classic: bool) -> Result<(), JsError> {
        let (values, actor) = (&mut settings.iter().copied(), &mut *self.0.borrow_mut());
        let config = table::<HeadSettings>(values).validate()?;
        let classic = table::<classic::Settings>(values).validate()?;
        let tracker = actor.classic.take().map(|(_, tracker)| tracker);
        actor.classic = is_classic.then(|| (classic, tracker.unwrap_or_default()));
        actor.config = config;
        Ok(())
    }

    pub fn joints(&self) -> Vec<usize> {
        self.0.borrow().rig.joints().to_vec()
    }

    pub fn moved(&self) -> usize {
        self.0.borrow().puppet.turned().len()
    }

    pub fn head_joint(&self) -> usize {
        self.0.borrow().rig.head()
    }

    /// The mesh and the target of each morph, in pairs.
    pub fn morphs(&self) -> Vec<usize> {
        let actor = self.0.borrow();
        let morphs = Face::default().morph_weights(actor.rig.rig());
        morphs.flat_map(|(morph, _)| [morph.node, morph.target]).collect()
    }

    pub fn doubt(&self, model: &Model) -> Option<String> {
        let rig = &self.0.borrow().rig;
        let head = model.skeleton.name(rig.head());
        rig.rig().doubt().map(|doubt| format!("the head is taken to be \"{head}\", but {doubt}"))
    }

    pub fn fault(&self) -> String {
        self.0.borrow().skipped.map(|cause| cause.to_string()).unwrap_or_default()
    }

    pub fn step(&self, dt: f32) {
        let actor = &mut *self.0.borrow_mut();
        actor.read();
        actor.step(dt);
        actor.write();
    }

    /// Writes the point that it looks from and the way that it faces, after the other results.
    pub fn sense(&self) {
        let Actor { rig, puppet, config, classic, numbers, .. } = &mut *self.0.borrow_mut();
        let turn: HeadTurn<'_> = match classic {
            Some((config, tracker)) => puppet.step_classic(tracker, config, rig, 0.0),
            None => puppet.last_turn(config, rig),
        };
        numbers[RESULTS - 6..RESULTS]
            .copy_from_slice([turn.eye_xyz(), turn.gaze_xyz()].as_flattened());
    }

    /// Writes the joints and the weights as they would be without it.
    pub fn give_back(&self) {
        let actor = &mut *self.0.borrow_mut();
        actor.read();
        let Actor { rig, puppet, weights, numbers, .. } = actor;
        write_pose(numbers, rig, puppet.unturned(), weights, std::iter::repeat(0.0));
    }
}

impl Actor {
    pub(crate) fn read(&mut self) {
        let Some((target, rest)) = self.numbers[RESULTS..].split_first_chunk() else { return };
        let Some((body, pose)) = rest.split_first_chunk() else { return };
        self.puppet.target = read_target(target);
        self.puppet.body = Transform::from_matrix(columns(body));
        self.puppet.read(pose.as_chunks().0.iter().map(transform));
    }

    pub(crate) fn step(&mut self, dt: f32) {
        let Self { rig, puppet, config, classic, .. } = self;
        self.skipped = match classic {
            Some((config, tracker)) => puppet.step_classic(tracker, config, rig, dt).skipped(),
            None => puppet.step(config, rig, dt).skipped(),
        };
    }

    pub(crate) fn write(&mut self) {
        let Self { rig, puppet, config, classic, skipped, weights, numbers } = self;
        let (in_front, body_turn, face) = match classic {
            Some((_, tracker)) => (tracker.in_front(), 0.0, Face::default()),
            None => (puppet.head.in_front(), puppet.head.body_turn(), puppet.head.face(config)),
        };
        let [is_skipped, in_front] = [skipped.is_some(), in_front].map(f32::from);
        let results = [is_skipped, in_front, body_turn, face.yaw(), face.pitch(), face.lids()];
        numbers[..results.len()].copy_from_slice(&results);
        let ours = face.morph_weights(rig.rig()).map(|(_, weight)| weight);
        write_pose(numbers, rig, puppet.turned(), weights, ours);
    }
}

fn read_target(&[kind, id, weight, x, y, z, i, j, k]: &[f32; TARGET]) -> Target {
    let target = match kind as u8 {
        1 => Target::camera([x, y, z], [i, j, k]),
        2 => Target::point([x, y, z]),
        3 => Target::direction([i, j, k]),
        _ => return Target::NONE,
    };
    target.id(id as u16).weight(weight)
}

fn write_pose(
    numbers: &mut [f32],
    rig: &PuppetRig,
    locals: &[Transform],
    weights: &mut [SharedWeight],
    ours: impl Iterator<Item = f32>,
) {
    let (pose, morphs) =
        numbers[RESULTS + TARGET + BODY..].split_at_mut(JOINT * rig.joints().len());
    for (joint, local) in pose.as_chunks_mut::<JOINT>().0.iter_mut().zip(locals) {
        joint[..3].copy_from_slice(&local.translation_xyz());
        joint[3..7].copy_from_slice(&local.rotation_xyzw());
    }
    for ((found, shared), ours) in morphs.iter_mut().zip(weights).zip(ours) {
        *found = shared.show(*found, ours);
    }
}
