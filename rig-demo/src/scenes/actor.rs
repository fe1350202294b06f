//! One character in a scene: where it stands, what it plays and where it looks.

use rig_anim::{JointMask, Lerp, Mixer, Pose, Repeat, Spring, SpringStep};
use rig_head::{HeadTurn, Target, debug};
use rig_math::{Line, Mat4, Transform, Vec3, angle, ground, rotation, vector};
use rig_render::Viewport;

use super::{Cast, TICK_S};
use crate::files::config::Tuning;
use crate::mannequin;
use crate::rig::head::{Aim, Tracker};

const CROSS_FADE_S: f32 = 0.12;
/// Getting up from the floor, or coming to a stop, takes longer than starting a move.
const SETTLING_FADE_S: f32 = 0.25;
const TURN_HALF_LIFE_S: f32 = 0.06;
/// Radians a second: an about-face takes a third of a second. The head is carried round as fast.
const FASTEST_TURN: f32 = 11.0;

/// Poses are not kept. Each is worked out again from this small state when it is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Actor {
    pub(super) position: Vec3,
    pub(super) heading: f32,
    turn_speed: f32,
    /// Its size over the usual one.
    pub(super) scale: f32,
    /// Where it looks from and the way that its face points, in world space.
    pub(super) eye: Vec3,
    pub(super) gaze: Vec3,
    /// The turn that its head asks of its body.
    pub(super) body_turn: f32,
    mixer: Mixer,
    tracker: Tracker,
    /// The tracker before its last step, and that step's aim and length.
    last_step: (Tracker, Aim, f32),
}

impl Actor {
    pub(super) const OVERLAYS: [&str; 3] = ["Front half", "Gaze", "Limits"];

    pub(super) fn new(cast: &Cast, position: Vec3, heading: f32, tracker: Tracker) -> Self {
        Self {
            position,
            heading,
            turn_speed: 0.0,
            scale: 1.0,
            eye: position + rotation::from_yaw(heading) * cast.eye,
            gaze: ground::direction(heading),
            body_turn: 0.0,
            mixer: Mixer::new(),
            tracker,
            last_step: (tracker, Aim::Other(Target::NONE), 0.0),
        }
    }

    /// Turns the body toward `direction`, if that is one.
    pub(super) fn face(&mut self, direction: Vec3, dt: f32) {
        let is_one = vector::length(ground::flatten(direction)) > 0.05;
        let way = if is_one { angle::delta(self.heading, ground::heading(direction)) } else { 0.0 };
        let mut turn = Spring { value: 0.0, velocity: self.turn_speed };
        turn.step(&SpringStep::from_half_life(TURN_HALF_LIFE_S, dt), way);
        self.heading += turn.value.clamp(-FASTEST_TURN * dt, FASTEST_TURN * dt);
        self.turn_speed = turn.velocity.clamp(-FASTEST_TURN, FASTEST_TURN);
    }

    /// Plays `clip` on by `dt` seconds, fading to it if it is new.
    pub(super) fn play(&mut self, cast: &Cast, clip: Option<(usize, Repeat)>, dt: f32) {
        if let Some((clip, repeat)) = clip.filter(|&(clip, _)| Some(clip) != self.mixer.current()) {
            let fade_s = if repeat == Repeat::Loop { SETTLING_FADE_S } else { CROSS_FADE_S };
            self.mixer.play(clip, repeat, self.mixer.current().map_or(0.0, |_| fade_s));
        }
        self.mixer.advance(&cast.model.clips, dt);
    }

    /// Turns the head on by `dt` seconds. It comes after [`play`](Self::play).
    pub(super) fn look(&mut self, cast: &Cast, tuning: &Tuning, aim: Aim, dt: f32) {
        self.last_step = (self.tracker, aim, dt);
        if let (_, Some((tracker, turn))) = self.pose(cast, tuning) {
            (self.tracker, self.eye, self.gaze) = (tracker, turn.eye(), turn.gaze());
            self.body_turn = turn.body_turn();
        }
    }

