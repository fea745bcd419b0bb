//! Winning the board on screen.

use std::time::Duration;

use super::{Live, SCREEN};
use crate::app::Exit;
use crate::app::solve::{Case, Report, Status};
use crate::config::theme::Pacing;
use crate::game::{Halt, Move, Stop, Verdict};
use crate::play::{self, Clock, Ending, Finder, Found, Guard, SMALLEST_REAL_BOARD, Search};
use crate::puzzle::Cell;
use crate::reader::no_board_message;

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

/// Why what is on screen is not played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// There is no board, or no safe reading of it. The report has the reason.
    #[error("{0}")]
    Unread(String),
    #[error(
        "the board in view has {0} cells a side, like a tutorial or an example; start the game, or allow it with --small"
    )]
    Small(usize),
    #[error(transparent)]
    NoPlan(Stop),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conclusion {
    Finished(Ending),
    DryRun,
    /// There was no board fit to play, for this reason, and no input was sent.
    Declined(Refusal),
    Stopped(Stop),
    /// The desktop or the reader failed in mid-play, for this reason.
    Failed(String),
}

pub struct PlayOutcome {
    /// What was on screen, unless the search for it was stopped.
    pub found: Option<Found>,
    /// The moves that were made, or in a dry run would be.
    pub moves: Vec<Move>,
    pub conclusion: Conclusion,
    /// Where a drag began that had to be let go before its end.
    pub cut_short: Option<Cell>,
    /// Where a run that did not win has left a wrong entry of its own.
    pub left_wrong: Vec<Cell>,
}

/// What `play --json` prints.
#[derive(serde::Serialize)]
pub struct PlayReport<'a> {
    #[serde(flatten)]
    pub report: Report,
    /// Why play was refused or stopped, unless the report has a reason of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    played: &'static str,
    /// For a win: whether the won board was seen, and is the puzzle's only solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    confirmed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cut_short: Option<Cell>,
    moves: &'a [Move],
}

impl PlayReport<'_> {
    /// For a run that a fault of the machine ended.
    pub fn error(error: impl ToString) -> Self {
        Self {
            report: Report::error(SCREEN, error),
            reason: None,
            played: "stopped",
            confirmed: None,
            cut_short: None,
            moves: &[],
        }
    }
}

/// The fewest cells a side that a board must have to be taken for the game.
pub(super) fn min_size(small_boards: bool) -> usize {
    if small_boards { 0 } else { SMALLEST_REAL_BOARD }
}

/// The moves that win what was found, or why it is not to be played.
fn judge(verdict: &Verdict, options: PlayOptions) -> Result<Vec<Move>, Refusal> {
    match verdict {
        Verdict::NoBoard(_) => Err(Refusal::Unread(no_board_message())),
        Verdict::Unsure(doubt) => Err(Refusal::Unread(doubt.to_string())),
        Verdict::Sure(reading) if play::is_example(reading, min_size(options.small_boards)) => {
            Err(Refusal::Small(reading.grid.size()))
        }
        Verdict::Sure(reading) => match play::moves_to_win(reading) {
            // The cell may clear while the others are played.
            Err(Stop::Unreadable(_)) if !options.dry_run => Ok(Vec::new()),
            moves => moves.map_err(Refusal::NoPlan),
        },
    }
}

/// Being stopped is a normal outcome. Only a failure of the desktop or the reader is an error.
fn stopped(halt: Halt) -> Result<Conclusion, Halt> {
    if let Halt::Stop(stop) = halt { Ok(Conclusion::Stopped(stop)) } else { Err(halt) }
}

