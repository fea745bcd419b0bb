//! Queens screenshots in many looks.

use image::RgbImage;
use palette::color_difference::Ciede2000;
use palette::{FromColor, Lab, Srgb};
use queensbot::unstable::games::queens;
use queensbot::unstable::games::queens::{CROSS, QUEEN};
use queensbot::unstable::pixels::{ImageRect, Picture};
use queensbot::unstable::puzzle::Mark;
use queensbot::unstable::puzzle::{Cell, Random};

use super::{between, compressed};

pub type Colour = [f32; 3];

pub const PASTELS: [u32; 11] =
    [0xBBA3E2, 0xFFC992, 0x96BEFF, 0xB3DFA0, 0xDFDFDF, 0xFF7B60, 0xE6F388, 0xB9B29E, 0xDFA0BF, 0xA3D2D8, 0x62EFEA];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lines {
    /// The widths inside a region and between two, in pixels.
    Black(f32, f32),
    /// The page shows between cells, for this share of one.
    Gaps(f32),
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub board: queens::Board,
    pub marks: Vec<Mark>,
    pub palette: Vec<Colour>,
    /// Each cell's own fill, if they do not follow the palette.
    pub fills: Vec<Colour>,
    pub lines: Lines,
    /// A cell's width and height.
    pub pitch: (f32, f32),
    pub origin: (f32, f32),
    pub canvas: (u32, u32),
    pub page: Colour,
    pub crown: Colour,
    /// A crown's size, against the usual.
    pub crown_size: f32,
    /// A cross's width, in cells.
    pub cross: f32,
    pub hovered: Option<Cell>,
    pub pointer: bool,
    pub striped: Vec<Cell>,
    /// In hint mode, the cells that stay lit.
    pub lit: Option<Vec<Cell>>,
    /// Changes a fill, given its region and the place on the board in cells.
    pub texture: fn(Colour, usize, (f32, f32)) -> Colour,
    /// What the whole picture is multiplied by.
    pub tint: Colour,
    pub noise: f32,
    pub jpeg: Option<u8>,
    pub seed: u64,
}

pub fn hex(value: u32) -> Colour {
    [16, 8, 0].map(|shift| (value >> shift & 0xFF) as f32)
}

pub fn lab(colour: Colour) -> Lab {
    Lab::from_color(Srgb::new(colour[0] / 255.0, colour[1] / 255.0, colour[2] / 255.0))
}

/// Light colours that are all `apart` ΔE from each other.
pub fn random_palette(random: &mut Random, count: usize, apart: f32) -> Vec<Colour> {
    let mut palette: Vec<Colour> = Vec::new();
    while palette.len() < count {
        let new = [(); 3].map(|()| between(random, 80.0, 255.0).round());
        if lab(new).l > 55.0 && palette.iter().all(|&old| lab(old).difference(lab(new)) >= apart) {
            palette.push(new);
        }
    }
    palette
}

impl Scene {
    /// A new board in the look of the best-known site.
    pub fn plain(size: usize, seed: u64) -> Self {
        Self { seed, ..Self::of(queens::generate(size, seed).unwrap()) }
    }

    pub fn of(board: queens::Board) -> Self {
        let (size, side) = (board.size(), 44 * board.size() as u32);
        Self {
            board,
            marks: vec![Mark::Empty; size * size],
            palette: PASTELS.map(hex).into(),
            fills: Vec::new(),
            lines: Lines::Black(1.0, 3.0),
            pitch: (44.0, 44.0),
            origin: (70.5, 40.5),
            canvas: (side + 140, side + 90),
            page: hex(0xF4F2EE),
            crown: [0.0; 3],
            crown_size: 1.0,
            cross: 0.16,
            hovered: None,
            pointer: false,
            striped: Vec::new(),
            lit: None,
            texture: |fill, _, _| fill,
            tint: [1.0; 3],
            noise: 0.0,
            jpeg: None,
            seed: 0,
        }
    }

    /// A board with a random palette, scale, line style, background, compression and marks.
    pub fn random(seed: u64) -> Self {
        let random = &mut Random::new(seed);
        let size = 5 + random.below(7);
        let width = [16.0, 20.0, 28.0, 44.0, 60.0][random.below(5)] * between(random, 1.0, 1.3);
        let pitch = (width, width * between(random, 0.94, 1.06));
        let origin =
            if random.below(5) == 0 { (0.0, 0.0) } else { (between(random, 4.0, 200.0), between(random, 4.0, 120.0)) };
        let (thin, light) = ((width / 44.0).max(1.0), random.below(2) == 0);
        let mut scene = Self {
            palette: random_palette(random, size, 11.0),
            lines: [Lines::Black(thin, 3.0 * thin), Lines::Black(thin, 2.0 * thin), Lines::Black(thin, thin)]
                [random.below(3)],
            pitch,
            origin,
            canvas: ((size as f32 * pitch.0 + 1.7 * origin.0) as u32, (size as f32 * pitch.1 + 2.2 * origin.1) as u32),
            page: [(); 3].map(|()| if light { between(random, 225.0, 255.0) } else { between(random, 10.0, 45.0) }),
            cross: if width < 28.0 { 0.35 } else { between(random, 0.15, 0.4) },
            hovered: (random.below(3) == 0).then(|| Cell::at(random.below(size * size), size)),
            jpeg: (random.below(3) == 0 && width >= 20.0).then(|| 70 + random.below(26) as u8),
            ..Self::plain(size, seed)
        };
        let played = random.below(3);
        for mark in &mut scene.marks {
            *mark = match random.below(20) {
                0 if played > 0 => QUEEN,
                1..=6 if played > 1 => CROSS,
                _ => Mark::Empty,
            };
        }
        scene
    }

