//! Groups cells of one colour, with no random start: the same pixels always give the same groups.

use super::joins::CLOSE;
use crate::config::theme;
use crate::puzzle::Side;
use crate::vision::colour::Colour;
use crate::vision::stats::{closest_pair, lowest, quantile};

/// The adaptive tolerance in ΔE: above a clean picture's rounding, and below the closest real pair, 4.6.
const TOLERANCE: (f32, f32) = (1.5, 3.5);
/// The tolerance is this many times the difference between quiet neighbours.
const NOISE_FACTOR: f32 = 4.0;
/// At least this share of neighbours are of one region, and so differ only by noise.
const QUIET: f32 = 0.3;
/// Where the regions are strewn about, fewer are. Then this share of the neighbours that look alike is counted on.
const QUIET_IF_STREWN: f32 = 0.7;

/// Cells that are taken to belong together.
#[derive(Clone, Debug)]
pub struct Group {
    /// Row-major indices.
    pub cells: Vec<usize>,
    pub colour: Colour,
}

/// The theme's tolerance, or one that suits this picture's noise.
pub fn tolerance(size: usize, colours: &[Colour], theme: &theme::Colour) -> f32 {
    theme.tolerance.map(|given| given.0).unwrap_or_else(|| {
        let step = |[a, b]: [usize; 2]| colours[a].delta(colours[b]);
        let mut steps: Vec<f32> = Side::all(size).step_by(3).map(|side| step(side.indices(size))).collect();
        let mut small: Vec<f32> = steps.iter().copied().filter(|&step| step < CLOSE).collect();
        let noise = quantile(&mut steps, QUIET).min(quantile(&mut small, QUIET_IF_STREWN));
        (NOISE_FACTOR * noise).clamp(TOLERANCE.0, TOLERANCE.1)
    })
}

/// The groups whose colours are over `tolerance` apart, or `None` if there are over `most`.
pub fn cluster(colours: &[Colour], tolerance: f32, palette: &[theme::HexColour], most: usize) -> Option<Vec<Group>> {
    let mut groups: Vec<Group> =
        palette.iter().map(|known| Group { cells: Vec::new(), colour: known.0.into() }).collect();
    for (cell, &colour) in colours.iter().enumerate() {
        match nearest(&groups, colour).filter(|&index| groups[index].colour.delta(colour) <= tolerance) {
            Some(index) => groups[index].cells.push(cell),
            None if groups.len() >= most + palette.len() => return None,
            None => groups.push(Group { cells: vec![cell], colour }),
        }
    }
    recentre(&mut groups, colours);
    // A group's first cell may have been at its edge, so that a second group grew beside it.
    while let Some((a, b)) = closest(&groups).filter(|&(a, b)| groups[a].colour.delta(groups[b].colour) <= tolerance) {
        let gone = groups.remove(b);
        groups[a].cells.extend(gone.cells);
        recentre(&mut groups, colours);
    }
    let nearest_groups: Vec<usize> = colours.iter().filter_map(|&colour| nearest(&groups, colour)).collect();
    groups.iter_mut().for_each(|group| group.cells.clear());
    nearest_groups.into_iter().enumerate().for_each(|(cell, group)| groups[group].cells.push(cell));
    recentre(&mut groups, colours);
    Some(groups)
}

/// Drops empty groups, and moves the others to the mean of their cells.
fn recentre(groups: &mut Vec<Group>, colours: &[Colour]) {
    groups.retain(|group| !group.cells.is_empty());
    for group in groups {
        group.colour = Colour::mean(group.cells.iter().map(|&cell| colours[cell].rgb));
    }
}

fn nearest(groups: &[Group], to: Colour) -> Option<usize> {
    lowest(0..groups.len(), |&index| groups[index].colour.rough_delta(to)).map(|(index, _)| index)
}

fn closest(groups: &[Group]) -> Option<(usize, usize)> {
    closest_pair(groups.len(), |a, b| groups[a].colour.rough_delta(groups[b].colour)).map(|(pair, _)| pair)
}

/// Each cell's group.
pub fn labels(groups: &[Group]) -> Vec<usize> {
    let mut labels = vec![0; groups.iter().map(|group| group.cells.len()).sum()];
    for (label, group) in groups.iter().enumerate() {
        group.cells.iter().for_each(|&cell| labels[cell] = label);
    }
    labels
}
