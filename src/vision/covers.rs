//! Finds what lies over a board: a tooltip, a dialog, a notification or another window.
//!
//! Such a thing hides lines, and its own straight edges run through the middle of cells, where a board has none.

use super::colour::luma;
use super::sides::{CROSSINGS, FAINT, REACH, Stroke};
use super::stats::{median, quantile};
use super::{Grid, locate};
use crate::pixels::Picture;
use crate::puzzle::{Cell, Side};

/// Edges this near a line, in cells, are the line's own or a selection frame's.
const CLEAR_OF_LINES: f32 = 0.15;
/// The frame is thicker, and its place is less well known.
const CLEAR_OF_FRAME: f32 = 0.22;
/// Where each cell is searched for an edge. No edge of the length that counts fits between two of these.
const PROBES: [f32; 2] = [0.17, 0.83];
/// An edge is followed in steps of this many cells.
const STRIDE: f32 = 1.0 / 12.0;
/// An edge counts once it is this many steps long: over a cell, which no mark is.
const LONG: usize = 13;
/// The least step in brightness across an edge: in a clean picture, and in one whose compression rings around lines.
const MIN_STEP: [i32; 2] = [10, 36];
/// A picture is noisy if over this share of its steps are small but not nothing.
const NOISY: f32 = 0.15;
/// Heavy compression leaves the cells flat, and rings at these distances from a line's middle, in pixels.
const RINGS_AT: [f32; 3] = [4.0, 5.0, 6.0];
/// It reaches this far, a block past a heavy line, and its steps stay under this.
const RINGING: (f32, i32) = (11.0, 70);
/// A side with less than this share of the usual contrast has no line.
const NO_LINE: f32 = 0.2;
/// Its brightness is also off the usual line's by this share of that contrast.
const OTHER_LEVEL: f32 = 0.6;
/// The quantile that stands for a whole line, low enough that resampling does not pass for a cover.
const WHOLE_LINE: f32 = 0.4;
/// A drawn frame has at least this contrast.
const FRAME: f32 = 120.0;

