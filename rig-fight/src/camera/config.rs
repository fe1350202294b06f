use rig_math::{Quat, nalgebra::Quaternion, scalar};

use super::CameraSettings;
use crate::soft;

/// Valid [`CameraSettings`], ready for stepping.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraConfig {
    pub(super) settings: CameraSettings,
    /// How many times larger than people the fighters are. The settings' lengths allow for it.
    pub(super) scale: f32,
    pub(super) fov: f32,
    /// The tangent of half the field of view, and of half the widest.
    pub(super) lens: f32,
    pub(super) widest_lens: f32,
    /// The turn that makes a level camera look down, and the sine and cosine of its angle.
    pub(super) tilt: Quat,
    pub(super) tilt_sin_cos: (f32, f32),
    pub(super) wedge: Wedge,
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
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
    pub(super) fn prepare(mut settings: CameraSettings) -> Self {
        settings.top_down_deg = scalar::min(settings.top_down_deg, 85.0 - 0.5 * settings.fov_deg);
        let fov = settings.fov_deg.to_radians();
        let lens = scalar::tan(0.5 * fov);
        let mut config = Self {
            settings,
            scale: 1.0,
            fov,
            lens,
            widest_lens: scalar::max(scalar::tan(0.5 * settings.max_fov_deg.to_radians()), lens),
            tilt: Quat::identity(),
            tilt_sin_cos: (0.0, 1.0),
            wedge: Wedge::default(),
        };
        config.look_down(settings.top_down_deg);
        config
    }

    /// The same with other settings, whose lengths are already scaled.
    pub(super) fn with(&self, settings: CameraSettings) -> Self {
        Self { scale: self.scale, ..Self::prepare(settings) }
    }

    /// The most and the least that it may be tipped to look down, in degrees. The bottom of the
    /// picture stays short of straight down, and below the horizon.
    pub(super) fn top_down_range(&self) -> [f32; 2] {
        let CameraSettings { top_down_deg, fov_deg, .. } = self.settings;
        [scalar::max(78.0 - 0.5 * fov_deg, top_down_deg), scalar::min(-0.3 * fov_deg, top_down_deg)]
    }

    /// Looks this many radians further down, from about as far away.
    pub(super) fn tip(&mut self, dip: f32) {
        let ([most, least], level) = (self.top_down_range(), self.wedge.per_depth);
        let own = self.settings.top_down_deg;
        let cushion = scalar::min(5.0, scalar::min(most - own, own - least));
        self.look_down(soft::within(own + dip.to_degrees(), least, most, cushion));
        let CameraSettings { min_distance_m, max_distance_m, .. } = &mut self.settings;
        *min_distance_m =
            scalar::min(*min_distance_m * self.wedge.per_depth / level, *max_distance_m);
    }

    fn look_down(&mut self, degrees: f32) {
        let (sin, cos) = scalar::sin_cos(0.5 * degrees.to_radians());
        self.tilt = Quat::new_unchecked(Quaternion::new(cos, -sin, 0.0, 0.0));
        self.tilt_sin_cos = (2.0 * sin * cos, 1.0 - 2.0 * sin * sin);
        self.wedge = Wedge::new(&self.settings, self.lens, self.tilt_sin_cos);
    }

    /// The same for fighters who are `scale` times larger than people.
    pub(super) fn sized(&self, scale: f32) -> Self {
        Self { settings: crate::size::scaled(self.settings, scale), scale, ..*self }
    }

    /// The same for an engine's camera whose own planes show less than the default ones, if they do.
    #[cfg(feature = "alloc")]
    pub(crate) fn between_planes(&self, [near_m, far_m]: [f32; 2], scale: f32) -> Option<Self> {
        let (usual, mut settings) = (CameraSettings::default(), self.settings);
        if settings.near_m == usual.near_m && near_m > usual.near_m * scale {
            settings.near_m = scalar::min(near_m / scale, 0.5 * settings.min_distance_m);
        }
        if settings.far_m == usual.far_m && far_m > near_m && far_m < usual.far_m * scale {
            settings.far_m = scalar::max(far_m / scale, 2.0 * settings.near_m);
        }
        ((settings.near_m, settings.far_m) != (self.settings.near_m, self.settings.far_m))
            .then_some(Self { settings, ..*self })
    }

    /// The tangent of half of `fov`.
    #[inline]
    pub(super) fn lens_of(&self, fov: f32) -> f32 {
        if fov == self.fov { self.lens } else { scalar::tan(0.5 * fov) }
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
    fn new(settings: &CameraSettings, lens: f32, (sin, cos): (f32, f32)) -> Self {
        let safe = SafeFrame::of(settings);
        let fall = |slope: f32| (sin - slope * cos) / (cos + slope * sin);
        let (top, bottom) = (-fall(lens * safe.top), fall(lens * safe.bottom));
        let below = settings.floor_share * (top + bottom);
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
