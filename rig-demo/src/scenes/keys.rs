//! The keyboard, as a fixed-rate simulation needs it.

use winit::keyboard::KeyCode;

/// Which keys are down. A tap that is over before the next tick still counts for that tick.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    held: Vec<KeyCode>,
    fresh: Vec<KeyCode>,
}

impl Keys {
    /// Notes that `key` went down or came up.
    pub fn set(&mut self, key: KeyCode, down: bool) {
        self.held.retain(|&held| held != key);
        if down {
            self.held.push(key);
            self.fresh.push(key);
        }
    }

    /// Marks the presses so far as seen by a tick.
    pub fn end_tick(&mut self) {
        self.fresh.clear();
    }

    /// Whether `key` went down since the last tick.
    pub fn was_pressed(&self, key: KeyCode) -> bool {
        self.fresh.contains(&key)
    }

    /// The keys that went down since the last tick.
    pub fn pressed(&self) -> impl Iterator<Item = KeyCode> {
        self.fresh.iter().copied()
    }

    /// Right and up, each -1, 0 or 1, from the keys for up, left, down and right.
    pub fn stick(&self, [up, left, down, right]: [KeyCode; 4]) -> [i8; 2] {
        let level = |key| i8::from(self.held.contains(&key) || self.was_pressed(key));
        [level(right) - level(left), level(up) - level(down)]
    }
}
