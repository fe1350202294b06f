//! Shots and keys as users keep them, in a library and on their own.

use rig_fight::{
    CameraConfig, EndSide, FightCamera, Player, Scene, Shot, ShotKey, ShotLibrary, Subject,
};

use crate::{stored::same, track::*};

const FIRST: &str = include_str!("../data/shots-v1.toml");
const SECOND: &str = include_str!("../data/shots-v2.toml");

fn uppercut(text: &str) -> Shot {
    toml::from_str::<ShotLibrary>(text).unwrap().iter().next().unwrap().1.clone()
}

#[test]
fn a_shot_and_a_key_that_release_1_stored_on_their_own_open_whole() {
    let (shot, key, after): (Shot, ShotKey, u8) = same(
        include_str!("../data/shot-alone-v1.json"),
        include_bytes!("../data/shot-alone-v1.postcard"),
    );
    assert_eq!((key, after, key.fov_deg), (shot.keys[1], 7, 45.0));
    assert_eq!(shot, uppercut(FIRST));
}

#[test]
fn a_shot_of_version_1_does_not_scale_with_its_cast() {
    let (library, mut camera) = (toml::from_str::<ShotLibrary>(FIRST).unwrap(), FightCamera::new());
    camera.play_shot(&library, library.find("uppercut").unwrap(), Player::One);
    let giants = apart(2.0).map(|feet| Subject::capsule(feet, 3.2, 0.5));
    camera.step(&CameraConfig::default(), &Scene::new(&giants).shots(&library), TICK);
    assert!((camera.view(1.0).eye - at(2.0, 1.0, 0.0)).norm() < 1e-5);
}

#[test]
fn the_kept_shots_of_version_2_load_and_are_stored_whole_again() {
    let library = postcard::from_bytes(include_bytes!("../data/shots-v2.postcard"));
    assert_eq!(library, Ok(toml::from_str::<ShotLibrary>(SECOND).unwrap()));
    let shot = uppercut(SECOND);
    assert!(shot.smooth && shot.fixed && shot.end_side == EndSide::Swapped);
    assert_eq!((shot.cast_height_m, shot.keys[1].point.as_str()), (1.5, "fist"));
    let all = (shot.keys[1], shot, library.unwrap());
    let (json, bytes) = (serde_json::to_string(&all), postcard::to_allocvec(&all));
    assert_eq!(same::<(ShotKey, Shot, ShotLibrary)>(&json.unwrap(), &bytes.unwrap()), all);
}

#[test]
fn the_kept_camera_of_version_3_carries_on_with_its_fixed_and_scaled_shot() {
    let camera: FightCamera =
        same(include_str!("../data/camera-v3.json"), include_bytes!("../data/camera-v3.postcard"));
    let library = toml::from_str(SECOND).unwrap();
    let mut rig = Rig { camera, shots: Some(&library), ..Rig::new() };
    // It began 2 m apart, and its last key is a scaled metre above the defender.
    rig.camera.seek_shot(library.find("uppercut").unwrap(), 0.8);
    assert_eq!(rig.step(apart(3.0), TICK).camera.focus_world(1.0), [1.0, 1.8 / 1.5, 0.0]);
}

#[test]
fn a_kept_camera_finds_a_shot_that_was_added_to_the_standard_ones() {
    let mut json: serde_json::Value =
        serde_json::from_str(include_str!("../data/camera-v3.json")).unwrap();
    // Release 2 had four standard shots.
    json["state_3"]["director"]["slots"][0]["id"] = 4.into();
    let mut library = ShotLibrary::standard();
    let id = library.add(uppercut(SECOND)).unwrap();
    let mut rig =
        Rig { camera: serde_json::from_value(json).unwrap(), shots: Some(&library), ..Rig::new() };
    assert_eq!(rig.step(apart(2.0), TICK).camera.current_shot().unwrap().0, id);
}

#[test]
fn cues_and_framing_are_stored_whole() {
    let library = ShotLibrary::standard();
    let mut shot = library.iter().last().unwrap().1.clone();
    shot.weight = 2.5;
    let all = (shot.keys[1], shot, library);
    let (json, bytes) = (serde_json::to_string(&all), postcard::to_allocvec(&all));
    assert_eq!(same::<(ShotKey, Shot, ShotLibrary)>(&json.unwrap(), &bytes.unwrap()), all);
}

#[test]
fn a_shot_of_version_2_that_replaces_a_standard_one_answers_to_its_cue() {
    let library =
        ShotLibrary::with_standard([uppercut(&SECOND.replace("uppercut", "ko"))]).unwrap();
    assert_eq!(library.iter().next().unwrap().1.cue, "ko");
}

#[test]
fn a_number_too_many_or_a_name_too_long_is_refused() {
    for (good, bad, expected) in [
        ("[0, 0, 0]", "[0, 0, 0, 1]", "too many numbers, expected an offset"),
        ("[0, 0, 0]", "[0, 0]", "invalid length 2, expected an offset"),
        ("fist", &"f".repeat(48), "at most 47 bytes"),
        ("cast_height_m = 1.5", "weight = -1", "weight = -1 is outside its range"),
        ("point = \"fist\"", "fill = 1", "fill = 1 is outside its range"),
        (
            "point = \"fist\"",
            "frame = 'all'",
            "expected one of `none`, `attacker`, `defender`, `both`",
        ),
        ("= 1.5", "= -1", "cast_height_m = -1 is outside its range"),
    ] {
        let error = toml::from_str::<ShotLibrary>(&SECOND.replace(good, bad)).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}