/// The cells that something foreign lies on, in order.
pub fn find(picture: &Picture, grid: &Grid, strokes: &[Stroke]) -> Vec<Cell> {
    let mut cells = [crossed(picture, grid), unruled(grid.size(), strokes), unframed(picture, grid)].concat();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The cells beside a line that is missing. A highlight of the line's own shade hides nothing.
pub fn unruled(size: usize, strokes: &[Stroke]) -> Vec<Cell> {
    let usual = median(strokes.iter().map(|stroke| stroke.contrast));
    let level = median(strokes.iter().map(|stroke| stroke.level));
    let is_missing = |&(side, stroke): &(Side, &Stroke)| {
        let is_faint = stroke.contrast < NO_LINE * usual && (stroke.level - level).abs() > OTHER_LEVEL * usual;
        is_faint && stroke.contrast < NO_LINE * line_contrast(size, strokes, side)
    };
    let missing = Side::all(size).zip(strokes).filter(|pair| usual >= FAINT && is_missing(pair));
    missing.flat_map(|(side, _)| [side.first, side.second]).collect()
}

/// The cells beside which the frame is gone without a trace, while most of that edge has it.
pub fn unframed(picture: &Picture, grid: &Grid) -> Vec<Cell> {
    let (size, mut cells) = (grid.size(), Vec::new());
    let steps = (REACH * grid.pitch()).ceil() as i32;
    for (is_upright, line) in [(false, 0), (false, size), (true, 0), (true, size)] {
        let contrast = |along: f32| {
            let greys = (-steps..=steps).map(|step| {
                let across = line as f32 + step as f32 / grid.pitch();
                let point = if is_upright { grid.point(along, across) } else { grid.point(across, along) };
                luma(picture.pixel(point.x as i32, point.y as i32))
            });
            let (low, high) = greys.fold((f32::MAX, 0.0_f32), |(low, high), grey| (low.min(grey), high.max(grey)));
            high - low
        };
        let contrasts: Vec<f32> =
            (0..size).map(|cell| median(CROSSINGS.map(|at| contrast(cell as f32 + at)))).collect();
        // Where the frame is only the step from the cells to the page, a cell of the page's colour has none.
        let mut sorted = contrasts.clone();
        if quantile(&mut sorted, WHOLE_LINE) >= FRAME {
            let inner = line.min(size - 1);
            let gone = (0..size).filter(|&along| contrasts[along] < FAINT);
            cells.extend(gone.map(|along| if is_upright { Cell::new(along, inner) } else { Cell::new(inner, along) }));
        }
    }
    cells
}

/// The same as `unruled` for a board whose lines come and go: the cells that lack two, if nearly all show. `excused` sides need none.
pub fn faintly_unruled(picture: &Picture, grid: &Grid, excused: impl Fn(Side) -> bool) -> Vec<Cell> {
    let missing: Vec<Side> = locate::unruled(picture, grid).into_iter().filter(|&side| !excused(side)).collect();
    let lacks_two =
        |cell: &Cell| missing.iter().filter(|side| side.first == *cell || side.second == *cell).count() >= 2;
    let are_few = 5 * missing.len() < Side::all(grid.size()).count();
    Cell::all(grid.size()).filter(|cell| are_few && lacks_two(cell)).collect()
}

/// The contrast of the whole line that `side` is a part of.
fn line_contrast(size: usize, strokes: &[Stroke], side: Side) -> f32 {
    let in_line = Side::all(size).zip(strokes).filter(|(other, _)| other.line() == side.line());
    quantile(&mut in_line.map(|(_, own)| own.contrast).collect::<Vec<_>>(), WHOLE_LINE)
}

/// Whether a soft shade lies just outside every side of a cell and not inside it, as around a pop-up of the cell's size.
pub fn casts_a_shadow(picture: &Picture, grid: &Grid, cell: Cell) -> bool {
    const SOFT: std::ops::Range<f32> = 2.0..45.0;
    let soft = |half: &[f32], fill: f32| half.iter().filter(|&&grey| SOFT.contains(&(fill - grey))).count() as f32;
    cell.neighbours(grid.size()).filter_map(|next| Side::between(cell, next)).all(|side| {
        let [first, second] = side.measure(picture, grid, |profile, _| {
            let (first, second) = profile.split_at(profile.len() / 2);
            [soft(first, profile[0]), soft(&second[1..], profile[profile.len() - 1])]
        });
        if side.first == cell { second >= first + 2.0 } else { first >= second + 2.0 }
    })
}

/// Whether compression has left ripples beside the lines.
pub fn rings(picture: &Picture, grid: &Grid) -> bool {
    Scan::new(picture, grid, false).rings
}

/// The cells that a long straight edge runs through.
pub fn crossed(picture: &Picture, grid: &Grid) -> Vec<Cell> {
    if grid.leans() {
        return Vec::new();
    }
    let mut cells = Vec::new();
    for transposed in [false, true] {
        let scan = Scan::new(picture, grid, transposed);
        let bands: Vec<Vec<usize>> = (0..grid.size()).map(|band| scan.crossed_in(band)).collect();
        // Edges in most rows are the board's own look: rules inside cells, or the gloss of tiles.
        if bands.iter().filter(|band| !band.is_empty()).count() <= (grid.size() / 2).max(3) {
            let cell =
                |band: usize, along: usize| if transposed { Cell::new(along, band) } else { Cell::new(band, along) };
            cells.extend(
                bands.iter().enumerate().flat_map(|(band, all)| all.iter().map(move |&along| cell(band, along))),
            );
        }
    }
    cells
}

/// A search for level edges or, `transposed`, for upright ones.
struct Scan<'a> {
    picture: &'a Picture,
    transposed: bool,
    /// The lines that run with the edges, and those that cross them, in pixels.
    parallel: Vec<f32>,
    crossing: Vec<f32>,
    min_step: i32,
    rings: bool,
}

