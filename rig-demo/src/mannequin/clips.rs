//! The moves. Each is a stance as a function of time, baked to keys. None moves the body from its
//! place: that is the game's job.

use std::f32::consts::TAU;

use rig_anim::{Channel, Clip, Interpolation};
use rig_math::{rotation, scalar};

use super::bones::{self, HALVES, HIPS};
use super::stance::Stance;
use super::{PUNCH_CONTACT_S, UPPERCUT_CONTACT_S, WALK_SPEED};

/// Every time below is a whole number of keys, so each stance is met exactly.
const KEYS_PER_S: f32 = 100.0;
const WALK_CYCLE_S: f32 = 1.0;

const STAND: Stance = Stance {
    hips: [0.0, -0.008, 0.0],
    pelvis: [0.0; 3],
    back: [0.0; 3],
    neck: [0.0; 3],
    hands: [[0.02, -0.47, 0.05]; 2],
    feet: [[0.115, 0.0, 0.0]; 2],
    toes: [0.0; 2],
    topple: 0.0,
    sink: 0.0,
};

/// Left side forward, fists up.
const GUARD: Stance = Stance {
    hips: [0.0, -0.075, -0.01],
    pelvis: [-28.0, 4.0, 0.0],
    back: [10.0, 5.0, 0.0],
    neck: [18.0, -5.0, 0.0],
    hands: [[-0.07, -0.05, 0.27], [-0.08, -0.06, 0.25]],
    feet: [[0.11, 0.0, 0.18], [0.14, 0.0, -0.2]],
    ..STAND
};

pub(super) fn build() -> Vec<Clip> {
    vec![
        looped("idle", 3.2, idle),
        looped("walk", WALK_CYCLE_S, walk),
        keyed("jump", &jump()),
        keyed("punch", &punch()),
        keyed("hit", &hit()),
        looped("guard", 0.9, guard),
        looped("step", 0.44, step),
        keyed("uppercut", &uppercut()),
        keyed("throw", &throw()),
        looped("tumble", 0.6, tumble),
        keyed("down", &down()),
        looped("win", 1.2, win),
    ]
}

fn idle(phase: f32) -> Stance {
    let (sway, breath) = (scalar::sin(TAU * phase), scalar::sin(2.0 * TAU * phase));
    Stance {
        hips: [0.012 * sway, -0.009 + 0.003 * breath, 0.0],
        back: [0.0, -breath, 0.8 * sway],
        neck: [9.0 * sway, 2.5 * breath, 0.0],
        hands: [[0.02, -0.47 + 0.004 * breath, 0.05]; 2],
        ..STAND
    }
}

/// One foot's place along the stride (1 is furthest forward) and its lift (0 to 1). It spends the
/// first half of the cycle on the ground, going back at a steady speed.
fn stride(phase: f32) -> (f32, f32) {
    match 2.0 * scalar::wrap(phase, 1.0) {
        planted @ ..1.0 => (1.0 - 2.0 * planted, 0.0),
        t => (2.0 * scalar::smoothstep(t - 1.0) - 1.0, scalar::sin(TAU / 2.0 * (t - 1.0))),
    }
}

fn walk(phase: f32) -> Stance {
    let (lean, swing) = scalar::sin_cos(TAU * phase);
    let reach = WALK_SPEED * WALK_CYCLE_S / 4.0;
    let strides = [stride(phase), stride(phase + 0.5)];
    Stance {
        hips: [0.015 * lean, -0.008 - 0.058 * swing * swing, 0.0],
        pelvis: [-6.0 * swing, 0.0, 0.0],
        back: [6.0 * swing, 1.5, 0.0],
        neck: [4.0 * lean, 3.0 * scalar::cos(2.0 * TAU * phase), 0.0],
        hands: [-swing, swing].map(|s| [0.025, -0.445 + 0.015 * s, 0.05 + 0.17 * s]),
        feet: strides.map(|(along, lift)| [0.1, 0.085 * lift, reach * along]),
        toes: strides.map(|(along, lift)| lift * (8.0 - 30.0 * along)),
        ..STAND
    }
}

fn guard(phase: f32) -> Stance {
    let (bounce, lag) = scalar::sin_cos(TAU * phase);
    Stance {
        hips: [0.0, GUARD.hips[1] + 0.018 * bounce, GUARD.hips[2] + 0.01 * lag],
        neck: [GUARD.neck[0], GUARD.neck[1] + 3.0 * lag, 0.0],
        hands: GUARD.hands.map(|[x, y, z]| [x, y + 0.014 * lag, z + 0.01 * bounce]),
        ..GUARD
    }
}

