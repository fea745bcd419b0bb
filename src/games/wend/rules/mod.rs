//! The rules of thumb of Wend. Each step finds one whole word, and an entry is a link from one letter to the next.

use super::board::{self, Board, Path};
use super::draw;
use super::solver::{self, Cells, Placement};
use crate::explain::Difficulty::{self, Easy, Hard, Medium};
use crate::explain::{self, Deduction, Detail, Entry, Rule, Step};
use crate::puzzle::{Cell, Mark, Side};
use crate::render::Scene;
use crate::render::colours::HIGHLIGHTER;

/// Simplest first.
const RULES: [Rule<State>; 5] =
    [(dead_end, Easy), (only_word, Easy), (only_length, Medium), (pockets, Medium), (trial, Hard)];

const EVIDENCE_OPACITY: f32 = 0.45;

pub struct State {
    board: Board,
    placed: Vec<Path>,
    /// The beginnings of words that the player has drawn.
    begun: Vec<Path>,
    free: Cells,
    /// The lengths that are still to be filled, and the words that still fit.
    lengths: Option<Vec<usize>>,
    words: Vec<Placement>,
}

fn entries(path: &[Cell]) -> Vec<Entry> {
    path.windows(2).map(|pair| Entry { cell: pair[0], detail: Detail::Pair(pair[1].row, pair[1].col) }).collect()
}

/// An entry's two cells, in the word's direction.
pub fn link(entry: &Entry) -> [Cell; 2] {
    [entry.cell, if let Detail::Pair(row, col) = entry.detail { Cell::new(row, col) } else { entry.cell }]
}

fn path(entries: &[Entry]) -> Path {
    entries.first().map(|first| first.cell).into_iter().chain(entries.iter().map(|entry| link(entry)[1])).collect()
}

impl State {
    pub fn new(board: &Board, marks: &[Mark]) -> Self {
        let words = board.tilings().map(|found| found.placements.clone()).unwrap_or_default();
        let (is_whole, drawn) =
            (|path: &Path| board.answer().is_some_and(|all| all.contains(path)), board::paths(marks));
        let (whole, begun): (Vec<Path>, Vec<Path>) = drawn.into_iter().partition(is_whole);
        let (free, lengths) = (solver::letters(board), board.lengths.clone());
        let mut state = Self { board: board.clone(), placed: Vec::new(), begun, free, lengths, words };
        whole.into_iter().for_each(|word| state.place(word));
        state
    }

    fn place(&mut self, path: Path) {
        self.free -= path.iter().map(|cell| cell.index(self.board.size)).collect();
        self.lengths = self.lengths_without(path.len());
        let is_wanted = |word: &Placement| self.lengths.as_ref().is_none_or(|all| all.contains(&word.path.len()));
        self.words.retain(|word| (word.cells - self.free).is_empty() && is_wanted(word));
        self.placed.push(path);
    }

    fn lengths_without(&self, length: usize) -> Option<Vec<usize>> {
        let mut lengths = self.lengths.clone()?;
        lengths.iter().position(|&own| own == length).map(|at| lengths.remove(at));
        Some(lengths)
    }

    fn free_cells(&self) -> impl Iterator<Item = Cell> {
        self.free.iter().map(|index| Cell::at(index, self.board.size))
    }

    fn through(&self, cell: Cell) -> impl Iterator<Item = &Placement> {
        self.words.iter().filter(move |word| word.cells.contains(cell.index(self.board.size)))
    }

    /// As in "the K at row 2, column 5".
    fn name(&self, cell: Cell) -> String {
        format!("the {} at {cell}", self.board.word(&[cell]))
    }

    fn placing(&self, rule: &'static str, reason: String, word: &Placement, evidence: Vec<Cell>) -> Step {
        let text = format!("{reason} {}, which starts at {}", self.board.word(&word.path), word.path[0]);
        Step { place: entries(&word.path), evidence, ..Step::new(rule, crate::words::sentence(text)) }
    }

