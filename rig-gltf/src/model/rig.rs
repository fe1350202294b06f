//! From a model to its head rig.

use rig_head::{DetectError, HeadRig, RigHints, RigOverrides};

use super::Model;

impl Model {
    /// Finds its head, neck, spine, eyes and facing, with all that the file knows.
    ///
    /// # Errors
    /// If no joint is like a head.
    pub fn head_rig(&self) -> Result<HeadRig, DetectError> {
        self.head_rig_with(&RigOverrides::default())
    }

    /// As [`Model::head_rig`], with the parts that a person has chosen.
    ///
    /// # Errors
    /// If no joint is like a head, or an override does not fit the skeleton.
    pub fn head_rig_with(&self, overrides: &RigOverrides) -> Result<HeadRig, DetectError> {
        HeadRig::detect_with(&self.skeleton, &self.hints(), overrides)
    }

    /// All that the model knows of its head beyond its skeleton.
    #[must_use]
    pub fn hints(&self) -> RigHints {
        let mut meshes = RigHints::builder(&self.skeleton);
        let mut skins = vec![None; self.skins.len()];
        for part in &self.parts {
            meshes.set_morphed_node(part.node);
            let Some(index) = part.skin else {
                meshes.add_rigid_mesh(part.node, &part.positions, &part.indices);
                continue;
            };
            let skin = &self.skins[index];
            let add = || meshes.add_skin(&skin.joints, skin.inverse_bind.iter().copied());
            let skin = *skins[index].get_or_insert_with(add);
            meshes.add_skinned_mesh(
                skin,
                &part.positions,
                &part.indices,
                &part.joints,
                &part.weights,
            );
        }
        let mut hints = meshes.build();
        self.unshown().for_each(|node| hints.leave_out(node));
        self.add_face_hints(&mut hints);
        hints
    }

    /// Adds what is not in the meshes to `hints`: the morph targets that blink and look, and a
    /// VRM's humanoid map, facing and eyes. It is for hints that come from an engine's own meshes.
    pub fn add_face_hints(&self, hints: &mut RigHints) {
        self.humanoid.iter().for_each(|(bone, node)| hints.set_humanoid_bone(bone, *node));
        self.morphs.iter().for_each(|&morph| hints.add_morph(morph));
        self.vetoes.iter().for_each(|&veto| hints.add_veto(veto));
        if let Some(facing) = self.usual_facing {
            hints.set_usual_facing(facing);
        }
        if let Some((node, point)) = self.eye_point {
            hints.set_eye_point(node, point);
        }
        if let Some(look_at) = self.look_at {
            hints.set_look_at(look_at);
        }
    }

    /// The roots of the trees that play no part in the scene. Some exporters list a skinned mesh
    /// there but not its skeleton, and that still counts.
    fn unshown(&self) -> impl Iterator<Item = usize> {
        let skeleton = &self.skeleton;
        let skins: std::collections::BTreeSet<_> =
            self.parts.iter().filter_map(|p| p.skin).collect();
        let joints = skins.into_iter().flat_map(|skin| &self.skins[skin].joints);
        let mut counts = vec![false; skeleton.len()];
        self.scene.iter().chain(joints).for_each(|&node| counts[node] = true);
        for &node in skeleton.order().iter().rev() {
            if let Some(parent) = skeleton.parent(node) {
                counts[parent] |= counts[node];
            }
        }
        (0..counts.len()).filter(move |&node| !counts[node] && skeleton.parent(node).is_none())
    }
}
