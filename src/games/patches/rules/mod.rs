//! The rules of thumb of Patches. An entry is a patch that fits a clue; every clue and every cell needs one.

mod narrowing;

use super::solver::{self, SEARCH_STEPS};
use super::{Board, Form, Patch, draw};
use crate::explain::Difficulty::{self, Easy, Hard, Medium};
use crate::explain::chain::{self, Wording};
use crate::explain::{self, Deduction, Detail, Entry, EntryId, Kind, Need, NeedId, Position, Rule, Step};
use crate::puzzle::{Cell, Mark};
use crate::render::Scene;
use crate::render::colours::{HIGHLIGHTER, OUT, PLACED};
use crate::words::sentence;

/// Simplest first.
const RULES: [Rule<State>; 6] = [
    (last_placement, Easy),
    (last_cover, Easy),
    (narrowing::one_clue_reaches, Easy),
    (narrowing::common_cells, Medium),
    (narrowing::stranding, Medium),
    (find_chain, Hard),
];

const WORDING: Wording = Wording {
    entry: |position, entry| format!("a patch over {}", patch_of(position, entry)),
    forced: |position, need, entry| {
        format!("force the patch for {} to {}", position.name(need), patch_of(position, entry))
    },
    squeezed: |position, need, _| format!("leave {} only patches that are in the way of others", position.name(need)),
    lack: |_, _| "no patch".into(),
    conclusion: "that placement is out",
};

const EVIDENCE_OPACITY: f32 = 0.3;
/// More outlines than this, one inside the other, cannot be told apart.
const MOST_OUTLINES: usize = 4;

pub struct State {
    board: Board,
    /// The first needs are the clues', in order, and the rest those of the other cells.
    position: Position,
    placed: Vec<Patch>,
}

/// A patch, as its top left cell and then its height and width.
fn entry(patch: Patch) -> Entry {
    Entry { cell: patch.corner, detail: Detail::Pair(patch.height, patch.width) }
}

pub fn patch(entry: &Entry) -> Patch {
    let (height, width) = if let Detail::Pair(height, width) = entry.detail { (height, width) } else { (1, 1) };
    Patch { corner: entry.cell, height, width }
}

fn patch_of(position: &Position, entry: EntryId) -> Patch {
    patch(&position.entries[entry])
}

impl State {
    pub fn new(board: &Board, marks: &[Mark]) -> Self {
        let mut patches: Vec<Patch> = board.clues.iter().flat_map(|clue| board.placements(clue)).collect();
        patches.sort_unstable();
        let clues = board.clues.iter().map(|clue| (Kind::Block, clue.cell, clue.to_string()));
        let others = Cell::all(board.size).filter(|&cell| board.clues.iter().all(|clue| clue.cell != cell));
        let needs = clues.chain(others.map(|cell| (Kind::Cell, cell, cell.to_string()))).map(|(kind, cell, name)| {
            let entries = (0..patches.len()).filter(|&entry| patches[entry].contains(cell)).collect();
            Need { kind, index: cell.index(board.size), digit: None, name, entries }
        });
        let mut position = Position::new(patches.iter().copied().map(entry).collect(), needs.collect(), |_| Vec::new());
        let placed = Patch::all_in(marks);
        placed.iter().for_each(|&patch| position.place(entry(patch)));
        Self { board: board.clone(), position, placed }
    }

    /// The cell that a need is about.
    fn cell(&self, need: NeedId) -> Cell {
        Cell::at(self.position.needs[need].index, self.board.size)
    }

    /// The need of the clue that an entry fits.
    fn clue_of(&self, entry: EntryId) -> NeedId {
        self.position.meets[entry][0]
    }

    fn placing(&self, rule: &'static str, text: String, need: NeedId, entry: EntryId) -> Step {
        Step { evidence: vec![self.cell(need)], ..self.position.placing(rule, sentence(text), need, entry) }
    }
}

