//! A skeleton, measured.

use alloc::{vec, vec::Vec};
use core::iter::successors;

use rig_anim::Skeleton;
use rig_math::{Vec3, scalar, vector};

use super::RigHints;
use super::label::{Label, Part, Vocabulary};
use super::patch::Patch;
use super::stance::{Stance, origin};

/// What is known of one joint. Places are in model space, in the neutral pose.
#[derive(Clone, Debug, Default)]
pub(super) struct Bone {
    pub label: Label,
    /// Whether its label comes from a humanoid map.
    pub is_mapped: bool,
    /// Whether a skin or a humanoid map lists it.
    pub is_listed: bool,
    pub at: Vec3,
    /// The surface that it moves itself. Its weight is a share of all the surface.
    pub own: Patch,
    /// That surface with its descendants'.
    pub branch: Patch,
    /// The distance from its parent.
    pub offset: f32,
    /// The length of the longest path down from it.
    pub reach: f32,
    /// The child that starts that path.
    pub next: Option<usize>,
}

impl Bone {
    /// Its own surface; or for a bare pivot, that of what it carries.
    pub(super) fn bulk(&self) -> Patch {
        if self.own.weight > 0.0 { self.own } else { self.branch }
    }
}

pub(super) struct Body<'a> {
    pub skeleton: &'a Skeleton,
    pub stance: Stance,
    pub bones: Vec<Bone>,
    /// Rigid meshes that count toward a head which they do not hang from, each with that head.
    pub strays: Vec<(usize, usize)>,
    /// The way that characters of its format usually face.
    pub usual_facing: Vec3,
    /// Whether it is known what surface each joint moves.
    pub is_weighted: bool,
    /// The longest side of the box around the joints that move something.
    pub size: f32,
    /// The lowest and highest Y in that box.
    pub heights: (f32, f32),
}

impl<'a> Body<'a> {
    /// Without `use_surface`, the skins and meshes in `hints` are ignored.
    pub(super) fn new(skeleton: &'a Skeleton, hints: &RigHints, use_surface: bool) -> Self {
        let stance = Stance::new(skeleton, hints);
        let name = |joint| hints.of(joint).humanoid.as_deref().unwrap_or(skeleton.name(joint));
        let labels = Vocabulary::new().read_all((0..skeleton.len()).map(name));
        let bone = |(joint, label): (usize, Label)| {
            let own = hints.of(joint);
            let is_mapped = own.humanoid.is_some();
            let is_listed = is_mapped || own.is_bone || own.skin.is_some();
            Bone {
                label,
                is_mapped,
                is_listed,
                at: origin(&stance.neutral[joint]),
                ..Bone::default()
            }
        };
        let bones = labels.into_iter().enumerate().map(bone).collect();
        let (strays, is_weighted, size, heights) = (Vec::new(), false, 0.0, (0.0, 0.0));
        let usual_facing = hints.facing.unwrap_or(Vec3::z());
        let mut body =
            Self { skeleton, stance, bones, strays, usual_facing, is_weighted, size, heights };
        if use_surface {
            body.weigh(hints);
        }
        body.measure_branches();
        for joint in 0..body.bones.len() {
            body.bones[joint].label.is_helper &= !body.is_bone_after_all(joint);
        }
        body.measure_extent();
        body
    }

    /// `Neck_Top` is a bone if it moves surface and so do the joints below it. So is `HeadTop`, if
    /// it moves more than a parent that is no head.
    fn is_bone_after_all(&self, joint: usize) -> bool {
        let Bone { label, own, branch, .. } = &self.bones[joint];
        let parent = self.skeleton.parent(joint).map(|parent| &self.bones[parent]);
        match label.part {
            Part::Head => parent.is_some_and(|p| {
                p.label.part != Part::Head && own.weight > p.own.weight && p.own.weight > 0.0
            }),
            _ => own.weight > 0.0 && branch.weight > own.weight,
        }
    }

    /// Gives each joint its surface. A helmet counts toward the bone that it hangs from; in a figure
    /// of loose blocks, each block counts for itself.
    fn weigh(&mut self, hints: &RigHints) {
        let count = self.bones.len();
        let skins = (0..count).filter_map(|joint| Some((joint, hints.of(joint).skin?)));
        let meshes = (0..count).filter_map(|joint| Some((joint, hints.of(joint).rigid?)));
        let total: f32 = skins.clone().chain(meshes.clone()).map(|(_, patch)| patch.weight).sum();
        self.is_weighted = total.is_normal();
        if !self.is_weighted {
            return;
        }
        let place = |(node, patch): (usize, Patch)| {
            Some((node, patch.moved(&self.stance.neutral[node], 1.0 / total)?))
        };
        let meshes: Vec<_> = meshes.filter_map(place).collect();
        let skins: Vec<_> = skins.filter_map(place).collect();
        let mut carriers: Vec<Option<usize>> = vec![None; count];
        for &joint in self.skeleton.order() {
            let inherited = self.skeleton.parent(joint).and_then(|parent| carriers[parent]);
            carriers[joint] = if self.bones[joint].is_listed { Some(joint) } else { inherited };
        }
        skins.into_iter().for_each(|(joint, patch)| self.bones[joint].own += patch);
        let bare_head = self.bare_head(meshes.iter().filter_map(|&(node, _)| carriers[node]));
        let face = bare_head.and_then(|head| self.rigid_face(head, &meshes));
        for (node, patch) in meshes {
            let is_of_face = |face: Patch| patch.weight <= face.weight && face.holds(&patch, 1.3);
            let head = bare_head.filter(|_| face.is_some_and(is_of_face));
            self.strays.extend(head.map(|head| (node, head)));
            self.bones[head.or(carriers[node]).unwrap_or(node)].own += patch;
        }
    }

