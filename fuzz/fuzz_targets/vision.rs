//! Pictures built from the fuzzer's bytes: raw pixels of any shape, or a lattice with fills, marks and damage.
//! Random pixels alone would never get past the locator.
#![no_main]

use std::cell::RefCell;

use image::RgbImage;
use queensbot::unstable::app::solve::{Case, Style};
use queensbot::unstable::game::Verdict;
use queensbot::unstable::games::sudoku::read::controls;
use queensbot::unstable::pixels::{ImagePoint, Layout, Picture};
use queensbot::unstable::puzzle::Cell;
use queensbot::unstable::reader::{ReadOptions, Reader};
use queensbot::unstable::render::Canvas;
use queensbot::unstable::vision::Grid;

thread_local! {
    static READER: RefCell<Reader> = RefCell::new(Reader::new(ReadOptions::default()));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut dice = Dice(bytes.iter());
    let Some(picture) = (if dice.byte() < 32 { raw(&mut dice) } else { lattice(&mut dice) }) else { return };
    READER.with_borrow_mut(|reader| {
        let Ok(verdict) = reader.read(&picture) else { return };
        if let Verdict::Sure(reading) = &verdict {
            assert_eq!(reading.marks.len(), reading.grid.size().pow(2));
            reader.glance(reading, &reading.grid.relative_to(dice.byte().into(), dice.byte().into()), &picture);
            controls::number_pad(&reading.grid, &picture, &mut reader.ocr);
        }
        if let Some(solved) = Case::of_verdict("fuzz", &verdict).solved {
            solved.image(Style::Overlay, Some(&picture));
        }
    });
});

/// The fuzzer's bytes, and then zeros.
struct Dice<'a>(std::slice::Iter<'a, u8>);

impl Dice<'_> {
    fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or(0)
    }

    fn below(&mut self, end: usize) -> usize {
        usize::from(self.byte()) % end
    }

    /// From -1 to 1, and 0 for a zero byte.
    fn swing(&mut self) -> f32 {
        f32::from(self.byte() as i8) / 128.0
    }

    fn colour(&mut self) -> [u8; 3] {
        [self.byte(), self.byte(), self.byte()]
    }
}

fn raw(dice: &mut Dice) -> Option<Picture> {
    let (width, height) = (1 + dice.below(256), 1 + dice.below(256));
    let data = dice.0.clone().copied().cycle().take(width * height * 4).collect();
    Picture::new(width, height, Layout::Bgra, data)
}

fn lattice(dice: &mut Dice) -> Option<Picture> {
    let size = 3 + dice.below(26);
    let pitch = (8 + dice.below(40)).min(440 / size) as f32;
    let (side, margin) = (pitch * size as f32, 12.0 + 24.0 * dice.swing());
    let [stretch, shear, tilt, keystone] = [(); 4].map(|()| dice.swing().powi(3) / 2.0);
    let grid = Grid::from_fn(size, |row, col| {
        let (x, y) = (col as f32 * pitch, row as f32 * pitch);
        ImagePoint::new(margin + x * (1.0 + keystone * y / side) + shear * y, margin + y * (1.0 + stretch) + tilt * x)
    });
    let [width, height] = [(); 2].map(|()| (side + 2.0 * margin + 32.0 * dice.swing()).max(1.0) as u32);
    let (paper, ink) = (dice.colour().map(|channel| !channel), dice.colour());
    let (thin, thick, box_rows) = (1.0 + dice.swing(), 3.0 + 3.0 * dice.swing(), dice.below(5));
    let fills: Vec<[u8; 3]> = (0..size).map(|_| if box_rows > 1 { paper } else { dice.colour() }).collect();
    let choices: Vec<u8> = Cell::all(size).map(|_| dice.byte()).collect();
    let block = |cell: Cell| match box_rows {
        0 | 1 => (cell.row + usize::from(choices[cell.index(size)] % 32)) % size,
        _ => (cell.row / box_rows * box_rows + cell.col * box_rows / size) % size,
    };
    let mut image = RgbImage::from_pixel(width, height, paper.into());
    let canvas = &mut Canvas::new(&mut image);
    for cell @ Cell { row, col } in Cell::all(size) {
        let corners = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, across)| grid.corner(row + down, col + across));
        canvas.polygon(&corners, fills[block(cell)]);
        canvas.outline(&corners, thin, ink);
        for before in cell.neighbours(size).filter(|&beside| beside < cell && block(beside) != block(cell)) {
            canvas.line(corners[0], grid.corner(before.row + 1, before.col + 1), thick, ink);
        }
        let choice = choices[cell.index(size)];
        let mark = match choice / 32 {
            4 => "×".into(),
            5 => "♛".into(),
            6 | 7 => format!("{:X}", choice % 16),
            _ => continue,
        };
        canvas.text(grid.point(row as f32 + 0.75, col as f32 + 0.25), 0.7 * pitch, &mark, ink);
    }
    for _ in 0..dice.below(8) {
        let [from, to] = [(); 2].map(|()| grid.point(dice.below(size + 2) as f32, dice.below(size + 2) as f32));
        canvas.faint(dice.swing().abs()).line(from, to, dice.below(40) as f32, dice.colour());
    }
    Picture::from_rgb(image)
}
