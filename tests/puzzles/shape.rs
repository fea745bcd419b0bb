//! A game is one folder: the rest of the source does not know the games.

use std::collections::{BTreeMap, BTreeSet};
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
        "correct.rs",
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
        // A module is a file or a folder.
        let module = |name: &str| name.replace(".rs", "");
        assert!(names.iter().map(|name| module(name)).eq(expected.map(module)), "{game:?} has {names:?}");
    }
}

/// The other top-level modules that each one names.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for path in files_under("src".as_ref()).into_iter().filter(|path| path.extension().is_some_and(|own| own == "rs")) {
        let module = path.iter().nth(1).unwrap().to_string_lossy().replace(".rs", "");
        let source = std::fs::read_to_string(&path).unwrap();
        let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
            Some(list) => list.split('}').next().unwrap().split(',').map(str::trim).collect(),
            None => vec![rest],
        });
        let names =
            paths.map(|path| path.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap());
        imports.entry(module.clone()).or_default().extend(names.filter(|&name| name != module).map(String::from));
    }
    imports
}

#[test]
fn the_top_level_modules_import_in_no_circle() {
    let mut left = imports();
    assert!(left["reader"].contains("games"), "the search finds nothing");
    while let Some(leaf) =
        left.iter().find(|(_, used)| !used.iter().any(|other| left.contains_key(other))).map(|(name, _)| name.clone())
    {
        left.remove(&leaf);
    }
    assert!(left.is_empty(), "these are in a circle, or import one: {left:#?}");
}
