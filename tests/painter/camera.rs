//! Photographs and compresses pictures.

use image::codecs::jpeg::JpegEncoder;
use image::{RgbImage, imageops};
use imageproc::geometric_transformations::Projection;
use queensbot::unstable::puzzle::Random;

use super::between;

/// Where a sheet's corners lie in a frame, clockwise from its top left.
pub type Pose = [(f32, f32); 4];

/// A sheet of `side` pixels around `centre`, turned by `angle`, with its far edge shorter by `tilt`.
pub fn pose(centre: (f32, f32), side: f32, angle: f32, tilt: f32) -> Pose {
    let (sin, cos) = angle.sin_cos();
    [(tilt - 1.0, -1.0), (1.0 - tilt, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y): (f32, f32)| {
        (centre.0 + side / 2.0 * (x * cos - y * sin), centre.1 + side / 2.0 * (x * sin + y * cos))
    })
}

pub fn projection(sheet: &RgbImage, pose: Pose) -> Projection {
    let (width, height) = (sheet.width() as f32, sheet.height() as f32);
    Projection::from_control_points([(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)], pose).unwrap()
}

/// A sheet on a table, under a shadow that deepens to the right. `curl` bends the paper by that many pixels.
pub fn photograph(sheet: &RgbImage, pose: Pose, curl: f32, (width, height): (u32, u32), seed: u64) -> RgbImage {
    let (back, mut random) = (projection(sheet, pose).invert(), Random::new(seed));
    RgbImage::from_fn(width, height, |x, y| {
        let (u, v) = back * (x as f32, y as f32);
        let v = v + curl * (std::f32::consts::PI * u / sheet.width() as f32).sin();
        let colour = imageops::interpolate_bilinear(sheet, u, v).map_or([110, 90, 70], |pixel| pixel.0);
        let (light, grain) = (0.92 - 0.3 * x as f32 / width as f32, between(&mut random, -3.0, 3.0));
        colour.map(|channel| (f32::from(channel) * light + grain) as u8).into()
    })
}

pub fn compressed(image: &RgbImage, quality: u8) -> RgbImage {
    let mut bytes = Vec::new();
    image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality)).unwrap();
    image::load_from_memory(&bytes).unwrap().into_rgb8()
}
