use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use rig_math::{Mat4, Transform, scalar};

use crate::{Lerp, Skeleton};

/// Each joint's transform in its parent's space. It dereferences to a slice, by joint index.
///
/// "Model space" below is the space that holds the skeleton's roots. A joint that the pose is too
/// short for is taken to be at rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pose {
    locals: Vec<Transform>,
}

impl Pose {
    /// Becomes the rest pose of `skeleton`. It allocates only if it has to grow.
    pub fn reset(&mut self, skeleton: &Skeleton) {
        self.locals.clear();
        self.locals.extend(skeleton.joints().iter().map(|joint| joint.rest));
    }

    /// Cross-fades toward `other`: a `weight` of 0 keeps this pose and 1 takes the other, exactly.
    pub fn blend(&mut self, other: &Self, weight: f32) {
        let weight = scalar::clamp(weight, 0.0, 1.0);
        for (local, other) in self.locals.iter_mut().zip(&other.locals) {
            if weight == 1.0 {
                *local = *other;
            } else if weight > 0.0 && local != other {
                *local = Lerp::lerp(local, other, weight);
            }
        }
    }

    /// Fills `matrices` with each joint's matrix, from its own space to the space that `body` takes
    /// model space to. `body` is a matrix or its columns. It allocates only if `matrices` has to grow.
    #[inline]
    pub fn world_matrices(
        &self,
        skeleton: &Skeleton,
        body: impl Into<Mat4>,
        matrices: &mut Vec<Mat4>,
    ) {
        self.fill_matrices(skeleton, &body.into(), matrices);
    }

    /// Not generic, so that it is compiled once, here.
    fn fill_matrices(&self, skeleton: &Skeleton, body: &Mat4, matrices: &mut Vec<Mat4>) {
        matrices.resize(skeleton.len(), Mat4::identity());
        for &joint in skeleton.order() {
            let parent = skeleton.parent(joint).map_or(body, |parent| &matrices[parent]);
            matrices[joint] = parent * self.local(skeleton, joint).matrix();
        }
    }

    /// One joint's matrix, from its own space to model space.
    #[must_use]
    pub fn model_matrix(&self, skeleton: &Skeleton, joint: usize) -> Mat4 {
        skeleton.ancestors(joint).fold(self.local(skeleton, joint).matrix(), |matrix, ancestor| {
            self.local(skeleton, ancestor).matrix() * matrix
        })
    }

    #[inline]
    fn local(&self, skeleton: &Skeleton, joint: usize) -> Transform {
        self.locals.get(joint).copied().unwrap_or_else(|| skeleton.rest(joint))
    }
}

impl FromIterator<Transform> for Pose {
    fn from_iter<I: IntoIterator<Item = Transform>>(locals: I) -> Self {
        Self { locals: locals.into_iter().collect() }
    }
}

impl Deref for Pose {
    type Target = [Transform];

    #[inline]
    fn deref(&self) -> &[Transform] {
        &self.locals
    }
}

impl DerefMut for Pose {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Transform] {
        &mut self.locals
    }
}
