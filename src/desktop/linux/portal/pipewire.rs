//! The video streams of the shared monitors. PipeWire is loaded when it is needed, so the program starts without it.
//!
//! Each stream holds on to its newest frame, and pixels are copied only when they are asked for.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::os::fd::{IntoRawFd, OwnedFd};
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use libloading::Library;

use super::super::frame::{Frame, Orientation};
use super::pod::{self, Video};
use crate::desktop::{DesktopError, Result, Screen};
use crate::pixels::{ImageRect, Picture};

/// Names the shared library, for an installation that is not found.
const OVERRIDE: &str = "QUEENSBOT_PIPEWIRE";
/// A compositor sends a frame as soon as a stream starts or changes its size.
const FRAME_TIMEOUT: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(2);

const PROPERTIES: &CStr = c"media.type=Video media.category=Capture media.role=Screen";
const INPUT: c_int = 0;
const STREAMING: c_int = 3;
/// Connect to the node, map its buffers, and never fall back on another node, such as a camera.
const FLAGS: c_int = 1 | 1 << 2 | 1 << 7;
const CORRUPTED: i32 = 1;

type Handle = *mut c_void;

macro_rules! api {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        pub struct Api {
            $($name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
            _library: Library,
        }

        impl Api {
            fn load(name: &std::ffi::OsStr) -> Option<Self> {
                // SAFETY: the signatures are those of `pipewire.h`, and the library is kept beside the pointers.
                unsafe {
                    let library = Library::new(name).ok()?;
                    Some(Self { $($name: *library.get(stringify!($name)).ok()?,)* _library: library })
                }
            }
        }
    };
}

api! {
    pw_init(Handle, Handle);
    pw_thread_loop_new(*const c_char, Handle) -> Handle;
    pw_thread_loop_get_loop(Handle) -> Handle;
    pw_thread_loop_start(Handle) -> c_int;
    pw_thread_loop_stop(Handle);
    pw_thread_loop_lock(Handle);
    pw_thread_loop_unlock(Handle);
    pw_thread_loop_destroy(Handle);
    pw_context_new(Handle, Handle, usize) -> Handle;
    pw_context_connect_fd(Handle, c_int, Handle, usize) -> Handle;
    pw_context_destroy(Handle);
    pw_properties_new_string(*const c_char) -> Handle;
    pw_stream_new(Handle, *const c_char, Handle) -> Handle;
    pw_stream_add_listener(Handle, *mut [usize; 6], *const Events, *mut Stream);
    pw_stream_connect(Handle, c_int, u32, c_int, *const *const u64, u32) -> c_int;
    pw_stream_dequeue_buffer(Handle) -> *mut Buffer;
    pw_stream_queue_buffer(Handle, *mut Buffer) -> c_int;
    pw_stream_destroy(Handle);
}

/// `pw_stream_events`, version 0.
#[repr(C)]
struct Events {
    version: u32,
    destroy: usize,
    state_changed: unsafe extern "C" fn(*mut Stream, c_int, c_int, *const c_char),
    control_info: usize,
    io_changed: usize,
    param_changed: unsafe extern "C" fn(*mut Stream, u32, *const u32),
    add_buffer: usize,
    remove_buffer: unsafe extern "C" fn(*mut Stream, *mut Buffer),
    process: unsafe extern "C" fn(*mut Stream),
    drained: usize,
}

/// The start of `pw_buffer`.
#[repr(C)]
struct Buffer(*const Planes);

/// `spa_buffer`.
#[repr(C)]
struct Planes {
    metas: u32,
    count: u32,
    meta: *const c_void,
    first: *const Plane,
}

/// `spa_data`.
#[repr(C)]
struct Plane {
    kind: u32,
    flags: u32,
    fd: i64,
    map_offset: u32,
    length: u32,
    bytes: *const u8,
    chunk: *const Chunk,
}

/// `spa_chunk`.
#[repr(C)]
struct Chunk {
    offset: u32,
    length: u32,
    stride: i32,
    flags: i32,
}

/// It is touched only by the loop's thread, or under the loop's lock.
struct Stream {
    api: &'static Api,
    handle: Handle,
    hook: [usize; 6],
    video: Option<Video>,
    /// The newest frame, or null.
    held: *mut Buffer,
}

