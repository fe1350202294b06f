//! Animated cameras.

use rig_gltf::rig_math::{Vec3, rotation};
use rig_gltf::{CameraTrack, Error, ErrorKind, Importer};
use serde_json::{Value, json};

use crate::file::{File, floats};

const SLIDE: [f32; 9] = [0.0, 0.0, 4.0, 1.0, 0.0, 4.0, 3.0, 0.0, 4.0];

/// A camera on node 1, under an arm that is scaled by 2, and a still camera on node 2.
fn studio() -> File {
    let mut file = File::triangle();
    let nodes = json!([
        {"children": [1], "scale": [2, 2, 2]}, {"name": "eye", "camera": 0}, {"camera": 0},
    ]);
    file.set("/nodes", nodes).set("/scenes/0/nodes", json!([0, 2])).set("/animations", json!([]));
    file.set("/cameras", json!([{"type": "perspective", "perspective": {"yfov": 0.5}}]));
    file
}

/// Adds an animation with keys at 0, half of `end_s`, and `end_s`.
fn animate(file: &mut File, name: &str, target: Value, ease: &str, end_s: f32, values: &[f32]) {
    let input = file.accessor(&floats(&[0.0, 0.5 * end_s, end_s]), 5126, "SCALAR");
    let output =
        file.accessor(&floats(values), 5126, if values.len() == 3 { "SCALAR" } else { "VEC3" });
    file.0["animations"].as_array_mut().unwrap().push(json!({
        "name": name,
        "channels": [{"sampler": 0, "target": target}],
        "samplers": [{"input": input, "output": output, "interpolation": ease}],
    }));
}

fn translation(node: usize) -> Value {
    json!({"node": node, "path": "translation"})
}

fn tracks(file: &File) -> Result<Vec<CameraTrack>, Error> {
    Importer::default().read_cameras(file.0.to_string().as_bytes())
}

#[test]
fn animations_of_a_camera_its_parent_and_its_lens_are_one_track() {
    let mut file = studio();
    let lens = json!({"path": "pointer", "extensions":
        {"KHR_animation_pointer": {"pointer": "/cameras/1/perspective/yfov"}}});
    file.set("/cameras", json!([{"perspective": {"yfov": 1}}, {"perspective": {"yfov": 1}}]));
    file.set("/nodes/1/camera", 1.into());
    animate(&mut file, "a", translation(1), "LINEAR", 2.0, &SLIDE);
    animate(&mut file, "b", translation(0), "LINEAR", 2.0, &[0., 0., 0., 0., 1., 0., 0., 2., 0.]);
    animate(&mut file, "c", lens, "LINEAR", 2.0, &[0.5, 0.6, 0.7]);
    let [track] = &tracks(&file).unwrap()[..] else { panic!("the still camera is left out") };
    assert_eq!((track.name.as_str(), track.views.len()), ("eye", 481));
    for &(t, view) in &track.views {
        let x = if t < 1.0 { t } else { 2.0 * t - 1.0 };
        assert!((view.eye - Vec3::new(2.0 * x, t, 8.0)).norm() < 1e-5);
        assert!((view.fov_y - (0.5 + 0.1 * t)).abs() < 1e-6);
        assert!(rotation::angle_between(view.rotation, rotation::from_yaw(0.0)) < 1e-6);
    }
}

#[test]
fn two_moves_of_one_camera_are_two_tracks_and_a_step_is_a_jump() {
    let mut file = studio();
    animate(&mut file, "glide", translation(1), "LINEAR", 2.0, &SLIDE);
    animate(&mut file, "jump", translation(1), "STEP", 2.0, &SLIDE);
    let tracks = tracks(&file).unwrap();
    assert!(tracks.iter().map(|track| &track.name).eq(["eye/glide", "eye/jump"]));
    let at_one_second = |track: &CameraTrack| -> Vec<f32> {
        track.views.iter().filter(|(t, _)| *t == 1.0).map(|(_, view)| view.eye.x).collect()
    };
    assert_eq!([at_one_second(&tracks[0]), at_one_second(&tracks[1])], [vec![2.0], vec![0.0, 2.0]]);
}

#[test]
fn a_camera_that_cannot_be_played_is_refused_with_its_cause() {
    for (pointer, value, cause) in [
        ("/cameras/0", json!({"type": "orthographic"}), "not a perspective camera"),
        ("/cameras/0/perspective/yfov", json!(4), "its yfov is 4"),
        ("/nodes/1/camera", json!(3), "camera 3 is out of range"),
        ("/nodes/0/scale", json!([0, 0, 0]), "no place or direction"),
    ] {
        let mut file = studio();
        animate(&mut file, "a", translation(1), "LINEAR", 2.0, &SLIDE);
        let error = tracks(file.set(pointer, value)).unwrap_err().to_string();
        assert!(error.starts_with("camera of node 1: ") && error.contains(cause), "{error}");
    }
    let mut endless = studio();
    animate(&mut endless, "a", translation(1), "LINEAR", 1e30, &SLIDE);
    assert_eq!(tracks(&endless).unwrap_err().kind(), ErrorKind::OverLimit);
}
