//! Building a frame on the CPU. It needs a graphics adapter to hold the mesh, but times none of its
//! work: `cargo bench -p rig-benches --features render --bench render`.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};
use rig_math::{Mat4, Vec3};
use rig_render::{Error, Instance, Material, Mesh, Renderer, Vertex, Viewport};

const JOINTS: usize = 20;

fn skinned_triangle(renderer: &Renderer) -> Result<Mesh, Error> {
    let vertices = [Vec3::x(), Vec3::y(), Vec3::z()].map(|corner| {
        let mut vertex = Vertex::new(corner, corner);
        (vertex.joints[0], vertex.weights[0]) = (JOINTS as u16 - 1, 1.0);
        vertex
    });
    Mesh::new(renderer, &vertices, &[0, 1, 2], &Material::default())
}

fn main() -> Result<(), Error> {
    let mesh = skinned_triangle(&Renderer::new()?)?;
    let pose: [Mat4; JOINTS] =
        std::array::from_fn(|joint| Mat4::new_rotation(Vec3::y() * joint as f32));
    let mut criterion = Criterion::default().configure_from_args();
    for (name, posed) in [("render/rigid_instances", false), ("render/posed_instances", true)] {
        let mut group = criterion.benchmark_group(name);
        for count in [100, 1_000, 10_000] {
            let mut viewport = Viewport::default();
            let mut fill = || {
                viewport.clear();
                for index in 0..count {
                    let mut instance =
                        Instance::new(Mat4::new_translation(&(Vec3::x() * index as f32)));
                    instance.joints =
                        posed.then(|| viewport.add_joints(black_box(&pose).iter().copied()));
                    viewport.add(&mesh, &instance);
                }
                black_box(&viewport);
            };
            group.throughput(Throughput::Elements(count));
            group.bench_function(BenchmarkId::from_parameter(count), |bencher| {
                bencher.iter(&mut fill)
            });
        }
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
