//! Boards that are cut, covered or of another game are refused, for the true reason.

use image::{RgbImage, imageops};
use queensbot::unstable::game::Verdict;
use queensbot::unstable::games::{queens, sudoku};
use queensbot::unstable::pixels::{ImageRect, Picture, Rgb};
use queensbot::unstable::puzzle::Mark;
use queensbot::unstable::puzzle::{Cell, Random};
use queensbot::unstable::render::Canvas;
use queensbot::unstable::vision::{Grid, Reason, Refusal};

use crate::painter::{Lines, Scene, Sheet, between, write};
use crate::{read, reader, see, seeds};

#[track_caller]
fn refusal(image: &RgbImage) -> Refusal {
    match see(image) {
        Verdict::Unsure(doubt) => doubt.refusal,
        Verdict::Sure(reading) => panic!("read as a board of {} a side", reading.grid.size()),
        Verdict::NoBoard(_) => panic!("no board in {:?} pixels", image.dimensions()),
    }
}

#[track_caller]
fn assert_refused(image: &RgbImage, reason: Reason, words: &str) {
    let refusal = refusal(image);
    assert!(refusal.reason == reason && refusal.to_string().contains(words), "{refusal:?}");
}

/// The part of a picture that lies above and left of a place on its grid.
pub fn up_to(image: &RgbImage, grid: &Grid, row: f32, col: f32) -> RgbImage {
    let corner = grid.point(row, col);
    imageops::crop_imm(image, 0, 0, corner.x as u32, corner.y as u32).to_image()
}

/// Draws a panel with a border and some words, between two places on a grid.
pub fn panel(image: &mut RgbImage, grid: &Grid, [top, left, bottom, right]: [f32; 4], fill: Rgb) {
    let corners = [(top, left), (top, right), (bottom, right), (bottom, left)].map(|(row, col)| grid.point(row, col));
    let canvas = &mut Canvas::new(image);
    canvas.polygon(&corners, fill);
    canvas.outline(&corners, 1.0, [150; 3]);
    write(canvas, corners[0].towards(corners[2], 0.5), 11.0, "Not now", [0; 3]);
}

fn queens_of(scene: &Scene) -> Vec<Cell> {
    scene.board.solve().unwrap().first().unwrap().queens().to_vec()
}

#[test]
fn a_corner_of_a_queens_board_is_never_a_smaller_board() {
    for seed in seeds(60) {
        let random = &mut Random::new(seed);
        let lines = [Lines::Black(1.0, 3.0), Lines::Black(1.0, 1.0)][seed as usize % 2];
        let scene = Scene { lines, ..Scene::plain(7, seed) };
        let [row, col] = [(); 2].map(|()| between(random, 5.9, 6.25));
        let cut = up_to(&scene.paint(), &Grid::filling(7, scene.bbox()), row, col);
        assert!(!matches!(see(&cut), Verdict::Sure(_)), "seed {seed}");
    }
}

#[test]
fn a_cut_along_heavy_lines_is_no_frame() {
    // The last row and column are one region, so without them the rest has a heavy line all round.
    let inner = Scene::plain(6, 1).board;
    let labels = Cell::all(7).map(|cell| if cell.row.max(cell.col) == 6 { 6 } else { inner.region(cell) });
    let scene = Scene { board: queens::Board::new(7, &labels.collect::<Vec<_>>()).unwrap(), ..Scene::plain(7, 1) };
    let cut = up_to(&scene.paint(), &Grid::filling(7, scene.bbox()), 6.045, 6.045);
    assert_refused(&cut, Reason::Cut, "the bottom and the right");
}

#[test]
fn a_tight_crop_whose_edge_is_heavy_only_in_places_is_a_corner() {
    // Without the last row and column, this is a board of 7 with one solution.
    let regions = "ABBBBBBB BBCBBBBB BBBBDBBB BBBBBBEB BBBFBBBB BGBBBBBB BBBBBBBB BBBBBHBB";
    let labels: Vec<usize> = regions.bytes().filter(|&letter| letter != b' ').map(usize::from).collect();
    let scene =
        Scene { board: queens::Board::new(8, &labels).unwrap(), lines: Lines::Black(2.0, 4.0), ..Scene::plain(8, 1) };
    let corner = ImageRect { width: 7 * 44 + 1, height: 7 * 44 + 1, ..scene.bbox() };
    let cut = Picture::from_rgb(scene.paint()).unwrap().crop(corner).unwrap().to_rgb();
    assert_refused(&cut, Reason::Cut, "runs off");
}

