//! A schedule of the game's own, peers and spectators.

use bevy::camera::Viewport;
use bevy::prelude::*;
use rig_bevy::ShotsAsset;
use rig_bevy::prelude::*;
use rig_bevy::rig_fight::{Preset, Stick};

use crate::game::{Game, TICK};
use crate::scenery::pillar;

/// They circle, and player one jumps over now and then.
fn fight_on(game: &mut Game, [p1, p2, _]: [Entity; 3], tick: u32) {
    let time = tick as f32 / 60.0;
    let along = Quat::from_rotation_y(0.3 * time) * Vec3::X * (1.5 * time).cos();
    game.place(p1, -1.5 * along + Vec3::Y * (2.0 - 3.0 * along.length()).max(0.0));
    game.place(p2, Vec3::ZERO);
    game.tick(tick, TICK);
    game.update();
}

#[test]
fn the_picture_moves_evenly_between_the_ticks_of_any_schedule() {
    for ticks_a_second in [20, 30, 50, 60] {
        let (mut game, length) = (Game::bare(None, true), TICK * 60 / ticks_a_second);
        let [p1, p2, camera] = game.fight();
        let (mut ticks, mut before) = (0, 0.0);
        for frame in 1..400 {
            while length * (ticks + 1) <= TICK * frame {
                ticks += 1;
                let x = 3.0 * (length * ticks).as_secs_f32();
                game.place(p1, [x - 1.0, 0.0, 0.0]);
                game.place(p2, [x + 1.0, 0.0, 0.0]);
                game.tick(ticks, length);
            }
            game.update();
            let x = game.global(camera).translation().x;
            let speed = 60.0 * (x - std::mem::replace(&mut before, x));
            assert!(frame < 300 || (speed - 3.0).abs() < 0.01, "{ticks_a_second} Hz: {speed}");
        }
    }
}

#[test]
fn peers_agree_whatever_their_windows_viewpoints_and_scenery() {
    let [mut host, mut guest] = [(); 2].map(|()| Game::rolling_back());
    pillar(&mut guest);
    let [ours, theirs] = [host.fight(), guest.fight()];
    guest.edit::<FightCamera>(theirs[2]).opposite = true;
    guest.edit::<Camera>(theirs[2]).viewport =
        Some(Viewport { physical_size: uvec2(600, 800), ..default() });
    for tick in 1..400 {
        fight_on(&mut host, ours, tick);
        fight_on(&mut guest, theirs, tick);
        let states: [&FightState; 2] = [host.get(ours[2]), guest.get(theirs[2])];
        assert_eq!(states[0].gameplay_bytes(), states[1].gameplay_bytes());
        assert_ne!(states[0].save_state(), states[1].save_state());

        // The guest pushes toward where it sees its opponent.
        let [own, other] =
            [1, 0].map(|it| guest.seen(theirs[2], guest.global(theirs[it]).translation()).unwrap());
        if (own - other).abs() > 0.2 {
            let (stick, screen) = (
                Stick::new((other - own).signum() as i8, 0),
                states[1].operator(guest.get(theirs[2])),
            );
            let command = states[0]
                .operator(host.get(ours[2]))
                .canonical_command(Player::Two, screen.canonical(stick));
            assert!(
                command.forward == 1 && command == screen.command(Player::Two, stick),
                "tick {tick}"
            );
        }
    }
    assert!(host.take::<SidesChanged>().len() > 1);
}

#[test]
fn peers_behind_different_fighters_and_a_broadcast_keep_one_checksum() {
    let mut peers = [Preset::Duel, Preset::Duel, Preset::Broadcast].map(|preset| {
        let mut game = Game::bare(None, true);
        let cast = game.fight();
        game.insert(cast[2], FightSettings::preset(preset));
        (game, cast)
    });
    peers[1].0.insert(peers[1].1[2], FightBehind::PlayerTwo);
    for tick in 1..400 {
        peers[1].0.edit::<FightView>(peers[1].1[2]).turn_orbit(0.02, 0.0);
        for (game, cast) in &mut peers {
            if tick % 100 == 50 {
                assert!(game.cue(cast[2], "throw", Player::Two));
            }
            fight_on(game, *cast, tick);
        }
        let operators = peers
            .each_ref()
            .map(|(game, cast)| game.get::<FightState>(cast[2]).operator(game.get(cast[2])));
        for operator in &operators[1..] {
            assert_eq!(operator.checksum(), operators[0].checksum());
            assert_eq!(operator.state().gameplay(), operators[0].state().gameplay());
            assert_ne!(operator.state(), operators[0].state());
        }
        // Each player pushes up, and every peer reads that as forward.
        for player in Player::BOTH {
            let sent = operators[player.index()].canonical(Stick::new(0, 1));
            assert!(operators.iter().all(|it| it.canonical_command(player, sent).forward == 1));
        }
    }
    assert!(peers[0].0.take::<SidesChanged>().len() > 1);
}

