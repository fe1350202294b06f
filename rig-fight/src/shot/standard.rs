//! Ready-made shots for fighters 1.8 m tall, which scale to any others.

use alloc::{format, vec::Vec};

use rig_anim::Ease;
use rig_math::scalar;

use super::{Framed, Shot, ShotKey};

pub(super) fn shots() -> Vec<Shot> {
    let named = [intro(), throw(), super_move(), knockout()];
    let named = named.into_iter().map(|shot| Shot { cue: shot.name.clone(), ..shot });
    let variants = VARIANTS.iter().map(Variant::shot);
    named.chain(variants).map(|shot| Shot { cast_height_m: 1.8, ..shot }).collect()
}

/// Whether it is a standard shot that is not named for its cue alone.
pub(super) fn is_variant(shot: &Shot) -> bool {
    VARIANTS.iter().any(|it| shot.name.split_once('.') == Some((it.cue.name, it.name)))
}

/// A blend goes round no faster than this on the whole, in degrees a second.
const SWING: f32 = 110.0;

/// What the shots of one cue share.
struct Cue {
    name: &'static str,
    priority: i16,
    /// Seconds to blend in and out.
    blends_s: [f32; 2],
    game_time: bool,
}

const INTRO: Cue = Cue { name: "intro", priority: 0, blends_s: [0.0, 0.7], game_time: false };
const HIT: Cue = Cue { name: "hit", priority: 5, blends_s: [0.0, 0.35], game_time: false };
const THROW: Cue = Cue { name: "throw", priority: 10, blends_s: [0.25, 0.5], game_time: true };
const SUPER: Cue = Cue { name: "super", priority: 20, blends_s: [0.0, 0.45], game_time: false };
const KO: Cue = Cue { name: "ko", priority: 30, blends_s: [0.0, 0.8], game_time: false };
const WIN: Cue = Cue { name: "win", priority: 40, blends_s: [0.0, 0.8], game_time: false };

/// A shot of a few keys, whose name is `CUE.NAME`.
struct Variant {
    cue: &'static Cue,
    name: &'static str,
    /// Those that need little room beside the fight are rare, and so are mostly for walls.
    weight: f32,
    ease: Ease,
    /// Whom each key frames; and its time, yaw, top-down angle, roll, lens and fill. One that frames
    /// nobody is a portrait of the attacker, and has a distance in place of a fill.
    keys: &'static [(Framed, [f32; 6])],
}

impl Variant {
    fn shot(&self) -> Shot {
        let key = |&(framed, [time_s, yaw, top_down, roll, fov, fill]): &(Framed, [f32; 6])| {
            let key = ShotKey { yaw_deg: yaw, top_down_deg: top_down, ..ShotKey::at(time_s) };
            let key = key.lens(fov, roll).with_ease(self.ease);
            match framed {
                Framed::None => ShotKey { distance_m: fill, ..key.focus(0.0, [0.15, 1.35, 0.0]) },
                _ => key.framing(framed, fill),
            }
        };
        let Cue { name, priority, blends_s: [in_s, out_s], game_time } = *self.cue;
        let shot = Shot::new(format!("{name}.{}", self.name), self.keys.iter().map(key));
        let [blend_in_s, blend_out_s] =
            [(in_s, shot.keys.first()), (out_s, shot.keys.last())].map(|(least_s, key)| {
                let swing_s = key.map_or(0.0, |key| key.yaw_deg.abs() / SWING);
                if least_s > 0.0 { scalar::max(least_s, swing_s) } else { 0.0 }
            });
        Shot {
            cue: name.into(),
            priority,
            blend_in_s,
            blend_out_s,
            game_time,
            weight: self.weight,
            ..shot
        }
    }
}

