use rig_math::{Vec3, scalar, vector};

use crate::sound;

/// Something to keep in the picture: an upright capsule with a weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subject {
    pub(crate) feet: Vec3,
    pub(crate) height: f32,
    pub(crate) radius: f32,
    pub(crate) weight: f32,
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
        let height = scalar::max(2.0 * radius_m, height_m);
        Self { feet: vector::from_xyz(feet_world), height, radius: radius_m, weight: 1.0 }
    }

    /// A ball, such as a projectile.
    #[inline]
    #[must_use]
    pub fn sphere(center_world: impl Into<[f32; 3]>, radius_m: f32) -> Self {
        Self::capsule(vector::from_xyz(center_world) - Vec3::y() * radius_m, 0.0, radius_m)
    }

    /// The same subject with a weight from 0 (ignored) to 1 (kept wholly in view, the default).
    ///
    /// Ramp it to fade a subject in or out. Weights count relative to the greatest in the scene.
    #[inline]
    #[must_use]
    pub fn weight(self, weight: f32) -> Self {
        Self { weight: if weight < 0.0 { 0.0 } else { scalar::min(1.0, weight) }, ..self }
    }

    #[inline]
    pub(crate) fn is_usable(&self) -> bool {
        sound::is_usable_point(self.feet)
            & sound::is_usable(self.height)
            & (self.radius >= 0.0)
            & (self.weight >= 0.0)
    }

    /// The centres of the lower and upper caps.
    #[inline]
    pub(crate) fn caps(&self) -> [Vec3; 2] {
        [self.radius, self.height - self.radius].map(|up| self.feet + Vec3::y() * up)
    }

    pub(crate) fn centre(&self) -> Vec3 {
        self.feet + Vec3::y() * (0.5 * self.height)
    }
}

/// The subjects of one step, with their weights applied.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group<'a> {
    subjects: &'a [Subject],
    /// The greatest weight.
    full: f32,
    /// Where a subject shrinks to as its weight falls: the weighted mean of the feet.
    sink: Vec3,
}

impl<'a> Group<'a> {
    /// Weights below this count as none, which keeps their ratios finite.
    const LEAST_WEIGHT: f32 = 1e-6;

    /// `None` if no subject has any weight.
    #[inline]
    pub(crate) fn new(subjects: &'a [Subject]) -> Option<Self> {
        let (mut full, mut least) = (0.0, 1.0);
        for subject in subjects {
            (full, least) = (scalar::max(full, subject.weight), scalar::min(least, subject.weight));
        }
        if full < Self::LEAST_WEIGHT {
            return None;
        }
        let mut sink = Vec3::zeros();
        if least < full {
            let total: f32 = subjects.iter().map(|subject| subject.weight).sum();
            sink = subjects.iter().map(|subject| subject.feet * (subject.weight / total)).sum();
        }
        Some(Self { subjects, full, sink })
    }

    /// The subjects, if they are two of equal weight.
    #[inline]
    pub(crate) fn pair(&self) -> Option<&'a [Subject; 2]> {
        <&[Subject; 2]>::try_from(self.subjects).ok().filter(|[a, b]| a.weight == b.weight)
    }

    /// Visits each subject that has weight, drawn toward the others and shrunk by what it lacks.
    #[inline]
    pub(crate) fn for_each(&self, mut visit: impl FnMut(&Subject)) {
        for subject in self.subjects {
            let mut shown = *subject;
            if subject.weight < Self::LEAST_WEIGHT {
                continue;
            } else if subject.weight < self.full {
                let share = subject.weight / self.full;
                shown.feet = self.sink + (subject.feet - self.sink) * share;
                (shown.height, shown.radius) = (subject.height * share, subject.radius * share);
            }
            visit(&shown);
        }
    }
}
