//! Bytes to text, in the encodings that editors and spreadsheets save.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::InputError;

/// How much of a file's start decides whether it is text at all.
const SAMPLE: usize = 4096;

pub(super) fn decode(bytes: &[u8]) -> Result<String, InputError> {
    // A byte order mark overrules this. A drawing starts with no letter, so a line's end is asked first.
    let ending = bytes.chunks(2).take(SAMPLE / 32).find(|pair| matches!(pair, [0, b'\n'] | [b'\n', 0]));
    let encoding = match ending.unwrap_or(bytes) {
        [0, ..] => UTF_16BE,
        [_, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // Text has no control codes but white space, and the end-of-file mark of DOS.
    let is_control = |letter: char| letter < ' ' && !letter.is_whitespace() && letter != '\u{1a}';
    if encoding.decode(&bytes[..bytes.len().min(SAMPLE)]).0.contains(is_control) {
        return Err(InputError::Unrecognised);
    }
    Some(encoding.decode(bytes).0.into_owned()).filter(|text| !text.trim().is_empty()).ok_or(InputError::Empty)
}
