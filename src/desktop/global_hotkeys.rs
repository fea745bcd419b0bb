//! Hotkeys on Windows and macOS, through global-hotkey and the platform's event loop.

use global_hotkey::hotkey::HotKey;
use global_hotkey::{GlobalHotKeyEvent, GlobalHotKeyManager, HotKeyState};

use super::error::Blame;
use super::{Binding, DesktopError, Hotkey, Hotkeys, Result};

/// Registers `bindings` on this thread, which must later run the event loop. `as_registered` gives the name that the
/// system has for the keys which the user means.
pub fn register(bindings: &[Binding], as_registered: impl Fn(Hotkey) -> String) -> Result<Hotkeys> {
    let manager = GlobalHotKeyManager::new().blame(DesktopError::Hotkeys)?;
    let mut names = Vec::new();
    let register = |&Binding { name, hotkey }: &Binding| {
        let parsed: HotKey = as_registered(hotkey).parse().blame(DesktopError::Hotkeys)?;
        let keys = HotKey::new_with_repeat(Some(parsed.mods), parsed.key, false);
        manager.register(keys).map_err(|error| match error {
            global_hotkey::Error::AlreadyRegistered(_) => DesktopError::HotkeyTaken(hotkey),
            error => DesktopError::Hotkeys(format!("{hotkey}: {error}; choose another")),
        })?;
        names.push((keys.id(), name));
        Ok((name, hotkey.to_string()))
    };
    let outcomes = bindings.iter().map(register).collect();
    Hotkeys::of(outcomes, move |pressed| {
        GlobalHotKeyEvent::set_event_handler(Some(move |event: GlobalHotKeyEvent| {
            let bound = names.iter().find(|(id, _)| *id == event.id);
            if let (Some(&(_, name)), HotKeyState::Pressed) = (bound, event.state) {
                pressed(Ok(name));
            }
        }));
        // The hotkeys last as long as the process.
        std::mem::forget(manager);
    })
}