    /// A bone that is called the head, and that neither a skin nor a rigid mesh hangs on. `carriers`
    /// are the bones that have rigid meshes.
    fn bare_head(&self, carriers: impl Iterator<Item = usize>) -> Option<usize> {
        let is_head = |bone: &Bone| bone.is_listed && bone.label.is_plainly(Part::Head);
        let head = self.bones.iter().position(is_head)?;
        let mut clothed =
            (0..self.bones.len()).filter(|&j| self.bones[j].own.weight > 0.0).chain(carriers);
        (!clothed.any(|joint| is_head(&self.bones[joint]))).then_some(head)
    }

    /// The largest of the rigid `meshes` that sits on `head` as a skull does. There is none where
    /// the head is a control apart from the skinned bones, or one of those has a skull already.
    fn rigid_face(&self, head: usize, meshes: &[(usize, Patch)]) -> Option<Patch> {
        let at = self.bones[head].at;
        let mut above = self.skeleton.ancestors(head).take(3).map(|joint| &self.bones[joint]);
        let below = above.find(|bone| bone.own.weight > 0.0)?;
        let is_past =
            |mesh: &Patch| mesh.centre().is_some_and(|c| (c - at).dot(&(at - below.at)) >= 0.0);
        let meshes = meshes.iter().map(|&(_, mesh)| mesh);
        let meshes = meshes.filter(|mesh| mesh.surrounds(at, 1.5) && is_past(mesh));
        let face = meshes.max_by(|a, b| a.weight.total_cmp(&b.weight))?;
        (face.weight > below.own.weight || !below.own.holds(&face, 1.5)).then_some(face)
    }

    fn measure_branches(&mut self) {
        self.bones.iter_mut().for_each(|bone| bone.branch = bone.own);
        for &joint in self.skeleton.order().iter().rev() {
            let Some(parent) = self.skeleton.parent(joint) else { continue };
            let offset = self.distance(joint, parent);
            self.bones[joint].offset = offset;
            let (branch, reach) = (self.bones[joint].branch, self.bones[joint].reach + offset);
            let parent = &mut self.bones[parent];
            parent.branch += branch;
            if parent.next.is_none() || reach > parent.reach {
                (parent.reach, parent.next) = (reach, Some(joint));
            }
        }
    }

    fn measure_extent(&mut self) {
        let counts = |bone: &&Bone| !self.is_weighted || bone.own.weight > 0.0 || bone.is_mapped;
        let points =
            self.bones.iter().filter(counts).flat_map(|bone| [Some(bone.at), bone.own.centre()]);
        let corners = points.flatten().filter(|&point| vector::is_finite(point)).map(|p| (p, p));
        if let Some((low, high)) = corners.reduce(|a, b| (a.0.inf(&b.0), a.1.sup(&b.1))) {
            (self.size, self.heights) = ((high - low).max(), (low.y, high.y));
        }
    }

    pub(super) fn distance(&self, a: usize, b: usize) -> f32 {
        vector::length(self.bones[a].at - self.bones[b].at)
    }

    pub(super) fn part(&self, joint: usize) -> Part {
        self.bones[joint].label.part
    }

    /// The share of all the surface that `joint` and its descendants move.
    pub(super) fn mass(&self, joint: usize) -> f32 {
        self.bones[joint].branch.weight
    }

    /// Whether turning `joint` would move anything, as far as is known.
    pub(super) fn is_live(&self, joint: usize) -> bool {
        !self.is_weighted || self.mass(joint) > 0.0 || self.bones[joint].is_mapped
    }

    /// How high `point` is, from 0 at the body's lowest to 1 at its highest.
    pub(super) fn height(&self, point: Vec3) -> f32 {
        let (low, high) = self.heights;
        if high > low { scalar::clamp((point.y - low) / (high - low), 0.0, 1.0) } else { 0.5 }
    }

    /// `joint`, then the longest path down from it.
    pub(super) fn path(&self, joint: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        successors(Some(joint), |&joint| self.bones[joint].next)
    }

    /// `joint` and all below it, nearest first.
    pub(super) fn subtree(&self, joint: usize) -> Vec<usize> {
        let (mut joints, mut next) = (Vec::from([joint]), 0);
        while let Some(&joint) = joints.get(next) {
            joints.extend(self.skeleton.children(joint));
            next += 1;
        }
        joints
    }
}
