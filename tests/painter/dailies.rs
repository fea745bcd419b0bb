//! Tango, Zip, Patches and Wend as the daily pages show them, from a board's JSON alone.

use image::RgbImage;
use queensbot::unstable::game::AnyBoard;
use queensbot::unstable::games::text;
use queensbot::unstable::pixels::{ImagePoint, ImageRect, Rgb};
use queensbot::unstable::puzzle::{Cell, Mark};
use queensbot::unstable::render::Canvas;
use queensbot::unstable::vision::Grid;
use serde_json::{Map, Value, json};

use super::write;

const MARGIN: i32 = 30;
pub const CLUE_COLOURS: [Rgb; 7] =
    [[10, 132, 224], [232, 80, 30], [19, 154, 80], [128, 80, 224], [192, 138, 0], [12, 150, 168], [224, 64, 108]];

#[derive(Clone)]
pub struct Daily {
    pub board: AnyBoard,
    pub marks: Vec<Mark>,
    pub pitch: i32,
    pub is_dark: bool,
    /// Each cell's own fill, if they are not the usual ones. Under a patch it is the patch's colour.
    pub fills: Vec<Rgb>,
    /// A win takes away Zip's lines and walls, and the clues of Patches.
    pub is_won: bool,
}

/// Draws in cells, as row and column.
struct Pen<'a> {
    canvas: Canvas<'a>,
    grid: Grid,
}

impl Pen<'_> {
    fn at(&self, (row, col): (f32, f32)) -> ImagePoint {
        let corner = self.grid.corner(0, 0);
        ImagePoint::new(corner.x + col * self.grid.pitch(), corner.y + row * self.grid.pitch())
    }

    /// A rectangle about a middle, of half a height and half a width.
    fn block(&mut self, (row, col): (f32, f32), (high, wide): (f32, f32), colour: Rgb, opacity: f32) {
        let corners =
            [(-high, -wide), (-high, wide), (high, wide), (high, -wide)].map(|(y, x)| self.at((row + y, col + x)));
        self.canvas.faint(opacity).polygon(&corners, colour);
    }

    fn disc(&mut self, middle: (f32, f32), radius: f32, colour: Rgb) {
        self.canvas.disc(self.at(middle), radius * self.grid.pitch(), colour);
    }

    fn number(&mut self, middle: (f32, f32), number: &str, colour: Rgb) {
        let (centre, size) = (self.at(middle), 0.36 * self.grid.pitch());
        for bold in [-0.015 * size, 0.015 * size] {
            write(&mut self.canvas, ImagePoint::new(centre.x + bold, centre.y), size, number, colour);
        }
    }

    /// Every line, in dashes of `dash` pixels with gaps of `gap`.
    fn lines(&mut self, width: f32, (dash, gap): (f32, f32), colour: Rgb) {
        let (size, pixel) = (self.grid.size(), self.grid.pitch().recip());
        let starts = (0..).map(|nth| nth as f32 * (dash + gap) * pixel).take_while(|&start| start < size as f32);
        for (line, start) in starts.flat_map(|start| (0..=size).map(move |line| (line as f32 + pixel / 2.0, start))) {
            let half = (dash * pixel).min(size as f32 - start) / 2.0;
            self.block((line, start + half), (width * pixel / 2.0, half), colour, 1.0);
            self.block((start + half, line), (half, width * pixel / 2.0), colour, 1.0);
        }
    }
}

/// The middle of the cell whose row and column are at `from` in a JSON list.
fn middle(list: &Value, from: usize) -> (f32, f32) {
    (list[from].as_f64().unwrap() as f32 + 0.5, list[from + 1].as_f64().unwrap() as f32 + 0.5)
}

fn between(a: (f32, f32), b: (f32, f32)) -> (f32, f32) {
    (a.0.midpoint(b.0), a.1.midpoint(b.1))
}

/// The marks of a board with about half of its solution on it.
pub fn half_played(board: &AnyBoard) -> Vec<Mark> {
    let answer = board.only_solution().unwrap();
    let mut facts: Map<String, Value> =
        board.facts(&answer, None).into_iter().map(|(key, value)| (key.into(), value)).collect();
    let Some(key) = ["path", "drawn"].into_iter().find(|&key| facts.contains_key(key)) else {
        return board
            .givens()
            .into_iter()
            .zip(answer)
            .enumerate()
            .map(|(nth, (given, right))| if nth % 5 < 2 { right } else { given })
            .collect();
    };
    facts[key].as_array_mut().into_iter().for_each(|list| list.truncate(list.len() / 2));
    facts.extend([("kind".into(), json!(board.game().id())), ("size".into(), json!(board.size()))]);
    text::parse(&Value::from(facts).to_string(), None).next().unwrap().unwrap().marks
}

impl Daily {
    pub fn fresh(board: AnyBoard, pitch: i32, is_dark: bool) -> Self {
        Self { marks: board.givens(), board, pitch, is_dark, fills: Vec::new(), is_won: false }
    }

