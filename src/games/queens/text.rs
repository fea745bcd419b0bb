//! Queens as text: a label a cell, a drawing of the borders, a Star Battle with one star, or JSON.

use super::{Board, CROSS, QUEEN, Queens, QueensBoard};
use crate::game::{BLANKS, Claim, Element, Keys, Notation, Read, Row, Started, XmlReader, unstarted};
use crate::games::text::{codes, line, number};
use crate::puzzle::{Cell, Side};

impl Notation for Queens {
    /// `a` and `A` are one region, unless the board needs them to be two.
    fn table(&self, rows: &[Row]) -> Read {
        match drawn_borders(rows) {
            Some(borders) => between(rows.len(), &borders).map_err(|mistake| (rows[0].line, mistake)),
            None => labelled(rows, str::to_uppercase).or_else(|error| labelled(rows, str::to_owned).map_err(|_| error)),
        }
    }

    /// Anything can be a label, so it is for the other games to show that a table is theirs.
    fn claim(&self, rows: &[Row], read: &Read) -> Option<Claim> {
        Some(match read {
            Err(_) => Claim::LastResort,
            Ok(_) if drawn_borders(rows).is_some() => Claim::Fits,
            Ok(_) if Row::tokens(rows).any(|cell| BLANKS.contains(&cell)) => Claim::Weak,
            Ok(_) => Claim::Likely,
        })
    }

    /// puzz.link has five borders in a letter: the upright ones, and then from a new letter the level ones.
    fn code(&self, code: &str) -> Option<Result<Started, String>> {
        let (size, rest) = codes::puzz_link(code, "starbattle")?;
        let letters = rest.strip_prefix("1/")?.chars().map(|letter| letter.to_digit(32)).collect::<Option<Vec<_>>>()?;
        let each = (size * size.checked_sub(1)?).div_ceil(5);
        let is_border = |side: &Side| {
            let Cell { row, col } = side.first;
            let bit = if side.is_vertical() { row * (size - 1) + col } else { 5 * each + row * size + col };
            letters[bit / 5] & 16 >> (bit % 5) != 0
        };
        (letters.len() == 2 * each).then(|| between(size, &Side::all(size).filter(is_border).collect::<Vec<_>>()))
    }

    fn xml_reader(&self, root: &str) -> Option<XmlReader> {
        (root == "Legup").then_some(|mut elements| {
            let puzzle = (&mut elements).find(|element| element.name == "puzzle")?;
            let refusal =
                "of LEGUP's puzzles, only a whole Star Battle with one star is read; take a screenshot instead";
            Some((puzzle.line, legup(&puzzle, elements).unwrap_or_else(|| Err(refusal.into()))))
        })
    }
}

fn legup(puzzle: &Element, elements: &mut dyn Iterator<Item = Element>) -> Option<Result<Started, String>> {
    let value = |element: &Element, name: &str| element.attributes.get(name)?.parse::<usize>().ok();
    let board = elements.next().filter(|_| puzzle.attributes.get("name").is_some_and(|name| name == "StarBattle"))?;
    let size = value(&board, "size").filter(|&size| size <= line::LARGEST && value(&board, "puzzle_num") == Some(1))?;
    let (mut regions, mut region) = (vec![None; size * size], 0);
    for element in elements.take_while(|element| element.name != "/board") {
        region += usize::from(element.name == "region");
        if element.name == "cell" {
            let cell = Keys::cell("cell", size, value(&element, "y")?, value(&element, "x")?).ok()?;
            regions[cell.index(size)] = Some(region);
        }
    }
    Some(of_regions(size, &regions.into_iter().collect::<Option<Vec<_>>>()?, Vec::new()))
}

/// The borders of a boxed drawing whose cells are all empty.
fn drawn_borders(rows: &[Row]) -> Option<Vec<Side>> {
    Row::tokens(rows).all(|cell| ["", "."].contains(&cell)).then(|| Row::walls(rows)).filter(|walls| !walls.is_empty())
}

fn between(size: usize, borders: &[Side]) -> Result<Started, String> {
    let open = Side::all(size).filter(|side| !borders.contains(side));
    of_regions(size, &Side::components(size, open), Vec::new())
}

fn of_regions(size: usize, regions: &[usize], labels: Vec<String>) -> Result<Started, String> {
    let board =
        Board::new(size, regions).map_err(|error| format!("{error}; check the board, or name the game with --game"))?;
    Ok(unstarted(QueensBoard::labelled(board, labels)))
}

fn labelled(rows: &[Row], spelling: fn(&str) -> String) -> Read {
    let mut labels: Vec<String> = Vec::new();
    let mut regions = Vec::new();
    for row in rows {
        for (column, cell) in (1..).zip(&row.cells) {
            if ["", "."].contains(cell) {
                let mistake =
                    format!("cell {column} is empty, and every cell of a Queens board belongs to a region; fill it in");
                return Err((row.line, mistake));
            }
            let label = number(cell).map_or_else(|| spelling(cell), |number| number.to_string());
            regions.push(labels.iter().position(|known| *known == label).unwrap_or_else(|| {
                labels.push(label);
                labels.len() - 1
            }));
        }
    }
    of_regions(rows.len(), &regions, labels).map_err(|mistake| (rows[0].line, mistake))
}

pub fn from_json(size: usize, json: &Keys) -> Result<Started, String> {
    let labels: Vec<usize> = json.rows("regions", size)?.concat().chars().map(|letter| letter as usize).collect();
    let regions = Board::new(size, &labels).map_err(|error| format!("{error}; check `regions`"))?;
    let board = QueensBoard::labelled(regions, Vec::new());
    let mut marks = board.givens();
    for (key, mark) in [("crosses", CROSS), ("queens", QUEEN)] {
        json.cells(key, size)?.into_iter().flatten().for_each(|cell| marks[cell.index(size)] = mark);
    }
    Ok((board, marks))
}
