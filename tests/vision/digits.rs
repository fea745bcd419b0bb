//! The built-in classifier, and the gates that decide what in a cell is a digit.

use image::RgbImage;
use queensbot::unstable::pixels::{ImagePoint, ImageRect, Picture};
use queensbot::unstable::puzzle::Cell;
use queensbot::unstable::render::Canvas;
use queensbot::unstable::vision::Grid;
use queensbot::unstable::vision::digits::classifier::{Guess, classify};
use queensbot::unstable::vision::digits::content::CellContent;
use queensbot::unstable::vision::digits::glyph::Glyph;
use queensbot::unstable::vision::digits::style::DigitStyle;
use queensbot::unstable::vision::digits::votes;
use queensbot::unstable::vision::plane::Plane;

use crate::painter::compressed;
use crate::printer::write;

/// A digit's height in the tests' font, as a share of the font's size.
const DIGIT_HEIGHT: f32 = 0.73;
const SIDE: u32 = 60;

/// A square of one grey, with each text in another. A text has its centre and its height in sides of the square.
fn square(side: u32, [ground, ink]: [u8; 2], texts: &[(&str, (f32, f32), f32)]) -> RgbImage {
    let (mut image, side) = (RgbImage::from_pixel(side, side, [ground; 3].into()), side as f32);
    for &(text, (x, y), height) in texts {
        let centre = ImagePoint::new(x * side, y * side);
        write(&mut Canvas::new(&mut image), centre, height * side / DIGIT_HEIGHT, text, [ink; 3]);
    }
    image
}

fn white_on_black(text: &str, height: u32) -> RgbImage {
    square(3 * height, [0, 255], &[(text, (0.5, 0.5), 1.0 / 3.0)])
}

/// A guess for each piece of light ink, from left to right.
fn guesses(image: &RgbImage) -> Vec<Guess> {
    let ink =
        Plane::from_fn(image.width() as usize, image.height() as usize, |x, y| image[(x as u32, y as u32)][1].into());
    let mut blobs = ink.blobs(90.0);
    blobs.sort_by_key(|blob| blob.xs.start);
    blobs.iter().map(|blob| classify(&Glyph::cut(&ink, blob, blob.peak))).collect()
}

fn sure(image: &RgbImage) -> Vec<Option<u8>> {
    guesses(image).iter().map(|guess| guess.sure(0..=9)).collect()
}

#[test]
fn digits_are_read_at_any_size_and_through_jpeg() {
    for (height, quality) in [(8, 90), (11, 60), (16, 40), (40, 40), (150, 90)] {
        for digit in 0..=9 {
            let image = compressed(&white_on_black(&digit.to_string(), height), quality);
            assert_eq!(sure(&image), [Some(digit)], "{height} pixels");
        }
    }
}

#[test]
fn letters_are_read_in_either_case_where_they_are_allowed() {
    for letter in ('A'..='G').chain('a'..='g') {
        let guess = guesses(&white_on_black(&letter.to_string(), 24))[0];
        assert_eq!(guess.sure(1..=16).map(u32::from), letter.to_digit(17), "{letter}");
        assert_eq!(guess.sure(1..=9), None, "{letter}");
    }
}

#[test]
fn a_neighbouring_digit_does_not_disturb_a_small_one() {
    for number in 10..=25 {
        assert_eq!(sure(&white_on_black(&number.to_string(), 10)), [Some(number / 10), Some(number % 10)]);
    }
}

#[test]
fn what_is_not_one_whole_digit_is_not_sure() {
    let mut cut = white_on_black("8", 24);
    cut.enumerate_pixels_mut().filter(|&(_, y, _)| y >= 35).for_each(|(_, _, pixel)| *pixel = [0; 3].into());
    let touching = square(72, [0, 255], &[("2", (0.4, 0.5), 0.33), ("3", (0.58, 0.5), 0.33)]);
    let turned = image::imageops::rotate180(&white_on_black("4", 24));
    let others = ["♛", "●", "★", "×", "K"].map(|text| white_on_black(text, 24));
    for (index, image) in [cut, touching, turned].iter().chain(&others).enumerate() {
        assert_eq!(sure(image).into_iter().flatten().next(), None, "picture {index}");
    }
}

