//! Queens boards in every look, and grids that are not Queens.

use image::{RgbImage, imageops};
use queensbot::unstable::config::theme::{Sampling, Theme};
use queensbot::unstable::game::{Reading, Verdict};
use queensbot::unstable::games::queens::{self, CROSS, QUEEN};
use queensbot::unstable::pixels::{Layout, Picture};
use queensbot::unstable::puzzle::Mark;
use queensbot::unstable::puzzle::{Cell, Random};
use queensbot::unstable::reader::{ReadOptions, Reader};
use queensbot::unstable::render::Canvas;

use crate::painter::{Lines, Scene, between, hex, paste, random_palette};
use crate::{hard_themes, painter, read, reader, see, seeds};

fn has_the_board(reading: &Reading, scene: &Scene) -> bool {
    let (found, truth) = (reading.grid.bbox(), scene.bbox());
    let off = [found.x - truth.x, found.y - truth.y, found.width - truth.width, found.height - truth.height];
    reading.board.rows() == scene.board.rows() && off.iter().all(|off| off.abs() as f32 <= 0.3 * scene.pitch.0)
}

#[track_caller]
fn assert_exact(scene: &Scene) {
    let reading = read(&scene.paint());
    assert!(has_the_board(&reading, scene), "seed {}", scene.seed);
    assert_eq!(reading.marks, scene.marks, "seed {}", scene.seed);
}

fn played(size: usize, seed: u64) -> Scene {
    let mut scene = Scene::plain(size, seed);
    (scene.marks[size + 1], scene.marks[size + 2], scene.marks[3 * size + 2]) = (QUEEN, CROSS, QUEEN);
    scene
}

#[test]
fn random_looks_are_read_and_never_misread() {
    let (mut missed, mut inexact) = (Vec::new(), Vec::new());
    for seed in seeds(200) {
        let scene = Scene::random(seed);
        match see(&scene.paint()) {
            Verdict::Sure(reading) => {
                assert!(has_the_board(&reading, &scene), "seed {seed} was misread");
                inexact.extend((reading.marks != scene.marks).then_some(seed));
            }
            _ => missed.push(seed),
        }
    }
    println!("of {}, missed {missed:?}, and marks were off in {inexact:?}", seeds(200).end);
    assert!(100 * missed.len() <= seeds(200).count());
    assert!(100 * (missed.len() + inexact.len()) <= 3 * seeds(200).count());
}

#[test]
fn crowns_of_any_colour_are_queens() {
    for crown in [0x000000, 0xE8A317, 0xBA2C34, 0xFFFFFF] {
        // One on every fill, the palest included.
        let mut scene = Scene { crown: hex(crown), ..Scene::plain(9, 1) };
        for queen in scene.board.solve().unwrap().first().unwrap().queens() {
            scene.marks[queen.index(9)] = QUEEN;
        }
        assert_exact(&scene);
        assert_exact(&Scene { crown_size: 1.4, ..scene });
    }
}

#[test]
fn the_pointer_and_its_shade_change_nothing() {
    // It passes over a crown, but not over the cross, which it would hide whole.
    for seed in 0..12 {
        assert_exact(&Scene { hovered: Some(Cell::at(seed as usize * 5 + 4, 8)), pointer: true, ..played(8, seed) });
    }
}

#[test]
fn conflict_stripes_change_nothing() {
    for crown in [0x000000, 0xBA2C34] {
        let striped = Cell::all(8).filter(|cell| cell.row == 1 || cell.col == 2).collect();
        assert_exact(&Scene { striped, crown: hex(crown), ..played(8, 2) });
    }
}

#[test]
fn hint_mode_changes_nothing() {
    for (seed, lines) in [(3, Lines::Black(1.0, 3.0)), (4, Lines::Black(1.0, 1.0))] {
        assert_exact(&Scene {
            lit: Some(Cell::all(9).filter(|cell| cell.col == 4).collect()),
            lines,
            ..played(9, seed)
        });
    }
}

