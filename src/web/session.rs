//! One puzzle on the page: as it was read, as it has been corrected, and how far its hints have been followed.

use image::RgbImage;

use super::view::{Mode, View, sentence};
use crate::app::coach::{self, Lesson};
use crate::app::solve::{Case, Report, Solved, Style};
use crate::explain::{Help, Step};
use crate::game::{AnyGame, Field, Started, Verdict};
use crate::games::text;
use crate::pixels::Picture;
use crate::puzzle::{Cell, Mark};
use crate::render::scene::MARGIN;
use crate::render::{self, Scene, pen};
use crate::vision::{Grid, Reason};

/// Cells are numbered row by row.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(rename_all = "lowercase", tag = "ask")]
pub enum Request {
    Board,
    Check,
    Nudge,
    Hint,
    Steps {
        step: usize,
    },
    Answer,
    Fields {
        cell: usize,
    },
    Correct {
        cell: usize,
        field: usize,
        value: usize,
    },
    Undo,
    /// The player has compared an unsure reading with the picture.
    Confirm,
}

#[derive(Clone)]
struct State {
    case: Case,
    started: Option<Started>,
    is_guess: bool,
}

pub struct Session {
    state: State,
    /// The states before each correction.
    earlier: Vec<State>,
    /// The picture, where the board is in it, and what it shows there.
    picture: Option<(Picture, Grid, Vec<Mark>)>,
    /// The hints that have been given. Each is taken as followed when the next is asked for.
    given: Vec<Step>,
    lesson: Option<Lesson>,
}

impl Session {
    fn new(case: Case, started: Option<Started>, is_guess: bool) -> Self {
        let state = State { case, started, is_guess };
        Self { state, earlier: Vec::new(), picture: None, given: Vec::new(), lesson: None }
    }

    pub fn refused(message: impl ToString) -> Self {
        Self::new(Report::error("", message).into(), None, false)
    }

    pub fn of_picture(picture: Picture, verdict: Verdict) -> Self {
        let (case, grid) = (Case::of_verdict("", &verdict), verdict.place().map(|(_, grid)| grid.clone()));
        let doubt = if let Verdict::Unsure(doubt) = &verdict { Some(doubt.refusal.reason) } else { None };
        // No correction of its cells makes such a board the whole puzzle.
        let started = verdict.into_guess().filter(|_| !matches!(doubt, Some(Reason::Variant | Reason::Cut)));
        let picture = grid.zip(started.as_ref()).map(|(grid, (_, marks))| (picture, grid, marks.clone()));
        Self { picture, ..Self::new(case, started, doubt.is_some()) }
    }

    pub fn of_text(text: &str, game: Option<AnyGame>) -> Self {
        let mut puzzles = text::parse(text, game);
        let Some(first) = puzzles.next() else { return Self::refused("the text holds no puzzle; write a row a line") };
        let started = first.as_ref().ok().map(|parsed| (parsed.board.clone(), parsed.marks.clone()));
        let mut case = Case::of_text("", first);
        if puzzles.next().is_some_and(|next| next.is_ok()) {
            case.report.notes.push("the text holds more puzzles, and this is the first".into());
        }
        Self::new(case, started, false)
    }

    /// A mistake says why a request was not carried out.
    pub fn ask(&mut self, request: Request) -> Result<View, String> {
        let Some((board, marks)) = self.state.started.clone() else { return Ok(self.board()) };
        let at = |index: usize| Cell::at(index % marks.len(), board.size());
        let with_fields = |session: &Self, cell: usize| {
            let fields = session.state.started.iter().flat_map(|(board, marks)| board.fields(marks, at(cell)));
            View { fields: fields.collect(), ..session.board() }
        };
        Ok(match (request, self.state.case.solved.clone()) {
            (Request::Fields { cell }, _) => with_fields(self, cell),
            (Request::Correct { cell, field, value }, _) => {
                if board.fields(&marks, at(cell)).get(field).is_some_and(|field| value < field.values.len()) {
                    self.correct(board.with_field(&marks, at(cell), field, value)?, at(cell));
                }
                with_fields(self, cell)
            }
            (Request::Undo, _) => {
                self.earlier.pop().into_iter().for_each(|state| self.enter(state));
                self.board()
            }
            (Request::Confirm, _) => {
                self.change(Case::of_board("", board.clone(), marks.clone()), (board, marks), false);
                self.board()
            }
            (Request::Check, Some(solved)) => {
                View { mode: Mode::Check, text: coach::help(&solved, Help::Check, &[]).text, ..self.board() }
            }
            (Request::Nudge, Some(solved)) => self.help(solved, Help::Nudge),
            (Request::Hint, Some(solved)) => self.help(solved, Help::Step),
            (Request::Steps { step }, Some(solved)) => self.step(&solved, step),
            (Request::Answer, Some(solved)) => self.answer(&solved),
            _ => {
                self.given.clear();
                self.board()
            }
        })
    }

