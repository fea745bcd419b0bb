//! The overlay as a layered window. It belongs to the thread that shows it.

use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{HWND, POINT, SIZE};
use windows_sys::Win32::Graphics::Gdi::{
    AC_SRC_ALPHA, AC_SRC_OVER, BITMAPINFO, BITMAPINFOHEADER, BLENDFUNCTION, CreateCompatibleDC, CreateDIBSection,
    DIB_RGB_COLORS, DeleteDC, DeleteObject, SelectObject,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DestroyWindow, DispatchMessageW, MSG, PM_REMOVE, PeekMessageW, SW_SHOWNOACTIVATE, ShowWindow,
    ULW_ALPHA, UpdateLayeredWindow, WS_EX_LAYERED, WS_EX_NOACTIVATE, WS_EX_TOOLWINDOW, WS_EX_TOPMOST,
    WS_EX_TRANSPARENT, WS_POPUP,
};
use windows_sys::w;

use crate::desktop::error::Blame;
use crate::desktop::overlay::premultiplied;
use crate::desktop::{DesktopError, Overlay, Result, ScreenRect, Sheet};

const STYLE: u32 = WS_EX_LAYERED | WS_EX_TRANSPARENT | WS_EX_TOPMOST | WS_EX_NOACTIVATE | WS_EX_TOOLWINDOW;
const BLEND: BLENDFUNCTION = BLENDFUNCTION {
    BlendOp: AC_SRC_OVER as u8,
    BlendFlags: 0,
    SourceConstantAlpha: 255,
    AlphaFormat: AC_SRC_ALPHA as u8,
};

#[derive(Default)]
pub struct LayeredOverlay(Option<HWND>);

fn paint(window: HWND, sheet: &Sheet) -> std::io::Result<()> {
    let (bytes, size) =
        (premultiplied(&sheet.image), SIZE { cx: sheet.image.width() as i32, cy: sheet.image.height() as i32 });
    // A negative height puts the first row on top.
    let header = BITMAPINFOHEADER {
        biSize: size_of::<BITMAPINFOHEADER>() as u32,
        biWidth: size.cx,
        biHeight: -size.cy,
        biPlanes: 1,
        biBitCount: 32,
        ..Default::default()
    };
    let (format, mut pixels) = (BITMAPINFO { bmiHeader: header, ..Default::default() }, null_mut());
    let (place, corner) = (POINT { x: sheet.area.x, y: sheet.area.y }, POINT::default());
    // SAFETY: the bitmap has room for exactly these bytes, and it and its context are freed after their last use.
    unsafe {
        let bitmap = CreateDIBSection(null_mut(), &format, DIB_RGB_COLORS, &mut pixels, null_mut(), 0);
        if bitmap.is_null() {
            return Err(std::io::Error::last_os_error());
        }
        std::ptr::copy_nonoverlapping(bytes.as_ptr(), pixels.cast(), bytes.len());
        let context = CreateCompatibleDC(null_mut());
        SelectObject(context, bitmap);
        let painted = UpdateLayeredWindow(window, null_mut(), &place, &size, context, &corner, 0, &BLEND, ULW_ALPHA);
        let outcome = if painted == 0 { Err(std::io::Error::last_os_error()) } else { Ok(()) };
        DeleteDC(context);
        DeleteObject(bitmap);
        outcome
    }
}

impl Overlay for LayeredOverlay {
    fn show(&mut self, sheet: &Sheet) -> Result<()> {
        // The old window goes last, so that there is no frame with neither.
        let _old = Self(self.0.take());
        let (ScreenRect { x, y, width, height }, class, none) = (sheet.area, w!("STATIC"), null_mut());
        // SAFETY: both names are static strings. A window that could not be made is null, which the later calls refuse.
        unsafe {
            let window =
                CreateWindowExW(STYLE, class, w!("queensbot"), WS_POPUP, x, y, width, height, none, none, none, null());
            self.0 = Some(window);
            paint(window, sheet).blame(DesktopError::Overlay)?;
            ShowWindow(window, SW_SHOWNOACTIVATE);
        }
        self.attend();
        Ok(())
    }

    fn hide(&mut self) {
        // SAFETY: the window is this thread's, and is destroyed once.
        self.0.take().into_iter().for_each(|window| _ = unsafe { DestroyWindow(window) });
    }

    fn attend(&mut self) {
        let mut message = MSG::default();
        // SAFETY: `message` is a live MSG, which the first call fills and the second reads.
        unsafe {
            while PeekMessageW(&mut message, null_mut(), 0, 0, PM_REMOVE) != 0 {
                DispatchMessageW(&message);
            }
        }
    }
}

impl Drop for LayeredOverlay {
    fn drop(&mut self) {
        self.hide();
    }
}