#[test]
fn heavy_borders_part_two_regions_of_one_colour() {
    let mut scene = Scene::plain(8, 5);
    scene.palette[1] = scene.palette[0];
    assert_exact(&scene);
}

#[test]
fn the_largest_of_several_boards_is_read() {
    let scene = Scene { canvas: (520, 620), ..Scene::plain(8, 6) };
    let example =
        |seed| Scene { pitch: (21.0, 21.0), origin: (10.5, 10.5), canvas: (126, 126), ..Scene::plain(5, seed) };
    let mut examples = RgbImage::from_pixel(520, 130, [0xF4, 0xF2, 0xEE].into());
    (0..3).for_each(|index| paste(&mut examples, &example(index).paint(), 60 + 126 * index as i64, 0));
    let mut page = scene.paint();
    paste(&mut page, &examples, 0, 430);
    assert!(has_the_board(&read(&page), &scene));
    assert_eq!(read(&examples).grid.size(), 5);
}

#[test]
fn a_board_that_is_cut_off_or_covered_is_not_read() {
    for seed in 0..12 {
        let (scene, hidden) = (Scene::plain(8, seed), 30 + 11 * seed as u32);
        let mut page = scene.paint();
        let cut = imageops::crop_imm(&page, 0, 0, page.width(), 392 - hidden).to_image();
        assert!(!matches!(see(&cut), Verdict::Sure(_)), "seed {seed}, cut off");
        paste(
            &mut page,
            &RgbImage::from_pixel(400, 400, [0xDF; 3].into()),
            380 - i64::from(hidden),
            350 - i64::from(hidden),
        );
        assert!(!matches!(see(&page), Verdict::Sure(_)), "seed {seed}, covered");
    }
}

#[test]
fn a_cell_of_no_regions_colour_is_named() {
    let scene = Scene { lines: Lines::Black(1.0, 1.0), ..Scene::plain(8, 7) };
    let mut page = scene.paint();
    paste(&mut page, &RgbImage::from_pixel(42, 42, [0x10, 0x60, 0x50].into()), 72 + 5 * 44, 42 + 2 * 44);
    let Verdict::Unsure(doubt) = see(&page) else { panic!("not unsure") };
    assert!(doubt.refusal.cells.len() == 1 && doubt.to_string().contains("queensbot calibrate"), "{doubt}");
}

#[test]
fn other_grids_are_never_boards() {
    type Texture = fn([f32; 3], usize, (f32, f32)) -> [f32; 3];
    let chess: Texture =
        |_, _, (x, y)| hex(if (x as usize + y as usize).is_multiple_of(2) { 0xF0D9B5 } else { 0xB58863 });
    let spreadsheet: Texture = |_, _, (_, y)| hex(if y < 1.0 { 0xC0D8F0 } else { 0xFFFFFF });
    let heat_map: Texture = |_, region, _| [255.0, 240.0 - 26.0 * region as f32, 220.0 - 26.0 * region as f32];
    for (seed, texture) in (0..).zip([chess, spreadsheet, heat_map].repeat(4)) {
        let lines = if seed % 2 == 0 { Lines::Black(1.0, 1.0) } else { Lines::Gaps(0.06) };
        assert!(
            !matches!(see(&Scene { texture, lines, ..Scene::plain(8, seed) }.paint()), Verdict::Sure(_)),
            "seed {seed}"
        );
    }
}

#[test]
fn numbered_tiles_are_not_crosses() {
    let scene = Scene::plain(7, 8);
    let (grid, mut page) = (read(&scene.paint()).grid, scene.paint());
    for cell in Cell::all(7) {
        painter::write(
            &mut Canvas::new(&mut page),
            grid.centre(cell),
            15.0,
            &(cell.index(7) % 9 + 1).to_string(),
            [0; 3],
        );
    }
    assert!(!matches!(see(&page), Verdict::Sure(_)));
}

