//! The panel's page for making shots.

mod fields;
mod file;
mod strip;

use egui::{Button, ComboBox, DragValue, Key, Modifiers, Ui};
use rig_fight::{Player, Shot, ShotKey, Side};

use super::ERROR_COLOR;
use super::save_box::SaveBox;
use crate::scenes::{Cue, Rehearsal, TICK_S};
use crate::workbench::{Layout, ShotBook, Workbench};

/// How far into a scenario a shot can start: a minute, unless the replay is longer.
const LATEST_START: u32 = 3600;
/// How long the list of shots is before it scrolls, in points.
const LIST_HEIGHT: f32 = 400.0;

#[derive(Debug)]
pub(super) struct ShotsPage {
    save: SaveBox,
    cue: Cue,
    /// How the workbench was set before the page was opened: its layout, aspect ratio and pause.
    before: Option<(Layout, Option<f32>, bool)>,
}

impl Default for ShotsPage {
    fn default() -> Self {
        let cue = Cue { scenario: 0, start: 0, shot: 0, attacker: Player::One, side: None };
        Self { save: SaveBox::default(), cue, before: None }
    }
}

impl ShotsPage {
    /// While the page is open, a rehearsal takes the place of the fight.
    pub(super) fn set_open(&mut self, is_open: bool, bench: &mut Workbench) {
        let is_open = is_open && bench.can_rehearse();
        if is_open && self.before.is_none() {
            self.before = Some((bench.layout, bench.aspect, bench.clock.paused));
            (bench.layout, bench.clock.paused) = (Layout::Free, true);
            bench.aspect = bench.aspect.or(bench.scene.aspect()).or(Some(16.0 / 9.0));
        } else if let Some(before) = self.before.take_if(|_| !is_open) {
            (bench.layout, bench.aspect, bench.clock.paused) = before;
        }
        bench.cue = is_open.then_some(self.cue);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        if !bench.can_rehearse() {
            return drop(ui.label("Shots are made in the fight scene. Press 1."));
        }
        let listed = bench.shots.listed();
        self.cue.shot = self.cue.shot.min(listed.len() - 1);
        let (index, mut shot) = (self.cue.shot, listed[self.cue.shot].clone());
        ui.horizontal(|ui| self.choose_shot(ui, &listed, &mut bench.shots));
        ui.horizontal(|ui| self.choose_fight(ui, bench));
        ui.horizontal_wrapped(|ui| self.choose_attacker(ui));
        ui.separator();
        if let Some(rehearsal) = bench.scene.rehearsal() {
            rehearsal.key = rehearsal.key.min(shot.keys.len() - 1);
            bench.clock.paused |= strip::show(ui, &mut shot, rehearsal);
            ui.horizontal(|ui| key_buttons(ui, &mut shot, rehearsal, &mut bench.clock.paused));
            ui.horizontal(|ui| camera_buttons(ui, &mut shot, rehearsal));
            let time_s = shot.keys[rehearsal.key].time_s;
            fields::key(ui, &mut shot, rehearsal.key, &bench.cast);
            if shot.keys[rehearsal.key].time_s != time_s {
                rehearsal.seek(shot.keys[rehearsal.key].time_s);
            }
            if let Some(fault) = rehearsal.fault() {
                ui.colored_label(ERROR_COLOR, fault.to_string());
            }
            ui.separator();
            fields::cue(ui, &mut shot, bench.shots.library());
            fields::shot(ui, &mut shot);
        }
        if shot != listed[index] {
            self.cue.shot = bench.shots.put(index, shot);
        }
        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() {
            bench.shots.settle();
            history_keys(ui, &mut bench.shots);
        }
    }

    fn choose_shot(&mut self, ui: &mut Ui, listed: &[Shot], book: &mut ShotBook) {
        let names = ComboBox::from_id_salt("shot").width(150.0).height(LIST_HEIGHT).truncate();
        names.show_index(ui, &mut self.cue.shot, listed.len(), |index| &listed[index].name);
        if ui.button("New").clicked() {
            self.cue.shot = book.put(listed.len(), new_shot(listed));
        }
        if ui.add_enabled(book.is_own(self.cue.shot), Button::new("Delete shot")).clicked() {
            book.remove(self.cue.shot);
        }
    }

