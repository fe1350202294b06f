//! Skeletons from an outline.
//!
//! A line is `name x y z`, indented under its parent, with the joint's place in model space for a
//! character that faces +Z. `{Left/Right}` in a name makes the joint twice, mirrored in X. A last
//! word of `spine`, `neck`, `head` or `eye` says what the joint should be found to be.
//!
//! After a `|`, `skin x y z r` gives the joint a ball of skin at that place with that radius, and
//! `mesh x y z r` makes it a node with a rigid ball. Where any joint has skin, all others are bones.
//! With `skin_box` or `mesh_box`, the ball is a cube.

use fastrand::Rng;
use rig_head::rig_anim::{Joint, Skeleton};
use rig_head::rig_math::{Mat4, Quat, Vec3, rotation};
use rig_head::{HeadRig, RigHints, RigOverrides, Transform};

#[derive(Clone)]
pub(crate) struct Node {
    pub name: String,
    pub parent: Option<usize>,
    pub at: Vec3,
    pub role: String,
    pub ball: Option<Ball>,
}

#[derive(Clone, Copy)]
pub(crate) struct Ball {
    is_rigid: bool,
    is_box: bool,
    centre: Vec3,
    radius: f32,
}

impl Ball {
    /// The corners and faces of an octahedron or a cube, on a joint that is `at` a place.
    fn triangles(self, at: Vec3) -> (Vec<[f32; 3]>, &'static [u32]) {
        const OCTAHEDRON: [u32; 24] =
            [0, 1, 2, 1, 3, 2, 3, 4, 2, 4, 0, 2, 1, 0, 5, 3, 1, 5, 4, 3, 5, 0, 4, 5];
        const CUBE: [u32; 36] = [
            0, 3, 1, 0, 2, 3, 5, 6, 4, 5, 7, 6, 0, 5, 4, 0, 1, 5, 3, 6, 7, 3, 2, 6, 0, 6, 2, 0, 4,
            6, 3, 5, 1, 3, 7, 5,
        ];
        let centre = if self.is_rigid { self.centre - at } else { self.centre };
        let sign = |is_low: bool| if is_low { -self.radius } else { self.radius };
        let of_cube =
            |i: usize| (centre + Vec3::from([1, 2, 4].map(|bit| sign(i & bit == 0)))).into();
        let of_ball = |i: usize| (centre + Vec3::ith(i % 3, sign(i >= 3))).into();
        match self.is_box {
            true => ((0..8).map(of_cube).collect(), &CUBE),
            false => ((0..6).map(of_ball).collect(), &OCTAHEDRON),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Figure(pub Vec<Node>);

impl Figure {
    pub(crate) fn parse(outline: &str) -> Self {
        let mut nodes = Vec::new();
        // The joints of the open line at each depth: left and right, or the same one twice.
        let mut open: Vec<[usize; 2]> = Vec::new();
        for line in outline.lines().filter(|line| !line.is_empty()) {
            open.truncate(line.len() - line.trim_start().len());
            let (line, ball) = line.split_once('|').unwrap_or((line, ""));
            let [words, ball] =
                [line, ball].map(|text| text.split_whitespace().collect::<Vec<_>>());
            let point = |words: &[&str], side: usize| {
                let at = Vec3::from_iterator(words[1..4].iter().map(|word| word.parse().unwrap()));
                Vec3::new([at.x, -at.x][side], at.y, at.z)
            };
            let parts: Vec<_> = words[0].split(['{', '/', '}']).collect();
            let first = nodes.len();
            for side in 0..if parts.len() > 1 { 2 } else { 1 } {
                let name = match parts[..] {
                    [before, left, right, after] => [before, [left, right][side], after].concat(),
                    _ => words[0].to_owned(),
                };
                nodes.push(Node {
                    name: name.replace('~', " "),
                    parent: open.last().map(|parents| parents[side]),
                    at: point(&words, side),
                    ball: ball.first().map(|&kind| Ball {
                        is_rigid: kind.starts_with("mesh"),
                        is_box: kind.ends_with("_box"),
                        centre: point(&ball, side),
                        radius: ball[4].parse().unwrap(),
                    }),
                    role: words.get(4).copied().unwrap_or_default().to_owned(),
                });
            }
            open.push([first, nodes.len() - 1]);
        }
        Self(nodes)
    }

    pub(crate) fn unnamed(mut self) -> Self {
        self.0.iter_mut().for_each(|node| node.name.clear());
        self
    }

    /// Turns it to face -Z.
    pub(crate) fn turn_round(&mut self) {
        let half_turn = Vec3::new(-1.0, 1.0, -1.0);
        for Node { at, ball, .. } in &mut self.0 {
            at.component_mul_assign(&half_turn);
            ball.iter_mut().for_each(|ball| ball.centre.component_mul_assign(&half_turn));
        }
    }

    pub(crate) fn shuffled(&self, rng: &mut Rng) -> Self {
        let mut places: Vec<usize> = (0..self.0.len()).collect();
        rng.shuffle(&mut places);
        let mut nodes = self.0.clone();
        for (node, &place) in self.0.iter().zip(&places) {
            nodes[place] = Node { parent: node.parent.map(|p| places[p]), ..node.clone() };
        }
        Self(nodes)
    }

    pub(crate) fn find(&self, name: &str) -> usize {
        self.0.iter().position(|node| node.name == name).unwrap()
    }

    /// The joints with `role`, by index.
    pub(crate) fn all(&self, role: &str) -> Vec<usize> {
        (0..self.0.len()).filter(|&joint| self.0[joint].role == role).collect()
    }

    /// The skeleton, with every joint's axes those of model space.
    pub(crate) fn skeleton(&self) -> Skeleton {
        self.placed(Transform::IDENTITY, Quat::identity)
    }

    /// The hints that an engine would build from the balls.
    pub(crate) fn hints(&self) -> RigHints {
        let mut meshes = RigHints::builder(&self.skeleton());
        let is_skinned = self.0.iter().any(|node| node.ball.is_some_and(|ball| !ball.is_rigid));
        let is_bone =
            |&joint: &usize| is_skinned && self.0[joint].ball.is_none_or(|ball| !ball.is_rigid);
        let bones: Vec<usize> = (0..self.0.len()).filter(is_bone).collect();
        let skin =
            meshes.add_skin(&bones, bones.iter().map(|&j| Mat4::new_translation(&-self.0[j].at)));
        for (joint, node) in self.0.iter().enumerate() {
            let Some(ball) = node.ball else { continue };
            let (corners, faces) = ball.triangles(node.at);
            match bones.binary_search(&joint) {
                Ok(place) => meshes.add_skinned_mesh(
                    skin,
                    &corners,
                    faces,
                    &[[place as u16; 4]; 8],
                    &[[0.25; 4]; 8],
                ),
                Err(_) => meshes.add_rigid_mesh(joint, &corners, faces),
            }
        }
        meshes.build()
    }

    /// The rig that is found with those hints.
    pub(crate) fn rig(&self) -> HeadRig {
        HeadRig::detect_with(&self.skeleton(), &self.hints(), &RigOverrides::default()).unwrap()
    }

    /// The skeleton under one more joint, `root`. Each joint's axes come from `axes`.
    pub(crate) fn placed(&self, root: Transform, mut axes: impl FnMut() -> Quat) -> Skeleton {
        let turns: Vec<Quat> = self.0.iter().map(|_| axes()).collect();
        let joint = |(node, &turn): (&Node, &Quat)| {
            let (origin, undo) = node.parent.map_or((Vec3::zeros(), Quat::identity()), |parent| {
                (self.0[parent].at, turns[parent].inverse())
            });
            let rest = Transform::from_translation(undo * (node.at - origin));
            Joint::new(
                &node.name,
                node.parent.or(Some(turns.len())),
                rest.with_rotation(undo * turn),
            )
        };
        let joints = self.0.iter().zip(&turns).map(joint);
        Skeleton::new(joints.chain([Joint::new("", None, root)])).unwrap()
    }
}

pub(crate) fn random_rotation(rng: &mut Rng) -> Quat {
    rotation::from_xyzw([(); 4].map(|()| rng.f32() - 0.5))
}

/// Where the face points at rest, in model space.
pub(crate) fn face(skeleton: &Skeleton, rig: &HeadRig) -> Vec3 {
    let head = skeleton.rest_pose().model_matrix(skeleton, rig.head());
    (head * rig.forward_local().push(0.0)).xyz().normalize()
}

pub(crate) fn sorted(joints: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut joints: Vec<_> = joints.collect();
    joints.sort_unstable();
    joints
}

/// Whether two directions are within about half a degree.
pub(crate) fn agree(a: Vec3, b: Vec3) -> bool {
    (a.normalize() - b.normalize()).norm() < 0.01
}
