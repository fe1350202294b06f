//! A rig in the form that the solver reads.
//!
//! The solver knows only rotations and one positive scale a joint. [`unmirror`] folds a joint's
//! negative scales into its rotation, and the *chest frame* and *face frame* (+Z ahead, +Y up) hide
//! whatever axes the rig's author chose.

use rig_math::{Mat4, Quat, Transform, Vec3, rotation, vector};
use tinyvec::ArrayVec;

use super::{Expression, EyeDrive, EyeRange, HeadRig, LookAt, RigBuilder, RigError, Role};

/// A joint between the root and the head.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link {
    pub(crate) index: usize,
    /// Its place in the results, unless it is passive.
    pub(crate) slot: Option<usize>,
    /// How much of the spine's and of the neck's share has been turned, this joint included.
    pub(crate) turned: [f32; 2],
    /// Its unmirrored rest rotation.
    pub(crate) rest: Quat,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Eye {
    pub(crate) index: usize,
    /// The rotation of the eye's parent in the face frame, and the eye's own at rest.
    pub(crate) parent_in_face: Quat,
    pub(crate) rest: Quat,
    /// From the eye point to this eye, in the face frame, for a head of scale 1.
    pub(crate) offset: Vec3,
    pub(crate) map: Option<EyeMap>,
}

/// A spine or neck joint that may turn only so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LinkLimit {
    /// Its position among the links.
    pub(crate) position: usize,
    /// Its own part of the spine's and of the neck's share.
    pub(crate) part: [f32; 2],
    pub(crate) angle: f32,
}

/// One eye's ranges, toward each of the character's sides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EyeMap {
    pub(crate) left: EyeRange,
    pub(crate) right: EyeRange,
    pub(crate) up: EyeRange,
    pub(crate) down: EyeRange,
}

impl EyeMap {
    pub(crate) fn new(look_at: LookAt, is_left: bool) -> Self {
        let LookAt { drive, inner, outer, up, down } = look_at;
        let ranges = if is_left { [outer, inner, up, down] } else { [inner, outer, up, down] };
        let turns = f32::from(drive == EyeDrive::Bones);
        let [left, right, up, down] = ranges.map(|it| EyeRange::new(it.input, it.output * turns));
        Self { left, right, up, down }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub(crate) links: ArrayVec<[Link; HeadRig::MAX_JOINTS]>,
    pub(crate) eyes: ArrayVec<[Eye; HeadRig::MAX_EYES]>,
    pub(crate) turned: ArrayVec<[usize; HeadRig::MAX_TURNED]>,
    pub(crate) limits: ArrayVec<[LinkLimit; HeadRig::MAX_TURNED]>,
    pub(crate) head_limit: Option<f32>,
    /// Whether anything moves the eyes; whether it is morph targets; and whether the author gave
    /// them ranges.
    pub(crate) has_eyes: bool,
    pub(crate) looks_by_morphs: bool,
    pub(crate) has_eye_ranges: bool,
    /// Whether there is a morph target that shuts both eyes, and one that plays as they look down.
    pub(crate) blinks_both: bool,
    pub(crate) droops_by_morphs: bool,
    /// The part of a small gaze that the eyes are seen to take, and the gaze at which they stop.
    pub(crate) eye_gain: f32,
    pub(crate) eye_stop: f32,
    /// The position in `links` of the first joint that turns.
    pub(crate) first_turned: usize,
    /// The position in `links` of the chest's child.
    pub(crate) above_chest: usize,
    /// The least length of a pose.
    pub(crate) pose_len: usize,
    pub(crate) facing: Vec3,
    pub(crate) up: Vec3,
    /// The frame of those two.
    pub(crate) upright: Quat,
    pub(crate) origin: Vec3,
    /// The way that is up at rest, in the space of the first turned joint's parent.
    pub(crate) hips_up: Vec3,
    /// From the model's origin to the eye point, at rest.
    pub(crate) eye_at_rest: Vec3,
    /// The square of the eyes' height over the origin.
    pub(crate) height_squared: f32,
    /// Where the first spine joint rests, or the chest if there is none.
    pub(crate) waist_at_rest: Vec3,
    pub(crate) forward_local: Vec3,
    pub(crate) up_local: Vec3,
    pub(crate) eye_point_local: Vec3,
    /// The chest frame in the chest joint's space.
    pub(crate) chest: Quat,
    pub(crate) chest_inverse: Quat,
    /// The face frame in the head joint's space.
    pub(crate) face: Quat,
    pub(crate) face_inverse: Quat,
    /// From the head joint to the eye point, in the face frame, for a head of scale 1.
    pub(crate) eye: Vec3,
    /// How far that is above the head joint, for a chest of scale 1.
    pub(crate) eye_rise: f32,
    /// From the chest joint to the resting head joint, in the chest frame, for a chest of scale 1.
    pub(crate) head_at_rest: Vec3,
    /// The length of `eye`, and how far the head joint moves for each radian of the spine's and of
    /// the neck's turn, all for a chest of scale 1.
    pub(crate) levers: [f32; 3],
    /// The axis that tips the chin down, in the space of the chest's child at rest.
    pub(crate) nod_axis: Vec3,
}

/// The half turn that has the same effect as the signs of `scale`, apart from an overall sign,
/// which commutes with every rotation and so can be ignored.
pub(crate) fn unmirror(scale: Vec3) -> Quat {
    let [x, y, z] = [scale.x < 0.0, scale.y < 0.0, scale.z < 0.0];
    let odd = [x != y && x != z, y != x && y != z, z != x && z != y, x == y && y == z];
    Quat::new_unchecked(odd.map(f32::from).into())
}

/// The one scale that stands for three.
pub(crate) fn mean_scale(scale: Vec3) -> f32 {
    (scale.x.abs() + scale.y.abs() + scale.z.abs()) / 3.0
}

/// A joint in model space: exactly, and as the solver sees it.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    pub(crate) matrix: Mat4,
    pub(crate) rotation: Quat,
    pub(crate) scale: f32,
}

