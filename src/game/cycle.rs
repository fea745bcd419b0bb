//! What clicks make of a cell on a page: guessed at first, and then learned from what each one does.

use super::Gesture;
use super::player::Effect;
use crate::button::Button;
use crate::puzzle::Mark;

/// A late paint can pass for a click's effect, so the other button is tried only after seeing each effect this often.
const PROOF: u32 = 2;
/// A page that has shown nothing of this many clicks may want the other button.
const IGNORED: u32 = 2;

/// One click that was seen to work.
struct Step {
    button: Button,
    from: Mark,
    to: Mark,
    times: u32,
}

pub struct Cycle {
    /// The buttons in use, each with what it is thought to make of an empty cell, click after click.
    orders: Vec<(Button, Vec<Mark>)>,
    seen: Vec<Step>,
    /// The marks that must be within reach.
    needed: &'static [Mark],
    ignored: u32,
}

impl Cycle {
    pub fn new(button: Button, order: &[Mark], needed: &'static [Mark]) -> Self {
        Self { orders: vec![(button, order.to_vec())], seen: Vec::new(), needed, ignored: 0 }
    }

    fn step(&self, button: Button, from: Mark) -> Option<&Step> {
        self.seen.iter().find(|step| (step.button, step.from) == (button, from))
    }

    /// What the first click makes of an empty cell, and whether that has been seen.
    pub fn first(&self) -> (Mark, bool) {
        (self.after(&self.orders[0], Mark::Empty), self.step(self.orders[0].0, Mark::Empty).is_some())
    }

    fn after(&self, (button, order): &(Button, Vec<Mark>), from: Mark) -> Mark {
        let guess = match order.iter().position(|&mark| mark == from) {
            Some(nth) => order.get(nth + 1).copied().unwrap_or(Mark::Empty),
            None => order[0],
        };
        self.step(*button, from).map_or(guess, |step| step.to)
    }

    /// The button that leads soonest to a wanted mark, how often to click it now, and the mark that this leaves.
    pub fn towards(&self, from: Mark, is_wanted: impl Fn(Mark) -> bool, hurry: bool) -> (Button, u8, Mark) {
        let firsts = || self.orders.iter().map(|order| (order, self.after(order, from)));
        let leads_on = |next: Mark| self.orders.iter().any(|order| is_wanted(self.after(order, next)));
        let best = firsts().min_by_key(|&(_, next)| (!is_wanted(next), !leads_on(next)));
        let (order, next) = best.expect("one button is always in use");
        match self.after(order, next) {
            second if hurry && !is_wanted(next) && is_wanted(second) => (order.0, 2, second),
            _ => (order.0, 1, next),
        }
    }

    pub fn learn(&mut self, &Effect { before, after, sent, .. }: &Effect) {
        let Some(Gesture::Click(_, button, 1)) = sent else { return };
        if after == before {
            self.ignored += 1;
            if self.seen.is_empty() && self.ignored == IGNORED {
                self.orders[0].0 = button.other();
            }
        } else if after != Mark::Unclear {
            let times = self.step(button, before).filter(|step| step.to == after).map_or(0, |step| step.times);
            self.seen.retain(|step| (step.button, step.from) != (button, before));
            self.seen.push(Step { button, from: before, to: after, times: times + 1 });
            for (_, order) in self.orders.iter_mut().filter(|order| order.0 == button && before == Mark::Empty) {
                order.sort_by_key(|&mark| mark != after);
            }
            if let ([(button, _)], Some(missing)) = (&self.orders[..], self.out_of_reach()) {
                self.orders.push((button.other(), vec![missing]));
            }
        }
    }

    /// A needed mark that the first button is proven never to give.
    fn out_of_reach(&self) -> Option<Mark> {
        let proven = |from: Mark| self.step(self.orders[0].0, from).filter(|step| step.times >= PROOF);
        let only = proven(Mark::Empty)?.to;
        let is_toggle = proven(only)?.to == Mark::Empty;
        self.needed.iter().copied().find(|&mark| is_toggle && mark != only)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Cell;

    const CROSS: Mark = Mark::Symbol(1);
    const QUEEN: Mark = Mark::Symbol(2);

    /// The clicks that each of three cells takes to get its queen, on a page that does what `page` says.
    fn clicks(page: impl Fn(Button, Mark) -> Mark) -> [usize; 3] {
        let mut cycle = Cycle::new(Button::Left, &[CROSS, QUEEN], &[QUEEN]);
        [(); 3].map(|()| {
            let marks = std::iter::successors(Some(Mark::Empty), |&before| {
                let (button, ..) = (before != QUEEN).then(|| cycle.towards(before, |mark| mark == QUEEN, false))?;
                let (after, sent) = (page(button, before), Some(Gesture::Click(Cell::new(0, 0), button, 1)));
                cycle.learn(&Effect { before, after, sent, ..Effect::default() });
                Some(after)
            });
            marks.take(20).count() - 1
        })
    }

    #[test]
    fn each_kind_of_page_is_learned_at_its_first_cell() {
        let toggle = |mark: Mark, own: Mark| if mark == own { Mark::Empty } else { own };
        assert_eq!(clicks(|_, mark| if mark == CROSS { QUEEN } else { toggle(mark, CROSS) }), [2, 2, 2]);
        assert_eq!(clicks(|button, mark| if button == Button::Right { toggle(mark, QUEEN) } else { mark }), [3, 1, 1]);
        assert_eq!(clicks(|button, mark| toggle(mark, if button == Button::Right { QUEEN } else { CROSS })), [5, 1, 1]);
    }
}
