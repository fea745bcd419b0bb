//! The commands that need no desktop, run as a user runs them.

mod bad_input;
mod coaching;
mod help;
mod images;
mod library;
mod sandbox;
mod solving;
mod writing;
