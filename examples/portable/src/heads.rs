//! A detected rig under a clip: one head, the original, and crowds that do not fill their lanes.

use alloc::{vec, vec::Vec};

use rig_anim::{Channel, Clip, Interpolation, Joint, Pose, Skeleton};
use rig_head::{
    Attention, Crowd, Head, HeadConfig, HeadRig, HeadTracker, Interest, Mode, Preset, Target,
    classic,
};
use rig_math::{Orbit, Quat, Transform, Vec3, View, rotation};

use crate::Outcome;

const CROWD: usize = 19;
const JOINTS: [(&str, Option<usize>, [f32; 3]); 8] = [
    ("hips", None, [0.0, 0.95, 0.0]),
    ("spine", Some(0), [0.0, 0.25, 0.01]),
    ("neck", Some(1), [0.0, 0.25, -0.01]),
    ("head", Some(2), [0.0, 0.12, 0.02]),
    ("left_eye", Some(3), [0.03, 0.08, 0.09]),
    ("right_eye", Some(3), [-0.03, 0.08, 0.09]),
    ("left_arm", Some(1), [0.2, 0.2, 0.0]),
    ("right_arm", Some(1), [-0.2, 0.2, 0.0]),
];

pub(crate) struct Heads {
    rig: HeadRig,
    clip: Clip,
    pose: Pose,
    single: HeadTracker,
    classic: classic::Tracker,
    crowd: [HeadTracker; CROWD],
    naturals: [Head; CROWD],
    attentions: [Attention; CROWD],
}

impl Heads {
    pub(crate) fn new() -> Self {
        let joints = JOINTS
            .map(|(name, parent, at)| Joint::new(name, parent, Transform::from_translation(at)));
        let skeleton = Skeleton::new(joints).expect("the table is a tree");
        let sway = |joint: usize| {
            let keys =
                [0.2, -0.25, 0.2].map(|a| rotation::from_yaw_pitch_roll(a, a * 0.5, a * 0.2));
            Channel::rotation(
                joint,
                Interpolation::Linear,
                vec![0.0, 0.45, 1.1],
                keys.map(rotation::to_xyzw),
            )
            .expect("the keys are in order")
        };
        Self {
            rig: HeadRig::detect(&skeleton).expect("a joint is named head"),
            clip: Clip::new("sway", (0..3).map(sway).collect()),
            pose: skeleton.rest_pose(),
            single: HeadTracker::new(),
            classic: classic::Tracker::new(),
            crowd: [HeadTracker::new(); CROWD],
            naturals: core::array::from_fn(|seed| Head::new(seed as u32)),
            attentions: core::array::from_fn(|seed| Attention::new(seed as u32)),
        }
    }

    pub(crate) fn step(&mut self, time: f32, dt: f32, view: &View, outcome: &mut Outcome) {
        let (config, rig) = (HeadConfig::default(), &self.rig);
        let camera = Target::camera(view.eye, view.forward());
        let body = |index: usize| {
            let place = Vec3::new(index as f32 * 0.4 - 3.0, 0.0, 1.0);
            Transform::from_translation(place)
                .with_rotation(rotation::from_yaw(time + index as f32))
        };

        let (mut poses, bodies): (Vec<Transform>, Vec<_>) =
            (vec![], (0..CROWD).map(body).collect());
        for index in 0..CROWD {
            self.clip.sample_looped(time + index as f32 * 0.13, &mut self.pose);
            poses.extend_from_slice(&self.pose);
        }
        let mut rotations = vec![Quat::identity(); CROWD * rig.turned().len()];
        let step = Crowd::new(rig, &mut self.crowd, &bodies, &poses, &[camera], &mut rotations)
            .expect("the slices are of one crowd")
            .step(&config, dt);
        outcome.faults += step.skipped as u32;
        outcome.rotations(&rotations);

        let natural = Preset::Natural.config();
        let interests =
            [Interest::new(0, camera), Interest::new(1, Target::point([0.0, 1.0, 3.0]))];
        for (index, head) in self.naturals.iter_mut().enumerate() {
            head.set_mode(Mode::ALL.get((index + time as usize / 7) % 5).copied());
            match (index + time as usize) % 11 {
                0 => head.nod(),
                5 => head.shake(),
                _ => {}
            }
        }
        let targets: Vec<_> = (self.attentions.iter_mut().zip(&bodies))
            .map(|(attention, &body)| attention.step(&natural, rig, body, &interests, dt))
            .collect();
        let step =
            Crowd::of_heads(rig, &mut self.naturals, &bodies, &poses, &targets, &mut rotations)
                .expect("the slices are of one crowd")
                .step(&natural, dt);
        outcome.faults += step.skipped as u32;
        outcome.rotations(&rotations);
        for head in &self.naturals {
            outcome.numbers(&[head.face(&natural).lids(), head.body_turn()]);
        }

        let target = match time as u32 % 20 {
            14..16 => Target::point([1.0, 3.0, -2.0]),
            16..18 => Target::direction([1.0, -0.4, 0.2]).weight(0.6),
            18 => Target::NONE,
            _ => camera,
        };
        let was_in_front = self.single.in_front();
        let orbit = Orbit::from_position(view.eye, view.eye + view.forward());
        for turn in [
            self.single.step(&config, rig, &self.pose, body(0), target, dt),
            self.classic.step(&classic::Config::default(), rig, &self.pose, body(0), orbit, dt),
        ] {
            outcome.faults += u32::from(turn.skipped().is_some());
            outcome.word(u64::from(turn.in_front()) | u64::from(turn.reached()) << 1);
            outcome.rotations(turn.rotations());
            outcome.numbers([turn.eye_xyz(), turn.gaze_xyz()].as_flattened());
        }
        outcome.head_flips += u32::from(self.single.in_front() != was_in_front);
    }
}
