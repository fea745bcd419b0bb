//! Every game as a matrix, a list or a boxed drawing, and in the codes of other tools. The writers here share no code
//! with the readers.

use proptest::prelude::*;
use queensbot::unstable::game::{AnyBoard, AnyGame};
use queensbot::unstable::games::{self, text};
use queensbot::unstable::puzzle::{Cell, Side};
use serde_json::{Value, json};

use crate::seeded;
use crate::text_forms::{QUEENS, only, read};

fn game(name: &str) -> AnyGame {
    games::named(name).unwrap()
}

fn generated(name: &str, size: usize, seed: u64) -> AnyBoard {
    game(name).generate(size, seed).unwrap()
}

fn fact(board: &AnyBoard, key: &str) -> Value {
    board.facts(&board.givens(), None).into_iter().find(|fact| fact.0 == key).map_or(json!([]), |fact| fact.1)
}

fn listed(board: &AnyBoard, key: &str) -> Vec<Vec<Value>> {
    serde_json::from_value(fact(board, key)).unwrap()
}

fn place(entry: &[Value], at: usize) -> Cell {
    Cell::new(entry[at].as_u64().unwrap() as usize, entry[at + 1].as_u64().unwrap() as usize)
}

/// A token a cell, and nothing for an empty one.
fn tokens(board: &AnyBoard) -> Vec<String> {
    let (size, mut cells) = (board.size(), vec![String::new(); board.size().pow(2)]);
    for (number, entry) in (1..).zip(listed(board, "numbers")) {
        cells[place(&entry, 0).index(size)] = format!("{number}");
    }
    for entry in listed(board, "clues") {
        let clue = format!("{}{}", entry[3], &entry[2].as_str().unwrap()[..1]).replace("nulla", "?");
        cells[place(&entry, 0).index(size)] = clue.replace("null", "").replace('a', "");
    }
    let rows =
        ["cells", "regions"].map(|key| serde_json::from_value::<Vec<String>>(fact(board, key)).unwrap().concat());
    cells.iter_mut().zip(rows.concat().chars()).filter(|pair| pair.1 != '.').for_each(|(cell, own)| *cell = own.into());
    cells
}

fn table(cells: &[String], blank: &str, between: &str) -> Vec<String> {
    let cells: Vec<&str> = cells.iter().map(|cell| if cell.is_empty() { blank } else { cell }).collect();
    cells.chunks(cells.len().isqrt()).map(|row| row.join(between)).collect()
}

/// `mark` gives what is drawn on a side that is not plain.
fn boxed(cells: &[String], plain: [char; 2], mark: impl Fn(Side) -> Option<char>) -> String {
    let size = cells.len().isqrt();
    let mut text = "+---".repeat(size) + "+\n";
    for row in 0..size {
        let side = |col, down, right| Side { first: Cell::new(row, col), second: Cell::new(row + down, col + right) };
        let cell = |col| format!("{:^3}{}", cells[row * size + col], mark(side(col, 0, 1)).unwrap_or(plain[0]));
        let rule = |col| format!("{0}{1}{0}+", plain[1], mark(side(col, 1, 0)).unwrap_or(plain[1]));
        text +=
            &format!("|{}\n+{}\n", (0..size).map(cell).collect::<String>(), (0..size).map(rule).collect::<String>());
    }
    text
}

/// Runs of empty cells as letters, from `first` for one up to `z`.
fn packed(cells: &[String], first: u8, number: impl Fn(&str) -> String) -> String {
    let letters = |run: &[String]| char::from(first + run.len() as u8 - 1);
    let runs = cells.chunk_by(|a, b| a.is_empty() && b.is_empty()).map(|run| match run[0].is_empty() {
        true => run.chunks(usize::from(b'z' - first) + 1).map(letters).collect(),
        false => number(&run[0]),
    });
    runs.collect()
}

