//! Bad input.

use rig_render::{Error, Sampling, Texture};

use super::*;

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, Error>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn bad_meshes_textures_and_images_are_refused_by_cause() {
    let renderer = renderer();
    let mesh = |vertices: &[Vertex], indices: &[u32]| {
        Mesh::new(&renderer, vertices, indices, &Material::default())
    };
    assert_says(mesh(&corners(), &[]), "0 indices");
    assert_says(mesh(&corners(), &[0, 1, 2, 3]), "4 indices");
    assert_says(mesh(&corners(), &[0, 1, 4]), "the index 4");
    assert_says(mesh(&[Vertex::new([f32::NAN; 3], [0.0; 3])], &[0; 3]), "vertex 0");
    assert_says(Texture::new(&renderer, [2, 2], &[0; 12], Sampling::default()), "12 bytes");
    assert_says(Image::new(&renderer, [0, 9]), "0x9");
    assert_says(Image::new(&renderer, [9, 1 << 20]), "limit");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_texture_too_wide_for_the_adapter_is_shrunk() {
    let (mut renderer, mut viewport) = (renderer(), viewport());
    let texels = [0, 0, 255, 255].repeat(100_000);
    let mut material = Material::default();
    material.texture =
        Some(Texture::new(&renderer, [100_000, 1], &texels, Sampling::default()).unwrap());
    viewport.add(&square(&renderer, &material), &Instance::default());
    assert_eq!(Picture::of(&mut renderer, [&viewport]).at(0.0, 0.0), BLUE);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_bad_viewport_is_an_error_and_the_next_frame_draws() {
    let (mut renderer, mut viewport) = (renderer(), viewport());
    let image = Image::new(&renderer, [8, 8]).unwrap();
    let mesh = skinned_square(&renderer, [2, 0, 0, 0], [1.0, 0.0, 0.0, 0.0]);
    let mut instance = Instance::default();
    instance.joints = Some(viewport.add_joints([Mat4::identity(); 2]));
    viewport.add(&mesh, &instance);
    assert_says(renderer.draw(image.target(), [&viewport]), "needs 3 joints, but was given 2");

    viewport.clear();
    viewport.add(&square(&super::renderer(), &Material::default()), &Instance::default());
    assert_says(renderer.draw(image.target(), [&viewport]), "another renderer");

    viewport.clear();
    viewport.add(&mesh, &Instance::default());
    viewport.add(&mesh, &Instance::new(Mat4::repeat(f32::NAN)));
    assert_eq!(Picture::of(&mut renderer, [&viewport]).count_reds(|red| red > 0), 20 * 20);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_lost_device_is_an_error() {
    let mut renderer = renderer();
    let image = Image::new(&renderer, [8, 8]).unwrap();
    renderer.device().destroy();
    assert_says(renderer.draw(image.target(), [&viewport()]), "device failed");
}
