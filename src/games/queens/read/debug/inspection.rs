//! The measurements behind a Queens reading, for showing to people. They are taken whether or not it is a board.

use palette::color_difference::Ciede2000;

use crate::config::theme::{Sampling, Theme};
use crate::games::queens::read::{self, fills, shades};
use crate::pixels::{ImagePoint, Picture, Rgb};
use crate::vision::Grid;
use crate::vision::colour::{Colour, Lab};
use crate::vision::ring::CellView;

pub struct Inspection {
    pub grid: Grid,
    /// Every place where a fill was sampled.
    pub samples: Vec<ImagePoint>,
    /// Each cell's colour, row by row.
    pub cells: Vec<Measured>,
    /// Each group of cells within the tolerance of one colour.
    pub groups: Vec<Measured>,
    /// Each cell's group.
    pub labels: Vec<usize>,
    pub tolerance: f32,
}

#[derive(Clone, Copy)]
pub struct Measured {
    pub rgb: Rgb,
    pub lab: [f32; 3],
}

impl Inspection {
    pub fn of(picture: &Picture, grid: &Grid, theme: &Theme) -> Self {
        let views = fills::views(picture, grid);
        let (_, colours) = read::colours(&views, theme);
        let tolerance = shades::tolerance(grid.size(), &colours, &theme.colour);
        let groups = shades::cluster(&colours, tolerance, &theme.colour.palette, colours.len()).unwrap_or_default();
        let measured = |colour: Colour| Measured { rgb: colour.bytes(), lab: colour.lab.into() };
        let places = |view: &CellView| match theme.colour.sampling {
            Sampling::Flat => view.sample_places().to_vec(),
            // One in so many, or the dots would hide the cell.
            Sampling::Average => fills::band(&view.frame).step_by(7).collect(),
        };
        Self {
            grid: grid.clone(),
            samples: views
                .iter()
                .flat_map(|view| places(view).into_iter().map(|(u, v)| view.frame.point(u, v)))
                .collect(),
            cells: colours.into_iter().map(measured).collect(),
            labels: shades::labels(&groups),
            groups: groups.iter().map(|group| measured(group.colour)).collect(),
            tolerance,
        }
    }

    /// The colours that are just the tolerance away from `centre`, in the plane of two of L, a and b.
    pub fn contour(&self, centre: Measured, axes: [usize; 2]) -> Vec<[f32; 2]> {
        const POINTS: usize = 36;
        let angles = (0..POINTS).map(|step| step as f32 * std::f32::consts::TAU / POINTS as f32);
        angles.map(|angle| self.contour_point(centre.lab, axes, angle)).collect()
    }

    fn contour_point(&self, centre: [f32; 3], axes: [usize; 2], angle: f32) -> [f32; 2] {
        let (mut point, mut reach) = (centre, self.tolerance);
        // CIEDE2000 is nearly linear along a ray, so a few corrections are enough.
        for _ in 0..5 {
            point[axes[0]] = centre[axes[0]] + reach * angle.cos();
            point[axes[1]] = centre[axes[1]] + reach * angle.sin();
            reach = (reach * self.tolerance / Lab::from(point).difference(centre.into()).max(0.01)).min(200.0);
        }
        axes.map(|axis| point[axis])
    }
}
