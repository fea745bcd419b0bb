//! The tray on Windows and macOS, through tray-icon. It belongs to the thread of the event loop.

use tray_icon::menu::{self, CheckMenuItem, Menu, MenuEvent, PredefinedMenuItem};
use tray_icon::{Icon, TrayIcon, TrayIconBuilder};

use super::error::Blame;
use super::{Chosen, DesktopError, MenuItem, Result, TrayView};

pub struct Tray(TrayIcon);

pub fn check_tray() -> Result<()> {
    Ok(())
}

fn menu_of(groups: &[Vec<MenuItem>]) -> menu::Result<Menu> {
    let all = Menu::new();
    for (nth, group) in groups.iter().enumerate() {
        if nth > 0 {
            all.append(&PredefinedMenuItem::separator())?;
        }
        for MenuItem { id, label, checked } in group {
            // A single ampersand would mark the item's key.
            let (name, label) = (id.unwrap_or_default(), label.replace('&', "&&"));
            match *checked {
                Some(checked) => all.append(&CheckMenuItem::with_id(name, label, id.is_some(), checked, None))?,
                None => all.append(&menu::MenuItem::with_id(name, label, id.is_some(), None))?,
            }
        }
    }
    Ok(all)
}

fn icon_of(TrayView { icon, .. }: &TrayView) -> Result<Icon> {
    Icon::from_rgba(icon.to_vec(), icon.width(), icon.height()).blame(DesktopError::Tray)
}

impl Tray {
    pub fn open(view: &TrayView, chosen: Chosen) -> Result<Self> {
        MenuEvent::set_event_handler(Some(std::sync::Arc::new(move |event: MenuEvent| chosen(event.id.as_ref()))));
        // At login the taskbar may not be there yet. What the builder is given waits for it, and a later change fails.
        let menu = Box::new(menu_of(&view.menu).blame(DesktopError::Tray)?);
        let builder = TrayIconBuilder::new().with_icon(icon_of(view)?).with_menu(menu).with_tooltip(&view.tooltip);
        builder.build().map(Self).blame(DesktopError::Tray)
    }

    pub fn show(&self, view: &TrayView) -> Result<()> {
        let (icon, TrayView { tooltip, menu, .. }) = (icon_of(view)?, view);
        self.0.set_menu(Some(Box::new(menu_of(menu).blame(DesktopError::Tray)?)));
        self.0.set_icon(Some(icon)).and_then(|()| self.0.set_tooltip(Some(tooltip))).blame(DesktopError::Tray)
    }
}
