//! Straightens a grid, and cuts it into the network's input: a tile for each cell, and a ring of tiles around them.
//!
//! `training/tiles.py` does the same to the painted boards.

use std::ops::Range;
use std::sync::LazyLock;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::{U8x3, U8x4};
use fast_image_resize::{FilterType, PixelTrait, ResizeAlg, ResizeOptions, Resizer};

use super::Grid;
use super::layer::ONE;
use crate::pixels::{ImagePoint, ImageRect, Layout, Picture};
use crate::puzzle::Cell;

/// A cell's side and a tile's, in squares of 2×2 pixels. A tile takes in the lines to its cell's right and below.
const PITCH: usize = 24;
pub const SIDE: usize = 28;
/// A square has four values of brightness and two of colour.
pub const CHANNELS: usize = 6;
/// What is outside the picture is a chessboard of single pixels, which no picture is once it has been resampled.
const OUTSIDE: [i16; CHANNELS] = [171, -171, -171, 171, 0, 0];
/// A grid whose points are all this near an upright, even one's, in cells, is only resized. On a screen it may be twice as far.
const STRAIGHT: f32 = 0.05;

/// Each difference from -255 to 255, on a scale by which faint lines count for nearly as much as black ones.
static COMPANDED: LazyLock<[i16; 512]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let step = index as f32 - 255.0;
        (ONE * step / (step.abs() + 8.0).sqrt() / 8.0).round() as i16
    })
});

/// Four values of Y, and Cb and Cr.
type Square = [u8; CHANNELS];

pub struct Tile {
    /// Each square's difference from the fill, row by row.
    pub values: [[i16; CHANNELS]; SIDE * SIDE],
    /// The cell's median Y, Cb and Cr, from -1 to 1.
    pub fill: [f32; 3],
}

/// Some rows of a grid and its ring, at the network's scale.
pub struct Straightened {
    /// The squares in a row, and which rows of them these are.
    side: usize,
    rows: Range<usize>,
    /// Beyond the picture, its edge goes on.
    squares: Vec<Square>,
    is_outside: Vec<bool>,
}

impl Straightened {
    /// `tiles` are rows of tiles, counted from the ring's.
    pub fn of(picture: &Picture, grid: &Grid, tiles: Range<usize>) -> Self {
        let (side, rows) = ((grid.size() + 1) * PITCH + SIDE, tiles.start * PITCH..(tiles.end - 1) * PITCH + SIDE);
        let count = side * rows.len();
        let mut new = Self { side, rows, squares: Vec::with_capacity(count), is_outside: Vec::with_capacity(count) };
        if upright_frame(grid).and_then(|frame| new.resize(picture, frame)).is_none() {
            new.warp(picture, grid);
        }
        new
    }

    /// `origin` is the ring's corner, and `step` the way across one square. `None` if all lies outside the picture.
    fn resize(&mut self, picture: &Picture, [origin, step]: [ImagePoint; 2]) -> Option<()> {
        let span = |start: f32, step: f32, length: usize| {
            [0.0, length as f32].map(|edge| (((edge - start) / step).round().max(0.0) as usize).min(self.side))
        };
        let [left, right] = span(origin.x, step.x, picture.width());
        let [first, end] = span(origin.y, step.y, picture.height());
        let top = self.rows.start.max(first).min(end.checked_sub(1)?);
        let bottom = self.rows.end.clamp(top + 1, end);
        let corner = |x: usize, y: usize| ImagePoint::new(origin.x + x as f32 * step.x, origin.y + y as f32 * step.y);
        let inside =
            resized(picture, [corner(left, top), corner(right, bottom)], 2 * (right - left), 2 * (bottom - top))?;
        let mut row = Vec::with_capacity(self.side);
        for y in self.rows.clone() {
            let source = 2 * (y.clamp(top, bottom - 1) - top);
            row.clear();
            match inside.layout() {
                Layout::Rgb => pack::<3>(inside.row(source), inside.row(source + 1), false, &mut row),
                layout => pack::<4>(inside.row(source), inside.row(source + 1), layout == Layout::Bgra, &mut row),
            }
            self.squares.extend(std::iter::repeat_n(row[0], left));
            self.squares.extend_from_slice(&row);
            self.squares.extend(std::iter::repeat_n(row[row.len() - 1], self.side - right));
            let is_beyond = !(first..end).contains(&y);
            self.is_outside.extend((0..self.side).map(|x| is_beyond || x < left || x >= right));
        }
        Some(())
    }

