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
    /// A platform fighter: a locked axis, and up to eight fighters followed in height too.
    Platform,
    /// A duel or an arena fighter: over one fighter's shoulder, and locked on to the other.
    Duel,
    /// For spectators and replays: it cuts among wide, close and low angles.
    Broadcast,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] =
        &[Self::Close3d, Self::Locked2d, Self::Arena, Self::Platform, Self::Duel, Self::Broadcast];

    /// A name to show in a menu.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Close3d => "Close 3D",
            Self::Locked2d => "Locked 2.5D",
            Self::Arena => "Arena",
            Self::Platform => "Platform",
            Self::Duel => "Duel",
            Self::Broadcast => "Broadcast",
        }
    }

    /// Its name on a command line or in a file.
    #[must_use]
    pub fn key(self) -> &'static str {
        match self {
            Self::Close3d => "close3d",
            Self::Locked2d => "locked2d",
            Self::Arena => "arena",
            Self::Platform => "platform",
            Self::Duel => "duel",
            Self::Broadcast => "broadcast",
        }
    }

    /// Its gameplay settings.
    #[must_use]
    pub fn axis(self) -> AxisSettings {
        let locked = matches!(self, Self::Locked2d | Self::Platform);
        let free = AxisSettings::default();
        let screen_width_m = if self == Self::Platform { 60.0 } else { free.screen_width_m };
        AxisSettings { locked, screen_width_m, ..free }
    }

    /// Its presentation settings.
    #[must_use]
    pub fn camera(self) -> CameraSettings {
        let close = CameraSettings::default();
        match self {
            Self::Close3d => close,
            Self::Locked2d => CameraSettings {
                fov_deg: 26.0,
                top_down_deg: 3.0,
                min_distance_m: 7.9,
                max_distance_m: 35.0,
                dead_zone_m: 0.25,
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
                orbit_returns: false,
                ..close
            },
            Self::Platform => CameraSettings {
                fov_deg: 30.0,
                top_down_deg: 6.0,
                min_distance_m: 12.0,
                max_distance_m: 70.0,
                floor_share: 0.42,
                padding: 0.45,
                dead_zone_m: 0.4,
                ground_reach_m: 0.0,
                fall_m: 20.0,
                zoom_dead_zone_m: 0.6,
                pan_half_life_s: 0.25,
                height_half_life_s: 0.2,
                pull_out_half_life_s: 0.25,
                look_ahead_s: 0.25,
                return_half_life_s: 0.8,
                ..close
            },
            Self::Duel => CameraSettings {
                lock_on: true,
                fov_deg: 48.0,
                max_fov_deg: 85.0,
                top_down_deg: 18.0,
                min_distance_m: 3.6,
                max_distance_m: 60.0,
                floor_share: 0.26,
                fall_m: 40.0,
                arrive_s: 0.6,
                dead_zone_m: 0.04,
                pan_half_life_s: 0.08,
                turn_half_life_s: 0.16,
                return_half_life_s: 0.3,
                ..close
            },
            Self::Broadcast => CameraSettings {
                broadcast: true,
                max_fov_deg: 80.0,
                max_distance_m: 60.0,
                fall_m: 40.0,
                ..close
            },
        }
    }
}
