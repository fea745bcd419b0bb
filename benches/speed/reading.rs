//! The reader by itself.

use std::path::{Path, PathBuf};

use image::RgbImage;
use queensbot::unstable::game::AnyGame;
use queensbot::unstable::game::Verdict;
use queensbot::unstable::games::queens::Queens;
use queensbot::unstable::games::sudoku;
use queensbot::unstable::games::sudoku::Sudoku;
use queensbot::unstable::games::{patches::Patches, tango::Tango, zip::Zip};
use queensbot::unstable::input::{self, MemoryBudget, Payload};
use queensbot::unstable::pixels::{ImagePoint, Picture};
use queensbot::unstable::reader::{ReadOptions, Reader};
use queensbot::unstable::render::Canvas;
use queensbot::unstable::vision::ocr::DigitReader;

use crate::dailies::Daily;
use crate::measure::{by_turns, median, quiet, succeeds};
use crate::printer::{Sheet, write};
use crate::{Fallible, painter, pictures};

fn decode(bytes: &[u8]) -> Option<Picture> {
    match input::decode(bytes.to_vec(), &mut MemoryBudget::default().join()) {
        Ok(Payload::Picture(picture)) => Some(picture),
        _ => None,
    }
}

/// The picture in a file, if it holds a board of this game.
fn with_board(bytes: &[u8], game: AnyGame, reader: &mut Reader) -> Option<Picture> {
    decode(bytes)
        .filter(|picture| matches!(reader.read(picture), Ok(Verdict::Sure(reading)) if reading.board.game() == game))
}

/// About 1080p, or more.
fn is_large(picture: &Picture) -> bool {
    picture.width() * picture.height() >= 1900 * 1000
}

/// `times` has each file's reading and decoding.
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
    let mut reader = Reader::new(ReadOptions::default());
    for (name, files) in sets {
        let mut times = Vec::new();
        for file in files {
            let bytes = std::fs::read(file)?;
            if let Some(picture) = with_board(&bytes, &Queens, &mut reader).filter(is_large) {
                times.push(by_turns(11, || reader.read(&picture), || decode(&bytes)));
            }
        }
        print_against_decoding(name, &times, 0.5);
    }
    Ok(())
}

/// The user's files, or else five 1080p desktops with a Sudoku on each.
/// Finding and reading Tango, Zip and Patches, and finding nothing, against decoding the PNG.
pub fn dailies(scratch: &Path, files: &[PathBuf]) -> Fallible {
    let mut reader = Reader::new(ReadOptions::default());
    for (game, target) in [(&Tango as AnyGame, 1.0), (&Zip, 2.0), (&Patches, 2.0)] {
        let made = |seed: u64| {
            let size = [6, 6, 8][seed as usize % 3];
            let daily = Daily::fresh(game.generate(size, seed).ok_or("no such size")?, 420 / size as i32, false);
            let mut desktop = pictures::desktop(1.0, seed);
            painter::paste(&mut desktop, &daily.paint(), 720, 200);
            pictures::saved(scratch, &seed.to_string(), &desktop)
        };
        let mut times = Vec::new();
        for file in if files.is_empty() { (0..5).map(made).collect::<Fallible<_>>()? } else { files.to_vec() } {
            let bytes = std::fs::read(file)?;
            if let Some(picture) = with_board(&bytes, game, &mut reader).filter(is_large) {
                times.push(by_turns(11, || reader.read(&picture), || decode(&bytes)));
            }
        }
        print_against_decoding(game.name(), &times, target);
    }
    let mut empty = pictures::desktop(1.0, 0);
    painter::paste(&mut empty, &RgbImage::from_pixel(480, 480, [255; 3].into()), 720, 200);
    let bytes = std::fs::read(pictures::saved(scratch, "empty", &empty)?)?;
    let picture = decode(&bytes).ok_or("the desktop did not decode")?;
    let (read, decode) = by_turns(11, || reader.read(&picture), || decode(&bytes));
    println!("  No board: read {read:.2} ms, decode {decode:.2} ms; ratio {:.2}", read / decode);
    Ok(())
}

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

/// Finding and reading a Sudoku with the built-in reader, against decoding its PNG.
pub fn builtin_digits(scratch: &Path, files: &[PathBuf]) -> Fallible {
    let mut reader = Reader::new(ReadOptions { digits: DigitReader::Builtin, ..ReadOptions::default() });
    let mut times = Vec::new();
    for file in sudoku_files(scratch, files)? {
        let bytes = std::fs::read(file)?;
        if let Some(picture) = with_board(&bytes, &Sudoku, &mut reader).filter(is_large) {
            times.push(by_turns(11, || reader.read(&picture), || decode(&bytes)));
        }
    }
    print_against_decoding("1080p and larger", &times, 2.0);
    Ok(())
}

/// Reading a whole Sudoku with a warm engine, against the `tesseract` command on one digit.
pub fn sudoku(scratch: &Path, files: &[PathBuf]) -> Fallible {
    let mut digit = RgbImage::from_pixel(48, 48, [255; 3].into());
    write(&mut Canvas::new(&mut digit), ImagePoint::new(24.0, 24.0), 40.0, "7", [0; 3]);
    let mut tesseract = quiet("tesseract");
    tesseract.arg(pictures::saved(scratch, "digit", &digit)?).args(["-", "--psm", "10"]).env("OMP_THREAD_LIMIT", "1");
    if !succeeds(&mut tesseract)? {
        return Err("tesseract failed".into());
    }
    let files = sudoku_files(scratch, files)?;
    let (mut reader, mut times) = (Reader::new(ReadOptions::default()), Vec::new());
    for file in files {
        if let Some(picture) = with_board(&std::fs::read(file)?, &Sudoku, &mut reader) {
            times.push(by_turns(3, || reader.read(&picture), || tesseract.status()));
        }
    }
    let (read, call) = (median(times.iter().map(|time| time.0)), median(times.iter().map(|time| time.1)));
    println!(
        "  {} boards: read {read:.0} ms, one tesseract call {call:.0} ms; ratio {:.2} (target: at most 1)",
        times.len(),
        read / call
    );
    Ok(())
}
