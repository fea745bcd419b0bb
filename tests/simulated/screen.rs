//! The simulated screen: a board, its buttons, and what lies over them. It is small, so that games are cheap.

use image::RgbImage;
use queensbot::unstable::game::AnyBoard;
use queensbot::unstable::pixels::{ImageRect, Picture, Rgb};
use queensbot::unstable::puzzle::{Cell, Mark};
use queensbot::unstable::render::Canvas;

use crate::game::Game;
use crate::painter::{Daily, paste, write};

pub const SCREEN: ImageRect = ImageRect { x: 0, y: 0, width: 400, height: 520 };
pub const PITCH: i32 = 36;
pub const LEFT: i32 = 20;
const PAGE: Rgb = [255; 3];
const INK: Rgb = [20; 3];

/// Something that lies over the page, with some words on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlay {
    pub area: ImageRect,
    pub colour: Rgb,
    pub words: &'static str,
}

/// Everything that is on screen.
#[derive(Clone, PartialEq)]
pub struct View {
    /// Each cell's fill and mark. There are none once another page has replaced the board.
    pub cells: Vec<(Rgb, Mark)>,
    /// Where the board starts.
    pub top: i32,
    pub overlay: Option<Overlay>,
    /// It is drawn as a won board.
    pub is_won: bool,
    /// Where a brush has been, in pixels.
    pub dabs: Vec<(i32, i32)>,
}

pub fn contains(area: ImageRect, x: i32, y: i32) -> bool {
    area.intersection(ImageRect { x, y, width: 1, height: 1 }).is_some()
}

pub fn cell_area(top: i32, cell: Cell) -> ImageRect {
    ImageRect { x: LEFT + PITCH * cell.col as i32, y: top + PITCH * cell.row as i32, width: PITCH, height: PITCH }
}

/// The place of the `nth` button under a board.
pub fn button_area(top: i32, size: usize, nth: usize) -> ImageRect {
    cell_area(top + 2 * PITCH / 3, Cell::new(size, nth))
}

#[derive(Default)]
pub struct Screen {
    /// The latest view, the board alone in it, and all of it.
    painted: Option<(View, RgbImage, Picture)>,
}

impl Screen {
    fn paint(game: &dyn Game, view: View, old: Option<(View, RgbImage, Picture)>) -> (View, RgbImage, Picture) {
        let mut image = RgbImage::from_pixel(SCREEN.width as u32, SCREEN.height as u32, PAGE.into());
        let mut board = RgbImage::default();
        if !view.cells.is_empty() {
            board = game.paint(&view, old.map(|(view, board, _)| (view, board)).filter(|old| !old.0.cells.is_empty()));
            let margin = (i64::from(board.width()) - i64::from(PITCH) * game.size() as i64) / 2;
            paste(&mut image, &board, i64::from(LEFT) - margin, i64::from(view.top) - margin);
            for (nth, label) in game.buttons().into_iter().enumerate() {
                let centre = button_area(view.top, game.size(), nth).centre();
                write(&mut Canvas::new(&mut image), centre, 22.0, &label.to_string(), INK);
            }
        }
        for &(x, y) in &view.dabs {
            paste(&mut image, &RgbImage::from_pixel(10, 10, [230, 110, 20].into()), i64::from(x) - 5, i64::from(y) - 5);
        }
        if let Some(Overlay { area, colour, words }) = view.overlay {
            let panel = RgbImage::from_pixel(area.width as u32, area.height as u32, colour.into());
            paste(&mut image, &panel, area.x.into(), area.y.into());
            write(&mut Canvas::new(&mut image), area.centre(), 11.0, words, INK);
        }
        (view, board, Picture::from_rgb(image).unwrap())
    }

    pub fn capture(&mut self, game: &dyn Game, view: View, area: ImageRect) -> Picture {
        let painted = match self.painted.take() {
            Some(painted) if painted.0 == view => painted,
            old => Self::paint(game, view, old),
        };
        self.painted.insert(painted).2.crop(area).unwrap()
    }
}

impl View {
    /// Tango, Zip, Patches or Wend.
    pub fn daily(&self, board: AnyBoard) -> RgbImage {
        let (fills, marks) = self.cells.iter().copied().unzip();
        Daily { fills, marks, is_won: self.is_won, ..Daily::fresh(board, PITCH, false) }.paint()
    }
}
