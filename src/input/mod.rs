//! Files, folders and standard input to pixels or text, within the limits. Content decides what a file is.

mod budget;
mod decode;
mod error;
#[cfg(feature = "web")]
pub mod late;
mod profile;
mod sniff;
mod sources;
mod text;
#[cfg(feature = "desktop")]
pub mod video;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use budget::{MemoryBudget, Ticket};
pub use error::InputError;
pub use sources::{Source, expand};

use crate::pixels::Picture;

const MEGABYTE: u64 = 1 << 20;
pub const MAX_FILE_BYTES: u64 = 256 * MEGABYTE;
pub const MAX_PIXELS: u64 = 128_000_000;
/// What decoding one picture may take. Within it, the program stays under a gigabyte.
const MAX_DECODING_BYTES: u64 = 768 * MEGABYTE;
/// JPEG's own limit, and longer than a screenshot of a whole page.
const MAX_SIDE: u32 = 65_535;
/// Files up to this size are read before their turn at the memory budget; a larger one has the budget to itself.
const SMALL_FILE_BYTES: u64 = 16 * MEGABYTE;

/// What an input holds.
#[derive(Debug)]
pub enum Payload {
    Picture(Picture),
    Text(String),
}

/// Reads and decodes one input. Its memory counts against the budget until `ticket` is dropped.
pub fn load(source: Source, ticket: &mut Ticket) -> Result<Payload, InputError> {
    let bytes = match source {
        Source::Stdin => read_within_limit(std::io::stdin().lock(), 0, ticket)?,
        Source::File(path) => {
            let file = File::open(path)?;
            let length = file.metadata()?.len();
            read_within_limit(file, length, ticket)?
        }
        Source::Refused(_, error) => return Err(error),
    };
    decode(bytes, ticket)
}

/// Decodes the bytes of a file.
pub fn decode(bytes: Vec<u8>, ticket: &mut Ticket) -> Result<Payload, InputError> {
    match sniff::image_format(&bytes)? {
        Some(format) => decode::picture(&bytes, format, ticket).map(Payload::Picture),
        None => {
            ticket.reserve(2 * bytes.len() as u64);
            text::decode(&bytes).map(Payload::Text)
        }
    }
}

/// Refuses a picture over the limit, wherever it comes from.
pub fn check_size(width: u32, height: u32) -> Result<(), InputError> {
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(InputError::TooManyPixels { width, height });
    }
    if width.max(height) > MAX_SIDE { Err(InputError::TooLong { width, height }) } else { Ok(()) }
}

/// Refuses work that needs more memory than is free now. Running out in the middle of it would abort the program.
pub fn check_memory(bytes: u64) -> Result<(), InputError> {
    /// What another thread may take in the meantime.
    const SPARE: u64 = 64 * MEGABYTE;
    let mut trial = Vec::<u8>::new();
    if bytes > SMALL_FILE_BYTES {
        trial.try_reserve_exact((bytes + SPARE) as usize).map_err(|_| InputError::OutOfMemory)?;
    }
    drop(std::hint::black_box(trial));
    Ok(())
}

/// Reads one file, or standard input for `-`, outside any batch.
pub fn open(path: &Path) -> Result<Payload, InputError> {
    load(Source::named(path), &mut MemoryBudget::default().join())
}

/// Reads a file that can only be text.
pub fn open_text(path: &Path) -> Result<String, InputError> {
    decode_text(&read_within_limit(File::open(path)?, 0, &mut MemoryBudget::default().join())?)
}

/// Decodes bytes that are no picture which could be opened. If they are meant as one, the error says so.
pub fn decode_text(bytes: &[u8]) -> Result<String, InputError> {
    match sniff::image_format(bytes)? {
        Some(format) => Err(decode::damaged(format, "it cannot be opened here")),
        None => text::decode(bytes),
    }
}

/// `length` is what the file claims: pipes and devices say 0.
fn read_within_limit(mut reader: impl Read, length: u64, ticket: &mut Ticket) -> Result<Vec<u8>, InputError> {
    if length > MAX_FILE_BYTES {
        return Err(InputError::FileTooLarge);
    }
    let mut bytes = Vec::with_capacity(length.min(SMALL_FILE_BYTES) as usize);
    if reader.by_ref().take(SMALL_FILE_BYTES).read_to_end(&mut bytes)? as u64 == SMALL_FILE_BYTES {
        ticket.reserve(u64::MAX);
        // Reserved in one piece, because growth by doubling would pass the limit twice over.
        let rest = MAX_FILE_BYTES + 1 - SMALL_FILE_BYTES;
        let expected = if length == 0 { rest } else { length.saturating_sub(SMALL_FILE_BYTES) };
        bytes.try_reserve_exact(expected as usize).map_err(|_| InputError::OutOfMemory)?;
        reader.take(rest).read_to_end(&mut bytes)?;
    }
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(InputError::FileTooLarge) } else { Ok(bytes) }
}
