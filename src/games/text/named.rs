//! The sections of a text: what stands under a line that names a game, and what stands under none.

use std::iter::once;

use super::line::{self, Text, is_padding};
use super::{Found, MAX_ERRORS, Problem, Puzzles, found, has_table, json, layout, line_of, lists, meaning};
use crate::game::{AnyBoard, AnyGame, Line};
use crate::games;

/// No heading is longer than this, in bytes, even with a spreadsheet's empty columns.
const MAX_HEADING: usize = 80;
/// No puzzle has more lines than this, so no longer run is tried.
const MAX_LINES: usize = 400;
/// A longer text is a list of puzzles in one form, and no mixture of forms.
const MAX_MIXED_BYTES: usize = 1 << 20;

/// The game that a line names, with no other letters than those of a size such as "6x6" or a "No. 12".
fn heading(line: &str) -> Option<AnyGame> {
    let line = Some(line.trim_start_matches(|letter| is_padding(letter) || ",;".contains(letter)))
        .filter(|line| line.len() <= MAX_HEADING)?;
    let (name, rest) = line.split_at(line.find(|letter: char| !letter.is_alphabetic()).unwrap_or(line.len()));
    let game = games::named(name).filter(|game| game.notation().parser().is_some())?;
    let mut words = line::uncommented(rest).unwrap_or("").split(|letter: char| !letter.is_alphabetic());
    words.all(|word| ["", "x", "no"].contains(&word.to_lowercase().as_str())).then_some(game)
}

pub fn puzzles(text: Text, wanted: Option<AnyGame>) -> Puzzles {
    let mut rest = text;
    let sections = std::iter::from_fn(move || {
        let (start, named) = rest.lines().next().map(|(number, line)| (number, heading(line)))?;
        let next = rest.lines().skip(1).find(|line| heading(line.1).is_some());
        let section;
        (section, rest) = rest.split_at(next.map_or(&rest.text[rest.text.len()..], |line| line.1));
        Some(match (named, wanted) {
            (Some(game), Some(wanted)) if game != wanted => {
                Box::new(once(Err(Problem::OtherGame(game, wanted).at(start))))
            }
            (Some(game), _) => own_form(section.after(start), start, game, wanted),
            (None, Some(game)) if next.is_none() => own_form(section, start, game, wanted),
            (None, _) => tables(section, wanted),
        })
    });
    Box::new(sections.flatten())
}

/// A section that starts with a puzzle of `game`: in the game's own form, or else as any table.
fn own_form(section: Text, start: usize, game: AnyGame, wanted: Option<AnyGame>) -> Puzzles {
    let (first, mut rest) = match take_puzzle(section, start, game) {
        Some((first @ Ok(_), rest)) => (first, Some(rest)),
        failed => {
            let mut tables = tables(section, Some(game)).peekable();
            let is_table = |found: &Found| match found {
                Err(error) => matches!(error.problem, Problem::Code(_) | Problem::OtherGame(..)),
                Ok(_) => true,
            };
            return match failed.filter(|_| !tables.peek().is_some_and(is_table)) {
                Some((error, _)) => Box::new(once(error)),
                None => Box::new(tables),
            };
        }
    };
    let others = std::iter::from_fn(move || {
        let text = rest.take()?;
        let next = wanted.and_then(|game| take_puzzle(text, text.lines().find(|line| !is_blank(line))?.0, game));
        let Some((next @ Ok(_), after)) = next else { return Some(tables(text, wanted)) };
        rest = Some(after);
        Some(Box::new(once(next)))
    });
    Box::new(once(first).chain(others.flatten()))
}

fn is_blank(line: &Line) -> bool {
    line.1.chars().all(is_padding)
}

