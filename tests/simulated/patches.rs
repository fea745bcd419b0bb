//! Patches on the simulated desktop.

use image::RgbImage;
use queensbot::unstable::game::Board as _;
use queensbot::unstable::games::patches::{self, Form, Patch};
use queensbot::unstable::pixels::{ImagePoint, Rgb};
use queensbot::unstable::puzzle::{Cell, Mark, Random};
use queensbot::unstable::render::Canvas;

use crate::game::Game;
use crate::painter::{PITCH, WAYS, beyond, joins, write_bold};

const CELL: Rgb = [0xFF; 3];
const NO_CLUE: Rgb = [0x8A; 3];
const COLOURS: [Rgb; 7] =
    [[10, 132, 224], [232, 80, 30], [19, 154, 80], [128, 80, 224], [192, 138, 0], [12, 150, 168], [224, 64, 108]];
/// How far a patch's outline and its fill reach from a cell's middle, in cells.
const OUTER: f32 = 0.47;
const INNER: f32 = 0.41;

pub struct Patches {
    board: patches::Board,
    answer: Vec<Patch>,
    drawn: Vec<Patch>,
    /// Where the drag began, and what letting go would draw.
    anchor: Cell,
    pending: Option<Patch>,
    shows_pending: bool,
    undone: usize,
}

impl Patches {
    pub fn fresh(size: usize, seed: u64) -> Box<Self> {
        let board = patches::generate(size, seed).unwrap();
        let answer = Patch::all_in(&board.solve(&board.givens()).unwrap().into_first().unwrap());
        let anchor = Cell::new(0, 0);
        Box::new(Self { board, answer, drawn: Vec::new(), anchor, pending: None, shows_pending: true, undone: 0 })
    }

    /// A board with up to two right patches, and up to two that were drawn at random.
    pub fn any(random: &mut Random, seed: u64) -> Box<Self> {
        let size = 5 + random.below(4);
        let mut game = Self::fresh(size, seed);
        game.shows_pending = random.below(3) > 0;
        game.drawn = random.shuffled(game.answer.clone());
        game.drawn.truncate(random.below(3));
        for _ in 0..random.below(3) {
            let (corner, height) = (Cell::new(random.below(size - 1), random.below(size - 1)), 1 + random.below(2));
            game.draw_patch(Patch { corner, height, width: 2 });
        }
        game
    }

    fn is_free(&self, patch: Patch) -> bool {
        !self.drawn.iter().any(|other| patch.cells().any(|cell| other.contains(cell)))
    }

    fn draw_patch(&mut self, patch: Patch) {
        if self.is_free(patch) {
            self.drawn.push(patch);
        }
    }
}

/// A rectangle that reaches so far from a tile's middle each way, in cells.
fn rectangle(canvas: &mut Canvas, [left, up, right, down]: [f32; 4], colour: Rgb) {
    let corners = [(-left, -up), (right, -up), (right, down), (-left, down)];
    canvas.polygon(&corners.map(|(x, y)| ImagePoint::new((0.5 + x) * PITCH as f32, (0.5 + y) * PITCH as f32)), colour);
}

impl Game for Patches {
    fn size(&self) -> usize {
        self.board.size()
    }

    /// A cell in a patch has that patch's colour for a fill.
    fn shown(&self) -> Vec<(Rgb, Mark)> {
        let pending = self.pending.filter(|&patch| self.shows_pending && self.is_free(patch));
        let patches: Vec<Patch> = self.drawn.iter().copied().chain(pending).collect();
        let fills = Cell::all(self.size()).map(|cell| match patches.iter().find(|patch| patch.contains(cell)) {
            Some(&patch) => self.board.clues_in(patch).next().map_or(NO_CLUE, |clue| COLOURS[clue % COLOURS.len()]),
            None => CELL,
        });
        fills.zip(Patch::marks(self.size(), &patches)).collect()
    }

    fn thin_line(&self) -> Rgb {
        [0xC3; 3]
    }

    fn is_dragged(&self) -> bool {
        true
    }

    fn tile(&self, cell: Cell, (fill, mark): (Rgb, Mark), is_won: bool) -> Option<RgbImage> {
        let (side, last) = (PITCH as u32, PITCH as u32 - 1);
        let mut tile = RgbImage::from_pixel(side, side, if mark == Mark::Empty { fill } else { CELL }.into());
        let [left, up, right, down] = WAYS.map(|way| beyond(cell, way, self.size()).is_none());
        for along in 0..side {
            let is_dash = along % 6 < 4;
            let lines =
                [(left, 0, along), (up, along, 0), (right || is_dash, last, along), (down || is_dash, along, last)];
            lines.into_iter().filter(|line| line.0).for_each(|(_, x, y)| tile[(x, y)] = self.thin_line().into());
        }
        let mut canvas = Canvas::new(&mut tile);
        if mark != Mark::Empty {
            let [outer, inner] = [OUTER, INNER].map(|reach| WAYS.map(|way| if joins(mark, way) { 0.5 } else { reach }));
            rectangle(&mut canvas.faint(0.4), inner, fill);
            for way in (0..4).filter(|&way| !joins(mark, WAYS[way])) {
                let mut edge = outer;
                edge[(way + 2) % 4] = -INNER;
                rectangle(&mut canvas, edge, fill);
            }
        }
        let clues = self.board.clues().iter().zip(COLOURS.into_iter().cycle());
        for (clue, colour) in clues.filter(|(clue, _)| clue.cell == cell && !is_won) {
            let (parts, opacity): (&[(f32, f32)], f32) = match clue.form {
                Form::Square => (&[(0.3, 0.3)], 1.0),
                Form::Wide => (&[(0.375, 0.25)], 1.0),
                Form::Tall => (&[(0.25, 0.375)], 1.0),
                Form::Any => (&[(0.375, 0.25), (0.25, 0.375)], 0.45),
            };
            parts.iter().for_each(|&(x, y)| rectangle(&mut canvas.faint(opacity), [x, y, x, y], colour));
            let (middle, area) = (PITCH as f32 / 2.0, clue.area.map(|area| area.to_string()).unwrap_or_default());
            write_bold(&mut canvas, ImagePoint::new(middle, middle), 0.37 * PITCH as f32, &area);
        }
        Some(tile)
    }

    fn click(&mut self, cell: Cell) {
        if let Some(at) = self.drawn.iter().position(|patch| patch.contains(cell)) {
            self.undone += usize::from(self.answer.contains(&self.drawn.remove(at)));
        }
    }

    fn press(&mut self, cell: Cell) {
        self.anchor = cell;
    }

    fn enter(&mut self, cell: Cell) {
        self.pending = Some(Patch::spanning(self.anchor, cell));
    }

    fn release(&mut self) {
        match self.pending.take() {
            Some(patch) => self.draw_patch(patch),
            None => self.click(self.anchor),
        }
    }

    /// The corner of each patch that is missing.
    fn open_cells(&self) -> Vec<Cell> {
        self.answer.iter().filter(|patch| !self.drawn.contains(patch)).map(|patch| patch.corner).collect()
    }

    fn undone(&self) -> usize {
        self.undone
    }
}
