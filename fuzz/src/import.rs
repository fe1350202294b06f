//! Any bytes must give an error, or a model that can be measured, detected and posed.
//!
//! The importer is included by path, so that fuzzing builds no graphics.
#![no_main]

#[path = "../../rig-demo/src/import/mod.rs"]
pub mod import;
#[path = "../../rig-demo/src/inspect.rs"]
pub mod inspect;
#[path = "../../rig-demo/src/model/mod.rs"]
pub mod model;
mod mutate;

use import::Limits;

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::mutate(data, size, most, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Low limits keep each run quick, and make any large allocation a fault.
    let limits = Limits {
        decoded_bytes: 4 << 20,
        accessor_elements: 60_000,
        vertices: 10_000,
        ..Limits::default()
    };
    let Ok(model) = import::from_bytes(bytes, limits) else { return };
    assert!(model.placement().is_finite());
    let clip = (!model.clips.is_empty()).then_some("0");
    if let Ok(report) = inspect::inspect(&model, &Default::default(), clip, 0.3) {
        report.json().unwrap();
    }
    for part in &model.parts {
        let lists = [part.normals.len(), part.uvs.len(), part.colors.len(), part.weights.len()];
        assert_eq!(lists, [part.positions.len(); 4]);
        assert!(part.indices.iter().all(|&index| (index as usize) < part.positions.len()));
        assert!(part.normals.as_flattened().iter().all(|x| x.is_finite()));
        assert!(part.weights.iter().all(|w| (w.iter().sum::<f32>() - 1.0).abs() < 1e-3));
        let texture = model.materials[part.material].texture.map(|index| &model.textures[index]);
        assert!(texture.is_none_or(|t| t.rgba.len() == 4 * (t.width * t.height) as usize));
    }
});
