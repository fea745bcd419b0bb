//! Whether a grid is a whole board: its lines must end at its edges.
//!
//! A part of a board can be a valid smaller puzzle. It is square only if both axes were cut, so one open edge on each
//! axis shows that it is a part.

use super::colour::luma;
use super::locate::Candidate;
use super::sides::HEAVIER;
use super::stats::{median, quantile};
use super::{Grid, Reason, Refusal};
use crate::pixels::{ImagePoint, Picture};
use crate::puzzle::Cell;

/// How far outside an edge the inner lines are looked for, in cells. The nearest finds a sliver of one more row.
const BEYOND: [f32; 4] = [0.06, 0.11, 0.18, 0.3];
/// No nearer than this many pixels, within which the edge's own place is not known.
const MIN_BEYOND: f32 = 2.0;
/// Where an inner line's usual depth is measured, in cells inside the edge.
const INSIDE: f32 = 0.25;
/// A line's depth is taken against what lies this far to each side of it, in cells.
const BESIDE: f32 = 0.16;
/// A line runs on where it keeps this share of its depth, and this many grey levels.
const PRESENT: f32 = 0.4;
const MIN_DEPTH: f32 = 5.0;
/// The share of the inner lines that must run on.
const QUORUM: f32 = 0.65;
/// A frame is measured from this far inside an edge to this far outside it, in cells.
const FRAME_SPAN: (f32, f32) = (0.2, 0.08);
/// An edge with less than this share of the strongest edge's frame has none.
const FRAMED: f32 = 0.45;
/// Less than this many pixels of full contrast are noise. Tiles with gaps between them have no frame.
const NO_FRAME: f32 = 0.35;
/// With this much room beyond an edge, in cells, the picture was not cropped to it.
const MARGIN: f32 = 0.1;
/// A crop may leave a trace of the frame on some sides and none on others. This many pixels are more than a trace.
const TRACE: f32 = 2.5;
/// In less room than this, in cells, there may be a sliver of a further row that is too thin to be seen.
const SLIVER: f32 = 0.28;
/// With less room than this, in cells, a further row would not have been found.
const NO_ROW: f32 = 0.8;
/// This much room, in cells, shows the page and is no slack in a crop.
const PAGE: f32 = 0.4;
/// A line's weight is the one that all but this share of its cells reach.
const WEAKEST: f32 = 0.2;
/// On a fill darker than this grey level, a frame may be lighter as well as darker.
const DARK_FILL: f32 = 100.0;
/// Where the lines are this many grey levels lighter than the fills, as in a negative, so is the frame.
const LIGHT_LINE: f32 = 60.0;

/// No game has a daily board with fewer cells a side, so a tight crop of fewer is a part of one.
const SMALLEST_DAILY: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    side: Side,
    /// How much of the picture lies beyond it, in cells, up to 1.
    room: f32,
    runs_on: bool,
    /// The pixels of full contrast that its line is worth, along nearly all of its length.
    frame: f32,
    /// The same at its heaviest place.
    heaviest: f32,
    /// The same as `frame` for the line one cell further in.
    inner: f32,
    /// Whether the inner lines come as far as this edge, or as the picture's.
    is_reached: bool,
}

/// The top, bottom, left and right edges of a grid.
#[derive(Debug)]
pub struct Edges([Edge; 4]);

impl Edges {
    pub fn of(picture: &Picture, grid: &Grid) -> Self {
        Self([Side::Top, Side::Bottom, Side::Left, Side::Right].map(|side| Probe { picture, grid, side }.edge()))
    }

    /// Whether the grid is a part of something larger.
    pub fn are_cut(&self) -> bool {
        // A tight crop ends at the picture on every side, so it counts as cut only if a frame is plainly missing.
        if self.are_cropped() {
            return self
                .on_both_axes(|edge| self.lacks_frame(edge) && self.strongest() > TRACE || self.is_ragged(edge));
        }
        // With the page on one side and the picture's end on the other, what looks like a frame may be a heavy line.
        // Where the lines run on along the other axis, the picture's end alone will do, and so will lines that stray.
        let runs_on = self.0.iter().any(|edge| edge.runs_on);
        let page = if runs_on { 0.0 } else { PAGE };
        let is_flush =
            |axis: &[Edge]| axis[0].room.min(axis[1].room) < MARGIN && axis[0].room.max(axis[1].room) >= page;
        self.0
            .chunks(2)
            .all(|axis| is_flush(axis) || axis.iter().any(|edge| self.is_open(edge) || runs_on && !edge.is_reached))
    }

