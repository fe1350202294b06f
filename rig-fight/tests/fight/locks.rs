//! Whom a duel stands behind and faces, and what the stick then means.

use fastrand::Rng;
use rig_fight::{
    Lock, Player, Preset, Scene, Sidestep, Stick, Subject, Viewpoint,
    rig_math::{Vec3, ground},
};

use crate::{driven::*, fights::*, track::*};

#[test]
fn up_is_toward_the_opponent_and_right_is_to_the_right() {
    for seed in 0..20 {
        let (mut operator, mut path) = (operator(Preset::Duel), random(seed, Style::wild(6.0)));
        let near = Player::BOTH[seed as usize % 2];
        operator.behind = near;
        operator.lock =
            [Lock::Opponent, Lock::Subject(near.opponent().index() as u64)][seed as usize / 10];
        let feet = run(&mut operator, 60.0, 5.0, |_, t| path(t))[300].fighters;
        let line = feet[near.opponent().index()] - feet[near.index()];
        let feet = [feet[0], feet[0] + ground::direction(ground::heading(feet[1] - feet[0])) * 1.0];
        let view = run(&mut operator, 60.0, 3.0, |_, _| feet.map(ground::flatten))[180].view;

        let up = operator.command(near, Stick::new(0, 1));
        assert_eq!((up.numpad(), up.sidestep_world), (6, [0.0; 3]), "seed {seed}");
        assert!(Vec3::from(up.walk_world).dot(&line) >= 0.0, "seed {seed}");
        assert!(Vec3::from(up.walk_world).dot(&view.forward()) > 0.6, "seed {seed}");
        let right = operator.command(near, Stick::new(1, 0));
        assert!(right.numpad() == 5 && Vec3::from(right.sidestep_world).dot(&view.right()) > 0.6);
        let jump = operator.command(near, Stick::NEUTRAL.with_sidestep(Sidestep::IntoScreen));
        assert_eq!((jump.numpad(), jump.sidestep_world), (8, [0.0; 3]));
        let [own, other] =
            [near, near.opponent()].map(|who| view.project(feet[who.index()]).unwrap().x);
        assert_eq!(operator.screen_side(near) == rig_fight::Side::Left, own < other, "seed {seed}");
    }
}

#[test]
fn peers_with_different_cameras_stay_in_step() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let mut peers =
            [Preset::Duel, Preset::Duel, Preset::Close3d, Preset::Broadcast].map(operator);
        (peers[1].behind, peers[2].viewpoint) = (Player::Two, Viewpoint::Opposite);
        let mut feet = [apart(3.0); 4];
        for tick in 0..900 {
            if tick % 100 == 0 {
                peers[0].orbit.turn(between(rng, -3.0, 3.0), 0.2);
                peers[1].lock = [Lock::Opponent, Lock::Nobody][rng.usize(..2)];
            }
            let pushed = Stick::from((seed + tick / 25).wrapping_mul(0x9e37_79b9) as u8);
            let sent = [peers[0].canonical(pushed), peers[1 + seed as usize % 2].canonical(pushed)];
            for (peer, feet) in peers.iter_mut().zip(&mut feet) {
                for who in Player::BOTH {
                    let command = peer.canonical_command(who, sent[who.index()]);
                    feet[who.index()] += (Vec3::from(command.walk_world)
                        + Vec3::from(command.sidestep_world))
                        * 0.05;
                }
                step(peer, *feet, TICK);
            }
            assert!(peers.iter().all(|peer| peer.checksum() == peers[0].checksum()), "seed {seed}");
        }
        assert!(feet.iter().all(|it| *it == feet[0] && *it != apart(3.0)));
    }
}

#[test]
fn a_change_of_lock_is_eased_and_ends_facing_the_new_subject() {
    let figures = Vec::from_iter((0..60).map(|seed| {
        let (rng, hz, near) = (&mut Rng::with_seed(seed), rate(seed), usize::from(seed % 3 == 0));
        let mut places = [Vec3::zeros(); 4];
        places[1..]
            .fill_with(|| ground::direction(between(rng, 0.0, 6.3)) * between(rng, 2.0, 30.0));
        // With ids or without, in turn.
        let subjects = [0, 1, 2, 3].map(|index| match seed % 2 {
            0 => Subject::fighter(places[index]),
            _ => Subject::fighter(places[index]).id(10 + index as u64),
        });
        let (mut operator, mut frames) = (operator(Preset::Duel), Vec::new());
        let (scene, own) = (Scene::new(&subjects), places[near]);
        operator.behind = Player::BOTH[near];
        for _ in 0..6 {
            // One who is not there, or is its own fighter, is as nobody.
            let far = rng.usize(..6);
            operator.lock =
                if far == 5 { Lock::Nobody } else { Lock::Subject(far as u64 + 10 * (seed % 2)) };
            frames.extend(
                (0..3 * hz as u32).map(|_| step_in(&mut operator, &scene, [own; 2], 1.0 / hz)),
            );
            let view = frames[frames.len() - 1].view;
            assert!((view.eye - own).norm() < 6.0, "seed {seed}");
            let up = operator.command(Player::BOTH[near], Stick::new(0, 1));
            let up = (Vec3::from(up.walk_world) + Vec3::from(up.sidestep_world)).normalize();
            if let Some(&far) = places.get(far).filter(|_| far != near) {
                let is_ahead = (far - own).normalize().dot(&view.forward()) > 0.6;
                assert!((far - own).normalize().dot(&up) > 0.92, "seed {seed}");
                assert!(is_ahead && room(&view, far, 1.0) > 0.0, "seed {seed}");
            }
        }
        assert!(cuts(&frames) == 0 && frames.iter().all(Frame::shows_both), "seed {seed}");
        let furthest = largest(frames.iter().map(|frame| (frame.view.eye - own).norm()));
        [largest(yaw_accelerations(&frames, hz)), worst_jolt(&frames, hz), furthest]
    }));
    assert_under("deg/s²", largest(figures.iter().map(|it| it[0])), 6000.0);
    assert_under("jolt", largest(figures.iter().map(|it| it[1])), 50.0);
    assert_under("metres from its fighter", largest(figures.iter().map(|it| it[2])), 10.0);
}

#[test]
fn it_goes_round_to_the_other_player_with_both_in_the_picture() {
    for (hz, gap) in RATES.into_iter().zip([0.8, 2.0, 5.0, 12.0, 30.0]) {
        let mut operator = operator(Preset::Duel);
        let frames = run(&mut operator, hz, 7.0, |operator, t| {
            operator.behind = Player::BOTH[usize::from(t > 0.2)];
            apart(gap)
        });
        assert!(cuts(&frames) == 0 && frames.iter().all(Frame::shows_both), "{gap} m");
        assert!(frames[frames.len() - 1].view.eye.x > 0.5 * gap + 1.5, "{gap} m");
        assert_under("jolt", worst_jolt(&frames, hz), 50.0);
    }
}

#[test]
fn with_no_lock_the_stick_goes_the_way_that_the_camera_looks() {
    let mut operator = operator(Preset::Duel);
    operator.lock = Lock::Nobody;
    for eighth in 0..16 {
        operator.orbit.hold(0.4 * eighth as f32, 0.0);
        let view = run(&mut operator, 60.0, 1.0, |_, _| apart(4.0))[60].view;
        let command = operator.command(Player::One, Stick::new(0, 1));
        let way = (Vec3::from(command.walk_world) + Vec3::from(command.sidestep_world)).normalize();
        assert!(way.dot(&ground::flatten(view.forward()).normalize()) > 0.92, "{eighth}");
    }
}
