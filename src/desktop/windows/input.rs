//! The pointer and keys on Windows.

use enigo::{Direction, Enigo, Key, Keyboard, Mouse};
use windows_sys::Win32::Foundation::POINT;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetAsyncKeyState, GetKeyboardLayout, VK_0, VK_CONTROL, VK_ESCAPE, VK_F1, VK_F24, VK_LBUTTON, VK_LWIN, VK_MBUTTON,
    VK_MENU, VK_RBUTTON, VK_RWIN, VK_SHIFT, VK_SPACE, VK_Z, VkKeyScanExW,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GA_ROOT, GetAncestor, GetCursorPos, GetForegroundWindow, GetSystemMetrics, GetWindowThreadProcessId, SM_SWAPBUTTON,
    SetCursorPos, WindowFromPoint,
};

use crate::desktop::error::Blame;
use crate::desktop::{Button, Controls, DesktopError, Input, NamedKey, Result, ScreenPoint, WindowId, synthetic};

pub struct WindowsInput(Enigo);

/// Negative while the key is down; odd if it was pressed since the previous call.
fn key_state(key: u16) -> i16 {
    // SAFETY: the call takes a plain integer.
    unsafe { GetAsyncKeyState(key.into()) }
}

fn buttons_are_swapped() -> bool {
    // SAFETY: the call takes a constant.
    unsafe { GetSystemMetrics(SM_SWAPBUTTON) != 0 }
}

/// The physical buttons that act as the left one and as the right one.
fn buttons() -> [u16; 2] {
    if buttons_are_swapped() { [VK_RBUTTON, VK_LBUTTON] } else { [VK_LBUTTON, VK_RBUTTON] }
}

/// Input methods leave some other keys down for good, so only those of a hotkey and the other buttons count.
fn anything_held() -> bool {
    let named = [buttons()[1], VK_MBUTTON, VK_SHIFT, VK_CONTROL, VK_MENU, VK_LWIN, VK_RWIN, VK_SPACE];
    named.into_iter().chain(VK_0..=VK_Z).chain(VK_F1..=VK_F24).any(|key| key_state(key) < 0)
}

/// The virtual key, and whether it needs Shift, in the layout of the window that has the focus.
fn stroke(character: char) -> Option<(u8, bool)> {
    // SAFETY: the calls take handles that Windows checks, and the process id may be null.
    let found = unsafe {
        let thread = GetWindowThreadProcessId(GetForegroundWindow(), std::ptr::null_mut());
        VkKeyScanExW(character as u16, GetKeyboardLayout(thread))
    };
    let [key, modifiers] = found.to_le_bytes();
    (modifiers <= 1).then_some((key, modifiers == 1))
}

pub fn pointer() -> Option<ScreenPoint> {
    let mut point = POINT { x: 0, y: 0 };
    // SAFETY: `point` is a live value for the call to fill.
    (unsafe { GetCursorPos(&mut point) } != 0).then(|| ScreenPoint::new(point.x, point.y))
}

impl WindowsInput {
    pub fn connect() -> Result<Self> {
        // Forget an Escape from before this run.
        key_state(VK_ESCAPE);
        synthetic::connect().map(Self)
    }
}

impl Input for WindowsInput {
    fn move_to(&mut self, point: ScreenPoint) -> Result<()> {
        // enigo scales positions to the primary monitor, and so misses on the others.
        // Across monitors that are not in line, one call can stop at an edge on the way, and the second arrives.
        // SAFETY: the calls take plain integers.
        let moved = unsafe { SetCursorPos(point.x, point.y) & SetCursorPos(point.x, point.y) };
        if moved == 0 { Err(std::io::Error::last_os_error()).blame(DesktopError::Input) } else { Ok(()) }
    }

    fn click(&mut self, button: Button) -> Result<()> {
        synthetic::click(&mut self.0, button, buttons_are_swapped())
    }

    fn hold_button(&mut self, down: bool) -> Result<()> {
        synthetic::hold_button(&mut self.0, down, buttons_are_swapped())
    }

    fn type_key(&mut self, character: char) -> Result<()> {
        let typed = match stroke(character) {
            Some((key, false)) => self.0.key(Key::Other(key.into()), Direction::Click),
            Some((key, true)) => {
                let shifted = self.0.key(Key::Shift, Direction::Press);
                let typed = shifted.and_then(|()| self.0.key(Key::Other(key.into()), Direction::Click));
                typed.and(self.0.key(Key::Shift, Direction::Release))
            }
            None => self.0.text(&character.to_string()),
        };
        typed.blame(DesktopError::Input)
    }

    fn tap_key(&mut self, key: NamedKey) -> Result<()> {
        synthetic::tap_key(&mut self.0, key)
    }

    fn controls(&mut self) -> Result<Option<Controls>> {
        let (x, y) = self.0.location().blame(DesktopError::Input)?;
        let (left_button, escape) = (key_state(buttons()[0]) < 0, key_state(VK_ESCAPE) != 0);
        Ok(Some(Controls { pointer: ScreenPoint::new(x, y), held: anything_held(), left_button, escape }))
    }

    fn window_at(&mut self, point: ScreenPoint) -> Result<Option<WindowId>> {
        // SAFETY: the calls take a plain value, and a handle that Windows checks.
        let window = unsafe { GetAncestor(WindowFromPoint(POINT { x: point.x, y: point.y }), GA_ROOT) };
        Ok((!window.is_null()).then(|| WindowId(window.addr() as u64)))
    }

    fn has_keyboard(&mut self, window: WindowId) -> Result<Option<bool>> {
        // SAFETY: the call takes nothing. It gives null while a secure prompt is up.
        let foreground = unsafe { GetForegroundWindow() };
        Ok(Some(foreground.addr() as u64 == window.0))
    }
}
