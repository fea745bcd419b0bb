//! Pictures and places in them: the types that every other module shares.

use image::RgbImage;

/// An sRGB colour.
pub type Rgb = [u8; 3];

/// The order of a pixel's bytes. A fourth byte is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Red, green, blue.
    Rgb,
    /// Red, green, blue, and a fourth byte.
    Rgba,
    /// Blue, green, red, and a fourth byte: what most screens give.
    Bgra,
}

impl Layout {
    pub(crate) const fn bytes(self) -> usize {
        match self {
            Self::Rgb => 3,
            Self::Rgba | Self::Bgra => 4,
        }
    }

    /// A pixel's first three bytes as a colour.
    #[inline]
    pub(crate) fn ordered(self, [first, green, third]: [u8; 3]) -> Rgb {
        match self {
            Self::Rgb | Self::Rgba => [first, green, third],
            Self::Bgra => [third, green, first],
        }
    }
}

/// Opaque sRGB pixels, row by row, in the layout they arrived in, so that no frame is ever converted whole.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    height: usize,
    layout: Layout,
    data: Vec<u8>,
    /// In a capture, the pixel that the pointer was over, where the desktop tells.
    pub(crate) pointer: Option<(i32, i32)>,
}

impl Picture {
    /// `None` if a side is 0, or `data` is not exactly `width` × `height` pixels.
    pub fn new(width: usize, height: usize, layout: Layout, data: Vec<u8>) -> Option<Self> {
        let length = width.checked_mul(height)?.checked_mul(layout.bytes())?;
        (length > 0 && length == data.len()).then_some(Self { width, height, layout, data, pointer: None })
    }

    /// From red, green, blue and alpha, as seen on white: the colours under a window's transparent shadow are arbitrary.
    pub(crate) fn on_white(width: usize, height: usize, mut data: Vec<u8>) -> Option<Self> {
        /// Most runs of this many pixels are opaque, and one vectorised test skips them.
        const RUN: usize = 256;
        for run in data.as_chunks_mut::<4>().0.chunks_mut(RUN) {
            if run.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 0xFF {
                continue;
            }
            for [colour @ .., alpha] in run {
                *colour = colour.map(|channel| !((u16::from(!channel) * u16::from(*alpha) / 255) as u8));
            }
        }
        Self::new(width, height, Layout::Rgba, data)
    }

