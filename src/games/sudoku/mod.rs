//! Sudoku: each digit once in every row, column and box.

mod board;
mod correct;
mod draw;
mod generator;
mod play;
pub mod read;
mod rules;
mod solver;
mod text;

use std::sync::Arc;

pub use board::{Board, BoardError, SIZES, Shape, symbol};
pub use generator::{GENERATED_SIZES, generate};
use serde_json::{Value, json};

use crate::config::theme::Theme;
use crate::explain::{Deduction, Entry, Step};
use crate::game::{self, AnyBoard, AnyGame, Field, Game, Keys, Notation, Player, Sight, Sizes, Started, Verdict};
use crate::puzzle::{Cell, Mark, SearchLimit, Side, Solutions};
use crate::render::{Backdrop, Colouring, Scene};
use crate::vision::classes::{Classes, Line};

use crate::vision::examples::Holding;
use crate::vision::ocr::{Ocr, ReadError};
use crate::{Seen, Solution};

/// A message names this many conflicts, and counts the rest.
const CONFLICTS_NAMED: usize = 4;

pub struct Sudoku;

#[derive(Clone, Debug)]
pub struct SudokuBoard {
    /// The digits to solve from: in a picture, those that were seen, less the player's wrong ones.
    pub puzzle: Board,
    /// Digits that the solution overrules: the player's mistakes, and misreads that the solver mended.
    pub corrected: Vec<(Cell, u8)>,
}

impl Game for Sudoku {
    fn name(&self) -> &'static str {
        "Sudoku"
    }

    fn variant(&self) -> crate::Game {
        crate::Game::Sudoku
    }

    fn generated_sizes(&self) -> Sizes {
        Sizes { all: GENERATED_SIZES.into(), usual: 9 }
    }

    fn generate(&self, size: usize, seed: u64) -> Option<AnyBoard> {
        generate(size, seed).map(SudokuBoard::of)
    }

    fn notation(&self) -> &'static dyn Notation {
        &Self
    }

    fn parse_json(&self, size: usize, json: &Keys) -> Result<Started, String> {
        text::from_json(size, json)
    }

    fn is_printed(&self) -> bool {
        true
    }

    fn shows_its_size(&self, classes: &Classes) -> bool {
        read::drawn_shape(classes).is_some()
    }

    fn kinds(&self) -> &'static [usize] {
        &read::KINDS
    }

    fn read(&self, sight: Sight, ocr: &mut Ocr) -> Result<Verdict, ReadError> {
        read::read(sight, ocr)
    }

    fn page(&self) -> [&'static str; 2] {
        [include_str!("page.js"), include_str!("page.css")]
    }

    fn vote(&self, guesses: &[&dyn game::Board]) -> Option<AnyBoard> {
        let boards: Vec<&Board> =
            guesses.iter().filter_map(|guess| Some(&guess.downcast::<SudokuBoard>()?.puzzle)).collect();
        read::vote(&boards).map(SudokuBoard::of)
    }
}

impl SudokuBoard {
    pub fn of(puzzle: Board) -> AnyBoard {
        Arc::new(Self { puzzle, corrected: Vec::new() })
    }
}

fn marks_of(board: &Board) -> Vec<Mark> {
    board.digits().iter().copied().map(Mark::numbered).collect()
}

fn rows_of(shape: Shape, marks: &[Mark]) -> Vec<String> {
    marks.chunks(shape.size()).map(|row| row.iter().map(|mark| shape.symbol(mark.number())).collect()).collect()
}

impl game::Board for SudokuBoard {
    fn game(&self) -> AnyGame {
        &Sudoku
    }

    fn size(&self) -> usize {
        self.puzzle.size()
    }

    fn rows(&self) -> Vec<String> {
        self.puzzle.rows()
    }

    fn text(&self) -> String {
        self.rows().concat() + "\n"
    }

    fn givens(&self) -> Vec<Mark> {
        marks_of(&self.puzzle)
    }

    fn solve(&self, marks: &[Mark]) -> Result<Solutions<Vec<Mark>>, SearchLimit> {
        let mut solutions = self.puzzle.solve()?;
        if solutions.are_several() {
            let open = Cell::all(self.size()).zip(marks).filter(|&(cell, _)| self.puzzle.digit(cell) == 0);
            let played = open.fold(self.puzzle.clone(), |board, (cell, mark)| board.with(cell, mark.number()));
            solutions = played.solve()?.into_first().map_or(solutions, Solutions::Several);
        }
        Ok(solutions.map(|solution| marks_of(&solution)))
    }

