//! Widgets for any settings struct, made from its own table of fields.

use egui::{RichText, Ui};
use rig_math::settings::{Field, Kind, Tunable};

/// The room beside a slider for its value and its reset button, in points.
const VALUE_WIDTH: f32 = 140.0;

/// Shows every field of `settings`, under its group's heading.
pub(super) fn show<S: Tunable>(ui: &mut Ui, settings: &mut S) {
    let defaults = S::default();
    for group in S::FIELDS.chunk_by(|a, b| a.group == b.group) {
        let heading = egui::CollapsingHeader::new(RichText::new(group[0].group).strong());
        heading.id_salt((S::TABLE, group[0].key)).default_open(true).show(ui, |ui| {
            ui.spacing_mut().slider_width = (ui.available_width() - VALUE_WIDTH).max(40.0);
            for field in group {
                let mut value = field.get(settings);
                if edit(ui, field, &mut value, field.get(&defaults)) {
                    field.set(settings, value);
                }
            }
        });
    }
}

/// Shows one field, and says whether the user changed it.
fn edit<S>(ui: &mut Ui, field: &Field<S>, value: &mut f32, default: f32) -> bool {
    let before = *value;
    let is_number = matches!(field.kind, Kind::Number | Kind::Integer);
    let help = |ui: &mut Ui| {
        ui.label(field.help.split_whitespace().collect::<Vec<_>>().join(" "));
        if is_number {
            ui.weak(format!("Default: {default} {}", field.unit));
        }
    };
    if field.kind == Kind::Flag {
        let mut on = *value != 0.0;
        ui.checkbox(&mut on, field.key).on_hover_ui(help);
        *value = f32::from(on);
        return *value != before;
    }
    ui.horizontal_wrapped(|ui| {
        ui.label(field.key).on_hover_ui(help);
        if is_number {
            ui.weak(format!("{} to {}", field.min, field.max));
        }
    });
    ui.horizontal(|ui| {
        if let Kind::Choice(names) = field.kind {
            for (index, &name) in names.iter().enumerate() {
                ui.selectable_value(value, index as f32, name).on_hover_ui(help);
            }
        } else {
            ui.add(slider(field, value, default)).on_hover_ui(help);
        }
        if before != default && ui.small_button("Reset").clicked() {
            *value = default;
        }
    });
    *value != before
}

fn slider<'a, S>(field: &Field<S>, value: &'a mut f32, default: f32) -> egui::Slider<'a> {
    // On an even scale, a default at the very start of a long range could not be tuned.
    let is_cramped = field.min >= 0.0 && default > 0.0 && field.max > 15.0 * default;
    let slider = egui::Slider::new(value, field.min..=field.max)
        .clamping(egui::SliderClamping::Edits)
        .logarithmic(is_cramped)
        .smallest_positive(f64::from(default).abs().max(1e-3) / 20.0)
        .suffix(format!(" {}", field.unit));
    if field.kind == Kind::Integer { slider.integer() } else { slider }
}
