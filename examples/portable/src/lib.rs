//! One scripted minute through the axis, the camera, shake, shots, tweens, the head tracker and the
//! crowd. Every bit that they give out goes into one hash, which is pinned in `hash.txt`.
#![no_std]

extern crate alloc;

mod fight;
mod heads;
mod tweens;

use rig_math::{Quat, View, rotation};

const TICKS: u32 = 60 * 60;

/// What the minute gave. The counts show that it reached what it is meant to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// FNV-1a over the bits of every output.
    pub hash: u64,
    /// How often the fighters changed sides.
    pub side_changes: u32,
    /// How often the camera cut.
    pub cuts: u32,
    /// Ticks with a shot on screen.
    pub shot_ticks: u32,
    /// Ticks with trauma.
    pub shake_ticks: u32,
    /// How often the camera passed between the front and the back of the single head.
    pub head_flips: u32,
    /// Steps that were skipped, and numbers that were not finite.
    pub faults: u32,
}

/// Plays the minute.
pub fn play() -> Outcome {
    let mut outcome = Outcome { hash: 0xcbf2_9ce4_8422_2325, ..Outcome::default() };
    let (mut fight, mut heads) = (fight::Fight::new(), heads::Heads::new());
    let mut tweens = tweens::Tweens::new();
    for tick in 0..TICKS {
        // Uneven steps, so that nothing is worked out once and then only repeated.
        let dt = (14 + tick * 7 % 6) as f32 / 990.0;
        let time = tick as f32 / 60.0;
        let view = fight.step(tick, dt, &mut outcome);
        heads.step(time, dt, &view, &mut outcome);
        tweens.step(time, dt, &mut outcome);
    }
    outcome
}

impl Outcome {
    fn word(&mut self, word: u64) {
        for byte in word.to_le_bytes() {
            self.hash = (self.hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    fn numbers(&mut self, numbers: &[f32]) {
        for number in numbers {
            self.faults += u32::from(!number.is_finite());
            self.word(number.to_bits().into());
        }
    }

    fn rotations(&mut self, rotations: &[Quat]) {
        rotations.iter().for_each(|&turn| self.numbers(&rotation::to_xyzw(turn)));
    }

    fn view(&mut self, view: &View) {
        self.numbers(&view.eye_xyz());
        self.rotations(&[view.rotation]);
        self.numbers(view.view_projection_matrix().as_slice());
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_scripted_minute_gives_the_pinned_hash() {
        let outcome = super::play();
        assert_eq!(outcome.faults, 0);
        assert!(outcome.side_changes >= 5 && outcome.cuts >= 5, "{outcome:?}");
        assert!(outcome.shot_ticks > 300 && outcome.shake_ticks > 300, "{outcome:?}");
        assert!(outcome.head_flips >= 5, "{outcome:?}");
        assert_eq!(
            alloc::format!("{:016x}", outcome.hash),
            include_str!("../hash.txt").trim(),
            "if the cores' results were meant to change, CONTRIBUTING.md says how to pin them"
        );
    }
}
