//! The built-in character as a file for engines.

use std::collections::BTreeSet;

use rig_anim::{Channel, Clip, Pose, Skeleton};
use rig_gltf::Part;
use rig_math::{Vec3, rotation};
use serde_json::{Value, json};

use super::glb::Glb;
use super::{EYE_RADIUS, LID_TRAVEL_DEG, bones, build};

const KEYS_A_SECOND: f32 = 60.0;

/// The character in binary glTF. No engine would know its lids for joints, so a morph target
/// named `blink` shuts them.
pub fn to_glb() -> Vec<u8> {
    let (model, mut glb) = (build(), Glb::default());
    let (skeleton, skin) = (&model.skeleton, &model.skins[0]);
    let primitives: Vec<_> = model.parts.iter().map(|part| primitive(part, &mut glb)).collect();
    let animations: Vec<_> =
        model.clips.iter().map(|clip| animation(skeleton, clip, &mut glb)).collect();
    let inverse_bind: Vec<[f32; 16]> =
        skin.inverse_bind.iter().map(|matrix| bytemuck::cast(matrix.data.0)).collect();
    let inverse_bind = glb.add(&inverse_bind);

    let mut nodes: Vec<_> = (0..skeleton.len()).map(|joint| node(skeleton, joint)).collect();
    nodes.push(json!({ "name": "Body", "mesh": 0, "skin": 0 }));
    let roots = (0..skeleton.len()).filter(|&joint| skeleton.parent(joint).is_none());
    let material = |name| json!({ "name": name, "pbrMetallicRoughness": { "metallicFactor": 0, "roughnessFactor": 0.8 } });
    glb.finish(json!({
        "asset": { "version": "2.0", "generator": "rig-demo" },
        "scene": 0,
        "scenes": [{ "nodes": Vec::from_iter(roots.chain([skeleton.len()])) }],
        "nodes": nodes,
        "skins": [{ "joints": skin.joints, "inverseBindMatrices": inverse_bind }],
        "meshes": [{ "primitives": primitives, "extras": { "targetNames": ["blink"] } }],
        "materials": [material("Clothes"), material("Flesh")],
        "animations": animations,
    }))
}

fn node(skeleton: &Skeleton, joint: usize) -> Value {
    let rest = skeleton.rest(joint);
    let mut node = json!({
        "name": skeleton.name(joint),
        "translation": rest.translation_xyz(),
        "rotation": rest.rotation_xyzw(),
    });
    let children = (0..skeleton.len()).filter(|&child| skeleton.parent(child) == Some(joint));
    // glTF allows no empty list.
    if children.clone().next().is_some() {
        node["children"] = children.collect();
    }
    node
}

fn primitive(part: &Part, glb: &mut Glb) -> Value {
    let blink = |vertex| blink(part, vertex).map(<[f32; 3]>::from).into();
    let (shifts, tilts): (Vec<_>, Vec<_>) = (0..part.positions.len()).map(blink).unzip();
    json!({
        "attributes": {
            "POSITION": glb.add(&part.positions),
            "NORMAL": glb.add(&part.normals),
            // Nothing is textured, but Godot makes tangents for a morph target, and needs these.
            "TEXCOORD_0": glb.add(&vec![[0.0_f32; 2]; part.positions.len()]),
            "COLOR_0": glb.add(&part.colors),
            "JOINTS_0": glb.add(&part.joints),
            "WEIGHTS_0": glb.add(&part.weights),
        },
        "targets": [{ "POSITION": glb.add(&shifts), "NORMAL": glb.add(&tilts) }],
        "indices": glb.add(part.indices.as_chunks::<1>().0),
        "material": part.material,
    })
}

/// What shutting the eyes adds to a vertex's position and to its normal.
///
/// A morph moves in straight lines, so a half-shut lid would cut through its eye. The eye draws
/// back to make way.
fn blink(part: &Part, vertex: usize) -> [Vec3; 2] {
    let (joint, normal) = (usize::from(part.joints[vertex][0]), Vec3::from(part.normals[vertex]));
    let fall = rotation::from_yaw_pitch_roll(0.0, LID_TRAVEL_DEG.to_radians(), 0.0);
    for half in bones::HALVES {
        let from_eye = Vec3::from(part.positions[vertex]) - bones::position(half.eye);
        if joint == half.lid {
            return [from_eye, normal].map(|open| fall * open - open);
        }
        if joint == half.eye || (from_eye.norm() - EYE_RADIUS).abs() < 1e-5 {
            return [Vec3::z() * -0.8 * EYE_RADIUS, Vec3::zeros()];
        }
    }
    [Vec3::zeros(); 2]
}

fn animation(skeleton: &Skeleton, clip: &Clip, glb: &mut Glb) -> Value {
    let steps = (clip.duration_s() * KEYS_A_SECOND).round();
    let times: Vec<_> =
        (0..=steps as u32).map(|key| [clip.duration_s() * key as f32 / steps]).collect();
    let sample = |&[time_s]: &[f32; 1]| {
        let mut pose = skeleton.rest_pose();
        clip.sample(time_s, &mut pose);
        pose
    };
    let (poses, input): (Vec<Pose>, _) = (times.iter().map(sample).collect(), glb.add(&times));
    let (mut samplers, mut channels) = (Vec::new(), Vec::new());
    for joint in clip.channels().iter().map(Channel::joint).collect::<BTreeSet<_>>() {
        let turns: Vec<_> = poses.iter().map(|pose| pose[joint].rotation_xyzw()).collect();
        let mut outputs = vec![("rotation", glb.add(&turns))];
        if skeleton.parent(joint).is_none() {
            let places: Vec<_> = poses.iter().map(|pose| pose[joint].translation_xyz()).collect();
            outputs.push(("translation", glb.add(&places)));
        }
        for (path, output) in outputs {
            let target = json!({ "node": joint, "path": path });
            channels.push(json!({ "sampler": samplers.len(), "target": target }));
            samplers.push(json!({ "input": input, "output": output }));
        }
    }
    json!({ "name": clip.name(), "samplers": samplers, "channels": channels })
}
