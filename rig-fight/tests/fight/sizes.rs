//! Fighters of any size.

use rig_fight::{
    AxisSettings, CameraConfig, FightCamera, Operator, Player, Scene, Scenery, Subject,
    rig_math::Vec3,
};

use crate::{genre::*, track::*, worlds::World};

/// Powers of two, so that only a length which was left unscaled can make a difference.
const SCALES: [f32; 3] = [0.125, 4.0, 16.0];

#[test]
fn one_setting_gives_fighters_of_any_size_the_match_that_people_get() {
    for seed in 0..8 {
        let world = [World::default(), World::of_pillars(seed)][seed as usize % 2].clone();
        let film = |scale: f32| {
            let (mut operator, mut rules) = (Operator::default(), AxisSettings::default());
            rules.fighter_height_m = 1.8 * scale;
            operator.setup.rules = rules.validate().unwrap();
            let pillars =
                world.pillars.iter().map(|pillar| pillar.map(|metres| metres * scale)).collect();
            operator.setup.stage =
                World { pillars, ..World::default() }.layout(seed % 4 == 3).unwrap();
            let step = move |tick: Tick| {
                let subjects =
                    tick.feet.map(|feet| Subject::capsule(feet * scale, 1.8 * scale, 0.3 * scale));
                operator.add_trauma(1.0 - tick.time_scale);
                let step = operator.step(
                    &Scene::new(&subjects).time_scale(tick.time_scale),
                    Scenery::default(),
                    TICK,
                );
                let view = operator.view(1.0).unwrap();
                (
                    view.eye / scale,
                    (operator.side(Player::One), step.cut, step.fight.camera.framing),
                )
            };
            match_in(&world, seed).into_iter().map(step).collect::<Vec<_>>()
        };
        let people = film(1.0);
        for scale in SCALES {
            for (tick, (usual, sized)) in people.iter().zip(film(scale)).enumerate() {
                let is_same = (usual.0 - sized.0).norm() < 0.02 && usual.1 == sized.1;
                assert!(is_same, "seed {seed}, scale {scale}, tick {tick}: {usual:?} {sized:?}");
            }
        }
    }
}

#[test]
fn a_scene_with_no_axis_is_told_the_height_and_a_wall_is_low_to_giants() {
    let layout = World::ring(8, 3.0).layout(false).unwrap();
    let eye = |scale: f32| {
        let subjects =
            apart(2.0).map(|feet| Subject::capsule(feet * scale, 1.8 * scale, 0.3 * scale));
        let (stage, mut camera) = (layout.stage(), FightCamera::new());
        let scene = Scene::new(&subjects).stage(&stage).fighter_height(1.8 * scale);
        assert_eq!(camera.step(&CameraConfig::default(), &scene, TICK).skipped, None);
        camera.view(1.0).eye / scale
    };
    assert!([0.125, 8.0].into_iter().all(|scale| (eye(scale) - eye(1.0)).amax() < 1e-3));
    assert!(eye(8.0).dot(&Vec3::z()) * 8.0 > 10.0);
}