    /// The refusal of a part of a board that has no frame to judge by. Its lines must reach every edge and end there.
    /// One with fewer cells a side than `usual` must also be seen to end, on both sides of an axis.
    pub fn against_a_board(picture: &Picture, candidate: &Candidate, usual: usize) -> Option<Refusal> {
        let edges = Self::of(picture, &candidate.grid);
        let may_be_corner = candidate.grid.size() < if edges.are_cropped() { SMALLEST_DAILY } else { usual };
        // Faint lines may not show in a sliver of one more row, which only a small margin on both sides rules out.
        let is_tiny = candidate.grid.size() < SMALLEST_DAILY;
        let is_flush = |axis: &[Edge]| {
            let (least, most) = (axis[0].room.min(axis[1].room), axis[0].room.max(axis[1].room));
            least < MARGIN || least < SLIVER && (most >= PAGE || is_tiny)
        };
        let is_part =
            edges.0.chunks(2).all(|axis| axis.iter().any(|edge| edge.runs_on) || may_be_corner && is_flush(axis));
        let is_whole = candidate.whole || edges.0.iter().all(|edge| edge.is_reached && !edge.runs_on);
        let near = edges.0.iter().filter(|edge| edge.room < SLIVER).map(|edge| edge.side);
        match is_part && edges.on_both_axes(|edge| edge.room < SLIVER) {
            true => Some(cut_at(near.collect())),
            false => (is_part || !is_whole || !candidate.grid.is_within(picture)).then(|| edges.refusal()),
        }
    }

    /// Whether some edges lack the frame that others have, as they would after a cut or a careless crop.
    pub fn are_uneven(&self) -> bool {
        self.on_both_axes(|edge| edge.runs_on || self.lacks_frame(edge))
    }

    /// Whether a frame closes all four edges and the lines end at three, as when another board touches the fourth.
    pub fn are_framed(&self) -> bool {
        let is_framed = |edge: &Edge| edge.frame >= NO_FRAME.max(HEAVIER * edge.inner) && !self.lacks_frame(edge);
        self.0.iter().all(is_framed) && self.0.iter().filter(|edge| edge.runs_on).count() <= 1
    }

    /// Whether an open edge lies at the picture's own.
    pub fn leave_the_picture(&self) -> bool {
        self.0.iter().any(|edge| self.is_off_the_picture(edge))
    }

    /// Whether the picture may have cut the grid, perhaps right along a heavy line.
    pub fn touch_the_picture(&self) -> bool {
        !self.cut_sides().is_empty()
    }

    /// The refusal of a board that is not all in view, which names the sides where the picture ends.
    pub fn refusal(&self) -> Refusal {
        cut_at(self.cut_sides())
    }

    fn cut_sides(&self) -> Vec<Side> {
        let is_cut = |edge: &&Edge| match self.leave_the_picture() {
            true => self.is_off_the_picture(edge),
            false => edge.room < MARGIN && edge.is_reached && !self.are_cropped(),
        };
        self.0.iter().filter(is_cut).map(|edge| edge.side).collect()
    }

    fn are_cropped(&self) -> bool {
        self.0.iter().all(|edge| edge.room < MARGIN && !edge.runs_on)
    }

    fn is_off_the_picture(&self, edge: &Edge) -> bool {
        edge.room < NO_ROW && edge.is_reached && self.is_open(edge)
    }

    fn is_open(&self, edge: &Edge) -> bool {
        let is_inner_line = edge.room < FRAME_SPAN.1 && edge.frame < HEAVIER * edge.inner;
        edge.runs_on || is_inner_line || self.lacks_frame(edge)
    }

    fn lacks_frame(&self, edge: &Edge) -> bool {
        self.strongest() >= NO_FRAME && edge.frame < FRAMED * self.strongest()
    }

    /// Whether a light edge is heavy in places, as an inner line is where it parts two regions.
    fn is_ragged(&self, edge: &Edge) -> bool {
        HEAVIER * edge.frame <= self.strongest() && edge.heaviest >= HEAVIER * edge.frame + NO_FRAME
    }

    fn strongest(&self) -> f32 {
        self.0.iter().map(|edge| edge.frame).fold(0.0, f32::max)
    }

    fn on_both_axes(&self, test: impl Fn(&Edge) -> bool) -> bool {
        self.0.chunks(2).all(|axis| axis.iter().any(&test))
    }
}

fn cut_at(sides: Vec<Side>) -> Refusal {
    let sides: Vec<String> = sides.iter().map(|side| format!("{side:?}").to_lowercase()).collect();
    match sides.is_empty() {
        true => Refusal::new(Reason::Covered, "a part of the board is hidden behind something"),
        false => Refusal::new(Reason::Cut, format!("the board runs off the {} of the screen", sides.join(" and the "))),
    }
}

/// Samples the picture around one edge.
struct Probe<'a> {
    picture: &'a Picture,
    grid: &'a Grid,
    side: Side,
}

