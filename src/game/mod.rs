//! The interfaces that every game fills. The rest of the program knows a game only through these.

mod blank;
pub mod cycle;
mod decode;
mod field;
mod generate;
mod json;
mod moves;
mod notation;
pub mod player;
pub mod sample;
mod stop;
mod verdict;

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

pub use blank::Blank;
pub use decode::{Clues, MAX_REPAIR, Unsettled};
pub use field::Field;
pub use generate::{GenerateError, Generator, Sizes, check_size};
use image::RgbImage;
pub use json::Keys;
pub use moves::{Control, Gesture, Move};
pub use notation::{BLANKS, Claim, Element, Line, Notation, Read, Row, TextParser, XmlReader, unstarted};
pub use player::Player;
use serde_json::Value;
pub use stop::{Halt, Stop};
pub use verdict::{Doubt, Look, Reading, Sight, Verdict};

use crate::config::theme::Theme;
use crate::explain::{Deduction, Entry, Step};
use crate::pixels::Picture;
use crate::puzzle::{Cell, Mark, SearchLimit, Side, Solutions};
use crate::render::{Backdrop, Colouring, Scene};
use crate::vision::classes::{self, Classes};
use crate::vision::examples::Holding;
use crate::vision::ocr::{Ocr, ReadError};
use crate::vision::{Grid, Refusal, follow};
use crate::{Seen, Solution};

pub type AnyGame = &'static dyn Game;
pub type AnyBoard = Arc<dyn Board>;

/// A puzzle, and what has been played on it.
pub type Started = (AnyBoard, Vec<Mark>);

/// A kind of puzzle.
pub trait Game: Sync {
    /// As people write it. In lower case it is the game's word in flags and JSON.
    fn name(&self) -> &'static str;

    /// Its variant in the library.
    fn variant(&self) -> crate::Game;

    fn generated_sizes(&self) -> Sizes;

    /// A puzzle with one solution, or `None` for another size. A seed gives the same puzzle in every release.
    fn generate(&self, size: usize, seed: u64) -> Option<AnyBoard>;

    fn notation(&self) -> &'static dyn Notation;

    /// The puzzle in an object with `size` and this game's keys. A mistake says the cause and the next step.
    fn parse_json(&self, size: usize, json: &Keys) -> Result<Started, String>;

    /// The kinds of board, among those that the network knows, that are this game's.
    fn kinds(&self) -> &'static [usize];

    /// Decodes a classified grid. Whether it is this game's, whole and uncovered is left to the caller.
    fn read(&self, sight: Sight, ocr: &mut Ocr) -> Result<Verdict, ReadError>;

    /// The same reading without the network, of a board so plain that it would have nothing to add.
    fn read_bare(&self, _picture: &Picture, _grid: &Grid, _theme: &Arc<Theme>) -> Option<Reading> {
        None
    }

    /// Its script and its style sheet for the practice page.
    fn page(&self) -> [&'static str; 2];

    /// Whether its daily boards can have this size, although other games keep that for examples.
    fn is_daily_size(&self, _size: usize) -> bool {
        false
    }

    /// Whether it is met on paper too, where a grid may curve and have print around it.
    fn is_printed(&self) -> bool {
        false
    }

    /// Whether a grid has lines that no part of a larger board has.
    fn shows_its_size(&self, _: &Classes) -> bool {
        false
    }

    /// Numbers that tell one puzzle from another in a video, whatever the light.
    fn fingerprint(&self, picture: &Picture, grid: &Grid) -> Vec<f32> {
        follow::ink(picture, grid)
    }

    /// The puzzle that most of several doubtful readings agree on, if it is safe.
    fn vote(&self, _guesses: &[&dyn Board]) -> Option<AnyBoard> {
        None
    }

    /// Named pictures of what it measures on a grid, beyond what the network says.
    fn debug_pictures(&self, _: &Picture, _: &Grid, _: &Verdict, _: &Theme) -> Vec<(&'static str, RgbImage)> {
        Vec::new()
    }
}

/// One puzzle. What has been played on it is kept apart, as a [`Mark`] a cell, row by row.
pub trait Board: Any + Debug + Send + Sync {
    fn game(&self) -> AnyGame;

    /// Cells a side.
    fn size(&self) -> usize;

    /// The puzzle as text, a string a line. Two puzzles with the same lines are the same.
    fn rows(&self) -> Vec<String>;

    /// The text that `generate` prints.
    fn text(&self) -> String {
        self.terminal(&self.givens(), Colouring::Plain)
    }

    /// The marks before anybody has played.
    fn givens(&self) -> Vec<Mark> {
        vec![Mark::Empty; self.size().pow(2)]
    }

    /// The marks of the finished board. Of several solutions, it may prefer one that keeps the player's `marks`.
    fn solve(&self, marks: &[Mark]) -> Result<Solutions<Vec<Mark>>, SearchLimit>;

    /// Whether its answer is right whatever these cells really hold.
    fn is_safe_without(&self, _hidden: &[Cell]) -> bool {
        false
    }

    /// The cause and the next step, for a board with no solution.
    fn why_unsolvable(&self) -> String;

