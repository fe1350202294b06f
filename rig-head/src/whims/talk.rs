//! Eye contact in a conversation.
//!
//! Shares of eye contact are Argyle and Cook's (1976), the lengths of looks away are from Andrist
//! et al. (2013), and the rates of blinking from Bentivoglio et al. (1997).

use rig_math::scalar;

use crate::aim::Angles;
use crate::random::{Random, count_down};

/// Times vary this much about their means.
const SPREAD: [f32; 2] = [0.5, 1.5];
/// A look away goes 15° to 24° off the partner.
const AWAY: [f32; 2] = [0.26, 0.42];
/// People blink 26 times a minute in conversation, for 17 at rest.
const TALKING_BLINKS: f32 = 26.0 / 17.0;

/// What a character is doing in a conversation. Its target is its partner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Mode {
    /// In company, and not talking. It looks at its partner half of the time.
    Idle,
    /// It looks at its partner three quarters of the time, and briefly aside or down.
    Listening,
    /// It mostly looks away as it begins, and at its partner two fifths of the time.
    Speaking,
    /// It looks up and away at once, and at its partner a quarter of the time.
    Thinking,
}

/// How someone in a [`Mode`] looks.
struct Habits {
    /// The part of the time spent on the partner, and the mean seconds of a look away.
    contact: f32,
    away_s: f32,
    /// The radians above level, round the line of sight, between which a look away goes.
    slopes: [f32; 2],
    /// The chance that it looks away as it enters the mode.
    starts_away: f32,
}

impl Mode {
    /// Every mode.
    pub const ALL: &'static [Self] = &[Self::Idle, Self::Listening, Self::Speaking, Self::Thinking];

    /// Its name in a file.
    #[must_use]
    pub fn key(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Listening => "listening",
            Self::Speaking => "speaking",
            Self::Thinking => "thinking",
        }
    }

    fn habits(self) -> Habits {
        let (contact, away_s, slopes, starts_away) = match self {
            Self::Idle => (0.5, 2.5, [-0.7, 0.3], 0.5),
            Self::Listening => (0.75, 1.1, [-1.0, 0.1], 0.0),
            Self::Speaking => (0.41, 2.0, [-0.7, 0.4], 0.6),
            Self::Thinking => (0.25, 3.5, [0.1, 1.0], 1.0),
        };
        Habits { contact, away_s, slopes, starts_away }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Talk {
    pub(crate) mode: Option<Mode>,
    /// How far it looks off its partner, and for how many more seconds.
    pub(super) away: Angles<f32>,
    pub(super) left_s: f32,
}

impl Talk {
    pub(crate) fn set_mode(&mut self, mode: Option<Mode>, random: &mut Random) {
        if mode != self.mode {
            *self = Self { mode, ..Self::default() };
            if let Some(habits) = mode.map(Mode::habits) {
                (self.away, self.left_s) =
                    habits.look(random.between([0.0, 1.0]) < habits.starts_away, random);
            }
        }
    }

    #[inline]
    pub(super) fn step(&mut self, random: &mut Random, dt: f32) {
        let Some(habits) = self.mode.map(Mode::habits) else { return };
        self.left_s = scalar::clamp(self.left_s, 0.0, SPREAD[1] * Mode::Thinking.habits().away_s);
        count_down(&mut self.left_s, dt, || {
            let (away, span_s) = habits.look(self.away == Angles::default(), random);
            self.away = away;
            span_s
        });
    }

    /// How many times as often it blinks as at rest.
    #[inline]
    pub(super) fn blinking(&self) -> f32 {
        if matches!(self.mode, None | Some(Mode::Idle)) { 1.0 } else { TALKING_BLINKS }
    }
}

impl Habits {
    /// A look away or at the partner: how far off it is, and how many seconds it lasts.
    fn look(&self, is_away: bool, random: &mut Random) -> (Angles<f32>, f32) {
        let span_s = self.away_s * random.between(SPREAD);
        if !is_away {
            return (Angles::default(), span_s * self.contact / (1.0 - self.contact));
        }
        let (size, (rise, run)) =
            (random.between(AWAY), scalar::sin_cos(random.between(self.slopes)));
        (
            Angles { yaw: (size * run).copysign(random.between([-1.0, 1.0])), pitch: size * rise },
            span_s,
        )
    }
}
