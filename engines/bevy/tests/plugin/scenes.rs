//! Saving the plugin's components through reflection, as Bevy's scenes do.

use bevy::asset::ReflectHandle;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::reflect::serde::{ReflectDeserializer, ReflectSerializer, TypedReflectDeserializer};
use bevy::world_serialization::serde::WorldDeserializer;
use rig_bevy::prelude::*;
use rig_bevy::rig_head::RigOverrides;
use rig_bevy::{
    AxisTuning, ClassicCamera, ClassicHead, InterestId, NoFader, NotScenery, SettingsAsset,
    ShotsAsset, StageAsset,
};
use serde::de::DeserializeSeed;

use crate::game::{Game, degrees};

#[test]
fn every_reflected_component_is_saved_and_read_back() {
    let mut game = Game::new();
    let mut rig = RigOverrides::default();
    rig.head = Some("head".into());
    let looks = (HeadLook::at(Vec3::ONE), LookSettings::default().with_rig(rig));
    let character = game.looker((looks, PointOfInterest::default(), FightSubject::default()));
    let other = game.spawn(Transform::default());
    game.insert(character, (HeadMode::Speaking, ClassicHead::default(), InterestId(4)));
    game.spawn((
        FightCamera::new(character, other),
        ClassicCamera::default(),
        NoFader,
        FightLock::Subject(other),
    ));
    game.spawn((SolidScenery, NotScenery, ShowRigGizmos));
    game.frames(5);

    let (world, mut kinds) = (game.world(), std::collections::BTreeSet::new());
    let types = &world.resource::<AppTypeRegistry>().read();
    for (kind, component) in types.iter_with_data::<ReflectComponent>() {
        let name = kind.type_info().type_path();
        let values = world.iter_entities().filter_map(|entity| component.reflect(entity));
        for value in values.filter(|_| name.starts_with("rig_bevy")) {
            let save =
                |value| serde_json::to_string(&ReflectSerializer::new(value, types)).expect(name);
            let text = save(value.as_partial_reflect());
            let reader = &mut serde_json::Deserializer::from_str(&text);
            let read = ReflectDeserializer::new(types).deserialize(reader).expect(name);
            let read = kind.data::<ReflectFromReflect>().unwrap().from_reflect(&*read).expect(name);
            assert_eq!(
                serde_json::to_string(&ReflectSerializer::new(&*read, types)).unwrap(),
                text
            );
            assert!(!name.ends_with("LookSettings") || text.contains(r#""head":"head""#));
            kinds.insert(name);
        }
    }
    assert_eq!(kinds.len(), 22, "{kinds:?}");

    for handle in [
        Handle::<SettingsAsset>::type_path(),
        Handle::<StageAsset>::type_path(),
        Handle::<ShotsAsset>::type_path(),
    ] {
        assert!(types.get_with_type_path(handle).unwrap().contains::<ReflectHandle>());
    }
}

#[test]
fn settings_that_release_2_saved_open_whole_by_name_and_by_position() {
    let game = Game::new();
    let types = &game.world().resource::<AppTypeRegistry>().read();
    let reader = || TypedReflectDeserializer::of::<AxisTuning>(types);
    let text = r#"{ "core_radius_m": 0.3, "ground_ticks": 90, "screen_width_m": 9 }"#;
    let named = reader().deserialize(&mut serde_json::Deserializer::from_str(text)).unwrap();
    let values =
        ([0.3f32, 0.08, 0.15, 0.1, 1.0, 2.5], 90u32, [1.0f32, 0.1, 10.0], false, [0.0f32, 9.0]);
    let bytes = postcard::to_allocvec(&values).unwrap();
    let placed = reader().deserialize(&mut postcard::Deserializer::from_bytes(&bytes)).unwrap();

    let mut expected = FightSettings::default().axis;
    (expected.core_radius_m, expected.ground_s, expected.screen_width_m) = (0.3, 1.5, 9.0);
    for read in [named, placed] {
        assert_eq!(AxisTuning::from_reflect(&*read), Some(expected));
    }
}

/// Release 2 saved these after a cross-up, ten ticks into the `intro` shot and some shake.
#[test]
fn a_scene_that_release_2_saved_opens_whole_as_text_and_as_bytes() {
    for is_text in [true, false] {
        let mut game = Game::new();
        let scene = if is_text {
            game.write("old.scn.ron", include_bytes!("../data/release-2.scn.ron"));
            let handle: Handle<DynamicWorld> = game.load("old.scn.ron");
            game.world_mut().resource_mut::<Assets<DynamicWorld>>().remove(&handle).unwrap()
        } else {
            let type_registry = &game.world().resource::<AppTypeRegistry>().read();
            let bytes = &mut postcard::Deserializer::from_bytes(include_bytes!(
                "../data/release-2.postcard"
            ));
            let load_from_path = &mut game.server().clone();
            WorldDeserializer { type_registry, load_from_path }.deserialize(bytes).unwrap()
        };
        let mut entities = EntityHashMap::default();
        scene.write_to_world(game.world_mut(), &mut entities).unwrap();
        let [p1, p2, ball, camera, head] = ["p1", "p2", "ball", "camera", "head"].map(|name| {
            *entities.values().find(|&&it| game.get::<Name>(it).as_str() == name).unwrap()
        });
        let saved = *game.get::<Transform>(camera);
        game.update();

        let films = game.get::<FightCamera>(camera);
        assert_eq!((films.fighters, &films.others[..]), ([p1, p2], &[ball][..]));
        assert_eq!((films.time_scale, films.opposite), (0.5, true));
        let settings = game.get::<FightSettings>(camera);
        assert_eq!((settings.camera.fov_deg, settings.camera.top_down_deg), (41.0, 30.0));
        assert_eq!(settings.axis.ground_s, 1.5);
        assert!(!settings.camera.lock_on && !settings.camera.broadcast);
        assert_eq!(settings.camera.shoulder_m, FightSettings::default().camera.shoulder_m);
        assert_eq!(game.get::<FightLock>(camera), &FightLock::Opponent);
        assert_eq!(game.get::<FightSubject>(p1), &FightSubject::capsule(2.0, 0.4).with_weight(0.9));
        assert_eq!(game.get::<PointOfInterest>(p1), &PointOfInterest::new(3.0));
        assert_eq!(game.get::<HeadLook>(p2), &HeadLook::at(p1).with_weight(0.8).with_seed(7));
        let looks = game.get::<LookSettings>(p2);
        assert_eq!((looks.head.max_yaw_deg, &looks.rig.head), (55.0, &Some("head".into())));
        assert_eq!(game.get::<rig_bevy::FoundHead>(p2).joint, head);

        let (state, setup) = (game.get::<FightState>(camera), game.get(camera));
        assert_eq!(state.operator(setup).current_shot(), Some("intro"));
        assert!(state.camera.trauma() > 0.3 && game.get::<FightSide>(p1) == &FightSide::Right);
        let shown = game.global(camera);
        assert!(shown.translation().distance(saved.translation) < 0.2);
        assert!(degrees(*shown.forward(), *saved.forward()) < 3.0);
        assert_eq!((game.take::<CameraCut>(), game.take::<SidesChanged>()), (vec![], vec![]));
        // Its three bare joints show no front.
        game.assert_faults(&["the facing is a guess"]);
    }
}

#[test]
fn a_scene_maps_the_entity_of_a_lock() {
    let [mut saved, mut game] = [(); 2].map(|()| Game::new());
    let target = saved.spawn(Transform::default());
    let camera = saved.spawn((FightLock::Subject(target), FightBehind::PlayerTwo));
    game.fight();
    let types = &saved.world().resource::<AppTypeRegistry>().read();
    let builder = DynamicWorldBuilder::from_world(saved.world(), types);
    let scene = builder.extract_entities([target, camera].into_iter()).build();
    let mut entities = EntityHashMap::default();
    scene.write_to_world(game.world_mut(), &mut entities).unwrap();
    assert_ne!(entities[&target], target);
    assert_eq!(game.get::<FightLock>(entities[&camera]), &FightLock::Subject(entities[&target]));
    assert_eq!(game.get::<FightBehind>(entities[&camera]), &FightBehind::PlayerTwo);
}