static EVENTS: Events = Events {
    version: 0,
    destroy: 0,
    state_changed,
    control_info: 0,
    io_changed: 0,
    param_changed,
    add_buffer: 0,
    remove_buffer,
    process,
    drained: 0,
};

/// The pixels of a buffer and their stride, if it has any.
///
/// # Safety
/// The buffer is null, or is dequeued and stays so while the pixels are used.
unsafe fn pixels<'a>(buffer: *mut Buffer) -> Option<(&'a [u8], usize)> {
    // SAFETY: PipeWire keeps a dequeued buffer's planes mapped for their whole `length`.
    unsafe {
        let plane = buffer.as_ref()?.0.as_ref().filter(|planes| planes.count > 0)?.first.as_ref()?;
        let chunk = plane.chunk.as_ref().filter(|chunk| chunk.length > 0 && chunk.flags & CORRUPTED == 0)?;
        let bytes = std::slice::from_raw_parts(plane.bytes.as_ref()?, plane.length as usize);
        Some((bytes.get(chunk.offset as usize..)?, chunk.stride.try_into().ok()?))
    }
}

/// Gives the held frame back, and holds `newer` instead.
///
/// # Safety
/// It is called on the loop's thread with a live stream, and `newer` is null or dequeued from it.
unsafe fn hold(stream: *mut Stream, newer: *mut Buffer) {
    // SAFETY: as above.
    unsafe {
        let old = std::mem::replace(&mut (*stream).held, newer);
        if !old.is_null() {
            ((*stream).api.pw_stream_queue_buffer)((*stream).handle, old);
        }
    }
}

/// Once sharing has ended, the last frame no longer shows the screen.
unsafe extern "C" fn state_changed(stream: *mut Stream, _: c_int, state: c_int, _: *const c_char) {
    if state != STREAMING {
        // SAFETY: PipeWire passes the stream that it was given.
        unsafe { hold(stream, null_mut()) }
    }
}

unsafe extern "C" fn param_changed(stream: *mut Stream, id: u32, pod: *const u32) {
    if id == pod::AGREED_FORMAT {
        // SAFETY: as above. A value that is not null starts with the length of what follows its two words of header.
        unsafe {
            let words = pod.as_ref().map(|&length| std::slice::from_raw_parts(pod, 2 + length as usize / 4));
            (*stream).video = words.and_then(pod::agreed);
        }
    }
}

unsafe extern "C" fn remove_buffer(stream: *mut Stream, buffer: *mut Buffer) {
    // SAFETY: as above.
    unsafe {
        if (*stream).held == buffer {
            (*stream).held = null_mut();
        }
    }
}

unsafe extern "C" fn process(stream: *mut Stream) {
    // SAFETY: as above. Each buffer that is dequeued is held or queued again.
    unsafe {
        let (api, handle) = ((*stream).api, (*stream).handle);
        for buffer in std::iter::repeat_with(|| (api.pw_stream_dequeue_buffer)(handle)).take_while(|b| !b.is_null()) {
            match pixels(buffer) {
                Some(_) => hold(stream, buffer),
                None => _ = (api.pw_stream_queue_buffer)(handle, buffer),
            }
        }
    }
}

/// It is never unloaded. A failure is not remembered, so a daemon notices when PipeWire is installed.
pub fn library() -> Result<&'static Api> {
    static API: OnceLock<Api> = OnceLock::new();
    if let Some(api) = API.get() {
        return Ok(api);
    }
    let api = Api::load(&std::env::var_os(OVERRIDE).unwrap_or_else(|| "libpipewire-0.3.so.0".into()));
    let api = api.ok_or_else(|| DesktopError::NoStream("PipeWire is missing (`sudo apt install pipewire`)".into()))?;
    // SAFETY: both arguments may be null.
    unsafe { (api.pw_init)(null_mut(), null_mut()) };
    Ok(API.get_or_init(|| api))
}

pub struct Videos {
    api: &'static Api,
    thread: Handle,
    context: Handle,
    streams: Vec<*mut Stream>,
}

