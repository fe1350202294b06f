//! Where the solver reads a pose and leaves its rotations.

use super::geometry::{Local, Rotor};
use super::real::Real;
use crate::rig::Layout;

/// Scale factors that differ by less than this fraction are one scale, rounded by an exporter.
const SAME_SCALE: f32 = 1e-4;

pub(crate) trait Joints<F> {
    /// The joint at `position` among the rig's links and then its eyes, and at `index` in a pose.
    fn read(&self, position: usize, index: usize) -> Local<F>;
    fn write(&mut self, slot: usize, rotation: Rotor<F>);
}

/// Joints, and whether all that has passed through them can be trusted.
pub(crate) struct Checked<'a, F: Real, J> {
    layout: &'a Layout,
    joints: &'a mut J,
    /// Heads whose animated rotations are given back untouched.
    idle: F::Mask,
    /// Heads whose every scale so far was positive and the same on all three axes.
    pub(crate) plain: F::Mask,
    /// A sum that is not finite if any of its terms was not.
    pub(crate) sum: F,
}

impl<'a, F: Real, J: Joints<F>> Checked<'a, F, J> {
    #[inline]
    pub(crate) fn new(layout: &'a Layout, joints: &'a mut J, like: F) -> Self {
        let sum = like.splat(0.0);
        Self { layout, joints, idle: sum.is_zero(), plain: sum.is_zero(), sum }
    }

    /// From now on, nothing is turned where `activity` is zero.
    #[inline]
    pub(super) fn turn_where(&mut self, activity: F) {
        (self.idle, self.sum) = (activity.is_zero(), self.sum + activity);
    }

    /// A link's rotation. Its scale is checked when the link is turned.
    #[inline(always)]
    pub(crate) fn rotation(&self, position: usize) -> Rotor<F> {
        self.joints.read(position, self.layout.links[position].index).rotation
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn link(&mut self, position: usize) -> Local<F> {
        let local = self.joints.read(position, self.layout.links[position].index);
        let scale = local.scale;
        let stretch = (scale.y - scale.x).abs() + (scale.z - scale.x).abs();
        self.plain = self.plain & stretch.less(scale.x * SAME_SCALE);
        local
    }

    #[inline(always)]
    pub(super) fn eye(&self, number: usize) -> Rotor<F> {
        self.joints.read(self.layout.links.len() + number, self.layout.eyes[number].index).rotation
    }

    /// A passive joint has no `slot`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn write(&mut self, slot: Option<usize>, animated: Rotor<F>, turned: Rotor<F>) {
        if let Some(slot) = slot {
            let rotation = Rotor::pick(self.idle, animated, turned);
            self.sum = self.sum + rotation.sum();
            self.joints.write(slot, rotation);
        }
    }
}
