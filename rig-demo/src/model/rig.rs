//! What detection needs from a model, and where the model stands.

use rig_head::{DetectError, HeadRig, RigHints, RigOverrides};
use rig_math::{Mat4, Transform, Vec3, rotation, vector};

use super::{Model, Part};

/// How tall a model stands in a scene, in metres.
const HEIGHT_M: f32 = 1.8;
/// The most that it may measure along the ground, so that a long, low animal still fits.
const LENGTH_M: f32 = 3.6;

impl Model {
    /// Its head, neck, spine, eyes and facing, with whatever `overrides` chooses.
    pub fn head_rig(&self, overrides: &RigOverrides) -> Result<HeadRig, DetectError> {
        HeadRig::detect_with(&self.skeleton, &self.hints(), overrides)
    }

    /// The transform from model space that stands it on the origin, 1.8 m tall, facing +Z.
    pub fn placement(&self) -> Transform {
        let overrides = RigOverrides::default();
        self.placement_with(self.head_rig(&overrides).ok().as_ref(), &overrides)
    }

    /// As [`Model::placement`], by the `rig` that was found, or with none by what `overrides` chooses.
    pub fn placement_with(&self, rig: Option<&HeadRig>, overrides: &RigOverrides) -> Transform {
        let Some(rig) = rig else {
            let facing = overrides.facing.or(self.usual_facing).map_or(Vec3::z(), Vec3::from);
            return self.placement_facing(facing, overrides.up.map_or(Vec3::y(), Vec3::from), None);
        };
        let trunk = rig.turned()[0];
        let trunk = self.skeleton.rest_pose().model_matrix(&self.skeleton, trunk).column(3).xyz();
        self.placement_facing(rig.facing(), rig.up(), Some(trunk))
    }

    /// `over` is a point of the body's trunk, in model space.
    fn placement_facing(&self, facing: Vec3, up: Vec3, over: Option<Vec3>) -> Transform {
        let turn = rotation::face(facing, up).inverse();
        let turned = turn.to_homogeneous();
        let nodes: Vec<_> = self.rest_matrices().iter().map(|node| turned * node).collect();
        let bounds = self.bounds_at(&nodes);
        let size = bounds.size();
        let scale = (HEIGHT_M / size.y).min(LENGTH_M / size.x.max(size.z));
        let scale = if scale.is_normal() { scale } else { 1.0 };
        // Clips are made about the file's origin, so keep that unless the body is far from it.
        let trunk = over.map_or((bounds.min + bounds.max) / 2.0, |point| turn * point);
        let is_near = trunk.x.abs() < 0.1 * size.y && trunk.z.abs() < 0.25 * size.y.max(size.z);
        let centre = if is_near { Vec3::zeros() } else { trunk };
        let foot = Vec3::new(centre.x, bounds.min.y, centre.z);
        Transform { translation: -foot * scale, rotation: turn, scale: Vec3::repeat(scale) }
    }

    /// All that the model knows beyond its skeleton.
    pub fn hints(&self) -> RigHints {
        let mut hints = RigHints::default();
        for (bone, node) in &self.humanoid {
            hints.set_humanoid_bone(bone, *node);
        }
        if let Some(facing) = self.usual_facing {
            hints.set_usual_facing(facing);
        }
        self.hint_bind_pose(&mut hints);
        self.hint_surface(&mut hints);
        hints
    }

    /// Each skin may have a space of its own. A joint that two share brings one into the other's.
    fn hint_bind_pose(&self, hints: &mut RigHints) {
        let mut skins: Vec<_> = self.skins.iter().collect();
        skins.sort_by_key(|skin| std::cmp::Reverse(skin.joints.len()));
        let mut known: Vec<Option<Mat4>> = vec![None; self.skeleton.len()];
        for (rank, skin) in skins.into_iter().enumerate() {
            let joints = || skin.joints.iter().copied().zip(&skin.inverse_bind);
            let shared = joints().find_map(|(joint, own)| Some((own, known[joint]?)));
            let bridge = shared.and_then(|(own, first)| Some(own.try_inverse()? * first));
            let Some(bridge) = bridge.or((rank == 0).then(Mat4::identity)) else { continue };
            for (joint, own) in joints() {
                hints.set_inverse_bind(joint, *known[joint].get_or_insert(own * bridge));
            }
        }
    }

    fn hint_surface(&self, hints: &mut RigHints) {
        let (nodes, carriers) = (self.rest_matrices(), self.carriers());
        for part in &self.parts {
            let posed = self.posed_positions(part, &nodes);
            let areas = vertex_areas(part, &posed);
            let Some(skin) = part.skin.map(|skin| &self.skins[skin]) else {
                let carrier = carriers[part.node];
                let Some(to_local) = nodes[carrier].try_inverse() else { continue };
                for (point, area) in posed.iter().zip(areas) {
                    hints.add_skin_weight(carrier, area, (to_local * point.push(1.0)).xyz());
                }
                continue;
            };
            for (vertex, area) in areas.into_iter().enumerate() {
                let point = Vec3::from(part.positions[vertex]).push(1.0);
                let joints = part.joints[vertex].map(usize::from);
                for (joint, weight) in joints.into_iter().zip(part.weights[vertex]) {
                    let local = (skin.inverse_bind[joint] * point).xyz();
                    hints.add_skin_weight(skin.joints[joint], area * weight, local);
                }
            }
        }
    }

    /// For each node, the joint that its rigid mesh counts toward. A helmet belongs to the bone
    /// that it hangs from; in a figure of loose blocks, each block is a joint itself.
    fn carriers(&self) -> Vec<usize> {
        let skeleton = &self.skeleton;
        let mut is_bone = vec![false; skeleton.len()];
        let skinned = self.skins.iter().flat_map(|skin| skin.joints.iter().copied());
        skinned.chain(self.humanoid.iter().map(|bone| bone.1)).for_each(|j| is_bone[j] = true);
        let mut moves = vec![false; skeleton.len()];
        self.clips.iter().flat_map(|clip| clip.channels()).for_each(|c| moves[c.joint()] = true);

        let mut bones: Vec<Option<usize>> = vec![None; skeleton.len()];
        for &node in skeleton.order() {
            let inherited = skeleton.parent(node).and_then(|parent| bones[parent]);
            bones[node] = if is_bone[node] { Some(node) } else { inherited };
        }
        let pivot = |node: usize| {
            let is_bare = !moves[node] && skeleton.children(node).is_empty();
            let is_only = |&parent: &usize| skeleton.children(parent).len() == 1;
            let is_unnamed = skeleton.name(node).is_empty();
            skeleton.parent(node).filter(|p| is_bare && (is_only(p) || is_unnamed && moves[*p]))
        };
        (0..skeleton.len()).map(|node| bones[node].or(pivot(node)).unwrap_or(node)).collect()
    }
}

/// The area of the triangles around each vertex.
fn vertex_areas(part: &Part, posed: &[Vec3]) -> Vec<f32> {
    let mut areas = vec![0.0; posed.len()];
    for triangle in part.indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| posed[index as usize]);
        let area = vector::length((b - a).cross(&(c - a))) / 6.0;
        triangle.iter().for_each(|&index| areas[index as usize] += area);
    }
    areas
}
