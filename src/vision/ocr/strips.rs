//! Asks Tesseract about glyphs. It reads lines far better than single characters, so they are pasted into strips.

use image::GrayImage;

use super::{Glyph, Symbol, Tesseract};
use crate::vision::classes::Choice;
use crate::vision::plane::Plane;
use crate::vision::stats::{median, quantile};

/// How strongly a glyph was read as each digit up to 16, and at `NO_DIGIT` as anything else.
type Votes = [f32; 17];
const NO_DIGIT: usize = 0;
/// A glyph is not read again once its first choice has this share of two readings' votes.
const CLEAR: f32 = 0.85;
/// Any digit has this share of the votes, since Tesseract is often sure of a wrong one.
const ANY: f32 = 0.004;

/// The height in pixels to which Tesseract scales every line.
const STRIP_HEIGHT: usize = 48;
/// The glyphs in a strip. A longer one is more often read with a character too few or too many.
const STRIP_LENGTH: usize = 10;
/// Alone, a character is often not seen at all, so it is printed this many times.
const REPEATS: usize = 3;
/// The narrowest font is widened by no more than this.
const MAX_STRETCH: f32 = 1.5;
/// Sharpening is against a blur of this many passes, which is about as wide as a stroke.
const UNSHARP_PASSES: usize = 22;
/// Ink of this share of the full is a part of a stroke, and the strongest tenth of that is printed black.
const STROKE: f32 = 0.25;
/// Specks are read as these, and do not count as characters.
const PUNCTUATION: &str = " .,:;'`-_‘’\"";
/// What an alternative, or a letter that looks like a digit, counts for beside the first choice.
const ALTERNATIVE: f32 = 0.5;
const LOOKALIKES: [(&str, u8); 8] =
    [("lI|i!]jJ/", 1), ("Zz", 2), ("Aa", 4), ("Ss$§", 5), ("bG", 6), ("T?", 7), ("B&", 8), ("gq", 9)];

/// One way of printing glyphs. Tesseract's mistakes differ from one to the next.
#[derive(Clone, Copy)]
struct Rendering {
    /// A digit's height in pixels.
    height: f32,
    /// Digits are widened to this share of their height, which cuts the misreads of blurred ones to a third.
    aspect: f32,
    /// How much the glyph is sharpened, which opens the loops of a blurred digit.
    sharpening: f32,
    /// The share of full ink below which all is paper.
    paper: f32,
    /// The space between glyphs in pixels.
    gap: f32,
}

const RENDERINGS: [Rendering; 4] = [
    Rendering { height: 25.0, aspect: 0.95, sharpening: 1.5, paper: 0.1, gap: 8.0 },
    Rendering { height: 30.0, aspect: 0.88, sharpening: 1.0, paper: 0.1, gap: 4.0 },
    Rendering { height: 27.0, aspect: 0.9, sharpening: 2.2, paper: 0.17, gap: 6.0 },
    Rendering { height: 32.0, aspect: 0.76, sharpening: 1.5, paper: 0.25, gap: 5.0 },
];

struct StripReader<'a> {
    tesseract: Tesseract<'a>,
    /// The usual width and height of the glyphs.
    usual: (f32, f32),
    /// The highest digit.
    size: usize,
}

/// The digit up to `size` that each glyph may be, or 0. One that is not clear is read in more renderings.
pub fn read(tesseract: Tesseract, glyphs: &[Glyph], size: usize) -> Vec<Choice<u8>> {
    let usual =
        (median(glyphs.iter().map(|glyph| glyph.extent().0)), median(glyphs.iter().map(|glyph| glyph.extent().1)));
    let (mut reader, mut readings) = (StripReader { tesseract, usual, size }, vec![Vec::new(); glyphs.len()]);
    for (round, rendering) in RENDERINGS.into_iter().enumerate() {
        let is_clear = |votes: Votes| votes[1..].iter().any(|&own| own >= CLEAR * votes.iter().sum::<f32>().max(1.0));
        let mut asked: Vec<usize> =
            (0..glyphs.len()).filter(|&nth| round < 2 || !is_clear(mean(readings[nth].clone()))).collect();
        // Other neighbours in the strip give an opinion that is more nearly independent.
        asked.sort_by_key(|&nth| nth % (round + 1));
        let votes = reader.read(&asked.iter().map(|&nth| &glyphs[nth]).collect::<Vec<_>>(), rendering);
        asked.into_iter().zip(votes).for_each(|(nth, votes)| readings[nth].push(votes));
    }
    let choice =
        |votes: Votes| Choice::new((0..=size as u8).zip(votes.map(|share| -(share.powi(2) + ANY).ln()))).normalised();
    readings.into_iter().map(mean).map(choice).collect()
}

/// The whole of a vote for one digit.
fn only(digit: usize) -> Votes {
    std::array::from_fn(|other| f32::from(other == digit))
}

fn mean(readings: impl IntoIterator<Item = Votes>) -> Votes {
    let readings: Vec<Votes> = readings.into_iter().collect();
    std::array::from_fn(|digit| readings.iter().map(|votes| votes[digit]).sum::<f32>() / readings.len().max(1) as f32)
}

