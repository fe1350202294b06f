//! Live plots of ours against the original.

use egui::{Color32, RichText, Ui};

use crate::scenes::Plot;

const TRACES: [(&str, Color32); 2] =
    [("ours", Color32::from_rgb(110, 220, 150)), ("original", Color32::from_rgb(235, 120, 110))];
/// A plot narrower than this, in points, has no room for its key or its axis's numbers.
const AXES_WIDTH: f32 = 190.0;

pub(super) fn show(ui: &mut Ui, plots: Vec<Plot>, height: f32) {
    if plots.is_empty() {
        return;
    }
    ui.columns(plots.len(), |columns| {
        for (ui, plot) in columns.iter_mut().zip(plots) {
            let is_wide = ui.available_width() > AXES_WIDTH;
            ui.horizontal(|ui| {
                ui.add(egui::Label::new(plot.title).truncate());
                for (name, color) in TRACES.into_iter().filter(|_| is_wide) {
                    ui.label(RichText::new(name).small().color(color));
                }
            });
            let frame = egui_plot::Plot::new(plot.title)
                .height(height)
                .min_size(egui::vec2(16.0, 16.0))
                .include_x(-10.0)
                .include_y(0.0)
                .include_y(1.0)
                .show_axes([false, is_wide])
                .y_axis_min_width(30.0)
                .grid_spacing(6.0..=40.0)
                .grid_color(Color32::from_gray(60))
                .sense(egui::Sense::hover())
                .allow_scroll(false)
                .allow_zoom(false);
            frame.show(ui, |frame| {
                for ((name, color), points) in TRACES.into_iter().zip(plot.traces).rev() {
                    frame.line(egui_plot::Line::new(name, points).color(color));
                }
            });
        }
    });
}
