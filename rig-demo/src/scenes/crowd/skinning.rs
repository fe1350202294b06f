//! Joint matrices for characters that share a pose and differ only in how their heads are turned.
//!
//! Every node hangs rigidly from one turned joint or none, its *carrier*: the nearest ancestor that
//! turns, unless the rig has it as a companion. So the skeleton is walked once for the pose, and
//! each character then costs one product for each matrix it moves.

use rig_anim::{Pose, Skeleton};
use rig_head::{Bond, HeadRig};
use rig_math::{Mat4, Quat, Transform, Vec3};
use rig_render::JointMatrix;

use crate::draw::Figure;

/// A matrix into the frame of a turned joint, given by its place among them, or else model space.
#[derive(Clone, Copy, Debug)]
struct Carried {
    carrier: Option<usize>,
    matrix: JointMatrix,
}

impl Carried {
    fn in_model(&self, frames: &[JointMatrix]) -> JointMatrix {
        self.carrier.map_or(self.matrix, |carrier| frames[carrier] * self.matrix)
    }
}

#[derive(Clone, Copy, Debug)]
struct Pivot {
    /// Among the turned joints.
    place: usize,
    /// Its frame before it rotates, and the pose's own rotation.
    frame: Carried,
    animated: Quat,
}

/// The head joint in the pose.
#[derive(Clone, Copy, Debug)]
struct Head {
    place: usize,
    position: Vec3,
    from_model: JointMatrix,
}

#[derive(Debug, Default)]
pub(super) struct Skinning {
    /// Parents come first.
    pivots: Vec<Pivot>,
    head: Option<Head>,
    palette: Vec<Carried>,
    /// Working space, by node.
    carriers: Vec<Option<usize>>,
    nodes: Vec<Mat4>,
}

impl Skinning {
    /// Works out all that does not depend on the rotations of the joints that `rig` turns.
    pub(super) fn prepare(
        &mut self,
        figure: &Figure,
        skeleton: &Skeleton,
        pose: &Pose,
        rig: Option<&HeadRig>,
    ) {
        let turned = rig.map_or(&[][..], HeadRig::turned);
        self.carriers.resize(skeleton.len(), None);
        self.nodes.resize(skeleton.len(), Mat4::identity());
        self.pivots.clear();
        for &node in skeleton.order() {
            let (parent, local) = (skeleton.parent(node), pose[node]);
            let (carrier, above) =
                match rig.and_then(|rig| as_companion(rig, skeleton, pose, node)) {
                    Some(hung) => hung,
                    None => parent
                        .map_or((None, Mat4::identity()), |p| (self.carriers[p], self.nodes[p])),
                };
            (self.carriers[node], self.nodes[node]) = match turned.iter().position(|&t| t == node) {
                None => (carrier, above * local.matrix()),
                Some(place) => {
                    let matrix = above * Mat4::new_translation(&local.translation);
                    let frame = Carried { carrier, matrix: matrix.into() };
                    self.pivots.push(Pivot { place, frame, animated: local.rotation });
                    (Some(place), Mat4::new_nonuniform_scaling(&local.scale))
                }
            };
        }
        let carried = |(node, matrix): (usize, Mat4)| Carried {
            carrier: self.carriers[node],
            matrix: matrix.into(),
        };
        self.palette.clear();
        self.palette.extend(figure.palette(&self.nodes).map(carried));
        self.head = rig.and_then(|rig| self.find_head(rig));
    }

    fn find_head(&self, rig: &HeadRig) -> Option<Head> {
        let place = rig.turned().iter().position(|&joint| joint == rig.head())?;
        let mut frames = Vec::new();
        self.turn(|_| None, &mut frames);
        let frame = Mat4::from(frames[place]);
        Some(Head {
            place,
            position: frame.column(3).xyz(),
            from_model: frame.try_inverse()?.into(),
        })
    }

    /// One character's palette, given the local rotation of each turned joint that is not the pose's.
    /// `frames` is working space.
    pub(super) fn palette<'a>(
        &'a self,
        rotation: impl Fn(usize) -> Option<Quat>,
        frames: &'a mut Vec<JointMatrix>,
    ) -> impl Iterator<Item = JointMatrix> {
        self.turn(rotation, frames);
        self.palette.iter().map(|carried| carried.in_model(frames))
    }

    /// What swings the pose's head about its own joint, to face as it does under `rotations`.
    pub(super) fn swing(&self, rotations: &[Quat], frames: &mut Vec<JointMatrix>) -> JointMatrix {
        let Some(head) = self.head else { return JointMatrix::IDENTITY };
        self.turn(|place| Some(rotations[place]), frames);
        let mut turned = Mat4::from(frames[head.place]);
        turned.set_column(3, &head.position.push(1.0));
        JointMatrix::from(turned) * head.from_model
    }

    /// Gives each turned joint's frame in model space.
    fn turn(&self, rotation: impl Fn(usize) -> Option<Quat>, frames: &mut Vec<JointMatrix>) {
        frames.resize(self.pivots.len(), JointMatrix::IDENTITY);
        for Pivot { place, frame, animated } in &self.pivots {
            let turn = Transform::IDENTITY.with_rotation(rotation(*place).unwrap_or(*animated));
            frames[*place] = frame.in_model(frames) * turn.matrix().into();
        }
    }
}

/// If `node` is a companion: its carrier, and its parent in that carrier's frame.
fn as_companion(
    rig: &HeadRig,
    skeleton: &Skeleton,
    pose: &Pose,
    node: usize,
) -> Option<(Option<usize>, Mat4)> {
    let (_, bond) = rig.companions().find(|companion| companion.0 == node)?;
    let parent = skeleton.parent(node).map_or(Mat4::identity(), |p| pose.model_matrix(skeleton, p));
    if bond == Bond::Stays {
        return Some((None, parent));
    }
    let head = rig.head();
    let to_frame = Mat4::new_nonuniform_scaling(&pose[head].scale)
        * pose.model_matrix(skeleton, head).try_inverse()?;
    Some((rig.turned().iter().position(|&joint| joint == head), to_frame * parent))
}
