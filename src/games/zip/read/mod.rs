//! Reads a Zip board from a located grid.

use std::sync::Arc;

use crate::config::theme::Theme;
use crate::game::Verdict;
use crate::pixels::Picture;
use crate::vision::locate::Candidate;

pub fn read(_picture: &Picture, _candidate: &Candidate, _theme: &Arc<Theme>) -> Verdict {
    Verdict::no_board("Zip is not read from pictures yet")
}
