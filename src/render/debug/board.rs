//! Close-ups of the board: where it was sampled, and what was made of each cell.

use image::RgbImage;

use super::{ALARM, INK, blank, captioned};
use crate::pixels::{ImagePoint, ImageRect, Picture};
use crate::puzzle::{Cell, sudoku};
use crate::render::{Canvas, ink_on, text_width};
use crate::vision::{Content, Grid, Inspection, Mark, Sight};

const SIDE: i32 = 620;
const BORDER: i32 = 10;

fn square(size: usize) -> Grid {
    Grid::filling(size, ImageRect { x: BORDER, y: BORDER, width: SIDE, height: SIDE })
}

fn sheet() -> RgbImage {
    blank((SIDE + 2 * BORDER) as u32, (SIDE + 2 * BORDER) as u32)
}

pub fn samples(picture: &Picture, inspection: &Inspection) -> RgbImage {
    let area = inspection.grid.bbox();
    let scale = SIDE as f32 / area.width.max(area.height).max(1) as f32;
    let mut image = sheet();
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

pub fn regions(inspection: &Inspection, sight: &Sight) -> RgbImage {
    let size = inspection.grid.size();
    let (grid, mut image) = (square(size), sheet());
    let labels: Vec<usize> = match sight {
        Sight::Board(reading) if let Content::Queens(read) = &reading.content => {
            Cell::all(size).map(|cell| read.board.region(cell)).collect()
        }
        _ => inspection.labels.clone(),
    };
    let mut canvas = Canvas::new(&mut image);
    for ((cell, measured), label) in Cell::all(size).zip(&inspection.cells).zip(&labels) {
        let corners =
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, right)| grid.corner(cell.row + down, cell.col + right));
        canvas.polygon(&corners, measured.rgb);
        let text = (label + 1).to_string();
        centred(&mut canvas, &grid, cell, &text, ink_on(measured.rgb));
    }
    for cell in Cell::all(size).take(labels.len()) {
        for other in [Cell::new(cell.row, cell.col + 1), Cell::new(cell.row + 1, cell.col)] {
            if other.row < size && other.col < size && labels[other.index(size)] != labels[cell.index(size)] {
                canvas.line(grid.corner(other.row, other.col), grid.corner(cell.row + 1, cell.col + 1), 3.0, INK);
            }
        }
    }
    canvas.outline(&grid.corners(), 3.0, INK);
    let count = labels.iter().max().map_or(0, |last| last + 1);
    let caption = format!(
        "Each cell in the colour that was measured, numbered by its group. There are {count} groups, and a board of this size needs {size}."
    );
    with_doubts(image, &grid, sight, caption)
}

pub fn digits(picture: &Picture, grid: &Grid, sight: &Sight) -> RgbImage {
    let (size, mut image) = (grid.size(), sheet());
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let in_cells = |at: u32| (at as i32 - BORDER) as f32 / SIDE as f32 * size as f32;
        let source = grid.point(in_cells(y), in_cells(x));
        *pixel = picture.pixel(source.x as i32, source.y as i32).into();
    }
    let marks: Vec<Mark> = match sight {
        Sight::Board(reading) => reading.marks.clone(),
        Sight::Unsure(doubt) => doubt.digits.as_ref().map(Mark::of_digits).unwrap_or_default(),
        Sight::NoBoard => Vec::new(),
    };
    let (grid, mut canvas) = (square(size), Canvas::new(&mut image));
    for (cell, mark) in Cell::all(size).zip(marks) {
        if let Mark::Digit(digit) = mark {
            let (badge, radius) = (grid.point(cell.row as f32 + 0.2, cell.col as f32 + 0.2), 0.17 * grid.pitch());
            canvas.disc(badge, radius, [0x10, 0x60, 0xD0]);
            canvas.text(
                ImagePoint::new(badge.x - 0.48 * radius, badge.y + 0.55 * radius),
                1.5 * radius,
                &sudoku::symbol(digit).to_string(),
                [0xFF; 3],
            );
        }
    }
    with_doubts(
        image,
        &grid,
        sight,
        "The board with its perspective corrected. Each blue badge is the digit that was read there.".into(),
    )
}

fn centred(canvas: &mut Canvas, grid: &Grid, cell: Cell, text: &str, colour: [u8; 3]) {
    let (centre, size) = (grid.centre(cell), 0.32 * grid.pitch());
    canvas.text(ImagePoint::new(centre.x - text_width(text, size) / 2.0, centre.y + 0.36 * size), size, text, colour);
}

fn with_doubts(mut image: RgbImage, grid: &Grid, sight: &Sight, caption: String) -> RgbImage {
    let mut paragraphs = vec![(INK, caption)];
    if let Sight::Unsure(doubt) = sight {
        let mut canvas = Canvas::new(&mut image);
        for &cell in &doubt.refusal.cells {
            canvas.ring(grid.centre(cell), 0.4 * grid.pitch(), 6.0, [0xFF; 3]);
            canvas.ring(grid.centre(cell), 0.4 * grid.pitch(), 3.0, ALARM);
        }
        let ringed = if doubt.refusal.cells.is_empty() { "" } else { " The doubtful cells are ringed." };
        paragraphs.push((ALARM, format!("Unsure: {}.{ringed}", doubt.refusal.cause)));
    }
    captioned(&image, &paragraphs)
}
