//! A fight's case. Its ticks are a rollback schedule's, so that some can be run again.

use std::f32::consts::{PI, TAU};

use bevy::camera::Viewport;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use rig_bevy::ClassicCamera;
use rig_bevy::prelude::*;
use rig_bevy::rig_fight::{Preset, Side, Stick};

use super::{Baked, Case, Via, events, number};
use crate::demo::Row;
use crate::game::Game;

pub(super) fn play(case: &Case) {
    let mut game = Game::bare(Some(case.folder), true);
    game.insert_resource(TimeUpdateStrategy::ManualDuration(case.step()));
    let (rows, subjects) = (case.rows(), [(); 4].map(|()| game.spawn(Transform::default())));
    let camera = spawn_camera(&mut game, case, subjects);
    set_scene(&mut game, camera, subjects, &rows[0].0);
    game.update();

    let (mut ticks, mut saved) = (0, (0, Vec::new()));
    for (row, baked) in &rows {
        set_scene(&mut game, camera, subjects, row);
        steer(&mut game, camera, subjects, row);
        let (setup, mut is_replay) = (game.get::<FightSetup>(camera).clone(), false);
        for event in events(row) {
            let mut state = game.edit::<FightState>(camera);
            match event[..] {
                ["save"] => saved = (ticks, state.save_state()),
                ["restore"] => (ticks, ()) = (saved.0, state.restore_state(&saved.1).unwrap()),
                ["replay"] => is_replay = true,
                ["preset", name] => set_preset(&mut game.edit::<FightSettings>(camera), case, name),
                ["turn", yaw, pitch] => {
                    game.edit::<FightView>(camera).turn_orbit(number(yaw), number(pitch));
                }
                _ => command(&event, row, &mut state, &setup),
            }
        }
        ticks += 1;
        game.tick(ticks, case.step());
        if is_replay {
            assert!(baked.row.unread().iter().all(|(_, cell)| cell.is_empty()), "{}", baked.place);
            continue;
        }
        game.update();
        compare_picture(&game, camera, baked);
        compare_events(&mut game, camera, baked);
        compare_gameplay(&game, camera, row, baked);
        baked.assert_all_read(row);
    }
    game.assert_faults(&[]);
}

fn spawn_camera(game: &mut Game, case: &Case, [p1, p2, ..]: [Entity; 4]) -> Entity {
    let (mut settings, mut classic) = (FightSettings::default(), ClassicCamera::default());
    set_preset(&mut settings, case, case.fields.text("preset"));
    case.tune("classic_camera", &mut classic);
    settings.file = case.file("config").filter(|_| case.via == Via::File).map(|it| game.load(it));
    let mut films = FightCamera::new(p1, p2);
    films.stage = case.file("stage").map(|it| game.load(it));
    films.shots = case.file("shots").map(|it| game.load(it));

    let lens = Projection::Perspective(PerspectiveProjection { far: 500.0, ..default() });
    let seed = FightSeed(case.fields.text("seed").parse().unwrap());
    let camera = game.spawn((films, settings, lens, seed));
    if case.fields.text("classic") == "1" {
        game.insert(camera, classic);
    }
    camera
}

fn set_preset(settings: &mut FightSettings, case: &Case, name: &str) {
    settings.set_preset(*Preset::ALL.iter().find(|it| it.key() == name).expect(name));
    case.tune("axis", &mut settings.axis);
    case.tune("camera", &mut settings.camera);
}

fn player(name: &str) -> Player {
    Player::BOTH[["p1", "p2"].iter().position(|&it| it == name).expect(name)]
}

fn steer(game: &mut Game, camera: Entity, subjects: [Entity; 4], row: &Row) {
    let lock = match row.text("lock") {
        "opponent" => FightLock::Opponent,
        "none" => FightLock::Nobody,
        name => FightLock::Subject(subjects[name[1..].parse::<usize>().expect(name) - 1]),
    };
    game.insert(camera, (lock, FightBehind::from(player(row.text("behind")))));
    let mut view = game.edit::<FightView>(camera);
    match ["orbit_yaw", "orbit_pitch"].map(|column| row.text(column)) {
        ["", ""] => view.release_orbit(),
        [yaw, pitch] => view.hold_orbit(number(yaw), number(pitch)),
    }
}

fn set_scene(game: &mut Game, camera: Entity, subjects: [Entity; 4], row: &Row) {
    let mut present = Vec::new();
    for (entity, name) in subjects.into_iter().zip(["p1_", "p2_", "p3_", "p4_"]) {
        let cell = |column| row.text(&format!("{name}{column}")).parse::<f32>().ok();
        let [height, radius, weight] = ["height", "radius", "weight"].map(|it| cell(it).unwrap());
        let mut shape = FightSubject::capsule(height, radius).with_weight(weight);
        shape.ground_m = cell("ground");
        if let [Some(x), Some(y), Some(z)] = ["x", "y", "z"].map(cell) {
            game.insert(entity, (shape, Transform::from_xyz(x, y, z)));
            present.push(entity);
        }
    }
    let mut films = game.edit::<FightCamera>(camera);
    (films.others, films.time_scale) = (present.split_off(2), row.number("time_scale"));
    films.opposite = match row.text("viewpoint") {
        "canonical" => false,
        "opposite" => true,
        other => panic!("{other}"),
    };
    let physical_size = uvec2((row.number("aspect") * 720.0).round() as u32, 720);
    game.edit::<Camera>(camera).viewport = Some(Viewport { physical_size, ..default() });
}