    /// A guess stays one until each cell in doubt has been set, and the board has one solution.
    fn correct(&mut self, (board, marks): Started, cell: Cell) {
        let mut case = Case::of_board("", board.clone(), marks.clone());
        let mut unsure = self.state.case.report.clone();
        let was_doubtful = unsure.facts.doubtful.contains(&cell);
        unsure.facts.doubtful.retain(|&doubtful| doubtful != cell);
        let is_settled = was_doubtful && unsure.facts.doubtful.is_empty() && case.report.facts.unique == Some(true);
        let is_guess = self.state.is_guess && !is_settled;
        if is_guess {
            case = unsure.into();
        }
        self.change(case, (board, marks), is_guess);
    }

    fn change(&mut self, case: Case, started: Started, is_guess: bool) {
        self.earlier.push(self.state.clone());
        self.enter(State { case, started: Some(started), is_guess });
    }

    fn enter(&mut self, state: State) {
        (self.state, self.given, self.lesson) = (state, Vec::new(), None);
    }

    /// The board as it stands, which spoils nothing.
    pub fn board(&self) -> View {
        self.view(self.state.started.as_ref().map(drawn).as_ref())
    }

    fn view(&self, scene: Option<&Scene>) -> View {
        let State { case: Case { report, solved, .. }, started, is_guess } = &self.state;
        let mut parts: Vec<String> = report.message.iter().map(|message| sentence(message)).collect();
        parts.extend(solved.iter().map(|solved| match solved.unique {
            true => "It has one solution. How much help would you like?".into(),
            false => "It has several solutions, so check that no clue is missing.".into(),
        }));
        // The game's own notes name digits of the answer.
        let own = solved.iter().flat_map(|solved| solved.board.notes(&solved.answer)).collect::<Vec<_>>();
        parts.extend(report.notes.iter().filter(|note| !own.contains(note)).map(|note| sentence(note)));
        let mut view = View {
            report: report.clone(),
            mode: Mode::Board,
            title: String::new(),
            text: parts.join(" "),
            drawing: None,
            margin: 0.0,
            cells: Vec::new(),
            fields: Vec::new(),
            source: String::new(),
            step: (0, 0),
            has_picture: self.picture.is_some(),
            can_undo: !self.earlier.is_empty(),
            is_guess: *is_guess && started.is_some(),
        };
        if let Some((started @ (board, _), scene)) = started.as_ref().zip(scene) {
            let margin = scene.pixels(MARGIN as f32);
            view.margin = margin / (board.size() as f32 + 2.0 * margin);
            (view.title, view.source) = (board.title(), board.text());
            (view.drawing, view.cells) = (Some(render::svg(scene)), spoken(started));
        }
        view
    }

    fn showing(&self, mode: Mode, text: &str, scene: &Scene) -> View {
        View { mode, text: sentence(text), ..self.view(Some(scene)) }
    }

    fn help(&mut self, mut solved: Solved, how_much: Help) -> View {
        let (mistakes, in_mind): (Vec<Step>, _) =
            self.given.iter().cloned().partition(|step| step.rule == Step::MISTAKE);
        mistakes.iter().for_each(|mistake| solved.board.take_back(mistake, &mut solved.marks));
        let mut hint = coach::help(&solved, how_much, &in_mind);
        // The earlier hints' crosses are on the board that is drawn here, and need no reminder.
        hint.drawn.known.clone_from(&hint.step.known);
        let mode = if how_much == Help::Step { Mode::Hint } else { Mode::Nudge };
        if mode == Mode::Hint && ![Step::FINISHED, Step::STUCK].contains(&hint.step.rule) {
            self.given.push(hint.step.clone());
        }
        self.showing(mode, &hint.text, &hint.scene(&solved, &in_mind))
    }

    fn step(&mut self, solved: &Solved, number: usize) -> View {
        let lesson = self.lesson.get_or_insert_with(|| coach::explain(solved));
        let last = lesson.explanation.steps.len() + 1;
        let number = number.clamp(1, last);
        let (text, scene) = lesson.frame(number - 1);
        View { step: (number, last), ..self.showing(Mode::Steps, &text, &scene) }
    }

    fn answer(&self, solved: &Solved) -> View {
        let finished = (solved.board.clone(), solved.answer.clone());
        let first = if solved.unique { "This is the answer" } else { "This is one of several answers" };
        let notes = [first.into()].into_iter().chain(solved.board.notes(&solved.answer));
        let text = notes.map(|note| sentence(&note)).collect::<Vec<_>>().join(" ");
        View { cells: spoken(&finished), ..self.showing(Mode::Answer, &text, &drawn(&finished)) }
    }

    pub fn image(&self, style: Style) -> Option<RgbImage> {
        let mut solved = self.state.case.solved.clone()?;
        if let Some((_, grid, seen)) = &self.picture {
            (solved.grid, solved.marks) = (Some(grid.clone()), seen.clone());
        }
        Some(solved.image(style, self.picture.as_ref().map(|(picture, ..)| picture)))
    }
}

fn drawn((board, marks): &Started) -> Scene {
    let mut scene = board.scene(marks);
    pen::numbers(&mut scene);
    scene
}

fn spoken((board, marks): &Started) -> Vec<String> {
    Cell::all(board.size()).map(|cell| Field::spoken(cell, &board.fields(marks, cell))).collect()
}
