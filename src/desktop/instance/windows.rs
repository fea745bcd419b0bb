//! A named pipe that only its owner can open.

use std::io::{Error, Result};
use std::path::PathBuf;

use interprocess::local_socket::traits::{Listener as _, Stream as _};
use interprocess::local_socket::{self, GenericNamespaced, ListenerOptions, Name, ToNsName};
use interprocess::os::windows::local_socket::ListenerOptionsExt;
use interprocess::os::windows::security_descriptor::SecurityDescriptor;

pub type Stream = local_socket::Stream;
pub struct Listener(local_socket::Listener);

pub fn folder(_name: &str) -> Result<PathBuf> {
    let folder = dirs::data_local_dir().ok_or_else(|| Error::other("this user has no AppData folder"))?;
    let folder = folder.join("queensbot");
    std::fs::create_dir_all(&folder)?;
    Ok(folder)
}

fn pipe(name: &str) -> Result<Name<'static>> {
    format!("queensbot-{name}").to_ns_name::<GenericNamespaced>()
}

pub fn listen(name: &str) -> Result<Listener> {
    // Full access for the owner, and nothing inherited.
    let owner_only = SecurityDescriptor::deserialize(widestring::u16cstr!("D:P(A;;GA;;;OW)"))?;
    ListenerOptions::new().name(pipe(name)?).security_descriptor(owner_only).create_sync().map(Listener)
}

pub fn connect(name: &str) -> Result<Stream> {
    Stream::connect(pipe(name)?)
}

impl Listener {
    pub fn accept(&self) -> Result<Stream> {
        self.0.accept()
    }
}
