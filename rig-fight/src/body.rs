//! Where an animated body is, which need not be where the game has put its node.

use rig_math::{Vec3, ground, scalar, vector};

use crate::Subject;

/// How far the trunk may be from the middle of its capsule before that follows, in heights: to the
/// side, above and below. They leave room for a lunge, a hop and lying down.
const SLACK: [f32; 3] = [0.35, 0.5, 0.55];

/// The joint that says where a body is: the hips, or one of the spine. It is the last that has two
/// thirds of the skeleton hanging from it, so a root that stays on the floor is passed over.
///
/// `parents` has each joint's parent, in any order. Only an empty skeleton has no such joint.
#[cfg(feature = "alloc")]
#[must_use]
pub fn trunk_joint(parents: &[Option<usize>]) -> Option<usize> {
    let mut carried = alloc::vec![0; parents.len()];
    for joint in 0..parents.len() {
        let parent = |&joint: &usize| parents[joint].filter(|&it| it < parents.len());
        // The limit ends a loop of parents.
        core::iter::successors(Some(joint), parent)
            .take(parents.len())
            .for_each(|it| carried[it] += 1);
    }
    let most = *carried.iter().max()?;
    let found = (0..parents.len())
        .filter(|&it| 3 * carried[it] >= 2 * most)
        .min_by_key(|&it| carried[it])?;
    // A rig's controls hang from its root, and may be more than a third of it.
    let is_body = |&it: &usize| parents[it] == Some(found) && 2 * carried[it] > most;
    Some((0..parents.len()).find(is_body).filter(|_| carried[found] + 1 >= most).unwrap_or(found))
}

impl Subject {
    /// The same subject, wherever root motion or a ragdoll has taken its [trunk](trunk_joint).
    ///
    /// While that is in or near the capsule nothing changes, so ordinary clips move neither the
    /// camera nor the sides. Further off the capsule goes with it, and widens for a body that is down.
    #[must_use]
    pub fn carried_to(mut self, trunk_world: impl Into<[f32; 3]>) -> Self {
        let body = &mut self.body;
        let stray = vector::from_xyz(trunk_world) - body.centre();
        if !vector::is_finite(stray) || body.is_ball() {
            return self;
        }
        let [aside, above, below] = SLACK.map(|slack| slack * body.height);
        let followed = |gap: f32, slack: f32| scalar::smoothstep(gap / slack - 1.0);
        let level = ground::flatten(stray);
        let away = followed(vector::length(level), aside);
        let off = followed(stray.y.abs(), if stray.y > 0.0 { above } else { below });
        if away + off > 0.0 {
            body.feet += level * scalar::max(away, off) + Vec3::y() * (stray.y * off);
            // Its limbs may then lie in any direction.
            let down = scalar::smoothstep(-4.0 * stray.y / body.height) * scalar::max(away, off);
            body.radius += down * scalar::max(0.45 * body.height - body.radius, 0.0);
        }
        self
    }
}
