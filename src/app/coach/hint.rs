//! The next step from the player's own position, or first the player's mistake.

use super::{FINISHED, region_names, why_stuck};
use crate::app::solve::Solved;
use crate::puzzle::deduce::{Entry, Position, Rule, Step};
use crate::puzzle::{Cell, Puzzle, queens, sudoku};
use crate::vision::Mark;

#[derive(Clone, Debug)]
pub struct Hint {
    pub step: Step,
    /// What to show: the step's sentence, and for a Sudoku step that fills nothing, where it leads.
    pub text: String,
    /// The cell to point at.
    pub cell: Option<Cell>,
}

pub fn hint(solved: &Solved) -> Hint {
    let mistake = match &solved.start.puzzle {
        Puzzle::Queens(board) => queens_mistake(solved, board),
        Puzzle::Sudoku(_) => wrong_digit(solved),
    };
    let position = position(solved);
    let step = mistake.or_else(|| position.next_step()).unwrap_or_else(|| match position.is_finished() {
        true => Step::new(Rule::Finished, FINISHED.into()),
        false => Step::new(Rule::Stuck, why_stuck(solved).into()),
    });
    let mut text = step.text.clone();
    // Pencil marks are not read, so the same step would come again and again until a digit is written.
    if step.rule != Rule::Mistake
        && step.cross.iter().any(|entry| entry.digit.is_some())
        && let Some(next) = position.explain().steps.iter().find_map(|step| step.place.first())
    {
        text += &format!(" The next digit to be found is at {}; `queensbot explain` shows the way.", next.cell);
    }
    Hint { cell: step.focus(), text, step }
}

fn position(solved: &Solved) -> Position {
    let mut position = Position::of(&solved.start.puzzle, region_names(solved));
    for cell in solved.start.cells() {
        match solved.start.mark(cell) {
            Mark::Queen => position.place(Entry::queen(cell)),
            Mark::Cross => position.cross(Entry::queen(cell)),
            Mark::Digit(digit) => position.place(Entry::digit(cell, digit)),
            Mark::Empty | Mark::Pencil | Mark::Unclear => {}
        }
    }
    position
}

fn queens_mistake(solved: &Solved, board: &queens::Board) -> Option<Step> {
    let (placed, crosses) = (solved.start.cells_with(Mark::Queen), solved.start.cells_with(Mark::Cross));
    // Of several solutions, the player may be on the way to another than the one in hand.
    match board.can_be_finished(&placed, &crosses) {
        Ok(true) => return None,
        Err(_) if !solved.unique && !placed.iter().any(|&a| placed.iter().any(|&b| board.attacks(a, b))) => {
            let text = "The search limit was reached before your marks could be checked; take some off, or see a \
                 solution with `queensbot solve`.";
            return Some(Step::new(Rule::Stuck, text.into()));
        }
        Ok(false) | Err(_) => {}
    }
    let needs_queen = |cell: &&Cell| solved.answer.mark(**cell) == Mark::Queen;
    if let Some(&cell) = placed.iter().find(|cell| !needs_queen(cell)) {
        let reason = match placed.iter().find(|&&other| board.attacks(cell, other)) {
            Some(other) => format!("it clashes with the queen at {other}"),
            None => "the board cannot be finished with it".into(),
        };
        let text = format!("The queen at {cell} is wrong: {reason}, so take it off.");
        return Some(Step { cross: vec![Entry::queen(cell)], ..mistake(cell, text) });
    }
    let &cell = crosses.iter().find(needs_queen)?;
    Some(mistake(cell, format!("The cross at {cell} is wrong: that cell cannot be ruled out, so take it off.")))
}

fn wrong_digit(solved: &Solved) -> Option<Step> {
    solved.start.cells().find_map(|cell| match solved.start.mark(cell) {
        seen @ Mark::Digit(digit) if seen != solved.answer.mark(cell) => {
            let symbol = sudoku::symbol(digit);
            let text =
                format!("The {symbol} at {cell} is wrong: the board cannot be finished with it, so take it out.");
            Some(Step { cross: vec![Entry::digit(cell, digit)], ..mistake(cell, text) })
        }
        _ => None,
    })
}

fn mistake(cell: Cell, text: String) -> Step {
    Step { evidence: vec![cell], ..Step::new(Rule::Mistake, text) }
}
