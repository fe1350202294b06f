use crate::{AxisSettings, CameraSettings};

/// A starting point for one kind of game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// A close 3D fighter with sidesteps. These are the default settings.
    #[default]
    Close3d,
    /// A 2.5D fighter: a locked axis, seen nearly level through a long lens.
    Locked2d,
    /// Several fighters seen from above, by a camera that turns lazily.
    Arena,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = &[Self::Close3d, Self::Locked2d, Self::Arena];

    /// A name to show in a menu.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Close3d => "Close 3D",
            Self::Locked2d => "Locked 2.5D",
            Self::Arena => "Arena",
        }
    }

    /// Its gameplay settings.
    #[must_use]
    pub fn axis(self) -> AxisSettings {
        AxisSettings { locked: self == Self::Locked2d, ..AxisSettings::default() }
    }

    /// Its presentation settings.
    #[must_use]
    pub fn camera(self) -> CameraSettings {
        let close = CameraSettings::default();
        match self {
            Self::Close3d => close,
            Self::Locked2d => CameraSettings {
                fov_deg: 26.0,
                max_fov_deg: 45.0,
                top_down_deg: 3.0,
                min_distance_m: 7.9,
                max_distance_m: 35.0,
                dead_zone_m: 0.25,
                pull_out_limit_m_s2: 45.0,
                ..close
            },
            Self::Arena => CameraSettings {
                fov_deg: 45.0,
                max_fov_deg: 70.0,
                top_down_deg: 30.0,
                min_distance_m: 7.0,
                max_distance_m: 40.0,
                floor_share: 0.42,
                padding: 0.3,
                dead_zone_m: 0.5,
                zoom_dead_zone_m: 0.5,
                pan_half_life_s: 0.3,
                turn_half_life_s: 0.45,
                return_half_life_s: 1.0,
                ..close
            },
        }
    }
}
