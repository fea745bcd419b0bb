//! Anti-aliased drawing straight into an RGB image. Only the pixels under a shape are touched.

use image::RgbImage;
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Path, PathBuilder, Stroke, Transform};

use super::lettering;
use crate::pixels::{ImagePoint, ImageRect, Rgb};

/// Whatever falls outside the image is left out.
pub struct Canvas<'a> {
    image: &'a mut RgbImage,
    opacity: f32,
}

impl<'a> Canvas<'a> {
    pub fn new(image: &'a mut RgbImage) -> Self {
        Self { image, opacity: 1.0 }
    }

    /// The same canvas, on which shapes let what is under them show through. `opacity` is from 0 to 1.
    pub fn faint(&mut self, opacity: f32) -> Canvas<'_> {
        Canvas { image: self.image, opacity }
    }

    /// A line with round ends.
    pub fn line(&mut self, from: ImagePoint, to: ImagePoint, width: f32, colour: Rgb) {
        self.fill(stroked(through(&[from, to], false), width), colour);
    }

    /// The sides of a polygon.
    pub fn outline(&mut self, corners: &[ImagePoint], width: f32, colour: Rgb) {
        self.fill(stroked(through(corners, true), width), colour);
    }

    /// A filled polygon.
    pub fn polygon(&mut self, corners: &[ImagePoint], colour: Rgb) {
        self.fill(through(corners, false), colour);
    }

    pub fn ring(&mut self, centre: ImagePoint, radius: f32, width: f32, colour: Rgb) {
        self.fill(stroked(PathBuilder::from_circle(centre.x, centre.y, radius), width), colour);
    }

    pub fn disc(&mut self, centre: ImagePoint, radius: f32, colour: Rgb) {
        self.fill(PathBuilder::from_circle(centre.x, centre.y, radius), colour);
    }

    /// One line of text, `size` pixels to the em, whose baseline starts at `start`.
    pub fn text(&mut self, start: ImagePoint, size: f32, text: &str, colour: Rgb) {
        self.fill(lettering::trace(text, |x, y| ImagePoint::new(start.x + x * size, start.y + y * size)), colour);
    }

    pub fn fill(&mut self, path: Option<Path>, colour: Rgb) {
        if let Some(coverage) = Coverage::of(path, self.image) {
            self.blend(&coverage, coverage.area, colour);
        }
    }

    /// Draws the part of a shape that is `within` a rectangle.
    pub(super) fn blend(&mut self, Coverage { area, mask }: &Coverage, within: ImageRect, colour: Rgb) {
        let Some(part) = area.intersection(within) else { return };
        let stride = self.image.width() as usize;
        let pixels = self.image.as_chunks_mut::<3>().0;
        let opacity = (self.opacity.clamp(0.0, 1.0) * 256.0) as u32;
        for y in part.y..part.y + part.height {
            let coverage =
                &mask.data()[((y - area.y) * area.width + part.x - area.x) as usize..][..part.width as usize];
            let row = pixels[y as usize * stride + part.x as usize..].iter_mut().zip(coverage);
            for (pixel, &covered) in row.filter(|&(_, &covered)| covered != 0) {
                let alpha = (u32::from(covered) * opacity) >> 8;
                if alpha == 255 {
                    *pixel = colour;
                    continue;
                }
                for (channel, ink) in pixel.iter_mut().zip(colour) {
                    *channel = ((u32::from(ink) * alpha + u32::from(*channel) * (255 - alpha) + 127) / 255) as u8;
                }
            }
        }
    }
}

/// The part of an image under a path, and how much of each pixel there it covers.
pub(super) struct Coverage {
    pub area: ImageRect,
    mask: Mask,
}

impl Coverage {
    pub fn of(path: Option<Path>, image: &RgbImage) -> Option<Self> {
        let path = path?;
        let bounds = path.bounds().round_out()?;
        let (width, height) = (bounds.width().try_into().ok()?, bounds.height().try_into().ok()?);
        let area = ImageRect { x: bounds.x(), y: bounds.y(), width, height };
        let area = area.clipped(image.width() as usize, image.height() as usize)?;
        let mut mask = Mask::new(area.width as u32, area.height as u32)?;
        mask.fill_path(&path, FillRule::Winding, true, Transform::from_translate(-area.x as f32, -area.y as f32));
        Some(Self { area, mask })
    }
}

/// The outline of what a round pen draws along a path.
pub(super) fn stroked(path: Option<Path>, width: f32) -> Option<Path> {
    path?.stroke(&Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }, 1.0)
}

pub(super) fn through(points: &[ImagePoint], is_closed: bool) -> Option<Path> {
    let (mut path, (first, rest)) = (PathBuilder::new(), points.split_first()?);
    path.move_to(first.x, first.y);
    rest.iter().for_each(|point| path.line_to(point.x, point.y));
    if is_closed {
        path.close();
    }
    path.finish()
}
