//! What the network says of each cell and side, drawn in the same way for every game.

use image::RgbImage;

use crate::game::Verdict;
use crate::pixels::{ImagePoint, Picture, Rgb};
use crate::puzzle::{Cell, Side};
use crate::render::sheet::{ALARM, BORDER, INK, SIDE, captioned, centred, close_up};
use crate::render::{Canvas, text_width};
use crate::vision::classes::{Badge, Choice, Classes, Content, Line, WITH_BADGES};
use crate::vision::network::Network;
use crate::vision::{Grid, fit};

/// A margin under this is drawn in the colour of alarm.
const CLEAR: f32 = 3.5;
const CALM: Rgb = [0x10, 0x60, 0xD0];

pub fn draw(picture: &Picture, grid: &Grid, verdict: &Verdict) -> RgbImage {
    let (size, (mut image, square)) = (grid.size(), close_up(grid.size()));
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let [row, col] = [y, x].map(|at| (at as i32 - BORDER) as f32 / SIDE as f32 * size as f32);
        *pixel = picture.interpolated(grid.point(row, col)).into();
    }
    let classes = Classes::of(&mut Network::default(), picture, grid.clone());
    let (mut canvas, em) = (Canvas::new(&mut image), (0.16 * square.pitch()).max(8.0));
    for cell in Cell::all(size) {
        tag(&mut canvas, square.point(cell.row as f32 + 0.84, cell.col as f32 + 0.5), em, of_cell(&classes, cell));
    }
    for side in Side::all(size) {
        let line = classes.line(side);
        if line.best() != Line::Plain || line.margin() < CLEAR {
            let middle = square.centre(side.first).towards(square.centre(side.second), 0.5);
            tag(&mut canvas, ImagePoint::new(middle.x, middle.y + 0.6 * em), em, named(&line));
        }
    }
    let caption = format!(
        "The board straightened, with the class of each cell and of each side that is not plain. The figure is its margin: the logarithm of \
         how much likelier it is than the next. Red ones are in doubt. The board ends here by a margin of {:.0}.",
        -fit::goes_on(&classes, picture)
    );
    let mut paragraphs = vec![(INK, caption)];
    if let Verdict::Unsure(doubt) = verdict {
        for &cell in &doubt.refusal.cells {
            canvas.ring(square.centre(cell), 0.4 * square.pitch(), 6.0, [0xFF; 3]);
            canvas.ring(square.centre(cell), 0.4 * square.pitch(), 3.0, ALARM);
        }
        let ringed = if doubt.refusal.cells.is_empty() { "" } else { " The doubtful cells are ringed." };
        paragraphs.push((ALARM, format!("Unsure: {}.{ringed}", doubt.refusal.cause)));
    }
    captioned(&image, &paragraphs)
}

fn named<T: Copy + PartialEq + std::fmt::Debug>(choice: &Choice<T>) -> (String, f32) {
    (format!("{:?}", choice.best()).to_lowercase(), choice.margin())
}

/// A cell's class, and the least of the margins behind it.
fn of_cell(classes: &Classes, cell: Cell) -> (String, f32) {
    let (content, foreign) = (classes.content(cell), classes.foreign(cell));
    if foreign > 0.0 {
        return ("foreign".into(), foreign);
    }
    let (mut name, mut margin) = named(&content);
    if content.best() == Content::Print {
        let (character, number) = (classes.character(cell), classes.number(cell, 99));
        let letter = "ABCDEFG?".chars().nth(character.best().wrapping_sub(10));
        name = format!("‘{}’", letter.map_or_else(|| number.best().to_string(), String::from));
        margin = margin.min(if letter.is_some() { character.margin() } else { number.margin() });
    }
    let badge = classes.badge(cell);
    if badge.best() != Badge::None && classes.kind().best() == WITH_BADGES {
        (name, margin) = (format!("{} {name}", named(&badge).0).replace(" blank", ""), margin.min(badge.margin()));
    }
    (name, margin.min(-foreign))
}

fn tag(canvas: &mut Canvas, centre: ImagePoint, em: f32, (name, margin): (String, f32)) {
    let text = format!("{name} {margin:.0}");
    let (half_width, half_height) = (text_width(&text, em) / 2.0 + 1.0, 0.6 * em);
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    canvas.polygon(
        &corners.map(|(x, y)| ImagePoint::new(centre.x + x * half_width, centre.y + y * half_height)),
        if margin < CLEAR { ALARM } else { CALM },
    );
    centred(canvas, centre, em, &text, [0xFF; 3]);
}
