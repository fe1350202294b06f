use rig_anim::SpringStep;
use rig_math::scalar;

use super::Limits;
use crate::rig::Layout;
use crate::{HeadConfig, HeadRig, HeadSettings};

/// Everything has settled long before this many seconds, and nothing overflows.
const LONGEST_STEP_S: f32 = 3600.0;

/// What every head of one rig shares during one step.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub(crate) config: &'a HeadConfig,
    pub(crate) layout: &'a Layout,
    pub(crate) dt: f32,
    /// The weights of [`SpringStep::weights`].
    pub(crate) spring: [[f32; 3]; 2],
    /// How much of their gap the eyes keep.
    pub(crate) eye_lag: f32,
    /// How much of where its clip has lately held it a natural head remembers.
    pub(crate) habit_lag: f32,
    /// The squared distances from the head at which a target starts to count and counts in full,
    /// for a chest of scale 1.
    pub(crate) near: [f32; 2],
    /// The largest turn that the chain can make, if its head joint has a limit.
    pub(crate) reach: Option<f32>,
    /// Whether the pose shows the head as the mirror image of its rest.
    pub(crate) is_mirrored: bool,
    /// Whether everything is to arrive at once, as in a first step.
    pub(crate) is_settling: bool,
    /// Whether the head keeps its turn and rides along with its clip, as in a bad frame.
    pub(crate) is_frozen: bool,
}

impl<'a> Plan<'a> {
    /// `None` if `dt` is negative or not finite.
    #[inline]
    pub(crate) fn new(config: &'a HeadConfig, rig: &'a HeadRig, dt: f32) -> Option<Self> {
        if !(0.0..=f32::MAX).contains(&dt) {
            return None;
        }
        let dt = scalar::min(dt, LONGEST_STEP_S);
        let HeadSettings { natural, acting_half_life_s, .. } = *config.settings();
        Some(Self {
            dt,
            spring: SpringStep::from_rate(config.spring_rate, dt).weights(),
            eye_lag: if rig.layout.has_eyes { scalar::exp2(-dt * config.eye_rate) } else { 0.0 },
            habit_lag: if natural { scalar::exp2(-dt / acting_half_life_s) } else { 0.0 },
            is_frozen: false,
            ..Self::frozen(config, rig)
        })
    }

    /// A step in which nothing moves.
    #[inline]
    pub(crate) fn frozen(config: &'a HeadConfig, rig: &'a HeadRig) -> Self {
        // Nearer than this, the turn would move the eyes as much as it aims them, and never settle.
        let [eye, spine, neck] = rig.layout.levers;
        let sway = config.share([spine, neck]);
        let (start, full) = (scalar::max(eye, sway), scalar::max(1.4 * eye, 2.5 * sway));
        Self {
            config,
            layout: &rig.layout,
            dt: 0.0,
            spring: [[1.0, 0.0, -1.0], [0.0, 1.0, 0.0]],
            eye_lag: 1.0,
            habit_lag: 1.0,
            is_frozen: true,
            near: [start * start, full * full],
            reach: rig.layout.head_limit.map(|limit| reach(config, &rig.layout, limit)),
            is_mirrored: false,
            is_settling: false,
        }
    }

    /// How far the line of sight may be from the face. An author's ranges take the place of the
    /// settings.
    #[inline]
    pub(crate) fn eye_field(&self) -> &'a Limits {
        if self.layout.has_eye_ranges { &Limits::FIELD_OF_VIEW } else { &self.config.eye_limits }
    }

    /// A step in which everything arrives.
    pub(crate) fn settling(self) -> Self {
        Self {
            dt: LONGEST_STEP_S,
            spring: [[0.0; 3]; 2],
            eye_lag: 0.0,
            habit_lag: 0.0,
            is_settling: true,
            ..self
        }
    }
}

/// The turn at which the head joint's part comes to `head_limit`.
///
/// A joint at its own limit adds that to the head's, and leaves the head its share. Each pass finds
/// the turn for the joints that were at their limits in the pass before.
fn reach(config: &HeadConfig, layout: &Layout, head_limit: f32) -> f32 {
    let head_share = 1.0 - config.share(layout.links.last().map_or([0.0; 2], |link| link.turned));
    (0..=layout.limits.len()).fold(f32::MAX, |turn, _| {
        let stopped = layout.limits.iter().filter(|it| config.share(it.part) * turn > it.angle);
        let (angle, share) = stopped.fold((head_limit, head_share), |(angle, share), it| {
            (angle + it.angle, share + config.share(it.part))
        });
        angle / scalar::max(share, 1e-6)
    })
}
