//! The head's node: its properties and methods here, and its work in `frame`.

mod frame;
mod gaze;
mod outline;
mod settings;

use godot::classes::notify::Node3DNotification;
use godot::classes::{ISkeletonModifier3D, SkeletonModifier3D};
use godot::prelude::*;
use rig_head::Face;

use crate::link::Link;
use crate::problems::{Problems, is_editor};
use frame::Prepared;
use gaze::Gaze;
use settings::HeadLookSettings;

/// Turns a character's head toward the camera, over any animation.
///
/// Put it under a `Skeleton3D`. It finds the head, neck, spine, eyes and facing by itself, and the
/// blend shapes that blink and look.
#[derive(GodotClass)]
#[class(init, tool, base = SkeletonModifier3D)]
pub(crate) struct HeadLookModifier3D {
    /// What to look at: a node's origin, another `HeadLookModifier3D`'s eyes, or a camera. With
    /// none, it is the viewport's camera. When a camera is behind, the head looks where it looks.
    #[export]
    #[var(get, set)]
    target: PhantomVar<Option<Gd<Node3D>>>,
    /// How much it tracks. Unlike `influence`, a change is faded.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 1.0)]
    weight: f32,
    /// How it turns. With none, naturally: it keeps its clip's acting, leads with its eyes and blinks.
    #[export]
    settings: Option<Gd<HeadLookSettings>>,
    /// A TOML file whose keys outrank those of the settings. Its `rig` table chooses bones.
    #[export(file = "*.toml")]
    settings_file: GString,

    /// The name of the head bone, if the wrong one is found.
    #[export_group(name = "Rig", prefix = "rig_")]
    #[export]
    rig_head: GString,
    /// The way that the character faces in its own scene, if the wrong one is found.
    #[export]
    rig_facing: Vector3,

    looked_at: Link,
    first_frame: Option<u64>,
    prepared: Prepared,
    gaze: Option<Gaze>,
    problems: Problems,
    base: Base<SkeletonModifier3D>,
}

#[godot_api]
impl ISkeletonModifier3D for HeadLookModifier3D {
    fn process_modification(&mut self) {
        if !is_editor() {
            self.turn();
        }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE if is_editor() => {
                self.base_mut().set_process_internal(true)
            }
            Node3DNotification::INTERNAL_PROCESS if is_editor() => self.check_in_editor(),
            Node3DNotification::APPLICATION_FOCUS_IN if is_editor() => self.find_again(),
            Node3DNotification::READY if !is_editor() => self.check_parent(),
            Node3DNotification::INTERNAL_PROCESS if self.base().is_active() => {}
            Node3DNotification::INTERNAL_PROCESS | Node3DNotification::EXIT_TREE => {
                self.gaze.iter_mut().for_each(Gaze::give_back);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.problems.list()
    }
}

#[godot_api]
impl HeadLookModifier3D {
    /// The index of the head bone, or -1 if there is none.
    #[func]
    fn get_head_bone(&mut self) -> i64 {
        self.prepare();
        self.gaze.as_ref().map_or(-1, |gaze| gaze.driver.rig().head() as i64)
    }

    /// The point in the world that it last looked from.
    #[func]
    fn get_eye_position(&self) -> Vector3 {
        self.eye().unwrap_or_default()
    }

    /// The direction in the world that its face last pointed.
    #[func]
    fn get_face_direction(&self) -> Vector3 {
        self.gaze.as_ref().and_then(|gaze| gaze.sight).unwrap_or_default()[1]
    }

    /// Whether its target is in front of it.
    #[func]
    fn is_target_in_front(&self) -> bool {
        self.gaze.as_ref().is_some_and(|gaze| gaze.driver.in_front())
    }

    /// The radians that the game is asked to turn the body, positive to its left. It is 0 until the
    /// target has stayed further round than the neck easily goes.
    #[func]
    fn get_body_turn(&self) -> f32 {
        self.gaze.as_ref().map_or(0.0, |gaze| gaze.driver.body_turn())
    }

    /// How far the eyes look to the character's left and up, in radians, for eyes that are textures.
    #[func]
    fn get_eye_angles(&self) -> Vector2 {
        Vector2::new(self.face().yaw(), self.face().pitch())
    }

    /// How far the lids are down, from 0 to 1.
    #[func]
    fn get_lids(&self) -> f32 {
        self.face().lids()
    }

    /// What is wrong now. The editor shows these as the node's warnings.
    #[func]
    fn get_problems(&self) -> PackedStringArray {
        self.problems.list()
    }

    /// Reads the file again, and looks for the head again. Call it after a change of meshes.
    #[func]
    fn find_again(&mut self) {
        self.prepared.forget();
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        self.looked_at.get()
    }

    #[func]
    fn set_target(&mut self, node: Option<Gd<Node3D>>) {
        self.looked_at = Link::to(node.as_ref());
    }

    pub(crate) fn eye(&self) -> Option<Vector3> {
        Some(self.gaze.as_ref()?.sight?[0])
    }

    fn face(&self) -> Face {
        self.gaze.as_ref().map(|it| it.driver.face()).unwrap_or_default()
    }
}
