//! What a shot takes from its cast: points, sizes, places and sides.

use rig_fight::{
    CameraConfig, CameraStep, Cast, EndSide, FightAxis, FightCamera, Player, PointName, Scene,
    ShotFault, ShotKey, ShotLibrary, ShotPoint, Side, Subject, rig_math::Vec3,
};

use crate::{shots::*, track::*};

/// A camera that has begun the shot called `name`.
fn begun(library: &ShotLibrary, name: &str, cast: impl Into<Cast>) -> FightCamera {
    let mut camera = FightCamera::new();
    assert!(camera.play_shot(library, library.find(name).unwrap(), cast));
    camera
}

fn step(camera: &mut FightCamera, scene: Scene<'_>) -> CameraStep {
    camera.step(&CameraConfig::default(), &scene, TICK)
}

fn on(point: &str, time_s: f32, between: f32) -> ShotKey {
    ShotKey::at(time_s).on_point(between, PointName::new(point).unwrap()).orbit(30.0, 0.0, 3.0)
}

#[test]
fn a_focus_follows_the_attackers_fist_and_then_the_defenders_face() {
    let mut shot = fixed("a", 0.0, 0.0);
    shot.keys = vec![on("fist", 0.0, 0.0), on("fist", 0.5, 0.0), on("face", 1.0, 1.0)];
    (shot.smooth, shot.hold) = (true, true);
    let ((library, _), subjects) = (library([shot]), apart(2.0).map(Subject::fighter));
    let mut camera = begun(&library, "a", Player::Two);
    for tick in 0..90_u8 {
        let t = f32::from(tick) * TICK;
        let (fist, face) = (at(0.7 - t, 1.2 + t, 0.1), at(-1.0, 1.6, t));
        let points = [
            ShotPoint::new(0, "face", face),
            ShotPoint::new(1, "fist", fist),
            ShotPoint::new(2, "fist", [9.0; 3]),
        ];
        let report = step(&mut camera, Scene::new(&subjects).points(&points).shots(&library));
        assert_eq!(report.shot_fault, None);
        let off_centre = |point| camera.view(1.0).project(point).unwrap().xy().norm();
        assert!(tick > 30 || off_centre(fist) < 1e-4);
        assert!(tick < 60 || off_centre(face) < 1e-4);
    }
}

#[test]
fn a_point_that_is_missing_or_not_finite_is_reported_and_the_middle_stands_in() {
    let mut shot = fixed("a", 0.0, 0.0);
    shot.keys = vec![on("fist", 0.0, 0.0)];
    let ((library, _), subjects) = (library([shot]), apart(2.0).map(Subject::fighter));
    for point in [ShotPoint::new(1, "fist", [0.0; 3]), ShotPoint::new(0, "fist", [f32::NAN; 3])] {
        let mut camera = begun(&library, "a", Player::One);
        let report = step(&mut camera, Scene::new(&subjects).shots(&library).points(&[point]));
        assert_eq!(report.shot_fault, Some(ShotFault::NoSuchPoint));
        assert_eq!(camera.focus_world(1.0), [-1.0, 0.9, 0.0]);
    }
}

#[test]
fn a_fist_that_starts_beyond_the_defender_keeps_the_attackers_side() {
    let mut by_point = fixed("by point", 0.0, 0.0);
    by_point.keys = vec![on("fist", 0.0, 0.0)];
    let (library, _) = library([by_point, fixed("by subject", 30.0, 0.0)]);
    for (attacker, sign) in [(Player::One, 1.0), (Player::Two, -1.0)] {
        let ([p1, p2], fist) = (apart(1.0), at(0.8 * sign, 1.3, 0.0));
        let (axis, points) =
            (FightAxis::between(p1, p2), [ShotPoint::new(attacker.index(), "fist", fist)]);
        let as_subject = Cast::new(2, attacker.opponent().index());
        for (name, cast, third) in [
            ("by point", attacker.into(), Subject::sphere(fist, 0.1)),
            ("by subject", as_subject, Subject::sphere(fist, 0.1)),
            ("by subject", as_subject, Subject::fighter(fist).weight(0.0)),
        ] {
            let subjects = [Subject::fighter(p1), Subject::fighter(p2), third];
            let mut camera = begun(&library, name, cast);
            step(&mut camera, Scene::new(&subjects).along(&axis).shots(&library).points(&points));
            assert!((camera.view(1.0).eye.x - (fist.x + 1.5 * sign)).abs() < 1e-4, "{name}");
        }
    }
}

/// Where player one's face is in the picture, at each tick of the shot's first 0.7 s.
fn face_in(library: &ShotLibrary, name: &str, heights: [f32; 2]) -> Vec<Vec3> {
    let feet = apart(2.0);
    let subjects = [0, 1].map(|who| Subject::capsule(feet[who], heights[who], heights[who] / 6.0));
    let mut camera = begun(library, name, Player::One);
    let mut tick = |_| {
        step(&mut camera, Scene::new(&subjects).shots(library));
        camera.view(1.0).project(feet[0] + Vec3::y() * 0.92 * heights[0]).unwrap()
    };
    (0..42).map(&mut tick).collect()
}

