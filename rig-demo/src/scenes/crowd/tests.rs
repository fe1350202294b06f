use rig_head::{HeadRig, Preset};
use rig_math::{Mat4, Transform, Vec3, rotation, vector};
use rig_render::Image;

use super::skinning::Skinning;
use super::*;
use crate::files::config::Config;
use crate::options::SceneKind;
use crate::scenes::Keys;

fn rig_of(model: &rig_gltf::Model) -> HeadRig {
    model.head_rig().unwrap()
}

#[test]
fn any_count_is_mustered_in_full_with_room_between_neighbours() {
    let model = mannequin::build_low_poly();
    for count in [1, 2, 64, 65, 129, 1001] {
        let (patches, radius) = muster::patches(&model, Transform::IDENTITY, count);
        let spots: Vec<_> =
            patches.iter().flat_map(|it| &it.members).map(|it| it.body.translation).collect();
        assert_eq!(spots.len(), count);
        for (index, spot) in spots.iter().enumerate() {
            assert!(spot.norm() <= radius);
            assert!(spots[..index].iter().all(|other| (spot - other).norm() > 0.7));
        }
    }
}

#[test]
fn few_are_near_and_no_one_who_shows_is_culled() {
    let (patches, _) = muster::patches(&mannequin::build_low_poly(), Transform::IDENTITY, 30_000);
    for eye in [[0.0, 2.0, 3.0], [90.0, 9.0, 100.0], [1.0, 30.0, 0.0]] {
        let view = View::look_at(eye, AIM).with_aspect(2.4);
        let near = patches.iter().filter(|it| detail::sketch_at(it.distance(view.eye)).is_none());
        assert!(near.flat_map(|it| &it.members).count() <= detail::MOST_NEAR);
        let culled = patches.iter().filter(|it| !detail::is_in_view(&view, it.center, it.radius));
        let spots: Vec<_> =
            culled.flat_map(|it| &it.members).map(|it| it.body.translation).collect();
        assert!(!spots.is_empty());
        for point in spots.into_iter().flat_map(|spot| [spot, spot + 2.0 * Vec3::y()]) {
            assert!(view.project(point).is_none_or(|seen| seen.xy().amax() > 1.0));
        }
    }
}

#[test]
fn near_heads_are_stepped_at_every_tick_and_far_ones_in_turns() {
    let due = |distance, tick| {
        (0..300).filter(|&turn| detail::is_due(distance, turn, tick - 1, tick)).count()
    };
    for tick in 2..40 {
        assert_eq!([39.0, 81.0, 1e4].map(|distance| due(distance, tick)), [300, 60, 10]);
    }
    assert!(detail::is_due(1e4, 1, 1, 31), "none waits longer than half a second");
    assert_eq!(due(1e4, 1), 300, "all start on target");
}

#[test]
fn a_stopwatch_shrugs_off_a_hitch_and_forgets_old_laps() {
    let mut watch = Stopwatch::default();
    assert_eq!(watch.median_ms(), None);
    [500, 2, 4].into_iter().for_each(|ms| watch.record(Duration::from_millis(ms)));
    assert_eq!(watch.median_ms(), Some(4.0));
    (0..40).for_each(|_| watch.record(Duration::from_millis(8)));
    assert_eq!(watch.median_ms(), Some(8.0));
}

mod gpu {
    use rig_head::Bond;
    use rig_math::Transform;

    use super::*;

    fn open(renderer: &Renderer, count: Option<u32>) -> Result<Crowd> {
        let options = SceneOptions { scene: SceneKind::Crowd, count, ..SceneOptions::default() };
        Crowd::new(&options, renderer, Rc::new(Cast::load(&options, &Config::default(), renderer)?))
    }

    fn play(crowd: &mut Crowd, tuning: &Tuning, ticks: usize) -> Viewport {
        let (pane, aspect, mut viewport) = (Pane::Ours, 16.0 / 9.0, Viewport::default());
        let input = Input {
            keys: &Keys::default(),
            aspect,
            aspect_is_chosen: false,
            lead: pane,
            loops: true,
        };
        (0..ticks).for_each(|_| crowd.step(tuning, &input).unwrap());
        crowd.draw(tuning, &Show { pane, aspect, fraction: 1.0, overlays: &[] }, &mut viewport);
        viewport
    }

