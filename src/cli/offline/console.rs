//! Results to standard output, messages and progress to standard error, and the exit status that they add up to.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};

use crate::app::Exit;
use crate::app::solve::{Event, Report};
use crate::cli::Outcome;
use crate::output::OutputError;
use crate::printable::printable;
use crate::render::Colouring;

pub struct Console {
    pub colouring: Colouring,
    out: BufWriter<AutoStream<Stdout>>,
    /// Whether the results go to a terminal.
    watched: bool,
    progress: Option<ProgressBar>,
    warned: HashSet<String>,
    printed: bool,
    failure: Option<std::io::Error>,
    exit: Exit,
}

impl Console {
    /// With several `tasks` and a terminal, there is a progress bar.
    pub fn new(tasks: usize) -> Self {
        let stdout = std::io::stdout();
        let colouring = match AutoStream::choice(&stdout) {
            ColorChoice::Never => Colouring::Plain,
            _ if std::env::var_os("TERM_PROGRAM").is_some_and(|name| name == "Apple_Terminal") => Colouring::Indexed,
            _ => Colouring::Full,
        };
        let progress = (tasks > 1 && std::io::stderr().is_terminal()).then(|| {
            let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left");
            ProgressBar::new(tasks as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        });
        Self {
            colouring,
            watched: stdout.is_terminal(),
            out: BufWriter::new(AutoStream::always(stdout)),
            progress,
            warned: HashSet::new(),
            printed: false,
            failure: None,
            exit: Exit::Done,
        }
    }

    pub fn print(&mut self, text: impl AsRef<[u8]>) {
        let mut write = || {
            self.out.write_all(text.as_ref())?;
            if self.watched { self.out.flush() } else { Ok(()) }
        };
        let written = match &self.progress {
            Some(bar) if self.watched => bar.suspend(write),
            _ => write(),
        };
        self.failure = self.failure.take().or(written.err());
        self.printed = true;
    }

    /// Prints lines that belong together, with a blank line before every group but the first.
    pub fn paragraph(&mut self, lines: &str) {
        self.print(if self.printed { ["\n", lines].concat() } else { lines.into() });
    }

    pub fn json(&mut self, value: &impl serde::Serialize) {
        match serde_json::to_string(value) {
            Ok(line) => self.print(line + "\n"),
            Err(error) => self.fail(error),
        }
    }

    /// Counts a report towards the exit status, and prints its messages.
    pub fn account(&mut self, report: &Report) {
        self.exit = self.exit.max(report.status.exit());
        for message in report.message.iter().chain(&report.notes) {
            self.tell(format_args!("{}: {message}", report.input));
        }
    }

    pub fn tell(&mut self, message: impl Display) {
        self.flush();
        let line = format!("queensbot: {}\n", printable(&message.to_string()));
        // A failure to write to standard error cannot be reported.
        let write = || drop(std::io::stderr().write_all(line.as_bytes()));
        self.progress.as_ref().map_or_else(write, |bar| bar.suspend(write));
    }

    /// Follows a batch, and gives each result to `show` with its number in its input.
    pub fn follow<T>(&mut self, event: Event<T>, show: impl FnOnce(&mut Self, T, Option<usize>)) -> ControlFlow<()> {
        match event {
            Event::Puzzle { result, number } => show(self, result, number),
            Event::Warning(warning) => self.warn(warning),
            Event::InputDone => self.task_done(),
            Event::Debug { .. } => {}
        }
        self.flow()
    }

    /// Prints this once, however many threads report it.
    pub fn warn(&mut self, warning: String) {
        if self.warned.insert(warning.clone()) {
            self.tell(warning);
        }
    }

    /// Reports a failure that does not stop the other inputs.
    pub fn fail(&mut self, error: impl Display) {
        self.exit = Exit::Failed;
        self.tell(error);
    }

    /// Writes the file of puzzle `number` of an input, and gives its name. A `bad_name` for a file is right for a folder,
    /// which only an input with several puzzles shows it to be.
    pub fn write_file(
        &mut self,
        bad_name: Option<&impl Display>,
        number: Option<usize>,
        write: impl FnOnce() -> Result<PathBuf, OutputError>,
    ) -> Option<String> {
        let written = match bad_name.filter(|_| number.is_none()) {
            Some(error) => Err(error.to_string()),
            None => write().map_err(|error| error.to_string()),
        };
        written.map_err(|error| self.fail(error)).ok().map(|path| path.to_string_lossy().into_owned())
    }

    pub fn task_done(&mut self) {
        self.flush();
        self.progress.iter().for_each(|bar| bar.inc(1));
    }

    /// Breaks once results can no longer be printed.
    pub fn flow(&self) -> ControlFlow<()> {
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn finish(mut self) -> Outcome {
        self.flush();
        self.progress.iter().for_each(ProgressBar::finish_and_clear);
        match self.failure {
            // A closed pipe, as after `head`, is not an error.
            Some(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(format!("cannot print the results: {error}; check where standard output goes").into())
            }
            _ => Ok(self.exit),
        }
    }

    fn flush(&mut self) {
        let flushed = self.out.flush();
        self.failure = self.failure.take().or(flushed.err());
    }
}

/// The comment line above a board: where it came from, and what it is.
pub fn heading(report: &Report, number: Option<usize>, what: impl Display) -> String {
    let line = number.and(report.facts.line).map(|line| format!(", line {line}")).unwrap_or_default();
    format!("# {}{line}: {what}\n", printable(&report.input))
}
