//! A game's rules, as a page has them, with no notion of time.

use queensbot::unstable::puzzle::{Cell, Puzzle, Random, queens, sudoku};
use queensbot::unstable::render::Figure;
use queensbot::unstable::vision::Mark;

pub struct Page {
    figure: Figure,
    answer: Vec<Mark>,
    locked: Vec<bool>,
    auto_cross: bool,
    chosen: Option<usize>,
    /// Right queens or digits that were taken away again.
    pub undone: usize,
}

impl Page {
    fn new(figure: Figure, answer: Figure) -> Self {
        let locked = figure.marks.iter().map(|&mark| mark != Mark::Empty).collect();
        Self { figure, answer: answer.marks, locked, auto_cross: false, chosen: None, undone: 0 }
    }

    pub fn queens(size: usize, seed: u64) -> Self {
        let board = queens::generate(size, seed).unwrap();
        let solution = board.solve().unwrap().into_first().unwrap();
        let figure = Figure::new(Puzzle::Queens(board));
        Self::new(figure.clone(), figure.with_queens(&solution))
    }

    /// A board that a player has been at: some crosses, and queens that may be right, wrong or locked.
    pub fn started_queens(random: &mut Random, seed: u64) -> Self {
        let mut page = Self::queens(6 + random.below(5), seed);
        page.auto_cross = random.below(3) == 0;
        for _ in 0..random.below(12) {
            let at = random.below(page.answer.len());
            page.figure.marks[at] = [Mark::Cross, Mark::Cross, Mark::Queen][random.below(3)];
        }
        let right = random.shuffled((0..page.answer.len()).filter(|&at| page.answer[at] == Mark::Queen));
        for &at in &right[..random.below(3)] {
            (page.figure.marks[at], page.locked[at]) = (Mark::Queen, true);
        }
        page
    }

    pub fn sudoku(size: usize, seed: u64) -> Self {
        let board = sudoku::generate(size, seed).unwrap();
        let solution = board.solve().unwrap().into_first().unwrap();
        let figure = Figure::new(Puzzle::Sudoku(board));
        Self::new(figure.clone(), figure.with_digits(&solution))
    }

    pub fn size(&self) -> usize {
        self.figure.puzzle.size()
    }

    pub fn is_won(&self) -> bool {
        let kept = |&mark: &Mark| if mark == Mark::Cross { Mark::Empty } else { mark };
        self.figure.marks.iter().map(kept).eq(self.answer.iter().map(kept))
    }

    /// What the page draws.
    pub fn shown(&self) -> Figure {
        let mut shown = self.figure.clone();
        if let (Puzzle::Queens(board), true) = (&self.figure.puzzle, self.auto_cross) {
            let queens = self.figure.cells_with(Mark::Queen);
            for cell in self.figure.cells_with(Mark::Empty) {
                if queens.iter().any(|&queen| board.attacks(queen, cell)) {
                    shown.marks[cell.index(self.size())] = Mark::Cross;
                }
            }
        }
        shown
    }

    pub fn click(&mut self, cell: Cell) {
        let at = cell.index(self.size());
        match (&self.figure.puzzle, self.shown().marks[at]) {
            (Puzzle::Sudoku(_), _) => self.chosen = Some(at),
            (_, Mark::Empty) => self.set(at, Mark::Cross),
            (_, Mark::Cross) => self.set(at, Mark::Queen),
            _ => self.set(at, Mark::Empty),
        }
    }

    pub fn key(&mut self, key: char) {
        if let (Some(at), Some(digit)) = (self.chosen, key.to_digit(10)) {
            self.set(at, Mark::Digit(digit as u8));
        }
    }

    fn set(&mut self, at: usize, mark: Mark) {
        if !self.locked[at] && !self.is_won() {
            let old = std::mem::replace(&mut self.figure.marks[at], mark);
            self.undone += usize::from(old != mark && old != Mark::Empty && old == self.answer[at]);
        }
    }
}