    fn why_unsolvable(&self) -> String {
        let pairs = self.puzzle.conflicts();
        if pairs.is_empty() {
            return "no digit is repeated, but the board has no solution; check the digits against the original".into();
        }
        let shape = self.puzzle.shape();
        let named =
            pairs.iter().map(|&(a, b)| format!("{} is at both {a} and {b}", shape.symbol(self.puzzle.digit(a))));
        format!("digits conflict ({}); correct one of each pair", crate::words::first_few(named, CONFLICTS_NAMED))
    }

    fn solution(&self, answer: &[Mark]) -> Solution {
        let value = |mark: &Mark| self.puzzle.shape().value(mark.number());
        Solution::Sudoku(answer.chunks(self.size()).map(|row| row.iter().map(value).collect()).collect())
    }

    fn seen(&self, mark: Mark) -> Seen {
        if mark == Mark::Note { Seen::PencilMarks } else { Seen::Digit(self.puzzle.shape().value(mark.number())) }
    }

    fn facts(&self, marks: &[Mark], answer: Option<&[Mark]>) -> Vec<(&'static str, Value)> {
        let pairs = if answer.is_none() { self.puzzle.conflicts() } else { Vec::new() };
        let conflicts: std::collections::BTreeSet<Cell> = pairs.into_iter().flat_map(|(a, b)| [a, b]).collect();
        let shape = self.puzzle.shape();
        vec![
            ("box", json!([shape.box_rows(), shape.box_cols()])),
            ("cells", json!(rows_of(shape, marks))),
            (
                "corrected",
                self.corrected.iter().map(|&(cell, digit)| json!([cell.row, cell.col, shape.value(digit)])).collect(),
            ),
            ("conflicts", json!(Some(conflicts).filter(|cells| !cells.is_empty()))),
            ("solution", json!(answer.map(|answer| rows_of(shape, answer)))),
        ]
    }

    fn notes(&self, answer: &[Mark]) -> Vec<String> {
        let (size, shape) = (self.size(), self.puzzle.shape());
        let correction = |&(cell, digit): &(Cell, u8)| {
            let [wrong, right] = [digit, answer[cell.index(size)].number()].map(|digit| shape.symbol(digit));
            format!("corrected {cell}: it shows {wrong}, and the solution needs {right}")
        };
        let last = Some(size as u8).filter(|last| size > 9 && !self.puzzle.digits().contains(last)).map(symbol);
        let unnamed = last.map(|last| format!("neither 0 nor {last} is given, so {last} stands for the missing digit"));
        self.corrected.iter().map(correction).chain(unnamed).collect()
    }

    fn mistake(&self, marks: &[Mark], answer: &[Mark]) -> Option<Step> {
        rules::mistake(self.puzzle.shape(), marks, answer)
    }

    fn deduction(&self, marks: &[Mark]) -> Box<dyn Deduction> {
        Box::new(rules::State::new(&self.puzzle, marks))
    }

    fn holding(&self, _: Cell, mark: Mark) -> Holding {
        Holding::print((mark.number() > 0).then(|| self.puzzle.shape().value(mark.number()).into()))
    }

    fn line(&self, side: Side, _: &[Mark]) -> Line {
        if self.puzzle.shape().box_of(side.first) == self.puzzle.shape().box_of(side.second) {
            Line::Plain
        } else {
            Line::Heavy
        }
    }

    fn fields(&self, marks: &[Mark], cell: Cell) -> Vec<Field> {
        correct::fields(self, marks, cell)
    }

    fn with_field(&self, marks: &[Mark], cell: Cell, _: usize, value: usize) -> Result<Started, String> {
        Ok(correct::set(self, marks, cell, value as u8))
    }

    fn draw(&self, marks: &[Mark], scene: &mut Scene) {
        draw::board(&self.puzzle, marks, scene);
    }

    fn draw_over(&self, seen: &[Mark], wanted: &[Mark], backdrop: &Backdrop, scene: &mut Scene) {
        draw::over(self.puzzle.shape(), seen, wanted, backdrop, scene);
    }

    fn draw_remaining(&self, marks: &[Mark], answer: &[Mark], scene: &mut Scene) {
        draw::remaining(self.puzzle.shape(), marks, answer, scene);
    }

    fn draw_entry(&self, entry: Entry, is_out: bool, scene: &mut Scene) {
        draw::pen_entry(entry, is_out, scene);
    }

    fn terminal(&self, marks: &[Mark], colouring: Colouring) -> String {
        draw::terminal(&self.puzzle, marks, colouring)
    }

    fn player(&self, _: &[Mark], theme: &Theme) -> Option<Box<dyn Player>> {
        Some(Box::new(play::SudokuPlayer::new(&self.puzzle, theme.clicks.sudoku)?))
    }
}
