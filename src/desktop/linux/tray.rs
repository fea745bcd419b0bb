//! The tray icon, as a StatusNotifierItem on the session bus.

use std::time::Duration;

use ksni::blocking::{Handle, TrayMethods};
use ksni::menu::{CheckmarkItem, StandardItem};

use super::session_bus::SessionBus;
use crate::desktop::error::Blame;
use crate::desktop::{APP_ID, Chosen, DesktopError, MenuItem, Result, TrayView};

const TIMEOUT: Duration = Duration::from_secs(2);

pub struct Tray(Handle<Item>);

struct Item {
    view: TrayView,
    chosen: Chosen,
}

/// Whether anything would show the icon.
pub fn check_tray() -> Result<()> {
    let bus = SessionBus::connect(TIMEOUT).map_err(DesktopError::Tray)?;
    let none = "no panel shows such icons. On GNOME, switch on the AppIndicator extension; the daemon works without it";
    bus.has("org.kde.StatusNotifierWatcher").then_some(()).ok_or_else(|| DesktopError::Tray(none.into()))
}

impl Tray {
    /// At login the panel may come after the daemon, so the icon waits for one.
    pub fn open(view: &TrayView, chosen: Chosen) -> Result<Self> {
        Item { view: view.clone(), chosen }.assume_sni_available(true).spawn().map(Self).blame(DesktopError::Tray)
    }

    pub fn show(&self, view: &TrayView) -> Result<()> {
        self.0.update(|item| item.view = view.clone()).ok_or_else(|| DesktopError::Tray("the bus has gone".into()))
    }
}

fn entry(MenuItem { id, label, checked }: &MenuItem) -> ksni::MenuItem<Item> {
    // A single underscore would mark the item's key.
    let (id, label, enabled) = (id.unwrap_or_default(), label.replace('_', "__"), id.is_some());
    let activate = Box::new(move |item: &mut Item| (item.chosen)(id));
    match *checked {
        Some(checked) => CheckmarkItem { label, enabled, checked, activate, ..Default::default() }.into(),
        None => StandardItem { label, enabled, activate, ..Default::default() }.into(),
    }
}

impl ksni::Tray for Item {
    const MENU_ON_ACTIVATE: bool = true;

    fn id(&self) -> String {
        APP_ID.into()
    }

    fn title(&self) -> String {
        self.view.tooltip.clone()
    }

    fn tool_tip(&self) -> ksni::ToolTip {
        ksni::ToolTip { title: self.title(), ..Default::default() }
    }

    fn icon_pixmap(&self) -> Vec<ksni::Icon> {
        let icon = &self.view.icon;
        let data =
            icon.pixels().flat_map(|&image::Rgba([red, green, blue, alpha])| [alpha, red, green, blue]).collect();
        vec![ksni::Icon { width: icon.width() as i32, height: icon.height() as i32, data }]
    }

    fn menu(&self) -> Vec<ksni::MenuItem<Self>> {
        let groups = self.view.menu.iter();
        groups
            .flat_map(|group| [ksni::MenuItem::Separator].into_iter().chain(group.iter().map(entry)))
            .skip(1)
            .collect()
    }
}
