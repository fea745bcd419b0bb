//! The library's public surface, as a program that depends on it uses it.

use queensbot::{ErrorKind, Game, Seen, Solution, Solver};

use crate::sandbox::{QUEENS, SUDOKU, Sandbox, figure, screenshot};

#[test]
fn text_gives_an_answer_or_an_error_of_the_right_kind() {
    let mut solver = Solver::new();
    let queens = solver.solve_text(QUEENS).unwrap();
    assert_eq!(queens.solution, Solution::Queens(vec![[0, 2], [1, 0], [2, 3], [3, 1]]));
    assert_eq!((queens.rows.join("\n").as_str(), queens.unique, queens.bbox), (QUEENS.trim(), true, None));
    let Solution::Sudoku(digits) = solver.solve_text(SUDOKU).unwrap().solution else { panic!("not a Sudoku") };
    assert_eq!(digits, [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]);
    let kinds = ["", "11..............", "AABB\nAAB"].map(|text| solver.solve_text(text).unwrap_err().kind());
    assert_eq!(kinds, [ErrorKind::Failed, ErrorKind::Unsolvable, ErrorKind::Failed]);
}

#[test]
fn a_file_and_its_pixels_give_the_same_answer() {
    let (sandbox, image, mut solver) = (Sandbox::new(), screenshot(&figure()), Solver::new());
    image.save(sandbox.path("a.png")).unwrap();
    let answer = solver.solve_file(sandbox.path("a.png")).unwrap();
    assert!(answer.rows == figure().board.rows() && answer.bbox.is_some());
    let with_alpha = image.pixels().flat_map(|&image::Rgb([r, g, b])| [r, g, b, 255]).collect();
    for pixels in [image.to_vec(), with_alpha] {
        assert_eq!(solver.solve_pixels(560, 440, pixels).as_ref(), Ok(&answer));
    }
    assert_eq!(solver.solve_pixels(560, 441, image.to_vec()).unwrap_err().kind(), ErrorKind::Failed);
    assert_eq!(solver.solve_pixels(99, 99, vec![0; 99 * 99 * 3]).unwrap_err().kind(), ErrorKind::NoBoard);
    assert_eq!(solver.solve_file(sandbox.path("none.png")).unwrap_err().kind(), ErrorKind::Failed);
}

#[test]
fn an_unsure_reading_names_its_cells() {
    let mut image = screenshot(&figure());
    // The cell in the third row and the third column.
    let stain = image::RgbImage::from_pixel(46, 46, [0x10, 0x60, 0x50].into());
    image::imageops::replace(&mut image, &stain, 243, 143);
    let error = Solver::new().solve_pixels(560, 440, image.into_raw()).unwrap_err();
    assert!(error.kind() == ErrorKind::Unsure && error.doubtful_cells().len() == 1, "{error:?}");
}

#[test]
fn every_game_is_generated_as_by_the_command_and_explained_and_drawn() {
    let (sandbox, mut solver) = (Sandbox::new(), Solver::builder().saved_themes(false).build().unwrap());
    for game in [Game::Queens, Game::Sudoku, Game::Tango, Game::Zip, Game::Patches, Game::Wend] {
        let (puzzle, word) = (queensbot::generate(game, 6, None, 3).unwrap(), format!("{game:?}").to_lowercase());
        let printed = sandbox.run(&["generate", &word, "--size", "6", "--seed", "3"]).out;
        assert_eq!((puzzle.game(), solver.solve_text(&printed).as_ref()), (game, Ok(&puzzle)));
        // A Zip hint starts from the path's head, and an explanation anywhere.
        assert!(game == Game::Zip || puzzle.hint().rule == puzzle.steps()[0].rule);
        assert!(puzzle.image().width() > 300);
    }
    assert_eq!(queensbot::generate(Game::Tango, 5, None, 1).unwrap_err().kind(), ErrorKind::Failed);
}

#[test]
fn an_image_gives_its_marks_and_the_players_mistake_and_is_drawn_on() {
    let (mut started, mut solver) = (figure(), Solver::builder().game(Game::Queens).theme("default").build().unwrap());
    let Solution::Queens(queens) = solver.solve_text(&started.board.rows().join("\n")).unwrap().solution else {
        panic!()
    };
    let wrong = (queens[0][1] + 3) % 7;
    started.marks[wrong] = queensbot::unstable::games::queens::QUEEN;
    let image = image::DynamicImage::from(screenshot(&started)).to_rgba16().into();
    let answer = solver.solve_image(&image).unwrap();
    assert_eq!(
        (answer.marks()[0][wrong], answer.marks()[1][0], answer.hint().rule),
        (Seen::Queen, Seen::Empty, "mistake")
    );
    assert_eq!(solver.solve_image(&answer.draw_on(&image).into()).unwrap().hint().rule, "finished");
    assert_eq!(Solver::builder().theme("no such").build().unwrap_err().kind(), ErrorKind::Failed);
}
