//! Pointer coordinates, and the pure mappings between them and captured pixels.

use crate::pixels::{ImagePoint, ImageRect};

/// A place in the desktop's pointer coordinates: pixels on X11 and Windows, points on macOS and Wayland.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScreenPoint {
    pub x: i32,
    pub y: i32,
}

impl ScreenPoint {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn distance(self, other: Self) -> f32 {
        ((self.x - other.x) as f32).hypot((self.y - other.y) as f32)
    }
}

/// A rectangle in pointer coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScreenRect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl ScreenRect {
    pub fn contains(self, point: ScreenPoint) -> bool {
        (self.x..self.x + self.width).contains(&point.x) && (self.y..self.y + self.height).contains(&point.y)
    }

    /// The smallest rectangle around both.
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = (self.x + self.width).max(other.x + other.width);
        let bottom = (self.y + self.height).max(other.y + other.height);
        Self { x, y, width: right - x, height: bottom - y }
    }
}

/// What a system means by the position and size that it reports for a monitor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Units {
    /// The pointer's own coordinates.
    Pointer,
    /// Pixels divided by this factor, although the pointer counts pixels: xcap's way on X11.
    PixelsOver(f32),
}

/// A monitor: where it lies for the pointer, and how many pixels a capture of it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    /// Its place among the shots that it came with.
    pub index: usize,
    pub area: ScreenRect,
    pub width: usize,
    pub height: usize,
}

impl Screen {
    /// The monitor reported at `reported`, whose capture had `width` × `height` pixels.
    pub fn new(index: usize, reported: ScreenRect, units: Units, (width, height): (usize, usize)) -> Self {
        let area = match units {
            Units::Pointer => reported,
            Units::PixelsOver(factor) => {
                let [x, y] = [reported.x, reported.y].map(|at| (at as f32 * factor).round() as i32);
                ScreenRect { x, y, width: width as i32, height: height as i32 }
            }
        };
        Self { index, area, width, height }
    }

    /// Pointer units a pixel, across and down.
    fn scale(&self) -> (f64, f64) {
        (f64::from(self.area.width) / self.width as f64, f64::from(self.area.height) / self.height as f64)
    }

    /// Where the pointer must go to be over `pixel`. It never leaves this monitor.
    pub fn pointer_at(&self, pixel: ImagePoint) -> ScreenPoint {
        let (across, down) = self.scale();
        let along = |at: f32, scale: f64, length: i32| ((f64::from(at) * scale) as i32).min(length - 1).max(0);
        ScreenPoint::new(
            self.area.x + along(pixel.x, across, self.area.width),
            self.area.y + along(pixel.y, down, self.area.height),
        )
    }

    /// The pixel under the pointer, if that is on this monitor.
    pub fn pixel_at(&self, pointer: ScreenPoint) -> Option<(i32, i32)> {
        let ((across, down), along) = (self.scale(), |units: i32, scale: f64| (f64::from(units) / scale) as i32);
        self.area
            .contains(pointer)
            .then(|| (along(pointer.x - self.area.x, across), along(pointer.y - self.area.y, down)))
    }

    /// The smallest rectangle of whole pointer units around `pixels`, from this monitor's corner, and its own pixels.
    pub fn covering(&self, pixels: ImageRect) -> (ScreenRect, ImageRect) {
        let along = |start: i32, length: i32, scale: f64| {
            let (low, high) = ((f64::from(start) * scale).floor(), (f64::from(start + length) * scale).ceil());
            [low, high - low, (low / scale).round(), ((high - low) / scale).round()].map(|value| value as i32)
        };
        let (across, down) = self.scale();
        let (h, v) = (along(pixels.x, pixels.width, across), along(pixels.y, pixels.height, down));
        (
            ScreenRect { x: h[0], y: v[0], width: h[1], height: v[1] },
            ImageRect { x: h[2], y: v[2], width: h[3], height: v[3] },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rect(x: i32, y: i32, width: i32, height: i32) -> ScreenRect {
        ScreenRect { x, y, width, height }
    }

    #[test]
    fn a_windows_monitor_above_and_left_of_the_primary_keeps_its_pixels() {
        let screen = Screen::new(1, rect(-3840, -400, 3840, 2160), Units::Pointer, (3840, 2160));
        assert_eq!(screen.pointer_at(ImagePoint::new(100.5, 50.5)), ScreenPoint::new(-3740, -350));
    }

    #[test]
    fn retina_and_plain_monitors_side_by_side_each_use_their_own_scale() {
        let retina = Screen::new(0, rect(0, 0, 1512, 982), Units::Pointer, (3024, 1964));
        let plain = Screen::new(1, rect(-1920, -98, 1920, 1080), Units::Pointer, (1920, 1080));
        let pixel = ImagePoint::new(1001.0, 600.0);
        assert_eq!(retina.pointer_at(pixel), ScreenPoint::new(500, 300));
        assert_eq!(plain.pointer_at(pixel), ScreenPoint::new(-919, 502));
    }

    #[test]
    fn a_fractional_wayland_scale_maps_to_logical_units() {
        let screen = Screen::new(0, rect(-1280, 0, 1280, 720), Units::Pointer, (1920, 1080));
        assert_eq!(screen.pointer_at(ImagePoint::new(961.0, 541.0)), ScreenPoint::new(-640, 360));
    }

    #[test]
    fn geometry_divided_by_the_font_scale_is_multiplied_back() {
        let screen = Screen::new(1, rect(1280, 0, 1280, 720), Units::PixelsOver(1.5), (1920, 1080));
        assert_eq!(screen.pointer_at(ImagePoint::new(10.0, 1000.0)), ScreenPoint::new(1930, 1000));
    }

    #[test]
    fn the_pointer_stays_on_the_monitor() {
        let screen = Screen::new(0, rect(100, 100, 50, 50), Units::Pointer, (100, 100));
        assert_eq!(screen.pointer_at(ImagePoint::new(-9.0, 400.0)), ScreenPoint::new(100, 149));
    }

    #[test]
    fn odd_retina_pixels_are_covered_by_whole_points() {
        let screen = Screen::new(0, rect(-1512, 0, 1512, 982), Units::Pointer, (3024, 1964));
        let (points, pixels) = screen.covering(ImageRect { x: 101, y: 200, width: 400, height: 401 });
        assert_eq!(points, rect(50, 100, 201, 201));
        assert_eq!(pixels, ImageRect { x: 100, y: 200, width: 402, height: 402 });
    }

    #[test]
    fn a_layout_spans_monitors_with_negative_origins() {
        assert_eq!(rect(-800, 100, 800, 600).union(rect(0, 0, 1920, 1080)), rect(-800, 0, 2720, 1080));
    }
}
