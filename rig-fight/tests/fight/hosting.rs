//! What the driver decides so that no engine has to.

use fastrand::Rng;
use rig_fight::rig_math::Vec3;
use rig_fight::{
    CameraSettings, Framing, Hit, Operator, Player, Scene, Scenery, Side, Stick, Subject, Viewpoint,
};

const DT: f32 = 1.0 / 60.0;

fn wander(rng: &mut Rng, feet: &mut [Vec3; 2], tick: u32) {
    feet[0] += Vec3::new(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * 0.05;
    let (sin, cos) = rig_fight::rig_math::scalar::sin_cos(tick as f32 * 0.02);
    feet[1] = feet[0] + Vec3::new(cos, 0.0, sin) * 2.0;
}

#[test]
fn from_either_viewpoint_toward_the_opponent_is_forward_and_peers_agree() {
    for seed in 0..20 {
        let (rng, mut feet) = (&mut Rng::with_seed(seed), [Vec3::zeros(); 2]);
        let mut peers = [Operator::default(), Operator::default()];
        peers[1].viewpoint = Viewpoint::Opposite;
        let aspects = [0.5 + rng.f32(), 1.5 + rng.f32()];
        for tick in 0..300 {
            wander(rng, &mut feet, tick);
            let subjects = feet.map(Subject::fighter);
            for (peer, aspect) in peers.iter_mut().zip(aspects) {
                peer.step(&Scene::new(&subjects).aspect(aspect), Scenery::default(), DT);
                let [p1, p2] = feet.map(|at| peer.view(1.0).unwrap().project(at).unwrap().x);
                assert_eq!(peer.screen_side(Player::One) == Side::Left, p1 < p2);
                let toward = Stick::new(if p1 < p2 { 1 } else { -1 }, 0);
                assert_eq!(peer.command(Player::One, toward).forward, 1, "seed {seed}");
            }
            let pushed = Stick::from(rng.u8(..));
            let sent = peers[1].canonical(pushed);
            assert_eq!(
                peers[0].canonical_command(Player::Two, sent),
                peers[1].command(Player::Two, pushed)
            );
            assert_eq!(peers[0].state().gameplay(), peers[1].state().gameplay());
        }
        assert_ne!(peers[0].state(), peers[1].state());

        let mut spectator = Operator::default();
        spectator.restore(peers[1].state().gameplay());
        assert_eq!(spectator.checksum(), peers[0].checksum());
    }
}

#[test]
fn the_games_planes_are_kept_and_allowed_for_unless_the_settings_name_others() {
    let subjects = [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]].map(Subject::fighter);
    let mut operator = Operator::default();
    assert_eq!(operator.planes([0.05, 4000.0]), [0.05, 4000.0]);
    assert_eq!(operator.planes([0.3, 4.0]), [0.3, 4.0]);
    let step = operator.step(&Scene::new(&subjects), Scenery::default(), DT);
    assert_eq!(step.fight.camera.framing, Framing::Failed, "they are beyond the far plane");

    let mut settings = CameraSettings::default();
    settings.near_m = 0.25;
    operator.setup.config = settings.validate().unwrap();
    assert_eq!(operator.planes([0.05, 4000.0]), [0.25, 4000.0]);

    for own in [[f32::NAN; 2], [-1.0, -2.0], [1e30, f32::INFINITY], [0.0, 0.0], [9.0, 1e-9]] {
        let mut operator = Operator::default();
        operator.planes(own);
        operator.step(&Scene::new(&subjects), Scenery::default(), DT);
        assert!(operator.view(1.0).unwrap().eye.iter().all(|it| it.is_finite()), "{own:?}");
    }
}

#[test]
fn a_level_that_is_one_piece_is_not_faded_and_is_named_once() {
    // Its floor is bare, under a mat, or under a raised ring.
    [0.0, -0.01, -1.0].into_iter().for_each(film_a_level_whose_floor_is_at);
}

fn film_a_level_whose_floor_is_at(height: f32) {
    let level = |from: [f32; 3], to: [f32; 3], _: f32, report: &mut dyn FnMut(Hit)| {
        for (axis, at, id) in
            [(1, height, 7), (2, 3.0, 7), (1, 0.0, if height < 0.0 { 8 } else { 7 })]
        {
            report(Hit::new((at - from[axis]) / (to[axis] - from[axis]), id));
        }
    };
    let mut scenery = Scenery::default();
    scenery.fading = Some(&level);
    let subjects = [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]].map(Subject::fighter);
    let mut operator = Operator::default();
    let named = (0..60).filter_map(|_| operator.step(&Scene::new(&subjects), scenery, DT).unfaded);
    assert_eq!(Vec::from_iter(named), [7]);
    assert_eq!(operator.fades().count(), 0);
}

#[test]
fn both_cameras_have_debug_lines_and_screen_edges() {
    let feet = [[0.0, 0.0, -4.0], [0.0, 0.0, 4.0]];
    let subjects = feet.map(Subject::fighter);
    for classic in [None, Some(Default::default())] {
        let mut operator = Operator::default();
        operator.setup.classic = classic;
        operator.reset(feet[0], feet[1]);
        operator.step(&Scene::new(&subjects), Scenery::default(), DT);
        let confined = operator.screen_edges(feet[0], feet[1]).confine([0.0, 1.0, 9.0]);
        assert!((Vec3::from(confined) - Vec3::new(0.0, 1.0, 4.0)).norm() < 1e-4, "{confined:?}");
        let mut lines = Vec::new();
        operator.debug_lines(&Scene::new(&subjects), &mut |line| lines.push(line));
        assert!(lines.len() > 20 && lines.iter().all(|it| (it.from + it.to).sum().is_finite()));
    }
}