    #[test]
    #[ignore = "needs a graphics adapter"]
    fn a_larger_crowd_takes_no_more_draw_calls_and_far_fewer_triangles_each() {
        let mut renderer = Renderer::new().unwrap();
        let (image, tuning) =
            (Image::new(&renderer, [64, 36]).unwrap(), Config::default().validate().unwrap());
        let [few, many, most] = [300, 40_000, 60_000].map(|count| {
            let mut crowd = open(&renderer, Some(count)).unwrap();
            let stats = renderer.draw(image.target(), [&play(&mut crowd, &tuning, 1)]).unwrap();
            (stats.draw_calls, stats.triangles / crowd.in_view as u64)
        });
        assert_eq!(many.0, most.0);
        assert!(3 * most.1 < few.1, "{} and {} triangles each", most.1, few.1);
    }

    #[test]
    #[ignore = "needs a graphics adapter"]
    fn every_face_in_the_crowd_turns_to_the_camera_however_far_off() {
        let (model, mut tuning) =
            (mannequin::build_low_poly(), Config::default().validate().unwrap());
        tuning.head = Preset::Exact.config();
        let mut crowd = open(&Renderer::new().unwrap(), Some(2500)).unwrap();
        (crowd.swings, crowd.home) = (false, orbit::from_degrees([15.0, 8.0], 200.0));
        play(&mut crowd, &tuning, 150);
        let (eye, head) = (orbit::view(crowd.home, AIM).eye, rig_of(&model).head());
        let mut routines = muster::routines(&model, 2500);
        for patch in &crowd.throng.patches {
            let time_s = patch.turns.tick as f64 * f64::from(TICK_S);
            routines.iter_mut().for_each(|routine| routine.animate(&model, None, time_s));
            for (index, member) in patch.members.iter().enumerate() {
                let posed = member.pick(&routines).pose.model_matrix(&model.skeleton, head);
                let head = Mat4::from(patch.turns.head(index).unwrap()) * posed;
                let miss = vector::angle_between(head.column(2).xyz(), eye - head.column(3).xyz());
                assert!(miss < 2f32.to_radians(), "{} degrees", miss.to_degrees());
                assert!(
                    (head - member.body.matrix() * posed).column(3).norm() < 1e-3,
                    "it stays on its neck"
                );
            }
        }
    }

    #[test]
    #[ignore = "needs a graphics adapter"]
    fn shared_skinning_gives_the_matrices_of_a_full_walk_of_the_skeleton() {
        let model = mannequin::build();
        let (figure, plain) =
            (Figure::new(&Renderer::new().unwrap(), &model).unwrap(), rig_of(&model));
        // The arms serve as companions: one goes with the head, and one ignores the spine's turn.
        let chest = plain.spine().last();
        let arms =
            model.skeleton.children(chest.unwrap()).iter().filter(|j| !plain.turned().contains(j));
        let rig =
            arms.zip([Bond::Follows, Bond::Stays]).fold(plain.to_builder(), |rig, (&arm, bond)| {
                rig.companion(arm, bond, chest, Transform::IDENTITY, model.skeleton.rest(arm))
            });
        let rig = rig.build().unwrap();
        assert_eq!(rig.companions().count(), 2);
        let mut pose = model.skeleton.rest_pose();
        model.clips[model.find_clip("punch").unwrap()].sample(0.1, &mut pose);
        pose[rig.head()].scale = Vec3::new(1.5, 0.5, -1.0);
        let turn = |joint: usize| rotation::from_yaw_pitch_roll(0.3 * joint as f32, -0.4, 0.2);

        let (mut skinning, mut nodes) = (Skinning::default(), Vec::new());
        skinning.prepare(&figure, &model.skeleton, &pose, Some(&rig));
        let palette: Vec<_> =
            skinning.palette(|joint| Some(turn(joint)), &mut Vec::new()).collect();

        rig.write_rotations(&(0..rig.turned().len()).map(turn).collect::<Vec<_>>(), &mut pose);
        pose.world_matrices(&model.skeleton, Mat4::identity(), &mut nodes);
        for (found, (node, expected)) in palette.into_iter().zip(figure.palette(&nodes)) {
            assert!((Mat4::from(found) - expected).amax() < 1e-5, "node {node}");
        }
    }
}
