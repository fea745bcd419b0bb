//! Packs a word list for `scripts/make-words`. Standard input has a word and its level a line, in the order of their bytes.

use std::io::{BufRead, stdin, stdout};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut list = fst::MapBuilder::new(stdout().lock())?;
    for line in stdin().lock().lines() {
        let line = line?;
        let (word, level) = line.split_once(' ').ok_or("a line has no level")?;
        list.insert(word, level.parse()?)?;
    }
    Ok(list.finish()?)
}
