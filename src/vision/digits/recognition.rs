//! Asks the classifier, Tesseract or both about a board's glyphs, and asks no more often than it must.

use super::glyph::Glyph;
use super::pooling::{self, Costs, TWINS};
use super::shape::Shape;
use super::strips::{RENDERINGS, StripReader};
use super::style::DigitStyle;
use super::votes::{self, NO_DIGIT, Votes};
use crate::vision::ocr::{DigitReader, Ocr, ReadError};

/// A first choice with this share of the votes after two readings, by either reader, is not read again.
const CLEAR: f32 = 0.85;
/// Tesseract tells from this many glyphs whether a grid holds digits, and which way up.
const SAMPLE: usize = 10;

pub struct Recognised {
    pub costs: Vec<Costs>,
    /// Each glyph's own reading, before its look-alikes had their say.
    pub votes: Vec<Votes>,
    pub shapes: Vec<Shape>,
}

impl Recognised {
    /// The share of the glyphs that were taken for digits.
    pub fn legible(&self) -> f32 {
        self.votes.iter().filter(|votes| votes::winner(votes) != NO_DIGIT).count() as f32
            / self.votes.len().max(1) as f32
    }
}

/// Reads some glyphs in two steps. The first is cheap, and shows whether the second is worth taking.
pub struct Recogniser<'a> {
    reader: DigitReader,
    style: DigitStyle,
    /// The highest digit.
    size: usize,
    shapes: Vec<Shape>,
    groups: Vec<Group<'a>>,
    /// The group of each glyph.
    membership: Vec<usize>,
}

/// Glyphs so alike that the first is read for all.
struct Group<'a> {
    glyph: &'a Glyph,
    builtin: Option<Votes>,
    /// One for each rendering so far.
    tesseract: Vec<Votes>,
}

impl Group<'_> {
    /// The two readers have an equal say, however often Tesseract was asked.
    fn votes(&self) -> Votes {
        let tesseract = (!self.tesseract.is_empty()).then(|| votes::mean(self.tesseract.iter().copied()));
        votes::mean(self.builtin.into_iter().chain(tesseract))
    }

    fn is_clear(&self) -> bool {
        let votes = self.votes();
        let best = votes::winner(&votes);
        let readings = usize::from(self.builtin.is_some()) + self.tesseract.len();
        readings >= 2 && best != NO_DIGIT && votes[best] >= CLEAR * votes.iter().sum::<f32>().max(1.0)
    }
}

impl<'a> Recogniser<'a> {
    /// Has the classifier read everything or, where it is not to be used, has Tesseract read a sample.
    pub fn start(
        glyphs: &[&'a Glyph],
        style: DigitStyle,
        size: usize,
        reader: DigitReader,
        ocr: &mut Ocr,
    ) -> Result<Self, ReadError> {
        let shapes: Vec<Shape> = glyphs.iter().map(|glyph| Shape::of(glyph)).collect();
        let (firsts, membership) = twins(&shapes);
        let groups = firsts.into_iter().map(|first| Group {
            glyph: glyphs[first],
            builtin: (reader != DigitReader::Tesseract).then(|| votes::classified(glyphs[first], size)),
            tesseract: Vec::new(),
        });
        let mut recogniser = Self { reader, style, size, shapes, groups: groups.collect(), membership };
        if reader == DigitReader::Tesseract {
            recogniser.ask_tesseract(ocr, 0, SAMPLE)?;
        }
        Ok(recogniser)
    }

    /// How much like digits the glyphs have read so far, from 0 to 1.
    pub fn legibility(&self) -> f32 {
        let read = self.groups.iter().filter(|group| group.builtin.is_some() || !group.tesseract.is_empty());
        let scores = read.map(Group::votes).map(|votes| match votes::winner(&votes) {
            NO_DIGIT => 0.0,
            digit => votes[digit],
        });
        scores.clone().sum::<f32>() / scores.count().max(1) as f32
    }

    pub fn finish(mut self, ocr: &mut Ocr) -> Result<Recognised, ReadError> {
        for round in 0..RENDERINGS.len() {
            self.ask_tesseract(ocr, round, usize::MAX)?;
        }
        let votes: Vec<Votes> = self.membership.iter().map(|&group| self.groups[group].votes()).collect();
        Ok(Recognised { costs: pooling::costs(&votes, &self.shapes, self.size), votes, shapes: self.shapes })
    }

    /// Gives at most `most` of the groups that need it their reading number `round`, if Tesseract is in use.
    fn ask_tesseract(&mut self, ocr: &mut Ocr, round: usize, most: usize) -> Result<(), ReadError> {
        let unclear =
            self.groups.iter().enumerate().filter(|(_, group)| group.tesseract.len() == round && !group.is_clear());
        let mut asked: Vec<usize> = unclear.map(|(index, _)| index).take(most).collect();
        if asked.is_empty() {
            return Ok(());
        }
        let Some(tesseract) = ocr.tesseract_for(self.reader)? else { return Ok(()) };
        // Other neighbours in the strip give an opinion that is more nearly independent.
        asked.sort_by_key(|&group| group % (round + 1));
        let glyphs: Vec<&Glyph> = asked.iter().map(|&group| self.groups[group].glyph).collect();
        let readings = StripReader { tesseract, style: self.style, size: self.size }.read(&glyphs, RENDERINGS[round]);
        for (group, votes) in asked.into_iter().zip(readings) {
            self.groups[group].tesseract.push(votes);
        }
        Ok(())
    }
}

/// The first shape of each group of twins, and the group of each shape.
fn twins(shapes: &[Shape]) -> (Vec<usize>, Vec<usize>) {
    let (mut firsts, mut membership) = (Vec::<usize>::new(), Vec::new());
    for (index, shape) in shapes.iter().enumerate() {
        let group = firsts.iter().position(|&first| shapes[first].distance(shape) <= TWINS);
        membership.push(group.unwrap_or(firsts.len()));
        if group.is_none() {
            firsts.push(index);
        }
    }
    (firsts, membership)
}
