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

use crate::{HeadRig, RigError};
use body::Body;
pub use error::{Candidate, DetectError};
use facing::Figure;
pub use hints::RigHints;
pub use overrides::{JointRef, RigOverrides};

impl HeadRig {
    /// Finds the head, neck, spine, eyes and facing from a skeleton's names and shape.
    ///
    /// A [`confidence`](Self::confidence) under 0.7 means that the head was found by shape alone
    /// or that the facing is a guess.
    ///
    /// # Errors
    /// If no joint is like a head. The error lists the likeliest.
    pub fn detect(skeleton: &Skeleton) -> Result<Self, DetectError> {
        Self::detect_with(skeleton, &RigHints::default(), &RigOverrides::default())
    }

    /// As [`detect`](Self::detect), with what else the model file knows, and with parts that a
    /// person has chosen.
    ///
    /// ```
    /// # use rig_head::rig_anim::{Joint, Skeleton};
    /// use rig_head::{HeadRig, RigHints, RigOverrides, Transform};
    ///
    /// # let above = Transform::from_translation([0.0, 0.5, 0.0]);
    /// # let joints = [Joint::new("stalk", None, above), Joint::new("lamp", Some(0), above)];
    /// # let skeleton = Skeleton::new(joints).unwrap();
    /// let mut overrides = RigOverrides::default();
    /// overrides.head = Some("lamp".into());
    /// overrides.neck = Some(vec!["stalk".into()]);
    /// overrides.facing = Some([1.0, 0.0, 0.0]);
    /// let rig = HeadRig::detect_with(&skeleton, &RigHints::default(), &overrides)?;
    /// assert_eq!(rig.turned(), [0, 1]);
    /// # Ok::<(), rig_head::DetectError>(())
    /// ```
    ///
    /// # Errors
    /// If no joint is like a head, or an override does not fit the skeleton.
    pub fn detect_with(
        skeleton: &Skeleton,
        hints: &RigHints,
        overrides: &RigOverrides,
    ) -> Result<Self, DetectError> {
        let body = &Body::new(skeleton, hints);
        let (head, head_confidence) = find_head(body, overrides)?;
        let (spine, neck) = choice::spine_and_neck(body, head, overrides)?;
        let eyes = choice::eyes(body, head, overrides)?;
        let axes = Axes::new(body, head, hints, overrides)?;

        let to_head = body.stance.neutral[head].try_inverse().ok_or(RigError::BadJoint(head))?;
        let local = |vector: Vec3, w: f32| (to_head * vector.push(w)).xyz();
        let eye = local(eye_point(body, head, &eyes, &axes), 1.0);
        let mut rig = Self::builder_for(skeleton, &spine, &neck, head, &eyes)?
            .facing(axes.facing)
            .up(axes.up)
            .origin(axes.origin)
            .face_local(local(axes.face, 0.0), local(axes.up, 0.0))
            .eye_point_local(overrides.eye_point_local.unwrap_or(eye.into()))
            .confidence(head_confidence * scalar::lerp(0.6, 1.0, axes.confidence));
        // A 3ds Max Biped hangs its arms from the neck, and they must not swing with the gaze.
        for joint in body.girdles(head).filter(|j| overrides.neck.is_none() && neck.contains(j)) {
            rig = rig.weight(joint, 0.0);
        }
        Ok(rig.build()?)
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
    let margin = scalar::lerp(0.7, 1.0, scalar::min((1.0 - rival / score) / 0.6, 1.0));
    Ok((head, scalar::min(strength * margin, 1.0)))
}

/// A character's directions, in model space.
struct Axes {
    up: Vec3,
    /// The chest's, at rest.
    facing: Vec3,
    /// The face's, in the neutral pose.
    face: Vec3,
    /// Where it stands.
    origin: Vec3,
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
        // Clips are made about the model's origin, so that serves unless the body is far from it.
        let stands = vector::reject(stance::origin(&body.stance.rest[chest]), up);
        let origin = if vector::length(stands) > 0.5 * body.size { stands } else { Vec3::zeros() };
        if let Some(chosen) = choice::direction("facing", overrides.facing)? {
            let facing =
                level(chosen).ok_or_else(|| choice::unusable("facing", "it lies along up"))?;
            let face = level(body.stance.to_neutral(chest, facing)).unwrap_or(facing);
            return Ok(Self { up, facing, face, origin, confidence: 1.0 });
        }
        let (forward, confidence) = figure.forward(up, hints.facing);
        let facing = level(body.stance.to_rest(chest, forward)).unwrap_or(forward);
        Ok(Self { up, facing, face: figure.face(forward, up), origin, confidence })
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
