//! The fields of a key and of a shot, under the names that they have in the file.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use egui::{ComboBox, DragValue, Grid, Label, TextEdit, Ui};
use rig_fight::{Ease, EndSide, Framed, PointName, Shot, ShotLibrary};

use super::{room_for, rounded};
use crate::scenes::{Cast, FILLS};

/// What a field changes by for each point that it is dragged.
const FINE: f32 = 0.01;
const DEGREES: f32 = 0.5;

pub(super) fn key(ui: &mut Ui, shot: &mut Shot, index: usize, cast: &Cast) {
    let (room, key) = (room_for(shot, index), &mut shot.keys[index]);
    Grid::new("key").show(ui, |ui| {
        for (name, value, range, speed, help) in [
            ("time_s", &mut key.time_s, room, FINE, "Two keys with one time make a cut"),
            ("yaw_deg", &mut key.yaw_deg, -3600.0..=3600.0, DEGREES, "90 faces the attacker"),
            ("top_down_deg", &mut key.top_down_deg, -90.0..=90.0, DEGREES, "Negative looks up"),
            ("roll_deg", &mut key.roll_deg, -3600.0..=3600.0, DEGREES, "Anticlockwise"),
            ("fov_deg", &mut key.fov_deg, 1.0..=150.0, DEGREES, "The vertical field of view"),
        ] {
            row(ui, name, help, |ui| number(ui, value, range, speed));
        }
        row(ui, "frame", "Whom to keep wholly in the picture, at any size and gap", |ui| {
            choice(ui, &mut key.frame, Framed::ALL);
        });
        if key.frame == Framed::None {
            row(ui, "distance_m", "From the focus to the eye", |ui| {
                number(ui, &mut key.distance_m, 0.0..=1000.0, FINE);
            });
        } else {
            row(ui, "fill", "How much of the picture's width or height they may fill", |ui| {
                number(ui, &mut key.fill, FILLS, 0.2 * FINE);
            });
        }
        row(ui, "point", "What the focus follows", |ui| {
            let before = key.point;
            point(ui, &mut key.point, key.frame, cast);
            if key.point.is_empty() != before.is_empty() {
                key.offset_m = [0.0, f32::from(key.point.is_empty()), 0.0];
            }
        });
        let has_focus = key.frame == Framed::None || !key.point.is_empty();
        row_if(has_focus, ui, "between", "0 is the attacker, 1 the defender", |ui| {
            number(ui, &mut key.between, -10.0..=10.0, FINE);
        });
        let help = "Toward the defender, up, and toward the usual camera";
        row_if(has_focus, ui, "offset_m", help, |ui| {
            key.offset_m.iter_mut().for_each(|metres| number(ui, metres, -1000.0..=1000.0, FINE));
        });
        row(ui, "ease", "How it arrives from the key before", |ui| {
            choice(ui, &mut key.ease, Ease::ALL)
        });
    });
}

/// The cue that `shot` answers to, among those of `library` or a new one, and its share of that cue.
pub(super) fn cue(ui: &mut Ui, shot: &mut Shot, library: &ShotLibrary) {
    // With no cue of its own, a shot has that of the standard one which it replaces.
    let played = library.find(&shot.name).and_then(|id| library.get(id));
    let in_use = played.map(|shot| shot.cue.as_str()).filter(|cue| !cue.is_empty());
    Grid::new("cue").show(ui, |ui| {
        row(ui, "cue", "What the game asks the director for. Pick one, or type your own", |ui| {
            let text = TextEdit::singleline(&mut shot.cue).hint_text(in_use.unwrap_or("none"));
            ui.add(text.desired_width(110.0));
            ComboBox::from_id_salt("cues").width(0.0).show_ui(ui, |ui| {
                for cue in library.cues() {
                    ui.selectable_value(&mut shot.cue, cue.to_owned(), cue);
                }
            });
        });
        let help = "How often it is chosen, against the others of its cue. At 0 it never is";
        row_if(in_use.is_some(), ui, "weight", help, |ui| {
            number(ui, &mut shot.weight, 0.0..=1000.0, FINE);
            let rivals = library.iter().filter(|(_, it)| Some(&*it.cue) == in_use);
            let (count, sum) = rivals.fold((0, 0.0), |(n, sum), (_, it)| (n + 1, sum + it.weight));
            if count > 1 {
                ui.weak(format!("of {} among {count} shots", rounded(sum)));
            }
        });
    });
}

