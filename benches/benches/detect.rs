//! Finding a head rig in a skeleton, which a game does once for each character that it loads.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};
use rig_anim::{Joint, Skeleton};
use rig_head::{HeadRig, RigHints, RigOverrides};
use rig_math::Transform;

/// A biped with eyes and fingers, and `strands` more chains of five for hair.
fn biped(strands: usize, named: bool) -> Skeleton {
    let mut joints = Vec::new();
    let mut chain = |mut parent: Option<usize>, side: &str, names: &str, step: [f32; 3]| {
        for name in names.split(' ') {
            let name = if named { format!("mixamorig:{side}{name}") } else { String::new() };
            joints.push(Joint::new(name, parent, Transform::from_translation(step)));
            parent = Some(joints.len() - 1);
        }
        parent
    };
    let hips = chain(None, "", "Hips", [0.0, 1.0, 0.0]);
    let chest = chain(hips, "", "Spine Spine1 Spine2", [0.0, 0.13, 0.0]);
    let head = chain(chest, "", "Neck Head", [0.0, 0.1, 0.0]);
    chain(head, "", "HeadTop_End", [0.0, 0.2, 0.0]);
    for (side, x) in [("Left", 1.0), ("Right", -1.0)] {
        chain(head, side, "Eye", [0.03 * x, 0.07, 0.08]);
        chain(hips, side, "UpLeg Leg Foot ToeBase", [0.03 * x, -0.24, 0.02]);
        let hand = chain(chest, side, "Shoulder Arm ForeArm Hand", [0.18 * x, 0.02, 0.0]);
        for finger in 0..5 {
            chain(hand, side, "Finger1 Finger2 Finger3", [0.03 * x, 0.0, 0.004 * finger as f32]);
        }
    }
    for strand in 0..strands {
        chain(head, "", "Hair1 Hair2 Hair3 Hair4 Hair5", [4e-5 * strand as f32, -0.02, -0.02]);
    }
    Skeleton::new(joints).unwrap()
}

fn hints(skeleton: &Skeleton) -> RigHints {
    let (mut hints, rest) = (RigHints::default(), skeleton.rest_pose());
    for joint in 0..skeleton.len() {
        hints.add_skin_weight(joint, 1.0, [0.0; 3]);
        hints.set_inverse_bind(joint, rest.model_matrix(skeleton, joint).try_inverse().unwrap());
    }
    hints
}

fn detect(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("detect");
    // 250 joints, and ten times as many.
    for strands in [39, 489] {
        let (named, unnamed) = (biped(strands, true), biped(strands, false));
        let (none, all) = (RigHints::default(), hints(&named));
        group.throughput(Throughput::Elements(named.len() as u64));
        let cases =
            [("named", &named, &none), ("unnamed", &unnamed, &none), ("hints", &named, &all)];
        for (name, skeleton, hints) in cases {
            let run = || HeadRig::detect_with(black_box(skeleton), hints, &RigOverrides::default());
            assert_eq!(run().unwrap().head(), named.find("mixamorig:Head").unwrap());
            group.bench_function(BenchmarkId::new(name, named.len()), |bench| bench.iter(run));
        }
    }
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    detect(&mut criterion);
    criterion.final_summary();
}
