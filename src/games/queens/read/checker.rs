//! Boards on which every other cell is shaded, as on a chessboard, so that each region has two colours.

use crate::puzzle::{Cell, Side};
use crate::vision::colour::{Colour, distance, luma};

/// Colours this many levels apart are the same.
pub const SAME: u8 = 3;
/// At least this share of neighbours are of one region, and on such a board at most this share have one colour.
const OF_ONE_REGION: f32 = 0.35;
const ALIKE: f32 = 0.08;
/// No more pairs of neighbours than this are tried as the model for all.
const MODELS: usize = 48;
/// A shade keeps this much of a colour's contrast.
const GAIN: std::ops::RangeInclusive<f32> = 0.4..=1.6;

/// A shade is a veil of some grey: each channel is multiplied, and has something added.
#[derive(Clone, Copy)]
struct Shade {
    gain: f32,
    offset: f32,
}

impl Shade {
    /// The least squares from the first colour of each pair to the second.
    fn fit(pairs: &[[Colour; 2]]) -> Self {
        let points = || pairs.iter().flat_map(|[from, to]| from.rgb.into_iter().zip(to.rgb));
        let mean = |pick: &dyn Fn((f32, f32)) -> f32| points().map(pick).sum::<f32>() / (3 * pairs.len()) as f32;
        let (x, y) = (mean(&|point| point.0), mean(&|point| point.1));
        let gain = mean(&|(from, to)| (from - x) * (to - y)) / mean(&|(from, _)| (from - x).powi(2)).max(1.0);
        Self { gain, offset: y - gain * x }
    }

    fn on(self, colour: Colour) -> [f32; 3] {
        colour.rgb.map(|channel| self.gain * channel + self.offset)
    }

    fn explains(self, [from, to]: &[Colour; 2]) -> bool {
        self.on(*from).iter().zip(to.rgb).all(|(made, seen)| (made - seen).abs() <= f32::from(SAME))
    }
}

/// The colours with the darker half of the cells made as light as the other, if the board is checkered.
pub fn evened(size: usize, colours: &[Colour]) -> Option<Vec<Colour>> {
    let sides = 2 * size * (size - 1);
    let alike = Side::all(size)
        .map(|side| side.indices(size))
        .filter(|&[a, b]| distance(colours[a].bytes(), colours[b].bytes()) <= SAME);
    if alike.count() as f32 > ALIKE * sides as f32 {
        return None;
    }
    let parity = |index: usize| (index / size + index % size) % 2;
    let light = |kind: usize| {
        let own = (0..colours.len()).filter(|&index| parity(index) == kind).map(|index| luma(colours[index].bytes()));
        own.clone().sum::<f32>() / own.count() as f32
    };
    let dark = usize::from(light(1) < light(0));
    let pair = |[a, b]: [usize; 2]| if parity(a) == dark { [a, b] } else { [b, a] }.map(|index| colours[index]);
    let pairs: Vec<[Colour; 2]> = Side::all(size).map(|side| pair(side.indices(size))).collect();
    let explained = |shade: Shade| pairs.iter().copied().filter(|pair| shade.explains(pair)).collect::<Vec<_>>();
    let models = pairs.chunks(sides.div_ceil(MODELS)).map(|some| Shade::fit(&some[..1]));
    let best = models.filter(|shade| GAIN.contains(&shade.gain.recip())).map(explained).max_by_key(Vec::len)?;
    let shade = Shade::fit(&best);
    let even = |(cell, &colour): (Cell, &Colour)| {
        if parity(cell.index(size)) == dark { Colour::new(shade.on(colour)) } else { colour }
    };
    (explained(shade).len() as f32 >= OF_ONE_REGION * sides as f32)
        .then(|| Cell::all(size).zip(colours).map(even).collect())
}