pub(super) fn shot(ui: &mut Ui, shot: &mut Shot) {
    ui.horizontal_wrapped(|ui| {
        for (name, on, help) in [
            ("smooth", &mut shot.smooth, "Pass through the keys without stopping"),
            ("fixed", &mut shot.fixed, "Stay where the move began"),
            ("mirror", &mut shot.mirror, "Mirror it for an attacker on the right"),
            ("hold", &mut shot.hold, "Stay on the last key until it is stopped"),
            ("game_time", &mut shot.game_time, "Stop in a hit-stop"),
        ] {
            ui.checkbox(on, name).on_hover_text(help);
        }
    });
    Grid::new("shot").show(ui, |ui| {
        row(ui, "name", "What the game finds it by", |ui| {
            ui.add(TextEdit::singleline(&mut shot.name).desired_width(150.0));
        });
        for (name, value, most, help) in [
            ("blend_in_s", &mut shot.blend_in_s, 3600.0, "0 cuts"),
            ("blend_out_s", &mut shot.blend_out_s, 3600.0, "0 cuts"),
            (
                "cast_height_m",
                &mut shot.cast_height_m,
                1000.0,
                "Whom it is made for; 0 never scales",
            ),
        ] {
            row(ui, name, help, |ui| number(ui, value, 0.0..=most, FINE));
        }
        let has_distances = shot.keys.iter().any(|key| key.frame == Framed::None);
        row_if(has_distances, ui, "min_aspect", "In a narrower picture it backs away", |ui| {
            number(ui, &mut shot.min_aspect, 0.0..=10.0, FINE);
        });
        row(ui, "priority", "The higher is shown on top", |ui| {
            ui.add(DragValue::new(&mut shot.priority));
        });
        row(ui, "end_side", "The attacker's side once it is over", |ui| {
            choice(ui, &mut shot.end_side, EndSide::ALL);
        });
    });
}

fn row(ui: &mut Ui, name: &str, help: &str, widgets: impl FnOnce(&mut Ui)) {
    row_if(true, ui, name, help, widgets);
}

/// A row that is greyed out unless its field `counts`.
fn row_if(counts: bool, ui: &mut Ui, name: &str, help: &str, widgets: impl FnOnce(&mut Ui)) {
    ui.add_enabled(counts, Label::new(name)).on_hover_text(help);
    ui.push_id(name, |ui| ui.add_enabled_ui(counts, |ui| ui.horizontal(widgets)));
    ui.end_row();
}

fn number(ui: &mut Ui, value: &mut f32, range: RangeInclusive<f32>, speed: f32) {
    let number = DragValue::new(value).range(range).clamp_existing_to_range(false);
    ui.add(number.speed(speed).max_decimals(3).update_while_editing(false));
}

fn choice<T: Copy + PartialEq + Debug>(ui: &mut Ui, value: &mut T, options: &[T]) {
    ComboBox::from_id_salt("choice").selected_text(format!("{value:?}")).show_ui(ui, |ui| {
        for &option in options {
            ui.selectable_value(value, option, format!("{option:?}"));
        }
    });
}

fn point(ui: &mut Ui, value: &mut PointName, frame: Framed, cast: &Cast) {
    let none = if frame == Framed::None { "(feet)" } else { "(their middle)" };
    let label = |name: &PointName| if name.is_empty() { none } else { name.as_str() }.to_owned();
    let names = ComboBox::from_id_salt("point").width(150.0).truncate();
    names.selected_text(label(value)).show_ui(ui, |ui| {
        let joints = (0..cast.model.skeleton.len()).map(|joint| cast.model.skeleton.name(joint));
        let names = ["", Cast::FACE].into_iter().chain(joints.filter(|name| !name.is_empty()));
        for name in names.filter_map(PointName::new) {
            ui.selectable_value(value, name, label(&name));
        }
    });
}
