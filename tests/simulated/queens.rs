//! Queens on the simulated desktop.

use image::RgbImage;
use queensbot::unstable::games::queens;
use queensbot::unstable::games::queens::{CROSS, QUEEN};
use queensbot::unstable::pixels::{ImageRect, Rgb};
use queensbot::unstable::puzzle::Mark;
use queensbot::unstable::puzzle::{Cell, Random};
use queensbot::unstable::render::colours::region_colours;

use crate::game::Game;
use crate::painter::{Scene, paste};
use crate::screen::{PITCH, View, cell_area};

/// The regions of a board that has one solution with two stars in each.
const TWO_STARS: &[u8] = b"6664444466644333666455556615555571111555771115257700122200000222";

pub struct Queens {
    board: queens::Board,
    colours: Vec<Rgb>,
    answer: Vec<Cell>,
    marks: Vec<Mark>,
    locked: Vec<Cell>,
    auto_cross: bool,
    undone: usize,
}

impl Queens {
    fn on(board: queens::Board) -> Box<Self> {
        let answer = board.solve().unwrap().into_first().unwrap().queens().to_vec();
        let (colours, marks) = (region_colours(board.size(), &[]), vec![Mark::Empty; board.size().pow(2)]);
        Box::new(Self { board, colours, answer, marks, locked: Vec::new(), auto_cross: false, undone: 0 })
    }

    pub fn fresh(size: usize, seed: u64) -> Box<Self> {
        Self::on(queens::generate(size, seed).unwrap())
    }

    pub fn two_stars(random: &mut Random) -> Box<Self> {
        let names = random.shuffled(0..8);
        let regions: Vec<_> = TWO_STARS.iter().map(|digit| names[usize::from(digit - b'0')]).collect();
        Self::on(queens::Board::new(8, &regions).unwrap())
    }

    /// A board that a player has been at: some crosses, and queens that may be right, wrong or locked.
    pub fn started(random: &mut Random, seed: u64) -> Box<Self> {
        let mut game = Self::fresh(6 + random.below(5), seed);
        game.auto_cross = random.below(3) == 0;
        for _ in 0..random.below(12) {
            let at = random.below(game.marks.len());
            game.marks[at] = [CROSS, CROSS, QUEEN][random.below(3)];
        }
        game.locked = random.shuffled(game.answer.clone());
        game.locked.truncate(random.below(3));
        game.locked.clone().into_iter().for_each(|cell| game.put_queen(cell));
        game
    }

    pub fn put_queen(&mut self, cell: Cell) {
        self.marks[cell.index(self.board.size())] = QUEEN;
    }

    fn has_queen(&self, cell: Cell) -> bool {
        self.marks[cell.index(self.size())] == QUEEN
    }

    fn mark(&self, cell: Cell) -> Mark {
        let attacks = |queen| self.has_queen(queen) && self.board.attacks(queen, cell);
        match self.marks[cell.index(self.size())] {
            Mark::Empty if self.auto_cross && Cell::all(self.size()).any(attacks) => CROSS,
            mark => mark,
        }
    }
}

impl Game for Queens {
    fn size(&self) -> usize {
        self.board.size()
    }

    fn shown(&self) -> Vec<(Rgb, Mark)> {
        Cell::all(self.size()).map(|cell| (self.colours[self.board.region(cell)], self.mark(cell))).collect()
    }

    /// Only the cells that have changed are painted again.
    fn paint(&self, view: &View, before: Option<(View, RgbImage)>) -> RgbImage {
        const MARGIN: i32 = 4;
        let (fills, marks) = view.cells.iter().map(|&(fill, mark)| (fill.map(f32::from), mark)).unzip();
        let (side, origin) =
            ((PITCH * self.size() as i32 + 2 * MARGIN) as u32, (MARGIN as f32 - 0.5, MARGIN as f32 - 0.5));
        let scene = Scene {
            fills,
            marks,
            pitch: (PITCH as f32, PITCH as f32),
            origin,
            canvas: (side, side),
            page: [255.0; 3],
            ..Scene::of(self.board.clone())
        };
        let Some((old, mut image)) = before else { return scene.paint() };
        for (cell, _) in
            Cell::all(self.size()).zip(old.cells.iter().zip(&view.cells)).filter(|(_, (was, is))| was != is)
        {
            let area = ImageRect { x: MARGIN + PITCH * cell.col as i32, ..cell_area(MARGIN, cell) };
            paste(&mut image, &scene.paint_part(area), area.x.into(), area.y.into());
        }
        image
    }

    fn click(&mut self, cell: Cell) {
        if self.locked.contains(&cell) {
            return;
        }
        self.undone += usize::from(self.has_queen(cell) && self.answer.contains(&cell));
        self.marks[cell.index(self.board.size())] = match self.mark(cell) {
            Mark::Empty => CROSS,
            CROSS => QUEEN,
            _ => Mark::Empty,
        };
    }

    fn open_cells(&self) -> Vec<Cell> {
        Cell::all(self.size()).filter(|&cell| self.has_queen(cell) != self.answer.contains(&cell)).collect()
    }

    fn undone(&self) -> usize {
        self.undone
    }
}
