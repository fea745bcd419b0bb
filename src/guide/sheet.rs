//! A scene as the picture that the overlay shows. A white halo sets every stroke off from light and dark boards alike.

use image::{GrayImage, Luma, RgbaImage};

use crate::desktop::{ScreenRect, Sheet};
use crate::pixels::ImageRect;
use crate::play::Place;
use crate::render::{Scene, Shape};

/// The halo's width, in cells.
const HALO: f32 = 0.028;
/// No shape reaches further than this beyond its places, in cells.
const OVERHANG: f32 = 0.7;

/// Each pixel becomes the greatest within `reach` of it.
pub fn spread(image: &GrayImage, reach: usize) -> GrayImage {
    let (width, mut pixels) = (image.width() as usize, image.to_vec());
    for step in [1, width] {
        let before = pixels.clone();
        for shift in (1..=reach).map(|pixels| (pixels * step).min(before.len())) {
            pixels[shift..].iter_mut().zip(&before).for_each(|(pixel, &other)| *pixel = other.max(*pixel));
            pixels.iter_mut().zip(&before[shift..]).for_each(|(pixel, &other)| *pixel = other.max(*pixel));
        }
    }
    GrayImage::from_raw(image.width(), image.height(), pixels).unwrap_or_default()
}

fn add_halo(layer: &mut RgbaImage, width: usize) {
    let alpha = GrayImage::from_fn(layer.width(), layer.height(), |x, y| Luma([layer[(x, y)][3]]));
    for (pixel, &halo) in layer.pixels_mut().zip(spread(&alpha, width).iter()).filter(|&(_, &halo)| halo > 0) {
        let ink = u32::from(pixel[3]);
        let [red, green, blue] = [0, 1, 2].map(|at| 255 - (u32::from(!pixel[at]) * ink / u32::from(halo)) as u8);
        pixel.0 = [red, green, blue, halo];
    }
}

/// The pixels of the monitor that hold the board and all that is drawn.
fn extent(scene: &Scene, place: &Place) -> Option<ImageRect> {
    let (mut low, mut high) = ((0.0_f32, 0.0_f32), (scene.size as f32, scene.size as f32));
    for item in &scene.items {
        if let Shape::Polygon(corners) = &item.shape {
            for &(row, col) in corners {
                (low, high) = ((low.0.min(row), low.1.min(col)), (high.0.max(row), high.1.max(col)));
            }
        }
    }
    let (grid, pitch) = (&place.reading.grid, place.grid.pitch());
    let (board, cells) = (grid.bbox(), |count: f32| (count * pitch) as i32);
    let (x, y) = (board.x + cells(low.1), board.y + cells(low.0));
    let all = ImageRect {
        x,
        y,
        width: cells(high.1 - low.1).max(board.width),
        height: cells(high.0 - low.0).max(board.height),
    };
    all.grown(cells(OVERHANG)).clipped(place.screen.width, place.screen.height)
}

/// The sheet, and the pixels of the monitor that it lies on. `None` for an empty scene.
pub fn of(scene: &Scene, place: &Place) -> Option<(Sheet, ImageRect)> {
    let screen = place.screen;
    let (units, pixels) = screen.covering(extent(scene, place).filter(|_| !scene.items.is_empty())?);
    let mut image = scene.layer(&place.reading.grid, pixels);
    add_halo(&mut image, (HALO * place.grid.pitch()).round().max(1.0) as usize);
    let area = ScreenRect { x: screen.area.x + units.x, y: screen.area.y + units.y, ..units };
    Some((Sheet { screen, area, image }, pixels))
}
