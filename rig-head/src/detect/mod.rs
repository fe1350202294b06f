//! Finding a character's head, neck, spine, eyes and facing.

mod body;
mod chain;
mod choice;
mod error;
mod facing;
mod head;
mod hints;
mod label;
mod limbs;
mod overrides;
mod stance;

use alloc::vec::Vec;

use rig_anim::Skeleton;
use rig_math::{Vec3, scalar, vector};

use body::Body;
pub use error::{Candidate, DetectError};
use facing::Figure;
pub use hints::RigHints;
pub use overrides::{JointRef, RigOverrides};

/// What was found in a skeleton. Joints are indices into it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Detection {
    /// The joint that carries the face.
    pub head: usize,
    /// The neck, from the root outward.
    pub neck: Vec<usize>,
    /// The spine above the hips, from the root outward.
    pub spine: Vec<usize>,
    /// The eye joints, if there are any.
    pub eyes: Vec<usize>,
    /// The unit direction that the chest faces at rest, in model space, square to `up`.
    pub facing: Vec3,
    /// The character's up in model space: +Y, unless it plainly stands along another axis.
    pub up: Vec3,
    /// The unit direction that the face points, in the head joint's own space.
    pub forward_local: Vec3,
    /// The unit direction of the crown, in the head joint's own space.
    pub up_local: Vec3,
    /// The point that the character looks from, in the head joint's own space.
    pub eye_local: Vec3,
    /// From 0 to 1. Under 0.7 the head was found by shape alone or the facing is a guess, so look.
    pub confidence: f32,
}

impl Detection {
    /// Finds what `overrides` leaves open.
    pub fn new(
        skeleton: &Skeleton,
        hints: &RigHints,
        overrides: &RigOverrides,
    ) -> Result<Self, DetectError> {
        let body = &Body::new(skeleton, hints);
        let (head, head_confidence) = find_head(body, overrides)?;
        let (spine, neck) = choice::spine_and_neck(body, head, overrides)?;
        let eyes = choice::eyes(body, head, overrides)?;
        let axes = Axes::new(body, head, hints, overrides)?;
        let eye = eye_point(body, head, &eyes, &axes);

        let flat =
            || choice::unusable("head", "its transform has no inverse, so it cannot be aimed");
        let to_head = body.stance.neutral[head].try_inverse().ok_or_else(flat)?;
        let local = |way: Vec3| vector::try_normalize((to_head * way.push(0.0)).xyz());
        let eye_local = overrides.eye_local.map_or((to_head * eye.push(1.0)).xyz(), Vec3::from);
        if !vector::is_finite(eye_local) {
            return Err(choice::unusable("eye_local", "it is not finite"));
        }
        Ok(Self {
            head,
            neck,
            spine,
            eyes,
            facing: axes.facing,
            up: axes.up,
            forward_local: local(axes.face).ok_or_else(flat)?,
            up_local: local(axes.up).ok_or_else(flat)?,
            eye_local,
            confidence: head_confidence * scalar::lerp(0.6, 1.0, axes.confidence),
        })
    }
}

/// The head, and the confidence in it.
fn find_head(body: &Body<'_>, overrides: &RigOverrides) -> Result<(usize, f32), DetectError> {
    let ranking = head::ranking(body);
    let joints = ranking.iter().map(|&(joint, _)| joint);
    if let Some(wanted) = &overrides.head {
        return Ok((choice::joint(body, "head", wanted, &joints.collect::<Vec<_>>())?, 1.0));
    }
    let Some(&(head, score)) = ranking.first().filter(|best| best.1 >= head::ENOUGH) else {
        return Err(DetectError::NoHead { likeliest: choice::suggest(body, joints) });
    };
    let rival = ranking.get(1).map_or(0.0, |second| second.1);
    let strength = 0.4 + 0.6 * score / head::CERTAIN;
    let margin = scalar::lerp(0.7, 1.0, scalar::min((score - rival) / 0.4, 1.0));
    Ok((head, scalar::min(strength * margin, 1.0)))
}

/// A character's directions, in model space.
struct Axes {
    up: Vec3,
    /// The chest's, at rest.
    facing: Vec3,
    /// The face's, in the neutral pose.
    face: Vec3,
    confidence: f32,
}

impl Axes {
    fn new(
        body: &Body<'_>,
        head: usize,
        hints: &RigHints,
        overrides: &RigOverrides,
    ) -> Result<Self, DetectError> {
        let (spine, neck) = chain::spine_and_neck(body, head);
        let chest = spine.last().or(neck.first()).copied().unwrap_or(head);
        let figure = Figure::new(body, head, spine.first().copied().unwrap_or(chest));
        let up = choice::direction("up", overrides.up)?.unwrap_or_else(|| figure.up());
        let level = |way: Vec3| {
            vector::try_normalize(vector::reject(way, up)).filter(|_| way.dot(&up).abs() < 0.999)
        };
        if let Some(chosen) = choice::direction("facing", overrides.facing)? {
            let facing =
                level(chosen).ok_or_else(|| choice::unusable("facing", "it lies along up"))?;
            let face = level(body.stance.to_neutral(chest, facing)).unwrap_or(facing);
            return Ok(Self { up, facing, face, confidence: 1.0 });
        }
        let (forward, confidence) = figure.forward(up, hints.facing);
        let facing = level(body.stance.to_rest(chest, forward)).unwrap_or(forward);
        Ok(Self { up, facing, face: figure.face(forward, up), confidence })
    }
}

/// Between the eye joints. With none, the middle of the head's surface, or a skull's proportions.
fn eye_point(body: &Body<'_>, head: usize, eyes: &[usize], axes: &Axes) -> Vec3 {
    if !eyes.is_empty() {
        return eyes.iter().map(|&eye| body.bones[eye].at).sum::<Vec3>() / eyes.len() as f32;
    }
    let bone = &body.bones[head];
    let middle = bone.centre.map_or(axes.up * (0.045 * body.size), |centre| centre - bone.at);
    let within = |length: f32| scalar::clamp(length, 0.0, 0.15 * body.size);
    let rise = within(middle.dot(&axes.up));
    bone.at + axes.up * rise + axes.face * within(scalar::max(middle.dot(&axes.face), 0.5 * rise))
}
