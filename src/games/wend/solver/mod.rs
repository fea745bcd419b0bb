//! The search: an exact cover by the words that can be traced, which always takes the letter that the fewest can cover.
//!
//! A list has many words that no puzzle would use, so tilings are compared by how rare their words are.

pub mod words;

use words::{COMMON, Prefix, Words};

use super::board::{Board, Path};
use crate::puzzle::{Budget, Cell, CellSet, SearchLimit};
use crate::vision::{Reason, Refusal};

/// In words traced or examined: under a second's worth.
const SEARCH_STEPS: u64 = 20_000_000;
/// A tiling ties with the best unless it is rarer by this much, which is odds of 33 to 1.
const MARGIN: u32 = 35;
/// What any word adds to a tiling's rarity. Without the lengths, that keeps a compound whole.
const A_WORD: u32 = 70;
/// Of the tilings that tie, no more than this are kept.
const KEPT: usize = 4;

pub type Cells = CellSet<2>;

/// A word that can be traced on the board.
#[derive(Clone, Debug)]
pub struct Placement {
    pub path: Path,
    pub cells: Cells,
    pub rarity: u32,
}

#[derive(Clone, Debug)]
pub struct Tilings {
    /// The likeliest, and those that tie with it.
    pub best: Vec<Vec<Path>>,
    /// Whether the first is safe to give as the answer.
    pub is_clear: bool,
    /// The words that they were chosen from.
    pub placements: Vec<Placement>,
}

pub fn letters(board: &Board) -> Cells {
    (0..board.letters.len()).filter(|&index| board.letters[index].is_some()).collect()
}

/// Every word of a length that is wanted. One that reads the same backwards counts once.
pub fn placements(board: &Board, words: &Words) -> Result<Vec<Placement>, SearchLimit> {
    /// A word that is kept costs memory too.
    const A_PLACEMENT: usize = 200;
    let (mut found, mut budget, mut path) = (Vec::new(), Budget::new(SEARCH_STEPS), Path::new());
    let mut open: Vec<(usize, Cell, Prefix)> = Cell::all(board.size).map(|cell| (0, cell, words.root())).collect();
    while let Some((length, cell, before)) = open.pop() {
        budget.spend()?;
        path.truncate(length);
        let Some(prefix) = board.letter(cell).and_then(|letter| words.after(before, letter)) else { continue };
        path.push(cell);
        let is_wanted = board.lengths.as_ref().is_none_or(|lengths| lengths.contains(&path.len()));
        if let Some(rarity) = prefix.rarity().filter(|_| is_wanted)
            && (path[0] < cell
                || path.iter().map(|&own| board.letter(own)).ne(path.iter().rev().map(|&own| board.letter(own))))
        {
            (0..A_PLACEMENT).try_for_each(|_| budget.spend())?;
            found.push(Placement {
                cells: path.iter().map(|cell| cell.index(board.size)).collect(),
                path: path.clone(),
                rarity,
            });
        }
        open.extend(
            cell.neighbours(board.size).filter(|next| !path.contains(next)).map(|next| (length + 1, next, prefix)),
        );
    }
    found.sort_by_key(|word| (word.rarity, std::cmp::Reverse(word.path.len())));
    Ok(found)
}

/// Is given each tiling, the letters that it leaves and its rarity. It returns the rarity from which on none is wanted.
type Visit<'a, 'b> = &'b mut dyn FnMut(&[&'a Placement], Cells, u32) -> u32;

struct Search<'a, 'b> {
    budget: Budget,
    /// The lengths that are still to be filled, if they are known.
    lengths: Option<Vec<usize>>,
    chosen: Vec<&'a Placement>,
    limit: u32,
    visit: Visit<'a, 'b>,
}

impl<'a> Search<'a, '_> {
    /// `words` are those that lie within `free`. As many as `spare` more letters may be left out, beside those in `left`.
    fn explore(
        &mut self,
        free: Cells,
        words: &[&'a Placement],
        (left, spare): (Cells, usize),
        rarity: u32,
    ) -> Result<(), SearchLimit> {
        let mut counts = [0_u32; 128];
        for word in words {
            self.budget.spend()?;
            word.cells.iter().for_each(|cell| counts[cell] += 1);
        }
        let Some(cell) = free.iter().min_by_key(|&cell| counts[cell]) else {
            self.limit = (self.visit)(&self.chosen, left, rarity);
            return Ok(());
        };
        for &word in words.iter().filter(|word| word.cells.contains(cell)) {
            let (rarity, lengths) = (rarity + A_WORD + word.rarity, self.lengths.clone());
            if rarity >= self.limit {
                continue;
            } else if let Some(lengths) = &mut self.lengths {
                lengths.iter().position(|&length| length == word.path.len()).map(|at| lengths.swap_remove(at));
            }
            let is_wanted = |other: &Placement| self.lengths.as_ref().is_none_or(|all| all.contains(&other.path.len()));
            let rest: Vec<_> = words
                .iter()
                .copied()
                .filter(|other| (other.cells & word.cells).is_empty() && is_wanted(other))
                .collect();
            self.chosen.push(word);
            self.explore(free - word.cells, &rest, (left, spare), rarity)?;
            self.chosen.pop();
            self.lengths = lengths;
        }
        if spare > 0 {
            self.budget.spend()?;
            let (out, rest) =
                (Cells::from_iter([cell]), words.iter().copied().filter(|word| !word.cells.contains(cell)));
            self.explore(free - out, &rest.collect::<Vec<_>>(), (left | out, spare - 1), rarity)?;
        }
        Ok(())
    }
}

