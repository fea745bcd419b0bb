//! Hotkeys through the GlobalShortcuts portal. The desktop may choose other keys.

use zbus::zvariant::OwnedObjectPath;

use super::bus::{self, Bus, Options, Results};
use crate::desktop::{Binding, DesktopError, Hotkey, Hotkeys, Result};

struct Shortcuts {
    bus: Bus,
    session: OwnedObjectPath,
    names: Vec<&'static str>,
}

/// A hotkey as the shortcuts specification writes it.
fn trigger(hotkey: Hotkey) -> String {
    let modifiers = [(hotkey.ctrl, "CTRL+"), (hotkey.alt, "ALT+"), (hotkey.shift, "SHIFT+"), (hotkey.logo, "LOGO+")];
    let held: String = modifiers.into_iter().filter_map(|(held, name)| held.then_some(name)).collect();
    format!("{held}{}", hotkey.key)
}

pub fn bind_shortcuts(bindings: &[Binding]) -> Result<Box<dyn Hotkeys>> {
    let bus = Bus::connect(DesktopError::NoHotkeys)?;
    let session = bus.create_session("GlobalShortcuts")?;
    let describe = |binding: &Binding| {
        let description = ("description", format!("queensbot {}", binding.name).into());
        (binding.name, Options::from([description, ("preferred_trigger", trigger(binding.hotkey).into())]))
    };
    let shortcuts: Vec<_> = bindings.iter().map(describe).collect();
    let options = Options::from([("handle_token", "bind".into())]);
    match bus.request("GlobalShortcuts.BindShortcuts", &(&session, shortcuts, "", options), bus::DIALOG) {
        Ok(_) => Ok(Box::new(Shortcuts { bus, session, names: bindings.iter().map(|binding| binding.name).collect() })),
        Err(DesktopError::Permission(_)) => Err(DesktopError::NoHotkeys("the shortcuts were refused".into())),
        Err(error) => Err(error),
    }
}

impl Hotkeys for Shortcuts {
    fn listen(&mut self, pressed: Box<dyn Fn(&'static str) + Send + Sync>) -> DesktopError {
        for signal in &self.bus.signals {
            let activated = signal.header().member().is_some_and(|member| member == "Activated");
            match signal.body().deserialize::<(OwnedObjectPath, String, u64, Results)>() {
                Ok((session, id, ..)) if activated && session == self.session => {
                    self.names.iter().copied().filter(|name| *name == id).for_each(&pressed);
                }
                _ => {}
            }
        }
        DesktopError::NoDisplay("the session bus has gone".into())
    }
}
