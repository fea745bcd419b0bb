//! What lies on the side between two cells: only its line, a wall along it, or the path across it.

use super::discs::Discs;
use super::{Colours, DRAWN};
use crate::pixels::Picture;
use crate::puzzle::Side;
use crate::vision::Grid;
use crate::vision::colour::distance;

/// Where a side is crossed, in cells from its middle. The outer two are clear of the path and of other walls.
const CROSSINGS: [f32; 5] = [-0.34, -0.17, 0.0, 0.17, 0.34];
/// How far to each hand a crossing reaches, in cells, and in how many steps.
const REACH: f32 = 0.12;
const STEPS: i32 = 8;
/// A line is thinner than the first of these, in cells, and a wall thicker than the second.
const THICKNESS: (f32, f32) = (0.05, 0.065);
/// The path shows at these places, along and across a side. They are off the line, which may be drawn over it.
const ON_PATH: [(f32, f32); 6] =
    [(-0.14, -0.05), (0.0, -0.05), (0.14, -0.05), (-0.14, 0.05), (0.0, 0.05), (0.14, 0.05)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Line,
    Wall,
    Path,
    Unclear,
}

impl Stroke {
    pub fn of(picture: &Picture, grid: &Grid, side: Side, colours: &[Colours], discs: &Discs) -> Self {
        let (frame, fills) = (grid.frame(side.first), side.indices(grid.size()).map(|index| colours[index].fill));
        let pixel = |along: f32, across: f32| {
            if side.is_vertical() {
                frame.pixel(picture, 0.5 + across, along)
            } else {
                frame.pixel(picture, along, 0.5 + across)
            }
        };
        let from_fills = |colour| fills.map(|fill| distance(colour, fill));
        let is_path = |&&(along, across): &&(f32, f32)| {
            let colour = pixel(along, across);
            !discs.is_like(colour) && from_fills(colour).iter().all(|&apart| apart >= DRAWN)
        };
        let full = f32::from(from_fills(discs.colour).into_iter().min().unwrap_or(0)).max(1.0);
        let mut thicknesses = CROSSINGS.map(|along| {
            let across = (-STEPS..=STEPS).map(|step| pixel(along, REACH * step as f32 / STEPS as f32));
            // A pale line counts for little, and a blurred wall for as much as a sharp one.
            let ink = across.map(|colour| (1.0 - f32::from(distance(colour, discs.colour)) / full).max(0.0).powi(2));
            ink.sum::<f32>() * REACH / STEPS as f32
        });
        let ends = thicknesses[0].min(thicknesses[4]);
        thicknesses.sort_by(f32::total_cmp);
        // A pointer may lie on one crossing.
        match thicknesses[1] {
            thickness if thickness >= THICKNESS.1 && ends >= thickness / 4.0 => Self::Wall,
            _ if ON_PATH.iter().filter(is_path).count() >= ON_PATH.len() - 1 => Self::Path,
            thickness if thickness >= THICKNESS.0 => Self::Unclear,
            _ => Self::Line,
        }
    }
}
