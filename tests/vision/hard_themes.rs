//! Looks that the adaptive reader is not made for.

use palette::color_difference::Ciede2000;
use queensbot::unstable::games::queens::{CROSS, QUEEN};
use queensbot::unstable::puzzle::Random;

use crate::painter::{Colour, Lines, Scene, between, lab};

pub const NAMES: [&str; 8] =
    ["faint", "gradient", "patterned", "hatched", "greyscale", "night-light", "gaps", "lineless"];

/// A board of 7 to 9 a side in one of the looks, with its colours dealt afresh and a few marks on it.
pub fn scene(name: &str, seed: u64) -> Scene {
    let (size, random) = (7 + seed as usize % 3, &mut Random::new(seed));
    let uniform = Scene { lines: Lines::Black(1.0, 1.0), ..Scene::plain(size, seed) };
    let mut scene = match name {
        "faint" => Scene { palette: neighbours([200.0, 205.0, 215.0], 3.0..=4.0), noise: 6.0, ..uniform },
        "gradient" => Scene { texture: gradient, ..uniform },
        "patterned" => Scene { texture: pattern, palette: neighbours([225.0, 215.0, 190.0], 7.0..=9.0), ..uniform },
        "hatched" => Scene { texture: hatching, origin: (70.0, 40.0), lines: Lines::Black(2.0, 2.0), ..uniform },
        "greyscale" => Scene { palette: (0..9).map(|step| [250.0 - 17.0 * step as f32; 3]).collect(), ..uniform },
        "night-light" => Scene { tint: [1.0, 0.56, 0.16], jpeg: Some(85), ..uniform },
        "gaps" => Scene {
            lines: Lines::Gaps(0.12),
            palette: neighbours([170.0, 200.0, 190.0], 3.0..=4.0),
            noise: 3.0,
            ..uniform
        },
        _ => Scene {
            lines: Lines::Gaps(0.0),
            pitch: (336.0 / size as f32, 336.0 / size as f32),
            canvas: (480, 420),
            ..uniform
        },
    };
    // A pattern belongs to its region's number, and so must its colour.
    if !["patterned", "hatched"].contains(&name) {
        scene.palette = random.shuffled(scene.palette.iter().copied().take(9));
    }
    for mark in [QUEEN, CROSS, CROSS] {
        scene.marks[random.below(size * size)] = mark;
    }
    scene
}

/// Nine colours around `first`, each with its nearest at a ΔE within `apart`.
fn neighbours(first: Colour, apart: std::ops::RangeInclusive<f32>) -> Vec<Colour> {
    let (mut palette, random) = (vec![first], &mut Random::new(1));
    while palette.len() < 9 {
        let new = first.map(|channel| (channel + between(random, -30.0, 30.0)).round());
        if apart.contains(&palette.iter().map(|&old| lab(old).difference(lab(new))).fold(f32::MAX, f32::min)) {
            palette.push(new);
        }
    }
    palette
}

/// The board darkens by a third from corner to corner, and each cell from top to bottom.
fn gradient(fill: Colour, _: usize, (x, y): (f32, f32)) -> Colour {
    fill.map(|channel| channel * (1.0 - 0.02 * (x + y)) * (1.0 - 0.08 * y.fract()))
}

/// Dark strokes, many of which follow the grid's own lines.
fn hatching(fill: Colour, region: usize, (x, y): (f32, f32)) -> Colour {
    let on = |place: f32| (4.0 * place + 0.6).rem_euclid(1.0) < 0.2;
    let strokes = [on(x), on(y), on(x) || on(y), on(x + y), on(x - y)];
    fill.map(|channel| if strokes[region % 5] { 0.5 * channel } else { channel })
}

/// Stripes, dots or checks, which cover about half of each cell.
fn pattern(fill: Colour, region: usize, (x, y): (f32, f32)) -> Colour {
    let on = |place: f32| (5.0 * place).rem_euclid(1.0) < 0.5;
    let patterns = [
        on(x),
        on(y),
        on(x + y),
        on(x - y),
        on(x) != on(y),
        on(x) && on(y),
        on(x) || on(y),
        on(x + y) && on(x - y),
        false,
    ];
    fill.map(|channel| if patterns[region] { 0.72 * channel } else { channel })
}