/// Visits the ways to cover all but `spare` of some letters.
pub fn search<'a>(
    free: Cells,
    words: &'a [Placement],
    lengths: Option<Vec<usize>>,
    spare: usize,
    visit: Visit<'a, '_>,
) -> Result<(), SearchLimit> {
    let fits = |word: &&Placement| {
        (word.cells - free).is_empty() && lengths.as_ref().is_none_or(|all| all.contains(&word.path.len()))
    };
    let words: Vec<&Placement> = words.iter().filter(fits).collect();
    let mut search = Search { budget: Budget::new(SEARCH_STEPS), lengths, chosen: Vec::new(), limit: u32::MAX, visit };
    search.explore(free, &words, (Cells::EMPTY, spare), 0)
}

pub fn solve(board: &Board) -> Result<Tilings, SearchLimit> {
    solve_with(board, &Words::with_users())
}

/// Common words come first, and the rest are tried only if those give no tiling.
pub fn solve_with(board: &Board, words: &Words) -> Result<Tilings, SearchLimit> {
    let mut placements = placements(board, words)?;
    let common = placements.partition_point(|word| word.rarity <= COMMON);
    let mut best = likeliest(board, &placements[..common])?;
    let is_common = !best.is_empty();
    if is_common {
        placements.truncate(common);
    } else {
        best = likeliest(board, &placements)?;
    }
    // A compound that the list lacks splits into short words, whose lengths then repeat. Those of a daily puzzle seldom do.
    let has_no_repeat = |tiling: &[Path]| tiling.is_sorted_by(|a, b| a.len() < b.len());
    let is_clear = matches!(&best[..], [only] if board.lengths.is_some() || is_common && has_no_repeat(only));
    Ok(Tilings { best, is_clear, placements })
}

/// The likeliest tiling and those that tie with it, each with its shortest word first.
fn likeliest(board: &Board, words: &[Placement]) -> Result<Vec<Vec<Path>>, SearchLimit> {
    let mut found: Vec<(u32, Vec<Path>)> = Vec::new();
    search(letters(board), words, board.lengths.clone(), 0, &mut |tiling, _, rarity| {
        let mut paths: Vec<Path> = tiling.iter().map(|word| word.path.clone()).collect();
        paths.sort_by_key(|path| (path.len(), path[0]));
        found.insert(found.partition_point(|other| other.0 <= rarity), (rarity, paths));
        let limit = found[0].0 + MARGIN;
        found.truncate(found.partition_point(|other| other.0 < limit).min(KEPT));
        found.get(KEPT - 1).map_or(limit, |last| last.0)
    })?;
    Ok(found.into_iter().map(|(_, paths)| paths).collect())
}

/// Why a board that has tilings has no answer.
pub fn tie(board: &Board) -> Option<Refusal> {
    let best = &board.tilings().ok().filter(|found| !found.is_clear && !found.best.is_empty())?.best;
    let own = |tiling: &Vec<Path>| {
        let differing = tiling.iter().filter(|word| best.len() == 1 || !best.iter().all(|other| other.contains(word)));
        board.listed(&differing.cloned().collect::<Vec<_>>())
    };
    let tilings = best.iter().map(own).collect::<Vec<_>>().join("; or with ");
    let (cause, cure) = match board.lengths {
        Some(_) => (format!("several tilings are about as likely: with {tilings}"), "try each of them"),
        None => (
            format!("without the words' lengths, no tiling is sure: it may be with {tilings}"),
            "scroll until all the slots under the board show, or give the lengths",
        ),
    };
    Some(Refusal::new(Reason::Ambiguous, cause).with_cure(cure))
}

/// The cause and the next step, for a board with no tiling.
pub fn why_none(board: &Board) -> String {
    let certain = match certain_words(board) {
        Some(words) if !words.is_empty() => format!(" If only one is, these are certain: {}.", board.listed(&words)),
        _ => String::new(),
    };
    let advice = match (words::file(), Words::with_users().fault) {
        (Some(file), Some(fault)) => format!("Your own words in {file:?} were not read: {fault}"),
        (Some(file), None) => format!("Check the letters, or add your own words to {file:?}"),
        (None, _) => "Check the letters".into(),
    };
    format!("no known words cover the board, so a word may be missing from the list.{certain} {advice}")
}

/// The words that are in every way to cover the board with common words and one that is not known.
fn certain_words(board: &Board) -> Option<Vec<Path>> {
    let (lengths, words) = (board.lengths.as_ref()?, &board.tilings().ok()?.placements);
    let (common, mut certain) = (&words[..words.partition_point(|word| word.rarity <= COMMON)], None::<Vec<Path>>);
    for (at, &missing) in lengths.iter().enumerate() {
        let others = [&lengths[..at], &lengths[at + 1..]].concat();
        let mut visit = |tiling: &[&Placement], left: Cells, _| {
            if left.iter().any(|first| is_path(board.size, first, left)) {
                let kept = certain.get_or_insert_with(|| tiling.iter().map(|word| word.path.clone()).collect());
                kept.retain(|path| tiling.iter().any(|word| word.path == *path));
            }
            if certain.as_ref().is_some_and(Vec::is_empty) { 0 } else { u32::MAX }
        };
        search(letters(board), common, Some(others), missing, &mut visit).ok()?;
    }
    certain.iter_mut().for_each(|words| words.sort_by_key(Vec::len));
    certain
}

/// Whether one word could run from `first` through all of some cells.
fn is_path(size: usize, first: usize, mut cells: Cells) -> bool {
    cells.remove(first);
    let mut onward = Cell::at(first, size).neighbours(size).map(|next| next.index(size));
    cells.is_empty() || onward.any(|next| cells.contains(next) && is_path(size, next, cells))
}
