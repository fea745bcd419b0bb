//! Sees a click select its cell, so that no key is sent on trust.
//!
//! The first selection is the board's answer, and must be told from a hover tint, however late or lasting. So the
//! pointer also visits a twin, a cell that looks the same, without clicking. Only a selection sets the two apart for long.

use std::time::Duration;

use super::highlight::{Highlight, Surround};
use super::{Delivery, Guard};
use crate::game::{Gesture, Stop};
use crate::play::player::{Player, is_right};
use crate::play::tracker::Tracker;
use crate::play::{Clock, Result};
use crate::puzzle::Cell;
use crate::puzzle::Mark;

/// The pointer stays this much longer on the twin than on the clicked cell: a few frames, so that the page sees it.
const VISIT: Duration = Duration::from_millis(50);
/// The first selection must stay the same for this long. A fade changes sooner, and a late tint moves on to the twin.
const HOLD: Duration = Duration::from_millis(300);
/// A cell with a strange fill is passed over this often, which outlasts a fading tint, before play stops.
const MOST_PASSES: usize = 6;

#[derive(Default)]
pub struct Selections {
    /// The cells that were clicked before the board answered.
    tried: Vec<Cell>,
    /// How a selected cell looks.
    known: Vec<Highlight>,
    /// Another look that a clicked cell took. It becomes known if the cell then becomes right.
    possible: Option<(Cell, Highlight)>,
    /// Each fill that has been seen, and the cell that had it, unless several have.
    fills: Vec<(Surround, Option<Cell>)>,
    /// The cells that were passed over for having a fill of their own, once for each time.
    passed_over: Vec<Cell>,
}

fn surround(board: &Tracker, cell: Cell) -> Surround {
    Surround::of(board.picture(), board.grid(), cell)
}

fn surrounds(board: &Tracker) -> Vec<Surround> {
    board.cells().map(|(cell, _)| surround(board, cell)).collect()
}

/// The lesser of the distances in rows and in columns. Pages highlight whole lines, and nearby cells.
fn separation(a: Cell, b: Cell) -> usize {
    a.row.abs_diff(b.row).min(a.col.abs_diff(b.col))
}

fn clear_cells<'a>(board: &'a Tracker) -> impl Iterator<Item = Cell> + 'a {
    board.cells().filter(|&(_, mark)| mark != Mark::Unclear).map(|(cell, _)| cell)
}

/// The cell in another row and column that looks most like `cell`. One that is selected or hovered already has none.
fn twin(board: &Tracker, looks: &[Surround], cell: Cell) -> Option<Cell> {
    let look = |cell: Cell| &looks[board.index(cell)];
    let alike = clear_cells(board).filter(|&other| separation(cell, other) > 0 && look(other).has_fill_of(look(cell)));
    alike.min_by_key(|&other| {
        let unlike = (board.mark(other) != board.mark(cell), look(other).rings_unlike(look(cell)));
        (unlike, std::cmp::Reverse(separation(cell, other)))
    })
}

/// Where the pointer can rest without tinting any of `cells`, or one that is still to be played. It stays on the
/// board, since the keyboard may follow it.
fn resting_cell(board: &Tracker, player: &dyn Player, cells: [Cell; 2]) -> Cell {
    let apart = |other: Cell| separation(cells[0], other).min(separation(cells[1], other));
    let best = clear_cells(board).max_by_key(|&other| (apart(other) > 0, player.accepts(other, board.mark(other))));
    best.unwrap_or(cells[1])
}

impl Selections {
    /// The cell to try for the board's answer, and its twin. The second try is elsewhere, in case the first cell was
    /// selected already.
    fn choose(&self, board: &Tracker, looks: &[Surround], wanted: Cell) -> Option<(Cell, Cell)> {
        let mut cells: Vec<Cell> = clear_cells(board).collect();
        cells.sort_by_key(|&cell| {
            let tried = self.tried.contains(&cell);
            (tried && self.tried.len() == 1, board.mark(cell) != board.mark(wanted), tried, cell != wanted)
        });
        cells.into_iter().find_map(|cell| Some((cell, twin(board, looks, cell)?)))
    }

    /// Whether a cell has a fill that no other has had, as under a pop-up that was read as a cell.
    fn is_foreign(&mut self, board: &Tracker, wanted: Cell) -> bool {
        for ((cell, _), look) in board.cells().zip(surrounds(board)) {
            match self.fills.iter_mut().find(|(fill, _)| fill.has_fill_of(&look)) {
                Some((_, owner)) => *owner = owner.filter(|&owner| owner == cell),
                None => self.fills.push((look, Some(cell))),
            }
        }
        let look = surround(board, wanted);
        let is_shared = self.fills.iter().any(|(fill, owner)| fill.has_fill_of(&look) && *owner != Some(wanted));
        !is_shared && !self.is_shown(board, wanted)
    }

    fn is_shown(&self, board: &Tracker, cell: Cell) -> bool {
        let look = surround(board, cell);
        self.known.iter().any(|highlight| look.shows(highlight))
    }
}

