//! Hotkeys and local commands to `app` calls.
