//! The rules of thumb of Patches. An entry is a patch that fits a clue; every clue and every cell needs one.

mod narrowing;
mod words;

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
    entry: |position, entry| {
        format!("the patch of {} {}", position.name(position.meets[entry][0]), reach(position, entry))
    },
    forced: |position, _, entry| {
        format!("force {} to go {}", position.name(position.meets[entry][0]), reach(position, entry))
    },
    squeezed: |position, need, _| format!("leave {} only patches that are in the way of others", position.name(need)),
    lack: |_, _| "no patch".into(),
    conclusion: "that placement is out",
};

const EVIDENCE_OPACITY: f32 = 0.3;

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

/// How far an entry's patch goes from its clue.
fn reach(position: &Position, entry: EntryId) -> String {
    let clue = Cell::at(position.needs[position.meets[entry][0]].index, position.needs.len().isqrt());
    words::reach(clue, patch_of(position, entry))
}

impl State {
    pub fn new(board: &Board, marks: &[Mark]) -> Self {
        let mut patches: Vec<Patch> = board.clues.iter().flat_map(|clue| board.placements(clue)).collect();
        patches.sort_unstable();
        let clues = board.clues.iter().zip(words::clue_names(board)).map(|(clue, name)| (Kind::Block, clue.cell, name));
        let others = Cell::all(board.size).filter(|&cell| board.clues.iter().all(|clue| clue.cell != cell));
        let others = others.map(|cell| (Kind::Cell, cell, words::cell_name(board.size, cell)));
        let needs = clues.chain(others).map(|(kind, cell, name)| {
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
    let text = format!("{} fits only one way, so it goes {}", state.position.name(need), reach(&state.position, entry));
    Some(state.placing("last-placement", text, need, entry))
}

fn last_cover(state: &State) -> Option<Step> {
    let (need, entry) = state.position.single(&[Kind::Cell])?;
    let (clue, cell) = (state.position.name(state.clue_of(entry)), state.position.name(need));
    let text = format!("only {clue} reaches {cell}, so it goes {}", reach(&state.position, entry));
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

    fn is_open(&self, entry: Entry) -> bool {
        self.position.is_open(entry)
    }

    fn draw(&self, step: Option<&Step>, scene: &mut Scene) {
        draw::grid(1, scene);
        draw::patches(&self.board, &self.placed, scene);
        if let Some(step) = step {
            step.evidence.iter().for_each(|&cell| scene.fill(cell, HIGHLIGHTER, EVIDENCE_OPACITY));
            let out = step.cross.iter().take(self.crosses_shown(step));
            out.for_each(|entry| draw::outline(patch(entry), OUT, scene));
            step.place.iter().for_each(|entry| draw::outline(patch(entry), PLACED, scene));
        }
        (0..self.board.clues.len()).for_each(|clue| draw::badge(&self.board, clue, scene));
    }

    /// Where the idea is a cell that is taken, the placements that it spoils are beside the point.
    fn crosses_shown(&self, step: &Step) -> usize {
        usize::from(!["one-clue", "common-cells"].contains(&step.rule))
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
