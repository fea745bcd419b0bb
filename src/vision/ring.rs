//! The samples around one cell's mark, and what colours they hold.

use crate::pixels::{Picture, Rgb};
use crate::puzzle::Cell;
use crate::vision::colour::{bytes, distance, luma, mean_of};
use crate::vision::{CellFrame, Grid};

const PER_SIDE: usize = 10;
const SAMPLES: usize = 4 * PER_SIDE;
/// The ring of samples, in cells from the centre: outside a crown, inside the thickest border.
pub const RING: [f32; 2] = [0.31, 0.35];
/// Each side of the ring stops this far along, because large crosses reach into the corners.
const ALONG: f32 = 0.25;
/// A ring that no mark reaches, but stripes do.
pub const OUTER_RING: f32 = 0.40;
/// In a small cell the samples keep this many pixels from the middle of a line.
const CLEARANCE: f32 = 3.2;
/// Samples this close in every channel are one colour, given JPEG's noise.
pub const ALIKE: u8 = 14;
/// A second colour with this share of the ring may be the fill, and the first the stripes.
const RIVAL_SHARE: f32 = 0.25;
/// Beside a colour under this grey level, which may be a very large crown's, this share will do.
const BESIDE_BLACK: (f32, f32) = (30.0, 0.1);
/// Dithering and noise part neighbouring pixels by this much. Stripes part them by more.
const GRAIN: std::ops::RangeInclusive<u8> = 5..=70;
/// However small the cell, the ring stays this far out, and so off a cross.
const MIN_RING: f32 = 0.2;
/// Stripes cross at least this many sides of a cell. A pointer reaches one, or two.
const STRIPED_SIDES: usize = 3;

/// One cell of a picture, seen through a blur of `blur` pixels a side.
#[derive(Clone, Copy)]
pub struct CellView<'a> {
    pub picture: &'a Picture,
    pub frame: CellFrame,
    pub blur: i32,
}

impl CellView<'_> {
    #[inline]
    pub fn pixel(&self, u: f32, v: f32) -> Rgb {
        if self.blur <= 1 { self.frame.pixel(self.picture, u, v) } else { self.blurred(u, v) }
    }

    /// A function of its own, so that the usual case is small enough to inline.
    #[inline(never)]
    fn blurred(&self, u: f32, v: f32) -> Rgb {
        let (point, back) = (self.frame.point(u, v), (self.blur - 1) as f32 / 2.0);
        self.picture.mean((point.x - back) as i32, (point.y - back) as i32, self.blur)
    }

    /// Where the fill is sampled.
    pub fn sample_places(&self) -> [(f32, f32); SAMPLES] {
        let room = self.room();
        square_ring(RING.map(|out| out * (room / RING[1]).min(1.0)), ALONG.min(room))
    }

    fn room(&self) -> f32 {
        (0.5 - (CLEARANCE + (self.blur / 2) as f32) / self.frame.width()).max(MIN_RING)
    }

    /// Whether the fill is dithered or noisy.
    pub fn is_grainy(&self) -> bool {
        let differs = |&(u, v): &(f32, f32)| {
            let point = self.frame.point(u, v);
            let at = |dx: i32, dy: i32| self.picture.pixel(point.x as i32 + dx, point.y as i32 + dy);
            GRAIN.contains(&distance(at(0, 0), at(1, 0)).max(distance(at(0, 0), at(0, 1))))
        };
        2 * self.sample_places().into_iter().step_by(3).filter(differs).count() > SAMPLES / 3
    }

    /// The colour of the stripes over `fill`, if there are any.
    pub fn stripes(&self, fill: Rgb) -> Option<Rgb> {
        let out = OUTER_RING.min(self.room());
        let samples = square_ring([out; 2], 0.9 * out).map(|(u, v)| self.pixel(u, v));
        let off = |sample: &Rgb| distance(*sample, fill) > 2 * ALIKE;
        let crossed = samples.chunks(PER_SIDE).filter(|side| side.iter().any(off) && !side.iter().all(off)).count();
        let mut strays: Vec<Rgb> = samples.into_iter().filter(off).collect();
        strays.sort_by_key(|&sample| distance(sample, fill));
        (crossed >= STRIPED_SIDES).then(|| strays[strays.len() * 3 / 4])
    }
}

/// Places on the four sides of a square, at each distance in `out` by turns.
fn square_ring(out: [f32; 2], along: f32) -> [(f32, f32); SAMPLES] {
    let mut places = [(0.0, 0.0); SAMPLES];
    for step in 0..PER_SIDE {
        let (out, along) = (out[step % 2], along * (2.0 * step as f32 / (PER_SIDE - 1) as f32 - 1.0));
        for (side, place) in [(along, -out), (out, along), (along, out), (-out, along)].into_iter().enumerate() {
            places[side * PER_SIDE + step] = place;
        }
    }
    places
}

/// The colours around a cell's mark.
#[derive(Clone, Copy)]
pub struct Ring {
    pub prevailing: [f32; 3],
    pub rival: Option<[f32; 3]>,
    /// The share of the samples that are near the prevailing colour.
    pub purity: f32,
}

impl Ring {
    pub fn of(view: &CellView) -> Self {
        let mut samples = [Rgb::default(); SAMPLES];
        for (sample, (u, v)) in samples.iter_mut().zip(view.sample_places()) {
            *sample = view.pixel(u, v);
        }
        if samples.iter().all(|&sample| distance(sample, samples[0]) <= ALIKE / 2) {
            return Self { prevailing: mean_of(samples.iter().copied()), rival: None, purity: 1.0 };
        }
        let (prevailing, _) = mode(&samples);
        let rest: Vec<Rgb> =
            samples.into_iter().filter(|&sample| distance(sample, bytes(prevailing)) > 2 * ALIKE).collect();
        let least = if luma(bytes(prevailing)) < BESIDE_BLACK.0 { BESIDE_BLACK.1 } else { RIVAL_SHARE };
        let rival = Some(mode(&rest)).filter(|&(_, count)| count as f32 >= least * SAMPLES as f32);
        Self { prevailing, rival: rival.map(|(colour, _)| colour), purity: 1.0 - rest.len() as f32 / SAMPLES as f32 }
    }
}

/// The mean of the largest group of alike samples, and their number.
fn mode(samples: &[Rgb]) -> ([f32; 3], usize) {
    let near = |centre: Rgb| samples.iter().filter(move |&&sample| distance(sample, centre) <= ALIKE);
    let centre = samples.iter().step_by(3).max_by_key(|&&sample| near(sample).count()).copied().unwrap_or_default();
    let average = |centre: Rgb| mean_of(near(centre).copied());
    let centre = bytes(average(centre));
    (average(centre), near(centre).count())
}

/// Each cell's prevailing colour, row by row.
pub fn fills(picture: &Picture, grid: &Grid) -> Vec<Rgb> {
    let fill = |cell: Cell| bytes(Ring::of(&CellView { picture, frame: grid.frame(cell), blur: 1 }).prevailing);
    Cell::all(grid.size()).map(fill).collect()
}

/// Whether a board is drawn on a screen, where many cells have exactly the colour of the one before, and not photographed.
pub fn are_flat(picture: &Picture, grid: &Grid) -> bool {
    let colours: Vec<Rgb> = Cell::all(grid.size()).map(|cell| grid.frame(cell).pixel(picture, -RING[0], 0.0)).collect();
    3 * colours.windows(2).filter(|pair| pair[0] == pair[1]).count() >= colours.len()
}
