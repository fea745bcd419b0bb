//! Many inputs on every core, with the results in input order. Only a few are ever in flight, so memory stays flat.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, mpsc};
use std::time::Instant;

use image::RgbImage;

use super::inputs::{Content, Input, Inputs};
use super::{Case, Report, Solved, every};
use crate::game::Verdict;
use crate::games::text;
use crate::input::{InputError, MemoryBudget, Ticket, check_memory};
use crate::pixels::Picture;
use crate::play::{Rank, SMALLEST_REAL_BOARD};
use crate::reader::{ReadOptions, Reader};
use crate::vision::ocr::ReadError;

/// How many inputs each thread may be ahead of the one being printed, so that one slow picture idles no core.
const INPUTS_AHEAD: usize = 16;
/// How many results of one input may wait to be printed.
const RESULTS_AHEAD: usize = 32;

pub struct Batch {
    pub options: ReadOptions,
    /// Without a number, one thread a core.
    pub threads: Option<NonZeroUsize>,
    /// Whether to draw what the reader saw.
    pub debug: bool,
    /// Whether to answer every board of a picture, and not only the largest.
    pub all: bool,
    /// Whether each picture is copied, to be drawn on.
    pub copies: bool,
}

pub enum Event<T> {
    /// `number` counts from 1 in an input that holds several puzzles.
    Puzzle {
        result: T,
        number: Option<usize>,
    },
    /// What the reader saw in an input, as named pictures.
    Debug {
        input: String,
        pictures: Vec<(String, RgbImage)>,
    },
    Warning(String),
    InputDone,
}

type Sink<'a, T> = &'a mut dyn FnMut(Event<T>) -> ControlFlow<()>;

impl Batch {
    /// Solves every puzzle and gives it to `finish`, on any thread, with the picture that it is in. `sink` is called
    /// on this thread, in input order, until it breaks.
    pub fn run<T: Send>(&self, inputs: Inputs, finish: impl Fn(Case, Option<&Picture>) -> T + Sync, sink: Sink<T>) {
        let budget = MemoryBudget::default();
        let worker = || Worker { batch: self, reader: None, finish: &finish };
        let threads = match inputs.count() {
            1 => {
                crate::desktop::prepare_for_one_picture();
                1
            }
            count => {
                self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from).min(count)
            }
        };
        if threads <= 1 {
            let mut worker = worker();
            let _ = inputs.list.into_iter().try_for_each(|input| worker.process(input, budget.join(), sink));
            return;
        }
        let (announce, in_order) = mpsc::sync_channel(threads * INPUTS_AHEAD);
        let queue = Mutex::new((inputs.list.into_iter(), announce));
        // One lock covers taking an input, its place in the output and its place at the budget, so all three agree.
        let take = || {
            let mut queue = queue.lock().ok()?;
            let Some(input) = queue.0.next() else {
                let _ = queue.1.send(None);
                return None;
            };
            let (results, receiver) = mpsc::sync_channel(RESULTS_AHEAD);
            queue.1.send(Some(receiver)).ok()?;
            Some((input, budget.join(), results))
        };
        std::thread::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|| {
                    let mut worker = worker();
                    while let Some((input, ticket, results)) = take() {
                        let mut send =
                            |event| results.send(event).map_or(ControlFlow::Break(()), ControlFlow::Continue);
                        let _ = worker.process(input, ticket, &mut send);
                    }
                });
            }
            // Dropping the receivers afterwards is what stops the workers early.
            let _ = in_order.into_iter().map_while(|results| results).flatten().try_for_each(sink);
        });
    }
}

struct Worker<'a, F> {
    batch: &'a Batch,
    /// Made when the first picture comes.
    reader: Option<Reader>,
    finish: &'a F,
}

