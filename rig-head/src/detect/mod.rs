//! Finding a character's head, neck, spine, eyes and facing.

mod axes;
mod body;
mod chain;
mod choice;
mod companions;
mod error;
mod facing;
mod head;
mod hints;
mod label;
mod limbs;
mod meshes;
mod overrides;
mod patch;
mod shape;
mod stance;
mod tree;

use alloc::vec::Vec;

use rig_anim::Skeleton;
use rig_math::{Vec3, scalar};

use crate::{Doubt, HeadRig, RigError};
use axes::Axes;
use body::Body;
pub use error::{Candidate, DetectError};
use head::Ranking;
pub use hints::RigHints;
use limbs::Limbs;
pub use meshes::{HintsBuilder, SkinId};
pub use overrides::{JointOverride, JointRef, RigOverrides};

/// A confidence under this is a guess.
const SURE: f32 = 0.7;

impl HeadRig {
    /// Finds the head, neck, spine, eyes and facing from a skeleton's names and shape.
    ///
    /// With a [`confidence`](Self::confidence) under 0.7, [`doubt`](Self::doubt) says what was guessed.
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
        let (skeleton, hints) = &hints.cut(skeleton);
        let (body, limbs, ranking) = &measure(skeleton, hints);
        let (head, head_confidence) = match &overrides.head {
            Some(wanted) => {
                (choice::joint(body, "head", wanted, &ranking.joints().collect::<Vec<_>>())?, 1.0)
            }
            None => ranking.head(body).ok_or_else(|| DetectError::NoHead {
                likeliest: choice::suggest(body, ranking.joints()),
            })?,
        };
        let (spine, neck) = choice::spine_and_neck(body, limbs, head, overrides)?;
        let eyes = choice::eyes(body, head, hints, overrides)?;
        let axes = Axes::new(body, limbs, head, hints, overrides)?;
        let face = choice::direction("face", overrides.face)?.unwrap_or(axes.face);

        let to_head = body.stance.neutral[head].try_inverse().ok_or(RigError::BadJoint(head))?;
        let local = |vector: Vec3, w: f32| (to_head * vector.push(w)).xyz();
        let eye = match hints.eye_point.filter(|&(joint, _)| joint < skeleton.len()) {
            Some((joint, point)) if joint == head => point,
            Some((joint, point)) => {
                local((body.stance.neutral[joint] * point.push(1.0)).xyz(), 1.0)
            }
            None => local(eye_point(body, head, &axes, &eyes), 1.0),
        };
        let mut rig = Self::builder_for(skeleton, &spine, &neck, head, &eyes)?
            .facing(axes.facing)
            .up(axes.up)
            .origin(axes.origin)
            .face_local(local(face, 0.0), local(axes.up, 0.0))
            .eye_point_local(overrides.eye_point_local.unwrap_or(eye.into()))
            .confidence(scalar::min(head_confidence, axes.confidence))
            .doubt(Doubt { head: head_confidence < SURE, facing: axes.confidence < SURE });
        // A 3ds Max Biped hangs its arms from the neck, and they must not swing with the gaze.
        for joint in
            limbs.girdles(body, head).filter(|j| overrides.neck.is_none() && neck.contains(j))
        {
            rig = rig.weight(joint, 0.0);
        }
        let turned = [&spine[..], &neck, &[head]].concat();
        rig = choice::tune(rig, body, &turned, overrides.joints.as_deref().unwrap_or_default())?;
        if let Some(look_at) = hints.look_at {
            rig = rig.look_at(look_at);
        }
        rig = hints.morphs(skeleton, &eyes).fold(rig, |rig, morph| rig.morph(morph));
        rig = hints.vetoes.iter().fold(rig, |rig, &veto| rig.veto(veto));
        Ok(companions::add(rig, body, limbs, head, &axes).build()?)
    }
}

/// Measures a body by its surface, unless that is only a prop on a bare skeleton, such as a sword.
fn measure<'a>(skeleton: &'a Skeleton, hints: &RigHints) -> (Body<'a>, Limbs, Ranking) {
    let measured = |use_surface| {
        let body = Body::new(skeleton, hints, use_surface);
        let limbs = Limbs::find(&body);
        let ranking = Ranking::new(&body, &limbs);
        (body, limbs, ranking)
    };
    let (body, limbs, ranking) = measured(true);
    let is_clothed = |pair: &limbs::Pair| pair.joints.iter().all(|&joint| body.mass(joint) > 0.0);
    let is_bare = limbs.iter().count() > 0 && !limbs.iter().any(is_clothed);
    if body.is_weighted && (is_bare || ranking.head(&body).is_none()) {
        let bare = measured(false);
        if is_bare || bare.2.head(&bare.0).is_some_and(|(_, confidence)| confidence >= SURE) {
            return bare;
        }
    }
    (body, limbs, ranking)
}

/// Between the eye joints. With none, the middle of the head's surface, or a skull's proportions.
fn eye_point(body: &Body<'_>, head: usize, axes: &Axes, eyes: &[usize]) -> Vec3 {
    if !eyes.is_empty() {
        return eyes.iter().map(|&eye| body.bones[eye].at).sum::<Vec3>() / eyes.len() as f32;
    }
    let bone = &body.bones[head];
    let middle =
        bone.bulk().centre().map_or(axes.up * (0.045 * body.size), |centre| centre - bone.at);
    let within = |length: f32| scalar::clamp(length, 0.0, 0.15 * body.size);
    let rise = within(middle.dot(&axes.up));
    bone.at + axes.up * rise + axes.face * within(scalar::max(middle.dot(&axes.face), 0.5 * rise))
}
