//! Bytes to text, in the encodings that editors and spreadsheets save.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::InputError;

/// How much of a file's start decides its encoding, and whether it is text at all.
const SAMPLE: usize = 4096;

pub(super) fn decode(bytes: Vec<u8>) -> Result<String, InputError> {
    let text = match Encoding::for_bom(&bytes).map(|(encoding, _)| encoding).or_else(|| unmarked_utf16(&bytes)) {
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        None if is_binary(bytes.iter().copied().map(char::from)) => {
            return Err(InputError::Unrecognised);
        }
        None => String::from_utf8(bytes).unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned()),
    };
    if is_binary(text.chars()) {
        Err(InputError::Unrecognised)
    } else if text.trim().is_empty() {
        Err(InputError::Empty)
    } else {
        Ok(text)
    }
}

/// Puzzles are mostly ASCII, which in UTF-16 leaves every other byte 0.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>().0;
    let mostly_zero = |half: usize| 2 * pairs.iter().filter(|pair| pair[half] == 0).count() > pairs.len();
    match (mostly_zero(0), mostly_zero(1)) {
        (true, false) => Some(UTF_16BE),
        (false, true) => Some(UTF_16LE),
        _ => None,
    }
}

/// Text has no control codes but white space, and the end-of-file mark of DOS.
fn is_binary(text: impl Iterator<Item = char>) -> bool {
    text.take(SAMPLE).any(|letter| letter < ' ' && !letter.is_whitespace() && letter != '\u{1a}')
}
