use rig_anim::Interpolation::{CubicSpline, Linear, Step};
use rig_anim::{
    Channel, ChannelError, Clip, Interpolation, Joint, JointMask, Mixer, Pose, Repeat, Skeleton,
};
use rig_math::{Transform, rotation};

fn slide(
    joint: usize,
    interpolation: Interpolation,
    times: &[f32],
    xs: &[f32],
) -> Result<Channel, ChannelError> {
    Channel::translation(joint, interpolation, times.to_vec(), xs.iter().map(|&x| [x, 0.0, 0.0]))
}

fn x_at(channel: Channel, times: [f32; 4]) -> [f32; 4] {
    let clip = Clip::new("slide", vec![channel]);
    times.map(|time| {
        let mut pose = [Transform::IDENTITY];
        clip.sample(time, &mut pose);
        pose[0].translation.x
    })
}

#[test]
fn steps_hold_lines_blend_and_both_hold_their_ends() {
    let keys = |interpolation| slide(0, interpolation, &[1.0, 3.0], &[2.0, 6.0]).unwrap();
    assert_eq!(x_at(keys(Step), [0.0, 2.9, 3.0, f32::NAN]), [2.0, 2.0, 6.0, 2.0]);
    assert_eq!(x_at(keys(Linear), [0.0, 1.5, 3.0, 9.0]), [2.0, 3.0, 6.0, 6.0]);
}

#[test]
fn a_spline_with_a_cubic_s_tangents_is_that_cubic() {
    let cube = slide(0, CubicSpline, &[1.0, 3.0], &[99.0, 1.0, 3.0, 27.0, 27.0, 99.0]).unwrap();
    assert_eq!(x_at(cube, [0.0, 1.5, 2.5, 4.0]), [1.0, 3.375, 15.625, 27.0]);
}

#[test]
fn rotation_keys_blend_at_constant_speed_the_short_way() {
    let keys = [rotation::from_yaw(0.0).coords, -rotation::from_yaw(2.0).coords * 3.0];
    let clip = Clip::new("turn", vec![Channel::rotation(0, Linear, vec![0.0, 1.0], keys).unwrap()]);
    let mut pose = [Transform::IDENTITY];
    clip.sample_looped(7.25, &mut pose);
    assert!(rotation::angle_between(pose[0].rotation, rotation::from_yaw(0.5)) < 1e-5);
}

#[test]
fn unusable_keys_are_refused() {
    assert_eq!(slide(0, Linear, &[], &[]), Err(ChannelError::Empty));
    assert_eq!(slide(0, Linear, &[1.0, 0.5], &[0.0; 2]), Err(ChannelError::BadTime(1)));
    assert_eq!(slide(0, Linear, &[0.0], &[f32::NAN]), Err(ChannelError::BadValue(0)));
    let short = slide(0, CubicSpline, &[0.0], &[0.0]).unwrap_err();
    assert!(matches!(short, ChannelError::ValueCount { expected: 3, found: 1, .. }));
}

/// The X of both joints of a skeleton that rests at 1, under clips that hold them at 3, 7 and 11.
fn mixed(mixer: &Mixer, mask: &JointMask) -> [f32; 2] {
    let rest = Transform::from_translation([1.0, 0.0, 0.0]);
    let skeleton =
        Skeleton::new([Joint::new("chest", None, rest), Joint::new("neck", Some(0), rest)])
            .unwrap();
    let mut pose = Pose::default();
    mixer.sample(&skeleton, &holds(), mask, &mut Pose::default(), &mut pose);
    [pose[0].translation.x, pose[1].translation.x]
}

fn holds() -> [Clip; 3] {
    let hold = |x| [0, 1, 50].map(|joint| slide(joint, Step, &[0.0], &[x]).unwrap());
    [3.0, 7.0, 11.0].map(|x| Clip::new("hold", hold(x).to_vec()))
}

#[test]
fn a_mask_disconnects_clips_from_the_neck_alone() {
    let mut mixer = Mixer::new();
    mixer.play(0, Repeat::Loop, 0.0);
    assert_eq!(mixed(&mixer, &JointMask::from_iter([1])), [3.0, 1.0]);
}

#[test]
fn a_cross_fade_that_is_interrupted_does_not_pop() {
    let (mut mixer, all) = (Mixer::new(), JointMask::new());
    mixer.play(0, Repeat::Loop, 0.0);
    mixer.play(1, Repeat::Loop, 1.0);
    mixer.advance(&holds(), 0.5);
    assert_eq!(mixed(&mixer, &all), [5.0; 2]);
    mixer.play(2, Repeat::Once, 1.0);
    assert_eq!(mixed(&mixer, &all), [5.0; 2]);
    mixer.advance(&holds(), 1.0);
    assert_eq!((mixed(&mixer, &all), mixer.current()), ([11.0; 2], Some(2)));
}
