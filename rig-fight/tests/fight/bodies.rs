//! Fighters whose bodies leave their nodes.

use fastrand::Rng;
use rig_fight::rig_math::Vec3;
use rig_fight::{Operator, Player, Scene, Scenery, Side, Subject, trunk_joint};

const DT: f32 = 1.0 / 60.0;

fn within(rng: &mut Rng, reach: f32) -> f32 {
    (2.0 * rng.f32() - 1.0) * reach
}

/// A person's parents, and those of its joints that are the hips, the spine or the neck.
fn person(rng: &mut Rng) -> (Vec<Option<usize>>, Vec<usize>) {
    let mut parents = vec![None];
    let mut chain = |from: usize, length: usize| {
        (0..length).fold(from, |parent, _| {
            parents.push(Some(parent));
            parents.len() - 1
        })
    };
    let hips = chain(0, rng.usize(1..3));
    let chest = chain(hips, rng.usize(1..4));
    let head = chain(chest, 2);
    let fingers = rng.usize(0..6);
    for _ in 0..2 {
        chain(hips, rng.usize(3..6));
        let hand = chain(chest, 4);
        (0..fingers).for_each(|_| _ = chain(hand, 3));
        // An IK handle, which stays with the root.
        chain(0, rng.usize(0..3));
    }
    (0..rng.usize(0..8)).for_each(|_| _ = chain(head, 4));
    (parents, (hips..head).collect())
}

#[test]
fn the_trunk_is_found_in_any_order_of_joints() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (parents, trunk) = person(rng);
        let mut order = Vec::from_iter(0..parents.len());
        rng.shuffle(&mut order);
        let place = |joint: usize| order.iter().position(|&it| it == joint).unwrap();
        let shuffled = Vec::from_iter(order.iter().map(|&joint| parents[joint].map(place)));
        let found = order[trunk_joint(&shuffled).unwrap()];
        assert!(trunk.contains(&found), "seed {seed}: {found} is not among {trunk:?}");
    }
    assert_eq!(trunk_joint(&[]), None);
    assert!(trunk_joint(&[Some(1), Some(0), Some(9)]).is_some());
}

#[test]
fn a_root_that_carries_many_controls_is_not_the_trunk() {
    // A root, hips with 21 joints on them, and 18 controls.
    let parents: Vec<_> =
        [None, Some(0)].into_iter().chain([Some(1); 21]).chain([Some(0); 18]).collect();
    assert_eq!(trunk_joint(&parents), Some(1));
}

#[test]
fn a_lunge_a_hop_or_a_fall_in_place_changes_nothing() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..1000 {
        let (feet, scale) = (Vec3::from([0; 3].map(|_| within(rng, 20.0))), 0.2 + 5.0 * rng.f32());
        let subject = Subject::capsule(feet, 1.8 * scale, 0.3 * scale);
        let trunk = Vec3::new(within(rng, 0.44), 1.75 * rng.f32(), within(rng, 0.44));
        assert_eq!(subject.carried_to(feet + trunk * scale), subject);
        assert_eq!(subject.carried_to([f32::NAN; 3]), subject);
    }
}

#[test]
fn a_body_that_is_thrown_from_its_node_stays_in_the_picture_with_no_cut() {
    let placed = [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]].map(Subject::fighter);
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let way = Vec3::new(within(rng, 8.0), 0.0, within(rng, 4.0));
        let (arc, ends_down, is_online) = (3.0 * rng.f32(), rng.bool(), rng.bool());
        let (mut operator, mut peer) = (Operator::default(), Operator::default());
        let mut trunk = Vec3::zeros();
        for tick in 0..240 {
            let t = (tick as f32 / 70.0).min(1.0);
            let height = 1.0 + 4.0 * t * (1.0 - t) * arc - if ends_down { 0.85 * t } else { 0.0 };
            trunk = Vec3::x() + way * t + Vec3::y() * height;
            let subjects = [placed[0], placed[1].carried_to(trunk)];
            let scene = Scene::new(&subjects);
            let step = operator.step(
                &if is_online { scene.placed(&placed) } else { scene },
                Scenery::default(),
                DT,
            );
            peer.step(&Scene::new(&placed), Scenery::default(), DT);
            assert!(!step.cut, "seed {seed}, tick {tick}");
            let seen = operator.view(1.0).unwrap().project(trunk).unwrap();
            assert!(seen.xy().amax() < 1.0, "seed {seed}, tick {tick}: {seen}");
            assert!(!is_online || operator.checksum() == peer.checksum(), "seed {seed}");
        }
        let view = operator.view(1.0).unwrap();
        let limbs = if ends_down { [Vec3::x(), -Vec3::x()] } else { [Vec3::y(), -Vec3::y()] };
        for end in limbs.map(|limb| trunk + limb * 0.8) {
            assert!(view.project(end).unwrap().xy().amax() < 1.0, "seed {seed}");
        }
        let [p1, p2] = [-Vec3::x(), trunk].map(|at| view.project(at).unwrap().x);
        if !is_online && (trunk + Vec3::x()).xz().norm() > 1.5 && way.norm() > 1.5 {
            assert_eq!(operator.side(Player::One) == Side::Left, p1 < p2, "seed {seed}");
        }
    }
}