fn rows_of(text: &str, game: Option<AnyGame>) -> Vec<Result<Vec<String>, String>> {
    text::parse(text, game)
        .map(|found| found.map(|parsed| parsed.board.rows()).map_err(|error| error.to_string()))
        .collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_game_reads_back_from_a_matrix_and_a_list(seed: u64, blank in prop::sample::select(vec!["0", "-1", "null", "."])) {
        for name in ["queens", "tango", "zip", "patches", "sudoku"] {
            let cells = tokens(&generated(name, 6, seed));
            let quoted: Vec<String> = cells.iter().map(|cell| if cell.is_empty() { cell.clone() } else { json!(cell).to_string() }).collect();
            let list = format!("[[{}]]", table(&quoted, &blank.replace('.', "\".\""), ", ").join("], ["));
            let matrix = table(&cells, blank, " ").join("\n");
            let forms = [format!("6 6\n{matrix}"), format!("{{\"grid\": {list}}}"), format!("grid = {}", list.replace("], ", "],\n")), list];
            for text in forms {
                let found: Vec<_> = text::parse(&text, Some(game(name))).map(|parsed| parsed.map(|parsed| tokens(&parsed.board))).collect();
                prop_assert_eq!(found, [Ok(cells.clone())], "{}", text);
            }
        }
    }

    #[test]
    fn every_game_reads_back_from_a_spreadsheet_and_a_markdown_table(seed: u64, is_named: bool) {
        for name in ["queens", "tango", "zip", "patches", "sudoku"] {
            let mut cells = tokens(&generated(name, 6, seed));
            if name == "tango" {
                // Its signs are lost here, and these show whose table it is.
                cells[..2].clone_from_slice(&["S".into(), "M".into()]);
            }
            let rows: Vec<String> = table(&cells, ".", " | ").iter().map(|row| format!("| {row} |")).collect();
            let markdown = |rule: &str| format!("{}\n|{}\n{}", rows[0], rule.repeat(6), rows[1..].join("\n"));
            for text in [table(&cells, "", "\t").join("\n"), markdown("---|"), markdown(":-:|"), markdown(" :--- |")] {
                let found: Vec<_> = text::parse(&text, is_named.then(|| game(name))).map(|parsed| parsed.map(|parsed| tokens(&parsed.board))).collect();
                let is_ambiguous = !is_named && matches!(&found[..], [Err(error)] if error.to_string().contains(&format!("--game {name}")));
                prop_assert!(is_ambiguous || found == [Ok(cells.clone())], "{}\n{:?}", text, found);
            }
        }
    }

    #[test]
    fn every_game_reads_back_from_a_boxed_drawing(seed: u64, is_named: bool) {
        for name in ["queens", "tango", "zip", "patches", "sudoku"] {
            let board = generated(name, 6, seed);
            let sides = [listed(&board, "signs"), listed(&board, "walls")].concat();
            let mark = |side: Side| {
                let entry = sides.iter().find(|entry| [place(entry, 0), place(entry, 2)] == [side.first, side.second])?;
                Some(entry.get(4).map_or('#', |sign| sign.as_str().unwrap().chars().next().unwrap()))
            };
            let text = boxed(&tokens(&board), ['|', '-'], mark);
            prop_assert_eq!(rows_of(&text, is_named.then(|| game(name))), [Ok(board.rows())], "{}", text);
        }
    }

    #[test]
    fn queens_reads_back_from_its_borders(size in 5..=9_usize, seed: u64) {
        let board = generated("queens", size, seed);
        let cells = tokens(&board);
        let is_border = |side: Side| side.second.row == size || side.second.col == size || cells[side.first.index(size)] != cells[side.second.index(size)];
        let drawing = boxed(&vec![String::new(); size * size], [' ', ' '], |side| is_border(side).then_some(if side.is_vertical() { '|' } else { '-' }));
        let letters = |is_vertical: bool| {
            let bits: Vec<bool> = Side::all(size).filter(|side| side.is_vertical() == is_vertical).map(is_border).collect();
            let digit = |five: &[bool]| char::from_digit((0..5).map(|at| u32::from(five.get(at) == Some(&true)) << (4 - at)).sum(), 32).unwrap();
            bits.chunks(5).map(digit).collect::<String>()
        };
        let link = format!("https://puzz.link/p?starbattle/{size}/{size}/1/{}{}", letters(true), letters(false));
        let region = |label: char| {
            let own = Cell::all(size).filter(|cell| cells[cell.index(size)] == label.to_string());
            format!("<region><cells>{}</cells></region>\n", own.map(|cell| format!("<cell value='0' x='{}' y='{}'/>", cell.col, cell.row)).collect::<String>())
        };
        let legup = format!("<?xml version='1.0'?>\n<Legup><puzzle name='StarBattle'><board size='{size}' puzzle_num='1'>{}</board></puzzle></Legup>", ('A'..).take(size).map(region).collect::<String>());
        for text in [drawing, link, legup, board.rows().join("/")] {
            prop_assert_eq!(rows_of(&text, None), [Ok(board.rows())], "{}", text);
        }
    }

    #[test]
    fn sudoku_reads_back_from_each_tools_code(seed: u64) {
        let board = generated("sudoku", 9, seed);
        let (cells, answer) = (tokens(&board), board.only_solution().unwrap());
        let placed = |(at, cell): (usize, &String)| match (cell.is_empty(), at % 7) {
            (true, 0) => format!("+{}", answer[at].number()),
            (true, _) => ".".into(),
            _ => cell.clone(),
        };
        let wiki = |cell: &String| {
            let bits = cell.parse().map_or(0x3FE, |digit: u32| 1 << digit | 1);
            [bits / 32, bits % 32].map(|half| char::from_digit(half, 32).unwrap())
        };
        let given = |cell: &String| cell.parse().map_or(json!({}), |digit: u8| json!({"value": digit, "given": true}));
        let grid: Vec<Vec<Value>> = cells.chunks(9).map(|row| row.iter().map(given).collect()).collect();
        let solo = packed(&cells, b'a', |digit| format!("{digit}_"));
        for text in [
            format!("3x3:{solo}"),
            format!("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html#3x3%3A{solo}"),
            format!(":0100:4:{}::412:", cells.iter().enumerate().map(placed).collect::<String>()),
            table(&cells, "0", "").join("."),
            format!("http://pzv.jp/p.html?sudoku/9/9/{}", packed(&cells, b'g', str::to_owned)),
            format!("[today](https://puzz.link/p?sudoku/9/9/{})", packed(&cells, b'g', str::to_owned)),
            format!("https://www.sudokuwiki.org/sudoku.htm?bd={}", cells.iter().flat_map(wiki).collect::<String>()),
            format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(&json!({"size": 9, "title": "Mine", "grid": grid}).to_string())),
        ] {
            prop_assert_eq!(rows_of(&text, None), [Ok(board.rows())], "{}", text);
        }
    }

    #[test]
    fn tango_reads_back_from_unruly_and_from_zeros_and_ones(seed: u64) {
        let cells = tokens(&generated("tango", 6, seed));
        let symbols = cells.split_inclusive(|cell| !cell.is_empty()).chain(cells.last().filter(|last| !last.is_empty()).map(|_| &[][..]));
        let letter = |run: &[String]| {
            let skipped = run.iter().filter(|cell| cell.is_empty()).count();
            "z".repeat(skipped / 25) + &char::from(if run.contains(&"S".into()) { b'A' } else { b'a' } + (skipped % 25) as u8).to_string()
        };
        let binary = table(&cells, "x", ",").join("\n").replace('S', "1").replace('M', "0");
        for (text, game) in [(format!("6x6:{}", symbols.map(letter).collect::<String>()), None), (binary, Some(game("tango")))] {
            prop_assert_eq!(tokens(&text::parse(&text, game).next().unwrap().unwrap().board), cells.clone(), "{}", text);
        }
    }

    #[test]
    fn patches_reads_back_from_shikaku(seed: u64) {
        let board = generated("patches", 7, seed);
        let solution = board.facts(&board.givens(), board.only_solution().as_deref()).into_iter().find(|fact| fact.0 == "solution").unwrap().1;
        let mut cells = vec![String::new(); 49];
        for [row, col, height, width] in serde_json::from_value::<Vec<[usize; 4]>>(solution).unwrap() {
            cells[row * 7 + col] = (height * width).to_string();
        }
        let hex = |area: &str| area.parse().map(|area: u8| if area < 16 { format!("{area:x}") } else { format!("-{area:x}") }).unwrap();
        for text in [format!("7x7:{}", packed(&cells, b'a', |area| format!("{area}_"))), format!("https://puzz.link/p?shikaku/7/7/{}", packed(&cells, b'g', hex))] {
            prop_assert_eq!(tokens(&only(&text).unwrap()), cells.clone(), "{}", text);
        }
    }
}

