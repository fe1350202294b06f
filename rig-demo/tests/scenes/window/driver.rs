//! Works the real window from outside, with real key presses and mouse movements.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use image::RgbImage;
use tempfile::TempDir;

use crate::{demo, output_of};

/// How long to wait for anything before calling it a hang. Software drawing can be very slow.
const PATIENCE: Duration = Duration::from_secs(90);

/// The running program, in a folder of its own.
pub(super) struct Window {
    folder: TempDir,
    child: Child,
    id: String,
}

/// Waits until `attempt` gives something.
pub(super) fn until<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Some(found) => return found,
            None => assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}"),
        }
        sleep(Duration::from_millis(40));
    }
}

impl Window {
    /// Starts the program beside these files, and waits until it has drawn and has the keyboard.
    pub(super) fn open(arguments: &str, files: &[(&str, &str)]) -> Self {
        Self::open_with(arguments, files, &[])
    }

    /// The same, with these environment variables.
    pub(super) fn open_with(
        arguments: &str,
        files: &[(&str, &str)],
        variables: &[(&str, &str)],
    ) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let errors = fs::File::create(folder.path().join("stderr")).unwrap();
        let mut command = demo(folder.path(), arguments);
        command.envs(variables.iter().copied());
        command.env("WINIT_X11_SCALE_FACTOR", "1").stdout(Stdio::null()).stderr(errors);
        let mut window = Self { child: command.spawn().unwrap(), folder, id: String::new() };
        let search =
            ["search", "--all", "--pid", &window.child.id().to_string(), "--name", "rig-demo: "];
        window.id = until("the window", || {
            assert_eq!(window.child.try_wait().unwrap(), None, "{}", window.read("stderr"));
            let found = Command::new("xdotool").args(search).output().expect("xdotool").stdout;
            String::from_utf8(found).unwrap().lines().next().map(str::to_owned)
        });
        window.send("windowfocus --sync WINDOW");
        window
    }

    /// Runs xdotool commands, in which `WINDOW` stands for this window.
    pub(super) fn send(&self, commands: &str) -> String {
        output_of(
            Command::new("xdotool").args(commands.replace("WINDOW", &self.id).split_whitespace()),
        )
    }

    /// Drags the mouse between two points of the window. Between equal points it is a click.
    pub(super) fn drag(&self, [from_x, from_y]: [u32; 2], [to_x, to_y]: [u32; 2]) {
        self.send(&format!(
            "mousemove --window WINDOW {from_x} {from_y} sleep 0.5 mousedown 1 sleep 0.5 \
             mousemove --window WINDOW {to_x} {to_y} sleep 0.5 mouseup 1 sleep 0.3"
        ));
    }

    pub(super) fn click(&self, [x, y]: [u32; 2]) {
        self.send(&format!("mousemove --window WINDOW {x} {y} sleep 0.5 click 1 sleep 0.5"));
    }

    pub(super) fn wait_for_title(&self, words: &str) {
        until(words, || self.send("getwindowname WINDOW").contains(words).then_some(()));
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// What the window shows now, from the X server's own dump of its 32-bit pixels.
    pub(super) fn screenshot(&self) -> RgbImage {
        let dump =
            Command::new("xwd").args(["-silent", "-id", &self.id]).output().expect("xwd").stdout;
        let field = |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap());
        assert_eq!(field(11), 32, "bits a pixel");
        let (pixels, stride) = (field(0) + 12 * field(19), field(12));
        RgbImage::from_fn(field(4), field(5), |x, y| {
            let at = (pixels + y * stride + 4 * x) as usize;
            [dump[at + 2], dump[at + 1], dump[at]].into()
        })
    }

    /// A screenshot once the picture has stopped changing.
    pub(super) fn still(&self) -> RgbImage {
        until("a still picture", || {
            let before = self.screenshot();
            sleep(Duration::from_millis(600));
            Some(self.screenshot()).filter(|after| *after == before)
        })
    }

    /// Presses Escape, after which the program must end well.
    pub(super) fn quit(&mut self) {
        self.send("key Escape");
        self.wait_for_success();
    }

    /// Sends Ctrl-C's signal, after which the program must end well.
    pub(super) fn interrupt(&mut self) {
        output_of(Command::new("sh").args(["-c", &format!("kill -INT {}", self.child.id())]));
        self.wait_for_success();
    }

    /// Ends the program with no chance to tidy up.
    pub(super) fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    fn wait_for_success(&mut self) {
        let status = until("the program to end", || self.child.try_wait().unwrap());
        assert!(status.success(), "{}", self.read("stderr"));
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
