//! `queensbot watch`

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use super::console::Console;
use crate::app::Exit;
use crate::app::watch::{Change, Progress, Watch};
use crate::cli::{Outcome, ReadingArgs};
use crate::input::video::VideoSource;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Follow a puzzle in a video or through a camera, and draw the answer into it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queensbot watch --camera
  queensbot watch newspaper.mp4 -o answered.mp4")]
pub struct Args {
    /// A video file
    #[arg(value_name = "VIDEO", required_unless_present = "camera", conflicts_with = "camera")]
    video: Option<PathBuf>,
    /// Use a camera until Ctrl+C, or until the window is closed [default: the first]
    #[arg(long, value_name = "DEVICE", require_equals = true)]
    camera: Option<Option<String>>,
    /// Write a video, and open no window
    #[arg(short, long, value_name = "VIDEO")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        let source = self.video.map_or_else(|| VideoSource::Camera(self.camera.flatten()), VideoSource::File);
        let writes = self.output.is_some();
        let watch = Watch { source, output: self.output, options: self.reading.options()? };
        crate::desktop::on_interrupt(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
        let mut console = Console::new(1);
        let summary = watch.run(|progress| {
            show(&mut console, &progress);
            if INTERRUPTED.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        console.tell(match summary.answered {
            _ if summary.abandoned && writes => "interrupted; no video was written".into(),
            _ if summary.abandoned => "interrupted".into(),
            0 => format!("no puzzle was solved in {} frames; hold it steady and nearer, or try one frame with `queensbot solve --debug DIR`", summary.frames),
            answered => format!("drew the answer into {answered} of {} frames", summary.frames),
        });
        let exit = if summary.answered == 0 || summary.abandoned { Exit::NoAnswer } else { Exit::Done };
        Ok(console.finish()?.max(exit))
    }
}

fn show(console: &mut Console, progress: &Progress) {
    if progress.frame == 1 {
        *console = Console::new(progress.expected.unwrap_or(0) as usize);
    }
    progress.notes.iter().for_each(|note| console.warn(note.clone()));
    match (progress.change, progress.solved) {
        (Some(Change::Solved), Some(solved)) => {
            let board = solved.board.terminal(&solved.answer, console.colouring);
            console.paragraph(&format!("# {:.1} s: {}\n{board}", progress.seconds, solved.board.title()));
        }
        (Some(Change::Found), _) => console.tell(format_args!("{:.1} s: the puzzle is back", progress.seconds)),
        (Some(Change::Lost), _) => {
            console.tell(format_args!("{:.1} s: the puzzle has left or changed", progress.seconds))
        }
        _ => {}
    }
    console.task_done();
}
