//! One character in a scene: where it stands, what it plays and where it looks.

use std::rc::Rc;

use rig_anim::{JointMask, Lerp, Mixer, Pose, Repeat, Spring, SpringStep};
use rig_head::{DriverState, HeadDriver, HeadTurn, Target, debug};
use rig_math::{Line, Mat4, Transform, Vec3, angle, ground, rotation, vector};
use rig_render::Viewport;

use super::{Cast, TICK_S};
use crate::files::config::Tuning;
use crate::mannequin;
use crate::rig::head;

const CROSS_FADE_S: f32 = 0.12;
/// Getting up from the floor, or coming to a stop, takes longer than starting a move.
const SETTLING_FADE_S: f32 = 0.25;
const TURN_HALF_LIFE_S: f32 = 0.06;
/// Radians a second: an about-face takes a third of a second. The head is carried round as fast.
const FASTEST_TURN: f32 = 11.0;

/// Poses are not kept. Each is worked out again from this small state when it is drawn.
#[derive(Clone, Debug)]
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
    /// Whether its target was in front of it, and the interest that it chose, if it did.
    pub(super) in_front: bool,
    pub(super) interest: Option<u16>,
    mixer: Mixer,
    /// Whether its head is the original's, and that head's seed and id.
    is_classic: bool,
    seed: u16,
    /// Its head's driver before the last step and after it, and that step's length.
    last_step: Option<Rc<([DriverState; 2], f32)>>,
}

impl Actor {
    pub(super) const OVERLAYS: [&str; 3] = ["Front half", "Gaze", "Limits"];

    pub(super) fn new(
        cast: &Cast,
        position: Vec3,
        heading: f32,
        is_classic: bool,
        seed: u16,
    ) -> Self {
        Self {
            position,
            heading,
            turn_speed: 0.0,
            scale: 1.0,
            eye: position + rotation::from_yaw(heading) * cast.eye,
            gaze: ground::direction(heading),
            body_turn: 0.0,
            in_front: false,
            interest: None,
            mixer: Mixer::new(),
            is_classic,
            seed,
            last_step: None,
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

    /// Turns the head on by `dt` seconds, once `tell` has given its driver this tick's commands. It
    /// comes after [`play`](Self::play).
    pub(super) fn look(
        &mut self,
        cast: &Cast,
        tuning: &Tuning,
        dt: f32,
        tell: impl FnOnce(&mut HeadDriver),
    ) {
        let last = self.last_step.as_deref().map(|([_, after], _)| after);
        let Some(mut driver) = self.driver(cast, tuning, last, &self.animated(cast)) else {
            return;
        };
        tell(&mut driver);
        let before = driver.state();
        let turn = driver.step(dt);
        (self.eye, self.gaze, self.body_turn) = (turn.eye(), turn.gaze(), turn.body_turn());
        (self.in_front, self.interest) = (driver.in_front(), driver.interest());
        self.last_step = Some(Rc::new(([before, driver.state()], dt)));
    }

    /// Its face, for others to look at.
    pub(super) fn as_target(&self) -> Target {
        Target::point(self.eye).id(self.seed)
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
        let (mut pose, mut nodes) = (before.pose(cast, tuning, |_| ()), Vec::new());
        pose.blend(&self.pose(cast, tuning, |_| ()), fraction);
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
        self.pose(cast, tuning, |turn| {
            if sides {
                debug::sides(turn, 0.9, draw);
            }
            if gaze {
                debug::gaze(turn, 1.2, draw);
                debug::sight(turn, 1.2, draw);
            }
            if limits && !self.is_classic {
                debug::limits(turn, &tuning.head, 0.55, draw);
            }
        });
    }

    /// Where its face or its joint of this name is, in world space.
    pub(super) fn point(&self, name: &str, cast: &Cast, tuning: &Tuning) -> Option<Vec3> {
        let skeleton = &cast.model.skeleton;
        let Some(joint) = skeleton.find(name) else {
            let headless = || self.stand().transform_point(cast.eye);
            return (name == Cast::FACE)
                .then(|| if cast.rig.is_some() { self.eye } else { headless() });
        };
        let matrix = self.pose(cast, tuning, |_| ()).model_matrix(skeleton, joint);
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

    fn animated(&self, cast: &Cast) -> Pose {
        let (model, mut pose, spare) = (&cast.model, Pose::default(), &mut Pose::default());
        self.mixer.sample(&model.skeleton, &model.clips, &JointMask::new(), spare, &mut pose);
        pose
    }

    /// Its head's driver, going on from `state`, over the clips' `pose`.
    fn driver(
        &self,
        cast: &Cast,
        tuning: &Tuning,
        state: Option<&DriverState>,
        pose: &Pose,
    ) -> Option<HeadDriver> {
        let mut driver =
            head::driver(cast.cut.as_ref()?, tuning, self.is_classic, self.seed.into());
        state.into_iter().for_each(|state| driver.restore(state));
        driver.set_body(self.body(cast));
        driver.read_pose(pose);
        Some(driver)
    }

    /// The clips' pose with the head turned. `see` is shown the step that turned it.
    fn pose(&self, cast: &Cast, tuning: &Tuning, see: impl FnOnce(&HeadTurn<'_>)) -> Pose {
        let mut pose = self.animated(cast);
        if let Some(([before, _], dt)) = self.last_step.as_deref()
            && let Some(mut driver) = self.driver(cast, tuning, Some(before), &pose)
        {
            see(&driver.step(*dt));
            driver.write_pose(&mut pose);
            if cast.has_lids {
                mannequin::pose_lids(driver.face(), &mut pose);
            }
        }
        pose
    }
}
