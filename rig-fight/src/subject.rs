use rig_math::{Vec3, ground, scalar, vector};

use crate::sound;

/// Something to keep in the picture: a capsule with a weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subject {
    pub(crate) body: Capsule,
    pub(crate) weight: f32,
    pub(crate) ground: Option<f32>,
    pub(crate) id: Option<u64>,
}

impl Subject {
    /// A capsule 1.8 m tall and 0.3 m in radius, standing on `feet_world`.
    #[inline]
    #[must_use]
    pub fn fighter(feet_world: impl Into<[f32; 3]>) -> Self {
        Self::capsule(feet_world, 1.8, 0.3)
    }

    /// A capsule standing on `feet_world`. Its height includes both caps, so it is at least twice
    /// the radius.
    #[inline]
    #[must_use]
    pub fn capsule(feet_world: impl Into<[f32; 3]>, height_m: f32, radius_m: f32) -> Self {
        let (feet, height) = (vector::from_xyz(feet_world), scalar::max(2.0 * radius_m, height_m));
        Self::of(Capsule { feet, lean: Vec3::zeros(), height, radius: radius_m })
    }

    #[inline]
    pub(crate) fn of(body: Capsule) -> Self {
        Self { body, weight: 1.0, ground: None, id: None }
    }

    /// A capsule at any angle, from the centres of its two caps: the head and the ankles of a
    /// fighter who is lying down, say.
    #[must_use]
    pub fn between(
        a_world: impl Into<[f32; 3]>,
        b_world: impl Into<[f32; 3]>,
        radius_m: f32,
    ) -> Self {
        let (a, b) = (vector::from_xyz(a_world), vector::from_xyz(b_world));
        let (lower, upper) = if a.y <= b.y { (a, b) } else { (b, a) };
        let lean = ground::flatten(upper - lower) * 0.5;
        let feet = lower + lean - Vec3::y() * radius_m;
        let upright = Self::capsule(feet, upper.y - lower.y + 2.0 * radius_m, radius_m);
        Self { body: Capsule { lean, ..upright.body }, ..upright }
    }

    /// A ball, such as a projectile.
    #[inline]
    #[must_use]
    pub fn sphere(center_world: impl Into<[f32; 3]>, radius_m: f32) -> Self {
        Self::capsule(vector::from_xyz(center_world) - Vec3::y() * radius_m, 0.0, radius_m)
    }

    /// The same subject with a weight from 0 (ignored) to 1 (kept wholly in view, the default).
    ///
    /// Weights count relative to the greatest in the scene. A change is eased, as is adding or
    /// removing a subject.
    #[inline]
    #[must_use]
    pub fn weight(self, weight: f32) -> Self {
        Self { weight: if weight < 0.0 { 0.0 } else { scalar::min(1.0, weight) }, ..self }
    }

    /// The same subject over a floor at this height. The camera then knows a climb from a jump at
    /// once, and where a fall will end.
    #[inline]
    #[must_use]
    pub fn ground(self, height_m: f32) -> Self {
        Self { ground: Some(height_m), ..self }
    }

    /// The same subject under a name of the game's own, such as its entity. The camera then knows it
    /// wherever it is listed and however it moves. Without one, it goes by place and size.
    #[inline]
    #[must_use]
    pub fn id(self, id: u64) -> Self {
        Self { id: Some(id), ..self }
    }

    /// The two players, of whom either may be gone. One who is gone has no weight and stands in
    /// the other's place, where the axis holds and the sides stay.
    #[must_use]
    pub fn players([p1, p2]: [Option<Self>; 2]) -> [Self; 2] {
        let stand_in = p1.or(p2).unwrap_or(Self::fighter([0.0; 3])).weight(0.0);
        [p1, p2].map(|player| player.unwrap_or(stand_in))
    }

    #[inline]
    pub(crate) fn is_usable(&self) -> bool {
        let Capsule { feet, lean, height, radius } = self.body;
        sound::is_usable_point(feet)
            & sound::is_usable_point(lean)
            & sound::is_usable(height)
            & (radius >= 0.0)
            & (self.weight >= 0.0)
            & self.ground.is_none_or(sound::is_usable)
    }

    /// Whether it has enough weight for ratios of weights to be finite.
    #[inline]
    pub(crate) fn counts(&self) -> bool {
        self.weight >= 1e-6
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Capsule {
    /// The point under its middle, at the height of its lowest part.
    pub(crate) feet: Vec3,
    /// The level offset from its middle to its upper cap. Zero if it is upright.
    pub(crate) lean: Vec3,
    pub(crate) height: f32,
    pub(crate) radius: f32,
}

impl Capsule {
    #[cfg(feature = "alloc")]
    pub(crate) const POINT: Self = Self {
        feet: Vec3::new(0.0, 0.0, 0.0),
        lean: Vec3::new(0.0, 0.0, 0.0),
        height: 0.0,
        radius: 0.0,
    };

    /// The centres of the lower and upper caps.
    #[inline]
    pub(crate) fn caps(&self) -> [Vec3; 2] {
        let up = |metres: f32| self.feet + Vec3::y() * metres;
        [up(self.radius) - self.lean, up(self.height - self.radius) + self.lean]
    }

    #[inline]
    pub(crate) fn centre(&self) -> Vec3 {
        self.feet + Vec3::y() * (0.5 * self.height)
    }

    /// Its head, its hips and its ankles.
    pub(crate) fn marks(&self) -> [Vec3; 3] {
        let [lower, upper] = self.caps();
        [upper + Vec3::y() * (self.radius / 3.0), self.centre(), lower]
    }

    #[inline]
    pub(crate) fn is_ball(&self) -> bool {
        self.height <= 2.0 * self.radius && self.lean == Vec3::zeros()
    }

    /// Its length from end to end, however it lies; `None` for a ball.
    #[cfg(feature = "alloc")]
    pub(crate) fn stature(&self) -> Option<f32> {
        let rise = self.height - 2.0 * self.radius;
        let trunk = vector::length(2.0 * self.lean + Vec3::y() * rise);
        (trunk > 0.0).then_some(self.height + (trunk - rise))
    }

    /// Scaled by `share` about the point `toward`.
    pub(crate) fn shrunk(&self, toward: Vec3, share: f32) -> Self {
        Self {
            feet: toward + (self.feet - toward) * share,
            lean: self.lean * share,
            height: self.height * share,
            radius: self.radius * share,
        }
    }
}
