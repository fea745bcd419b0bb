//! Text as outlines, in the embedded font. Every point goes through a map, so letters can lie in any perspective.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::pixels::ImagePoint;

/// The height of the font's digits, in ems.
pub const DIGIT_HEIGHT: f32 = 0.73;

static FONT: LazyLock<Face> = LazyLock::new(|| {
    #[cfg(not(all(feature = "web", target_arch = "wasm32")))]
    let file = dejavu::sans::regular();
    // The same font, cut down by `scripts/web` to what a board can show.
    #[cfg(all(feature = "web", target_arch = "wasm32"))]
    let file = include_bytes!(env!("QUEENSBOT_WEB_FONT"));
    Face::parse(file, 0).expect("the embedded font is sound")
});

/// The width of a line of text, `size` pixels to the em.
pub fn text_width(text: &str, size: f32) -> f32 {
    glyphs(text).map(|(_, advance)| advance).sum::<f32>() * size
}

/// Breaks a text into lines of at most `room` pixels.
pub fn wrap(text: &str, size: f32, room: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}"), size) <= room => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// The outline of a line of text. `place` is given ems right of the start and below the baseline.
pub fn trace(text: &str, place: impl Fn(f32, f32) -> ImagePoint) -> Option<Path> {
    let mut tracer = Outliner { path: PathBuilder::new(), place, start: 0.0 };
    for (glyph, advance) in glyphs(text) {
        FONT.outline_glyph(glyph, &mut tracer);
        tracer.start += advance;
    }
    tracer.path.finish()
}

/// Each character's glyph and its width in ems.
fn glyphs(text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
    let glyphs = text.chars().map(|letter| FONT.glyph_index(letter).unwrap_or_default());
    glyphs.map(|glyph| (glyph, ems(FONT.glyph_hor_advance(glyph).unwrap_or(0).into())))
}

fn ems(units: f32) -> f32 {
    units / f32::from(FONT.units_per_em())
}

struct Outliner<F> {
    path: PathBuilder,
    place: F,
    /// Where the current glyph starts, in ems.
    start: f32,
}

impl<F: Fn(f32, f32) -> ImagePoint> Outliner<F> {
    fn at(&self, x: f32, y: f32) -> ImagePoint {
        (self.place)(self.start + ems(x), -ems(y))
    }
}

impl<F: Fn(f32, f32) -> ImagePoint> OutlineBuilder for Outliner<F> {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.path.move_to(to.x, to.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.path.line_to(to.x, to.y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (control, to) = (self.at(x1, y1), self.at(x, y));
        self.path.quad_to(control.x, control.y, to.x, to.y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (first, second, to) = (self.at(x1, y1), self.at(x2, y2), self.at(x, y));
        self.path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