    /// Why none of its several solutions is given, in a game where only one of them would be taken.
    fn tie(&self) -> Option<Refusal> {
        None
    }

    /// An answer in the library's form.
    fn solution(&self, answer: &[Mark]) -> Solution;

    /// A symbol or a note in the library's form.
    fn seen(&self, mark: Mark) -> Seen;

    /// Its keys in the JSON report, in order. One that is null is left out.
    fn facts(&self, marks: &[Mark], answer: Option<&[Mark]>) -> Vec<(&'static str, Value)>;

    /// What a person should be told beside the answer.
    fn notes(&self, _answer: &[Mark]) -> Vec<String> {
        Vec::new()
    }

    /// The hint that points out a mistake among the player's `marks`, if there is one.
    fn mistake(&self, marks: &[Mark], answer: &[Mark]) -> Option<Step>;

    /// Takes a mistake that was pointed out off the board.
    fn take_back(&self, mistake: &Step, marks: &mut [Mark]) {
        mistake.evidence.first().into_iter().for_each(|cell| marks[cell.index(self.size())] = Mark::Empty);
    }

    /// A gentler hint than a step, if the game has a better one than where to look.
    fn nudge(&self, _step: &Step) -> Option<Step> {
        None
    }

    /// The state from which the rules go on, taking `marks` as true.
    fn deduction(&self, marks: &[Mark]) -> Box<dyn Deduction>;

    /// What a person can correct about a cell.
    fn fields(&self, marks: &[Mark], cell: Cell) -> Vec<Field>;

    /// The board with one of a cell's fields set to one of its values. A mistake says why that is no puzzle.
    fn with_field(&self, marks: &[Mark], cell: Cell, field: usize, value: usize) -> Result<Started, String>;

    /// What the reader should see in a cell with this mark, and on a side. A theme's examples are labelled so.
    fn holding(&self, _cell: Cell, _mark: Mark) -> Holding {
        Holding::default()
    }

    fn line(&self, _side: Side, _marks: &[Mark]) -> classes::Line {
        classes::Line::Plain
    }

    /// Draws the whole board.
    fn draw(&self, marks: &[Mark], scene: &mut Scene);

    /// Draws what makes a picture of the board that shows `seen` show `wanted`.
    fn draw_over(&self, seen: &[Mark], wanted: &[Mark], backdrop: &Backdrop, scene: &mut Scene);

    /// Draws with the overlay's pen what is still to do and what is wrong. On a won board that is nothing.
    fn draw_remaining(&self, marks: &[Mark], answer: &[Mark], scene: &mut Scene);

    /// Draws with the overlay's pen an entry that a step makes, or rules out.
    fn draw_entry(&self, entry: Entry, is_out: bool, scene: &mut Scene);

    /// The names that steps have for parts of the board, other than rows and columns, with their cells.
    fn names(&self) -> Vec<(String, Vec<Cell>)> {
        Vec::new()
    }

    /// The board as lines for a terminal. Without colours they read back as the same puzzle.
    fn terminal(&self, marks: &[Mark], colouring: Colouring) -> String;

    /// What an explanation's names stand for, where the terminal has no colours.
    fn legend(&self) -> Option<String> {
        None
    }

    /// What plays it from `marks`, unless it has no solution that is safe to enter.
    fn player(&self, marks: &[Mark], theme: &Theme) -> Option<Box<dyn Player>>;
}

impl dyn Game {
    /// Its word in flags and JSON.
    pub fn id(&self) -> String {
        self.name().to_lowercase()
    }
}

impl PartialEq for dyn Game {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Debug for dyn Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

impl dyn Board {
    /// The game's own type, if this is a board of that game.
    pub fn downcast<B: Board>(&self) -> Option<&B> {
        (self as &dyn Any).downcast_ref()
    }

    /// As in "Tango 6×6".
    pub fn title(&self) -> String {
        format!("{} {1}×{1}", self.game().name(), self.size())
    }

    /// The finished board, if there is exactly one.
    pub fn only_solution(&self) -> Option<Vec<Mark>> {
        self.solve(&self.givens()).ok().filter(Solutions::is_unique)?.into_first()
    }

    /// Whether both are one puzzle, however far each has been played.
    pub fn is_same(&self, other: &Self) -> bool {
        self.game() == other.game()
            && (self.rows() == other.rows()
                || self.only_solution().is_some_and(|own| Some(own) == other.only_solution()))
    }

    /// The board alone, with these marks.
    pub fn scene(&self, marks: &[Mark]) -> Scene {
        let mut scene = Scene::new(self.size());
        self.draw(marks, &mut scene);
        scene
    }

    /// A clean picture of the board.
    pub fn image(&self, marks: &[Mark]) -> RgbImage {
        self.scene(marks).image()
    }

    /// Makes the board at `grid` in a picture, which shows `seen`, show `wanted`.
    pub fn overlay(&self, image: &mut RgbImage, grid: &Grid, seen: &[Mark], wanted: &[Mark]) {
        let mut scene = Scene::new(self.size());
        self.draw_over(seen, wanted, &Backdrop { image, grid }, &mut scene);
        scene.paint(image, grid);
    }
}