impl Live {
    pub fn play(&mut self, options: PlayOptions, clock: &mut dyn Clock) -> Result<PlayOutcome, Halt> {
        let search = Search {
            wait: options.wait,
            eager: options.eager,
            only_looks: false,
            min_size: min_size(options.small_boards),
        };
        let known = self.memory.board.clone();
        let mut finder = Finder { capture: self.desktop.capture.as_mut(), reader: &mut self.reader, known };
        // Taken before the search, so that Escape ends the wait and a permission dialog is gone by the first look.
        let (found, guard) = if options.dry_run {
            (finder.find(search, clock), None)
        } else {
            let mut guard = Guard::new((self.desktop.take_input)()?, clock);
            (finder.find(search, &mut guard), Some(guard))
        };
        let found = match found {
            Ok(found) => found,
            Err(halt) => {
                return Ok(PlayOutcome {
                    found: None,
                    moves: Vec::new(),
                    conclusion: stopped(halt)?,
                    cut_short: None,
                    left_wrong: Vec::new(),
                });
            }
        };
        self.memory.note(&found.verdict);
        let (mut cut_short, mut left_wrong) = (None, Vec::new());
        let (moves, conclusion) = match (judge(&found.verdict, options), guard, &found.verdict) {
            (Err(refusal), ..) => (Vec::new(), Conclusion::Declined(refusal)),
            (Ok(_), Some(guard), Verdict::Sure(reading)) => {
                let played = play::play(finder, guard, &found.shot, reading, options.pacing);
                (cut_short, left_wrong) = (played.cut_short, played.left_wrong);
                (
                    played.moves,
                    played
                        .ending
                        .map(Conclusion::Finished)
                        .or_else(stopped)
                        .unwrap_or_else(|fault| Conclusion::Failed(fault.to_string())),
                )
            }
            (Ok(moves), ..) => (moves, Conclusion::DryRun),
        };
        self.failed_on = match conclusion {
            Conclusion::Declined(_) => Some(found.shot.picture.clone()),
            Conclusion::Stopped(_) => {
                let shots = self.desktop.capture.screens().unwrap_or_default();
                shots.into_iter().find(|shot| shot.screen.index == found.shot.screen.index).map(|shot| shot.picture)
            }
            _ => None,
        };
        Ok(PlayOutcome { found: Some(found), moves, conclusion, cut_short, left_wrong })
    }
}

impl PlayOutcome {
    pub fn exit(&self) -> Exit {
        match self.conclusion {
            Conclusion::Finished(_) | Conclusion::DryRun => Exit::Done,
            Conclusion::Declined(_) | Conclusion::Stopped(_) => Exit::NoAnswer,
            Conclusion::Failed(_) => Exit::Failed,
        }
    }

    pub fn report(&self) -> PlayReport<'_> {
        let mut report = match &self.found {
            Some(found) => Case::of_verdict(SCREEN, &found.verdict).report,
            None => Report::new(SCREEN, Status::NoBoard, None),
        };
        report.ms.read = self.found.as_ref().map(|found| found.read_time);
        if self.exit() == Exit::Failed {
            report.status = Status::Error;
        }
        let is_won = matches!(self.conclusion, Conclusion::Finished(_));
        let confirmed =
            is_won.then(|| self.conclusion == Conclusion::Finished(Ending::Won) && report.facts.unique != Some(false));
        let reason = match &self.conclusion {
            _ if report.reason.is_some() => None,
            Conclusion::Stopped(stop) | Conclusion::Declined(Refusal::NoPlan(stop)) => Some(stop.reason()),
            Conclusion::Declined(Refusal::Small(_)) => Some("example"),
            _ => None,
        };
        if self.exit() != Exit::Done || confirmed == Some(false) {
            report.message.get_or_insert_with(|| self.message());
        }
        let played = match self.conclusion {
            Conclusion::Finished(_) => "won",
            Conclusion::DryRun => "dry-run",
            Conclusion::Declined(_) | Conclusion::Stopped(_) | Conclusion::Failed(_) => "stopped",
        };
        PlayReport { report, reason, played, confirmed, cut_short: self.cut_short, moves: &self.moves }
    }

    fn has_several_solutions(&self) -> bool {
        self.found
            .as_ref()
            .is_some_and(|found| Case::of_verdict(SCREEN, &found.verdict).report.facts.unique == Some(false))
    }

    /// One sentence for people.
    pub fn message(&self) -> String {
        let mut message = self.summary();
        if matches!(self.conclusion, Conclusion::Finished(_)) && self.has_several_solutions() {
            message += "; the puzzle has several solutions, and the page may want another";
        }
        if let Some(cell) = self.cut_short {
            message += &format!("; the drag from {cell} was cut short, and may have left a patch that is too small");
        }
        message.extend(self.left_wrong.iter().map(|cell| format!("; a wrong entry was left at {cell}")));
        message
    }

    fn summary(&self) -> String {
        let moves = format!("{} move{}", self.moves.len(), if self.moves.len() == 1 { "" } else { "s" });
        match &self.conclusion {
            Conclusion::Finished(_) | Conclusion::DryRun if self.moves.is_empty() => "the board is already won".into(),
            Conclusion::Finished(Ending::Won) => format!("won in {moves}"),
            Conclusion::Finished(Ending::Replaced) => {
                format!("won in {moves}, it seems: the page moved on before the won board was seen")
            }
            Conclusion::DryRun => format!("{moves} would win; nothing was clicked"),
            Conclusion::Declined(reason) => format!("nothing was clicked: {reason}"),
            Conclusion::Stopped(stop) => format!("not finished after {moves}: {stop}"),
            Conclusion::Failed(fault) => format!("not finished after {moves}: {fault}"),
        }
    }
}
