//! A head that has been found: its state, and the bones and blend shapes that it moves.

use std::sync::Arc;

use godot::classes::{MeshInstance3D, Skeleton3D};
use godot::prelude::*;
use rig_head::{
    Face, Head, HeadConfig, Puppet, PuppetRig, SharedWeight, Skipped, Target, Transform,
};

use super::outline::Outline;
use crate::convert::{quaternion, transform};
use crate::link::Link;

pub(super) struct Gaze {
    pub(super) rig: Arc<PuppetRig>,
    pub(super) puppet: Puppet,
    /// Where it looked from at the last step, and along what.
    pub(super) sight: Option<[Vector3; 2]>,
    /// The latest frame, and the head as it began.
    begun: Option<(u64, Head)>,
    /// The index of the joint that holds the bones, if there is one, and its transform.
    holder: (usize, Transform),
    model_in_skeleton: Transform3D,
    /// One for each of [`Face::morph_weights`].
    shapes: Vec<BlendShape>,
}

struct BlendShape {
    mesh: Link,
    index: i32,
    weight: SharedWeight,
}

impl BlendShape {
    fn show(&mut self, ours: f32) {
        let mesh = self.mesh.get::<MeshInstance3D>();
        let Some(mut mesh) = mesh.filter(|it| self.index < it.get_blend_shape_count()) else {
            return;
        };
        let found = mesh.get_blend_shape_value(self.index);
        let shown = self.weight.show(found, ours);
        if shown != found {
            mesh.set_blend_shape_value(self.index, shown);
        }
    }
}

impl Gaze {
    pub(super) fn new(outline: &Outline, rig: Arc<PuppetRig>, seed: u32) -> Self {
        let shapes = Face::default().morph_weights(rig.rig()).map(|(morph, _)| BlendShape {
            mesh: Link::to(outline.meshes.get(morph.node)),
            index: morph.target as i32,
            weight: SharedWeight::default(),
        });
        Self {
            puppet: Puppet::new(&rig, seed),
            sight: None,
            begun: None,
            holder: (outline.bones.get_bone_count() as usize, transform(outline.holder)),
            model_in_skeleton: outline.holder.affine_inverse(),
            shapes: shapes.collect(),
            rig,
        }
    }

    /// A skeleton may be updated more than once in a frame, before its clips and after. Each time
    /// starts from the same state, so the last one counts.
    pub(super) fn begin(&mut self, frame: u64) {
        match self.begun {
            Some((begun, head)) if begun == frame => self.puppet.head = head,
            _ => self.begun = Some((frame, self.puppet.head)),
        }
    }

    /// Reads the animated bones, and writes the turned ones.
    pub(super) fn turn(
        &mut self,
        bones: &mut Gd<Skeleton3D>,
        config: &HeadConfig,
        target: Target,
        dt: f32,
    ) -> Option<Skipped> {
        let Self { rig, puppet, holder: (holder, held), .. } = self;
        let skeleton = &mut **bones;
        puppet.read(
            rig.joints()
                .iter()
                .map(|&joint| if joint == *holder { *held } else { pose(skeleton, joint as i32) }),
        );
        puppet.body =
            transform(skeleton.get_global_transform_interpolated() * self.model_in_skeleton);
        puppet.target = target;
        let turn = puppet.step(config, rig, dt);
        for ((&bone, turned), animated) in
            rig.joints().iter().zip(puppet.turned()).zip(puppet.unturned())
        {
            skeleton.set_bone_pose_rotation(bone as i32, quaternion(turned.rotation_xyzw()));
            if turned.translation != animated.translation {
                skeleton.set_bone_pose_position(
                    bone as i32,
                    Vector3::from_array(turned.translation_xyz()),
                );
            }
        }
        self.sight = Some([turn.eye_xyz(), turn.gaze_xyz()].map(Vector3::from_array));
        turn.skipped()
    }

    pub(super) fn has_shapes(&self) -> bool {
        !self.shapes.is_empty()
    }

    pub(super) fn show_face(&mut self, config: &HeadConfig, influence: f32) {
        let weights = self.puppet.head.face(config).morph_weights(self.rig.rig());
        self.shapes.iter_mut().zip(weights).for_each(|(shape, (_, it))| shape.show(it * influence));
    }

    /// Godot takes back a modifier's bones, but would leave the eyes shut.
    pub(super) fn give_back(&mut self) {
        self.shapes.iter_mut().for_each(|shape| shape.show(0.0));
    }
}

fn pose(skeleton: &Skeleton3D, bone: i32) -> Transform {
    let Quaternion { x, y, z, w } = skeleton.get_bone_pose_rotation(bone);
    let (position, scale) =
        (skeleton.get_bone_pose_position(bone), skeleton.get_bone_pose_scale(bone));
    Transform::from_arrays(position.to_array(), [x, y, z, w], scale.to_array())
}