#[test]
fn a_highlighted_box_that_hides_its_thin_lines_is_no_cover() {
    let (chosen, shade) = (Cell::new(0, 0), [205, 215, 230]);
    let sheet = Sheet { highlight: Some((chosen, shade)), rule: [90; 3], ..Sheet::of(sudoku::generate(9, 3).unwrap()) };
    let (grid, mut image) = (sheet.grid(), sheet.print());
    Canvas::new(&mut image).line(grid.point(0.1, 2.0), grid.point(1.95, 2.0), 4.0, shade);
    assert_eq!(read(&image).grid.size(), 9);
}

#[test]
fn a_cut_board_says_where_it_runs_off() {
    let scene = Scene::plain(9, 1);
    let sheet = Sheet::of(sudoku::generate(9, 1).unwrap());
    for (image, grid) in [(scene.paint(), Grid::filling(9, scene.bbox())), (sheet.print(), sheet.grid())] {
        for rows in [4.3, 6.0, 7.2, 8.1] {
            assert_refused(&up_to(&image, &grid, rows, 9.7), Reason::Cut, "off the bottom of the screen: scroll");
        }
        assert_refused(&up_to(&image, &grid, 6.15, 6.15), Reason::Cut, "the bottom and the right");
    }
}

#[test]
fn a_crop_that_holds_exactly_the_board_is_read() {
    let scene = Scene::plain(8, 2);
    let sheet = Sheet::of(sudoku::generate(6, 2).unwrap());
    for (image, grid) in [(scene.paint(), Grid::filling(8, scene.bbox())), (sheet.print(), sheet.grid())] {
        for margin in [-3, 0, 2] {
            let tight = Picture::from_rgb(image.clone()).unwrap().crop(grid.bbox().grown(margin)).unwrap();
            assert_eq!(read(&tight.to_rgb()).grid.size(), grid.size(), "{margin}");
        }
    }
}

#[test]
fn four_rows_of_a_sudoku_are_no_small_sudoku() {
    for seed in seeds(6) {
        let sheet = Sheet::of(sudoku::generate(6, seed).unwrap());
        assert_eq!(refusal(&up_to(&sheet.print(), &sheet.grid(), 4.1, 6.7)).reason, Reason::Cut, "seed {seed}");
    }
}

#[test]
fn no_queen_goes_on_a_tooltip() {
    let mut answered = 0;
    for seed in seeds(60) {
        let (random, scene) = (&mut Random::new(seed), Scene::plain(8, seed));
        let (grid, mut image) = (Grid::filling(8, scene.bbox()), scene.paint());
        let (top, left) = (between(random, 0.0, 7.1), between(random, 0.0, 5.5));
        panel(&mut image, &grid, [top, left, top + 0.85, left + 2.4], [0xDF; 3]);
        let middle = Cell::new((top + 0.42) as usize, (left + 1.2) as usize);
        match see(&image) {
            Verdict::Sure(reading) => {
                assert_eq!(reading.marks[middle.index(8)], Mark::Unclear, "seed {seed}");
                assert!(
                    queens_of(&scene).iter().all(|queen| reading.marks[queen.index(8)] == Mark::Empty),
                    "seed {seed}"
                );
                answered += 1;
            }
            Verdict::Unsure(doubt) => assert_eq!(doubt.refusal.reason, Reason::Covered, "seed {seed}: {doubt}"),
            Verdict::NoBoard(_) => panic!("seed {seed}: no board"),
        }
    }
    assert!(answered > 0, "a cover that the answer does not depend on need not stop it");
}

#[test]
fn a_dialog_that_hides_most_lines_of_some_rows_is_a_cover() {
    let scene = Scene::plain(8, 3);
    let mut image = scene.paint();
    panel(&mut image, &Grid::filling(8, scene.bbox()), [1.8, 0.9, 4.1, 5.1], [255; 3]);
    assert_refused(&image, Reason::Covered, "move or close");
}