    pub fn grid(&self) -> Grid {
        let side = self.pitch * self.board.size() as i32;
        Grid::filling(self.board.size(), ImageRect { x: MARGIN, y: MARGIN, width: side, height: side })
    }

    pub fn facts(&self) -> Map<String, Value> {
        self.board.facts(&self.marks, None).into_iter().map(|(key, value)| (key.into(), value)).collect()
    }

    fn themed(&self, light: Rgb, dark: Rgb) -> Rgb {
        if self.is_dark { dark } else { light }
    }

    fn page(&self) -> Rgb {
        self.themed([255; 3], [0x1B, 0x1F, 0x23])
    }

    pub fn paint(&self) -> RgbImage {
        let side = (self.grid().bbox().width + 2 * MARGIN) as u32;
        let mut image = RgbImage::from_pixel(side, side, self.page().into());
        let (pen, facts) = (&mut Pen { canvas: Canvas::new(&mut image), grid: self.grid() }, self.facts());
        let list = |key: &str| facts[key].as_array().unwrap().as_slice();
        let cells = Cell::all(self.board.size()).zip(&self.fills).zip(&self.marks);
        for ((cell, &fill), _) in
            cells.filter(|(_, mark)| self.board.game().name() != "Patches" || **mark == Mark::Empty)
        {
            pen.block((cell.row as f32 + 0.5, cell.col as f32 + 0.5), (0.5, 0.5), fill, 1.0);
        }
        match self.board.game().name() {
            "Tango" => self.tango(pen, list("locked"), list("signs")),
            "Zip" => self.zip(pen, list("numbers"), list("walls"), list("path")),
            "Wend" => self.wend(pen, list("cells"), list("drawn")),
            _ => self.patches(pen, list("clues"), list("drawn")),
        }
        image
    }

    fn tango(&self, pen: &mut Pen, locked: &[Value], signs: &[Value]) {
        let (shade, ink) =
            (self.themed([0xEE, 0xEB, 0xE7], [0x38, 0x3D, 0x40]), self.themed([0x8C, 0x72, 0x4C], [0xA7, 0xB6, 0xBF]));
        locked
            .iter()
            .filter(|_| self.fills.is_empty())
            .for_each(|cell| pen.block(middle(cell, 0), (0.5, 0.5), shade, 1.0));
        pen.lines(0.03 * self.pitch as f32, (1e4, 0.0), self.themed([0xEB, 0xE4, 0xDA], [0x3F, 0x4D, 0x5A]));
        for (cell, mark) in Cell::all(self.board.size()).zip(&self.marks) {
            let (row, col) = (cell.row as f32 + 0.5, cell.col as f32 + 0.5);
            let is_locked = locked.iter().any(|cell| middle(cell, 0) == (row, col));
            if let Mark::Symbol(symbol) = mark {
                pen.disc((row, col), 0.23, [[0xFF, 0xB3, 0x1E], [0x4C, 0x8C, 0xE6]][usize::from(symbol - 1)]);
                if *symbol == 2 {
                    let fill = self.fills.get(cell.index(self.board.size())).copied();
                    pen.disc(
                        (row - 0.09, col - 0.11),
                        0.19,
                        fill.unwrap_or(if is_locked { shade } else { self.page() }),
                    );
                }
            }
        }
        for sign in signs {
            let (row, col) = between(middle(sign, 0), middle(sign, 2));
            pen.block((row, col), (0.11, 0.11), self.page(), 1.0);
            for way in [-1.0, 1.0] {
                let (rise, drop) = if sign[4] == "=" { (0.04 * way, 0.04 * way) } else { (0.065 * way, -0.065 * way) };
                let (from, to) = (pen.at((row + rise, col - 0.07)), pen.at((row + drop, col + 0.07)));
                pen.canvas.line(from, to, 0.028 * self.pitch as f32, ink);
            }
        }
    }

    fn zip(&self, pen: &mut Pen, numbers: &[Value], walls: &[Value], path: &[Value]) {
        const PATH: Rgb = [0xE8, 0x50, 0x30];
        let ink = self.themed([7; 3], [0xEA; 3]);
        for cell in path.iter().chain(&numbers[..1]).filter(|_| self.fills.is_empty()) {
            pen.block(middle(cell, 0), (0.5, 0.5), PATH, 0.2);
        }
        if !self.is_won {
            pen.lines(1.0, (1e4, 0.0), [0x99, 0x97, 0x91]);
        }
        let mut band = |a: (f32, f32), b: (f32, f32), halves: (f32, f32), colour: Rgb| {
            pen.block(between(a, b), if a.0 == b.0 { halves } else { (halves.1, halves.0) }, colour, 1.0);
        };
        path.windows(2).for_each(|pair| band(middle(&pair[0], 0), middle(&pair[1], 0), (0.31, 0.81), PATH));
        walls.iter().filter(|_| !self.is_won).for_each(|wall| band(middle(wall, 0), middle(wall, 2), (0.6, 0.1), ink));
        for (nth, cell) in numbers.iter().enumerate() {
            pen.disc(middle(cell, 0), 0.32, ink);
            pen.number(middle(cell, 0), &(nth + 1).to_string(), self.page());
        }
    }

