//! Measures of pixels that need no reading: whether a board moves or is veiled, and whether a label is still there.

use crate::pixels::Picture;
use crate::vision::stats::median;

/// One pulsing cell of 36 is under this share of a board. A fade or a slide changes at least every line, which is more.
const MOVING_SHARE: f32 = 0.03;
/// Contrast ignores this share of the pixels at either end, such as a pointer's.
const OUTLIERS: f32 = 0.005;
/// Contrast is measured at every move, so it takes one pixel in this many, on diagonals that cross every line alike.
const STRIDE: usize = 5;
/// The lightest backdrop changes a page by more levels than this.
const BACKDROP: u8 = 40;
/// A label keeps more of its correlation than this through hover and focus. What covers it has less.
const SAME_FIGURE: f32 = 0.8;

/// Whether two captures of one place show it at rest.
pub fn at_rest(before: &Picture, after: &Picture) -> bool {
    let (width, height) = (before.width(), before.height());
    if (width, height, before.layout()) != (after.width(), after.height(), after.layout()) {
        return false;
    }
    let bytes = before.layout().bytes();
    let changed_in = |(a, b): (&[u8], &[u8])| a.chunks(bytes).zip(b.chunks(bytes)).filter(|(a, b)| a != b).count();
    let rows = (0..height).map(|y| (before.row(y), after.row(y)));
    let changed: usize = rows.filter(|(a, b)| a != b).map(changed_in).sum();
    (changed as f32) < MOVING_SHARE * (width * height) as f32
}

/// From the darkest to the lightest, between 0 and 1. A fade or a translucent cover scales it down.
pub fn contrast(picture: &Picture) -> f32 {
    let mut counts = [0usize; 256];
    let (width, bytes) = (picture.width(), picture.layout().bytes());
    for y in 0..picture.height() {
        let row = picture.row(y);
        let mut x = y % STRIDE;
        while x < width {
            counts[usize::from(row[x * bytes + 1])] += 1;
            x += STRIDE;
        }
    }
    let ignored = (OUTLIERS * counts.iter().sum::<usize>() as f32) as usize;
    let levels_ignored = |counts: &mut dyn Iterator<Item = &usize>| {
        let running = counts.scan(0, |total, count| {
            *total += count;
            Some(*total)
        });
        running.take_while(|&total| total <= ignored).count()
    };
    1.0 - (levels_ignored(&mut counts.iter()) + levels_ignored(&mut counts.iter().rev())) as f32 / 255.0
}

/// Whether the page has changed its shade on two opposite sides of a board, as under a dialog's backdrop. A third side may
/// show the browser's own bar, which keeps its shade.
pub fn has_backdrop(before: &Picture, after: &Picture) -> bool {
    let (right, bottom) = (before.width() as i32 - 1, before.height() as i32 - 1);
    let has_changed = |(left, top, right, bottom): (i32, i32, i32, i32)| {
        let places = (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y)));
        let shade = |picture: &Picture| median(places.clone().map(|(x, y)| f32::from(picture.pixel(x, y)[1])));
        (shade(before) - shade(after)).abs() > BACKDROP.into()
    };
    [0, bottom].iter().all(|&y| has_changed((0, y, right, y)))
        || [0, right].iter().all(|&x| has_changed((x, 0, x, bottom)))
}

/// Whether two captures of one place show the same shapes, in any colours.
pub fn same_figure(before: &Picture, after: &Picture) -> bool {
    let [before, after] = [before, after].map(|picture| {
        let mean = greens(picture).map(f32::from).sum::<f32>() / (picture.width() * picture.height()) as f32;
        greens(picture).map(|green| f32::from(green) - mean).collect::<Vec<_>>()
    });
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(&before, &after).abs() > SAME_FIGURE * (dot(&before, &before) * dot(&after, &after)).sqrt()
}

/// Green is most of brightness, and the second byte of every layout.
fn greens(picture: &Picture) -> impl Iterator<Item = u8> {
    picture.bytes().chunks_exact(picture.layout().bytes()).map(|pixel| pixel[1])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lines of one grey every ten pixels, on white.
    fn lines(grey: u8, dot: bool) -> Picture {
        let shade = |x: u32, y: u32| if x.is_multiple_of(10) || (dot && x < 9 && y < 9) { grey } else { 255 };
        Picture::from_rgb(image::RgbImage::from_fn(100, 100, |x, y| image::Rgb([shade(x, y); 3]))).unwrap()
    }

    #[test]
    fn the_faintest_fade_is_motion_and_one_blinking_cell_is_not() {
        assert!(!at_rest(&lines(10, false), &lines(9, false)));
        assert!(at_rest(&lines(10, false), &lines(10, true)));
    }

    #[test]
    fn a_figure_is_the_same_when_greyed_or_inverted_but_not_when_hidden() {
        let redrawn = |shade: fn(u32, u32) -> u8| {
            Picture::from_rgb(image::RgbImage::from_fn(100, 100, |x, y| image::Rgb([shade(x, y); 3]))).unwrap()
        };
        let same = |after: Picture| same_figure(&lines(0, false), &after);
        assert!(same(lines(200, false)) && same(redrawn(|x, _| if x.is_multiple_of(10) { 255 } else { 30 })));
        assert!(!same(redrawn(|_, _| 240)) && !same(redrawn(|_, y| if y.is_multiple_of(10) { 0 } else { 255 })));
    }

    #[test]
    fn a_backdrop_shows_beside_a_browsers_bar_and_a_panel_on_one_side_is_none() {
        let page = |is_dim: fn(u32, u32) -> bool| {
            let shade = |x, y| image::Rgb([if is_dim(x, y) { 100 } else { 255 }; 3]);
            Picture::from_rgb(image::RgbImage::from_fn(100, 100, shade)).unwrap()
        };
        assert!(has_backdrop(&page(|_, _| false), &page(|_, y| y > 3)));
        assert!(!has_backdrop(&page(|_, _| false), &page(|x, _| x > 70)));
    }

    #[test]
    fn a_veil_lowers_the_contrast() {
        assert_eq!(contrast(&lines(0, false)), 1.0);
        assert!((contrast(&lines(153, false)) - 0.4).abs() < 0.01);
    }
}
