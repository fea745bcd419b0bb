//! The two messages in PipeWire's own encoding that a video stream needs: the formats offered, and the one agreed.
//!
//! A value is its length in bytes, its type and its body, padded to eight bytes. The numbers are those of the SPA headers.

use super::super::frame::Format;

/// The parameter that holds the agreed format.
pub const AGREED_FORMAT: u32 = 4;
const OFFERED_FORMATS: u32 = 3;

const ID: u32 = 3;
const OBJECT: u32 = 15;
const CHOICE: u32 = 19;
const ONE_OF: u32 = 3;
const FORMAT_OBJECT: u32 = 0x4_0003;

const MEDIA_TYPE: u32 = 1;
const MEDIA_SUBTYPE: u32 = 2;
const PIXEL_FORMAT: u32 = 0x2_0001;
const SIZE: u32 = 0x2_0003;
const VIDEO: u32 = 2;
const RAW: u32 = 1;
/// BGRx, RGBx, BGRA and RGBA.
const PIXEL_FORMATS: [(u32, Format); 4] =
    [(8, Format::XRGB), (7, Format::XBGR), (12, Format::XRGB), (11, Format::XBGR)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Video {
    pub width: usize,
    pub height: usize,
    pub format: Format,
}

fn value(kind: u32, body: &[u32]) -> Vec<u32> {
    [&[4 * body.len() as u32, kind], body, &[0][..body.len() % 2]].concat()
}

fn format_object(parameter: u32, properties: &[(u32, Vec<u32>)]) -> Vec<u32> {
    let properties = properties.iter().flat_map(|(key, value)| [&[*key, 0], &value[..]].concat());
    value(OBJECT, &[FORMAT_OBJECT, parameter].into_iter().chain(properties).collect::<Vec<_>>())
}

/// Raw video of any size and rate. With no modifiers named, frames come in plain memory. It is aligned as PipeWire needs.
pub fn offer() -> Vec<u64> {
    let formats = PIXEL_FORMATS.map(|(id, _)| id);
    let choice = value(CHOICE, &[&[ONE_OF, 0, 4, ID, formats[0]], &formats[..]].concat());
    let properties = [(MEDIA_TYPE, value(ID, &[VIDEO])), (MEDIA_SUBTYPE, value(ID, &[RAW])), (PIXEL_FORMAT, choice)];
    let bytes: Vec<u8> = format_object(OFFERED_FORMATS, &properties).into_iter().flat_map(u32::to_ne_bytes).collect();
    bytes.as_chunks().0.iter().map(|&eight| u64::from_ne_bytes(eight)).collect()
}

/// The body of an object's property. Of a choice it is the first value, which is the one that was agreed.
fn property(object: &[u32], key: u32) -> Option<&[u32]> {
    let mut rest = object.get(4..)?;
    while let [found, _, length, kind, body @ ..] = rest {
        if *found == key {
            return body.get(if *kind == CHOICE { 4 } else { 0 }..*length as usize / 4);
        }
        rest = body.get((*length as usize).div_ceil(8) * 2..)?;
    }
    None
}

pub fn agreed(object: &[u32]) -> Option<Video> {
    let (&[id, ..], &[width, height, ..]) = (property(object, PIXEL_FORMAT)?, property(object, SIZE)?) else {
        return None;
    };
    let (_, format) = PIXEL_FORMATS.into_iter().find(|&(known, _)| known == id)?;
    Some(Video { width: width as usize, height: height as usize, format })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_is_read_from_plain_values_and_choices_and_not_from_a_cut_message() {
        const RECTANGLE: u32 = 10;
        let size = value(CHOICE, &[0, 0, 8, RECTANGLE, 1280, 900]);
        let object = format_object(AGREED_FORMAT, &[(PIXEL_FORMAT, value(ID, &[7])), (SIZE, size)]);
        assert_eq!(agreed(&object), Some(Video { width: 1280, height: 900, format: Format::XBGR }));
        assert!((0..object.len()).all(|length| agreed(&object[..length]).is_none()));
    }
}
