use rig_head::{
    Face, Head, HeadConfig, HeadRig, HeadSettings, HeadTracker, Preset, RigJoint, Role, Target,
};
use rig_math::{Mat4, Quat, Transform, Vec3, rotation, scalar, vector};

pub(crate) const DT: f32 = 1.0 / 60.0;
/// Where the eyes of [`Actor::human`] are at rest.
pub(crate) const EYE: Vec3 = Vec3::new(0.0, 1.68, 0.09);

pub(crate) fn above(height: f32) -> Transform {
    Transform::from_translation([0.0, height, 0.0])
}

/// A rotation from yaw, pitch and roll in degrees.
pub(crate) fn turned(yaw: f32, pitch: f32, roll: f32) -> Quat {
    rotation::from_yaw_pitch_roll(yaw.to_radians(), pitch.to_radians(), roll.to_radians())
}

/// The unit vector `yaw` degrees to the left of +Z and `pitch` degrees up.
pub(crate) fn toward(yaw: f32, pitch: f32) -> Vec3 {
    turned(yaw, -pitch, 0.0) * Vec3::z()
}

/// The yaw and pitch of `direction`, in degrees.
pub(crate) fn angles(direction: Vec3) -> (f32, f32) {
    let level = direction.xz().norm();
    (
        scalar::atan2(direction.x, direction.z).to_degrees(),
        scalar::atan2(direction.y, level).to_degrees(),
    )
}

pub(crate) fn degrees_between(a: Vec3, b: Vec3) -> f32 {
    vector::angle_between(a.normalize(), b.normalize()).to_degrees()
}

/// A camera 3 m from the eyes, looking at them.
pub(crate) fn orbit(yaw: f32, pitch: f32) -> Target {
    Target::camera(EYE + toward(yaw, pitch) * 3.0, -toward(yaw, pitch))
}

pub(crate) fn config(change: impl FnOnce(&mut HeadSettings)) -> HeadConfig {
    let mut settings = HeadSettings::default();
    change(&mut settings);
    settings.validate().unwrap()
}

/// A turned pose, as a renderer would see it.
#[derive(Clone, Debug)]
pub(crate) struct Seen {
    pub(crate) pose: Vec<Transform>,
    pub(crate) head: Mat4,
    pub(crate) eye: Vec3,
    pub(crate) gaze: Vec3,
    pub(crate) up: Vec3,
    pub(crate) sight: Vec3,
    pub(crate) face: Face,
    pub(crate) body_turn: f32,
    pub(crate) in_front: bool,
    pub(crate) reached: bool,
}

impl Seen {
    /// The degrees by which the line of sight misses `point`.
    pub(crate) fn miss(&self, point: Vec3) -> f32 {
        degrees_between(self.gaze, point - self.eye)
    }

    /// The same for the eyes.
    pub(crate) fn sight_miss(&self, point: Vec3) -> f32 {
        degrees_between(self.sight, point - self.eye)
    }

    /// The degrees by which the head leans out of the plane of its gaze and `up`.
    pub(crate) fn roll(&self, up: Vec3) -> f32 {
        scalar::asin(self.up.dot(&up.cross(&self.gaze).normalize())).to_degrees().abs()
    }
}

/// A character whose joints are numbered from 0 at the root.
#[derive(Clone)]
pub(crate) struct Actor {
    pub(crate) rig: HeadRig,
    pub(crate) config: HeadConfig,
    pub(crate) tracker: HeadTracker,
    /// If there is one, it is stepped in place of the tracker.
    pub(crate) head: Option<Head>,
    pub(crate) pose: Vec<Transform>,
    pub(crate) body: Transform,
}

impl Actor {
    pub(crate) fn new(rig: HeadRig) -> Self {
        let pose = rig.joints().iter().map(|joint| joint.rest).collect();
        let (config, tracker) = Default::default();
        Self { rig, config, tracker, head: None, pose, body: Transform::IDENTITY }
    }

    /// Hips, two spine joints, a neck and a head.
    pub(crate) fn human() -> Self {
        let joints = [
            (Role::Passive, 1.0),
            (Role::Spine, 0.1),
            (Role::Spine, 0.15),
            (Role::Neck, 0.25),
            (Role::Head, 0.1),
        ];
        let joints =
            (0..).zip(joints).map(|(index, (role, y))| RigJoint::new(index, role, above(y)));
        Self::new(HeadRig::builder(joints).eye_point_local([0.0, 0.08, 0.09]).build().unwrap())
    }

    /// The same under the natural preset.
    pub(crate) fn natural(seed: u32) -> Self {
        Self { config: Preset::Natural.config(), head: Some(Head::new(seed)), ..Self::human() }
    }

