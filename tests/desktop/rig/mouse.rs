//! A player's own mouse, on X11 or sway.

use std::os::unix::net::UnixStream;
use std::time::Duration;

use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_pointer::ButtonState;
use wayland_client::protocol::wl_registry::{Event, WlRegistry};
use wayland_client::{Connection, Dispatch, QueueHandle, delegate_noop};
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::zwlr_virtual_pointer_v1::ZwlrVirtualPointerV1;

use super::Session;

const LEFT_BUTTON: u32 = 0x110;

pub struct Mouse<'a> {
    session: &'a Session,
    wayland: Option<(Connection, ZwlrVirtualPointerV1)>,
}

struct Deaf;

impl Dispatch<WlRegistry, GlobalListContents> for Deaf {
    fn event(_: &mut Self, _: &WlRegistry, _: Event, _: &GlobalListContents, _: &Connection, _: &QueueHandle<Self>) {}
}

delegate_noop!(Deaf: ZwlrVirtualPointerManagerV1);
delegate_noop!(Deaf: ZwlrVirtualPointerV1);

impl<'a> Mouse<'a> {
    pub fn plug_in(session: &'a Session) -> Self {
        let wayland = session.display().is_none().then(|| {
            let connection = Connection::from_socket(UnixStream::connect(session.path("wayland-1")).unwrap()).unwrap();
            let (globals, queue) = registry_queue_init::<Deaf>(&connection).unwrap();
            let manager: ZwlrVirtualPointerManagerV1 = globals.bind(&queue.handle(), 1..=1, ()).unwrap();
            (connection, manager.create_virtual_pointer(None, &queue.handle(), ()))
        });
        let mouse = Self { session, wayland };
        mouse.move_to((30, 500));
        mouse
    }

    /// In the pixels of a screenshot.
    pub fn move_to(&self, (x, y): (u32, u32)) {
        let Some((connection, pointer)) = &self.wayland else {
            return drop(self.session.run(&format!("xdotool mousemove {x} {y} sleep 0.2")));
        };
        let (width, height) = self.session.screenshot().dimensions();
        pointer.motion_absolute(0, x, y, width, height);
        pointer.frame();
        connection.roundtrip().unwrap();
        std::thread::sleep(Duration::from_millis(200));
    }

    /// Clicks there, and leaves the board again.
    pub fn click(&self, place: (u32, u32)) {
        self.move_to(place);
        match &self.wayland {
            None => drop(self.session.run("xdotool click 1 sleep 0.2")),
            Some((_, pointer)) => [ButtonState::Pressed, ButtonState::Released].into_iter().for_each(|state| {
                pointer.button(0, LEFT_BUTTON, state);
                pointer.frame();
            }),
        }
        self.move_to((30, 500));
    }
}
