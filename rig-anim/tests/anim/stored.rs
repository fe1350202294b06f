use rig_anim::{Angle, Ease, Mixer, Repeat, Spring, Tween, TweenStack};
use rig_math::{Transform, Vec3};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

#[test]
fn version_1_states_still_open() {
    let text = include_str!("../data/states-v1.json");
    let (tween, stack, mixer): (Tween<f32>, TweenStack<f32, 8>, Mixer) =
        serde_json::from_str(text).unwrap();
    let mut expected =
        Tween::new(0.0, 8.0, 2.0).with_ease(Ease::Linear).with_repeat(Repeat::PingPong);
    expected.advance(2.5);
    assert_eq!((tween, stack.value(), mixer.current()), (expected, 2.0, Some(3)));
    let bytes = include_bytes!("../data/states-v1.postcard");
    assert_eq!(postcard::from_bytes(bytes), Ok((tween, stack, mixer)));
}

/// postcard stores a variant by its place, and JSON by its name.
#[test]
fn version_1_curves_keep_their_names_and_places() {
    type Values = (Spring<f32>, Angle, [Repeat; 3], [Ease; 18]);
    let named: Values = serde_json::from_str(include_str!("../data/values-v1.json")).unwrap();
    assert_eq!((named.0.velocity, named.1.0, named.3[17]), (-0.25, 0.5, Ease::OutSine));
    assert_eq!(postcard::from_bytes(include_bytes!("../data/values-v1.postcard")), Ok(named));
}

#[test]
fn a_kept_spring_still_opens() {
    let spring: Spring<f32> = serde_json::from_str(include_str!("../data/spring.json")).unwrap();
    assert_eq!(spring, Spring { value: 1.5, velocity: -0.25 });
}

#[test]
fn a_long_stack_round_trips_and_is_refused_by_a_shorter_one() {
    let mut stack = TweenStack::<f32, 64>::new(0.0, 1.0);
    for goal in 0..50_u8 {
        stack.push(goal.into());
        stack.advance(0.01);
    }
    let bytes = postcard::to_allocvec(&stack).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok(stack));
    assert!(postcard::from_bytes::<TweenStack<f32, 8>>(&bytes).is_err());
}

type States = (Tween<f32>, TweenStack<f32, 8>, Mixer);

/// States whose clocks all carry a remainder, with a mixer so full that a clip is waiting.
fn busy_states() -> States {
    let mut tween = Tween::new(0.0, 8.0, 2.0).with_repeat(Repeat::PingPong);
    let (mut stack, mut mixer) = (TweenStack::new(1.0, 1.0), Mixer::new());
    for n in 0..8_u8 {
        stack.push(n.into());
        mixer.play(n.into(), Repeat::Loop, 2.0);
        for dt in [0.01, 0.0003] {
            tween.advance(dt);
            stack.advance(dt);
            mixer.advance(&[], dt);
        }
    }
    (tween, stack, mixer)
}

#[test]
fn version_2_states_still_open() {
    let text = include_str!("../data/states-v2.json");
    assert_eq!(serde_json::from_str::<States>(text).unwrap(), busy_states());
    assert_eq!(
        postcard::from_bytes(include_bytes!("../data/states-v2.postcard")),
        Ok(busy_states())
    );
}

#[test]
fn states_come_back_to_the_last_bit() {
    let states = busy_states();
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&states).unwrap()), Ok(states));
    let text = serde_json::to_string(&states).unwrap();
    assert_eq!(serde_json::from_str::<States>(&text).unwrap(), states);
}

/// A `Value` sorts its keys, which puts the version last.
#[test]
fn keys_may_come_in_any_order() {
    for text in [include_str!("../data/states-v1.json"), include_str!("../data/states-v2.json")] {
        let sorted: States = serde_json::from_value(text.parse().unwrap()).unwrap();
        assert_eq!(sorted, serde_json::from_str(text).unwrap());
    }
}

#[test]
fn a_later_version_is_refused() {
    for state in 0..3 {
        let mut stored = serde_json::to_value(busy_states()).unwrap();
        stored[state]["version"] = 3.into();
        let error = serde_json::from_value::<States>(stored).unwrap_err().to_string();
        assert!(error.contains("version 3 is newer"), "{error}");
    }
    let mut bytes = postcard::to_allocvec(&busy_states()).unwrap();
    bytes[0] = 3;
    assert!(postcard::from_bytes::<States>(&bytes).is_err());
}

/// The JSON pointer to each fractional number in `value`.
fn numbers(value: &Value, path: &str) -> Vec<String> {
    let inside = |key: &dyn std::fmt::Display, value| numbers(value, &format!("{path}/{key}"));
    match value {
        Value::Array(items) => items.iter().zip(0..).flat_map(|(v, n)| inside(&n, v)).collect(),
        Value::Object(fields) => fields.iter().flat_map(|(key, v)| inside(key, v)).collect(),
        _ => Vec::from_iter(value.is_f64().then(|| path.to_owned())),
    }
}

fn refuses_each_number_too_large<T: DeserializeOwned>(stored: &Value) {
    assert!(T::deserialize(stored).is_ok() && !numbers(stored, "").is_empty());
    for path in numbers(stored, "") {
        for large in [1e39, -1e39] {
            let mut damaged = stored.clone();
            *damaged.pointer_mut(&path).unwrap() = large.into();
            let error = T::deserialize(&damaged).err().expect(&path).to_string();
            assert!(error.contains("too large for f32"), "{path}: {error}");
            assert!(serde_json::from_str::<T>(&damaged.to_string()).is_err(), "{path}");
        }
    }
}

#[test]
fn any_number_too_large_for_f32_is_refused() {
    for text in [include_str!("../data/states-v1.json"), include_str!("../data/states-v2.json")] {
        refuses_each_number_too_large::<States>(&text.parse().unwrap());
    }
}

#[test]
fn a_number_too_large_is_refused_inside_a_value_of_any_type() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    enum Light {
        Off,
        Turning(Angle),
        Between(f32, Vec3),
        Placed { name: String, at: Option<Transform> },
    }
    impl rig_anim::Lerp for Light {
        fn lerp(from: &Self, _: &Self, _: f32) -> Self {
            from.clone()
        }
    }
    let placed = Light::Placed { name: "lamp".into(), at: Some(Transform::IDENTITY) };
    let from = [Light::Off, Light::Turning(Angle(1.0))];
    let tween = Tween::new(from, [Light::Between(1.0, Vec3::x()), placed], 1.0);
    refuses_each_number_too_large::<Tween<[Light; 2]>>(&serde_json::to_value(&tween).unwrap());
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&tween).unwrap()), Ok(tween));
}

#[test]
fn infinity_and_nan_are_refused_in_binary_too_but_a_large_f64_is_not() {
    for bad in [f32::INFINITY, f32::NAN] {
        let bytes = postcard::to_allocvec(&Tween::new(bad, 1.0, 1.0)).unwrap();
        assert!(postcard::from_bytes::<Tween<f32>>(&bytes).is_err());
        let bytes = postcard::to_allocvec(&TweenStack::<f64, 2>::new(bad.into(), 1.0)).unwrap();
        assert!(postcard::from_bytes::<TweenStack<f64, 2>>(&bytes).is_err());
    }
    let wide = Tween::new(1e39_f64, 1.0, 1.0);
    assert_eq!(Tween::deserialize(serde_json::to_value(wide).unwrap()).unwrap(), wide);
}
