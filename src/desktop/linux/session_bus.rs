//! A connection to the session bus that is closed for certain when it is dropped, which ends its portal sessions.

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

    /// Whether a service of this name is running.
    pub fn has(&self, name: &str) -> bool {
        let bus = Some("org.freedesktop.DBus");
        let reply = self.connection.call_method(bus, "/org/freedesktop/DBus", bus, "NameHasOwner", &name);
        reply.and_then(|reply| reply.body().deserialize()).unwrap_or(false)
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