    /// A brisk walk: the hips bob and sway, the chest twists against them, and the neck nods.
    pub(crate) fn walk(&mut self, time: f32) {
        let (step, _) = scalar::sin_cos(time * 7.0);
        let (bob, nod) = scalar::sin_cos(time * 14.0);
        self.pose[0] = above(1.0 + 0.05 * bob).with_rotation(turned(-8.0 * step, 5.0, 4.0 * step));
        self.pose[1].rotation = turned(8.0 * step, 3.0 * nod, 0.0);
        self.pose[2].rotation = turned(10.0 * step, 2.0, -2.0 * step);
        self.pose[3].rotation = turned(-9.0 * step, 8.0 * nod, 3.0 * bob);
        self.pose[4].rotation = turned(5.0 * bob, -6.0 * nod, 9.0 * step);
    }

    /// One step. It also checks the turn's own account of the head against the matrices.
    pub(crate) fn step(&mut self, target: Target, dt: f32) -> Seen {
        let turn = match &mut self.head {
            Some(head) => head.step(&self.config, &self.rig, &self.pose, self.body, target, dt),
            None => self.tracker.step(&self.config, &self.rig, &self.pose, self.body, target, dt),
        };
        assert_eq!(turn.skipped(), None);
        let mut pose = self.pose.clone();
        turn.write_to(&mut pose);
        let head = self.world(&pose, self.rig.joints().len());
        let along = |local: Vec3| (head * local.push(0.0)).xyz().normalize();
        let (gaze, up) = (along(self.rig.forward_local()), along(self.rig.up_local()));
        let eye = (head * self.rig.eye_point_local().push(1.0)).xyz();
        assert!(degrees_between(turn.gaze(), gaze) < 0.03, "{} is not {gaze}", turn.gaze());
        let size = eye.norm() + (eye - self.body.translation).norm();
        assert!((turn.eye() - eye).norm() <= 1e-3 * size, "{} is not {eye}", turn.eye());
        let (sight, face, body_turn) = (turn.sight(), turn.face(), turn.body_turn());
        let (in_front, reached) = (turn.in_front(), turn.reached());
        Seen { pose, head, eye, gaze, up, sight, face, body_turn, in_front, reached }
    }

    /// Steps at `hz` for `seconds`, with the target given by the time.
    pub(crate) fn run(
        &mut self,
        hz: f32,
        seconds: f32,
        target: impl Fn(f32) -> Target,
    ) -> Vec<Seen> {
        (0..=(hz * seconds) as u32)
            .map(|frame| self.step(target(frame as f32 / hz), 1.0 / hz))
            .collect()
    }

    /// Where the head ends up after two seconds.
    pub(crate) fn settle(&mut self, target: Target) -> Seen {
        self.run(60.0, 2.0, |_| target).pop().unwrap()
    }

    /// The world matrix of the last of the first `count` joints.
    pub(crate) fn world(&self, pose: &[Transform], count: usize) -> Mat4 {
        pose[..count].iter().fold(self.body.matrix(), |above, local| above * local.matrix())
    }
}

/// The fastest that the gaze moves, in degrees a second.
pub(crate) fn peak_speed(track: &[Seen], hz: f32) -> f32 {
    track
        .windows(2)
        .map(|pair| degrees_between(pair[0].gaze, pair[1].gaze) * hz)
        .fold(0.0, f32::max)
}

pub(crate) fn flips(track: &[Seen]) -> usize {
    track.windows(2).filter(|pair| pair[0].in_front != pair[1].in_front).count()
}

pub(crate) fn assert_inside_limits(gaze: Vec3) {
    let ((yaw, pitch), limits) = (angles(gaze), HeadSettings::default());
    assert!(yaw.abs() <= limits.max_yaw_deg + 0.01, "yaw {yaw}");
    assert!(
        (-limits.max_down_deg - 0.01..=limits.max_up_deg + 0.01).contains(&pitch),
        "pitch {pitch}"
    );
}

/// Uniform in -`size`..`size`.
pub(crate) fn spread(rng: &mut fastrand::Rng, size: f32) -> f32 {
    (rng.f32() * 2.0 - 1.0) * size
}

pub(crate) fn any_vector(rng: &mut fastrand::Rng, size: f32) -> Vec3 {
    Vec3::from([(); 3].map(|()| spread(rng, size)))
}

/// A rotation of up to `degrees` about each axis.
pub(crate) fn any_turn(rng: &mut fastrand::Rng, degrees: f32) -> Quat {
    let [yaw, pitch, roll] = any_vector(rng, degrees).into();
    turned(yaw, pitch, roll)
}
