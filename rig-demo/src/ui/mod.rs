//! All that is drawn over the scene: the tuning panel, the timeline and each pane's display.

mod fields;
mod panel;
mod play;
mod plots;
mod rig;
mod save_box;
mod shortcuts;
mod shots;
mod transport;

use egui::{Align2, Color32, Sense, Ui};

use self::panel::Panel;
use crate::scenes::{Drag, Hud, Pane};
use crate::workbench::Workbench;

const ERROR_COLOR: Color32 = Color32::from_rgb(255, 130, 120);

/// The interface's own state.
#[derive(Debug)]
pub struct Interface {
    context: egui::Context,
    panel: Panel,
    panel_is_open: bool,
}

impl Interface {
    /// An interface with the panel open or closed.
    pub fn new(panel_is_open: bool) -> Self {
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        context.all_styles_mut(|style| {
            style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(200);
            style.visuals.slider_trailing_fill = true;
            style.spacing.scroll = egui::style::ScrollStyle::solid();
            style.animation_time = 0.0;
        });
        Self { context, panel: Panel::default(), panel_is_open }
    }

    /// egui's state.
    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    /// Whether keys are going into a text box, and so are not for the game.
    pub fn is_typing(&self) -> bool {
        self.context.text_edit_focused()
    }

    /// Lays out one frame, lets the user change `bench`, and places its panes.
    pub fn run(&mut self, input: egui::RawInput, bench: &mut Workbench) -> egui::FullOutput {
        self.context.clone().run_ui(input, |ui| {
            if self.panel_is_open {
                self.panel.show(ui, bench);
                transport::show(ui, bench);
            }
            egui::CentralPanel::no_frame().show(ui, |ui| self.show_panes(ui, bench));
        })
    }

    fn show_panes(&self, ui: &mut Ui, bench: &mut Workbench) {
        let area = ui.max_rect();
        bench.panes = bench.layout.place(area, bench.aspect.or(bench.scene.aspect()));
        let is_alone = bench.panes.len() == 1;
        for (index, &(pane, place)) in bench.panes.iter().enumerate() {
            let response = ui.interact(place, ui.scope_id().with(index), Sense::DRAG);
            let scrolled =
                if response.hovered() { ui.input(|i| i.smooth_scroll_delta.y) } else { 0.0 };
            let drag = Drag { moved: response.drag_delta().into(), scrolled };
            if drag != Drag::default() {
                bench.scene.drag(pane, drag);
            }
            let painter = ui.painter_at(place);
            let hud = Hud::new(&painter, is_alone);
            bench.scene.hud(pane, &hud);
            let corner = if is_alone { Align2::CENTER_BOTTOM } else { Align2::LEFT_BOTTOM };
            let caption = |text| hud.label(corner, 0.0, text, 26.0, Color32::WHITE);
            match pane {
                Pane::Ours if is_alone => hud.help(Align2::CENTER_BOTTOM, "F1 tune   F3 compare"),
                Pane::Ours => caption("Ours"),
                Pane::Classic => caption("Original"),
                Pane::Free => caption("Drag to orbit"),
            }
        }
        let error =
            bench.tuner.error().or(bench.shots.error()).or(bench.notice().and_then(Result::err));
        if let Some(error) = error.filter(|_| !self.panel_is_open) {
            Hud::new(&ui.painter_at(area), false).label(
                Align2::CENTER_TOP,
                110.0,
                error,
                17.0,
                ERROR_COLOR,
            );
        }
    }
}
