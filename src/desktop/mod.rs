//! Capture, pointer, keys and hotkeys: small traits, and one back end a platform.
