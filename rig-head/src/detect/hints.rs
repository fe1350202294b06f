use alloc::{collections::BTreeMap, string::String};

use rig_math::{Mat4, Vec3, vector};

/// What a model file knows beyond its skeleton. Every hint is optional, and each makes detection
/// surer. One that is not finite, or names a joint that the skeleton lacks, is ignored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RigHints {
    pub(super) humanoid: BTreeMap<usize, String>,
    pub(super) facing: Option<Vec3>,
    /// The total weight on each joint, and the weighted sum of the points in its own space.
    pub(super) skin: BTreeMap<usize, (f32, Vec3)>,
    pub(super) inverse_bind: BTreeMap<usize, Mat4>,
}

impl RigHints {
    /// Says that `joint` is the VRM humanoid bone called `bone`, such as `"head"`, `"upperChest"`
    /// or `"leftEye"`. That outranks the joint's own name.
    pub fn set_humanoid_bone(&mut self, bone: &str, joint: usize) {
        self.humanoid.insert(joint, bone.into());
    }

    /// Says which way characters face in this file's format, in model space: -Z for VRM 0.x, +Z for
    /// VRM 1.0. Clear evidence in the skeleton outvotes it.
    pub fn set_usual_facing(&mut self, facing: impl Into<[f32; 3]>) {
        self.facing = vector::try_normalize(vector::from_xyz(facing));
    }

    /// Says that `joint` moves some surface at `point_local`, in that joint's own space. Call it
    /// for each skin weight, or once a joint with the total and the centre; count rigid meshes too.
    ///
    /// Only ratios of `weight` matter. Skin weight times surface area serves best, because faces
    /// and fingers have more than their share of vertices.
    pub fn add_skin_weight(&mut self, joint: usize, weight: f32, point_local: impl Into<[f32; 3]>) {
        let moment = vector::from_xyz(point_local) * weight;
        if weight > 0.0 && vector::is_finite(moment) {
            let total = self.skin.entry(joint).or_default();
            *total = (total.0 + weight, total.1 + moment);
        }
    }

    /// Gives the inverse bind matrix of `joint`, by columns. All must be of one mesh's space, which
    /// need not be model space. With these, a rest pose whose head is turned still aims true.
    pub fn set_inverse_bind(&mut self, joint: usize, columns: impl Into<[[f32; 4]; 4]>) {
        self.inverse_bind.insert(joint, Mat4::from(columns.into()));
    }
}
