//! Puzzles under a line that names their game.

use super::line::{self, is_padding};
use super::{Found, Parsed, Problem, check_game, layout};
use crate::game::{AnyGame, Line, TextParser};
use crate::games;

/// No heading is longer than this, in bytes, even with a spreadsheet's empty columns.
const MAX_HEADING: usize = 80;
/// No puzzle has more lines than this, so no longer run is tried.
const MAX_LINES: usize = 400;

/// The game that a line names, with no other letters than those of a size such as "6x6" or a "No. 12".
fn heading(line: &str) -> Option<(AnyGame, TextParser)> {
    let line = Some(line.trim_start_matches(|letter| is_padding(letter) || ",;".contains(letter)))
        .filter(|line| line.len() <= MAX_HEADING)?;
    let (name, rest) = line.split_at(line.find(|letter: char| !letter.is_alphabetic()).unwrap_or(line.len()));
    let game = games::named(name)?;
    let mut words = line::uncommented(rest).unwrap_or("").split(|letter: char| !letter.is_alphabetic());
    Some(game)
        .zip(game.text_parser())
        .filter(|_| words.all(|word| ["", "x", "no"].contains(&word.to_lowercase().as_str())))
}

/// Whether a text has a heading, or is said to be of a game that has one.
pub fn applies(text: &str, game: Option<AnyGame>) -> bool {
    game.is_some_and(|game| game.text_parser().is_some()) || line::lines(text).any(|line| heading(line).is_some())
}

pub fn puzzles(text: &str, wanted: Option<AnyGame>) -> Vec<Found> {
    let lines: Vec<Line> =
        (1..).zip(line::lines(text)).filter_map(|(number, line)| Some((number, line::uncommented(line)?))).collect();
    let mut found = Vec::new();
    for section in lines.chunk_by(|_, next| heading(next.1).is_none()) {
        let rest = match (heading(section[0].1), wanted.and_then(|game| game.text_parser())) {
            (Some((game, parser)), _) => match check_game(game, wanted) {
                Ok(()) => take_puzzle(parser, section[0].0, &section[1..], &mut found),
                Err(mistake) => {
                    found.push(Err(Problem::Other(mistake).at(section[0].0)));
                    &[]
                }
            },
            (None, Some(parser)) if section.len() == lines.len() => {
                take_puzzle(parser, section[0].0, section, &mut found)
            }
            (None, _) => section,
        };
        found.extend(unnamed(rest, wanted.filter(|game| game.text_parser().is_none())));
    }
    if found.is_empty() { vec![Err(Problem::NoPuzzle.at(1))] } else { found }
}

fn is_blank(line: &Line) -> bool {
    line.1.chars().all(is_padding)
}

/// Reads the most paragraphs that make one puzzle, and returns the lines after them.
fn take_puzzle<'a>(parser: TextParser, start: usize, lines: &'a [Line<'a>], found: &mut Vec<Found>) -> &'a [Line<'a>] {
    let ends = (1..=lines.len().min(MAX_LINES))
        .filter(|&end| !is_blank(&lines[end - 1]) && lines.get(end).is_none_or(is_blank));
    let mut tries =
        ends.map(|end| (end, parser(&lines[..end].iter().copied().filter(|line| !is_blank(line)).collect::<Vec<_>>())));
    let mut best =
        tries.next().unwrap_or((0, Err((start, "no rows follow the game's name; write a row a line".into()))));
    for (end, next) in tries {
        // Where each row is a paragraph of its own, the error of the whole says most.
        if next.is_ok()
            || best.1.is_err() && lines[..best.0].iter().filter(|line| !is_blank(line)).count() * 2 <= best.0 + 1
        {
            best = (end, next);
        }
    }
    let is_read = best.1.is_ok();
    found.push(match best.1 {
        Ok((board, marks)) => Ok(Parsed { board, marks, line: start }),
        Err((line, mistake)) => Err(Problem::Other(mistake).at(line)),
    });
    if is_read { &lines[best.0..] } else { &[] }
}

/// The Queens and Sudoku puzzles among named ones. Lines that are only words are titles.
pub(super) fn unnamed(lines: &[Line], game: Option<AnyGame>) -> Vec<Found> {
    let text: String = lines.iter().flat_map(|line| [line.1, "\n"]).collect();
    let number = |line: usize| lines.get(line - 1).map_or(line, |own| own.0);
    let found = layout::Puzzles::new(&text, game)
        .filter(|found| !matches!(found, Err(error) if matches!(error.problem, Problem::NoPuzzle | Problem::Link)));
    found
        .map(|found| {
            found
                .map(|parsed| Parsed { line: number(parsed.line), ..parsed })
                .map_err(|error| error.problem.at(number(error.line)))
        })
        .collect()
}
