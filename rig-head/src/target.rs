use rig_math::Vec3;

use crate::HeadConfig;
use crate::aim::Request;
use crate::settings::rate;

/// What a head looks at, in world space. A change of kind or of [`id`](Self::id) is eased.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Target {
    pub(crate) position: [f32; 3],
    pub(crate) weight: f32,
    pub(crate) forward: [f32; 3],
    pub(crate) key: Key,
    /// The inverse of its own fade time.
    pub(crate) rate: Option<f32>,
    /// Whether it is only glanced at: no mode looks away from it, and no body is turned for it.
    pub(crate) is_aside: bool,
    /// Whether it is the face of the driver that has its id.
    pub(crate) is_face: bool,
}

/// What tells one target from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Key {
    pub(crate) kind: Kind,
    pub(crate) id: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub(crate) enum Kind {
    #[default]
    None,
    Camera,
    Point,
    Direction,
}

impl Key {
    /// Whether `target` is another than the one with this key.
    #[inline]
    pub(crate) fn gives_way_to(self, target: &Target) -> bool {
        target.key.kind != Kind::None && target.key != self
    }

    /// The key to remember after a step with `target`. Fading out forgets nothing.
    #[inline]
    pub(crate) fn after(self, target: &Target) -> Self {
        if target.key.kind == Kind::None { self } else { target.key }
    }
}

impl Target {
    /// Nothing: tracking fades out, and leaves the pose exactly as it was animated.
    pub const NONE: Self = Self { weight: 0.0, ..Self::new(Kind::None, [0.0; 3], [0.0; 3]) };

    /// The longest [`fade_s`](Self::fade_s).
    pub const MAX_FADE_S: f32 = 60.0;

    /// A camera: the head looks at it while it is in front, and along its `forward` while it is
    /// behind. `forward` may have any length.
    #[inline]
    #[must_use]
    pub fn camera(position: impl Into<[f32; 3]>, forward: impl Into<[f32; 3]>) -> Self {
        Self::new(Kind::Camera, position.into(), forward.into())
    }

    /// A point, looked at from the character's eyes.
    #[inline]
    #[must_use]
    pub fn point(position: impl Into<[f32; 3]>) -> Self {
        Self::new(Kind::Point, position.into(), [0.0; 3])
    }

    /// The point between another character's eyes. As an interest, it belongs to the driver that has
    /// its [`id`](Self::id).
    #[inline]
    #[must_use]
    pub fn face(position: impl Into<[f32; 3]>) -> Self {
        Self { is_face: true, ..Self::point(position) }
    }

    /// A direction to look along, of any length.
    #[inline]
    #[must_use]
    pub fn direction(direction: impl Into<[f32; 3]>) -> Self {
        Self::new(Kind::Direction, [0.0; 3], direction.into())
    }

    /// The same target under another id; the first is 0. With an unchanged id, a jump in position
    /// is followed as fast as the speed limit allows. With a new one, it is an eased switch.
    #[inline]
    #[must_use]
    pub fn id(self, id: u16) -> Self {
        Self { key: Key { id, ..self.key }, ..self }
    }

    /// The same target, tracked only partly: 0 is the animated pose and 1 is full tracking. The
    /// tracker fades to a new weight, so it may change at a stroke.
    #[inline]
    #[must_use]
    pub fn weight(self, weight: f32) -> Self {
        if self.key.kind == Kind::None { self } else { Self { weight, ..self } }
    }

    /// The same target, which takes this long to fade to or to switch to, in place of the `fade_s`
    /// and `switch_s` settings. On [`NONE`](Self::NONE) it is the time to fade out. A natural head
    /// takes it in place of `shift_s`.
    ///
    /// It is kept within 0 to [`MAX_FADE_S`](Self::MAX_FADE_S).
    #[inline]
    #[must_use]
    pub fn fade_s(self, seconds: f32) -> Self {
        Self { rate: Some(rate(rig_math::scalar::clamp(seconds, 0.0, Self::MAX_FADE_S))), ..self }
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn is_finite(&self) -> bool {
        let sum = Vec3::from(self.position) + Vec3::from(self.forward) * self.weight;
        (sum.sum() + self.rate.unwrap_or(0.0)).is_finite()
    }

    /// What the solver is asked, by a head whose last target had the key `last`.
    #[inline]
    pub(crate) fn request(&self, config: &HeadConfig, last: Key) -> Request<f32> {
        Request {
            position: Vec3::from(self.position).into(),
            forward: Vec3::from(self.forward).into(),
            weight: self.weight,
            fade_rate: self.rate.unwrap_or(config.fade_rate),
            switch_rate: self.rate.unwrap_or(config.switch_rate),
            is_none: self.key.kind == Kind::None,
            is_camera: self.key.kind == Kind::Camera,
            is_direction: self.key.kind == Kind::Direction,
            is_new: last.gives_way_to(self),
        }
    }

    #[inline]
    const fn new(kind: Kind, position: [f32; 3], forward: [f32; 3]) -> Self {
        Self {
            position,
            weight: 1.0,
            forward,
            key: Key { kind, id: 0 },
            rate: None,
            is_aside: false,
            is_face: false,
        }
    }
}
