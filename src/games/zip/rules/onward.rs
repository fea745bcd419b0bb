//! A hint that can be drawn: which way the path goes from its head, and why no other way will do.

use super::{State, way};
use crate::explain::trial::{self, Trial};
use crate::explain::{Deduction, Difficulty, Entry, Step};
use crate::games::zip::board::sides;
use crate::games::zip::solver::{Ban, Flaw};
use crate::puzzle::Cell;
use crate::words::{list, sentence};

/// The rules by which a way can fail, plainest first. A hint goes by the last that it needs.
const RULES: [&str; 7] = ["exits", "order", "early-end", "loop", "dead-end", "pocket", "chain"];

/// Why the path cannot go some way.
struct Failure {
    rule: &'static str,
    clause: String,
    evidence: Vec<Cell>,
}

/// The one way on from the head, and what is wrong with each other.
struct Way {
    to: Cell,
    others: Vec<(Cell, Failure)>,
}

impl State {
    fn head(&self) -> Cell {
        self.path().pop().unwrap_or(self.board.numbers[0])
    }

    fn linking(&self, from: Cell, to: Cell) -> Step {
        Step { place: sides(&[from, to]).map(super::entry).collect(), ..Step::new("", String::new()) }
    }

    fn after<'a>(&self, steps: impl IntoIterator<Item = &'a Step>) -> Self {
        let mut state = self.clone();
        steps.into_iter().for_each(|step| state.apply(step));
        state
    }

    /// Only with `chains` are the links that a way would force followed.
    fn failure(&self, from: Cell, to: Cell, chains: bool) -> Option<Failure> {
        let failure = |rule, clause, evidence| Some(Failure { rule, clause, evidence });
        match self.pieces.ban(from.index(self.board.size), to.index(self.board.size)) {
            Some(Ban::Loop) => return failure("loop", "close a loop".into(), vec![to]),
            Some(Ban::Order(low, high)) => {
                let discs = vec![self.board.numbers[usize::from(high) - 1]];
                return failure("order", format!("reach the {high} before the {}", low + 1), discs);
            }
            Some(Ban::Early) => return failure("early-end", "finish with cells left over".into(), vec![to]),
            None => {}
        }
        let (supposing, link) = (Self { is_supposing: true, ..self.clone() }, self.linking(from, to));
        let after = supposing.after([&link]);
        if let Some((clause, evidence)) = after.contradiction() {
            let is_dead_end = matches!(after.pieces.flaw(), Some(Flaw::DeadEnd(_)));
            return failure(if is_dead_end { "dead-end" } else { "pocket" }, clause, evidence);
        }
        let found = trial::shortest(&supposing, chains.then_some(link).into_iter(), Difficulty::Easy)?;
        failure("chain", format!("in the end {}", found.contradiction), found.evidence)
    }

    fn way_from(&self, head: Cell, chains: bool) -> Option<Way> {
        let (mut open, mut others) = (Vec::new(), Vec::new());
        for to in self.pieces.exits(head.index(self.board.size)).map(|exit| self.cell(exit)) {
            match self.failure(head, to, chains) {
                Some(failure) => others.push((to, failure)),
                None => open.push(to),
            }
        }
        (open.len() == 1).then(|| Way { to: open[0], others })
    }

    /// The way on, and the steps elsewhere without which it cannot be seen.
    fn way_on(&self, head: Cell) -> Option<(Way, Vec<Step>)> {
        let (mut state, mut steps) = (self.clone(), Vec::new());
        let find = |state: &Self| state.way_from(head, false).or_else(|| state.way_from(head, true));
        while find(&state).is_none() {
            let (step, _) = state.next_step(Difficulty::Hard)?;
            let next = state.after([&step]);
            if let Some(&to) = next.path().get(self.path().len()) {
                steps.push(step);
                return Some((Way { to, others: Vec::new() }, steps));
            }
            state = next;
            steps.push(step);
        }
        for nth in (0..steps.len()).rev() {
            let step = steps.remove(nth);
            if find(&self.after(&steps)).is_none() {
                steps.insert(nth, step);
            }
        }
        Some((find(&self.after(&steps))?, steps))
    }

    /// From the head to the next number, for as long as every other way fails at once.
    fn stretch(&self, head: Cell, first: Cell) -> Vec<Cell> {
        let (mut stretch, mut state) = (vec![head, first], self.clone());
        if self.head() == head {
            state.apply(&self.linking(head, first));
        }
        while let Some(&end) = stretch.last().filter(|&&end| self.board.number_at(end).is_none()) {
            let known = state.path().into_iter().skip_while(|&cell| cell != end).nth(1);
            let Some(next) = known.or_else(|| Some(state.way_from(end, false)?.to)) else { break };
            if known.is_none() {
                state.apply(&state.linking(end, next));
            }
            stretch.push(next);
        }
        stretch
    }

    /// `None` where the rules run out first.
    pub(super) fn onward(&self) -> Option<Step> {
        let head = self.head();
        let (Way { to, others }, steps) = self.way_on(head)?;
        let stretch = self.after(&steps).stretch(head, to);
        let fails = others.iter().map(|(to, failure)| format!("going {} would {}", way(head, *to), failure.clause));
        let mut text = match (list(fails, "and"), steps.is_empty()) {
            (fails, true) if fails.is_empty() => format!("there is only one way on from {head}, so"),
            (fails, false) if fails.is_empty() => {
                format!("the links and crosses that are forced leave {head} one way, so")
            }
            (fails, true) => format!("from {head}, {fails}, so"),
            (fails, false) => format!("with the links and crosses that are forced, from {head}, {fails}, so"),
        };
        text += &format!(" the path goes {}", way(head, to));
        text += &match (stretch.len() - 2, self.board.number_at(stretch[stretch.len() - 1])) {
            (0, _) => String::new(),
            (_, Some(number)) => format!(", and has no choice as far as the {number}"),
            (1, None) => ", and has no choice for one more cell".into(),
            (more, None) => format!(", and has no choice for {more} more cells"),
        };
        let used = others.iter().map(|(_, failure)| failure.rule).chain(steps.iter().map(|step| step.rule));
        let rule = RULES.into_iter().rfind(|rule| used.clone().any(|own| own == *rule)).unwrap_or(RULES[0]);
        let place: Vec<Entry> = sides(&stretch).map(super::entry).collect();
        let known = steps.iter().flat_map(|step| &step.place).filter(|link| !place.contains(link)).copied().collect();
        let closed = others.iter().flat_map(|&(to, _)| self.linking(head, to).place);
        let cross = closed.chain(steps.iter().flat_map(|step| step.cross.iter().copied())).collect();
        let mut evidence: Vec<Cell> = others.into_iter().flat_map(|(_, failure)| failure.evidence).collect();
        evidence.extend(evidence.is_empty().then_some(head));
        evidence.sort_unstable();
        evidence.dedup();
        Some(Step { place, cross, known, evidence, ..Step::new(rule, sentence(text)) })
    }
}
