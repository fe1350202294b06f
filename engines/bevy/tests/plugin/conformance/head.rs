//! A head's case, measured by Bevy's own joints.

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use rig_bevy::prelude::*;
use rig_bevy::rig_head::Preset;
use rig_bevy::{ClassicHead, FoundHead, InterestId};

use super::{Baked, Case, Via, events, number};
use crate::demo::Row;
use crate::game::{Game, degrees};

struct Cast {
    character: Entity,
    camera: Entity,
    interests: [Entity; 3],
}

pub(super) fn play(case: &Case) {
    let mut game = Game::with_assets(Some(case.folder), false);
    game.insert_resource(TimeUpdateStrategy::ManualDuration(case.step()));
    let preset = Preset::ALL.iter().find(|it| it.key() == case.fields.text("preset")).unwrap();
    let (mut settings, mut classic) = (LookSettings::preset(*preset), ClassicHead::default());
    case.tune("head", &mut settings.head);
    case.tune("classic_head", &mut classic);
    settings.file = case.file("config").filter(|_| case.via == Via::File).map(|it| game.load(it));

    let character = game.model(settings);
    if case.fields.text("classic") == "1" {
        game.insert(character, classic);
    }
    if let Some(clip) = case.file("clip") {
        let (player, nodes) = game.animate(character, &[clip]);
        // The first frame brings it to its start.
        let start = -case.step().as_secs_f32();
        game.edit::<AnimationPlayer>(player).play(nodes[0]).repeat().set_seek_time(start);
    }
    let interests = [1, 2, 3].map(|id| game.spawn(InterestId(id)));
    let cast = Cast { character, camera: game.camera(Vec3::Z), interests };

    let (seed, mut saved) = (case.fields.text("seed").parse().unwrap(), Vec::new());
    for (row, baked) in &case.rows() {
        set_scene(&mut game, &cast, seed, row);
        for event in events(row) {
            let mut gaze = game.edit::<Gaze>(character);
            match event[..] {
                ["nod"] => gaze.nod(),
                ["shake"] => gaze.shake(),
                ["reset"] => gaze.reset(),
                ["glance", x, y, z, time] => {
                    gaze.glance(Vec3::from([x, y, z].map(number)), number(time))
                }
                ["save"] => saved = gaze.save_state(),
                ["restore"] => gaze.restore_state(&saved).unwrap(),
                _ => panic!("{event:?}"),
            }
        }
        game.update();
        compare(&game, character, baked);
        if game.has::<ClassicHead>(character) {
            // The original tracker's own figures, which no host gives.
            _ = ["goal_pitch", "neck_pitch"].map(|column| baked.row.text(column));
        }
        baked.assert_all_read(row);
    }
    game.assert_faults(&[]);
}

fn set_scene(game: &mut Game, cast: &Cast, seed: u32, row: &Row) {
    let (point, eye) = (row.vector("point_"), Transform::from_translation(row.vector("cam_")));
    game.insert(cast.camera, eye.looking_at(row.vector("look_"), Vec3::Y));
    let target = match row.text("target") {
        "camera" => LookTarget::Camera,
        "point" => point.into(),
        "interests" => LookTarget::Interests,
        "nothing" => LookTarget::Nothing,
        other => panic!("{other}"),
    };
    let look = HeadLook::at(target).with_weight(row.number("weight")).with_seed(seed);
    let body =
        Transform::from_translation(row.vector("body_")).with_rotation(row.rotation("body_q"));
    game.insert(cast.character, (look, body));
    // A camera's default lens is the suite's.
    match row.text("lod") {
        "1" => game.insert(cast.character, HeadLod),
        _ => _ = game.world_mut().entity_mut(cast.character).remove::<HeadLod>(),
    }
    match row.text("mode") {
        "" => _ = game.world_mut().entity_mut(cast.character).remove::<HeadMode>(),
        "idle" => game.insert(cast.character, HeadMode::Idle),
        "listening" => game.insert(cast.character, HeadMode::Listening),
        "speaking" => game.insert(cast.character, HeadMode::Speaking),
        "thinking" => game.insert(cast.character, HeadMode::Thinking),
        other => panic!("{other}"),
    }
    for (entity, id) in cast.interests.into_iter().zip(1..) {
        let cell = |column| row.text(&format!("interest{id}_{column}")).parse::<f32>().ok();
        if let [Some(x), Some(y), Some(z), Some(priority)] = ["x", "y", "z", "priority"].map(cell) {
            game.insert(entity, (PointOfInterest::new(priority), Transform::from_xyz(x, y, z)));
        } else {
            game.world_mut().entity_mut(entity).remove::<PointOfInterest>();
        }
    }
}

fn compare(game: &Game, character: Entity, baked: &Baked) {
    let is_along = |prefix: &str, found: Vec3| {
        let miss = degrees(found, baked.row.vector(prefix));
        assert!(miss <= 0.1, "{}: {prefix} is {miss}° off", baked.place);
    };
    let is_turned = |prefix: &str, found: Quat| {
        let turn = found.inverse() * baked.row.rotation(prefix);
        let miss = 2.0 * turn.xyz().length().asin().to_degrees();
        assert!(miss <= 0.1, "{}: {prefix} is {miss}° off", baked.place);
    };
    let (gaze, face) = (game.get::<Gaze>(character), game.face(character));
    for (eye, forward) in [face, (gaze.eye(), gaze.gaze())] {
        baked.is_at("eye_", eye, 1e-3);
        is_along("gaze_", forward);
    }
    is_along("sight_", gaze.sight());
    is_turned("head_q", game.global(game.get::<FoundHead>(character).joint).rotation());
    for &place in gaze.rig().rig().turned() {
        let joint = gaze.joints()[place];
        let column = match game.get::<Name>(joint).as_str() {
            // The head's own rotation has taken the plain name.
            "head" => format!("head_{}_q", gaze.rig().joints()[place]),
            name => format!("{name}_q"),
        };
        is_turned(&column, game.get::<Transform>(joint).rotation);
    }
    baked.is_near("blink", gaze.blink(), 0.01);
    baked.is_near("body_turn", gaze.body_turn(), 0.01);
    baked.is_flag("in_front", gaze.in_front());
    baked.is_flag("reached", gaze.reached());
    let interest = gaze.interest().map(|it| game.get::<InterestId>(it).0.to_string());
    baked.is("interest", interest.unwrap_or_default());
}
