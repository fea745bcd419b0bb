//! Searches a video for a puzzle, solves it once, follows it, and lets go.

use super::ballot::Ballot;
use crate::app::solve::{Case, Solved};
use crate::pixels::Picture;
use crate::vision::{Follower, Grid, ReadError, ReadOptions, Reader, Sight};

/// Seconds of video between two readings: after a sure one, after an empty frame, and after a doubtful one, which
/// costs the most. Reading every frame would not keep up, and neighbouring frames share their blur.
const PAUSES: (f64, f64, f64) = (0.06, 0.3, 0.4);
/// A board that is lost is looked for where it was for this many seconds, before the whole frame is searched.
const PATIENCE: f64 = 0.1;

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
    ballot: Ballot,
    solved: Option<Solved>,
    follower: Option<Follower>,
    /// Where the board is in this frame.
    grid: Option<Grid>,
    /// Frames since the board was last seen.
    missed: u32,
    /// Frames until the next reading.
    pause: u32,
}

impl Tracker {
    pub fn new(options: ReadOptions, rate: f64) -> Self {
        Self {
            reader: Reader::new(options),
            rate,
            ballot: Ballot::default(),
            solved: None,
            follower: None,
            grid: None,
            missed: 0,
            pause: 0,
        }
    }

    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    pub fn solved(&self) -> Option<&Solved> {
        self.solved.as_ref()
    }

    pub fn see(&mut self, picture: &Picture) -> Result<Option<Change>, ReadError> {
        if let Some(follower) = &mut self.follower {
            self.grid = follower.follow(picture).cloned();
            self.missed = if self.grid.is_some() { 0 } else { self.missed + 1 };
            return Ok(self.follower.take_if(|_| f64::from(self.missed) > PATIENCE * self.rate).map(|_| Change::Lost));
        }
        if self.pause > 0 {
            self.pause -= 1;
            return Ok(None);
        }
        let sight = self.reader.read(picture)?;
        let (grid, pause) = match &sight {
            Sight::Board(reading) => (Some(&reading.grid), PAUSES.0),
            Sight::NoBoard => (None, PAUSES.1),
            Sight::Unsure(doubt) => (Some(&doubt.grid), PAUSES.2),
        };
        self.pause = (pause * self.rate) as u32;
        let (Some(figure), Some(grid)) = (self.ballot.cast(&sight), grid) else { return Ok(None) };
        let (game, is_known) =
            (figure.puzzle.game(), self.solved.as_ref().is_some_and(|solved| solved.start == figure));
        if !is_known {
            let Some(solved) =
                Case::of_figure("", figure).solved.filter(|solved| solved.start.puzzle.size() == grid.size())
            else {
                self.pause = (PAUSES.2 * self.rate) as u32;
                return Ok(None);
            };
            self.solved = Some(solved);
        }
        (self.follower, self.grid) = (Some(Follower::new(game, grid.clone(), picture)), Some(grid.clone()));
        (self.missed, self.pause) = (0, 0);
        Ok(Some(if is_known { Change::Found } else { Change::Solved }))
    }
}
