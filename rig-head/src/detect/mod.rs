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

use alloc::vec::Vec;

use rig_anim::Skeleton;
use rig_math::{Vec3, scalar, vector};

use crate::{Doubt, HeadRig, RigError};
use body::Body;
pub use error::{Candidate, DetectError};
use facing::{Figure, level};
pub use hints::RigHints;
use limbs::Limbs;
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
        let (body, limbs) = &measure(skeleton, hints);
        let (found, likeliest) = head::find(body, limbs);
        let no_head = || DetectError::NoHead { likeliest: choice::suggest(body, &likeliest) };
        let (head, is_sure) = match &overrides.head {
            Some(wanted) => (choice::joint(body, "head", wanted, &likeliest)?, true),
            None => found.ok_or_else(no_head)?,
        };
        let (spine, neck) = chain::spine_and_neck(body, limbs, head);
        let chest = spine.last().or(neck.first()).copied().unwrap_or(head);
        let (spine, neck) = choice::spine_and_neck(body, (spine, neck), head, overrides)?;
        let eyes = choice::eyes(body, head, hints, overrides)?;
        let axes = Axes::new(body, limbs, [chest, head], hints, overrides)?;
        let face = choice::direction("face", overrides.face)?.unwrap_or(axes.face);
        // Clips are made about the model's origin, so that serves unless the body is far from it.
        let stands = vector::reject(stance::origin(&body.stance.rest[chest]), axes.up);
        let origin = if stands.norm() > AWAY * body.size { stands } else { Vec3::zeros() };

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
            .origin(origin)
            .face_local(local(face, 0.0), local(axes.up, 0.0))
            .eye_point_local(overrides.eye_point_local.unwrap_or(eye.into()))
            .confidence(if is_sure && axes.is_sure { 1.0 } else { GUESS })
            .doubt(Doubt { head: !is_sure, facing: !axes.is_sure });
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

/// Measures a body by its surface, unless that is only a prop: the limbs are bare, or it is one piece.
fn measure<'a>(skeleton: &'a Skeleton, hints: &RigHints) -> (Body<'a>, Limbs) {
    let measured = |use_surface| {
        let body = Body::new(skeleton, hints, use_surface);
        let limbs = Limbs::find(&body);
        (body, limbs)
    };
    let (body, limbs) = measured(true);
    let is_clothed = limbs.pairs.iter().any(|pair| pair.joints.iter().all(|&it| body.is_live(it)));
    let is_one_piece = body.bones.iter().filter(|bone| bone.own.weight > 0.0).count() == 1;
    let bare = (!is_clothed).then(|| measured(false));
    let bare = bare.filter(|(_, limbs)| limbs.pairs.len() > 1 || is_one_piece);
    bare.unwrap_or((body, limbs))
}

/// A character's directions in model space: its chest's at rest, and its face's in the neutral pose.
struct Axes {
    up: Vec3,
    facing: Vec3,
    face: Vec3,
    is_sure: bool,
}

impl Axes {
    fn new(
        body: &Body<'_>,
        limbs: &Limbs,
        [chest, head]: [usize; 2],
        hints: &RigHints,
        overrides: &RigOverrides,
    ) -> Result<Self, DetectError> {
        let figure = Figure::new(body, limbs, head);
        let up = choice::direction("up", overrides.up)?.unwrap_or_else(|| figure.up());
        if let Some(chosen) = choice::direction("facing", overrides.facing)? {
            let facing = level(chosen, up).ok_or(choice::unusable("facing", "it lies along up"))?;
            let face = level(body.stance.to_neutral(chest, facing), up).unwrap_or(facing);
            return Ok(Self { up, facing, face, is_sure: true });
        }
        let (face, is_sure) = figure.forward(up, hints.facing);
        let parts = [chest, head].into_iter().chain(limbs.girdles(body, head));
        let parts: Vec<Vec3> =
            parts.filter_map(|it| level(body.stance.to_rest(it, face), up)).collect();
        let (facing, is_settled) = facing::settle(&parts, up).unwrap_or((face, false));
        let is_unbound = hints.of(head).inverse_bind.is_none();
        let face = figure.posed_face(face, up).filter(|_| is_unbound).unwrap_or(face);
        Ok(Self { up, facing, face, is_sure: is_sure && is_settled })
    }
}

/// Between the eye joints. With none, the middle of the head's surface, or a skull's proportions.
fn eye_point(body: &Body<'_>, head: usize, axes: &Axes, eyes: &[usize]) -> Vec3 {
    if !eyes.is_empty() {
        return eyes.iter().map(|&eye| body.bones[eye].at).sum::<Vec3>() / eyes.len() as f32;
    }
    let bone = &body.bones[head];
    let middle =
        bone.bulk().centre().map_or(axes.up * (0.5 * SKULL * body.size), |centre| centre - bone.at);
    let within = |length: f32| scalar::clamp(length, 0.0, HIGHEST_EYES * body.size);
    let rise = within(middle.dot(&axes.up));
    bone.at
        + axes.up * rise
        + axes.face * within(scalar::max(middle.dot(&axes.face), EYES_AHEAD * rise))
}
