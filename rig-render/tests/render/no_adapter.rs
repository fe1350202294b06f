//! A machine with no driver.

use std::process::Command;

use rig_render::{Error, Renderer};

/// The choice of backend is read from the environment, so the test runs itself again in a process
/// that is allowed only a backend which this crate does not build.
#[test]
fn no_adapter_is_an_error_that_says_what_is_needed() {
    const ABSENT: &str = "webgpu";
    if std::env::var("WGPU_BACKEND").as_deref() == Ok(ABSENT) {
        let error = Renderer::new().unwrap_err();
        assert!(matches!(error, Error::NoAdapter(_)), "{error}");
        let advice = if cfg!(target_os = "macos") { "Metal" } else { "Install" };
        assert!(error.to_string().contains(advice), "{error}");
        return;
    }
    let child = Command::new(std::env::current_exe().unwrap())
        .arg("no_adapter_is_an_error_that_says_what_is_needed")
        .env("WGPU_BACKEND", ABSENT)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&child.stdout);
    assert!(child.status.success() && said.contains("1 passed"), "{said}");
}
