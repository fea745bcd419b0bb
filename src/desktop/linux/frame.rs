//! Raw frames from a display server to pictures, and the shared memory that they arrive in.

use std::fs::File;
use std::io::{Read, Seek};

use crate::desktop::error::Blame;
use crate::desktop::{DesktopError, Result};
use crate::pixels::{Layout, Picture};

/// How a little-endian pixel holds its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub bytes: usize,
    /// Red, green and blue.
    pub masks: [u32; 3],
}

impl Format {
    pub const XRGB: Self = Self { bytes: 4, masks: [0xff_0000, 0xff00, 0xff] };
    pub const XBGR: Self = Self { bytes: 4, masks: [0xff, 0xff00, 0xff_0000] };

    fn colour(self, pixel: &[u8]) -> [u8; 3] {
        let value = pixel[..self.bytes].iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
        self.masks.map(|mask| (u64::from(value & mask) * 255 / u64::from(mask.max(1))) as u8)
    }
}

/// How a frame lies, compared with what the user sees: first mirror, then exchange the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    pub mirror_x: bool,
    pub mirror_y: bool,
    pub transpose: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub width: usize,
    pub height: usize,
    pub stride: usize,
    pub format: Format,
    pub turn: Orientation,
}

impl Frame {
    pub fn length(&self) -> usize {
        self.stride * self.height
    }

    /// The usual frames keep their bytes; 16-bit, 30-bit, padded and turned ones are converted.
    pub fn picture(&self, bytes: Vec<u8>) -> Result<Picture> {
        let plain = self.turn == Orientation::default() && self.stride == self.width * 4;
        let picture = match self.format {
            _ if bytes.len() < self.length() || self.stride < self.width * self.format.bytes => None,
            Format::XRGB if plain => Picture::new(self.width, self.height, Layout::Bgra, bytes),
            Format::XBGR if plain => Picture::new(self.width, self.height, Layout::Rgba, bytes),
            _ => self.converted(&bytes),
        };
        picture.ok_or_else(|| DesktopError::Capture("the display sent an incomplete picture".into()))
    }

    fn converted(&self, bytes: &[u8]) -> Option<Picture> {
        let Orientation { mirror_x, mirror_y, transpose } = self.turn;
        let (width, height) = if transpose { (self.height, self.width) } else { (self.width, self.height) };
        let mut rgb = Vec::with_capacity(width * height * 3);
        for y in (0..height).map(|y| if mirror_y { height - 1 - y } else { y }) {
            for x in (0..width).map(|x| if mirror_x { width - 1 - x } else { x }) {
                let (column, row) = if transpose { (y, x) } else { (x, y) };
                rgb.extend(self.format.colour(&bytes[row * self.stride + column * self.format.bytes..]));
            }
        }
        Picture::new(width, height, Layout::Rgb, rgb)
    }
}

/// Memory that the display server draws into. It is read like a file, so it needs no mapping.
pub struct SharedMemory {
    pub file: File,
    pub length: usize,
}

impl SharedMemory {
    pub fn new(length: usize) -> Result<Self> {
        let memory = rustix::fs::memfd_create("queensbot", rustix::fs::MemfdFlags::CLOEXEC);
        let file = File::from(memory.blame(DesktopError::Capture)?);
        file.set_len(length as u64).blame(DesktopError::Capture)?;
        Ok(Self { file, length })
    }

    pub fn read(&mut self, length: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(length);
        self.file.rewind().blame(DesktopError::Capture)?;
        (&self.file).take(length as u64).read_to_end(&mut bytes).blame(DesktopError::Capture)?;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thirty_bit_colour_is_narrowed() {
        let format = Format { bytes: 4, masks: [0x3ff << 20, 0x3ff << 10, 0x3ff] };
        let frame = Frame { width: 1, height: 1, stride: 4, format, turn: Orientation::default() };
        let pixel: u32 = 0x3ff << 20 | 0x200 << 10;
        assert_eq!(frame.picture(pixel.to_le_bytes().into()).unwrap().pixel(0, 0), [255, 127, 0]);
    }

    #[test]
    fn a_short_frame_is_an_error() {
        let frame = Frame { width: 2, height: 2, stride: 12, format: Format::XRGB, turn: Orientation::default() };
        assert!(frame.picture(vec![0; 16]).is_err());
    }
}
