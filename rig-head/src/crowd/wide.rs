//! The kernel on eight lanes, and the transposes that feed it.

use fearless_simd::{f32x4, f32x8, prelude::*};
use rig_math::{Quat, Transform, rotation};

use super::Crowd;
use crate::HeadTracker;
use crate::kernel::{
    self, Aim, Four, Heads, Joints, Lanes, Local, Plan, Rotor, State, Vector, rare,
};

pub(super) const WIDTH: usize = 8;
const CHECKED: &str = "Crowd::new checked the lengths";

fearless_simd::kernel!(
    /// AVX2 shuffles both halves at once, in a way that fearless_simd has no portable name for.
    #[cfg_attr(optimized, inline(always))]
    fn transpose_avx2(avx2: Avx2, rows: [[f32; 8]; 4]) -> [[f32; 8]; 4] {
        #[cfg(target_arch = "x86")]
        use core::arch::x86::{_mm256_shuffle_ps, _mm256_unpackhi_ps, _mm256_unpacklo_ps};
        #[cfg(target_arch = "x86_64")]
        use core::arch::x86_64::{_mm256_shuffle_ps, _mm256_unpackhi_ps, _mm256_unpacklo_ps};

        let (a, b) =
            (f32x8::load_array(avx2, rows[0]).into(), f32x8::load_array(avx2, rows[1]).into());
        let (c, d) =
            (f32x8::load_array(avx2, rows[2]).into(), f32x8::load_array(avx2, rows[3]).into());
        let (e, f) = (_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d));
        let (g, h) = (_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d));
        [
            *f32x8::simd_from(avx2, _mm256_shuffle_ps::<0b01_00_01_00>(e, f)),
            *f32x8::simd_from(avx2, _mm256_shuffle_ps::<0b11_10_11_10>(e, f)),
            *f32x8::simd_from(avx2, _mm256_shuffle_ps::<0b01_00_01_00>(g, h)),
            *f32x8::simd_from(avx2, _mm256_shuffle_ps::<0b11_10_11_10>(g, h)),
        ]
    }
);

/// Transposes the 4 by 4 block in each half of four vectors.
#[cfg_attr(optimized, inline(always))]
fn transpose<S: Simd>(simd: S, [a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = simd.level().as_avx2() {
        let [a, b, c, d] = transpose_avx2(avx2, [*a, *b, *c, *d]);
        return [a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)];
    }
    let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
    let (low, high) = (transpose_half([a.0, b.0, c.0, d.0]), transpose_half([a.1, b.1, c.1, d.1]));
    [
        simd.combine_f32x4(low[0], high[0]),
        simd.combine_f32x4(low[1], high[1]),
        simd.combine_f32x4(low[2], high[2]),
        simd.combine_f32x4(low[3], high[3]),
    ]
}

#[cfg_attr(optimized, inline(always))]
fn transpose_half<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let ((e, f), (g, h)) = (a.interleave(c), b.interleave(d));
    [e.zip_low(g), e.zip_high(g), f.zip_low(h), f.zip_high(h)]
}

/// Four vectors from one row of four for each of eight heads.
macro_rules! gather {
    ($simd:expr, |$lane:ident| $row:expr) => {
        Four(transpose($simd, gather!(@pairs $simd, $lane, $row, 0 1 2 3)))
    };
    (@pairs $simd:expr, $lane:ident, $row:expr, $($low:literal)+) => {
        [$($simd.combine_f32x4(
            f32x4::load_array($simd, { let $lane: usize = $low; $row }),
            f32x4::load_array($simd, { let $lane: usize = $low + 4; $row }),
        )),+]
    };
}

/// One row of four for each of eight heads, from four vectors.
#[cfg_attr(optimized, inline(always))]
fn scatter<S: Simd>(simd: S, Four(vectors): Four<f32x8<S>>) -> [[f32; 4]; WIDTH] {
    let [a, b, c, d] = transpose(simd, vectors);
    let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
    [*a.0, *b.0, *c.0, *d.0, *a.1, *b.1, *c.1, *d.1]
}

#[cfg_attr(optimized, inline(always))]
fn load<S: Simd>(simd: S, joints: [&Transform; WIDTH]) -> Local<f32x8<S>> {
    // The translation and the scale lie side by side, so two overlapping loads fetch both.
    #[cfg_attr(optimized, inline(always))]
    fn sizes(joint: &Transform) -> [[f32; 4]; 2] {
        let ([x, y, z], [a, b, c]) = (joint.translation.into(), joint.scale.into());
        [[x, y, z, a], [z, a, b, c]]
    }
    let rotation = Rotor(gather!(simd, |lane| rotation::to_xyzw(joints[lane].rotation)));
    let first = gather!(simd, |lane| sizes(joints[lane])[0]);
    let Four([_, _, y, z]) = gather!(simd, |lane| sizes(joints[lane])[1]);
    Local { translation: Vector(first), rotation, scale: Vector(Four([first.0[3], y, z, z])) }
}

