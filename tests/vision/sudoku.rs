//! Sudoku on screens and on paper.

use image::{RgbImage, imageops};
use queensbot::unstable::game::{Game, Verdict};
use queensbot::unstable::games::sudoku::SudokuBoard;
use queensbot::unstable::games::sudoku::read::controls;
use queensbot::unstable::games::sudoku::{self, Board, Sudoku};
use queensbot::unstable::pixels::{ImagePoint, Picture};
use queensbot::unstable::puzzle::Mark;
use queensbot::unstable::puzzle::{Cell, Random};
use queensbot::unstable::render::Canvas;
use queensbot::unstable::vision::ocr::DigitReader;

use crate::painter::{Scene, Sheet, between, compressed, paste, photograph, pose, puzzle, write};
use crate::sandbox::Sandbox;
use crate::{read, reader_by, see, seeds};

const READERS: [DigitReader; 3] = [DigitReader::Auto, DigitReader::Builtin, DigitReader::Tesseract];

#[track_caller]
fn digits(image: &RgbImage) -> (Board, SudokuBoard) {
    let reading = read(image);
    let board = reading.board.downcast::<SudokuBoard>().expect("not a Sudoku").clone();
    (Board::new(board.puzzle.shape(), reading.marks.iter().map(|mark| mark.number()).collect()).unwrap(), board)
}

#[track_caller]
fn assert_exact(sheet: &Sheet) {
    let (picture, shown) = (Picture::from_rgb(sheet.print()).unwrap(), sheet.shown());
    for digits in READERS {
        let reading =
            reader_by(digits).read(&picture).unwrap().sure().unwrap_or_else(|| panic!("{digits:?}: not sure"));
        let shape = reading.board.downcast::<SudokuBoard>().expect("not a Sudoku").puzzle.shape();
        let seen = Board::new(shape, reading.marks.iter().map(|mark| mark.number()).collect()).unwrap();
        assert_eq!(seen, shown, "{digits:?}");
    }
}

/// What Sudoku's reader alone makes of a picture.
fn as_sudoku(image: RgbImage) -> Verdict {
    let mut reader = reader_by(DigitReader::Builtin);
    reader.games.retain(|game| game.name() == Sudoku.name());
    reader.read(&Picture::from_rgb(image).unwrap()).unwrap()
}

/// The same board with each digit on a grey disc.
fn on_discs(sheet: &Sheet) -> RgbImage {
    let mut image = Sheet { write: |_| String::new(), ..sheet.clone() }.print();
    let (mut canvas, pitch) = (Canvas::new(&mut image), sheet.pitch as f32);
    for cell in Cell::all(sheet.givens.size()).filter(|&cell| sheet.givens.digit(cell) != 0) {
        canvas.disc(sheet.grid().centre(cell), 0.4 * pitch, [200; 3]);
        write(&mut canvas, sheet.grid().centre(cell), 0.42 * pitch, &sheet.givens.digit(cell).to_string(), sheet.ink);
    }
    image
}

/// The first `count` empty cells, each with its right digit.
fn answers(givens: &Board, count: usize) -> Vec<(Cell, u8)> {
    let solution = givens.solve().unwrap().into_first().unwrap();
    Cell::all(givens.size())
        .filter(|&cell| givens.digit(cell) == 0)
        .take(count)
        .map(|cell| (cell, solution.digit(cell)))
        .collect()
}

#[test]
fn every_size_is_read_with_its_boxes_either_way() {
    for (rows, cols) in [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (3, 4), (4, 3), (4, 4)] {
        assert_exact(&Sheet::of(puzzle(rows, cols, 1)));
    }
}

#[test]
fn digits_past_nine_may_be_small_letters_or_numbers() {
    assert_exact(&Sheet {
        write: |digit| sudoku::symbol(digit).to_ascii_lowercase().into(),
        ..Sheet::of(puzzle(4, 4, 2))
    });
    assert_exact(&Sheet { write: |digit| digit.to_string(), ..Sheet::of(puzzle(4, 4, 3)) });
}

#[test]
fn themes_highlights_and_pencil_marks_change_nothing() {
    for seed in seeds(8) {
        let givens = sudoku::generate(if seed % 2 == 0 { 9 } else { 6 }, seed).unwrap();
        let light = Sheet {
            entered: answers(&givens, seed as usize % 9),
            pitch: 36 + 7 * (seed as i32 % 8),
            rule: [238; 3],
            highlight: Some((Cell::new(2, 3), [215, 230, 250])),
            pencilled: seed % 3 == 0,
            ..Sheet::of(givens)
        };
        assert_exact(&light);
        let highlight = Some((Cell::new(4, 1), [40, 60, 90]));
        assert_exact(&Sheet { paper: [25; 3], ink: [220; 3], pen: [240, 170, 60], rule: [60; 3], highlight, ..light });
    }
}

