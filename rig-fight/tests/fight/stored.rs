//! The formats that users keep.

use fastrand::Rng;
use rig_fight::{
    AxisSettings, CameraSettings, Cast, Crossing, FightAxis, FightCamera, Hit, Player,
    SettingsFile, ShotLibrary, Side, Stage, StageLayout, Stick, View, Viewpoint, classic,
};
use serde::de::DeserializeOwned;

use crate::{bad_input::assert_finite, fights::*, track::*};

const SETTINGS: &str = include_str!("../data/settings-v1.toml");
const SHOTS: &str = include_str!("../data/shots-v1.toml");
const STATES: &str = include_str!("../data/states-v1.json");

type States = (FightAxis, FightCamera, classic::Camera, Stick, Viewpoint);

/// A rig in the middle of a cross-up, a shot and a shake.
fn busy(shots: &ShotLibrary) -> Rig<'_> {
    let mut rig = Rig { shots: Some(shots), ..Rig::new() };
    rig.camera.play_shot(shots, shots.find("throw").unwrap(), Player::One);
    rig.camera.add_trauma(1.0);
    rig.camera.add_impulse([0.1, 0.0, 0.0]);
    rig.axis.hold_input_side(Player::One);
    rig.run(60.0, 0.5, |t| [at(5.0 * t - 2.0, arc(2.0, t), 0.2), at(0.0, 0.0, 0.0)]);
    rig
}

/// The value that both files hold.
pub(crate) fn same<T: DeserializeOwned + PartialEq + std::fmt::Debug>(
    json: &str,
    postcard: &[u8],
) -> T {
    let (value, rest) = postcard::take_from_bytes(postcard).unwrap();
    assert_eq!((&serde_json::from_str::<T>(json).unwrap(), rest), (&value, &[][..]));
    value
}

#[test]
fn kept_postcard_files_hold_what_their_text_twins_do() {
    same::<States>(STATES, include_bytes!("../data/states-v1.postcard"));
    let shots = postcard::from_bytes(include_bytes!("../data/shots-v1.postcard"));
    assert_eq!(shots, Ok(toml::from_str::<ShotLibrary>(SHOTS).unwrap()));
    let (crossings, cast, _): ([Crossing; 5], Cast, [Viewpoint; 2]) =
        same(include_str!("../data/values-v1.json"), include_bytes!("../data/values-v1.postcard"));
    assert_eq!((crossings[1], cast), (Crossing::CrossUnder(Player::Two), Cast::new(2, 1)));
}

#[test]
fn kept_tables_open_in_a_file_and_on_their_own() {
    let tables: (SettingsFile, AxisSettings, CameraSettings, classic::Settings) =
        same(include_str!("../data/tables-v1.json"), include_bytes!("../data/tables-v1.postcard"));
    let (file, axis, camera, classic) = tables;
    assert_eq!((file.axis, file.camera, file.classic_camera), (axis, camera, classic));
    assert_eq!((axis.locked, camera.fov_deg, camera.shake_limit_m), (true, 38.25, 0.2625));
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&tables).unwrap()), Ok(tables));
}

#[test]
fn states_kept_at_any_moment_take_their_next_step_with_no_jump_cut_or_change_of_side() {
    // Its name, the states, the next positions, and the view that release 1 then gave.
    type Moment = (String, FightAxis, FightCamera, Pair, View);
    let moments: Vec<Moment> = same(
        include_str!("../data/moments-v1.json"),
        include_bytes!("../data/moments-v1.postcard"),
    );
    let wall = |from: [f32; 3], to: [f32; 3], radius: f32, report: &mut dyn FnMut(Hit)| {
        report(Hit::new((3.0 - radius - from[2]) / (to[2] - from[2]), 0));
    };
    assert_eq!(moments.len(), 8);
    for (name, axis, camera, fighters, expected) in moments {
        let stage = match name.as_str() {
            "boxed in" => Stage::boxed([-8.0, 0.0, -8.0], [8.0, 6.0, 8.0]),
            "before a wall" => Stage::open().keep_out_of(&wall),
            _ => Stage::open(),
        };
        let frame = Rig { axis, camera, stage: Some(&stage), ..Rig::new() }.step(fighters, TICK);
        assert!(!frame.step.cut && frame.crossing.is_none() && frame.shows_both(), "{name}");
        // A camera that has never stepped has no picture to jump from.
        let expected = if name == "new" { Rig::new().step(fighters, TICK).view } else { expected };
        let (metres, degrees) = gap(&frame.view, &expected);
        assert!(metres < 0.05 && degrees < 0.5, "{name}: {metres} m and {degrees}°");
    }
}

#[test]
fn the_kept_settings_file_loads() {
    let file: SettingsFile = toml::from_str(SETTINGS).unwrap();
    assert!(
        file.axis.validate().is_ok()
            && file.camera.validate().is_ok()
            && file.classic_camera.validate().is_ok()
    );
    assert_eq!(
        (file.axis.locked, file.camera.fov_deg, file.classic_camera.easing),
        (true, 40.0, false)
    );
    assert_eq!(toml::from_str(&toml::to_string(&file).unwrap()), Ok(file));
    assert_eq!(toml::from_str(""), Ok(SettingsFile::default()));
}