#[test]
fn a_grey_patch_inside_a_cell_is_not_the_grey_region() {
    for seed in seeds(12) {
        let scene = Scene { lines: Lines::Black(1.0, 1.0), ..Scene::plain(7, seed) };
        let (grid, truth) = (Grid::filling(7, scene.bbox()), queens_of(&scene));
        for &queen in truth.iter().filter(|&&queen| scene.board.region(queen) != 4) {
            let (frame, mut image) = (grid.frame(queen), scene.paint());
            let corners = [(-0.4, -0.4), (0.4, -0.4), (0.4, 0.4), (-0.4, 0.4)].map(|(u, v)| frame.point(u, v));
            Canvas::new(&mut image).polygon(&corners, [0xDF; 3]);
            assert!(!matches!(see(&image), Verdict::Sure(_)), "seed {seed}, {queen}");
        }
    }
}

#[test]
fn a_patch_does_not_make_up_for_two_regions_of_one_colour() {
    for seed in 0..20 {
        let mut scene = Scene { lines: Lines::Black(1.0, 1.0), ..Scene::plain(8, seed) };
        // The palette's grey goes, so that the patch is the only grey.
        scene.palette[4] = scene.palette[0];
        let (mut image, grid) = (scene.paint(), Grid::filling(8, scene.bbox()));
        let (row, col) = ((seed % 8) as f32, (seed * 3 % 8) as f32);
        let corners = [(0.1, 0.1), (0.1, 0.92), (0.92, 0.92), (0.92, 0.1)].map(|(v, u)| grid.point(row + v, col + u));
        Canvas::new(&mut image).polygon(&corners, [0xDF; 3]);
        assert!(!matches!(see(&image), Verdict::Sure(_)), "seed {seed}");
    }
}

#[test]
fn dark_cells_along_two_edges_hide_no_frame() {
    for seed in 0..6 {
        let mut scene = Scene { pitch: (20.0, 20.0), lines: Lines::Black(1.0, 1.0), ..Scene::plain(7, seed) };
        scene.board =
            queens::Board::new(7, &Cell::all(7).map(|cell| cell.row.min(cell.col)).collect::<Vec<_>>()).unwrap();
        (scene.palette[0], scene.jpeg) = ([94.0, 79.0, 162.0], Some(70 + 5 * seed as u8));
        assert_eq!(read(&scene.paint()).board.rows(), scene.board.rows(), "seed {seed}");
    }
}

#[test]
fn a_dialog_over_a_sudoku_is_a_cover_and_corrects_nothing() {
    let sheet = Sheet::of(sudoku::generate(9, 3).unwrap());
    for place in [[1.3, 1.5, 3.4, 7.5], [3.0, 3.0, 6.0, 6.0], [6.2, 0.3, 6.9, 2.1]] {
        let mut image = sheet.print();
        panel(&mut image, &sheet.grid(), place, [255; 3]);
        assert_refused(&image, Reason::Covered, "move or close");
    }
}

#[test]
fn a_glance_does_not_take_a_covered_cell_for_an_open_one() {
    let scene = Scene::plain(8, 4);
    let grey = Cell::all(8).find(|&cell| scene.board.region(cell) == 4 && cell.col < 7).unwrap();
    let (reading, mut image) = (read(&scene.paint()), scene.paint());
    let (row, col) = (grey.row as f32, grey.col as f32);
    panel(&mut image, &reading.grid, [row + 0.3, col + 0.1, row + 0.7, col + 1.3], [0xDF; 3]);
    let marks = reader().glance(&reading, &reading.grid, &Picture::from_rgb(image).unwrap());
    assert!(marks.is_none_or(|marks| marks[grey.index(8)] == Mark::Unclear));
}

#[test]
fn a_two_star_board_is_named_with_or_without_colours() {
    let regions = "AAAABBBB CAAABBBB CCCCBDDB CECCDDDD EEEEDFDF GEEHFFFF GGGHHFFH GGHHHHHH";
    let labels: Vec<usize> = regions.bytes().filter(|&letter| letter != b' ').map(usize::from).collect();
    let scene = Scene { board: queens::Board::new(8, &labels).unwrap(), ..Scene::plain(8, 1) };
    assert_refused(&scene.paint(), Reason::Variant, "two-star");
    assert_refused(&Scene { palette: vec![[255.0; 3]; 8], ..scene }.paint(), Reason::Variant, "two-star");
}