    /// Follows a grid in perspective or on curved paper. Large cells are first made smaller, so that no line is lost.
    fn warp(&mut self, picture: &Picture, grid: &Grid) {
        let whole = ImageRect { x: 0, y: 0, width: picture.width() as i32, height: picture.height() as i32 };
        let area = grid.bbox().grown(2 * grid.pitch() as i32).intersection(whole).unwrap_or(whole);
        let corners = [(area.x, area.y), (area.x + area.width, area.y + area.height)];
        let corners = corners.map(|(x, y)| ImagePoint::new(x as f32, y as f32));
        let [width, height] =
            [area.width, area.height].map(|length| (length as f32 * (2 * PITCH) as f32 / grid.pitch()) as usize);
        let smaller = (width < area.width as usize).then(|| resized(picture, corners, width, height)).flatten();
        let to_source = |point: ImagePoint| match smaller {
            Some(_) => ImagePoint::new(
                (point.x - corners[0].x) * width as f32 / area.width as f32,
                (point.y - corners[0].y) * height as f32 / area.height as f32,
            ),
            None => point,
        };
        let (source, small_grid) = (smaller.as_ref().unwrap_or(picture), grid.mapped(to_source));
        let place = |pixel: usize| (pixel as f32 + 0.5) / (2 * PITCH) as f32 - 1.0;
        let mut rows = [Vec::new(), Vec::new()];
        for y in self.rows.clone() {
            for (row, y) in rows.iter_mut().zip([2 * y, 2 * y + 1]) {
                let crossings: Vec<ImagePoint> =
                    (0..grid.size() + 4).map(|line| small_grid.point(place(y), line as f32 - 1.0)).collect();
                let points = crossings
                    .windows(2)
                    .flat_map(|ends| (0..2 * PITCH).map(move |x| ends[0].towards(ends[1], place(x) + 1.0)));
                row.clear();
                points.take(2 * self.side).for_each(|point| row.extend(source.interpolated(point)));
            }
            pack::<3>(&rows[0], &rows[1], false, &mut self.squares);
            let points = (0..self.side).map(|x| grid.point(place(2 * y), place(2 * x)));
            self.is_outside.extend(points.map(|point| !picture.contains(point)));
        }
    }

    /// `at` counts from the ring's corner.
    pub fn tile(&self, at: Cell) -> Tile {
        const PROBES: usize = PITCH / 3;
        let corner = (at.row * PITCH - self.rows.start) * self.side + at.col * PITCH;
        let fill = [0, 4, 5].map(|channel| {
            let mut probes: [u8; PROBES * PROBES] = std::array::from_fn(|probe| {
                self.squares[corner + (3 * (probe / PROBES) + 2) * self.side + 3 * (probe % PROBES) + 2][channel]
            });
            *probes.select_nth_unstable(PROBES * PROBES / 2).1
        });
        let scales = [0, 0, 0, 0, 1, 2].map(|channel| &COMPANDED[usize::from(!fill[channel])..][..256]);
        let mut values = [OUTSIDE; SIDE * SIDE];
        for (row, start) in values.chunks_exact_mut(SIDE).zip((corner..).step_by(self.side)) {
            let squares = self.squares[start..][..SIDE].iter().zip(&self.is_outside[start..]);
            for (value, (square, _)) in row.iter_mut().zip(squares).filter(|(_, (_, is_outside))| !**is_outside) {
                *value = std::array::from_fn(|channel| scales[channel][usize::from(square[channel])]);
            }
        }
        let is_outside = self.is_outside[corner + PITCH / 2 * (self.side + 1)];
        Tile { values, fill: fill.map(|level| if is_outside { 0.0 } else { f32::from(level) / 128.0 - 1.0 }) }
    }
}