    /// Whether each group of letters that a word would leave can be made of the lengths that are left.
    fn leaves_room(&self, word: &Placement) -> bool {
        let (size, free) = (self.board.size, self.free - word.cells);
        let groups = Side::components(
            size,
            Side::all(size).filter(|side| side.indices(size).iter().all(|&at| free.contains(at))),
        );
        let shortest = solver::words::LENGTHS.into_inner().0;
        let sums = self
            .lengths_without(word.path.len())
            .map_or(u128::MAX << shortest, |all| all.iter().fold(1, |sums, length| sums | sums << length));
        free.iter().all(|cell| sums >> free.iter().filter(|&other| groups[other] == groups[cell]).count() & 1 == 1)
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

fn dead_end(state: &State) -> Option<Step> {
    let size = state.board.size;
    let is_end = |cell: &Cell| cell.neighbours(size).filter(|next| state.free.contains(next.index(size))).count() == 1;
    let (cell, word) = state.free_cells().filter(is_end).find_map(|cell| Some((cell, only(state.through(cell))?)))?;
    let reason = format!(
        "{} has one open side, so a word begins or ends there, and the only one that does is",
        state.name(cell)
    );
    Some(state.placing("dead-end", reason, word, vec![cell]))
}

fn only_word(state: &State) -> Option<Step> {
    let (cell, word) = state.free_cells().find_map(|cell| Some((cell, only(state.through(cell))?)))?;
    Some(state.placing("only-word", format!("the only word that can cover {} is", state.name(cell)), word, vec![cell]))
}

fn only_length(state: &State) -> Option<Step> {
    let of_length = |&length: &usize| only(state.words.iter().filter(|word| word.path.len() == length));
    let word = state.lengths.iter().flatten().find_map(of_length)?;
    let reason = format!("the only word of {} letters that is left on the board is", word.path.len());
    Some(state.placing("only-length", reason, word, vec![word.path[0]]))
}

fn pockets(state: &State) -> Option<Step> {
    let roomy = |cell: Cell| Some((cell, only(state.through(cell).filter(|word| state.leaves_room(word)))?));
    let (cell, word) = state.free_cells().find_map(roomy)?;
    let reason =
        format!("every word through {} shuts in some letters that the lengths cannot fill, except", state.name(cell));
    Some(state.placing("pocket", reason, word, vec![cell]))
}

/// The letter with the fewest words has each of them tried to the end.
fn trial(state: &State) -> Option<Step> {
    let (answer, cell) = (state.board.answer()?, state.free_cells().min_by_key(|&cell| state.through(cell).count())?);
    let (word, mut has_rival) = (state.through(cell).find(|word| answer.contains(&word.path))?, false);
    for other in state.through(cell).filter(|other| other.path != word.path) {
        let (free, lengths) = (state.free - other.cells, state.lengths_without(other.path.len()));
        let mut visit = |_: &[&Placement], _, _| {
            has_rival = true;
            0
        };
        solver::search(free, &state.words, lengths, 0, &mut visit).ok()?;
    }
    let (rule, reason) = match has_rival {
        true => (
            "commonest",
            format!(
                "of the ways to cover {} and all the rest, the one with far the commonest words has",
                state.name(cell)
            ),
        ),
        false => (
            "trial",
            format!("after any other word through {} the rest cannot be covered, so it is in", state.name(cell)),
        ),
    };
    Some(state.placing(rule, reason, word, vec![cell]))
}

impl Deduction for State {
    fn next_step(&self, limit: Difficulty) -> Option<(Step, Difficulty)> {
        explain::first_step(&RULES, self, limit)
    }

    fn apply(&mut self, step: &Step) {
        if !step.place.is_empty() {
            self.place(path(&step.place));
        }
    }

    fn is_finished(&self) -> bool {
        self.free.is_empty()
    }

    fn is_open(&self, entry: Entry) -> bool {
        !self.placed.iter().chain(&self.begun).any(|word| entries(word).contains(&entry))
    }

    fn draw(&self, step: Option<&Step>, scene: &mut Scene) {
        let new = step.map(|step| path(&step.place)).filter(|word| !word.is_empty());
        let lit = |scene: &mut Scene| {
            step.iter()
                .flat_map(|step| &step.evidence)
                .for_each(|&cell| scene.fill(cell, HIGHLIGHTER, EVIDENCE_OPACITY));
        };
        draw::board(&self.board, &self.placed.iter().cloned().chain(new).collect::<Vec<_>>(), lit, scene);
    }
}

/// Where a step's word starts, and nothing more of it.
pub fn nudge(step: &Step) -> Option<Step> {
    let (first, length) = (step.place.first()?.cell, step.place.len() + 1);
    Some(Step {
        evidence: vec![first],
        ..Step::new(Step::NUDGE, format!("A word of {length} letters starts at {first}."))
    })
}

/// A drawn word that is not the whole or the beginning of one of the answer's.
pub fn mistake(board: &Board, marks: &[Mark], answer: &[Mark]) -> Option<Step> {
    let answer = board::paths(answer);
    let wrong = board::paths(marks).into_iter().find(|drawn| !board::is_right(drawn, &answer))?;
    let is_backwards = answer.iter().any(|word| word.iter().rev().eq(&wrong));
    let reason = match &board.lengths {
        _ if is_backwards => "those letters make a word the other way round".into(),
        Some(lengths) if lengths.iter().all(|&length| length < wrong.len()) => {
            format!("no slot has {} letters", wrong.len())
        }
        _ => "the other letters cannot all be covered beside it".to_owned(),
    };
    let text = format!("{} from {} is wrong: {reason}, so take it off.", board.word(&wrong), wrong[0]);
    Some(Step { cross: entries(&wrong), evidence: wrong, ..Step::new(Step::MISTAKE, text) })
}
