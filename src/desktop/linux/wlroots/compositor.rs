//! A Wayland connection: its globals, its outputs, and the events that capture waits for.

use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use wayland_client::globals::{GlobalList, GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_output::{self, Transform, WlOutput};
use wayland_client::protocol::{wl_buffer, wl_registry, wl_seat, wl_shm, wl_shm_pool};
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, QueueHandle, WEnum, delegate_noop};
use wayland_protocols::xdg::xdg_output::zv1::client::zxdg_output_manager_v1::ZxdgOutputManagerV1;
use wayland_protocols::xdg::xdg_output::zv1::client::zxdg_output_v1::{self, ZxdgOutputV1};
use wayland_protocols_misc::zwp_virtual_keyboard_v1::client::{
    zwp_virtual_keyboard_manager_v1, zwp_virtual_keyboard_v1,
};
use wayland_protocols_wlr::screencopy::v1::client::zwlr_screencopy_frame_v1::{self, ZwlrScreencopyFrameV1};
use wayland_protocols_wlr::screencopy::v1::client::zwlr_screencopy_manager_v1::ZwlrScreencopyManagerV1;
use wayland_protocols_wlr::virtual_pointer::v1::client::{zwlr_virtual_pointer_manager_v1, zwlr_virtual_pointer_v1};

use crate::desktop::error::Blame;
use crate::desktop::{DesktopError, Result, ScreenRect};

/// A monitor that is asleep never sends its next frame.
const FRAME_TIMEOUT: Duration = Duration::from_secs(3);

pub struct Output {
    pub handle: WlOutput,
    /// In the layout's logical units.
    pub area: ScreenRect,
    pub transform: Transform,
}

/// What has been received from the compositor.
#[derive(Default)]
pub struct Events {
    pub outputs: Vec<Output>,
    pub frame: Vec<zwlr_screencopy_frame_v1::Event>,
    /// A layer surface has been given its size.
    pub configured: bool,
}

pub struct Compositor {
    globals: GlobalList,
    queue: EventQueue<Events>,
    layout: Option<ZxdgOutputManagerV1>,
    pub heard: Events,
}

impl Compositor {
    pub fn connect() -> Result<Self> {
        let connection = Connection::connect_to_env().blame(DesktopError::NoDisplay)?;
        let (globals, queue) = registry_queue_init(&connection).blame(DesktopError::NoDisplay)?;
        let layout = globals.bind(&queue.handle(), 1..=2, ()).ok();
        Ok(Self { globals, queue, layout, heard: Events::default() })
    }

    pub fn offers(&self, interface: &str) -> bool {
        self.globals.contents().with_list(|list| list.iter().any(|global| global.interface == interface))
    }

    pub fn handle(&self) -> QueueHandle<Events> {
        self.queue.handle()
    }

    pub fn bind<I: Proxy + 'static>(&self, kind: fn(String) -> DesktopError) -> Result<I>
    where
        Events: Dispatch<I, ()>,
    {
        let missing = |_| kind(format!("the compositor does not offer {}", I::interface().name));
        self.globals.bind(&self.handle(), 1..=1, ()).map_err(missing)
    }

    /// Returns once the compositor has dealt with everything sent so far.
    pub fn sync(&mut self) -> Result<()> {
        self.queue.roundtrip(&mut self.heard).map(drop).blame(DesktopError::NoDisplay)
    }

    /// Learns the outputs afresh, since they come, go and move.
    pub fn survey(&mut self) -> Result<()> {
        self.sync()?;
        let layout = self.layout.clone().ok_or_else(|| DesktopError::NoDisplay("no xdg-output protocol".into()))?;
        self.heard.outputs.drain(..).filter(|old| old.handle.version() >= 3).for_each(|old| old.handle.release());
        let (globals, queue) = (self.globals.contents().clone_list(), self.handle());
        let mut questions = Vec::new();
        for (index, global) in globals.iter().filter(|global| global.interface == "wl_output").enumerate() {
            let handle: WlOutput = self.globals.registry().bind(global.name, global.version.min(3), &queue, index);
            questions.push(layout.get_xdg_output(&handle, &queue, index));
            self.heard.outputs.push(Output { handle, area: ScreenRect::default(), transform: Transform::Normal });
        }
        self.sync()?;
        questions.iter().for_each(ZxdgOutputV1::destroy);
        if self.heard.outputs.is_empty() { Err(DesktopError::Capture("no monitor is on".into())) } else { Ok(()) }
    }

