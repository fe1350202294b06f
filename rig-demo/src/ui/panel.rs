//! The tuning panel: a page for each table of the settings file, and saving it.

use egui::Ui;
use rig_fight::Preset;

use super::rig::RigPage;
use super::save_box::SaveBox;
use super::shots::ShotsPage;
use super::{fields, play};
use crate::files::config::Config;
use crate::workbench::{Tuner, Workbench};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Page {
    #[default]
    Play,
    Camera,
    Axis,
    Head,
    Rig,
    Original,
    Shots,
}

impl Page {
    const ALL: [Self; 7] =
        [Self::Play, Self::Camera, Self::Axis, Self::Head, Self::Rig, Self::Original, Self::Shots];
}

#[derive(Debug, Default)]
pub(super) struct Panel {
    page: Page,
    rig: RigPage,
    shots: ShotsPage,
    save: SaveBox,
}

impl Panel {
    pub(super) fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let width = (0.42 * ui.available_width()).min(320.0);
        egui::Panel::left("tuning").resizable(false).exact_size(width).show(ui, |ui| {
            ui.add_space(6.0);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.spacing_mut().button_padding.x = 4.0;
                for page in Page::ALL {
                    ui.selectable_value(&mut self.page, page, format!("{page:?}"));
                }
            });
            ui.separator();
            let footer = egui::Panel::bottom("file").resizable(false);
            footer.frame(egui::Frame::NONE.inner_margin(4.0)).show(ui, |ui| match self.page {
                Page::Shots => self.shots.file(ui, bench),
                _ => self.file(ui, bench),
            });
            let pages = egui::ScrollArea::vertical().id_salt(self.page).auto_shrink(false);
            pages.show(ui, |ui| self.page(ui, bench));
        });
        self.shots.set_open(self.page == Page::Shots, bench);
    }

    fn page(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let draft = &mut bench.tuner.draft;
        match self.page {
            Page::Play => play::show(ui, bench),
            Page::Camera => {
                presets(ui, &mut bench.tuner);
                fields::show(ui, &mut bench.tuner.draft.camera);
            }
            Page::Axis => {
                presets(ui, &mut bench.tuner);
                fields::show(ui, &mut bench.tuner.draft.axis);
            }
            Page::Head => {
                head_presets(ui, &mut bench.tuner);
                fields::show(ui, &mut bench.tuner.draft.head);
            }
            Page::Rig => self.rig.show(ui, &mut draft.rig, &bench.cast.summary),
            Page::Shots => self.shots.show(ui, bench),
            Page::Original => {
                ui.heading("Fight camera");
                fields::show(ui, &mut draft.classic_camera);
                ui.heading("Head tracker");
                fields::show(ui, &mut draft.classic_head);
            }
        }
    }

    fn file(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let error = bench.tuner.error().or(bench.shots.error());
        SaveBox::message(ui, error.map(Err).or(bench.notice()));
        self.save.path(ui, &mut bench.tuner.path);
        ui.horizontal(|ui| {
            if self.save.button(ui, || bench.tuner.would_lose_a_file()) {
                let saved =
                    bench.tuner.save().map(|()| format!("Saved {}", bench.tuner.path.display()));
                bench.notify(saved);
            }
            if ui.button("Reset all").on_hover_text("Every setting back to its default").clicked() {
                bench.tuner.draft = Config::of(bench.tuner.presets());
            }
        });
    }
}

/// A preset sets the axis and the camera together.
fn presets(ui: &mut Ui, tuner: &mut Tuner) {
    ui.horizontal_wrapped(|ui| {
        ui.strong("Preset");
        for &preset in Preset::ALL {
            let is_on = (tuner.draft.axis, tuner.draft.camera) == (preset.axis(), preset.camera());
            if ui.selectable_label(is_on, preset.name()).clicked() {
                tuner.choose_preset(preset);
            }
        }
    });
}

fn head_presets(ui: &mut Ui, tuner: &mut Tuner) {
    ui.horizontal_wrapped(|ui| {
        ui.strong("Preset");
        for &preset in rig_head::Preset::ALL {
            if ui.selectable_label(tuner.draft.head == preset.settings(), preset.key()).clicked() {
                tuner.choose_head_preset(preset);
            }
        }
    });
}
