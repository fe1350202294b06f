//! Structs of numbers in rows of four, which a transpose takes whole.

use fearless_simd::Simd;

use super::lanes::Lanes;
use crate::aim::{Angles, Lean, Mark, Rotor, Side, State, Switch, Vector};
use crate::manner::{Cue, Eyes, Manner, Shift, Strain};

/// Gives `$name` a `gather` and a `scatter`. `$shape` names each of its numbers, as a pattern and
/// as an expression, and the rows list those names in the order of its fields.
///
/// Each row is written out, as in a loop they would go by way of memory.
macro_rules! rows {
    ($name:ident $shape:tt in $($row:tt)+) => {
        #[allow(unused_variables, dead_code, reason = "a row takes its own, and a cue never goes back")]
        impl<F> $name<F> {
            /// One of each of `N` heads, side by side.
            #[inline(always)]
            pub(super) fn gather<'a, S: Simd, const N: usize>(
                simd: S,
                each: impl Fn(usize) -> &'a $name<f32>,
            ) -> Self
            where
                F: Lanes<S, N>,
            {
                $(let $row = F::gather(simd, |lane| {
                    let $name $shape = *each(lane);
                    $row
                });)+
                $name $shape
            }

            /// Gives each of `N` members its own back.
            #[inline(always)]
            pub(super) fn scatter<M, S: Simd, const N: usize>(
                self,
                members: &mut [M],
                each: impl Fn(&mut M) -> &mut $name<f32>,
            ) where
                F: Lanes<S, N>,
            {
                let $name $shape = self;
                $(F::scatter($row, |lane, numbers| {
                    let own = each(&mut members[lane]);
                    let $name $shape = *own;
                    let $row = numbers;
                    *own = $name $shape;
                });)+
            }
        }
    };
}

rows!(State {
    angles: Angles { yaw: a0, pitch: a1 },
    velocity: Angles { yaw: a2, pitch: a3 },
    goal: Angles { yaw: b0, pitch: b1 },
    eyes: Angles { yaw: b2, pitch: b3 },
    mark: Mark { at: Vector { x: c0, y: c1, z: c2 }, parallax: c3 },
    switch: Switch { from: Angles { yaw: d0, pitch: d1 }, progress: d2, rate: d3 },
    side: Side { frontness: e0, sign: e1, astray_s: e2 },
    fade: e3,
    standing: f0,
    lean: Lean { forward: f1, left: f2 },
    eye_fade: f3,
    level: Rotor { x: g0, y: g1, z: g2, w: g3 },
} in [a0, a1, a2, a3] [b0, b1, b2, b3] [c0, c1, c2, c3] [d0, d1, d2, d3] [e0, e1, e2, e3]
    [f0, f1, f2, f3] [g0, g1, g2, g3]);

rows!(Manner {
    habit: Rotor { x: a0, y: a1, z: a2, w: a3 },
    sight: Vector { x: b0, y: b1, z: b2 },
    facing: Vector { x: b3, y: c0, z: c1 },
    shoulder: c2,
    acting: Angles { yaw: c3, pitch: d0 },
    eyes: Eyes {
        landing: Angles { yaw: d1, pitch: d2 },
        saccade: Angles { yaw: d3, pitch: e0 },
        left: e1,
        weight: e2,
        line: Vector { x: e3, y: f0, z: f1 },
    },
    shift: Shift { speed: f2, slack: f3, dwelt_s: g0 },
    strain: Strain { yaw: g1, lasted_s: g2, waited_s: g3 },
} in [a0, a1, a2, a3] [b0, b1, b2, b3] [c0, c1, c2, c3] [d0, d1, d2, d3] [e0, e1, e2, e3]
    [f0, f1, f2, f3] [g0, g1, g2, g3]);

rows!(Cue {
    dart: Angles { yaw: a0, pitch: a1 },
    away: Angles { yaw: a2, pitch: a3 },
    gesture: Angles { yaw: b0, pitch: b1 },
    pace: b2,
    asks: b3,
} in [a0, a1, a2, a3] [b0, b1, b2, b3]);
