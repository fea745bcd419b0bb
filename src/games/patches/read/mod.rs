//! Reads a Patches board: each clue's shape and area, and the patches so far.

use std::sync::Arc;

use super::Patches;
use super::board::{Board, Clue, Form, Patch, SIZES};
use crate::game::{AnyBoard, Blank, Clues, Look, Sight, Verdict};
use crate::puzzle::{Cell, Mark, Side, links};
use crate::vision::classes::{Badge, Choice, Classes, Content, Line, PLAIN};
use crate::vision::ocr::Ocr;
use crate::vision::{Reason, Refusal};

/// A badge's colour is taken this far from its middle, in cells: around its number.
const AROUND_NUMBER: f32 = 0.21;

/// A clue's shape and area, if there is one.
type Seen = Option<(Form, Option<usize>)>;

#[derive(Debug)]
struct PatchesLook(AnyBoard, Blank);

pub fn read(sight: Sight) -> Verdict {
    let (classes, size) = (sight.classes, sight.classes.size());
    if !SIZES.contains(&size) {
        let cause = format!("this board has {size} cells a side, and Patches has 3 to 12");
        return Verdict::unsure(&Patches, sight.grid(), Refusal::new(Reason::Variant, cause));
    }
    let seen: Vec<Choice<Seen>> = Cell::all(size).map(|cell| clue(classes, cell)).collect();
    if seen.iter().filter(|clue| clue.best().is_some()).count() < 2 {
        return Verdict::no_board("it holds fewer than two clues");
    }
    let clues = Clues::<Seen, ()>::new(seen, Vec::new()).or_hidden(classes, None, Some((Form::Any, None)));
    let blank = Blank::of(sight);
    let marks = marks(sight, blank);
    let decoded = clues.decode(|seen, _| {
        let clues = Cell::all(size).zip(seen).filter_map(|(cell, seen)| {
            let (form, area) = (*seen)?;
            let colour = Some(sight.grid().frame(cell).circle_colour(sight.picture, AROUND_NUMBER));
            Some(Clue { cell, form, area, colour })
        });
        let board = Board::new(size, clues.collect())
            .map_err(|_| Refusal::new(Reason::Symbols, "the clues cannot be made out"))?;
        Ok((Arc::new(board), marks.clone()))
    });
    sight.verdict(&Patches, decoded, |board| PatchesLook(Arc::clone(board), blank))
}

fn clue(classes: &Classes, cell: Cell) -> Choice<Seen> {
    let is_blank = classes.content(cell).map(|content| content == Content::Blank);
    let number = || {
        let seen = classes.number(cell, 99);
        // A pointer can turn one digit into another, and the other clues seldom show which it was.
        let alike = seen.map(|number| number % 10).open_below(1.5 * PLAIN);
        let alike = alike.options().iter().map(|&(units, cost)| (seen.best() / 10 * 10 + units, cost));
        Choice::new(alike.chain(seen.options().iter().copied().filter(|option| option.0 / 10 != seen.best() / 10)))
    };
    let area = is_blank.and_then(|is_blank| if is_blank { Choice::only(None) } else { number().map(Some) });
    classes.badge(cell).and_then(|badge| {
        let form = match badge {
            Badge::None => return Choice::only(None),
            Badge::Square => Form::Square,
            Badge::Wide => Form::Wide,
            Badge::Tall => Form::Tall,
            Badge::Any => Form::Any,
        };
        area.map(|area| Some((form, area)))
    })
}

/// The patches that are drawn. A patch has one fill, which settles any doubt. Cells that make no rectangle are unclear.
fn marks(sight: Sight, blank: Blank) -> Vec<Mark> {
    let (classes, size, is_taken) = (sight.classes, sight.classes.size(), |cell: Cell| blank.is_taken(sight, cell));
    let is_joined = |&side: &Side| {
        let (seen, Side { first, second }) = (classes.line(side).map(|line| line == Line::Joined), side);
        let is_one = if seen.margin() > PLAIN { seen.best() } else { sight.have_one_fill(first, second) };
        is_one && is_taken(first) && is_taken(second)
    };
    let seen = links::marks(size, Cell::all(size).filter(|&cell| is_taken(cell)), Side::all(size).filter(is_joined));
    let both = Patch::marks(size, &Patch::all_in(&seen)).into_iter().zip(seen);
    both.map(|(patch, seen)| if patch == Mark::Empty && seen != patch { Mark::Unclear } else { patch }).collect()
}

impl Look for PatchesLook {
    fn glance(&self, sight: Sight, _: &mut Ocr) -> Option<Vec<Mark>> {
        let (classes, board) = (sight.classes, self.0.downcast::<Board>()?);
        let mut marks = marks(sight, self.1);
        // A win takes the clues away.
        if !marks.contains(&Mark::Empty) && self.0.solve(&marks).is_ok_and(|found| found.first() == Some(&marks)) {
            return Some(marks);
        }
        let known = |cell: Cell| board.clues.iter().find(|clue| clue.cell == cell).map(|clue| (clue.form, clue.area));
        let cells: Vec<Cell> = board.clues.iter().map(|clue| clue.cell).collect();
        for cell in classes.lost_clues(&cells, |cell| clue(classes, cell).cost(known(cell)))? {
            let mark = &mut marks[cell.index(board.size)];
            *mark = if *mark == Mark::Empty { Mark::Unclear } else { *mark };
        }
        Some(marks)
    }
}
