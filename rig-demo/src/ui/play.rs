//! The panel's first page: what to watch, and how.

use egui::Ui;

use super::shortcuts;
use crate::options::SceneKind;
use crate::workbench::{Layout, Workbench};

const SCENES: [(SceneKind, &str); 4] = [
    (SceneKind::Fight, "Fight"),
    (SceneKind::Head, "Head"),
    (SceneKind::Crowd, "Crowd"),
    (SceneKind::Talk, "Talk"),
];

const ASPECTS: [(Option<f32>, &str); 6] = [
    (None, "Auto"),
    (Some(4.0 / 3.0), "4:3"),
    (Some(16.0 / 9.0), "16:9"),
    (Some(21.0 / 9.0), "21:9"),
    (Some(32.0 / 9.0), "32:9"),
    (Some(9.0 / 16.0), "9:16"),
];

const DISPLAY_RATES: [(Option<u16>, &str); 6] = [
    (None, "Auto"),
    (Some(24), "24"),
    (Some(30), "30"),
    (Some(60), "60"),
    (Some(144), "144"),
    (Some(240), "240"),
];

pub(super) fn show(ui: &mut Ui, bench: &mut Workbench) {
    let mut scene = bench.options().scene;
    choice(ui, "Scene", &mut scene, &SCENES);
    bench.switch_to(scene);
    scenarios(ui, bench);
    choice(ui, "View", &mut bench.layout, &Layout::ALL);
    overlays(ui, bench);
    choice(ui, "Aspect ratio", &mut bench.aspect, &ASPECTS);
    choice(ui, "Display rate, Hz", &mut bench.clock.display_hz, &DISPLAY_RATES);
    ui.weak("A rate above your display's shows in slow motion.");

    heading(ui, "Keys");
    egui::Grid::new("keys").show(ui, |ui| {
        for (key, effect) in shortcuts::HELP {
            ui.monospace(key);
            ui.label(effect);
            ui.end_row();
        }
    });
    ui.weak(
        "Drop a character, a position log, settings, a stage or shots on the window to open it.",
    );
}

fn scenarios(ui: &mut Ui, bench: &mut Workbench) {
    let names = bench.scene.scenarios();
    if names.is_empty() {
        return;
    }
    heading(ui, "Scenario");
    ui.horizontal_wrapped(|ui| {
        for (index, name) in names.into_iter().enumerate() {
            if ui.button(name).clicked() {
                bench.scene.play(index);
                bench.clock.paused = false;
            }
        }
        if bench.scene.length().is_some() {
            ui.checkbox(&mut bench.loops, "Loop the replay");
        }
    });
}

fn overlays(ui: &mut Ui, bench: &mut Workbench) {
    let names = bench.scene.overlays();
    if names.is_empty() {
        return;
    }
    heading(ui, "Overlays");
    ui.horizontal_wrapped(|ui| {
        for &name in names {
            let mut on = bench.overlays.contains(&name);
            if ui.checkbox(&mut on, name).changed() {
                bench.overlays.retain(|&other| other != name);
                bench.overlays.extend(on.then_some(name));
            }
        }
    });
}

fn choice<T: Copy + PartialEq>(ui: &mut Ui, title: &str, value: &mut T, options: &[(T, &str)]) {
    heading(ui, title);
    ui.horizontal_wrapped(|ui| {
        for &(option, name) in options {
            ui.selectable_value(value, option, name);
        }
    });
}

fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.strong(title);
}
