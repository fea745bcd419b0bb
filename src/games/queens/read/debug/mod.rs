//! Pictures of how a Queens board was read: where it was sampled, its groups, and its colours in Lab.

mod inspection;
mod plot;

use image::RgbImage;
use inspection::Inspection;

use crate::config::theme::Theme;
use crate::game::Verdict;
use crate::games::queens::QueensBoard;
use crate::pixels::{ImagePoint, Picture};
use crate::puzzle::{Cell, Side};
use crate::render::sheet::{BORDER, INK, SIDE, captioned, centred, close_up};
use crate::render::{Canvas, ink_on};
use crate::vision::Grid;

pub fn pictures(picture: &Picture, grid: &Grid, verdict: &Verdict, theme: &Theme) -> Vec<(&'static str, RgbImage)> {
    let inspection = Inspection::of(picture, grid, theme);
    vec![
        ("samples", samples(picture, &inspection)),
        ("regions", regions(&inspection, verdict)),
        ("colours", plot::draw(&inspection)),
    ]
}

fn samples(picture: &Picture, inspection: &Inspection) -> RgbImage {
    let area = inspection.grid.bbox();
    let scale = SIDE as f32 / area.width.max(area.height).max(1) as f32;
    let (mut image, _) = close_up(inspection.grid.size());
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let source = |at: u32, start: i32| start + ((at as i32 - BORDER) as f32 / scale).floor() as i32;
        *pixel = picture.pixel(source(x, area.x), source(y, area.y)).into();
    }
    let mut canvas = Canvas::new(&mut image);
    for point in &inspection.samples {
        let shown = |at: f32, start: i32| (at - start as f32) * scale + BORDER as f32;
        let ink = ink_on(picture.pixel(point.x as i32, point.y as i32));
        canvas.disc(ImagePoint::new(shown(point.x, area.x), shown(point.y, area.y)), 1.2, ink);
    }
    let caption = "Each dot is a sample of its cell's fill. Most of a cell's dots should lie on the fill, clear of its mark and its lines.";
    captioned(&image, &[(INK, caption.into())])
}

fn regions(inspection: &Inspection, verdict: &Verdict) -> RgbImage {
    let size = inspection.grid.size();
    let (mut image, grid) = close_up(size);
    let labels: Vec<usize> = match verdict {
        Verdict::Sure(reading) if let Some(read) = reading.board.downcast::<QueensBoard>() => {
            Cell::all(size).map(|cell| read.regions.region(cell)).collect()
        }
        _ => inspection.labels.clone(),
    };
    let mut canvas = Canvas::new(&mut image);
    for ((cell, measured), label) in Cell::all(size).zip(&inspection.cells).zip(&labels) {
        let corners =
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, right)| grid.corner(cell.row + down, cell.col + right));
        canvas.polygon(&corners, measured.rgb);
        let text = (label + 1).to_string();
        centred(&mut canvas, grid.centre(cell), 0.32 * grid.pitch(), &text, ink_on(measured.rgb));
    }
    for Side { first, second } in Side::all(size).filter(|side| !labels.is_empty() && side.divides(size, &labels)) {
        canvas.line(grid.corner(second.row, second.col), grid.corner(first.row + 1, first.col + 1), 3.0, INK);
    }
    canvas.outline(&grid.corners(), 3.0, INK);
    let count = labels.iter().max().map_or(0, |last| last + 1);
    let caption = format!(
        "Each cell in the colour that was measured, numbered by its group. There are {count} groups, and a board of this size needs {size}."
    );
    captioned(&image, &[(INK, caption)])
}
