//! The `-v` files in `data` were written by that version of each format. They must stay readable.

use rig_head::{Attention, Head, JointOverride, Target};
use rig_head::{Bond, Damping, Expression, EyeDrive, EyeRange, LookAt, Morph, Veto};
use rig_head::{HeadRig, HeadSettings, HeadTracker, RigOverrides, SettingsFile, classic};
use rig_math::{Orbit, Transform, Vec3};
use serde::{Serialize, de::DeserializeOwned};

use crate::support::*;

const TRACKER: &str = include_str!("../data/tracker-v1.json");
const CLASSIC: &str = include_str!("../data/classic-v1.json");
const RIG: &str = include_str!("../data/rig-v1.json");
const RIG_2_BYTES: &[u8] = include_bytes!("../data/rig-v2.postcard");

/// The value that both files hold.
fn same<T: DeserializeOwned + PartialEq + std::fmt::Debug>(json: &str, postcard: &[u8]) -> T {
    let (value, rest) = postcard::take_from_bytes(postcard).unwrap();
    assert_eq!((&serde_json::from_str::<T>(json).unwrap(), rest), (&value, &[][..]));
    value
}

/// The value in a pair of files of the newest version, which `value` must still be written as.
fn kept<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(name: &str, value: &T) -> T {
    let path = format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"));
    let json = std::fs::read_to_string(format!("{path}.json")).unwrap();
    let bytes = std::fs::read(format!("{path}.postcard")).unwrap();
    assert_eq!(postcard::to_allocvec(value).unwrap(), bytes);
    same(&json, &bytes)
}

#[test]
fn kept_overrides_of_version_2_have_their_joints_and_end_where_they_should() {
    let (mut overrides, mut neck) = (RigOverrides::default(), JointOverride::new("Neck"));
    (neck.weight, neck.limit_deg) = (Some(0.5), Some(20.0));
    (overrides.head, overrides.face) = (Some(5.into()), Some([0.0, 0.25, 1.0]));
    overrides.joints = Some(vec![neck]);
    assert_eq!(kept("overrides-v2", &overrides), overrides);
    let new = postcard::to_allocvec(&overrides).unwrap();
    let bytes = [include_bytes!("../data/overrides-v1.postcard"), &new[..], &[7]].concat();
    let (old, new, after): (RigOverrides, RigOverrides, u8) = postcard::from_bytes(&bytes).unwrap();
    assert_eq!((old.joints, new, after), (None, overrides, 7));
}

#[test]
fn a_kept_head_and_attention_go_on_with_their_shift() {
    let (head, attention): (Head, Attention) =
        same(include_str!("../data/head-v1.json"), include_bytes!("../data/head-v1.postcard"));
    let mut actor = Actor { head: Some(head), ..Actor::natural(0) };
    actor.walk(0.2);
    let before = actor.clone().step(Target::point(Vec3::repeat(0.0)).weight(0.0), 0.0);
    let track = actor.run(60.0, 1.0, |_| orbit(60.0, 5.0));
    assert!((5.0..45.0).contains(&angles(track[0].gaze).0) && peak_speed(&track, 60.0) < 400.0);
    assert!(degrees_between(before.sight, track[0].sight) < 10.0 && track[0].in_front);
    assert!(track[60].miss(EYE + toward(60.0, 5.0) * 3.0) < 2.0 && attention.chosen() == Some(3));
}

#[test]
fn a_point_that_eases_onto_the_bodys_origin_leaves_a_state_that_loads() {
    let mut actor = Actor::human();
    for frame in 0..400 {
        let near = rig_math::scalar::exp2(-0.4 * frame as f32);
        actor.step(Target::point(Vec3::new(0.3, 1.0, 2.0) * near), DT);
        let stored = serde_json::to_string(&actor.tracker).unwrap();
        assert_eq!(serde_json::from_str::<HeadTracker>(&stored).unwrap(), actor.tracker);
    }
    // Release 1 wrote such states, and refused them.
    assert!(serde_json::from_str::<HeadTracker>(&TRACKER.replace("-0.6913726", "4e6")).is_ok());
}

#[test]
fn kept_postcard_files_hold_what_their_json_twins_do() {
    same::<HeadTracker>(TRACKER, include_bytes!("../data/tracker-v1.postcard"));
    same::<classic::Tracker>(CLASSIC, include_bytes!("../data/classic-v1.postcard"));
    same::<HeadRig>(RIG, include_bytes!("../data/rig-v1.postcard"));
    let overrides: RigOverrides = same(
        include_str!("../data/overrides-v1.json"),
        include_bytes!("../data/overrides-v1.postcard"),
    );
    assert_eq!(overrides.neck, Some(vec!["Neck".into(), 4.into()]));
}

#[test]
fn kept_tables_open_in_a_file_and_on_their_own() {
    let (file, head, classic): (SettingsFile, HeadSettings, classic::Settings) =
        same(include_str!("../data/tables-v1.json"), include_bytes!("../data/tables-v1.postcard"));
    assert_eq!((file.head, file.classic_head), (head, classic));
    assert_eq!((head.max_yaw_deg, head.mask_neck, classic.duration_s), (90.0, false, 1.0625));
}

#[test]
fn a_kept_tracker_goes_on_with_its_flip() {
    let mut actor = Actor { tracker: serde_json::from_str(TRACKER).unwrap(), ..Actor::human() };
    let track = actor.run(60.0, 1.5, |_| orbit(135.0, 10.0));
    assert!(!track[0].in_front && track[0].gaze.x > 0.3 && peak_speed(&track, 60.0) < 200.0);
    assert!(degrees_between(track.last().unwrap().gaze, toward(-45.0, -10.0)) < 0.01);
}

