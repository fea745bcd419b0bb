//! A connection to the session bus that leaves nothing behind.
//!
//! When zbus opens or closes a socket itself, it starts a pool whose thread then wakes twice a second for as long as the
//! process lives. An idle daemon must not wake, so the socket is opened and closed here.

use std::net::Shutdown;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::{SocketAddr, UnixStream};
use std::time::Duration;

use zbus::address::transport::{Transport, UnixSocket};
use zbus::blocking::{Connection, connection};

pub struct SessionBus {
    pub connection: Connection,
    socket: UnixStream,
}

impl SessionBus {
    /// No call on the connection waits longer than `timeout`.
    pub fn connect(timeout: Duration) -> Result<Self, String> {
        Self::open(timeout).map_err(|error| format!("no session bus: {error}"))
    }

    fn open(timeout: Duration) -> zbus::Result<Self> {
        let bus = zbus::Address::session()?;
        let Transport::Unix(unix) = bus.transport() else { return Err(zbus::Error::Unsupported) };
        let socket = UnixStream::connect_addr(&match unix.path() {
            UnixSocket::File(path) => SocketAddr::from_pathname(path)?,
            UnixSocket::Abstract(name) => SocketAddr::from_abstract_name(name.as_bytes())?,
            _ => return Err(zbus::Error::Unsupported),
        })?;
        let connection =
            connection::Builder::async_io_unix_stream(socket.try_clone()?).method_timeout(timeout).build()?;
        Ok(Self { connection, socket })
    }
}

impl Drop for SessionBus {
    fn drop(&mut self) {
        // A socket that cannot be shut down has gone already.
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}
