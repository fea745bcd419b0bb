//! Wend moves: click each wrong word away, then draw each missing one by dragging, or else with the keys.

use super::board::{self, Path};
use crate::button::{Button, NamedKey};
use crate::config::theme::WendWay;
use crate::game::player::{Effect, HasControl, Player};
use crate::game::{Gesture, Halt, Move};
use crate::puzzle::{Cell, Mark, links};

/// One loss may be chance. After this many in a row, the next way is tried.
const TRIES: usize = 2;
const ENTER: Gesture = Gesture::Tap(NamedKey::Enter);

pub struct WendPlayer {
    size: usize,
    solution: Vec<Path>,
    answer: Vec<Mark>,
    /// The way that a theme states, or that a move onward has landed in.
    way: Option<WendWay>,
    is_vouched_for: bool,
    /// Moves onward that showed nothing, in a row, and the same for clicks that should have taken a word away.
    losses: usize,
    undo_losses: usize,
    /// The first cell of the word that the keys have started and not yet ended.
    typing: Option<Cell>,
}

impl WendPlayer {
    pub fn new(size: usize, solution: Vec<Path>, way: Option<WendWay>) -> Self {
        let (answer, is_vouched_for) = (board::marks(size, &solution), way == Some(WendWay::Keys));
        Self { size, solution, answer, way, is_vouched_for, losses: 0, undo_losses: 0, typing: None }
    }

    fn way(&self) -> WendWay {
        self.way.unwrap_or(if self.losses < TRIES { WendWay::Drag } else { WendWay::Keys })
    }

    /// A click on its first letter takes a word away. If that is lost, the word may have been read backwards.
    fn removal(&self, path: &[Cell]) -> Move {
        let cell = if self.undo_losses % (TRIES + 1) < TRIES { path[0] } else { path[path.len() - 1] };
        let click = Move::on(cell, Mark::Empty, "remove word", vec![Gesture::Click(cell, Button::Left, 1)]);
        Move { leaves: path.iter().map(|&cell| (cell, Mark::Empty)).collect(), ..click }
    }

    /// The move that makes a word's first `done` letters into its first `then`.
    fn onward(&self, word: &[Cell], done: usize, then: usize, gestures: Vec<Gesture>) -> Move {
        let (marks, from) = (board::marks(self.size, &[word[..then].to_vec()]), done.max(1) - 1);
        let leaves = word[from..then].iter().map(|&cell| (cell, marks[cell.index(self.size)])).collect();
        Move { cell: word[from], name: "word".into(), gestures, leaves }
    }

    fn drags(&self, word: &[Cell], mut done: usize, is_trusted: bool, moves: &mut Vec<Move>) {
        while done < word.len() {
            // The first drag is short, in case the board is only a picture.
            let (head, is_long) = (done.max(1) - 1, is_trusted && (self.way.is_some() || !moves.is_empty()));
            let then = head + 1 + if is_long { links::straight(&word[head..]) } else { 1 };
            moves.push(self.onward(word, done, then, vec![Gesture::Trace(word[head], word[then - 1])]));
            done = then;
        }
    }

    fn keys(&self, word: &[Cell], done: usize, moves: &mut Vec<Move>) {
        if done == 0 {
            moves.push(self.onward(word, 0, 1, vec![Gesture::Select(word[0]), ENTER]));
        }
        for head in done.max(1) - 1..word.len() - 1 {
            let arrow = Gesture::Tap(NamedKey::towards(word[head], word[head + 1]));
            let ending = (head + 2 == word.len()).then_some(ENTER);
            moves.push(self.onward(word, head + 1, head + 2, [arrow].into_iter().chain(ending).collect()));
        }
        if done == word.len() && self.typing == Some(word[0]) {
            moves.push(self.onward(word, done, done, vec![ENTER]));
        }
    }
}

impl Player for WendPlayer {
    /// A word that the keys have not ended looks right, and does not count yet.
    fn accepts(&self, cell: Cell, mark: Mark) -> bool {
        self.answer[cell.index(self.size)] == mark && self.typing != Some(cell)
    }

    fn plan(&self, marks: &[Mark], hurry: bool) -> Vec<Move> {
        let is_hidden = |path: &Path| {
            path[path.len() - 1].neighbours(self.size).any(|next| marks[next.index(self.size)] == Mark::Unclear)
        };
        // The beginning of a word is drawn again if the page will not go on from it.
        let can_go_on = |path: &Path| match self.way() {
            WendWay::Drag => self.losses < TRIES,
            WendWay::Keys => self.typing == Some(path[0]),
        };
        let is_kept = |path: &Path| {
            self.solution.contains(path)
                || board::is_right(path, &self.solution) && (can_go_on(path) || is_hidden(path))
        };
        let (right, wrong): (Vec<Path>, Vec<Path>) = board::paths(marks).into_iter().partition(is_kept);
        let done = |word: &Path| right.iter().find(|drawn| drawn[0] == word[0]).map_or(0, Vec::len);
        // A word that is under way comes before all else, since a press elsewhere would end it.
        let mut words: Vec<&Path> = self.solution.iter().collect();
        words.sort_by_key(|word| (self.typing != Some(word[0]), done(word) == 0));
        let mut moves: Vec<Move> = wrong.iter().map(|path| self.removal(path)).collect();
        for word in words {
            match self.way() {
                WendWay::Drag => self.drags(word, done(word), hurry, &mut moves),
                WendWay::Keys => self.keys(word, done(word), &mut moves),
            }
        }
        moves
    }

    fn is_vouched_for(&self) -> bool {
        self.is_vouched_for
    }

    fn landed(&mut self, effect: &Effect) {
        if !effect.empties {
            self.way = Some(self.way());
        }
        self.note_keys(effect);
        (self.losses, self.undo_losses) = (0, 0);
    }

    fn lost(&mut self, effect: &Effect, _: HasControl) -> Result<(), Halt> {
        match (effect.after == effect.before, effect.empties) {
            (true, false) => self.losses += 1,
            (true, true) => self.undo_losses += 1,
            (false, _) => {}
        }
        // Enter may yet show, and pressing it again would then end the word.
        self.note_keys(effect);
        Ok(())
    }
}

impl WendPlayer {
    fn note_keys(&mut self, effect: &Effect) {
        if effect.sent == Some(ENTER) {
            self.typing = self.solution.iter().map(|word| word[0]).find(|&first| first == effect.cell);
        }
    }
}
