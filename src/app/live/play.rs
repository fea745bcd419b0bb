//! Winning the board on screen.

use std::time::Duration;

use super::{Live, SCREEN};
use crate::app::Exit;
use crate::app::solve::{Case, Report, Status};
use crate::config::theme::Pacing;
use crate::play::{self, Clock, Ending, Found, Halt, Hand, Lookout, Move, Search, Stop};
use crate::vision::{NO_BOARD, Sight};

/// Tutorials and examples are 5 a side, and no daily board is under 6.
const SMALLEST_REAL_BOARD: usize = 6;

#[derive(Clone, Copy, Debug, Default)]
pub struct PlayOptions {
    /// How long a board may take to appear.
    pub wait: Duration,
    /// The board is expected to be there already, so every millisecond counts.
    pub eager: bool,
    pub small_boards: bool,
    pub dry_run: bool,
    pub pacing: Pacing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Finished(Ending),
    DryRun,
    /// There was no board fit to play, for this reason, and no input was sent.
    Declined(String),
    Stopped(Stop),
    /// The desktop or the reader failed in mid-play, for this reason.
    Failed(String),
}

pub struct PlayOutcome {
    /// What was on screen, unless the search for it was stopped.
    pub found: Option<Found>,
    /// The moves that were made, or in a dry run would be.
    pub moves: Vec<Move>,
    pub verdict: Verdict,
}

/// What `play --json` prints.
#[derive(serde::Serialize)]
pub struct PlayReport<'a> {
    #[serde(flatten)]
    pub report: Report,
    played: &'static str,
    moves: &'a [Move],
}

impl PlayReport<'_> {
    /// For a run that a fault of the machine ended.
    pub fn error(error: impl ToString) -> Self {
        Self { report: Report::error(SCREEN, error), played: "stopped", moves: &[] }
    }
}

/// The moves that win what was found, or why it is not to be played.
fn judge(sight: &Sight, min_size: usize) -> Result<Vec<Move>, Verdict> {
    match sight {
        Sight::NoBoard => Err(Verdict::Declined(NO_BOARD.into())),
        Sight::Unsure(doubt) => Err(Verdict::Declined(format!("the reading is unsure: {doubt}"))),
        Sight::Board(reading) if reading.grid.size() < min_size => Err(Verdict::Declined(format!(
            "the board in view has {} cells a side, like a tutorial or an example; play it with --small",
            reading.grid.size()
        ))),
        Sight::Board(reading) => play::moves_to_win(reading).map_err(|stop| Verdict::Declined(stop.to_string())),
    }
}

/// A stop is an outcome. Only a fault of the machine is an error.
fn stopped(halt: Halt) -> Result<Verdict, Halt> {
    if let Halt::Stop(stop) = halt { Ok(Verdict::Stopped(stop)) } else { Err(halt) }
}

impl Live {
    pub fn play(&mut self, options: PlayOptions, clock: &mut dyn Clock) -> Result<PlayOutcome, Halt> {
        let search = Search {
            wait: options.wait,
            eager: options.eager,
            min_size: if options.small_boards { 0 } else { SMALLEST_REAL_BOARD },
        };
        let mut lookout = Lookout { capture: self.desktop.capture.as_mut(), reader: &mut self.reader };
        // Taken before the search, so that Escape ends the wait and a permission dialog is gone by the first look.
        let (found, hand) = if options.dry_run {
            (lookout.find(search, clock), None)
        } else {
            let mut hand = Hand::new((self.desktop.take_input)()?, clock);
            (lookout.find(search, &mut hand), Some(hand))
        };
        let found = match found {
            Ok(found) => found,
            Err(halt) => return Ok(PlayOutcome { found: None, moves: Vec::new(), verdict: stopped(halt)? }),
        };
        let (moves, verdict) = match (judge(&found.sight, search.min_size), hand, &found.sight) {
            (Err(verdict), ..) => (Vec::new(), verdict),
            (Ok(_), Some(hand), Sight::Board(reading)) => {
                let played = play::play(lookout, hand, &found.shot, reading, options.pacing);
                (
                    played.moves,
                    played
                        .ending
                        .map(Verdict::Finished)
                        .or_else(stopped)
                        .unwrap_or_else(|fault| Verdict::Failed(fault.to_string())),
                )
            }
            (Ok(moves), ..) => (moves, Verdict::DryRun),
        };
        Ok(PlayOutcome { found: Some(found), moves, verdict })
    }
}

impl PlayOutcome {
    pub fn exit(&self) -> Exit {
        match self.verdict {
            Verdict::Finished(_) | Verdict::DryRun => Exit::Done,
            Verdict::Declined(_) | Verdict::Stopped(_) => Exit::NoAnswer,
            Verdict::Failed(_) => Exit::Failed,
        }
    }

    pub fn report(&self) -> PlayReport<'_> {
        let mut report = match &self.found {
            Some(found) => Case::of_sight(SCREEN, &found.sight).report,
            None => Report::new(SCREEN, Status::NoBoard, None),
        };
        report.ms.read = self.found.as_ref().map(|found| found.read_time);
        if self.exit() == Exit::Failed {
            report.status = Status::Error;
        }
        if self.exit() != Exit::Done {
            report.message.get_or_insert_with(|| self.message());
        }
        let played = match self.verdict {
            Verdict::Finished(_) => "won",
            Verdict::DryRun => "dry-run",
            Verdict::Declined(_) | Verdict::Stopped(_) | Verdict::Failed(_) => "stopped",
        };
        PlayReport { report, played, moves: &self.moves }
    }

    /// One sentence for people.
    pub fn message(&self) -> String {
        let moves = format!("{} move{}", self.moves.len(), if self.moves.len() == 1 { "" } else { "s" });
        match &self.verdict {
            Verdict::Finished(_) | Verdict::DryRun if self.moves.is_empty() => "the board is already won".into(),
            Verdict::Finished(Ending::Won) => format!("won in {moves}"),
            Verdict::Finished(Ending::Replaced) => format!("won in {moves}; the page moved on at the last"),
            Verdict::DryRun => format!("{moves} would win; nothing was clicked"),
            Verdict::Declined(reason) => format!("nothing was clicked: {reason}"),
            Verdict::Stopped(stop) => format!("not finished after {moves}: {stop}"),
            Verdict::Failed(fault) => format!("not finished after {moves}: {fault}"),
        }
    }
}
