//! What a file is, from its first bytes. Letters alone never make an image, because a text board may start with any.

use image::ImageFormat;

use super::InputError;

pub(super) enum Kind {
    Image(ImageFormat),
    /// Text, if it is anything.
    Other,
}

const CONVERT_HEIC: &str = "convert it with `heif-convert IN.heic OUT.png` or `magick IN.heic OUT.png`, or export it \
     as JPEG or PNG";
const CONVERT_AVIF: &str = "convert it with `avifdec IN.avif OUT.png` or `magick IN.avif OUT.png`";
const CONVERT_JXL: &str = "convert it with `djxl IN.jxl OUT.png`";
const SCREENSHOT: &str = "open it and take a screenshot of the board";
const WATCH: &str = "use `queensbot watch`";

pub(super) fn kind(bytes: &[u8]) -> Result<Kind, InputError> {
    let refuse = |format, advice| Err(InputError::Unsupported { format, advice });
    let format = match bytes {
        [] => return Err(InputError::Empty),
        [0x89, b'P', b'N', b'G', ..] => ImageFormat::Png,
        [0xFF, 0xD8, 0xFF, ..] => ImageFormat::Jpeg,
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => ImageFormat::Gif,
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => ImageFormat::Tiff,
        [b'B', b'M', rest @ ..] if rest.iter().take(16).any(|&byte| byte == 0) => ImageFormat::Bmp,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => ImageFormat::WebP,
        [0, 0, _, length, b'f', b't', b'y', b'p', rest @ ..] => {
            let brands = rest.chunks(4).take(usize::from(*length).saturating_sub(8) / 4);
            let has =
                |starts: &[&[u8]]| brands.clone().any(|brand| starts.iter().any(|start| brand.starts_with(start)));
            return match (has(&[b"avif", b"avis"]), has(&[b"hei", b"hev", b"mif1", b"msf1"])) {
                (true, _) => refuse("AVIF", CONVERT_AVIF),
                (_, true) => refuse("HEIC", CONVERT_HEIC),
                _ => refuse("video", WATCH),
            };
        }
        [0x1A, 0x45, 0xDF, 0xA3, ..] => return refuse("video", WATCH),
        [0xFF, 0x0A, ..] | [0, 0, 0, 12, b'J', b'X', b'L', ..] => return refuse("JPEG XL", CONVERT_JXL),
        [b'%', b'P', b'D', b'F', b'-', ..] => return refuse("PDF", SCREENSHOT),
        [b'<', ..] if bytes.windows(4).take(1024).any(|tag| tag == b"<svg") => return refuse("SVG", SCREENSHOT),
        [b'P', b'K', 3, 4, ..] => return refuse("ZIP and spreadsheet", "unpack it, or save the sheet as CSV"),
        [0x1F, 0x8B, ..] => return refuse("gzip", "unpack it first with `gunzip`"),
        _ => return Ok(Kind::Other),
    };
    Ok(Kind::Image(format))
}
