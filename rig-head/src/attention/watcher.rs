//! How strongly things draw a character's eye.

use rig_math::{Transform, Vec3, scalar, vector};

use super::Interest;
use crate::aim::Angles;
use crate::target::Kind;
use crate::{HeadConfig, HeadRig, Target};

/// A camera is looked along from behind, so at any angle it draws at least this much.
const CAMERA_BEHIND: f32 = 0.5;
/// What has the attention keeps it this many times as far off, and as far round, as it was noticed.
const HOLDING: f32 = 1.15;

/// Some interests.
pub(crate) trait Field {
    /// The first with this id.
    fn find(&self, id: u16) -> Option<Interest>;
    /// Visits each that draws `watcher` by more than `least`, and maybe others, in any order.
    fn visit(&self, watcher: &Watcher<'_>, least: f32, visit: &mut dyn FnMut(&Interest));
}

impl Field for &[Interest] {
    fn find(&self, id: u16) -> Option<Interest> {
        self.iter().find(|interest| interest.id() == id).copied()
    }

    fn visit(&self, _: &Watcher<'_>, _: f32, visit: &mut dyn FnMut(&Interest)) {
        self.iter().for_each(visit);
    }
}

/// A character, as far as noticing things goes.
pub(crate) struct Watcher<'a> {
    pub(super) config: &'a HeadConfig,
    rig: &'a HeadRig,
    body: Transform,
    /// Where it looks from, in world space.
    pub(super) eye: Vec3,
    /// Its driver's id, if it has a driver.
    own_id: Option<u16>,
}

impl<'a> Watcher<'a> {
    pub(crate) fn new(
        config: &'a HeadConfig,
        rig: &'a HeadRig,
        body: Transform,
        own_id: Option<u16>,
    ) -> Self {
        Self { config, rig, body, eye: body.transform_point(rig.layout.eye_at_rest), own_id }
    }

    /// A direction from the body's facing, in world space.
    pub(super) fn direction(&self, from_facing: Vec3) -> Vec3 {
        self.body.transform_vector(self.rig.layout.upright * from_facing)
    }

    /// A target's angles from the body's facing, and a point's distance in world units.
    pub(super) fn see(&self, target: &Target) -> (Angles<f32>, f32) {
        let offset = Vec3::from(target.position) - self.eye;
        let way = if target.key.kind == Kind::Direction { target.forward.into() } else { offset };
        let in_model = (self.body.rotation.inverse() * way).component_div(&self.body.scale);
        let angles = Angles::of((self.rig.layout.upright.inverse() * in_model).into());
        (angles, if target.key.kind == Kind::Point { vector::length(offset) } else { 0.0 })
    }

    /// How strongly an interest draws the attention, which it may be holding; 0 if it is not noticed.
    pub(super) fn draw(&self, interest: &Interest, is_holding: bool) -> f32 {
        let (Interest { target, priority, owner }, reach) =
            (interest, if is_holding { HOLDING } else { 1.0 });
        let (settings, (angles, distance)) = (self.config.settings(), self.see(target));
        let aside = angles.yaw.to_degrees() / (settings.notice_within_deg * reach);
        let least = if target.key.kind == Kind::Camera { CAMERA_BEHIND } else { 0.0 };
        let draw = self.most(*priority, distance) * scalar::max(1.0 - aside * aside, least);
        let is_sound =
            (draw + angles.sum() + target.weight + Vec3::from(target.forward).sum()).is_finite();
        let is_there = target.key.kind != Kind::None && (owner.is_none() || *owner != self.own_id);
        if is_sound && is_there && distance <= settings.notice_within_m * reach {
            draw
        } else {
            0.0
        }
    }

    /// The most that something of this priority draws from this far off.
    pub(super) fn most(&self, priority: f32, distance: f32) -> f32 {
        let far = distance / self.config.settings().notice_within_m;
        if far > HOLDING { 0.0 } else { priority / (1.0 + 25.0 * far * far) }
    }
}
