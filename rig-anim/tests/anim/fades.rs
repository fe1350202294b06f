use std::f32::consts::TAU;

use rig_anim::Interpolation::Linear;
use rig_anim::{Channel, Clip, Joint, JointMask, Mixer, Pose, Repeat, Skeleton};
use rig_math::{Quat, Transform, Vec3, rotation};

const DT: f32 = 1.0 / 60.0;

fn keyed(duration_s: f32, keys: &[Quat]) -> Clip {
    let times = (0..keys.len()).map(|key| duration_s * key as f32 / (keys.len() - 1) as f32);
    let values = keys.iter().map(|key| key.coords);
    Clip::new("turn", vec![Channel::rotation(0, Linear, times.collect(), values).unwrap()])
}

fn hold(rotation: Quat) -> Clip {
    keyed(1.0, &[rotation; 2])
}

/// One whole turn about `axis`, from `start`.
fn spin(axis: Vec3, start: Quat, duration_s: f32) -> Clip {
    let quarter = |n: f32| rotation::from_axis_angle(axis, n * TAU / 4.0) * start;
    keyed(duration_s, &[0.0, 1.0, 2.0, 3.0, 4.0].map(quarter))
}

fn yaw(degrees: f32) -> Quat {
    rotation::from_yaw(degrees.to_radians())
}

fn any_axis(rng: &mut fastrand::Rng) -> Vec3 {
    Vec3::from_fn(|_, _| rng.f32() - 0.5)
}

fn any_turn(rng: &mut fastrand::Rng, most_degrees: f32) -> Quat {
    rotation::from_axis_angle(any_axis(rng), (rng.f32() * most_degrees).to_radians())
}

fn degrees_between(a: Quat, b: Quat) -> f32 {
    rotation::angle_between(a, b).to_degrees()
}

fn smoothstep(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    3.0 * t * t - 2.0 * t * t * t
}

fn shown(mixer: &Mixer, clips: &[Clip]) -> Quat {
    let skeleton = Skeleton::new([Joint::new("hips", None, Transform::IDENTITY)]).unwrap();
    let mut pose = Pose::default();
    mixer.sample(&skeleton, clips, &JointMask::new(), &mut Pose::default(), &mut pose);
    pose[0].rotation
}

/// Advances by `steps` of `dt`, and gives the largest turn in any of them, in degrees.
fn largest_step(mixer: &mut Mixer, clips: &[Clip], steps: usize, dt: f32) -> f32 {
    let step = |_| {
        let before = shown(mixer, clips);
        mixer.advance(clips, dt);
        degrees_between(before, shown(mixer, clips))
    };
    (0..steps).map(step).fold(0.0, f32::max)
}

/// Starts a clip, and checks that this alone moves nothing.
fn play(mixer: &mut Mixer, clips: &[Clip], clip: usize, repeat: Repeat, fade_s: f32) {
    let before = shown(mixer, clips);
    mixer.play(clip, repeat, fade_s);
    assert!(degrees_between(before, shown(mixer, clips)) < 0.01, "{mixer:?}");
}

