//! Animated characters and a camera for head trackers to follow.

use std::{f32::consts::TAU, hint::black_box, sync::Arc};

use rig_head::{Crowd, Head, HeadConfig, HeadRig, HeadTracker, Preset, RigJoint, Role, Target};
use rig_head::{HeadDriver, Interest, Interests, PuppetRig, Troupe};
use rig_math::{Quat, Transform, Vec3, rotation};

/// The time step of every head workload, in seconds.
pub const DT: f32 = 1.0 / 60.0;

/// A chain of `joints` joints with tilted rest axes: a spine, then one neck joint and the head.
pub fn rig(joints: usize) -> HeadRig {
    let joint = |index: usize| {
        let (role, height) = match joints - index {
            1 => (Role::Head, 0.1),
            2 => (Role::Neck, 0.25),
            _ => (Role::Spine, 1.25 / (joints - 2) as f32),
        };
        let tilt = rotation::from_yaw_pitch_roll(
            0.3,
            if index.is_multiple_of(2) { 0.1 } else { -0.1 },
            0.02,
        );
        RigJoint::new(
            index,
            role,
            Transform::from_translation([0.0, height, 0.0]).with_rotation(tilt),
        )
    };
    let builder = HeadRig::builder((0..joints).map(joint)).eye_point_local([0.0, 0.08, 0.09]);
    builder.build().expect("the chain is well formed")
}

/// Sways every joint of `pose`, as a walk would.
pub fn animate(rig: &HeadRig, time: f32, pose: &mut [Transform]) {
    for (joint, local) in rig.joints().iter().zip(pose) {
        let (sin, cos) = (TAU * time + joint.index as f32).sin_cos();
        let sway = rotation::from_xyzw([0.02 * cos, 0.06 * sin, 0.015 * sin, 1.0]);
        *local = joint.rest.with_rotation(joint.rest.rotation * sway);
        local.translation.y += 0.01 * cos;
    }
}

/// A body that walks in a circle round `home`.
pub fn body(home: Vec3, time: f32) -> Transform {
    let heading = rotation::from_yaw(TAU * time / 16.0);
    Transform::from_translation(home - heading * Vec3::x()).with_rotation(heading)
}

/// A camera that circles the origin at 90° a second, rising and falling, and so keeps passing from
/// in front of each character to behind it.
pub fn camera(radius: f32, time: f32) -> Target {
    let (sin, cos) = (-TAU * time / 4.0).sin_cos();
    let position =
        Vec3::new(radius * sin, 1.6 + 0.3 * radius * (TAU * time / 8.0).sin(), radius * cos);
    Target::camera(position, Vec3::new(0.0, 1.4, 0.0) - position)
}

/// One head, and sixteen seconds of input that it loops over.
#[derive(Debug)]
pub struct Solo {
    rig: HeadRig,
    config: HeadConfig,
    tracker: HeadTracker,
    /// If there is one, it is stepped in place of the tracker.
    natural: Option<Head>,
    pose: Vec<Transform>,
    /// The clip, which has the chain and leaves the eyes alone, the body and the camera.
    frames: Vec<(Vec<Transform>, Transform, Target)>,
}

impl Solo {
    /// An exact head on a chain of `joints` joints.
    pub fn new(joints: usize) -> Self {
        let rig = rig(joints);
        let frame = |frame: u16| {
            let (time, mut pose) = (f32::from(frame) * DT, vec![Transform::IDENTITY; joints]);
            animate(&rig, time, &mut pose);
            (pose, body(Vec3::zeros(), time), camera(4.0, time))
        };
        Self {
            frames: (0..960).map(frame).collect(),
            rig,
            config: HeadConfig::default(),
            tracker: HeadTracker::new(),
            natural: None,
            pose: vec![Transform::IDENTITY; joints],
        }
    }

    /// The same with two eye joints.
    #[must_use]
    pub fn with_eyes(mut self) -> Self {
        let mut builder = self.rig.to_builder();
        for eye in [0.03, -0.03].map(|x| Transform::from_translation([x, 0.08, 0.09])) {
            builder = builder.eye_joint(self.pose.len(), Transform::IDENTITY, eye);
            self.pose.push(eye);
        }
        Self { rig: builder.build().expect("the eyes are well formed"), ..self }
    }

    /// The same under the natural preset.
    #[must_use]
    pub fn natural(self) -> Self {
        Self { config: Preset::Natural.config(), natural: Some(Head::new(1)), ..self }
    }

    /// How many steps [`run`](Self::run) makes.
    pub fn steps(&self) -> usize {
        self.frames.len()
    }