#[test]
fn lines_inside_cells_change_nothing() {
    assert_exact(&Sheet { thirds: true, pitch: 66, ..Sheet::of(puzzle(3, 3, 4)) });
}

#[test]
fn a_players_mistake_is_corrected_if_it_looks_like_theirs() {
    let givens = sudoku::generate(9, 5).unwrap();
    let mut entered = answers(&givens, 12);
    entered[4].1 = entered[4].1 % 9 + 1;
    let (mistake, sheet) = (entered[4], Sheet { entered, ..Sheet::of(givens.clone()) });
    let (seen, reading) = digits(&sheet.print());
    assert_eq!((seen, reading.corrected), (sheet.shown(), vec![mistake]));
    assert_eq!(reading.puzzle.solve(), givens.solve());

    let Verdict::Unsure(doubt) = see(&Sheet { pen: sheet.ink, ..sheet }.print()) else { panic!("not unsure") };
    assert!(doubt.refusal.cells.contains(&mistake.0), "{doubt}");
}

#[test]
fn too_few_digits_are_unsure() {
    let givens = puzzle(3, 3, 6);
    let fewer = Cell::all(9).filter(|cell| cell.row < 3).fold(givens, |board, cell| board.with(cell, 0));
    assert!(matches!(see(&Sheet::of(fewer).print()), Verdict::Unsure(_)));
}

#[test]
fn digits_on_discs_are_a_doubtful_sudoku_only_with_boxes() {
    for size in [6, 9] {
        let givens = sudoku::generate(size, 2).unwrap();
        let fewer = Cell::all(size).filter(|cell| cell.row < 2).fold(givens, |board, cell| board.with(cell, 0));
        let (boxed, plain) = (Sheet::of(fewer.clone()), Sheet { boxes: Vec::new(), ..Sheet::of(fewer) });
        assert!(matches!(as_sudoku(on_discs(&plain)), Verdict::NoBoard(_)), "{size}");
        assert!(matches!(as_sudoku(on_discs(&boxed)), Verdict::Unsure(_)), "{size}");
        assert!(matches!(as_sudoku(plain.print()), Verdict::Unsure(_)), "{size}");
    }
}

#[test]
fn a_grid_without_boxes_is_a_sudoku_only_if_it_holds_digits() {
    let sheet = Sheet { boxes: Vec::new(), ..Sheet::of(sudoku::generate(9, 2).unwrap()) };
    assert_exact(&sheet);
    let letters = Sheet { write: |digit| "HKMNRUVWXY"[usize::from(digit) - 1..][..1].into(), ..sheet };
    assert!(matches!(as_sudoku(letters.print()), Verdict::NoBoard(_)));
}

#[test]
fn photos_are_read_at_any_turn_and_never_misread() {
    read_photos(DigitReader::Auto);
}

#[test]
fn photos_are_read_by_the_built_in_reader_alone() {
    read_photos(DigitReader::Builtin);
}

fn read_photos(digits: DigitReader) {
    let mut missed = Vec::new();
    for seed in seeds(16) {
        let random = &mut Random::new(seed);
        let sheet = Sheet { rule: [90; 3], ..Sheet::of(sudoku::generate(9, seed).unwrap()) };
        let mut page = sheet.print();
        write(
            &mut Canvas::new(&mut page),
            ImagePoint::new(256.0, 24.0),
            17.0,
            "Puzzle 4417: fill each row, column and box",
            [30; 3],
        );
        let angle = seed as f32 * std::f32::consts::FRAC_PI_2 + between(random, -0.25, 0.25);
        let pose = pose((330.0, 300.0), between(random, 400.0, 500.0), angle, between(random, 0.0, 0.15));
        let photo = photograph(&page, pose, between(random, -8.0, 8.0), (660, 600), seed);
        let photo = compressed(&imageops::blur(&photo, between(random, 0.6, 1.5)), 75);
        match reader_by(digits).read(&Picture::from_rgb(photo).unwrap()).unwrap() {
            Verdict::Sure(reading) => assert!(
                reading.board.downcast::<SudokuBoard>().is_some_and(|read| read.puzzle.solve() == sheet.givens.solve()),
                "seed {seed}"
            ),
            _ => missed.push(seed),
        }
    }
    println!("of {}, missed {missed:?}", seeds(16).end);
    assert!(100 * missed.len() <= 8 * seeds(16).count());
}

#[test]
fn a_glance_sees_digits_and_pencil_marks_and_notices_a_board_that_has_gone() {
    READERS.into_iter().for_each(glance_by);
}

