//! Image files to upright, opaque pixels. The size is judged from the header, before any pixel is decoded.

use std::io::{Cursor, ErrorKind};

use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::{InputError, MAX_DECODING_BYTES, Ticket, check_memory, check_size, profile};
use crate::pixels::{Layout, Picture};
use crate::printable::one_line;

/// What reading and drawing need beside the decoded picture, in bytes a pixel.
const WORKING_BYTES: u64 = 4;
const GIF_TRAILER: &[u8] = b"\0;";

pub(super) fn picture(bytes: &[u8], format: ImageFormat, ticket: &mut Ticket) -> Result<Picture, InputError> {
    // `image` gives a PNG's size only once it has reached the pixels, and the size is the better complaint.
    if let Ok(header) = png::Decoder::new(Cursor::new(bytes)).read_header_info() {
        check_size(header.width, header.height)?;
    }
    let explain = |error| explain(error, bytes, format);
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    if is_cut_short(bytes, format) {
        return Err(InputError::Truncated(name(format)));
    }
    // Broken metadata is no reason to refuse sound pixels.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let pixels = u64::from(width) * u64::from(height);
    let needed = decoding_bytes(bytes, format, pixels, decoder.color_type(), orientation);
    if needed > MAX_DECODING_BYTES {
        return Err(InputError::TooMuchMemory(needed));
    }
    ticket.reserve(needed + pixels * WORKING_BYTES);
    // The decoders abort, or blame the file, when memory runs out.
    check_memory(needed)?;
    let profile = decoder.icc_profile().ok().flatten();
    let mut image = DynamicImage::from_decoder(decoder).map_err(explain)?;
    image.apply_orientation(orientation);
    let (width, height) = (image.width() as usize, image.height() as usize);
    // Neither conversion copies a picture that is in its layout already.
    let (layout, mut data) = match image.color().has_alpha() {
        true => (Layout::Rgba, image.into_rgba8().into_raw()),
        false => (Layout::Rgb, image.into_rgb8().into_raw()),
    };
    if let Some(profile) = profile {
        profile::bring_near_srgb(&profile, &mut data, layout);
    }
    let picture = match layout {
        Layout::Rgba => Picture::on_white(width, height, data),
        _ => Picture::new(width, height, layout, data),
    };
    picture.ok_or_else(|| damaged(format, "it has no pixels"))
}

/// The most memory that is held at once on the way to upright 8-bit pixels.
fn decoding_bytes(file: &[u8], format: ImageFormat, pixels: u64, colour: ColorType, orientation: Orientation) -> u64 {
    const PROGRESSIVE_FRAME: u8 = 0xC2;
    let (stored, wanted) = (u64::from(colour.bytes_per_pixel()), 3 + u64::from(colour.has_alpha()));
    let decoders_own = match format {
        ImageFormat::Png | ImageFormat::Bmp => 0,
        // Every coefficient is kept until the last scan, in two bytes.
        ImageFormat::Jpeg => {
            2 * stored * u64::from(jpeg_segments(file).any(|rest| rest.get(1) == Some(&PROGRESSIVE_FRAME)))
        }
        _ => stored,
    };
    let turned = if orientation == Orientation::NoTransforms { 0 } else { stored };
    let converted = if matches!(colour, ColorType::Rgb8 | ColorType::Rgba8) { 0 } else { wanted };
    pixels * (stored + decoders_own.max(turned).max(converted))
}

/// A JPEG file from each of its segments on, up to the first scan.
fn jpeg_segments(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    const START_OF_SCAN: u8 = 0xDA;
    std::iter::successors(file.get(2..), |rest| match **rest {
        [0xFF, marker @ 0xC0..=0xFE, high, low, ..] if marker != START_OF_SCAN => {
            Some(rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default())
        }
        _ => None,
    })
}

fn explain(error: ImageError, bytes: &[u8], format: ImageFormat) -> InputError {
    let ends_early = matches!(&error, ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof)
        || is_cut_short(bytes, format)
        || format == ImageFormat::Gif && !bytes.ends_with(GIF_TRAILER);
    if ends_early { InputError::Truncated(name(format)) } else { damaged(format, error) }
}

/// The JPEG and WebP decoders would paint what is missing grey, and half a board must not pass for a picture.
fn is_cut_short(bytes: &[u8], format: ImageFormat) -> bool {
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    match (format, bytes) {
        // The segments before the scan are stepped over, because a thumbnail in one has an end mark of its own.
        (ImageFormat::Jpeg, _) => {
            !jpeg_segments(bytes).last().unwrap_or_default().windows(2).rev().any(|pair| pair == END_OF_IMAGE)
        }
        (ImageFormat::WebP, &[_, _, _, _, a, b, c, d, ref rest @ ..]) => {
            // One byte may be missing: some writers count the padding and leave it out.
            rest.len() as u64 + 1 < u32::from_le_bytes([a, b, c, d]).into()
        }
        _ => false,
    }
}

pub(super) fn damaged(format: ImageFormat, cause: impl ToString) -> InputError {
    InputError::Damaged { format: name(format), cause: one_line(&cause.to_string()) }
}

fn name(format: ImageFormat) -> &'static str {
    match format {
        ImageFormat::Png => "PNG",
        ImageFormat::Jpeg => "JPEG",
        ImageFormat::WebP => "WebP",
        ImageFormat::Gif => "GIF",
        ImageFormat::Bmp => "BMP",
        _ => "TIFF",
    }
}
