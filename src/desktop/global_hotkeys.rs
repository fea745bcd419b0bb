//! Hotkeys on Windows and macOS, through global-hotkey and the platform's event loop.

use global_hotkey::hotkey::HotKey;
use global_hotkey::{GlobalHotKeyEvent, GlobalHotKeyManager, HotKeyState};

use super::error::Blame;
use super::{Binding, DesktopError, Hotkeys, Result};

struct GlobalHotkeys {
    _registration: GlobalHotKeyManager,
    names: Vec<(u32, &'static str)>,
    event_loop: fn() -> DesktopError,
}

/// Registers `bindings` on this thread, which must later run `event_loop`.
pub fn register(bindings: &[Binding], event_loop: fn() -> DesktopError) -> Result<Box<dyn Hotkeys>> {
    let manager = GlobalHotKeyManager::new().blame(DesktopError::Hotkeys)?;
    let mut names = Vec::new();
    for binding in bindings {
        let parsed: HotKey = binding.hotkey.to_string().parse().blame(DesktopError::Hotkeys)?;
        let hotkey = HotKey::new_with_repeat(Some(parsed.mods), parsed.key, false);
        manager.register(hotkey).map_err(|error| match error {
            global_hotkey::Error::AlreadyRegistered(_) => DesktopError::HotkeyTaken(binding.hotkey),
            error => DesktopError::Hotkeys(format!("{}: {error}; choose another", binding.hotkey)),
        })?;
        names.push((hotkey.id(), binding.name));
    }
    Ok(Box::new(GlobalHotkeys { _registration: manager, names, event_loop }))
}

impl Hotkeys for GlobalHotkeys {
    fn listen(&mut self, pressed: Box<dyn Fn(&'static str) + Send + Sync>) -> DesktopError {
        let names = self.names.clone();
        GlobalHotKeyEvent::set_event_handler(Some(move |event: GlobalHotKeyEvent| {
            let bound = names.iter().find(|(id, _)| *id == event.id);
            if let (Some((_, name)), HotKeyState::Pressed) = (bound, event.state) {
                pressed(name);
            }
        }));
        (self.event_loop)()
    }
}
