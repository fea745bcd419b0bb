//! Hotkeys through the GlobalShortcuts portal. The desktop may choose other keys.

use std::path::PathBuf;

use zbus::zvariant::OwnedObjectPath;

use super::super::variable;
use super::bus::{self, Bus, Options, Results};
use crate::desktop::{APP_ID, Binding, DesktopError, Hotkey, Hotkeys, OnHotkey, Result, autostart};

/// Each shortcut's id, and what is known of it.
type Listed = Vec<(String, Results)>;

/// A hotkey as the shortcuts specification writes it.
fn trigger(hotkey: Hotkey) -> String {
    let modifiers = [(hotkey.ctrl, "CTRL+"), (hotkey.alt, "ALT+"), (hotkey.shift, "SHIFT+"), (hotkey.logo, "LOGO+")];
    let held: String = modifiers.into_iter().filter_map(|(held, name)| held.then_some(name)).collect();
    format!("{held}{}", hotkey.key)
}

/// GNOME's "Press <Control><Alt>q" as `ctrl+alt+q`. Other descriptions stay as they are.
fn readable(description: &str) -> String {
    let keys = description.find('<').map(|start| description[start..].replace('<', "").replace('>', "+"));
    keys.and_then(|keys| keys.parse::<Hotkey>().ok()).map_or(description.into(), |hotkey| hotkey.to_string())
}

/// The portal gives shortcuts only to an application that has a desktop entry, so without the package's, one is made.
fn install_desktop_entry() -> Option<String> {
    let name = format!("applications/{APP_ID}.desktop");
    let shared = variable("XDG_DATA_DIRS").unwrap_or_else(|| "/usr/local/share:/usr/share".into());
    if shared.split(':').any(|folder| PathBuf::from(folder).join(&name).exists()) {
        return None;
    }
    let command = [std::env::current_exe().ok()?.to_str()?, "daemon", "--greet"].map(String::from);
    let (path, text) = (dirs::data_dir()?.join(name), autostart::desktop_entry(&command));
    if std::fs::read_to_string(&path).is_ok_and(|old| old == autostart::renewed_entry(&old, &text)) {
        return None;
    }
    autostart::set_file(&path, Some(text), autostart::renewed_entry).ok()
}

/// KDE before 6.4 restores the shortcuts of an earlier session by itself, and opens its settings at every bind.
fn restored(bus: &Bus, session: &OwnedObjectPath, bindings: &[Binding]) -> Option<Listed> {
    if !variable("XDG_CURRENT_DESKTOP")?.contains("KDE") || bus.version("GlobalShortcuts")? > 1 {
        return None;
    }
    let options = Options::from([("handle_token", "list".into())]);
    let mut results = bus.request("GlobalShortcuts.ListShortcuts", &(session, options), bus::PROMPT).ok()?;
    let listed: Listed = bus::take(&mut results, "shortcuts")?;
    bindings.iter().all(|binding| listed.iter().any(|(id, _)| id == binding.name)).then_some(listed)
}

/// GNOME 48.0 reports a failure even when it has bound them all, so only the list counts.
fn bind(bus: &Bus, session: &OwnedObjectPath, bindings: &[Binding]) -> Result<Listed> {
    let describe = |binding: &Binding| {
        let description = ("description", format!("queensbot {}", binding.name).into());
        (binding.name, Options::from([description, ("preferred_trigger", trigger(binding.hotkey).into())]))
    };
    let shortcuts: Vec<_> = bindings.iter().map(describe).collect();
    let arguments = (session, shortcuts, "", Options::from([("handle_token", "bind".into())]));
    let (_, mut results) = bus.ask("GlobalShortcuts.BindShortcuts", &arguments, bus::DIALOG, || false)?;
    Ok(bus::take(&mut results, "shortcuts").unwrap_or_default())
}

pub fn bind_shortcuts(bindings: &[Binding]) -> Result<Hotkeys> {
    let no_hotkeys = |why: &str| DesktopError::NoHotkeys(why.into());
    // Without the entry the portal says what is missing. This connection alone is named: a named application that
    // has no window is never shown the dialog for screenshots.
    let bus = Bus::connect(DesktopError::NoHotkeys)?;
    install_desktop_entry();
    bus.register(APP_ID);
    let session = bus.create_session("GlobalShortcuts").map_err(|error| match error {
        DesktopError::Permission(_) => no_hotkeys("the portal refused a session"),
        error => error,
    })?;
    let mut listed = restored(&bus, &session, bindings).map_or_else(|| bind(&bus, &session, bindings), Ok)?;
    if listed.is_empty() {
        return Err(no_hotkeys("the shortcuts were refused or ignored; starting the daemon again asks again"));
    }
    let outcome = |&Binding { name, .. }: &Binding| {
        let found = listed.iter_mut().find(|(id, _)| id == name);
        let keys = found.map(|(_, known)| bus::take::<String>(known, "trigger_description").unwrap_or_default());
        let missing = || DesktopError::Hotkeys(format!("the desktop left out {name}; bind `queensbot trigger {name}`"));
        let keys = keys.ok_or_else(missing)?;
        Ok((name, if keys.is_empty() { "as set in the desktop's settings".into() } else { readable(&keys) }))
    };
    let (outcomes, bindings) = (bindings.iter().map(outcome).collect(), bindings.to_vec());
    Hotkeys::of(outcomes, |pressed| drop(std::thread::spawn(move || listen(&bus, &session, &bindings, &pressed))))
}

fn listen(bus: &Bus, session: &OwnedObjectPath, bindings: &[Binding], pressed: &OnHotkey) {
    for signal in bus.signals.iter().filter(|signal| signal.header().member().is_some_and(|name| name == "Activated")) {
        if let Ok((of, id, ..)) = signal.body().deserialize::<(OwnedObjectPath, String, u64, Results)>()
            && of == *session
        {
            bindings.iter().filter(|binding| binding.name == id).for_each(|binding| pressed(Ok(binding.name)));
        }
    }
    pressed(Err(DesktopError::NoDisplay("the session bus has gone".into())));
}