/// An array from an expression of `$lane`, unrolled so that it is always inlined.
macro_rules! lanes {
    (|$lane:ident| $value:expr) => {
        lanes!($lane, $value, 0 1 2 3 4 5 6 7)
    };
    ($lane:ident, $value:expr, $($index:literal)+) => {
        [$({ let $lane: usize = $index; $value }),+]
    };
}

/// Eight heads' poses and results. Their slices are of one length, so one bounds check serves all.
struct Batch<'a, S> {
    simd: S,
    bodies: &'a [Transform; WIDTH],
    poses: [&'a [Transform]; WIDTH],
    rotations: [&'a mut [Quat]; WIDTH],
}

impl<S: Simd> Joints<f32x8<S>> for Batch<'_, S> {
    #[cfg_attr(optimized, inline(always))]
    fn read(&self, _: usize, index: usize) -> Local<f32x8<S>> {
        load(self.simd, lanes!(|lane| &self.poses[lane][index]))
    }

    #[cfg_attr(optimized, inline(always))]
    fn body(&self) -> Local<f32x8<S>> {
        load(self.simd, lanes!(|lane| &self.bodies[lane]))
    }

    #[cfg_attr(optimized, inline(always))]
    fn write(&mut self, slot: usize, rotation: Rotor<f32x8<S>>) {
        let rows = scatter(self.simd, rotation.0);
        lanes!(|lane| self.rotations[lane][slot] = Quat::new_unchecked(rows[lane].into()));
    }
}

/// Steps every whole batch, and gives how many heads that covered and how many were skipped.
#[cfg_attr(optimized, inline(always))]
pub(super) fn step<S: Simd>(
    simd: S,
    crowd: &mut Crowd<'_>,
    plan: &Plan<'_>,
    dt: f32,
) -> (usize, usize) {
    let (whole, mut skipped) = (crowd.len() / WIDTH * WIDTH, 0);
    for first in (0..whole).step_by(WIDTH) {
        let mut left = step_batch(simd, crowd, plan, first);
        while left != 0 {
            rare();
            skipped += usize::from(crowd.step_one(
                first + left.trailing_zeros() as usize,
                plan.config,
                dt,
            ));
            left &= left - 1;
        }
    }
    (whole, skipped)
}

/// Steps eight heads. It gives a bit for each one that it left as it was, to be stepped alone.
#[cfg_attr(optimized, inline(always))]
fn step_batch<S: Simd>(simd: S, crowd: &mut Crowd<'_>, plan: &Plan<'_>, first: usize) -> u64 {
    let (pose_len, turned) = (crowd.pose_len, plan.layout.turned.len());
    let trackers = &mut crowd.trackers[first..][..WIDTH];
    let like = simd.splat_f32x8(0.0);
    let aim = Aim::from_rows(if crowd.target_stride == 0 {
        let [position, forward] = crowd.targets[0].rows;
        [like.constant(position), like.constant(forward)]
    } else {
        let targets = &crowd.targets[first..][..WIDTH];
        [gather!(simd, |lane| targets[lane].rows[0]), gather!(simd, |lane| targets[lane].rows[1])]
    });
    let mut state = State::<f32x8<S>>::from_rows([
        gather!(simd, |lane| trackers[lane].rows[0]),
        gather!(simd, |lane| trackers[lane].rows[1]),
        gather!(simd, |lane| trackers[lane].rows[2]),
        gather!(simd, |lane| trackers[lane].rows[3]),
        gather!(simd, |lane| trackers[lane].rows[4]),
    ]);
    let is_new = state.side.is_zero();
    let mut poses = &crowd.poses[first * pose_len..];
    let mut rotations = &mut crowd.rotations[first * turned..];
    let mut batch = Batch {
        simd,
        bodies: crowd.bodies[first..].first_chunk().expect(CHECKED),
        poses: lanes!(|_lane| poses.split_off(..pose_len).expect(CHECKED)),
        rotations: lanes!(|_lane| rotations.split_off_mut(..turned).expect(CHECKED)),
    };
    let (_, usable) = kernel::step(plan, &mut state, &aim, &mut batch);
    let left = (is_new | !usable).to_bitmask();

    if left == 0 {
        save(simd, &state, trackers);
    } else {
        rare();
        let mut stepped = [HeadTracker::new(); WIDTH];
        save(simd, &state, &mut stepped);
        (0..WIDTH)
            .filter(|lane| left & (1 << lane) == 0)
            .for_each(|lane| trackers[lane] = stepped[lane]);
    }
    left
}

#[cfg_attr(optimized, inline(always))]
fn save<S: Simd>(simd: S, state: &State<f32x8<S>>, trackers: &mut [HeadTracker]) {
    let vectors = state.to_rows();
    macro_rules! rows {
        ($($row:literal)+) => {$(
            let rows = scatter(simd, vectors[$row]);
            lanes!(|lane| trackers[lane].rows[$row] = rows[lane]);
        )+};
    }
    rows!(0 1 2 3 4);
}