    fn choose_fight(&mut self, ui: &mut Ui, bench: &Workbench) {
        let names = bench.scene.scenarios();
        self.cue.scenario = self.cue.scenario.min(names.len() - 1);
        ui.label("Over");
        let scenarios = ComboBox::from_id_salt("scenario").width(118.0);
        scenarios.show_index(ui, &mut self.cue.scenario, names.len(), |index| names[index]);
        ui.label("from");
        let latest_s = bench.scene.length().unwrap_or(0).max(LATEST_START) as f32 * TICK_S;
        let mut start_s = self.cue.start as f32 * TICK_S;
        let start = DragValue::new(&mut start_s).range(0.0..=latest_s).speed(TICK_S).suffix(" s");
        if ui.add(start.fixed_decimals(2).update_while_editing(false)).changed() {
            self.cue.start = (start_s / TICK_S).round() as u32;
        }
    }

    fn choose_attacker(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label("By");
        ui.selectable_value(&mut self.cue.attacker, Player::One, "Yellow");
        ui.selectable_value(&mut self.cue.attacker, Player::Two, "Blue");
        ui.label("on");
        for (side, name) in
            [(None, "As is"), (Some(Side::Left), "Left"), (Some(Side::Right), "Right")]
        {
            ui.selectable_value(&mut self.cue.side, side, name);
        }
    }
}

fn new_shot(listed: &[Shot]) -> Shot {
    let mut names = (1_u32..).map(|number| format!("shot {number}"));
    let name = names.find(|name| listed.iter().all(|shot| shot.name != *name));
    let keys = [ShotKey::at(0.0), ShotKey::at(1.0).orbit(40.0, 5.0, 3.0)];
    let mut shot = Shot::new(name.unwrap_or_default(), keys);
    (shot.smooth, shot.cast_height_m, shot.blend_in_s) = (true, 1.8, 0.0);
    shot
}

fn key_buttons(ui: &mut Ui, shot: &mut Shot, rehearsal: &mut Rehearsal, paused: &mut bool) {
    *paused ^= ui.selectable_label(!*paused, "Play").on_hover_text("F5").clicked();
    if ui.button("Add key").on_hover_text("At the playhead, on the path").clicked()
        && let Some(key) = shot.key_at(rehearsal.time_s()).map(tidy)
    {
        rehearsal.key = shot.keys.partition_point(|old| old.time_s <= key.time_s);
        shot.keys.insert(rehearsal.key, key);
        *paused = true;
    }
    if ui.add_enabled(shot.keys.len() > 1, Button::new("Delete key")).clicked() {
        shot.keys.remove(rehearsal.key);
        rehearsal.key = rehearsal.key.saturating_sub(1);
    }
    ui.weak(format!("key {} of {}", rehearsal.key + 1, shot.keys.len()));
}

fn camera_buttons(ui: &mut Ui, shot: &mut Shot, rehearsal: &mut Rehearsal) {
    let help = "Move this key to where the free camera is";
    if ui.button("Take from free camera").on_hover_text(help).clicked()
        && let Some(key) = rehearsal.key_from_free_camera()
    {
        let time_s = shot.keys[rehearsal.key].time_s;
        shot.keys[rehearsal.key] = tidy(key);
        shot.keys[rehearsal.key].time_s = time_s;
        rehearsal.seek(time_s);
    }
    if ui.button("Look through key").on_hover_text("Move the free camera to this key").clicked() {
        rehearsal.look_through_key();
    }
}

fn history_keys(ui: &mut Ui, book: &mut ShotBook) {
    let pressed = |modifiers| ui.input_mut(|input| input.consume_key(modifiers, Key::Z));
    if pressed(Modifiers::COMMAND | Modifiers::SHIFT) {
        book.redo();
    } else if pressed(Modifiers::COMMAND) {
        book.undo();
    }
}

/// To three places, so that the file reads well.
fn rounded(number: f32) -> f32 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

fn tidy(mut key: ShotKey) -> ShotKey {
    (key.time_s, key.fill) = (rounded(key.time_s), rounded(key.fill));
    key.focus(rounded(key.between), key.offset_m.map(rounded))
        .orbit(rounded(key.yaw_deg), rounded(key.top_down_deg), rounded(key.distance_m))
        .lens(rounded(key.fov_deg), rounded(key.roll_deg))
}

/// The times that the key at `index` can take without passing another.
fn room_for(shot: &Shot, index: usize) -> std::ops::RangeInclusive<f32> {
    let time_s = |index: Option<usize>| Some(shot.keys.get(index?)?.time_s);
    time_s(index.checked_sub(1)).unwrap_or(0.0)..=time_s(Some(index + 1)).unwrap_or(3600.0)
}