impl Placed {
    pub(crate) fn root() -> Self {
        Self { matrix: Mat4::identity(), rotation: Quat::identity(), scale: 1.0 }
    }

    pub(crate) fn child(&self, local: &Transform) -> Self {
        Self {
            matrix: self.matrix * local.matrix(),
            rotation: self.rotation * local.rotation * unmirror(local.scale),
            scale: self.scale * mean_scale(local.scale),
        }
    }

    pub(crate) fn position(&self) -> Vec3 {
        self.matrix.column(3).xyz()
    }

    pub(crate) fn vector(&self, local: Vec3) -> Vec3 {
        self.matrix.fixed_view::<3, 3>(0, 0) * local
    }

    /// The unit direction in this joint's space that [`Self::vector`] takes along `direction`.
    pub(crate) fn local_direction(&self, direction: Vec3) -> Option<Vec3> {
        let [x, y, z] = [0, 1, 2].map(|axis| self.matrix.column(axis).xyz() / self.scale);
        let adjugate = [y.cross(&z), z.cross(&x), x.cross(&y)];
        let sign = 1.0f32.copysign(adjugate[0].dot(&x));
        vector::try_normalize(Vec3::from(adjugate.map(|row| row.dot(&direction))) * sign)
    }
}

impl Layout {
    pub(super) fn new(parts: &RigBuilder) -> Result<Self, RigError> {
        let mut layout = Self { origin: parts.origin, ..Self::default() };
        layout.list_joints(parts);
        layout.list_face(parts);
        let up = vector::try_normalize(parts.up).ok_or(RigError::BadValue("up"))?;
        layout.facing = square_to(parts.facing, up).ok_or(RigError::BadValue("facing"))?;
        let upright = rotation::face(layout.facing, up);
        (layout.up, layout.upright) = (up, upright);

        let at_rest = |count: usize| {
            parts.joints[..count].iter().fold(Placed::root(), |at, joint| at.child(&joint.rest))
        };
        let (chest, head) = (at_rest(layout.above_chest), at_rest(parts.joints.len()));
        layout.chest = normalized(chest.rotation.inverse() * upright);
        layout.hips_up = at_rest(layout.first_turned).rotation.inverse() * up;
        layout.head_at_rest =
            upright.inverse() * (head.position() - chest.position()) / chest.scale;
        layout.place_face(parts, &head, up).ok_or(RigError::BadValue("face"))?;
        layout.eye_at_rest = head.position() + head.vector(layout.eye_point_local);
        layout.height_squared = (layout.eye_at_rest - parts.origin).norm_squared();
        layout.waist_at_rest = at_rest(layout.above_chest.min(layout.first_turned + 1)).position();
        (layout.chest_inverse, layout.face_inverse) =
            (layout.chest.inverse(), layout.face.inverse());

        layout.eye_rise = layout.eye.y * head.scale / chest.scale;
        layout.levers[0] = vector::length(layout.eye) * head.scale / chest.scale;
        for (count, link) in (1..parts.joints.len()).zip(layout.links) {
            let bone = at_rest(count + 1).position() - at_rest(count).position();
            let length = vector::length(bone) / chest.scale;
            layout.levers[1] += link.turned[0] * length;
            layout.levers[2] += link.turned[1] * length;
        }
        let neck = at_rest(layout.above_chest + 1).rotation;
        let unmirrored = unmirror(parts.joints[layout.above_chest].rest.scale);
        layout.nod_axis = unmirrored * (neck.inverse() * (upright * Vec3::x()));

        let sizes = [layout.eye, layout.head_at_rest, layout.levers.into()];
        let finite = sizes.into_iter().chain(layout.eyes.iter().map(|eye| eye.offset));
        if finite.into_iter().all(vector::is_finite) {
            Ok(layout)
        } else {
            Err(RigError::BadValue("size"))
        }
    }

