//! Angles, rotations and views.

use std::hint::black_box;

use criterion::Criterion;
use rig_math::{Orbit, Vec3, View, angle, ground, rotation};

/// Times `work` on an angle that sweeps through several turns each way.
fn sweep<T>(criterion: &mut Criterion, name: &str, work: impl Fn(f32) -> T) {
    let mut angle = 0.0;
    criterion.bench_function(name, |bench| {
        bench.iter(|| {
            angle += if angle < 20.0 { 0.37 } else { -40.01 };
            work(black_box(angle))
        });
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let c = &mut criterion;
    let (from, to) = (rotation::from_yaw(0.3), rotation::from_yaw_pitch_roll(2.0, 0.4, 0.1));
    let toward = |x: f32| Vec3::new(x, 1.0, 3.0);
    sweep(c, "math/wrap_signed", angle::wrap_signed);
    sweep(c, "math/signed_angle", |x| ground::signed_angle(Vec3::z(), toward(x)));
    sweep(c, "math/from_yaw_pitch_roll", |x| rotation::from_yaw_pitch_roll(x, 0.1 * x, -x));
    sweep(c, "math/between", |x| rotation::between(Vec3::z(), toward(x)));
    sweep(c, "math/slerp", |x| rotation::slerp(black_box(from), black_box(to), x.abs() / 21.0));
    sweep(c, "math/orbit_position", |x| Orbit::new(x, black_box(1.2), 5.0).position([0.0; 3]));
    sweep(c, "math/view_projection", |x| {
        View::look_at(toward(x), [0.0; 3]).view_projection_matrix()
    });
    criterion.final_summary();
}
