//! The cells' colours in Lab, with the tolerance around each group.

use image::RgbImage;

use super::Inspection;
use crate::pixels::{ImagePoint, Rgb};
use crate::render::sheet::{INK, TEXT_SIZE, blank, captioned};
use crate::render::{Canvas, text_width};

const PANEL: f32 = 420.0;
const INSET: f32 = 48.0;
const RULE: Rgb = [0xDD; 3];
const NAMES: [&str; 3] = ["L (dark to light)", "a (green to red)", "b (blue to yellow)"];

pub fn draw(inspection: &Inspection) -> RgbImage {
    let mut image = blank((2.0 * (PANEL + INSET) + 16.0) as u32, (PANEL + 2.0 * INSET - 12.0) as u32);
    panel(&mut Canvas::new(&mut image), inspection, [1, 2], INSET);
    panel(&mut Canvas::new(&mut image), inspection, [1, 0], 2.0 * INSET + PANEL);
    let caption = format!(
        "Each dot is a cell's colour in Lab, seen from above (left) and from the side (right). Each outline is the tolerance, {:.1} ΔE, around a \
         group. A region should be one outline that holds all its dots and no others, in one view at least.",
        inspection.tolerance
    );
    captioned(&image, &[(INK, caption)])
}

fn panel(canvas: &mut Canvas, inspection: &Inspection, axes: [usize; 2], left: f32) {
    let contours: Vec<Vec<[f32; 2]>> = inspection.groups.iter().map(|&group| inspection.contour(group, axes)).collect();
    let dots: Vec<[f32; 2]> = inspection.cells.iter().map(|cell| axes.map(|axis| cell.lab[axis])).collect();
    let [across, up] = [0, 1].map(|axis| {
        let values = contours.iter().flatten().chain(&dots).map(move |point| point[axis]);
        (values.clone().fold(f32::MAX, f32::min), values.fold(f32::MIN, f32::max))
    });
    let span = 1.15 * (across.1 - across.0).max(up.1 - up.0).max(1.0);
    let start = [across, up].map(|(low, high)| low.midpoint(high) - span / 2.0);
    let top = INSET - 16.0;
    let place = |[x, y]: [f32; 2]| {
        ImagePoint::new(left + (x - start[0]) / span * PANEL, top + PANEL - (y - start[1]) / span * PANEL)
    };
    let step = [1.0, 2.0, 5.0, 10.0, 20.0].into_iter().find(|step| span / step <= 9.0).unwrap_or(50.0);
    let ticks = |axis: usize| {
        ((start[axis] / step).ceil() as i32..=((start[axis] + span) / step).floor() as i32)
            .map(|tick| tick as f32 * step)
    };
    for x in ticks(0) {
        let (foot, label) = (place([x, start[1]]), x.to_string());
        canvas.line(foot, place([x, start[1] + span]), 1.0, RULE);
        canvas.text(ImagePoint::new(foot.x - text_width(&label, 12.0) / 2.0, foot.y + 15.0), 12.0, &label, INK);
    }
    for y in ticks(1) {
        let (foot, label) = (place([start[0], y]), y.to_string());
        canvas.line(foot, place([start[0] + span, y]), 1.0, RULE);
        canvas.text(ImagePoint::new(foot.x - text_width(&label, 12.0) - 5.0, foot.y + 4.0), 12.0, &label, INK);
    }
    canvas.text(ImagePoint::new(left, top - 10.0), TEXT_SIZE, NAMES[axes[1]], INK);
    canvas.text(
        ImagePoint::new(left + PANEL - text_width(NAMES[axes[0]], TEXT_SIZE), top + PANEL + 36.0),
        TEXT_SIZE,
        NAMES[axes[0]],
        INK,
    );
    for (&dot, cell) in dots.iter().zip(&inspection.cells) {
        canvas.disc(place(dot), 4.0, [0x60; 3]);
        canvas.disc(place(dot), 3.2, cell.rgb);
    }
    for contour in contours {
        canvas.outline(&contour.into_iter().map(place).collect::<Vec<_>>(), 1.2, INK);
    }
}
