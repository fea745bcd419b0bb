//! The practice page and its loopback server.
