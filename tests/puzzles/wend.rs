//! Wend: its solver, its generator, its steps, and its text and JSON forms.

use std::collections::BTreeSet;

use proptest::prelude::*;
use queensbot::unstable::app::coach::{explain, help, hint};
use queensbot::unstable::app::solve::Solved;
use queensbot::unstable::explain::{Difficulty, Help};
use queensbot::unstable::game::{Game as _, Generator};
use queensbot::unstable::games::text::{self, Parsed};
use queensbot::unstable::games::wend::{self, Wend};
use queensbot::unstable::render::Colouring;
use queensbot::{ErrorKind, Solution, Solver};
use serde_json::{Map, Value, json};

use crate::seeded;

const USUAL: &str = "Wend\nOCE#\n#NAM\nBR#I\n#EKL\n";
/// OCEAN, BREAD and MILK.
const THREE: &str = "Wend\nOCEAN\n####B\nMDAER\nI####\nLK###\n4 5 5";

fn parse(text: &str) -> Result<Parsed, String> {
    text::parse(text, None).next().unwrap().map_err(|error| error.to_string())
}

fn words(text: &str) -> Result<Vec<String>, queensbot::Error> {
    let Solution::Wend(words) = Solver::new().solve_text(text)?.solution else { panic!("{text} is no Wend") };
    Ok(words.into_iter().map(|(word, _)| word).collect())
}

#[test]
fn the_words_come_in_the_order_of_the_lengths() {
    assert_eq!(words(&THREE.replace("4 5 5", "5 4 5")).unwrap(), ["OCEAN", "MILK", "BREAD"]);
}

#[test]
fn a_common_word_beats_a_rare_one_and_two_common_ones_tie() {
    assert_eq!(words("Wend\nNEW\n###\nICE\n3 3").unwrap(), ["NEW", "ICE"]);
    let tie = words("Wend\nSTOP\n####\n####\nMILK\n4 4").unwrap_err();
    assert_eq!((tie.kind(), tie.reason()), (ErrorKind::Unsure, Some("ambiguous")));
    assert!(["STOP", "POTS"].iter().all(|word| tie.to_string().contains(word)), "{tie}");
}

#[test]
fn a_rare_word_is_found_when_common_ones_give_no_tiling() {
    assert_eq!(words("Wend\nBIOME\n#####\nMILK#\n#####\n#####\n4 5").unwrap(), ["MILK", "BIOME"]);
}

#[test]
fn without_the_lengths_a_compound_stays_whole_and_what_may_be_one_is_no_answer() {
    assert_eq!(words("Wend\nRAIN\n#WOB\n####\nMILK").unwrap(), ["MILK", "RAINBOW"]);
    let split = words("Wend\nMOON\nKCUD\n####\nMILK").unwrap_err();
    assert!(split.reason() == Some("ambiguous") && split.to_string().contains("scroll"), "{split}");
}

#[test]
fn with_a_word_missing_the_certain_ones_are_named() {
    let error = words(&THREE.replace("OCEAN", "QZXJV")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsolvable);
    assert!(["MILK and BREAD", "words.txt"].iter().all(|part| error.to_string().contains(part)), "{error}");
}

#[test]
fn a_board_is_the_same_however_it_is_typed_or_saved() {
    let usual = parse(THREE).unwrap().board.rows();
    let boxed = |rule: &str, bar: &str| {
        let rows = usual[..5].iter().map(|row| format!("{}\n{rule}\n", format!(" {row} ").replace(' ', bar).trim()));
        format!("{rule}\n{}", rows.collect::<String>())
    };
    for other in [
        "wend 5x5\r\n# Today's board\r\nocean\r\n....b\r\nmdaer\r\ni....\r\nlk...\r\nlengths: 4, 5, 5",
        "Wend,,,,\n4,5,5,,\nO,C,E,A,N\n,,,,B\nM,D,A,E,R\nI,,,,\nL,K,,,",
        "Wend\nO C E A N\n# # # # B\nM D A E R\nI # # # #\nL K # # #\n4 5 5",
        "Wend\n|O|C|E|A|N|\n|---|---|---|---|---|\n|#|#|#|#|B|\n|M|D|A|E|R|\n|I|#|#|#|#|\n|L|K|#|#|#|\n4 5 5",
        "| | | | | |\n|:-|:-|:-|:-|:-|\n|O|C|E|A|N|\n| # | # | # | # | B |\n|M|D|A|E|R|\n|I|#|#|#|#|\n|L|K|#|#|#|\n4 5 5",
        &THREE.replace("Wend\n", ""),
        &(boxed("+---+---+---+---+---+", " | ") + "4 5 5"),
        &(boxed("├───┼───┼───┼───┼───┤", " │ ") + "lengths 4, 5, 5"),
        r#####"{"kind":"wend","size":5,"cells":["OCEAN","####B","MDAER","I####","LK###"],"lengths":[4,5,5]}"#####,
    ] {
        assert_eq!(parse(other).map(|parsed| parsed.board.rows()), Ok(usual.clone()), "{other}");
    }
    for bare in [
        r#####"["OCEAN", "####B", "MDAER", "I####", "LK###"]"#####,
        "# Monday's board\nOCEAN\n####B\nMDAER\nI####\nLK###",
        &usual[..5].join("\n"),
        &usual[..5].join("\n").replace(' ', ","),
    ] {
        assert_eq!(parse(bare).map(|parsed| parsed.board.rows()), Ok(usual[..5].to_vec()), "{bare}");
    }
}

