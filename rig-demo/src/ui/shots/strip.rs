//! A shot's time: a bar to scrub along, and under it a mark for each key to pick and drag.

use egui::{Align2, Color32, FontId, Rect, Sense, Stroke, Ui, pos2, vec2};
use rig_fight::Shot;

use super::{room_for, rounded};
use crate::scenes::Rehearsal;

const ROW_HEIGHT: f32 = 20.0;
const MARK_RADIUS: f32 = 6.0;
const CHOSEN: Color32 = Color32::from_rgb(60, 220, 110);

/// Says whether the user moved the playhead.
pub(super) fn show(ui: &mut Ui, shot: &mut Shot, rehearsal: &mut Rehearsal) -> bool {
    let size = vec2(ui.available_width(), 2.0 * ROW_HEIGHT);
    let whole = ui.allocate_exact_size(size, Sense::hover()).0.shrink2(vec2(MARK_RADIUS, 0.0));
    let (bar, marks) = whole.split_top_bottom_at_fraction(0.5);
    let length_s = rehearsal.length_s().max(shot.duration_s());
    let x_of = |time_s: f32| bar.left() + bar.width() * time_s / length_s;
    let seconds_in = |points: f32| points * length_s / bar.width();

    let (painter, visuals) = (ui.painter(), ui.visuals());
    painter.rect_filled(bar, 2.0, visuals.extreme_bg_color);
    painter.rect_filled(bar.with_max_x(x_of(shot.duration_s())), 2.0, visuals.selection.bg_fill);
    let (text, font) = (format!("{:.2} s ", rehearsal.time_s()), FontId::monospace(12.0));
    painter.text(bar.right_center(), Align2::RIGHT_CENTER, text, font, visuals.text_color());
    painter.vline(x_of(rehearsal.time_s()), whole.y_range(), Stroke::new(2.0, Color32::WHITE));

    let scrub = ui.interact(bar, ui.scope_id().with("scrub"), Sense::click_and_drag());
    let mut sought_s = scrub.interact_pointer_pos().map(|at| seconds_in(at.x - bar.left()));
    // The chosen key goes last, and so on top of any that crowd it.
    let chosen = rehearsal.key;
    for index in (0..shot.keys.len()).filter(|&index| index != chosen).chain([chosen]) {
        // The keys of a cut share a time, and stand one over the other.
        let (time_s, room) = (shot.keys[index].time_s, room_for(shot, index));
        let lower =
            f32::from(index > 0 && time_s == *room.start()) - f32::from(time_s == *room.end());
        let centre = pos2(x_of(time_s), marks.center().y + 0.9 * MARK_RADIUS * lower);
        let place = Rect::from_center_size(centre, egui::Vec2::splat(2.0 * MARK_RADIUS));
        let mark = ui.interact(place, ui.scope_id().with(("key", index)), Sense::click_and_drag());
        if let Some(at) = mark.interact_pointer_pos() {
            // The strip grows with its last key, so that one goes by the pointer's steps.
            let is_last = index + 1 == shot.keys.len();
            let moved = if is_last { mark.drag_delta().x } else { at.x - centre.x };
            if mark.dragged() && moved != 0.0 {
                let wanted_s = rounded(time_s + seconds_in(moved));
                shot.keys[index].time_s = wanted_s.min(*room.end()).max(*room.start());
            }
            (rehearsal.key, sought_s) = (index, Some(shot.keys[index].time_s));
        }
        let color = if index == rehearsal.key { CHOSEN } else { Color32::from_gray(210) };
        painter.circle(centre, MARK_RADIUS, color, Stroke::new(1.0, Color32::BLACK));
    }
    sought_s.map(|time_s| rehearsal.seek(time_s)).is_some()
}