    /// For every frame: resets the pose, copies the clip in, steps, and writes the turn to the pose.
    pub fn run(&mut self) {
        let Self { rig, config, tracker, natural, pose, frames } = self;
        for &(ref clip, body, target) in &*frames {
            rig.reset(pose);
            black_box(&mut *pose)[..clip.len()].copy_from_slice(clip);
            let turn = match natural {
                Some(head) => head.step(config, rig, pose, body, target, black_box(DT)),
                None => tracker.step(config, rig, pose, body, target, black_box(DT)),
            };
            turn.write_to(pose);
            black_box(&pose);
        }
    }
}

/// Heads on three-joint chains, each with its own body, heading and phase.
#[derive(Debug)]
pub struct Throng {
    rig: HeadRig,
    config: HeadConfig,
    time: f32,
    trackers: Vec<HeadTracker>,
    /// If there are any, they are stepped in place of the trackers.
    naturals: Vec<Head>,
    bodies: Vec<Transform>,
    poses: Vec<Transform>,
    camera: [Target; 1],
    rotations: Vec<Quat>,
}

impl Throng {
    /// `count` heads on a square grid, past their first step.
    pub fn new(count: usize) -> Self {
        let mut throng = Self {
            rig: rig(3),
            config: HeadConfig::default(),
            time: 0.0,
            trackers: vec![HeadTracker::new(); count],
            naturals: Vec::new(),
            bodies: vec![Transform::IDENTITY; count],
            poses: vec![Transform::IDENTITY; 3 * count],
            camera: [Target::NONE],
            rotations: vec![Quat::identity(); 3 * count],
        };
        throng.advance();
        throng.step();
        throng
    }

    /// The same under the natural preset.
    pub fn natural(count: usize) -> Self {
        let naturals = (0..count as u32).map(Head::new).collect();
        let mut throng = Self { config: Preset::Natural.config(), naturals, ..Self::new(count) };
        throng.step();
        throng
    }

    /// Moves every input on by one frame. This is the game's work, so it is not timed.
    pub fn advance(&mut self) {
        self.time += DT;
        let side = self.bodies.len().isqrt();
        for (index, (placed, pose)) in
            self.bodies.iter_mut().zip(self.poses.chunks_mut(3)).enumerate()
        {
            let [x, z] = [index % side, index / side].map(|cell| 2.0 * cell as f32 - side as f32);
            let time = self.time + (index * 7919 % 1601) as f32 * 0.01;
            *placed = body(Vec3::new(x, 0.0, z), time);
            animate(&self.rig, time, pose);
        }
        self.camera = [camera(1.5 * side as f32, self.time)];
    }

    /// Steps every head on this thread.
    pub fn step(&mut self) {
        let Self { rig, trackers, naturals, bodies, poses, camera, rotations, .. } = self;
        let crowd = match &mut naturals[..] {
            [] => Crowd::new(rig, trackers, bodies, poses, camera, rotations),
            heads => Crowd::of_heads(rig, heads, bodies, poses, camera, rotations),
        };
        let step = crowd.expect("lengths agree").step(&self.config, black_box(DT));
        assert_eq!(step.skipped, 0, "no head is skipped");
        black_box(rotations);
    }
}

/// Natural drivers who stand 2 m apart, each an interest of all the rest.
#[derive(Debug)]
pub struct Gathering {
    drivers: Vec<HeadDriver>,
    interests: Interests,
    troupe: Troupe,
}

impl Gathering {
    /// `count` of them on a square grid, facing every way.
    pub fn new(count: usize) -> Self {
        let rig = Arc::new(PuppetRig::new(&rig(3)).expect("the chain is well formed"));
        let driver = |index: usize| {
            let [x, z] =
                [index % count.isqrt(), index / count.isqrt()].map(|cell| 2.0 * cell as f32);
            let mut driver = HeadDriver::new(rig.clone(), index as u32);
            let place = Transform::from_translation([x, 0.0, z]);
            driver.set_body(place.with_rotation(rotation::from_yaw(index as f32)));
            driver
        };
        let (interests, troupe) = Default::default();
        Self { drivers: (0..count).map(driver).collect(), interests, troupe }
    }

    /// One whole frame: gathers their faces, lets each choose, and steps them.
    pub fn step(&mut self) {
        let Self { drivers, interests, troupe } = self;
        interests.set((0..).zip(&*drivers).map(|(id, driver)| Interest::new(id, driver.into())));
        drivers.iter_mut().for_each(|driver| driver.look_among(interests));
        assert_eq!(troupe.drive(drivers, |driver| driver, black_box(DT)).skipped, 0);
    }
}
