//! Image files as people really have them give the same answer as a clean one.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, RgbImage, Rgba, RgbaImage, imageops};
use moxcms::{ColorProfile, Layout, TransformOptions};
use queensbot::unstable::input::{self, MemoryBudget, Payload};
use serde_json::json;

use crate::sandbox::{Sandbox, figure, screenshot};

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// An EXIF block that holds only the orientation tag.
fn exif(orientation: u8) -> Vec<u8> {
    [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0".as_slice(), &[orientation], &[0; 6]].concat()
}

fn jpeg(image: &RgbImage, quality: u8, exif: Option<Vec<u8>>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, quality);
    exif.into_iter().for_each(|exif| encoder.set_exif_metadata(exif).unwrap());
    image.write_with_encoder(encoder).unwrap();
    bytes
}

fn png_with_profile(image: &RgbImage, profile: Vec<u8>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = PngEncoder::new(&mut bytes);
    encoder.set_icc_profile(profile).unwrap();
    image.write_with_encoder(encoder).unwrap();
    bytes
}

/// The same colours, stored in another space.
fn in_space(image: &RgbImage, space: &ColorProfile) -> Vec<u8> {
    let transform =
        ColorProfile::new_srgb().create_transform_8bit(Layout::Rgb, space, Layout::Rgb, TransformOptions::default());
    let mut stored = image.clone();
    transform.unwrap().transform(image, &mut stored).unwrap();
    png_with_profile(&stored, space.encode().unwrap())
}

fn with_palette(image: &RgbImage) -> Vec<u8> {
    let frame = gif::Frame::from_rgb_speed(image.width() as u16, image.height() as u16, image, 10);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width(), image.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(frame.palette.clone().unwrap());
    encoder.write_header().unwrap().write_image_data(&frame.buffer).unwrap();
    bytes
}

/// The page made transparent, with a loud pattern hidden under it.
fn with_shadow(image: &RgbImage) -> RgbaImage {
    RgbaImage::from_fn(image.width(), image.height(), |x, y| match image.get_pixel(x, y).0 {
        [255, 255, 255] => Rgba([(x / 20 * 90) as u8, (y / 20 * 70) as u8, 0, 0]),
        [red, green, blue] => Rgba([red, green, blue, 255]),
    })
}

#[test]
fn every_kind_of_file_gives_the_same_board_in_the_same_place() {
    let (sandbox, clean) = (Sandbox::new(), screenshot(&figure()));
    let files = [
        ("0 clean.png", encoded(clean.clone(), ImageFormat::Png)),
        ("16-bit.png", encoded(DynamicImage::from(clean.clone()).to_rgba16(), ImageFormat::Png)),
        ("palette.png", with_palette(&clean)),
        ("shadow.png", encoded(with_shadow(&clean), ImageFormat::Png)),
        ("display-p3.png", in_space(&clean, &ColorProfile::new_display_p3())),
        ("prophoto.png", in_space(&clean, &ColorProfile::new_pro_photo_rgb())),
        ("broken profile.png", png_with_profile(&clean, vec![7; 300])),
        ("low quality.jpg", jpeg(&clean, 30, None)),
        ("turned left.jpg", jpeg(&imageops::rotate270(&clean), 90, Some(exif(6)))),
        ("upside down.jpg", jpeg(&imageops::rotate180(&clean), 90, Some(exif(3)))),
        ("mirrored.jpg", jpeg(&imageops::flip_horizontal(&clean), 90, Some(exif(2)))),
        ("orientation 0.jpg", jpeg(&clean, 90, Some(exif(0)))),
        ("orientation 9.jpg", jpeg(&clean, 90, Some(exif(9)))),
        ("broken exif.jpg", jpeg(&clean, 90, Some(vec![1, 2, 3]))),
        ("trailer.jpg", [jpeg(&clean, 90, None), vec![0xFF; 500]].concat()),
        ("progressive.jpg", include_bytes!("../fixtures/images/progressive.jpg").to_vec()),
        ("cmyk.jpg", include_bytes!("../fixtures/images/cmyk.jpg").to_vec()),
        ("lossy.webp", include_bytes!("../fixtures/images/lossy.webp").to_vec()),
        ("lossless.webp", encoded(clean.clone(), ImageFormat::WebP)),
        ("a.gif", encoded(clean.clone(), ImageFormat::Gif)),
        ("a.bmp", encoded(clean.clone(), ImageFormat::Bmp)),
        ("a.tiff", encoded(clean.clone(), ImageFormat::Tiff)),
        ("really a jpeg.txt", jpeg(&clean, 90, None)),
        ("Bildschirmfoto – 王后 'no extension' 100%", encoded(clean.clone(), ImageFormat::Png)),
    ];
    files.iter().for_each(|(name, bytes)| sandbox.write(&format!("in/{name}"), bytes));
    let lines = sandbox.run(&["solve", "--json", "in"]).json();
    assert_eq!(lines.len(), files.len());
    for line in &lines {
        assert_eq!(line["regions"], json!(figure().board.rows()), "{line}");
        let shift = |at: usize| line["bbox"][at].as_i64().unwrap().abs_diff(lines[0]["bbox"][at].as_i64().unwrap());
        assert!((0..4).all(|at| shift(at) <= 3), "{line}");
    }
}

