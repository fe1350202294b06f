//! A character's description, taken piece by piece, and the rig that is found in it.

use std::cell::RefCell;
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use rig_head::rig_anim::{Joint, Skeleton};
use rig_head::{
    EyeDrive, EyeRange, HintsBuilder, JointOverride, JointRef, LookAt, PuppetRig, RigCache,
    RigHints, RigOverrides, Transform,
};
use wasm_bindgen::prelude::*;

thread_local! {
    static KNOWN: RefCell<RigCache<String>> = RefCell::default();
}

/// A position, a rotation and a scale.
pub(crate) fn transform(&[x, y, z, i, j, k, w, a, b, c]: &[f32; 10]) -> Transform {
    Transform::from_arrays([x, y, z], [i, j, k, w], [a, b, c])
}

pub(crate) fn columns(matrix: &[f32; 16]) -> [[f32; 4]; 4] {
    std::array::from_fn(|column| matrix.as_chunks().0[column])
}

type AddHint = Box<dyn Fn(&mut RigHints)>;

#[wasm_bindgen]
pub struct Model {
    id: String,
    pub(crate) skeleton: Skeleton,
    overrides: RigOverrides,
    meshes: HintsBuilder,
    /// The hints that are not the meshes'.
    others: Vec<AddHint>,
}

#[wasm_bindgen]
impl Model {
    /// A negative parent is none.
    #[wasm_bindgen(constructor)]
    pub fn new(
        id: String,
        names: Vec<String>,
        parents: &[i32],
        rests: &[f32],
    ) -> Result<Self, JsError> {
        let joints = names.into_iter().zip(parents).zip(rests.as_chunks().0);
        let skeleton = Skeleton::new(joints.map(|((name, &parent), rest)| {
            Joint::new(name, usize::try_from(parent).ok(), transform(rest))
        }))?;
        let overrides = RigOverrides::default();
        Ok(Self {
            id,
            meshes: RigHints::builder(&skeleton),
            skeleton,
            overrides,
            others: Vec::new(),
        })
    }

    pub fn choose_joints(
        &mut self,
        head: Option<String>,
        neck: Option<Vec<String>>,
        spine: Option<Vec<String>>,
        eyes: Option<Vec<String>>,
    ) {
        let joints =
            |names: Option<Vec<String>>| Some(names?.into_iter().map(JointRef::Name).collect());
        let it = &mut self.overrides;
        (it.head, it.neck, it.spine, it.eyes) =
            (head.map(JointRef::Name), joints(neck), joints(spine), joints(eyes));
    }

    /// One that is empty is not chosen.
    pub fn choose_vectors(&mut self, facing: &[f32], up: &[f32], face: &[f32], eye_point: &[f32]) {
        let it = &mut self.overrides;
        [it.facing, it.up, it.face, it.eye_point_local] =
            [facing, up, face, eye_point].map(|xyz| xyz.try_into().ok());
    }

    pub fn tune_joint(&mut self, joint: String, weight: Option<f32>, limit_deg: Option<f32>) {
        let mut tuned = JointOverride::new(joint);
        (tuned.weight, tuned.limit_deg) = (weight, limit_deg);
        self.overrides.joints.get_or_insert_default().push(tuned);
    }

    /// Whether it has been seen before, and so needs no hints.
    pub fn is_known(&self) -> bool {
        KNOWN.with_borrow(|known| known.get(&self.id, &self.skeleton, &self.overrides).is_some())
    }

    pub fn set_morphed_node(&mut self, mesh: usize) {
        self.meshes.set_morphed_node(mesh);
    }

    pub fn add_rigid_mesh(&mut self, joint: usize, positions: &[f32], indices: &[u32]) {
        self.meshes.add_rigid_mesh(joint, positions.as_chunks().0, indices);
    }

    pub fn add_skinned_mesh(
        &mut self,
        skin: &[usize],
        inverse_binds: &[f32],
        positions: &[f32],
        indices: &[u32],
        joints: &[u16],
        weights: &[f32],
    ) {
        let skin = self.meshes.add_skin(skin, inverse_binds.as_chunks().0.iter().map(columns));
        let (joints, weights) = (joints.as_chunks().0, weights.as_chunks().0);
        self.meshes.add_skinned_mesh(skin, positions.as_chunks().0, indices, joints, weights);
    }

    pub fn add_morph_names(&mut self, mesh: usize, names: Vec<String>) {
        self.others.push(Box::new(move |hints| hints.add_morph_names(mesh, &names)));
    }

    pub fn set_humanoid_bone(&mut self, bone: String, joint: usize) {
        self.others.push(Box::new(move |hints| hints.set_humanoid_bone(&bone, joint)));
    }

    pub fn set_usual_facing(&mut self, x: f32, y: f32, z: f32) {
        self.others.push(Box::new(move |hints| hints.set_usual_facing([x, y, z])));
    }

    pub fn set_eye_point(&mut self, joint: usize, x: f32, y: f32, z: f32) {
        self.others.push(Box::new(move |hints| hints.set_eye_point(joint, [x, y, z])));
    }

    /// The ranges are VRM's usual ones. The rig has nothing for them to move.
    pub fn leave_eyes(&mut self) {
        let it = EyeRange::new(FRAC_PI_2, 1.0);
        let look_at = LookAt::new(EyeDrive::Expressions, it, it, it, it);
        self.others.push(Box::new(move |hints| hints.set_look_at(look_at)));
    }

    pub(crate) fn rig(&self) -> Result<Arc<PuppetRig>, JsError> {
        let Self { id, skeleton, overrides, .. } = self;
        Ok(KNOWN.with_borrow_mut(|known| {
            known.get(id, skeleton, overrides).unwrap_or_else(|| {
                let mut hints = self.meshes.clone().build();
                self.others.iter().for_each(|add| add(&mut hints));
                known.detect(id.clone(), skeleton, &hints, overrides)
            })
        })?)
    }
}
