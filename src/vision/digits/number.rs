//! A number of one or more digits on a badge or a disc, by the built-in classifier.

use super::classifier::{Guess, classify};
use super::glyph::Glyph;
use crate::vision::plane::{Blob, Plane};

/// A digit's outline is at this share of the strongest ink.
const OUTLINE: f32 = 0.5;
/// A piece that never reaches this share is noise.
const SOLID: f32 = 0.6;
/// A piece under this share of the tallest one's height is no digit by itself.
const SHORT: f32 = 0.6;
/// Ink that is wider than this for its height may be two digits that touch.
const WIDE: f32 = 0.92;
/// Where two such digits are parted, as shares of their width. A 1 is narrow.
const PARTINGS: [f32; 5] = [0.34, 0.4, 0.46, 0.52, 0.58];

/// What each digit may be, from left to right.
#[derive(Clone, Debug)]
pub struct Number(Vec<Guess>);

impl Number {
    /// The number in a plane of ink, or `None` if there is no ink of at least `contrast` clear of its border.
    pub fn read(ink: &Plane, contrast: f32) -> Option<Self> {
        let is_clear =
            |blob: &Blob| blob.xs.start.min(blob.ys.start) > 0 && blob.xs.end < ink.width && blob.ys.end < ink.height;
        let middle = (ink.height / 3..2 * ink.height / 3)
            .flat_map(|y| (ink.width / 4..3 * ink.width / 4).map(move |x| ink.at(x, y)));
        let peak = Some(middle.fold(0.0, f32::max)).filter(|&peak| peak >= contrast)?;
        let mut blobs = ink.blobs(OUTLINE * peak);
        blobs.retain(|blob| blob.peak >= SOLID * peak && is_clear(blob));
        blobs.sort_by_key(|blob| blob.xs.start);
        // Pieces above one another are one digit whose thin stroke was lost.
        blobs.dedup_by(|next, digit| {
            let is_part = next.centre().0 < digit.xs.end as f32;
            is_part.then(|| digit.absorb(next)).is_some()
        });
        let tallest = blobs.iter().map(|blob| blob.ys.len()).max().unwrap_or(0);
        blobs.retain(|blob| blob.ys.len() as f32 >= SHORT * tallest as f32);
        let read = |blobs: &[Blob]| Self(blobs.iter().map(|blob| classify(&Glyph::cut(ink, blob, peak))).collect());
        match &blobs[..] {
            [both] if both.xs.len() as f32 > WIDE * tallest as f32 => {
                let parted = PARTINGS
                    .iter()
                    .filter_map(|share| both.parted(ink, both.xs.start + (share * both.xs.len() as f32) as usize));
                parted
                    .map(|pair| read(&pair))
                    .chain([read(&blobs)])
                    .max_by(|a, b| a.likeliest().1.total_cmp(&b.likeliest().1))
            }
            _ => Some(read(&blobs)),
        }
    }

    /// How probable it is that this is `value`.
    pub fn probability(&self, value: usize) -> f32 {
        let digits = value.to_string();
        let of = |(guess, digit): (&Guess, u8)| {
            guess.probabilities(0..=9).nth(usize::from(digit - b'0')).map_or(0.0, |(_, share)| share)
        };
        if digits.len() == self.0.len() { self.0.iter().zip(digits.bytes()).map(of).product() } else { 0.0 }
    }

    /// The likeliest value, and its probability.
    pub fn likeliest(&self) -> (usize, f32) {
        let value = self.0.iter().take(3).fold(0, |value, guess| 10 * value + usize::from(guess.among(0..=9)[0].0));
        (value, self.probability(value))
    }
}
