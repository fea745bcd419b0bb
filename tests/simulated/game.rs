//! What the simulated desktop needs from a game: its rules as a page has them, and its look. It has no notion of time.

use queensbot::unstable::pixels::{ImagePoint, Rgb};
use queensbot::unstable::puzzle::Cell;
use queensbot::unstable::puzzle::Mark;
use queensbot::unstable::render::Canvas;

pub trait Game {
    fn size(&self) -> usize;
    /// Heavy lines lie between cells of different groups.
    fn group(&self, cell: Cell) -> usize;
    /// Each cell's fill and mark, row by row.
    fn shown(&self) -> Vec<(Rgb, Mark)>;
    fn thin_line(&self) -> Rgb;
    fn draw(&self, canvas: &mut Canvas, mark: Mark, centre: ImagePoint, pitch: f32);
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
}
