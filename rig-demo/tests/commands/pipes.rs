use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::run::{Desk, FIGHT_HEADER};

const BAKES: [(&str, &str); 2] =
    [("bake fight -", FIGHT_HEADER), ("bake head -", "cam_x,cam_y,cam_z,look_x,look_y,look_z")];
const ROW: &str = "-1,0,3,1,0,0\n";

fn spawn(desk: &Desk, line: &str) -> Child {
    let mut command = desk.command(line);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn each_row_comes_out_before_the_next_goes_in() {
    let desk = Desk::new();
    for (line, header) in BAKES {
        let mut child = spawn(&desk, line);
        let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, rows) = mpsc::channel();
        let mut lines = BufReader::new(output).lines().skip(1).map_while(Result::ok);
        thread::spawn(move || lines.try_for_each(|row| sender.send(row)));

        writeln!(input, "{header}").unwrap();
        for (frame, after) in ["", "# a comment\n", "\n", " "].into_iter().enumerate() {
            input.write_all(format!("{ROW}{after}").as_bytes()).unwrap();
            let row = rows.recv_timeout(Duration::from_secs(60)).expect("the row was held back");
            assert!(row.starts_with(&format!("{frame},")), "{row}");
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let desk = Desk::new();
    for (line, header) in BAKES {
        let mut child = spawn(&desk, line);
        drop(child.stdout.take());
        let mut input = child.stdin.take().unwrap();
        let fed = input.write_all(format!("{header}\n{}", ROW.repeat(500_000)).as_bytes());
        assert!(fed.is_err(), "it went on reading");
        drop(input);
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success());
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    }
}

#[test]
fn a_closed_standard_error_changes_no_exit_code() {
    let desk = Desk::new();
    desk.write("empty.csv", FIGHT_HEADER).write("bare.gltf", r#"{"asset": {"version": "2.0"}}"#);
    for (line, code) in [("bake fight empty.csv", 0), ("inspect bare.gltf", 0), ("inspect no", 1)] {
        assert!(!desk.command(line).output().unwrap().stderr.is_empty(), "{line} is silent");
        let (_, closed) = std::io::pipe().unwrap();
        let output = desk.command(line).stderr(closed).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_log_takes_no_more_memory_than_a_short_one() {
    let desk = Desk::new();
    for (line, header) in BAKES {
        let mut child = spawn(&desk, line);
        let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        writeln!(input, "{header}").unwrap();
        let mut rows = BufReader::new(output).lines().skip(1);
        let mut peak_kib_after = |count: usize| -> u64 {
            thread::scope(|scope| {
                scope.spawn(|| input.write_all(ROW.repeat(count).as_bytes()).unwrap());
                assert_eq!(rows.by_ref().take(count).count(), count);
            });
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let peak = status.split_once("VmHWM:").unwrap().1;
            peak.split_whitespace().next().unwrap().parse().unwrap()
        };
        // Keeping even four bytes of each row would take more than this allows.
        let (short, long) = (peak_kib_after(1000), peak_kib_after(200_000));
        assert!(long < short + 512, "{line}: from {short} KiB to {long} KiB");
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}
