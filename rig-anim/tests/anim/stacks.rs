use rig_anim::TweenStack;

/// The largest gap between a stack and a cascade that keeps every tween, over a drag and its end.
fn worst_gap<const N: usize>(hz: u16) -> f64 {
    let dt = 1.0 / f32::from(hz);
    let mut stack = TweenStack::<f32, N>::new(0.0, 1.0);
    let mut started: Vec<(f64, f32)> = Vec::new();
    let mut worst = 0.0_f64;
    for frame in 0..4 * hz {
        let now = f64::from(frame) / f64::from(hz);
        stack.advance(dt);
        if now < 2.5 {
            let goal = (1.5 * now).sin() as f32;
            stack.push(goal);
            started.push((now, goal));
        }
        let expected = started.iter().fold(0.0, |value, &(start, goal)| {
            value + (f64::from(goal) - value) * crate::cubic(now - start)
        });
        worst = worst.max((f64::from(stack.value()) - expected).abs());
    }
    assert!(stack.is_empty());
    assert_eq!(stack.value(), started.last().unwrap().1);
    worst
}

#[test]
fn a_stack_with_room_is_the_endless_cascade() {
    assert!(worst_gap::<64>(60) < 1e-5);
}

#[test]
fn a_full_stack_still_follows_a_drag() {
    for hz in [144, 240, 1000] {
        assert!(worst_gap::<64>(hz) < 0.01, "{hz} Hz: {}", worst_gap::<64>(hz));
    }
}

#[test]
fn pushing_does_not_move_the_value() {
    let mut stack = TweenStack::<f32, 4>::new(1.0, 1.0);
    stack.push(3.0);
    stack.advance(0.5);
    stack.push(-9.0);
    stack.advance(f32::NAN);
    assert_eq!((stack.value(), stack.goal(), stack.len()), (2.0, -9.0, 2));
}
