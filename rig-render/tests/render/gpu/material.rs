//! What colour things are.

use rig_render::{Sampling, Texture};

use super::*;

fn textured(renderer: &Renderer, side: u32, texels: &[[u8; 4]]) -> Material {
    let mut sampling = Sampling::default();
    sampling.nearest = true;
    let mut material = Material::default();
    material.texture =
        Some(Texture::new(renderer, [side; 2], texels.as_flattened(), sampling).unwrap());
    material
}

#[test]
#[ignore = "needs a graphics adapter"]
fn factor_vertex_colour_and_tint_multiply_and_a_vertex_can_refuse_the_tint() {
    let (mut renderer, mut viewport) = (renderer(), viewport());
    let mut material = Material::default();
    material.color = [0.5, 1.0, 0.1, 1.0];
    for (x, share) in [(-2.0, 1.0), (2.0, 0.0)] {
        let mut vertices = corners();
        vertices.iter_mut().for_each(|v| (v.color, v.tint) = ([1.0, 0.4, 0.1, 1.0], share));
        let mesh = Mesh::new(&renderer, &vertices, &SQUARE, &material).unwrap();
        viewport.add(&mesh, &tinted(shift(x, 0.0, 0.0), [51, 255, 51]));
    }
    let picture = Picture::of(&mut renderer, [&viewport]);
    picture.assert_linear(-2.0, 0.0, [0.1, 0.4, 0.002]);
    picture.assert_linear(2.0, 0.0, [0.5, 0.4, 0.01]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_texture_is_upright_and_its_clear_texels_are_cut_out() {
    let (mut renderer, mut viewport) = (renderer(), viewport());
    let texels = [[255, 0, 0, 255], [0, 0, 255, 255], [255; 4], [255, 255, 255, 0]];
    let mut material = textured(&renderer, 2, &texels);
    material.alpha_cutoff = Some(0.5);
    viewport.add(&square(&renderer, &material), &Instance::default());
    let picture = Picture::of(&mut renderer, [&viewport]);
    let quarters = [(-0.5, 0.5), (0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)];
    assert_eq!(quarters.map(|(x, y)| picture.at(x, y)), [RED, BLUE, WHITE, BLACK]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn fine_stripes_far_away_average_to_half_their_light() {
    let (mut renderer, mut viewport) = (renderer(), viewport());
    let stripes = [[0, 0, 0, 255], [255; 4]].repeat(128 * 256);
    viewport.add(&square(&renderer, &textured(&renderer, 256, &stripes)), &Instance::default());
    let picture = Picture::of(&mut renderer, [&viewport]);
    for x in [-0.55, 0.05, 0.35] {
        picture.assert_linear(x, 0.0, [0.5; 3]);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn back_faces_show_only_when_double_sided() {
    let (mut renderer, mut viewport) = (renderer(), viewport());
    let about = Mat4::new_rotation(Vec3::y() * std::f32::consts::PI);
    for (x, double_sided) in [(-2.0, false), (2.0, true)] {
        let mut material = Material::default();
        material.double_sided = double_sided;
        viewport.add(&square(&renderer, &material), &Instance::new(shift(x, 0.0, 0.0) * about));
    }
    let picture = Picture::of(&mut renderer, [&viewport]);
    assert_eq!([picture.at(-2.0, 0.0), picture.at(2.0, 0.0)], [BLACK, WHITE]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_faded_wall_shows_what_is_behind_it_even_when_added_first() {
    let (mut renderer, mut viewport) = (renderer(), viewport());
    let square = square(&renderer, &Material::default());
    let mut wall = tinted(shift(0.0, 0.0, 1.0), RED);
    wall.opacity = 0.2;
    viewport.add(&square, &wall);
    viewport.add(&square, &tinted(Mat4::identity(), BLUE));
    assert_eq!(Picture::of(&mut renderer, [&viewport]).at(0.0, 0.0), [51, 0, 204]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_wash_shows_on_a_colour_that_a_tint_would_blacken() {
    let (mut renderer, mut viewport) = (renderer(), viewport());
    let mut instance = tinted(Mat4::identity(), RED);
    instance.wash = [0.0, 0.0, 1.0, 0.25];
    viewport.add(&square(&renderer, &Material::default()), &instance);
    Picture::of(&mut renderer, [&viewport]).assert_linear(0.0, 0.0, [0.75, 0.0, 0.25]);
}
