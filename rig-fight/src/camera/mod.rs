//! The camera: the presentation half. Each stage of a step is a file, and `state` runs them in order.
//!
//! ```text
//! subjects ─ measure ─ smooth ─ bound ─ shots ─ avoid ─ picture ─ lens ─ shake ─ confine ─ view
//!            ground    turn                     sight
//!            '------ follow ------'             slide, aim
//! ```

mod aim;
mod avoid;
mod bound;
mod config;
mod confine;
mod follow;
mod follower;
mod ground;
mod lens;
mod measure;
mod picture;
mod report;
mod seam;
mod settings;
mod shake;
mod sight;
mod slide;
mod smooth;
mod smoother;
mod state;
#[cfg(feature = "serde")]
mod stored;
mod subjects;
mod turn;
mod view;

pub use config::{CameraConfig, SafeFrame};
pub use report::{CameraStep, Framing};
use rig_math::{View, vector};
pub use settings::CameraSettings;
pub use smoother::ViewSmoother;
use state::{Start, State};

use crate::{Scene, ShotId, sound};

/// A camera that keeps its subjects in view. Save it for rollback by copying it.
///
/// When its jobs conflict, the first of these wins:
///
/// 1. The [stage](crate::Stage). No shot or shake takes the near plane out of it.
/// 2. Shake, which is added to whatever is shown and may use up the safe frame's margins.
/// 3. Shots, which may leave a subject out of the picture.
/// 4. The bounds on the picture, the distance limits, and then the lens limit.
/// 5. Framing, which overrides smoothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FightCamera {
    state: State,
}

impl Default for FightCamera {
    fn default() -> Self {
        Self::new()
    }
}

impl FightCamera {
    /// A camera whose first step starts settled on its subjects, and reports no cut.
    #[must_use]
    pub fn new() -> Self {
        Self { state: State::default() }
    }

    /// Advances by `dt` real seconds. Call it once a tick, after the axis has stepped.
    #[inline]
    pub fn step(&mut self, config: &CameraConfig, scene: &Scene<'_>, dt: f32) -> CameraStep {
        match scene.check(dt) {
            Ok(elapsed) => self.state.step(config, scene, elapsed),
            Err(cause) => {
                let mut report = CameraStep::default();
                report.skipped = Some(cause);
                report
            }
        }
    }

    /// The view between the last two steps: the earlier at 0 and the latest at 1.
    ///
    /// Draw the fighters with the same fraction. Nothing is interpolated across a cut.
    #[inline]
    #[must_use]
    pub fn view(&self, tick_fraction: f32) -> View {
        self.state.views.view(tick_fraction)
    }

    /// The point to focus on for depth of field, in world space, between the last two steps: the
    /// middle of the subjects, or a shot's own focus.
    #[must_use]
    pub fn focus_world(&self, tick_fraction: f32) -> [f32; 3] {
        self.state.views.focus(tick_fraction).into()
    }

    /// The yaw that following has reached, in radians from -π to π, before stage, shots and shake.
    #[must_use]
    pub fn yaw(&self) -> f32 {
        self.state.follow.turn.yaw()
    }

    /// The distance that following has reached, in metres along the ground, before the same.
    #[must_use]
    pub fn distance(&self) -> f32 {
        self.state.follow.distance
    }

    /// Makes the next step cut to a settled view. Shake and shots carry on.
    pub fn cut(&mut self) {
        if self.state.start == Start::Moving {
            self.state.start = Start::Cut;
        }
    }

    /// Starts again, as for a new round. The next step cuts to exactly a new camera's view.
    pub fn reset(&mut self) {
        self.cut();
        self.state = State { start: self.state.start, views: self.state.views, ..State::default() };
    }

    /// Follows a shift of the whole world, with no cut. An offset that is not finite is ignored.
    pub fn warp(&mut self, offset_world: impl Into<[f32; 3]>) {
        let offset = vector::from_xyz(offset_world);
        if sound::is_usable_point(offset) {
            self.state.follow.shift(offset);
            self.state.roster.shift(offset);
            self.state.director.shift(offset);
            self.state.avoid.slide.eye += offset;
            self.state.views.shift(offset);
        }
    }

    /// Adds to the trauma, which stays within 0 to 1. Try 0.3 for a jab and 0.8 for a knockout.
    pub fn add_trauma(&mut self, amount: f32) {
        self.state.shake.add_trauma(amount);
    }

    /// The trauma that is left. The camera rattles by its square.
    #[must_use]
    pub fn trauma(&self) -> f32 {
        self.state.shake.trauma()
    }

    /// Kicks the eye by this many metres, after which it swings back to rest. Try 0.05.
    ///
    /// Four impulses can be under way. A fifth replaces the weakest, if it is stronger.
    pub fn add_impulse(&mut self, kick_world: impl Into<[f32; 3]>) {
        self.state.shake.add_impulse(vector::from_xyz(kick_world));
    }

    /// Starts shot `id` at the next step. Pass the attacking [`Player`](crate::Player) as `cast`.
    ///
    /// The higher priority is shown on top; then the shot started on the later tick; then the
    /// lower id. Four can play at once, and a fifth drops whichever ranks last. Gives false if
    /// that is this one, or if `library` has no such shot.
    #[cfg(feature = "alloc")]
    pub fn play_shot(
        &mut self,
        library: &crate::ShotLibrary,
        id: ShotId,
        cast: impl Into<crate::Cast>,
    ) -> bool {
        library.get(id).is_some_and(|shot| self.state.director.play(id, shot.priority, cast.into()))
    }

    /// Makes the next step cut to `time_s` seconds into shot `id`, if it is playing.
    pub fn seek_shot(&mut self, id: ShotId, time_s: f32) {
        self.state.director.seek(id, time_s);
    }

    /// Makes shot `id` start to blend out, if it is playing.
    pub fn stop_shot(&mut self, id: ShotId) {
        self.state.director.stop(id);
    }

    /// The shot that is on top, and how many seconds into it the camera is.
    #[must_use]
    pub fn current_shot(&self) -> Option<(ShotId, f32)> {
        self.state.director.current()
    }

    /// What `key` is measured from in the shot that is on top, given the `scene` of the last step.
    /// `None` until a shot has been stepped.
    #[cfg(feature = "alloc")]
    #[must_use]
    pub fn key_space(&self, scene: &Scene<'_>, key: &crate::ShotKey) -> Option<crate::KeySpace> {
        scene.check(0.0).ok()?;
        let set = crate::shot::Set::of(scene, self.state.follow.turn.goal);
        self.state.director.key_space(&set, key)
    }
}
