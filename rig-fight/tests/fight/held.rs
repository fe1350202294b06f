//! A state that an engine holds, and gives commands to, between an operator's steps.

use rig_fight::*;

const DT: f32 = 1.0 / 60.0;

fn operator() -> Operator {
    let mut swap = ShotLibrary::standard().iter().next().unwrap().1.clone();
    (swap.name, swap.end_side) = ("swap".into(), EndSide::Swapped);
    let mut operator = Operator::default();
    operator.setup.shots = ShotLibrary::with_standard([swap]).unwrap();
    operator
}

fn step(operator: &mut Operator) -> OperatorStep {
    let subjects = [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]].map(Subject::fighter);
    operator.step(&Scene::new(&subjects), Scenery::default(), DT)
}

#[test]
fn shots_that_are_given_to_the_camera_alone_do_all_that_the_operators_do() {
    for seed in 0..40_u32 {
        let (mut told, mut held) = (operator(), operator());
        let shots = told.setup.shots.clone();
        let (id, mut changes) = (shots.find("swap").unwrap(), 0);
        for tick in 0..600_u32 {
            let noise = (seed * 600 + tick).wrapping_mul(0x9e37_79b9) >> 16;
            let (mut state, player) = (held.state(), Player::BOTH[seed as usize % 2]);
            let camera = &mut state.fight_mut().camera;
            match (tick % 200, noise % 61) {
                (5, _) => {
                    told.play_shot("swap", player).unwrap();
                    camera.play_shot(&shots, id, player);
                }
                (_, 0) => {
                    told.stop_shot("swap").unwrap();
                    camera.stop_shot(id);
                }
                (_, 1) => {
                    told.seek_shot("swap", 0.3).unwrap();
                    camera.seek_shot(id, 0.3);
                }
                _ => {}
            }
            held.adopt(state);
            let before = told.state();
            told.adopt(before);
            assert_eq!(told.state(), before, "seed {seed}, tick {tick}");

            let report = step(&mut told);
            assert_eq!(step(&mut held), report, "seed {seed}, tick {tick}");
            assert_eq!(held.state(), told.state(), "seed {seed}, tick {tick}");
            changes += usize::from(report.sides_changed);
        }
        assert!(changes > 0, "seed {seed}");
    }
}

#[test]
fn a_warp_moves_the_picture_at_once() {
    let mut held = operator();
    step(&mut held);
    let (before, mut elsewhere) = (held.view(1.0).unwrap().eye_xyz(), held.clone());
    elsewhere.warp([64.0, 0.0, 0.0]);
    for _ in 0..2 {
        held.adopt(elsewhere.state());
        assert_eq!(held.view(1.0).unwrap().eye_xyz(), [before[0] + 64.0, before[1], before[2]]);
    }
}

#[test]
fn a_reset_of_the_original_camera_is_a_cut() {
    let mut held = operator();
    held.setup.classic = Some(classic::Config::default());
    step(&mut held);
    held.adopt(held.state());
    assert!(!step(&mut held).cut);
    let mut elsewhere = held.clone();
    elsewhere.reset([-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]);
    held.adopt(elsewhere.state());
    assert!(step(&mut held).cut);
}
