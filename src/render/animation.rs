//! An explanation as an animated GIF. A frame holds only the pixels that changed, in a palette of its own.

use std::panic::resume_unwind;
use std::thread;
use std::time::Duration;

use foldhash::HashMap;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use image::RgbImage;

use super::colours::{DARK_INK, PAPER};
use super::scene::MARGIN;
use super::stage::Stage;
use super::{Canvas, Scene, wrap};
use crate::pixels::{ImagePoint, Rgb};

const TEXT_SIZE: f32 = 20.0;
const LINE_HEIGHT: f32 = 27.0;
/// In hundredths of a second: a look at the board, then the sentence at about 250 words a minute.
const LOOK_TIME: usize = 100;
const TIME_A_LETTER: usize = 4;
const TRANSPARENT: u8 = 255;
/// Each thread starts by drawing a whole picture, which takes about as long as this many frames.
const FEWEST_FRAMES: usize = 4;

/// One frame for each caption and its scene, on a board of `size` a side. None lasts longer than `longest`.
pub fn animation(
    size: usize,
    captions: &[String],
    scenes: impl Iterator<Item = Scene>,
    longest: Duration,
) -> Result<Vec<u8>, EncodingError> {
    let steps: Vec<(&String, Scene)> = captions.iter().zip(scenes).collect();
    let side = Scene::new(size).ground().0.width();
    let height = captions.iter().map(|caption| lines_and_height(side, caption).1).max().unwrap_or(side);
    let share = steps.len().div_ceil(thread::available_parallelism().map_or(1, usize::from)).max(FEWEST_FRAMES);
    let part = |first: usize| {
        let mut stage = Stage::new(size);
        let mut draw = |(caption, scene): &(&String, Scene)| under(stage.show(scene), caption, height);
        let mut shown = steps[..first].last().map(&mut draw);
        let frames = steps[first..].iter().take(share).map(|step| {
            let image = draw(step);
            let mut frame = Frame { delay: delay(step.0, longest), ..changes(shown.as_ref(), &image) };
            frame.make_lzw_pre_encoded();
            shown = Some(image);
            frame
        });
        frames.collect::<Vec<_>>()
    };
    let frames: Vec<Frame> = thread::scope(|scope| {
        let parts: Vec<_> = (0..steps.len()).step_by(share).map(|first| scope.spawn(move || part(first))).collect();
        parts.into_iter().flat_map(|part| part.join().unwrap_or_else(|panic| resume_unwind(panic))).collect()
    });
    let mut encoder = Encoder::new(Vec::new(), side as u16, height as u16, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
    encoder.into_inner()
}

/// In hundredths of a second.
fn delay(caption: &str, longest: Duration) -> u16 {
    let reading = (LOOK_TIME + TIME_A_LETTER * caption.len()) as u128;
    reading.min(longest.as_millis() / 10).try_into().unwrap_or(u16::MAX)
}

fn lines_and_height(side: u32, caption: &str) -> (Vec<String>, u32) {
    let lines = wrap(caption, TEXT_SIZE, side as f32 - 2.0 * MARGIN as f32);
    let height = side + (lines.len() as f32 * LINE_HEIGHT) as u32 + MARGIN as u32 / 2;
    (lines, height)
}

/// A scene with a caption below it, at least `least_height` pixels high.
pub fn captioned(scene: &Scene, caption: &str, least_height: u32) -> RgbImage {
    under(&scene.image(), caption, least_height)
}

fn under(board: &RgbImage, caption: &str, least_height: u32) -> RgbImage {
    let (lines, height) = lines_and_height(board.width(), caption);
    let below = PAPER.repeat((board.width() * (height.max(least_height) - board.height())) as usize);
    let pixels = [board.as_raw(), &below[..]].concat();
    let mut image = RgbImage::from_raw(board.width(), height.max(least_height), pixels).unwrap_or_default();
    for (line, text) in lines.iter().enumerate() {
        let start = ImagePoint::new(MARGIN as f32, board.height() as f32 + (line as f32 + 0.5) * LINE_HEIGHT);
        Canvas::new(&mut image).text(start, TEXT_SIZE, text, DARK_INK);
    }
    image
}

/// The commonest colours are kept exactly, so fills never flicker; the soft edges of shapes take the nearest of those.
fn changes(before: Option<&RgbImage>, image: &RgbImage) -> Frame<'static> {
    /// Pixels are compared this many at a time.
    const STRETCH: usize = 32;
    let (old, new) = (before.map(|before| before.as_chunks::<3>().0), image.as_chunks::<3>().0);
    let (mut runs, mut counts) = (Vec::<(usize, &[Rgb])>::new(), HashMap::<Rgb, usize>::default());
    for (mut at, stretch) in (0..).step_by(STRETCH).zip(new.chunks(STRETCH)) {
        let is_kept =
            |at: usize, run: &[Rgb]| old.is_some_and(|old| old[at..][..run.len()].as_flattened() == run.as_flattened());
        if is_kept(at, stretch) {
            continue;
        }
        for run in stretch.chunk_by(|a, b| a == b) {
            if !is_kept(at, run) {
                runs.push((at, run));
                *counts.entry(run[0]).or_default() += run.len();
            }
            at += run.len();
        }
    }
    let mut colours: Vec<Rgb> = counts.keys().copied().collect();
    colours.sort_by_cached_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
    let palette = &colours[..colours.len().min(TRANSPARENT.into())];
    let nearest = |colour: Rgb| {
        let gap =
            |known: &Rgb| (0..3).map(|channel| u32::from(known[channel].abs_diff(colour[channel])).pow(2)).sum::<u32>();
        (0..=u8::MAX).zip(palette).min_by_key(|(_, known)| gap(known)).map_or(TRANSPARENT, |(index, _)| index)
    };
    let others = colours[palette.len()..].iter().map(|&colour| (colour, nearest(colour)));
    let indices: HashMap<Rgb, u8> = palette.iter().copied().zip(0..=u8::MAX).chain(others).collect();
    // The frame has only the rows from the first change to the last.
    let width = image.width() as usize;
    let top = runs.first().map_or(0, |run| run.0 / width);
    let rows = runs.last().map_or(1, |(at, run)| (at + run.len()).div_ceil(width) - top);
    let mut pixels = vec![TRANSPARENT; rows * width];
    runs.iter().for_each(|(at, run)| pixels[at - top * width..][..run.len()].fill(indices[&run[0]]));
    let mut table = palette.concat();
    table.resize(3 * (usize::from(TRANSPARENT) + 1), 0);
    Frame {
        width: image.width() as u16,
        top: top as u16,
        height: rows as u16,
        buffer: pixels.into(),
        palette: Some(table),
        transparent: Some(TRANSPARENT),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    }
}
