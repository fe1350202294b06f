//! Tweening and damping a type of your own: implement `Lerp`, and every curve works on it.

use glam::Vec3;
use rig_anim::{Angle, Lerp, Repeat, Tween, damp};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Spotlight {
    position: Vec3,
    heading: Angle,
    lumens: f32,
}

impl Lerp for Spotlight {
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        Self {
            position: from.position.lerp(to.position, t),
            heading: Lerp::lerp(&from.heading, &to.heading, t),
            // Brightness is seen on a logarithmic scale, so blend it on one.
            lumens: from.lumens * (to.lumens / from.lumens).powf(t),
        }
    }
}

fn main() {
    let heading = |degrees: f32| Angle(degrees.to_radians());
    let dim = Spotlight { position: Vec3::ZERO, heading: heading(170.0), lumens: 10.0 };
    let bright = Spotlight { position: Vec3::X * 8.0, heading: heading(-170.0), lumens: 1000.0 };

    let mut sweep = Tween::new(dim, bright, 2.0).with_repeat(Repeat::PingPong);
    let lights: Vec<Spotlight> = (0..8).map(|_| sweep.advance(0.5)).collect();
    lights.iter().for_each(|light| println!("{light:?}"));

    // The default curve is 4t³ in its first half.
    assert_eq!(lights[0].position.x, 8.0 * 4.0 * 0.25_f32.powi(3));
    let halfway = lights[1];
    assert!((halfway.lumens - 100.0).abs() < 1e-3);
    assert!((halfway.heading.0.to_degrees().abs() - 180.0).abs() < 1e-3, "the short way round");
    assert_eq!((lights[3], lights[7]), (bright, dim), "the ends are exact");

    let after_one_half_life = damp(dim, bright, 0.3, 0.3);
    assert!(after_one_half_life.position.abs_diff_eq(Vec3::X * 4.0, 1e-5));
}

#[test]
fn a_type_of_the_users_own_is_tweened_and_damped() {
    main();
}
