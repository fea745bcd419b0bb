//! A Unix socket in a folder that only its owner can enter.

use std::fs::{self, DirBuilder, Permissions};
use std::io::{Error, ErrorKind, Result};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::PathBuf;

/// A socket's path has at most 104 bytes on macOS and 108 on Linux; this leaves room for the separator and extension.
const LONGEST_PATH: usize = 96;

pub type Stream = UnixStream;
pub struct Listener(UnixListener);

pub fn folder(name: &str) -> Result<PathBuf> {
    let user = rustix::process::geteuid().as_raw();
    let preferred = dirs::runtime_dir().filter(|base| base.is_dir()).map(|base| base.join("queensbot"));
    let folder = preferred
        .filter(|folder| folder.as_os_str().len() + name.len() <= LONGEST_PATH)
        .unwrap_or_else(|| format!("/tmp/queensbot-{user}").into());
    match DirBuilder::new().mode(0o700).create(&folder) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => {
            return Err(Error::other(format!("{}: {error}", folder.display())));
        }
        _ => {}
    }
    // Anyone may have made a folder of this name in /tmp first.
    let found = fs::symlink_metadata(&folder)?;
    if !found.is_dir() || found.uid() != user || found.mode() & 0o077 != 0 {
        return Err(Error::other(format!("{} is not a folder private to this user; remove it", folder.display())));
    }
    Ok(folder)
}

fn path(name: &str) -> Result<PathBuf> {
    Ok(folder(name)?.join(format!("{name}.sock")))
}

pub fn listen(name: &str) -> Result<Listener> {
    let path = path(name)?;
    // The caller holds the lock, so a socket found here is a dead daemon's.
    if path.symlink_metadata().is_ok() {
        fs::remove_file(&path)?;
    }
    let listener = UnixListener::bind(&path)?;
    fs::set_permissions(&path, Permissions::from_mode(0o600))?;
    Ok(Listener(listener))
}

pub fn connect(name: &str) -> Result<Stream> {
    UnixStream::connect(path(name)?)
}

impl Listener {
    pub fn accept(&self) -> Result<Stream> {
        Ok(self.0.accept()?.0)
    }
}
