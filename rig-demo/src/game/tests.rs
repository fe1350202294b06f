use super::scenario::SCENARIOS;
use super::{Action, Game, Happening};

/// Every state of a scenario, and all that happened in it.
fn play(name: &str) -> (Vec<Game>, Vec<Happening>) {
    let scenario = SCENARIOS.iter().find(|scenario| scenario.name == name).unwrap();
    let (mut game, mut script) = scenario.start();
    let (mut states, mut happened) = (vec![game], Vec::new());
    while let Some(controls) = script.next(&game) {
        game.step(controls, 1.0 / 60.0, &mut |happening| happened.push(happening));
        states.push(game);
    }
    (states, happened)
}

fn crossings(states: &[Game]) -> usize {
    states
        .windows(2)
        .filter(|pair| (pair[0].toward(0).x < 0.0) != (pair[1].toward(0).x < 0.0))
        .count()
}

#[test]
fn a_jump_across_lands_beyond_the_opponent() {
    assert_eq!(crossings(&play("cross-up").0), 2);
    assert_eq!(crossings(&play("near-miss").0), 2);
}

#[test]
fn a_sidestep_circles_the_opponent_at_one_distance() {
    let (states, _) = play("sidestep-circle");
    assert!(crossings(&states) >= 4, "two full circles");
    assert!(states.iter().all(|game| (game.separation() - 1.8).abs() < 0.3));
}

#[test]
fn a_launcher_stops_time_then_sends_its_victim_three_metres_up() {
    let (states, _) = play("launcher");
    assert!(states.iter().any(|game| game.time_scale() == 0.0));
    assert!(states.iter().any(|game| game.fighters[1].position.y > 3.0));
}

#[test]
fn a_super_freezes_the_game_once_and_then_strikes() {
    let (states, happened) = play("super");
    assert!(matches!(happened[..], [Happening::Super { by: 0 }, Happening::Blow { .. }]));
    let is_frozen = |game: &&Game| game.time_scale() == 0.0 && game.fighters[1].health == 1.0;
    assert_eq!(states.iter().filter(is_frozen).count(), 45);
}

#[test]
fn a_throw_swaps_the_fighters() {
    let (states, happened) = play("throw");
    assert_eq!(happened[..2], [Happening::Grab { by: 0 }, Happening::Slam { by: 0 }]);
    assert_eq!(crossings(&states), 1);
}

#[test]
fn a_match_ends_in_a_knock_out_a_winner_and_a_new_round() {
    let (states, happened) = play("match");
    let grabs = happened.iter().filter(|happening| matches!(happening, Happening::Grab { .. }));
    assert_eq!(grabs.count(), 2);
    assert!(happened.contains(&Happening::KnockOut { by: 0 }));
    assert_eq!(happened[happened.len() - 2], Happening::Win { by: 0 });
    assert!(
        states.iter().any(|game| game.fighters.map(|f| f.action) == [Action::Win, Action::Down])
    );
    assert_eq!(happened.last(), Some(&Happening::NewRound));
}

#[test]
fn standing_fighters_never_overlap_or_pass_a_wall() {
    for game in ["match", "wall"].into_iter().flat_map(|name| play(name).0) {
        assert!(game.fighters.iter().all(|fighter| fighter.position.xz().amax() < 8.7));
        assert!(game.separation() >= 0.6 || !game.fighters.iter().all(|fighter| fighter.is_free()));
    }
}

#[test]
fn every_action_reads_back_from_its_name() {
    for game in ["match", "super"].into_iter().flat_map(|name| play(name).0) {
        let actions = game.fighters.map(|fighter| fighter.action);
        assert_eq!(actions.map(|action| Action::from_name(action.name())), actions.map(Some));
    }
}

#[test]
fn the_stairs_are_climbed_a_step_at_a_time_and_left_again() {
    let heights: Vec<_> = play("stairs").0.iter().map(|game| game.fighters[1].position.y).collect();
    assert!(heights.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.171));
    assert!(heights.iter().any(|&y| y > 1.69) && heights.last() == Some(&0.0));
}

#[test]
fn a_throw_on_the_deck_drops_both_fighters_eight_metres() {
    let states = play("floor-break").0;
    let heights = |game: &Game| game.fighters.map(|fighter| fighter.position.y);
    assert_eq!([heights(&states[40]), heights(states.last().unwrap())], [[8.0; 2], [0.0; 2]]);
}

#[test]
fn the_platforms_are_stood_on_while_guests_come_and_go() {
    let states = play("platform").0;
    let stands_at = |y: f32| {
        states.iter().flat_map(|game| game.fighters).any(|one| one.is_free() && one.position.y == y)
    };
    let mut guests: Vec<_> =
        states.iter().map(|game| game.guests.iter().flatten().count()).collect();
    guests.dedup();
    assert!(stands_at(1.8) && stands_at(3.6));
    assert_eq!(guests, [0, 1, 2, 1, 0]);
}
