use fastrand::Rng;
use rig_head::{Crowd, Head, HeadTracker, Target};
use rig_math::{Quat, Transform, Vec3, rotation};

use crate::{
    random_rigs::{Scales, any_actor},
    support::*,
};

/// Moving inputs for `count` copies of an actor, with every kind of target, cuts and fades.
#[derive(Clone)]
struct Scene {
    trackers: Vec<HeadTracker>,
    bodies: Vec<Transform>,
    poses: Vec<Transform>,
    targets: Vec<Target>,
    rotations: Vec<Quat>,
}

impl Scene {
    fn new(actor: &Actor, count: usize) -> Self {
        Self {
            trackers: vec![HeadTracker::new(); count],
            bodies: vec![actor.body; count],
            poses: actor.pose.repeat(count),
            targets: vec![orbit(20.0, 5.0); count],
            rotations: vec![Quat::identity(); count * actor.rig.turned().len()],
        }
    }

    fn stir(&mut self, rng: &mut Rng) {
        self.poses.iter_mut().for_each(|local| local.rotation *= any_turn(rng, 1.0));
        self.bodies.iter_mut().for_each(|body| body.rotation *= turned(10.0 * rng.f32(), 0.0, 0.0));
        for target in &mut self.targets {
            *target = match rng.u8(..120) {
                0 => Target::NONE,
                1 => Target::point(EYE + any_vector(rng, 0.3)).id(rng.u16(..)),
                2 => Target::direction(any_vector(rng, 1.0)).weight(rng.f32()).fade_s(rng.f32()),
                3..=5 => orbit(spread(rng, 180.0), spread(rng, 90.0)),
                _ => *target,
            };
        }
    }

    fn crowd<'a>(&'a mut self, actor: &'a Actor) -> Crowd<'a> {
        Crowd::new(
            &actor.rig,
            &mut self.trackers,
            &self.bodies,
            &self.poses,
            &self.targets,
            &mut self.rotations,
        )
        .unwrap()
    }
}

fn bits(rotations: &[Quat]) -> Vec<[u32; 4]> {
    rotations.iter().map(|&turn| rotation::to_xyzw(turn).map(f32::to_bits)).collect()
}

pub(crate) fn assert_matches_single_heads(actor: &Actor, count: usize, seed: u64) {
    let (mut rng, mut scene) = (Rng::with_seed(seed), Scene::new(actor, count));
    let mut singles = scene.trackers.clone();
    for _ in 0..150 {
        scene.stir(&mut rng);
        let dt = [DT, DT, 0.0, 0.1][rng.usize(..4)];
        assert_eq!(scene.crowd(actor).step(&actor.config, dt).skipped, 0);
        let mut expected = Vec::new();
        for (head, (tracker, pose)) in
            singles.iter_mut().zip(scene.poses.chunks(actor.pose.len())).enumerate()
        {
            let turn = tracker.step(
                &actor.config,
                &actor.rig,
                pose,
                scene.bodies[head],
                scene.targets[head],
                dt,
            );
            expected.extend_from_slice(turn.rotations());
        }
        assert_eq!(bits(&scene.rotations), bits(&expected));
        assert_eq!(scene.trackers, singles);
    }
}

#[test]
fn any_count_gives_the_same_bits_as_single_heads() {
    for count in [0, 1, 7, 8, 9, 16, 17, 41, 70] {
        assert_matches_single_heads(&Actor::human(), count, count as u64);
    }
}

#[test]
fn any_rig_gives_the_same_bits_as_single_heads() {
    let mut rng = Rng::with_seed(4);
    for (seed, scales) in
        (0..).zip([Scales::Even, Scales::Even, Scales::Mirrored, Scales::Stretched].repeat(4))
    {
        let mut actor = any_actor(&mut rng, scales, 1.7);
        actor.config = config(|settings| settings.mask_neck = rng.bool());
        assert_matches_single_heads(&actor, 18, seed);
    }
}