#[test]
fn the_kept_shots_load_and_play() {
    let shots: ShotLibrary = toml::from_str(SHOTS).unwrap();
    let mut rig = Rig { shots: Some(&shots), ..Rig::new() };
    assert!(rig.camera.play_shot(&shots, shots.find("uppercut").unwrap(), Player::One));
    assert!((rig.step(apart(2.0), TICK).view.eye - at(2.0, 1.0, 0.0)).norm() < 1e-5);
    let standard = ShotLibrary::standard();
    assert_eq!(toml::from_str(&toml::to_string(&standard).unwrap()), Ok(standard));
}

#[test]
fn the_kept_states_load_and_carry_on() {
    let (axis, camera, classic, stick, viewpoint): States = serde_json::from_str(STATES).unwrap();
    assert_eq!((axis.side(Player::One), axis.input_side(Player::One)), (Side::Right, Side::Left));
    assert_eq!(
        (classic.pose().position, stick, viewpoint),
        ([0.0, 2.0, 6.0], Stick::new(1, -1), Viewpoint::Opposite)
    );
    assert!(
        (camera.trauma() - 0.173).abs() < 1e-3
            && (camera.current_shot().unwrap().1 - 0.5).abs() < 1e-3
    );
    let shots = ShotLibrary::standard();
    let frame = Rig { axis, camera, shots: Some(&shots), ..Rig::new() }
        .step([at(0.58, 2.0, 0.2), at(0.0, 0.0, 0.0)], TICK);
    assert!(
        !frame.step.cut
            && frame.crossing.is_none()
            && (frame.camera.distance() - camera.distance()).abs() < 0.2
    );
}

#[test]
fn a_saved_state_carries_on_bit_for_bit() {
    let shots = ShotLibrary::standard();
    let mut rig = busy(&shots);
    let saved = (rig.axis, rig.camera);
    let from_json = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
    let from_bytes = postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()).unwrap();
    // A `Value` sorts its keys, which puts the state before its version.
    let from_value = serde_json::from_value(serde_json::to_value(saved).unwrap()).unwrap();
    let copies =
        [from_json, from_bytes, from_value].map(|(axis, camera)| Rig { axis, camera, ..rig });
    rig.run(60.0, 1.0, smooth_walk_and_circle);
    for mut copy in copies {
        copy.run(60.0, 1.0, smooth_walk_and_circle);
        assert!(copy.camera == rig.camera && copy.axis.checksum() == rig.axis.checksum());
    }
}

#[test]
fn a_newer_version_is_refused_by_name() {
    let newer = |text: &str| text.replace("version = 1", "version = 9");
    let json = r#"{ "state_9": "of a later shape", "version": 9 }"#;
    for message in [
        toml::from_str::<SettingsFile>(&newer(SETTINGS)).unwrap_err().to_string(),
        toml::from_str::<ShotLibrary>(&newer(SHOTS)).unwrap_err().to_string(),
        serde_json::from_str::<FightCamera>(json).unwrap_err().to_string(),
        serde_json::from_str::<FightAxis>(json).unwrap_err().to_string(),
        toml::from_str::<StageLayout>("version = 9\nmoat = 1").unwrap_err().to_string(),
        serde_json::from_str::<classic::Camera>(json).unwrap_err().to_string(),
    ] {
        assert!(message.contains("version 9 is newer"), "{message}");
    }
}

#[test]
fn a_newer_file_is_refused_for_its_version_and_not_for_its_new_keys() {
    let settings =
        toml::from_str::<SettingsFile>("version = 9\n[camera]\nnew_key = 1").unwrap_err();
    let shots = toml::from_str::<ShotLibrary>("version = 9\n[[shots]]\nnew_key = 1").unwrap_err();
    for message in [settings.to_string(), shots.to_string()] {
        assert!(message.contains("version 9 is newer"), "{message}");
    }
}

#[test]
fn a_misspelt_key_or_a_bad_shot_is_refused() {
    let misspelt = toml::from_str::<SettingsFile>("[camera]\nfov = 40").unwrap_err();
    assert!(misspelt.to_string().contains("unknown field `fov`"));
    let bad =
        toml::from_str::<ShotLibrary>(&SHOTS.replace("fov_deg = 45", "fov_deg = nan")).unwrap_err();
    assert!(bad.to_string().contains("shot \"uppercut\": key 2: fov_deg = NaN"));
}

