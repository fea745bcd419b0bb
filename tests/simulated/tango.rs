//! Tango on the simulated desktop.

use image::RgbImage;
use queensbot::unstable::game::Board as _;
use queensbot::unstable::games::tango::{self, MOON, SUN};
use queensbot::unstable::pixels::{ImagePoint, Rgb};
use queensbot::unstable::puzzle::{Cell, Mark, Random, Side};
use queensbot::unstable::render::Canvas;

use crate::faults::Faults;
use crate::game::Game;
use crate::painter::{PITCH, WAYS, beyond};
use crate::win;

const PLAIN: Rgb = [255; 3];
const SHADED: Rgb = [0xEE, 0xEB, 0xE7];

pub struct Tango {
    board: tango::Board,
    answer: Vec<Mark>,
    marks: Vec<Mark>,
    /// What the first click makes. With other icons it may be the cooler one.
    first: Mark,
    /// The board as the player left it, and how many of its right symbols were taken away.
    left: Vec<Mark>,
    undone: usize,
}

impl Tango {
    /// A board that a player may have been at, with right and wrong symbols.
    pub fn any(random: &mut Random, seed: u64) -> Box<Self> {
        let board = tango::generate([6, 6, 6, 8][random.below(4)], seed).unwrap();
        let (mut marks, size) = (board.givens(), board.size());
        let answer = board.solve(&marks).unwrap().into_first().unwrap();
        for cell in &random.shuffled(Mark::Empty.cells_in(&marks))[..random.below(2) * random.below(12)] {
            marks[cell.index(size)] = [SUN, MOON][random.below(2)];
        }
        Box::new(Self {
            board,
            answer,
            left: marks.clone(),
            marks,
            first: [SUN, SUN, SUN, MOON][random.below(4)],
            undone: 0,
        })
    }
}

impl Game for Tango {
    fn size(&self) -> usize {
        self.board.size()
    }

    fn shown(&self) -> Vec<(Rgb, Mark)> {
        let fills = self.board.givens().into_iter().map(|given| if given == Mark::Empty { PLAIN } else { SHADED });
        fills.zip(self.marks.iter().copied()).collect()
    }

    fn thin_line(&self) -> Rgb {
        [0xEB, 0xE4, 0xDA]
    }

    fn has_frame(&self) -> bool {
        false
    }

    fn tile(&self, cell: Cell, (fill, mark): (Rgb, Mark), _: bool) -> Option<RgbImage> {
        let (last, pitch) = (PITCH as u32 - 1, PITCH as f32);
        let mut tile = RgbImage::from_fn(last + 1, last + 1, |x, y| {
            if x % last == 0 || y % last == 0 { self.thin_line() } else { fill }.into()
        });
        let (mut canvas, at) =
            (Canvas::new(&mut tile), |x: f32, y: f32| ImagePoint::new((0.5 + x) * pitch, (0.5 + y) * pitch));
        if mark != Mark::Empty {
            canvas.disc(at(0.0, 0.0), 0.23 * pitch, if mark == SUN { [0xFF, 0xB3, 0x1E] } else { [0x4C, 0x8C, 0xE6] });
        }
        if mark == MOON {
            canvas.disc(at(-0.11, -0.09), 0.19 * pitch, fill);
        }
        for (x, y) in WAYS {
            let side = beyond(cell, (x, y), self.size()).and_then(|next| Side::between(cell, next));
            for (sign, way) in self
                .board
                .signs()
                .iter()
                .filter(|sign| Some(sign.side) == side)
                .flat_map(|sign| [(sign, -1.0), (sign, 1.0)])
            {
                let (rise, drop) = if sign.is_equal { (0.045 * way, 0.045 * way) } else { (0.07 * way, -0.07 * way) };
                canvas.line(
                    at(x / 2.0 - 0.075, y / 2.0 + rise),
                    at(x / 2.0 + 0.075, y / 2.0 + drop),
                    1.2,
                    [0x8C, 0x72, 0x4C],
                );
            }
        }
        Some(tile)
    }

    fn click(&mut self, cell: Cell) {
        let index = cell.index(self.size());
        if self.board.givens()[index] == Mark::Empty {
            self.undone += usize::from(self.left[index] == self.answer[index]);
            self.marks[index] = match self.marks[index] {
                Mark::Empty => self.first,
                mark if mark == self.first => Mark::Symbol(3 - mark.number()),
                _ => Mark::Empty,
            };
        }
    }

    fn open_cells(&self) -> Vec<Cell> {
        Cell::all(self.size())
            .filter(|cell| self.marks[cell.index(self.size())] != self.answer[cell.index(self.size())])
            .collect()
    }

    fn undone(&self) -> usize {
        self.undone
    }
}

#[test]
fn tango_is_won_under_any_mix_of_faults_and_the_players_right_symbols_are_left_alone() {
    for seed in 0..24 {
        let random = &mut Random::new(seed);
        let faults = Faults::of_timing(random);
        let simulation = win(Tango::any(random, seed), faults, seed);
        let world = simulation.0.borrow();
        assert_eq!((world.game.undone(), world.record.strays), (0, 0), "seed {seed}: {faults:?}");
    }
}
