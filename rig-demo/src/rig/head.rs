//! A head's driver, under the demo's settings.

use std::sync::Arc;

use rig_head::{HeadDriver, PuppetRig, Target};
use rig_math::Vec3;

use crate::files::config::Tuning;

/// A driver whose first step starts settled. With `classic` it is the original tracker.
pub fn driver(rig: &Arc<PuppetRig>, tuning: &Tuning, classic: bool, seed: u32) -> HeadDriver {
    let mut driver = HeadDriver::new(rig.clone(), seed);
    driver.set_config(tuning.head);
    driver.set_classic(classic.then_some(tuning.classic_head));
    driver
}

/// A camera at `eye` that looks at a point, which the original takes for the centre of its orbit.
pub fn camera(eye: Vec3, look: Vec3) -> Target {
    Target::camera(eye, look - eye)
}
