//! The keys and the mouse that work the camera. All that they do is written into a row, so it is recorded.

use rig_fight::{Lock, Player, Preset};
use winit::keyboard::KeyCode::{self, *};

use crate::files::config::Tuning;
use crate::files::recording::{Event, Row};
use crate::rig::fight::FightRig;
use crate::scenes::{Keys, TICK_S, orbit::TURN_PER_POINT};

/// Up, left, down and right.
const TURN: [KeyCode; 4] = [ArrowUp, ArrowLeft, ArrowDown, ArrowRight];
const CENTRE: KeyCode = KeyC;
const VIEW: KeyCode = KeyV;
const BEHIND: KeyCode = KeyB;
const LOCK: KeyCode = KeyN;
/// How fast the keys turn the yaw and the pitch, in rad/s.
const TURN_SPEED: [f32; 2] = [2.2, 1.1];

/// Whether `key` works the camera, and so leaves a script to play on.
pub(super) fn uses(key: KeyCode) -> bool {
    TURN.contains(&key) || [CENTRE, VIEW, BEHIND, LOCK].contains(&key)
}

/// Whether the player is asking anything of the camera.
pub(super) fn is_asked(keys: &Keys, dragged: [f32; 2]) -> bool {
    keys.pressed().any(uses) || keys.stick(TURN) != [0; 2] || dragged != [0.0; 2]
}

/// The keys that do something under the camera of `rig`, for the display.
pub(super) fn help(rig: &FightRig) -> String {
    let view = match rig.is_locked_on() {
        true => "V side view   B other fighter   N lock",
        false => "V over the shoulder",
    };
    format!("Arrows or drag turn   C centre\nF5 pause, and turn for a photo\n{view}")
}

/// What the player has chosen, which lasts from tick to tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Steering {
    /// The preset that the settings started from in the last tick.
    base: Preset,
    /// Whom to stand behind and whom to face. Until a key says, the rows do.
    lock_on: Option<(Player, Lock)>,
}

impl Steering {
    pub(super) fn new(tuning: &Tuning) -> Self {
        Self { base: tuning.preset, lock_on: None }
    }

    /// Adds to `row` what the keys ask of `rig`, and a drag of so many points right and down.
    pub(super) fn step(
        &mut self,
        keys: &Keys,
        dragged: [f32; 2],
        tuning: &Tuning,
        rig: &FightRig,
        row: &mut Row,
    ) {
        let [right, up] = keys.stick(TURN).map(f32::from);
        let turn = [
            0.0 - right * TURN_SPEED[0] * TICK_S - dragged[0] * TURN_PER_POINT,
            up * TURN_SPEED[1] * TICK_S - dragged[1] * TURN_PER_POINT,
        ];
        if keys.was_pressed(CENTRE) {
            row.orbit = Some([0.0; 2]);
        } else if turn != [0.0; 2] {
            row.events.push(Event::Turn(turn));
        }

        // A preset that is picked in the panel ends a change of view.
        let is_picked = std::mem::replace(&mut self.base, tuning.preset) != tuning.preset;
        if is_picked && rig.has_changed_preset() {
            row.events.push(Event::Preset(self.base));
        } else if keys.was_pressed(VIEW) {
            let side_view = if self.base == Preset::Duel { Preset::default() } else { self.base };
            row.events.push(Event::Preset(if rig.is_locked_on() {
                side_view
            } else {
                Preset::Duel
            }));
        }

        let (behind, lock) = self.lock_on.unwrap_or((row.behind, row.lock));
        if rig.is_locked_on() && keys.was_pressed(BEHIND) {
            self.lock_on = Some((behind.opponent(), Lock::Opponent));
        } else if rig.is_locked_on() && keys.was_pressed(LOCK) {
            self.lock_on = Some((behind, next_lock(lock, row)));
        }
        (row.behind, row.lock) = self.lock_on.unwrap_or((behind, lock));
    }
}

/// The opponent, then each other subject of `row`, then nobody, and round again.
fn next_lock(lock: Lock, row: &Row) -> Lock {
    let after = match lock {
        Lock::Nobody => return Lock::Opponent,
        Lock::Opponent => 1,
        Lock::Subject(index) => index,
    };
    let mut others = (2..).zip(&row.others).filter(|(_, subject)| subject.is_some());
    others.find(|&(index, _)| index > after).map_or(Lock::Nobody, |(index, _)| Lock::Subject(index))
}
