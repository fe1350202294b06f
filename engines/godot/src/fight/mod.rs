//! The camera node: its properties and signals here, its methods in `methods`, and its work in `tick`.

mod methods;
mod scenery;
mod settings;
mod setup;
mod subjects;
mod tick;

use godot::classes::notify::Node3DNotification;
use godot::classes::{Camera3D, ICamera3D};
use godot::prelude::*;
use rig_fight::Operator;

use crate::link::Link;
use crate::problems::{Problems, is_editor};
use settings::{ClassicCameraSettings, FightCameraSettings};
use setup::Files;

#[derive(GodotConvert, Var, Export, Clone, Copy, Debug, Default, PartialEq)]
#[godot(via = i64)]
pub(crate) enum UpdateMode {
    #[default]
    Physics,
    Idle,
    Manual,
}

/// A camera that films two fighters, and tells the game who is on the left.
///
/// Pick `player_1` and `player_2`. It then sets its own transform, field of view and clip planes.
#[derive(GodotClass)]
#[class(init, tool, base = Camera3D)]
pub(crate) struct FightCamera3D {
    /// The first fighter. With none picked, it is the fighter manager's `CharPJ1`.
    #[export]
    #[var(get, set)]
    player_1: PhantomVar<Option<Gd<Node3D>>>,
    /// The second fighter. With none picked, it is the fighter manager's `CharPJ2`.
    #[export]
    #[var(get, set)]
    player_2: PhantomVar<Option<Gd<Node3D>>>,
    /// More to keep in the picture. One that is freed simply leaves it.
    #[export]
    others: Array<Option<Gd<Node3D>>>,
    /// How it frames and moves. With none, as a close 3D fighter's camera does.
    #[export]
    settings: Option<Gd<FightCameraSettings>>,

    /// Whether a subject is as large as its first `CollisionShape3D` child, if that is a capsule, a
    /// cylinder, a box or a sphere.
    #[export_group(name = "Subjects")]
    #[export]
    #[init(val = true)]
    use_collision_shapes: bool,
    /// The height of a subject that has no such shape. It stands on its origin.
    #[export(range = (0.01, 10.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 1.8)]
    subject_height_m: f32,
    /// The radius of a subject that has no such shape.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.3)]
    subject_radius_m: f32,

    /// The physics layers that the camera keeps out of. The subjects' own bodies never count.
    #[export_group(name = "Scenery")]
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    wall_mask: u32,
    /// The layers that it may go behind, for the game to fade. They outrank `wall_mask`.
    #[export(flags_3d_physics)]
    fade_mask: u32,

    /// A TOML file whose keys outrank those of the settings.
    #[export_group(name = "Files")]
    #[export(file = "*.toml")]
    settings_file: GString,
    /// A TOML file of walls, pillars and bounds, which need no physics.
    #[export(file = "*.toml")]
    stage_file: GString,
    /// A TOML file of shots, to add to `intro`, `throw`, `super` and `ko`.
    #[export(file = "*.toml")]
    shots_file: GString,

    /// When it steps: after each physics tick (0), after each frame's `_process` (1), or when the
    /// game calls `step` (2). Choose the one in which the fighters move.
    #[export_group(name = "Playback")]
    #[export]
    update_mode: UpdateMode,
    /// Game seconds for each real one, on top of `Engine.time_scale`. Set it to 0 in a hit-stop:
    /// shake, turning and shots go on.
    #[export(range = (0.0, 2.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    time_scale: f32,
    /// Whether to film from the far side of the fight. It changes no side or command.
    #[export]
    opposite: bool,

    /// A node whose `current_sidePJ1` and `current_sidePJ2` are kept at `"LEFT"` or `"RIGHT"`.
    #[export_group(name = "Original Add-on")]
    #[export]
    #[var(get, set)]
    fighter_manager: PhantomVar<Option<Gd<Node>>>,
    /// Whether to move exactly as the "3D Fighting Camera" add-on does, with no walls, shake or shots.
    #[export]
    classic: bool,
    /// The settings for `classic`. With none, they are that add-on's own.
    #[export]
    classic_settings: Option<Gd<ClassicCameraSettings>>,

    players: [Link; 2],
    manager: Link,
    operator: Operator,
    files: Files,
    problems: Problems,
    /// The last shape that its viewport had. A minimised window has none.
    aspect: Option<f32>,
    occluders: Vec<u64>,
    base: Base<Camera3D>,
}

#[godot_api]
impl ICamera3D for FightCamera3D {
    // Notifications still come when a script on the node has a `_process` of its own.
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::PROCESS if is_editor() => self.prepare(),
            Node3DNotification::APPLICATION_FOCUS_IN if is_editor() => self.reload_files(),
            Node3DNotification::READY => self.start(),
            Node3DNotification::PROCESS => self.frame(),
            Node3DNotification::PHYSICS_PROCESS if !is_editor() => self.physics_tick(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.problems.list()
    }
}

#[godot_api]
impl FightCamera3D {
    /// The fighters have changed sides. Each is `"LEFT"` or `"RIGHT"`.
    #[signal]
    fn sides_changed(player_1_side: GString, player_2_side: GString);

    /// The picture has jumped on purpose.
    #[signal]
    fn camera_cut();

    /// Other bodies of `fade_mask` now hide the subjects.
    #[signal]
    fn occluders_changed(occluders: Array<Gd<Node3D>>);

    #[func]
    fn get_player_1(&self) -> Option<Gd<Node3D>> {
        self.players[0].get()
    }

    #[func]
    fn set_player_1(&mut self, node: Option<Gd<Node3D>>) {
        self.players[0] = Link::to(node.as_ref());
    }

    #[func]
    fn get_player_2(&self) -> Option<Gd<Node3D>> {
        self.players[1].get()
    }

    #[func]
    fn set_player_2(&mut self, node: Option<Gd<Node3D>>) {
        self.players[1] = Link::to(node.as_ref());
    }

    #[func]
    fn get_fighter_manager(&self) -> Option<Gd<Node>> {
        self.manager.get()
    }

    #[func]
    fn set_fighter_manager(&mut self, node: Option<Gd<Node>>) {
        self.manager = Link::to(node.as_ref());
    }
}