#[test]
fn choices_come_in_order_and_only_from_what_is_allowed() {
    let guess = guesses(&white_on_black("7", 24))[0];
    let [(best, high), (second, low)] = guess.among(0..=9);
    assert!(best == 7 && high > 0.99 && second != 7 && low < 0.01);
    assert!(guess.among(1..=6).iter().all(|&(digit, probability)| (1..=6).contains(&digit) && probability < 0.1));
    assert_eq!(guess.among(7..=7)[1], (7, 0.0));
}

/// What the first cell of a grid of `size` holds.
fn content(size: usize, greys: [u8; 2], texts: &[(&str, (f32, f32), f32)]) -> CellContent {
    let side = (size as u32 * SIDE) as i32;
    let grid = Grid::filling(size, ImageRect { x: 0, y: 0, width: side, height: side });
    CellContent::of(&Picture::from_rgb(square(SIDE, greys, texts)).unwrap(), &grid, Cell::new(0, 0))
}

fn black(texts: &[(&str, (f32, f32), f32)]) -> CellContent {
    content(9, [255, 0], texts)
}

fn glyph(text: &str, height: f32, grey: u8) -> Glyph {
    content(9, [255, grey], &[(text, (0.5, 0.5), height)]).glyph.unwrap()
}

#[test]
fn a_glyph_needs_more_contrast_than_grain_has() {
    let is_found = |greys| content(9, greys, &[("5", (0.5, 0.5), 0.5)]).glyph.is_some();
    assert_eq!([[200, 188], [200, 193], [30, 42], [30, 37]].map(is_found), [true, false, true, false]);
}

#[test]
fn a_glyph_is_large_and_central_and_other_ink_is_a_pencil_mark() {
    for (x, height, is_glyph) in [(0.5, 0.2, true), (0.5, 0.13, false), (0.7, 0.3, true), (0.78, 0.3, false)] {
        let found = black(&[("5", (x, 0.5), height)]);
        assert!(found.glyph.is_some() == is_glyph && found.ink > 100.0, "at {x}, {height} tall");
    }
}

#[test]
fn the_smallest_pencil_mark_is_seen_anywhere_in_a_cell() {
    for step in 0..25 {
        let place = (0.15 + 0.175 * (step % 5) as f32, 0.15 + 0.175 * (step / 5) as f32);
        assert!(black(&[("1", place, 0.15)]).ink > 50.0, "{place:?}");
    }
    assert_eq!(black(&[]).ink, 0.0);
}

#[test]
fn two_digits_are_one_number_only_if_they_are_close_and_the_board_counts_past_nine() {
    let number = |size: usize, apart: f32| {
        let texts = [("1", (0.5 - apart, 0.5), 0.3), ("2", (0.5 + apart, 0.5), 0.3)];
        let glyph = content(size, [255, 0], &texts).glyph.unwrap();
        (!glyph.is_crowded).then(|| votes::winner(&votes::classified(&glyph, size)))
    };
    assert_eq!(
        [number(12, 0.13), number(12, 0.09), number(12, 0.2), number(9, 0.13)],
        [Some(12), Some(12), None, None]
    );
}

#[test]
fn a_digit_has_the_size_strength_and_width_of_the_boards_others() {
    let digits = ["2", "5", "8"].map(|text| glyph(text, 0.5, 0));
    let (style, lettered) = (DigitStyle::of(digits.iter(), false), DigitStyle::of(digits.iter(), true));
    assert_eq!([0.41, 0.36].map(|height| style.is_digit(&glyph("5", height, 0))), [true, false]);
    assert_eq!([0.33, 0.28].map(|height| lettered.is_digit(&glyph("5", height, 0))), [true, false]);
    assert_eq!(
        [0.47, 0.42].map(|height| style.is_digit(&Glyph { is_crowded: true, ..glyph("5", height, 0) })),
        [true, false]
    );
    assert_eq!([175, 195].map(|grey| style.is_digit(&glyph("5", 0.5, grey))), [true, false]);
    assert_eq!(
        [28.0, 36.0].map(|width| style.is_digit(&Glyph { extent: (width, 30.0), ..glyph("5", 0.5, 0) })),
        [true, false]
    );
}

#[test]
fn pencil_marks_that_outnumber_the_digits_do_not_set_their_size() {
    let glyphs = [0.5, 0.5, 0.5, 0.2, 0.2, 0.2, 0.2, 0.2].map(|height| glyph("5", height, 0));
    let style = DigitStyle::of(glyphs.iter(), false);
    assert_eq!(glyphs.iter().filter(|glyph| style.is_digit(glyph)).count(), 3);
}