    pub fn bbox(&self) -> ImageRect {
        let size = self.board.size() as f32;
        ImageRect {
            x: self.origin.0 as i32,
            y: self.origin.1 as i32,
            width: (size * self.pitch.0) as i32,
            height: (size * self.pitch.1) as i32,
        }
    }

    pub fn picture(&self) -> Picture {
        Picture::from_rgb(self.paint()).unwrap()
    }

    pub fn paint(&self) -> RgbImage {
        let image =
            self.paint_part(ImageRect { x: 0, y: 0, width: self.canvas.0 as i32, height: self.canvas.1 as i32 });
        self.jpeg.map_or_else(|| image.clone(), |quality| compressed(&image, quality))
    }

    pub fn paint_part(&self, area: ImageRect) -> RgbImage {
        let mut random = Random::new(self.seed);
        let near = self.bbox().grown(40);
        RgbImage::from_fn(area.width as u32, area.height as u32, |x, y| {
            let (x, y) = (area.x + x as i32, area.y + y as i32);
            let is_near = near.intersection(ImageRect { x, y, width: 1, height: 1 }).is_some();
            let places = [(0.375, 0.125), (0.875, 0.375), (0.625, 0.875), (0.125, 0.625)];
            let samples =
                places.map(|(dx, dy)| if is_near { self.colour_at(x as f32 + dx, y as f32 + dy) } else { self.page });
            let mut grain = || {
                if self.noise > 0.0 {
                    self.noise * (0..3).map(|_| between(&mut random, -1.0, 1.0)).sum::<f32>()
                } else {
                    0.0
                }
            };
            [0, 1, 2]
                .map(|i| {
                    (samples.iter().map(|sample| sample[i]).sum::<f32>() / 4.0 * self.tint[i] + grain()).round() as u8
                })
                .into()
        })
    }

    fn colour_at(&self, x: f32, y: f32) -> Colour {
        let size = self.board.size();
        let (col, row) = ((x - self.origin.0) / self.pitch.0, (y - self.origin.1) / self.pitch.1);
        if let Some(colour) = self.hovered.filter(|_| self.pointer).and_then(|cell| {
            arrow((col - cell.col as f32 - 0.45) * self.pitch.0, (row - cell.row as f32 - 0.4) * self.pitch.1)
        }) {
            return colour;
        }
        let cell = Cell::new((row.max(0.0) as usize).min(size - 1), (col.max(0.0) as usize).min(size - 1));
        let (u, v) = (col - cell.col as f32 - 0.5, row - cell.row as f32 - 0.5);
        let inside = ((0.5 - u.abs()) * self.pitch.0, (0.5 - v.abs()) * self.pitch.1);
        let beyond = |rows: f32, cols: f32| {
            Some((row + rows, col + cols)).filter(|&(row, col)| row.min(col) >= 0.0 && row.max(col) < size as f32)
        };
        let differs = |rows: f32, cols: f32| {
            beyond(rows, cols).is_none_or(|(row, col)| {
                self.board.region(Cell::new(row as usize, col as usize)) != self.board.region(cell)
            })
        };
        match self.lines {
            Lines::Gaps(gap) if u.abs().max(v.abs()) > 0.5 - gap / 2.0 => self.page,
            Lines::Black(_, thick) if inside.0.min(inside.1) < -thick / 2.0 => self.page,
            Lines::Black(thin, thick) if inside.0 < if differs(0.0, u.signum()) { thick } else { thin } / 2.0 => {
                [0.0; 3]
            }
            Lines::Black(thin, thick) if inside.1 < if differs(v.signum(), 0.0) { thick } else { thin } / 2.0 => {
                [0.0; 3]
            }
            _ if self.lit.as_ref().is_some_and(|lit| !lit.contains(&cell)) => {
                self.in_cell(cell, u, v).map(|channel| 0.4 * channel)
            }
            _ => self.in_cell(cell, u, v),
        }
    }

    fn in_cell(&self, cell: Cell, u: f32, v: f32) -> Colour {
        let region = self.board.region(cell);
        let fill = self.fills.get(cell.index(self.board.size())).copied().unwrap_or_else(|| self.palette[region]);
        let fill = (self.texture)(fill, region, (cell.col as f32 + 0.5 + u, cell.row as f32 + 0.5 + v));
        let stroke = (0.9 / self.pitch.0).max(0.03);
        match self.marks[cell.index(self.board.size())] {
            QUEEN if in_crown(u / self.crown_size, v / self.crown_size) => self.crown,
            CROSS if u.abs().max(v.abs()) < self.cross / 2.0 && (u.abs() - v.abs()).abs() < stroke => [20.0; 3],
            _ if self.striped.contains(&cell) && (3.0 * (u + v)).rem_euclid(1.0) < 0.28 => hex(0xBB2C24),
            _ if self.hovered == Some(cell) => fill.map(|channel| 0.8 * channel),
            _ => fill,
        }
    }
}

fn in_crown(u: f32, v: f32) -> bool {
    let spike = |at: f32| -0.22 + 3.0 * (u - at).abs();
    u.abs() < 0.24 && v < 0.2 && v > spike(-0.2).min(spike(0.0)).min(spike(0.2)).min(0.0)
}

/// A white pointer with a black edge, at so many pixels from its tip.
fn arrow(x: f32, y: f32) -> Option<Colour> {
    let depth = x.min((y - x) * 0.7).min(17.0 - y - 0.4 * x);
    (depth >= 0.0).then_some([if depth < 1.0 { 0.0 } else { 255.0 }; 3])
}
