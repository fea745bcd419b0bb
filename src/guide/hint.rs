//! A hint on the live board: its evidence in a dashed frame, its conclusion, and its sentence beside the board.

use crate::explain::{Detail, Entry, Step};
use crate::game::AnyBoard;
use crate::play::Place;
use crate::puzzle::Mark;
use crate::render::colours::{DARK_INK, PAPER};
use crate::render::scene::{self, at, rounded};
use crate::render::{DIGIT_HEIGHT, Scene, Shape, pen, text_width, wrap};

/// The text is this share of the board's side to the em, and at least this many pixels.
const TEXT: (f32, f32) = (1.0 / 26.0, 15.0);
/// In ems.
const PANEL_WIDTH: f32 = 19.0;
const LINE_HEIGHT: f32 = 1.35;
const PADDING: f32 = 0.8;
/// In cells: between the board and the panel, and from the board to the middle of its numbers.
const GAP: f32 = 0.7;
const NUMBERS: f32 = 0.28;

/// A step that is shown, with only the entries that are still to be made.
pub struct Lit {
    step: Step,
    /// What is said of the marks, after the step's own sentence.
    key: String,
    is_done: bool,
}

impl Lit {
    /// `explained` is what has been said of the marks before, and is not said again.
    pub fn new(step: Step, explained: &mut Vec<&'static str>) -> Self {
        let Step { rule, evidence, cross, known, place, .. } = &step;
        let is_deduction = *rule != Step::MISTAKE;
        let is_link = known.iter().any(|entry| entry.detail != Detail::None);
        let parts = [
            (!is_deduction, "The cross marks it."),
            (evidence.len() > usize::from(!is_deduction), "Dashed: the cells to look at."),
            (is_deduction && !cross.is_empty(), "Crossed or ringed: ruled out."),
            (is_link, "Dashed links: forced elsewhere."),
            (!is_link && !known.is_empty(), "Dots: ruled out before."),
            (!place.is_empty(), "Drawn in: what to enter."),
            (
                is_deduction && place.is_empty() && ![Step::NUDGE, Step::CHECK].contains(rule),
                "Ask again for the next step.",
            ),
        ];
        let new: Vec<&str> =
            parts.into_iter().filter(|part| part.0 && !explained.contains(&part.1)).map(|part| part.1).collect();
        explained.extend(&new);
        Self { step, key: new.join(" "), is_done: false }
    }

    /// Drops what the player has done. A wrong mark where one is due may be on its way to the right one.
    pub(super) fn follow(&mut self, board: &AnyBoard, marks: &[Mark]) {
        let answer = board.solve(marks).ok().and_then(|found| found.into_first());
        let mistake = answer.and_then(|answer| board.mistake(marks, &answer));
        let (step, deduction) = (&mut self.step, board.deduction(marks));
        if step.rule == Step::MISTAKE {
            return self.is_done = mistake.is_none_or(|mistake| mistake.focus() != step.focus());
        }
        let is_due = |entry: &Entry| {
            deduction.is_open(*entry)
                || mistake.as_ref().is_some_and(|wrong| wrong.evidence.first() == Some(&entry.cell))
        };
        let places = !step.place.is_empty();
        [&mut step.place, &mut step.cross, &mut step.known].into_iter().for_each(|entries| entries.retain(is_due));
        self.is_done = step.place.is_empty() && (places || step.cross.is_empty());
    }

    pub(super) fn draw(&self, place: &Place, scene: &mut Scene) {
        let (board, step) = (&place.reading.board, &self.step);
        if self.is_done {
            return;
        }
        let em = (TEXT.0 * scene.size as f32).max(TEXT.1 / place.grid.pitch());
        step.pen(scene, |entry, is_out, scene| board.draw_entry(entry, is_out, scene));
        for (name, cells) in board.names().into_iter().filter(|(name, _)| step.text.contains(name)) {
            let cell = cells.iter().min_by_key(|cell| {
                (!step.evidence.contains(cell), step.place.iter().any(|entry| entry.cell == **cell))
            });
            cell.into_iter().for_each(|&cell| tag(at(cell, 0.0, 0.5), 0.6 * em, &name, scene));
        }
        for (number, middle) in (1..=scene.size).map(|number| (number.to_string(), number as f32 - 0.5)) {
            [(-NUMBERS, middle), (middle, -NUMBERS)].into_iter().for_each(|spot| tag(spot, 0.7 * em, &number, scene));
        }
        panel(&[step.text.replace('`', ""), self.key.clone()], em, place, scene);
    }
}

