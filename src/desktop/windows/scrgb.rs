//! The colours of an HDR desktop, turned back into those that the page asked for.

use half::f16;
use palette::encoding::{FromLinear, Srgb};

use crate::pixels::{ImageRect, Layout, Picture};

/// The sRGB level of each 16-bit float, on a desktop that shows a page's white at a given level of linear light.
pub struct Levels(Vec<u8>);

impl Levels {
    pub fn new(white: f32) -> Self {
        Self(
            (0..=u16::MAX)
                .map(|bits| {
                    <Srgb as FromLinear<f32, u8>>::from_linear((f16::from_bits(bits).to_f32() / white).clamp(0.0, 1.0))
                })
                .collect(),
        )
    }

    /// A part of a frame of RGBA floats, whose rows begin `pitch` values apart.
    pub fn picture(&self, frame: &[u16], pitch: usize, area: ImageRect) -> Option<Picture> {
        let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(|pixels| pixels as usize);
        let rows = frame.chunks(pitch).skip(y).take(height).map_while(|row| row.get(4 * x..4 * (x + width)));
        Picture::new(width, height, Layout::Rgba, rows.flatten().map(|&bits| self.0[usize::from(bits)]).collect())
    }
}

#[cfg(test)]
mod tests {
    use palette::encoding::IntoLinear;

    use super::*;

    #[test]
    fn every_level_comes_back_from_a_bright_desktop() {
        for white in [1.0, 2.5, 6.0] {
            let shown = |level: u8| f16::from_f32(<Srgb as IntoLinear<f32, u8>>::into_linear(level) * white).to_bits();
            let row: Vec<u16> = (0..=255).flat_map(|level| [shown(level); 4]).chain([0; 8]).collect();
            let area = ImageRect { x: 1, y: 1, width: 255, height: 1 };
            let picture = Levels::new(white).picture(&row.repeat(2), row.len(), area).unwrap();
            assert!(picture.to_rgb().pixels().map(|pixel| pixel[1]).eq(1..=255));
        }
    }
}
