//! Clicks and key strokes through enigo, as X11 and Windows share them.

use enigo::{Direction, Enigo, Key, Keyboard, Mouse, Settings};

use super::error::Blame;
use super::{Button, DesktopError, NamedKey, Result};

/// Dropping the result releases any key that an error or a panic left down.
pub fn connect() -> Result<Enigo> {
    // Play waits until it sees each event take effect, which is both faster and safer than a fixed delay.
    let settings = Settings { linux_delay: 0, release_keys_when_dropped: true, ..Settings::default() };
    Enigo::new(&settings).blame(DesktopError::Input)
}

/// Sent buttons are physical ones, so on a mouse whose buttons are `swapped` for the left hand the other is sent.
fn physical(button: Button, swapped: bool) -> enigo::Button {
    if (button == Button::Left) != swapped { enigo::Button::Left } else { enigo::Button::Right }
}

pub fn tap_key(enigo: &mut Enigo, key: NamedKey) -> Result<()> {
    let key = [Key::Escape, Key::LeftArrow, Key::UpArrow, Key::RightArrow, Key::DownArrow, Key::Return][key as usize];
    enigo.key(key, Direction::Click).blame(DesktopError::Input)
}

pub fn hold_button(enigo: &mut Enigo, down: bool, swapped: bool) -> Result<()> {
    let direction = if down { Direction::Press } else { Direction::Release };
    enigo.button(physical(Button::Left, swapped), direction).blame(DesktopError::Input)
}

pub fn click(enigo: &mut Enigo, button: Button, swapped: bool) -> Result<()> {
    let button = physical(button, swapped);
    let clicked = enigo.button(button, Direction::Click);
    if clicked.is_err() {
        // The press may have gone out alone, and enigo does not track buttons. The first error is the one to report.
        let _ = enigo.button(button, Direction::Release);
    }
    clicked.blame(DesktopError::Input)
}
