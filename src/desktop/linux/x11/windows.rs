//! Which window a click or a key would reach on X11.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConnectionExt as _, CreateWindowAux, GrabMode, GrabStatus, InputFocus, Window, WindowClass,
};

use super::{Display, Reply};
use crate::desktop::ScreenPoint;

/// The child of the root that takes clicks at `point`, or else the root.
pub fn top_level_at(display: &Display, point: ScreenPoint) -> Reply<Window> {
    let (root, x, y) = (display.root, point.x as i16, point.y as i16);
    let child = display.connection.translate_coordinates(root, root, x, y)?.reply()?.child;
    Ok(if child == x11rb::NONE { root } else { child })
}

pub fn has_keyboard(display: &Display, top_level: Window) -> Reply<bool> {
    Ok(!is_keyboard_grabbed(display)? && focused_top_level(display)? == top_level)
}

fn focused_top_level(display: &Display) -> Reply<Window> {
    let mut window = display.connection.get_input_focus()?.reply()?.focus;
    // With the focus on the root, keys go to whatever is under the pointer.
    if window == u32::from(InputFocus::POINTER_ROOT) || window == display.root {
        return Ok(display.connection.query_pointer(display.root)?.reply()?.child);
    }
    while window != x11rb::NONE {
        let parent = display.connection.query_tree(window)?.reply()?.parent;
        if parent == display.root {
            break;
        }
        window = parent;
    }
    Ok(window)
}

/// X11 tells of another client's grab only by refusing ours. A grab for a window that is not shown always fails, so it
/// disturbs nobody, and the server names another client's grab as the cause if there is one.
fn is_keyboard_grabbed(display: &Display) -> Reply<bool> {
    let (connection, hidden) = (&display.connection, display.connection.generate_id()?);
    connection.create_window(
        0,
        hidden,
        display.root,
        0,
        0,
        1,
        1,
        0,
        WindowClass::INPUT_ONLY,
        0,
        &CreateWindowAux::new(),
    )?;
    let grab = connection.grab_keyboard(false, hidden, x11rb::CURRENT_TIME, GrabMode::ASYNC, GrabMode::ASYNC)?;
    connection.destroy_window(hidden)?;
    Ok(grab.reply()?.status == GrabStatus::ALREADY_GRABBED)
}
