//! Where a shot is between its keys.
//!
//! A smooth shot joins each number of its keys with a monotone cubic:
//!
//! ```text
//!   value |          __o__          At a peak or beside a level stretch the slope is 0.
//!         |       _-'     '-_       Elsewhere it is a harmonic mean of the slopes of the two
//!         |     o'           'o---o spans, which is under three times either. A cubic with
//!         | o_-'                    such slopes at its ends stays between them.
//!         +--------------------------- time
//! ```

use rig_anim::Ease;
use rig_math::{nalgebra::SVector, scalar};

use super::{Shot, ShotKey};

/// The numbers of a key that place the camera.
type Numbers = SVector<f32, 10>;

/// The camera is `t` of the way between two keys.
pub(super) struct Span {
    pub(super) from: ShotKey,
    pub(super) to: ShotKey,
    pub(super) t: f32,
}

impl Shot {
    /// A key that has the camera where the shot has it at `time_s`; `None` if it has no keys.
    /// Between two keys that follow different points, or frame different fighters, it is as the nearer.
    #[must_use]
    pub fn key_at(&self, time_s: f32) -> Option<ShotKey> {
        let Span { from, to, t } = self.span(time_s, |key| *key)?;
        let ShotKey { point, frame, .. } = if t < 0.5 { from } else { to };
        let numbers = from.numbers().lerp(&to.numbers(), t);
        Some(ShotKey { time_s, point, frame, ..to.with_numbers(numbers) })
    }

    /// The shot at `time_s`, with each key first passed through `sized`.
    pub(super) fn span(&self, time_s: f32, sized: impl Fn(&ShotKey) -> ShotKey) -> Option<Span> {
        let next = self.keys.partition_point(|key| key.time_s <= time_s);
        let from = sized(self.keys.get(next.saturating_sub(1))?);
        let to = self.keys.get(next).map_or(from, &sized);
        let length = to.time_s - from.time_s;
        if length <= 0.0 {
            return Some(Span { from, to, t: 0.0 });
        }
        let t = (time_s - from.time_s) / length;
        if !self.smooth || cut_between(&from, &to).is_some() {
            return Some(Span { from, to, t: to.ease.apply(t) });
        }

        let before = next.checked_sub(2).map(|index| sized(&self.keys[index]));
        let before = before.filter(|before| cut_between(before, &from).is_none());
        let after = self.keys.get(next + 1).map(&sized);
        let after = after.filter(|after| cut_between(&to, after).is_none());
        let (own, [first, last]) = (Stretch::between(&from, &to), end_slopes(to.ease));
        let leaving = before
            .map_or(own.slope_of(first), |key| own.slope_beside(&Stretch::between(&key, &from)));
        let arriving =
            after.map_or(own.slope_of(last), |key| own.slope_beside(&Stretch::between(&to, &key)));

        // Hermite's cubic.
        let (across, rest) = (scalar::smoothstep(t), 1.0 - t);
        let change = own.rise * across + (leaving * rest - arriving * t) * (t * rest);
        let numbers = from.numbers() + change;
        let [mut start, mut end] = [from, to].map(|key| key.with_numbers(numbers));
        if own.changes_point {
            (start.between, end.between) = (from.between, to.between);
        }
        Some(Span { from: start, to: end, t: across })
    }

    /// Whether it jumps after `before_s`, and by `now_s`.
    pub(super) fn cuts_between(&self, before_s: f32, now_s: f32) -> bool {
        let first = self.keys.partition_point(|key| key.time_s <= before_s).saturating_sub(1);
        let pairs = self.keys[first..].windows(2).take_while(|pair| pair[0].time_s <= now_s);
        pairs
            .filter_map(|pair| cut_between(&pair[0], &pair[1]))
            .any(|at| before_s < at && at <= now_s)
    }
}

/// When the camera jumps from one key to the next, if it does.
fn cut_between(from: &ShotKey, to: &ShotKey) -> Option<f32> {
    match to.ease {
        _ if from.time_s == to.time_s => Some(to.time_s),
        Ease::Hold => Some(to.time_s),
        Ease::Step => Some(0.5 * (from.time_s + to.time_s)),
        _ => None,
    }
}

/// The slopes with which `ease` starts and ends, as far as a cubic can take them and not overshoot.
fn end_slopes(ease: Ease) -> [f32; 2] {
    const NEAR: f32 = 1.0 / 4096.0;
    [ease.apply(NEAR), 1.0 - ease.apply(1.0 - NEAR)].map(|rise| scalar::min(rise / NEAR, 3.0))
}

/// The change from one key to the next.
struct Stretch {
    rise: Numbers,
    seconds: f32,
    /// The focus then eases from the one point to the other, so `between` rests at both keys.
    changes_point: bool,
}

impl Stretch {
    fn between(from: &ShotKey, to: &ShotKey) -> Self {
        let (rise, seconds) = (to.numbers() - from.numbers(), to.time_s - from.time_s);
        Self { rise, seconds, changes_point: from.point != to.point }
    }

    /// This many times its mean slope, as a rise over its own length.
    fn slope_of(&self, times: f32) -> Numbers {
        at_rest_between(self.rise * times, self.changes_point)
    }

    /// The slope where it meets `other`, as a rise over its own length. The mean has Fritsch and
    /// Butland's weights, and is written in shares so that the briefest span cannot overflow it.
    fn slope_beside(&self, other: &Self) -> Numbers {
        let share = self.seconds / (self.seconds + other.seconds);
        let slope = self.rise.zip_map(&other.rise, |own, theirs| {
            let (a, b) = (own * (1.0 - share), theirs * share);
            if a * b > 0.0 { own * 3.0 * b / ((2.0 - share) * b + (1.0 + share) * a) } else { 0.0 }
        });
        at_rest_between(slope, self.changes_point || other.changes_point)
    }
}

/// `slope`, with none in `between` if that `rests`.
fn at_rest_between(mut slope: Numbers, rests: bool) -> Numbers {
    if rests {
        slope[0] = 0.0;
    }
    slope
}

impl ShotKey {
    fn numbers(&self) -> Numbers {
        let Self { between, offset_m: [x, y, z], yaw_deg, top_down_deg, roll_deg, .. } = *self;
        [
            between,
            x,
            y,
            z,
            yaw_deg,
            top_down_deg,
            roll_deg,
            self.distance_m,
            self.fov_deg,
            self.fill,
        ]
        .into()
    }

    fn with_numbers(self, numbers: Numbers) -> Self {
        let [between, x, y, z, yaw, top_down, roll, distance, fov, fill] = numbers.into();
        Self { fill, ..self }
            .focus(between, [x, y, z])
            .orbit(yaw, top_down, distance)
            .lens(fov, roll)
    }
}
