//! Heads look at faces, and let go of what is disabled.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use rig_bevy::prelude::*;

use crate::game::{Game, degrees, exact};

const PLACE: Transform = Transform::from_xyz(1.0, 0.0, 2.0);

/// Where the eyes are of the built-in character at [`PLACE`].
fn eyes(game: &mut Game) -> Vec3 {
    let twin = game.model((HeadLook::at(LookTarget::Nothing), exact(), PLACE));
    let eye = game.face(twin).0;
    game.world_mut().despawn(twin);
    eye
}

#[test]
fn any_entity_that_stands_for_a_character_is_looked_in_the_face() {
    for owner in [None, Some(0), Some(1)] {
        let mut game = Game::new();
        let eyes = eyes(&mut game);
        let body = game.spawn((PLACE, Visibility::default()));
        // It is looked at from before it has a model.
        let looker = game.looker((HeadLook::at(body), exact()));
        let model = game.model(ChildOf(body));
        if let Some(owner) = owner {
            game.insert([body, model][owner], (HeadLook::at(LookTarget::Nothing), exact()));
        }
        for target in [body, model, game.part(model, "Body"), game.meshes(model)[0]] {
            game.edit::<HeadLook>(looker).target = target.into();
            game.frames(90);
            assert!(
                game.miss(looker, eyes) < 0.1,
                "{owner:?}, {:?}",
                game.world().get::<Name>(target)
            );
        }
        for part in ["chest", "left_hand"].map(|name| game.part(model, name)) {
            game.edit::<HeadLook>(looker).target = part.into();
            game.frames(90);
            assert!(game.miss(looker, game.global(part).translation()) < 0.1, "{owner:?}");
        }
        game.assert_faults(&[]);
    }
}

#[test]
fn a_thing_with_no_head_is_looked_at_where_it_is() {
    let mut game = Game::new();
    let chest = game.spawn((PLACE.with_translation(vec3(1.0, 1.0, 3.0)), Visibility::default()));
    let lid = game.prop(Cuboid::default(), Vec3::Y);
    game.insert(lid, (Name::new("lid"), ChildOf(chest)));
    let looker = game.looker((HeadLook::at(chest), exact()));
    game.frames(90);
    assert!(game.miss(looker, [1.0, 1.0, 3.0]) < 0.1);
    game.assert_faults(&[]);
}

#[test]
fn a_head_follows_a_face_that_has_lost_its_head_look_and_lets_go_of_a_disabled_one() {
    let mut game = Game::new();
    let (eyes, other) = (eyes(&mut game), game.looker((HeadLook::camera(), PLACE)));
    game.camera(Vec3::Z);
    let looker = game.looker((HeadLook::at(other), exact()));
    game.take::<RigFault>();
    game.world_mut().entity_mut(other).remove::<HeadLook>();
    game.edit::<Transform>(other).translation.x -= 2.0;
    for disabled in [other, game.get::<Children>(other)[0]] {
        game.frames(90);
        assert!(game.miss(looker, eyes - 2.0 * Vec3::X) < 0.1);
        game.world_mut().entity_mut(disabled).insert_recursive::<Children>(Disabled);
        game.frames(90);
        assert!(degrees(game.face(looker).1, Vec3::Z) < 0.01);
        game.world_mut().entity_mut(disabled).remove_recursive::<Children, Disabled>();
    }
    game.assert_faults(&[]);
}

#[test]
fn a_character_never_chooses_an_interest_that_is_on_its_own_body() {
    let mut game = Game::new();
    let body = game.spawn((PointOfInterest::new(50.0), Visibility::default()));
    let looker = game.model((HeadLook::at(LookTarget::Interests), ChildOf(body)));
    let other = game.model((PointOfInterest::default(), PLACE));
    game.frames(30);
    assert!(
        (0..600).all(|_| (game.update(), game.get::<Gaze>(looker).interest()).1 == Some(other))
    );
}

#[test]
fn a_glance_follows_an_entity_and_comes_back() {
    let mut game = Game::new();
    let (looker, bird) = (game.looker((HeadLook::at(Dir3::Z), exact())), game.spawn(PLACE));
    game.edit::<Gaze>(looker).glance(bird, 3.0);
    for at in [vec3(2.0, 2.0, 3.0), vec3(-2.0, 2.0, 3.0)] {
        game.place(bird, at);
        game.frames(85);
        assert!(game.miss(looker, at) < 0.2 && game.get::<Gaze>(looker).reached());
    }
    game.frames(100);
    assert!(degrees(game.face(looker).1, Vec3::Z) < 0.2);
}

#[test]
fn after_a_reset_a_head_that_has_been_moved_does_not_swing() {
    let mut game = Game::new();
    let looker = game.looker((HeadLook::at(vec3(2.0, 1.6, 2.0)), exact()));
    game.place(looker, [4.0, 0.0, 0.0]);
    game.edit::<Gaze>(looker).reset();
    game.update();
    assert!(game.miss(looker, [2.0, 1.6, 2.0]) < 0.1);
}

#[test]
fn a_head_look_with_nothing_to_turn_says_so() {
    let mut game = Game::new();
    let body = game.spawn((HeadLook::at(Vec3::ONE), Visibility::default()));
    game.looker((HeadLook::at(Vec3::ONE), ChildOf(body)));
    game.frames(700);
    game.assert_faults(&["its HeadLook turns nothing"]);
}
