use rig_anim::SpringStep;
use rig_math::scalar;

use crate::{
    HeadConfig, HeadRig,
    rig::{Layout, Link},
};

/// What every head of one rig shares during one step.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub(crate) config: &'a HeadConfig,
    pub(crate) layout: &'a Layout,
    pub(crate) links: &'a [Link],
    pub(crate) dt: f32,
    /// The weights of [`SpringStep::weights`].
    pub(crate) spring: [[f32; 3]; 2],
    /// The most that the angles and the fade may change.
    pub(crate) max_turn: f32,
    pub(crate) max_fade: f32,
    /// How much of their gap the eyes close.
    pub(crate) eye_follow: f32,
    /// The squared distances from the head at which a target starts to count and counts in full,
    /// for a chest of scale 1.
    pub(crate) near: [f32; 2],
}

impl<'a> Plan<'a> {
    /// `None` if `dt` is negative or not finite.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn new(config: &'a HeadConfig, rig: &'a HeadRig, dt: f32) -> Option<Self> {
        /// Everything has settled long before this, and nothing overflows.
        const LONGEST_STEP_S: f32 = 3600.0;
        if !(0.0..=f32::MAX).contains(&dt) {
            return None;
        }
        let dt = scalar::min(dt, LONGEST_STEP_S);
        let has_eyes = !rig.layout.eyes.is_empty();
        Some(Self {
            dt,
            spring: SpringStep::from_rate(config.spring_rate, dt).weights(),
            max_turn: config.max_speed * dt,
            max_fade: config.fade_rate * dt,
            eye_follow: if has_eyes { 1.0 - scalar::exp2(-dt * config.eye_rate) } else { 0.0 },
            ..Self::frozen(config, rig)
        })
    }

    /// A step in which nothing moves.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn frozen(config: &'a HeadConfig, rig: &'a HeadRig) -> Self {
        // Nearer than this, the turn would move the eyes as much as it aims them, and never settle.
        let [eye, spine, neck] = rig.layout.levers;
        let sway = spine * config.shares[0] + neck * config.shares[1];
        let (start, full) = (scalar::max(eye, sway), scalar::max(1.4 * eye, 2.5 * sway));
        Self {
            config,
            layout: &rig.layout,
            links: &rig.layout.links,
            dt: 0.0,
            spring: [[1.0, 0.0, -1.0], [0.0, 1.0, 0.0]],
            max_turn: 0.0,
            max_fade: 0.0,
            eye_follow: 0.0,
            near: [start * start, full * full],
        }
    }

    /// A step in which everything arrives.
    pub(crate) fn settling(self) -> Self {
        Self {
            dt: 0.0,
            spring: [[0.0; 3]; 2],
            max_turn: 1e6,
            max_fade: 1.0,
            eye_follow: 1.0,
            ..self
        }
    }
}