    /// Whether an expression's morph targets play. Nothing is done twice: single eyes do not blink
    /// where both can, and beside eye joints only the lids look, unless the author has said that
    /// joints do it all.
    pub(crate) fn plays(&self, expression: Expression) -> bool {
        match expression {
            Expression::Blink => true,
            Expression::BlinkLeft | Expression::BlinkRight => !self.blinks_both,
            look => self.looks_by_morphs || look.is_vertical() && !self.has_eye_ranges,
        }
    }

    fn list_joints(&mut self, parts: &RigBuilder) {
        let count = |role| parts.joints.iter().filter(|joint| joint.role == role).count() as f32;
        let mut turned = [0.0; 2];
        for (position, joint) in parts.joints.iter().enumerate() {
            let part = [Role::Spine, Role::Neck]
                .map(|role| if joint.role == role { joint.weight / count(role) } else { 0.0 });
            turned = [turned[0] + part[0], turned[1] + part[1]];
            match (parts.limit_of(joint.index), joint.role) {
                (limit, Role::Head) => self.head_limit = limit,
                (None, _) | (_, Role::Passive) => {}
                (Some(angle), _) => self.limits.push(LinkLimit { position, part, angle }),
            }
            let slot = (joint.role != Role::Passive).then_some(self.turned.len());
            self.turned.extend(slot.map(|_| joint.index));
            let rest = normalized(joint.rest.rotation) * unmirror(joint.rest.scale);
            self.links.push(Link { index: joint.index, slot, turned, rest });
        }
        self.turned.extend(parts.eyes.iter().map(|eye| eye.index));
        let first = |least| parts.joints.iter().position(|joint| joint.role >= least).unwrap_or(0);
        (self.first_turned, self.above_chest) = (first(Role::Spine), first(Role::Neck));
        let indices = parts.joints.iter().map(|joint| joint.index).chain(self.turned);
        self.pose_len = indices.max().unwrap_or(0).saturating_add(1);
    }

    fn list_face(&mut self, parts: &RigBuilder) {
        let drive = parts.look_at.map(|look_at| look_at.drive);
        let joints_turn = !parts.eyes.is_empty() && drive != Some(EyeDrive::Expressions);
        self.looks_by_morphs =
            !joints_turn && parts.morphs.iter().any(|it| !it.expression.is_blink());
        self.has_eye_ranges = drive.is_some();
        self.has_eyes = !parts.eyes.is_empty() || self.looks_by_morphs || self.has_eye_ranges;
        let has = |expression| parts.morphs.iter().any(|it| it.expression == expression);
        self.blinks_both = has(Expression::Blink);
        self.droops_by_morphs = has(Expression::LookDown) && self.plays(Expression::LookDown);
        let [gain, stop] = parts.look_at.map_or([1.0, f32::MAX], LookAt::gain_and_stop);
        self.eye_gain = if joints_turn || self.looks_by_morphs { gain } else { 0.0 };
        self.eye_stop = stop;
    }

    fn place_face(&mut self, parts: &RigBuilder, head: &Placed, up: Vec3) -> Option<()> {
        let [forward, up] = match parts.face_local {
            Some(axes) => axes,
            None => [head.local_direction(self.facing)?, head.local_direction(up)?],
        };
        self.forward_local = vector::try_normalize(forward)?;
        let forward = vector::try_normalize(head.vector(self.forward_local))?;
        let up = square_to(head.vector(up), forward)?;
        self.up_local = head.local_direction(up)?;
        let face = rotation::face(forward, up);
        self.face = normalized(head.rotation.inverse() * face);

        let in_face = |local: Vec3| face.inverse() * head.vector(local) / head.scale;
        let eyes = parts.eyes.iter().map(|eye| (eye.parent_in_head * eye.rest).translation);
        let middle = eyes.clone().sum::<Vec3>() / parts.eyes.len().max(1) as f32;
        self.eye_point_local = parts.eye_point_local.unwrap_or(middle);
        self.eye = in_face(self.eye_point_local);
        for (eye, position) in parts.eyes.iter().zip(eyes) {
            let parent = eye.parent_in_head.rotation * unmirror(eye.parent_in_head.scale);
            self.eyes.push(Eye {
                index: eye.index,
                parent_in_face: normalized(self.face.inverse() * parent),
                rest: normalized(eye.rest.rotation),
                offset: in_face(position - self.eye_point_local),
                map: parts
                    .look_at
                    .map(|look| EyeMap::new(look, in_face(position - middle).x > 0.0)),
            });
        }
        Some(())
    }
}

/// `direction` made square to the unit vector `axis`, unless they are within about 0.06°.
fn square_to(direction: Vec3, axis: Vec3) -> Option<Vec3> {
    let across = vector::reject(vector::try_normalize(direction)?, axis);
    vector::try_normalize(across).filter(|_| vector::length(across) > 1e-3)
}

fn normalized(rotation: Quat) -> Quat {
    rotation::from_xyzw(rotation::to_xyzw(rotation))
}
