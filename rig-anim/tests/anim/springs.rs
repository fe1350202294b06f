use rig_anim::{Spring, SpringStep, damp};
use rig_math::Vec3;

#[test]
fn damping_halves_the_gap_each_half_life_at_any_rate() {
    for steps in [1_u8, 7, 240] {
        let dt = 0.6 / f32::from(steps);
        let value = (0..steps).fold(8.0_f32, |value, _| damp(value, 0.0, 0.2, dt));
        assert!((value - 1.0).abs() < 1e-4);
    }
    assert_eq!(damp(1.0_f32, 0.3, 0.0, 0.01), 0.3);
    assert_eq!(damp(1.0_f32, 0.3, 0.1, f32::NAN), 1.0);
}

#[test]
fn a_spring_after_a_moving_goal_matches_fine_integration_at_any_rate() {
    let (rate, speed) = (9.0, 3.0);
    let (mut value, mut velocity) = (2.0_f64, -4.0_f64);
    for step in 0..600_000 {
        let goal = speed * f64::from(step) * 1e-6;
        velocity += (rate * rate * (goal - value) - 2.0 * rate * velocity) * 1e-6;
        value += velocity * 1e-6;
    }
    for steps in [1_u16, 2, 18, 144, 2400] {
        let dt = 0.6 / f32::from(steps);
        let goal = |step: u16| speed as f32 * dt * f32::from(step);
        let mut spring = Spring { value: 2.0_f32, velocity: -4.0 };
        for step in 0..steps {
            spring.follow(&SpringStep::from_rate(rate as f32, dt), goal(step), goal(step + 1));
        }
        assert!((f64::from(spring.value) - value).abs() < 1e-4, "{steps} steps");
        assert!((f64::from(spring.velocity) - velocity).abs() < 1e-3, "{steps} steps");
    }
}

#[test]
fn a_spring_never_overshoots_and_comes_exactly_to_rest() {
    for dt in [1.0 / 240.0, 0.3, 1e9] {
        let mut spring = Spring::at_rest(Vec3::new(5.0, 1.0, 0.0));
        for _ in 0..5000 {
            let before = spring.value;
            let after = spring.step(&SpringStep::from_half_life(0.1, dt), Vec3::zeros());
            assert!((0.0..=before.x).contains(&after.x) && !after.x.is_subnormal());
        }
        assert_eq!(spring, Spring::at_rest(Vec3::zeros()));
    }
}

#[test]
fn a_half_life_of_zero_arrives_at_once() {
    let mut spring = Spring::at_rest(0.0_f32);
    assert_eq!(spring.step(&SpringStep::from_half_life(0.0, 1e-3), 7.0), 7.0);
}

#[test]
fn a_bad_step_or_goal_leaves_the_spring_as_it_was() {
    let before = Spring { value: 0.1_f32, velocity: 2.0 };
    for (dt, goal) in
        [(0.0, 9.0), (-1.0, 9.0), (f32::NAN, 9.0), (0.1, f32::NAN), (0.1, f32::INFINITY)]
    {
        let mut spring = before;
        spring.step(&SpringStep::from_half_life(0.1, dt), goal);
        assert_eq!(spring, before);
    }
}