impl<'a> Scan<'a> {
    fn new(picture: &'a Picture, grid: &Grid, transposed: bool) -> Self {
        let rows = (0..=grid.size()).map(|line| grid.corner(line, grid.size() / 2).y).collect();
        let columns = (0..=grid.size()).map(|line| grid.corner(grid.size() / 2, line).x).collect();
        let (parallel, crossing) = if transposed { (columns, rows) } else { (rows, columns) };
        let mut scan = Self { picture, transposed, parallel, crossing, min_step: MIN_STEP[0], rings: false };
        let diagonal = (0..grid.size()).flat_map(|cell| scan.inside(cell).map(move |y| (cell as f32 + PROBES[0], y)));
        let steps: Vec<i32> = diagonal.map(|(along, y)| scan.step(scan.place(along), y)).collect();
        let small = steps.iter().filter(|step| (2..MIN_STEP[1]).contains(step)).count();
        scan.min_step = MIN_STEP[usize::from(small as f32 > NOISY * steps.len() as f32)];
        scan.rings = scan.rings_beside_lines();
        scan
    }

    fn rings_beside_lines(&self) -> bool {
        let inner = &self.parallel[1..self.parallel.len() - 1];
        let rows = inner.iter().flat_map(|line| RINGS_AT.into_iter().flat_map(move |away| [line - away, line + away]));
        let places = rows.zip((0..self.crossing.len() - 1).cycle());
        let steps: Vec<i32> =
            places.map(|(y, cell)| self.step(self.place(cell as f32 + PROBES[0]), y as i32)).collect();
        steps.iter().filter(|step| (4..RINGING.1).contains(step)).count() as f32 > NOISY * steps.len() as f32
    }

    #[inline]
    fn grey(&self, along: i32, across: i32) -> i32 {
        let [r, g, b] =
            if self.transposed { self.picture.pixel(across, along) } else { self.picture.pixel(along, across) };
        (5 * i32::from(r) + 9 * i32::from(g) + 2 * i32::from(b)) / 16
    }

    /// The pixels of one row that are clear of its lines.
    fn inside(&self, band: usize) -> std::ops::Range<i32> {
        let (top, bottom) = (self.parallel[band], self.parallel[band + 1]);
        let margin = |line: usize| {
            let is_frame = line == 0 || line == self.parallel.len() - 1;
            (if is_frame { CLEAR_OF_FRAME } else { CLEAR_OF_LINES } * (bottom - top).abs() + 2.0).copysign(bottom - top)
        };
        let (top, bottom) = (top + margin(band), bottom - margin(band + 1));
        top.min(bottom) as i32..top.max(bottom) as i32
    }

    /// The pixel of a place given in cells along the edges.
    fn place(&self, along: f32) -> i32 {
        let cell = (along.max(0.0) as usize).min(self.crossing.len() - 2);
        (self.crossing[cell] + (along - cell as f32) * (self.crossing[cell + 1] - self.crossing[cell])) as i32
    }

    /// The cells of one row that an edge runs through.
    fn crossed_in(&self, band: usize) -> Vec<usize> {
        let mut cells = Vec::new();
        for start in (0..self.crossing.len() - 1).flat_map(|cell| PROBES.map(|at| cell as f32 + at)) {
            let x = self.place(start);
            for y in self.inside(band).step_by(2).filter(|&y| self.is_edge(x, y)) {
                let [back, on] = [-STRIDE, STRIDE].map(|stride| self.steps_along(start, stride, y));
                if back + on >= LONG {
                    cells.extend((start - back as f32 * STRIDE) as usize..=(start + on as f32 * STRIDE) as usize);
                    break;
                }
            }
        }
        cells.retain(|&cell| cell < self.crossing.len() - 1);
        cells
    }

    #[inline]
    fn step(&self, x: i32, y: i32) -> i32 {
        let middle = self.grey(x, y);
        (self.grey(x, y - 1) - middle).abs().max((self.grey(x, y + 1) - middle).abs())
    }

    fn is_edge(&self, x: i32, y: i32) -> bool {
        let step = self.step(x, y);
        let is_ringing = || self.parallel.iter().any(|line| (line - y as f32).abs() <= RINGING.0);
        step >= self.min_step && !(self.rings && step < RINGING.1 && is_ringing())
    }

    /// For how many steps the edge at `start` goes on.
    fn steps_along(&self, start: f32, stride: f32, y: i32) -> usize {
        let places = (1..).map(|step| start + step as f32 * stride);
        let on_board = places.take_while(|along| (0.0..=(self.crossing.len() - 1) as f32).contains(along));
        on_board.take_while(|&along| self.is_edge(self.place(along), y)).count()
    }
}