    /// The rectangle around the outputs of the latest survey.
    pub fn layout(&self) -> Option<ScreenRect> {
        self.heard.outputs.iter().map(|output| output.area).reduce(ScreenRect::union)
    }

    pub fn next_frame_event(&mut self) -> Result<zwlr_screencopy_frame_v1::Event> {
        self.await_events(|heard| (!heard.frame.is_empty()).then(|| heard.frame.remove(0)))
    }

    /// For a surface that has just been committed. What was heard before was about an earlier one.
    pub fn await_configure(&mut self) -> Result<()> {
        self.heard.configured = false;
        self.await_events(|heard| std::mem::take(&mut heard.configured).then_some(()))
    }

    fn await_events<T>(&mut self, take: impl Fn(&mut Events) -> Option<T>) -> Result<T> {
        let deadline = Instant::now() + FRAME_TIMEOUT;
        loop {
            self.queue.dispatch_pending(&mut self.heard).blame(DesktopError::NoDisplay)?;
            if let Some(awaited) = take(&mut self.heard) {
                return Ok(awaited);
            }
            self.queue.flush().blame(DesktopError::NoDisplay)?;
            let Some(reading) = self.queue.prepare_read() else { continue };
            let left = Timespec::try_from(deadline.saturating_duration_since(Instant::now())).ok();
            let socket = reading.connection_fd();
            match rustix::event::poll(&mut [PollFd::new(&socket, PollFlags::IN)], left.as_ref()) {
                Ok(0) => {
                    return Err(DesktopError::Capture("the compositor does not answer; is the monitor on?".into()));
                }
                Ok(_) => drop(reading.read().blame(DesktopError::NoDisplay)?),
                Err(rustix::io::Errno::INTR) => {}
                Err(error) => return Err(DesktopError::Capture(error.to_string())),
            }
        }
    }
}

impl Dispatch<WlOutput, usize> for Events {
    fn event(
        heard: &mut Self,
        _: &WlOutput,
        event: wl_output::Event,
        at: &usize,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let (wl_output::Event::Geometry { transform: WEnum::Value(transform), .. }, Some(output)) =
            (event, heard.outputs.get_mut(*at))
        {
            output.transform = transform;
        }
    }
}

impl Dispatch<ZxdgOutputV1, usize> for Events {
    fn event(
        heard: &mut Self,
        _: &ZxdgOutputV1,
        event: zxdg_output_v1::Event,
        at: &usize,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        let Some(Output { area, .. }) = heard.outputs.get_mut(*at) else { return };
        match event {
            zxdg_output_v1::Event::LogicalPosition { x, y } => (area.x, area.y) = (x, y),
            zxdg_output_v1::Event::LogicalSize { width, height } => (area.width, area.height) = (width, height),
            _ => {}
        }
    }
}

impl Dispatch<ZwlrScreencopyFrameV1, ()> for Events {
    fn event(
        heard: &mut Self,
        _: &ZwlrScreencopyFrameV1,
        event: zwlr_screencopy_frame_v1::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        heard.frame.push(event);
    }
}

impl Dispatch<wl_registry::WlRegistry, GlobalListContents> for Events {
    /// The list of globals keeps itself up to date.
    fn event(
        _: &mut Self,
        _: &wl_registry::WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(Events: ignore wl_shm::WlShm);
delegate_noop!(Events: ignore wl_buffer::WlBuffer);
delegate_noop!(Events: ignore wl_seat::WlSeat);
delegate_noop!(Events: wl_shm_pool::WlShmPool);
delegate_noop!(Events: ZxdgOutputManagerV1);
delegate_noop!(Events: ZwlrScreencopyManagerV1);
delegate_noop!(Events: zwlr_virtual_pointer_manager_v1::ZwlrVirtualPointerManagerV1);
delegate_noop!(Events: zwlr_virtual_pointer_v1::ZwlrVirtualPointerV1);
delegate_noop!(Events: zwp_virtual_keyboard_manager_v1::ZwpVirtualKeyboardManagerV1);
delegate_noop!(Events: zwp_virtual_keyboard_v1::ZwpVirtualKeyboardV1);
