//! Image files to upright, opaque pixels. The size is judged from the header, before any pixel is decoded.

use std::io::{Cursor, ErrorKind};

use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::{InputError, MEGABYTE, Ticket, check_size, profile};
use crate::pixels::{Layout, Picture};
use crate::printable::one_line;

/// What reading and drawing need beside the decoded picture, in bytes a pixel.
const WORKING_BYTES: u64 = 4;
/// Below this a failed allocation is not the picture's fault, and asking first would only cost time.
const WORTH_PROBING: u64 = 128 * MEGABYTE;
const GIF_TRAILER: &[u8] = b"\0;";

struct Decoded {
    image: DynamicImage,
    orientation: Orientation,
    profile: Option<Vec<u8>>,
}

pub(super) fn picture(bytes: &[u8], format: ImageFormat, ticket: &mut Ticket) -> Result<Picture, InputError> {
    let Decoded { mut image, orientation, profile } = match format {
        ImageFormat::Png => decode_png(bytes, ticket)?,
        _ => decode_other(bytes, format, ticket)?,
    };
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

/// The `png` crate itself can skip text chunks and drop 16-bit samples to 8 as it goes, which `image` does not offer.
fn decode_png(bytes: &[u8], ticket: &mut Ticket) -> Result<Decoded, InputError> {
    let explain = |error: png::DecodingError| match error {
        png::DecodingError::IoError(_) => InputError::Truncated(name(ImageFormat::Png)),
        _ => damaged(ImageFormat::Png, error),
    };
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(explain)?.size();
    check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(explain)?;
    let colour = reader.output_color_type().0;
    admit(width, height, colour.samples() as u64, ticket)?;
    let mut data = vec![0; reader.output_buffer_size().ok_or(InputError::OutOfMemory)?];
    reader.next_frame(&mut data).map_err(explain)?;
    let image = match colour {
        png::ColorType::Grayscale => ImageBuffer::from_raw(width, height, data).map(DynamicImage::ImageLuma8),
        png::ColorType::GrayscaleAlpha => ImageBuffer::from_raw(width, height, data).map(DynamicImage::ImageLumaA8),
        png::ColorType::Rgba => ImageBuffer::from_raw(width, height, data).map(DynamicImage::ImageRgba8),
        _ => ImageBuffer::from_raw(width, height, data).map(DynamicImage::ImageRgb8),
    };
    let info = reader.info();
    let orientation = info.exif_metadata.as_deref().and_then(Orientation::from_exif_chunk);
    Ok(Decoded {
        image: image.ok_or_else(|| damaged(ImageFormat::Png, "its rows do not match its header"))?,
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
        profile: info.icc_profile.as_deref().map(<[u8]>::to_vec),
    })
}

fn decode_other(bytes: &[u8], format: ImageFormat, ticket: &mut Ticket) -> Result<Decoded, InputError> {
    let explain = |error: ImageError| match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => InputError::Truncated(name(format)),
        _ if is_cut_short(bytes, format) => InputError::Truncated(name(format)),
        _ if format == ImageFormat::Gif && !bytes.ends_with(GIF_TRAILER) => InputError::Truncated(name(format)),
        _ => damaged(format, error),
    };
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    if is_cut_short(bytes, format) {
        return Err(InputError::Truncated(name(format)));
    }
    // These decoders keep coefficients or a frame of their own beside the result.
    admit(width, height, 2 * u64::from(decoder.color_type().bytes_per_pixel()), ticket)?;
    // Broken metadata is no reason to refuse sound pixels.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let profile = decoder.icc_profile().ok().flatten();
    Ok(Decoded { image: DynamicImage::from_decoder(decoder).map_err(explain)?, orientation, profile })
}

/// Waits for a share of the budget, and makes sure that the system has that much: a failed allocation would abort.
fn admit(width: u32, height: u32, bytes_a_pixel: u64, ticket: &mut Ticket) -> Result<(), InputError> {
    let pixels = u64::from(width) * u64::from(height);
    ticket.reserve(pixels * (bytes_a_pixel + WORKING_BYTES));
    // Grey is widened to colour beside itself.
    let needed = pixels * if bytes_a_pixel < 3 { 2 + 2 * bytes_a_pixel } else { bytes_a_pixel };
    if needed > WORTH_PROBING {
        let mut probe = Vec::<u8>::new();
        let bytes = usize::try_from(needed).unwrap_or(usize::MAX);
        probe.try_reserve_exact(bytes).map_err(|_| InputError::OutOfMemory)?;
        std::hint::black_box(&probe);
    }
    Ok(())
}

/// The JPEG and WebP decoders would paint what is missing grey, and half a board must not pass for a picture.
fn is_cut_short(bytes: &[u8], format: ImageFormat) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    match (format, bytes) {
        (ImageFormat::Jpeg, [_, _, segments @ ..]) => {
            // The segments before the scan are stepped over, because a thumbnail in one has an end mark of its own.
            let mut rest = segments;
            while let [0xFF, marker @ 0xC0..=0xFE, high, low, ..] = *rest
                && marker != START_OF_SCAN
            {
                rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
            }
            !rest.windows(2).rev().any(|pair| pair == END_OF_IMAGE)
        }
        (ImageFormat::WebP, &[_, _, _, _, a, b, c, d, ref rest @ ..]) => {
            // One byte of grace: some writers count the padding and leave it out.
            rest.len() as u64 + 1 < u32::from_le_bytes([a, b, c, d]).into()
        }
        _ => false,
    }
}

fn damaged(format: ImageFormat, cause: impl ToString) -> InputError {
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
