//! Any bytes must give an error, or a model that can be measured, detected and posed.
#![no_main]

mod mutate;

use rig_gltf::Importer;
use rig_head::{HeadConfig, HeadTracker, Target, Transform};

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate::mutate(data, size, most, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Low limits keep each run quick, and make any large allocation a fault.
    let mut importer = Importer::default();
    importer.limits.decoded_bytes = 4 << 20;
    importer.limits.accessor_elements = 60_000;
    importer.limits.vertices = 10_000;
    for track in importer.read_cameras(bytes).unwrap_or_default() {
        assert!(track.views.iter().all(|(_, view)| view.eye.iter().all(|x| x.is_finite())));
    }
    let Ok(model) = importer.read(bytes) else { return };
    assert!(model.placement().is_finite());
    let mut pose = model.skeleton.rest_pose();
    if let Some(clip) = model.clips.first() {
        clip.sample_looped(0.3, &mut pose);
    }
    if let Ok(rig) = model.head_rig() {
        let (config, camera) =
            (HeadConfig::default(), Target::camera([1.0, 2.0, 3.0], [0.0, 0.0, -1.0]));
        let turn = HeadTracker::new().step(&config, &rig, &pose, Transform::IDENTITY, camera, 0.1);
        turn.write_to(&mut pose);
        assert!(
            rig.turned().iter().all(|&joint| pose[joint]
                .rotation
                .coords
                .iter()
                .all(|x| x.is_finite()))
        );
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
