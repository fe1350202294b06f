//! The foot of the shots page: what went wrong, saving, and undo.

use egui::{Button, Key, RichText, TextEdit, Ui};

use crate::ui::ERROR_COLOR;
use crate::ui::shortcuts::is_pressed_anew;
use crate::workbench::Workbench;

#[derive(Debug, Default)]
pub(in crate::ui) struct FileBox {
    /// Save was pressed, and would replace a file that has not been read.
    is_confirming: bool,
}

impl FileBox {
    pub(in crate::ui) fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        match bench.shots.error().map(Err).or(bench.notice()) {
            Some(Err(error)) => drop(ui.colored_label(ERROR_COLOR, error)),
            Some(Ok(notice)) => drop(ui.label(notice)),
            None => {}
        }
        let mut path = bench.shots.path.display().to_string();
        if ui.add(TextEdit::singleline(&mut path).desired_width(f32::INFINITY)).changed() {
            (bench.shots.path, self.is_confirming) = (path.into(), false);
        }
        self.is_confirming = self.is_confirming && bench.shots.would_lose_a_file();
        ui.horizontal(|ui| {
            let label = match self.is_confirming {
                true => RichText::new("Replace that file?").color(ERROR_COLOR),
                false => RichText::new("Save"),
            };
            if is_pressed_anew(&ui.button(label).on_hover_text("Ctrl+S"), Key::S) {
                self.save(bench);
            }
            let [can_undo, can_redo] = bench.shots.history();
            if ui.add_enabled(can_undo, Button::new("Undo")).on_hover_text("Ctrl+Z").clicked() {
                bench.shots.undo();
            }
            if ui.add_enabled(can_redo, Button::new("Redo")).on_hover_text("Ctrl+Shift+Z").clicked()
            {
                bench.shots.redo();
            }
            if bench.shots.is_unsaved() {
                ui.weak("Not saved");
            }
        });
    }

    fn save(&mut self, bench: &mut Workbench) {
        self.is_confirming = !self.is_confirming && bench.shots.would_lose_a_file();
        if !self.is_confirming {
            let saved =
                bench.shots.save().map(|()| format!("Saved {}", bench.shots.path.display()));
            bench.notify(saved);
        }
    }
}
