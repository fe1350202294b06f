//! No step of any core allocates. This is a binary of its own, because it replaces the allocator.

use std::{hint::black_box, sync::Arc};

use rig_anim::{
    Channel, Clip, Interpolation, Joint, JointMask, Skeleton, Spring, SpringStep, Tween, TweenStack,
};
use rig_fight::{
    AxisConfig, CameraConfig, FightAxis, FightCamera, Player, Scene, ShotLibrary, Stage, StagePlan,
    Subject, ViewSmoother,
};
use rig_head::{
    Attention, Chain, Crowd, Head, HeadConfig, HeadRig, HeadTracker, Interest, Preset, Target,
};
use rig_head::{Expression, HeadDriver, Interests, Mode, Morph, PuppetRig, Troupe};
use rig_math::{Mat4, Orbit, Quat, Transform, Vec3, ground, rotation};

const DT: f32 = 1.0 / 60.0;

/// How often ten seconds of `frame` allocate, the first frame included. One frame has a bad `dt`.
fn allocations(mut frame: impl FnMut(u16, f32, f32)) -> u64 {
    let run = || {
        (0..600).for_each(|tick| {
            frame(tick, f32::from(tick) * DT, if tick == 77 { f32::NAN } else { DT })
        })
    };
    allocation_counter::measure(run).count_total
}

fn skeleton() -> Skeleton {
    let names = ["hips", "spine", "neck", "head", "left_eye"].into_iter().enumerate();
    let rest = Transform::from_translation([0.0, 0.3, 0.01]);
    Skeleton::new(names.map(|(index, name)| Joint::new(name, index.checked_sub(1), rest))).unwrap()
}

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(allocations(|tick, _, _| drop(black_box(Box::new(tick)))), 600);
}

#[test]
fn tweens_springs_and_clips_do_not_allocate() {
    let skeleton = skeleton();
    let keys = [0.0, 0.5].map(|yaw| rotation::to_xyzw(rotation::from_yaw(yaw)));
    let clip = Clip::new(
        "turn",
        vec![Channel::rotation(1, Interpolation::Linear, vec![0.0, 1.0], keys).unwrap()],
    );
    let (mut pose, rest, mask) =
        (skeleton.rest_pose(), skeleton.rest_pose(), JointMask::from_iter([2]));
    let mut matrices = Vec::with_capacity(skeleton.len());
    let mut tween = Tween::new(Quat::identity(), rotation::from_yaw(2.0), 9.0);
    let (mut stack, mut spring) =
        (TweenStack::<f32, 8>::new(0.0, 1.0), Spring::at_rest(Vec3::zeros()));
    let count = allocations(|_, time, dt| {
        stack.push(time);
        stack.advance(dt);
        spring.step(
            &SpringStep::from_half_life(0.1, dt),
            tween.advance(dt) * Vec3::z() * stack.value(),
        );
        pose.reset(&skeleton);
        clip.sample_masked(time, &mask, &mut pose);
        pose.blend(&rest, 0.3);
        pose.world_matrices(&skeleton, Mat4::identity(), &mut matrices);
        black_box((&spring, &matrices));
    });
    assert_eq!(count, 0);
}

#[test]
fn the_axis_and_both_cameras_do_not_allocate() {
    let (mut axis, mut camera, mut classic) =
        (FightAxis::new(), FightCamera::new(), rig_fight::classic::Camera::new());
    let mut plan = StagePlan::default();
    (plan.walls, plan.pillars) =
        (vec![[-9.0, -5.0], [9.0, -5.0], [0.0, 7.0]], vec![[2.0, 2.0, 0.5]]);
    let (layout, mut smoother) = (plan.validate().unwrap(), ViewSmoother::new());
    let (shots, stages) = (ShotLibrary::standard(), [Stage::ring([0.0; 3], 9.0), layout.stage()]);
    let count = allocations(|tick, time, dt| {
        let (p1, p2) = (ground::direction(time) * (4.0 - time), Vec3::zeros());
        if tick % 150 == 40 {
            camera.add_trauma(0.6);
            camera.add_impulse([0.05, 0.0, 0.0]);
            camera.play_shot(&shots, shots.iter().next().unwrap().0, Player::One);
        }
        axis.step(&AxisConfig::default(), p1, p2);
        let subjects = [p1, p2, Vec3::x()].map(Subject::fighter);
        let (subjects, stage) =
            (&subjects[..2 + usize::from(tick / 100 % 2)], &stages[usize::from(tick / 300)]);
        let scene = Scene::new(subjects).along(&axis).stage(stage).shots(&shots);
        camera.step(&CameraConfig::default(), &scene, dt);
        black_box(smoother.step(&CameraConfig::default(), &camera, dt));
        classic.step(&Default::default(), p1, p2, dt);
        black_box((axis.checksum(), camera.view(0.5), classic.view(0.5)));
    });
    assert_eq!(count, 0);
}

