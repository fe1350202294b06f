//! A change of preset or of settings in play.

use fastrand::Rng;
use rig_fight::{CameraSettings, Preset, rig_math::settings::Tunable};

use crate::{driven::*, fights::*, track::*};

fn pairs() -> impl Iterator<Item = (u64, [Preset; 2])> {
    let all = Preset::ALL.iter().flat_map(|&from| Preset::ALL.iter().map(move |&to| [from, to]));
    (0..).zip(all.filter(|[from, to]| from != to).cycle().take(120))
}

#[test]
fn every_preset_blends_into_every_other_with_both_in_the_picture() {
    let figures = Vec::from_iter(pairs().map(|(seed, [from, to])| {
        let (rng, hz) = (&mut Rng::with_seed(seed), rate(seed));
        // They go round, so that a lock has any angle to take the axis back by.
        let (radius, turn) = (between(rng, 1.0, 9.0), between(rng, -3.2, 3.2));
        let place = |t: f32| circling(radius, turn * rig_fight::rig_math::scalar::smoothstep(t));
        let is_locked = |preset: Preset| preset.axis().locked;
        let mut operator = operator(from);
        let mut frames = run(&mut operator, hz, 1.5, |_, t| place(t)).split_off(hz as usize + 9);
        take_on(&mut operator, to);
        frames.extend(run(
            &mut operator,
            hz,
            if to == Preset::Broadcast { 1.0 } else { 4.0 },
            |_, _| place(1.0),
        ));
        assert!(
            cuts(&frames) == 0 && frames.iter().all(Frame::shows_both),
            "{from:?} to {to:?}, seed {seed}"
        );
        let last = &frames[frames.len() - 1];
        assert!(
            matches!(to, Preset::Duel | Preset::Broadcast)
                || is_locked(to)
                || last.shows_true_sides(),
            "seed {seed}"
        );
        [peak_angular_acceleration(&frames, hz), worst_jolt(&frames, hz)]
    }));
    assert_under("deg/s²", largest(figures.iter().map(|it| it[0])), 6000.0);
    assert_under("jolt", largest(figures.iter().map(|it| it[1])), 30.0);
}

#[test]
fn a_blend_ends_at_the_new_presets_own_view_even_in_a_pause() {
    for (_, [from, to]) in pairs().take(30).filter(|it| it.1[1] != Preset::Broadcast) {
        let subjects = apart(2.0).map(rig_fight::Subject::fighter);
        let scene = rig_fight::Scene::new(&subjects).time_scale(0.0);
        let (mut blended, mut own) = (operator(from), operator(to));
        step_in(&mut blended, &scene, apart(2.0), TICK);
        take_on(&mut blended, to);
        let frames =
            Vec::from_iter((0..300).map(|_| step_in(&mut blended, &scene, apart(2.0), TICK)));
        let (metres, degrees) = gap(&frames[299].view, &step(&mut own, apart(2.0), TICK).view);
        assert!(metres < 0.7 && degrees < 0.01, "{from:?} to {to:?}: {metres} m, {degrees}°");
    }
}

#[test]
fn no_setting_makes_the_picture_jump() {
    let jolts = (0..400).filter_map(|seed| {
        let (rng, mut settings) = (
            &mut Rng::with_seed(seed),
            [Preset::Close3d, Preset::Duel][seed as usize % 2].camera(),
        );
        let (mut operator, feet) = (
            operator([Preset::Close3d, Preset::Duel][seed as usize % 2]),
            apart(between(rng, 1.0, 10.0)),
        );
        let field = &CameraSettings::FIELDS[seed as usize / 2 % CameraSettings::FIELDS.len()];
        let value = field.get(&settings) * between(rng, 0.5, 2.0) + 0.01;
        field.set(&mut settings, value.clamp(field.min, field.max));
        let mut frames = run(&mut operator, 60.0, 0.1, |_, _| feet);
        operator.setup.config = settings.validate().ok()?;
        frames.extend(run(&mut operator, 60.0, 2.0, |_, _| feet));
        assert!(cuts(&frames) == 0 && frames.iter().all(Frame::shows_both), "{}", field.key);
        Some(worst_jolt(&frames, 60.0))
    });
    assert_under("jolt", largest(jolts), 10.0);
}
