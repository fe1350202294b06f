//! One head. Its numbers are its results, its target, its body, its joints and its morph weights.

use std::cell::RefCell;
use std::rc::Rc;

use rig_head::{HeadDriver, HeadSettings, Target, Transform, classic};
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
    pub(crate) driver: HeadDriver,
    numbers: Vec<f32>,
}

#[wasm_bindgen]
impl Head {
    #[wasm_bindgen(constructor)]
    pub fn new(model: &Model, seed: u32) -> Result<Self, JsError> {
        let rig = model.rig()?;
        let count =
            RESULTS + TARGET + BODY + JOINT * rig.joints().len() + rig.morph_targets().len();
        let actor = Actor { driver: HeadDriver::new(rig, seed), numbers: vec![0.0; count] };
        Ok(Self(Rc::new(RefCell::new(actor))))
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
        actor.driver.set_config(config);
        actor.driver.set_classic(is_classic.then_some(classic));
        Ok(())
    }

    pub fn joints(&self) -> Vec<usize> {
        self.0.borrow().driver.rig().joints().to_vec()
    }

    pub fn moved(&self) -> usize {
        self.0.borrow().driver.turned().len()
    }

    pub fn head_joint(&self) -> usize {
        self.0.borrow().driver.rig().head()
    }

    /// The mesh and the target of each morph, in pairs.
    pub fn morphs(&self) -> Vec<usize> {
        let actor = self.0.borrow();
        actor.driver.rig().morph_targets().iter().flat_map(|&(node, at)| [node, at]).collect()
    }

    pub fn doubt(&self, model: &Model) -> Option<String> {
        let rig = self.0.borrow().driver.rig().clone();
        let head = model.skeleton.name(rig.head());
        rig.rig().doubt().map(|doubt| format!("the head is taken to be \"{head}\", but {doubt}"))
    }

    pub fn fault(&self) -> String {
        self.0.borrow().driver.skipped().map(|cause| cause.to_string()).unwrap_or_default()
    }

    pub fn step(&self, dt: f32) {
        let actor = &mut *self.0.borrow_mut();
        actor.read();
        actor.driver.step(dt);
        actor.write();
    }

    /// Writes the point that it looks from and the way that it faces, after the other results.
    pub fn sense(&self) {
        let Actor { driver, numbers } = &mut *self.0.borrow_mut();
        let turn = driver.last_turn();
        numbers[RESULTS - 6..RESULTS]
            .copy_from_slice([turn.eye_xyz(), turn.gaze_xyz()].as_flattened());
    }

    /// Writes the joints and the weights as they would be without it.
    pub fn give_back(&self) {
        let actor = &mut *self.0.borrow_mut();
        actor.read();
        actor.driver.set_face_weight(0.0);
        write_pose(&mut actor.numbers, &actor.driver, actor.driver.unturned());
    }
}

impl Actor {
    pub(crate) fn read(&mut self) {
        let Some((target, rest)) = self.numbers[RESULTS..].split_first_chunk() else { return };
        let Some((body, pose)) = rest.split_first_chunk() else { return };
        let (pose, weights) = pose.split_at(JOINT * self.driver.rig().joints().len());
        self.driver.look_at(read_target(target));
        self.driver.set_body(Transform::from_matrix(columns(body)));
        self.driver.read(pose.as_chunks().0.iter().map(transform));
        self.driver.read_weights(weights.iter().copied());
    }

    pub(crate) fn write(&mut self) {
        let (face, Self { driver, numbers }) = (self.driver.face(), self);
        let [is_skipped, in_front] = [driver.skipped().is_some(), driver.in_front()].map(f32::from);
        let results =
            [is_skipped, in_front, driver.body_turn(), face.yaw(), face.pitch(), face.lids()];
        numbers[..results.len()].copy_from_slice(&results);
        write_pose(numbers, driver, driver.turned());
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

fn write_pose(numbers: &mut [f32], driver: &HeadDriver, locals: &[Transform]) {
    let (pose, morphs) =
        numbers[RESULTS + TARGET + BODY..].split_at_mut(JOINT * driver.rig().joints().len());
    for (joint, local) in pose.as_chunks_mut::<JOINT>().0.iter_mut().zip(locals) {
        joint[..3].copy_from_slice(&local.translation_xyz());
        joint[3..7].copy_from_slice(&local.rotation_xyzw());
    }
    morphs.iter_mut().zip(driver.weights()).for_each(|(shown, weight)| *shown = weight);
}
