//! The daemon on a real 1080p desktop: hotkey to last click against its floor, and what it costs to leave running.
//!
//! `cargo bench --bench daemon [-- hotkey|overlay|idle]`. It needs the packages that scripts/test installs.

#[cfg(target_os = "linux")]
mod hotkey;
#[cfg(target_os = "linux")]
mod idle;
#[cfg(target_os = "linux")]
mod overlay;
#[cfg(target_os = "linux")]
#[path = "../../tests/desktop/rig/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the tests use more of the rig")]
mod rig;

#[cfg(target_os = "linux")]
fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted = |name: &str| named.is_empty() || named.iter().any(|word| word == name);
    let mut session = rig::Session::x11("1920x1080");
    // The tray icon lives on it.
    session.start_bus();
    let rig = rig::Rig::within(session, &["--start-maximized"], "size=9");
    // SAFETY: the only other thread reads the browser's pipe, and never the environment.
    unsafe {
        std::env::set_var("DISPLAY", rig.display().unwrap());
        std::env::set_var("QUEENSBOT_BACKEND", "x11");
    }
    if wanted("hotkey") {
        hotkey::measure(&rig);
    }
    if wanted("overlay") {
        overlay::measure(&rig);
    }
    if wanted("idle") {
        idle::measure(&rig);
    }
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("This benchmark runs on Linux, under Xvfb.");
}