fn command(event: &[&str], row: &Row, state: &mut FightState, setup: &FightSetup) {
    let mut operator = state.operate(setup);
    match *event {
        ["trauma", amount] => operator.add_trauma(number(amount)),
        ["impulse", x, y, z] => operator.add_impulse([x, y, z].map(number)),
        ["shot", name, who] => assert!(operator.play_shot(name, player(who)).unwrap()),
        ["cue", name, who] => operator.cue(name, player(who)).unwrap(),
        ["stop_shot", name] => operator.stop_shot(name).unwrap(),
        ["seek_shot", name, time] => operator.seek_shot(name, number(time)).unwrap(),
        ["force_side", who, "left"] => operator.force_side(player(who), Side::Left),
        ["force_side", who, "right"] => operator.force_side(player(who), Side::Right),
        ["hold_side", who] => operator.hold_input_side(player(who), true),
        ["release_side", who] => operator.hold_input_side(player(who), false),
        ["hand_over", who] => operator.hand_over(player(who)),
        ["reset"] => operator.reset(row.vector("p1_"), row.vector("p2_")),
        ["cut"] => operator.cut(),
        ["warp", x, y, z] => operator.warp([x, y, z].map(number)),
        _ => panic!("{event:?}"),
    }
}

fn compare_picture(game: &Game, camera: Entity, baked: &Baked) {
    let (place, view) = (game.global(camera), game.get::<FightView>(camera));
    baked.is_at("cam_", place.translation(), 2e-4);
    let angles: [f32; 3] = place.rotation().to_euler(EulerRot::YXZ).into();
    for (column, found) in ["cam_yaw", "cam_pitch", "cam_roll"].into_iter().zip(angles) {
        let laps = ((baked.row.number(column) - found + PI) / TAU).floor();
        baked.is_near(column, found + laps * TAU, 1e-4);
    }
    let Projection::Perspective(lens) = game.get(camera) else { panic!("no lens") };
    for (column, found) in [("fov_y", lens.fov), ("near", lens.near), ("far", lens.far)] {
        baked.is_near(column, found, 1e-4);
    }
    baked.is_at("focus_", view.focus(), 2e-4);
    baked.is_near("turned_yaw", view.orbit().x, 1e-4);
    baked.is_near("turned_pitch", view.orbit().y, 1e-4);
    baked.is("framing", view.framing().key());
    baked.is("occluders", view.occluders().len());
    baked.is_near("fade", view.fades().map(|(_, fade)| fade.weight).sum(), 1e-4);

    let operator = game.get::<FightState>(camera).operator(game.get(camera));
    baked.is("shot", operator.current_shot().unwrap_or(""));
    match operator.shot_time_s() {
        Some(time_s) => baked.is_near("shot_time", time_s, 1e-4),
        None => baked.is("shot_time", ""),
    }
}

fn compare_events(game: &mut Game, camera: Entity, baked: &Baked) {
    baked.is("cut", game.take::<CameraCut>().len());
    let (changes, crossing) =
        (game.take::<SidesChanged>(), game.get::<FightView>(camera).crossing());
    baked.is("sides_changed", changes.len());
    assert!(changes.iter().all(|change| change.crossing == crossing));
    baked.is("crossing", crossing.map_or("", |it| it.key()));
    baked.is(
        "crossing_player",
        crossing.and_then(|it| it.player()).map_or("", |it| ["p1", "p2"][it.index()]),
    );
}

fn compare_gameplay(game: &Game, camera: Entity, row: &Row, baked: &Baked) {
    let operator = game.get::<FightState>(camera).operator(game.get(camera));
    let p1_side = game.get::<FightSide>(game.get::<FightCamera>(camera).fighters[0]);
    baked.is("p1_side", format!("{p1_side:?}").to_uppercase());
    baked.is("p1_screen_side", format!("{:?}", operator.screen_side(Player::One)).to_uppercase());
    baked.is("checksum", format!("{:016x}", operator.checksum()));

    let sticks = ["p1_stick", "p2_stick"].map(|it| Stick::from(row.number(it) as u8));
    let [p1, p2] = Player::BOTH.map(|player| operator.command(player, sticks[player.index()]));
    let sent = operator.canonical(sticks[0]);
    assert_eq!(operator.canonical_command(Player::One, sent), p1);
    baked.is("p1_sent", u8::from(sent));
    baked.is("p1_input", p1.numpad());
    baked.is("p2_input", p2.numpad());
    let walk = Vec3::from(p1.walk_world) + Vec3::from(p1.sidestep_world);
    baked.is_near("p1_move_x", walk.x, 1e-4);
    baked.is_near("p1_move_z", walk.z, 1e-4);

    let edges = operator.screen_edges(row.vector("p1_"), row.vector("p2_"));
    let [x, _, z] = edges.confine(row.vector("p1_") + vec3(30.0, 0.0, 30.0));
    baked.is_near("edge_x", x, 2e-4);
    baked.is_near("edge_z", z, 2e-4);
}
