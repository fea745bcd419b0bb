//! Turns the trainer's pictures into the classifier's features, by the code that the program itself uses.
//!
//! Each picture on standard input is five bytes and then its ink, a byte a pixel. The five are its width, its height,
//! the first column of the wanted character and the one past its last, and the level of ink at which to cut it out.
//! Its features go to standard output as little-endian `f32`.

use std::io::{self, BufRead, BufWriter, Read, Write};
use std::ops::Range;

use queensbot::unstable::vision::digits::features;
use queensbot::unstable::vision::digits::glyph::Glyph;
use queensbot::unstable::vision::plane::{Blob, Plane};

/// A piece that never reaches this level is noise.
const SOLID: f32 = 150.0;

fn main() -> io::Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), BufWriter::new(io::stdout().lock()));
    while !input.fill_buf()?.is_empty() {
        let mut header = [0; 5];
        input.read_exact(&mut header)?;
        let [width, height, left, right, level] = header.map(usize::from);
        let mut bytes = vec![0; width * height];
        input.read_exact(&mut bytes)?;
        let ink = Plane { width, height, values: bytes.into_iter().map(f32::from).collect() };
        let blob = character(&ink, left..right, level as f32).ok_or_else(|| io::Error::other("a picture is blank"))?;
        for feature in features::of(&Glyph::cut(&ink, &blob, blob.peak)) {
            output.write_all(&feature.to_le_bytes())?;
        }
    }
    output.flush()
}

/// All the solid ink in some columns.
fn character(ink: &Plane, columns: Range<usize>, level: f32) -> Option<Blob> {
    let wanted = Plane::from_fn(ink.width, ink.height, |x, y| if columns.contains(&x) { ink.at(x, y) } else { 0.0 });
    wanted.blobs(level).into_iter().filter(|blob| blob.peak >= SOLID).reduce(|mut whole, piece| {
        whole.absorb(&piece);
        whole
    })
}
