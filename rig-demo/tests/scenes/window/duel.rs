//! A duel is played, photographed and watched again.

use super::driver::{Window, until};
use crate::picture::{differences, find, is_blue, is_yellow};
use crate::{column, demo, numbers, output_of};

/// Waits until the fighter who has the colour `near` is much larger in the picture than the other.
fn wait_until_behind(window: &Window, [near, far]: [fn([f32; 3]) -> bool; 2]) {
    until("a view over the shoulder", || {
        let picture = window.screenshot();
        let [near, far] = [near, far].map(|has_color| find(&picture, has_color).1);
        (far > 50 && 2 * near > 3 * far).then_some(())
    });
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn a_duel_is_played_turned_in_a_pause_and_replayed_as_a_broadcast() {
    let mut window = Window::open("fight --preset duel --size 480x270 --record log.csv", &[]);
    window.send("keydown s sleep 0.5 keyup s");
    window.wait_for_title("fight: yellow");
    wait_until_behind(&window, [is_yellow, is_blue]);
    window.send("key b");
    window.wait_for_title("Behind Blue, locked on Yellow");
    wait_until_behind(&window, [is_blue, is_yellow]);
    window.send("key n");
    window.wait_for_title("no lock");
    window.send("key v");
    until("the side view", || {
        (!window.send("getwindowname WINDOW").contains("Behind")).then_some(())
    });

    window.send("key F5");
    window.wait_for_title("paused");
    let paused = window.still();
    window.drag([200, 150], [330, 170]);
    assert!(differences(&paused, &window.still()).len() > 5000);
    window.quit();

    let log = window.read("log.csv");
    assert_eq!(column(&log, "time_scale").last().unwrap(), "0");
    let bake = "bake fight log.csv --preset duel --full";
    let turned = numbers(&output_of(&mut demo(&window.path(""), bake)), "turned_yaw");
    assert!((turned.last().unwrap() + 0.91).abs() < 0.02, "a drag to the right looks right");

    let watch = "fight --replay log.csv --preset broadcast --spectate --seed 3 --size 480x270";
    let mut window = Window::open(watch, &[("log.csv", &log)]);
    window.wait_for_title("Broadcast: ");
    window.quit();
}
