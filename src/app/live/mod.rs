//! Requests that use the live desktop.