impl Videos {
    /// Starts a stream from each node, and returns once all have a frame.
    pub fn open(socket: OwnedFd, nodes: impl Iterator<Item = u32>) -> Result<Self> {
        let (api, offer) = (library()?, pod::offer());
        let made = |handle: Handle| match handle.is_null() {
            true => Err(DesktopError::NoStream(format!("PipeWire fails: {}", std::io::Error::last_os_error()))),
            false => Ok(handle),
        };
        // SAFETY: each handle is checked before it is used, the loop starts only at the end, and `drop` frees it all.
        let videos = unsafe {
            let thread = made((api.pw_thread_loop_new)(null(), null_mut()))?;
            let mut videos = Self { api, thread, context: null_mut(), streams: Vec::new() };
            videos.context = made((api.pw_context_new)((api.pw_thread_loop_get_loop)(thread), null_mut(), 0))?;
            let core = made((api.pw_context_connect_fd)(videos.context, socket.into_raw_fd(), null_mut(), 0))?;
            for node in nodes {
                let properties = (api.pw_properties_new_string)(PROPERTIES.as_ptr());
                let handle = made((api.pw_stream_new)(core, c"queensbot".as_ptr(), properties))?;
                let stream =
                    Box::into_raw(Box::new(Stream { api, handle, hook: [0; 6], video: None, held: null_mut() }));
                videos.streams.push(stream);
                (api.pw_stream_add_listener)(handle, &raw mut (*stream).hook, &EVENTS, stream);
                (api.pw_stream_connect)(handle, INPUT, node, FLAGS, &offer.as_ptr(), 1);
            }
            (api.pw_thread_loop_start)(thread);
            videos
        };
        let silent =
            |_| DesktopError::NoStream("PipeWire sends no picture (see that it and WirePlumber are running)".into());
        (0..videos.streams.len()).try_for_each(|index| videos.size(index).map(drop)).map_err(silent)?;
        Ok(videos)
    }

    /// Waits for a frame of one stream, and lets `read` see its pixels and their stride.
    fn with_frame<T>(&self, index: usize, read: impl Fn(Video, &[u8], usize) -> T) -> Result<T> {
        let deadline = Instant::now() + FRAME_TIMEOUT;
        while let Some(&stream) = self.streams.get(index).filter(|_| Instant::now() < deadline) {
            // SAFETY: under the lock nothing else touches the stream, so its frame stays dequeued.
            let seen = unsafe {
                (self.api.pw_thread_loop_lock)(self.thread);
                let frame = (*stream).video.zip(pixels((*stream).held));
                let seen = frame.map(|(video, (bytes, stride))| read(video, bytes, stride));
                (self.api.pw_thread_loop_unlock)(self.thread);
                seen
            };
            match seen {
                Some(seen) => return Ok(seen),
                None => std::thread::sleep(POLL),
            }
        }
        Err(DesktopError::Capture("the desktop has stopped sharing the screen; try again".into()))
    }

    pub fn size(&self, index: usize) -> Result<(usize, usize)> {
        self.with_frame(index, |video, _, _| (video.width, video.height))
    }

    pub fn whole(&self, index: usize) -> Result<Picture> {
        self.with_frame(index, |video, bytes, stride| {
            cut(video, bytes, stride, ImageRect { x: 0, y: 0, width: video.width as i32, height: video.height as i32 })
        })?
    }

    pub fn part(&self, screen: &Screen, area: ImageRect) -> Result<Picture> {
        self.with_frame(screen.index, |video, bytes, stride| {
            match (video.width, video.height) == (screen.width, screen.height) {
                true => cut(video, bytes, stride, area),
                false => Err(DesktopError::Capture("the monitors have changed".into())),
            }
        })?
    }
}

fn cut(video: Video, bytes: &[u8], stride: usize, area: ImageRect) -> Result<Picture> {
    let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(|number| number as usize);
    let rows = (y..y + height).map_while(|row| bytes.get(row * stride + 4 * x..)?.get(..4 * width));
    let frame = Frame { width, height, stride: 4 * width, format: video.format, turn: Orientation::default() };
    frame.picture(rows.collect::<Vec<_>>().concat())
}

impl Drop for Videos {
    fn drop(&mut self) {
        // SAFETY: the loop has stopped before anything is freed, and each stream outlives its last callback.
        unsafe {
            (self.api.pw_thread_loop_stop)(self.thread);
            for &stream in &self.streams {
                (*stream).held = null_mut();
                (self.api.pw_stream_destroy)((*stream).handle);
                drop(Box::from_raw(stream));
            }
            if !self.context.is_null() {
                (self.api.pw_context_destroy)(self.context);
            }
            (self.api.pw_thread_loop_destroy)(self.thread);
        }
    }
}
