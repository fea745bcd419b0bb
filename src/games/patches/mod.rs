//! Patches: rectangles that tile the board, each with one clue to its area or shape.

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

pub use board::{Board, Clue, Form, Patch, SIZES};
pub use generator::generate;
use serde_json::{Value, json};

use crate::config::theme::Theme;
use crate::explain::{Deduction, Entry, Step};
use crate::game::{self, AnyBoard, AnyGame, Field, Game, Keys, Notation, Player, Sight, Sizes, Started, Verdict};
use crate::puzzle::{Cell, Mark, SearchLimit, Side, Solutions, links};
use crate::render::{Backdrop, Colouring, Scene};
use crate::vision::classes::WITH_BADGES;
use crate::vision::classes::{Badge, Line};
use crate::vision::examples::Holding;
use crate::vision::ocr::{Ocr, ReadError};

const DAILY_SIZES: std::ops::RangeInclusive<usize> = 5..=8;

pub struct Patches;

impl Game for Patches {
    fn name(&self) -> &'static str {
        "Patches"
    }

    fn variant(&self) -> crate::Game {
        crate::Game::Patches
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
        &[WITH_BADGES]
    }

    fn read(&self, sight: Sight, _: &mut Ocr) -> Result<Verdict, ReadError> {
        Ok(read::read(sight))
    }

    fn page(&self) -> [&'static str; 2] {
        [include_str!("page.js"), include_str!("page.css")]
    }

    fn is_daily_size(&self, size: usize) -> bool {
        DAILY_SIZES.contains(&size)
    }
}

impl game::Board for Board {
    fn game(&self) -> AnyGame {
        &Patches
    }

    fn size(&self) -> usize {
        self.size
    }

    fn rows(&self) -> Vec<String> {
        text::rows(self, &[])
    }

    fn solve(&self, marks: &[Mark]) -> Result<Solutions<Vec<Mark>>, SearchLimit> {
        Ok(solver::solve(self, &Patch::all_in(marks))?.map(|patches| Patch::marks(self.size, &patches)))
    }

    fn why_unsolvable(&self) -> String {
        let (asked, cells) = (self.clues.iter().filter_map(|clue| clue.area).sum::<usize>(), self.size.pow(2));
        if let Some(clue) = self.clues.iter().find(|clue| self.placements(clue).is_empty()) {
            format!("no patch fits {clue} without leaving the board or holding another clue; check that clue")
        } else if asked > cells || asked < cells && self.clues.iter().all(|clue| clue.area.is_some()) {
            format!("the clues ask for {asked} cells, and the board has {cells}; check their numbers")
        } else {
            "no rectangles that fit the clues cover the board; check the clues".into()
        }
    }

    fn solution(&self, answer: &[Mark]) -> crate::Solution {
        crate::Solution::Patches(rectangles(answer))
    }

    fn seen(&self, mark: Mark) -> crate::Seen {
        crate::Seen::Joined(crate::puzzle::links::ways(mark))
    }

    fn facts(&self, marks: &[Mark], answer: Option<&[Mark]>) -> Vec<(&'static str, Value)> {
        let clues = self.clues.iter().map(|clue| json!([clue.cell.row, clue.cell.col, clue.form, clue.area]));
        vec![
            ("clues", clues.collect()),
            ("drawn", json!(rectangles(marks))),
            ("solution", json!(answer.map(rectangles))),
        ]
    }

    fn mistake(&self, marks: &[Mark], answer: &[Mark]) -> Option<Step> {
        rules::mistake(self, marks, answer)
    }

    fn take_back(&self, mistake: &Step, marks: &mut [Mark]) {
        mistake.evidence.iter().for_each(|cell| marks[cell.index(self.size)] = Mark::Empty);
    }

    fn deduction(&self, marks: &[Mark]) -> Box<dyn Deduction> {
        Box::new(rules::State::new(self, marks))
    }

    fn holding(&self, cell: Cell, mark: Mark) -> Holding {
        let clue = self.clues.iter().find(|clue| clue.cell == cell);
        let badge =
            clue.map_or(Badge::None, |clue| [Badge::Square, Badge::Wide, Badge::Tall, Badge::Any][clue.form as usize]);
        Holding { badge, taken: mark != Mark::Empty, ..Holding::print(clue.and_then(|clue| clue.area)) }
    }

    fn line(&self, side: Side, marks: &[Mark]) -> Line {
        if links::joined(marks).any(|link| link == side) { Line::Joined } else { Line::Plain }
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
        draw::remaining(marks, answer, scene);
    }

    fn draw_entry(&self, entry: Entry, is_out: bool, scene: &mut Scene) {
        draw::pen_patch(rules::patch(&entry), is_out, scene);
    }

    fn terminal(&self, marks: &[Mark], colouring: Colouring) -> String {
        draw::terminal(self, marks, colouring)
    }

    fn player(&self, marks: &[Mark], theme: &Theme) -> Option<Box<dyn Player>> {
        let solution = solver::solve(self, &Patch::all_in(marks)).ok()?.into_first()?;
        Some(Box::new(play::PatchesPlayer::new(self, solution, theme.clicks.patches)))
    }
}

fn rectangles(marks: &[Mark]) -> Vec<[usize; 4]> {
    Patch::all_in(marks).into_iter().map(Patch::numbers).collect()
}
