//! Solutions to pictures and terminal output.
