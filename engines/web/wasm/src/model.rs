//! A character's description, taken piece by piece, and the rig that is found in it.

use std::cell::RefCell;
use std::sync::Arc;

use rig_head::rig_anim::{Joint, Skeleton};
use rig_head::{
    Damping, Expression, EyeDrive, EyeRange, HeadRig, HintsBuilder, JointOverride, JointRef,
    LookAt, Morph, PuppetRig, RigCache, RigHints, RigOverrides, Transform, Veto,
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
    /// The morph targets that its file binds to expressions, and those whose names tell theirs.
    bound: Vec<Morph>,
    named: Vec<Morph>,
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
            bound: Vec::new(),
            named: Vec::new(),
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
        let told = Expression::from_morph_names(names).into_iter();
        self.named.extend(told.map(|(target, expression)| Morph::new(expression, mesh, target)));
    }

    /// `kind` is a place in the package's `EXPRESSIONS`.
    pub fn add_morph(&mut self, kind: usize, mesh: usize, at: usize, weight: f32, is_binary: bool) {
        use Expression::{Blink, BlinkLeft, BlinkRight, LookDown, LookLeft, LookRight, LookUp};
        let all = [Blink, BlinkLeft, BlinkRight, LookUp, LookDown, LookLeft, LookRight];
        let mut morph = Morph::new(all[kind], mesh, at);
        (morph.weight, morph.is_binary) = (weight, is_binary);
        self.bound.push(morph);
    }

    /// `blink` and `look` are places in the package's `DAMPINGS`.
    pub fn add_veto(&mut self, mesh: usize, target: usize, weight: f32, blink: usize, look: usize) {
        let all = [Damping::None, Damping::Blend, Damping::Block];
        let mut veto = Veto::new(mesh, target, all[blink], all[look]);
        veto.weight = weight;
        self.others.push(Box::new(move |hints| hints.add_veto(veto)));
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

    /// Takes the input and the output of the inner, outer, up and down ranges, as a VRM has them.
    pub fn set_look_at(&mut self, is_by_bones: bool, ranges: &[f32]) {
        let [inner, outer, up, down] = [0, 2, 4, 6].map(|at| {
            let output = if is_by_bones { ranges[at + 1].to_radians() } else { ranges[at + 1] };
            EyeRange::new(ranges[at].to_radians(), output)
        });
        let drive = if is_by_bones { EyeDrive::Bones } else { EyeDrive::Expressions };
        let look_at = LookAt::new(drive, inner, outer, up, down);
        self.others.push(Box::new(move |hints| hints.set_look_at(look_at)));
    }

    /// Its head joint, the point in that which it looks from, and whether the joint is a guess; or
    /// nothing, if it has no head.
    pub fn face(&self) -> Vec<f32> {
        self.rig().map_or(Vec::new(), |rig| {
            let [x, y, z] = rig.rig().eye_point_local_xyz();
            let is_guess = rig.rig().doubt().is_some_and(|doubt| doubt.head);
            vec![rig.head() as f32, x, y, z, is_guess.into()]
        })
    }

    /// Names serve only for blinks, or looks, that the file does not bind.
    fn morphs(&self) -> impl Iterator<Item = Morph> {
        let is_unbound = |named: &&Morph| {
            self.bound.iter().all(|it| it.expression.is_blink() != named.expression.is_blink())
        };
        let named = self.named.iter().filter(is_unbound);
        self.bound.iter().chain(named).copied().take(HeadRig::MAX_MORPHS)
    }

    pub(crate) fn rig(&self) -> Result<Arc<PuppetRig>, JsError> {
        let Self { id, skeleton, overrides, .. } = self;
        Ok(KNOWN.with_borrow_mut(|known| {
            known.get(id, skeleton, overrides).unwrap_or_else(|| {
                let mut hints = self.meshes.clone().build();
                self.others.iter().for_each(|add| add(&mut hints));
                self.morphs().for_each(|morph| hints.add_morph(morph));
                known.detect(id.clone(), skeleton, &hints, overrides)
            })
        })?)
    }
}
