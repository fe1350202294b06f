//! Tweens, springs, clips and poses.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};
use rig_anim::{
    Channel, Clip, Interpolation, Joint, Skeleton, Spring, SpringStep, Tween, TweenStack,
};
use rig_math::{Mat4, Transform, Vec3, rotation};

const DT: f32 = 1.0 / 60.0;

/// A fraction in 0..1 that never settles or repeats soon.
fn next(phase: &mut f32) -> f32 {
    *phase += if *phase < 0.382 { 0.618 } else { -0.381_9 };
    *phase
}

fn tweens(criterion: &mut Criterion) {
    let mut phase = 0.0;
    let vector = Tween::new(Vec3::zeros(), Vec3::new(1.0, 2.0, 3.0), 1.0);
    criterion.bench_function("anim/tween_vec3", |bench| {
        bench.iter(|| black_box(&vector).sample(next(&mut phase)));
    });
    let turn =
        Tween::new(rotation::from_yaw(0.3), rotation::from_yaw_pitch_roll(2.0, 0.4, 0.1), 1.0);
    criterion.bench_function("anim/tween_rotation", |bench| {
        bench.iter(|| black_box(&turn).sample(next(&mut phase)));
    });
    let mut spring = Spring::at_rest(Vec3::zeros());
    criterion.bench_function("anim/spring_vec3", |bench| {
        bench.iter(|| {
            spring.step(
                &SpringStep::from_half_life(0.1, black_box(DT)),
                Vec3::repeat(next(&mut phase)),
            )
        });
    });
}

fn stacks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("anim/tween_stack_drag_hz");
    for hz in [30_u8, 60, 240] {
        let (mut stack, mut phase) = (TweenStack::<f32, 64>::new(0.0, 1.0), 0.0);
        group.bench_function(BenchmarkId::from_parameter(hz), |bench| {
            bench.iter(|| {
                stack.advance(1.0 / f32::from(hz));
                stack.push(next(&mut phase));
                stack.value()
            });
        });
    }
}

fn poses(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("anim/clip_to_matrices_joints");
    for count in [16_usize, 64, 256] {
        let rest = Transform::from_translation([0.0, 0.1, 0.0]);
        let joints =
            (0..count).map(|joint| Joint::new("", joint.checked_sub(1).map(|j| j / 2), rest));
        let skeleton = Skeleton::new(joints).expect("a binary tree");
        let times: Vec<f32> = (0..=30_u8).map(|key| f32::from(key) / 30.0).collect();
        let channels = (0..count).map(|joint| {
            let turns = times.iter().map(|&time| rotation::from_yaw(time + joint as f32).coords);
            Channel::rotation(joint, Interpolation::Linear, times.clone(), turns)
                .expect("valid keys")
        });
        let clip = Clip::new("turn", channels.collect());
        let (mut pose, mut matrices, mut phase) = (skeleton.rest_pose(), Vec::new(), 0.0);
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::from_parameter(count), |bench| {
            bench.iter(|| {
                clip.sample(next(&mut phase), &mut pose);
                pose.world_matrices(&skeleton, Mat4::identity(), black_box(&mut matrices));
            });
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    tweens(&mut criterion);
    stacks(&mut criterion);
    poses(&mut criterion);
    criterion.final_summary();
}
