use rig_math::{
    SettingError, Vec3, ground, scalar,
    settings::{Former, Kind, Tunable},
};

use crate::size;

const FORMER: &[Former] =
    &[Former { key: "ground_ticks", kind: Kind::Integer, heir: Some(("ground_s", 60.0)) }];

rig_math::settings! {
    /// The rules that decide sides. They are gameplay: every peer must use the same values.
    pub struct AxisSettings in "axis", first stored as crate::stored::v1::AXIS,
        once with FORMER, listed by axis_fields {
        "Size" {
            /// How tall the fighters are. Every other length, here and in the camera's settings,
            /// is for fighters 1.8 m tall, and scales with this.
            fighter_height_m: f32 = 1.8, "m", 0.01..=200.0;
        }
        "Overlap" {
            /// The axis stops turning while the fighters are nearer than this on the ground.
            /// Keep it well under the distance at which their bodies touch.
            core_radius_m: f32 = 0.45, "m", 0.01..=5.0;
            /// How much further they must part before it turns again.
            core_exit_m: f32 = 0.08, "m", 0.0..=2.0;
        }
        "Passing over and under" {
            /// A height difference above this makes a pass a cross-up or a cross-under.
            airborne_m: f32 = 0.15, "m", 0.01..=5.0;
            /// How far the fighters must close in, with one airborne, to count as passing.
            pass_closing_m: f32 = 0.1, "m", 0.0..=2.0;
            /// How far off the axis a passing fighter may be without turning it. A wider miss is
            /// a sidestep.
            pass_width_m: f32 = 1.0, "m", 0.0..=10.0;
            /// The ground distance at which a pass is over and the axis is back on the line.
            pass_reach_m: f32 = 2.5, "m", 0.0..=20.0;
        }
        "Ground" {
            /// A height difference that stays the same for more game time than this is the
            /// ground's, or a wall splat's, and not a jump.
            ground_s: f32 = 0.8, "s", 0.01..=5.0;
            /// The greatest height difference that is taken for ground in that way. A fighter
            /// can pass under an opponent who stays higher.
            ground_step_m: f32 = 1.0, "m", 0.0..=10.0;
        }
        "Changing sides" {
            /// How far past the opponent a fighter must be, along the axis, to change sides.
            swap_margin_m: f32 = 0.1, "m", 0.0..=2.0;
            /// How far past square to the axis the line between them must also be.
            swap_angle_deg: f32 = 10.0, "deg", 0.0..=45.0;
        }
        "Lock" {
            /// Never turn the axis, as in a 2.5D fighter.
            locked: bool = false;
            /// The yaw of a camera square to the locked axis. At 0 the fight runs along X.
            locked_yaw_deg: f32 = 0.0, "deg", -180.0..=180.0;
            /// How far apart the gameplay edges of the screen are, for a game that stops its
            /// fighters at them.
            screen_width_m: f32 = 8.0, "m", 1.0..=200.0;
        }
    }
}

impl AxisSettings {
    /// Checks the settings and prepares them for [`FightAxis::step`](crate::FightAxis::step).
    ///
    /// # Errors
    /// The first field that is out of its range.
    pub fn validate(&self) -> Result<AxisConfig, SettingError> {
        self.check_ranges().map(|()| AxisConfig::prepare(*self))
    }
}

/// Valid [`AxisSettings`], ready for stepping.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AxisConfig {
    settings: AxisSettings,
    /// The same, with each length scaled to the fighters.
    pub(crate) sized: AxisSettings,
    pub(crate) scale: f32,
    pub(super) swap_sine: f32,
    pub(super) locked_right: Vec3,
}

impl AxisConfig {
    fn prepare(settings: AxisSettings) -> Self {
        let locked_back = ground::direction(settings.locked_yaw_deg.to_radians());
        let scale = size::scale(settings.fighter_height_m);
        Self {
            settings,
            sized: size::scaled(settings, scale),
            scale,
            swap_sine: scalar::sin(settings.swap_angle_deg.to_radians()),
            locked_right: ground::perpendicular(locked_back),
        }
    }

    /// The settings that this was made from.
    #[must_use]
    pub fn settings(&self) -> &AxisSettings {
        &self.settings
    }
}

impl Default for AxisConfig {
    fn default() -> Self {
        Self::prepare(AxisSettings::default())
    }
}
