//! Saving the plugin's components through reflection, as Bevy's scenes do.

use bevy::asset::ReflectHandle;
use bevy::prelude::*;
use bevy::reflect::serde::{ReflectDeserializer, ReflectSerializer, TypedReflectDeserializer};
use rig_bevy::prelude::*;
use rig_bevy::rig_head::RigOverrides;
use rig_bevy::{AxisTuning, SettingsAsset, ShotsAsset, StageAsset};
use serde::de::DeserializeSeed;

use crate::game::Game;

#[test]
fn every_reflected_component_is_saved_and_read_back() {
    let mut game = Game::new();
    let mut rig = RigOverrides::default();
    rig.head = Some("head".into());
    let looks = (HeadLook::at(Vec3::ONE), LookSettings::default().with_rig(rig));
    let character = game.looker((looks, PointOfInterest::default(), FightSubject::default()));
    let other = game.spawn(Transform::default());
    game.spawn(FightCamera::new(character, other));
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
    assert_eq!(kinds.len(), 10, "{kinds:?}");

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
