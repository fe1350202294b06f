//! The same character, clip and camera through the plugin and through `bake head`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use rayon::prelude::*;
use rig_bevy::FoundHead;
use rig_bevy::prelude::*;

use crate::demo::rows;
use crate::game::{Game, degrees, exact};

/// No frame at this rate falls on a clip's very end, which one clock would round to its start.
const HZ: f32 = 62.3;

/// Five seconds in which the body walks and turns, and the camera goes right round it.
fn log(size: f32) -> String {
    let mut log = "cam_x,cam_y,cam_z,look_x,look_y,look_z,".to_owned();
    log += "body_x,body_y,body_z,body_qx,body_qy,body_qz,body_qw\n";
    for time in (0..312).map(|frame| frame as f32 / HZ) {
        let (body, turn) = (Vec3::X * time * 0.3 * size, Quat::from_rotation_y(-0.2 * time));
        let look = body + Vec3::Y * size;
        let eye = look + Quat::from_rotation_y(1.2 * time) * Vec3::new(0.0, time.sin(), 2.5) * size;
        let cells = [&eye.to_array()[..], &look.to_array(), &body.to_array(), &turn.to_array()];
        let cells: Vec<_> = cells.concat().iter().map(f32::to_string).collect();
        writeln!(log, "{}", cells.join(",")).unwrap();
    }
    log
}

/// Spawns a file's scene, and leaves its clip about to start.
fn spawn_playing(game: &mut Game, gltf: &Handle<Gltf>, clip: Option<usize>) -> Entity {
    let gltf = game.world().resource::<Assets<Gltf>>().get(gltf).unwrap();
    let scene = gltf.default_scene.clone().unwrap_or_else(|| gltf.scenes[0].clone());
    let clip = clip.map(|clip| gltf.animations[clip].clone());
    let character = game.spawn(WorldAssetRoot(scene));
    game.until(|game| game.has::<Children>(character));
    let Some(clip) = clip else { return character };

    let (graph, node) = AnimationGraph::from_clip(clip);
    let graph = AnimationGraphHandle(game.server().add(graph));
    let mut players = game.descendants(character);
    players.retain(|&part| game.has::<AnimationPlayer>(part));
    assert!(!players.is_empty());
    for &player in &players {
        game.insert(player, graph.clone());
        game.edit::<AnimationPlayer>(player).play(node).repeat();
    }
    // The head is added to a character that has long left its rest pose.
    game.frames(20);
    for player in players {
        game.edit::<AnimationPlayer>(player).play(node).set_seek_time(-1.0 / HZ);
    }
    character
}

/// The most degrees by which the face or the head joint differs from the bake's, in any frame.
fn worst(game: &mut Game, folder: &Path, file: &str, clip: Option<usize>) -> f32 {
    let (model, clip_name) =
        (folder.join(file).display().to_string(), clip.map(|it| it.to_string()));
    let hz = HZ.to_string();
    let bake = |game: &Game, log: &str| {
        game.write("log.csv", log);
        let clip = clip_name.iter().flat_map(|clip| ["--clip", clip]);
        let command = ["bake", "head", "log.csv", "--model", &model, "--hz", &hz];
        rows(&game.demo(&Vec::from_iter(command.into_iter().chain(clip))))
    };
    let log = log(bake(game, &log(1.0))[0].number("eye_y").abs());
    let baked = bake(game, &log);

    game.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1).div_f32(HZ)));
    let gltf = game.load(file);
    let character = spawn_playing(game, &gltf, clip);
    let camera = game.camera(Vec3::Z);
    game.insert(character, (HeadLook::camera(), exact()));
    let errors = rows(&log).into_iter().zip(baked).flat_map(|(row, baked)| {
        let (eye, body) = (row.vector("cam_"), row.vector("body_"));
        game.insert(
            camera,
            Transform::from_translation(eye).looking_at(row.vector("look_"), Vec3::Y),
        );
        game.insert(
            character,
            Transform::from_translation(body).with_rotation(row.rotation("body_q")),
        );
        game.update();
        let joint = game.global(game.get::<FoundHead>(character).joint).rotation();
        let twist = joint.angle_between(baked.rotation("head_q")).to_degrees();
        [degrees(game.face(character).1, baked.vector("gaze_")), twist]
    });
    errors.max_by(f32::total_cmp).unwrap()
}

#[test]
fn the_built_in_character_faces_as_in_its_bake() {
    for clip in [None, Some(0), Some(1), Some(4)] {
        let mut game = Game::new();
        game.demo(&["export", "character.glb"]);
        let folder = game.folder.path().to_owned();
        let worst = worst(&mut game, &folder, "character.glb", clip);
        assert!(worst < 1.0, "clip {clip:?}: {worst}°");
        game.assert_faults(&[]);
    }
}

#[test]
#[ignore = "needs RIG_MODELS"]
fn real_models_face_as_in_their_bakes() {
    let folder = PathBuf::from(std::env::var_os("RIG_MODELS").expect("RIG_MODELS is not set"));
    let mut models = rows(&std::fs::read_to_string(folder.join("manifest.csv")).unwrap());
    models.retain(|model| !model.text("head").is_empty());
    assert!(models.len() >= 9);
    let cases = models.iter().flat_map(|model| {
        let clips = (0..model.number("clip_count") as usize).map(Some).chain([None]);
        clips.map(|clip| (model.text("local_file"), clip))
    });
    // Unoptimised, they take minutes.
    let missed = Vec::from_iter(cases).into_par_iter().filter_map(|(file, clip)| {
        let worst = worst(&mut Game::with_assets(Some(&folder), false), &folder, file, clip);
        println!("{file}, clip {clip:?}: {worst:.3}°");
        (worst.is_nan() || worst >= 1.0).then_some((file, clip, worst))
    });
    assert_eq!(missed.collect::<Vec<_>>(), []);
}
