use rig_anim::Interpolation::Linear;
use rig_anim::{
    Channel, Clip, Ease, Joint, JointMask, Mixer, Pose, Repeat, Skeleton, Tween, TweenStack,
};
use rig_math::Transform;

const RATES: [u32; 6] = [30, 60, 120, 144, 240, 1000];
const HOUR_S: u32 = 3600;
/// A sixteenth of a frame at 60 Hz.
const UNSEEN_S: f32 = 0.001;

/// Takes `seconds` in steps of `1 / hz`.
fn run(seconds: u32, hz: u32, mut step: impl FnMut(f32)) {
    (0..seconds * hz).for_each(|_| step(1.0 / hz as f32));
}

/// A tween whose value is its time.
fn stopwatch(duration_s: f32) -> Tween<f32> {
    Tween::new(0.0, duration_s, duration_s).with_ease(Ease::Linear)
}

/// A clip that slides to `x`, from `from_x`, in `duration_s`.
fn slide(from_x: f32, x: f32, duration_s: f32) -> Clip {
    let values = [[from_x, 0.0, 0.0], [x, 0.0, 0.0]];
    let channel = Channel::translation(0, Linear, vec![0.0, duration_s], values).unwrap();
    Clip::new("slide", vec![channel])
}

fn x(mixer: &Mixer, clips: &[Clip]) -> f32 {
    let skeleton = Skeleton::new([Joint::new("hips", None, Transform::IDENTITY)]).unwrap();
    let mut pose = Pose::default();
    mixer.sample(&skeleton, clips, &JointMask::new(), &mut Pose::default(), &mut pose);
    pose[0].translation.x
}

#[test]
fn a_tween_of_n_frames_finishes_on_the_nth() {
    for fps in [24.0, 29.97, 30.0, 50.0, 59.94, 60.0, 90.0, 120.0, 144.0, 165.0, 240.0, 1000.0] {
        for frames in (1..=1000).chain([12_345, 216_000, 3_999_999]) {
            let mut tween = Tween::new(0.0_f32, 1.0, frames as f32 / fps);
            (1..frames).for_each(|_| _ = tween.advance(1.0 / fps));
            assert!(!tween.is_finished(), "{frames} frames at {fps}");
            let last = tween.advance(1.0 / fps);
            assert!(last == 1.0 && tween.is_finished(), "{frames} frames at {fps}");
        }
    }
}

#[test]
fn stacks_and_fades_of_n_frames_finish_on_the_nth() {
    for hz in RATES {
        for frames in 1..=300_u16 {
            let (duration_s, dt) = (f32::from(frames) / hz as f32, 1.0 / hz as f32);
            let mut stack = TweenStack::<f32, 2>::new(0.0, duration_s);
            stack.push(1.0);
            let (mut mixer, clips) = (Mixer::new(), [slide(1.0, 1.0, 1.0)]);
            mixer.play(0, Repeat::Loop, duration_s);
            for _ in 0..frames {
                assert!(!stack.is_empty() && x(&mixer, &clips) < 1.0, "{frames} frames at {hz}");
                stack.advance(dt);
                mixer.advance(&clips, dt);
            }
            assert!(stack.is_empty() && x(&mixer, &clips) == 1.0, "{frames} frames at {hz}");
        }
    }
}

#[test]
fn a_tween_keeps_time_for_hours() {
    for hz in RATES {
        // Three hours are 1,542 laps of 7 s and 6 s more, or 981 round trips of 11 s and 9 s more.
        for (repeat, duration_s, expected) in [
            (Repeat::Once, 16_384.0, 10_800.0),
            (Repeat::Loop, 7.0, 6.0),
            (Repeat::PingPong, 5.5, 2.0),
        ] {
            let mut tween = stopwatch(duration_s).with_repeat(repeat);
            run(3 * HOUR_S, hz, |dt| _ = tween.advance(dt));
            assert!((tween.value() - expected).abs() < UNSEEN_S, "{hz} Hz: {tween:?}");
        }
    }
}

#[test]
fn a_stack_keeps_time_for_hours() {
    for hz in RATES {
        let mut stack = TweenStack::<f32, 2>::new(0.0, 16_384.0).with_ease(Ease::Linear);
        stack.push(16_384.0);
        run(3 * HOUR_S, hz, |dt| stack.advance(dt));
        assert!((stack.value() - 10_800.0).abs() < UNSEEN_S, "{hz} Hz: {stack:?}");
    }
}

#[test]
fn a_mixer_s_loops_and_fades_keep_time_for_hours() {
    let clips = [slide(0.0, 7.0, 7.0), slide(1.0, 1.0, 1.0)];
    for hz in RATES {
        let (mut looping, mut fading) = (Mixer::new(), Mixer::new());
        looping.play(0, Repeat::Loop, 0.0);
        fading.play(1, Repeat::Loop, (6 * HOUR_S) as f32);
        run(3 * HOUR_S, hz, |dt| {
            looping.advance(&clips, dt);
            fading.advance(&clips, dt);
        });
        assert!((x(&looping, &clips) - 6.0).abs() < UNSEEN_S, "{hz} Hz: {looping:?}");
        assert!((x(&fading, &clips) - 0.5).abs() < 1e-6, "{hz} Hz: {fading:?}");
    }
}

#[test]
fn a_loop_still_moves_after_the_longest_step() {
    let clips = [slide(0.0, 1.0, 1.0)];
    let (mut tween, mut mixer) = (stopwatch(1.0).with_repeat(Repeat::Loop), Mixer::new());
    mixer.play(0, Repeat::Loop, 0.5);
    for dt in [f32::MAX, f32::MAX, 0.25] {
        tween.advance(dt);
        mixer.advance(&clips, dt);
    }
    assert_eq!((tween.value(), x(&mixer, &clips)), (0.25, 0.25));
}
