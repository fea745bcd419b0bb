//! Reading pictures that the tests paint themselves.

mod brought;
mod calibration;
mod examples;
mod faint_boards;
mod film;
mod gates;
mod hard_themes;
#[cfg(target_os = "linux")]
mod looks;
#[cfg(target_os = "linux")]
mod pages;
#[path = "../painter/mod.rs"]
mod painter;
mod queens;
mod refusals;
#[allow(dead_code, reason = "shared with the tests of the commands")]
#[path = "../commands/sandbox.rs"]
mod sandbox;
mod sudoku;
mod video;
mod wend;

use image::RgbImage;
use queensbot::unstable::config::theme::Theme;
use queensbot::unstable::game::{Reading, Verdict};
use queensbot::unstable::pixels::Picture;
use queensbot::unstable::reader::{ReadOptions, Reader};
use queensbot::unstable::vision::ocr::DigitReader;

/// A reader that ignores the themes of whoever runs the tests.
fn reader() -> Reader {
    reader_by(DigitReader::Auto)
}

fn reader_by(digits: DigitReader) -> Reader {
    Reader::new(ReadOptions { digits, theme: Some(Theme::default()), ..ReadOptions::default() })
}

fn see(image: &RgbImage) -> Verdict {
    reader().read(&Picture::from_rgb(image.clone()).unwrap()).unwrap()
}

#[track_caller]
fn read(image: &RgbImage) -> Reading {
    match see(image) {
        Verdict::Sure(reading) => reading,
        Verdict::Unsure(doubt) => panic!("unsure: {doubt}"),
        Verdict::NoBoard(_) => panic!("no board"),
    }
}

/// How many seeds a randomised test tries. `QUEENSBOT_SEEDS` asks for a longer run.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("QUEENSBOT_SEEDS").map_or(usual, |count| count.parse().unwrap())
}
