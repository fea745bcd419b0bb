//! Takes the glare out of a photo of a screen whose cells are flat.
//!
//! Glare mixes white in, so it scales each pixel's distance from white. Within a flat cell nothing else changes that,
//! and so round spots of glare are fitted to the slopes inside the cells, whatever their colours.

use super::Grid;
use super::ring::RING;
use super::stats::{lowest, median};
use crate::pixels::{ImagePoint, Picture};
use crate::puzzle::Cell;

/// Where a cell is sampled, around its mark.
const PLACES: [(f32, f32); 8] = {
    let out = RING[0];
    [(-out, -out), (0.0, -out), (out, -out), (out, 0.0), (out, out), (0.0, out), (-out, out), (-out, 0.0)]
};
/// A sample that is this far off its cell's others, as a logarithm, is on a mark or a line.
const STRAY: f32 = 0.5;
/// The radii that are tried, as shares of the board's side.
const RADII: [f32; 3] = [0.09, 0.15, 0.26];
/// A spot must explain this share of the slopes, and mix in at least this much white.
const EXPLAINED: f32 = 0.12;
const VISIBLE: f32 = 0.1;
/// Beyond this much white, no colour is left to restore.
const BLINDING: f32 = 0.8;
const MAX_SPOTS: usize = 3;

/// The place of a sample, and the logarithm of its distance from white.
type Sample = (ImagePoint, f32);

/// Its x, y and radius in pixels, and the share of white at its middle.
#[derive(Clone, Copy)]
struct Spot([f32; 4]);

impl Spot {
    fn white_at(self, point: ImagePoint) -> f32 {
        let [x, y, radius, white] = self.0;
        let far = ((point.x - x).powi(2) + (point.y - y).powi(2)) / radius.powi(2);
        if far < 7.0 { white.clamp(0.0, BLINDING) * (-far).exp() } else { 0.0 }
    }

    fn taken_from(self, (point, depth): Sample) -> Sample {
        (
            point,
            Some(self.white_at(point)).filter(|&white| white > 0.0).map_or(depth, |white| depth - (1.0 - white).ln()),
        )
    }

    /// How far the cells are from flat without it.
    fn misfit(self, cells: &[Vec<Sample>]) -> f32 {
        let of_cell = |samples: &Vec<Sample>| {
            let depths = samples.iter().map(|&sample| self.taken_from(sample).1);
            let (sum, squares) =
                depths.fold((0.0, 0.0), |(sum, squares), depth| (sum + depth, squares + depth * depth));
            squares - sum * sum / samples.len().max(1) as f32
        };
        cells.iter().map(of_cell).sum()
    }

    /// The best of a coarse search, and then of ever smaller steps from it.
    fn fit(grid: &Grid, cells: &[Vec<Sample>]) -> Option<(Self, f32)> {
        let side = grid.pitch() * grid.size() as f32;
        let centres = Cell::all(grid.size()).map(|cell| grid.centre(cell));
        let coarse = centres.flat_map(|at| RADII.map(|radius| Self([at.x, at.y, radius * side, 2.0 * VISIBLE])));
        let mut best = lowest(coarse, |spot| spot.misfit(cells))?;
        for scale in (0..24).map(|round| 0.86_f32.powi(round)) {
            let steps = [0.4 * grid.pitch(), 0.4 * grid.pitch(), 0.2 * best.0.0[2], 0.1];
            for (part, step) in (0..4).flat_map(|part| [(part, steps[part]), (part, -steps[part])]) {
                let mut moved = best.0;
                moved.0[part] += scale * step;
                best = Some((moved, moved.misfit(cells))).filter(|new| new.1 < best.1).unwrap_or(best);
            }
        }
        Some(best)
    }
}

fn samples(picture: &Picture, grid: &Grid, cell: Cell) -> Vec<Sample> {
    let side = (grid.pitch() / 9.0).clamp(1.0, 12.0) as i32;
    let mut samples = PLACES
        .map(|(u, v)| {
            let point = grid.frame(cell).point(u, v);
            let colour = picture.mean(point.x as i32 - side / 2, point.y as i32 - side / 2, side);
            (point, colour.iter().map(|&channel| f32::from(!channel)).sum::<f32>().max(30.0).ln())
        })
        .to_vec();
    let usual = median(samples.iter().map(|sample| sample.1));
    samples.retain(|sample| (sample.1 - usual).abs() < STRAY);
    samples.iter_mut().for_each(|sample| sample.1 -= usual);
    samples
}

/// The picture without the glare on a grid, if there is any.
pub fn removed(picture: &Picture, grid: &Grid) -> Option<Picture> {
    let mut cells: Vec<Vec<Sample>> = Cell::all(grid.size()).map(|cell| samples(picture, grid, cell)).collect();
    // A cell with stripes or a large mark is uneven all round, where glare leaves it smooth.
    let roughness = |samples: &Vec<Sample>| {
        samples.windows(3).map(|three| (three[0].1 + three[2].1 - 2.0 * three[1].1).abs()).sum::<f32>()
    };
    let usual = median(cells.iter().map(roughness));
    cells.retain(|samples| roughness(samples) <= 4.0 * usual + 1.0 && samples.len() == PLACES.len());
    let mut spots = Vec::new();
    while spots.len() < MAX_SPOTS {
        let (before, (spot, after)) = (Spot([0.0, 0.0, 1.0, 0.0]).misfit(&cells), Spot::fit(grid, &cells)?);
        if after > (1.0 - EXPLAINED) * before || spot.0[3] < VISIBLE {
            break;
        }
        cells.iter_mut().flatten().for_each(|sample| *sample = spot.taken_from(*sample));
        spots.push(spot);
    }
    let area = spots.first().and(grid.bbox().grown(grid.pitch() as i32).clipped(picture.width(), picture.height()))?;
    let mut image = picture.to_rgb();
    for (x, y) in (area.y..area.y + area.height).flat_map(|y| (area.x..area.x + area.width).map(move |x| (x, y))) {
        let kept: f32 = spots.iter().map(|spot| 1.0 - spot.white_at(ImagePoint::new(x as f32, y as f32))).product();
        let pixel = &mut image[(x as u32, y as u32)];
        pixel.0 = pixel.0.map(|channel| !((f32::from(!channel) / kept + 0.5) as u8));
    }
    Picture::from_rgb(image)
}
