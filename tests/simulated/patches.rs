//! Patches on the simulated desktop.

use std::sync::Arc;

use image::RgbImage;
use queensbot::unstable::game::Board as _;
use queensbot::unstable::games::patches::{self, Patch};
use queensbot::unstable::pixels::Rgb;
use queensbot::unstable::puzzle::{Cell, Mark, Random};

use crate::game::Game;
use crate::painter::CLUE_COLOURS;
use crate::screen::View;

const CELL: Rgb = [0xFF; 3];
const NO_CLUE: Rgb = [0x8A; 3];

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

impl Game for Patches {
    fn size(&self) -> usize {
        self.board.size()
    }

    /// A cell in a patch has that patch's colour for a fill.
    fn shown(&self) -> Vec<(Rgb, Mark)> {
        let pending = self.pending.filter(|&patch| self.shows_pending && self.is_free(patch));
        let patches: Vec<Patch> = self.drawn.iter().copied().chain(pending).collect();
        let fills = Cell::all(self.size()).map(|cell| match patches.iter().find(|patch| patch.contains(cell)) {
            Some(&patch) => {
                self.board.clues_in(patch).next().map_or(NO_CLUE, |clue| CLUE_COLOURS[clue % CLUE_COLOURS.len()])
            }
            None => CELL,
        });
        fills.zip(Patch::marks(self.size(), &patches)).collect()
    }

    fn is_dragged(&self) -> bool {
        true
    }

    fn paint(&self, view: &View, _: Option<(View, RgbImage)>) -> RgbImage {
        view.daily(Arc::new(self.board.clone()))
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
