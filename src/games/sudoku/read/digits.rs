//! What digit each cell may hold, by the network, by Tesseract or by both.

use crate::game::Sight;
use crate::puzzle::Cell;
use crate::vision::classes::{Choice, Classes, Content, PLAIN};
use crate::vision::ocr::{DigitReader, Glyph, Ocr, ReadError};

/// Tesseract is asked about a digit that leads the next by less than this cost.
const DOUBTFUL: f32 = 4.0;

pub struct Digits {
    /// Row by row, with 0 for none.
    pub cells: Vec<Choice<u8>>,
    /// Whether the highest digit is written 0.
    pub has_zero: bool,
}

/// A cell's print as the number that it stands for, on a board of `size` a side.
fn value(classes: &Classes, cell: Cell, size: usize) -> Choice<usize> {
    if size <= 9 {
        return classes.character(cell);
    }
    let is_pair = classes.number(cell, 19).map(|number| number > 9);
    is_pair.and_then(|is_pair| classes.character(cell).map(|last| last + 10 * usize::from(is_pair)))
}

/// Print that is no digit of the board counts as none, unless it may be one: a 6 is likelier than a G.
pub fn digit(classes: &Classes, cell: Cell, size: usize) -> Choice<u8> {
    const NO_DIGIT: f32 = 3.0;
    let value = value(classes, cell, size);
    let digits = value.options().iter().map(|&(value, cost)| match value {
        0 if size > 9 => (size as u8, cost),
        _ if (1..=size).contains(&value) => (value as u8, cost),
        _ => (0, cost + NO_DIGIT),
    });
    Choice::new(digits).normalised()
}

/// Whether a digit that is too high for this grid is plain to see, as on a part of a larger board.
pub fn has_higher(classes: &Classes) -> bool {
    let is_higher = |cell: Cell| {
        let value = if_print(classes, cell, || classes.character(cell).map(|value| value as u8));
        value.map(|value| (classes.size() + 1..=9).contains(&value.into())).cost(false) > PLAIN
    };
    classes.size() < 9 && Cell::all(classes.size()).any(is_higher)
}

/// Handwriting is left out even where it may be print. A digit the fewer can only leave a puzzle with several solutions.
fn is_print(classes: &Classes, cell: Cell) -> Choice<bool> {
    let content = classes.content(cell);
    if content.best() == Content::Handwriting {
        Choice::only(false)
    } else {
        content.map(|content| content == Content::Print)
    }
}

fn if_print(classes: &Classes, cell: Cell, digit: impl Fn() -> Choice<u8>) -> Choice<u8> {
    is_print(classes, cell).and_then(|is_print| if is_print { digit() } else { Choice::only(0) })
}

impl Digits {
    /// The network finds the print. It also reads it, unless Tesseract alone is to.
    pub fn of(sight: Sight, ocr: &mut Ocr) -> Result<Self, ReadError> {
        let (classes, size) = (sight.classes, sight.classes.size());
        let printed: Vec<Cell> = Cell::all(size).filter(|&cell| is_print(classes, cell).best()).collect();
        let count = |wanted: usize| printed.iter().filter(|&&cell| value(classes, cell, size).best() == wanted).count();
        let has_zero = size > 9 && count(0) > count(size);
        let mut cells: Vec<Choice<u8>> =
            Cell::all(size).map(|cell| if_print(classes, cell, || digit(classes, cell, size))).collect();
        if ocr.reader == DigitReader::Tesseract {
            cells.fill(Choice::only(0));
            for (cell, digit) in by_tesseract(sight, &printed, ocr)? {
                cells[cell.index(size)] = if_print(classes, cell, || digit.clone());
            }
        }
        Ok(Self { cells, has_zero })
    }

    /// Gives Tesseract a say on the print that is in doubt. False if there is none, or it is not installed.
    pub fn ask_about_doubts(&mut self, sight: Sight, ocr: &mut Ocr) -> Result<bool, ReadError> {
        let (classes, size) = (sight.classes, sight.classes.size());
        let is_doubtful =
            |&cell: &Cell| is_print(classes, cell).best() && digit(classes, cell, size).margin() < DOUBTFUL;
        let opinions = by_tesseract(sight, &Cell::all(size).filter(is_doubtful).collect::<Vec<_>>(), ocr)?;
        for (cell, opinion) in &opinions {
            let own = digit(classes, *cell, size);
            // Tesseract is wrong more often, so it counts for half.
            let both =
                Choice::new(own.options().iter().map(|&(digit, cost)| (digit, cost + opinion.cost(digit) / 2.0)))
                    .normalised();
            self.cells[cell.index(size)] = if_print(classes, *cell, || both.clone());
        }
        Ok(!opinions.is_empty())
    }
}

fn by_tesseract(sight: Sight, cells: &[Cell], ocr: &mut Ocr) -> Result<Vec<(Cell, Choice<u8>)>, ReadError> {
    let glyph = |&cell: &Cell| Some((cell, Glyph::in_cell(sight.picture, &sight.grid().frame(cell))?));
    let (cells, glyphs): (Vec<Cell>, Vec<Glyph>) = cells.iter().filter_map(glyph).unzip();
    Ok(cells.into_iter().zip(ocr.read_digits(&glyphs, sight.classes.size())?).collect())
}
