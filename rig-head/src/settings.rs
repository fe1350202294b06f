use rig_anim::SpringStep;
use rig_math::{SettingError, scalar, settings::Tunable};

use crate::aim::Limits;

rig_math::settings! {
    /// How a head tracks: the `[head]` table of a settings file.
    pub struct HeadSettings in "head", first stored as crate::stored::v1::HEAD,
        listed by head_fields {
        "Limits" {
            /// How far the face turns to either side of the chest.
            max_yaw_deg: f32 = 88.0, "deg", 0.0..=120.0;
            /// How far the face tips up from the chest.
            max_up_deg: f32 = 69.0, "deg", 0.0..=80.0;
            /// How far the face tips down from the chest.
            max_down_deg: f32 = 65.0, "deg", 0.0..=80.0;
            /// How far short of a limit the head starts to hold back. 0 is a hard stop.
            soft_edge_deg: f32 = 6.0, "deg", 0.0..=30.0;
            /// How far the neck bends sideways to keep the eyes level.
            max_tilt_deg: f32 = 45.0, "deg", 0.0..=80.0;
            /// A body that is tilted about this far, as on a wall, has its own up. With 0 every
            /// body has, as on a small planet.
            own_up_deg: f32 = 60.0, "deg", 0.0..=90.0;
        }
        "Motion" {
            /// The time to close half the gap to a target that jumps. A moving target is trailed by
            /// 1.2 times this.
            half_life_s: f32 = 0.055, "s", 0.0..=1.0;
            /// The fastest that the face turns toward its target. Holding still against a clip is free.
            max_speed_deg_per_s: f32 = 540.0, "deg/s", 10.0..=3600.0;
            /// How long a change to another target takes.
            switch_s: f32 = 0.45, "s", 0.0..=5.0;
            /// How long tracking takes to fade fully in or out.
            fade_s: f32 = 0.4, "s", 0.0..=5.0;
            /// How much of the turn is made. It multiplies each target's own weight.
            weight: f32 = 1.0, "", 0.0..=1.0;
            /// How near to the target the gaze must point for it to count as reached.
            reached_within_deg: f32 = 1.0, "deg", 0.01..=45.0;
        }
        "Front and behind" {
            /// How far past the shoulder line the camera must go to change sides.
            hysteresis_deg: f32 = 5.0, "deg", 0.0..=45.0;
            /// How long the turn takes when the camera changes sides, or a natural head to take it up again.
            flip_s: f32 = 1.2, "s", 0.0..=5.0;
        }
        "Chain" {
            /// The part of the turn that the spine joints share.
            spine_share: f32 = 0.15, "", 0.0..=0.5;
            /// The part of the turn that the neck joints share. The head takes what is left.
            neck_share: f32 = 0.35, "", 0.0..=1.0;
            /// How much the spine joins in. The neck and head take what it leaves.
            spine_weight: f32 = 1.0, "", 0.0..=1.0;
            /// How much the neck and head turn. With this and spine_weight at 0, the eyes watch alone.
            head_weight: f32 = 1.0, "", 0.0..=1.0;
            /// Whether clips are kept off the neck and head while tracking. If not, the neck keeps
            /// its motion and the head its tilt, and the aim is as exact.
            mask_neck: bool = true;
        }
        "Eyes" {
            /// How much the eyes turn.
            eye_weight: f32 = 1.0, "", 0.0..=1.0;
            /// How far eye joints turn to either side.
            eye_max_yaw_deg: f32 = 30.0, "deg", 0.0..=80.0;
            /// How far eye joints turn up or down.
            eye_max_pitch_deg: f32 = 20.0, "deg", 0.0..=80.0;
            /// The time for the eyes to close half the gap to the target. Natural eyes jump instead.
            eye_half_life_s: f32 = 0.012, "s", 0.0..=1.0;
        }
        "Natural" {
            /// Whether a Head acts, glances, blinks and gives up, as the rest of this group says.
            /// If not it aims exactly, as a bare HeadTracker always does.
            natural: bool = false;
            /// How much of a clip's own head motion plays on top of the aim.
            acting: f32 = 0.9, "", 0.0..=1.5;
            /// The time in which a head that its clip holds aside comes half way back to the target.
            acting_half_life_s: f32 = 0.7, "s", 0.05..=10.0;
            /// How much of a shift the head leaves to the eyes at first, if they can show it.
            glance_deg: f32 = 15.0, "deg", 0.0..=45.0;
            /// About how long the head takes over a quarter turn. A quarter of that takes half as long.
            shift_s: f32 = 0.45, "s", 0.0..=5.0;
            /// How far the eyes dart about a target that they rest on.
            saccade_deg: f32 = 1.0, "deg", 0.0..=10.0;
            /// How far a head at rest strays, at most.
            drift_deg: f32 = 2.0, "deg", 0.0..=10.0;
            /// How often it blinks at rest; half as often again in conversation. With 0 it never does.
            blinks_per_min: f32 = 17.0, "/min", 0.0..=60.0;
            /// How long a blink takes.
            blink_s: f32 = 0.22, "s", 0.05..=1.0;
            /// How long it strains after a target behind, if the body does not turn. 0 is for ever.
            give_up_s: f32 = 2.0, "s", 0.0..=60.0;
        }
        "Attention" {
            /// How far away a point of interest is noticed. It draws half as much at a fifth of this.
            notice_within_m: f32 = 20.0, "m", 0.01..=10000.0;
            /// How far to either side of the body one is noticed.
            notice_within_deg: f32 = 120.0, "deg", 1.0..=180.0;
            /// About how long it stays with one before it chooses again.
            dwell_s: f32 = 3.0, "s", 0.1..=60.0;
            /// About how often it looks away. With 0 it never does.
            look_away_every_s: f32 = 8.0, "s", 0.0..=120.0;
            /// About how long it looks away for.
            look_away_s: f32 = 1.1, "s", 0.1..=10.0;
        }
    }
}

