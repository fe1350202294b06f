//! Checking a person's overrides, and fitting the detected parts around them.

use alloc::{format, string::String, vec::Vec};

use rig_math::{Vec3, vector};

use super::body::Body;
use super::{Candidate, DetectError, JointOverride, JointRef, RigHints, RigOverrides, chain};
use crate::{EyeDrive, RigBuilder};

/// How many joints an error suggests.
const SUGGESTIONS: usize = 5;

pub(super) fn unusable(key: &'static str, reason: impl Into<String>) -> DetectError {
    DetectError::Unusable { key, reason: reason.into() }
}

fn candidate(body: &Body<'_>, joint: usize) -> Candidate {
    Candidate { joint, name: body.skeleton.name(joint).into() }
}

pub(super) fn suggest(body: &Body<'_>, joints: &[usize]) -> Vec<Candidate> {
    joints.iter().take(SUGGESTIONS).map(|&joint| candidate(body, joint)).collect()
}

/// The joint that `wanted` names. `expected` lists the joints that would make sense, best first;
/// it settles a shared name, and is suggested if there is no such joint.
pub(super) fn joint(
    body: &Body<'_>,
    key: &'static str,
    wanted: &JointRef,
    expected: &[usize],
) -> Result<usize, DetectError> {
    let skeleton = body.skeleton;
    let mut joints = expected.iter().chain(skeleton.order()).copied();
    let found = match wanted {
        JointRef::Index(index) => Some(*index).filter(|&index| index < skeleton.len()),
        JointRef::Name(name) => joints.find(|&joint| skeleton.name(joint) == name),
    };
    found.ok_or_else(|| {
        let likeliest = suggest(body, expected);
        DetectError::UnknownJoint { key, joint: wanted.clone(), likeliest }
    })
}

/// The joints that a list names, each one of `allowed`, in the order of `allowed`.
fn joints(
    body: &Body<'_>,
    key: &'static str,
    wanted: Option<&[JointRef]>,
    (allowed, rule): (&[usize], &str),
) -> Result<Option<Vec<usize>>, DetectError> {
    let Some(wanted) = wanted else { return Ok(None) };
    let mut found = Vec::new();
    for wanted in wanted {
        let joint = joint(body, key, wanted, allowed)?;
        if !allowed.contains(&joint) {
            return Err(unusable(key, format!("joint {} is not {rule}", candidate(body, joint))));
        }
        if found.contains(&joint) {
            return Err(unusable(key, format!("joint {} is listed twice", candidate(body, joint))));
        }
        found.push(joint);
    }
    Ok(Some(allowed.iter().copied().filter(|joint| found.contains(joint)).collect()))
}

/// The spine and the neck, from the root outward. A chosen part takes its joints from a detected one.
pub(super) fn spine_and_neck(
    body: &Body<'_>,
    (mut spine, mut neck): (Vec<usize>, Vec<usize>),
    head: usize,
    overrides: &RigOverrides,
) -> Result<(Vec<usize>, Vec<usize>), DetectError> {
    let trunk: Vec<usize> = body.skeleton.ancestors(head).collect();
    let rule = (&trunk[..], "an ancestor of the head");
    let chosen_spine = joints(body, "spine", overrides.spine.as_deref(), rule)?;
    let chosen_neck = joints(body, "neck", overrides.neck.as_deref(), rule)?;
    let outward = |joints: Vec<usize>| joints.into_iter().rev().collect::<Vec<_>>();
    let steps = |joint: &usize| trunk.iter().position(|other| other == joint);

    if let Some(chosen) = chosen_spine.map(outward) {
        neck.retain(|joint| chosen.last().is_none_or(|top| steps(joint) < steps(top)));
        spine = chosen;
    }
    if let Some(chosen) = chosen_neck.map(outward) {
        let is_below = |joint: &usize| chosen.first().is_none_or(|base| steps(joint) > steps(base));
        if overrides.spine.is_some() && !spine.iter().all(is_below) {
            return Err(unusable(
                "spine",
                "its joints must all lie nearer the root than the neck's",
            ));
        }
        spine.retain(is_below);
        neck = chosen;
    }
    Ok((spine, neck))
}

/// None are detected where the eyes are moved by expressions.
pub(super) fn eyes(
    body: &Body<'_>,
    head: usize,
    hints: &RigHints,
    overrides: &RigOverrides,
) -> Result<Vec<usize>, DetectError> {
    let rule = (&body.subtree(head)[1..], "a descendant of the head");
    let chosen = joints(body, "eyes", overrides.eyes.as_deref(), rule)?;
    let are_bones = hints.look_at.is_none_or(|look_at| look_at.drive == EyeDrive::Bones);
    Ok(chosen.or_else(|| are_bones.then(|| chain::eyes(body, head))).unwrap_or_default())
}

/// Gives joints their own weights and limits. `turned` is the spine, the neck and then the head.
pub(super) fn tune(
    mut rig: RigBuilder,
    body: &Body<'_>,
    turned: &[usize],
    overrides: &[JointOverride],
) -> Result<RigBuilder, DetectError> {
    const KEY: &str = "joints";
    let named: Vec<_> = overrides.iter().map(|wanted| wanted.joint.clone()).collect();
    joints(body, KEY, Some(&named), (turned, "one of the spine, the neck and the head"))?;
    for wanted in overrides {
        let index = joint(body, KEY, &wanted.joint, turned)?;
        let refuse =
            |fault| Err(unusable(KEY, format!("joint {} {fault}", candidate(body, index))));
        rig = match wanted.weight {
            None => rig,
            Some(_) if turned.last() == Some(&index) => {
                return refuse("is the head, which takes what is left and has no weight".into());
            }
            Some(weight @ 0.0..=1.0) => rig.weight(index, weight),
            Some(weight) => return refuse(format!("has weight = {weight}, outside 0 to 1")),
        };
        rig = match wanted.limit_deg {
            None => rig,
            Some(limit @ 0.0..=180.0) => rig.limit(index, limit.to_radians()),
            Some(limit) => return refuse(format!("has limit_deg = {limit}, outside 0 to 180")),
        };
    }
    Ok(rig)
}

pub(super) fn direction(
    key: &'static str,
    chosen: Option<[f32; 3]>,
) -> Result<Option<Vec3>, DetectError> {
    let unit = |xyz: [f32; 3]| {
        let error =
            || unusable(key, format!("[{}, {}, {}] is not a direction", xyz[0], xyz[1], xyz[2]));
        vector::try_normalize(xyz.into()).ok_or_else(error)
    };
    chosen.map(unit).transpose()
}