#[test]
fn a_giant_or_a_child_has_their_face_where_anyone_does_in_a_super() {
    let library = ShotLibrary::standard();
    let usual = face_in(&library, "super", [1.8; 2]);
    for height in [3.2, 1.1] {
        for (face, usual) in face_in(&library, "super", [height, 1.8]).iter().zip(&usual) {
            assert!(face.xy().amax() < 0.9 && (face.xy() - usual.xy()).norm() < 1e-3);
        }
    }
}

#[test]
fn a_shot_of_both_fighters_has_room_for_the_larger() {
    for heights in [[3.2, 1.1], [1.1, 3.2]] {
        let faces = face_in(&ShotLibrary::standard(), "throw", heights);
        assert!(faces.iter().all(|face| face.xy().amax() < 1.0));
    }
}

#[test]
fn a_fighter_who_lies_down_or_crouches_does_not_shrink_a_shot() {
    let mut shot = fixed("a", 0.0, 1.0);
    shot.cast_height_m = 0.9;
    let (library, _) = library([shot]);
    let mut camera = begun(&library, "a", Player::One);
    let lying = Subject::between([-1.6, 0.3, 0.0], [-0.4, 0.3, 0.0], 0.3);
    for attacker in [lying, Subject::capsule([-1.0, 0.0, 0.0], 1.0, 0.3)] {
        step(
            &mut camera,
            Scene::new(&[attacker, Subject::fighter([1.0, 0.0, 0.0])]).shots(&library),
        );
        assert!((camera.view(1.0).eye - at(-1.0, 2.0, 6.0)).norm() < 1e-4);
    }
}

#[test]
fn root_motion_does_not_drag_a_fixed_shot_and_a_warp_takes_it_along() {
    let mut shot = fixed("a", 0.0, 2.0);
    shot.fixed = true;
    let (library, ids) = library([shot]);
    let mut rig = playing(&library, &ids, Player::One);
    let lunge = |t: f32| apart(2.0).map(|feet| feet + at(3.0 * t, t, 0.0));
    for frame in rig.run(60.0, 1.0, lunge) {
        assert!((frame.view.eye - at(-1.0, 1.0, 3.0)).norm() < 1e-5);
    }
    let shift = at(100.0, 0.0, 50.0);
    rig.camera.warp(shift);
    rig.axis.warp(shift);
    let frame = rig.step(lunge(1.0).map(|feet| feet + shift), TICK);
    assert!(!frame.step.cut && (frame.view.eye - at(99.0, 1.0, 53.0)).norm() < 1e-4);
}

/// Three seconds of a throw that takes a second, in which the fighters may trade places. The game
/// forces the shot's side at the tick `forced`.
fn throw(end_side: EndSide, attacker: Player, trades: bool, forced: u8) -> Vec<Frame> {
    let mut shot = fixed("a", 60.0, 1.0);
    (shot.blend_in_s, shot.blend_out_s, shot.end_side) = (0.2, 0.8, end_side);
    let (library, ids) = library([shot]);
    let mut rig = playing(&library, &ids, attacker);
    let side = end_side.side(rig.axis.side(attacker)).unwrap();
    let mut tick = |tick: u8| {
        if tick == forced {
            rig.axis.force_side(attacker, side);
        }
        let traded = if trades { (f32::from(tick) / 50.0).min(1.0) } else { 0.0 };
        rig.step(apart(2.0 - 4.0 * traded), TICK)
    };
    (0..180).map(&mut tick).collect()
}

#[test]
fn a_shot_blends_out_to_its_end_side_with_no_cut_whenever_the_game_forces_it() {
    for (end_side, attacker, p1_side) in [
        (EndSide::Same, Player::One, Side::Left),
        (EndSide::Same, Player::Two, Side::Left),
        (EndSide::Swapped, Player::One, Side::Right),
        (EndSide::Left, Player::Two, Side::Right),
        (EndSide::Right, Player::Two, Side::Left),
    ] {
        for (trades, forced) in [(false, 5), (false, 60), (true, 55), (true, 80), (false, 105)] {
            let frames = throw(end_side, attacker, trades, forced);
            let case = format!("{end_side:?} by {attacker:?}, {trades}, at {forced}");
            assert_eq!(cuts(&frames), 0, "{case}");
            assert!(frames.windows(2).all(|f| gap(&f[0].view, &f[1].view).1 < 8.0), "{case}");
            assert_eq!([frames[179].side, frames[179].side_on_screen()], [p1_side; 2], "{case}");
        }
    }
}

#[test]
fn an_end_side_that_the_game_never_forces_is_undone_by_one_cut() {
    let frames = throw(EndSide::Swapped, Player::One, false, u8::MAX);
    assert_eq!(frames[105].side_on_screen(), Side::Right);
    assert!(cuts(&frames) == 1 && frames[179].shows_true_sides());
}
