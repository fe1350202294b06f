//! What a refusal says.

use rig_files::Settings;

type Reader = fn(&str) -> String;

fn settings(text: &str) -> String {
    Settings::parse(text).unwrap_err().to_string()
}

fn stage(text: &str) -> String {
    rig_files::stage(text).unwrap_err().to_string()
}

fn shots(text: &str) -> String {
    rig_files::shots(text).unwrap_err().to_string()
}

#[test]
fn an_unknown_key_of_a_million_letters_is_cut_short() {
    let message = settings(&format!("[camera]\nfov_deg{} = 1", "x".repeat(1_000_000)));
    let typed = format!("fov_deg{}...", "x".repeat(73));
    assert_eq!(message, format!("line 2: unknown key `{typed}`; did you mean `fov_deg`?"));
}

/// Files in which `@` stands for long text, each with words that its message must keep.
const LONG: [(Reader, &str, &str); 17] = [
    (settings, "'@' = 1", "line 1: unknown key"),
    (settings, "\n['@']", "line 2: unknown key"),
    (settings, "[camera.'@']", "line 1: unknown key"),
    (settings, "[[rig.joints]]\n'@' = 1", "line 2: unknown key"),
    (settings, "'@' = 1\n'@' = 2", "duplicate key"),
    (settings, "['@']\n['@']", "duplicate key"),
    (settings, "version = '@'", "expected a whole number"),
    (settings, "camera = '@'", "expected the table [camera]"),
    (settings, "[camera]\nfov_deg = '@'", "expected a number"),
    (settings, "[camera]\nfov_deg = @", "line 2: `fov_deg = "),
    (stage, "version = 1\n'@' = 1", "line 2: unknown key"),
    (stage, "version = 1\nwalls = [['@', 0]]", "expected a number"),
    (shots, "version = 2\n[[shots]]\nname = '@'", "...\": it has no keys"),
    (shots, "version = 2\n[[shots]]\nend_side = '@'", "...`, expected "),
    (shots, "version = 2\n[[shots]]\n[[shots.keys]]\nease = '@'", "...`, expected one of `"),
    (shots, "version = 2\n[[shots]]\n[[shots.keys]]\npoint = '@'", "a point's name has at most"),
    (
        shots,
        "version = 2\nshots = [{ name = '@', keys = [{}] }, { name = '@', keys = [{}] }]",
        "...\": its name is already used",
    ),
];

#[test]
fn long_text_anywhere_is_cut_short_and_the_reason_is_kept() {
    for piece in ["x", "9", "é", "a b", "`", "`, expected `", "\", expected ", "\": "] {
        for (read, file, words) in LONG {
            let message = read(&file.replace('@', &piece.repeat(10_000)));
            let length = message.chars().count();
            assert!(length < 500, "{length} characters for {piece} in {file}");
            assert!(message.contains(words), "{piece} in {file}: {message}");
        }
    }
}

#[test]
fn a_key_is_quoted_whole_though_it_holds_a_quotation_mark() {
    assert_eq!(
        settings("[camera]\n'fov`deg' = 1"),
        "line 2: unknown key `fov`deg`; did you mean `fov_deg`?"
    );
}

#[test]
fn a_fault_at_the_first_byte_is_on_line_1() {
    for read in [settings as Reader, stage, shots] {
        for first in ["= 1", ".a = 1", "]", "}", ",", "\0", "\u{7f}", "\"", "é = 1", "stray = 1"] {
            let message = read(&format!("{first}\nversion = 1"));
            assert!(message.starts_with("line 1: "), "{first:?}: {message}");
        }
    }
}

#[test]
fn a_fault_of_the_whole_file_has_no_line() {
    for text in ["", "\n# Nothing yet"] {
        assert_eq!(stage(text), "missing field `version`");
        assert_eq!(shots(text), "missing field `version`");
    }
    assert_eq!(stage("floor_m = 0"), "missing field `version`");
}