#[test]
fn natural_heads_get_the_same_bits_as_alone_and_a_bad_one_is_left_as_it_was() {
    let mut rng = Rng::with_seed(8);
    let stretched = any_actor(&mut rng, Scales::Stretched, 1.7);
    for actor in [Actor::human(), crate::eyes::with_eyes().0, stretched] {
        let mut scene = Scene::new(&actor, 37);
        let mut heads: Vec<_> = (0..37).map(Head::new).collect();
        let mut singles = heads.clone();
        for frame in 0..300 {
            let config = config(|settings| settings.natural = !(200..220).contains(&frame));
            scene.stir(&mut rng);
            let mut bodies = scene.bodies.clone();
            bodies[frame % 37].translation.x = f32::NAN;
            let Scene { poses, targets, rotations, .. } = &mut scene;
            let crowd = Crowd::of_heads(&actor.rig, &mut heads, &bodies, poses, targets, rotations);
            assert_eq!(crowd.unwrap().step(&config, DT).skipped, 1);
            let turned = rotations.chunks(actor.rig.turned().len());
            for (at, (pose, turned)) in poses.chunks(actor.pose.len()).zip(turned).enumerate() {
                let turn = singles[at].step(&config, &actor.rig, pose, bodies[at], targets[at], DT);
                assert_eq!(bits(turn.rotations()), bits(turned));
                assert!(!config.settings().natural || turn.face() == heads[at].face(&config));
            }
            assert_eq!(heads, singles);
        }
    }
}

#[test]
fn a_bad_head_holds_its_turn_and_spoils_no_neighbour() {
    let actor = Actor::human();
    let mut good = Scene::new(&actor, 35);
    good.crowd(&actor).step(&actor.config, DT);
    good.targets.fill(orbit(-40.0, 0.0));
    let (before, mut bad) = (good.clone(), good.clone());
    bad.bodies[2].translation.x = f32::NAN;
    bad.poses[5 * 9 + 1].translation.y = f32::INFINITY;
    bad.targets[33] = Target::point(Vec3::repeat(f32::NAN));
    good.crowd(&actor).step(&actor.config, DT);
    assert_eq!(bad.crowd(&actor).step(&actor.config, DT).skipped, 3);
    for head in 0..35 {
        let expected = if [2, 9, 33].contains(&head) { &before } else { &good };
        assert_eq!(bad.trackers[head], expected.trackers[head]);
        let mut pairs =
            (4 * head..4 * head + 4).map(|at| (bad.rotations[at], expected.rotations[at]));
        assert!(pairs.all(|(a, b)| rotation::angle_between(a, b) < 1e-4));
    }
    assert_eq!(good.crowd(&actor).step(&actor.config, f32::NAN).skipped, 35);
}

#[test]
fn splitting_over_threads_or_sharing_one_target_changes_nothing() {
    let actor = Actor::human();
    let mut whole = Scene::new(&actor, 5003);
    whole.crowd(&actor).step(&actor.config, DT);
    whole.stir(&mut Rng::with_seed(5));
    whole.targets.fill(orbit(70.0, 0.0));
    let mut split = whole.clone();
    split.targets.truncate(1);
    #[cfg(feature = "rayon")]
    let mut parallel = whole.clone();
    whole.crowd(&actor).step(&actor.config, DT);

    let mut crowd = split.crowd(&actor);
    let (first, rest) = crowd.split_at(1234);
    std::thread::scope(|scope| {
        for mut part in [first, rest] {
            scope.spawn(move || part.step(&actor.config, DT));
        }
    });
    assert_eq!(bits(&split.rotations), bits(&whole.rotations));
    #[cfg(feature = "rayon")]
    {
        parallel.crowd(&actor).par_step(&actor.config, DT);
        assert_eq!(bits(&parallel.rotations), bits(&whole.rotations));
    }
}

#[test]
fn a_slice_of_the_wrong_length_is_named() {
    let actor = Actor::human();
    let Scene { mut trackers, bodies, poses, targets, mut rotations } = Scene::new(&actor, 3);
    let mut error = |b, p, t, r| {
        Crowd::new(
            &actor.rig,
            &mut trackers,
            &bodies[b..],
            &poses[p..],
            &targets[t..],
            &mut rotations[r..],
        )
        .unwrap_err()
        .to_string()
    };
    assert_eq!(error(1, 0, 0, 0), "`bodies` has 2 items, but 3 heads need 1 each");
    assert!(error(0, 3, 0, 0).starts_with("`poses` has 12"));
    assert!(error(0, 0, 1, 0).starts_with("`targets` has 2"));
    assert!(error(0, 0, 0, 1).starts_with("`rotations` has 11"));
}
