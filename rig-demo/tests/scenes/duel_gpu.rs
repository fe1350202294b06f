//! The duel, the camera's keys and the broadcast, played tick by tick.

use std::fs;

use rig_demo::files::recording::{Event, Row, read_all};
use rig_demo::options::{Presets, SceneOptions};
use rig_demo::scenes::{Cue, Drag, Pane, Show};
use rig_demo::workbench::{Tuner, Workbench};
use rig_fight::{Player, Preset};
use rig_math::{Vec3, View};
use rig_render::{Renderer, Viewport};
use tempfile::TempDir;
use winit::keyboard::KeyCode::{self, *};

use crate::{demo, numbers, output_of};

/// A fight that is being recorded, and the view of each of its rows.
struct Session {
    bench: Workbench,
    renderer: Renderer,
    folder: TempDir,
    views: Vec<View>,
}

impl Session {
    fn new(preset: Preset, options: SceneOptions) -> Self {
        let (renderer, folder) = (Renderer::new().unwrap(), tempfile::tempdir().unwrap());
        let options = SceneOptions { record: Some(folder.path().join("log.csv")), ..options };
        let tuner = Tuner::new(Presets { fight: preset, ..Presets::default() }, None).unwrap();
        let bench = Workbench::new(options, tuner, &renderer).unwrap();
        let mut session = Self { bench, renderer, folder, views: Vec::new() };
        session.wait(1);
        session
    }

    fn of(preset: Preset, scenario: &str) -> Self {
        Self::new(preset, SceneOptions { scenario: Some(scenario.into()), ..Default::default() })
    }

