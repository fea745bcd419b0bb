//! Which verdict counts: of several games' on one grid, and of several grids' in one picture.

use crate::game::{Doubt, Reading, Verdict};
use crate::pixels::Picture;
use crate::puzzle::Mark;
use crate::vision::edges::Edges;
use crate::vision::locate::{Candidate, MIN_CELLS, snap};
use crate::vision::ocr::ReadError;
use crate::vision::{Grid, Reason, Refusal};

type Judged = Result<Verdict, ReadError>;

/// The better of two games' verdicts on one grid. A doubtful board of one game does not need another's tools.
pub fn better(earlier: Judged, later: Judged) -> Judged {
    match (earlier, later) {
        (Ok(Verdict::NoBoard(first)), Ok(Verdict::NoBoard(second))) if !first.is_empty() => {
            Ok(Verdict::NoBoard(format!("{first}; {second}")))
        }
        (earlier @ Ok(Verdict::Unsure(_)), Err(_))
        | (earlier @ Ok(Verdict::Unsure(Doubt { guess: Some(_), .. })), Ok(Verdict::Unsure(_)))
        | (earlier @ (Ok(Verdict::Unsure(_)) | Err(_)), Ok(Verdict::NoBoard(_))) => earlier,
        (_, later) => later,
    }
}

/// Whether a verdict has shown whose board it is. A doubt has if it comes with a whole puzzle, all of it made out.
pub fn names_the_game(verdict: &Verdict) -> bool {
    match verdict {
        Verdict::Sure(_) => true,
        Verdict::Unsure(doubt) => doubt.guess.is_some() && doubt.refusal.reason != Reason::Symbols,
        Verdict::NoBoard(_) => false,
    }
}

/// The first of the candidates that is surely a board. The first doubt, which may be given, hides the smaller ones.
/// A grid that needs a missing tool does not keep another from being read.
pub fn best(candidates: &[Candidate], mut doubt: Option<Doubt>, mut judge: impl FnMut(&Candidate) -> Judged) -> Judged {
    let mut failure = None;
    // What seems to cover a grid that is not whole, or one that another theme saw, may be a part of the true board.
    let mut is_loose = doubt.as_ref().is_some_and(|doubt| doubt.refusal.reason == Reason::Covered);
    for candidate in candidates {
        if doubt.as_ref().is_some_and(|doubt| {
            hides(doubt, &candidate.grid) && (!is_loose || doubt.grid.is_apart_from(&candidate.grid))
        }) {
            continue;
        }
        match judge(candidate) {
            sure @ Ok(Verdict::Sure(_)) => return sure,
            Ok(Verdict::Unsure(new)) => {
                // A board with its window around it may look like a larger one that is cut.
                let is_whole = candidate.whole && new.refusal.reason != Reason::Cut;
                let gives_way = |old: &Refusal| {
                    !old.is_certain() && (new.refusal.is_certain() || is_whole && old.reason == Reason::Cut)
                };
                if doubt.as_ref().is_none_or(|old| gives_way(&old.refusal) || is_coarser(&old.grid, &new.grid)) {
                    is_loose = !candidate.whole && new.refusal.reason == Reason::Covered;
                    doubt = Some(new);
                }
            }
            Ok(Verdict::NoBoard(_)) => {}
            Err(error) => failure = Some(error),
        }
    }
    failure.map_or(Ok(doubt.map_or(Verdict::no_board(""), Verdict::Unsure)), Err)
}

/// Whether a grid that the photo locator found may be better than what the upright one did.
pub fn is_worth_reading(picture: &Picture, new: &Grid, upright: &Verdict) -> bool {
    match upright {
        // A newspaper's square little grid may be yesterday's answer, beside a puzzle that curves.
        Verdict::Sure(Reading { grid, .. }) if new.is_apart_from(grid) => new.bbox().area() > grid.bbox().area(),
        Verdict::Sure(Reading { grid, .. }) => {
            new.size() == grid.size() && new.overlaps(grid) && (new.leans() || snap::is_askew(picture, grid))
        }
        // An upright grid that was laid over a leaning board takes the board's own lines for a cover's edges.
        Verdict::Unsure(Doubt { grid, .. })
            if new.leans() && !new.is_apart_from(grid) && snap::is_askew(picture, grid) =>
        {
            true
        }
        Verdict::Unsure(doubt) if doubt.refusal.is_certain() => false,
        // A doubtful board on a screen gains nothing from being found again.
        Verdict::Unsure(doubt) => !hides(doubt, new) && (doubt.game.is_printed() || !new.overlaps(&doubt.grid)),
        Verdict::NoBoard(_) => true,
    }
}

/// Whether a second fit of one board sees more marks against its solution, as it does when notes pass for digits.
pub fn is_worse_fit(new: &Reading, old: &Reading) -> bool {
    let mistakes = |reading: &Reading| {
        let pairs = reading.marks.iter().zip(reading.board.only_solution().unwrap_or_default());
        pairs.filter(|&(&seen, right)| matches!(seen, Mark::Symbol(_)) && seen != right).count()
    };
    new.grid.overlaps(&old.grid) && mistakes(new) > mistakes(old)
}

/// Whether a grid is larger than any doubtful one so far, which may have been a few of its regions' borders.
pub fn is_more_than(new: &Grid, so_far: &Verdict) -> bool {
    !matches!(so_far, Verdict::Unsure(doubt) if 10 * doubt.grid.bbox().area() > 9 * new.bbox().area())
}

/// Whether a faint grid may be the board that the `located` ones missed, or took with its neighbour for a larger one.
pub fn is_last_resort(picture: &Picture, faint: &Candidate, located: &[Candidate], so_far: &Verdict) -> bool {
    let is_open = match so_far {
        Verdict::Sure(_) => false,
        Verdict::NoBoard(_) => true,
        Verdict::Unsure(Doubt { grid, refusal, .. }) => {
            let was_whole = located.iter().any(|each| {
                each.whole && each.grid.size() >= faint.grid.size() && !each.faint && each.grid.overlaps(grid)
            });
            refusal.reason == Reason::Covered && !was_whole && !grid.is_apart_from(&faint.grid)
        }
    };
    let ends = || Some(Edges::of(picture, &faint.grid)).is_some_and(|edges| !edges.are_uneven() && !edges.are_cut());
    is_open && faint.whole && faint.grid.size() > MIN_CELLS && ends() && !snap::is_askew(picture, &faint.grid)
}

/// Whether a grid is only an example beside a doubtful board, or a part of it, and must not be taken for it.
fn hides(doubt: &Doubt, other: &Grid) -> bool {
    let (board, refusal) = (&doubt.grid, &doubt.refusal);
    let [own_area, area] = [board, other].map(|grid| grid.bbox().area());
    if is_coarser(board, other) {
        return false;
    } else if refusal.is_certain() {
        // Finding the same board another way would only lose the evidence against it.
        return area < own_area || other.overlaps(board);
    }
    let is_smaller = other.size() <= board.size() && area < own_area && !other.overlaps(board);
    // On paper, a board with the print around it may look like a larger one.
    is_smaller && (!doubt.game.is_printed() || other.is_apart_from(board))
}

/// Whether a grid is only every second or third line of `other`, whose further lines then look like a cover's edges.
fn is_coarser(grid: &Grid, other: &Grid) -> bool {
    const FINER: f32 = 0.7;
    other.size() > grid.size() && other.pitch() < FINER * grid.pitch() && !grid.is_apart_from(other)
}
