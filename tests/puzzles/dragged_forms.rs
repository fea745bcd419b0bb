//! Zip and Patches: their generators, and their text and JSON forms.

use queensbot::unstable::explain::Difficulty;
use queensbot::unstable::game::{AnyGame, Generator};
use queensbot::unstable::games::text::{self, Parsed};
use queensbot::unstable::games::{patches::Patches, zip::Zip};
use queensbot::unstable::render::Colouring;
use serde_json::{Map, Value, json};

const GAMES: [AnyGame; 2] = [&Zip, &Patches];

fn parse(text: &str) -> Result<Parsed, String> {
    text::parse(text, None).next().unwrap().map_err(|error| error.to_string())
}

#[test]
fn every_size_has_one_solution_and_reads_back_from_each_form() {
    for (game, size) in GAMES.into_iter().flat_map(|game| (3..=12).map(move |size| (game, size))) {
        let board = game.generate(size, 1).unwrap();
        let answer = board.only_solution().unwrap();
        let mut object: Map<String, Value> =
            board.facts(&answer, None).into_iter().map(|(k, v)| (k.into(), v)).collect();
        object.extend([("kind".into(), json!(game.id())), ("size".into(), json!(size))]);
        let (json, plain) = (Value::from(object).to_string(), board.terminal(&answer, Colouring::Plain));
        for (text, marks) in [(board.text(), board.givens()), (plain, answer.clone()), (json, answer)] {
            let parsed = parse(&text).unwrap();
            assert_eq!((parsed.board.rows(), parsed.marks), (board.rows(), marks), "{text}");
        }
    }
}

#[test]
fn every_difficulty_can_be_made() {
    for game in GAMES {
        for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
            assert!(Generator::new(game, 6, Some(difficulty), 1).make().is_ok(), "{game:?} {difficulty}");
        }
    }
}

#[test]
fn a_board_is_the_same_however_it_is_typed_or_saved() {
    let zips = ["zip 3x3\r\n1_..\r\n..|.\r\n..2", "Zip,,,\n1_,,,\n,|,,\n,,2.0,", "Zip\n|1_ . .|\n|. . | .|\n|0 0 2|"];
    let patches =
        ["PATCHES\n\nwide3;;\n;;\n;any;", "Patches\n\"3 W\"\t.\t.\n.\t.\t.\n\t?\t", "Patches\nw3 . .\n...\n.?."];
    for (usual, others) in [("Zip\n1_ . .\n. .| .\n. . 2", zips), ("Patches\n3w . .\n. . .\n. ? .", patches)] {
        for other in others {
            assert_eq!(
                parse(other).map(|parsed| parsed.board.rows()),
                Ok(parse(usual).unwrap().board.rows()),
                "{other}"
            );
        }
    }
}

#[test]
fn a_mistake_names_its_place_and_its_cause() {
    for (text, words) in [
        ("Zip\n1 . .\n. .\n. . 2", "line 3: this row has 2 cells"),
        ("Zip\n1 . .\n. q .\n. . 2", "line 3: 'q' is no part"),
        ("Zip\n1 . .\n. . .\n. . 3", "line 4: row 3, column 3 has 3, but there is no 2"),
        ("Zip\n1 . .\n. 1 .\n. . 2", "line 3: row 2, column 2 has a second 1"),
        ("Zip\n1< . .\n. . .\n. . 2", "line 2: the arrow at row 1, column 1"),
        ("Zip\n1 . .\n. .> .\n. . 2", "line 3: no arrows lead"),
        ("Zip\n1 .\n. 2", "3 to 12 cells a side"),
        ("Zip\n1 . .\n. . .\n. . .", "at least the numbers 1 and 2"),
        ("Patches\n3q . .\n. . .\n. ? .", "line 2: cell 1 is \"3q\""),
        ("Patches\n. . .\n. . .\n. 10 .", "line 4: the clue at row 3, column 2 asks for 10"),
        ("Patches\nA:3 . .\n. A:. .\n. ? .", "no rectangle"),
        ("Patches\n3 . . .\n. . . .\n. ? . .", "3 high and 4 wide"),
        (r#"{"kind":"zip","size":3,"numbers":[[0,0],[3,0]]}"#, "off a board"),
        (r#"{"kind":"zip","size":3,"numbers":[[0,0],[2,2]],"path":[[0,0],[1,1]]}"#, "jumps"),
        (r#"{"kind":"patches","size":99999999999,"clues":[]}"#, "3 to 12"),
        (r#"{"kind":"patches","size":3,"clues":[[0,0,"round",2]]}"#, "`clues` is wrong"),
        (r#"{"kind":"patches","size":3,"clues":[[0,0,"any",9]],"drawn":[[1,1,3,1]]}"#, "does not fit"),
    ] {
        let message = parse(text).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}
