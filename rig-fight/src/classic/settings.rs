use rig_math::{SettingError, settings::Tunable};

rig_math::settings! {
    /// The settings of the original camera.
    pub struct Settings in "classic_camera", first stored as crate::stored::v1::CLASSIC_CAMERA,
        listed by classic_camera_fields {
        "Close" {
            /// The distance from the fighters' midpoint, along the ground.
            distance_m: f32 = 6.0, "m", 0.5..=100.0;
            /// The camera's height in the world.
            height_m: f32 = 2.0, "m", -100.0..=100.0;
            /// How far the camera looks down.
            top_down_deg: f32 = 9.0, "deg", -89.0..=89.0;
            /// How far it rolls.
            tilt_deg: f32 = 0.0, "deg", -180.0..=180.0;
        }
        "Zoomed out" {
            /// The separation on the ground above which the camera zooms out.
            zoom_threshold_m: f32 = 8.0, "m", 0.0..=100.0;
            /// The distance when zoomed out.
            zoomed_distance_m: f32 = 10.0, "m", 0.5..=100.0;
            /// The height when zoomed out.
            zoomed_height_m: f32 = 4.0, "m", -100.0..=100.0;
            /// How far it looks down when zoomed out.
            zoomed_top_down_deg: f32 = 5.0, "deg", -89.0..=89.0;
            /// How far it rolls when zoomed out.
            zoomed_tilt_deg: f32 = 0.0, "deg", -180.0..=180.0;
        }
        "Easing" {
            /// Ease toward the target. Otherwise the camera takes it at once.
            easing: bool = true;
            /// The share of the gap along the ground that is closed, for each second of a step.
            move_rate_per_s: f32 = 7.0, "1/s", 0.1..=100.0;
            /// The same for height.
            height_rate_per_s: f32 = 10.0, "1/s", 0.1..=100.0;
            /// The same for yaw and pitch.
            turn_rate_per_s: f32 = 7.0, "1/s", 0.1..=100.0;
            /// The same for roll.
            tilt_rate_per_s: f32 = 10.0, "1/s", 0.1..=100.0;
        }
        "Lens" {
            /// The vertical field of view. It has no effect on the camera's path.
            fov_deg: f32 = 45.0, "deg", 10.0..=120.0;
        }
    }
}

impl Settings {
    /// Checks the settings and prepares them for [`Camera::step`](super::Camera::step).
    ///
    /// # Errors
    /// The first field that is out of its range.
    pub fn validate(&self) -> Result<Config, SettingError> {
        self.check_ranges().map(|()| Config { settings: *self })
    }
}

/// Valid [`Settings`], ready for stepping.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Config {
    settings: Settings,
}

impl Config {
    /// The settings that this was made from.
    #[must_use]
    pub fn settings(&self) -> &Settings {
        &self.settings
    }
}