    pub(super) fn has_camera_in_front(&self) -> bool {
        self.tracker.in_front()
    }

    /// How fast the face has turned since the tick `before`, in degrees a second.
    pub(super) fn head_speed_deg(&self, before: &Self) -> f32 {
        vector::angle_between(before.gaze, self.gaze).to_degrees() / TICK_S
    }

    /// Adds the character a `fraction` of the way from the tick `before`, and says where it stands.
    pub(super) fn draw(
        &self,
        (before, fraction): (&Self, f32),
        cast: &Cast,
        tuning: &Tuning,
        tint: [f32; 3],
        viewport: &mut Viewport,
    ) -> Vec3 {
        let (mut pose, mut nodes) = (before.pose(cast, tuning).0, Vec::new());
        pose.blend(&self.pose(cast, tuning).0, fraction);
        pose.world_matrices(&cast.model.skeleton, Mat4::identity(), &mut nodes);
        let stand = Transform::lerp(&before.stand(), &self.stand(), fraction);
        cast.figure.add_to(viewport, &nodes, (stand * cast.placement).matrix(), tint);
        stand.translation
    }

    /// Draws those of [`OVERLAYS`](Self::OVERLAYS) that are in `on`.
    pub(super) fn overlays(
        &self,
        cast: &Cast,
        tuning: &Tuning,
        on: &[&str],
        draw: &mut impl FnMut(Line),
    ) {
        let [sides, gaze, limits] = Self::OVERLAYS.map(|name| on.contains(&name));
        let (_, Some((tracker, turn))) = self.pose(cast, tuning) else { return };
        if sides {
            debug::sides(&turn, 0.9, draw);
        }
        if gaze {
            debug::gaze(&turn, 1.2, draw);
            debug::sight(&turn, 1.2, draw);
        }
        if limits && matches!(tracker, Tracker::Ours(_)) {
            debug::limits(&turn, &tuning.head, 0.55, draw);
        }
    }

    /// Where its face or its joint of this name is, in world space.
    pub(super) fn point(&self, name: &str, cast: &Cast, tuning: &Tuning) -> Option<Vec3> {
        let skeleton = &cast.model.skeleton;
        let Some(joint) = skeleton.find(name) else {
            let headless = || self.stand().transform_point(cast.eye);
            return (name == Cast::FACE)
                .then(|| if cast.rig.is_some() { self.eye } else { headless() });
        };
        let matrix = self.pose(cast, tuning).0.model_matrix(skeleton, joint);
        Some(self.body(cast).transform_point(matrix.column(3).xyz()))
    }

    /// From its model's space to the world.
    pub(super) fn body(&self, cast: &Cast) -> Transform {
        self.stand() * cast.placement
    }

    fn stand(&self) -> Transform {
        let place = Transform::from_translation(self.position).with_scale([self.scale; 3]);
        place.with_rotation(rotation::from_yaw(self.heading))
    }

    /// The clips' pose with the head turned, and the step that turned it.
    fn pose<'rig>(
        &self,
        cast: &'rig Cast,
        tuning: &Tuning,
    ) -> (Pose, Option<(Tracker, HeadTurn<'rig>)>) {
        let (model, mut pose) = (&cast.model, Pose::default());
        self.mixer.sample(
            &model.skeleton,
            &model.clips,
            &JointMask::new(),
            &mut Pose::default(),
            &mut pose,
        );
        let Some(rig) = &cast.rig else { return (pose, None) };
        let ((mut tracker, aim, dt), body) = (self.last_step, self.body(cast));
        let Some(turn) = tracker.step(tuning, rig, &pose, body, aim, dt) else {
            return (pose, None);
        };
        turn.write_to(&mut pose);
        if cast.has_lids {
            mannequin::pose_lids(turn.face(), &mut pose);
        }
        (pose, Some((tracker, turn)))
    }
}