#[test]
fn a_mistake_in_the_text_names_its_cause() {
    for (text, words) in [
        (format!("{USUAL}4 4"), "add up to 8, and the board has 12"),
        (format!("{USUAL}2 10"), "one here has 2"),
        (USUAL.replace('B', "É"), "line 4: 'É' is no part"),
        (USUAL.replace("BR#I", "BRI"), "line 4: this row has 3 cells"),
        ("Wend\nC> A> T>\n. . .\nD O G".into(), "the arrow at row 1, column 3"),
        (r#"{"kind":"wend","size":3,"cells":["CAT","D#S","OGS"],"drawn":[[[0,1],[1,1]]]}"#.into(), "through the wall"),
    ] {
        let message = parse(&text).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn hints_go_from_where_a_word_starts_to_the_word_and_name_a_wrong_one_first() {
    let solved = |text: &str| parse(text).map(|parsed| Solved::of(&parsed.board, &parsed.marks).unwrap()).unwrap();
    let fresh = solved(THREE);
    assert_eq!(help(&fresh, Help::Nudge, &[]).text, "A word of 5 letters starts at row 1, column 1.");
    assert!(hint(&fresh).text.contains("OCEAN"));
    let started = solved("Wend\nO> C> E> A> N\n. . . . B\nM D A< E< R<\nI . . . .\nL K . . .\n4 5 5");
    assert!(hint(&started).text.starts_with("READ from row 3, column 5 is wrong"), "{}", hint(&started).text);
    assert_eq!(help(&started, Help::Check, &[]).text, "1 entry is wrong.");
}

#[test]
fn every_difficulty_is_made_and_every_step_is_a_word_of_the_answer() {
    let mut rules = BTreeSet::new();
    for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
        let mut generator = Generator::new(&Wend, 7, Some(difficulty), 1);
        for board in std::iter::repeat_with(|| generator.make().unwrap()).take(3) {
            let solved = Solved::of(&board, &board.givens()).unwrap();
            let (steps, answer) = (explain(&solved).explanation.steps, wend::paths(&solved.answer));
            assert_eq!(steps.len(), answer.len());
            for step in steps {
                let cells: Vec<_> = step.place.iter().map(|entry| entry.cell).collect();
                assert!(answer.iter().any(|word| word[..word.len() - 1] == cells), "{step:?}");
                rules.insert(step.rule);
            }
        }
    }
    assert!(["dead-end", "only-word", "pocket", "trial"].iter().all(|rule| rules.contains(rule)), "{rules:?}");
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_generated_board_reads_back_from_each_form(size in 4..=8_usize, seed: u64) {
        let board = Wend.generate(size, seed).unwrap();
        let answer = board.only_solution().unwrap();
        let mut object: Map<String, Value> = board.facts(&answer, None).into_iter().map(|(key, value)| (key.into(), value)).collect();
        object.extend([("kind".into(), json!("wend")), ("size".into(), json!(size))]);
        let forms = [board.text(), board.terminal(&answer, Colouring::Plain), Value::from(object).to_string()];
        for (text, marks) in forms.iter().zip([board.givens(), answer.clone(), answer]) {
            let parsed = parse(text).unwrap();
            prop_assert_eq!((parsed.board.rows(), parsed.marks), (board.rows(), marks), "{}", text);
        }
    }
}

#[test]
fn the_users_own_words_count_however_the_file_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("puzzle.txt"), "Wend\nZQOR\n####\nMILK\n####\n4 4\n").unwrap();
    let solve = || {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_queensbot"));
        command.args(["solve", "--json", "puzzle.txt"]).current_dir(&folder).env("QUEENSBOT_CONFIG_DIR", folder.path());
        serde_json::from_slice::<serde_json::Value>(&command.output().unwrap().stdout).unwrap()
    };
    let message = solve()["message"].to_string();
    assert!(
        ["missing from the list", "certain: MILK", "words.txt"].iter().all(|words| message.contains(words)),
        "{message}"
    );
    let notepad: Vec<u8> = "\u{feff}# mine\r\nfoo, Zqor\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [b"zqor".to_vec(), notepad] {
        std::fs::write(folder.path().join("words.txt"), saved).unwrap();
        assert!(solve()["words"].as_array().unwrap().contains(&"ZQOR".into()));
    }
}
