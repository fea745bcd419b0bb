//! The reader by itself.

use std::path::{Path, PathBuf};

use image::RgbImage;
use queensbot::unstable::game::AnyGame;
use queensbot::unstable::game::Verdict;
use queensbot::unstable::games::queens::Queens;
use queensbot::unstable::games::sudoku;
use queensbot::unstable::games::sudoku::Sudoku;
use queensbot::unstable::games::{patches::Patches, tango::Tango, wend::Wend, zip::Zip};
use queensbot::unstable::input::{self, MemoryBudget, Payload};
use queensbot::unstable::pixels::Picture;
use queensbot::unstable::reader::{ReadOptions, Reader};
use queensbot::unstable::vision::ocr::DigitReader;

use crate::measure::{by_turns, median};
use crate::painter::{Daily, Sheet};
use crate::{Fallible, painter, pictures};

fn decode(bytes: &[u8]) -> Option<Picture> {
    match input::decode(bytes.to_vec(), &mut MemoryBudget::default().join()) {
        Ok(Payload::Picture(picture)) => Some(picture),
        _ => None,
    }
}

/// About 1080p, or more.
fn is_large(picture: &Picture) -> bool {
    picture.width() * picture.height() >= 1900 * 1000
}

/// The time to read each large picture of a game, and to decode it. Each reader is new, and so remembers no tile.
fn against_decoding(files: &[PathBuf], game: AnyGame, options: &ReadOptions) -> Fallible<Vec<(f64, f64)>> {
    let mut times = Vec::new();
    for file in files {
        let bytes = std::fs::read(file)?;
        let Some(picture) = decode(&bytes).filter(is_large) else { continue };
        let read = || Reader::new(options.clone()).read(&picture);
        if matches!(read(), Ok(Verdict::Sure(reading)) if reading.board.game() == game) {
            times.push(by_turns(11, read, || decode(&bytes)));
        }
    }
    Ok(times)
}

fn print_against_decoding(name: &str, times: &[(f64, f64)], target: f64) {
    let (read, decode) = (median(times.iter().map(|time| time.0)), median(times.iter().map(|time| time.1)));
    let ratio = median(times.iter().map(|(read, decode)| read / decode));
    println!(
        "  {name}, {} files: read {read:.2} ms, decode {decode:.2} ms; ratio {ratio:.2} (target: at most {target})",
        times.len()
    );
}

/// Finding and reading a Queens board, against decoding its PNG.
pub fn queens(scratch: &Path, files: &[PathBuf]) -> Fallible {
    let sets = match files {
        [] => vec![("1080p", pictures::desktops(scratch, 1.0, 5)?), ("4K", pictures::desktops(scratch, 2.0, 5)?)],
        files => vec![("1080p and larger", files.to_vec())],
    };
    for (name, files) in sets {
        print_against_decoding(name, &against_decoding(&files, &Queens, &ReadOptions::default())?, 0.3);
    }
    Ok(())
}

/// Finding and reading Tango, Zip, Patches and Wend, and finding nothing, against decoding the PNG.
pub fn dailies(scratch: &Path, files: &[PathBuf]) -> Fallible {
    for game in [&Tango as AnyGame, &Zip, &Patches, &Wend] {
        let made = |seed: u64| {
            let size = [6, 6, 8][seed as usize % 3];
            let daily = Daily::fresh(game.generate(size, seed).ok_or("no such size")?, 420 / size as i32, false);
            let mut desktop = pictures::desktop(1.0, seed);
            painter::paste(&mut desktop, &daily.paint(), 720, 200);
            pictures::saved(scratch, &seed.to_string(), &desktop)
        };
        let files = if files.is_empty() { (0..5).map(made).collect::<Fallible<_>>()? } else { files.to_vec() };
        print_against_decoding(game.name(), &against_decoding(&files, game, &ReadOptions::default())?, 1.0);
    }
    let mut empty = pictures::desktop(1.0, 0);
    painter::paste(&mut empty, &RgbImage::from_pixel(480, 480, [255; 3].into()), 720, 200);
    let bytes = std::fs::read(pictures::saved(scratch, "empty", &empty)?)?;
    let picture = decode(&bytes).ok_or("the desktop did not decode")?;
    let (read, decode) = by_turns(11, || Reader::new(ReadOptions::default()).read(&picture), || decode(&bytes));
    println!("  No board: read {read:.2} ms, decode {decode:.2} ms; ratio {:.2} (target: at most 3)", read / decode);
    Ok(())
}

/// The user's files, or else five 1080p desktops with a Sudoku on each.
fn sudoku_files(scratch: &Path, files: &[PathBuf]) -> Fallible<Vec<PathBuf>> {
    if files.is_empty() { (0..5).map(|seed| sudoku_desktop(scratch, seed)).collect() } else { Ok(files.to_vec()) }
}

fn sudoku_desktop(scratch: &Path, seed: u64) -> Fallible<PathBuf> {
    let mut desktop = pictures::desktop(1.0, seed);
    let sheet =
        Sheet { pitch: 50, pencilled: seed == 0, ..Sheet::of(sudoku::generate(9, seed).ok_or("no such size")?) };
    painter::paste(&mut desktop, &sheet.print(), 700, 180);
    pictures::saved(scratch, &seed.to_string(), &desktop)
}

/// Finding and reading a Sudoku with each digit reader, against decoding its PNG.
pub fn sudoku(scratch: &Path, files: &[PathBuf]) -> Fallible {
    let files = sudoku_files(scratch, files)?;
    for digits in [DigitReader::Auto, DigitReader::Builtin] {
        let options = ReadOptions { digits, ..ReadOptions::default() };
        let times = against_decoding(&files, &Sudoku, &options)?;
        print_against_decoding(&format!("{digits:?}"), &times, 1.0);
    }
    Ok(())
}
