//! Who is let go in a fall, on a stage that says nothing of its floor.

use rig_fight::{FightCamera, Framing, Preset, Scene, Stage, Subject};

use crate::track::{Frame, Rig, TICK, at, cuts, room};

fn rig(preset: Preset) -> Rig<'static> {
    let (rules, config) = (preset.axis().validate().unwrap(), preset.camera().validate().unwrap());
    Rig { rules, config, ..Rig::new() }
}

/// The height of one who leaves the floor at `start_s`.
fn fallen(t: f32, start_s: f32) -> f32 {
    let falling_s = (t - start_s).max(0.0);
    -5.0 * falling_s * falling_s
}

#[test]
fn nobody_is_let_go_who_comes_down_first_from_an_air_combo() {
    for preset in [Preset::Close3d, Preset::Locked2d, Preset::Arena] {
        for hold_s in [1.5, 2.0, 3.0, 4.0] {
            let frames = rig(preset).run(60.0, 9.0, |t| {
                let height = |from_s: f32, speed: f32| {
                    ((8.0 * t).min(6.0) - (t - from_s).max(0.0) * speed).max(0.0)
                };
                [at(-0.6, height(hold_s + 1.5, 10.0), 0.0), at(0.6, height(hold_s, 20.0), 0.0)]
            });
            assert!(frames.iter().all(Frame::shows_both), "{preset:?} after {hold_s} s");
        }
    }
}

#[test]
fn both_are_followed_through_a_floor_that_breaks() {
    for lag_s in [0.0, 0.2, 0.3, 0.4] {
        let frames = Rig::new().run(60.0, 6.0, |t| {
            [
                at(-1.0, fallen(t, 1.0 + lag_s).max(-8.0), 0.0),
                at(1.0, fallen(t, 1.0).max(-8.0), 0.0),
            ]
        });
        assert!(frames.iter().all(Frame::shows_both) && cuts(&frames) == 0, "{lag_s} s apart");
    }
}

#[test]
fn one_who_lands_on_a_lower_level_is_taken_back() {
    let frames =
        Rig::new().run(60.0, 8.0, |t| [at(-1.0, 0.0, 0.0), at(1.0, fallen(t, 1.0).max(-5.0), 0.0)]);
    assert!(frames.last().unwrap().shows_both());
}

#[test]
fn a_cut_does_not_go_after_one_who_has_been_let_go() {
    for bottom in [-40.0, f32::MIN] {
        let path = |t: f32| [at(-1.0, 0.0, 0.0), at(1.0, fallen(t, 1.0).max(bottom), 0.0)];
        let mut rig = Rig::new();
        rig.run(60.0, 4.0, path);
        rig.camera.cut();
        for frame in rig.run(60.0, 4.0, |t| path(4.0 + TICK + t)) {
            assert!(room(&frame.view, path(0.0)[0], 1.0) >= 0.0 && frame.view.eye.y > 0.0);
        }
    }
}

#[test]
fn one_of_a_crowd_is_let_go_wherever_they_are_listed() {
    let stage = Stage::open().floor(0.0);
    for count in [2, 12, 13, 20] {
        let (mut camera, mut framing) = (FightCamera::new(), Framing::Failed);
        for tick in 0..300 {
            let standing = (0..count).map(|n| [0.3 * n as f32 - 3.0, 0.0, 0.0]);
            let falling = [4.0, fallen(tick as f32 * TICK, 0.0), 0.0];
            let all: Vec<_> = standing.chain([falling]).map(Subject::fighter).collect();
            framing =
                camera.step(&Default::default(), &Scene::new(&all).stage(&stage), TICK).framing;
        }
        assert!(framing == Framing::Framed && camera.view(1.0).eye.y > 0.0, "among {count}");
    }
}
