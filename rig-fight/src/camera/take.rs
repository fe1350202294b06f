//! From the camera that following and shots ask for to the one that the stage allows, and the one
//! rule for when only a cut will do.

use rig_anim::Spring;
use rig_math::{Vec3, scalar};

use super::{
    Framing, aim,
    avoid::Avoid,
    booms::BOOMS,
    confine, lens,
    offset::{self, Glide},
    picture,
    shake::Tremor,
    site::Site,
};
use crate::{HAS_STAGING, Scene, placement::Placement};

/// The longest that the camera waits to see a fighter again, in seconds.
const LONGEST_HIDDEN_S: f32 = 0.25;

/// What the stage has done to the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Staged {
    pub(super) avoid: Avoid,
    /// The offset at which scenery has held the eye.
    pub(super) held: Spring<Vec3>,
    pub(super) lens: Glide,
    /// How long a head has been hidden, and whether anyone has moved in that time.
    pub(super) hidden_s: f32,
    pub(super) has_moved: bool,
}

/// All that a take starts from.
pub(super) struct Plan<'a> {
    pub(super) site: &'a Site<'a>,
    pub(super) scene: &'a Scene<'a>,
    pub(super) placement: Placement,
    /// What shake and any other offset add.
    pub(super) tremor: Option<Tremor>,
    /// Whether following frames everyone by itself, and whether anyone has just moved or a shot is playing.
    pub(super) is_framed: bool,
    pub(super) is_moving: bool,
    pub(super) dt: f32,
}

/// One view of the subjects, and how well it shows them.
pub(super) struct Take {
    /// It is not yet shaken, though `eye` is.
    pub(super) placement: Placement,
    pub(super) eye: Vec3,
    pub(super) framing: Framing,
    pub(super) is_hidden: bool,
    /// Whether it has no way from the last eye.
    pub(super) is_cut: bool,
    /// Whether the stage has cost it the framing or the true sides.
    is_wrong: bool,
    is_buried: bool,
}

impl Staged {
    pub(super) fn is_at_rest(&self) -> bool {
        (self.avoid.shown, self.held, self.lens) == Default::default()
    }

    /// `from` is the last eye, unless this is a cut already.
    ///
    /// It cuts when scenery holds it where the framing or the sides are wrong, has moved over it, or has long
    /// hidden a fighter who moved; and then only to a view that is right.
    #[inline]
    pub(super) fn step(&mut self, plan: &Plan<'_>, from: Option<Vec3>) -> Take {
        let take = self.take(plan, from);
        self.has_moved = take.is_hidden && (self.has_moved || plan.is_moving);
        self.hidden_s =
            if take.is_hidden { scalar::min(self.hidden_s + plan.dt, 1.0) } else { 0.0 };
        let is_overdue = take.is_buried || (self.has_moved && self.hidden_s > LONGEST_HIDDEN_S);
        if !take.is_cut && (is_overdue || take.is_wrong) {
            let mut fresh = Self::default();
            let other = fresh.take(plan, None);
            let is_elsewhere = (other.eye - take.eye).amax() > 4.0 * plan.site.radius;
            if !other.is_hidden
                && (is_overdue || (is_elsewhere && other.framing != Framing::Failed))
            {
                *self = fresh;
                return other;
            }
            self.hidden_s = 0.0;
        }
        take
    }

    #[inline]
    fn take(&mut self, plan: &Plan<'_>, from: Option<Vec3>) -> Take {
        let Plan { site, scene, mut placement, dt, .. } = *plan;
        let (config, stage) = (site.config, site.stage);
        if from.is_none() {
            *self = Self::default();
        }
        let is_busy =
            stage.has_walls() || (HAS_STAGING && self.avoid.shown != [Spring::default(); 3]);
        let boom =
            if is_busy { site.keep_sides(self.avoid.step(site, from, dt)) } else { BOOMS[0] };
        offset::decay(&mut self.held, config.settings.correction_half_life_s, dt);
        aim::move_eye(site, &mut placement, site.eye(site.now, boom, self.held.value));
        picture::fit(config, scene, &mut placement, picture::CUSHION, site.freedom);

        // Shake comes last of what moves the camera, so the bounds are held once more after it.
        let mut shaken = plan.tremor.map_or(placement, |tremor| tremor.shake(placement));
        picture::fit(config, scene, &mut shaken, 0.0, site.freedom);
        let eye = match from {
            Some(from) => confine::travel(stage, [from, shaken.eye], site.radius, dt),
            None => confine::enter(site, shaken.eye),
        };
        let (pushed, unshaken) = (eye - shaken.eye, placement.eye);
        aim::move_eye(site, &mut placement, unshaken + pushed);
        self.held.value += if stage.has_scenery() { pushed } else { Vec3::zeros() };

        // A shot may leave a subject out, or show it from anywhere.
        let is_judged = site.shot_weight == 0.0
            && !(plan.is_framed && placement.eye == site.now[1] && self.lens.shown.value == 0.0);
        let mut framing = Framing::Framed;
        if is_judged {
            framing = lens::hold(site, scene, &mut placement, (&mut self.lens, from.map(|_| dt)));
        } else {
            if let Some(cast) = site.cast.filter(|_| placement.eye != site.now[1]) {
                framing = lens::hold_cast(site, scene, cast, &mut placement);
            }
            self.lens = Glide::at_rest(config.lens_of(placement.fov) - config.lens);
        }
        let is_held = is_judged && self.held.value.amax() > site.radius;
        let is_wrong = is_held
            && (framing == Framing::Failed || !aim::shows_true_sides(site, scene, &placement));
        let is_hidden = stage.has_scenery() && !site.sees_heads(eye);
        let is_buried = stage.has_scenery() && !is_hidden && site.is_buried(eye);
        let is_hidden = is_hidden || is_buried;
        Take { placement, eye, framing, is_hidden, is_cut: from.is_none(), is_wrong, is_buried }
    }
}
