//! Broken and oversized files.

use rig_gltf::{ErrorKind, Importer};
use serde_json::{Value, json};

use crate::features::png;
use crate::file::{File, PRIMITIVE, data_uri, fixture, floats};

fn refusal(bytes: &[u8]) -> String {
    rig_gltf::from_bytes(bytes).map(drop).unwrap_err().to_string()
}

#[test]
fn a_file_cut_short_anywhere_is_called_truncated() {
    let glb = std::fs::read(fixture("figure.glb")).unwrap();
    let text = File::triangle().0.to_string().into_bytes();
    for (bytes, shortest) in [(glb, 4), (text, 1)] {
        for length in shortest..bytes.len() {
            let error = refusal(&bytes[..length]);
            assert!(error.contains("truncated"), "{length}: {error}");
        }
    }
}

#[test]
fn other_kinds_of_file_are_told_so() {
    assert!(refusal(b"").contains("empty"));
    assert!(refusal(b"Kaydara FBX Binary").contains("not a glTF"));
    assert!(refusal(b"{}").contains("not a glTF"));
    assert!(refusal(b"glTF\x01\0\0\0\x0c\0\0\0").contains("version 1"));
    assert!(refusal(b"glTF\x02\0\0\0\x0c\0\0\0").contains("no JSON chunk"));
}

#[test]
fn an_error_has_a_kind_a_place_and_a_cause() {
    let error = |pointer, value| {
        File::triangle().set(pointer, value).read_by(Importer::default()).unwrap_err()
    };
    let cases = [
        ("/asset", json!({}), ErrorKind::NotGltf),
        ("/asset/version", json!("1.0"), ErrorKind::Unsupported),
        ("/extensionsRequired", json!(["ACME_geometry"]), ErrorKind::Unsupported),
        ("/buffers/0/uri", json!("a.bin"), ErrorKind::Unreadable),
        ("/buffers/0/uri", json!("../a.bin"), ErrorKind::Outside),
        ("/buffers/0/byteLength", json!(1e12), ErrorKind::OverLimit),
    ];
    for (pointer, value, kind) in cases {
        assert_eq!(error(pointer, value).kind(), kind, "{pointer}");
    }
    let error = error("/meshes/0/primitives/0/material", json!(0));
    assert_eq!(error.kind(), ErrorKind::Invalid);
    assert_eq!(error.to_string(), "mesh 0: primitive 0: material 0 is out of range: there are 0");
}

#[test]
fn a_later_version_is_read_unless_its_min_version_forbids_that() {
    let mut file = File::triangle();
    assert_eq!(file.set("/asset", json!({"version": "2.1"})).model().height(), 2.0);
    assert_eq!(file.set("/asset/minVersion", "2.0".into()).model().height(), 2.0);
    for least in ["2.1", "2.10", "3.0"] {
        file.set("/asset/minVersion", least.into())
            .assert_refused(&format!("minVersion is {least:?}"));
    }
}

#[test]
fn an_inconsistent_file_is_refused_with_the_place_and_the_cause() {
    let huge = json!({"scale": [1e10, 1, 1], "children": [1]});
    let cases: [(&str, Value, &str); 21] = [
        ("/nodes/0/children", json!([0]), "node 0 is its own ancestor: a cycle"),
        ("/nodes", json!([{"children": [1]}, {"children": [0]}]), "cycle"),
        ("/nodes", json!([{"children": [1]}, {"children": [2]}, {"children": [1]}]), "cycle"),
        ("/nodes", json!([{"children": [2]}, {"children": [2]}, {}]), "also a child of node 0"),
        ("/nodes", json!([huge, {"scale": [1e10, 1, 1]}]), "node 1: its transform in the scene"),
        ("/nodes/0/children", json!([7]), "node 0: child node 7 is out of range"),
        ("/nodes/0/mesh", json!(3), "node 0: mesh 3 is out of range"),
        ("/nodes/0/skin", json!(0), "skin 0 is out of range"),
        ("/nodes/0/scale", json!([1e99, 1, 1]), "nodes[0].scale[0]: number out of range"),
        ("/nodes/0/rotation", json!([0, 0, 1]), "nodes[0].rotation"),
        ("/scene", json!(1), "scene 1 is out of range"),
        ("/skins", json!([{"joints": [4]}]), "skin 0: joint 0: node 4 is out of range"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "POSITION: accessor 9"),
        ("/meshes/0/primitives/0/material", json!(0), "material 0 is out of range"),
        ("/accessors/0/count", json!(4), "accessor 0: 4 elements at offset 0 run past"),
        ("/accessors/0/count", json!(2), "2 is not a whole number of triangles"),
        ("/accessors/0/type", json!("VEC2"), "POSITION: its type has 2 components, not 3"),
        ("/accessors/0/byteOffset", json!(1.8e19), "run past"),
        ("/bufferViews/0/byteStride", json!(4), "byteStride 4 is less than"),
        ("/bufferViews/0/byteOffset", json!(4), "buffer view 0: 36 bytes at offset 4 run past"),
        ("/buffers/0/byteLength", json!(40), "buffer 0: it is truncated"),
    ];
    for (pointer, value, cause) in cases {
        File::triangle().set(pointer, value).assert_refused(cause);
    }
}

