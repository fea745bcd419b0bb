//! Searches a video for a puzzle, solves it once, and follows it until it leaves.

use super::vote::Vote;
use crate::app::solve::{Case, Solved};
use crate::game::Verdict;
use crate::pixels::Picture;
use crate::reader::{ReadOptions, Reader};
use crate::vision::Grid;
use crate::vision::follow::Follower;
use crate::vision::ocr::ReadError;

/// Seconds of video between two readings: after a sure one, after an empty frame, and after a doubtful one, which
/// costs the most. Reading every frame would not keep up, and neighbouring frames share their blur.
const PAUSES: (f64, f64, f64) = (0.06, 0.3, 0.4);
/// A board that is followed is read again after this many seconds, or sooner if it changes.
const CHECK: f64 = 3.0;
/// A board that is lost is looked for where it was for this many seconds, before the whole frame is searched.
const MAX_MISSED: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// A new puzzle was solved.
    Solved,
    /// The last puzzle is back.
    Found,
    Lost,
}

pub struct Tracker {
    reader: Reader,
    rate: f64,
    vote: Vote,
    solved: Option<Solved>,
    follower: Option<Follower>,
    /// Where the board is in this frame.
    grid: Option<Grid>,
    /// Frames since the board was last seen.
    missed: u32,
    /// Frames since the last reading, and the seconds from that to the next.
    unread: u32,
    pause: f64,
    notes: Vec<String>,
}

impl Tracker {
    pub fn new(options: ReadOptions, rate: f64) -> Self {
        Self {
            reader: Reader::new(options),
            rate,
            vote: Vote::default(),
            solved: None,
            follower: None,
            grid: None,
            missed: 0,
            unread: 0,
            notes: Vec::new(),
            pause: 0.0,
        }
    }

    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    pub fn solved(&self) -> Option<&Solved> {
        self.solved.as_ref()
    }

    /// A warning for the user, which does not stop the video.
    pub fn take_notes(&mut self) -> Vec<String> {
        [self.reader.take_warnings(), std::mem::take(&mut self.notes)].concat()
    }

    pub fn see(&mut self, picture: &Picture) -> Result<Option<Change>, ReadError> {
        self.unread += 1;
        let Some(follower) = &mut self.follower else {
            return if self.is_due(self.pause) { self.search(picture) } else { Ok(None) };
        };
        self.grid = follower.follow(picture).cloned();
        self.missed = if self.grid.is_some() { 0 } else { self.missed + 1 };
        self.pause = if follower.has_changed() { PAUSES.2 } else { self.pause };
        let has_left = f64::from(self.missed) > MAX_MISSED * self.rate;
        if has_left || self.grid.is_some() && self.is_due(self.pause) && self.is_another(picture)? {
            (self.follower, self.grid, self.pause) = (None, None, 0.0);
            return Ok(Some(Change::Lost));
        }
        Ok(None)
    }

    fn is_due(&self, pause: f64) -> bool {
        f64::from(self.unread) > pause * self.rate
    }

    /// Reads the frame again, since a puzzle that differs in a few cells looks much the same.
    fn is_another(&mut self, picture: &Picture) -> Result<bool, ReadError> {
        (self.unread, self.pause) = (0, CHECK);
        let (Verdict::Sure(reading), Some(solved)) = (self.reader.read(picture)?, &mut self.solved) else {
            return Ok(false);
        };
        let now = Case::of_reading("", &reading).solved.filter(|now| now.answer == solved.answer);
        Ok(now.map(|now| *solved = now).is_none())
    }

    fn search(&mut self, picture: &Picture) -> Result<Option<Change>, ReadError> {
        let verdict = self.reader.read(picture)?;
        let (grid, pause) = match &verdict {
            Verdict::Sure(reading) => (Some(&reading.grid), PAUSES.0),
            Verdict::NoBoard(_) => (None, PAUSES.1),
            Verdict::Unsure(doubt) => (Some(&doubt.grid), PAUSES.2),
        };
        (self.unread, self.pause) = (0, pause);
        let (Some(board), Some(grid)) = (self.vote.add(&verdict), grid) else { return Ok(None) };
        let (game, rows) = (board.game(), board.rows());
        let marks = if let Verdict::Sure(reading) = &verdict { reading.marks.clone() } else { board.givens() };
        let is_known = self.solved.as_ref().is_some_and(|solved| solved.board.rows() == rows && solved.marks == marks);
        if !is_known {
            let Case { report, solved, .. } = match &verdict {
                Verdict::Sure(reading) => Case::of_reading("", reading),
                _ => Case::of_board("", board, marks),
            };
            self.notes.extend(report.message.into_iter().chain(report.notes));
            let Some(solved) =
                solved.filter(|solved| solved.board.rows() == rows && solved.board.size() == grid.size())
            else {
                self.pause = PAUSES.2;
                return Ok(None);
            };
            self.solved = Some(solved);
        }
        (self.follower, self.grid) = (
            Some(Follower::new(Box::new(|picture, grid| game.fingerprint(picture, grid)), grid.clone(), picture)),
            Some(grid.clone()),
        );
        (self.missed, self.pause) = (0, CHECK);
        Ok(Some(if is_known { Change::Found } else { Change::Solved }))
    }
}
