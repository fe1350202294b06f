//! Keeping the subjects in their place in the picture when the stage has moved the eye.

use core::f32::consts::PI;

use rig_math::{Vec3, angle, ground, rotation, scalar, vector};

use super::{offset::UNSEEN, site::Site};
use crate::{Scene, placement::Placement, soft};

/// The camera stays this near square to the axis, where the sides on screen are still true.
pub(super) const MOST_OFF_SQUARE: f32 = 78.0 * PI / 180.0;
/// It looks no more steeply down than this, so that its yaw stays well defined.
const STEEPEST: f32 = 88.0 * PI / 180.0;

/// Moves the eye, then turns and widens so that the subjects keep their place and size. It yaws and
/// pitches but does not roll.
#[inline]
pub(super) fn move_eye(site: &Site<'_>, placement: &mut Placement, eye: Vec3) {
    if eye != placement.eye {
        aim(site, placement, eye);
    }
}

fn aim(site: &Site<'_>, placement: &mut Placement, eye: Vec3) {
    /// The swing is halved where the eye is this share of its height behind the pivot.
    const FADE_WITH_HEIGHT: f32 = 0.35;
    /// The share of the pitch over which it slows down, coming to the steepest.
    const STEEP_CUSHION: f32 = 0.2;
    let config = site.config;
    let (from, to) = (placement.eye - placement.pivot, eye - placement.pivot);
    let right = vector::normalize_or(ground::flatten(placement.rotation * Vec3::x()), Vec3::x());
    let back = -ground::perpendicular(right);

    // From above, yawing no longer helps to centre the subjects, so the swing fades with height.
    let bearing = |offset: Vec3| {
        let (aside, behind) = (offset.dot(&right), scalar::max(offset.dot(&back), 0.0));
        let above = FADE_WITH_HEIGHT * offset.y;
        scalar::atan2(aside * behind, behind * behind + above * above)
    };
    let lag = angle::delta(ground::heading(back), site.square) * (1.0 - site.shot_weight);
    let most = |way: f32| match site.most_turn > 0.0 {
        true => scalar::max(MOST_OFF_SQUARE + site.slack + way * lag, 0.0),
        false => 0.0,
    };
    let swing = scalar::clamp(angle::delta(bearing(from), bearing(to)), -most(-1.0), most(1.0));

    let elevation = |offset: Vec3, back: Vec3| scalar::atan2(offset.y, offset.dot(&back));
    let dip = elevation(to, rotation::from_yaw(swing) * back) - elevation(from, back);
    let down = scalar::asin((placement.rotation * Vec3::z()).y);
    let dip = soft::at_most(dip, scalar::max(STEEPEST - down, 0.0), STEEP_CUSHION * dip.abs());
    let tip = rotation::from_axis_angle(right, -dip * site.freedom);
    placement.rotation = rotation::from_yaw(swing) * tip * placement.rotation;

    let nearer = vector::length(from) / scalar::max(vector::length(to), f32::EPSILON);
    let lens = scalar::tan(0.5 * placement.fov);
    if nearer > 1.0 + 10.0 * UNSEEN && lens < config.widest_lens {
        placement.fov = 2.0
            * scalar::atan(soft::at_most(
                lens * nearer,
                config.widest_lens,
                0.5 * (config.widest_lens - lens),
            ));
    }
    placement.eye = eye;
}

/// Whether the first two fighters are seen in the order that they stand in along the axis. A camera that
/// has no sides to keep need only be on its own side of them.
pub(super) fn shows_true_sides(site: &Site<'_>, scene: &Scene<'_>, placement: &Placement) -> bool {
    if site.slack > 0.0 {
        let [own, held] = [site.now[1], placement.eye].map(|eye| eye - site.now[0]);
        return ground::signed_angle(own, held).abs() < 0.75 * MOST_OFF_SQUARE;
    }
    let mut hips = site.group.fighters().map(|fighter| fighter.body.centre());
    let has_sides = scene.axis.is_some_and(|axis| !axis.is_overlapping());
    let Some((a, b)) = hips.next().zip(hips.next()).filter(|_| has_sides) else { return true };
    let seen =
        (b - placement.eye).cross(&(a - placement.eye)).dot(&(placement.rotation * Vec3::y()));
    seen * (b - a).dot(&ground::perpendicular(ground::direction(site.square))) >= 0.0
}
