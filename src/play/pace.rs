//! How fast a page can be played, learned from what it does with each move.

use std::time::Duration;

/// The pauses that are tried, in milliseconds: none, a frame, and then just over the limits that pages are known for.
const LADDER: [u64; 6] = [0, 20, 70, 160, 330, 600];
/// About what a lost move costs in waiting and mending, in milliseconds.
const COST_OF_A_LOSS: f32 = 500.0;
/// Until the page has answered once, nothing says how slow it is.
const FIRST_TIMEOUT: Duration = Duration::from_millis(1500);
/// Until it has lost a move, one that does not show is more likely late than lost.
const TRUSTING_TIMEOUT: Duration = Duration::from_millis(1000);
/// Even a quick page can stall for a quarter of a second, and answering a late paint with a click undoes a queen.
const LEAST_TIMEOUT: Duration = Duration::from_millis(450);
/// One stall of the whole machine should not slow every later wait beyond this.
const MOST_TIMEOUT: Duration = Duration::from_secs(4);

/// A pause before some kind of input event.
///
/// It is the step of the ladder that promises the least time a landed move. A step not yet tried is taken to lose
/// nothing, so a page that ignores quick clicks climbs until they land, and one that loses them at random comes back.
pub struct Gap {
    least: Duration,
    /// Moves landed and moves lost, at each step.
    record: [(f32, f32); LADDER.len()],
}

impl Gap {
    pub fn at_least(least: Duration) -> Self {
        Self { least, record: Default::default() }
    }

    fn length_at(&self, step: usize) -> Duration {
        self.least + Duration::from_millis(LADDER[step])
    }

    fn step(&self) -> usize {
        let cost = |&step: &usize| {
            let (landed, lost) = self.record[step];
            let risk = lost / (landed + lost + 1.0);
            (self.length_at(step).as_millis() as f32 + risk * COST_OF_A_LOSS) / (1.0 - risk)
        };
        (0..LADDER.len()).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(0)
    }

    pub fn length(&self) -> Duration {
        self.length_at(self.step())
    }

    /// Notes the fate of an event that came `interval` after the one before.
    pub fn record(&mut self, interval: Duration, landed: bool) {
        // After waiting out a lost move, the next event's fate says nothing about this pause.
        if interval < self.length() + LEAST_TIMEOUT * 3 / 4 {
            let (wins, losses) = &mut self.record[self.step()];
            *if landed { wins } else { losses } += 1.0;
        }
    }
}

/// How long to wait for a move to show before calling it lost.
#[derive(Default)]
pub struct Timeout {
    slowest_answer: Option<Duration>,
    loses_moves: bool,
}

impl Timeout {
    pub fn answered_in(&mut self, time: Duration) {
        self.slowest_answer = self.slowest_answer.max(Some(time));
    }

    pub fn page_has_answered(&self) -> bool {
        self.slowest_answer.is_some()
    }

    pub fn lost_one(&mut self) {
        self.loses_moves = true;
    }

    /// The time within which this page can be expected to paint.
    pub fn usual(&self) -> Duration {
        let enough = |slowest: Duration| (2 * slowest + LEAST_TIMEOUT / 2).clamp(LEAST_TIMEOUT, MOST_TIMEOUT);
        self.slowest_answer.map_or(FIRST_TIMEOUT, enough)
    }

    /// The wait for a move that follows this many lost in a row.
    pub fn after(&self, losses: u32) -> Duration {
        match (self.loses_moves, self.usual()) {
            (false, usual) => usual.max(TRUSTING_TIMEOUT),
            (true, usual) if self.page_has_answered() => (usual + usual * losses / 2).min(MOST_TIMEOUT),
            (true, usual) => usual,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pause, in milliseconds, after 60 moves on a page that takes the `nth` after a pause if `lands` says so.
    fn settles_at(lands: impl Fn(u32, u128) -> bool) -> u128 {
        let mut gap = Gap::at_least(Duration::ZERO);
        (1..=60).for_each(|nth| gap.record(gap.length(), lands(nth, gap.length().as_millis())));
        gap.length().as_millis()
    }

    #[test]
    fn a_page_that_keeps_up_gets_no_pause() {
        assert_eq!(settles_at(|_, _| true), 0);
    }

    #[test]
    fn a_page_that_ignores_quick_clicks_gets_just_enough() {
        assert_eq!(settles_at(|_, pause| pause >= 140), 160);
        assert_eq!(settles_at(|nth, pause| pause > 125 || nth % 2 == 0), 160);
    }

    #[test]
    fn losses_that_no_pause_prevents_do_not_slow_play_down() {
        assert!(settles_at(|nth, _| nth % 5 != 0) <= 70);
    }

    #[test]
    fn the_timeout_covers_twice_the_slowest_answer() {
        let mut timeout = Timeout::default();
        [250, 20].map(Duration::from_millis).into_iter().for_each(|time| timeout.answered_in(time));
        timeout.lost_one();
        assert!(timeout.after(0) > Duration::from_millis(500));
        assert!(timeout.after(1) > timeout.after(0));
    }
}
