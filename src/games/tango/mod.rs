//! Tango: each row and column half suns and half moons, never three alike together, and every sign obeyed.

mod board;
mod correct;
mod draw;
mod generator;
mod play;
mod read;
mod rules;
mod solver;
mod text;

use std::sync::Arc;

pub use board::{Board, MOON, SIZES, SUN, Sign};
use board::{is_symbol, letter};
pub use generator::generate;
use serde_json::{Value, json};

use crate::config::theme::Theme;
use crate::explain::{Deduction, Entry, Step};
use crate::game::{self, AnyBoard, AnyGame, Field, Game, Keys, Notation, Player, Sight, Sizes, Started, Verdict};
use crate::puzzle::{Cell, Mark, SearchLimit, Side, Solutions};
use crate::render::{Backdrop, Colouring, Scene, pen};
use crate::vision::classes::{self, Content};
use crate::vision::examples::Holding;
use crate::vision::ocr::{Ocr, ReadError};
use crate::{Seen, Solution};

/// How far from a cell's middle a symbol reaches, in cells: short of the signs.
const SYMBOL_REACH: f32 = 0.33;

pub struct Tango;

impl Game for Tango {
    fn name(&self) -> &'static str {
        "Tango"
    }

    fn variant(&self) -> crate::Game {
        crate::Game::Tango
    }

    fn generated_sizes(&self) -> Sizes {
        Sizes { all: SIZES.into(), usual: 6 }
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
        &[2]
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
        &Tango
    }

    fn size(&self) -> usize {
        self.size
    }

    fn rows(&self) -> Vec<String> {
        text::lines(self, |cell| format!(" {} ", letter(self.givens[cell.index(self.size)])))
    }

    fn givens(&self) -> Vec<Mark> {
        self.givens.clone()
    }

    fn solve(&self, marks: &[Mark]) -> Result<Solutions<Vec<Mark>>, SearchLimit> {
        solver::solve_keeping(self, marks)
    }

    fn why_unsolvable(&self) -> String {
        let cause = self
            .broken_rule(&self.givens)
            .map_or("no way of filling the board keeps every rule".into(), |(rule, _)| rule);
        format!("{cause}; check the givens and the signs against the original")
    }

    fn solution(&self, answer: &[Mark]) -> Solution {
        Solution::Tango(text::letters(answer))
    }

    fn seen(&self, mark: Mark) -> Seen {
        if mark == board::SUN { Seen::Sun } else { Seen::Moon }
    }

    fn facts(&self, marks: &[Mark], answer: Option<&[Mark]>) -> Vec<(&'static str, Value)> {
        let locked: Vec<Cell> =
            Cell::all(self.size).filter(|cell| is_symbol(self.givens[cell.index(self.size)])).collect();
        let signs = self.signs.iter().map(|sign @ Sign { side: Side { first, second }, .. }| {
            json!([first.row, first.col, second.row, second.col, sign.symbol()])
        });
        vec![
            ("cells", json!(text::letters(marks))),
            ("locked", json!(locked)),
            ("signs", signs.collect()),
            ("solution", json!(answer.map(text::letters))),
        ]
    }

    fn mistake(&self, marks: &[Mark], answer: &[Mark]) -> Option<Step> {
        rules::mistake(self, marks, answer)
    }

    fn deduction(&self, marks: &[Mark]) -> Box<dyn Deduction> {
        Box::new(rules::State::new(self, marks))
    }

    fn holding(&self, cell: Cell, mark: Mark) -> Holding {
        let (content, given) =
            (if mark == Mark::Empty { Content::Blank } else { Content::Icon }, self.givens[cell.index(self.size)]);
        Holding { content, sun: mark == SUN, given: given != Mark::Empty, ..Holding::default() }
    }

    fn line(&self, side: Side, _: &[Mark]) -> classes::Line {
        let sign = self.signs.iter().find(|sign| sign.side == side);
        sign.map_or(
            classes::Line::Plain,
            |sign| if sign.is_equal { classes::Line::Equal } else { classes::Line::Cross },
        )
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
        // Signs reach into the cells, so only the symbol's own part of a cell is painted out.
        backdrop.replace_marks_within(SYMBOL_REACH, seen, wanted, scene, |scene, cell, mark, _| {
            draw::symbol(scene, cell, mark)
        });
    }

    fn draw_remaining(&self, marks: &[Mark], answer: &[Mark], scene: &mut Scene) {
        draw::remaining(marks, answer, scene);
    }

    fn draw_entry(&self, entry: Entry, is_out: bool, scene: &mut Scene) {
        match is_out {
            true => pen::wrong(scene, entry.cell),
            false => draw::hollow(scene, entry.cell, rules::mark_of(entry)),
        }
    }

    fn terminal(&self, marks: &[Mark], colouring: Colouring) -> String {
        draw::terminal(self, marks, colouring)
    }

    fn player(&self, marks: &[Mark], theme: &Theme) -> Option<Box<dyn Player>> {
        Some(Box::new(play::TangoPlayer::new(self.solve(marks).ok()?.into_first()?, theme.clicks.button)))
    }
}
