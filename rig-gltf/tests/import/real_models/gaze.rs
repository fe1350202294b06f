use rig_gltf::ClipRole;
use rig_head::rig_anim::Pose;
use rig_head::{HeadConfig, HeadTracker, Target};
use rig_math::{Mat4, Transform, Vec3, rotation};

use super::{characters, degrees, nodes, vector};

/// The face is read from the posed head joint and the manifest, not from the tracker's result.
#[test]
#[ignore = "needs RIG_MODELS"]
fn each_characters_labelled_face_points_at_the_camera() {
    let (config, body) = (HeadConfig::default(), Transform::IDENTITY);
    for (entry, model) in characters() {
        let (skeleton, rig) = (&model.skeleton, model.head_rig().unwrap());
        let (head, mut worst) = (nodes(&entry.head)[0], 0.0_f32);
        let from = skeleton.rest_pose().model_matrix(skeleton, head).column(3).xyz();
        let views = [(0, 0), (55, 0), (-55, 0), (0, 30), (0, -30), (40, 25), (-40, -25)];
        for (clip, (yaw, pitch)) in
            [None, model.clip_for(ClipRole::Walk)].map(|c| views.map(|v| (c, v))).concat()
        {
            let [yaw, pitch] = [yaw, pitch].map(|angle| (angle as f32).to_radians());
            let level = rotation::from_yaw(yaw) * vector(&entry.facing);
            let way = level * pitch.cos() + Vec3::y() * pitch.sin();
            let camera = from + way * 4.0 * entry.height;
            let mut tracker = HeadTracker::new();
            for frame in 0..90 {
                let (mut pose, dt) = (skeleton.rest_pose(), 1.0 / 60.0);
                clip.inspect(|&clip| model.clips[clip].sample_looped(frame as f32 * dt, &mut pose));
                let turn =
                    tracker.step(&config, &rig, &pose, body, Target::camera(camera, -way), dt);
                let animated = pose.clone();
                turn.write_to(&mut pose);
                let joint = pose.model_matrix(skeleton, head);
                let face = (joint * vector(&entry.head_local_forward).push(0.0)).xyz();
                // A runner leans so far that a high camera lies past the limit above its chest.
                let chest = skeleton.parent(rig.neck().next().unwrap_or(head));
                let turned = |pose: &Pose| {
                    chest.map_or(Mat4::identity(), |it| pose.model_matrix(skeleton, it))
                };
                let sky = turned(&skeleton.rest_pose())
                    * turned(&animated).try_inverse().unwrap()
                    * Vec3::y().push(0.0);
                let lean = (-sky.xyz().dot(&vector(&entry.facing))).atan2(sky.y);
                let past_limit =
                    ((pitch + lean).to_degrees() - config.settings().max_up_deg).max(0.0);
                // Whether it is measured from the eyes or from the joint.
                for origin in [turn.eye(), joint.column(3).xyz()] {
                    let error = degrees(face, camera - origin);
                    assert!(
                        error < past_limit + 5.0,
                        "{} {clip:?} {way:?}: {error}",
                        entry.local_file
                    );
                    worst = worst.max(error - past_limit);
                }
            }
        }
        println!(
            "{}: at worst {worst} degrees further off than the limits make it",
            entry.local_file
        );
    }
}