#[test]
fn a_damaged_state_is_refused_or_harmless() {
    let (shots, ring) = (ShotLibrary::standard(), Stage::ring([0.0; 3], 5.0));
    let (rig, mut rng, mut refused) = (busy(&shots), Rng::with_seed(1), 0);
    let saved = postcard::to_allocvec(&(rig.axis, rig.camera)).unwrap();
    for _ in 0..20_000 {
        let (mut bytes, place) = (saved.clone(), rng.usize(..saved.len() - 3));
        let number =
            [f32::NAN, 0.0, -1e15, 1e15, 1e30, f32::from_bits(rng.u32(..))][rng.usize(..6)];
        bytes[place..place + 4].copy_from_slice(&number.to_le_bytes());
        let Ok((axis, camera)) = postcard::from_bytes(&bytes) else {
            refused += 1;
            continue;
        };
        let mut damaged = Rig { axis, camera, stage: rng.bool().then_some(&ring), ..rig };
        assert_finite(&camera);
        for _ in 0..3 {
            assert_finite(&damaged.step([at(0.6, 2.0, 0.2), at(0.0, 0.0, 0.0)], TICK).camera);
        }
    }
    assert!((1000..19_000).contains(&refused));
}

#[test]
fn the_kept_stage_loads_and_a_number_too_many_is_refused() {
    let text = include_str!("../data/stage-v1.toml");
    let layout: StageLayout = toml::from_str(text).unwrap();
    let plan = layout.plan();
    assert_eq!(
        (plan.walls[2], plan.pillars[0], plan.wall_height_m),
        ([8.0, 6.0], [3.0, 4.0, 0.3], Some(4.0))
    );
    assert_eq!((plan.ceiling_m, plan.picture.unwrap().top_m), (Some(9.0), Some(12.0)));
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&layout).unwrap()), Ok(layout));
    let wrong = toml::from_str::<StageLayout>(&text.replace("[3, 4, 0.3]", "[3, 0, 4, 0.3]"));
    assert!(
        wrong
            .unwrap_err()
            .to_string()
            .contains("too many numbers, expected a pillar as [x, z, radius]")
    );
}

#[test]
fn every_state_of_a_match_among_walls_can_be_stored() {
    let layout: StageLayout = toml::from_str(include_str!("../data/stage-v1.toml")).unwrap();
    let frames =
        Rig { stage: Some(&layout.stage()), ..Rig::new() }.play(&crate::genre::random_match(0));
    for Frame { camera, .. } in frames {
        assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&camera).unwrap()), Ok(camera));
    }
}

#[test]
fn version_2_states_and_tables_load_and_carry_on() {
    let (axis, camera, file): (FightAxis, FightCamera, SettingsFile) =
        same(include_str!("../data/states-v2.json"), include_bytes!("../data/states-v2.postcard"));
    assert_eq!((file.axis.ground_s, file.camera.max_lag_deg), (0.2, 50.0));
    assert!(axis.is_passing() && camera.current_shot().is_some() && camera.trauma() > 0.0);
    let shots = ShotLibrary::standard();
    let frame = Rig { axis, camera, shots: Some(&shots), ..Rig::new() }
        .step([at(0.58, 2.0, 0.2), at(0.0, 0.0, 0.0)], TICK);
    assert!(
        !frame.step.cut && frame.crossing.is_none() && gap(&frame.view, &camera.view(1.0)).0 < 0.2
    );
}

#[test]
fn former_keys_are_dropped_or_converted_and_todays_key_wins() {
    let read = |text| toml::from_str::<SettingsFile>(text).unwrap();
    assert_eq!(read("[camera]\nturn_limit_m_s2 = 9\npull_out_limit_m_s2 = 9"), read(""));
    assert_eq!(read("[axis]\nground_ticks = 90").axis.ground_s, 1.5);
    for json in [r#"{"ground_s": 2, "ground_ticks": 9}"#, r#"{"ground_ticks": 9, "ground_s": 2}"#] {
        assert_eq!(serde_json::from_str::<AxisSettings>(json).unwrap().ground_s, 2.0);
    }
}

#[test]
fn release_2s_states_carry_on_from_any_moment_with_no_jump_cut_or_change_of_side() {
    // The states, and then the next positions with the view and the side that release 2 gave.
    type Moment = (rig_fight::Fight, Vec<(Pair, View, Side)>);
    let moments: Vec<Moment> =
        postcard::from_bytes(include_bytes!("../data/moments-v3.postcard")).unwrap();
    let layout: StageLayout = toml::from_str(include_str!("../data/stage-v1.toml")).unwrap();
    let (stage, shots) = (layout.stage(), ShotLibrary::standard());
    assert_eq!(moments.len(), 12);
    for (index, (fight, after)) in moments.into_iter().enumerate() {
        let (axis, camera) = (fight.axis, fight.camera);
        let mut rig = Rig { axis, camera, stage: Some(&stage), shots: Some(&shots), ..Rig::new() };
        let frames: Vec<_> = after.iter().map(|tick| rig.step(tick.0, TICK)).collect();
        let (metres, degrees) = gap(&frames[0].view, &after[0].1);
        assert!(metres < 0.1 && degrees < 1.0, "{index}: {metres} m and {degrees}°");
        assert!(
            frames.iter().zip(&after).all(|(frame, old)| frame.side == old.2 && !frame.step.cut)
        );
        assert_under("pixels a frame squared", worst_jolt(&frames, 60.0), 50.0);
    }
}
