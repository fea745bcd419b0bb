//! Sentences and lists in plain English.

use std::fmt::Display;

/// A sentence: with a capital and a full stop.
pub fn sentence(text: String) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// "a", "a and b", or "a, b and c". Items with commas of their own are parted by semicolons.
pub fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [] | [_] => items.concat(),
        [most @ .., last] if most.len() > 1 && items.iter().any(|item| item.contains(',')) => {
            format!("{}; {conjunction} {last}", most.join("; "))
        }
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}

/// The first `count` items, parted by semicolons, and then how many more there are.
pub fn first_few(items: impl ExactSizeIterator<Item = impl Display>, count: usize) -> String {
    let more = items.len().checked_sub(count + 1).map(|more| format!("and {} more", more + 1));
    items.take(count).map(|item| item.to_string()).chain(more).collect::<Vec<_>>().join("; ")
}
