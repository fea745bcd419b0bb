//! The thresholds of Queens' colours and borders, from just below and just above.

use queensbot::unstable::games::queens::read::{Borders, hover};
use queensbot::unstable::puzzle::Side;
use queensbot::unstable::vision::colour::Colour;
use queensbot::unstable::vision::sides::Stroke;

use crate::painter::Scene;
use crate::{read, reader};

const SIZE: usize = 6;
const LINE: Stroke = Stroke { contrast: 100.0, level: 0.0, weight: 1.0 };

/// A line on every side, of which the first `count` are `odd`.
fn strokes(usual: Stroke, odd: Stroke, count: usize) -> Vec<Stroke> {
    (0..Side::all(SIZE).count()).map(|side| if side < count { odd } else { usual }).collect()
}

#[test]
fn the_pointers_tint_has_one_range() {
    let plain = Colour::from([180, 120, 60]);
    let scaled = |gain: f32| Colour::new(plain.rgb.map(|channel| gain * channel));
    let whitened = |share: f32| Colour::new(plain.rgb.map(|channel| channel + share * (255.0 - channel)));
    for (gain, hovered) in [(0.59, false), (0.61, true), (0.97, true), (0.99, false)] {
        assert_eq!(hover::darkened(scaled(gain), plain) < hover::MAX_MISFIT, hovered, "{gain}");
    }
    let brighter = [(1.01, false), (1.03, true), (1.29, true), (1.31, false)].map(|(gain, is)| (scaled(gain), is));
    let whiter = [(0.49, true), (0.51, false)].map(|(share, is)| (whitened(share), is));
    for (colour, hovered) in brighter.into_iter().chain(whiter) {
        assert_eq!(hover::lightened(colour, plain) < hover::MAX_MISFIT, hovered, "{colour:?}");
    }
}

#[test]
fn borders_are_heavy_dark_and_in_agreement() {
    let borders = |light, heavy, count| {
        Borders::of(&strokes(Stroke { weight: light, ..LINE }, Stroke { weight: heavy, ..LINE }, count), true)
    };
    for (light, heavy, weighted) in [(1.0, 1.38, false), (1.0, 1.42, true), (0.1, 0.23, false), (0.1, 0.25, true)] {
        assert_eq!(borders(light, heavy, 20).heavy.is_some(), weighted, "{light} and {heavy}");
    }
    for (weight, dark) in [(0.11, false), (0.13, true)] {
        assert_eq!(borders(weight, weight, 0).are_dark(), dark, "{weight}");
    }
    for (stray_borders, agree) in [(6, true), (7, false)] {
        assert_eq!(borders(1.0, 3.0, stray_borders).agree_with(SIZE, &[0; SIZE * SIZE]), agree);
    }
}

#[test]
fn a_glance_allows_a_small_change_of_fill_and_a_short_trail() {
    let scene = Scene::plain(8, 10);
    let reading = read(&scene.paint());
    let is_in_place = |scene: Scene| reader().glance(&reading, &reading.grid, &scene.picture()).is_some();
    for (levels, in_place) in [(10.0, true), (11.0, false)] {
        let palette = scene.palette.iter().map(|fill| fill.map(|channel| channel - levels)).collect();
        assert_eq!(is_in_place(Scene { palette, ..scene.clone() }), in_place, "{levels}");
    }
    /// Shades the first `COUNT` cells, row by row, of a block that is `WIDTH` wide.
    fn shaded<const WIDTH: usize, const COUNT: usize>(fill: [f32; 3], _: usize, (x, y): (f32, f32)) -> [f32; 3] {
        let is_shaded = (x as usize) < WIDTH && y as usize * WIDTH + (x as usize) < COUNT;
        fill.map(|channel| if is_shaded { 0.8 * channel } else { channel })
    }
    let textures = [shaded::<4, 16>, shaded::<4, 17>, shaded::<8, 7>, shaded::<8, 8>];
    assert_eq!(textures.map(|texture| is_in_place(Scene { texture, ..scene.clone() })), [true, false, true, false]);
}
