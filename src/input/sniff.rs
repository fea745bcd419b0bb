//! What a file is, from its first bytes.

use image::ImageFormat::{self, Bmp, Gif, Jpeg, Png, Tiff, WebP};

use super::InputError;

const CONVERT_HEIC: &str = "convert it with `heif-convert IN.heic OUT.png` or `magick IN.heic OUT.png`, or export it \
     as JPEG or PNG";
const SCREENSHOT: &str = "open it and take a screenshot of the board";

/// The format of an image that can be read, or `None` for what may be text. Other known formats are refused by name.
pub(super) fn image_format(bytes: &[u8]) -> Result<Option<ImageFormat>, InputError> {
    match image::guess_format(bytes) {
        // A text board may start with the letters of a bitmap, but has no zero byte.
        Ok(Bmp) if !bytes.contains(&0) => Ok(None),
        Ok(format @ (Png | Jpeg | WebP | Gif | Bmp | Tiff)) => Ok(Some(format)),
        // `image` decodes BigTIFF, but does not recognise it.
        _ if bytes.starts_with(b"II+\0") || bytes.starts_with(b"MM\0+") => Ok(Some(Tiff)),
        _ => unsupported(bytes).map_or(Ok(None), |(format, advice)| Err(InputError::Unsupported { format, advice })),
    }
}

/// The name of a format that is not read, and what to do about it.
fn unsupported(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    if bytes.starts_with(b"<") && bytes.windows(4).take(1024).any(|tag| tag == b"<svg") {
        return Some(("SVG", SCREENSHOT));
    }
    let kind = infer::get(bytes)?;
    Some(match kind.extension() {
        "heif" => ("HEIC", CONVERT_HEIC),
        "avif" => ("AVIF", "convert it with `avifdec IN.avif OUT.png` or `magick IN.avif OUT.png`"),
        "jxl" => ("JPEG XL", "convert it with `djxl IN.jxl OUT.png`"),
        "pdf" => ("PDF", SCREENSHOT),
        "zip" | "xlsx" | "ods" | "docx" => ("ZIP and spreadsheet", "unpack it, or save the sheet as CSV"),
        "gz" => ("gzip", "unpack it first with `gunzip`"),
        _ if kind.matcher_type() == infer::MatcherType::Video => ("video", "use `queensbot watch`"),
        _ => return None,
    })
}
