//! Debug lines.

use bevy::gizmos::GizmoPlugin;
use bevy::prelude::*;
use rig_bevy::prelude::*;

use crate::game::Game;

fn lines(game: &Game) -> usize {
    let drawn = game.world().resource::<Assets<GizmoAsset>>().iter();
    drawn.map(|(_, gizmo)| gizmo.buffer().list_positions.len() / 2).sum()
}

#[test]
fn lines_are_drawn_for_the_cameras_and_heads_that_ask() {
    let mut game = Game::build(None, false, (GizmoPlugin, RigPlugins));
    let ([_, _, camera], character) = (game.fight(), game.looker(HeadLook::camera()));
    assert_eq!(lines(&game), 0);
    for entity in [camera, character] {
        let before = lines(&game);
        game.insert(entity, ShowRigGizmos);
        game.frames(2);
        assert!(lines(&game) > before + 20);
    }
}
