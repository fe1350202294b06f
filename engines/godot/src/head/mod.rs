//! The head's node: its properties here, its methods in `commands` and `results`, and its work in `frame`.

mod commands;
mod frame;
mod gaze;
mod guard;
mod interest;
mod outline;
mod preview;
mod results;
mod settings;
mod setup;
mod shapes;
mod target;
mod viewer;
pub(crate) mod vrm;

use godot::classes::notify::Node3DNotification;
use godot::classes::{ISkeletonModifier3D, SkeletonModifier3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::lines::Lines;
use crate::link::Link;
use crate::problems::{Problems, is_editor};
use crate::setting::Setting;
use gaze::Gaze;
pub(crate) use outline::Outline;
use preview::Preview;
use settings::{ClassicHeadSettings, HeadLookSettings};
use setup::{Checked, Prepared};
use target::Watched;

#[derive(GodotConvert, Var, Export, Clone, Copy, Debug, Default, PartialEq)]
#[godot(via = i64)]
pub(crate) enum Mode {
    #[default]
    None,
    Idle,
    Listening,
    Speaking,
    Thinking,
}

impl Mode {
    fn core(self) -> Option<rig_head::Mode> {
        match self {
            Self::None => None,
            Self::Idle => Some(rig_head::Mode::Idle),
            Self::Listening => Some(rig_head::Mode::Listening),
            Self::Speaking => Some(rig_head::Mode::Speaking),
            Self::Thinking => Some(rig_head::Mode::Thinking),
        }
    }
}

/// Turns a character's head toward the camera, over any animation.
///
/// Put it under a `Skeleton3D`. It finds the head, neck, spine, eyes and facing by itself, and the
/// blend shapes that blink and look.
#[derive(GodotClass)]
#[class(init, tool, base = SkeletonModifier3D)]
pub(crate) struct HeadLookModifier3D {
    /// What to look at: a character's face, a camera, or any other node's origin. With none, it is the
    /// viewport's camera. When a camera is behind, the head looks where it looks. It lets go of a
    /// target that is disabled or hidden.
    #[export]
    #[var(get, set)]
    target: PhantomVar<Option<Gd<Node3D>>>,
    /// Whether it chooses for itself among the `HeadInterest3D`s of its world, in place of `target`.
    #[export]
    attention: bool,
    /// Its part in a conversation, which says how much it looks away.
    #[export]
    mode: Mode,
    /// How much it tracks. Unlike `influence`, a change is faded.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 1.0)]
    weight: f32,
    /// How it turns. With none, naturally: it keeps its clip's acting, leads with its eyes and blinks.
    #[export]
    settings: Setting<Option<Gd<HeadLookSettings>>>,
    /// A TOML file whose keys outrank those of the settings. Its `rig` table chooses bones.
    #[export(file = "*.toml")]
    settings_file: Setting<GString>,
    /// Heads with one seed blink and look away together. With -1 it comes from the node's path.
    #[export(range = (-1.0, 1000.0, 1.0, or_greater))]
    #[init(val = Setting::new(-1))]
    seed: Setting<i64>,
    /// Whether to do less while the viewport's camera sees the character small, or not at all. Leave it
    /// off for a split screen, a mirror or a headset, and where a run must repeat exactly.
    #[export]
    lod: bool,
    /// Whether to draw its gaze, its limits and the side that its target is on.
    #[export]
    debug_lines: bool,
    /// Whether it turns in the editor, where with no target it watches your view. It is not saved, and
    /// nor is anything that it moves.
    #[var(usage_flags = [EDITOR])]
    preview: bool,

    /// The name of the head bone, if the wrong one is found.
    #[export_group(name = "Rig", prefix = "rig_")]
    #[export]
    rig_head: Setting<GString>,
    /// The way that the character faces in its own scene, if the wrong one is found.
    #[export]
    rig_facing: Setting<Vector3>,

    /// Whether to nod exactly as the original Babylon.js tracker does. It follows only a camera.
    #[export_group(name = "Original Tracker")]
    #[export]
    classic: Setting<bool>,
    /// The settings for `classic`. With none, they are that tracker's own.
    #[export]
    classic_settings: Setting<Option<Gd<ClassicHeadSettings>>>,

    looked_at: Link,
    watched: Watched,
    /// The node of a glance, which is followed while that lasts.
    glanced: Option<(Link, Watched)>,
    interest: Link,
    lines: Lines,
    /// Its own node, while it has something to take back.
    guarded: Option<Link>,
    first_frame: Option<u64>,
    checked: Option<Checked>,
    prepared: Box<Prepared>,
    gaze: Option<Gaze>,
    problems: Problems,
    previewed: Preview,
    base: Base<SkeletonModifier3D>,
}

#[godot_api]
impl ISkeletonModifier3D for HeadLookModifier3D {
    fn process_modification(&mut self) {
        if is_editor() { self.turn_in_editor() } else { self.turn() }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE if is_editor() => self.base_mut().set_process(true),
            Node3DNotification::PROCESS if is_editor() => self.edit(),
            Node3DNotification::EDITOR_PRE_SAVE => self.set_saving(true),
            Node3DNotification::EDITOR_POST_SAVE => self.set_saving(false),
            Node3DNotification::EXIT_TREE if is_editor() => self.end_preview(),
            Node3DNotification::APPLICATION_FOCUS_IN if is_editor() => self.find_again(),
            Node3DNotification::READY if !is_editor() => self.check_parent(),
            Node3DNotification::EXIT_TREE => self.rest(),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.hint(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.problems.list()
    }
}

#[godot_api]
impl HeadLookModifier3D {
    /// A `mode`: it is in no conversation, and keeps to its target.
    #[constant]
    const MODE_NONE: i64 = Mode::None as i64;
    /// A `mode`: in company, it looks at its target half of the time.
    #[constant]
    const MODE_IDLE: i64 = Mode::Idle as i64;
    /// A `mode`: it mostly looks at its target, and briefly aside or down.
    #[constant]
    const MODE_LISTENING: i64 = Mode::Listening as i64;
    /// A `mode`: it looks away as it begins, and often after that.
    #[constant]
    const MODE_SPEAKING: i64 = Mode::Speaking as i64;
    /// A `mode`: it looks up and away, and seldom at its target.
    #[constant]
    const MODE_THINKING: i64 = Mode::Thinking as i64;

    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        self.looked_at.get()
    }

    #[func]
    fn set_target(&mut self, node: Option<Gd<Node3D>>) {
        self.looked_at = Link::to(node.as_ref());
    }
}
