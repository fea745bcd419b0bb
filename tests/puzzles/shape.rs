//! A game is one folder: the rest of the source does not know the games.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use queensbot::unstable::games;

/// The library's enum of solutions, the stored theme format, calibration, and an example in the help.
const MOST_FILES_THAT_NAME_A_GAME: usize = 6;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Whether any line but a comment has a game's name as a word. `zip` is also a method and a function of iterators.
fn names_a_game(source: &str) -> bool {
    let code = source.split("#[cfg(test)]").next().unwrap().lines().map(str::trim_start);
    code.filter(|line| !["//", "/*", "*"].iter().any(|mark| line.starts_with(mark))).any(|line| {
        let line = line
            .replace("queensbot", "")
            .replace("QUEENSBOT", "")
            .replace("zip(", "")
            .replace("ZIP", "")
            .replace("gzip", "");
        let line = line.replace("gunzip", "").to_lowercase();
        games::ALL.iter().any(|game| line.contains(&game.id())) || line.contains("queen")
    })
}

#[test]
fn few_files_outside_the_games_name_one() {
    let outside = files_under("src".as_ref()).into_iter().filter(|path| !path.starts_with("src/games"));
    let naming: Vec<PathBuf> =
        outside.filter(|path| std::fs::read_to_string(path).is_ok_and(|source| names_a_game(&source))).collect();
    println!("{naming:#?}");
    assert!(naming.len() <= MOST_FILES_THAT_NAME_A_GAME, "{naming:#?}");
    assert!(naming.contains(&"src/solution.rs".into()), "the search finds nothing");
}

#[test]
fn every_game_has_the_same_files() {
    let expected = [
        "board.rs",
        "draw.rs",
        "generator.rs",
        "mod.rs",
        "page.css",
        "page.js",
        "play.rs",
        "read",
        "rules",
        "solver.rs",
        "text.rs",
    ];
    for game in games::ALL {
        let entries = Path::new("src/games").join(game.id()).read_dir().unwrap();
        let names: BTreeSet<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        assert!(names.iter().eq(expected), "{game:?} has {names:?}");
    }
}
