//! An output file harms no other file, and leaves nothing behind.

use std::fs;

use crate::run::{Desk, cross_up};

fn assert_refused(desk: &Desk, line: &str, named: [&str; 2]) {
    let log = fs::File::open(desk.path("in.csv")).unwrap();
    let output = desk.command(line).stdin(log).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{line}: {message}");
    assert!(named.iter().all(|name| message.contains(name)), "{line}: {message}");
    assert_eq!(fs::read_to_string(desk.path("in.csv")).unwrap(), cross_up());
}

#[test]
fn an_output_that_is_another_of_the_commands_files_is_bad_usage() {
    let desk = Desk::new();
    desk.write("in.csv", cross_up());
    fs::create_dir(desk.path("sub")).unwrap();
    for (line, named) in [
        ("bake fight in.csv -o in.csv", ["--output", "the log"]),
        ("bake head in.csv -o sub/../in.csv", ["--output", "the log"]),
        ("bake fight in.csv --config a.toml -o ./a.toml", ["--output", "--config"]),
        ("bake head in.csv --model a.glb -o a.glb", ["--output", "--model"]),
        ("fight --replay in.csv --record ./in.csv", ["--record", "--replay"]),
        ("--record new.png --capture sub/../new.png", ["--capture", "--record"]),
        ("head --model a.png --capture a.png", ["--capture", "--model"]),
    ] {
        assert_refused(&desk, line, named);
    }
    assert_eq!(desk.output("bake fight in.csv -o sub/in.csv"), "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_link_or_a_redirection_does_not_hide_the_log() {
    let desk = Desk::new();
    desk.write("in.csv", cross_up());
    std::os::unix::fs::symlink("in.csv", desk.path("link.csv")).unwrap();
    assert_refused(&desk, "bake fight in.csv -o link.csv", ["--output", "the log"]);
    assert_refused(&desk, "bake fight - -o in.csv", ["--output", "the log"]);
}

#[cfg(target_os = "linux")]
mod signals {
    use std::io::Write;
    use std::process::{Child, Command, Stdio};
    use std::time::{Duration, Instant};

    use super::*;

    fn files(desk: &Desk) -> usize {
        fs::read_dir(desk.path(".")).unwrap().count()
    }

    /// Signals a bake that has started its draft and waits for more rows. `hangup` is the option
    /// of `env` that says how it inherits SIGHUP.
    fn signalled(desk: &Desk, hangup: &str, signal: &str) -> Child {
        desk.write("out.csv", "old");
        let mut command = Command::new("env");
        command.args([hangup, env!("CARGO_BIN_EXE_rig-demo"), "bake", "fight", "-", "-o"]);
        let mut child = command.arg(desk.path("out.csv")).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(cross_up().as_bytes()).unwrap();
        let start = Instant::now();
        while files(desk) < 2 {
            assert!(start.elapsed() < Duration::from_secs(60), "no draft appeared");
            std::thread::sleep(Duration::from_millis(5));
        }
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        child
    }

    #[test]
    fn an_interrupted_bake_keeps_the_old_file_and_leaves_no_draft() {
        for signal in ["INT", "TERM", "HUP"] {
            let desk = Desk::new();
            let mut child = signalled(&desk, "--default-signal=HUP", signal);
            let _still_open = child.stdin.take();
            assert_eq!(child.wait().unwrap().code(), Some(130), "{signal}");
            assert_eq!(fs::read_to_string(desk.path("out.csv")).unwrap(), "old");
            assert_eq!(files(&desk), 1, "{signal}");
        }
    }

    #[test]
    fn a_bake_under_nohup_outlives_its_terminal() {
        let desk = Desk::new();
        assert!(signalled(&desk, "--ignore-signal=HUP", "HUP").wait().unwrap().success());
        assert_eq!(fs::read_to_string(desk.path("out.csv")).unwrap().lines().count(), 121);
    }
}
