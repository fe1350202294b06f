//! The camera that follows the subjects on an open stage: measure, smooth, bound.

use rig_math::{Quat, Vec3, angle, ground, nalgebra::Quaternion, scalar};

use super::{
    CameraConfig,
    bound::Bound,
    follower::Follower,
    ground::Ground,
    measure::{Extents, Footprint},
    offset::UNSEEN,
    smooth::{self, Dolly},
    subjects::{self, Group},
    turn::Turn,
};
use crate::{Scene, placement::Placement, scene::Elapsed};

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
    pub(super) bound: Bound,
    /// The distance and the anchor that are shown.
    pub(super) shown: [f32; 2],
    pub(super) aspect: f32,
}

/// The camera's yaw, as a rotation and as the direction to its right.
#[derive(Clone, Copy)]
struct Heading(Quat, Vec3);

impl Heading {
    #[inline]
    fn of(yaw: f32) -> Self {
        let (sin, cos) = scalar::sin_cos(0.5 * yaw);
        let right = Vec3::new(1.0 - 2.0 * sin * sin, 0.0, -2.0 * sin * cos);
        Self(Quat::new_unchecked(Quaternion::new(cos, 0.0, sin, 0.0)), right)
    }
}

impl Follow {
    /// A camera at rest on `group` at this yaw, as after a cut.
    pub(super) fn settled(
        config: &CameraConfig,
        scene: &Scene<'_>,
        group: &Group<'_>,
        yaw: f32,
    ) -> Self {
        let (turn, Heading(_, right)) = (Turn::at_rest(yaw), Heading::of(angle::wrap_signed(yaw)));
        let footprint = Footprint::of(group, right);
        let (mut ground, pivot) = (Ground::under(&footprint), Follower::at_rest(footprint.centre));
        let below = ground.step(config, group, &footprint, 0.0);
        let extents = Extents::of(group, config, pivot.value(), right, scene.aspect);
        let (dolly, mut bound) = (Dolly::at_rest(config, extents, below), Bound::default());
        let (shown, aspect) = (bound.step(config, &dolly, extents, [0.0; 2]), scene.aspect);
        Self { turn, footprint, change: 0.0, ground, pivot, dolly, bound, shown, aspect }
    }

    /// Goes round to `yaw` at a stroke, and leaves all else moving as it was.
    pub(super) fn turn_about(&mut self, yaw: f32) {
        // No scene has this aspect ratio, so the next step starts its trend afresh.
        (self.turn, self.aspect) = (Turn::at_rest(yaw), 0.0);
    }

    /// Follows for one step. `None` if the jump is too large to hide, so that only a cut will do:
    /// the scene has turned about, or the subjects have teleported, or they have leapt while a
    /// bound would make the camera leap with them.
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        group: &Group<'_>,
        elapsed: Elapsed,
    ) -> Option<Placement> {
        let (from_yaw, wanted_yaw) =
            (self.turn.yaw(), scene.wanted_yaw().unwrap_or(self.turn.goal));
        if self.turn.needs_cut(wanted_yaw) {
            return None;
        }
        // A turn that a hit-stop froze would leave one fighter behind the other.
        self.turn.step(config, scene, wanted_yaw, elapsed.real);
        let yaw = self.turn.yaw();
        let (heading, turned) = (Heading::of(yaw), angle::delta(from_yaw, yaw));

        let before = core::mem::replace(&mut self.footprint, Footprint::of(group, heading.1));
        let below = self.ground.step(config, group, &self.footprint, elapsed.game);
        smooth::pan(&mut self.pivot, config, self.footprint.centre, elapsed.game);

        let extents = Extents::of(group, config, self.pivot.value(), heading.1, scene.aspect);
        // A picture of a new shape has other extents, although nobody moved.
        let is_reshaped = core::mem::replace(&mut self.aspect, scene.aspect) != scene.aspect;
        if is_reshaped {
            self.dolly.restart_trend(extents, below);
        }
        self.dolly.step(config, extents, below, elapsed.game);
        let dt = if is_reshaped { 0.0 } else { elapsed.game };
        self.shown = self.bound.step(config, &self.dolly, extents, [turned, dt]);

        let change =
            self.footprint.change_from(&before, if group.len() > 2 { turned } else { 0.0 });
        let dt = scalar::max(elapsed.real, elapsed.game);
        let has_leapt =
            change - core::mem::replace(&mut self.change, change) > subjects::kick(config, dt);
        let is_bound =
            self.turn.is_bound(config) || self.bound.hold() > subjects::kick(config, 0.0);
        let has_teleported = change > config.settings.teleport_m + subjects::stride(config, dt);
        (!(has_teleported || (has_leapt && is_bound))).then(|| self.place(config, heading))
    }

    /// Whether it can back away as far as it likes, so that the bound alone frames everyone.
    pub(super) fn is_roomy(&self, config: &CameraConfig) -> bool {
        let (settings, distance) = (&config.settings, self.shown[0]);
        let depth = 2.0 * (distance + self.footprint.spread);
        distance < settings.max_distance_m
            && depth < settings.far_m
            && self.dolly.zoom.value() < UNSEEN
    }

    pub(super) fn placement(&self, config: &CameraConfig) -> Placement {
        self.place(config, Heading::of(self.turn.yaw()))
    }

    #[inline]
    fn place(&self, config: &CameraConfig, Heading(heading, right): Heading) -> Placement {
        let (pivot, zoom, [distance, anchor]) =
            (self.pivot.value(), self.dolly.zoom.value(), self.shown);
        let level = pivot - ground::perpendicular(right) * distance;
        Placement {
            eye: Vec3::new(level.x, anchor + config.wedge.slope * distance, level.z),
            rotation: heading * config.tilt,
            fov: if zoom < UNSEEN { config.fov } else { 2.0 * scalar::atan(config.lens + zoom) },
            pivot,
            focus: self.footprint.centre,
        }
    }

    /// The pivot and the eye that it will come to rest at, if nobody moves.
    pub(super) fn destination(&self, config: &CameraConfig) -> [Vec3; 2] {
        let distance = scalar::min(self.dolly.wanted, config.settings.max_distance_m);
        let level = self.pivot.goal + ground::direction(self.turn.goal) * distance;
        let height = self.dolly.anchor.goal + config.wedge.slope * distance;
        [self.pivot.goal, Vec3::new(level.x, height, level.z)]
    }

    pub(super) fn shift(&mut self, offset: Vec3) {
        self.footprint.shift(offset);
        self.ground.shift(offset.y);
        self.pivot.shift(offset);
        self.dolly.shift(offset.y);
        self.shown[1] += offset.y;
    }
}
