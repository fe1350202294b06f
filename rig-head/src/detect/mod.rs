//! Finding a character's head, neck, spine, eyes and facing.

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
mod stance;
mod weights;
mod words;

use rig_anim::Skeleton;
use rig_math::{Vec3, scalar, vector};

use crate::{Doubt, EyeDrive, HeadRig, RigError};
use body::Body;
pub use error::{Candidate, DetectError};
use facing::{Figure, level};
pub use hints::RigHints;
pub use meshes::{HintsBuilder, SkinId};
pub use overrides::{JointOverride, JointRef, RigOverrides};
use weights::*;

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
        let body = &Body::new(skeleton, hints);
        let (found, likeliest) = head::find(body);
        let no_head = || DetectError::NoHead { likeliest: choice::suggest(body, &likeliest) };
        let (head, is_sure) = match &overrides.head {
            Some(wanted) => (choice::joint(body, "head", wanted, &likeliest)?, true),
            None => found.ok_or_else(no_head)?,
        };
        let [spine, neck] = choice::trunk(body, head, overrides)?;
        let eyes_turn = hints.look_at.is_none_or(|look_at| look_at.drive == EyeDrive::Bones);
        let eyes = choice::eyes(body, head, overrides, eyes_turn)?;
        let figure = Figure::new(body, head, choice::direction("up", overrides.up)?);
        let (up, chosen) = (figure.up, choice::direction("facing", overrides.facing)?);
        let levelled = |it| level(it, up).ok_or(choice::unusable("facing", "it lies along up"));
        let (facing, ahead, is_settled) = figure.facing(chosen.map(levelled).transpose()?, hints);
        let face = choice::direction("face", overrides.face)?.unwrap_or(ahead);
        // Clips are made about the model's origin, so that serves unless the body is far from it.
        let stands = vector::reject(stance::origin(&body.rest[figure.chest]), up);
        let origin = if stands.norm() > FAR_OUT * body.size { stands } else { Vec3::zeros() };

        let to_head = body[head].neutral.try_inverse().ok_or(RigError::BadJoint(head))?;
        let local = |vector: Vec3, w: f32| (to_head * vector.push(w)).xyz();
        let eye = match hints.eye_point.filter(|&(joint, _)| joint < skeleton.len()) {
            Some((joint, point)) if joint == head => point,
            Some((joint, point)) => local((body[joint].neutral * point.push(1.0)).xyz(), 1.0),
            None => local(eye_point(body, head, [up, ahead], &eyes), 1.0),
        };
        let mut rig = Self::builder_for(skeleton, &spine, &neck, head, &eyes)?
            .facing(facing)
            .up(up)
            .origin(origin)
            .face_local(local(face, 0.0), local(up, 0.0))
            .eye_point_local(overrides.eye_point_local.unwrap_or(eye.into()))
            .confidence(if is_sure && is_settled { 1.0 } else { GUESS })
            .doubt(Doubt { head: !is_sure, facing: !is_settled });
        // A 3ds Max Biped hangs its arms from the neck, and they must not swing with the gaze.
        let shoulders = body.girdles(head).filter(|j| overrides.neck.is_none() && neck.contains(j));
        rig = shoulders.fold(rig, |rig, joint| rig.weight(joint, 0.0));
        let turned = [&spine[..], &neck, &[head]].concat();
        rig = choice::tune(rig, body, &turned, overrides.joints.as_deref().unwrap_or_default())?;
        rig = hints.look_at.into_iter().fold(rig, |rig, look_at| rig.look_at(look_at));
        rig = hints.morphs(skeleton, &eyes).fold(rig, |rig, morph| rig.morph(morph));
        rig = hints.vetoes.iter().fold(rig, |rig, &veto| rig.veto(veto));
        Ok(companions::add(rig, body, head, ahead + up).build()?)
    }
}

/// Between the eye joints. With none, the middle of the head's surface, or a skull's proportions.
fn eye_point(body: &Body, head: usize, [up, face]: [Vec3; 2], eyes: &[usize]) -> Vec3 {
    if !eyes.is_empty() {
        return eyes.iter().map(|&eye| body[eye].at).sum::<Vec3>() / eyes.len() as f32;
    }
    let (at, skull) = (body[head].at, body[head].bulk.centre());
    let middle = skull.map_or(up * (0.5 * SKULL * body.size), |centre| centre - at);
    let within = |length: f32| scalar::clamp(length, 0.0, HIGHEST_EYES * body.size);
    let rise = within(middle.dot(&up));
    at + up * rise + face * within(scalar::max(middle.dot(&face), EYES_AHEAD * rise))
}
