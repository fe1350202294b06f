use super::*;

fn parse(line: &str) -> Result<Command, clap::Error> {
    Command::parse(["rig-demo"].into_iter().chain(line.split_whitespace()).map(OsString::from))
}

fn scene(line: &str) -> SceneOptions {
    match parse(line).unwrap() {
        Command::Scene(options) => options,
        other => panic!("{line:?} gave {other:?}"),
    }
}

#[test]
fn no_command_is_the_fight_scene_with_its_options() {
    Cli::command().debug_assert();
    assert_eq!(scene(""), SceneOptions::default());
    let options = "--classic --replay in.csv --capture out.GIF --frames 9 --size 640x360";
    let expected = SceneOptions {
        classic: true,
        replay: Some("in.csv".into()),
        capture: Some(Capture::Gif("out.GIF".into())),
        frames: Some(9),
        size: Some([640, 360]),
        ..SceneOptions::default()
    };
    assert_eq!(scene(options), expected);
    assert_eq!(scene(&format!("fight {options}")), expected);
}

#[test]
fn camera_angles_may_be_negative() {
    assert_eq!(scene("head --camera -40,-15").camera_deg, Some([-40.0, -15.0]));
}

#[test]
fn bad_usage_exits_with_2_and_names_the_option() {
    for (line, named) in [
        ("fight --count 3", "--count"),
        ("fight --clip walk", "--clip"),
        ("head --replay in.csv", "--replay"),
        ("fight --spectate", "--replay"),
        ("head --seed 1", "--seed"),
        ("fight --seed 1.5", "--seed"),
        ("crowd --compare", "--compare"),
        ("crowd --count 0", "--count"),
        ("--classic --compare", "--compare"),
        ("--replay in.csv --scenario ko", "--scenario"),
        ("--capture out.jpg", ".png or .gif"),
        ("--capture out.png --gif-fps 20", "--gif-fps"),
        ("--size 0x10", "WIDTHxHEIGHT"),
        ("--frames 0", "--frames"),
        ("head --camera 10,95", "--camera"),
        ("bake fight", "IN.csv"),
        ("bake fight in.csv --model a.glb", "--model"),
        ("bake fight in.csv --hz 0", "--hz"),
        ("bake fight in.csv --hz nan", "--hz"),
        ("bake fight in.csv --aspect 16:0", "--aspect"),
        ("bake head in.csv --aspect 4:3", "--aspect"),
        ("inspect a.glb --time 1", "--clip"),
        ("inspect a.glb --clip 0 --time -1", "--time"),
    ] {
        let error = parse(line).unwrap_err();
        assert_eq!(error.exit_code(), 2, "{line}");
        assert!(error.to_string().contains(named), "{line}: {error}");
    }
}