#[test]
fn a_spin_fades_out_and_in_by_its_whole_angle_however_often_it_loops() {
    for (lap_s, fade_s) in [(1.0, 0.3), (1.0, 1.0), (0.5, 1.0), (0.15, 0.5), (0.5, 7.0)] {
        // The last clip has no channel, and so leaves the joint at rest.
        let clips = [spin(Vec3::y(), yaw(0.0), lap_s), hold(yaw(20.0)), Clip::new("", vec![])];
        for (from, to) in [(0, 1), (1, 0), (0, 2), (2, 0)] {
            for lead_s in (0..24_u8).map(|n| 0.013 + f32::from(n) * lap_s / 12.0) {
                let angle = |clip: usize, time_s: f32| [360.0 * time_s / lap_s, 20.0, 0.0][clip];
                let gap = |time_s: f32| angle(to, time_s) - angle(from, lead_s + time_s);
                let laps = (gap(0.5 * fade_s) / 360.0).round();
                let mut mixer = Mixer::new();
                mixer.play(from, Repeat::Loop, 0.0);
                mixer.advance(&clips, lead_s);
                play(&mut mixer, &clips, to, Repeat::Loop, fade_s);
                // Exactly half a turn apart in the middle, either way is as short.
                let is_tie = (gap(0.5 * fade_s) - 360.0 * laps).abs() > 179.99;
                let mut misses = [0.0_f32; 3];
                for time_s in (1..=(fade_s / DT) as u16 + 2).map(|tick| f32::from(tick) * DT) {
                    mixer.advance(&clips, DT);
                    for (miss, more) in misses.iter_mut().zip([0.0, -1.0, 1.0]) {
                        let way = gap(time_s) - 360.0 * (laps + more);
                        let blend =
                            angle(from, lead_s + time_s) + smoothstep(time_s / fade_s) * way;
                        *miss = miss.max(degrees_between(shown(&mixer, &clips), yaw(blend)));
                    }
                }
                let ways = if is_tie { &misses[..] } else { &misses[..1] };
                assert!(
                    ways.iter().any(|&miss| miss < 0.05),
                    "{lap_s} {fade_s} {lead_s}: {misses:?}"
                );
            }
        }
    }
}

#[test]
fn a_roll_that_ends_during_the_fade_keeps_to_one_way_round() {
    let clips = [spin(Vec3::x(), yaw(0.0), 0.5), hold(yaw(10.0))];
    for lead in 0..40 {
        let mut mixer = Mixer::new();
        mixer.play(0, Repeat::Once, 0.0);
        mixer.advance(&clips, lead as f32 * DT);
        play(&mut mixer, &clips, 1, Repeat::Loop, 0.5);
        // The roll itself turns 12° a tick, and the fade closes 5% of up to 180° more.
        assert!(largest_step(&mut mixer, &clips, 40, DT) < 21.0, "{lead}");
    }
}

/// The turn, in degrees, that is left of a step of `dt` when it is halved down to 10 µs, keeping
/// the half that turns more. Speed shrinks to nothing that way, and a flip does not.
fn jump(start: Mixer, clips: &[Clip], dt: f32) -> f32 {
    let (mut middle, half) = (start, 0.5 * dt);
    let early = largest_step(&mut middle, clips, 1, half);
    let late = largest_step(&mut { middle }, clips, 1, half);
    if half < 1e-5 {
        return early.max(late);
    }
    jump(if early > late { start } else { middle }, clips, half)
}

#[test]
fn spins_about_any_axes_never_flip_in_any_number_of_layers() {
    let mut rng = fastrand::Rng::with_seed(3);
    for round in 0..60 {
        let clips = [true, true, true, false, false].map(|spins| {
            let start = any_turn(&mut rng, 180.0);
            if spins { spin(any_axis(&mut rng), start, 0.4 + rng.f32()) } else { hold(start) }
        });
        let (mut mixer, most_ticks) = (Mixer::new(), [4, 20, 60][round % 3]);
        for started in 1..=16 {
            let repeat = [Repeat::Once, Repeat::Loop, Repeat::PingPong][rng.usize(..3)];
            play(&mut mixer, &clips, rng.usize(..6), repeat, 0.3 + rng.f32());
            for _ in 0..if started < 16 { rng.usize(..most_ticks) } else { 80 } {
                let degrees = jump(mixer, &clips, DT);
                assert!(degrees < 0.1, "round {round}: {degrees}°");
                mixer.advance(&clips, DT);
            }
        }
    }
}

#[test]
fn clips_that_stay_near_each_other_blend_along_the_shortest_arcs() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..100 {
        let clips = [(); 4].map(|()| keyed(0.7, &[(); 4].map(|()| any_turn(&mut rng, 25.0))));
        let mut mixer = Mixer::new();
        for clip in 0..4 {
            mixer.play(clip, Repeat::Loop, 1.0);
            mixer.advance(&clips, 0.19);
        }
        let expected = (0..4_u8).fold(Quat::identity(), |below, clip| {
            let (time_s, mut pose) = (0.19 * f32::from(4 - clip), [Transform::IDENTITY]);
            clips[usize::from(clip)].sample_looped(time_s, &mut pose);
            rotation::slerp(below, pose[0].rotation, smoothstep(time_s))
        });
        assert!(degrees_between(shown(&mixer, &clips), expected) < 0.01);
    }
}