#[test]
fn a_table_that_names_no_game_is_settled_by_its_tokens_or_its_one_solution() {
    for (text, name) in [
        ("[[1,0,0,0,0],[0,0,0,0,0],[0,0,2,0,0],[0,0,0,0,0],[0,0,0,0,3]]", "Zip"),
        ("1 2 3 4\n8 7 6 5\n9 . . .\n10 . . .", "Zip"),
        ("1 1 x x\nx 0 x x\n1 x x x\nx x 0 x", "Tango"),
        ("[\"SS..\", \".M..\", \"S...\", \"..M.\"]", "Tango"),
        ("4w . . .\n4s . . .\n. . . 4\n4 . . .", "Patches"),
        (&generated("tango", 6, 1).rows()[1..].join("\n"), "Tango"),
        (&generated("zip", 7, 1).rows().join("\n"), "Zip"),
    ] {
        assert_eq!(only(text).map(|board| board.game().name()), Ok(name), "{text}");
    }
    let mut cells = vec![String::new(); 36];
    (cells[0], cells[14], cells[30]) = ("1".into(), "2".into(), "3".into());
    let list = format!("[[{}]]", table(&cells, "0", ", ").join("], ["));
    for text in [table(&cells, "0", " ").join("\n"), list, boxed(&cells, ['|', '-'], |_| None)] {
        assert!(only(&text).unwrap_err().to_string().contains("--game zip or --game sudoku"), "{text}");
    }
}

