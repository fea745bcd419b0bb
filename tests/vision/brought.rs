//! Looks that people bring from other sites, and from their cameras.

use image::RgbImage;
use queensbot::unstable::game::Verdict;
use queensbot::unstable::games::queens::{CROSS, QUEEN};
use queensbot::unstable::games::sudoku::{self, SudokuBoard};
use queensbot::unstable::pixels::ImagePoint;
use queensbot::unstable::puzzle::{Cell, Mark, Random};
use queensbot::unstable::render::Canvas;
use serde_json::json;

use crate::painter::{Lines, PASTELS, Scene, Sheet, between, paste, photograph, pose, puzzle, write};
use crate::sandbox::Sandbox;
use crate::{read, reader, see};

fn started(mut scene: Scene) -> Scene {
    let size = scene.board.size();
    (scene.marks[1], scene.marks[2 * size + 4], scene.marks[size + 3], scene.marks[4 * size]) =
        (QUEEN, QUEEN, CROSS, CROSS);
    scene
}

#[track_caller]
fn reads_exactly(image: &RgbImage, scene: &Scene) {
    let reading = read(image);
    assert_eq!((reading.board.rows(), &reading.marks), (scene.board.rows(), &scene.marks));
}

#[test]
fn a_letter_in_each_cell_is_no_mark() {
    for (seed, (place, size)) in (0..).zip([(0.5, 18.0), (0.5, 26.0), (0.2, 12.0)]) {
        let scene = started(Scene::plain(8, seed));
        let mut image = scene.paint();
        for cell in Cell::all(8).filter(|cell| place < 0.5 || scene.marks[cell.index(8)] == Mark::Empty) {
            let at = ImagePoint::new(70.5 + 44.0 * (cell.col as f32 + place), 40.5 + 44.0 * (cell.row as f32 + place));
            write(&mut Canvas::new(&mut image), at, size, &"ABCDEFGH"[scene.board.region(cell)..][..1], [30; 3]);
        }
        reads_exactly(&image, &scene);
    }
}

#[test]
fn crowns_may_be_white_or_large() {
    for (crown, crown_size) in [([255.0; 3], 1.0), ([255.0; 3], 1.6), ([0.0; 3], 1.6), ([0.0; 3], 1.7)] {
        let mut scene = started(Scene { crown, crown_size, ..Scene::plain(8, 2) });
        scene.marks[8 * 7 + 6] = QUEEN;
        reads_exactly(&scene.paint(), &scene);
    }
}

#[test]
fn of_two_boards_close_together_one_is_read() {
    let scenes = [1, 2].map(|seed| Scene { origin: (2.0, 2.0), canvas: (356, 356), ..Scene::plain(8, seed) });
    for gap in [4, 12, 40] {
        let mut page = RgbImage::from_pixel(860, 420, [255; 3].into());
        (0..).zip(&scenes).for_each(|(nth, scene)| paste(&mut page, &scene.paint(), 30 + nth * (356 + gap), 30));
        let rows = read(&page).board.rows();
        assert!(scenes.iter().any(|scene| scene.board.rows() == rows), "{gap}");
    }
}

#[test]
fn play_finds_a_board_of_very_large_cells() {
    let scene =
        Scene { pitch: (140.0, 140.0), canvas: (1500, 1080), lines: Lines::Black(2.0, 9.0), ..Scene::plain(7, 3) };
    let Ok(Verdict::Sure(reading)) = reader().read_upright(&scene.picture()) else { panic!("it was missed") };
    assert_eq!(reading.board.rows(), scene.board.rows());
}

#[test]
fn the_pointers_tint_on_a_region_of_one_cell_is_taken_out() {
    let alone = |scene: &Scene| {
        let count = |region| Cell::all(8).filter(|&cell| scene.board.region(cell) == region).count();
        Cell::all(8).find(|&cell| count(scene.board.region(cell)) == 1)
    };
    let mut scene = (0..).map(|seed| Scene::plain(8, seed)).find(|scene| alone(scene).is_some()).unwrap();
    let picture = |scene: &Scene| read(&scene.paint()).board.image(&scene.marks);
    let plain = picture(&scene);
    scene.hovered = alone(&scene);
    assert!(picture(&scene) == plain);
}

#[test]
fn most_photos_with_glare_are_read_and_none_wrongly() {
    let mut right = 0;
    for seed in 0..10 {
        let (scene, random) = (Scene::plain(8, seed), &mut Random::new(seed));
        let mut photo = photograph(&scene.paint(), pose((400.0, 330.0), 600.0, 0.06, 0.05), 0.0, (800, 660), seed);
        let (x, y) = (between(random, 250.0, 550.0), between(random, 200.0, 450.0));
        for (column, row, pixel) in photo.enumerate_pixels_mut() {
            let white = 0.55 * (-((column as f32 - x).powi(2) + (row as f32 - y).powi(2)) / 90.0_f32.powi(2)).exp();
            pixel.0 = pixel.0.map(|channel| channel + (white * f32::from(!channel)) as u8);
        }
        if let Verdict::Sure(reading) = see(&photo) {
            assert_eq!(reading.board.rows(), scene.board.rows(), "{seed}");
            right += 1;
        }
    }
    assert!(right >= 7, "{right} of 10");
}

#[test]
fn red_digits_on_shaded_boxes_and_digits_from_0_to_f() {
    let shaded = Some((Cell::new(4, 4), [190; 3]));
    let red = Sheet { ink: [200, 20, 20], highlight: shaded, ..Sheet::of(puzzle(3, 3, 2)) };
    assert_eq!(read(&red.print()).board.rows(), red.givens.rows());
    let hexadecimal = Sheet { write: |digit| format!("{:x}", digit - 1), pitch: 40, ..Sheet::of(puzzle(4, 4, 1)) };
    let symbol = |&digit: &u8| if digit == 0 { ".".into() } else { format!("{:X}", digit - 1) };
    let expected: String = hexadecimal.givens.digits().iter().map(symbol).collect();
    assert_eq!(read(&hexadecimal.print()).board.rows().concat(), expected);
}