#[test]
fn a_queens_board_with_several_solutions_is_no_two_star_board() {
    let regions = "AAAABBBB CAAABBBB CCCCBDDB CECCDDDD EEEEDFDF GEEEFFFF GGGGGFFF GGGGGGHH";
    let labels: Vec<usize> = regions.bytes().filter(|&letter| letter != b' ').map(usize::from).collect();
    let scene = Scene { board: queens::Board::new(8, &labels).unwrap(), ..Scene::plain(8, 1) };
    assert!(!scene.board.solve().unwrap().is_unique());
    assert_eq!(read(&scene.paint()).grid.size(), 8);
}

/// Draws a line beside every side of a cell beyond which `group` changes, `inset` cells inside it.
fn outline(image: &mut RgbImage, grid: &Grid, group: impl Fn(Cell) -> usize, inset: f32, width: f32) {
    let size = grid.size();
    for cell in Cell::all(size) {
        for (u, v) in [(1_isize, 0_isize), (-1, 0), (0, 1), (0, -1)] {
            let beyond = Cell::new(cell.row.wrapping_add_signed(v), cell.col.wrapping_add_signed(u));
            if beyond.row.max(beyond.col) >= size || group(beyond) != group(cell) {
                let (out, u, v) = (0.5 - inset, u as f32, v as f32);
                let [from, to] =
                    [-out, out].map(|along| grid.frame(cell).point(u * out + v * along, v * out + u * along));
                Canvas::new(image).line(from, to, width, [20; 3]);
            }
        }
    }
}

#[test]
fn a_jigsaw_is_named_even_if_plain_boxes_would_solve_it() {
    let sheet = Sheet::of(sudoku::generate(6, 5).unwrap());
    // The first differs from the boxes in two cells only.
    for pieces in ["AAAABB AABBBB CCCDDD CCCDDD EEEFFF EEEFFF", "AAAABB AACBBB CCCCBD ECDDDD EEEFDF EEFFFF"] {
        let (pieces, mut image) = (pieces.replace(' ', ""), Sheet { boxes: Vec::new(), ..sheet.clone() }.print());
        outline(&mut image, &sheet.grid(), |cell| pieces.as_bytes()[cell.index(6)].into(), 0.0, 3.0);
        assert_refused(&image, Reason::Variant, "jigsaw");
    }
}

#[test]
fn a_diagonal_sudoku_is_named_by_its_lines_or_its_shading() {
    let sheet = Sheet::of(sudoku::generate(9, 6).unwrap());
    let (grid, mut lined, mut shaded) = (sheet.grid(), sheet.print(), sheet.print());
    let [a, b, c, d] = grid.corners();
    for (from, to) in [(a, c), (b, d)] {
        Canvas::new(&mut lined).faint(0.4).line(from, to, 1.5, [0, 90, 200]);
    }
    for cell in Cell::all(9).filter(|cell| cell.row == cell.col || cell.row + cell.col == 8) {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(u, v)| grid.frame(cell).point(u, v));
        Canvas::new(&mut shaded).faint(0.1).polygon(&corners, [0; 3]);
    }
    assert_refused(&lined, Reason::Variant, "diagonal");
    assert_refused(&shaded, Reason::Variant, "diagonal");
}

#[test]
fn a_killer_sudoku_is_named_with_or_without_givens() {
    let givens = sudoku::generate(9, 7).unwrap();
    for board in [sudoku::Board::empty(givens.shape()), givens] {
        let sheet = Sheet { pitch: 56, ..Sheet::of(board) };
        let (grid, mut image) = (sheet.grid(), sheet.print());
        outline(&mut image, &grid, |cell| cell.row * 9 + (cell.col + cell.row % 2) / 2, 0.1, 1.0);
        for cell in Cell::all(9).filter(|cell| cell.col == 0 || (cell.col + cell.row) % 2 == 0) {
            write(&mut Canvas::new(&mut image), grid.frame(cell).point(-0.26, -0.28), 10.0, "12", [20; 3]);
        }
        assert_refused(&image, Reason::Variant, "killer");
    }
}
