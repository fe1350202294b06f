use alloc::{string::String, vec::Vec};

use rig_anim::Ease;

/// A camera move for an intro, a throw, a super or a knockout. Write it for an attacker on the left.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Shot {
    /// Its name, unique in its library.
    pub name: String,
    /// A higher priority is shown over a lower one. Default: 0.
    pub priority: i16,
    /// Seconds to blend in from its start; 0 cuts. Default: 0.25.
    pub blend_in_s: f32,
    /// Seconds to blend out after its last key; 0 cuts. Default: 0.4.
    pub blend_out_s: f32,
    /// Stay on the last key until the shot is stopped. Default: false.
    pub hold: bool,
    /// Slow down and stop with the time scale. Default: false, which runs through a hit-stop.
    pub game_time: bool,
    /// For an attacker on the right, mirror the shot so that the sides on screen stay true.
    /// Otherwise it is filmed from the far side and always looks the same. Default: true.
    pub mirror: bool,
    /// The narrowest picture that it was composed for, as width over height. In a narrower one
    /// the camera backs away to show the same width. Default: 4/3.
    pub min_aspect: f32,
    /// Its keys, in order of time. Two keys with the same time make a cut.
    pub keys: Vec<ShotKey>,
}

impl Shot {
    /// A shot with these keys and the default options.
    #[must_use]
    pub fn new(name: impl Into<String>, keys: impl IntoIterator<Item = ShotKey>) -> Self {
        Self { name: name.into(), keys: keys.into_iter().collect(), ..Self::default() }
    }

    /// The time of its last key, in seconds.
    #[must_use]
    pub fn duration_s(&self) -> f32 {
        self.keys.last().map_or(0.0, |key| key.time_s)
    }
}

impl Default for Shot {
    fn default() -> Self {
        Self {
            name: String::new(),
            priority: 0,
            blend_in_s: 0.25,
            blend_out_s: 0.4,
            hold: false,
            game_time: false,
            mirror: true,
            min_aspect: 4.0 / 3.0,
            keys: Vec::new(),
        }
    }
}

/// Where a [`Shot`] has the camera at one moment: looking at a focus, from a place in orbit of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct ShotKey {
    /// Seconds from the start of the shot.
    pub time_s: f32,
    /// The curve by which the camera arrives from the key before. Default: in and out, cubic.
    pub ease: Ease,
    /// What the focus follows: 0 is the attacker's feet and 1 the defender's. Default: 0.
    pub between: f32,
    /// The focus from there, in metres: toward the defender, up, and toward the usual camera.
    /// Default: 1 m up.
    pub offset_m: [f32; 3],
    /// Degrees round the focus from the usual camera. At 90 it looks the attacker in the face,
    /// and at -90 over their shoulder. It may run past a full turn. Default: 0.
    pub yaw_deg: f32,
    /// Degrees that the camera looks down; negative looks up. Default: 5.
    pub top_down_deg: f32,
    /// Degrees that the camera rolls anticlockwise. Default: 0.
    pub roll_deg: f32,
    /// Metres from the focus to the eye. Default: 4.
    pub distance_m: f32,
    /// The vertical field of view in degrees. Default: 36.
    pub fov_deg: f32,
}

impl ShotKey {
    /// A key at `time_s` with the default placing.
    #[must_use]
    pub fn at(time_s: f32) -> Self {
        Self { time_s, ..Self::default() }
    }

    /// The same key looking at another focus; see [`between`](Self::between) and
    /// [`offset_m`](Self::offset_m).
    #[must_use]
    pub fn focus(self, between: f32, offset_m: [f32; 3]) -> Self {
        Self { between, offset_m, ..self }
    }

    /// The same key from another place in orbit of its focus.
    #[must_use]
    pub fn orbit(self, yaw_deg: f32, top_down_deg: f32, distance_m: f32) -> Self {
        Self { yaw_deg, top_down_deg, distance_m, ..self }
    }

    /// The same key with another lens and roll.
    #[must_use]
    pub fn lens(self, fov_deg: f32, roll_deg: f32) -> Self {
        Self { fov_deg, roll_deg, ..self }
    }

    /// The same key reached by another curve.
    #[must_use]
    pub fn with_ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }
}

impl Default for ShotKey {
    fn default() -> Self {
        Self {
            time_s: 0.0,
            ease: Ease::InOutCubic,
            between: 0.0,
            offset_m: [0.0, 1.0, 0.0],
            yaw_deg: 0.0,
            top_down_deg: 5.0,
            roll_deg: 0.0,
            distance_m: 4.0,
            fov_deg: 36.0,
        }
    }
}
