//! The `queensbot` command.

use queensbot::unstable::desktop::FrameAllocator;

#[global_allocator]
static ALLOCATOR: FrameAllocator = FrameAllocator;

fn main() -> std::process::ExitCode {
    queensbot::unstable::cli::main()
}
