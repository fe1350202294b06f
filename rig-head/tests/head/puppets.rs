//! Heads whose joints an engine keeps.

use rig_head::{
    Bond, Head, HeadRig, Preset, Puppet, PuppetRig, RigJoint, Role, SharedWeight, Target,
    Transform, Troupe,
};

use crate::support::{above, orbit, turned};

const DT: f32 = 1.0 / 60.0;
const BONES: usize = 12;

/// Joints scattered through a skeleton, with an eye, a limit, and a jaw beside the head.
fn rig() -> HeadRig {
    let roles = [(9, Role::Passive), (3, Role::Spine), (7, Role::Neck), (1, Role::Head)];
    HeadRig::builder(roles.map(|(index, role)| RigJoint::new(index, role, above(0.4))))
        .eye_joint(11, Transform::IDENTITY, above(0.4))
        .companion(5, Bond::Follows, Some(7), Transform::IDENTITY, above(0.4))
        .limit(7, 0.1)
        .build()
        .unwrap()
}

/// A clip that moves the hips and the neck, and rewrites no other joint.
fn play(time: f32, bones: &mut [Transform]) {
    bones[9].rotation = turned(10.0 * time, 5.0, 0.0);
    bones[7].rotation = turned(0.0, 8.0 * time, 3.0);
}

fn target(time: f32) -> Target {
    orbit(100.0 * time, 15.0)
}

#[test]
fn a_puppet_that_is_never_reset_turns_as_a_head_on_a_fresh_pose_does() {
    let (rig, config) = (rig(), Preset::Natural.config());
    let cut = PuppetRig::new(&rig).unwrap();
    let (mut head, mut puppet, mut bones) =
        (Head::new(3), Puppet::new(&cut, 3), [above(0.4); BONES]);
    for time in (0..200).map(|frame| frame as f32 * DT) {
        let mut fresh = [above(0.4); BONES];
        play(time, &mut fresh);
        let animated = fresh;
        head.step(&config, &rig, &fresh, Transform::IDENTITY, target(time), DT)
            .write_to(&mut fresh);

        play(time, &mut bones);
        puppet.read(cut.joints().iter().map(|&joint| bones[joint]));
        puppet.target = target(time);
        puppet.step(&config, &cut, DT);
        cut.joints().iter().zip(puppet.turned()).for_each(|(&joint, &local)| bones[joint] = local);
        assert_eq!(bones, fresh);
        assert!(
            cut.joints().iter().zip(puppet.unturned()).all(|(&it, &local)| animated[it] == local)
        );
    }
    assert_eq!((cut.joints().len(), puppet.turned().len()), (6, 5));
    assert_ne!(bones[5].translation, above(0.4).translation);
}

#[test]
fn a_troupe_gives_each_puppet_the_bits_that_it_would_get_alone() {
    let (cut, mut troupe) = (PuppetRig::new(&rig()).unwrap(), Troupe::default());
    for config in Preset::ALL.iter().map(|preset| preset.config()) {
        let mut alone: Vec<_> = (0..37).map(|seed| Puppet::new(&cut, seed)).collect();
        let mut together = alone.clone();
        for time in (0..60).map(|frame| frame as f32 * DT) {
            for (index, puppet) in
                alone.iter_mut().enumerate().chain(together.iter_mut().enumerate())
            {
                puppet.target = target(time + 0.1 * index as f32);
                puppet.body = above(0.01 * index as f32);
            }
            alone.iter_mut().for_each(|puppet| _ = puppet.step(&config, &cut, DT));
            let step = troupe.step(&config, &cut, &mut together, |puppet| puppet, DT).unwrap();
            assert!(step.skipped == 0 && together == alone);
        }
    }
}

#[test]
fn a_troupe_refuses_puppets_of_a_smaller_rig() {
    let small = HeadRig::builder([RigJoint::new(0, Role::Head, above(1.0))]).build().unwrap();
    let mut puppets = [Puppet::new(&PuppetRig::new(&small).unwrap(), 0)];
    let (config, cut) = (Preset::Exact.config(), PuppetRig::new(&rig()).unwrap());
    assert!(Troupe::default().step(&config, &cut, &mut puppets, |puppet| puppet, DT).is_err());
}

#[test]
fn a_shared_weight_shows_the_greater_and_gives_the_games_own_back() {
    let mut weight = SharedWeight::default();
    assert_eq!(weight.show(0.3, 0.8), 0.8);
    assert_eq!(weight.show(0.8, 0.1), 0.3, "its own last value is not taken for the game's");
    assert_eq!(weight.show(-0.5, 0.0), -0.5);
}

#[cfg(feature = "std")]
#[test]
fn a_cache_shares_a_rig_between_the_same_models_and_keeps_those_in_use() {
    use rig_anim::{Joint, Skeleton};

    let joints = [Joint::new("neck", None, above(1.5)), Joint::new("head", Some(0), above(0.1))];
    let (skeleton, hints, plain) =
        (Skeleton::new(joints).unwrap(), Default::default(), Default::default());
    let mut cache = rig_head::RigCache::default();
    let in_use = cache.detect(0, &skeleton, &hints, &plain).unwrap();
    let mut other = plain.clone();
    other.facing = Some([1.0, 0.0, 0.0]);
    assert!(
        cache.get(&1, &skeleton, &plain).is_none() && cache.get(&0, &skeleton, &other).is_none()
    );

    (1..200).for_each(|meshes| _ = cache.detect(meshes, &skeleton, &hints, &plain));
    assert!(std::sync::Arc::ptr_eq(&cache.get(&0, &skeleton, &plain).unwrap().unwrap(), &in_use));
    assert!(cache.get(&1, &skeleton, &plain).is_none());
}