fn last_placement(state: &State) -> Option<Step> {
    let (need, entry) = state.position.single(&[Kind::Block])?;
    let (clue, patch) = (state.position.name(need), patch_of(&state.position, entry));
    Some(state.placing("last-placement", format!("{clue} has only one placement left: {patch}"), need, entry))
}

fn last_cover(state: &State) -> Option<Step> {
    let (need, entry) = state.position.single(&[Kind::Cell])?;
    let (clue, patch) = (state.position.name(state.clue_of(entry)), patch_of(&state.position, entry));
    let text = format!("only one patch can cover {}: that of {clue}, over {patch}", state.cell(need));
    Some(state.placing("last-cover", text, need, entry))
}

fn find_chain(state: &State) -> Option<Step> {
    let step = chain::find(&state.position, &WORDING)?;
    Some(Step { evidence: step.cross.iter().flat_map(|entry| patch(entry).cells()).collect(), ..step })
}

impl Deduction for State {
    fn next_step(&self, limit: Difficulty) -> Option<(Step, Difficulty)> {
        explain::first_step(&RULES, self, limit)
    }

    fn apply(&mut self, step: &Step) {
        self.position.apply(step);
        self.placed.extend(step.place.iter().map(patch));
    }

    fn is_finished(&self) -> bool {
        self.position.is_finished()
    }

    fn draw(&self, step: Option<&Step>, scene: &mut Scene) {
        draw::grid(1, scene);
        draw::patches(&self.board, &self.placed, scene);
        if let Some(step) = step {
            step.evidence.iter().for_each(|&cell| scene.fill(cell, HIGHLIGHTER, EVIDENCE_OPACITY));
            let out = step.cross.iter().take(MOST_OUTLINES).enumerate();
            out.for_each(|(depth, entry)| draw::outline(patch(entry), depth, OUT, scene));
            step.place.iter().for_each(|entry| draw::outline(patch(entry), 0, PLACED, scene));
        }
        (0..self.board.clues.len()).for_each(|clue| draw::badge(&self.board, clue, scene));
    }

    fn sought_instead(&self, step: &Step) -> Option<&'static str> {
        step.place.is_empty().then_some("patch")
    }
}

/// A patch that breaks a rule, or else one with which the board cannot be finished.
pub fn mistake(board: &Board, marks: &[Mark], answer: &[Mark]) -> Option<Step> {
    let (drawn, solution) = (Patch::all_in(marks), Patch::all_in(answer));
    let (mut kept, doubtful): (Vec<Patch>, Vec<Patch>) = drawn.into_iter().partition(|patch| solution.contains(patch));
    let broken = doubtful.iter().find_map(|&patch| Some((patch, broken_rule(board, patch)?)));
    let (wrong, reason) = broken.or_else(|| {
        // Of several solutions, the player may be on the way to another than the one in hand.
        let wrong = doubtful.into_iter().find(|&patch| {
            kept.push(patch);
            solver::search(board, &kept, SEARCH_STEPS).is_ok_and(|found| found.is_empty())
        })?;
        Some((wrong, "the board cannot be finished with it".into()))
    })?;
    let text = format!("The patch over {wrong} is wrong: {reason}, so take it off.");
    Some(Step { evidence: wrong.cells().collect(), ..Step::mistake(wrong.corner, Some(entry(wrong)), text) })
}

fn broken_rule(board: &Board, patch: Patch) -> Option<String> {
    match board.clues_in(patch).map(|clue| board.clues[clue]).collect::<Vec<_>>()[..] {
        [] => Some("it holds no clue".into()),
        [clue] if clue.fits(patch) => None,
        [clue] if [Form::Any, patch.form()].contains(&clue.form) => {
            Some(format!("its area is {} and its clue asks for {}", patch.area(), clue.area?))
        }
        [clue] => Some(format!("it is {} and its clue asks for a {} one", patch.form().word(), clue.form.word())),
        ref clues => Some(format!("it holds {} clues", clues.len())),
    }
}
