//! What a VRM says of its face. Godot drops it, so `import` keeps it on the skeleton, whether the file
//! comes through the editor, a `GLTFDocument` or the godot-vrm add-on. It is fitted to the bones here.

mod import;

use godot::classes::Skeleton3D;
use godot::prelude::*;
use rig_gltf::{Importer, Model};
use rig_head::rig_anim::Skeleton;

pub(crate) use import::{register, unregister};

use super::Outline;
use crate::convert::transform_3d;
use crate::problems::warn;

/// The skeleton's metadata: a dictionary of `json`, the file's outline; `names` and `bones`, each
/// node's name and bone once it was imported; and `bone_count`.
const META: &str = "_rig_vrm";
/// What the godot-vrm add-on leaves on a skeleton.
const ADD_ON_META: &str = "vrm_pose_diffs";

fn kept(bones: &Skeleton3D) -> Option<VarDictionary> {
    bones.has_meta(META).then(|| bones.get_meta(META).try_to().ok())?
}

pub(super) fn hash(bones: &Skeleton3D) -> u32 {
    kept(bones).map_or(0, |kept| kept.hash_u32())
}

/// The VRM that a character came from, if any, with the outline's joints and meshes for its nodes.
pub(super) fn model(outline: &Outline) -> Option<Model> {
    let bones = &outline.bones;
    let Some(kept) = kept(bones) else {
        if bones.has_meta(ADD_ON_META) {
            warn(bones, "its VRM's eye ranges are unknown: import the file again");
        }
        return None;
    };
    let read = Importer::default().read_outline(kept.get("json")?.to_string().as_bytes());
    let mut model =
        read.inspect_err(|it| warn(bones, format_args!("its VRM data is left out: {it}"))).ok()?;
    model.warnings.iter().for_each(|warning| warn(bones, warning));

    let names: PackedStringArray = kept.get("names")?.try_to().ok()?;
    let places: PackedInt32Array = kept.get("bones")?.try_to().ok()?;
    let is_whole = kept.get("bone_count")?.try_to::<i32>().ok()? <= bones.get_bone_count();
    // A bone map or the add-on renames bones and adds a root. They keep their places unless some go.
    let bone = |node: usize| {
        let place = usize::try_from(places.get(node)?).ok()?;
        if is_whole { Some(place) } else { outline.skeleton.find(&names.get(node)?.to_string()) }
    };
    let mesh = |node: &mut usize| {
        let name = names.get(*node).map(|name| StringName::from(&name));
        let place = outline.meshes.iter().position(|mesh| Some(mesh.get_name()) == name);
        place.map(|place| *node = place).is_some()
    };

    let turn = turn_and_scale(&model, &outline.skeleton, bone).unwrap_or_default();
    let apply = |basis: Basis, point| (basis * Vector3::from_array(point)).to_array();
    model.usual_facing = model.usual_facing.map(|facing| apply(turn, facing));
    model.eye_point = model.eye_point.and_then(|(node, point)| {
        let (bone, in_file) = (bone(node)?, at_rest(&model.skeleton, node).basis);
        let here = Some(at_rest(&outline.skeleton, bone).basis);
        let here = here.filter(|basis| basis.determinant().is_normal())?;
        Some((bone, apply(here.inverse() * turn * in_file, point)))
    });
    model.humanoid.retain_mut(|(_, node)| bone(*node).map(|bone| *node = bone).is_some());
    model.morphs.retain_mut(|morph| mesh(&mut morph.node));
    model.vetoes.retain_mut(|veto| mesh(&mut veto.node));
    Some(model)
}

/// What an importer has done to the whole character, judged by the line between its legs. The add-on
/// turns a VRM 0.x about.
fn turn_and_scale(
    model: &Model,
    here: &Skeleton,
    bone: impl Fn(usize) -> Option<usize>,
) -> Option<Basis> {
    let node = |name| model.humanoid.iter().find(|it| it.0 == name).map(|it| it.1);
    let (left, right) = (node("leftUpperLeg")?, node("rightUpperLeg")?);
    let line = |skeleton, from, to| at_rest(skeleton, to).origin - at_rest(skeleton, from).origin;
    let (was, is) = (line(&model.skeleton, left, right), line(here, bone(left)?, bone(right)?));
    let scale = Some(is.length() / was.length()).filter(|scale| scale.is_normal())?;
    let about = if was.dot(is) < 0.0 { -scale } else { scale };
    Some(Basis::from_scale(Vector3::new(about, scale, about)))
}

/// A joint in model space.
fn at_rest(skeleton: &Skeleton, joint: usize) -> Transform3D {
    let line = std::iter::successors(Some(joint), |&joint| skeleton.parent(joint));
    line.fold(Transform3D::IDENTITY, |below, joint| transform_3d(skeleton.rest(joint)) * below)
}
