//! The keys that work the tools, and not the game.

use egui::{Event, Key, PointerButton, Response};
use winit::keyboard::KeyCode;

use super::Interface;
use crate::options::SceneKind;
use crate::workbench::{Layout, Workbench};

/// The speed of slow motion.
const SLOW: f32 = 0.2;

/// Each key and what it does, for the panel to list.
pub(super) const HELP: [(&str, &str); 9] = [
    ("F1", "This panel"),
    ("F2", "Overlays"),
    ("F3", "Side by side"),
    ("F4", "Free camera"),
    ("F5", "Pause, and photo mode"),
    ("F6, F7", "A tick back, a tick on"),
    ("F8", "Slow motion"),
    ("1, 2, 3", "Fight, head, crowd"),
    ("Esc", "Quit"),
];

impl Interface {
    /// Does what `key` is a shortcut for, and says whether it is one.
    pub fn shortcut(&mut self, key: KeyCode, is_repeat: bool, bench: &mut Workbench) -> bool {
        let toggled = |layout| if bench.layout == layout { Layout::Ours } else { layout };
        match key {
            KeyCode::F6 => bench.step_back(),
            KeyCode::F7 => bench.step_forward(),
            _ if is_repeat => return false,
            KeyCode::F1 => self.panel_is_open ^= true,
            KeyCode::F2 => bench.toggle_overlays(),
            KeyCode::F3 => bench.layout = toggled(Layout::Compare),
            KeyCode::F4 => bench.layout = toggled(Layout::Free),
            KeyCode::F5 => bench.clock.paused ^= true,
            KeyCode::F8 => bench.clock.speed = if bench.clock.speed < 1.0 { 1.0 } else { SLOW },
            KeyCode::Digit1 => bench.switch_to(SceneKind::Fight),
            KeyCode::Digit2 => bench.switch_to(SceneKind::Head),
            KeyCode::Digit3 => bench.switch_to(SceneKind::Crowd),
            KeyCode::Digit4 => bench.switch_to(SceneKind::Talk),
            _ => return false,
        }
        true
    }
}

/// Whether `button` was clicked, or its shortcut of Ctrl and `letter` pressed. egui counts the
/// repeats of a held key as presses, which would answer a question that the first press asked.
pub(super) fn is_pressed_anew(button: &Response, letter: Key) -> bool {
    let is_clicked = button.clicked();
    let is_press = |event: &Event| match *event {
        Event::Key { key, pressed: true, repeat: false, modifiers, .. } => match key {
            Key::Enter | Key::Space => is_clicked,
            _ => key == letter && modifiers.command,
        },
        _ => false,
    };
    button.clicked_by(PointerButton::Primary)
        || button.ctx.input(|input| input.events.iter().any(is_press))
}
