//! `watch`, on videos of a moving, tilting sheet.

use image::RgbImage;
use queensbot::unstable::app::watch::{Change, Tracker};
use queensbot::unstable::game::Reading;
use queensbot::unstable::games::queens::QUEEN;
use queensbot::unstable::games::sudoku::SudokuBoard;
use queensbot::unstable::games::{queens, sudoku};
use queensbot::unstable::input::video::{Frames, VideoSource};
use queensbot::unstable::pixels::{ImagePoint, Picture};
use queensbot::unstable::puzzle::Cell;
use queensbot::unstable::reader::ReadOptions;
use queensbot::unstable::render::Canvas;

use crate::film::{encode, pose_at};
use crate::painter::{Lines, Scene, Sheet, photograph, projection};
use crate::sandbox::{Run, Sandbox};

const FRAME: (u32, u32) = (720, 540);

fn sheet(seed: u64) -> Sheet {
    Sheet { rule: [90; 3], ..Sheet::of(sudoku::generate(9, seed).unwrap()) }
}

fn frame(page: &RgbImage, number: usize) -> RgbImage {
    photograph(page, pose_at(number, FRAME), 0.0, FRAME, number as u64)
}

/// Runs `watch` on two seconds of a page, and reads the last frame that it wrote.
fn watched(page: &RgbImage) -> (Run, Reading) {
    let sandbox = Sandbox::new();
    encode(&sandbox.path("in.mp4"), FRAME, (0..60).map(|number| frame(page, number)));
    let run = sandbox.run(&["watch", "in.mp4", "-o", "out.mp4"]);
    assert_eq!((run.status, sandbox.list(".")), (0, vec!["in.mp4".into(), "out.mp4".into()]), "{}", run.err);
    let mut frames = Frames::open(&VideoSource::File(sandbox.path("out.mp4"))).unwrap();
    let (count, last) = std::iter::from_fn(|| frames.next(Vec::new()).unwrap()).enumerate().last().unwrap();
    assert_eq!(count + 1, 60);
    (run, crate::read(&last.to_rgb()))
}

#[test]
fn a_sudoku_is_solved_once_and_drawn_into_the_video() {
    let (run, reading) = watched(&sheet(1).print());
    assert_eq!(run.out.matches("Sudoku 9×9").count(), 1);
    assert!(reading.marks == SudokuBoard::of(sheet(1).givens).only_solution().unwrap());
}

#[test]
fn queens_are_drawn_into_the_video() {
    let scene = Scene { lines: Lines::Black(1.5, 4.0), canvas: (440, 440), origin: (44.0, 44.0), ..Scene::plain(8, 2) };
    let (_, reading) = watched(&scene.paint());
    let queens: Vec<Cell> = Cell::all(8).filter(|cell| reading.marks[cell.index(8)] == QUEEN).collect();
    assert_eq!(queens, scene.board.solve().unwrap().first().unwrap().queens());
}

#[test]
fn the_grid_is_followed_and_let_go_when_the_puzzle_leaves_or_changes() {
    let pages = [sheet(1).print(), RgbImage::from_pixel(512, 512, [255; 3].into()), sheet(1).print(), sheet(2).print()];
    let (mut tracker, mut changes) = (Tracker::new(ReadOptions::default(), 30.0), Vec::new());
    for number in 0..100 {
        let act = number / 25;
        changes.extend(tracker.see(&Picture::from_rgb(frame(&pages[act], number)).unwrap()).unwrap());
        let Some(grid) = tracker.grid() else {
            assert!(act == 1 || number % 25 < 16, "lost in frame {number}");
            continue;
        };
        assert_eq!(tracker.solved().unwrap().board.rows(), sheet(1 + act as u64 / 3).givens.rows(), "frame {number}");
        assert_ne!(act, 1);
        for (found, corner) in grid.corners().into_iter().zip(sheet(1).grid().corners()) {
            let (x, y) = projection(&pages[act], pose_at(number, FRAME)) * (corner.x, corner.y);
            assert!(found.distance(ImagePoint::new(x, y)) < 4.0, "frame {number}: {found:?} is not at {x}, {y}");
        }
    }
    assert_eq!(changes, [Change::Solved, Change::Lost, Change::Found, Change::Lost, Change::Solved]);
}

#[test]
fn a_board_that_differs_in_one_cell_is_another_puzzle() {
    let first = Scene::plain(8, 4);
    let labels: Vec<usize> = Cell::all(8).map(|cell| first.board.region(cell)).collect();
    let recoloured = |index: usize| {
        queens::Board::new(8, &[&labels[..index], &[labels[index - 1]], &labels[index + 1..]].concat()).ok()
    };
    let differs = |board: &queens::Board| {
        board.solve().unwrap().first().is_some_and(|new| Some(new) != first.board.solve().unwrap().first())
    };
    let second = Scene { board: (1..64).filter_map(recoloured).find(differs).unwrap(), ..first.clone() };
    let (pictures, mut tracker) = ([first.picture(), second.picture()], Tracker::new(ReadOptions::default(), 30.0));
    let changes: Vec<Change> = (0..40).filter_map(|number| tracker.see(&pictures[number / 20]).unwrap()).collect();
    assert_eq!(changes, [Change::Solved, Change::Lost, Change::Solved]);
    assert_eq!(tracker.solved().unwrap().board.rows(), second.board.rows());
}

#[test]
fn frames_that_each_miss_a_digit_are_read_together() {
    let (sheet, mut tracker) = (sheet(3), Tracker::new(ReadOptions::default(), 1.0));
    let needed = |&cell: &Cell| !sheet.givens.with(cell, 0).solve().unwrap().is_unique();
    let changes = Cell::all(9).filter(needed).take(3).map(|cell| {
        let mut page = sheet.print();
        Canvas::new(&mut page).disc(sheet.grid().centre(cell), 18.0, [255; 3]);
        tracker.see(&Picture::from_rgb(frame(&page, 0)).unwrap()).unwrap()
    });
    assert_eq!(changes.collect::<Vec<_>>(), [None, None, Some(Change::Solved)]);
    assert_eq!(tracker.solved().unwrap().board.rows(), sheet.givens.rows());
}

#[test]
fn what_cannot_be_watched_is_explained_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    encode(&sandbox.path("empty.mp4"), (64, 48), (0..3).map(|_| RgbImage::new(64, 48)));
    sandbox.write("text.mp4", "not a video");
    let cases = [
        ("text.mp4", "a.mp4", "holds no video"),
        ("none.mp4", "a.mp4", "check the path"),
        ("empty.mp4", "empty.mp4", "never overwritten"),
        ("empty.mp4", "a.xyz", "could not write"),
    ];
    for (input, output, cause) in cases {
        let run = sandbox.run(&["watch", input, "-o", output]);
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
    }
    let without = Run::from(
        sandbox.command(&["watch", "empty.mp4", "-o", "a.mp4"]).env("PATH", sandbox.path("none")).output().unwrap(),
    );
    assert!(without.status == 2 && without.err.contains("install it with"), "{}", without.err);
    assert_eq!(sandbox.list("."), ["empty.mp4", "text.mp4"]);
    assert_eq!(sandbox.run(&["watch", "empty.mp4", "-o", "a.mp4"]).status, 1);
}
