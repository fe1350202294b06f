//! The settings that shape the picture at once, and not through a spring. They are eased, so that a
//! change of preset is a blend, and every view on the way is a whole camera that holds its subjects.

use rig_anim::{Spring, damp};
use rig_math::nalgebra::SVector;

use super::{CameraConfig, CameraSettings, offset};

type Numbers = SVector<f32, 12>;

/// One way to compose the picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    pub(super) settings: CameraSettings,
    /// How far the camera is behind a fighter and not beside the two, from 0 to 1.
    pub(super) behind: f32,
    /// Radians from square to the axis.
    pub(super) aside: f32,
}

/// The settings that are eased, for reading or for writing.
macro_rules! eased {
    ($it:expr, $($more:expr),*) => {
        [
            $it.fov_deg, $it.max_fov_deg, $it.top_down_deg, $it.min_distance_m, $it.max_distance_m,
            $it.floor_share, $it.padding, $it.margin_side, $it.margin_top, $it.margin_bottom,
            $($more),*
        ]
    };
}

impl Look {
    pub(super) fn of(settings: &CameraSettings) -> Self {
        Self { settings: *settings, behind: f32::from(settings.lock_on), aside: 0.0 }
    }

    fn numbers(&self) -> Numbers {
        eased!(self.settings, self.behind, self.aside).into()
    }

    fn with_numbers(mut self, numbers: Numbers) -> Self {
        eased!(self.settings, self.behind, self.aside) = <[f32; 12]>::from(numbers);
        self
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Blend {
    goal: Numbers,
    /// The offset from the goal that is shown, and the one that it is heading for. That one fades
    /// too, so that a blend starts gently.
    offsets: Option<(Spring<Numbers>, Numbers)>,
}

impl Blend {
    /// Whether the settings' own look is what was last shown.
    #[inline]
    pub(super) fn is_at(&self, settings: &CameraSettings) -> bool {
        let own: Numbers = eased!(settings, f32::from(settings.lock_on), 0.0).into();
        self.offsets.is_none() && self.goal == own
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.offsets.is_some()
    }

    /// The look to show, `dt` seconds further toward `goal`, or all the way.
    pub(super) fn step(&mut self, config: &CameraConfig, goal: Look, dt: Option<f32>) -> Look {
        let jump = core::mem::replace(&mut self.goal, goal.numbers()) - self.goal;
        let Some(dt) = dt.filter(|_| self.offsets.is_some() || jump != Numbers::zeros()) else {
            self.offsets = None;
            return goal;
        };
        let (mut shown, heading) = self.offsets.unwrap_or_default();
        let half_life = 0.5 * config.settings.blend_half_life_s;
        let heading = (heading + jump).map(|offset| damp(offset, 0.0, half_life, dt));
        shown.value += jump;
        offset::ease(&mut shown, heading, half_life, dt);
        let is_over = shown.value.iter().chain(&heading).all(|it| it.abs() < offset::UNSEEN);
        self.offsets = (!is_over).then_some((shown, heading));
        if is_over { goal } else { goal.with_numbers(self.goal + shown.value) }
    }
}
