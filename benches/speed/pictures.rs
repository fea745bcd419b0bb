//! Whole desktops to measure on.

use std::path::{Path, PathBuf};

use image::RgbImage;
use queensbot::unstable::pixels::ImagePoint;
use queensbot::unstable::puzzle::Random;
use queensbot::unstable::render::Canvas;

use crate::Fallible;
use crate::painter::{Lines, Scene, paste};

/// A browser at 1920×1080 times `scale`: panels and lines of text, around a board of 7 to 11 a side.
pub fn desktop(scale: f32, seed: u64) -> RgbImage {
    let size = 7 + seed as usize % 5;
    let (pitch, margin) = (400.0 * scale / size as f32, 40.0 * scale);
    let side = (400.0 * scale + 2.0 * margin) as u32;
    let lines = Lines::Black(scale, 3.0 * scale);
    let board = Scene {
        pitch: (pitch, pitch),
        origin: (margin, margin),
        canvas: (side, side),
        lines,
        page: [255.0; 3],
        ..Scene::plain(size, seed)
    };
    let mut image = RgbImage::from_pixel((1920.0 * scale) as u32, (1080.0 * scale) as u32, [0xF4, 0xF2, 0xEE].into());
    let (mut canvas, random) = (Canvas::new(&mut image), &mut Random::new(seed));
    let at = |x: f32, y: f32| ImagePoint::new(x * scale, y * scale);
    for (left, top, right, bottom) in
        [(0.0, 0.0, 1920.0, 90.0), (60.0, 130.0, 600.0, 1000.0), (1320.0, 130.0, 1860.0, 760.0)]
    {
        let corners = [at(left, top), at(right, top), at(right, bottom), at(left, bottom)];
        canvas.polygon(&corners, [255; 3]);
        canvas.outline(&corners, scale, [200; 3]);
        for line in 1..((bottom - top) / 28.0) as usize {
            let text: String = (0..52).map(|_| char::from(b"etaoin shrdlu cmfw"[random.below(18)])).collect();
            canvas.text(at(left + 20.0, top + 28.0 * line as f32), 16.0 * scale, &text, [40; 3]);
        }
    }
    paste(&mut image, &board.paint(), (720.0 * scale) as i64, (200.0 * scale) as i64);
    image
}

/// Saves `count` desktops as PNG.
pub fn desktops(folder: &Path, scale: f32, count: u64) -> Fallible<Vec<PathBuf>> {
    (0..count).map(|seed| saved(folder, &format!("{scale}-{seed}"), &desktop(scale, seed))).collect()
}

pub fn saved(folder: &Path, name: &str, image: &RgbImage) -> Fallible<PathBuf> {
    let path = folder.join(format!("{name}.png"));
    image.save(&path)?;
    Ok(path)
}
