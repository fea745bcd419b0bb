//! One picture through the Screenshot portal, which flashes the screen and hands the picture over as a file.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicI32, Ordering};

use super::bus::{self, Bus, Options};
use crate::desktop::error::Blame;
use crate::desktop::{DesktopError, Result};
use crate::pixels::Picture;

const REFUSED: &str = "the desktop refused a screenshot, and it remembers a refusal. To be asked again, run `gdbus call \
    --session --dest org.freedesktop.impl.portal.PermissionStore --object-path \
    /org/freedesktop/impl/portal/PermissionStore --method org.freedesktop.impl.portal.PermissionStore.Delete screenshot \
    screenshot`";

/// The signal that came while the file was being made, or 0.
static POSTPONED: AtomicI32 = AtomicI32::new(0);

extern "C" fn postpone(signal: libc::c_int) {
    POSTPONED.store(signal, Ordering::Relaxed);
}

/// Holds back the signals that would end the process before `work` is done, and then lets them act.
fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: all zeros is a valid `sigaction`, the handler only stores a number, and the old actions are put back.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = postpone as *const () as usize;
        let before = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].map(|signal| {
            let mut old = std::mem::zeroed();
            libc::sigaction(signal, &action, &mut old);
            (signal, old)
        });
        let result = work();
        before.iter().for_each(|(signal, old)| _ = libc::sigaction(*signal, old, std::ptr::null_mut()));
        match POSTPONED.swap(0, Ordering::Relaxed) {
            0 => {}
            signal => _ = libc::raise(signal),
        }
        result
    }
}

fn local_path(uri: &str) -> Option<PathBuf> {
    let bytes = percent_encoding::percent_decode_str(uri.strip_prefix("file://")?).collect();
    Some(OsString::from_vec(bytes).into())
}

/// The bytes of the portal's file, which is deleted.
fn fetch(bus: &Bus) -> Result<Vec<u8>> {
    let options = Options::from([("handle_token", "shot".into()), ("interactive", false.into())]);
    let is_unwanted = || POSTPONED.load(Ordering::Relaxed) != 0;
    let (granted, mut results) = bus.ask("Screenshot.Screenshot", &("", options), bus::DIALOG, is_unwanted)?;
    let path = bus::take::<String>(&mut results, "uri").and_then(|uri| local_path(&uri)).filter(|_| granted);
    let path = path.ok_or_else(|| DesktopError::Permission(REFUSED.into()))?;
    let bytes = std::fs::read(&path);
    std::fs::remove_file(&path).and(bytes).blame(DesktopError::Capture)
}

/// All monitors in one picture.
pub fn take() -> Result<Picture> {
    let bus = Bus::connect(DesktopError::Capture)?;
    let image = image::load_from_memory(&uninterrupted(|| fetch(&bus))?).blame(DesktopError::Capture)?;
    Picture::from_rgb(image.into_rgb8()).ok_or_else(|| DesktopError::Capture("the picture is empty".into()))
}