impl Guard<'_> {
    /// Clicks `wanted`, and waits until it shows as selected.
    pub(super) fn select(&mut self, wanted: Cell, board: &mut Tracker, player: &dyn Player) -> Result<Delivery> {
        if !self.budget.is_answered() {
            match self.select_first(wanted, board, player)? {
                None => return Ok(Delivery::Ignored),
                Some(cell) if cell == wanted => return Ok(Delivery::Sent),
                // Selecting the other cell was only a test, and the move starts again.
                Some(_) => return Ok(Delivery::Interrupted),
            }
        }
        let proven = self.selections.possible.take().filter(|&(cell, _)| is_right(player, cell, board.mark(cell)));
        self.selections.known.extend(proven.map(|(_, highlight)| highlight));

        if self.selections.is_foreign(board, wanted) && !player.is_entry(board.mark(wanted)) {
            return self.pass_over(wanted);
        }
        let (before, mark, searches) = (surround(board, wanted), board.mark(wanted), board.searches);
        let is_entered = |board: &Tracker| board.mark(wanted) != mark && player.is_entry(board.mark(wanted));
        let was_selected = self.selections.is_shown(board, wanted);
        self.deliver(Gesture::Select(wanted), board)?;
        let resting = resting_cell(board, player, [wanted; 2]);
        self.devices.move_to(board.centre(resting))?;
        let deadline = self.sent_at + self.timeout.after(0);
        let selected = board.watch(deadline, &mut self.devices, |board, _| {
            self.selections.is_shown(board, wanted) || is_entered(board)
        })?;
        if board.searches != searches {
            return Ok(Delivery::Interrupted);
        } else if is_entered(board) {
            return Ok(Delivery::Ignored);
        }
        if selected {
            self.budget.note_cell_responded(wanted);
            if !was_selected {
                self.timeout.answered_in(self.now() - self.sent_at);
            }
            return Ok(Delivery::Sent);
        }
        // A cell with a mistake in it, or beside a heavy line, may show its selection in another way.
        let gained = Highlight::gained(&before, &surround(board, wanted));
        // The click was lost, and the change is only a hover tint, if another cell still shows the selection or the
        // cell that is now under the pointer has the same look.
        let is_elsewhere = board.cells().any(|(cell, _)| self.selections.is_shown(board, cell));
        let is_hover = |look: &Highlight| is_elsewhere || surround(board, resting).shows(look);
        let gained = gained.filter(|look| board.mark(wanted) != Mark::Unclear && !is_hover(look));
        self.selections.possible = gained.map(|look| (wanted, look));
        Ok(if self.selections.possible.is_some() { Delivery::Sent } else { Delivery::Ignored })
    }

    /// Gives a cell that does not look like one some time to clear, while the others are played.
    fn pass_over(&mut self, cell: Cell) -> Result<Delivery> {
        self.selections.passed_over.push(cell);
        if self.selections.passed_over.iter().filter(|&&other| other == cell).count() > MOST_PASSES {
            return Err(Stop::Unreadable(cell).into());
        }
        self.wait(self.timeout.usual())?;
        Ok(Delivery::Ignored)
    }

    /// Tries for the board's answer. Returns the cell that took the selection.
    fn select_first(&mut self, wanted: Cell, board: &mut Tracker, player: &dyn Player) -> Result<Option<Cell>> {
        let (before, marks, searches) = (surrounds(board), board.marks.clone(), board.searches);
        let (cell, twin) = self.selections.choose(board, &before, wanted).ok_or(Stop::Unreadable(wanted))?;
        let (arrived, picture) = (self.now(), board.picture().clone());
        let is_entered = |board: &Tracker| marks[board.index(cell)] == Mark::Empty && player.is_entry(board.mark(cell));
        self.selections.tried.push(cell);
        self.deliver(Gesture::Select(cell), board)?;
        self.devices.move_to(board.centre(twin))?;
        let stay = self.now() - arrived;
        self.devices.wait(stay + VISIT)?;
        self.devices.move_to(board.centre(resting_cell(board, player, [cell, twin])))?;

        let hold = HOLD + 2 * stay;
        let deadline = self.sent_at + self.timeout.usual() + hold;
        let mut steady: Option<([Surround; 2], Duration)> = None;
        let mut highlight = None;
        let held = board.watch(deadline, &mut self.devices, |board, now| {
            let looks = [surround(board, cell), surround(board, twin)];
            let since = steady.filter(|(earlier, _)| *earlier == looks).map_or(now, |(_, since)| since);
            steady = Some((looks, since));
            let [own, twins] = [cell, twin].map(|each| &before[board.index(each)]);
            highlight = Highlight::gained_alone([own, &looks[0]], [twins, &looks[1]]);
            highlight.is_some() && now - since >= hold || is_entered(board)
        })?;
        if board.searches == searches
            && board.mark(cell) != marks[board.index(cell)]
            && board.follows_pointer(&picture, [cell; 2])
        {
            return Err(Stop::Tool.into());
        } else if board.searches == searches && is_entered(board) {
            // On a page that takes the digit first, the click has entered one.
            self.budget.note_answer();
            self.timeout.answered_in(self.now() - self.sent_at);
        }
        if !held || board.searches != searches || board.mark(cell) != marks[board.index(cell)] {
            return Ok(None);
        }
        self.selections.known.extend(highlight);
        self.budget.note_answer();
        self.budget.note_cell_responded(cell);
        self.timeout.answered_in(steady.map_or(Duration::ZERO, |(_, since)| since - self.sent_at));
        Ok(Some(cell))
    }
}
