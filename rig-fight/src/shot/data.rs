use alloc::{string::String, vec::Vec};

use rig_anim::Ease;

use super::PointName;
use crate::Side;

/// A camera move for an intro, a throw, a super or a knockout. Write it for an attacker on the left.
#[derive(Clone, Debug, PartialEq)]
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
    /// Pass through the keys with no change of velocity, and without overshooting any of their
    /// numbers. A key's ease then gives only the speed at the shot's ends and beside a cut; `Hold`
    /// and `Step` still cut. Default: false, which eases from each key to the next.
    pub smooth: bool,
    /// Measure from where the cast's feet were as it began, so that root motion does not drag it.
    /// Keys with a [`point`](ShotKey::point) still follow that. Default: false.
    pub fixed: bool,
    /// The height of the fighters that it was composed for, in metres. Offsets and distances then
    /// scale with the cast, as tall as they are when it begins. Default: 0, which never scales.
    pub cast_height_m: f32,
    /// The attacker's side once it is over. Default: wherever the fight leaves them.
    pub end_side: EndSide,
    /// The [cue](crate::Operator::cue) that it answers to. Default: none.
    pub cue: String,
    /// How often it is chosen, against the others of its cue. At 0 it never is. Default: 1.
    pub weight: f32,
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
            smooth: false,
            fixed: false,
            cast_height_m: 0.0,
            end_side: EndSide::Any,
            cue: String::new(),
            weight: 1.0,
        }
    }
}

/// The side that a [`Shot`] leaves its attacker on.
///
/// While the shot fills the picture, the camera beneath goes round to show that side, so the shot
/// blends out to it with no cut. Sides are gameplay, so the game makes it true: it gives
/// [`side`](Self::side) to [`FightAxis::force_side`](crate::FightAxis::force_side) at any time from
/// the move's last crossing to the end of the blend. Otherwise the camera then cuts back.
/// It has no effect on a locked axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum EndSide {
    /// Wherever the fight leaves them.
    #[default]
    Any,
    /// The side that they began on.
    Same,
    /// The other one.
    Swapped,
    /// The axis's left.
    Left,
    /// The axis's right.
    Right,
}

impl EndSide {
    /// Every choice, in the order of their declaration.
    pub const ALL: &[Self] = &[Self::Any, Self::Same, Self::Swapped, Self::Left, Self::Right];

    /// The side for an attacker who `began_on` this one, if it asks for any.
    #[must_use]
    pub fn side(self, began_on: Side) -> Option<Side> {
        match self {
            Self::Any => None,
            Self::Same => Some(began_on),
            Self::Swapped => Some(began_on.opposite()),
            Self::Left => Some(Side::Left),
            Self::Right => Some(Side::Right),
        }
    }
}

/// Whom a [`ShotKey`] keeps in the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Framed {
    /// No one: the key's own focus and distance hold.
    #[default]
    None,
    /// The attacker.
    Attacker,
    /// The defender.
    Defender,
    /// The two of them.
    Both,
}

impl Framed {
    /// Every choice, in the order of their declaration.
    pub const ALL: &[Self] = &[Self::None, Self::Attacker, Self::Defender, Self::Both];

    /// Whether it takes in the attacker, and the defender.
    pub(super) fn cast(self) -> [bool; 2] {
        [Self::Attacker, Self::Defender].map(|one| self == one || self == Self::Both)
    }
}

/// Where a [`Shot`] has the camera at one moment: looking at a focus, from a place in orbit of it.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// Follow the cast's [points](crate::Scene::points) of this name, in place of their feet. Set
    /// the offset to zero to look straight at it. Default: none.
    pub point: PointName,
    /// Whom to keep wholly in the picture. The distance is then solved for their size, their gap and
    /// the screen's shape. Unless it has a `point`, the focus is their middle. Default: none.
    pub frame: Framed,
    /// How much of the picture's width or height they may then fill. Default: 0.75.
    pub fill: f32,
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

    /// The same key looking straight at the attacker's or the defender's point of this name.
    #[must_use]
    pub fn on_point(self, between: f32, point: PointName) -> Self {
        Self { point, ..self.focus(between, [0.0; 3]) }
    }

    /// The same key with these fighters in the picture, filling this much of it.
    #[must_use]
    pub fn framing(self, frame: Framed, fill: f32) -> Self {
        Self { frame, fill, ..self }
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
            point: PointName::default(),
            frame: Framed::None,
            fill: 0.75,
        }
    }
}
