//! One daemon a user and display: a file lock says who it is, and a private local socket reaches it.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod socket;

use std::fs::{File, TryLockError};
use std::io::ErrorKind;

pub use socket::{Listener, Stream};

use super::error::Blame;
use super::{DesktopError, Result, platform};

/// The right to be this display's daemon. The system gives it up when the process ends, however that happens.
pub struct InstanceLock {
    _lock: File,
}

/// The display's name, fit for a file name.
fn name() -> String {
    platform::session_name().replace(|character: char| !character.is_ascii_alphanumeric(), "-")
}

/// `None` if a daemon is running.
pub fn claim() -> Result<Option<InstanceLock>> {
    let path = socket::folder(&name()).blame(DesktopError::Socket)?.join(format!("{}.lock", name()));
    let file = File::options().create(true).truncate(false).write(true).open(&path);
    let file = file.map_err(|error| DesktopError::Socket(format!("{}: {error}", path.display())))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(InstanceLock { _lock: file })),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(DesktopError::Socket(error.to_string())),
    }
}

impl InstanceLock {
    pub fn listen(&self) -> Result<Listener> {
        socket::listen(&name()).blame(DesktopError::Socket)
    }
}

/// `None` if no daemon is listening.
pub fn connect() -> Result<Option<Stream>> {
    match socket::connect(&name()) {
        Ok(stream) => Ok(Some(stream)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::ConnectionRefused) => Ok(None),
        Err(error) => Err(DesktopError::Socket(error.to_string())),
    }
}
