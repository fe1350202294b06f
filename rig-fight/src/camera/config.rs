use rig_anim::SpringStep;
use rig_math::scalar;

use super::{CameraSettings, forecast::AVERAGING_S, motion::Lanes};

/// Height gets this share of the padding. Jumps slow down by themselves; retreats do not.
const HEIGHT_PADDING: f32 = 0.7;

/// Valid [`CameraSettings`], ready for stepping.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraConfig {
    pub(super) settings: CameraSettings,
    pub(super) fov: f32,
    /// The tangent of half the field of view, and of half the widest.
    pub(super) lens: f32,
    pub(super) widest_lens: f32,
    /// The sine and cosine of the top-down angle, and of half of it.
    pub(super) tilt: (f32, f32),
    pub(super) half_tilt: (f32, f32),
    pub(super) wedge: Wedge,
    /// The rate of each [`Filter`](super::motion::Filter), in 1/s.
    pub(super) rates: [Lanes; 2],
    /// The yaw's usual greatest acceleration, in rad/s². It ignores the present distance, so that
    /// peers see the same angle whatever their viewpoints and screens.
    pub(super) turn_limit: f32,
    /// The roomy distance over the tight one, for width; and for each metre of height.
    pub(super) width_room: f32,
    pub(super) height_room: f32,
}

/// The safe frame's top and bottom planes, seen from the side.
///
/// ```text
///           top  ___...---  --+
///   eye ..--'''               | above
///       \'--..__              |
///        '.     ''--.. anchor +      The eye backs away from the anchor along a fixed slope,
///          '-.                | below        so the anchor keeps its place on the screen.
///      bottom  '-.._        --+
///       |----- distance ------|
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Wedge {
    /// How much the top plane rises and the bottom one falls, for each level metre from the eye.
    pub(super) top: f32,
    pub(super) bottom: f32,
    /// The height that a ball of radius 1 needs under the top plane and over the bottom one.
    pub(super) top_ball: f32,
    pub(super) bottom_ball: f32,
    /// Room above and below the anchor, and the eye's height over it, for each metre of distance.
    pub(super) above: f32,
    pub(super) below: f32,
    pub(super) slope: f32,
    /// The distance needed for each metre of height to show.
    pub(super) per_height: f32,
    /// The distance needed for each metre of depth along the view.
    pub(super) per_depth: f32,
}

/// The part of the picture that subjects stay in, where the whole runs from -1 to 1 each way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SafeFrame {
    /// Its left edge.
    pub left: f32,
    /// Its right edge.
    pub right: f32,
    /// Its bottom edge.
    pub bottom: f32,
    /// Its top edge.
    pub top: f32,
}

impl SafeFrame {
    #[inline]
    fn of(settings: &CameraSettings) -> Self {
        let right = 1.0 - 2.0 * settings.margin_side;
        let (bottom, top) = (2.0 * settings.margin_bottom - 1.0, 1.0 - 2.0 * settings.margin_top);
        Self { left: -right, right, bottom, top }
    }
}

impl CameraConfig {
    pub(super) fn prepare(settings: CameraSettings) -> Self {
        let (fov, tilt) = (settings.fov_deg.to_radians(), settings.top_down_deg.to_radians());
        let lens = scalar::tan(0.5 * fov);
        let wedge = Wedge::new(&settings, lens, tilt);
        let spring = |half_life_s: f32| SpringStep::RATE_TIMES_HALF_LIFE / half_life_s;
        Self {
            settings,
            fov,
            lens,
            widest_lens: scalar::max(scalar::tan(0.5 * settings.max_fov_deg.to_radians()), lens),
            tilt: scalar::sin_cos(tilt),
            half_tilt: scalar::sin_cos(0.5 * tilt),
            wedge,
            rates: [
                Lanes::new(
                    settings.pan_half_life_s,
                    settings.turn_half_life_s,
                    settings.pull_out_half_life_s,
                    settings.height_half_life_s,
                )
                .map(spring),
                Lanes::new(
                    core::f32::consts::LN_2 / settings.return_half_life_s,
                    1.0 / AVERAGING_S,
                    0.0,
                    0.0,
                ),
            ],
            turn_limit: settings.turn_limit_m_s2 / settings.min_distance_m,
            width_room: 1.0 + settings.padding,
            height_room: wedge.per_height * (1.0 + HEIGHT_PADDING * settings.padding),
        }
    }

    /// The settings that this was made from.
    #[must_use]
    pub fn settings(&self) -> &CameraSettings {
        &self.settings
    }

    /// The part of the picture that subjects stay in.
    #[inline]
    #[must_use]
    pub fn safe_frame(&self) -> SafeFrame {
        SafeFrame::of(&self.settings)
    }
}

impl Default for CameraConfig {
    fn default() -> Self {
        Self::prepare(CameraSettings::default())
    }
}

impl Wedge {
    fn new(settings: &CameraSettings, lens: f32, tilt: f32) -> Self {
        let safe = SafeFrame::of(settings);
        let top = scalar::tan(scalar::atan(lens * safe.top) - tilt);
        let bottom = scalar::tan(scalar::atan(lens * -safe.bottom) + tilt);
        let below = settings.floor_share * (top + bottom);
        let (sin, cos) = scalar::sin_cos(tilt);
        Self {
            top,
            bottom,
            top_ball: scalar::sqrt(1.0 + top * top),
            bottom_ball: scalar::sqrt(1.0 + bottom * bottom),
            above: top + bottom - below,
            below,
            slope: bottom - below,
            per_height: 1.0 / (top + bottom),
            per_depth: 1.0 / (cos + (bottom - below) * sin),
        }
    }
}
