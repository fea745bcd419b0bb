//! Queens: one queen in each row, column and region, and no two that touch.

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

pub use board::{Board, BoardError, MAX_SIZE, MIN_SIZE, Solution};
pub use generator::{GENERATED_SIZES, generate};
use image::RgbImage;
use serde_json::{Value, json};

use crate::config::theme::Theme;
use crate::explain::{Deduction, Entry, Step};
use crate::game::{
    self, AnyBoard, AnyGame, Field, Game, Keys, Notation, Player, Reading, Sight, Sizes, Started, Verdict,
};
use crate::pixels::{Picture, Rgb};
use crate::printable::printable;
use crate::puzzle::{Cell, Mark, SearchLimit, Solutions};
use crate::render::{Backdrop, Colouring, Scene, colours, ink_on};
use crate::vision::Grid;
use crate::vision::ocr::{Ocr, ReadError};

pub const QUEEN: Mark = Mark::Symbol(1);
pub const CROSS: Mark = Mark::Note;

pub struct Queens;

/// A board with its look.
#[derive(Clone, Debug)]
pub struct QueensBoard {
    pub regions: Board,
    /// Each region's fill.
    colours: Vec<Rgb>,
    /// How each region was written, if it came from text.
    labels: Vec<String>,
}

impl Game for Queens {
    fn name(&self) -> &'static str {
        "Queens"
    }

    fn variant(&self) -> crate::Game {
        crate::Game::Queens
    }

    fn generated_sizes(&self) -> Sizes {
        Sizes { all: GENERATED_SIZES.collect(), usual: 8 }
    }

    fn generate(&self, size: usize, seed: u64) -> Option<AnyBoard> {
        Some(QueensBoard::labelled(generate(size, seed)?, Vec::new()))
    }

    fn notation(&self) -> &'static dyn Notation {
        &Self
    }

    fn parse_json(&self, size: usize, json: &Keys) -> Result<Started, String> {
        text::from_json(size, json)
    }

    fn kinds(&self) -> &'static [usize] {
        &[read::KIND]
    }

    fn read(&self, sight: Sight, _: &mut Ocr) -> Result<Verdict, ReadError> {
        Ok(read::read(sight))
    }

    fn read_bare(&self, picture: &Picture, grid: &Grid, theme: &Arc<Theme>) -> Option<Reading> {
        read::read_bare(picture, grid, theme)
    }

    fn page(&self) -> [&'static str; 2] {
        [include_str!("page.js"), include_str!("page.css")]
    }

    fn fingerprint(&self, picture: &Picture, grid: &Grid) -> Vec<f32> {
        read::fingerprint(picture, grid)
    }

    fn debug_pictures(
        &self,
        picture: &Picture,
        grid: &Grid,
        verdict: &Verdict,
        theme: &Theme,
    ) -> Vec<(&'static str, RgbImage)> {
        read::debug::pictures(picture, grid, verdict, theme)
    }
}

impl QueensBoard {
    /// A board that came without colours.
    pub fn labelled(regions: Board, labels: Vec<String>) -> AnyBoard {
        Arc::new(Self { colours: colours::region_colours(regions.size(), &labels), regions, labels })
    }

    fn fill(&self, cell: Cell) -> Rgb {
        self.colours[self.regions.region(cell)]
    }

    /// Regions go by their colours. A text's own labels are added, since its author has never seen those colours.
    fn region_names(&self) -> Vec<String> {
        let mut names = colours::colour_names(&self.colours);
        names.iter_mut().zip(&self.labels).for_each(|(name, label)| *name += &format!(" ({})", printable(label)));
        names
    }
}

impl game::Board for QueensBoard {
    fn game(&self) -> AnyGame {
        &Queens
    }

    fn size(&self) -> usize {
        self.regions.size()
    }

    fn rows(&self) -> Vec<String> {
        self.regions.rows()
    }

    fn text(&self) -> String {
        self.rows().join("\n") + "\n"
    }

    fn solve(&self, marks: &[Mark]) -> Result<Solutions<Vec<Mark>>, SearchLimit> {
        Ok(self.regions.solve_keeping(&QUEEN.cells_in(marks))?.map(|solution| {
            Cell::all(self.size())
                .map(|cell| if solution.queens()[cell.row] == cell { QUEEN } else { Mark::Empty })
                .collect()
        }))
    }

    /// One solution with no queen on those cells keeps every rule, whatever regions they are of.
    fn is_safe_without(&self, hidden: &[Cell]) -> bool {
        let Ok(Solutions::One(solution)) = self.regions.solve() else { return false };
        !solution.queens().iter().any(|queen| hidden.contains(queen))
    }

    fn why_unsolvable(&self) -> String {
        "there is no way to put one queen in each row, column and region with no two touching; check the regions".into()
    }

    fn solution(&self, answer: &[Mark]) -> crate::Solution {
        crate::Solution::Queens(QUEEN.cells_in(answer).iter().map(|cell| [cell.row, cell.col]).collect())
    }

    fn seen(&self, mark: Mark) -> crate::Seen {
        if mark == QUEEN { crate::Seen::Queen } else { crate::Seen::Cross }
    }

    fn facts(&self, marks: &[Mark], answer: Option<&[Mark]>) -> Vec<(&'static str, Value)> {
        vec![
            ("regions", json!(self.rows())),
            ("queens", json!(QUEEN.cells_in(marks))),
            ("crosses", json!(CROSS.cells_in(marks))),
            ("solution", json!(answer.map(|answer| QUEEN.cells_in(answer)))),
        ]
    }

    fn mistake(&self, marks: &[Mark], answer: &[Mark]) -> Option<Step> {
        rules::mistake(&self.regions, marks, answer)
    }

    fn deduction(&self, marks: &[Mark]) -> Box<dyn Deduction> {
        Box::new(rules::State::new(self, marks))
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
        backdrop
            .replace_marks(seen, wanted, scene, |scene, cell, mark, fill| draw::mark(scene, cell, mark, ink_on(fill)));
    }

    fn draw_remaining(&self, marks: &[Mark], answer: &[Mark], scene: &mut Scene) {
        draw::remaining(marks, answer, scene);
    }

    fn draw_entry(&self, entry: Entry, is_out: bool, scene: &mut Scene) {
        draw::pen_entry(entry.cell, is_out, scene);
    }

    fn names(&self) -> Vec<(String, Vec<Cell>)> {
        let cells = |region| Cell::all(self.size()).filter(|&cell| self.regions.region(cell) == region).collect();
        self.region_names().into_iter().zip((0..).map(cells)).collect()
    }

    fn terminal(&self, marks: &[Mark], colouring: Colouring) -> String {
        draw::terminal(self, marks, colouring)
    }

    fn legend(&self) -> Option<String> {
        let entries = self
            .region_names()
            .into_iter()
            .enumerate()
            .map(|(region, name)| format!("{}: {name}", Board::letter(region)));
        Some(entries.collect::<Vec<_>>().join(", "))
    }

    fn player(&self, marks: &[Mark], theme: &Theme) -> Option<Box<dyn Player>> {
        Some(Box::new(play::QueensPlayer::new(&self.regions, marks, theme)?))
    }
}