#[test]
fn a_photographed_board_is_read() {
    let scene = played(8, 9);
    let reading = read(&painter::photograph(
        &Scene { lines: Lines::Black(1.5, 4.0), ..scene.clone() }.paint(),
        painter::pose((320.0, 250.0), 430.0, 0.2, 0.08),
        0.0,
        (640, 500),
        1,
    ));
    assert_eq!(reading.board.rows(), scene.board.rows());
}

#[test]
fn a_glance_sees_moves_and_notices_a_board_that_has_gone() {
    let (before, mut reader) = (Scene::plain(8, 10), reader());
    let reading = read(&before.paint());
    let mut glance = |scene: Scene| reader.glance(&reading, &reading.grid, &scene.picture());
    let after = Scene { hovered: Some(Cell::new(1, 1)), striped: Cell::all(8).take(16).collect(), ..played(8, 10) };
    assert_eq!(glance(after.clone()), Some(after.marks));
    assert_eq!(glance(Scene { origin: (70.5, 56.5), ..before.clone() }), None);
    assert_eq!(glance(Scene { origin: (70.5, 84.5), ..before.clone() }), None);
    assert_eq!(glance(Scene { tint: [0.7; 3], ..before }), None);
    assert_eq!(glance(Scene::plain(8, 11)), None);
}

#[test]
fn a_glance_sees_through_a_pattern_that_a_theme_knows() {
    let mut theme = Theme::default();
    theme.colour.sampling = Sampling::Average;
    let mut reader = Reader::new(ReadOptions { theme: Some(theme), ..ReadOptions::default() });
    let after = hard_themes::scene("patterned", 1);
    let before = Scene { marks: vec![Mark::Empty; 64], ..after.clone() };
    let Ok(Verdict::Sure(reading)) = reader.read(&before.picture()) else { panic!("not read") };
    assert_eq!(reader.glance(&reading, &reading.grid, &after.picture()), Some(after.marks));
}

#[test]
fn any_pixels_give_an_answer_and_always_the_same() {
    for seed in seeds(60) {
        let random = &mut Random::new(seed);
        let (width, height, period) = (1 + random.below(260), 1 + random.below(260), between(random, 2.0, 40.0));
        let (palette, layout) = (random_palette(random, 6, 5.0), [Layout::Rgba, Layout::Bgra][random.below(2)]);
        let pixel = |index: usize| {
            let (x, y) = ((index % width) as f32 / period, (index / width) as f32 / period);
            let [r, g, b] = palette[(x as usize * 7 + y as usize * seed as usize) % 6]
                .map(|channel| if x.fract().min(y.fract()) < 0.1 { 0 } else { channel as u8 });
            [r, g, b, 255]
        };
        let picture = Picture::new(width, height, layout, (0..width * height).flat_map(pixel).collect()).unwrap();
        let [first, second] = [(); 2].map(|()| format!("{:?}", reader().read(&picture)));
        assert_eq!(first, second);
    }
}

#[test]
fn a_board_that_leans_a_little_is_neither_covered_nor_a_corner_of_itself() {
    for seed in seeds(16) {
        let (scene, random) = (Scene::plain(11, seed), &mut Random::new(seed));
        let pose = painter::pose((370.0, 350.0), 640.0, between(random, -0.04, 0.04), between(random, 0.02, 0.1));
        let photo = painter::photograph(&scene.paint(), pose, 0.0, (740, 700), seed);
        match see(&imageops::blur(&photo, 0.8)) {
            Verdict::Sure(reading) => assert_eq!(reading.board.rows(), scene.board.rows(), "seed {seed}"),
            other => panic!("seed {seed}: {other:?}"),
        }
    }
}

#[test]
fn strewn_regions_of_one_colour_are_never_joined_at_random() {
    // The regions are strewn in pairs of cells. The first two have one colour, and do not touch.
    let labels: Vec<usize> = Cell::all(7).map(|cell| (2 * cell.row + 3 * (cell.col / 2)) % 7).collect();
    let mut scene = Scene { board: queens::Board::new(7, &labels).unwrap(), ..Scene::plain(7, 1) };
    scene.palette[1] = scene.palette[0];
    assert!(!matches!(see(&scene.paint()), Verdict::Sure(_)));
}