#[test]
fn a_new_clip_every_few_ticks_never_pops_and_the_last_arrives_on_time() {
    let poses = [0.0, 80.0, 30.0, 70.0, 10.0].map(yaw);
    let clips = poses.map(hold);
    for fade_ticks in [15, 30, 60, 300] {
        for (gap_ticks, count) in [0, 1, 2, 3, 5, 10].into_iter().flat_map(|n| [(n, 9), (n, 99)]) {
            let (mut mixer, mut largest) = (Mixer::new(), 0.0_f32);
            for clip in (0..count).map(|n| n % 5) {
                largest = largest.max(largest_step(&mut mixer, &clips, gap_ticks, DT));
                play(&mut mixer, &clips, clip, Repeat::Loop, fade_ticks as f32 / 60.0);
                assert_eq!(mixer.current(), Some(clip));
            }
            largest = largest.max(largest_step(&mut mixer, &clips, fade_ticks, DT));
            // One fade across all 80° peaks at 1.5 times its mean speed; a hurried one, at 3 times.
            assert!(
                largest <= 3.0 * 80.0 / fade_ticks as f32,
                "{fade_ticks} {gap_ticks} {largest}"
            );
            assert!(degrees_between(shown(&mixer, &clips), poses[(count - 1) % 5]) < 1e-3);
        }
    }
}

#[test]
fn a_cut_or_a_short_fade_is_not_held_up_by_long_ones() {
    let clips = [0.0, 40.0, 80.0].map(|degrees| hold(yaw(degrees)));
    for ticks in [0, 1, 6] {
        let mut mixer = Mixer::new();
        for clip in 0..20 {
            mixer.play(clip % 2, Repeat::Loop, 10.0);
            mixer.advance(&clips, DT);
        }
        mixer.play(2, Repeat::Once, ticks as f32 / 60.0);
        (0..ticks).for_each(|_| mixer.advance(&clips, DT));
        assert!(degrees_between(shown(&mixer, &clips), yaw(80.0)) < 1e-3, "{ticks}");
    }
}

#[test]
fn a_masked_joint_stays_at_rest_through_a_fade() {
    let clips = [spin(Vec3::y(), yaw(0.0), 1.0)];
    let skeleton = Skeleton::new([Joint::new("hips", None, Transform::IDENTITY)]).unwrap();
    let (mut mixer, mut pose) = (Mixer::new(), Pose::default());
    mixer.play(0, Repeat::Loop, 1.0);
    mixer.advance(&clips, 0.7);
    mixer.sample(&skeleton, &clips, &JointMask::from_iter([0]), &mut Pose::default(), &mut pose);
    assert_eq!(pose, skeleton.rest_pose());
}

#[cfg(feature = "serde")]
#[test]
fn a_version_1_fade_goes_on_the_way_round_that_it_was_showing() {
    let clips = [spin(Vec3::y(), yaw(0.0), 1.0), hold(yaw(0.0))];
    let text = r#"{ "version": 1, "layers": [
        { "clip": 0, "repeat": "loop", "time_s": 0.45, "fade_s": 0.0, "faded_s": 0.0 },
        { "clip": 1, "repeat": "loop", "time_s": 0.25, "fade_s": 1.0, "faded_s": 0.25 }] }"#;
    let mut mixer: Mixer = serde_json::from_str(text).unwrap();
    assert!(degrees_between(shown(&mixer, &clips), yaw(162.0 * (1.0 - smoothstep(0.25)))) < 0.01);
    assert!(largest_step(&mut mixer, &clips, 50, DT) < 7.0);
}