/// A word on a small white label.
fn tag((row, col): scene::Place, em: f32, text: &str, scene: &mut Scene) {
    let (half_width, half_height) = (text_width(text, em) / 2.0 + 0.2 * em, 0.55 * em);
    scene.add(
        Shape::Polygon(rounded((row - half_height, col - half_width), (row + half_height, col + half_width), 0.2 * em)),
        PAPER,
    );
    scene.add(Shape::Text { centre: (row, col), height: DIGIT_HEIGHT * em, text: text.into() }, DARK_INK);
}

/// The top left corner of a panel of this height and width: the first side of the board that has room, or else as far
/// to the right as the monitor goes. `screen` is the monitor's corners. All is in cells.
fn panel_corner(size: f32, (height, width): (f32, f32), [low, high]: [scene::Place; 2]) -> scene::Place {
    let (row, col) = (0.0_f32.min(high.0 - height).max(low.0), ((size - width) / 2.0).min(high.1 - width).max(low.1));
    let sides = [(row, size + GAP), (row, -GAP - width), (size + GAP, col), (-GAP - height, col)];
    let fits =
        |&(row, col): &scene::Place| row >= low.0 && col >= low.1 && row + height <= high.0 && col + width <= high.1;
    sides.into_iter().find(fits).unwrap_or((row, (high.1 - width).max(low.1)))
}

fn panel(paragraphs: &[String], em: f32, place: &Place, scene: &mut Scene) {
    let wrapped = paragraphs.iter().zip([DARK_INK, pen::INK]).filter(|(text, _)| !text.is_empty());
    let lines: Vec<_> = wrapped
        .flat_map(|(text, ink)| wrap(text, em, PANEL_WIDTH * em).into_iter().map(move |line| (line, ink)))
        .collect();
    let (height, width) = ((lines.len() as f32 * LINE_HEIGHT + 2.0 * PADDING) * em, (PANEL_WIDTH + 2.0 * PADDING) * em);
    let (board, pitch) = (place.reading.grid.bbox(), place.grid.pitch());
    let screen = [(0, 0), (place.screen.height as i32, place.screen.width as i32)]
        .map(|(y, x)| ((y - board.y) as f32 / pitch, (x - board.x) as f32 / pitch));
    let (top, left) = panel_corner(scene.size as f32, (height, width), screen);
    let corners = rounded((top, left), (top + height, left + width), 0.4 * em);
    scene.add(Shape::Polygon(corners.clone()), PAPER);
    scene.add(Shape::Outline(corners, 0.12 * em), pen::INK);
    for (nth, (text, ink)) in lines.into_iter().enumerate() {
        let centre = (
            top + (PADDING + (nth as f32 + 0.5) * LINE_HEIGHT) * em,
            left + PADDING * em + text_width(&text, em) / 2.0,
        );
        scene.add(Shape::Text { centre, height: DIGIT_HEIGHT * em, text }, ink);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_panel_takes_the_first_side_that_has_room() {
        let corner =
            |left: f32, right: f32, bottom: f32| panel_corner(8.0, (2.0, 4.0), [(-1.0, left), (bottom, right)]);
        assert_eq!(corner(-9.0, 20.0, 9.0), (0.0, 8.0 + GAP));
        assert_eq!(corner(-9.0, 9.0, 9.0), (0.0, -GAP - 4.0));
        assert_eq!(corner(-1.0, 9.0, 20.0), (8.0 + GAP, 2.0));
        assert_eq!(corner(-1.0, 9.0, 9.0), (0.0, 5.0));
    }
}