fn step(phase: f32) -> Stance {
    let strides = [stride(phase), stride(phase + 0.5)];
    let feet = [0, 1].map(|half| {
        let ([x, _, z], (along, lift)) = (GUARD.feet[half], strides[half]);
        [x, 0.06 * lift, z + 0.12 * along]
    });
    Stance { feet, toes: strides.map(|(_, lift)| 18.0 * lift), ..guard(phase) }
}

fn tumble(phase: f32) -> Stance {
    let (flail, kick) = scalar::sin_cos(TAU * phase);
    Stance {
        back: [8.0 * kick, -14.0, 0.0],
        neck: [10.0 * flail, -14.0 + 8.0 * kick, 0.0],
        hands: [flail, -flail].map(|s| [0.25, 0.05 + 0.14 * s, 0.28]),
        feet: [kick, -kick].map(|s| [0.16, 0.2 + 0.1 * s, 0.12 + 0.16 * s]),
        toes: [35.0; 2],
        topple: -52.0 + 6.0 * flail,
        ..STAND
    }
}

fn win(phase: f32) -> Stance {
    let pump = scalar::cos(TAU * phase);
    Stance {
        hips: [0.0, -0.03 + 0.012 * pump, 0.0],
        back: [0.0, -4.0, -4.0 - 2.0 * pump],
        neck: [0.0, -5.0 - 4.0 * pump, 4.0],
        hands: [[-0.02, -0.34, 0.07], [0.11, 0.39 + 0.07 * pump, 0.06]],
        feet: [[0.2, 0.0, 0.0]; 2],
        ..STAND
    }
}

fn jump() -> Vec<(f32, Stance)> {
    let rise = Stance {
        hips: [0.0; 3],
        neck: [18.0, -14.0, 0.0],
        hands: [[0.0, 0.08, 0.26], [0.04, -0.2, 0.1]],
        feet: [[0.1, 0.14, 0.08], [0.11, 0.03, -0.1]],
        toes: [35.0; 2],
        ..GUARD
    };
    let tuck = Stance {
        back: [10.0, 22.0, 0.0],
        neck: [18.0, 6.0, 0.0],
        hands: [[0.0, -0.1, 0.28]; 2],
        feet: [[0.11, 0.5, 0.16], [0.13, 0.42, -0.04]],
        ..rise
    };
    let land = Stance { hips: [0.0, -0.15, 0.0], ..GUARD };
    vec![(0.0, land), (0.12, rise), (0.36, tuck), (0.5, tuck), (0.74, rise), (0.85, GUARD)]
}

fn punch() -> Vec<(f32, Stance)> {
    let wind = Stance { back: [0.0, 3.0, 0.0], neck: [28.0, -4.0, 0.0], ..GUARD };
    let strike = Stance {
        hips: [0.0, -0.1, 0.1],
        pelvis: [8.0, 8.0, 0.0],
        back: [30.0, 6.0, 0.0],
        neck: [-36.0, -8.0, 0.0],
        hands: [[-0.05, -0.1, 0.14], [-0.13, 0.06, 0.48]],
        feet: [GUARD.feet[0], [0.14, 0.035, -0.19]],
        toes: [0.0, 20.0],
        ..GUARD
    };
    vec![(0.0, GUARD), (0.04, wind), (PUNCH_CONTACT_S, strike), (0.18, strike), (0.35, GUARD)]
}

fn uppercut() -> Vec<(f32, Stance)> {
    let crouch = Stance {
        hips: [0.0, -0.24, 0.02],
        back: [-12.0, 24.0, 0.0],
        neck: [36.0, -20.0, 0.0],
        hands: [GUARD.hands[0], [-0.02, -0.32, 0.12]],
        ..GUARD
    };
    let strike = Stance {
        hips: [0.0, -0.07, 0.12],
        pelvis: [8.0, 4.0, 0.0],
        back: [28.0, 2.0, 0.0],
        neck: [-32.0, -10.0, 0.0],
        hands: [[0.0, -0.2, 0.1], [-0.12, 0.1, 0.39]],
        feet: [GUARD.feet[0], [0.14, 0.05, -0.16]],
        toes: [0.0, 28.0],
        ..GUARD
    };
    let through = Stance {
        hips: [0.0, -0.02, 0.12],
        back: [34.0, -12.0, -8.0],
        neck: [-34.0, -22.0, 0.0],
        hands: [[0.04, -0.28, 0.05], [-0.04, 0.45, 0.17]],
        ..strike
    };
    let contact = (UPPERCUT_CONTACT_S, strike);
    vec![(0.0, GUARD), (0.11, crouch), contact, (0.28, through), (0.36, through), (0.55, GUARD)]
}

