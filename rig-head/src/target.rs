/// A key is a kind's first value plus an id. `f32` holds each exactly, so it fits in a lane.
pub(crate) const CAMERA_KEYS: f32 = 65_536.0;
pub(crate) const POINT_KEYS: f32 = 2.0 * CAMERA_KEYS;
pub(crate) const DIRECTION_KEYS: f32 = 3.0 * CAMERA_KEYS;

/// What a head looks at, in world space. A change of kind or of [`id`](Self::id) is eased.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Target {
    /// The position and the weight; the forward and the key.
    pub(crate) rows: [[f32; 4]; 2],
}

impl Target {
    /// Nothing: tracking fades out, and leaves the pose exactly as it was animated.
    pub const NONE: Self = Self { rows: [[0.0; 4]; 2] };

    /// A camera: the head looks at it while it is in front, and along its `forward` while it is
    /// behind. `forward` may have any length.
    #[inline]
    #[must_use]
    pub fn camera(position: impl Into<[f32; 3]>, forward: impl Into<[f32; 3]>) -> Self {
        Self::new(CAMERA_KEYS, position.into(), forward.into())
    }

    /// A point, looked at from the character's eyes.
    #[inline]
    #[must_use]
    pub fn point(position: impl Into<[f32; 3]>) -> Self {
        Self::new(POINT_KEYS, position.into(), [0.0; 3])
    }

    /// A direction to look along, of any length.
    #[inline]
    #[must_use]
    pub fn direction(direction: impl Into<[f32; 3]>) -> Self {
        Self::new(DIRECTION_KEYS, [0.0; 3], direction.into())
    }

    /// The same target under another id; the first is 0. With an unchanged id, a jump in position
    /// is followed as fast as the speed limit allows. With a new one, it is an eased switch.
    #[inline]
    #[must_use]
    pub fn id(mut self, id: u16) -> Self {
        let key = &mut self.rows[1][3];
        *key = (*key as u32 & !0xffff | u32::from(id)) as f32;
        self
    }

    /// The same target, tracked only partly: 0 is the animated pose and 1 is full tracking. The
    /// tracker fades to a new weight, so it may change at a stroke.
    #[inline]
    #[must_use]
    pub fn weight(mut self, weight: f32) -> Self {
        if self.rows[1][3] >= CAMERA_KEYS {
            self.rows[0][3] = weight;
        }
        self
    }

    #[inline]
    fn new(key: f32, [x, y, z]: [f32; 3], forward: [f32; 3]) -> Self {
        Self { rows: [[x, y, z, 1.0], [forward[0], forward[1], forward[2], key]] }
    }
}
