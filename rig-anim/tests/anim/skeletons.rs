use std::f32::consts::FRAC_PI_2;

use rig_anim::{Joint, Skeleton, SkeletonError};
use rig_math::{Transform, Vec3, rotation};

fn with_parents(parents: &[Option<usize>]) -> Result<Skeleton, SkeletonError> {
    let bend =
        Transform::from_translation([0.0, 0.0, 1.0]).with_rotation(rotation::from_yaw(FRAC_PI_2));
    Skeleton::new(parents.iter().map(|&parent| Joint::new("bend", parent, bend)))
}

#[test]
fn children_may_come_before_their_parents() {
    let skeleton = with_parents(&[Some(2), None, Some(1)]).unwrap();
    assert_eq!(skeleton.order(), [1, 2, 0]);
    let (pose, mut world) = (skeleton.rest_pose(), Vec::new());
    pose.world_matrices(
        &skeleton,
        Transform::from_translation([0.0, 5.0, 0.0]).matrix(),
        &mut world,
    );
    // Three sides of a unit square: along +Z, along +X, and back along -Z.
    assert!((world[0].column(3).xyz() - Vec3::new(1.0, 5.0, 0.0)).norm() < 1e-6);
    assert!((pose.model_matrix(&skeleton, 0).column(3).xyz() - Vec3::x()).norm() < 1e-6);
}

#[test]
fn broken_hierarchies_name_the_joint_at_fault() {
    assert_eq!(with_parents(&[None, Some(7)]), Err(SkeletonError::MissingParent(1)));
    assert_eq!(with_parents(&[Some(1), Some(1)]), Err(SkeletonError::Cycle(1)));
    assert!(matches!(with_parents(&[Some(1), Some(2), Some(1)]), Err(SkeletonError::Cycle(1 | 2))));
    let lost = Joint::new("lost", None, Transform::from_translation([f32::NAN; 3]));
    assert_eq!(Skeleton::new([lost]), Err(SkeletonError::NotFinite(0)));
}
