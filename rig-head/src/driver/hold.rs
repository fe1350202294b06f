//! How far a driver has taken the eyes from their clip.

use super::HeadDriver;
use crate::aim::Real;

impl HeadDriver {
    /// How much of a clip's own gaze its [`face`](Self::face) takes the place of, from 0 to 1. Eye
    /// joints are blended by it already. It is for eyes that the engine moves from a yaw and a pitch.
    #[must_use]
    pub fn eye_hold(&self) -> f32 {
        if self.classic.is_some() { 0.0 } else { self.puppet.head.tracker.state.eye_fade.eased() }
    }
}

#[cfg(test)]
mod tests {
    use crate::{HeadDriver, HeadRig, PuppetRig, RigJoint, Role, Target, Transform};

    #[test]
    fn the_hold_fades_with_the_weight() {
        let rest = Transform::from_translation([0.0, 1.6, 0.0]);
        let rig = HeadRig::builder([RigJoint::new(0, Role::Head, rest)])
            .morph(crate::Morph::new(crate::Expression::LookLeft, 0, 0))
            .build()
            .unwrap();
        let mut driver = HeadDriver::new(PuppetRig::new(&rig).unwrap(), 1);
        driver.look_at(Target::point([1.0, 1.6, 2.0]));
        let mut hold_after = |weight, steps| {
            driver.set_weight(weight);
            (0..steps).for_each(|_| _ = driver.step(1.0 / 60.0));
            driver.eye_hold()
        };
        assert_eq!(hold_after(1.0, 60), 1.0);
        assert!((0.01..0.99).contains(&hold_after(0.0, 6)));
        assert_eq!(hold_after(0.0, 60), 0.0);
    }
}