#[test]
fn nor_do_duels_broadcasts_and_cues() {
    let (mut operator, mut plan) = (rig_fight::Operator::default(), StagePlan::default());
    plan.walls = vec![[-9.0, -5.0], [9.0, -5.0], [0.0, 7.0]];
    (operator.setup.stage, operator.setup.shots) =
        (plan.validate().unwrap(), ShotLibrary::standard());
    let count = allocations(|tick, time, dt| {
        let preset =
            if tick < 200 { rig_fight::Preset::Duel } else { rig_fight::Preset::Broadcast };
        operator.setup.config = preset.camera().validate().unwrap();
        operator.orbit.turn(0.01, 0.0);
        if tick == 40 {
            operator.cue("throw", Player::One).unwrap();
        }
        let subjects =
            [ground::direction(time) * (4.0 - time), Vec3::zeros()].map(Subject::fighter);
        black_box(operator.step(&Scene::new(&subjects), Default::default(), dt));
    });
    assert_eq!(count, 0);
}

#[test]
fn heads_and_crowds_do_not_allocate() {
    const HEADS: usize = 19;
    let skeleton = skeleton();
    let (rig, config, mut pose) =
        (HeadRig::detect(&skeleton).unwrap(), HeadConfig::default(), skeleton.rest_pose());
    let (mut poses, mut rotations) =
        (pose.repeat(HEADS), vec![Quat::identity(); HEADS * rig.turned().len()]);
    poses[1].scale = Vec3::new(-1.0, 1.2, 1.0);
    let (mut trackers, bodies) = ([HeadTracker::new(); HEADS], [Transform::IDENTITY; HEADS]);
    let (mut single, mut classic) = (HeadTracker::new(), rig_head::classic::Tracker::new());
    let (natural, mut heads, mut attention) =
        (Preset::Natural.config(), [Head::new(1); HEADS], Attention::new(1));
    let count = allocations(|_, time, dt| {
        let (body, orbit) = (bodies[0], Orbit::new(time, 1.2, 4.0));
        let camera = Target::camera(orbit.position([0.0; 3]), -orbit.position([0.0; 3]));
        rig.reset(&mut pose);
        black_box(classic.step(&Default::default(), &rig, &pose, body, orbit, dt));
        black_box(single.step_chain(&config, &rig, Chain::new(pose[0], &pose[1..]), camera, dt));
        let turn = single.step(&config, &rig, &pose, body, camera, dt);
        turn.write_to(&mut pose);
        black_box((turn.eye(), turn.gaze(), turn.head_rotation()));
        Crowd::new(&rig, &mut trackers, &bodies, &poses, &[camera], &mut rotations)
            .unwrap()
            .step(&config, dt);
        let target = [attention.step(&natural, &rig, body, &[Interest::new(1, camera)], dt)];
        Crowd::of_heads(&rig, &mut heads, &bodies, &poses, &target, &mut rotations)
            .unwrap()
            .step(&natural, dt);
        black_box(heads[0].face(&natural).morph_weights(&rig).count());
    });
    assert_eq!(count, 0);
}

#[test]
fn drivers_do_not_allocate_once_their_room_has_grown() {
    let (skeleton, blink) = (skeleton(), Morph::new(Expression::Blink, 0, 0));
    let rig = HeadRig::detect(&skeleton).unwrap().to_builder().morph(blink).build().unwrap();
    let (rig, mut pose) = (Arc::new(PuppetRig::new(&rig).unwrap()), skeleton.rest_pose());
    let mut drivers: Vec<_> = (0..19).map(|seed| HeadDriver::new(rig.clone(), seed)).collect();
    let (mut troupe, mut interests) = (Troupe::default(), Interests::default());
    let mut state = drivers[0].state();
    let mut frame = |tick: u16, time: f32, dt| {
        interests.set((0..).zip(&drivers).map(|(id, driver)| Interest::new(id, driver.into())));
        for (place, driver) in (0u8..).zip(&mut drivers) {
            driver
                .set_body(Transform::from_translation(ground::direction(time) * f32::from(place)));
            driver.read_pose(&pose);
            driver.read_weights([0.1]);
            driver.look_among(&interests);
            driver.set_mode(Mode::ALL.get(usize::from(tick / 100)).copied());
            driver.nod();
        }
        troupe.drive(&mut drivers, |driver| driver, dt);
        let driver = &mut drivers[0];
        driver.save(&mut state);
        driver.glance(Target::point([1.0; 3]), 0.1);
        black_box(driver.step(dt));
        driver.write_pose(&mut pose);
        driver.restore(&state);
    };
    frame(0, 0.0, 0.0);
    assert_eq!(allocations(frame), 0);
}