#[test]
fn a_far_colour_space_is_converted_and_transparency_becomes_white() {
    let pixel = |bytes| match input::decode(bytes, &mut MemoryBudget::default().join()).unwrap() {
        Payload::Picture(picture) => picture.pixel(0, 0),
        Payload::Text(_) => panic!("not a picture"),
    };
    let orange = [250, 120, 60];
    let found = pixel(in_space(&RgbImage::from_pixel(4, 4, orange.into()), &ColorProfile::new_pro_photo_rgb()));
    assert!(found.iter().zip(orange).all(|(found, expected)| found.abs_diff(expected) <= 4), "{found:?}");
    assert_eq!(pixel(encoded(RgbaImage::from_pixel(4, 4, Rgba([0, 255, 55, 51])), ImageFormat::Png)), [204, 255, 215]);
}

#[test]
fn a_region_chooses_among_boards_and_the_box_is_in_the_whole_picture() {
    let (sandbox, mut page) = (Sandbox::new(), image::RgbImage::new(1120, 440));
    image::imageops::replace(&mut page, &screenshot(&figure()), 0, 0);
    image::imageops::replace(&mut page, &screenshot(&crate::sandbox::Figure::new("queens", 6)), 560, 0);
    page.save(sandbox.path("two.png")).unwrap();
    for command in ["solve", "hint"] {
        for (region, size, left) in [("0,0,560,440", 7, 120), ("600,0,500,440", 6, 680)] {
            let line = sandbox.run(&[command, "--json", "two.png", "--region", region]).json().remove(0);
            assert!(line["size"] == size && (0..25).contains(&(line["bbox"][0].as_i64().unwrap() - left)), "{line}");
        }
    }
    assert_eq!(sandbox.run(&["solve", "two.png", "--region", "0,0,420,320"]).status, 1, "it cuts the board");
    let run = sandbox.run(&["solve", "two.png", "--region", "2000,0,50,50"]);
    assert!(run.status == 2 && run.err.contains("1120×440"), "{}", run.err);
}

#[test]
fn every_board_of_a_page_is_answered_in_reading_order_and_drawn_into_one_picture() {
    let (sandbox, mut page) = (Sandbox::new(), image::RgbImage::from_pixel(1640, 1640, [255; 3].into()));
    let puzzles = sandbox.run(&["generate", "sudoku", "--seed", "1", "--count", "4", "--json", "-o", "made"]).json();
    for (nth, name) in (0..).zip(sandbox.list("made")) {
        let board = image::open(sandbox.path(&format!("made/{name}"))).unwrap().into_rgb8();
        image::imageops::replace(&mut page, &board, 820 * (nth % 2), 820 * (nth / 2) + 9 * (1 - nth % 2));
    }
    page.save(sandbox.path("page.png")).unwrap();
    let all = |name, key, more: &[&str]| -> Vec<_> {
        let lines = sandbox.run(&[&[name, "--all", "--json"], more].concat()).json();
        lines.iter().map(|line| line[key].clone()).collect()
    };
    let solutions: Vec<_> = puzzles.iter().map(|puzzle| puzzle["solution"].clone()).collect();
    assert_eq!(all("page.png", "solution", &["--style", "overlay", "-o", "answers.png"]), solutions);
    assert_eq!(all("answers.png", "cells", &[]), solutions);
}

#[test]
fn boards_whose_lines_run_on_across_the_gutters_are_told_apart() {
    for (game, size, gap) in [("sudoku", 9, 2), ("queens", 8, 2), ("tango", 6, 1), ("zip", 6, 1)] {
        let sandbox = Sandbox::new();
        let puzzles = sandbox.run(&["generate", game, "--seed", "2", "--count", "6", "--json", "-o", "made"]).json();
        // At half their size the boards are 360 pixels wide, and stand a whole number of cells apart.
        let step = 360 + 360 * gap / size;
        let mut page = image::RgbImage::from_pixel(3 * step + 40, 2 * step + 40, [255; 3].into());
        for (nth, name) in (0..).zip(sandbox.list("made")) {
            let board = image::open(sandbox.path(&format!("made/{name}"))).unwrap().thumbnail(396, 396).into_rgb8();
            image::imageops::replace(&mut page, &board, (nth % 3 * step).into(), (nth / 3 * step).into());
        }
        page.save(sandbox.path("page.png")).unwrap();
        let solutions =
            |lines: Vec<serde_json::Value>| -> Vec<_> { lines.iter().map(|line| line["solution"].clone()).collect() };
        let (all, one) = (solutions(puzzles), solutions(sandbox.run(&["page.png", "--json"]).json()));
        assert_eq!(solutions(sandbox.run(&["page.png", "--all", "--json"]).json()), all, "{game}");
        assert!(all.contains(&one[0]), "{game}");
        let refused = sandbox.run(&["page.png", "--all", "-o", "answers.pdf"]);
        assert!(refused.status == 2 && !sandbox.path("answers.pdf").exists(), "{}", refused.err);
    }
}
