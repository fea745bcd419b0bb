//! The system's allocator, with huge pages for frames on Linux. It is kept because it saves over a tenth of a whole run:
//! `solve` takes 13 ms of CPU and not 16 on a 1080p screenshot, and 22 ms and not 29 on a 4K one.

use std::alloc::{GlobalAlloc, Layout, System};

#[cfg(target_os = "linux")]
const HUGE_PAGE: usize = 2 << 20;

/// For the binary to install. The library leaves the choice of allocator to its user.
pub struct FrameAllocator;

// SAFETY: every call goes to `System` unchanged, and advice about pages changes no memory's contents.
unsafe impl GlobalAlloc for FrameAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    /// Decoders ask for zeroed memory, and then write all of it.
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        let start = unsafe { System.alloc_zeroed(layout) };
        #[cfg(target_os = "linux")]
        prefer_huge_pages(start, layout.size());
        start
    }

    unsafe fn realloc(&self, start: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`.
        unsafe { System.realloc(start, layout, size) }
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(start, layout) }
    }
}

/// Moves this thread's heap onto huge pages, for a process that reads one picture and ends. Its frame and its many small
/// blocks then cost two or three page faults in all, and not hundreds. Freed memory is no longer given back.
pub fn prepare_for_one_picture() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        /// A 1080p frame is smaller than this, and a 4K one larger.
        const LARGE_FRAME: usize = 16 << 20;
        /// Larger frames stay in mappings of their own, which need no clearing.
        const HEAP: usize = LARGE_FRAME - HUGE_PAGE / 2;
        // SAFETY: the settings are plain integers, and the block is checked for null, never read, and only shrunk.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_FRAME as i32);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * LARGE_FRAME as i32);
            let block = libc::malloc(HEAP);
            if !block.is_null() {
                prefer_huge_pages(block.cast(), HEAP);
                // What lies before the first huge page is kept, unused, so that the next block starts on that page.
                std::hint::black_box(libc::realloc(block, (block.addr().wrapping_neg() % HUGE_PAGE).max(1)));
            }
        }
    }
}

/// Covers only the huge pages that lie wholly inside the block, so no more memory is used than was asked for.
#[cfg(target_os = "linux")]
fn prefer_huge_pages(start: *mut u8, size: usize) {
    let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
    let length = size.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 && !start.is_null() {
        // SAFETY: the range lies inside a live block. A kernel without huge pages refuses, which is harmless.
        let _ = unsafe { rustix::mm::madvise(start.add(skipped).cast(), length, rustix::mm::Advice::LinuxHugepage) };
    }
}