/// All that a row of an upright grid's tiles is made from: the grid's place, and the rows of pixels in and around it.
pub fn source<'a>(picture: &'a Picture, grid: &Grid, row: usize) -> Option<([u32; 4], usize, &'a [u8])> {
    let ([origin, step], line) = (upright_frame(grid)?, picture.row(0).len());
    let edges = [(row * PITCH) as f32 - 2.0, (row * PITCH + SIDE) as f32 + 2.0].map(|y| origin.y + y * step.y);
    let [top, bottom] = [edges[0] as usize, edges[1] as usize + 2].map(|y| y.min(picture.height()) * line);
    Some(([origin.x, origin.y, step.x, step.y].map(f32::to_bits), line, &picture.bytes()[top..bottom]))
}

/// The corner of a grid's ring and the way across one square, if the grid is upright and even.
fn upright_frame(grid: &Grid) -> Option<[ImagePoint; 2]> {
    let size = grid.size();
    let [first, last] = [0.5, size as f32 - 0.5].map(|middle| grid.point(middle, middle));
    let pitch = ImagePoint::new((last.x - first.x) / (size - 1) as f32, (last.y - first.y) / (size - 1) as f32);
    let place = |row: f32, col: f32| ImagePoint::new(first.x + (col - 0.5) * pitch.x, first.y + (row - 0.5) * pitch.y);
    let slack = STRAIGHT * pitch.x * if grid.frame(Cell::new(0, 0)).is_upright() { 2.0 } else { 1.0 };
    let is_in_place = |at: Cell| grid.corner(at.row, at.col).distance(place(at.row as f32, at.col as f32)) < slack;
    let step = ImagePoint::new(pitch.x / PITCH as f32, pitch.y / PITCH as f32);
    (pitch.y > 0.0 && Cell::all(size + 1).all(is_in_place)).then(|| [place(-1.0, -1.0), step])
}

/// The part of a picture between two corners, at a new size. `None` if either is empty.
fn resized(picture: &Picture, [from, to]: [ImagePoint; 2], width: usize, height: usize) -> Option<Picture> {
    fn resize<P: PixelTrait>(
        from: &Picture,
        to: &mut [u8],
        [width, height]: [u32; 2],
        options: &ResizeOptions,
    ) -> Option<()> {
        let source = TypedImageRef::<P>::from_buffer(from.width() as u32, from.height() as u32, from.bytes()).ok()?;
        Resizer::new().resize_typed(&source, &mut TypedImage::<P>::from_buffer(width, height, to).ok()?, options).ok()
    }
    let [left, right] = [from.x, to.x].map(|x| f64::from(x).clamp(0.0, picture.width() as f64));
    let [top, bottom] = [from.y, to.y].map(|y| f64::from(y).clamp(0.0, picture.height() as f64));
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Bilinear)).use_alpha(false);
    let options = options.crop(left, top, right - left, bottom - top);
    let mut bytes = vec![0; width * height * picture.layout().bytes()];
    let resize = if picture.layout() == Layout::Rgb { resize::<U8x3> } else { resize::<U8x4> };
    resize(picture, &mut bytes, [width as u32, height as u32], &options)?;
    Picture::new(width, height, picture.layout(), bytes)
}

/// Turns two rows of pixels into one of squares, with JPEG's weights.
fn pack<const BYTES: usize>(upper: &[u8], lower: &[u8], is_bgr: bool, squares: &mut Vec<Square>) {
    let [upper, lower] = [upper, lower].map(|row| row.as_chunks::<BYTES>().0.as_chunks::<2>().0);
    squares.extend(upper.iter().zip(lower).map(|([a, b], [c, d])| {
        let colour =
            |pixel: &[u8; BYTES]| if is_bgr { [pixel[2], pixel[1], pixel[0]] } else { [pixel[0], pixel[1], pixel[2]] };
        let pixels = [a, b, c, d].map(|pixel| colour(pixel).map(i32::from));
        let [a, b, c, d] = pixels.map(|[red, green, blue]| ((77 * red + 150 * green + 29 * blue) >> 8) as u8);
        let [red, green, blue] = [0, 1, 2].map(|channel| pixels.iter().map(|pixel| pixel[channel]).sum::<i32>());
        let [cb, cr] = [128 * blue - 43 * red - 85 * green, 128 * red - 107 * green - 21 * blue]
            .map(|sum| (128 + (sum >> 10)) as u8);
        [a, b, c, d, cb, cr]
    }));
}
