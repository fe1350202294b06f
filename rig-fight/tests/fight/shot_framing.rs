//! Keys that frame their cast.

use fastrand::Rng;
use rig_fight::{
    Framed, Operator, Player, Preset, Scene, Shot, ShotKey, ShotLibrary, Subject, View,
    rig_math::{Vec3, ground, scalar},
};

use crate::{driven::*, fights::*, track::*, worlds::World};

/// The least share of the picture that holds a fighter of this size.
fn filled(view: &View, feet: Vec3, size: f32) -> f32 {
    let fits = |share: f32| {
        [0.3, 1.5]
            .iter()
            .all(|up| ball_room(view, feet + Vec3::y() * (up * size), 0.3 * size, share) >= 0.0)
    };
    (1..300).map(|step| step as f32 / 100.0).find(|&share| fits(share)).unwrap_or(f32::MAX)
}

#[test]
fn a_key_fills_the_picture_with_whom_it_frames_whatever_their_size_gap_and_screen() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (framed, fill) = (Framed::ALL[1 + seed as usize % 3], between(rng, 0.4, 0.9));
        let key =
            ShotKey::at(1.0).orbit(between(rng, -180.0, 180.0), between(rng, -15.0, 70.0), 4.0);
        let key =
            key.lens(between(rng, 20.0, 70.0), between(rng, -15.0, 15.0)).framing(framed, fill);
        let mut shot = Shot::new("a", [key]);
        shot.blend_in_s = 0.0;
        let (mut operator, attacker) = (operator(Preset::Close3d), Player::BOTH[rng.usize(..2)]);
        operator.setup.shots = ShotLibrary::with_standard([shot]).unwrap();
        operator.play_shot("a", attacker).unwrap();

        let (feet, sizes) =
            (apart(between(rng, 0.6, 20.0)), [(); 2].map(|()| between(rng, 0.4, 3.0)));
        let subjects =
            [0, 1].map(|who| Subject::capsule(feet[who], 1.8 * sizes[who], 0.3 * sizes[who]));
        let scene = Scene::new(&subjects).aspect(between(rng, 0.5, 3.5));
        let view = step_in(&mut operator, &scene, feet, TICK).view;
        let cast = [(attacker, Framed::Defender), (attacker.opponent(), Framed::Attacker)];
        let cast = cast.iter().filter(|it| it.1 != framed).map(|it| it.0.index());
        let most = largest(cast.map(|who| filled(&view, feet[who], sizes[who])));
        assert!(
            (0.85 * fill..=0.97).contains(&most) && most < 1.1 * fill + 0.01,
            "seed {seed}: {most} for {fill}"
        );
        assert!(view.eye.y > 0.0, "seed {seed}");
        let drawn = operator.key_space(&scene, &key).unwrap().view(&key);
        assert!(gap(&drawn, &view).0 < 0.3, "seed {seed}");
    }
}

#[test]
fn a_throw_keeps_both_in_the_picture_from_its_blend_in_to_its_blend_out() {
    let library = ShotLibrary::standard();
    let throws =
        Vec::from_iter(library.iter().filter(|it| it.1.cue == "throw").map(|it| &it.1.name));
    let jolts = (0..240).map(|seed| {
        let (rng, hz) = (&mut Rng::with_seed(seed), rate(seed));
        let mut operator =
            operator([Preset::Close3d, Preset::Duel, Preset::Locked2d][seed as usize % 3]);
        let (attacker, aspect) = (rng.usize(..2), [WIDE, 4.0 / 3.0, 9.0 / 16.0][rng.usize(..3)]);
        let way = ground::direction(1.57 + between(rng, -0.2, 0.2)) * between(rng, -8.0, 8.0);
        let (height, seconds) = (between(rng, 0.5, 4.0), between(rng, 0.7, 1.2));
        let frames = Vec::from_iter((0..(2.5 * hz) as u32).map(|tick| {
            if tick == 3 {
                operator
                    .play_shot(throws[seed as usize / 3 % throws.len()], Player::BOTH[attacker])
                    .unwrap();
            }
            let (flown, mut feet) =
                (scalar::clamp((tick as f32 / hz - 0.3) / seconds, 0.0, 1.0), apart(0.9));
            feet[1 - attacker] += way * flown + Vec3::y() * arc(height, flown);
            step_in(
                &mut operator,
                &Scene::new(&feet.map(Subject::fighter)).aspect(aspect),
                feet,
                1.0 / hz,
            )
        }));
        assert!(cuts(&frames) == 0 && frames.iter().all(Frame::shows_both), "seed {seed}");
        assert!(frames.iter().all(|frame| frame.view.eye.y > 0.1), "seed {seed}");
        worst_jolt(&frames, hz)
    });
    assert_under("jolt", largest(jolts), 70.0);
}

#[test]
fn on_a_solid_stage_a_throw_keeps_both_as_well_as_following_does() {
    let figures = Vec::from_iter((0..240).map(|seed| {
        let (rng, hz) = (&mut Rng::with_seed(seed), rate(seed));
        let z = between(rng, 1.0, 7.0);
        let world = World {
            walls: vec![[-9.0, -9.0], [9.0, -9.0], [9.0, z], [-9.0, z]],
            ..World::default()
        };
        let way = ground::direction(between(rng, 0.0, 6.3)) * between(rng, 2.0, 5.0);
        let [thrown, plain] = [true, false].map(|has_shot| {
            let mut operator = operator(Preset::Close3d);
            (operator.setup.stage, operator.seed) = (world.layout(false).unwrap(), seed as u32);
            run(&mut operator, hz, 2.0, |operator, t| {
                if has_shot && t == 0.0 {
                    let by_name = |operator: &mut Operator| {
                        operator.play_shot("throw", Player::One).map(drop)
                    };
                    if seed % 3 == 0 {
                        by_name(operator)
                    } else {
                        operator.cue("throw", Player::One)
                    }
                    .unwrap();
                }
                let (flown, [own, other]) = (scalar::clamp((t - 0.2) / 0.8, 0.0, 1.0), apart(0.9));
                [
                    own,
                    world.keep_out(
                        other + way * flown - Vec3::z() * (way.z * flown - z + 0.4).max(0.0),
                    ) + Vec3::y() * arc(1.5, flown),
                ]
            })
        });
        let is_kept =
            |(thrown, plain): (&Frame, &Frame)| thrown.shows_both() || !plain.shows_both();
        assert!(thrown.iter().zip(&plain).all(is_kept) && cuts(&thrown) <= 1, "seed {seed}");
        let turns = unbroken(&thrown).map(|f| gap(&f[0].view, &f[1].view).1 * hz);
        (largest(turns), cuts(&thrown))
    }));
    assert_under("deg/s", largest(figures.iter().map(|it| it.0)), 650.0);
    assert_under(
        "% that cut away",
        figures.iter().map(|it| it.1).sum::<usize>() as f32 / 2.4,
        40.0,
    );
}