/// Settings to start from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// The face points straight at its target. These are the default settings.
    #[default]
    Exact,
    /// A [`Head`](crate::Head) acts, leads with its eyes, blinks, and asks its body to turn.
    Natural,
}

impl Preset {
    /// Every preset.
    pub const ALL: &'static [Self] = &[Self::Exact, Self::Natural];

    /// Its name on a command line or in a file.
    #[must_use]
    pub fn key(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Natural => "natural",
        }
    }

    /// Its settings, to change some of.
    #[must_use]
    pub fn settings(self) -> HeadSettings {
        HeadSettings { natural: self == Self::Natural, ..HeadSettings::default() }
    }

    /// Its settings, ready for stepping.
    #[must_use]
    pub fn config(self) -> HeadConfig {
        self.settings().to_config()
    }
}

/// Validated [`HeadSettings`], ready for stepping. Any number of heads can share one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeadConfig {
    pub(crate) limits: Limits,
    pub(crate) eye_limits: Limits,
    pub(crate) spring_rate: f32,
    pub(crate) max_speed: f32,
    pub(crate) switch_rate: f32,
    pub(crate) flip_rate: f32,
    pub(crate) fade_rate: f32,
    pub(crate) eye_rate: f32,
    /// Of all tracking; of the spine, neck and head together; and of the eyes.
    pub(crate) weight: f32,
    pub(crate) chain_weight: f32,
    pub(crate) eye_weight: f32,
    /// The parts of that turn that the spine and the neck take.
    shares: [f32; 2],
    pub(crate) reached_within: f32,
    /// The sine of the hysteresis angle.
    pub(crate) hysteresis: f32,
    pub(crate) max_tilt: f32,
    /// The cosines of the body's tilt at which the sky is its own up, and the world's.
    pub(crate) own_up_to_worlds: [f32; 2],
    pub(crate) mask_neck: bool,
    /// A natural head's darts and drift in radians, and its quarter turns and blinks in a second.
    pub(crate) dart: f32,
    pub(crate) drift: f32,
    pub(crate) shift_rate: f32,
    pub(crate) blink_rate: f32,
    settings: HeadSettings,
}

impl HeadConfig {
    /// The settings that this was made from.
    #[must_use]
    pub fn settings(&self) -> &HeadSettings {
        &self.settings
    }

    /// So much of the spine's share, plus so much of the neck's.
    #[inline]
    pub(crate) fn share(&self, [spine, neck]: [f32; 2]) -> f32 {
        spine * self.shares[0] + neck * self.shares[1]
    }
}

impl HeadSettings {
    /// Checks the settings and prepares them for stepping.
    ///
    /// # Errors
    /// The first value that is out of range, or shares that add up to more than 1.
    pub fn validate(&self) -> Result<HeadConfig, SettingError> {
        self.check_ranges()?;
        if self.spine_share + self.neck_share > 1.0 {
            let (rule, spine) =
                ("must not add up to more than 1 with spine_share", self.spine_share);
            return Err(SettingError::conflict(
                Self::TABLE,
                "neck_share",
                self.neck_share,
                rule,
                spine,
            ));
        }
        Ok(self.to_config())
    }

    fn to_config(self) -> HeadConfig {
        let [side, up, down, soft] =
            [self.max_yaw_deg, self.max_up_deg, self.max_down_deg, self.soft_edge_deg]
                .map(f32::to_radians);
        let [eye_side, eye_pitch] =
            [self.eye_max_yaw_deg, self.eye_max_pitch_deg].map(f32::to_radians);
        let spine = self.spine_weight * self.spine_share;
        let turn = 1.0 - (1.0 - self.head_weight) * (1.0 - spine);
        HeadConfig {
            limits: Limits::new(side, up, down, soft),
            eye_limits: Limits::new(eye_side, eye_pitch, eye_pitch, 0.0),
            spring_rate: SpringStep::RATE_TIMES_HALF_LIFE * rate(self.half_life_s),
            max_speed: self.max_speed_deg_per_s.to_radians(),
            switch_rate: rate(self.switch_s),
            flip_rate: rate(self.flip_s),
            fade_rate: rate(self.fade_s),
            eye_rate: rate(self.eye_half_life_s),
            weight: self.weight,
            chain_weight: turn,
            eye_weight: self.eye_weight,
            shares: [spine, self.head_weight * self.neck_share]
                .map(|part| scalar::min(part / scalar::max(turn, 1e-6), 1.0)),
            reached_within: self.reached_within_deg.to_radians(),
            hysteresis: scalar::sin(self.hysteresis_deg.to_radians()),
            max_tilt: self.max_tilt_deg.to_radians(),
            // The change is spread over a third of the angle, and is never a step.
            own_up_to_worlds: [(7.0 / 6.0, 0.0), (5.0 / 6.0, 1e-3)]
                .map(|(part, gap)| scalar::cos(part * self.own_up_deg.to_radians()) + gap),
            mask_neck: self.mask_neck,
            dart: self.saccade_deg.to_radians(),
            drift: self.drift_deg.to_radians(),
            shift_rate: rate(self.shift_s),
            blink_rate: self.blinks_per_min / 60.0,
            settings: self,
        }
    }
}

impl Default for HeadConfig {
    fn default() -> Self {
        HeadSettings::default().to_config()
    }
}

/// How much of something that takes `seconds` passes in one second.
pub(crate) fn rate(seconds: f32) -> f32 {
    /// A duration of 0 becomes this, which is over within any step.
    const INSTANT_S: f32 = 1e-5;
    1.0 / scalar::max(seconds, INSTANT_S)
}
