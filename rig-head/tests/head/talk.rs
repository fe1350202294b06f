//! Conversation: modes, nods and shakes.

use rig_head::{Mode, Target};
use rig_math::Vec3;

use crate::natural::{blinks, point};
use crate::people::person;
use crate::support::*;

#[test]
fn each_mode_has_peoples_eye_contact_looks_away_and_blinks() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (mode, contact, away_s, blinks_per_min) in [
        (None, 1.0, 0.0, 17.0),
        (Some(Mode::Idle), 0.5, 2.5, 17.0),
        (Some(Mode::Listening), 0.75, 1.1, 26.0),
        (Some(Mode::Speaking), 0.41, 2.0, 26.0),
        (Some(Mode::Thinking), 0.25, 3.5, 26.0),
    ] {
        for (seed, hz) in [(1, 30.0), (2, 60.0), (3, 30.0)] {
            let mut actor = if seed == 3 { Actor::natural(seed) } else { person(seed) };
            let partner = point(spread(&mut rng, 40.0), spread(&mut rng, 10.0));
            actor.head.as_mut().unwrap().set_mode(mode);
            let track = actor.run(hz, 300.0, |_| Target::point(partner));
            let is_on = |seen: &Seen| seen.sight_miss(partner) < 7.0;
            let off_s = track.iter().filter(|seen| !is_on(seen)).count() as f32 / hz;
            let aways =
                track.chunk_by(|a, b| is_on(a) == is_on(b)).filter(|it| !is_on(&it[0])).count();
            let found =
                [1.0 - off_s / 300.0, off_s / aways.max(1) as f32, blinks(&track) as f32 / 5.0];
            for (found, wanted) in found.into_iter().zip([contact, away_s, blinks_per_min]) {
                assert!(
                    (found - wanted).abs() <= 0.15 * wanted,
                    "{mode:?} {seed}: {found} for {wanted}"
                );
            }
            assert!(track.iter().all(|seen| seen.sight_miss(partner) < 26.0));
        }
    }
}

#[test]
fn one_who_starts_to_think_looks_away_and_one_who_listens_looks_back() {
    for seed in 0..20 {
        let (mut actor, partner) = (person(seed), point(10.0, 0.0));
        for (mode, is_away) in
            [(Some(Mode::Thinking), true), (Some(Mode::Listening), false), (None, false)]
        {
            let seen = (0..20).map(|_| {
                actor.head.as_mut().unwrap().set_mode(mode);
                actor.step(Target::point(partner), DT)
            });
            let seen = seen.last().unwrap();
            assert_eq!((seen.sight_miss(partner) > 12.0, seen.reached), (is_away, !is_away));
        }
    }
}

#[test]
fn a_nod_and_a_shake_play_over_the_aim_and_the_clip_and_leave_nothing() {
    let mut rng = fastrand::Rng::with_seed(2);
    for seed in 0..40 {
        let (is_nod, to) = (rng.bool(), point(spread(&mut rng, 50.0), spread(&mut rng, 15.0)));
        let target = if seed % 4 == 0 { Target::NONE } else { Target::point(to) };
        let (mut plain, mut told) = (person(seed), person(seed));
        let mut offs = Vec::new();
        for frame in 0..180 {
            // The second comes while the first plays.
            if frame == 10 || frame == 30 {
                let head = told.head.as_mut().unwrap();
                if is_nod { head.nod() } else { head.shake() }
            }
            let [without, with] = [&mut plain, &mut told].map(|actor| {
                actor.walk(0.3 * frame as f32 * DT);
                actor.step(target, DT)
            });
            assert!(target == Target::NONE || with.sight_miss(to) < without.sight_miss(to) + 4.0);
            assert!(frame < 160 || with.pose == without.pose, "{seed}");
            let ((yaw, pitch), (own_yaw, own_pitch)) = (angles(with.gaze), angles(without.gaze));
            offs.push(Vec3::new(yaw - own_yaw, pitch - own_pitch, 0.0));
        }
        let (along, across) = if is_nod { (1, 0) } else { (0, 1) };
        let reach = |axis: usize| offs.iter().map(|off| off[axis].abs()).fold(0.0, f32::max);
        assert!((8.0..14.0).contains(&reach(along)) && reach(across) < 3.0, "{seed}");
        let swings = offs.chunk_by(|a, b| (a[along] < -4.0) == (b[along] < -4.0)).count() / 2;
        assert!(
            swings == 4 && offs.windows(2).all(|it| (it[1] - it[0]).norm() < 2.5),
            "{seed}: {swings}"
        );
    }
}

#[test]
fn a_gesture_shows_at_the_necks_limits_and_stays_within_them() {
    for (is_nod, way) in [(true, toward(0.0, -75.0)), (false, toward(100.0, 0.0))] {
        let mut actor = person(1);
        actor.step(Target::direction(way), DT);
        let head = actor.head.as_mut().unwrap();
        if is_nod {
            head.nod()
        } else {
            head.shake()
        }
        let track = actor.run(60.0, 1.0, |_| Target::direction(way));
        assert!(track.iter().any(|seen| degrees_between(seen.gaze, track[0].gaze) > 8.0));
        track.iter().for_each(|seen| assert_inside_limits(seen.gaze));
    }
}

#[test]
fn short_turns_at_speaking_have_eye_contact_too() {
    let (mut actor, partner, mut contact) = (person(2), point(0.0, 0.0), 0);
    for turn in 0..300 {
        actor.head.as_mut().unwrap().set_mode(Some([Mode::Speaking, Mode::Listening][turn % 2]));
        let track = actor.run(30.0, 1.5, |_| Target::point(partner));
        contact +=
            track.iter().filter(|seen| turn % 2 == 0 && seen.sight_miss(partner) < 7.0).count();
    }
    assert!((0.3..0.5).contains(&(contact as f32 / (150.0 * 46.0))), "{contact}");
}
