//! The foot of a page that saves a file: what last happened, the file's name, and the button.

use std::path::PathBuf;

use egui::{Key, RichText, TextEdit, Ui};

use super::ERROR_COLOR;
use super::shortcuts::is_pressed_anew;

#[derive(Debug, Default)]
pub(super) struct SaveBox {
    /// Save was pressed, and would replace a file that has not been read.
    is_confirming: bool,
}

impl SaveBox {
    pub(super) fn message(ui: &mut Ui, message: Option<Result<&str, &str>>) {
        match message {
            Some(Err(error)) => drop(ui.colored_label(ERROR_COLOR, error)),
            Some(Ok(notice)) => drop(ui.label(notice)),
            None => {}
        }
    }

    pub(super) fn path(&mut self, ui: &mut Ui, path: &mut PathBuf) {
        let mut text = path.display().to_string();
        if ui.add(TextEdit::singleline(&mut text).desired_width(f32::INFINITY)).changed() {
            (*path, self.is_confirming) = (text.into(), false);
        }
    }

    /// Says whether to save now. If that `would_lose_a_file`, it takes a second press.
    pub(super) fn button(&mut self, ui: &mut Ui, would_lose_a_file: impl Fn() -> bool) -> bool {
        self.is_confirming = self.is_confirming && would_lose_a_file();
        let label = match self.is_confirming {
            true => RichText::new("Replace that file?").color(ERROR_COLOR),
            false => RichText::new("Save"),
        };
        if !is_pressed_anew(&ui.button(label).on_hover_text("Ctrl+S"), Key::S) {
            return false;
        }
        self.is_confirming = !self.is_confirming && would_lose_a_file();
        !self.is_confirming
    }
}
