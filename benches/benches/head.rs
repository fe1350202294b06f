//! The head tracker by length of chain, the crowd by size, and the classic tracker.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use criterion::{BenchmarkId, Criterion, Throughput};
use rig_benches::heads::{self, DT, Solo, Throng};
use rig_head::classic;
use rig_math::{Orbit, Transform};

fn chain(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("head/chain_joints");
    for joints in [3, 6, 12, 24] {
        let mut solo = Solo::new(joints);
        group.throughput(Throughput::Elements(solo.steps() as u64));
        group.bench_function(BenchmarkId::from_parameter(joints), |b| b.iter(|| solo.run()));
    }
}

fn crowd(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("head/crowd");
    group.sample_size(20);
    for count in [100, 1_000, 10_000, 100_000] {
        let mut throng = Throng::new(count);
        let mut frame = move |_| {
            throng.advance();
            let start = Instant::now();
            throng.step();
            start.elapsed()
        };
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::from_parameter(count), |b| {
            b.iter_custom(|frames| (0..frames).map(&mut frame).sum::<Duration>());
        });
    }
}

fn classic_drag(criterion: &mut Criterion) {
    let (rig, config, mut tracker) =
        (heads::rig(3), classic::Config::default(), classic::Tracker::new());
    let mut pose = [Transform::IDENTITY; 3];
    heads::animate(&rig, 0.0, &mut pose);
    let mut alpha = 0.0;
    criterion.bench_function("head/classic_drag", |b| {
        b.iter(|| {
            alpha = (alpha + 0.02) % std::f32::consts::TAU;
            let camera = Orbit::new(alpha, 1.0 + 0.1 * alpha, 4.0);
            black_box(&tracker.step(&config, &rig, &pose, Transform::IDENTITY, camera, DT));
        });
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    chain(&mut criterion);
    crowd(&mut criterion);
    classic_drag(&mut criterion);
    criterion.final_summary();
}