#[test]
fn a_spreadsheets_empty_rows_and_columns_belong_to_a_sparse_board() {
    for (text, name, size) in
        [("1,,3,,\n,,,,\n,2,,,\n,,,,\n,,,,", "zip", 5), (",,,\n6w,,4w,\n,4s,,\n,,2,", "patches", 4)]
    {
        for (text, game) in
            [",", "\t"].into_iter().flat_map(|gap| [None, Some(game(name))].map(|game| (text.replace(',', gap), game)))
        {
            let sizes: Vec<_> = text::parse(&text, game).map(|found| found.map(|parsed| parsed.board.size())).collect();
            assert_eq!(sizes, [Ok(size)], "{text}");
        }
    }
}

#[test]
fn a_long_decimal_number_is_no_puzzle() {
    let error = only(r#"{"type": "Point", "coordinates": [12.3401234012341, 4.5]}"#).unwrap_err();
    assert!(error.to_string().contains("no key holds a whole board"), "{error}");
}

#[test]
fn walls_and_signs_that_cannot_be_read_are_never_left_out() {
    let cells = "[[1,0,0,0,0],[0,0,0,0,0],[0,0,2,0,0],[0,0,0,0,0],[0,0,0,0,3]]";
    for text in [format!(r#"{{"grid": {cells}, "walls": [[0, 1]]}}"#), format!("grid = {cells}\nwalls = [(0, 1)]")] {
        assert!(only(&text).unwrap_err().to_string().contains("walls or signs"), "{text}");
    }
}

#[test]
fn a_code_that_is_not_read_is_refused_by_its_tools_name() {
    let killer = lz_str::compress_to_base64(
        &json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4], "killercage": [1]}).to_string(),
    );
    for (text, name) in [
        ("https://puzz.link/p?nurikabe/5/5/g5k2o1k3g".into(), "puzz.link"),
        ("https://puzz.link/p?starbattle/5/5/2/00000000".into(), "puzz.link"),
        (format!("https://f-puzzles.com/?load={killer}"), "f-puzzles"),
        ("https://sudokupad.app/abc123".into(), "SudokuPad"),
        ("https://www.sudokuwiki.org/sudoku.htm?bd=S9B0102".into(), "SudokuWiki"),
        (format!("https://www.sudokuwiki.org/SudokuX.aspx?bd=12{}", "0".repeat(79)), "SudokuWiki link"),
        (format!("https://puzzles.example/jigsaw/12{}", ".".repeat(79)), "further rules"),
        ("2x2x:1o".into(), "Simon Tatham"),
        ("<Legup><puzzle name='Nurikabe'><board size='5'/></puzzle></Legup>".into(), "LEGUP"),
        ("https://puzzles.example/today".into(), "links are never opened"),
    ] {
        let error = only(&text).unwrap_err().to_string();
        assert!(error.contains(name), "{text}: {error}");
    }
}

#[test]
fn words_in_a_row_and_marks_in_a_string_do_not_mislead_the_search_of_lists() {
    let rows =
        ["aabb", "aabc", "dacc", "ddcc"].map(|row| row.chars().map(|label| format!("{label}lue")).collect::<Vec<_>>());
    assert_eq!(read(&json!({"title": "Day #3 // \"hard\" [1", "colours": rows}).to_string()), [QUEENS]);
    assert_eq!(read(r#"[["\ud83d\udfe5","\ud83d\udfe5",1,1],["🟥","🟥",1,2],[3,"🟥",2,2],[3,3,2,2]]"#), [QUEENS]);
}
