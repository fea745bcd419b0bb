//! Paints the simulated screen. It is small, and only cells that have changed are painted again, so that games are cheap.

use image::RgbImage;
use queensbot::unstable::pixels::{ImagePoint, ImageRect, Picture, Rgb};
use queensbot::unstable::puzzle::{Cell, Mark, Side, links};
use queensbot::unstable::render::{Canvas, text_width};

use crate::game::Game;

pub const SCREEN: ImageRect = ImageRect { x: 0, y: 0, width: 400, height: 520 };
pub const PITCH: i32 = 36;
pub const LEFT: i32 = 20;
const PAGE: Rgb = [255; 3];
const HEAVY: Rgb = [0; 3];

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

pub fn write(canvas: &mut Canvas, centre: ImagePoint, size: f32, text: &str) {
    let start = ImagePoint::new(centre.x - text_width(text, size) / 2.0, centre.y + 0.365 * size);
    canvas.text(start, size, text, [20; 3]);
}

/// White, in thick strokes.
pub fn write_bold(canvas: &mut Canvas, centre: ImagePoint, size: f32, text: &str) {
    for shift in [-0.3, 0.3] {
        let start = ImagePoint::new(centre.x + shift - text_width(text, size) / 2.0, centre.y + 0.365 * size);
        canvas.text(start, size, text, PAGE);
    }
}

/// Left, up, right and down, as steps in x and y.
pub const WAYS: [(f32, f32); 4] = [(-1.0, 0.0), (0.0, -1.0), (1.0, 0.0), (0.0, 1.0)];

/// The neighbour that lies one of those ways from a cell.
pub fn beyond(cell: Cell, (x, y): (f32, f32), size: usize) -> Option<Cell> {
    let next = Cell::new(cell.row.checked_add_signed(y as isize)?, cell.col.checked_add_signed(x as isize)?);
    (next.row < size && next.col < size).then_some(next)
}

/// Whether a cell with this mark is joined to its neighbour that way.
pub fn joins(mark: Mark, way: (f32, f32)) -> bool {
    let middle = Cell::new(1, 1);
    let side = beyond(middle, way, 3).and_then(|next| Side::between(middle, next));
    let alone = links::marks(3, [], side)[middle.index(3)].number();
    mark.number() & alone == alone
}

pub struct Painter {
    image: RgbImage,
    painted: Option<View>,
}

impl Painter {
    pub fn new() -> Self {
        Self { image: RgbImage::new(SCREEN.width as u32, SCREEN.height as u32), painted: None }
    }

    fn row_of(&mut self, area: ImageRect, y: i32) -> &mut [u8] {
        let bytes: &mut [u8] = &mut self.image;
        &mut bytes[3 * (y * SCREEN.width + area.x) as usize..][..3 * area.width as usize]
    }

    fn fill(&mut self, area: ImageRect, colour: Rgb) {
        let Some(area) = area.intersection(SCREEN) else { return };
        let row = colour.repeat(area.width as usize);
        (area.y..area.y + area.height).for_each(|y| self.row_of(area, y).copy_from_slice(&row));
    }

    fn paint_cell(&mut self, game: &dyn Game, view: &View, cell: Cell, (fill, mark): (Rgb, Mark)) {
        let area = cell_area(view.top, cell);
        if let Some(tile) = game.tile(cell, (fill, mark), view.is_won) {
            return image::imageops::replace(&mut self.image, &tile, area.x.into(), area.y.into());
        }
        self.fill(area, fill);
        game.draw(&mut Canvas::new(&mut self.image), mark, area.centre(), PITCH as f32);
        let (right, bottom) = (area.x + PITCH - 1, area.y + PITCH - 1);
        self.fill(ImageRect { x: right, width: 1, ..area }, game.thin_line());
        self.fill(ImageRect { y: bottom, height: 1, ..area }, game.thin_line());
        for (row, col, edge) in [
            (cell.row.wrapping_sub(1), cell.col, ImageRect { height: 1, ..area }),
            (cell.row, cell.col.wrapping_sub(1), ImageRect { width: 1, ..area }),
            (cell.row + 1, cell.col, ImageRect { y: bottom - 1, height: 2, ..area }),
            (cell.row, cell.col + 1, ImageRect { x: right - 1, width: 2, ..area }),
        ] {
            if row.max(col) >= game.size() || game.group(Cell::new(row, col)) != game.group(cell) {
                self.fill(edge, HEAVY);
            }
        }
    }

    fn paint_page(&mut self, game: &dyn Game, view: &View) {
        self.fill(SCREEN, PAGE);
        if view.cells.is_empty() {
            return;
        }
        let side = PITCH * game.size() as i32;
        if game.has_frame() {
            self.fill(ImageRect { x: LEFT - 2, y: view.top - 2, width: side + 3, height: side + 3 }, HEAVY);
        }
        for (nth, label) in game.buttons().into_iter().enumerate() {
            let centre = button_area(view.top, game.size(), nth).centre();
            write(&mut Canvas::new(&mut self.image), centre, 22.0, &label.to_string());
        }
    }

    fn paint(&mut self, game: &dyn Game, view: View) {
        let same_layout = |old: &View| {
            (old.top, old.overlay, old.cells.len(), old.is_won)
                == (view.top, view.overlay, view.cells.len(), view.is_won)
        };
        let old = self.painted.take().filter(same_layout);
        if old.is_none() {
            self.paint_page(game, &view);
        }
        for (at, &look) in view.cells.iter().enumerate() {
            if old.as_ref().is_none_or(|old| old.cells[at] != look) {
                self.paint_cell(game, &view, Cell::at(at, game.size()), look);
            }
        }
        if let Some(Overlay { area, colour, words }) = view.overlay {
            self.fill(area, colour);
            write(&mut Canvas::new(&mut self.image), area.centre(), 11.0, words);
        }
        self.painted = Some(view);
    }

    pub fn capture(&mut self, game: &dyn Game, view: View, area: ImageRect) -> Picture {
        if self.painted.as_ref() != Some(&view) {
            self.paint(game, view);
        }
        let mut bytes = Vec::with_capacity(3 * area.area() as usize);
        (area.y..area.y + area.height).for_each(|y| bytes.extend_from_slice(self.row_of(area, y)));
        Picture::from_rgb(RgbImage::from_raw(area.width as u32, area.height as u32, bytes).unwrap()).unwrap()
    }
}