    /// `None` for an image with no pixels.
    pub fn from_rgb(image: RgbImage) -> Option<Self> {
        Self::new(image.width() as usize, image.height() as usize, Layout::Rgb, image.into_raw())
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The bytes of every row.
    pub fn bytes(&self) -> &[u8] {
        &self.data
    }

    /// The bytes of row `y`.
    #[inline]
    pub fn row(&self, y: usize) -> &[u8] {
        let stride = self.width * self.layout.bytes();
        &self.data[y * stride..][..stride]
    }

    /// The colour at a place, or at the nearest place inside the picture.
    #[inline]
    pub fn pixel(&self, x: i32, y: i32) -> Rgb {
        let x = (x.max(0) as usize).min(self.width - 1);
        let y = (y.max(0) as usize).min(self.height - 1);
        let bytes = &self.data[(y * self.width + x) * self.layout.bytes()..][..3];
        self.layout.ordered([bytes[0], bytes[1], bytes[2]])
    }

    /// The colour at any place, from the four nearest pixels.
    #[inline]
    pub fn interpolated(&self, point: ImagePoint) -> Rgb {
        let [x, y] = [point.x, point.y].map(|place| ((256.0 * place) as i32).saturating_sub(128));
        // Each channel has 16 bits of one number, so that all are blended at once.
        let blend = |[a, b]: [u64; 2], share: i32| {
            ((a * (256 - share as u64) + b * share as u64 + 0x80_0080_0080) >> 8) & 0xFF_00FF_00FF
        };
        let near = |at: i32, length: usize| [at, at + 1].map(|at| (at.max(0) as usize).min(length - 1));
        let ([left, right], [top, bottom]) = (near(x >> 8, self.width), near(y >> 8, self.height));
        let spread = |x: usize, y: usize| {
            let bytes = &self.data[(y * self.width + x) * self.layout.bytes()..][..3];
            u64::from(bytes[0]) | u64::from(bytes[1]) << 16 | u64::from(bytes[2]) << 32
        };
        let upper = blend([spread(left, top), spread(right, top)], x & 255);
        let all = blend([upper, blend([spread(left, bottom), spread(right, bottom)], x & 255)], y & 255);
        self.layout.ordered([all as u8, (all >> 16) as u8, (all >> 32) as u8])
    }

    pub fn contains(&self, point: ImagePoint) -> bool {
        (0.0..self.width as f32).contains(&point.x) && (0.0..self.height as f32).contains(&point.y)
    }

    /// The mean colour of a small square, from its first pixel. What is outside counts as the nearest place inside.
    #[inline]
    pub fn mean(&self, x: i32, y: i32, side: i32) -> Rgb {
        let (bytes, mut sum) = (self.layout.bytes(), [0; 3]);
        for y in y..y + side {
            let row = self.row((y.max(0) as usize).min(self.height - 1));
            for x in x..x + side {
                let pixel = &row[(x.max(0) as usize).min(self.width - 1) * bytes..][..3];
                sum = [sum[0] + u32::from(pixel[0]), sum[1] + u32::from(pixel[1]), sum[2] + u32::from(pixel[2])];
            }
        }
        let share = ((side * side) as f32).recip();
        let mean = |sum: u32| (sum as f32 * share + 0.5) as u8;
        self.layout.ordered([mean(sum[0]), mean(sum[1]), mean(sum[2])])
    }

    /// A copy to draw on or to save.
    pub fn to_rgb(&self) -> RgbImage {
        RgbImage::from_fn(self.width as u32, self.height as u32, |x, y| image::Rgb(self.pixel(x as i32, y as i32)))
    }

    /// A copy of the part of `area` that is inside the picture, if any is.
    pub fn crop(&self, area: ImageRect) -> Option<Self> {
        let area = area.clipped(self.width, self.height)?;
        let bytes = self.layout.bytes();
        let mut data = Vec::with_capacity(area.width as usize * area.height as usize * bytes);
        for y in area.y..area.y + area.height {
            data.extend_from_slice(&self.row(y as usize)[area.x as usize * bytes..][..area.width as usize * bytes]);
        }
        let pointer = self.pointer.map(|(x, y)| (x - area.x, y - area.y));
        Some(Self { pointer, ..Self::new(area.width as usize, area.height as usize, self.layout, data)? })
    }

    /// The bytes, so that their buffer can be used again.
    pub fn into_bytes(self) -> Vec<u8> {
        self.data
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({}×{}, {:?})", self.width, self.height, self.layout)
    }
}

/// A place in a picture. Pixel (0, 0) covers the square from (0, 0) to (1, 1).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ImagePoint {
    pub x: f32,
    pub y: f32,
}

impl ImagePoint {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn distance(self, other: Self) -> f32 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    /// The point a share `t` of the way to `other`.
    #[inline]
    pub fn towards(self, other: Self, t: f32) -> Self {
        Self::new(self.x + (other.x - self.x) * t, self.y + (other.y - self.y) * t)
    }
}

/// A rectangle of whole pixels in a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImageRect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl ImageRect {
    /// This rectangle with `margin` more pixels on every side.
    pub fn grown(self, margin: i32) -> Self {
        Self {
            x: self.x - margin,
            y: self.y - margin,
            width: self.width + 2 * margin,
            height: self.height + 2 * margin,
        }
    }

    /// The part that both rectangles cover, if any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = self.x.saturating_add(self.width).min(other.x.saturating_add(other.width));
        let bottom = self.y.saturating_add(self.height).min(other.y.saturating_add(other.height));
        (right > x && bottom > y).then(|| Self { x, y, width: right - x, height: bottom - y })
    }

    /// The part inside a picture of this size, if any.
    pub fn clipped(self, width: usize, height: usize) -> Option<Self> {
        self.intersection(Self { x: 0, y: 0, width: width as i32, height: height as i32 })
    }

    pub fn centre(self) -> ImagePoint {
        ImagePoint::new(self.x as f32 + self.width as f32 / 2.0, self.y as f32 + self.height as f32 / 2.0)
    }

    pub fn area(self) -> i64 {
        i64::from(self.width) * i64::from(self.height)
    }
}
