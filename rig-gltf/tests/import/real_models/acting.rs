//! How heads look over real clips, against the clips alone.

use rig_gltf::Model;
use rig_head::{Head, Preset, Target};
use rig_math::{Mat4, Transform, Vec3, rotation};

use super::{Entry, characters, degrees, nodes, vector};

const FRAMES: usize = 300;

/// A head over some frames, read from its joint and the manifest.
#[derive(Default)]
struct Track {
    faces: Vec<Vec3>,
    /// Degrees from the camera, and of the eye line from the horizon.
    misses: Vec<f32>,
    tilts: Vec<f32>,
    /// The camera's yaw from the chest, at its least.
    least_yaw: f32,
}

impl Track {
    fn swing(&self) -> f32 {
        let pairs = self.faces.iter().flat_map(|&a| self.faces.iter().map(move |&b| degrees(a, b)));
        pairs.fold(0.0, f32::max)
    }
}

fn most(values: &[f32]) -> f32 {
    values.iter().copied().fold(0.0, f32::max)
}

/// The clip alone, and then under `preset`, with a camera at `yaw` and `pitch` degrees.
fn play(
    (entry, model): &(Entry, Model),
    clip: &str,
    preset: Preset,
    [yaw, pitch]: [f32; 2],
) -> [Track; 2] {
    let (skeleton, rig, head) = (&model.skeleton, model.head_rig().unwrap(), nodes(&entry.head)[0]);
    let (clip, facing) = (&model.clips[model.find_clip(clip).unwrap()], vector(&entry.facing));
    let at_rest = |joint| skeleton.rest_pose().model_matrix(skeleton, joint).try_inverse().unwrap();
    let along = |matrix: Mat4, way: Vec3| (matrix * way.push(0.0)).xyz().normalize();
    let (left, chest) =
        (Vec3::y().cross(&facing), skeleton.parent(rig.neck().next().unwrap_or(head)).unwrap());
    let way = rotation::from_yaw(yaw.to_radians()) * facing * pitch.to_radians().cos()
        + Vec3::y() * pitch.to_radians().sin();

    let (mut state, mut camera) = (Head::new(0), None);
    let mut tracks = [(); 2].map(|()| Track { least_yaw: 180.0, ..Track::default() });
    for frame in 0..FRAMES {
        let (mut pose, dt) = (skeleton.rest_pose(), 1.0 / 60.0);
        clip.sample_looped(frame as f32 * dt, &mut pose);
        let place = pose.model_matrix(skeleton, head).column(3).xyz();
        let camera = *camera.get_or_insert(place + way * 20.0 * entry.height);
        let turn = state.step(
            &preset.config(),
            &rig,
            &pose,
            Transform::IDENTITY,
            Target::camera(camera, -way),
            dt,
        );
        for track in &mut tracks {
            let (joint, trunk) = (
                pose.model_matrix(skeleton, head),
                pose.model_matrix(skeleton, chest) * at_rest(chest),
            );
            let face = along(joint, vector(&entry.head_local_forward));
            track.faces.push(face);
            track.misses.push(degrees(face, camera - place));
            track.tilts.push(along(joint * at_rest(head), left).y.asin().to_degrees().abs());
            let yaw = way.dot(&along(trunk, left)).atan2(way.dot(&along(trunk, facing)));
            track.least_yaw = track.least_yaw.min(yaw.abs().to_degrees());
            turn.write_to(&mut pose);
        }
    }
    tracks
}

/// Calls `check` with each clip that has one of these `words` in its name, in any case.
fn for_clips(words: &[&str], least: usize, mut check: impl FnMut(&(Entry, Model), &str)) {
    let mut count = 0;
    for character in &characters() {
        for name in character.1.clips.iter().map(|clip| clip.name()) {
            if words.iter().any(|word| name.to_lowercase().starts_with(word)) {
                check(character, name);
                count += 1;
            }
        }
    }
    assert!(count >= least, "only {count} clips were found");
}

#[test]
#[ignore = "needs RIG_MODELS"]
fn a_running_or_crouching_head_tilts_at_most_8_degrees_more_than_in_its_clip() {
    for_clips(&["sprint", "jog", "run", "crouch"], 10, |character, clip| {
        for (preset, yaw) in
            Preset::ALL.iter().flat_map(|&it| [-50.0, 0.0, 25.0, 50.0].map(|yaw| (it, yaw)))
        {
            let [own, ours] = play(character, clip, preset, [yaw, 0.0]).map(|it| most(&it.tilts));
            assert!(ours < own + 8.0, "{clip} {preset:?} {yaw}: {ours} against {own}");
        }
    });
}

#[test]
#[ignore = "needs RIG_MODELS"]
fn an_attack_never_takes_the_face_5_degrees_further_off_than_in_its_clip() {
    for_clips(
        &[
            "sword_attack",
            "punch",
            "1h_melee",
            "2h_melee_attack_sl",
            "2h_melee_attack_st",
            "fight_punch",
        ],
        12,
        |character, clip| {
            for &preset in Preset::ALL {
                let [own, ours] =
                    play(character, clip, preset, [0.0; 2]).map(|it| most(&it.misses));
                assert!(ours < own + 5.0, "{clip} {preset:?}: {ours} against {own}");
            }
        },
    );
}

#[test]
#[ignore = "needs RIG_MODELS"]
fn one_who_lies_down_looks_as_near_to_a_camera_above_as_the_limits_allow() {
    for_clips(&["lie_idle"], 1, |character, clip| {
        for (preset, yaw) in
            Preset::ALL.iter().flat_map(|&it| (0..12).map(move |at| (it, 30.0 * at as f32)))
        {
            let [own, ours] = play(character, clip, preset, [yaw, 60.0]);
            let past_limit = (own.least_yaw - preset.settings().max_yaw_deg).max(0.0);
            assert!(
                most(&ours.misses) < past_limit + 4.0,
                "{preset:?} {yaw}: {}",
                most(&ours.misses)
            );
        }
    });
}

#[test]
#[ignore = "needs RIG_MODELS"]
fn a_natural_face_swings_60_to_140_percent_as_far_as_its_clip_when_hit_or_nodding() {
    for_clips(&["hit_", "yes", "no"], 6, |character, clip| {
        for yaw in [0.0, 40.0] {
            let [own, ours] =
                play(character, clip, Preset::Natural, [yaw, 0.0]).map(|it| it.swing());
            assert!((0.6..1.4).contains(&(ours / own)), "{clip} {yaw}: {ours} against {own}");
        }
    });
}

#[test]
#[ignore = "needs RIG_MODELS"]
fn a_natural_face_is_within_12_degrees_on_average_when_idling_walking_or_jogging() {
    for_clips(&["idle", "walk", "jog"], 15, |character, clip| {
        for yaw in [-45.0, 0.0, 45.0] {
            let [_, ours] = play(character, clip, Preset::Natural, [yaw, 0.0]);
            let mean = ours.misses.iter().sum::<f32>() / FRAMES as f32;
            assert!(mean < 12.0, "{} {clip} {yaw}: {mean}", character.0.local_file);
        }
    });
}
