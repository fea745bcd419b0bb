//! Wend: words of the given lengths that run through shared sides, and cover every letter once.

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

pub use board::{Board, SIZES, marks, paths};
use serde_json::{Value, json};
pub use solver::words;

use crate::config::theme::Theme;
use crate::explain::{Deduction, Entry, Step};
use crate::game::{self, AnyBoard, AnyGame, Field, Game, Keys, Notation, Player, Sight, Sizes, Started, Verdict};
use crate::puzzle::{Cell, Mark, SearchLimit, Side, Solutions, links};
use crate::render::{Backdrop, Colouring, Scene};
use crate::vision::Refusal;
use crate::vision::classes::{Content, Line};
use crate::vision::examples::Holding;
use crate::vision::ocr::{Ocr, ReadError};

pub struct Wend;

impl Game for Wend {
    fn name(&self) -> &'static str {
        "Wend"
    }

    fn variant(&self) -> crate::Game {
        crate::Game::Wend
    }

    fn generated_sizes(&self) -> Sizes {
        Sizes { all: generator::SIZES.collect(), usual: 6 }
    }

    fn generate(&self, size: usize, seed: u64) -> Option<AnyBoard> {
        Some(Arc::new(generator::generate(size, seed)?))
    }

    fn notation(&self) -> &'static dyn Notation {
        &Self
    }

    fn parse_json(&self, size: usize, json: &Keys) -> Result<Started, String> {
        text::from_json(size, json)
    }

    fn kinds(&self) -> &'static [usize] {
        &[9]
    }

    fn read(&self, sight: Sight, _: &mut Ocr) -> Result<Verdict, ReadError> {
        Ok(read::read(sight))
    }

    fn page(&self) -> [&'static str; 2] {
        [include_str!("page.js"), include_str!("page.css")]
    }

    fn is_daily_size(&self, size: usize) -> bool {
        size >= 5
    }
}

impl game::Board for Board {
    fn game(&self) -> AnyGame {
        &Wend
    }

    fn size(&self) -> usize {
        self.size
    }

    fn rows(&self) -> Vec<String> {
        text::rows(self, &[])
    }

    fn solve(&self, _: &[Mark]) -> Result<Solutions<Vec<Mark>>, SearchLimit> {
        let found = self.tilings()?;
        let Some(first) = found.best.first().map(|tiling| marks(self.size, tiling)) else { return Ok(Solutions::None) };
        Ok(if found.is_clear { Solutions::One(first) } else { Solutions::Several(first) })
    }

    fn why_unsolvable(&self) -> String {
        solver::why_none(self)
    }

    fn tie(&self) -> Option<Refusal> {
        solver::tie(self)
    }

    fn solution(&self, answer: &[Mark]) -> crate::Solution {
        let word = |path: Vec<Cell>| (self.word(&path), path.iter().map(|cell| [cell.row, cell.col]).collect());
        crate::Solution::Wend(self.in_order(answer).into_iter().map(word).collect())
    }

    fn seen(&self, mark: Mark) -> crate::Seen {
        crate::Seen::Joined(links::ways(mark))
    }

    fn facts(&self, marks: &[Mark], answer: Option<&[Mark]>) -> Vec<(&'static str, Value)> {
        let solution = answer.map(|answer| self.in_order(answer));
        let words = solution.as_ref().map(|paths| paths.iter().map(|path| self.word(path)).collect::<Vec<_>>());
        vec![
            ("cells", json!(text::cells(self))),
            ("lengths", json!(self.lengths)),
            ("drawn", json!(paths(marks))),
            ("words", json!(words)),
            ("solution", json!(solution)),
        ]
    }

    fn mistake(&self, marks: &[Mark], answer: &[Mark]) -> Option<Step> {
        rules::mistake(self, marks, answer)
    }

    fn take_back(&self, mistake: &Step, marks: &mut [Mark]) {
        mistake.evidence.iter().for_each(|cell| marks[cell.index(self.size)] = Mark::Empty);
    }

    fn nudge(&self, step: &Step) -> Option<Step> {
        rules::nudge(step)
    }

    fn deduction(&self, marks: &[Mark]) -> Box<dyn Deduction> {
        Box::new(rules::State::new(self, marks))
    }

    fn holding(&self, cell: Cell, mark: Mark) -> Holding {
        let content = if self.letter(cell).is_some() { Content::Print } else { Content::Blank };
        Holding { content, taken: mark != Mark::Empty, ..Holding::default() }
    }

    fn line(&self, side: Side, marks: &[Mark]) -> Line {
        match side {
            _ if links::joined(marks).any(|link| link == side) => Line::Joined,
            _ if self.letter(side.first).is_some() != self.letter(side.second).is_some() => Line::Heavy,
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
        draw::board(self, &paths(marks), |_| {}, scene);
    }

    fn draw_over(&self, seen: &[Mark], wanted: &[Mark], backdrop: &Backdrop, scene: &mut Scene) {
        draw::over(self, seen, wanted, backdrop, scene);
    }

    fn draw_remaining(&self, marks: &[Mark], answer: &[Mark], scene: &mut Scene) {
        draw::remaining(marks, answer, scene);
    }

    fn draw_entry(&self, entry: Entry, is_out: bool, scene: &mut Scene) {
        draw::pen_link(rules::link(&entry), is_out, scene);
    }

    fn terminal(&self, marks: &[Mark], colouring: Colouring) -> String {
        draw::terminal(self, marks, colouring)
    }

    fn player(&self, _: &[Mark], theme: &Theme) -> Option<Box<dyn Player>> {
        Some(Box::new(play::WendPlayer::new(self.size, self.answer()?.to_vec(), theme.clicks.wend)))
    }
}
