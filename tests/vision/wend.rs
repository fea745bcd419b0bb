//! The slots under a Wend board.

use image::{Rgb, RgbImage, imageops};
use queensbot::{ErrorKind, Solver};

/// Two of its words are of one length, so it is sure only with its slots.
const TEXT: &str = "Wend\nOCEAN\n####B\nMDAER\nI####\nLK###\n";

fn page(lengths: &[u32], pitch: u32) -> RgbImage {
    let board = queensbot::unstable::games::text::parse(TEXT, None).next().unwrap().unwrap().board;
    let mut page = RgbImage::from_pixel(900, 1200, Rgb([255; 3]));
    imageops::replace(&mut page, &board.image(&board.givens()), 54, 20);
    let slot = RgbImage::from_pixel(pitch * 9 / 10, pitch * 9 / 10, Rgb([0xE4; 3]));
    for (row, column) in (0..).zip(lengths).flat_map(|(row, &length)| (0..length).map(move |column| (row, column))) {
        imageops::replace(&mut page, &slot, (90 + column * pitch).into(), (840 + row * pitch).into());
    }
    page
}

#[test]
fn the_slots_settle_a_board_unless_some_are_out_of_view() {
    for pitch in [34, 47, 66] {
        assert!(Solver::new().solve_image(&page(&[4, 5, 5], pitch).into()).unwrap().unique, "{pitch}");
        let cut = Solver::new().solve_image(&page(&[4, 5], pitch).into()).unwrap_err();
        assert!(cut.kind() == ErrorKind::Unsure && cut.to_string().contains("scroll"), "{pitch}: {cut}");
    }
}
