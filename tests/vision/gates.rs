//! Each threshold that decides a reading, from just below and just above.

use queensbot::unstable::games::queens::read::{Borders, hover};
use queensbot::unstable::games::queens::{CROSS, QUEEN};
use queensbot::unstable::pixels::ImageRect;
use queensbot::unstable::puzzle::{Cell, Mark, Side};
use queensbot::unstable::vision::colour::Colour;
use queensbot::unstable::vision::sides::{self, Stroke};
use queensbot::unstable::vision::{Grid, covers};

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
fn a_line_is_gone_if_it_was_clear_and_has_lost_its_contrast_and_its_level() {
    // The usual contrast; the odd line's contrast and level; whether it has vanished, and whether it is missing.
    for (usual, contrast, level, vanished, missing) in [
        (11.0, 0.0, 100.0, false, false),
        (13.0, 0.0, 100.0, true, true),
        (100.0, 19.0, 100.0, true, true),
        (100.0, 21.0, 100.0, true, false),
        (100.0, 29.0, 100.0, true, false),
        (100.0, 31.0, 100.0, false, false),
        (100.0, 0.0, 29.0, false, false),
        (100.0, 0.0, 31.0, true, false),
        (100.0, 0.0, 59.0, true, false),
        (100.0, 0.0, 61.0, true, true),
    ] {
        let [before, now] =
            [0, 1].map(|count| strokes(Stroke { contrast: usual, ..LINE }, Stroke { contrast, level, ..LINE }, count));
        let found = (!sides::vanished(SIZE, &before, &now).is_empty(), !covers::unruled(SIZE, &now).is_empty());
        assert_eq!(found, (vanished, missing), "{usual} {contrast} {level}");
    }
}

#[test]
fn grids_overlap_by_two_thirds_and_are_apart_under_a_half() {
    let at = |x| Grid::filling(SIZE, ImageRect { x, y: 0, width: 100, height: 100 });
    for (x, overlaps, apart) in [(33, true, false), (34, false, false), (50, false, false), (51, false, true)] {
        assert_eq!((at(0).overlaps(&at(x)), at(0).is_apart_from(&at(x))), (overlaps, apart), "{x}");
    }
}

#[test]
fn a_mark_needs_contrast_and_a_queen_needs_width() {
    let mut scene = Scene::plain(SIZE, 1);
    let cell = Cell::new(2, 2);
    scene.marks[cell.index(SIZE)] = QUEEN;
    scene.palette[scene.board.region(cell)] = [100.0, 200.0, 200.0];
    for (darker, crown_size, mark) in
        [(28.0, 1.0, Mark::Empty), (33.0, 1.0, QUEEN), (90.0, 0.5, CROSS), (90.0, 0.7, QUEEN)]
    {
        let scene = Scene { crown: [100.0, 200.0 - darker, 200.0 - darker], crown_size, ..scene.clone() };
        assert_eq!(read(&scene.paint()).marks[cell.index(SIZE)], mark, "{darker} {crown_size}");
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
