//! The demo's files, as assets that reload.

use bevy::asset::{AssetLoadFailedEvent, LoadState};
use bevy::prelude::*;
use rig_bevy::prelude::*;
use rig_bevy::rig_fight::{CameraSettings, Preset};
use rig_bevy::{SettingsAsset, ShotsAsset, StageAsset};

use crate::game::{Game, degrees, exact};

fn settings(game: &Game, camera: Entity) -> CameraSettings {
    *game.get::<FightSetup>(camera).config().settings()
}

#[test]
fn the_demos_settings_load_and_reload_and_a_bad_edit_keeps_the_last_good_ones() {
    let mut game = Game::watching();
    game.write("game.toml", game.demo(&["config", "--preset", "arena"]));
    let [_, _, camera] = game.fight();
    let file: Handle<SettingsAsset> = game.load("game.toml");
    game.insert(camera, FightSettings::default().with_file(file));
    game.until(|game| settings(game, camera) == Preset::Arena.camera());

    // A key that is taken out goes back to the component's value.
    game.write("game.toml", "[camera]\nfov_deg = 20");
    game.until(|game| settings(game, camera).fov_deg == 20.0);
    assert_eq!(settings(&game, camera).top_down_deg, CameraSettings::default().top_down_deg);

    game.write("game.toml", "[camera]\nfov_deg = 900");
    game.until(|game| {
        !game.world().resource::<Messages<AssetLoadFailedEvent<SettingsAsset>>>().is_empty()
    });
    game.frames(2);
    assert_eq!(settings(&game, camera).fov_deg, 20.0);

    game.write("game.toml", "[camera]\nfov_deg = 30");
    game.until(|game| settings(game, camera).fov_deg == 30.0);
    game.assert_faults(&[]);
}

#[test]
fn a_stage_and_shots_reload() {
    let mut game = Game::watching();
    let shots = |name| format!("version = 2\n[[shots]]\nname = '{name}'\nkeys = [{{}}]");
    game.write("stage.toml", "version = 1");
    game.write("shots.toml", shots("first"));
    let [p1, p2, camera] = game.fight();
    let films = FightCamera::new(p1, p2).with_stage(game.load("stage.toml"));
    let films = films.with_shots(game.load("shots.toml"));
    game.insert(camera, films);
    let has = |game: &Game, name| game.get::<FightSetup>(camera).shots().find(name).is_some();
    game.until(|game| has(game, "first") && has(game, "super"));
    assert!(game.global(camera).translation().z > 5.0);

    game.write("stage.toml", "version = 1\nwalls = [[-8, -4], [8, -4], [8, 4], [-8, 4]]");
    game.write("shots.toml", shots("second"));
    game.until(|game| has(game, "second") && game.global(camera).translation().z < 4.0);
}

#[test]
fn a_heads_file_sets_its_limits_and_its_rig_and_reloads() {
    let mut game = Game::watching();
    game.write("head.toml", "[head]\nmax_yaw_deg = 20\nsoft_edge_deg = 0");
    let settings = exact().with_file(game.server().load("head.toml"));
    let character = game.looker((HeadLook::at(Dir3::from_xyz(1.0, 0.0, 1.0).unwrap()), settings));
    let yaw = |game: &Game| degrees(game.face(character).1, Vec3::Z);
    assert!((yaw(&game) - 20.0).abs() < 0.1);

    // The index is the file's own, as in the demo.
    game.write("head.toml", "[rig]\nspine = [1]");
    game.until(|game| (yaw(game) - 45.0).abs() < 0.1);
    let is_turned = |name| game.get::<Transform>(game.part(character, name)).rotation.y > 0.0;
    assert!(is_turned("spine") && !is_turned("chest"));
}

#[test]
fn a_file_reads_as_editors_save_it_or_the_error_says_where_it_is_wrong() {
    fn error<A: Asset>(game: &mut Game, name: &'static str, bytes: impl AsRef<[u8]>) -> String {
        game.write(name, bytes);
        let handle: Handle<A> = game.server().load(name);
        game.until(|game| game.server().load_state(&handle).is_failed());
        let LoadState::Failed(error) = game.server().load_state(&handle) else { unreachable!() };
        error.to_string()
    }
    let game = &mut Game::new();
    let utf16 = "\u{feff}[camera]\r\nfov_deg = 35\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    game.write("windows.toml", Vec::from_iter(utf16));
    let file: Handle<SettingsAsset> = game.load("windows.toml");
    let file = game.world().resource::<Assets<SettingsAsset>>().get(&file).unwrap();
    assert_eq!(file.over(CameraSettings::default()).fov_deg, 35.0);

    for (message, words) in [
        (error::<SettingsAsset>(game, "a.toml", "[camera]\nfov_dg = 4"), "line 2: unknown key"),
        (error::<SettingsAsset>(game, "b.toml", "[head]\n\nweight = 7"), "line 3: [head] weight"),
        (error::<SettingsAsset>(game, "c.toml", vec![b' '; 2 << 20]), "the limit of 1 MiB"),
        (error::<StageAsset>(game, "d.toml", "version = 9"), "version 9 is newer"),
        (error::<ShotsAsset>(game, "e.toml", "version = 2\n[[shots]]\nname = 'x'"), "keys"),
    ] {
        assert!(message.contains(words) && message.contains(".toml"), "{message}");
    }
}

#[test]
fn a_standard_shot_plays_on_as_the_games_own_shots_load() {
    let mut game = Game::new();
    game.write("shots.toml", "version = 2\n[[shots]]\nname = 'own'\nkeys = [{}]");
    let shots: Handle<ShotsAsset> = game.load("shots.toml");
    let [_, _, camera] = game.fight();
    assert!(game.edit::<FightState>(camera).play(&default(), "intro", Player::One));
    game.edit::<FightCamera>(camera).shots = Some(shots);
    game.frames(2);
    let (playing, _) = game.get::<FightState>(camera).camera.current_shot().unwrap();
    let shots = game.get::<FightSetup>(camera).shots();
    assert!(shots.find("intro") == Some(playing) && shots.find("own").is_some());
}