fn throw() -> Vec<(f32, Stance)> {
    let grab = Stance {
        hips: [0.0, -0.14, 0.08],
        pelvis: [-8.0, 10.0, 0.0],
        back: [8.0, 12.0, 0.0],
        neck: [0.0, -16.0, 0.0],
        hands: [[-0.05, -0.08, 0.44]; 2],
        ..GUARD
    };
    let load = Stance { hips: [0.0, -0.24, 0.0], hands: [[-0.05, -0.06, 0.28]; 2], ..grab };
    let lift = Stance {
        hips: [0.0, -0.05, 0.0],
        back: [8.0, -22.0, 0.0],
        neck: [0.0, -24.0, 0.0],
        hands: [[0.0, 0.44, 0.14]; 2],
        ..grab
    };
    let hurl = Stance {
        back: [30.0, -30.0, 0.0],
        neck: [24.0, -18.0, 0.0],
        hands: [[0.1, 0.44, -0.06], [-0.05, 0.46, 0.0]],
        ..lift
    };
    vec![(0.0, GUARD), (0.14, grab), (0.3, load), (0.52, lift), (0.68, hurl), (1.0, GUARD)]
}

const REEL: Stance = Stance {
    hips: [0.0, -0.09, -0.08],
    back: [-4.0, -24.0, 4.0],
    neck: [34.0, -30.0, 8.0],
    hands: [[0.1, -0.16, 0.3], [0.12, -0.22, 0.24]],
    ..GUARD
};

fn hit() -> Vec<(f32, Stance)> {
    vec![(0.0, GUARD), (0.06, REEL), (0.13, REEL), (0.35, GUARD)]
}

fn down() -> Vec<(f32, Stance)> {
    let flat = Stance {
        neck: [32.0, 4.0, 0.0],
        hands: [[0.36, -0.26, -0.04], [0.38, 0.18, -0.04]],
        feet: [[0.2, 0.02, -0.04], [0.17, 0.14, -0.03]],
        toes: [25.0, 50.0],
        topple: -90.0,
        sink: 0.785,
        ..STAND
    };
    let feet = [[0.16, 0.25, 0.4], [0.16, 0.15, 0.3]];
    let landing = Stance { feet, topple: -86.0, sink: 0.77, neck: [0.0, 24.0, 0.0], ..tumble(0.0) };
    let bounce = Stance { sink: 0.71, ..landing.blend(&flat, 0.5) };
    let falling = Stance { sink: 0.2, ..tumble(0.0) };
    vec![(0.0, falling), (0.24, landing), (0.36, bounce), (0.54, flat), (0.7, flat)]
}

/// A clip that eases from each stance to the next.
fn keyed(name: &str, keys: &[(f32, Stance)]) -> Clip {
    bake(name, keys[keys.len() - 1].0, |time_s| {
        let next = keys.partition_point(|key| key.0 < time_s).clamp(1, keys.len() - 1);
        let ((start, from), (end, to)) = (keys[next - 1], keys[next]);
        from.blend(&to, scalar::smoothstep((time_s - start) / (end - start)))
    })
}

/// A clip from a function of phase, which is the same at 1 as at 0.
fn looped(name: &str, duration_s: f32, stance: fn(f32) -> Stance) -> Clip {
    bake(name, duration_s, |time_s| stance(time_s / duration_s))
}

fn bake(name: &str, duration_s: f32, stance: impl Fn(f32) -> Stance) -> Clip {
    let last = (duration_s * KEYS_PER_S).round() as usize;
    let times: Vec<_> = (0..=last).map(|key| key as f32 / KEYS_PER_S).collect();
    let poses: Vec<_> = times.iter().map(|&time_s| stance(time_s).solve()).collect();
    let moves = |joint: &usize| {
        HALVES.iter().all(|half| ![half.eye, half.lid, half.arm[2]].contains(joint))
    };
    let rotations = (0..bones::COUNT).filter(moves).map(|joint| {
        let values = poses.iter().map(|pose| rotation::to_xyzw(pose.rotations[joint]));
        Channel::rotation(joint, Interpolation::Linear, times.clone(), values)
    });
    let places = poses.iter().map(|pose| pose.hips);
    let hips = Channel::translation(HIPS, Interpolation::Linear, times.clone(), places);
    let channels = rotations.chain([hips]).collect::<Result<_, _>>();
    Clip::new(name, channels.expect("the keys are finite and in order"))
}
