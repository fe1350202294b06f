use rig_math::{
    SettingError,
    settings::{Former, Kind, Tunable},
};

use super::CameraConfig;

const FORMER: &[Former] = &[
    Former { key: "turn_limit_m_s2", kind: Kind::Number, heir: None },
    Former { key: "pull_out_limit_m_s2", kind: Kind::Number, heir: None },
];

rig_math::settings! {
    /// How the camera frames and moves. None of it affects gameplay.
    pub struct CameraSettings in "camera", first stored as crate::stored::v1::CAMERA,
        once with FORMER, listed by camera_fields {
        "Lens" {
            /// The vertical field of view.
            fov_deg: f32 = 36.0, "deg", 10.0..=90.0;
            /// The widest that the lens may go when the camera cannot back away far enough. At
            /// or below `fov_deg`, it never widens.
            max_fov_deg: f32 = 65.0, "deg", 10.0..=120.0;
            /// The distance to the near plane.
            near_m: f32 = 0.1, "m", 0.01..=2.0;
            /// The distance to the far plane.
            far_m: f32 = 500.0, "m", 10.0..=100000.0;
        }
        "Composition" {
            /// How far the camera looks down.
            top_down_deg: f32 = 7.0, "deg", 0.0..=60.0;
            /// The least distance from the subjects, along the ground. It sets how large close
            /// fighters look.
            min_distance_m: f32 = 5.75, "m", 0.5..=50.0;
            /// The greatest distance. Beyond it the lens widens instead.
            max_distance_m: f32 = 30.0, "m", 1.0..=200.0;
            /// The share of the picture's spare height that goes below the feet. The rest is
            /// headroom for jumps.
            floor_share: f32 = 0.365, "", 0.05..=0.8;
            /// Room around the subjects, as a fraction of their width. It is what lets the camera
            /// start moving gently.
            padding: f32 = 0.2, "", 0.0..=1.0;
        }
        "Safe frame" {
            /// The fraction of the picture's width, at each side, that subjects never enter.
            margin_side: f32 = 0.02, "", 0.0..=0.3;
            /// The fraction of its height, at the top, that they never enter.
            margin_top: f32 = 0.02, "", 0.0..=0.3;
            /// The fraction of its height, at the bottom, that they never enter.
            margin_bottom: f32 = 0.02, "", 0.0..=0.3;
        }
        "Following" {
            /// How far the subjects' centre may wander before the camera pans.
            dead_zone_m: f32 = 0.08, "m", 0.0..=5.0;
            /// How quickly it pans after them.
            pan_half_life_s: f32 = 0.1, "s", 0.01..=2.0;
            /// How quickly it rises and sinks.
            height_half_life_s: f32 = 0.12, "s", 0.01..=2.0;
            /// How quickly it accepts that the ground is higher when every subject is, if the game
            /// does not say. Low values keep it still when both fighters jump.
            climb_m_s2: f32 = 0.5, "m/s²", 0.05..=50.0;
            /// How far below the lowest feet it keeps the ground in the picture. When everyone is
            /// higher than this, it goes up with them.
            ground_reach_m: f32 = 1.0, "m", 0.0..=20.0;
            /// A subject who falls this far below the others' floor is let go, as in a ring-out,
            /// unless the game gives the ground under it.
            fall_m: f32 = 4.0, "m", 0.5..=1000.0;
            /// How quickly it turns to face the axis.
            turn_half_life_s: f32 = 0.2, "s", 0.01..=2.0;
            /// The furthest that it falls behind a turning axis. At 90 the sides would look swapped.
            max_lag_deg: f32 = 69.0, "deg", 10.0..=85.0;
            /// How long a subject takes to come into the picture, or to leave it.
            arrive_s: f32 = 1.0, "s", 0.05..=5.0;
        }
        "Zoom" {
            /// How much the distance needed may change before the camera moves.
            zoom_dead_zone_m: f32 = 0.15, "m", 0.0..=5.0;
            /// How far ahead it predicts subjects that move outward.
            look_ahead_s: f32 = 0.118, "s", 0.0..=1.0;
            /// How quickly it pulls out.
            pull_out_half_life_s: f32 = 0.225, "s", 0.01..=2.0;
            /// How slowly it comes back in.
            return_half_life_s: f32 = 0.4, "s", 0.01..=5.0;
        }
        "Lock-on" {
            /// Stand behind one fighter and face the other, as in a duel.
            lock_on: bool = false;
            /// How far beside the near fighter's middle it looks, to see the far one.
            shoulder_m: f32 = 0.8, "m", 0.1..=3.0;
        }
        "Orbit" {
            /// Drift back once the player stops turning the camera. It never does in a pause.
            orbit_returns: bool = true;
            /// How long it waits before that.
            orbit_wait_s: f32 = 0.5, "s", 0.0..=60.0;
            /// How quickly it drifts back.
            orbit_half_life_s: f32 = 0.3, "s", 0.01..=10.0;
        }
        "Broadcast" {
            /// Cut among wide, close and low angles, for spectators. A lock-on never does.
            broadcast: bool = false;
            /// About how long it holds each angle.
            broadcast_hold_s: f32 = 3.5, "s", 1.0..=30.0;
        }
        "Cuts" {
            /// Subjects that jump this much further in one step than running could take them
            /// have teleported, and the camera cuts.
            teleport_m: f32 = 1.5, "m", 0.1..=1000.0;
            /// How quickly it catches up after a jump that it has hidden, such as a rollback's.
            correction_half_life_s: f32 = 0.12, "s", 0.01..=2.0;
            /// How quickly it takes on these settings, when they replace others in play.
            blend_half_life_s: f32 = 0.35, "s", 0.01..=5.0;
        }
        "Stage" {
            /// Room kept between the camera and the stage, beyond its near plane.
            clearance_m: f32 = 0.05, "m", 0.0..=2.0;
            /// The most that it turns aside to find room. With a locked axis it never does.
            wall_turn_deg: f32 = 36.0, "deg", 0.0..=60.0;
            /// How quickly it gives way to a wall.
            dodge_half_life_s: f32 = 0.2, "s", 0.01..=2.0;
            /// How slowly it eases back out afterwards.
            wall_half_life_s: f32 = 0.35, "s", 0.01..=5.0;
            /// How long scenery takes to fade. It starts about that long before it is in the way.
            fade_s: f32 = 0.12, "s", 0.01..=2.0;
        }
        "Shake" {
            /// Scales all shake. Offer it to players as a reduced-motion option; 0 is none.
            shake_scale: f32 = 1.0, "", 0.0..=2.0;
            /// The most yaw and pitch at full trauma.
            shake_angle_deg: f32 = 0.9, "deg", 0.0..=10.0;
            /// The most movement at full trauma.
            shake_offset_m: f32 = 0.05, "m", 0.0..=1.0;
            /// How fast trauma rattles the camera.
            shake_frequency_hz: f32 = 22.0, "Hz", 1.0..=60.0;
            /// How much trauma, out of 1, wears off in a second.
            trauma_decay_per_s: f32 = 1.6, "1/s", 0.1..=20.0;
            /// How fast an impulse swings.
            impulse_frequency_hz: f32 = 7.0, "Hz", 0.5..=30.0;
            /// How quickly an impulse dies away.
            impulse_half_life_s: f32 = 0.06, "s", 0.01..=1.0;
            /// The most that all shake together moves the eye.
            shake_limit_m: f32 = 0.2, "m", 0.0..=2.0;
        }
    }
}

impl CameraSettings {
    #[inline]
    pub(crate) fn is_broadcast(&self) -> bool {
        self.broadcast && !self.lock_on
    }

    /// Checks the settings and prepares them for [`FightCamera::step`](crate::FightCamera::step).
    ///
    /// # Errors
    /// The first field that is out of its range or conflicts with another.
    pub fn validate(&self) -> Result<CameraConfig, SettingError> {
        self.check_ranges()?;
        let at_most = |key, value, rule, limit| {
            let error = SettingError::conflict(Self::TABLE, key, value, rule, limit);
            if value <= limit { Ok(()) } else { Err(error) }
        };
        let (nearest, farthest) = (self.min_distance_m, self.max_distance_m);
        at_most("min_distance_m", nearest, "must not exceed max_distance_m", farthest)?;
        at_most("max_distance_m", farthest, "must not exceed far_m", self.far_m)?;
        // The bottom of the picture must not tip past straight down.
        let steepest = 85.0 - 0.5 * self.fov_deg;
        at_most("top_down_deg", self.top_down_deg, "must not exceed 85 - fov_deg / 2", steepest)?;
        Ok(CameraConfig::prepare(*self))
    }
}
