//! The grids that the locator proposed, and what came of each.

use image::RgbImage;
use image::imageops::thumbnail;

use crate::config::theme::DEFAULT_NAME;
use crate::game::Verdict;
use crate::pixels::{ImagePoint, Picture, Rgb};
use crate::puzzle::Cell;
use crate::reader::Trace;
use crate::render::Canvas;
use crate::render::sheet::{INK, TEXT_SIZE, captioned};

const MAX_SIDE: f32 = 1400.0;
/// After this many, grids that were dropped are left out.
const SHOWN: usize = 12;
const COLOURS: [Rgb; 6] = [
    [0xD0, 0x10, 0x40],
    [0x10, 0x60, 0xD0],
    [0xB0, 0x60, 0x00],
    [0x80, 0x20, 0xC0],
    [0x00, 0x80, 0x80],
    [0x70, 0x70, 0x00],
];
const READ: Rgb = [0x00, 0x90, 0x30];

pub fn draw(picture: &Picture, trace: &Trace) -> RgbImage {
    let scale = (MAX_SIDE / picture.width().max(picture.height()) as f32).min(1.0);
    let [width, height] = [picture.width(), picture.height()].map(|length| ((length as f32 * scale) as u32).max(1));
    let mut image = thumbnail(&picture.to_rgb(), width, height);
    image.iter_mut().for_each(|channel| *channel = *channel / 2 + 0x80);
    let mut caption = vec![(INK, match trace.attempts.len() {
        0 => "No evenly spaced lines were found. If a board has none and is not on a plain page, give its place with `queensbot calibrate --region`.".into(),
        count => format!("The grids that were tried, in order ({count}):"),
    })];
    let mut canvas = Canvas::new(&mut image);
    let attempts = trace.attempts.iter().enumerate();
    for (index, (grid, verdict)) in
        attempts.filter(|(index, attempt)| *index < SHOWN || !matches!(attempt.1, Verdict::NoBoard(_)))
    {
        let colour = if matches!(verdict, Verdict::Sure(_)) { READ } else { COLOURS[index % COLOURS.len()] };
        let grid = grid.mapped(|point| ImagePoint::new(point.x * scale, point.y * scale));
        canvas.outline(&grid.corners(), 2.0, colour);
        Cell::all(grid.size() + 1).for_each(|at| canvas.disc(grid.corner(at.row, at.col), 2.0, colour));
        let (corner, number) = (grid.corner(0, 0), (index + 1).to_string());
        let badge = ImagePoint::new(corner.x.max(0.0) + 14.0 + 26.0 * (index % 4) as f32, corner.y.max(0.0) + 14.0);
        canvas.disc(badge, 12.0, colour);
        canvas.text(ImagePoint::new(badge.x - 4.8 * number.len() as f32, badge.y + 5.5), TEXT_SIZE, &number, [0xFF; 3]);
        let outcome = match verdict {
            Verdict::Sure(reading) if reading.theme.name == DEFAULT_NAME => "read".into(),
            Verdict::Sure(reading) => format!("read with the theme {}", reading.theme.name),
            Verdict::Unsure(doubt) => format!("unsure: {}", doubt.refusal.cause),
            Verdict::NoBoard(why) => format!("dropped: {why}"),
        };
        caption.push((colour, format!("{number}. {0}×{0}, {outcome}", grid.size())));
    }
    captioned(&image, &caption)
}