#[test]
fn a_rollback_leaves_the_lock_and_the_orbit() {
    let mut game = Game::bare(None, true);
    let [.., camera] = game.fight();
    game.insert(camera, FightSettings::preset(Preset::Duel));
    game.tick(1, TICK);
    let saved = (game.get::<FightCamera>(camera).clone(), *game.get::<FightState>(camera));
    let ball = game.spawn(Transform::from_xyz(1.0, 0.0, 6.0));
    let play = |game: &mut Game, last: u32| {
        for tick in 2..=last {
            game.edit::<FightCamera>(camera).others = vec![ball];
            game.tick(tick, TICK);
        }
    };
    game.insert(camera, (FightBehind::PlayerTwo, FightLock::Subject(ball)));
    game.edit::<FightView>(camera).hold_orbit(0.2, -0.1);
    play(&mut game, 40);
    let orbit = game.get::<FightView>(camera).orbit();

    // The tick that is run first is from before the target was a subject.
    game.insert(camera, saved);
    game.tick(1, TICK);
    play(&mut game, 40);
    assert_eq!(game.get::<FightView>(camera).orbit(), orbit);
    (41..200).for_each(|tick| game.tick(tick, TICK));
    game.update();
    assert!(game.get::<FightView>(camera).orbit().abs_diff_eq(vec2(0.2, -0.1), 1e-5));
    assert!(game.global(camera).translation().z < -1.0);
    game.assert_faults(&[]);
}

#[test]
fn a_late_spectator_carries_on_exactly_and_fades_nothing_of_its_own() {
    let [mut host, mut late] = [(); 2].map(|()| Game::rolling_back());
    let [post, bystander] =
        [host.prop(Cuboid::new(12.0, 4.0, 0.2), vec3(0.0, 2.0, 3.0)), pillar(&mut late)];
    late.place(bystander, Vec3::Y * 50.0);
    host.spawn(Name::new("one that the spectator lacks"));
    let [ours, theirs] = [host.fight(), late.fight()];
    for (game, camera) in [(&mut host, ours[2]), (&mut late, theirs[2])] {
        let ball = game.spawn((FightSubject::sphere(0.2), Transform::from_xyz(0.0, 1.0, 1.0)));
        game.edit::<FightCamera>(camera).others.push(ball);
    }
    (1..100).for_each(|tick| fight_on(&mut host, ours, tick));
    assert!(post == bystander && host.is_faded(post));

    let bytes = host.get::<FightState>(ours[2]).save_state();
    assert!(late.edit::<FightState>(theirs[2]).restore_state(&bytes[1..]).is_err());
    assert_eq!(late.get::<FightState>(theirs[2]), &FightState::default());
    late.edit::<FightState>(theirs[2]).restore_state(&bytes).unwrap();
    for tick in 100..300 {
        fight_on(&mut host, ours, tick);
        fight_on(&mut late, theirs, tick);
        assert_eq!(host.global(ours[2]), late.global(theirs[2]), "tick {tick}");
        assert!(!late.is_faded(bystander));
    }
}

#[test]
fn a_shot_that_is_played_on_the_camera_alone_still_ends_on_its_side() {
    let mut game = Game::new();
    let shot = "name = 'swap'\nend_side = 'swapped'\nkeys = [{ time_s = 0.0 }, { time_s = 0.5 }]";
    game.write("shots.toml", format!("version = 2\n[[shots]]\n{shot}"));
    let shots: Handle<ShotsAsset> = game.load("shots.toml");
    let [p1, _, camera] = game.fight();
    game.edit::<FightCamera>(camera).shots = Some(shots);
    game.update();
    let shots = game.get::<FightSetup>(camera).shots().clone();
    game.edit::<FightState>(camera).camera.play_shot(
        &shots,
        shots.find("swap").unwrap(),
        Player::One,
    );
    game.frames(60);
    assert_eq!(game.get::<FightSide>(p1), &FightSide::Right);
}
