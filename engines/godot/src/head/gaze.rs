//! A head that has been found: its state, and the bones and blend shapes that it moves.

use std::sync::Arc;

use godot::classes::{MeshInstance3D, Skeleton3D};
use godot::prelude::*;
use rig_head::{DriverState, HeadDriver, PuppetRig, Skipped, Target, Transform};

use super::outline::Outline;
use crate::convert::{quaternion, transform};
use crate::link::Link;

pub(super) struct Gaze {
    pub(super) driver: HeadDriver,
    /// Where it looked from at the last step, and along what.
    pub(super) sight: Option<[Vector3; 2]>,
    /// The latest frame, and the head as it began.
    begun: Option<(u64, DriverState)>,
    /// The index of the joint that holds the bones, if there is one, and its transform.
    holder: (usize, Transform),
    model_in_skeleton: Transform3D,
    /// One for each of [`PuppetRig::morph_targets`].
    shapes: Vec<BlendShape>,
}

struct BlendShape {
    mesh: Link,
    index: i32,
}

impl BlendShape {
    fn mesh(&self) -> Option<Gd<MeshInstance3D>> {
        self.mesh.get::<MeshInstance3D>().filter(|it| self.index < it.get_blend_shape_count())
    }

    fn weight(&self) -> f32 {
        self.mesh().map_or(0.0, |mesh| mesh.get_blend_shape_value(self.index))
    }

    fn show(&self, weight: f32) {
        if let Some(mut mesh) =
            self.mesh().filter(|it| it.get_blend_shape_value(self.index) != weight)
        {
            mesh.set_blend_shape_value(self.index, weight);
        }
    }
}

impl Gaze {
    pub(super) fn new(outline: &Outline, rig: Arc<PuppetRig>, seed: u32) -> Self {
        let shapes = rig.morph_targets().iter().map(|&(node, target)| BlendShape {
            mesh: Link::to(outline.meshes.get(node)),
            index: target as i32,
        });
        Self {
            sight: None,
            begun: None,
            holder: (outline.bones.get_bone_count() as usize, transform(outline.holder)),
            model_in_skeleton: outline.holder.affine_inverse(),
            shapes: shapes.collect(),
            driver: HeadDriver::new(rig, seed),
        }
    }

    /// A skeleton may be updated more than once in a frame, before its clips and after. Each time
    /// starts from the same state, so the last one counts.
    pub(super) fn begin(&mut self, frame: u64) {
        match &mut self.begun {
            Some((begun, state)) if *begun == frame => self.driver.restore(state),
            Some((begun, state)) => {
                *begun = frame;
                self.driver.save(state);
            }
            None => self.begun = Some((frame, self.driver.state())),
        }
    }

    /// Reads the animated bones, and writes the turned ones.
    pub(super) fn turn(
        &mut self,
        bones: &mut Gd<Skeleton3D>,
        target: Target,
        dt: f32,
    ) -> Option<Skipped> {
        let Self { driver, shapes, holder: (holder, held), .. } = self;
        let (skeleton, rig) = (&mut **bones, driver.rig().clone());
        driver.read(
            rig.joints()
                .iter()
                .map(|&joint| if joint == *holder { *held } else { pose(skeleton, joint as i32) }),
        );
        driver.read_weights(shapes.iter().map(BlendShape::weight));
        driver.set_body(transform(
            skeleton.get_global_transform_interpolated() * self.model_in_skeleton,
        ));
        driver.look_at(target);
        let turn = driver.step(dt);
        self.sight = Some([turn.eye_xyz(), turn.gaze_xyz()].map(Vector3::from_array));
        for ((&bone, turned), animated) in
            rig.joints().iter().zip(driver.turned()).zip(driver.unturned())
        {
            skeleton.set_bone_pose_rotation(bone as i32, quaternion(turned.rotation_xyzw()));
            if turned.translation != animated.translation {
                skeleton.set_bone_pose_position(
                    bone as i32,
                    Vector3::from_array(turned.translation_xyz()),
                );
            }
        }
        driver.skipped()
    }

    pub(super) fn has_shapes(&self) -> bool {
        !self.shapes.is_empty()
    }

    pub(super) fn show_face(&mut self, influence: f32) {
        self.driver.set_face_weight(influence);
        self.shapes.iter().zip(self.driver.weights()).for_each(|(shape, it)| shape.show(it));
    }

    /// Godot takes back a modifier's bones, but would leave the eyes shut.
    pub(super) fn give_back(&mut self) {
        self.driver.read_weights(self.shapes.iter().map(BlendShape::weight));
        self.show_face(0.0);
    }
}

fn pose(skeleton: &Skeleton3D, bone: i32) -> Transform {
    let Quaternion { x, y, z, w } = skeleton.get_bone_pose_rotation(bone);
    let (position, scale) =
        (skeleton.get_bone_pose_position(bone), skeleton.get_bone_pose_scale(bone));
    Transform::from_arrays(position.to_array(), [x, y, z, w], scale.to_array())
}
