//! An explanation as an animated GIF. A frame holds only the pixels that changed, in a palette of its own.

use std::collections::HashMap;
use std::time::Duration;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use image::{RgbImage, imageops};

use super::colours::{DARK_INK, PAPER};
use super::scene::MARGIN;
use super::{Canvas, Scene, wrap};
use crate::pixels::{ImagePoint, Rgb};

const TEXT_SIZE: f32 = 20.0;
const LINE_HEIGHT: f32 = 27.0;
/// In hundredths of a second: a look at the board, then the sentence at about 250 words a minute.
const LOOK_TIME: usize = 100;
const TIME_A_LETTER: usize = 4;
const TRANSPARENT: u8 = 255;

/// One frame for each caption and its scene, on a board of `size` a side. None lasts longer than `longest`.
pub fn animation(
    size: usize,
    captions: &[String],
    scenes: impl Iterator<Item = Scene>,
    longest: Duration,
) -> Result<Vec<u8>, EncodingError> {
    let side = Scene::new(size).image().width();
    let height = captions.iter().map(|caption| lines_and_height(side, caption).1).max().unwrap_or(side);
    let mut encoder = Encoder::new(Vec::new(), side as u16, height as u16, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut shown = None;
    for (caption, scene) in captions.iter().zip(scenes) {
        let image = captioned(&scene, caption, height);
        let delay = (longest.as_millis() / 10)
            .min((LOOK_TIME + TIME_A_LETTER * caption.len()) as u128)
            .try_into()
            .unwrap_or(u16::MAX);
        encoder.write_frame(&Frame { delay, ..changes(shown.as_ref(), &image) })?;
        shown = Some(image);
    }
    encoder.into_inner()
}

fn lines_and_height(side: u32, caption: &str) -> (Vec<String>, u32) {
    let lines = wrap(caption, TEXT_SIZE, side as f32 - 2.0 * MARGIN as f32);
    let height = side + (lines.len() as f32 * LINE_HEIGHT) as u32 + MARGIN as u32 / 2;
    (lines, height)
}

/// A scene with a caption below it, at least `least_height` pixels high.
pub fn captioned(scene: &Scene, caption: &str, least_height: u32) -> RgbImage {
    let board = scene.image();
    let (lines, height) = lines_and_height(board.width(), caption);
    let mut image = RgbImage::from_pixel(board.width(), height.max(least_height), PAPER.into());
    imageops::replace(&mut image, &board, 0, 0);
    for (line, text) in lines.iter().enumerate() {
        let start = ImagePoint::new(MARGIN as f32, board.height() as f32 + (line as f32 + 0.5) * LINE_HEIGHT);
        Canvas::new(&mut image).text(start, TEXT_SIZE, text, DARK_INK);
    }
    image
}

/// The commonest colours are kept exactly, so fills never flicker; the soft edges of shapes take the nearest of those.
fn changes(before: Option<&RgbImage>, image: &RgbImage) -> Frame<'static> {
    let (old, new) = (before.map(|before| before.as_chunks::<3>().0), image.as_chunks::<3>().0);
    let changed: Vec<Option<Rgb>> =
        new.iter().enumerate().map(|(at, &pixel)| old.is_none_or(|old| old[at] != pixel).then_some(pixel)).collect();
    let runs = || changed.chunk_by(|a, b| a == b);
    let mut counts: HashMap<Rgb, usize> = HashMap::new();
    for (colour, length) in runs().filter_map(|run| Some((run[0]?, run.len()))) {
        *counts.entry(colour).or_default() += length;
    }
    let mut colours: Vec<Rgb> = counts.keys().copied().collect();
    colours.sort_by_cached_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
    let palette = &colours[..colours.len().min(TRANSPARENT.into())];
    let nearest = |colour: Rgb| {
        let gap =
            |known: &Rgb| (0..3).map(|channel| u32::from(known[channel].abs_diff(colour[channel])).pow(2)).sum::<u32>();
        (0..=u8::MAX).zip(palette).min_by_key(|(_, known)| gap(known)).map_or(TRANSPARENT, |(index, _)| index)
    };
    let indices: HashMap<Rgb, u8> = colours.iter().map(|&colour| (colour, nearest(colour))).collect();
    let pixels =
        runs().flat_map(|run| std::iter::repeat_n(run[0].map_or(TRANSPARENT, |colour| indices[&colour]), run.len()));
    let mut table = palette.concat();
    table.resize(3 * (usize::from(TRANSPARENT) + 1), 0);
    Frame {
        width: image.width() as u16,
        height: image.height() as u16,
        buffer: pixels.collect(),
        palette: Some(table),
        transparent: Some(TRANSPARENT),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    }
}
