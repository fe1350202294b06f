//! What a game tells a head.

use godot::prelude::*;
use rig_head::{DriverState, HeadDriver, Target};

use super::HeadLookModifier3D;
use super::target::Watched;
use crate::link::Link;
use crate::problems::warn;

#[godot_api(secondary)]
impl HeadLookModifier3D {
    /// Nods, over its aim and its clip. Only a natural head does.
    #[func]
    fn nod(&mut self) {
        self.gesture(HeadDriver::nod);
    }

    /// Shakes its head. Only a natural head does.
    #[func]
    fn shake(&mut self) {
        self.gesture(HeadDriver::shake);
    }

    /// Looks at a `Vector3`, or at a node as at a `target`, for so many seconds, and then back.
    #[func]
    fn glance(&mut self, at: Variant, #[opt(default = 1.0)] seconds: f32) {
        let (point, node) = (at.try_to::<Vector3>().ok(), at.try_to::<Gd<Node3D>>().ok());
        if node.is_none() && !point.is_some_and(Vector3::is_finite) {
            return warn(
                &self.base(),
                format_args!("a glance is at a Node3D or a point, not {at}"),
            );
        }
        self.glanced = node.map(|node| (Link::of(&node), Watched::default()));
        let target = point.map_or(Target::NONE, |point| Target::point(point.to_array()));
        self.command(|driver| driver.glance(target, seconds));
    }

    /// Starts the next frame settled on its target, as after a teleport. Connect a `FightCamera3D`'s
    /// `camera_cut` to it, and the head does not swing round when a round begins.
    #[func]
    fn reset(&mut self) {
        self.command(HeadDriver::reset);
    }

    /// All that it remembers from frame to frame. Later versions of the add-on read it too.
    #[func]
    fn save_state(&mut self) -> PackedByteArray {
        self.command(|driver| driver.state().to_bytes().into()).unwrap_or_default()
    }

    /// Goes back to what `save_state` gave. Anything else is refused, and changes nothing.
    #[func]
    fn restore_state(&mut self, state: PackedByteArray) -> bool {
        let read = DriverState::from_bytes(state.as_slice());
        let Ok(state) = read.inspect_err(|error| warn(&self.base(), error)) else { return false };
        self.command(|driver| driver.restore(&state)).is_some()
    }

    /// Reads the file again, and looks for the head again. Call it after a change of meshes.
    #[func]
    pub(super) fn find_again(&mut self) {
        self.reload_file();
        self.prepared.forget_skeleton();
    }

    fn gesture(&mut self, gesture: fn(&mut HeadDriver)) {
        let is_natural = self.command(|driver| {
            gesture(driver);
            driver.config().settings().natural && driver.classic().is_none()
        });
        let problem = "it cannot nod or shake, as it is not natural";
        self.problems.set("gesture", (is_natural == Some(false)).then(|| problem.into()));
    }

    /// With no head it is not carried out, and the game is told why.
    fn command<T>(&mut self, command: impl FnOnce(&mut HeadDriver) -> T) -> Option<T> {
        self.prepare();
        self.check_parent();
        let gaze = self.gaze.as_mut()?;
        gaze.settle();
        gaze.driver.set_mode(self.mode.core());
        Some(command(&mut gaze.driver))
    }
}