fn glance_by(digits: DigitReader) {
    let (sheet, mut reader) = (Sheet::of(sudoku::generate(6, 7).unwrap()), reader_by(digits));
    let reading = read(&sheet.print());
    let mut glance = |image: RgbImage| reader.glance(&reading, &reading.grid, &Picture::from_rgb(image).unwrap());
    let mut entered = answers(&sheet.givens, 4);
    entered[0].1 = entered[0].1 % 6 + 1;
    let after =
        Sheet { entered, pencilled: true, highlight: Some((Cell::new(1, 1), [215, 230, 250])), ..sheet.clone() };
    let marks =
        after.shown().digits().iter().map(|&digit| if digit == 0 { Mark::Note } else { Mark::Symbol(digit) }).collect();
    assert_eq!(glance(after.print()), Some(marks));
    let mut scrolled = sheet.print();
    paste(&mut scrolled, &sheet.print(), 0, 2 * 48);
    assert_eq!(glance(scrolled), None);
    let mut covered = sheet.print();
    paste(&mut covered, &RgbImage::from_pixel(100, 100, [255; 3].into()), 0, 0);
    assert_eq!(glance(covered), None);
    assert_eq!(glance(Sheet { paper: [170; 3], ..sheet }.print()), None);
}

#[test]
fn the_number_pad_and_the_notes_switch_are_found() {
    let mut page = RgbImage::from_pixel(380, 540, [255; 3].into());
    paste(&mut page, &Sheet::of(sudoku::generate(6, 8).unwrap()).print(), 0, 0);
    let key = |index: usize| ImagePoint::new(80.0 + 80.0 * (index % 3) as f32, 420.0 + 50.0 * (index / 3) as f32);
    let (notes, mut canvas) = (ImagePoint::new(270.0, 365.0), Canvas::new(&mut page));
    (0..6).for_each(|index| write(&mut canvas, key(index), 22.0, &(index + 1).to_string(), [0; 3]));
    write(&mut canvas, ImagePoint::new(80.0, 18.0), 22.0, "1:23", [0; 3]);
    write(&mut canvas, notes, 12.0, "Notes", [60; 3]);
    let frame = [(-24.0, -8.0), (24.0, -8.0), (24.0, 8.0), (-24.0, 8.0)];
    canvas.outline(&frame.map(|(x, y)| ImagePoint::new(notes.x + x, notes.y + y)), 1.0, [110; 3]);
    let (reading, picture) = (read(&page), Picture::from_rgb(page).unwrap());
    for digits in READERS {
        let ocr = &mut reader_by(digits).ocr;
        let pad = controls::number_pad(&reading.grid, &picture, ocr).unwrap();
        assert!(
            pad.len() == 6 && pad.iter().enumerate().all(|(index, at)| at.centre().distance(key(index)) < 5.0),
            "{digits:?}: {pad:?}"
        );
        let button = controls::notes_button(&reading.grid, &picture, ocr);
        assert_eq!(
            button.map(|at| at.centre().distance(notes) < 8.0),
            (digits != DigitReader::Builtin).then_some(true)
        );
    }
}

#[test]
fn a_missing_tesseract_is_an_error_only_for_a_sudoku_that_it_must_read() {
    let sandbox = Sandbox::new();
    Scene::plain(7, 1).paint().save(sandbox.path("queens.png")).unwrap();
    Sheet::of(puzzle(2, 3, 1)).print().save(sandbox.path("sudoku.png")).unwrap();
    for (digits, status, sudoku) in [("auto", 0, "solved"), ("builtin", 0, "solved"), ("tesseract", 2, "error")] {
        let mut command = sandbox.command(&["solve", "--json", "--digits", digits, "queens.png", "sudoku.png"]);
        let run = crate::sandbox::Run::from(command.env("QUEENSBOT_TESSERACT", sandbox.path("none")).output().unwrap());
        assert_eq!((run.status, run.column("status")), (status, vec!["solved".into(), sudoku.into()]));
        assert_eq!(run.out.contains("install it with `"), status == 2, "{}", run.out);
    }
}

#[test]
fn a_dark_screen_on_a_light_table_is_read() {
    let sheet = Sheet { paper: [25; 3], ink: [220; 3], rule: [130; 3], ..Sheet::of(sudoku::generate(6, 1).unwrap()) };
    let mut table = RgbImage::from_pixel(700, 700, [240; 3].into());
    imageops::replace(&mut table, &sheet.print(), 160, 160);
    let photo = photograph(&table, pose((350.0, 350.0), 780.0, 0.1, 0.0), 0.0, (700, 700), 1);
    assert_eq!(digits(&photo).0, sheet.givens);
}
