//! The sun, the sky and fog.

use super::*;

#[test]
#[ignore = "needs a graphics adapter"]
fn a_shadow_falls_away_from_the_sun_with_a_soft_edge_and_no_speckle() {
    let (mut renderer, mut viewport) = (renderer(), viewport());
    let air = &mut viewport.environment;
    (air.ambient_above, air.ambient_below) = ([0.1; 3], [0.1; 3]);
    (air.to_sun, air.sun_color, air.shadow_radius) = ([4.0, 0.0, 3.0], [1.0; 3], 40.0);
    let square = square(&renderer, &Material::default());
    viewport.add(&square, &Instance::new(Mat4::new_scaling(5.0)));
    // Out of sight, and 6 m up: its shadow lies 8 m along.
    viewport.add(&square, &Instance::new(shift(6.0, 2.0, 6.0)));
    let picture = Picture::of(&mut renderer, [&viewport]);
    picture.assert_linear(-2.0, 2.0, [0.1; 3]);
    for step in -45..45 {
        picture.assert_linear(step as f32 / 10.0, -2.0, [0.1 + 3.0 / 5.0; 3]);
    }
    assert!(picture.count_reds(|red| (110..200).contains(&red)) > 10);

    viewport.environment.shadow_radius = 0.0;
    Picture::of(&mut renderer, [&viewport]).assert_linear(-2.0, 2.0, [0.7; 3]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_sky_runs_from_horizon_to_zenith_and_fog_hides_only_what_is_far() {
    let (mut renderer, mut viewport) = (renderer(), viewport());
    let air = &mut viewport.environment;
    (air.zenith_color, air.horizon_color) = ([0.0, 0.0, 1.0], [1.0, 0.0, 0.0]);
    (air.fog_start, air.fog_end) = (8.0, 9.0);
    let square = square(&renderer, &Material::default());
    viewport.add(&square, &Instance::new(shift(-2.0, 0.0, 0.0)));
    viewport.add(&square, &Instance::new(shift(0.0, 8.0, -5.0)));
    let picture = Picture::of(&mut renderer, [&viewport]);
    assert_eq!([picture.at(-2.0, 0.0), picture.at(0.0, 4.0)], [WHITE, RED]);
    assert_eq!(picture.at(3.0, -3.0), RED);
    let [red, _, blue] = picture.at(2.0, 4.9);
    assert!(red < 20 && blue > 250, "{red} {blue}");

    viewport.environment.fog_end = f32::INFINITY;
    assert_eq!(Picture::of(&mut renderer, [&viewport]).at(0.0, 4.0), WHITE);
}
