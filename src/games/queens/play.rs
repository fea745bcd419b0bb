//! Queens moves: step each cell through the page's click cycle.

use crate::config::theme::{self, DEFAULT_NAME, Theme};
use crate::game::cycle::Cycle;
use crate::game::player::{Effect, HasControl, Player};
use crate::game::{Gesture, Halt, Move};
use crate::games::queens::{self, CROSS, QUEEN};
use crate::puzzle::{Cell, Mark};

/// Black lines on pastel fills have a contrast above 0.8, and behind a backdrop less than this.
const DIMMED: f32 = 0.55;

pub struct QueensPlayer {
    queens: Vec<Cell>,
    cycle: Cycle,
    /// A theme of the user's read the board, and so vouches for a dim look.
    is_themed: bool,
}

impl QueensPlayer {
    /// Of several solutions, one that keeps the most of the queens in `marks`.
    pub fn new(board: &queens::Board, marks: &[Mark], theme: &Theme) -> Option<Self> {
        let placed: Vec<_> = Cell::all(board.size()).filter(|c| marks[c.index(board.size())] == QUEEN).collect();
        let solution = board.solve_keeping(&placed).ok()?.into_first()?;
        let order: &[Mark] = match theme.clicks.cycle {
            theme::Cycle::CrossQueen => &[CROSS, QUEEN],
            theme::Cycle::QueenCross => &[QUEEN, CROSS],
            theme::Cycle::Queen => &[QUEEN],
        };
        let cycle = Cycle::new(theme.clicks.button, order, &[QUEEN]);
        Some(Self { queens: solution.queens().to_vec(), cycle, is_themed: theme.name != DEFAULT_NAME })
    }

    fn step(&self, cell: Cell, mark: Mark, hurry: bool) -> Move {
        let (button, times, expect) = self.cycle.towards(mark, |mark| self.accepts(cell, mark), hurry);
        let name = match expect {
            QUEEN => "queen",
            CROSS => "cross",
            _ => "empty",
        };
        Move::on(cell, expect, name, vec![Gesture::Click(cell, button, times)])
    }
}

impl Player for QueensPlayer {
    fn accepts(&self, cell: Cell, mark: Mark) -> bool {
        (self.queens[cell.row] == cell) == (mark == QUEEN)
    }

    fn is_dimmed(&self, contrast: f32) -> bool {
        !self.is_themed && contrast < DIMMED
    }

    fn plan(&self, marks: &[Mark], hurry: bool) -> Vec<Move> {
        let cells = Cell::all(self.queens.len()).zip(marks.iter().copied());
        let mut open: Vec<_> = cells.filter(|&(cell, mark)| !self.accepts(cell, mark)).collect();
        // Wrong queens go first: they take their automatic crosses with them, and no conflict is ever shown.
        open.sort_by_key(|&(_, mark)| mark != QUEEN);
        open.into_iter().map(|(cell, mark)| self.step(cell, mark, hurry)).collect()
    }

    fn landed(&mut self, effect: &Effect) {
        self.cycle.learn(effect);
    }

    fn lost(&mut self, effect: &Effect, _: HasControl) -> Result<(), Halt> {
        self.cycle.learn(effect);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::theme::Clicks;

    /// The plan for a 4×4 board with a cross on its first queen's cell, a right queen in row 2 and a wrong one in row 4.
    fn plan(clicks: Clicks, hurry: bool) -> Vec<String> {
        let board = queens::Board::new(4, &[0, 0, 1, 1, 0, 0, 1, 2, 3, 0, 2, 2, 3, 3, 2, 2]).unwrap();
        let mut marks = [Mark::Empty; 16];
        (marks[2], marks[4], marks[15]) = (CROSS, QUEEN, QUEEN);
        QueensPlayer::new(&board, &marks, &Theme { clicks, ..Theme::default() })
            .unwrap()
            .plan(&marks, hurry)
            .iter()
            .map(Move::to_string)
            .collect()
    }

    #[test]
    fn moves_start_from_the_marks_and_wrong_queens_go_first() {
        let moves = [
            "row 4, column 4: empty (click)",
            "row 1, column 3: queen (click)",
            "row 3, column 4: queen (click x2)",
            "row 4, column 2: queen (click x2)",
        ];
        assert_eq!(plan(Clicks::default(), true), moves);
        assert_eq!(plan(Clicks::default(), false)[2], "row 3, column 4: cross (click)");
    }

    #[test]
    fn the_theme_gives_the_cycle_and_the_button() {
        let moves = plan(
            Clicks { cycle: theme::Cycle::QueenCross, button: crate::button::Button::Right, ..Clicks::default() },
            true,
        );
        let first = [
            "row 4, column 4: cross (right-click)",
            "row 1, column 3: queen (right-click x2)",
            "row 3, column 4: queen (right-click)",
        ];
        assert_eq!(moves[..3], first);
    }
}