#[test]
fn a_page_filled_in_by_hand_is_solved_from_its_print() {
    let (sheet, random) =
        (Sheet { pitch: 64, rule: [90; 3], ..Sheet::of(sudoku::generate(9, 5).unwrap()) }, &mut Random::new(1));
    let (mut page, grid) = (sheet.print(), sheet.grid());
    for cell in Cell::all(9).filter(|&cell| sheet.givens.digit(cell) == 0) {
        let mut place =
            || grid.point(cell.row as f32 + between(random, 0.2, 0.8), cell.col as f32 + between(random, 0.3, 0.7));
        let scrawl = [(); 5].map(|()| place());
        scrawl.windows(2).for_each(|ends| Canvas::new(&mut page).line(ends[0], ends[1], 2.0, [110; 3]));
    }
    let photo = photograph(&page, pose((450.0, 420.0), 760.0, 0.05, 0.04), 5.0, (900, 840), 1);
    assert_eq!(read(&photo).board.downcast::<SudokuBoard>().unwrap().puzzle, sheet.givens);
}

#[test]
fn crumpled_paper_is_read() {
    let sheet = Sheet { pitch: 70, rule: [40; 3], ..Sheet::of(puzzle(3, 3, 3)) };
    let mut photo = photograph(&sheet.print(), pose((450.0, 420.0), 800.0, 0.02, 0.03), 6.0, (900, 840), 1);
    let (random, mut shadows) = (&mut Random::new(3), RgbImage::from_pixel(900, 840, [255; 3].into()));
    for _ in 0..9000 {
        let [x, y, dx, dy] = [900.0, 840.0, 40.0, 16.0].map(|most| between(random, 0.0, most));
        let shade = [between(random, 170.0, 255.0) as u8; 3];
        Canvas::new(&mut shadows).line(ImagePoint::new(x, y), ImagePoint::new(x + dx, y + dy - 8.0), 3.0, shade);
    }
    photo
        .iter_mut()
        .zip(shadows.iter())
        .for_each(|(own, &light)| *own = (u16::from(*own) * u16::from(light) / 255) as u8);
    assert_eq!(read(&photo).board.rows(), sheet.givens.rows());
}

/// A level of a site that has no lines, and shades every other cell.
fn checkered(size: usize, seed: u64, pitch: f32, origin: (f32, f32)) -> Scene {
    let texture = |fill: [f32; 3], _, (col, row): (f32, f32)| {
        if (col as usize + row as usize).is_multiple_of(2) { fill } else { fill.map(|channel| 0.88 * channel) }
    };
    let plain = Scene::plain(size, seed);
    // Its levels have several solutions, so that nothing but a theme vouches for one.
    let mut labels: Vec<usize> = Cell::all(size).map(|cell| cell.row).collect();
    (0..size - 1).for_each(|row| labels[row * size + (row + seed as usize) % size] = row + 1);
    let board = queensbot::unstable::games::queens::Board::new(size, &labels).unwrap();
    let lines = Lines::Black(0.0, 0.0);
    Scene { board, lines, texture, pitch: (pitch, pitch), origin, canvas: (900, 700), page: [255.0; 3], ..plain }
}

#[test]
fn one_screenshot_teaches_every_level_of_a_checkered_site() {
    let levels = [
        checkered(8, 1, 70.0, (170.0, 60.0)),
        checkered(7, 2, 50.0, (40.0, 300.0)),
        checkered(9, 3, 61.0, (300.0, 20.0)),
    ];
    for hints in [&["in/0.png"][..], &["in/0.png", "--region", "170,60,560,560"], &["in"]] {
        let sandbox = Sandbox::new();
        std::fs::create_dir(sandbox.path("in")).unwrap();
        (0..).zip(&levels).for_each(|(nth, level)| level.paint().save(sandbox.path(&format!("in/{nth}.png"))).unwrap());
        let before = sandbox.run(&["solve", "in"]);
        assert!(before.status == 1 && before.out.is_empty() && before.err.contains("calibrate"), "{}", before.err);
        let run = sandbox.run(&[&["calibrate", "--name", "site"], hints].concat());
        assert!(run.status == 0 && run.err.contains("it is now tried"), "{}{}", run.out, run.err);
        let after = sandbox.run(&["solve", "--json", "in"]).json();
        for (line, level) in after.iter().zip(&levels) {
            assert_eq!((&line["regions"], &line["theme"]), (&json!(level.board.rows()), &json!("site")), "{hints:?}");
        }
    }
}

#[test]
fn a_saved_theme_lends_its_clicks_to_a_board_that_did_not_need_it() {
    use queensbot::unstable::config::theme::{Cycle, Theme};
    use queensbot::unstable::reader::{ReadOptions, Reader};

    let cycle = |palette: [u32; 8]| {
        let palette = palette.map(|colour| format!("#{colour:06X}"));
        let theme =
            Theme::parse(&format!("version = 1\ncolour.palette = {palette:?}\nclicks.cycle = \"queen\"")).unwrap();
        let mut reader = Reader::new(ReadOptions { saved: Some(vec![theme]), ..ReadOptions::default() });
        reader.read(&Scene::plain(8, 1).picture()).unwrap().sure().unwrap().theme.clicks.cycle
    };
    assert_eq!(cycle(std::array::from_fn(|nth| PASTELS[nth])), Cycle::Queen);
    assert_eq!(cycle(std::array::from_fn(|nth| PASTELS[nth] / 3)), Cycle::default());
}
