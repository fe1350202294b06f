//! Mutations that keep a GLB's lengths right and its JSON well formed. Blind ones seldom get past
//! the parser.

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};

/// Members that the seeds lack, to be dropped into any object.
const MEMBERS: &str = r#"{
    "matrix": [0,0,2,0, 0,-2,0,0, 2,0,0,0, 1,2,3,1], "scale": [1,-1,0], "rotation": [1,0,0,0],
    "children": [1], "mesh": 0, "skin": 0, "mode": 5, "byteStride": 8, "byteOffset": 4,
    "normalized": true, "interpolation": "CUBICSPLINE", "alphaMode": "MASK", "name": "Eye.L",
    "weights": [1], "targets": [{"POSITION": 0}], "JOINTS_1": 4, "WEIGHTS_1": 5,
    "uri": "data:;base64,AAAA", "extensionsRequired": ["KHR_texture_basisu"],
    "extensions": {"VRM": {"humanoid": {"humanBones": [{"bone": "head", "node": 3}]}}},
    "sparse": {"count": 1, "indices": {"bufferView": 4, "componentType": 5121},
               "values": {"bufferView": 1}}
}"#;

const NUMBERS: [f64; 14] = [
    -1.0, 0.5, 255.0, 5120.0, 5122.0, 5125.0, 5126.0, 65536.0, 4e9, 1.8e19, 1e-30, 1e14, 3e38, 1e99,
];

pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let rng = &mut Rng::with_seed(seed.into());
    match mutate_glb(&data[..size], rng).filter(|glb| glb.len() <= most && rng.u8(..8) > 0) {
        Some(glb) => {
            data[..glb.len()].copy_from_slice(&glb);
            glb.len()
        }
        None => fuzzer_mutate(data, size, most),
    }
}

fn mutate_glb(glb: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let length = u32::from_le_bytes(*glb.get(12..)?.first_chunk()?) as usize;
    let (text, rest) = glb.get(20..)?.split_at_checked(length)?;
    let (mut root, mut binary) = (serde_json::from_slice(text).ok()?, rest.get(8..)?.to_vec());
    if rng.u8(..3) == 0 && !binary.is_empty() {
        let start = rng.usize(..binary.len());
        let end = binary.len().min(start + rng.usize(1..16));
        fuzzer_mutate(&mut binary[start..end], end - start, end - start);
    } else {
        mutate_json(&mut root, rng);
    }
    let text = root.to_string();
    let word = |number: usize| (number as u32).to_le_bytes();
    let header =
        [*b"glTF", word(2), word(28 + text.len() + binary.len()), word(text.len()), *b"JSON"];
    Some([header.as_flattened(), text.as_bytes(), &word(binary.len()), b"BIN\0", &binary].concat())
}

fn mutate_json(root: &mut Value, rng: &mut Rng) {
    let donor = pick(root, rng).clone();
    match (pick(root, rng), rng.u8(..8)) {
        (target, 0) => *target = donor,
        (Value::Object(members), 1..3) => members.retain(|_, _| rng.u8(..5) > 0),
        (Value::Object(members), _) => {
            let spare: serde_json::Map<_, _> = serde_json::from_str(MEMBERS).unwrap();
            members.extend(rng.choice(spare));
        }
        (Value::Array(items), 1..4) => drop(items.pop()),
        (Value::Array(items), _) => items.extend(rng.choice(items.clone())),
        (target @ Value::Number(_), 1..3) => *target = json!(rng.choice(NUMBERS)),
        (target @ Value::Number(_), 3..5) => {
            *target = json!(target.as_f64().map(|number| number + f64::from(rng.i8(-4..=4))));
        }
        (target @ Value::String(_), _) => {
            let words =
                ["SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", "INDICES", "QUATERNION", "scale", ""];
            *target = json!(rng.choice(words));
        }
        (target, _) => *target = json!(rng.u8(..16)),
    }
}

/// A value somewhere under `value`, most often a leaf.
fn pick<'a>(value: &'a mut Value, rng: &mut Rng) -> &'a mut Value {
    let count = value.as_array().map(Vec::len).or(value.as_object().map(|members| members.len()));
    let Some(count) = count.filter(|&count| count > 0 && rng.u8(..10) > 0) else { return value };
    let child = match value {
        Value::Array(items) => items.get_mut(rng.usize(..count)),
        other => other.as_object_mut().and_then(|map| map.values_mut().nth(rng.usize(..count))),
    };
    pick(child.expect("the index is below the count"), rng)
}