#[test]
fn bad_vertex_data_is_refused_even_in_a_mesh_that_is_not_drawn() {
    let mut file = File::triangle();
    let indices = file.accessor(&[0, 1, 3], 5121, "SCALAR");
    file.set(&format!("{PRIMITIVE}/indices"), indices.into()).assert_refused("index 3 is out of");
    file.set("/nodes", json!([{}])).assert_refused("mesh 0: primitive 0: indices: index 3");

    let mut file = File::triangle();
    file.attribute("POSITION", &floats(&[f32::NAN; 9]), 5126, "VEC3");
    file.assert_refused("POSITION: element 0 is not finite");

    let mut file = File::triangle();
    file.attribute("NORMAL", &floats(&[1.0; 9]), 5126, "VEC3");
    file.set("/accessors/1/count", 2.into()).assert_refused("NORMAL: its count is 2");
    File::skinned([2, 0, 0, 0], [1.0, 0.0, 0.0, 0.0]).assert_refused("joint 2 of vertex 0");
}

#[test]
fn an_animation_whose_keys_do_not_fit_is_refused() {
    let animated = |times: [f32; 3], interpolation: &str| {
        let mut file = File::triangle();
        let input = file.accessor(&floats(&times), 5126, "SCALAR");
        let sampler = json!({"input": input, "output": 0, "interpolation": interpolation});
        let channel = json!({"sampler": 0, "target": {"node": 0, "path": "scale"}});
        file.set("/animations", json!([{"channels": [channel], "samplers": [sampler]}])).clone()
    };
    assert_eq!(animated([0.0, 1.0, 2.0], "STEP").model().clips[0].duration_s(), 2.0);
    animated([0.0, 2.0, 1.0], "STEP").assert_refused("animation 0: channel 0: the time of key 2");
    animated([0.0, 1.0, 2.0], "CUBICSPLINE").assert_refused("call for 9 values");
}

#[test]
fn a_claim_over_a_limit_is_refused() {
    let chain: Vec<_> = (1..2000).map(|i| json!({"children": [i]})).chain([json!({})]).collect();
    let nested = (0..70).fold(json!(0), |inner, _| json!([inner]));
    let meshopt = json!({"buffer": 0, "count": 2e7, "byteStride": 256, "mode": "ATTRIBUTES"});
    let zeros = |count: f64| json!([{"componentType": 5126, "type": "VEC3", "count": count}]);
    let cases = [
        ("/accessors", zeros(4e9), "4000000000 elements is over the limit"),
        ("/accessors", zeros(6e6), "6000000 vertices is over the limit"),
        ("/buffers/0/byteLength", json!(1e12), "bytes is over the limit"),
        ("/bufferViews/0/extensions", json!({"EXT_meshopt_compression": meshopt}), "decoded data"),
        ("/nodes", json!(chain), "2000 levels of node depth is over the limit"),
        ("/nodes", json!(vec![json!({}); 70_000]), "70000 nodes is over the limit"),
        ("/extras", nested, "levels of JSON depth is over the limit"),
    ];
    for (pointer, value, cause) in cases {
        File::triangle().set(pointer, value).assert_refused(cause);
    }
    File::triangle()
        .texture(&data_uri(&png(20_000, 1)))
        .assert_refused("20000 pixels along a side");
}

#[test]
fn one_mesh_on_many_nodes_counts_each_time() {
    let mut file = File::triangle();
    let mut importer = Importer::default();
    importer.limits.decoded_bytes = 10_000;
    assert!(file.read_by(importer).is_ok());
    file.set("/scenes", json!([])).set("/nodes", json!(vec![json!({"mesh": 0}); 100]));
    assert!(file.read_by(importer).unwrap_err().to_string().contains("over the limit of 10000"));
}

#[test]
fn accessors_with_no_data_share_one_limit() {
    let mut file = File::triangle();
    file.set("/accessors", json!([{"componentType": 5126, "type": "VEC3", "count": 3_000_000}]));
    file.assert_refused("3000000 elements with no buffer view is over the limit of 1000000");

    let mut importer = Importer::default();
    importer.limits.unstored_elements = 5;
    assert!(file.set("/accessors/0/count", 3.into()).read_by(importer).is_ok());
    file.set("/meshes/0/primitives", json!(vec![json!({"attributes": {"POSITION": 0}}); 2]));
    assert!(
        file.read_by(importer).unwrap_err().to_string().contains("6 elements with no buffer view")
    );
}
