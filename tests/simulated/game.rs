//! What the simulated desktop needs from a game: its rules as a page has them, and its look. It has no notion of time.

use image::RgbImage;
use queensbot::unstable::pixels::Rgb;
use queensbot::unstable::puzzle::Cell;
use queensbot::unstable::puzzle::Mark;

use crate::screen::View;

pub trait Game {
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }

    fn size(&self) -> usize;
    /// Each cell's fill and mark, row by row.
    fn shown(&self) -> Vec<(Rgb, Mark)>;
    /// The board with an even margin around it. `before` is what was painted last.
    fn paint(&self, view: &View, before: Option<(View, RgbImage)>) -> RgbImage;
    fn click(&mut self, cell: Cell);
    /// The cells that keep the board from being won.
    fn open_cells(&self) -> Vec<Cell>;
    /// How many right marks were taken away again.
    fn undone(&self) -> usize;

    /// The labels of the row of buttons under the board. Each does what its key does.
    fn buttons(&self) -> Vec<char> {
        Vec::new()
    }

    fn key(&mut self, _key: char) {}

    fn needs_one_move(&self) -> bool {
        self.open_cells().len() <= 1
    }

    /// Whether it is played by dragging.
    fn is_dragged(&self) -> bool {
        false
    }

    fn press(&mut self, _cell: Cell) {}

    /// A drag comes into a cell.
    fn enter(&mut self, _cell: Cell) {}

    fn release(&mut self) {}
}
