//! The camera that follows the subjects on an open stage: measure, smooth, bound.

use rig_math::{Quat, Vec3, angle, ground, rotation, scalar};

use super::{
    CameraConfig,
    bound::Bounded,
    follower::Follower,
    ground::Ground,
    measure::{Extents, FASTEST_TRAVEL, Footprint},
    smooth::{self, Dolly},
    subjects::Group,
    turn::Turn,
};
use crate::{Scene, placement::Placement, scene::Elapsed};

/// No blow adds more speed than this in one step, in m/s. More is a leap, as in a tag.
const HARDEST_KICK: f32 = 24.0;
/// A smaller movement than this is not seen as a jump, in metres.
const SEEN_JUMP: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Follow {
    pub(super) turn: Turn,
    pub(super) footprint: Footprint,
    /// How far the footprint moved or grew in the last step.
    pub(super) change: f32,
    pub(super) ground: Ground,
    pub(super) pivot: Follower<Vec3>,
    pub(super) dolly: Dolly,
    /// The distance that is shown.
    pub(super) distance: f32,
    pub(super) aspect: f32,
}

impl Follow {
    /// A camera at rest on `group`, as after a cut.
    pub(super) fn settle(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        group: &Group<'_>,
    ) -> Placement {
        self.turn = Turn::at_rest(scene.wanted_yaw().unwrap_or(self.turn.goal));
        let heading = rotation::from_yaw(self.turn.yaw());
        let right = heading * Vec3::x();
        self.footprint = Footprint::of(group, right);
        self.ground = Ground::under(&self.footprint);
        self.pivot = Follower::at_rest(self.footprint.centre);
        (self.change, self.aspect) = (0.0, scene.aspect);

        let below = self.ground.step(config, scene, &self.footprint, 0.0);
        let extents = Extents::of(group, config, self.pivot.value(), right, scene.aspect);
        self.dolly = Dolly::at_rest(config, extents, below);
        self.place(config, heading, Bounded::of(config, &self.dolly, extents, 0.0))
    }

    /// Goes round to `yaw` at a stroke, and leaves all else moving as it was.
    pub(super) fn turn_about(&mut self, yaw: f32) {
        // No scene has this aspect ratio, so the next step starts its trend afresh.
        (self.turn, self.aspect) = (Turn::at_rest(yaw), 0.0);
    }

    /// Follows for one step. `None` if the subjects have jumped, so that only a cut will do.
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        group: &Group<'_>,
        elapsed: Elapsed,
    ) -> Option<Placement> {
        let wanted_yaw = scene.wanted_yaw().unwrap_or(self.turn.goal);
        if self.turn.needs_cut(wanted_yaw) {
            return None;
        }
        // A turn that a hit-stop froze would leave one fighter behind the other.
        let from_yaw = self.turn.yaw();
        self.turn.step(config, scene, wanted_yaw, elapsed.real);
        let heading = rotation::from_yaw(self.turn.yaw());
        let right = heading * Vec3::x();

        let before = core::mem::replace(&mut self.footprint, Footprint::of(group, right));
        let below = self.ground.step(config, scene, &self.footprint, elapsed.game);
        smooth::pan(&mut self.pivot, config, self.footprint.centre, elapsed.game);

        let extents = Extents::of(group, config, self.pivot.value(), right, scene.aspect);
        if core::mem::replace(&mut self.aspect, scene.aspect) != scene.aspect {
            self.dolly.restart_trend(extents, below);
        }
        self.dolly.step(config, extents, below, elapsed.game);
        let turned = angle::delta(from_yaw, self.turn.yaw());
        let shown = Bounded::of(config, &self.dolly, extents, turned);

        let is_held = self.turn.is_far_from(config, wanted_yaw)
            || (shown.distance - self.dolly.distance.value()).abs() > SEEN_JUMP
            || (shown.anchor - self.dolly.anchor.value()).abs() > SEEN_JUMP;
        let has_jumped = self.has_jumped(config, &before, is_held, elapsed);
        (!has_jumped).then(|| self.place(config, heading, shown))
    }

    /// Whether the subjects teleported, or leapt while a bound `is_held`, which would make the camera
    /// leap too.
    fn has_jumped(
        &mut self,
        config: &CameraConfig,
        before: &Footprint,
        is_held: bool,
        elapsed: Elapsed,
    ) -> bool {
        let (change, dt) =
            (self.footprint.change_from(before), scalar::max(elapsed.real, elapsed.game));
        let leapt =
            change - core::mem::replace(&mut self.change, change) > SEEN_JUMP + HARDEST_KICK * dt;
        (leapt && is_held) || change > config.settings.teleport_m + FASTEST_TRAVEL * dt
    }

    fn place(&mut self, config: &CameraConfig, heading: Quat, shown: Bounded) -> Placement {
        /// Less zoom than this, in tangent, cannot be seen.
        const UNSEEN: f32 = 1e-4;
        self.distance = shown.distance;
        let (pivot, zoom) = (self.pivot.value(), self.dolly.zoom.value());
        let height = shown.anchor + config.wedge.slope * shown.distance;
        Placement {
            eye: ground::flatten(pivot) + heading * Vec3::new(0.0, height, shown.distance),
            rotation: heading * config.tilt,
            fov: if zoom < UNSEEN { config.fov } else { 2.0 * scalar::atan(config.lens + zoom) },
            pivot,
            focus: self.footprint.centre,
        }
    }

    pub(super) fn shift(&mut self, offset: Vec3) {
        self.footprint.shift(offset);
        self.ground.shift(offset.y);
        self.pivot.shift(offset);
        self.dolly.shift(offset.y);
    }
}
