//! The foot of the shots page: what went wrong, saving, and undo.

use egui::{Button, Ui};

use super::ShotsPage;
use crate::ui::save_box::SaveBox;
use crate::workbench::Workbench;

impl ShotsPage {
    pub(in crate::ui) fn file(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        SaveBox::message(ui, bench.shots.error().map(Err).or(bench.notice()));
        self.save.path(ui, &mut bench.shots.path);
        ui.horizontal(|ui| {
            if self.save.button(ui, || bench.shots.would_lose_a_file()) {
                let saved =
                    bench.shots.save().map(|()| format!("Saved {}", bench.shots.path.display()));
                bench.notify(saved);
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
}
