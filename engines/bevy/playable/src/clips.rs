//! Plays each character's clips, with Bevy's own animation.

use std::time::Duration;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use rig_bevy::prelude::*;

use crate::fighter::Fighter;

#[derive(Resource)]
struct Clips {
    file: Handle<Gltf>,
    graph: Handle<AnimationGraph>,
    nodes: HashMap<Box<str>, AnimationNodeIndex>,
}

pub(crate) fn plugin(app: &mut App) {
    let file = app.world().resource::<AssetServer>().load(crate::CHARACTER);
    app.insert_resource(Clips { file, graph: default(), nodes: default() })
        .add_systems(Update, (make_graph, play).chain());
}

fn make_graph(mut clips: ResMut<Clips>, files: Res<Assets<Gltf>>, assets: Res<AssetServer>) {
    let Some(file) = files.get(&clips.file).filter(|_| clips.nodes.is_empty()) else { return };
    let (graph, nodes) = AnimationGraph::from_clips(file.named_animations.values().cloned());
    clips.nodes = file.named_animations.keys().cloned().zip(nodes).collect();
    clips.graph = assets.add(graph);
}

fn play(
    clips: Res<Clips>,
    mut players: Query<(Entity, &mut AnimationPlayer, Option<&mut AnimationTransitions>)>,
    parents: Query<&ChildOf>,
    fighters: Query<(&Fighter, &Transform), With<FightSide>>,
    mut commands: Commands,
) {
    for (entity, mut player, transitions) in &mut players {
        let (name, loops) = match fighters.get(parents.root_ancestor(entity)) {
            Ok((Fighter { blow: Some((clip, _)), .. }, _)) => (*clip, false),
            Ok((_, place)) if place.translation.y > 0.0 => ("jump", false),
            Ok((fighter, _)) if fighter.velocity != Vec3::ZERO => ("step", true),
            Ok(_) => ("guard", true),
            Err(_) => ("idle", true),
        };
        let Some(&node) = clips.nodes.get(name) else { continue };
        let Some(mut transitions) = transitions else {
            let graph = AnimationGraphHandle(clips.graph.clone());
            commands.entity(entity).insert((graph, AnimationTransitions::new()));
            continue;
        };
        if transitions.get_main_animation() != Some(node) {
            let playing = transitions.play(&mut player, node, Duration::from_millis(80));
            if loops {
                playing.repeat();
            }
        }
    }
}
