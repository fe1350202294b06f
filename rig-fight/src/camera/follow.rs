//! The camera that follows the subjects on an open stage: measure, smooth, bound.

use core::f32::consts::{FRAC_PI_2, PI};

use rig_math::{Quat, Vec3, angle, ground, nalgebra::Quaternion, scalar};

use super::{
    CameraConfig,
    bound::Bound,
    config::Wedge,
    follower::Follower,
    ground::Ground,
    measure::{Extents, Footprint},
    offset::UNSEEN,
    smooth::{self, Dolly},
    style::{Orders, Stance},
    subjects::{self, Group},
    turn::Turn,
};
use crate::{Scene, placement::Placement, scene::Elapsed};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Follow {
    pub(super) turn: Turn,
    pub(super) stance: Stance,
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
    /// The last step's distance along the ground for each metre along the view, and its eye's slope.
    pub(super) per_depth: f32,
    pub(super) slope: f32,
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
        stance: Stance,
        yaw: f32,
    ) -> Self {
        let turn = Turn::at_rest(yaw);
        let Heading(_, right) = Heading::of(stance.yaw(turn.goal));
        let footprint = Footprint::of(group, right);
        let (middle, lead) = footprint.middle(group, config, right, stance.behind);
        let (mut ground, pivot) = (Ground::under(&footprint), Follower::at_rest(middle));
        let below = ground.step(config, group, &footprint, 0.0);
        let extents = Extents::of(group, config, pivot.value(), right, [scene.aspect, lead]);
        let (dolly, mut bound) = (Dolly::at_rest(config, extents, below), Bound::default());
        let (shown, aspect) = (bound.step(config, &dolly, extents, [0.0; 2]), scene.aspect);
        let (change, Wedge { per_depth, slope, .. }) = (0.0, config.wedge);
        Self {
            turn,
            stance,
            footprint,
            change,
            ground,
            pivot,
            dolly,
            bound,
            shown,
            aspect,
            per_depth,
            slope,
        }
    }

    #[inline]
    pub(super) fn yaw(&self) -> f32 {
        self.stance.yaw(self.turn.yaw())
    }

    /// Where the eye would be with no turn aside.
    #[inline]
    pub(super) fn unturned_eye(&self) -> Vec3 {
        let [distance, anchor] = self.shown;
        let level = self.pivot.value() + ground::direction(self.turn.glide.shown.value) * distance;
        Vec3::new(level.x, anchor + self.slope * distance, level.z)
    }

    /// The yaw that shots are measured from: square to the axis, on the side that the camera is on.
    #[inline]
    pub(super) fn square(&self, scene: &Scene<'_>) -> f32 {
        let goal = self.turn.goal;
        match scene.axis.filter(|_| self.stance.behind > 0.0).map(|axis| axis.yaw()) {
            Some(yaw) if angle::smallest_difference(yaw, goal) > FRAC_PI_2 => yaw + PI,
            yaw => yaw.unwrap_or(goal),
        }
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
        orders: &Orders,
        mut elapsed: Elapsed,
    ) -> Option<Placement> {
        let (from_yaw, wanted_yaw) = (self.yaw(), orders.yaw.unwrap_or(self.turn.goal));
        if orders.is_free {
            self.turn.free();
        }
        if orders.is_cut || self.turn.needs_cut(wanted_yaw) {
            return None;
        }
        if orders.is_changing {
            elapsed.game = scalar::max(elapsed.game, elapsed.real);
        }
        let axis = scene.axis.filter(|_| scene.yaw.is_none() && !orders.is_free);
        // A turn that a hit-stop froze would leave one fighter behind the other.
        self.turn.step(
            config,
            axis,
            [wanted_yaw, orders.stance.aside, self.footprint.spread],
            elapsed.real,
        );
        self.stance = orders.stance;
        let yaw = self.yaw();
        let (heading, turned) = (Heading::of(yaw), angle::delta(from_yaw, yaw));

        let before = core::mem::replace(&mut self.footprint, Footprint::of(group, heading.1));
        let below = self.ground.step(config, group, &self.footprint, elapsed.game);
        let (middle, lead) = self.footprint.middle(group, config, heading.1, self.stance.behind);
        smooth::pan(&mut self.pivot, config, middle, elapsed.game);

        let extents =
            Extents::of(group, config, self.pivot.value(), heading.1, [scene.aspect, lead]);
        if self.per_depth != config.wedge.per_depth {
            // It has tipped, and stays as far from the subjects.
            self.dolly.scale(config.wedge.per_depth / self.per_depth);
            (self.per_depth, self.slope) = (config.wedge.per_depth, config.wedge.slope);
        }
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
        self.place(config, Heading::of(self.yaw()))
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
        let level = self.pivot.goal + ground::direction(self.stance.yaw(self.turn.goal)) * distance;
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
