//! Saving the plugin's components through reflection, as Bevy's scenes do.

use bevy::asset::ReflectHandle;
use bevy::prelude::*;
use bevy::reflect::serde::{ReflectDeserializer, ReflectSerializer};
use rig_bevy::prelude::*;
use rig_bevy::rig_head::RigOverrides;
use rig_bevy::{SettingsAsset, ShotsAsset, StageAsset};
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