impl StripReader<'_> {
    /// One reading of each glyph.
    fn read(&mut self, glyphs: &[&Glyph], rendering: Rendering) -> Vec<Votes> {
        let tiles: Vec<Plane> = glyphs.iter().map(|glyph| self.tile(glyph, rendering)).collect();
        let length = tiles.len().div_ceil(tiles.len().div_ceil(STRIP_LENGTH).max(1)).max(1);
        tiles.chunks(length).flat_map(|tiles| self.read_strip(tiles)).collect()
    }

    /// A strip with as many characters as tiles is taken as it is. Any other is split.
    fn read_strip(&mut self, tiles: &[Plane]) -> Vec<Votes> {
        let repeats = if tiles.len() == 1 { REPEATS } else { 1 };
        let strip = paste(&tiles.iter().cycle().take(tiles.len() * repeats).collect::<Vec<_>>());
        let mut symbols = self.tesseract.engine.read_line(&strip);
        symbols.retain(|symbol| !symbol.text.chars().all(|letter| PUNCTUATION.contains(letter)));
        if let Some(log) = &mut self.tesseract.log {
            log.push((strip, symbols.iter().map(|symbol| symbol.text.as_str()).collect()));
        }
        match tiles.len() {
            count if symbols.len() == count * repeats => {
                let each = symbols.iter().map(|symbol| self.votes(symbol));
                if repeats == 1 { each.collect() } else { vec![mean(each)] }
            }
            1 if self.size > 9 && symbols.len() == 2 * repeats => vec![self.two_digits(&symbols)],
            1 => vec![mean(symbols.iter().map(|symbol| self.votes(symbol)).chain([only(NO_DIGIT)]))],
            count => [self.read_strip(&tiles[..count / 2]), self.read_strip(&tiles[count / 2..])].concat(),
        }
    }

    fn votes(&self, symbol: &Symbol) -> Votes {
        let mut votes = Votes::default();
        let alternatives = symbol.choices.iter().filter(|(text, _)| *text != symbol.text);
        let alternatives =
            alternatives.map(|(text, confidence)| (text, ALTERNATIVE * confidence.clamp(0.1, 1.0).powi(2)));
        for (text, weight) in [(&symbol.text, 1.0)].into_iter().chain(alternatives) {
            let (digit, share) = self.meaning(text);
            votes[digit] = votes[digit].max(weight * share);
        }
        votes
    }

    /// The digit that a character stands for, or 0, and what it counts for.
    fn meaning(&self, text: &str) -> (usize, f32) {
        let letter = text.chars().next().unwrap_or(' ');
        if self.size > 9 && "0O".contains(letter) {
            return (self.size, 1.0);
        }
        let exact = letter.to_digit(17).map(|digit| (digit as usize, 1.0));
        let alike = || {
            LOOKALIKES
                .iter()
                .find(|(letters, _)| letters.contains(letter))
                .map(|&(_, digit)| (digit.into(), ALTERNATIVE))
        };
        let fits = |&(digit, _): &(usize, f32)| digit <= self.size;
        exact.filter(fits).or_else(|| alike().filter(fits)).unwrap_or((NO_DIGIT, ALTERNATIVE))
    }

    /// 10 to 16, written out.
    fn two_digits(&self, symbols: &[Symbol]) -> Votes {
        mean(symbols.chunks_exact(2).map(|pair| {
            let units = if "0Oo".contains(&pair[1].text) {
                Some(0)
            } else {
                Some(self.meaning(&pair[1].text).0).filter(|&units| units > 0)
            };
            let number = units
                .map(|units| 10 + units)
                .filter(|&number| self.meaning(&pair[0].text).0 == 1 && number <= self.size);
            only(number.unwrap_or(NO_DIGIT))
        }))
    }

    /// A glyph at reading size. Letters keep their own size and drop, since those tell `c` from `C` and `g` from `9`.
    fn tile(&self, glyph: &Glyph, rendering: Rendering) -> Plane {
        let (height, drop) = if self.size > 9 { (self.usual.1, glyph.drop) } else { (glyph.extent().1, 0.0) };
        let step = height / rendering.height;
        let across = step / (rendering.aspect * self.usual.1 / self.usual.0).clamp(1.0, MAX_STRETCH);
        let width = ((glyph.extent().0 / across + rendering.gap) as usize).min(3 * STRIP_HEIGHT);
        let tile = glyph.drawn(width, STRIP_HEIGHT, (across, step), drop).blurred(1);
        let sharp = tile.zip(&tile.blurred(UNSHARP_PASSES), |fine, broad| fine + rendering.sharpening * (fine - broad));
        let full = quantile(&mut sharp.values.iter().copied().filter(|&value| value > STROKE).collect::<Vec<_>>(), 0.9)
            .max(STROKE);
        sharp.map(|value| ((value / full - rendering.paper) / (1.0 - STROKE)).clamp(0.0, 1.0))
    }
}

fn paste(tiles: &[&Plane]) -> GrayImage {
    const MARGIN: usize = 8;
    let width = tiles.iter().map(|tile| tile.width).sum::<usize>() + 2 * MARGIN;
    let mut strip = GrayImage::from_pixel(width as u32, STRIP_HEIGHT as u32, [255].into());
    let mut left = MARGIN;
    for tile in tiles {
        image::imageops::replace(&mut strip, &tile.map(|ink| 255.0 * (1.0 - ink)).to_grey(), left as i64, 0);
        left += tile.width;
    }
    strip
}
