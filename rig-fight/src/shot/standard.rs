//! Ready-made shots for fighters 1.8 m tall, which scale to any others.

use rig_anim::Ease;

use super::{Shot, ShotKey};

pub(super) fn shots() -> [Shot; 4] {
    [intro(), throw(), super_move(), knockout()].map(|shot| Shot { cast_height_m: 1.8, ..shot })
}

/// A portrait of each fighter, then a wide view that settles into the fight.
fn intro() -> Shot {
    let portrait = |time_s, between: f32, yaw_deg: f32, distance_m| {
        let sign = 1.0 - 2.0 * between;
        let key = ShotKey::at(time_s).focus(between, [0.15 * sign, 1.35, 0.0]);
        key.orbit(yaw_deg * sign, 0.0, distance_m).lens(30.0, 0.0).with_ease(Ease::Linear)
    };
    let wide = |time_s| ShotKey::at(time_s).focus(0.5, [0.0, 1.1, 0.0]);
    let keys = [
        portrait(0.0, 0.0, 50.0, 2.9),
        portrait(0.8, 0.0, 38.0, 2.5),
        portrait(0.8, 1.0, 50.0, 2.9),
        portrait(1.6, 1.0, 38.0, 2.5),
        wide(1.6).orbit(-28.0, 18.0, 7.5),
        wide(2.0).orbit(-18.0, 14.0, 6.7).with_ease(Ease::Linear),
    ];
    Shot { blend_in_s: 0.0, blend_out_s: 0.7, ..Shot::new("intro", keys) }
}

/// An arc round both fighters that keeps time with the throw.
fn throw() -> Shot {
    let both = |time_s| ShotKey::at(time_s).focus(0.5, [0.0, 0.95, 0.0]);
    let keys = [
        both(0.0).orbit(24.0, 3.0, 5.3),
        both(0.9).orbit(-22.0, 12.0, 5.9).with_ease(Ease::InOutSine),
    ];
    Shot { priority: 10, blend_out_s: 0.5, game_time: true, ..Shot::new("throw", keys) }
}

/// A low, tilted rush at the attacker, meant to play while the game is frozen.
fn super_move() -> Shot {
    let attacker = |time_s| ShotKey::at(time_s).focus(0.0, [0.1, 1.3, 0.0]);
    let keys = [
        attacker(0.0).orbit(20.0, -4.0, 3.6).lens(38.0, 0.0),
        attacker(0.7).orbit(42.0, -12.0, 2.1).lens(38.0, 7.0).with_ease(Ease::OutCubic),
    ];
    Shot { priority: 20, blend_in_s: 0.0, blend_out_s: 0.45, ..Shot::new("super", keys) }
}

/// The blow from behind the attacker, then a slow rise over the loser.
fn knockout() -> Shot {
    let keys = [
        ShotKey::at(0.0).focus(0.6, [0.0, 1.0, 0.0]).orbit(-36.0, 0.0, 4.6).lens(36.0, -5.0),
        ShotKey::at(2.2)
            .focus(0.75, [0.0, 0.7, 0.0])
            .orbit(18.0, 20.0, 5.6)
            .with_ease(Ease::InOutSine),
    ];
    Shot { priority: 30, blend_in_s: 0.0, blend_out_s: 0.8, ..Shot::new("ko", keys) }
}
