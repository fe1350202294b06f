use fastrand::Rng;
use rig_math::{Mat4, Transform};

use crate::{any_rotation, any_vector, assert_near, between};

fn any_transform(rng: &mut Rng, uniform: bool) -> Transform {
    let size = between(rng, 0.2, 3.0);
    let scale = [(); 3].map(|()| {
        let sign = if rng.bool() { 1.0 } else { -1.0 };
        sign * if uniform { size } else { between(rng, 0.2, 3.0) }
    });
    Transform::from_translation(any_vector(rng)).with_rotation(any_rotation(rng)).with_scale(scale)
}

#[test]
fn the_matrix_is_scale_then_rotation_then_translation() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..200 {
        let ours = any_transform(&mut rng, false);
        let theirs = glam::Mat4::from_scale_rotation_translation(
            glam::Vec3::from_slice(ours.scale.as_slice()),
            glam::Quat::from_array(ours.rotation_xyzw()),
            ours.translation_xyz().into(),
        );
        assert!((ours.matrix() - Mat4::from(theirs.to_cols_array_2d())).amax() < 1e-5);
        let point = glam::Vec3::new(0.3, -0.2, 0.9);
        assert_near(ours.transform_point(point), theirs.transform_point3(point), 1e-5);
    }
}

#[test]
fn a_matrix_splits_into_parts_that_make_it_again_mirrors_included() {
    let mut rng = Rng::with_seed(7);
    for round in 0..1000 {
        let mut transform = any_transform(&mut rng, false);
        if round % 10 == 0 {
            transform.scale[round % 3] = 0.0;
        }
        let matrix = transform.matrix();
        assert!((Transform::from_matrix(matrix).matrix() - matrix).amax() < 1e-5);
    }
    assert!(Transform::from_matrix(Mat4::zeros()).is_finite());
}

#[test]
fn products_match_matrix_products_under_uniform_and_mirrored_parents() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..1000 {
        let (parent, child) = (any_transform(&mut rng, true), any_transform(&mut rng, false));
        assert!(((parent * child).matrix() - parent.matrix() * child.matrix()).amax() < 1e-4);
    }
}
