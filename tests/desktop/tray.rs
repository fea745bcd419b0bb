//! The tray icon in sway's bar, which is a real StatusNotifier host. That bar opens no menus, so the bus is asked.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;

use queensbot::unstable::render::colours::OUT;
use queensbot::unstable::render::pen::INK;
use zbus::blocking::{Connection, Proxy, connection};
use zbus::zvariant::{OwnedValue, Value};

use crate::rig::{Daemon, Session, eventually, until};

const WORKING: [u8; 3] = [0xFF, 0xC8, 0x00];

struct Menu(Proxy<'static>);

impl Menu {
    fn of(bus: &Connection) -> Self {
        let watcher = "org.kde.StatusNotifierWatcher";
        let items: Vec<String> = Proxy::new(bus, watcher, "/StatusNotifierWatcher", watcher)
            .and_then(|watcher| watcher.get_property("RegisteredStatusNotifierItems"))
            .unwrap();
        let owner = items[0].split('/').next().unwrap().to_owned();
        Self(Proxy::new(bus, owner, "/MenuBar", "com.canonical.dbusmenu").unwrap())
    }

    /// The id of the usable item whose label has these words.
    fn item(&self, words: &str) -> Option<i32> {
        type Item = (i32, HashMap<String, OwnedValue>, Vec<OwnedValue>);
        let (_, (_, _, children)): (u32, Item) = self.0.call("GetLayout", &(0, -1, Vec::<String>::new())).unwrap();
        let is_it = |known: &HashMap<String, OwnedValue>| {
            known.get("label").is_some_and(|label| label.to_string().contains(words))
                && known.get("enabled").is_none_or(|enabled| **enabled == Value::Bool(true))
        };
        children.into_iter().map(|child| Item::try_from(child).unwrap()).find(|item| is_it(&item.1)).map(|item| item.0)
    }

    fn choose(&self, words: &str) {
        let id = eventually(&format!("the menu offers {words:?}"), || self.item(words));
        self.0.call_noreply("Event", &(id, "clicked", Value::from(0), 0u32)).unwrap();
    }
}

#[test]
fn the_icon_shows_each_state_and_each_item_works() {
    let mut session = Session::sway("bar {\n height 40\n tray_output *\n}");
    let opener = session.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" >>\"$HOME/opened\"\n");
    fs::set_permissions(opener, fs::Permissions::from_mode(0o755)).unwrap();
    session.set("PATH", format!("{}:{}", session.path("bin").display(), std::env::var("PATH").unwrap()));
    let opened = |words: &str| {
        eventually(&format!("{words} is opened"), || {
            fs::read_to_string(session.path("opened")).ok()?.lines().find(|line| line.contains(words)).map(String::from)
        })
    };
    let mut daemon = Daemon::start(&session, "--quiet --wait 4 --pictures pictures");
    until("the icon is idle", || session.shows(INK));
    let bus = connection::Builder::address(&*format!("unix:path={}", session.path("bus").display())).unwrap();
    let menu = Menu::of(&bus.build().unwrap());
    assert_eq!(menu.item("Why did it fail?"), None);

    menu.choose("Show the answer");
    until("the icon is working", || session.shows(WORKING));
    assert!(daemon.next("show: ").contains("board was found"));
    until("the icon has failed", || session.shows(OUT));
    assert!(!session.path("pictures").exists());
    menu.choose("Why did it fail?");
    assert!(fs::read_dir(opened("-why")).unwrap().count() > 0);

    menu.choose("settings file");
    assert!(fs::read_to_string(opened("settings.toml")).unwrap().contains("version = 1"));
    menu.choose("practice page");
    assert!(
        std::net::TcpStream::connect(opened("http://").trim_start_matches("http://").trim_end_matches('/')).is_ok()
    );
    menu.choose("Start at login");
    until("it starts at login", || session.bot("autostart status").status == Some(0));
    menu.choose("Quit");
    assert_eq!(daemon.process.exit_status(), Some(0));
}