#[rustfmt::skip]
const VARIANTS: [Variant; 17] = {
    use Ease::{InOutSine, Linear, OutCubic, OutSine};
    use Framed::{Attacker, Both, Defender, None};
    [
        Variant { cue: &INTRO, name: "crane", weight: 1.0, ease: InOutSine, keys: &[
            (Both, [0.0, 50.0, 48.0, 0.0, 40.0, 0.35]),
            (Both, [2.2, 12.0, 10.0, 0.0, 36.0, 0.6]),
        ] },
        Variant { cue: &INTRO, name: "standoff", weight: 1.0, ease: Linear, keys: &[
            (Both, [0.0, -62.0, 4.0, 0.0, 30.0, 0.72]),
            (Both, [1.0, -56.0, 4.0, 0.0, 30.0, 0.78]),
            (Both, [1.0, 62.0, 4.0, 0.0, 30.0, 0.72]),
            (Both, [2.0, 52.0, 4.0, 0.0, 30.0, 0.78]),
        ] },
        Variant { cue: &HIT, name: "close", weight: 1.0, ease: OutCubic, keys: &[
            (Both, [0.0, -20.0, 4.0, -2.0, 34.0, 0.72]),
            (Both, [0.3, -26.0, 3.0, -4.0, 34.0, 0.8]),
        ] },
        Variant { cue: &HIT, name: "low", weight: 1.0, ease: OutCubic, keys: &[
            (Both, [0.0, 18.0, -5.0, 2.0, 42.0, 0.72]),
            (Both, [0.3, 25.0, -8.0, 5.0, 42.0, 0.8]),
        ] },
        Variant { cue: &THROW, name: "low", weight: 1.0, ease: InOutSine, keys: &[
            (Both, [0.0, -18.0, -4.0, 0.0, 44.0, 0.74]),
            (Both, [0.9, -44.0, -9.0, -4.0, 44.0, 0.7]),
        ] },
        Variant { cue: &THROW, name: "high", weight: 1.0, ease: InOutSine, keys: &[
            (Both, [0.0, 8.0, 30.0, 0.0, 44.0, 0.68]),
            (Both, [0.9, 36.0, 50.0, 0.0, 48.0, 0.68]),
        ] },
        Variant { cue: &THROW, name: "front", weight: 1.0, ease: InOutSine, keys: &[
            (Both, [0.0, 52.0, 10.0, 0.0, 42.0, 0.72]),
            (Both, [0.9, 32.0, 18.0, 3.0, 42.0, 0.76]),
        ] },
        Variant { cue: &THROW, name: "along", weight: 0.3, ease: InOutSine, keys: &[
            (Both, [0.0, -76.0, 38.0, 0.0, 44.0, 0.72]),
            (Both, [0.9, -82.0, 46.0, 0.0, 44.0, 0.72]),
        ] },
        Variant { cue: &SUPER, name: "rise", weight: 1.0, ease: OutCubic, keys: &[
            (Attacker, [0.0, 10.0, 34.0, -6.0, 46.0, 0.6]),
            (Attacker, [0.7, 30.0, -12.0, 0.0, 46.0, 0.8]),
        ] },
        Variant { cue: &KO, name: "echo", weight: 1.0, ease: Linear, keys: &[
            (Both, [0.0, 40.0, 6.0, 4.0, 34.0, 0.72]),
            (Both, [0.5, 46.0, 6.0, 4.0, 34.0, 0.78]),
            (Both, [0.5, -46.0, -6.0, -5.0, 40.0, 0.72]),
            (Both, [1.0, -52.0, -6.0, -5.0, 40.0, 0.78]),
            (Defender, [1.0, -24.0, 16.0, 0.0, 36.0, 0.72]),
            (Defender, [2.2, -8.0, 24.0, 0.0, 36.0, 0.6]),
        ] },
        Variant { cue: &KO, name: "low", weight: 1.0, ease: OutSine, keys: &[
            (Both, [0.0, 16.0, -8.0, 7.0, 44.0, 0.78]),
            (Both, [2.2, 42.0, -3.0, 0.0, 40.0, 0.7]),
        ] },
        Variant { cue: &KO, name: "above", weight: 1.0, ease: InOutSine, keys: &[
            (Both, [0.0, -14.0, 46.0, 0.0, 50.0, 0.76]),
            (Both, [2.2, 30.0, 68.0, 0.0, 50.0, 0.7]),
        ] },
        Variant { cue: &KO, name: "along", weight: 0.3, ease: OutSine, keys: &[
            (Both, [0.0, -80.0, 34.0, 5.0, 46.0, 0.78]),
            (Both, [2.2, -86.0, 58.0, 0.0, 46.0, 0.66]),
        ] },
        Variant { cue: &WIN, name: "hero", weight: 1.0, ease: OutSine, keys: &[
            (None, [0.0, 24.0, -10.0, -3.0, 36.0, 3.0]),
            (None, [2.6, 42.0, -6.0, 0.0, 36.0, 2.5]),
        ] },
        Variant { cue: &WIN, name: "circle", weight: 1.0, ease: InOutSine, keys: &[
            (Attacker, [0.0, -50.0, 12.0, 0.0, 36.0, 0.6]),
            (Attacker, [2.6, 40.0, 4.0, 0.0, 36.0, 0.72]),
        ] },
        Variant { cue: &WIN, name: "crane", weight: 1.0, ease: InOutSine, keys: &[
            (Attacker, [0.0, 38.0, 34.0, 0.0, 50.0, 0.74]),
            (Attacker, [2.6, 16.0, 58.0, 0.0, 50.0, 0.5]),
        ] },
        Variant { cue: &WIN, name: "above", weight: 0.3, ease: InOutSine, keys: &[
            (Attacker, [0.0, 84.0, 60.0, 0.0, 50.0, 0.74]),
            (Attacker, [2.6, 88.0, 74.0, 0.0, 50.0, 0.5]),
        ] },
    ]
};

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
    let both =
        |time_s| ShotKey::at(time_s).focus(0.5, [0.0, 0.95, 0.0]).framing(Framed::Both, 0.76);
    let keys = [
        both(0.0).orbit(24.0, 3.0, 5.3).lens(42.0, 0.0),
        both(0.9).orbit(-22.0, 12.0, 5.9).lens(42.0, 0.0).with_ease(Ease::InOutSine),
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