    fn view(&mut self, pane: Pane) -> View {
        let (show, mut viewport) =
            (Show { pane, aspect: 16.0 / 9.0, fraction: 1.0, overlays: &[] }, Viewport::default());
        self.bench.scene.draw(self.bench.tuner.tuning(), &show, &mut viewport);
        viewport.view
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            match self.bench.clock.paused {
                // A little under a tick, so that it is never two.
                true => self.bench.pass_paused(0.016).unwrap(),
                false => self.bench.tick().unwrap(),
            }
            if self.bench.scene.timeline().unwrap().place().1 == self.views.len() {
                let view = self.view(Pane::Ours);
                self.views.push(view);
            }
        }
        self
    }

    fn hold(&mut self, key: KeyCode, ticks: u32) -> &mut Self {
        self.bench.keys.set(key, true);
        self.wait(ticks).bench.keys.set(key, false);
        self
    }

    fn rows(&self) -> Vec<Row> {
        read_all(&self.folder.path().join("log.csv")).unwrap()
    }

    fn feet(&self) -> [Vec3; 2] {
        self.rows().last().map(|row| [row.p1.into(), row.p2.into()]).unwrap()
    }

    fn status(&self) -> String {
        self.bench.scene.status(Pane::Ours)
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn in_a_duel_up_closes_in_and_left_goes_round_to_the_left_of_the_screen() {
    for (player, [up, left, jump]) in [(0, [KeyW, KeyA, Space]), (1, [KeyI, KeyJ, Enter])] {
        let mut play = Session::of(Preset::Duel, "match");
        play.hold(jump, 1).hold([KeyC, KeyB][player], 120);
        let gap = |[p1, p2]: [Vec3; 2]| (p1 - p2).norm();
        let (start, near) = (play.feet(), play.hold(up, 20).wait(30).feet());
        assert!(gap(near) < gap(start) - 0.6 && near[1 - player] == start[1 - player]);

        let right = play.view(Pane::Ours).rotation * Vec3::x();
        let round = play.hold(left, 15).wait(20).feet();
        assert!((round[player] - near[player]).dot(&right) < -0.3);
        assert!((gap(round) - gap(near)).abs() < 0.1);
        assert!(play.hold(jump, 20).feet()[player].y > 1.5);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn turns_locks_photos_and_changes_of_view_replay_and_bake_bit_for_bit() {
    let mut play = Session::new(Preset::Duel, SceneOptions { seed: 5, ..Default::default() });
    play.hold(KeyW, 58).hold(KeyR, 130).hold(ArrowLeft, 20).hold(KeyN, 20).hold(KeyD, 20);
    assert!(play.status().ends_with("Behind Yellow, no lock"));
    play.hold(KeyB, 30).bench.scene.drag(Pane::Ours, Drag { moved: [31.3, -7.7], scrolled: 0.0 });
    assert!(play.status().ends_with("Behind Blue, locked on Yellow"));
    play.hold(KeyV, 40).bench.clock.paused = true;
    assert!(!play.status().contains("Behind"));
    play.hold(ArrowDown, 20).wait(30).hold(KeyC, 20).bench.clock.paused = false;
    play.hold(KeyV, 30).hold(KeyF, 80);

    let log = fs::read_to_string(play.folder.path().join("log.csv")).unwrap();
    for part in ["cue throw p1", "cue super p1", "turn ", "preset close3d", "preset duel", "p2,opp"]
    {
        assert!(log.contains(part), "{part}");
    }
    let line = "bake fight log.csv --preset duel --seed 5";
    let track = output_of(&mut demo(play.folder.path(), line));
    for (axis, column) in ["cam_x", "cam_y", "cam_z"].into_iter().enumerate() {
        assert!(play.views.iter().map(|view| view.eye[axis]).eq(numbers(&track, column)));
    }
    let replay = Some(play.folder.path().join("log.csv"));
    let mut again =
        Session::new(Preset::Duel, SceneOptions { replay, seed: 5, ..Default::default() });
    assert!(again.wait(play.views.len() as u32 - 1).views == play.views);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn in_a_pause_every_preset_turns_round_a_fight_that_stands_still_and_then_rests() {
    for &preset in Preset::ALL {
        let mut play = Session::of(preset, "sidestep-circle");
        play.wait(40).bench.clock.paused = true;
        let (feet, before) = (play.feet(), play.view(Pane::Ours));
        assert_eq!(play.wait(10).rows().len(), 41, "a pause alone records nothing");

        let rows = play.hold(ArrowLeft, 30).wait(600).rows().len();
        let after = play.view(Pane::Ours);
        assert!(after.forward().dot(&(before.rotation * Vec3::x())) < -0.5, "{preset:?}");
        assert_eq!((play.feet(), play.wait(60).rows().len()), (feet, rows), "{preset:?}");
        assert!(play.status().contains("playing itself"));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_script_acts_out_the_same_fight_under_every_camera() {
    let fight = |preset, is_steered: bool| {
        let mut play = Session::of(preset, "match");
        if is_steered {
            play.hold(ArrowRight, 100).hold(KeyV, 100).hold(KeyB, 100).hold(KeyN, 100);
        }
        play.wait(if is_steered { 1600 } else { 2000 });
        let cues = |row: &Row| {
            let cues = row.events.iter().filter(|event| matches!(event, Event::Cue(..)));
            cues.map(ToString::to_string).collect::<String>()
        };
        Vec::from_iter(play.rows().iter().map(|row| (row.p1, row.p2, cues(row))))
    };
    let usual = fight(Preset::default(), false);
    let cues = Vec::from_iter(usual.iter().map(|row| &*row.2).filter(|cue| !cue.is_empty()));
    assert_eq!(cues, ["cue throw p2", "cue throw p1", "cue ko p1", "cue win p1", "cue intro p1"]);
    for &preset in Preset::ALL {
        assert!(fight(preset, preset != Preset::default()) == usual, "{preset:?}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_lock_goes_round_the_guests_and_the_panel_s_preset_ends_a_change_of_view() {
    let mut play = Session::of(Preset::Platform, "platform");
    play.hold(KeyV, 260);
    for expected in ["locked on p3", "locked on p4", "no lock", "locked on Blue"] {
        assert!(play.hold(KeyN, 2).status().ends_with(expected), "{}", play.status());
    }
    play.bench.tuner.choose_preset(Preset::Broadcast);
    play.bench.update(&play.renderer);
    assert!(play.wait(1).status().contains("Broadcast: "));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_replay_loops_from_its_first_preset_and_a_spectator_stays_in_the_broadcast() {
    let mut play = Session::of(Preset::Close3d, "sidestep-circle");
    play.wait(9).hold(KeyV, 590);
    let replay = |spectate| {
        let replay = Some(play.folder.path().join("log.csv"));
        Session::new(Preset::Broadcast, SceneOptions { replay, spectate, ..Default::default() })
    };
    let mut own = replay(false);
    assert!(own.wait(20).status().contains("Behind"));
    assert!(own.wait(582).status().contains("Broadcast: "));

    let mut watch = replay(true);
    let mut angles = Vec::from_iter((0..59).map(|_| watch.wait(10).status()));
    angles.dedup();
    assert!(angles.len() > 1 && angles.iter().all(|status| status.contains("Broadcast: ")));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_standard_shot_is_rehearsed_alone_and_a_framed_key_is_taken_from_the_free_camera() {
    let mut play = Session::of(Preset::Broadcast, "match");
    let scenario = play.bench.scene.scenarios().iter().position(|&name| name == "ko").unwrap();
    for (index, shot) in play.bench.shots.listed().into_iter().enumerate() {
        // The scenario's own knock-out comes a few ticks later.
        let cue = Cue { scenario, start: 40, shot: index, attacker: Player::One, side: None };
        play.bench.cue = Some(cue);
        play.bench.update(&play.renderer);
        let (rehearsal, key) = (play.bench.scene.rehearsal().unwrap(), shot.keys.last().unwrap());
        rehearsal.key = shot.keys.len() - 1;
        rehearsal.seek(key.time_s);
        rehearsal.look_through_key();
        let taken = rehearsal.key_from_free_camera().unwrap();
        assert!((taken.fill - key.fill).abs() < 0.01 && taken.frame == key.frame, "{}", shot.name);
        assert!((taken.distance_m - key.distance_m).abs() < 0.01, "{}", shot.name);
        let [free, shown] = [Pane::Free, Pane::Ours].map(|pane| play.view(pane));
        assert!(free.forward().dot(&shown.forward()) > 0.99, "{}", shot.name);

        play.bench.scene.drag(Pane::Free, Drag { moved: [0.0; 2], scrolled: -200.0 });
        let further = play.bench.scene.rehearsal().unwrap().key_from_free_camera().unwrap();
        match key.frame {
            rig_fight::Framed::None => assert!(further.distance_m > 1.4 * key.distance_m),
            _ => assert!(further.fill < 0.8 * key.fill && further.distance_m == key.distance_m),
        }
    }
}
