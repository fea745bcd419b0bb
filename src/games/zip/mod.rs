//! Zip: one path through every cell, which passes the numbered discs in order and crosses no wall.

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

pub use board::{Board, SIZES};
pub use generator::generate;
use serde_json::{Value, json};

use crate::config::theme::Theme;
use crate::explain::{Deduction, Entry, Step};
use crate::game::{self, AnyBoard, AnyGame, Field, Game, Keys, Notation, Player, Sight, Sizes, Started, Verdict};
use crate::puzzle::{Cell, Mark, SearchLimit, Side, Solutions, links};
use crate::render::{Backdrop, Colouring, Scene};
use crate::vision::classes::Line;
use crate::vision::examples::Holding;
use crate::vision::ocr::{Ocr, ReadError};

pub struct Zip;

impl Game for Zip {
    fn name(&self) -> &'static str {
        "Zip"
    }

    fn variant(&self) -> crate::Game {
        crate::Game::Zip
    }

    fn generated_sizes(&self) -> Sizes {
        Sizes { all: SIZES.collect(), usual: 6 }
    }

    fn generate(&self, size: usize, seed: u64) -> Option<AnyBoard> {
        Some(Arc::new(generate(size, seed)?))
    }

    fn notation(&self) -> &'static dyn Notation {
        &Self
    }

    fn parse_json(&self, size: usize, json: &Keys) -> Result<Started, String> {
        text::from_json(size, json)
    }

    fn kinds(&self) -> &'static [usize] {
        &[3]
    }

    fn read(&self, sight: Sight, _: &mut Ocr) -> Result<Verdict, ReadError> {
        Ok(read::read(sight))
    }

    fn page(&self) -> [&'static str; 2] {
        [include_str!("page.js"), include_str!("page.css")]
    }
}

impl game::Board for Board {
    fn game(&self) -> AnyGame {
        &Zip
    }

    fn size(&self) -> usize {
        self.size
    }

    fn rows(&self) -> Vec<String> {
        text::rows(self, &[])
    }

    fn solve(&self, marks: &[Mark]) -> Result<Solutions<Vec<Mark>>, SearchLimit> {
        Ok(solver::solve(self, &self.path(marks))?.map(|path| self.marks(&path)))
    }

    fn why_unsolvable(&self) -> String {
        match solver::ends_fit_colours(self) {
            true => "no path passes every cell and the numbers in order; check the numbers and the walls".into(),
            false => format!(
                "no path through every cell can start at {} and end at {}; check the first and the last number",
                self.numbers[0],
                self.numbers[self.numbers.len() - 1]
            ),
        }
    }

    fn solution(&self, answer: &[Mark]) -> crate::Solution {
        crate::Solution::Zip(self.path(answer).iter().map(|cell| [cell.row, cell.col]).collect())
    }

    fn seen(&self, mark: Mark) -> crate::Seen {
        crate::Seen::Joined(crate::puzzle::links::ways(mark))
    }

    fn facts(&self, marks: &[Mark], answer: Option<&[Mark]>) -> Vec<(&'static str, Value)> {
        let walls = self.walls.iter().map(|&Side { first, second }| [first.row, first.col, second.row, second.col]);
        vec![
            ("numbers", json!(self.numbers)),
            ("walls", json!(walls.collect::<Vec<_>>())),
            ("path", json!(self.path(marks))),
            ("solution", json!(answer.map(|answer| self.path(answer)))),
        ]
    }

    fn mistake(&self, marks: &[Mark], answer: &[Mark]) -> Option<Step> {
        rules::mistake(self, marks, answer)
    }

    /// All that follows a wrong turn is one mistake.
    fn take_back(&self, _: &Step, marks: &mut [Mark]) {
        marks.fill(Mark::Empty);
    }

    fn deduction(&self, marks: &[Mark]) -> Box<dyn Deduction> {
        Box::new(rules::State::new(self, marks))
    }

    fn holding(&self, cell: Cell, mark: Mark) -> Holding {
        Holding { taken: mark != Mark::Empty, ..Holding::print(self.number_at(cell)) }
    }

    fn line(&self, side: Side, marks: &[Mark]) -> Line {
        match side {
            _ if self.walls.contains(&side) => Line::Heavy,
            _ if links::joined(marks).any(|link| link == side) => Line::Joined,
            _ => Line::Plain,
        }
    }

    fn fields(&self, marks: &[Mark], cell: Cell) -> Vec<Field> {
        correct::fields(self, marks, cell)
    }

    fn with_field(&self, marks: &[Mark], cell: Cell, field: usize, value: usize) -> Result<Started, String> {
        correct::set(self, marks, cell, field, value)
    }

    fn draw(&self, marks: &[Mark], scene: &mut Scene) {
        draw::board(self, marks, scene);
    }

    fn draw_over(&self, seen: &[Mark], wanted: &[Mark], backdrop: &Backdrop, scene: &mut Scene) {
        draw::over(self, seen, wanted, backdrop, scene);
    }

    fn draw_remaining(&self, marks: &[Mark], answer: &[Mark], scene: &mut Scene) {
        draw::remaining(self, marks, answer, scene);
    }

    fn draw_entry(&self, entry: Entry, is_out: bool, scene: &mut Scene) {
        rules::side(&entry).into_iter().for_each(|side| draw::pen_link(self, side, is_out, scene));
    }

    fn terminal(&self, marks: &[Mark], colouring: Colouring) -> String {
        draw::terminal(self, marks, colouring)
    }

    fn player(&self, marks: &[Mark], theme: &Theme) -> Option<Box<dyn Player>> {
        let solution = solver::solve(self, &self.path(marks)).ok()?.into_first()?;
        Some(Box::new(play::ZipPlayer::new(self, solution, theme.clicks.zip)))
    }
}