#[test]
fn a_kept_classic_tracker_goes_on_with_its_tween() {
    let mut tracker: classic::Tracker = serde_json::from_str(CLASSIC).unwrap();
    tracker
        .follow(&classic::Config::default(), Vec3::z(), Orbit::new(-1.5, 1.5, 5.0), 0.25)
        .unwrap();
    assert!((tracker.neck_pitch() - 0.2).abs() < 1e-5);
}

#[test]
fn a_kept_rig_is_the_rig_that_was_saved() {
    assert_eq!(serde_json::from_str::<HeadRig>(RIG).unwrap(), Actor::human().rig);
}

#[test]
fn a_kept_rig_of_version_2_has_its_face_and_companions() {
    let [inner, outer] = [EyeRange::new(1.5, 0.125), EyeRange::new(1.0, 0.25)];
    let jaw = Transform::from_translation([0.0, 0.125, 0.25]);
    let human = Actor::human().rig;
    let rig = (human.to_builder())
        .companion(40, Bond::Follows, human.neck().next(), Transform::IDENTITY, jaw)
        .look_at(LookAt::new(EyeDrive::Bones, inner, outer, outer, inner))
        .morph(Morph::new(Expression::BlinkLeft, 41, 2))
        .build()
        .unwrap();
    assert_eq!(same::<HeadRig>(include_str!("../data/rig-v2.json"), RIG_2_BYTES), rig);

    let rig = rig.to_builder().limit(3, 0.25).build().unwrap();
    let v3 = same(include_str!("../data/rig-v3.json"), include_bytes!("../data/rig-v3.postcard"));
    assert_eq!(rig, v3);

    let veto = Veto::new(41, 5, Damping::Block, Damping::Blend);
    let rig = rig.to_builder().veto(veto).build().unwrap();
    assert_eq!(
        same::<HeadRig>(
            &serde_json::to_string(&rig).unwrap(),
            &postcard::to_allocvec(&rig).unwrap()
        ),
        rig
    );
}

#[test]
fn a_rig_of_version_1_ends_where_its_own_fields_do() {
    let bytes = [include_bytes!("../data/rig-v1.postcard"), RIG_2_BYTES, &[7]].concat();
    let (old, new, after): (HeadRig, HeadRig, u8) = postcard::from_bytes(&bytes).unwrap();
    assert_eq!((old.morphs().len(), new.morphs().len(), after), (0, 1, 7));
}

#[test]
fn a_kept_settings_file_is_read_without_the_other_crates() {
    let file: SettingsFile = toml::from_str(include_str!("../data/settings-v1.toml")).unwrap();
    assert!(file.head.validate().is_ok());
    assert_eq!((file.head.max_yaw_deg, file.head.flip_s, file.head.mask_neck), (70.0, 1.15, false));
    assert_eq!(file.classic_head.duration_s, 0.5);
    assert!(
        toml::from_str::<SettingsFile>("[head]\nmax_yaw = 3")
            .unwrap_err()
            .to_string()
            .contains("max_yaw_deg")
    );
}

#[test]
fn a_newer_version_is_refused_by_name() {
    fn assert_refused<T: DeserializeOwned + std::fmt::Debug>(kept: &str, version: u32) {
        let newer = kept.replacen("\"version\":1", &format!("\"version\":{version}"), 1);
        let message = serde_json::from_str::<T>(&newer).unwrap_err().to_string();
        assert!(message.contains(&format!("version {version} is newer")), "{message}");
    }
    assert_refused::<HeadTracker>(TRACKER, 4);
    assert_refused::<classic::Tracker>(CLASSIC, 2);
    assert_refused::<HeadRig>(RIG, 5);
    assert!(postcard::from_bytes::<HeadRig>(&[&[5], &RIG_2_BYTES[1..]].concat()).is_err());
}

#[test]
fn a_newer_settings_file_is_refused_for_its_version_and_not_for_a_new_key() {
    let message = toml::from_str::<SettingsFile>("version = 4\n[head]\nblink_s = 3").unwrap_err();
    assert!(message.to_string().contains("version 4 is newer"), "{message}");
}

#[test]
fn every_state_round_trips_in_a_small_packet() {
    let (mut rng, mut actor) = (fastrand::Rng::with_seed(9), Actor::human());
    for frame in 0..2000 {
        actor.step(orbit(frame as f32 * 7.0, spread(&mut rng, 80.0)), rng.f32() * 0.1);
        let bytes = postcard::to_allocvec(&actor.tracker).unwrap();
        assert!(bytes.len() <= 128);
        assert_eq!(postcard::from_bytes::<HeadTracker>(&bytes).unwrap(), actor.tracker);
    }
}

#[test]
fn a_damaged_state_is_refused_or_recovers() {
    let (mut rng, mut actor) = (fastrand::Rng::with_seed(10), Actor::human());
    let sound =
        postcard::to_allocvec(&serde_json::from_str::<HeadTracker>(TRACKER).unwrap()).unwrap();
    let mut accepted = 0;
    for _ in 0..1000 {
        let mut bytes = sound.clone();
        (0..3).for_each(|_| bytes[rng.usize(1..sound.len())] = rng.u8(..));
        let Ok(tracker) = postcard::from_bytes(&bytes) else { continue };
        (actor.tracker, accepted) = (tracker, accepted + 1);
        let track = actor.run(2.0, 2.0 * Target::MAX_FADE_S + 2.0, |_| orbit(30.0, 0.0));
        track.iter().for_each(|seen| assert_inside_limits(seen.gaze));
        assert!(track.last().unwrap().reached);
    }
    assert!((100..1000).contains(&accepted));
}
