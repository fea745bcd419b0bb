//! Seeing a mark through conflict stripes.

use crate::pixels::Rgb;
use crate::vision::colour::distance;
use crate::vision::ring::CellView;
use crate::vision::stats::lowest;

/// The body of a crown lies this near the centre, in cells.
const BODY: f32 = 0.16;
/// No crown reaches this far from the centre.
const CLEAR: f32 = 0.38;
/// Stripes are looked for at this many angles.
const ANGLES: usize = 12;
/// The share of the gaps between stripes that a crown fills, even in outline.
const FILLED: f32 = 0.2;

/// How far a pixel is from every blend of two colours.
pub fn off_blend(pixel: Rgb, from: Rgb, to: Rgb) -> f32 {
    let offset = |colour: Rgb| [0, 1, 2].map(|i| f32::from(colour[i]) - f32::from(from[i]));
    let (pixel, line) = (offset(pixel), offset(to));
    let dot = |a: [f32; 3]| (0..3).map(|i| a[i] * line[i]).sum::<f32>();
    let along = (dot(pixel) / dot(line).max(1.0)).clamp(0.0, 1.15);
    (0..3).map(|i| (pixel[i] - along * line[i]).abs()).fold(0.0, f32::max)
}

/// Whether the stripes' own colour also lies between them, in the middle of the cell.
pub fn hide_a_crown(view: &CellView, plain: Rgb, stripes: Rgb) -> bool {
    let near = |colour: Rgb, (u, v): (f32, f32)| distance(view.pixel(u, v), colour) < distance(plain, stripes) / 3;
    let place = |angle: f32, across: f32, along: f32| {
        let (sin, cos) = angle.sin_cos();
        (along * cos - across * sin, along * sin + across * cos)
    };
    let offsets = |count: i32| (-count..=count).map(move |step| step as f32 / count as f32 * BODY);
    // Along the stripes, a line that starts in a gap ends in one.
    let gaps = |angle: f32| {
        offsets(10).filter(move |&across| [-CLEAR, CLEAR].iter().all(|&end| near(plain, place(angle, across, end))))
    };
    let broken = |&angle: &f32| {
        let is_plain = |across: f32, along: f32| near(plain, place(angle, across, along));
        let ends = |across: f32| {
            [-CLEAR, -0.9 * CLEAR, -0.8 * CLEAR, 0.8 * CLEAR, 0.9 * CLEAR, CLEAR].map(|along| is_plain(across, along))
        };
        let wide = offsets(10).map(|across| 1.6 * across);
        wide.map(ends).filter(|ends| ends.contains(&true) && ends.contains(&false)).count() as f32
    };
    let angles = (0..ANGLES).map(|step| step as f32 * std::f32::consts::PI / ANGLES as f32);
    let Some((angle, _)) = lowest(angles, broken).filter(|&(_, broken)| broken <= 8.0) else { return false };
    let between = gaps(angle).flat_map(|across| offsets(4).map(move |along| place(angle, across, along)));
    let (all, inked) = between.fold((0, 0), |(all, inked), at| (all + 1, inked + usize::from(near(stripes, at))));
    inked as f32 > FILLED * all as f32
}
