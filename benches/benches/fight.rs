//! The fight axis and the camera, and how they scale with subjects, shots and rollback depth.

use std::hint::black_box;

use criterion::{Bencher, BenchmarkId, Criterion, Throughput};
use rig_benches::fight::{DT, positions};
use rig_fight::{
    AxisConfig, CameraConfig, FightAxis, FightCamera, Player, Preset, Scene, ShotLibrary, Stage,
    Subject, classic,
};

type Pair = [[f32; 3]; 2];

/// Times `work` on each tick of the looping fight.
fn each_tick<T>(bench: &mut Bencher<'_>, mut work: impl FnMut(Pair) -> T) {
    let mut ticks = positions().into_iter().cycle();
    bench.iter(|| ticks.next().map(|pair| work(black_box(pair))));
}

/// Times an axis step, then `step` on the camera and the plain scene, then a view.
fn whole_tick(
    bench: &mut Bencher<'_>,
    mut step: impl FnMut(&mut FightCamera, &CameraConfig, Scene<'_>),
) {
    let (rules, config, mut axis, mut camera): (AxisConfig, _, FightAxis, _) = Default::default();
    each_tick(bench, |[p1, p2]| {
        axis.step(&rules, p1, p2);
        let subjects = [p1, p2].map(Subject::fighter);
        step(&mut camera, &config, Scene::new(&subjects).along(&axis));
        camera.view(black_box(0.4))
    });
}

fn parts(c: &mut Criterion) {
    c.bench_function("fight/axis_step", |bench| {
        let (rules, mut axis) = (AxisConfig::default(), FightAxis::new());
        each_tick(bench, |[p1, p2]| black_box(&mut axis).step(&rules, p1, p2));
    });
    c.bench_function("fight/checksum", |bench| {
        let axis = FightAxis::new();
        bench.iter(|| black_box(&axis).checksum());
    });
    c.bench_function("fight/classic_tick", |bench| {
        let (config, mut camera) = (classic::Config::default(), classic::Camera::new());
        each_tick(bench, |[p1, p2]| {
            (camera.step(&config, p1, p2, DT), camera.view(black_box(0.4)))
        });
    });
    c.bench_function("fight/tick", |bench| {
        whole_tick(bench, |camera, config, scene| _ = camera.step(config, &scene, DT));
    });
    c.bench_function("fight/tick_shaking", |bench| {
        whole_tick(bench, |camera, config, scene| {
            camera.add_trauma(0.1);
            camera.add_impulse([0.05, 0.0, 0.0]);
            camera.step(config, &scene, DT);
        });
    });
    c.bench_function("fight/tick_against_a_wall", |bench| {
        let stage = Stage::ring([0.0; 3], 5.0);
        whole_tick(bench, |camera, config, scene| {
            _ = camera.step(config, &scene.stage(&stage), DT)
        });
    });
}

fn by_subjects(c: &mut Criterion) {
    let mut group = c.benchmark_group("fight/subjects");
    let config = Preset::Arena.camera().validate().expect("presets are valid");
    for count in [2, 4, 16, 64, 256] {
        group.throughput(Throughput::Elements(count as u64));
        group.bench_function(BenchmarkId::from_parameter(count), |bench| {
            let feet = positions().concat();
            let subjects: Vec<_> = feet.into_iter().map(Subject::fighter).collect();
            let (mut crowds, mut camera) =
                (subjects.windows(count).step_by(2).cycle(), FightCamera::new());
            bench.iter(|| crowds.next().map(|crowd| camera.step(&config, &Scene::new(crowd), DT)));
        });
    }
}

fn by_shots(c: &mut Criterion) {
    let (mut group, library) = (c.benchmark_group("fight/shots"), ShotLibrary::standard());
    for count in [1, 2, 4] {
        group.bench_function(BenchmarkId::from_parameter(count), |bench| {
            let mut ticks = 0;
            whole_tick(bench, |camera, config, scene| {
                // Half a second is shorter than any of the shots, so all keep playing.
                if ticks % 30 == 0 {
                    camera.reset();
                    for (id, _) in library.iter().take(count) {
                        camera.play_shot(&library, id, Player::One);
                    }
                }
                ticks += 1;
                camera.step(config, &scene.shots(&library), DT);
            });
        });
    }
}

/// The time for each shot should not grow with the size of the library.
fn adding_shots(c: &mut Criterion) {
    let (mut group, standard) = (c.benchmark_group("fight/adding_shots"), ShotLibrary::standard());
    let (_, shot) = standard.iter().next().expect("there are standard shots");
    for count in [1_000, 60_000] {
        group.sample_size(10).throughput(Throughput::Elements(count));
        group.bench_function(BenchmarkId::from_parameter(count), |bench| {
            bench.iter(|| {
                let mut library = ShotLibrary::new();
                for number in 0..count {
                    let mut shot = shot.clone();
                    shot.name = number.to_string();
                    library.add(shot).expect("each name is new");
                }
                library
            });
        });
    }
}

/// Restores a saved state, then steps, saves and checksums each tick up to the present.
fn by_rollback_depth(c: &mut Criterion) {
    let (mut group, positions) = (c.benchmark_group("fight/rollback"), positions());
    let (rules, config) = (AxisConfig::default(), CameraConfig::default());
    for depth in [1, 4, 8] {
        group.throughput(Throughput::Elements(depth as u64));
        group.bench_function(BenchmarkId::from_parameter(depth), |bench| {
            let mut saved = [(FightAxis::new(), FightCamera::new()); 8];
            let mut replays = positions.windows(depth).cycle();
            bench.iter(|| {
                let (mut axis, mut camera) = saved[0];
                for (&[p1, p2], slot) in replays.next().into_iter().flatten().zip(&mut saved) {
                    axis.step(&rules, p1, p2);
                    camera.step(
                        &config,
                        &Scene::new(&[p1, p2].map(Subject::fighter)).along(&axis),
                        DT,
                    );
                    *slot = (axis, camera);
                    black_box((axis.checksum(), slot));
                }
            });
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for group in [parts, by_subjects, by_shots, adding_shots, by_rollback_depth] {
        group(&mut criterion);
    }
    criterion.final_summary();
}