/// Reads the most paragraphs that make one puzzle in a game's own form, and returns the text after them.
fn take_puzzle(text: Text, start: usize, game: AnyGame) -> Option<(Found, Text)> {
    let parser = game.notation().parser()?;
    let kept = |line| if game.notation().is_row(line) { Some(line) } else { line::uncommented(line) };
    let lines = text.lines().filter_map(|(number, line)| Some((number, kept(line)?)));
    let lines: Vec<Line> = lines.take(MAX_LINES).take_while(|line| line.1.len() <= line::MAX_LINE_BYTES).collect();
    // A spreadsheet's empty row is all tabs, and parts no paragraphs.
    let tabs = |line: &Line| line.1.matches('\t').count();
    let width = lines.iter().find(|line| line.1.trim_start().contains('\t')).map(tabs);
    let is_blank = |line: &Line| is_blank(line) && Some(tabs(line)) != width.filter(|&tabs| tabs > 1);
    let filled = |end: usize| lines[..end].iter().copied().filter(|line| !is_blank(line)).collect::<Vec<_>>();
    let ends = (1..=lines.len()).filter(|&end| !is_blank(&lines[end - 1]) && lines.get(end).is_none_or(is_blank));
    let mut tries = ends.take(2 * line::LARGEST).map(|end| (end, parser(&filled(end))));
    let mut best =
        tries.next().unwrap_or((0, Err((start, "no rows follow the game's name; write a row a line".into()))));
    for (end, next) in tries {
        // Where each row is a paragraph of its own, the error of the whole says most.
        if next.is_ok() || best.1.is_err() && filled(best.0).len() * 2 <= best.0 + 1 {
            best = (end, next);
        }
    }
    Some((found(start, best.1, None), text.after(lines[..best.0].last().map_or(0, |line| line.0))))
}

/// The puzzles of a section that names no game. Its lists come first, and where it has none, its lines.
fn tables(text: Text, game: Option<AnyGame>) -> Puzzles {
    let is_guessed = game.is_none() && text.text.len() <= line::MAX_LINE_BYTES;
    // A game's own form without the name, if its board passes a test.
    let guess = |test: fn(&AnyBoard) -> bool| {
        let passes = |(found, _): (Found, Text)| found.is_ok_and(|parsed| test(&parsed.board));
        let own = games::ALL.iter().find(|&&own| is_guessed && take_puzzle(text, 0, own).is_some_and(passes))?;
        Some(own_form(text, text.first, *own, None))
    };
    if let Some(puzzles) = guess(|board| board.game().notation().is_unmistakable(board)) {
        return puzzles;
    }
    let listed = || lists::puzzles(text, game);
    let mut plain = layout::puzzles(text, game).map(meaning::whole(text)).peekable();
    let is_listed = listed().take(MAX_ERRORS).any(|(found, _)| has_table(&found));
    let is_short = text.text.len() <= MAX_MIXED_BYTES;
    if is_listed && is_short {
        let (mut found, taken): (Vec<Found>, Vec<_>) = listed().unzip();
        let is_taken = |line: usize| {
            taken.get(taken.partition_point(|lines| *lines.end() < line)).is_some_and(|lines| lines.contains(&line))
        };
        let others: String =
            text.lines().flat_map(|(number, line)| [if is_taken(number) { "" } else { line }, "\n"]).collect();
        // The rest is mostly code, so its faults are none.
        found.extend(layout::puzzles(Text { text: &others, ..text }, game).filter(Result::is_ok));
        found.sort_by_key(line_of);
        return Box::new(found.into_iter());
    } else if !is_listed && plain.peek().is_some_and(Result::is_ok) {
        return Box::new(plain);
    } else if let Some(puzzles) = guess(|board| board.only_solution().is_some()) {
        return puzzles;
    } else if listed().next().is_some() {
        return Box::new(listed().map(|found| found.0));
    }
    let is_table = plain.peek().is_some_and(has_table);
    let lines: Vec<Line> = text.lines().take_while(|_| is_short && !is_table).collect();
    let games = games::ALL.iter().filter(|&&each| game.is_none_or(|game| game == each));
    match games.flat_map(|game| game.notation().spaced(&lines)).collect::<Vec<_>>() {
        spaced if !spaced.is_empty() => Box::new(spaced.into_iter().map(|(line, read)| found(line, read, None))),
        _ if json::after_remarks(text.text).starts_with('{') => json::puzzles(text, game),
        _ => Box::new(plain),
    }
}
