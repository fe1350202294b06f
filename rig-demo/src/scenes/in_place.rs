//! Takes root motion out of clips, since in a scene it is the game that moves a character.

use rig_anim::{Channel, Clip, Interpolation, Skeleton};
use rig_math::{Transform, Vec3, vector};

/// A clip that starts and ends within this many metres of its mark is left as it is.
const NEAR_M: f32 = 0.3;
const KEYS_A_SECOND: f32 = 60.0;
const MOST_KEYS: f32 = 36_000.0;

/// `clip` with the steady ground travel of the joint `trunk` taken out, and its sway kept; `None`
/// if it has none. `placement` takes model space to upright metres.
pub(super) fn in_place(
    clip: &Clip,
    skeleton: &Skeleton,
    trunk: usize,
    placement: &Transform,
) -> Option<Clip> {
    let pose_at = |time_s: f32| {
        let mut pose = skeleton.rest_pose();
        clip.sample(time_s, &mut pose);
        pose
    };
    let mark = skeleton.rest_pose().model_matrix(skeleton, trunk).column(3).xyz();
    let up = placement.rotation.inverse() * Vec3::y();
    let [start, end] = [0.0, clip.duration_s()].map(|time_s| {
        vector::reject(pose_at(time_s).model_matrix(skeleton, trunk).column(3).xyz() - mark, up)
    });
    if [start, end].iter().all(|&away| vector::length(placement.transform_vector(away)) < NEAR_M) {
        return None;
    }
    // The last channel on a joint wins, so one more on the root replaces whatever moved it.
    let root = skeleton.ancestors(trunk).last().unwrap_or(trunk);
    let steps = (clip.duration_s() * KEYS_A_SECOND).ceil().clamp(1.0, MOST_KEYS);
    let fractions = (0..=steps as u32).map(|step| step as f32 / steps);
    let times_s = fractions.clone().map(|t| t * clip.duration_s()).collect();
    let places =
        fractions.map(|t| pose_at(t * clip.duration_s())[root].translation - start.lerp(&end, t));
    let held = Channel::translation(root, Interpolation::Linear, times_s, places).ok()?;
    Some(Clip::new(clip.name(), [clip.channels(), &[held]].concat()))
}

#[cfg(test)]
mod tests {
    use rig_anim::Joint;

    use super::*;

    /// In centimetres, as Mixamo writes them.
    fn held_in_place(hips: [[f32; 3]; 3]) -> Option<Vec3> {
        let rest = Transform::from_translation([0.0, 90.0, 0.0]);
        let joints =
            [Joint::new("root", None, Transform::IDENTITY), Joint::new("hips", Some(0), rest)];
        let skeleton = Skeleton::new(joints).unwrap();
        let walk =
            Channel::translation(1, Interpolation::Linear, vec![0.0, 0.5, 1.0], hips).unwrap();
        let placement = Transform::IDENTITY.with_scale([0.01; 3]);
        let clip = in_place(&Clip::new("walk", vec![walk]), &skeleton, 1, &placement)?;
        let mut pose = skeleton.rest_pose();
        clip.sample(0.5, &mut pose);
        Some(pose.model_matrix(&skeleton, 1).column(3).xyz())
    }

    #[test]
    fn a_walk_loses_its_travel_and_keeps_its_sway_and_bob() {
        let middle = held_in_place([[0.0, 90.0, 200.0], [4.0, 93.0, 275.0], [0.0, 90.0, 350.0]]);
        assert!((middle.unwrap() - Vec3::new(4.0, 93.0, 0.0)).norm() < 1e-3);
    }

    #[test]
    fn a_lunge_that_comes_back_is_left_alone() {
        assert_eq!(held_in_place([[0.0, 90.0, 0.0], [0.0, 80.0, 60.0], [0.0, 90.0, 5.0]]), None);
    }
}
