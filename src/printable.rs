//! Text from outside, such as a file's name, made safe to show in a terminal, a log or a notification.

use std::borrow::Cow;

/// Whether a character could steer a terminal, or reorder what it shows.
pub fn steers(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A name, with such characters spelled out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(steers) {
        return text.into();
    }
    text.chars()
        .map(|letter| if steers(letter) { letter.escape_default().collect() } else { letter.to_string() })
        .collect()
}

/// A message, with a space for each such character.
pub fn one_line(text: &str) -> String {
    text.trim().replace(steers, " ")
}
