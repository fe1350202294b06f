//! Scenery that moves, or goes, while the fighters stand.

use rig_fight::{FightCamera, Scene, Stage, Subject, rig_math::Vec3};

use crate::{
    track::{TICK, apart},
    worlds::World,
};

/// The eye after a step among `pillars`, and how far it is from them.
fn step(camera: &mut FightCamera, pillars: &[[f32; 3]]) -> (Vec3, f32) {
    let world = World { pillars: pillars.to_vec(), ..World::default() };
    let (stage, fighters) = (Stage::open().keep_out_of(&world), apart(2.0).map(Subject::fighter));
    camera.step(&Default::default(), &Scene::new(&fighters).stage(&stage), TICK);
    let eye = camera.view(1.0).eye;
    (eye, world.gap(eye))
}

#[test]
fn the_open_view_comes_back_each_time_that_something_has_gone_by() {
    let mut camera = FightCamera::new();
    let (open, _) = step(&mut camera, &[]);
    for pass in 0..6 {
        for tick in 0..420 {
            step(&mut camera, &[[-4.5 + 1.5 * tick as f32 * TICK, 2.0, 0.4]]);
        }
        let (eye, _) = (0..360).map(|_| step(&mut camera, &[])).last().unwrap();
        assert!((eye - open).norm() < 0.05, "after pass {pass} it is at {eye:?}");
    }
}

#[test]
fn the_eye_is_never_inside_what_runs_over_it() {
    for aside in [-0.6, -0.3, 0.0, 0.3, 0.6] {
        let mut camera = FightCamera::new();
        let (open, _) = step(&mut camera, &[]);
        for tick in 0..300 {
            let pillar = [-12.0 + 6.0 * tick as f32 * TICK, open.z + aside, 1.0];
            assert!(step(&mut camera, &[pillar]).1 > 0.0, "{aside} m aside, at tick {tick}");
        }
    }
}
