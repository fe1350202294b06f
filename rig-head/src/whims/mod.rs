//! What a living head does now and then, by its seed or on command. These are rare events, so they
//! are plain code for one head, round the [`manner`](crate::manner) that a crowd shares.

mod gestures;
mod lids;
mod talk;

use core::f32::consts::TAU;

use rig_math::scalar;

use crate::Target;
use crate::aim::{Angles, Plan, Real, State};
use crate::manner::{Cue, Stir};
use crate::random::{Random, count_down};
pub(crate) use gestures::Gestures;
pub(crate) use lids::Lids;
pub use talk::Mode;
pub(crate) use talk::Talk;

/// Characters are up to this much quicker or slower than the settings say.
const TEMPERS: [f32; 2] = [0.8, 1.2];
/// No head takes a quarter turn more often than this in a second.
const FASTEST_PACE: f32 = 100.0;
/// The seconds for which the eyes rest between two darts.
const FIXATIONS_S: [f32; 2] = [0.4, 2.0];
/// A resting head drifts after the darts of its eyes, and closes this much of the gap in a second.
const DRIFT_RATE: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Whims {
    pub(crate) random: Random,
    /// How quick this character is, against the settings.
    pub(crate) temper: f32,
    /// Where the eyes have darted and the head has drifted, each as a part of its setting.
    dart: Angles<f32>,
    drift: Angles<f32>,
    dart_in_s: f32,
    pub(crate) lids: Lids,
    pub(crate) talk: Talk,
    pub(crate) gestures: Gestures,
}

impl Whims {
    pub(crate) fn new(seed: u32) -> Self {
        let mut random = Random::new(seed);
        Self {
            temper: random.between(TEMPERS),
            lids: Lids::new(&mut random),
            dart_in_s: random.between([0.0, FIXATIONS_S[1]]),
            random,
            dart: Angles::default(),
            drift: Angles::default(),
            talk: Talk::default(),
            gestures: Gestures::default(),
        }
    }

    /// What to add to the step that `state` is about to make toward `target`.
    #[inline(always)]
    pub(crate) fn cue(&self, plan: &Plan<'_>, state: &State<f32>, target: &Target) -> Cue<f32> {
        let config = plan.config;
        let drift = self.drift * (config.drift * state.fade.eased());
        let pace = target.rate.unwrap_or(config.shift_rate * self.temper);
        Cue {
            dart: self.dart * config.dart,
            away: self.talk.away.only_if(!target.is_aside),
            gesture: drift + self.gestures.angles_after(plan.dt),
            pace: scalar::min(pace, FASTEST_PACE),
            asks: f32::from(!target.is_aside),
        }
    }

    /// Moves on, after a step that stood.
    #[inline(always)]
    pub(crate) fn step(&mut self, plan: &Plan<'_>, stir: Stir<bool>) {
        let (random, dart, dt) = (&mut self.random, &mut self.dart, plan.dt);
        // Eyes rest where a saccade lands.
        let least_s = if stir.jumped { FIXATIONS_S[0] } else { 0.0 };
        self.dart_in_s = scalar::clamp(self.dart_in_s, least_s, FIXATIONS_S[1]);
        count_down(&mut self.dart_in_s, dt, || {
            let (size, (sin, cos)) =
                (random.between([0.3, 1.0]), scalar::sin_cos(random.between([0.0, TAU])));
            // They wander twice as far sideways as up and down.
            *dart = Angles { yaw: size * cos, pitch: 0.5 * size * sin };
            random.between(FIXATIONS_S)
        });
        self.drift = self.drift.blend(self.dart, scalar::min(DRIFT_RATE * dt, 1.0));
        self.talk.step(&mut self.random, dt);
        self.lids.step(plan, self.talk.blinking(), stir.shifted, &mut self.random);
        self.gestures.step(dt);
    }

    /// Opens the lids, and drops any gesture.
    #[inline]
    pub(crate) fn calm(&mut self) {
        self.lids.open();
        (self.gestures, self.drift) = Default::default();
    }

    /// Whether a step could have left it so. Each step brings times back into range.
    #[cfg(feature = "serde")]
    pub(crate) fn is_sound(&self) -> bool {
        let times = self.dart_in_s + self.lids.sum() + self.talk.left_s + self.gestures.sum();
        [self.dart, self.drift, self.talk.away].iter().all(|angles| angles.length() <= 1.01)
            && times.is_finite()
            && (TEMPERS[0]..=TEMPERS[1]).contains(&self.temper)
    }
}