impl Probe<'_> {
    fn edge(&self) -> Edge {
        let size = self.grid.size();
        let is_inside = |out: &f32| self.grey(size as f32 / 2.0, *out).is_some();
        let room = (0..=20).map(|step| step as f32 / 20.0).take_while(is_inside).last().unwrap_or(0.0);
        let lines = (1..size).filter_map(|line| Some((line, self.depths(line, -INSIDE)?)));
        let lines: Vec<(usize, [f32; 2])> = lines.filter(|(_, [dark, light])| dark.max(*light) >= MIN_DEPTH).collect();
        let is_light = 2 * lines.iter().filter(|(_, [dark, light])| *light > LIGHT_LINE.max(*dark)).count() > size;
        let [mut outer, mut inner] = [0.0, -1.0]
            .map(|out| (0..size).map(|cell| self.weight(cell as f32 + 0.5, out, is_light)).collect::<Vec<_>>());
        let (frame, inner) = (quantile(&mut outer, WEAKEST), quantile(&mut inner, WEAKEST));
        let heaviest = quantile(&mut outer, 1.0);
        let is_reached = 2 * lines.len() >= size || !is_inside(&-INSIDE);
        Edge { side: self.side, room, runs_on: self.runs_on(&lines, room), frame, heaviest, inner, is_reached }
    }

    /// The brightness `along` the edge and `out` beyond it, both in cells, if that is in the picture.
    fn grey(&self, along: f32, out: f32) -> Option<f32> {
        let size = self.grid.size() as f32;
        let ImagePoint { x, y } = match self.side {
            Side::Top => self.grid.point(-out, along),
            Side::Bottom => self.grid.point(size + out, along),
            Side::Left => self.grid.point(along, -out),
            Side::Right => self.grid.point(along, size + out),
        };
        let is_inside = x >= 0.0 && y >= 0.0 && x < self.picture.width() as f32 && y < self.picture.height() as f32;
        is_inside.then(|| luma(self.picture.pixel(x as i32, y as i32)))
    }

    /// `usual` has each inner line that shows inside the edge, with its depths there.
    fn runs_on(&self, usual: &[(usize, [f32; 2])], room: f32) -> bool {
        // In a photo the frame's place is less exact, and its own ragged edge would pass for lines. But a
        // sliver at the picture's edge can be seen only from near.
        let is_photo = !self.grid.frame(Cell::new(0, 0)).is_upright();
        let nearest = if is_photo { 1 + usize::from(room > BEYOND[2]) } else { 0 };
        BEYOND[nearest..].iter().any(|out| {
            let out = out.max(MIN_BEYOND / self.grid.pitch());
            let present = usual.iter().filter(|(line, usual)| {
                let kind = usize::from(usual[1] > usual[0]);
                self.depths(*line, out).is_some_and(|depths| depths[kind] >= MIN_DEPTH.max(PRESENT * usual[kind]))
            });
            usual.len() >= 2 && present.count() as f32 >= QUORUM * usual.len() as f32
        })
    }

    /// How much darker and how much lighter an inner line is than both of its sides.
    fn depths(&self, line: usize, out: f32) -> Option<[f32; 2]> {
        let (along, pixel) = (line as f32, self.grid.pitch().recip());
        let (before, after) = (self.grey(along - BESIDE, out)?, self.grey(along + BESIDE, out)?);
        let reach = (0.5 * BESIDE / pixel).max(1.0) as i32;
        let middle = (-reach..=reach).filter_map(|step| self.grey(along + step as f32 * pixel, out));
        let (low, high) = middle.fold((f32::MAX, 0.0_f32), |(low, high), grey| (low.min(grey), high.max(grey)));
        Some([before.min(after) - low, high - before.max(after)])
    }

    /// How much the line `out` cells beyond the edge stands out from the cell at `along`, summed across it.
    fn weight(&self, along: f32, out: f32, is_light: bool) -> f32 {
        let (pixel, (inside, outside)) = (self.grid.pitch().recip(), FRAME_SPAN);
        let fill = median([-0.3, 0.0, 0.3].into_iter().filter_map(|shift| self.grey(along + shift, out - inside)));
        let steps = (-inside / 2.0 / pixel) as i32..=(outside / pixel).max(MIN_BEYOND) as i32;
        let greys = steps.filter_map(|step| self.grey(along, out + step as f32 * pixel));
        match fill > DARK_FILL {
            true if is_light => greys.map(|grey| ((grey - fill) / (256.0 - fill)).max(0.0)).sum(),
            true => greys.map(|grey| (1.0 - grey / fill).max(0.0)).sum(),
            // A dark or dimmed cell may have a black frame, and the light page beyond that is no part of it.
            false if fill > DARK_FILL / 2.0 => {
                let mut is_past_black = false;
                let framing = greys.take_while(|&grey| {
                    is_past_black |= grey < fill / 2.0;
                    !is_past_black || grey <= fill
                });
                framing.map(|grey| (1.0 - grey / fill).max((grey - fill) / (255.0 - fill))).sum()
            }
            false => greys.map(|grey| (grey - fill).abs() / (255.0 - fill)).sum(),
        }
    }
}