    fn wend(&self, pen: &mut Pen, rows: &[Value], drawn: &[Value]) {
        const BANDS: [Rgb; 4] = [[0, 0xB4, 0xD0], [0xF6, 0x8E, 0], [0x4E, 0xBA, 0x0E], [0xF4, 0x3F, 0x72]];
        let (size, frame) = (rows.len(), self.themed([0x42; 3], [0xB8; 3]));
        let letters: Vec<char> = rows.iter().flat_map(|row| row.as_str().unwrap().chars()).collect();
        let (is_wall, centre) = (
            |cell: Cell| letters[cell.index(size)] == '#',
            |cell: Cell| (cell.row as f32 + 0.5, cell.col as f32 + 0.5),
        );
        pen.lines(1.0, (1e4, 0.0), self.themed([0xE0; 3], [0x3A; 3]));
        for (reach, colour) in [(0.525, frame), (0.475, self.themed([0xB2; 3], [0x58; 3]))] {
            for wall in Cell::all(size).filter(|&cell| is_wall(cell)) {
                for other in wall.neighbours(size).filter(|&other| is_wall(other)).chain([wall]) {
                    pen.block(between(centre(wall), centre(other)), (reach, reach), colour, 1.0);
                }
            }
        }
        let corners = self.grid().corners();
        pen.canvas.outline(&corners, 0.06 * self.pitch as f32, frame);
        for word in drawn.iter().map(|word| word.as_array().unwrap()) {
            let (first, pitch) = (middle(&word[0], 0), self.pitch as f32);
            let colour = BANDS[(first.0 + 3.0 * first.1) as usize % BANDS.len()];
            for pair in word.windows(2) {
                let (from, to) = (pen.at(middle(&pair[0], 0)), pen.at(middle(&pair[1], 0)));
                pen.canvas.line(from, to, 0.6 * pitch, colour);
            }
            pen.disc(first, 0.35, [0xF4; 3]);
            pen.disc(first, 0.31, colour);
        }
        for cell in Cell::all(size).filter(|&cell| !is_wall(cell)) {
            let is_light = self.is_dark && self.marks[cell.index(size)] == Mark::Empty;
            pen.number(centre(cell), &letters[cell.index(size)].to_string(), [if is_light { 0xEE } else { 0x18 }; 3]);
        }
    }

    fn patches(&self, pen: &mut Pen, clues: &[Value], drawn: &[Value]) {
        pen.lines(1.0, (3.0, 2.0), self.themed([0xC3; 3], [0x8D, 0x91, 0x95]));
        let colours: Vec<Rgb> = CLUE_COLOURS.into_iter().cycle().take(clues.len()).collect();
        for patch in drawn {
            let ((top, left), (high, wide)) = (middle(patch, 0), middle(patch, 2));
            let (half, centre) =
                ((high / 2.0 - 0.29, wide / 2.0 - 0.29), (top + high / 2.0 - 0.75, left + wide / 2.0 - 0.75));
            let is_inside = |clue: &Value| {
                (middle(clue, 0).0 - centre.0).abs() < half.0 && (middle(clue, 0).1 - centre.1).abs() < half.1
            };
            let own = self.fills.get(Cell::new(top as usize, left as usize).index(self.board.size())).copied();
            let colour = own.unwrap_or_else(|| colours[clues.iter().position(is_inside).unwrap()]);
            // The lines show through on the daily pages. Here they do not in the dark theme.
            pen.block(centre, half, self.page(), f32::from(self.is_dark));
            pen.block(centre, half, colour, 0.4);
            let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
            let corners =
                corners.map(|(y, x)| pen.at((centre.0 + y * (half.0 - 0.025), centre.1 + x * (half.1 - 0.025))));
            pen.canvas.outline(&corners, 0.05 * self.pitch as f32, colour);
        }
        for (clue, &colour) in clues.iter().zip(&colours).filter(|_| !self.is_won) {
            let shapes: &[(f32, f32)] = match clue[2].as_str().unwrap() {
                "square" => &[(0.3, 0.3)],
                "wide" => &[(0.25, 0.375)],
                "tall" => &[(0.375, 0.25)],
                _ => &[(0.25, 0.375), (0.375, 0.25)],
            };
            shapes
                .iter()
                .for_each(|&half| pen.block(middle(clue, 0), half, colour, if shapes.len() == 1 { 1.0 } else { 0.4 }));
            if !clue[3].is_null() {
                pen.number(middle(clue, 0), &clue[3].to_string(), [255; 3]);
            }
        }
    }
}
