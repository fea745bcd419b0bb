//! Hints and explanations.

mod lesson;

pub use lesson::{Lesson, LessonFormat, explain};

use crate::app::solve::Solved;
use crate::explain::{self, Difficulty, Help, Step};
use crate::puzzle::Cell;
use crate::render::{self, Scene, pen};

const FINISHED: &str = "The board is already solved.";

#[derive(Clone, Debug)]
pub struct Hint {
    pub step: Step,
    /// What to show: the step's sentence and, for a step that cannot be marked on the board, where it leads.
    pub text: String,
    /// The cell to point at.
    pub cell: Option<Cell>,
    /// As much of the step as can be taken in at once, with the earlier crosses that the board lacks.
    pub drawn: Step,
}

impl Hint {
    fn of(step: Step) -> Self {
        Self { cell: step.focus(), text: step.text.clone(), drawn: step.clone(), step }
    }

    /// The player's position with the step drawn on it, and the sentence below.
    pub fn image(&self, solved: &Solved) -> image::RgbImage {
        render::captioned(&self.scene(solved, &[]), &self.text.replace('`', ""), 0)
    }

    /// The step, drawn on the player's position after the steps that they have in mind.
    pub fn scene(&self, solved: &Solved, in_mind: &[Step]) -> Scene {
        let mut scene = Scene::new(solved.board.size());
        let is_penned = [Step::MISTAKE, Step::NUDGE, Step::CHECK].contains(&self.step.rule);
        if is_penned && in_mind.is_empty() {
            solved.board.draw(&solved.marks, &mut scene);
        } else {
            let mut deduction = solved.board.deduction(&solved.marks);
            in_mind.iter().for_each(|step| deduction.apply(step));
            deduction.draw(Some(&self.drawn).filter(|_| !is_penned), &mut scene);
        }
        if is_penned {
            self.drawn.pen(&mut scene, |entry, is_out, scene| solved.board.draw_entry(entry, is_out, scene));
        }
        pen::numbers(&mut scene);
        scene
    }
}

/// The next step from the player's own position, or first the player's mistake.
pub fn hint(solved: &Solved) -> Hint {
    help(solved, Help::Step, &[])
}

/// As much help as is asked for, for a player who has these steps in mind, which the board need not show.
pub fn help(solved: &Solved, how_much: Help, in_mind: &[Step]) -> Hint {
    match how_much {
        Help::Step => next_step(solved, in_mind),
        Help::Nudge => nudge(solved, next_step(solved, in_mind).step),
        Help::Check => check(solved),
    }
}

fn next_step(solved: &Solved, in_mind: &[Step]) -> Hint {
    if let Some(mistake) = solved.board.mistake(&solved.marks, &solved.answer) {
        return Hint::of(mistake);
    }
    let mut deduction = solved.board.deduction(&solved.marks);
    let unmarked = in_mind.iter().filter(|step| deduction.sought_instead(step).is_none()).flat_map(|step| &step.cross);
    let unmarked: Vec<_> = unmarked.copied().filter(|&entry| deduction.is_open(entry)).collect();
    in_mind.iter().for_each(|step| deduction.apply(step));
    let Some(step) = deduction.hint() else {
        let (rule, text) =
            if deduction.is_finished() { (Step::FINISHED, FINISHED) } else { (Step::STUCK, why_stuck(solved)) };
        return Hint::of(Step::new(rule, text.into()));
    };
    let mut hint = Hint::of(step);
    hint.drawn.cross.truncate(deduction.crosses_shown(&hint.step));
    hint.drawn.known.extend(unmarked);
    // Otherwise the same step would come again and again, and the player would not learn how to get past it.
    if let Some(sought) = deduction.sought_instead(&hint.step)
        && let Some(next) = explain::run(deduction, Difficulty::Hard).steps.iter().find_map(|step| step.place.first())
    {
        hint.text += &format!(" The next {sought} to be found is at {}; `queensbot explain` shows the way.", next.cell);
    }
    hint
}

/// Where to look for a step, and nothing of what is to be found there.
fn nudge(solved: &Solved, step: Step) -> Hint {
    if let Some(own) = solved.board.nudge(&step) {
        return Hint::of(own);
    }
    let Some(focus) = step.focus() else { return Hint::of(step) };
    let (start, evidence) = match step.rule {
        Step::MISTAKE => {
            let row = (0..solved.board.size()).map(|col| Cell::new(focus.row, col));
            ("Something is wrong: look at", row.collect())
        }
        _ => ("Look at", step.evidence),
    };
    let span = |word: &str, of: fn(&Cell) -> usize| {
        let (first, last) = (evidence.iter().map(of).min()? + 1, evidence.iter().map(of).max()? + 1);
        let lines = if first == last { format!("{word} {first}") } else { format!("{word}s {first} to {last}") };
        (last + 1 - first < solved.board.size()).then_some(lines)
    };
    let spans: Vec<String> =
        [span("row", |cell| cell.row), span("column", |cell| cell.col)].into_iter().flatten().collect();
    let text = if spans.is_empty() {
        format!("{start} row {}.", focus.row + 1)
    } else {
        format!("{start} {}.", spans.join(", "))
    };
    Hint { cell: None, ..Hint::of(Step { evidence, ..Step::new(Step::NUDGE, text) }) }
}

/// How many mistakes there are, and not where.
fn check(solved: &Solved) -> Hint {
    let mut marks = solved.marks.clone();
    let mistakes = std::iter::from_fn(|| {
        let mistake = solved.board.mistake(&marks, &solved.answer).filter(|step| step.rule == Step::MISTAKE)?;
        solved.board.take_back(&mistake, &mut marks);
        Some(())
    });
    let text = match mistakes.take(solved.marks.len()).count() {
        0 if solved.board.deduction(&solved.marks).is_finished() => FINISHED.into(),
        0 => "Right so far.".into(),
        1 => "1 entry is wrong.".into(),
        count => format!("{count} entries are wrong."),
    };
    Hint::of(Step::new(Step::CHECK, text))
}

fn why_stuck(solved: &Solved) -> &'static str {
    match solved.unique {
        true => "The rules run out here: the next step needs a longer search, and `queensbot solve` gives the answer.",
        false => "The rules run out here: the board has several solutions, and `queensbot solve` gives one of them.",
    }
}