impl<T, F: Fn(Case, Option<&Picture>) -> T> Worker<'_, F> {
    fn process(&mut self, input: Input, mut ticket: Ticket, sink: Sink<T>) -> ControlFlow<()> {
        let name = input.name();
        // A fault in a decoder costs one input, not the batch.
        match catch_unwind(AssertUnwindSafe(|| self.solve(input, &name, &mut ticket, sink))) {
            Ok(flow) => flow?,
            Err(_) => {
                self.reader = None;
                self.fail(&name, "reading it met a fault in queensbot; please report that, with the file", sink)?;
            }
        }
        drop(ticket);
        sink(Event::InputDone)
    }

    fn solve(&mut self, input: Input, name: &str, ticket: &mut Ticket, sink: Sink<T>) -> ControlFlow<()> {
        let began = Instant::now();
        match input.load(ticket) {
            Err(error) => self.fail(name, error, sink),
            Ok(Content::Pictures(pictures)) if let Err(error) = self.check_room(&pictures) => {
                self.fail(name, error, sink)
            }
            Ok(Content::Pictures(pictures)) => {
                let decoded = Instant::now();
                let (verdict, picture) = self.best_verdict(name, &pictures, sink)?;
                let mut cases: Vec<Case> = match (verdict, picture.zip(self.reader.as_mut()).filter(|_| self.batch.all))
                {
                    (Err(error), _) => vec![Report::error(name, error).into()],
                    (Ok(verdict), None) => vec![Case::of_verdict(name, &verdict)],
                    (Ok(first), Some((picture, reader))) => every::boards(reader, picture, first)
                        .iter()
                        .map(|verdict| Case::of_verdict(name, verdict))
                        .collect(),
                };
                let (read, several) = (decoded.elapsed(), cases.len() > 1);
                let solved: Vec<Solved> = cases.iter().filter_map(|case| case.solved.clone()).collect();
                for (nth, solved_case) in cases.iter_mut().filter(|case| case.solved.is_some()).enumerate() {
                    solved_case.together = (nth == 0).then(|| solved[1..].to_vec());
                }
                (1..).zip(cases).try_for_each(|(number, mut case)| {
                    (case.report.ms.decode, case.report.ms.read) = (Some(decoded - began), Some(read));
                    sink(Event::Puzzle { result: (self.finish)(case, picture), number: several.then_some(number) })
                })
            }
            Ok(Content::Text(text)) => {
                let mut puzzles = (1..).zip(text::parse(&text, self.batch.options.game)).peekable();
                while let Some((number, parsed)) = puzzles.next() {
                    let number = (number > 1 || puzzles.peek().is_some()).then_some(number);
                    sink(Event::Puzzle { result: (self.finish)(Case::of_text(name, parsed), None), number })?;
                }
                ControlFlow::Continue(())
            }
        }
    }

    fn check_room(&self, pictures: &[Picture]) -> Result<(), InputError> {
        let mut copied = pictures.iter().filter(|_| self.batch.copies);
        copied.try_for_each(|picture| check_memory(3 * (picture.width() * picture.height()) as u64))
    }

    /// The board that the hotkeys would choose among these monitors, and the picture that it is in.
    fn best_verdict<'p>(
        &mut self,
        name: &str,
        pictures: &'p [Picture],
        sink: Sink<T>,
    ) -> ControlFlow<(), (Result<Verdict, ReadError>, Option<&'p Picture>)> {
        let reader = self.reader.get_or_insert_with(|| Reader::new(self.batch.options.clone()));
        // A picture that needs a missing tool comes after any board, and before none.
        let rank = |verdict: &Result<Verdict, ReadError>| {
            (Rank::of(verdict.as_ref().unwrap_or(&Verdict::no_board("")), SMALLEST_REAL_BOARD), verdict.is_err())
        };
        let mut best = (Ok(Verdict::no_board("")), None);
        for picture in pictures {
            let verdict = match self.batch.debug.then(|| reader.read_traced(picture)) {
                None => reader.read(picture),
                Some(Err(error)) => Err(error),
                Some(Ok((verdict, trace))) => {
                    let pictures = crate::debug::pictures(picture, &verdict, &trace, reader);
                    sink(Event::Debug { input: name.into(), pictures })?;
                    Ok(verdict)
                }
            };
            if best.1.is_none() || rank(&verdict) > rank(&best.0) {
                best = (verdict, Some(picture));
            }
        }
        reader.take_warnings().into_iter().map(Event::Warning).try_for_each(sink)?;
        ControlFlow::Continue(best)
    }

    fn fail(&self, name: &str, error: impl ToString, sink: Sink<T>) -> ControlFlow<()> {
        sink(Event::Puzzle { result: (self.finish)(Report::error(name, error).into(), None), number: None })
    }
}
