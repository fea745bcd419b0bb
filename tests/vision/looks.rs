//! Every game in looks that the network has never met.

use queensbot::unstable::game::{AnyGame, Started, Verdict};
use queensbot::unstable::games::sudoku::{Sudoku, SudokuBoard};
use queensbot::unstable::games::{self, queens};
use queensbot::unstable::puzzle::{Cell, Mark, Random};

use crate::painter::half_played;
use crate::{pages, see, seeds};

fn board(game: AnyGame, seed: u64) -> Started {
    let sizes: Vec<usize> = game.generated_sizes().all.into_iter().filter(|size| (5..=9).contains(size)).collect();
    let board = game.generate(sizes[seed as usize / 2 % sizes.len()], seed).unwrap();
    let mut marks = if seed.is_multiple_of(2) { board.givens() } else { half_played(&board) };
    if game.name() == "Queens" && seed % 4 == 1 {
        marks.iter_mut().step_by(3).filter(|mark| **mark == Mark::Empty).for_each(|mark| *mark = queens::CROSS);
    }
    (board, marks)
}

#[test]
fn random_pages_of_every_game_are_read_and_never_misread() {
    for (nth, &game) in (0..).zip(games::ALL) {
        let boards: Vec<(u64, Started)> = seeds(20).map(|seed| (1000 * nth + seed, board(game, seed))).collect();
        let (mut missed, mut inexact) = (Vec::new(), Vec::<u64>::new());
        for ((seed, (board, marks)), page) in boards.iter().zip(pages::draw(&boards)) {
            if let Ok(folder) = std::env::var("QUEENSBOT_PAGES") {
                page.save(format!("{folder}/{seed}.png")).unwrap();
            }
            match see(&page).sure() {
                Some(reading) => {
                    let answer = reading.board.solve(&reading.marks).unwrap().into_first();
                    assert_eq!(answer, board.only_solution(), "{game:?}, seed {seed}");
                    inexact.extend((reading.marks != *marks).then_some(seed));
                }
                None => missed.push(seed),
            }
        }
        println!("{game:?}: of {}, missed {missed:?}, and marks were off in {inexact:?}", boards.len());
        assert!(10 * (missed.len() + inexact.len()) <= boards.len(), "{game:?}");
    }
}

#[test]
fn a_players_wrong_digit_is_corrected_and_never_explained_away() {
    let with_mistake = |seed: u64| {
        let (board, random) =
            ((&Sudoku as AnyGame).generate([6, 9][seed as usize % 2], seed).unwrap(), &mut Random::new(seed));
        let (mut marks, answer, size) = (board.givens(), board.only_solution().unwrap(), board.size());
        let open = random.shuffled(Mark::Empty.cells_in(&marks));
        open[..random.below(open.len())].iter().for_each(|cell| marks[cell.index(size)] = answer[cell.index(size)]);
        let wrong = open[0].index(size);
        marks[wrong] = Mark::Symbol(((usize::from(answer[wrong].number()) + random.below(size - 1)) % size + 1) as u8);
        (seed, (board, marks))
    };
    let (boards, mut missed): (Vec<(u64, Started)>, _) = (seeds(50).map(with_mistake).collect(), Vec::new());
    for ((seed, (board, marks)), page) in boards.iter().zip(pages::draw(&boards)) {
        let Verdict::Sure(reading) = see(&page) else {
            missed.push(seed);
            continue;
        };
        let cells = Cell::all(board.size()).zip(marks).zip(board.only_solution().unwrap());
        let wrong = cells
            .filter(|&((_, &mark), right)| mark != Mark::Empty && mark != right)
            .map(|((cell, mark), _)| (cell, mark.number()));
        assert_eq!(
            reading.board.downcast::<SudokuBoard>().unwrap().corrected,
            wrong.collect::<Vec<_>>(),
            "seed {seed}"
        );
        assert_eq!(&reading.marks, marks, "seed {seed}");
    }
    println!("of {}, missed {missed:?}", boards.len());
    assert!(100 * missed.len() <= boards.len());
}
